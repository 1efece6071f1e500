"""What lesson 6 says is so, and what its checks accept."""

from fractions import Fraction
from itertools import pairwise, product

import pytest
import sympy

import baccarat_edu as bac
from tests.lessons.claims.paper import Answers
from tests.lessons.mutants import survivors

ODDS = bac.exact_odds()
MAIN = ["player", "banker", "tie"]
SIDE = ["player-bonus", "small", "panda-8", "player-pair", "lucky-6"]


def edge(bet="banker", **rules):
    return bac.exact_odds(bac.Rules(**rules)).house_edge(bet)


def test_luck_is_nearly_ninety_times_the_price_and_tie_is_wilder():
    assert 85 < ODDS.variance("banker") ** 0.5 / edge() < 90
    assert ODDS.variance("tie") > 7 * ODDS.variance("player")
    assert 0 < 1 - ODDS.variance("player") - ODDS.tie < 0.001


def test_prices_add_for_any_stakes_and_variances_need_not():
    for stakes in product([1, 3], repeat=3):
        total = sum(stake * edge(bet) for bet, stake in zip(MAIN, stakes, strict=True))
        assert ODDS.house_edge(dict(zip(MAIN, stakes, strict=True))) * sum(stakes) == total
    assert 4 * ODDS.variance({"player": 1, "banker": 1}) < 0.001


def test_each_chip_of_payout_takes_the_chance_of_a_tie_off_the_edge():
    edges = [edge("tie", tie_pays=pays) for pays in range(1, 15)]
    assert {before - after for before, after in pairwise(edges)} == {ODDS.tie}
    assert 0.64 < ODDS.tie / edge("tie") < 0.69


def test_the_figures_that_are_given_in_words():
    assert 10 < 1000 * edge() < 11
    assert 9.5 < (1 - ODDS.tie) / ODDS.tie < 9.6
    assert edge(banker_commission=0) == -edge("player") < 0


def test_decks_move_the_prices_one_way_and_far_less_than_half_a_cent():
    rounded_down = edge(banker_commission="10%")
    assert rounded_down - edge() == ODDS.banker / 20 and 3 < rounded_down / edge() < 3.3
    for bet, direction in [("banker", 1), ("player", -1)]:
        edges = [direction * edge(bet, decks=decks) for decks in range(1, 13)]
        assert edges == sorted(edges)
        assert 20 * (edges[-1] - edges[0]) < rounded_down - edge()


def test_a_variants_price_is_its_average_deduction_minus_bankers_lead():
    seven = ODDS.distribution("dragon-7")[40]
    six = ODDS.probability(lambda r: r.winner == "banker" and r.banker_total == 6)
    for name, held in [("standard", ODDS.banker / 20), ("ez", seven), ("six-pays-half", six / 2)]:
        price = bac.exact_odds(bac.Rules.named(name)).house_edge("banker")
        assert price == held - (ODDS.banker - ODDS.player)
    assert six / 2 > ODDS.banker / 20


def test_the_side_bets_are_dear_and_the_biggest_prize_is_in_the_middle():
    prices = {bet: ODDS.house_edge(bet) for bet in MAIN + SIDE}
    assert min(prices[bet] for bet in SIDE) > 2 * prices["player"] > 2 * prices["banker"] > 0
    assert max(max(ODDS.distribution(bet)) for bet in prices) < 40
    assert sum(price > ODDS.house_edge("dragon-7") for price in prices.values()) == len(prices) / 2
    assert Fraction(1, 3) > 2 * prices["tie"]


def from_rounded_chances(on_player, on_banker, on_tie):
    gains = [on_player - on_banker - on_tie, 0.95 * on_banker - on_player - on_tie, 8 * on_tie]
    endings = list(zip(gains, [0.4463, 0.4587, 0.0951], strict=True))
    mean = sum(gain * chance for gain, chance in endings)
    return mean, sum((gain - mean) ** 2 * chance for gain, chance in endings)


