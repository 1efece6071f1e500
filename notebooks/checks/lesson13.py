"""Two bets at once."""

import random
from collections.abc import Callable
from fractions import Fraction
from itertools import product
from math import sqrt

import baccarat_edu as bac
from baccarat_edu.course.marking import Exercise, Function, Prediction, Quantity, Slip

Joint = dict[tuple[int, int], Fraction]

FLOORS, PEOPLE = 4, 6
NO_STOP = Fraction(FLOORS - 1, FLOORS) ** PEOPLE  # the probability, for one floor
ICE_CREAM, UMBRELLAS, SHOP_COVARIANCE = 30, 40, -1050

NO_MEANS = "That is E[XY], the mean of the product. Subtract the product of the two means."
WRONG_SIGN = "The sign is wrong. Take the mean of the product minus the product of the means."
MEANS_ADDED = "That adds the product of the two means. Subtract it."
NO_PROBABILITIES = "Multiply each product of deviations by the probability of its pair."
NO_COVARIANCE = "That leaves out the covariance term."
COVARIANCE_ONCE = "That adds the covariance term only once. The formula has it twice."


def joint_from(weights: dict[tuple[int, int], int]) -> Joint:
    total = sum(weights.values())
    return {pair: Fraction(weight, total) for pair, weight in weights.items()}


RAIN_AND_BUSES = joint_from({(0, 0): 3, (0, 1): 2, (0, 2): 1, (1, 0): 1, (1, 1): 1, (1, 2): 2})


def joint_cases() -> list[Joint]:
    """A few easy joint distributions, and then random ones of growing size."""
    cases = [
        joint_from({(0, 5): 1, (0, 6): 1, (1, 5): 2}),
        joint_from({(0, 0): 1, (1, 1): 1}),
        joint_from({(-1, 1): 1, (0, 0): 1, (1, 1): 1}),
        RAIN_AND_BUSES,
    ]
    generator = random.Random(13)
    all_pairs = list(product(range(-2, 4), range(-3, 3)))
    for size in range(1, 11):
        for _ in range(5):
            pairs = generator.sample(all_pairs, size)
            cases.append(joint_from({pair: generator.randint(1, 9) for pair in pairs}))
    return cases


def marginal(joint: Joint, position: int) -> dict[int, Fraction]:
    sums: dict[int, Fraction] = {}
    for pair, chance in joint.items():
        sums[pair[position]] = sums.get(pair[position], 0) + chance
    return sums


def last_entry_only(joint: Joint, position: int) -> dict[int, Fraction]:
    return {pair[position]: chance for pair, chance in joint.items()}


def mean(joint: Joint, quantity: Callable[[int, int], Fraction | int]) -> Fraction:
    return Fraction(sum(quantity(x, y) * chance for (x, y), chance in joint.items()))


def mean_of_product(joint: Joint) -> Fraction:
    return mean(joint, lambda x, y: x * y)


def product_of_means(joint: Joint) -> Fraction:
    return mean(joint, lambda x, y: x) * mean(joint, lambda x, y: y)


def covariance(joint: Joint) -> Fraction:
    return mean_of_product(joint) - product_of_means(joint)


def without_probabilities(joint: Joint) -> Fraction:
    mean_x, mean_y = mean(joint, lambda x, y: x), mean(joint, lambda x, y: y)
    return Fraction(sum((x - mean_x) * (y - mean_y) for x, y in joint))


def equally_likely(joint: Joint) -> Joint:
    return joint_from(dict.fromkeys(joint, 1))


def variance_of_sum(a: int, b: int, var_x: int, var_y: int, cov: int) -> int:
    return a**2 * var_x + b**2 * var_y + 2 * a * b * cov


def sum_cases() -> list[tuple[int, ...]]:
    """Every pair of small multipliers, with variances and covariances that are possible."""
    multipliers = product([1, 2, 0, 3, -1, -2], repeat=2)
    moments = [(4, 9, 0), (4, 9, 5), (7, 3, -2)]
    return [(*pair, *three) for pair, three in product(multipliers, moments)]


