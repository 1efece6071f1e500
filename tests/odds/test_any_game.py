"""Random rules, shoes and bets against the naive implementation, and figures for new rules."""

import math
import random
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import baccarat_edu as bac
from baccarat_edu.game.bets import BET_NAMES
from baccarat_edu.game.cards import DECK
from baccarat_edu.game.labels import WINNERS
from baccarat_edu.game.round import play
from baccarat_edu.odds.cases import cases
from baccarat_edu.odds.composition import Composition
from tests import naive
from tests.strategies import any_rules, some_ranks

SPANISH = "A 2 3 4 5 6 7 8 9 J Q K"


def shares(values):
    counts = Counter(values)
    return {value: Fraction(count, counts.total()) for value, count in counts.items()}


@settings(max_examples=8)
@given(any_rules, some_ranks, st.integers(1, 8))
def test_the_counts_agree_with_naive_loops(rules, ranks, decks):
    rules = rules.replace(ranks=ranks, decks=decks)
    values = [card.value for card in bac.cards(ranks)]
    shoe = [4 * decks * values.count(value) for value in range(10)]
    expected = naive.counts(shoe, rules.player_draws, rules.banker_draws, rules.naturals)
    assert bac.exact_odds(rules).counts == expected


@settings(max_examples=25)
@given(any_rules, st.integers())
def test_every_bet_settles_as_the_naive_dealer_settles_it(rules, seed):
    chance = random.Random(seed)
    bets = [bac.Bet.named(name, rules) for name in BET_NAMES]
    for _ in range(150):
        six = chance.choices(chance.sample(DECK, 9), k=6)  # few cards, so that pairs are common
        dealt, expected = bac.deal(six, rules=rules), naive.dealt(six, rules)
        assert {name: getattr(dealt, name) for name in vars(expected)} == vars(expected)
        assert {bet.name: bet.gain(dealt) for bet in bets} == naive.gains(expected, rules)


@pytest.mark.parametrize("seen", ["", "?x", "x?x?x", "?????x", "????x", "xxxxxx"])
@settings(max_examples=3)
@given(any_rules, st.integers(1))
def test_every_bet_is_priced_as_dealing_every_order_prices_it(seen, rules, seed):
    chance = random.Random(f"{seed}{seen}")
    shoe = chance.choices(chance.sample(DECK, 4), k=4) + chance.sample(DECK, 3 if seen else 2)
    dealt = bac.cards(shoe[: len(seen)])
    dealt = [card if mark == "x" else bac.Card("?") for card, mark in zip(dealt, seen, strict=True)]
    odds = bac.Odds(rules, Composition.of_cards(shoe), type(bac.cards(""))(dealt))
    orders = Counter(
        six
        for six in permutations(shoe, 6)
        if all(mark == "?" or six[place] == shoe[place] for place, mark in enumerate(seen))
    )
    rounds = {six: naive.dealt(six, rules) for six in orders}
    gains = {six: naive.gains(each, rules) for six, each in rounds.items()}
    for name in BET_NAMES:
        assert odds.distribution(name) == shares(gains[six][name] for six in orders.elements())

    paid = {name: chance.randrange(-1, 9) for name in ["♠", "♥", "♦", "♣"]}
    own = bac.Bet("own", lambda r: paid[r.banker_cards[-1].suit] if r.winner != "tie" else 0)
    several = {"banker": 10, own: "2.50", "tiger-pair": 1}
    joint = shares(
        (20 * gains[six]["banker"] + 5 * own.gain(rounds[six]) + 2 * gains[six]["tiger-pair"])
        / Fraction(27)
        for six in orders.elements()
    )
    mean = sum(gain * share for gain, share in joint.items())
    assert odds.distribution(several) == joint
    assert odds.expectation(several) == mean == -odds.house_edge(several)
    assert odds.variance(several) == sum((gain - mean) ** 2 * p for gain, p in joint.items())


@pytest.mark.parametrize(
    ("rules", "counts"),
    [
        ({"naturals": [9]}, [399_138_801_375_744, 388_263_542_870_016, 91_466_862_649_920]),
        ({"ranks": SPANISH}, [247_925_731_638_528, 240_967_488_501_504, 52_596_296_748_288]),
    ],
)
def test_figures_computed_separately_from_this_project(rules, counts):
    assert list(bac.exact_odds(bac.Rules(**rules)).counts.values()) == counts