def test_a_mean_with_the_wrong_price_for_banker_fails():
    def both_at_players_price(on_player, on_banker, on_tie):
        mean = from_rounded_chances(on_player + on_banker, 0, on_tie)[0]
        return mean, from_rounded_chances(on_player, on_banker, on_tie)[1]

    assert bac.check("06.1b", both_at_players_price).status == "wrong"


PLAYER, BANKER = Fraction(680938355432, 1525814595305), Fraction(139963802512, 305162919061)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("06.1", PLAYER + BANKER - (PLAYER - BANKER) ** 2),
        ("06.1b", from_rounded_chances),
        ("06.2", (1 - 0.095069) / 0.095069),
        ("06.2", (1 - 0.0951) / 0.0951),
        ("06.2", 0.90493 / 0.0951),
        ("06.2", "9.52:1"),
        ("06.2", 9.52),
        ("06.3", "33.3%"),
        ("06.3", 10 / 30),
        ("06.4", lambda r: 0.97 / 0.0951 - 1 if r.winner == "tie" else -1),
        ("06.4", lambda r: sympy.Rational(1827, 1000) if r.natural else -1),
        ("06.4", lambda r: "1.827" if r.natural else "-1"),
    ],
)
def test_work_from_the_printed_figures_passes(name, answer):
    assert bac.check(name, answer)


@pytest.mark.parametrize("returned", ["win", "8:1", True, None])
def test_a_bet_that_returns_no_number_is_told_so(returned):
    feedback = bac.check("06.4", lambda r: returned if r.natural else -1)
    assert feedback.status == "wrong" and "Return a number" in feedback.message


def test_a_chip_on_each_hand_hardly_varies_and_pays_both_prices():
    both = {"player": 1, "banker": 1}
    assert 4 * ODDS.variance(both) < ODDS.variance("player") / 1000  # priced per chip staked
    assert 2 * ODDS.expectation(both) == -edge("player") - edge("banker")


def test_a_variance_without_the_ties_term_is_told_so():
    mean = ODDS.player - ODDS.banker
    answer = ODDS.player * (1 - mean) ** 2 + ODDS.banker * (-1 - mean) ** 2
    assert bac.check("06.1", answer).slip == "a tie's term left out"


@pytest.mark.parametrize(("pays", "advice"), [(1.82, "Pay more"), (1.83, "Pay less")])
def test_a_bet_that_misses_the_edge_is_told_which_way_to_move(pays, advice):
    assert advice in bac.check("06.4", lambda r: pays if r.natural else -1).message


@pytest.mark.parametrize("name", ["06.1b", "06.4"])
def test_no_small_change_to_a_solution_passes(name):
    assert survivors(name) == []


@pytest.mark.parametrize(
    ("answer", "slip"),
    [
        (0.9049, "mean not subtracted"),
        ("90.49%", "mean not subtracted"),
        (0.9998, "ties dropped"),
        (0.8601, "wrong bet"),
        (0.951, "standard deviation for variance"),
        (0.2471, "wins counted for gains"),
        (-0.0124, "mean for variance"),
        (PLAYER + BANKER + 3 * (PLAYER - BANKER) ** 2, "mean added"),
    ],
)
def test_a_wrong_variance_is_named_even_when_rounded(answer, slip):
    assert bac.check("06.1", answer).slip == slip


def test_rounding_is_blamed_only_where_it_could_be_the_cause():
    assert "exact value" in bac.check("06.1", 0.9048).message
    assert "two likely causes" in bac.check("06.1", 0.4463 + 0.4587 - 0.0124**2).message
    for answer in (0.88, 0.89, 0.93):
        assert "close" not in bac.check("06.1", answer).message


def test_advice_on_a_payout_says_when_the_event_must_change_too():
    assert "no payout" in bac.check("06.4", lambda r: -1 if is_a_tie_on_7(r) else 1).message
    assert "rarer event" in bac.check("12.3", lambda r: 1 if r.natural else -1).message
    assert "more likely" in bac.check("12.3", lambda r: 9 if is_a_tie_on_7(r) else -1).message
    assert "event is suitable" in bac.check("12.3", lambda r: 11 if r.player_pair else -1).message


