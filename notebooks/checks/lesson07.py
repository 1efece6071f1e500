"""How long is the long run?"""

from fractions import Fraction
from itertools import product
from math import comb, exp, factorial, sqrt
from random import Random

import baccarat_edu as bac
from baccarat_edu.course.marking import Function, Prediction, Quantity, Slip

SUPPORT, ASKED = Fraction(2, 5), 1600
ONE_VOTER_VARIANCE = SUPPORT * (1 - SUPPORT)
TOSSES, DISTANCE = 400, 30
HEADS_VARIANCE = Fraction(TOSSES, 4)
RARE_WIN, EVENING = Fraction(1, 50), 150
PAIRS, FALSE_ALARM = 12, Fraction(1, 20)
ROUNDS_AN_HOUR = 70

Chances = dict[int, Fraction]


def binomial(k: int, n: int, p: Fraction) -> Fraction:
    return comb(n, k) * p**k * (1 - p) ** (n - k)


def poisson(k: int, mean: Fraction = EVENING * RARE_WIN) -> float:
    return exp(-mean) * float(mean) ** k / factorial(k)


def rounds_until_equal(bet: str = "player") -> Fraction:
    """The number of bets at which the expected loss equals the standard deviation."""
    odds = bac.exact_odds()
    return odds.variance(bet) / odds.house_edge(bet) ** 2


def add_round(so_far: Chances, one_round: Chances) -> Chances:
    after: Chances = {}
    for a, b in product(so_far, one_round):
        after[a + b] = after.get(a + b, 0) + so_far[a] * one_round[b]
    return after


def overwriting(so_far: Chances, one_round: Chances) -> Chances:
    return {a + b: so_far[a] * one_round[b] for a, b in product(so_far, one_round)}


def adding_chances(so_far: Chances, one_round: Chances) -> Chances:
    after: Chances = {}
    for a, b in product(so_far, one_round):
        after[a + b] = after.get(a + b, 0) + so_far[a] + one_round[b]
    return after


def multiplying_gains(so_far: Chances, one_round: Chances) -> Chances:
    after: Chances = {}
    for a, b in product(so_far, one_round):
        after[a * b] = after.get(a * b, 0) + so_far[a] * one_round[b]
    return after


def random_chances(random: Random) -> Chances:
    gains = random.sample(range(-5, 9), random.randint(1, 5))
    weights = {gain: random.randint(1, 6) for gain in gains}
    return {gain: Fraction(weight, sum(weights.values())) for gain, weight in weights.items()}


def rounds_to_add() -> list[tuple[Chances, Chances]]:
    coin = {-1: Fraction(1, 2), 1: Fraction(1, 2)}
    rare_prize = {-1: Fraction(9, 10), 8: Fraction(1, 10)}
    with_ties = {-1: Fraction(1, 2), 0: Fraction(1, 10), 1: Fraction(2, 5)}
    simple = [({0: Fraction(1)}, coin), (coin, coin), (coin, rare_prize), (with_ties, with_ties)]
    random = Random(7)
    return simple + [(random_chances(random), random_chances(random)) for _ in range(30)]


def banker_wins(wins: int) -> Fraction:
    return binomial(wins, 100, Fraction(bac.exact_odds().banker))


def why_the_most_likely_count_is_unlikely() -> str:
    near = sum(banker_wins(wins) for wins in range(41, 52))
    return (
        "The most likely count is still unlikely, because the counts near it are almost as likely. "
        f"Even the eleven counts from 41 to 51 together have a chance of only {float(near):.0%}."
    )


def why_tie_is_ahead() -> str:
    bets = bac.flat_bets(8, "tie")
    return (
        "That is more than one half! One tie gains 8 and the other seven rounds lose 7, so a "
        f"single tie is enough to end ahead. But with a chance of {bets.behind:.0%} there is no "
        f"tie, and you lose all 8 chips. Your expected loss is still {-bets.mean:.2f} chips. A bet "
        "can have a high price even when you are likely to end ahead."
    )


