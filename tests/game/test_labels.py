"""A misspelt winner, rank, suit or card is an error, and never a wrong number."""

import copy
import pickle
import random
import warnings
from contextlib import suppress
from fractions import Fraction
from itertools import count

import numpy as np
import pandas as pd
import pytest

import baccarat_edu as bac

ODDS = bac.exact_odds(bac.Rules(decks=1))
ASKING = {
    "odds": ODDS.probability,
    "condition": lambda event: ODDS.probability(lambda r: r.natural, given=event),
    "mean": lambda event: ODDS.expectation(lambda r: 3 if event(r) else 0),
    "bet": lambda event: ODDS.house_edge(bac.Bet("mine", lambda r: 1 if event(r) else -1)),
    "tree": lambda event: ODDS.tree(mine=event),
    "simulation": lambda event: bac.simulate(10, seed=1).probability(event),
    "dealt": lambda event: event(bac.deal(seed=1)),
}


@pytest.mark.parametrize("how", ASKING)
@pytest.mark.parametrize(
    ("event", "said"),
    [
        (lambda r: r.winner == "Banker", "'banker', 'player', 'tie'"),
        (lambda r: r.winner != "B", "never 'B'"),
        (lambda r: r.winner in ["draw", "push"], "never 'draw'"),
        (lambda r: r.winner == 0, "never 0"),
        (lambda r: r.winner == ("banker", "tie"), "A winner is never"),
        (lambda r: r.cards[0].rank == 7, "'A', '2'"),
        (lambda r: r.cards[0].rank in range(2, 6), "A rank is never 2"),
        (lambda r: r.cards[0].rank == "T" or r.natural, "never 'T'"),
        (lambda r: r.cards[0].rank > "7", "list the ranks that you mean"),
        (lambda r: r.cards[0].rank == r.cards[1].suit, "A rank is never"),
        (lambda r: r.cards[0].suit != "hearts", "'♠', '♥'"),
        (lambda r: r.cards[0] == "K♥", r"bac.Card\('K', '♥'\)"),
        (lambda r: "K" in r.player_cards, "A card is never 'K'"),
        (lambda r: r.cards[0] == 7, "A card is never 7"),
        (lambda r: r.cards[0].rank == r.cards[1], "A card is never"),
        (lambda r: r.cards[0].suit == "♥\ufe0f", "never '♥' as an emoji"),
        (lambda r: r.player_cards == "K 3", "A hand is never"),
        (lambda r: r.player_cards[:2] == "K Q" or r.natural, "A hand is never 'K Q'"),
        (lambda r: r.player_cards[-2:] != "K Q", "A hand is never 'K Q'"),
        (lambda r: r.cards[:4][::2] == ["K", "Q"], "A card is never 'K'"),
        (lambda r: r.pairs and r.winner == "tie", r"Write any\(r.pairs\)"),
        (lambda r: r.pairs == 2, "pairs is two answers, and not 2"),
    ],
)
def test_a_comparison_that_can_never_be_true_is_an_error(how, event, said):
    with pytest.raises(bac.BaccaratError, match=said):
        ASKING[how](event)


@pytest.mark.parametrize("how", ["odds", "condition", "mean", "bet", "tree", "simulation"])
@pytest.mark.parametrize(
    "event",
    [
        lambda r: bac.Card("K") in r.player_cards,
        lambda r: r.cards[0] in bac.cards("K Q J"),
        lambda r: r.cards[0] in set(bac.cards("K Q J")),
        lambda r: r.cards[:2] != bac.cards("K Q"),
    ],
)
def test_a_card_from_the_shoe_is_never_one_without_a_suit(how, event):
    with pytest.raises(bac.BaccaratError, match="has a suit"):
        ASKING[how](event)
    with pytest.raises(bac.BaccaratError, match="has a suit"):
        event(bac.deal("Kh 2s 9d 3c"))