def shop_variance(covariance_terms: int = 2) -> int:
    return ICE_CREAM**2 + UMBRELLAS**2 + covariance_terms * SHOP_COVARIANCE


EXERCISES: dict[str, Exercise] = {
    "13.1": Function(
        lambda: marginal,
        cases=lambda: list(product(joint_cases(), [1, 0])),
        title="a marginal distribution",
        praise="Position 0 adds the entries of each row, and position 1 those of each column.",
        slips=[
            Slip(
                "probabilities replaced",
                lambda: last_entry_only,
                "When a value appears again, you replace its probability. Add to it.",
            ),
            Slip(
                "variables exchanged",
                lambda: lambda joint, position: marginal(joint, 1 - position),
                "That is the distribution of the other variable. Use pair[position].",
            ),
            Slip(
                "position ignored",
                lambda: lambda joint, position: marginal(joint, 0),
                "You always use the first variable. Use pair[position].",
            ),
        ],
    ),
    "13.2": Quantity(
        lambda: FLOORS * (1 - NO_STOP),
        title="the stops of a lift",
        praise="With indicators, you did not need the distribution of the number of stops.",
        slips=[
            Slip(
                "one indicator only",
                lambda: 1 - NO_STOP,
                "That is the probability of a stop at one floor. Add it for all four floors.",
            ),
            Slip(
                "complement forgotten",
                lambda: FLOORS * NO_STOP,
                "That is the expected number of floors at which the lift does not stop.",
            ),
            Slip(
                "chances added",
                lambda: PEOPLE,
                "That counts one stop for each person. Several people can choose the same floor.",
            ),
            Slip(
                "people counted for floors",
                lambda: PEOPLE * (1 - NO_STOP),
                "There is one indicator for each floor, not one for each person.",
            ),
            Slip(
                "floors and people exchanged",
                lambda: PEOPLE * (1 - Fraction(PEOPLE - 1, PEOPLE) ** FLOORS),
                "That is the answer for four people and six floors.",
            ),
        ],
    ),
    "13.3": Quantity(
        lambda: covariance(RAIN_AND_BUSES),
        title="rain and late buses",
        praise="The covariance is positive, so rain and late buses tend to happen together.",
        slips=[
            Slip(
                "means not subtracted",
                lambda: mean_of_product(RAIN_AND_BUSES),
                "That is E[RL], the mean of the product. Subtract the product of the two means.",
            ),
            Slip(
                "product of means only",
                lambda: product_of_means(RAIN_AND_BUSES),
                "That is E[R] times E[L]. Subtract it from E[RL].",
            ),
            Slip("sign reversed", lambda: -covariance(RAIN_AND_BUSES), WRONG_SIGN),
            Slip(
                "means added",
                lambda: mean_of_product(RAIN_AND_BUSES) + product_of_means(RAIN_AND_BUSES),
                MEANS_ADDED,
            ),
            Slip(
                "independence assumed",
                lambda: 0,
                "The covariance is not 0 here. Find E[RL] from the entries of the table. For E[R] "
                "and E[L], use the sums of the rows and columns as the probabilities.",
            ),
        ],
    ),
    "13.4": Function(
        lambda: covariance,
        cases=joint_cases,
        within=1e-9,  # a function that uses floats may miss 0 by a little
        title="the covariance of any two variables",
        praise="It is right for positive, negative and zero covariances.",
        slips=[
            Slip("means not subtracted", lambda: mean_of_product, NO_MEANS),
            Slip("sign reversed", lambda: lambda joint: -covariance(joint), WRONG_SIGN),
            Slip(
                "means added",
                lambda: lambda joint: mean_of_product(joint) + product_of_means(joint),
                MEANS_ADDED,
            ),
            Slip("probabilities forgotten", lambda: without_probabilities, NO_PROBABILITIES),
            Slip(
                "unequal cases counted as equal",
                lambda: lambda joint: covariance(equally_likely(joint)),
                "That counts the pairs as equally likely. Use the probability of each pair.",
            ),
        ],
    ),
    "13.5": Function(
        lambda: variance_of_sum,
        cases=sum_cases,
        title="the variance for any two stakes",
        praise="It is also right when a or b is negative.",
        nudge="If you wrote a^2, write a**2.",
        slips=[
            Slip(
                "covariance forgotten",
                lambda: lambda a, b, var_x, var_y, cov: a**2 * var_x + b**2 * var_y,
                NO_COVARIANCE,
            ),
            Slip(
                "covariance counted once",
                lambda: lambda a, b, var_x, var_y, cov: a**2 * var_x + b**2 * var_y + a * b * cov,
                COVARIANCE_ONCE,
            ),
            Slip(
                "stakes not squared",
                lambda: lambda a, b, var_x, var_y, cov: a * var_x + b * var_y + 2 * a * b * cov,
                "Multiplying a variable by a multiplies its variance by a squared.",
            ),
            Slip(
                "covariance not scaled",
                lambda: lambda a, b, var_x, var_y, cov: a**2 * var_x + b**2 * var_y + 2 * cov,
                "The covariance of aX and bY is a times b times the covariance of X and Y.",
            ),
        ],
    ),
    "13.6": Quantity(
        lambda: sqrt(shop_variance()),
        title="ice cream and umbrellas",
        praise="With this negative covariance, the total varies less than either profit alone.",
        slips=[
            Slip(
                "variance given for the standard deviation",
                shop_variance,
                "That is the variance. Take its square root.",
            ),
            Slip(
                "standard deviations added",
                lambda: ICE_CREAM + UMBRELLAS,
                "That adds the standard deviations. Use the formula for the variance of a sum.",
            ),
            Slip("covariance forgotten", lambda: sqrt(shop_variance(0)), NO_COVARIANCE),
            Slip("covariance counted once", lambda: sqrt(shop_variance(1)), COVARIANCE_ONCE),
            Slip(
                "sign reversed",
                lambda: sqrt(shop_variance(-2)),
                "The covariance is negative, so its term makes the variance smaller.",
            ),
        ],
    ),
}