def why_banker_takes_long() -> str:
    odds = bac.exact_odds()
    edge_ratio = odds.house_edge("tie") / odds.house_edge("banker")
    variance_ratio = odds.variance("tie") / odds.variance("banker")
    return (
        f"That is {float(rounds_until_equal('banker')):,.0f} rounds, or about two weeks at eight "
        f"hours a day. Tie's variance is {variance_ratio:.0f} times Banker's. But Tie's edge is "
        f"{edge_ratio:.1f} times Banker's, and the formula divides by the square of the edge."
    )


PREDICTIONS = {
    "07.A": Prediction(lambda: banker_wins(46), why_the_most_likely_count_is_unlikely, form=".1%"),
    "07.B": Prediction(lambda: bac.flat_bets(8, "tie").ahead, why_tie_is_ahead, form=".1%"),
    "07.C": Prediction(
        lambda: rounds_until_equal("banker") / ROUNDS_AN_HOUR, why_banker_takes_long, form=".0f"
    ),
}

EXERCISES = {
    "07.1": Quantity(
        lambda: sqrt(ONE_VOTER_VARIANCE / ASKED),
        title="an opinion poll",
        praise="To make it half as large, the poll would have to ask four times as many voters.",
        slips=[
            Slip(
                "square root forgotten",
                lambda: ONE_VOTER_VARIANCE / ASKED,
                "That is the variance of the share. Take its square root.",
            ),
            Slip(
                "count for share",
                lambda: sqrt(ONE_VOTER_VARIANCE * ASKED),
                "That is the standard deviation of the number of supporters. "
                "Divide it by the number of voters asked.",
            ),
            Slip(
                "error falls as 1/n",
                lambda: sqrt(ONE_VOTER_VARIANCE) / ASKED,
                "The number of voters asked must be under the square root too.",
            ),
            Slip(
                "root of n alone",
                lambda: ONE_VOTER_VARIANCE / sqrt(ASKED),
                "The product p(1 - p) must be under the square root too.",
            ),
            Slip(
                "one trial for many",
                lambda: sqrt(ONE_VOTER_VARIANCE),
                "That is for one voter. Use the number of voters asked too.",
            ),
            Slip(
                "1 - p forgotten",
                lambda: sqrt(SUPPORT / ASKED),
                "The variance for one voter is p(1 - p), not p.",
            ),
            Slip(
                "one half for p",
                lambda: sqrt(0.25 / ASKED),
                "That is the standard error for a support near 50%, and this party has 40%. "
                "If you used a variable such as p, check its value.",
            ),
            Slip(
                "margin for error",
                lambda: 2 * sqrt(ONE_VOTER_VARIANCE / ASKED),
                "That is two standard errors. The question asks for one.",
            ),
        ],
    ),
    "07.1a": Quantity(
        lambda: HEADS_VARIANCE / DISTANCE**2,
        title="a limit for a coin",
        praise="The distance is three standard deviations, so the limit is one ninth.",
        slips=[
            Slip(
                "standard deviation for variance",
                lambda: sqrt(HEADS_VARIANCE) / DISTANCE**2,
                "You have used the standard deviation. The inequality needs the variance.",
            ),
            Slip(
                "distance not squared",
                lambda: HEADS_VARIANCE / DISTANCE,
                "Divide the variance by the square of the distance.",
            ),
            Slip(
                "nothing squared",
                lambda: sqrt(HEADS_VARIANCE) / DISTANCE,
                "That is the standard deviation divided by the distance. Square both of them.",
            ),
            Slip(
                "one trial for many",
                lambda: Fraction(1, 4) / DISTANCE**2,
                "You have used the variance of one toss. Use the variance of the whole count.",
            ),
            Slip(
                "mean for variance",
                lambda: Fraction(TOSSES, 2) / DISTANCE**2,
                "You have used the mean, np. The variance of the count is np(1 - p).",
            ),
            Slip(
                "one side only",
                lambda: HEADS_VARIANCE / DISTANCE**2 / 2,
                "Do not divide by 2. The question and the inequality both include the two sides.",
            ),
            Slip(
                "complement taken",
                lambda: 1 - HEADS_VARIANCE / DISTANCE**2,
                "That is a lower limit for the chance of being near the mean. "
                "The question is about being far from it.",
            ),
        ],
    ),
    "07.1b": Function(
        lambda: add_round,
        title="one more round",
        cases=rounds_to_add,
        praise="Start from {0: 1} and call it 100 times, to get the distribution for 100 rounds.",
        slips=[
            Slip(
                "one way counted for many",
                lambda: overwriting,
                "Several pairs can give the same total, and you keep only the last pair. "
                "Add their chances.",
            ),
            Slip(
                "chances added for multiplied",
                lambda: adding_chances,
                "Add the two gains, but multiply their chances: the rounds are independent.",
            ),
            Slip(
                "gains multiplied",
                lambda: multiplying_gains,
                "Multiply the two chances, but add the two gains.",
            ),
        ],
    ),
    "07.1c": Quantity(
        lambda: poisson(0) + poisson(1),
        title="a rare win",
        praise="You expect three wins, but in about one evening in five you get one or none.",
        slips=[
            Slip(
                "zero left out",
                lambda: poisson(1),
                "That is the chance of exactly one win. 'At most one' also includes no wins.",
            ),
            Slip(
                "one left out",
                lambda: poisson(0),
                "That is the chance of no wins. 'At most one' also includes exactly one win.",
            ),
            Slip(
                "at least for at most",
                lambda: 1 - poisson(0),
                "That is the chance of at least one win. 'At most one' means 0 or 1.",
            ),
            Slip(
                "complement taken",
                lambda: 1 - poisson(0) - poisson(1),
                "That is the chance of two wins or more. 'At most one' means 0 or 1.",
            ),
            Slip(
                "one trial for many",
                lambda: poisson(0, RARE_WIN) + poisson(1, RARE_WIN),
                "Lambda is the expected number of wins in the whole evening: n times p.",
            ),
            Slip(
                "binomial for Poisson",
                lambda: binomial(0, EVENING, RARE_WIN) + binomial(1, EVENING, RARE_WIN),
                "That is the exact chance, from the binomial law. "
                "Now find the Poisson approximation, and compare the two.",
            ),
        ],
    ),
    "07.2": Quantity(
        lambda: 4 * rounds_until_equal(),
        title="two standard deviations",
        within=240,
        praise="That is about six weeks at eight hours a day.",
        slips=[
            Slip(
                "spread grows as n",
                lambda: 2 * rounds_until_equal(),
                "When you square both sides of the equation, square the 2 as well.",
            ),
            Slip(
                "one standard deviation",
                rounds_until_equal,
                "At that number the expected loss is one standard deviation. You need two.",
            ),
            Slip(
                "wrong bet",
                lambda: 4 * rounds_until_equal("banker"),
                "That is right for Banker. The question is about Player.",
            ),
            Slip(
                "standard deviation for variance",
                lambda: 4 * rounds_until_equal() / sqrt(bac.exact_odds().variance("player")),
                "You have not squared the standard deviation. Its square is the variance.",
            ),
            Slip(
                "variance squared",
                lambda: 4 * rounds_until_equal() * bac.exact_odds().variance("player"),
                "The variance is already the square of the standard deviation. Do not square it.",
            ),
            Slip(
                "root of n",
                lambda: sqrt(4 * rounds_until_equal()),
                "That is about the square root of n. Square both sides of the equation.",
            ),
        ],
    ),
    "07.3": Quantity(
        lambda: 1 - (1 - FALSE_ALARM) ** PAIRS,
        title="a false alarm",
        praise="So it is no surprise if one sheet in a class has a small p-value.",
        slips=[
            Slip(
                "overlapping chances added",
                lambda: PAIRS * FALSE_ALARM,
                "Two pairs can both have a false alarm, so you cannot add the chances. "
                "Start from the chance that no pair has one.",
            ),
            Slip(
                "complement forgotten",
                lambda: (1 - FALSE_ALARM) ** PAIRS,
                "That is the chance that no pair has a false alarm. Subtract it from 1.",
            ),
            Slip(
                "one trial for many",
                lambda: FALSE_ALARM,
                "That is the chance for one pair. There are twelve pairs.",
            ),
            Slip(
                "exactly one for at least one",
                lambda: binomial(1, PAIRS, FALSE_ALARM),
                "That is the chance of exactly one false alarm. There may also be two or more.",
            ),
            Slip(
                "wrong complement",
                lambda: 1 - FALSE_ALARM**PAIRS,
                "The opposite of 'at least one pair' is 'no pair', and not 'every pair'.",
            ),
        ],
    ),
}