def test_a_list_can_equal_a_hand_or_the_pairs():
    royal = list(bac.cards("Kh Qh"))
    assert ODDS.probability(lambda r: r.player_cards[:2] == royal) == Fraction(1, 52 * 51)
    both = ODDS.probability(lambda r: r.player_pair and r.banker_pair)
    assert ODDS.probability(lambda r: r.pairs == [True, True]) == both
    assert ODDS.probability(lambda r: r.pairs != [True, True]) == 1 - both
    assert ODDS.distribution(lambda r: r.pairs)[True, True] == both


def test_two_ranks_compare_as_text_does():
    two, king = (card.rank for card in bac.cards("2 K"))
    assert [king > two, two > king, two <= king, king <= two, king <= king] == [1, 0, 1, 0, 1]


@pytest.mark.parametrize("ranks", ["K Q", "A 9", "10 2", "J A"])
def test_sorted_ranks_equal_the_same_text_sorted(ranks):
    chance = ODDS.probability(
        lambda r: sorted(card.rank for card in r.player_cards[:2]) == sorted(ranks.split())
    )
    assert chance == Fraction(8 * 4, 52 * 51)


def test_joined_ranks_are_no_number():
    odds = bac.exact_odds(bac.Rules(ranks="7 8"))
    with pytest.raises(bac.BaccaratError, match="only numbers have a mean"):
        odds.expectation(lambda r: r.cards[0].rank + r.cards[1].rank)
    with pytest.raises(bac.BaccaratError, match="must be a number"):
        odds.house_edge(lambda r: r.cards[0].rank + r.cards[1].rank)


def test_labels_are_ordinary_text_in_every_other_way():
    dealt = bac.deal("Kh 2s 3d 10c 8h 5s")
    assert [dealt.winner == each for each in ("banker", np.str_("banker"), "tie", None)] == [
        1,
        1,
        0,
        0,
    ]
    assert (f"{dealt.winner:>7}", dealt.winner.title(), {"banker": 1}[dealt.winner]) == (
        " banker",
        "Banker",
        1,
    )
    assert sorted(card.rank for card in dealt.cards) == ["10", "2", "3", "5", "8", "K"]
    assert (pd.Series(["banker", "other"]) == str(dealt.winner)).tolist() == [True, False]
    assert pickle.loads(pickle.dumps(dealt)) == copy.deepcopy(dealt) == dealt
    assert list(ODDS.distribution(lambda r: (r.winner if r.natural else "none", 1)))[1] == (
        "none",
        1,
    )


def test_a_result_that_is_the_same_in_every_round_says_so():
    def never(r):
        return r.winner in {"Banker", "B"}

    run, bet = bac.simulate(10, seed=1), bac.Bet("mine", lambda r: 1 if never(r) else -1)
    results = [ODDS.probability(never), ODDS.probability(lambda r: not never(r))]
    results += [ODDS.expectation(never), ODDS.house_edge(bet), ODDS.variance(bet)]
    results += [ODDS.house_edge({bet: 2})]
    drawn = [ODDS.distribution(never), ODDS.tree(a=never), run.probability(never)]
    drawn += [bac.flat_bets(10, bet)]
    assert results == [0, 1, 0, 1, 0, 1]
    assert "same" not in repr([ODDS.house_edge({bet: 1, "tie": 1}), bac.flat_bets(10)])
    for shown in [*map(repr, results + drawn), *(each._repr_html_() for each in drawn)]:
        assert "the same in every round" in shown
    assert "same" not in repr([ODDS.probability(lambda r: r.natural), results[0] + 1, ODDS.tie])


@pytest.mark.parametrize(("spelling", "says_so"), [("Banker", True), ("banker", False)])
def test_so_do_betting_systems_and_a_search(spelling, says_so):
    bet = bac.Bet("mine", lambda r: 1 if r.winner in {spelling} else -1)
    systems = bac.compare_systems("flat", 5, 20, bet=bet, seed=1)
    for shown in (repr(systems), systems._repr_html_(), systems["flat"]._repr_html_()):
        assert ("Mine had the same result in every round" in shown) == says_so
    found = bac.search_rules(bet, hands="banker", most_changes=1)
    assert ("the same in every round" in found._repr_html_()) == says_so