def player_and_tie_correlation() -> float:
    odds = bac.exact_odds()
    # The product of the gains is 1 if Banker wins, -1 if Player wins, and 0 in a tie.
    mean_product = odds.banker - odds.player
    cov = mean_product - odds.expectation("player") * odds.expectation("tie")
    return float(cov) / sqrt(odds.variance("player") * odds.variance("tie"))


def two_rounds_variance() -> Fraction:
    odds = bac.exact_odds()
    return odds.variance("player") + odds.variance("banker")


def share_with_a_gain() -> Fraction:
    gains = bac.exact_odds().distribution({"player": 1, "banker": 1})
    return Fraction(sum(chance for gain, chance in gains.items() if gain > 0))


PREDICTIONS = {
    "13.A": Prediction(
        share_with_a_gain,
        lambda: (
            "You never gain. If Player wins, you win one chip and lose one chip. In a tie, both "
            "stakes are returned. If Banker wins, you lose one chip and win a little less than "
            f"one, because of the commission. So you lose in {bac.exact_odds().banker:.2%} of "
            "rounds, and your total gain is zero in the others."
        ),
        form=".0%",
    ),
    "13.B": Prediction(
        player_and_tie_correlation,
        "It is almost zero. When the Tie bet wins, the Player bet gains 0, which is very near to "
        "its mean. When the Tie bet loses, the Player bet wins almost as often as it loses. So "
        "the positive and negative terms of the covariance almost cancel.",
        form=".3f",
    ),
    "13.C": Prediction(
        lambda: sqrt(two_rounds_variance()),
        lambda: (
            "The two gains are now independent, so their covariance is 0. The variances add up "
            f"to {float(two_rounds_variance()):.4f}, and the standard deviation is the square "
            "root of that. It is larger than the risk of either bet alone, but smaller than the "
            "sum of the two risks. Each gain has the same marginal distribution as before. Only "
            "the joint distribution has changed."
        ),
        form=".2f",
    ),
}
