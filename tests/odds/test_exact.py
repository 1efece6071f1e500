import math
from collections import Counter
from fractions import Fraction
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import baccarat_edu as bac
from baccarat_edu.analysis.examples import card_worth
from baccarat_edu.game.bets import BET_NAMES, bet_named
from baccarat_edu.odds.composition import Composition
from baccarat_edu.odds.exact import Odds
from tests import naive
from tests.strategies import edited_rules, shoes

# wizardofodds.com/games/baccarat/one-to-twelve-decks/ and casinoexploit.com/baccarat.html
PUBLISHED_COUNTS = {
    1: (6_737_232_640, 6_548_674_432, 1_372_227_328),
    6: (403_095_751_234_560, 392_220_492_728_832, 83_552_962_932_288),
    8: (2_292_252_566_437_888, 2_230_518_282_592_256, 475_627_426_473_216),
}
# multiplayerbaccarat.com/odds.html: Banker at 5% and 4%, Player, Tie at 8:1 and 9:1
PUBLISHED_EDGES = {
    6: "1.0558% 0.5972% 1.2374% 14.4382% 4.9313%",
    8: "1.0579% 0.5993% 1.2351% 14.3596% 4.8440%",
}


@pytest.mark.parametrize("decks", PUBLISHED_COUNTS)
def test_counts_are_the_published_ones(decks):
    odds = bac.exact_odds(bac.Rules(decks=decks))
    assert (
        tuple(odds.counts[name] for name in ("banker", "player", "tie")) == PUBLISHED_COUNTS[decks]
    )
    assert odds.total == math.perm(52 * decks, 6)


@pytest.mark.parametrize("decks", PUBLISHED_EDGES)
def test_house_edges_are_the_published_ones(decks):
    usual = bac.exact_odds(bac.Rules(decks=decks))
    kind = bac.exact_odds(bac.Rules(decks=decks, banker_commission="4%", tie_pays=9))
    bets = [(usual, "banker"), (kind, "banker"), (usual, "player"), (usual, "tie"), (kind, "tie")]
    assert " ".join(f"{odds.house_edge(bet):.4%}" for odds, bet in bets) == PUBLISHED_EDGES[decks]


@pytest.mark.parametrize(
    ("rules", "bet", "edge"),
    [
        # Wizard of Odds, baccarat appendices 5 and 6 and Lucky 6
        ("six-pays-half", "banker", "1.4581%"),
        ("standard", "player-bonus", "2.6517%"),
        ("standard", "lucky-6", "16.6836%"),
        # Computed separately from this project
        ("ez", "banker", "1.0183%"),
        ("standard", "dragon-7", "7.6113%"),
    ],
)
def test_eight_deck_variants(rules, bet, edge):
    assert f"{bac.exact_odds(bac.Rules.named(rules).replace(decks=8)).house_edge(bet):.4%}" == edge


def test_figures_computed_separately():
    endless = bac.exact_odds(bac.Rules(decks=math.inf))
    assert endless.counts == {"banker": 2_212_744, "player": 2_153_464, "tie": 460_601}
    disputed = bac.exact_odds(bac.Rules.named("disputed"))
    assert disputed.counts["player"] == 413_960_330_928_384
    assert f"{disputed.house_edge('player'):.3%}" == "-1.532%"
    assert bac.exact_odds().probability(lambda r: r.player_start >= 8) == Fraction(766, 4043)


@pytest.mark.parametrize("decks", [1, 8, 1000])
def test_a_pair_is_priced_as_by_hand(decks):
    chance = Fraction(4 * decks - 1, 52 * decks - 1)
    assert bac.exact_odds(bac.Rules(decks=decks)).house_edge("banker-pair") == 1 - 12 * chance


@settings(max_examples=15)
@given(edited_rules, shoes)
def test_edited_rules_on_any_shoe_agree_with_the_naive_count(rules, shoe):
    player, banker = rules.player_draws_on, rules.banker_draws_on
    expected = naive.counts(shoe, player.__contains__, lambda *cell: cell in banker)
    odds = bac.exact_odds(rules, shoe)
    assert odds.counts == expected
    assert odds.probability(lambda r: r.winner == "tie") == Fraction(expected["tie"], odds.total)


@pytest.mark.parametrize("decks", [8, 9, 27, 28, 1000])
def test_counts_stay_exact_where_floats_and_int64_give_out(decks):
    expected = naive.counts([16 * decks] + [4 * decks] * 9)
    odds = bac.exact_odds(bac.Rules(decks=decks))
    assert odds.counts == expected
    assert dict(odds.outcomes().groupby("winner").weight.sum()) == expected