def test_a_suited_pair_in_either_hand():
    # Computed separately from this project, for six decks.
    assert bac.exact_odds().distribution("perfect-pair")[25] == Fraction(31673, 993023)


def test_losing_on_a_tie_costs_the_chance_of_a_tie():
    usual, harsh = bac.exact_odds(), bac.exact_odds(bac.Rules(tie_returns_stake=False))
    for bet, extra in [("player", usual.tie), ("banker", usual.tie), ("tie", 0)]:
        assert harsh.house_edge(bet) - usual.house_edge(bet) == extra


def test_an_unseen_card_averages_over_what_it_may_be():
    glimpse = bac.exact_odds(dealt="? 9")
    each = [bac.exact_odds(dealt=[rank, "9"]) for rank in bac.Rules().ranks]
    left = [23 if rank == "9" else 24 for rank in bac.Rules().ranks]
    assert glimpse.banker == sum(n * odds.banker for n, odds in zip(left, each, strict=True)) / 311
    assert glimpse.total == math.perm(311, 5)
    assert glimpse.probability(lambda r: r.banker_pair) == Fraction(23, 311)
    assert "after ? 9" in repr(glimpse) and "after ? 9" in glimpse._repr_html_()
    assert bac.exact_odds(dealt="? ? ? ? ? ?").counts == bac.exact_odds().counts


@pytest.mark.filterwarnings("ignore:This formula has no n")  # with only sevens
@pytest.mark.parametrize(("ranks", "decks"), [(SPANISH, 8), ("7", 9), ("2 K", 1)])
def test_a_formula_follows_the_ranks_and_naturals(ranks, decks):
    rules = bac.Rules(decks, ranks=ranks, naturals=[9], tie_returns_stake=False)
    odds, n = bac.exact_odds(rules), sympy.Symbol("n")
    assert bac.formula("player", rules, house_edge=True).subs(n, decks) == odds.house_edge("player")
    suited = bac.formula(lambda r: r.cards[0] == r.cards[1], rules)
    assert sympy.simplify(suited - (n - 1) / (4 * len(rules.ranks) * n - 1)) == 0


def test_a_comparison_shows_each_new_rule():
    second = bac.Rules(naturals=[9], ranks=SPANISH, tie_returns_stake=False)
    comparison = bac.compare(bac.Rules(), second)
    shoe, naturals, ties = comparison.differences
    assert (shoe.second, shoe.example) == ("6 decks without 10", None)
    assert (naturals.first, naturals.second) == ("8 or 9", "9")
    assert [dealt.natural for dealt in naturals.example] == [True, False]
    only_nine = bac.exact_odds(bac.Rules(naturals=[9]))
    assert naturals.effect["tie"] == -9 * (only_nine.tie - bac.exact_odds().tie)
    assert (ties.first, ties.second) == ("returned", "lost")
    assert "on Banker gains 0 → -1" in comparison._repr_html_()


def test_an_example_holds_only_cards_of_both_shoes():
    first = bac.Rules(decks=1, ranks="2 3 4 7")
    for difference in bac.compare(first, first.with_banker(6, None, draws=True)).differences:
        for dealt in difference.example:
            assert bac.deal(dealt.cards, rules=dealt.rules).winner == dealt.winner


@settings(max_examples=3)
@given(any_rules)
def test_the_arrays_and_the_dealer_play_every_case_alike(rules):
    played = cases(rules)
    for case, values in enumerate(product(range(10), repeat=4)):
        dealt = play([0, 0, *values], rules)
        assert played.card_count[case] == dealt.card_count
        assert WINNERS[played.winner[case]] == dealt.winner


def test_an_example_prefers_one_hand_winning_in_place_of_the_other():
    second = bac.Rules().with_banker(6, None, draws=True).with_banker(4, 5, draws=False)
    for difference in bac.compare(bac.Rules(), second).differences:
        assert {dealt.winner for dealt in difference.example} == {"player", "banker"}


def test_a_comparison_prices_the_pair_bets_for_each_shoe():
    edges = bac.compare(bac.Rules(1, ranks="2 K"), bac.Rules(2, ranks="2 K")).house_edges
    assert edges["player-pair"] == (1 - 12 * Fraction(3, 7), 1 - 12 * Fraction(7, 15))


def test_a_formula_counts_any_gain_as_a_win():
    rules = bac.Rules(ranks="2 9")
    assert sympy.simplify(bac.formula("big", rules) + bac.formula("small", rules)) == 1
