"""Exact numbers among NumPy's and pandas' own, and in print."""

import copy
import operator
import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import baccarat_edu as bac
from baccarat_edu.game.numbers import Amount, Exact, Percent

TIE = Fraction(145057227313, 1525814595305)
ARITHMETIC = ["add", "sub", "mul", "truediv", "floordiv", "mod"]
COMPARISONS = ["lt", "le", "gt", "ge", "eq", "ne"]
OPERATORS = [getattr(operator, name) for name in ARITHMETIC + COMPARISONS]


@pytest.mark.parametrize("operate", [*OPERATORS, divmod])
@pytest.mark.parametrize("kind", [Exact, Percent, Amount])
def test_a_numpy_integer_acts_as_a_python_one(operate, kind):
    for number in (np.int64(10**9), np.int64(-(10**18)), np.int32(2**31 - 1), np.uint8(200)):
        assert operate(kind(TIE), number) == operate(TIE, int(number))
        if operate is not divmod:  # NumPy has no divmod of objects, and raises
            assert operate(number, kind(TIE)) == operate(int(number), TIE)


@pytest.mark.parametrize("operate", OPERATORS)
@pytest.mark.parametrize("holder", [np.array, pd.Series])
def test_arrays_and_series_of_integers_do_not_overflow(operate, holder):
    plain = [10**18, -(10**9), 3]
    assert list(operate(Percent(TIE), holder(plain))) == [operate(TIE, n) for n in plain]
    assert list(operate(holder(plain), Percent(TIE))) == [operate(n, TIE) for n in plain]


@pytest.mark.parametrize("operate", OPERATORS)
def test_floats_and_fractions_of_numpy_integers(operate):
    assert operate(Percent(TIE), np.float64(0.25)) == operate(float(TIE), 0.25)
    assert operate(np.float64(0.25), Percent(TIE)) == operate(0.25, float(TIE))
    held = Fraction(np.int64(10**17 + 1), np.int64(10**18))
    assert operate(Percent(TIE), held) == operate(TIE, Fraction(10**17 + 1, 10**18))
    assert operate(held, Percent(TIE)) == operate(Fraction(10**17 + 1, 10**18), TIE)


def test_powers_both_ways_round():
    tie = Percent(TIE)
    for two in (2, np.int64(2), Fraction(2), Exact(2), 2.0):
        assert two**tie == pytest.approx(2 ** float(TIE))
    assert tie ** np.int64(5) == TIE**5
    assert np.int64(10) ** Exact(30) == 10**30
    assert (tie ** np.arange(3)).tolist() == pytest.approx([1, TIE, TIE**2])
    assert (np.array([2]) ** tie).tolist() == pytest.approx([2 ** float(TIE)])


@pytest.mark.parametrize("decks", [6, 22])
def test_the_weights_of_outcomes_do_not_overflow(decks):
    odds = bac.exact_odds(bac.Rules(decks))
    frame, mean = odds.outcomes(), odds.expectation(lambda r: r.card_count)
    assert Fraction((frame.weight * frame.card_count).sum(), frame.weight.sum()) == mean
    assert np.average(frame.card_count, weights=frame.weight) == pytest.approx(mean)
    assert frame.weight @ frame.card_count == mean * odds.total
    by_winner = frame.groupby("winner").weight.sum()
    assert (by_winner * by_winner).to_dict() == {name: n * n for name, n in odds.counts.items()}
    scores = frame.pivot_table("weight", "player_total", "banker_total", aggfunc="sum")
    assert (scores * 10**9).sum().sum() == odds.total * 10**9