@pytest.mark.parametrize("known", range(7))
def test_every_bet_part_way_through_agrees_with_dealing_every_order(known):
    shoe = bac.cards("Kh 2s Kh 2d 5c Jd 5h")
    rounds = [bac.deal(shoe[:known] + rest) for rest in permutations(shoe[known:], 6 - known)]
    odds = Odds(bac.Rules(), Composition.of_cards(shoe), bac.cards(shoe[:known]))
    for name in BET_NAMES:
        gains = Counter(map(bet_named(name, bac.Rules()).gain, rounds))
        assert odds.distribution(name) == {g: Fraction(n, len(rounds)) for g, n in gains.items()}


@settings(max_examples=10)
@given(st.lists(st.integers(0, 9), max_size=5))
def test_the_odds_so_far_are_the_sum_over_the_next_card(values):
    dealt, tie = [card_worth(value) for value in values], 0
    for value in range(10):
        left = (96 if value == 0 else 24) - values.count(value)
        tie += left * bac.exact_odds(dealt=[*dealt, card_worth(value)]).counts["tie"]
    assert bac.exact_odds(dealt=dealt).counts["tie"] == tie


def test_conditions_moments_and_frames_agree_with_each_other():
    odds = bac.exact_odds()
    decided = odds.probability(lambda r: r.winner == "banker", given=lambda r: r.winner != "tie")
    assert decided == odds.banker / (1 - odds.tie)
    assert odds.variance("player") == 1 - odds.tie - (odds.player - odds.banker) ** 2
    assert odds.house_edge(lambda r: 8 if r.winner == "tie" else -1) == odds.house_edge("tie")
    cards = odds.distribution(lambda r: r.card_count)
    assert odds.expectation(lambda r: r.card_count) == sum(n * p for n, p in cards.items())
    assert odds.scores().to_numpy().trace() == pytest.approx(float(odds.tie))


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: bac.exact_odds(shoe=[5] + [0] * 9), "holds 5"),
        (lambda: bac.exact_odds(shoe=[9, -1] + [4] * 8), "worth 1"),
        (lambda: bac.exact_odds(shoe=[4] * 13), "ten counts"),
        (lambda: bac.exact_odds(shoe=[4] * 10).house_edge("player-pair"), "values only"),
        (lambda: bac.exact_odds(shoe=[4] * 10).outcomes(pairs=True), "values only"),
        (lambda: bac.exact_odds(shoe=[9] + [0] * 9, dealt="2"), "runs out"),
        (lambda: bac.exact_odds(dealt="2 2 2 2 2 2 2"), "six cards at most"),
        (lambda: bac.exact_odds().probability(bool, given=lambda r: False), "impossible"),
        (lambda: bac.exact_odds().probability("tie"), "function of a round"),
        (lambda: bac.exact_odds().expectation(lambda r: r.player_third), "None"),
        (lambda: bac.exact_odds().probability(lambda r: r.winner == "Tie"), "never 'Tie'"),
        (lambda: bac.exact_odds().probability(lambda r: None), "`return` missing"),
        (lambda: bac.exact_odds().house_edge(lambda r: r.natural), "True or False"),
        (lambda: bac.exact_odds(shoe=pd.Series([4] * 10, range(1, 11))), "by value"),
        (lambda: bac.exact_odds().house_edge("bankr"), "Did you mean 'banker'"),
    ],
)
def test_a_bad_question_is_an_error(ask, cause):
    with pytest.raises(bac.BaccaratError, match=cause):
        ask()


@pytest.mark.parametrize(
    "event",
    [
        lambda r: r.player_total and r.banker_total == 7,
        lambda r: r.player_start and r.banker_start >= 8,
        lambda r: r.player_cards[0].value and r.banker_cards[0].rank == "A",
        lambda r: np.int64(r.player_total) and np.int64(r.banker_total) == 7,
    ],
)
def test_a_number_before_and_is_not_taken_for_true_or_false(event):
    odds = bac.exact_odds()
    others = [lambda given: odds.expectation("tie", given), lambda level: odds.tree(both=level)]
    for ask in (odds.probability, odds.distribution, *others):
        with pytest.raises(bac.BaccaratError, match="Compare each number"):
            ask(event)


