"""Bets of one's own, functions that read the cards, and changed rules, in the long run."""

import math
import pickle
import random
from collections import Counter

import numpy as np
import pytest
from scipy import stats

import baccarat_edu as bac
from baccarat_edu.long_run import dealing

SHOE = bac.Rules(decks=1, cut_card=14)
ODD = bac.Rules(2, cut_card=20, naturals=[9], ranks="A 2 3 7 8 9 K", tie_returns_stake=False)
TIE_ON_7 = bac.Bet("tie-on-7", lambda r: 45 if r.player_total == r.banker_total == 7 else -1)
HEART = bac.Bet("heart", lambda r: 3 if r.player_cards[0].suit == "♥" else -1)
LAST_IS_LOW = bac.Bet("low", lambda r: 2 if r.banker_cards[-1].value < 2 else -1)
each_deal = pytest.mark.parametrize(
    "rules", [bac.Rules(decks=1), bac.Rules(decks=math.inf), SHOE, ODD], ids=repr
)


@each_deal
def test_rounds_with_cards_are_the_runs_own_with_fair_suits(rules):
    dealt = list(dealing.rounds_with_cards(rules, 1, 4000))
    history = bac.simulate(4000, rules, seed=1).history()
    assert [" ".join(card.rank for card in r.banker_cards) for r in dealt] == list(
        history.banker_cards
    )
    assert [r.winner for r in dealt] == list(history.winner) and not any(r.unused for r in dealt)
    assert list(dealing.rounds_with_cards(rules, 1, 50)) == dealt[:50]
    cards = Counter(card for r in dealt for card in r.cards)
    assert {card.rank for card in cards} == set(rules.ranks) and len(cards) == 4 * len(rules.ranks)
    assert stats.chisquare(list(Counter(r.cards[0].suit for r in dealt).values())).pvalue > 1e-3
    copies = Counter(
        (shoe, c) for shoe, r in zip(history.shoe, dealt, strict=True) for c in r.cards
    )
    assert max(copies.values()) <= rules.decks


def test_an_estimate_may_read_the_cards():
    run = bac.simulate(5000, seed=2)
    aces = run.probability(lambda r: r.player_cards[0].rank == "A", given=lambda r: r.player_pair)
    pairs = [a for a, b, *_ in run.history().player_cards.str.split() if a == b]
    assert (aces.estimate, aces.rounds) == (pairs.count("A") / len(pairs), len(pairs))
    hearts, edge = run.probability(lambda r: r.cards[0].suit == "♥"), run.house_edge(HEART)
    assert (edge.exact, edge.estimate) == (0, pytest.approx(1 - 4 * hearts.estimate))


def test_a_question_too_large_to_enumerate_is_still_estimated():
    def repeats(r):
        return len(set(map(repr, r.cards))) < len(r.cards)

    with pytest.raises(bac.BaccaratError, match="simulate"):
        bac.exact_odds().probability(repeats)
    run = bac.simulate(3000, seed=3)
    found, edge = run.probability(repeats), run.house_edge(lambda r: 5 if repeats(r) else -1)
    # From 6 to 15 pairs of cards in a round, each alike with chance 5/311.
    assert found.exact is edge.exact is None and 0.09 < found.estimate < 0.24
    assert edge.estimate == pytest.approx(1 - 6 * found.estimate)
    assert edge.high - edge.low == pytest.approx(6 * (found.high - found.low), rel=0.01)
    assert "too large" in repr(found) and "too large" in edge._repr_html_()


def test_a_jackpot_that_has_not_turned_up_gives_no_interval():
    edge = bac.simulate(200, seed=1).house_edge(lambda r: 500 if len(set(r.cards)) < 3 else -1)
    assert (edge.estimate, edge.exact) == (1, None)
    assert math.isnan(edge.low) and math.isnan(edge.high)
    assert "no interval" in repr(edge) and "no interval" in edge._repr_html_()


def test_several_bets_and_a_lost_tie_are_estimated_from_the_counts():
    run = bac.simulate(9000, bac.Rules(tie_returns_stake=False), seed=4)
    lost = 9000 - 2 * run.counts["player"], 9000 - 9 * run.counts["tie"]
    found = run.house_edge({"player": 3, "tie": 1}).estimate
    assert found == pytest.approx((3 * lost[0] + lost[1]) / 4 / 9000)