def is_a_tie_on_7(r):
    return r.player_total == r.banker_total == 7


def mean(values):
    return Fraction(sum(values), len(values))


def variance(values):
    return mean([(value - mean(values)) ** 2 for value in values])


def test_the_covariance_is_the_missing_term_and_is_negative_for_the_two_hands():
    gains = {"player": (1, -1), "banker": (-1, Fraction(19, 20)), "tie": (0, 0)}
    x, y = ODDS.expectation("player"), ODDS.expectation("banker")
    covariance = sum((a - x) * (b - y) * getattr(ODDS, won) for won, (a, b) in gains.items())
    separate = ODDS.variance("player") + ODDS.variance("banker")
    assert ODDS.variance(lambda r: sum(gains[r.winner])) == separate + 2 * covariance < separate


ANSWERS = Answers(6)


def test_on_paper_the_die_the_wheel_and_the_lottery():
    die = range(1, 7)
    ANSWERS.say(1, f"= {mean(die)}$", f"variance, ${variance(die)}$")
    ANSWERS.say(1, *(f"${(face - mean(die)) ** 2}$" for face in die[:3]))
    price = -mean([35] + 36 * [-1])
    fair = next(pays for pays in range(99) if mean([pays] + 36 * [-1]) == 0)
    assert ANSWERS.formula(2, r"35 \times \frac{1}{37} - \frac{36}{37}") == -price
    ANSWERS.say(2, f"${price}$, or {float(price):.2%}", f"is {fair}:1")
    prizes = [300] + 4 * [50] + 495 * [0]
    tens = [sum((2 * prizes)[at : at + 10]) - 20 for at in range(500)]
    ANSWERS.say(3, f"total £{sum(prizes)}", f"one ticket is £{mean(prizes)}")
    ANSWERS.say(3, f"-£{2 - mean(prizes)} with one", f"-£{-mean(tens)} with ten")


def test_on_paper_the_variances():
    for values in product([-1, 0, 2, 5], repeat=3):
        assert variance(values) == mean([x**2 for x in values]) - mean(values) ** 2
        assert variance([-3 * x for x in values]) == 9 * variance(values)
    coin = [1, -1]
    same, opposite = variance([x + x for x in coin]), variance([x - x for x in coin])
    independent = variance([x + y for x, y in product(coin, coin)])
    ANSWERS.say(5, f"alone has variance {variance(coin)}")
    ANSWERS.say(5, f"is {same}. (b)", f"is {opposite}. (c)", f"is {independent}. The variances add")


def test_on_paper_the_horses_allow_a_certain_gain_and_the_table_does_not():
    splits = [(a, b, 41 - a - b) for a in range(42) for b in range(42 - a)]
    ((a, b, c),) = [(a, b, c) for a, b, c in splits if min(2 * a, 3 * b, 7 * c) > 41]
    assert 2 * a == 3 * b == 7 * c
    ANSWERS.say(6, f"Stake {a}, {b} and {c} chips", f"receive {2 * a} chips", f"gain {2 * a - 41}")
    assert all(min(a - b - c, 0.95 * b - a - c, 8 * c) < 0 for a, b, c in splits)


def test_a_mean_left_from_an_earlier_cell_is_named():
    odds = bac.exact_odds()

    def with_the_earlier_mean(on_player, on_banker, on_tie):
        endings = [
            (on_player - on_banker - on_tie, odds.player),
            (Fraction("0.95") * on_banker - on_player - on_tie, odds.banker),
            (8 * on_tie, odds.tie),
        ]
        earlier = odds.expectation("banker")
        variance = sum((gain - earlier) ** 2 * chance for gain, chance in endings)
        return sum(gain * chance for gain, chance in endings), variance

    assert "from an earlier cell" in bac.check("06.1b", with_the_earlier_mean).message


def test_the_check_calls_a_designed_bet_thousands_of_times():
    calls = []
    assert bac.check("06.4", lambda r: calls.append(1) or (1.827 if r.natural else -1))
    assert len(calls) > 2000