def test_a_hand_that_stood_is_not_counted_with_one_that_drew_a_zero():
    with pytest.raises(bac.BaccaratError, match="give only numbers"):
        bac.exact_odds().distribution(lambda r: r.player_drew and r.player_third)


def test_false_may_stand_beside_other_numbers_and_is_zero_in_a_mean():
    odds = bac.exact_odds()
    assert odds.distribution(lambda r: r.winner == "tie" and 8)[8] == odds.tie
    mean = odds.expectation(lambda r: r.player_third or 0)
    assert odds.expectation(lambda r: r.player_drew and r.player_third) == mean


@pytest.mark.parametrize("number", [float, np.float64])
def test_every_nan_is_one_value(number):
    odds = bac.exact_odds()
    found = odds.distribution(lambda r: 1.5 if r.player_drew else number("nan"))
    drew = odds.probability(lambda r: r.player_drew)
    assert found == {1.5: drew, math.nan: 1 - drew}


def test_an_array_of_no_dimensions_is_its_value():
    odds = bac.exact_odds()
    assert odds.probability(lambda r: np.isin(r.cards[0].value, [7, 8])) == Fraction(2, 13)
    assert odds.expectation(lambda r: np.where(r.natural, 2, 0)) == 2 * odds.expectation(
        lambda r: r.natural
    )


@pytest.mark.parametrize("kind", [bool, int, np.bool_, sympy.sympify, lambda x: sympy.S(int(x))])
def test_an_event_may_give_any_kind_of_true_and_false(kind):
    odds = bac.exact_odds()
    assert odds.probability(lambda r: kind(r.winner == "tie")) == odds.tie


@pytest.mark.parametrize("kind", [int, Fraction, sympy.Integer])
def test_a_zero_of_any_kind_is_not_mixed_with_true_and_false(kind):
    with pytest.raises(bac.BaccaratError, match="in one round and 0 in another"):
        bac.exact_odds().probability(lambda r: kind(r.player_total) and r.banker_total == 7)


def test_a_comparison_of_sympy_numbers_is_true_or_false():
    def over_half(r):
        return sympy.Rational(r.player_total, 9) > sympy.Rational(1, 2)

    def plain(r):
        return r.player_total > 4

    odds, dealt = bac.exact_odds(), bac.simulate(200, seed=1)
    assert odds.probability(over_half) == odds.expectation(over_half) == odds.probability(plain)
    assert odds.distribution(over_half) == odds.distribution(plain)
    assert odds.house_edge("tie", given=over_half) == odds.house_edge("tie", given=plain)
    assert repr(dealt.probability(over_half)) == repr(dealt.probability(plain))
    with pytest.raises(bac.BaccaratError, match="not True or False"):
        odds.house_edge(over_half)


def test_an_event_may_give_only_ones_and_zeros():
    odds = bac.exact_odds()
    assert odds.probability(lambda r: 1 if r.winner == "tie" else 0) == odds.tie
    assert odds.probability(lambda r: Fraction(r.winner == "tie")) == odds.tie


def test_pandas_and_numpy_values_mean_what_they_say():
    counted = pd.Series([9] * 5 + [0] * 3 + [4]).value_counts()
    assert bac.exact_odds(shoe=counted).shoe == (3, 0, 0, 0, 1, 0, 0, 0, 0, 5)
    assert bac.Rules().banker_draws(5, pd.NA)
    assert np.sqrt(bac.exact_odds().variance("banker")) == pytest.approx(0.9274, abs=1e-4)


def test_the_values_of_a_counter_are_read_by_their_keys():
    counted = Counter([1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0] * 24)
    assert bac.exact_odds(shoe=counted.values()).shoe == bac.exact_odds().shoe


def test_a_row_of_outcomes_in_which_player_stood_is_not_an_eight():
    odds = bac.exact_odds()
    rows = odds.outcomes()
    chance = odds.probability(lambda r: r.player_third != 8)
    assert Fraction(rows[rows.player_third != 8].weight.sum(), odds.total) == chance
    for row in rows[~rows.natural].itertuples():
        assert bac.Rules().banker_draws(row.banker_start, row.player_third) == row.banker_drew


@pytest.mark.parametrize("question", ["distribution", "expectation", "variance"])
def test_the_name_of_an_attribute_is_answered_with_the_function_to_write(question):
    with pytest.raises(bac.BaccaratError, match=r"write lambda r: r\.player_total$"):
        getattr(bac.exact_odds(), question)("player_total")