@pytest.mark.parametrize(
    "bet",
    [TIE_ON_7, HEART, bac.Bet.named("tiger-pair"), bac.Bet.named("player", ODD)],
    ids=lambda bet: bet.name,
)
def test_a_system_is_paid_what_the_bet_pays_on_the_simulated_rounds(bet):
    gained = sum(bet.gain(r) for r in dealing.rounds_with_cards(ODD, 5, 600))
    systems = {"named": "flat", "own": lambda past: (bet, past.minimum)}
    played = bac.compare_systems(systems, 20, 30, bet=bet, rules=ODD, seed=5)
    assert played["named"].gain * 10 == played["own"].gain * 10 == gained
    assert played.rules == ODD


def test_a_system_cannot_use_a_bet_that_is_not_offered_or_too_many_cards():
    with pytest.raises(bac.BaccaratError, match="does not offer heart"):
        bac.compare_systems(lambda past: (HEART, 1), 2, 2)
    with pytest.raises(bac.BaccaratError, match="1,000,000 at most"):
        bac.compare_systems("flat", 20_000, 100, bet=HEART)


@pytest.mark.parametrize(
    "ask",
    [
        lambda bet: bac.exact_odds().house_edge(bet),
        lambda bet: bac.exact_odds().house_edge({bet: 1, "banker": 1}),
        lambda bet: bac.simulate(100, seed=1).house_edge(bet),
        lambda bet: bac.formula(bet, house_edge=True),
        lambda bet: bac.edges_through_shoes(1, seed=1, bets=[bet]),
        bac.search_rules,
    ],
)
def test_a_function_that_loses_ten_chips_has_no_house_edge(ask):
    with pytest.raises(bac.BaccaratError, match="the winnings on one chip"):
        ask(lambda r: 80 if r.winner == "tie" else -10)