@pytest.mark.parametrize(
    "ask",
    [
        bac.formula,
        lambda bet: bac.formula(bet, house_edge=True),
        lambda bet: bac.formula(lambda r: bet.gain(r) > 0),
        bac.effects_of_removal,
        lambda bet: bac.edges_through_shoes(1, seed=1, bets=bet),
    ],
)
def test_a_formula_or_a_dataframe_warns_instead(ask, recwarn):
    ask(bac.Bet("mine", lambda r: 1 if r.winner in {"banker"} else -1))
    assert not recwarn
    ask(bac.Bet("mine", lambda r: 1 if r.winner in {"Banker"} else -1))
    assert "the same in every round" in str(recwarn.pop().message)


@pytest.mark.parametrize("how", ["odds", "condition", "simulation"])
@pytest.mark.parametrize(
    "event",
    [
        lambda r: 8 if r.winner == "tie" else -1,
        lambda r: r.winner,
        lambda r: r.player_third,
        lambda r: 0.5,
        lambda r: r.cards[0].suit,
        lambda r: r.natural or None,
    ],
)
def test_an_event_is_true_or_false(how, event):
    with pytest.raises(bac.BaccaratError, match="must be True or False"):
        ASKING[how](event)


def test_numpys_truth_and_an_indicator_are_true_or_false():
    tie = [lambda r: np.equal(r.player_total, r.banker_total), lambda r: int(r.winner == "tie")]
    assert list(map(ODDS.probability, tie)) == [ODDS.tie] * 2


@pytest.mark.parametrize("how", ["odds", "condition", "mean", "bet", "tree", "simulation"])
@pytest.mark.parametrize(
    "reads", [lambda r: r.natural, lambda r: r.pairs[0], lambda r: r.cards[0].value > 0]
)
def test_two_answers_for_one_round_are_an_error(how, reads):
    chance, calls = random.Random(1), count()
    for event in (
        lambda r: reads(r) and chance.random() < 0.5,
        lambda r: reads(r) and next(calls) % 7 < 3,
    ):
        with pytest.raises(bac.BaccaratError, match="two answers for one round"):
            ASKING[how](event)


@pytest.mark.parametrize("how", ["odds", "condition", "mean", "bet", "tree", "simulation"])
@pytest.mark.parametrize("reads", [lambda r: r.natural, lambda r: r.cards[0].suit == "♥"])
@pytest.mark.parametrize("module", [random, np.random])
def test_so_is_a_random_number_that_happens_not_to_change_the_answer(how, reads, module):
    with pytest.raises(bac.BaccaratError, match="cannot use random numbers"):
        ASKING[how](lambda r: reads(r) and module.random() < 2)


@pytest.mark.parametrize("given", [None, lambda r: r.natural])
def test_a_generator_that_is_missed_changes_only_the_rounds_that_call_it(given):
    def rare(r):
        return r.player_start == r.banker_start == 9

    found = set()
    for seed in range(30):
        chance = np.random.default_rng(seed).random
        with suppress(bac.BaccaratError):
            found.add(ODDS.probability(lambda r, f=chance: rare(r) and f() < 0.5, given))
    assert found
    assert max(found) <= ODDS.probability(rare, given)


@pytest.mark.parametrize(
    "condition", [lambda r: r.winner not in {"Tie"}, lambda r: r.player_third != 10]
)
def test_a_condition_that_is_always_true_says_so(condition):
    with pytest.warns(UserWarning, match="condition is always true"):
        assert ODDS.probability(lambda r: r.winner == "tie", given=condition) == ODDS.tie


def test_it_says_so_every_time():
    with warnings.catch_warnings(record=True, action="default") as said:
        for _ in range(2):
            ODDS.house_edge("tie", given=lambda r: r.winner not in {"Tie"})
    assert len(said) == 2


@pytest.mark.filterwarnings("error")
def test_one_that_rules_out_a_single_rare_round_does_not():
    assert ODDS.expectation("tie", given=lambda r: (r.player_third, r.banker_third) != (9, 9)) < 0
