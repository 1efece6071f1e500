"""The reasons that lesson 8 gives."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
import sympy

import baccarat_edu as bac
from lesson08 import EXERCISES, PREDICTIONS
from tests.lessons.claims.paper import Answers
from tests.lessons.mutants import survivors

ODDS = bac.exact_odds()
Q = Fraction(ODDS.banker / (1 - ODDS.tie))


def ladder(stakes, q):
    """The expected gain of an evening, result by result."""
    wins = (q**k * (1 - q) * (stake - sum(stakes[:k])) for k, stake in enumerate(stakes))
    return sum(wins) - q ** len(stakes) * sum(stakes)


@pytest.mark.parametrize("bet", ["player", "banker", "tie"])
def test_every_system_pays_the_house_edge_on_what_it_stakes(bet):
    # Every way to stake 0, 1 or 5 at first, and then 0, 1 or 5 after each result.
    results = [(Fraction(g), Fraction(p)) for g, p in ODDS.distribution(bet).items()]
    for first, *replies in product([0, 1, 5], repeat=1 + len(results)):
        gain = staked = 0
        for ((one, p), second), (other, q) in product(zip(results, replies, strict=True), results):
            gain += p * q * (first * one + second * other)
            staked += p * q * (first + second)
        assert -gain == ODDS.house_edge(bet) * staked


def test_doubling_costs_more_with_each_stake_and_the_price_stays():
    assert 2 * Q > 1 and round(Q, 1) == Fraction(1, 2)
    before = 0
    for bets in range(1, 40):
        stakes = [10 * 2**k for k in range(bets)]
        staked = sum(Q**k * stake for k, stake in enumerate(stakes)) / (1 - ODDS.tie)
        assert before < -ladder(stakes, Q) == ODDS.house_edge("player") * staked
        before = -ladder(stakes, Q)
    assert PREDICTIONS["08.B"].truth() == -ladder([10 * 2**k for k in range(10)], Q)


def test_no_ladder_gains():
    for stakes, q in product(product([1, 10, 300], repeat=4), [Q, Fraction(9, 10)]):
        assert EXERCISES["08.1b"].answer()(stakes, q) == ladder(stakes, q) < 0


def test_each_bet_of_a_ladder_adds_its_stake_times_its_chance_times_1_minus_2q():
    for stakes, q in product(product([1, 10, 300], repeat=3), [Fraction(1, 3), Q]):
        assert ladder(stakes, q) == sum(s * q**k * (1 - 2 * q) for k, s in enumerate(stakes))


def test_the_figures_that_are_given_in_words():
    assert round(Q**5 / Q**10) == 30 and round(Q**-1) == 2
    assert Q**7 <= Fraction(1, 100) < Q**6 and EXERCISES["08.1"].answer() == 1270
    assert round(500 / EXERCISES["08.2"].answer()) == 4


def test_smaller_stakes_reach_the_target_less_often():
    chances = []
    for stake in (100, 50, 25, 20, 10, 5):
        found = bac.flat_bets(20_000, "player", stake=stake, bankroll=100, target=200).reached
        assert found == pytest.approx(1 / (1 + (Q / (1 - Q)) ** (100 // stake)))
        chances.append(found)
    assert chances == sorted(chances, reverse=True)
    assert PREDICTIONS["08.C"].truth() == 1 / (1 + (Q / (1 - Q)) ** 100)


def test_families_rich_in_girls_are_small_and_mislead_an_average():
    sizes = {"G": 1, "BG": 2, "BBG": 3, "BBB": 3}
    average = sum(Fraction(f.count("G"), size) / 2**size for f, size in sizes.items())
    assert (average, EXERCISES["08.3"].answer()) == (Fraction(2, 3), Fraction(1, 2))


def test_waiting_for_a_streak_stakes_less_at_the_same_price():
    def waiting(past):
        return "player", past.minimum * (past.winners[-4:] == ("banker",) * 4)

    found = bac.compare_systems(["flat", waiting], 300, 60, seed=1).summary()
    assert found.mean_staked["waiting"] < found.mean_staked["flat"] / 10
    assert (abs(found.loss_per_stake - float(ODDS.house_edge("player"))) < 2 * found.margin).all()


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        ("08.1", 10 * (2 ** next(n for n in range(20) if 0.5068**n <= 0.01) - 1)),
        ("08.2", 12_000 * 0.010558),
        ("08.2", 12_000 * 0.0106),
        ("08.3", 0.875 / 1.75),
        ("08.1b", lambda stakes, q: ladder(stakes, float(q))),
    ],
)
def test_working_from_printed_figures_passes(exercise, answer):
    assert bac.check(exercise, answer).status == "correct"


def test_smaller_bets_stake_more_in_total_on_the_way_to_the_target():
    tries = [
        bac.flat_bets(5000, "player", stake=s, bankroll=100, target=200) for s in (100, 20, 10)
    ]
    staked = [-each.mean / float(ODDS.house_edge("player")) for each in tries]
    assert staked[0] == pytest.approx(float(100 / (1 - ODDS.tie)))
    assert staked == sorted(staked)


def test_only_right_functions_pass():
    assert survivors("08.1b") == []
    # Every gain here is a multiple of 10, so this one is the same system.
    assert survivors("08.4") == [
        "return None if past.gain > 1 else ('player', past.minimum - past.gain)"
    ]


@pytest.mark.parametrize(
    ("exercise", "answer", "slip"),
    [
        ("08.1", 630, "one bet too few"),
        ("08.1", 2550, "one bet too many"),
        ("08.1", 1280, "next stake given for the sum"),
        ("08.2", 12_000 * 0.012374, "wrong bet"),
        ("08.3", 3 / 9, "families taken as equally likely"),
        ("08.4", lambda past: None, "leaves when not ahead"),
        ("08.4", lambda past: None if past.gain > 0 else ("player", 10), None),
        ("08.4", lambda past: ("player", 10), "continues when ahead"),
        # It only watches once it is ahead, so it cannot lose what it has won.
        ("08.4", lambda past: ("player", 0 if past.gain > 0 else 10), None),
    ],
)
def test_likely_wrong_answers(exercise, answer, slip):
    feedback = bac.check(exercise, answer)
    assert (feedback.status, feedback.slip) == ("wrong", slip)


def test_the_nudge_to_stake_just_enough_passes_when_followed():
    def system(aim):
        return lambda past: None if past.gain > 0 else ("player", max(aim - past.gain, 10))

    assert "just enough" in bac.check("08.4", system(20)).message
    assert bac.check("08.4", system(1))


def test_a_system_that_never_stakes_is_told_so():
    feedback = bac.check("08.4", lambda p: None if p.gain > 0 else ("player", 2 * p.last_stake))
    assert feedback.slip is None and "stake is always 0" in feedback.message


ANSWERS = Answers(8)


def reach_and_stake(target, win, stake):
    """From each number of chips, the chance of the target and the expected total staked."""
    moves, staked = sympy.eye(target + 1), sympy.zeros(target + 1, 1)
    for chips in range(1, target):
        staked[chips] = stake(chips)
        moves[chips, chips + stake(chips)] -= win
        moves[chips, chips - stake(chips)] -= 1 - win
    visits = moves.inv()
    return visits[:, target], visits * staked


def test_paper_three_doubled_bets():
    gains, staked = Counter(), 0
    for tosses in product([1, -1], repeat=3):
        stakes = [1, 2, 4][: (*tosses, 1).index(1) + 1]
        gains[sum(s * toss for s, toss in zip(stakes, tosses, strict=False))] += Fraction(1, 8)
        staked += Fraction(sum(stakes), 8)
    mean = sum(gain * chance for gain, chance in gains.items())
    assert set(gains) == {-7, 1}
    ANSWERS.say(1, f"lose 7 chips with chance {gains[-7]}", f"1 chip with chance {gains[1]}")
    ANSWERS.say(1, f"gain is {mean}", f"is {staked} chips")


def test_paper_roulette_and_parcels():
    edge = Fraction(sum(-1 if pocket < 18 else 1 for pocket in range(37)), 37)
    ANSWERS.say(2, f"= {edge}", f"= {740 * edge} chips")
    drivers = [[1, 0], [1] * 4 + [0] * 44]
    shares = [Fraction(sum(late), len(late)) for late in drivers]
    pooled = Fraction(sum(map(sum, drivers)), sum(map(len, drivers)))
    ANSWERS.say(3, *map(str, shares), f"average is {sum(shares) / 2}", f"or {pooled}")


def test_paper_every_system_reaches_a_target_with_chance_at_most_a_over_b():
    for stakes in product([1], [1, 2], [1, 2], [1]):
        stake = dict(enumerate(stakes, 1)).get
        fair, _ = reach_and_stake(5, sympy.Rational(1, 2), stake)
        unfair, _ = reach_and_stake(5, sympy.Rational(2, 5), stake)
        assert all(unfair[a] < fair[a] == sympy.Rational(a, 5) for a in range(1, 5))


def test_paper_ana_and_ben():
    win = sympy.Rational(2, 5)
    ana, ana_stakes = reach_and_stake(4, win, lambda chips: min(chips, 4 - chips))
    ben, ben_stakes = reach_and_stake(4, win, lambda chips: 1)
    (ratio,) = {(ben[k + 1] - ben[k]) / (ben[k] - ben[k - 1]) for k in (1, 2, 3)}
    ANSWERS.say(
        5,
        f"is {ana[1]}",
        f"is {ratio} times",
        f"= {ben[1]}",
        f"edge is {1 - 2 * win}",
        f"{ana_stakes[1]} for Ana and {ben_stakes[1]} for Ben",
    )


def test_a_system_with_no_return_for_a_gain_of_0_is_told_so():
    def system(past):
        if past.gain < 0:
            return "player", 10 - past.gain

    assert "when past.gain is 0" in bac.check("08.4", system).message