def test_flat_bets_never_lose_more_than_the_bankroll():
    def five_chips(dealt):
        return 40 if dealt.winner == "tie" else -5

    for options in ({}, {"bankroll": 12}, {"stake": 5, "bankroll": 100}):
        with pytest.raises(bac.BaccaratError, match="the winnings on one chip"):
            bac.flat_bets(3, five_chips, **options)
    as_advised = bac.flat_bets(3, lambda r: five_chips(r) // 5, stake=5, bankroll=12)
    assert as_advised.distribution().index.min() == -10


def test_flat_bets_take_a_bet_and_any_rules():
    rules = ODD.replace(cut_card=None)
    for bet in (TIE_ON_7, HEART, "banker"):
        found = bac.flat_bets(3, bet, rules, fractions=True)
        assert found.mean == 3 * bac.exact_odds(rules).expectation(bet)


def test_counting_takes_a_bet_that_reads_totals_or_values():
    bets = [TIE_ON_7, LAST_IS_LOW, bac.Bet.named("dragon-7", pays=30), bac.Bet.named("player", ODD)]
    edges = bac.edges_through_shoes(3, ODD, seed=6, bets=bets)
    dealt = list(dealing.rounds_with_cards(ODD, 6, len(edges)))
    unseen = edges[[f"unseen_{value}" for value in range(10)]].to_numpy()
    late = bac.exact_odds(ODD, unseen[-1])
    assert bac.odds_of_shoes(unseen[-1], ODD).tie[0] == pytest.approx(float(late.tie))
    for bet in bets:
        assert list(edges[f"gain_{bet.name}"]) == [bet.gain(r) for r in dealt]
        assert edges[f"edge_{bet.name}"].iloc[-1] == pytest.approx(float(late.house_edge(bet)))


def test_effects_of_removal_take_a_bet_and_a_deck_that_lacks_a_value():
    first_is_9 = bac.Bet("nine", lambda r: 5 if r.cards[0].value == 9 else -1)
    effects = bac.effects_of_removal([first_is_9, TIE_ON_7], ODD)
    assert effects.nine[9] == pytest.approx(6 * (7 / 55 - 8 / 56))
    assert list(np.flatnonzero(effects["tie-on-7"].isna())) == [4, 5, 6]


@pytest.mark.parametrize("bet", [HEART, "perfect-pair", "tiger-pair"])
def test_counting_says_that_it_cannot_follow_ranks_or_suits(bet):
    for count in (bac.effects_of_removal, lambda bet: bac.edges_through_shoes(1, bets=bet)):
        with pytest.raises(bac.BaccaratError, match="counts cards by value"):
            count(bet)


@pytest.mark.parametrize("argument", ["bet", "side_bets"])
def test_systems_are_not_compared_on_a_random_bet(argument):
    chance = random.Random(1)
    coin = bac.Bet("coin", lambda r: chance.choice([1, -1]))
    with pytest.raises(bac.BaccaratError, match="two answers for one round"):
        bac.compare_systems("flat", 10, seed=1, **{argument: coin})


def test_a_system_cannot_misspell_its_last_bet():
    def alternate(past):
        return "Banker" if past.last_bet == "Player" else "Player", 1

    with pytest.raises(bac.BaccaratError, match="A bet is never 'Player'"):
        bac.compare_systems(alternate, 1, seed=1)


@pytest.mark.parametrize("kind", [list, tuple])
def test_a_system_can_compare_its_past_with_a_list_or_a_tuple(kind):
    winners = bac.simulate(60, seed=1).history().winner.tolist()
    streaks = [winners[max(at - 2, 0) : at] == ["banker", "banker"] for at in range(60)]
    seen = []

    def system(past):
        seen.append(
            {
                past.winners[-2:] == kind(["banker", "banker"]),
                kind(["banker", "banker"]) == past.winners[-5:][-2:],
                not past.winners[-2:] != kind(["banker", "banker"]),  # noqa: SIM202
                past.gains[-2:] == kind([0.95, 0.95]),
                past.winners[-2:] in {("banker", "banker")},
            }
        )
        assert past.stakes == kind([1] * past.rounds)
        assert (past.stakes != np.zeros(past.rounds)).all()
        return "banker", 1

    bac.compare_systems(system, 1, 60, seed=1)
    assert any(streaks) and seen == [{each} for each in streaks]


@pytest.mark.parametrize("never", ["BB", "banker", 2, {"banker"}, ["Banker", "Banker"]])
def test_a_system_cannot_compare_a_streak_with_what_it_never_is(never):
    with pytest.raises(bac.BaccaratError, match="never"):
        bac.compare_systems(lambda past: ("tie", 1 + (past.winners[-2:] == never)), 1, seed=1)


def test_a_system_can_compare_the_last_winner_with_a_side_bet():
    same = []

    def system(past):
        if past.rounds:
            same.append((past.last_winner == past.last_bet, past.last_bet == past.last_winner))
            assert same[-1][0] == (str(past.last_winner) == str(past.last_bet))
        return "player" if past.rounds % 2 else "dragon-7", 1

    bac.compare_systems(system, 1, seed=1, side_bets=["dragon-7"])
    assert set(same) == {(True, True), (False, False)}


def test_a_system_can_store_its_past():
    kept = []
    bac.compare_systems(lambda past: kept.append((past, past.last_bet)) or ("tie", 1), 1, 2, seed=1)
    past, last_bet = pickle.loads(pickle.dumps(kept[1]))
    assert (past.last_bet, last_bet, last_bet == "banker") == ("tie", "tie", False)


@pytest.mark.parametrize(
    "call",
    [
        lambda bets: bac.Table(side_bets=bets),
        lambda bets: bac.compare_systems("flat", 10, seed=1, side_bets=bets),
        lambda bets: bac.edges_through_shoes(1, bets=bets, seed=1),
        bac.effects_of_removal,
    ],
)
def test_a_dict_is_not_taken_for_a_list_of_its_keys(call):
    with pytest.raises(bac.BaccaratError, match="Give a list here"):
        call({"dragon-7": 42})


@pytest.mark.parametrize(
    "show",
    [
        lambda bet: repr(bac.flat_bets(3, bet)),
        lambda bet: repr(bac.flat_bets(3, {bet: 1, "banker": 2})),
        lambda bet: repr(bac.compare_systems("flat", evenings=2, bet=bet, seed=1)),
        lambda bet: bac.search_rules(bet, most_changes=0)._repr_html_(),
    ],
)
def test_a_heading_tells_a_changed_payout_from_the_usual_one(show):
    assert "Dragon 7 at 50:1" in show(bac.Bet.named("dragon-7", pays=50))
    assert "Dragon 7 at" not in show("dragon-7")
