import math
from fractions import Fraction

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import baccarat_edu as bac
from tests import naive
from tests.analysis.naive_choices import all_ways, edited_rules

n = sympy.Symbol("n")

# Ordered six-card sequences, from wizardofodds.com (1 and 6 decks) and casinoexploit.com (8).
PUBLISHED = {
    "banker": {1: 6_737_232_640, 6: 403_095_751_234_560, 8: 2_292_252_566_437_888},
    "player": {1: 6_548_674_432, 6: 392_220_492_728_832, 8: 2_230_518_282_592_256},
    "tie": {1: 1_372_227_328, 6: 83_552_962_932_288, 8: 475_627_426_473_216},
}
# Out of 13**6, computed separately from this project.
WITH_REPLACEMENT = {"banker": 2_212_744, "player": 2_153_464, "tie": 460_601}


@pytest.mark.parametrize("winner", PUBLISHED)
def test_published_counts_and_the_limit(winner):
    chance = bac.formula(winner)
    assert chance.free_symbols == {n}
    for decks, count in PUBLISHED[winner].items():
        assert chance.subs(n, decks) * all_ways(decks) == count
    assert sympy.limit(chance, n, sympy.oo) * 13**6 == WITH_REPLACEMENT[winner]


def test_the_three_formulas_add_up_to_one():
    assert sympy.cancel(sum(map(bac.formula, PUBLISHED))) == 1


@pytest.mark.parametrize(
    ("bet", "rules", "percent"),
    [  # Eight decks, from multiplayerbaccarat.com (the first two) and Wizard of Odds.
        ("banker", bac.Rules(), 1.0579),
        ("tie", bac.Rules(tie_pays=9), 4.8440),
        ("banker", bac.Rules.named("six-pays-half"), 1.4581),
        ("player-bonus", bac.Rules(), 2.6517),
        ("lucky-6", bac.Rules(), 16.6836),
    ],
)
def test_published_house_edges(bet, rules, percent):
    assert round(100 * float(bac.formula(bet, rules, house_edge=True).subs(n, 8)), 4) == percent


@settings(max_examples=5)
@given(edited_rules, st.integers(7, 1000))
def test_edited_rules_agree_with_naive_counting_at_decks_that_were_not_enumerated(rules, decks):
    counts = naive.counts(
        [16 * decks] + [4 * decks] * 9,
        rules.player_draws_on.__contains__,
        lambda *cell: cell in rules.banker_draws_on,
    )
    for winner, count in counts.items():
        assert bac.formula(winner, rules).subs(n, decks) * all_ways(decks) == count


def test_events_side_bets_and_ones_own_bet():
    pair = (4 * n - 1) / (52 * n - 1)
    assert bac.formula("Banker Pair") == pair
    assert bac.formula(lambda r: r.player_pair) == pair
    own = bac.formula(lambda r: Fraction(23, 2) if r.player_pair else -1, house_edge=True)
    assert sympy.cancel(own - (1 - sympy.Rational(25, 2) * pair)) == 0
    with pytest.warns(UserWarning, match="same in every round"):
        assert bac.formula(lambda r: r.card_count > 6) == 0


def test_the_rules_own_shoe_plays_no_part():
    for rules in (bac.Rules(decks=8, cut_card=300), bac.Rules(decks=math.inf)):
        assert bac.formula("tie", rules) == bac.formula("tie")


def test_a_winners_chance_does_not_depend_on_what_it_pays():
    assert bac.formula("banker", bac.Rules.named("ez")) == bac.formula("banker")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: bac.formula("bnaker"), "Did you mean 'banker'"),
        (lambda: bac.formula(6), "no bet called 6"),
        (lambda: bac.formula("tie", 8), "rules must be Rules"),
        (lambda: bac.formula("tie", house_edge="banker"), "True or False"),
    ],
)
def test_errors(call, words):
    with pytest.raises(bac.BaccaratError, match=words):
        call()


def test_a_function_must_be_an_event():
    with pytest.raises(bac.BaccaratError, match="must be True or False"):
        bac.formula(lambda r: r.player_total)