@pytest.mark.parametrize(
    ("number", "shown"),
    [
        (lambda tie: (1 - tie) ** 400, "≈4.42835e-18"),
        (lambda tie: 1 - (1 - tie) ** 40, "≈0.981608"),
        (lambda tie: tie**400, "≈1.64075e-409"),
        (lambda tie: -(Exact(10) ** 100_000) / 4, "≈-2.50000e+99999"),
        (lambda tie: Exact(3, 10**5000), "≈3.00000e-5000"),
        (lambda tie: Exact(10) ** 5000, "≈1.00000e+5000"),
        (lambda tie: Amount(1000) * (1 - tie) ** 10, "≈368.2613"),
        (lambda tie: Amount(2) * 10**5000, "≈2.00000e+5000"),
        (lambda tie: round(tie, 4), "0.0951 (951/10000)"),
        (lambda tie: tie**-1, "10.5187 (1525814595305/145057227313)"),
        (lambda tie: Percent(tie**40), f"≈{100 * float(TIE) ** 40:.6g}%"),
        (lambda tie: round(tie, np.int64(30)) < 1, "True"),
        (lambda tie: round(Amount("1.095"), 2), "1.10"),
        (lambda tie: round(tie), "0"),
        (lambda tie: Amount("7.5") % 2, "1.50"),
        (lambda tie: tie * 0, "0"),
    ],
)
def test_any_value_prints_briefly(number, shown):
    value = number(Percent(TIE))
    assert repr(value) == str(value) == f"{value}" == shown


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_copies_are_equal_and_print_alike(duplicate):
    rules = bac.Rules.named("ez").replace(naturals=[9], ranks="A 2 3 9 K")
    odds = bac.exact_odds(rules, dealt="? 9")
    odds.probability(lambda r: r.player_pair)
    assert repr(duplicate(odds)) == repr(odds)
    assert duplicate(odds).house_edge("player-pair") == odds.house_edge("player-pair")
    for thing in [
        *(odds.tie, Amount("0.095"), Exact(1, 3), odds.tie**400),
        *(rules, bac.deal(seed=1), bac.deal("K 2 3 A 8 5"), bac.cards("Kh 2")),
        *(bac.Bet.named("banker", rules), bac.Bet.named("lucky-6", pays=[1, 2])),
        *(odds.distribution(lambda r: r.winner), bac.banker_decision(3, 8), bac.chemin_de_fer()),
    ]:
        again = duplicate(thing)
        assert (again, type(again), repr(again)) == (thing, type(thing), repr(thing))


def test_a_result_prints_as_the_kind_of_number_that_it_is():
    chips, half = Amount(4), Percent(1, 2)
    results = [chips * half, 2 * chips, chips / 8, 1 / chips, chips / chips, chips * chips]
    assert list(map(type, results)) == [Amount, Amount, Amount, Exact, Exact, Exact]
    results = [half * half, half**2, 1 - half, half + 2, 3 * half, 1 / half, chips - 1]
    assert list(map(type, results)) == [Exact] * 6 + [Amount]


def test_only_a_whole_number_takes_the_format_d():
    assert f"{Exact(1200):,d}" == "1,200"
    with pytest.raises(ValueError, match="format code"):
        format(Exact(3, 2), "d")


@pytest.mark.parametrize("kind", [Exact, Percent, Amount])
@pytest.mark.parametrize("name", ["lt", "le", "eq", "ne", "ge", "gt"])
@pytest.mark.parametrize("decimal", ["0.1", "0.2", "0.3", "99.9", "-0.05", "0"])
def test_a_float_compares_as_the_decimal_that_it_prints_as(kind, name, decimal):
    compare, exact = getattr(operator, name), Fraction(decimal)
    for step in (0, Fraction(1, 10**30), -Fraction(1, 10**30)):
        for typed in (float(decimal), np.float64(decimal)):
            assert compare(kind(exact + step), typed) == compare(exact + step, exact)
            assert compare(typed, kind(exact + step)) == compare(exact, exact + step)


def test_a_float_that_holds_the_very_number_is_equal_too():
    assert all(Exact(2) ** power == 2.0**power for power in range(-70, 70))


@pytest.mark.parametrize(
    ("bet", "pays"),
    [
        (bac.Bet.named("banker"), 0.95),
        (bac.Bet.named("big"), 0.54),
        (bac.Bet.named("big", pays="0.6"), 0.6),
    ],
)
def test_a_built_in_gain_compares_with_a_float(bet, pays):
    odds = bac.exact_odds()
    assert odds.probability(lambda r: bet.gain(r) == pays) > 0.4
    assert odds.probability(lambda r: bet.gain(r) > pays) == 0


def test_infinity_and_nan_still_compare():
    assert -np.inf < Amount(1) < np.inf
    assert not (Amount(1) == np.nan or Amount(1) < np.nan)


def test_a_system_leaves_at_a_gain_that_is_typed_as_a_float():
    def until_ahead(past):
        return None if past.gain >= 0.2 else ("player", 0.1)

    assert bac.compare_systems(until_ahead, evenings=50, seed=1).summary().best.tolist() == [0.2]
