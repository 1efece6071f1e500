"""The third-card rules."""

import math
from calendar import isleap
from collections.abc import Callable
from fractions import Fraction
from functools import cache

import baccarat_edu as bac
from baccarat_edu.course.marking import Exercise, Function, Prediction, Quantity, Slip
from drawing_rules import BANKER_CASES, PLAYER_CASES, DrawingRule

RULES = bac.Rules()
ENDLESS = bac.Rules(decks=math.inf)


def gain(total: int, third: int | None) -> Fraction:
    return bac.banker_decision(total, third, ENDLESS).gain


def gain_with_equal_weights(total: int, third: int | None) -> Fraction:
    rows = bac.banker_decision(total, third, ENDLESS).breakdown()
    return Fraction(sum(rows.draw - rows.stand), len(rows))


def by_hand(scores: list[int], divisor: int = 1365) -> Fraction:
    """Steps 3 and 4 of the lesson's method. The first score has the large weight."""
    return Fraction(25 * scores[0] + 16 * sum(scores[1:]), divisor)


def average_after(third: int) -> Fraction:
    holding = bac.banker_decision(0, third, ENDLESS).holding
    return Fraction(sum(total * chance for total, chance in holding.items()))


def player_higher_than_three(third: int) -> Fraction:
    return bac.banker_decision(3, third, ENDLESS).stand.lose


def ranges_one_short(total: int, third: int | None) -> bool:
    """Banker's rule, without the last card of each range such as 2 to 7."""
    return RULES.banker_draws(total, third) and not (total >= 4 and third == 7)


@cache
def banker_also_draws(rules: bac.Rules) -> Fraction:
    return bac.exact_odds(rules).probability(lambda r: r.banker_drew, given=lambda r: r.player_drew)


def share_of_years(is_leap: Callable[[int], bool]) -> Fraction:
    return Fraction(len([year for year in range(400) if is_leap(year)]), 400)


EQUAL_WEIGHTS = "You gave the six totals equal weights. The first has weight 25, and the others 16."
STAND_AS_ZERO = "You treat 'Player stood' (None) as a third card worth 0. They are different cases."
ZERO_AS_STAND = (
    "You treat a third card worth 0 as 'Player stood'. In Python, 'not third' is true for both 0 "
    "and None. Write 'third is None'."
)

EXERCISES: dict[str, Exercise] = {
    "03.1": DrawingRule(
        lambda: RULES.player_draws,
        PLAYER_CASES,
        title="Player's rule as a function",
        praise="Your function is right for every total.",
        slips=[
            Slip(
                "end of a range left out",
                lambda: RULES.with_player(5, draws=False).player_draws,
                "Player also draws on 5. In Python, total < 5 and range(5) both stop at 4.",
            ),
            Slip(
                "draw and stand swapped",
                lambda: lambda total: not RULES.player_draws(total),
                "Every answer is the opposite of the right one. True means that Player draws.",
            ),
        ],
    ),
    "03.1b": Quantity(
        lambda: gain(1, 6),
        within=0.0006,  # rounded weights pass, but a sum that is wrong by 1 does not
        title="one gain by hand",
        praise="The gain is positive, so drawing is the better move.",
        slips=[
            Slip(
                "sum not divided",
                lambda: gain(1, 6) * 105 * 13,
                "That is the right sum. Divide it by 1,365 to get the gain.",
            ),
            Slip(
                "ranks forgotten",
                lambda: gain(1, 6) * 13,
                "You divided by 105, the sum of the weights. Divide by 13 also.",
            ),
            Slip(
                "weights not divided",
                lambda: gain(1, 6) * 105,
                "You divided by 13. Divide also by 105, the sum of the weights.",
            ),
            Slip("six equally likely totals", lambda: gain_with_equal_weights(1, 6), EQUAL_WEIGHTS),
            Slip(
                "large weight on the total 0",
                lambda: by_hand([-1, 7, 5, 3, 1, 7]),
                "The weight 25 belongs to the first total of the window, which is 6. That is "
                "Player's total if its first two cards made 0.",
            ),
            Slip(
                "tie scored as 0",
                lambda: by_hand([7, 5, 3, 1, -1, 0]),
                "Check the score when Player also holds 1. It is 9 - 2p, which is not 0.",
            ),
            Slip(
                "tie scored as a loss",
                lambda: by_hand([7, 5, 3, 1, -1, 17]),
                "Check the score when Player also holds 1. The totals are equal, so do not add 10.",
            ),
            Slip(
                "wrong sign",
                lambda: -gain(1, 6),
                "The sign is wrong. The gain is the value of drawing minus the value of standing.",
            ),
        ],
    ),
    "03.2": DrawingRule(
        lambda: RULES.banker_draws,
        BANKER_CASES,
        title="Banker's rule as a function",
        praise="Your function is right in all 88 table cells.",
        slips=[
            Slip(
                "Banker copies Player",
                lambda: lambda total, third: RULES.player_draws(total),
                "That is Player's rule. Banker follows it only when Player has stood.",
            ),
            Slip(
                "a stand taken for a zero",
                lambda: lambda total, third: RULES.banker_draws(total, third or 0),
                STAND_AS_ZERO,
            ),
            Slip(
                "a zero taken for a stand",
                lambda: lambda total, third: RULES.banker_draws(total, third or None),
                ZERO_AS_STAND,
            ),
            Slip(
                "end of a range left out",
                lambda: ranges_one_short,
                "Your ranges stop one card too early. In Python, range(2, 7) ends at 6.",
            ),
            Slip(
                "only-if read as unless",
                lambda: bac.Rules.named("disputed").banker_draws,
                "On 5, 6 and 7, when Player drew, each of your moves is the opposite of the rule.",
            ),
        ],
    ),
    "03.2b": Function(
        lambda: gain,
        cases=[(3, 8), (3, 9), *BANKER_CASES],
        within=0.00005,
        title="every gain by a function",
        praise="Your function agrees with the kit in all 88 table cells.",
        nudge="Check your window. Each total in it is a last digit, from 0 to 9.",
        slips=[
            Slip("six equally likely totals", lambda: gain_with_equal_weights, EQUAL_WEIGHTS),
            Slip(
                "ranks forgotten",
                lambda: lambda total, third: gain(total, third) * 13,
                "Every gain is 13 times too large. Each score was multiplied by 13, so divide.",
            ),
            Slip(
                "divisor of a draw used for a stand",
                lambda: (
                    lambda total, third: (
                        gain(total, third) * (Fraction(32, 105) if third is None else 1)
                    )
                ),
                "When Player stood, the weights do not add up to 105. Divide by their own sum.",
            ),
            Slip(
                "a stand taken for a zero",
                lambda: lambda total, third: gain(total, third or 0),
                STAND_AS_ZERO,
            ),
            Slip(
                "a zero taken for a stand",
                lambda: lambda total, third: gain(total, third or None),
                ZERO_AS_STAND,
            ),
        ],
    ),
    "03.3": Quantity(
        lambda: banker_also_draws(RULES),
        title="both hands draw",
        praise="When Player draws, Banker also draws in more than half of the rounds.",
        slips=[
            Slip(
                "conditional reversed",
                lambda: bac.exact_odds().probability(
                    lambda r: r.player_drew, given=lambda r: r.banker_drew
                ),
                "That is the probability that Player drew, given that Banker drew. Exchange the "
                "two tests.",
            ),
            Slip(
                "joint taken for conditional",
                lambda: bac.exact_odds().probability(lambda r: r.card_count == 6),
                "That is the probability that both draw, among all rounds. Count only the rounds "
                "in which Player drew.",
            ),
            Slip(
                "condition ignored",
                lambda: bac.exact_odds().probability(lambda r: r.banker_drew),
                "That is the probability that Banker draws, among all rounds. Use given=.",
            ),
            Slip(
                "wrong shoe",
                lambda: banker_also_draws(ENDLESS),
                "That is right for the endless shoe. For six decks, use bac.exact_odds().",
            ),
        ],
    ),
    "03.4": Quantity(
        lambda: share_of_years(isleap),
        title="leap years",
        praise="You can also count directly: 97 of every 400 years are leap years.",
        slips=[
            Slip(
                "exception forgotten",
                lambda: share_of_years(lambda year: year % 4 == 0),
                "That counts every fourth year. Most years divisible by 100 are not leap years.",
            ),
            Slip(
                "exception to the exception forgotten",
                lambda: share_of_years(lambda year: year % 4 == 0 and year % 100 != 0),
                "That omits all years divisible by 100, but one in four of them is a leap year.",
            ),
            Slip(
                "second case out of 100 years",
                lambda: Fraction(1, 100) * Fraction(1, 4) + Fraction(99, 100) * Fraction(24, 100),
                "Check the second case. Its 24 leap years are among 99 years, not 100.",
            ),
        ],
    ),
}

PREDICTIONS = {
    "03.A": Prediction(
        lambda: max(range(10), key=average_after),
        lambda: (
            "Player's two-card total is at most 5. So a 4 is the highest card for which the sum "
            f"is never above 9. It gives an average total of {float(average_after(4)):.1f}. "
            "A 9 lowers each of the totals 1 to 5 by one point, and gives an average of only "
            f"{float(average_after(9)):.1f}."
        ),
    ),
    "03.B": Prediction(
        lambda: player_higher_than_three(0),
        lambda: (
            f"That is lower than after an 8 ({player_higher_than_three(8):.1%}), where Banker "
            "stands. After a king, Player holds 0 to 5. So the only higher totals are 4 and 5, "
            "and those are the two totals where a third card helps Banker most."
        ),
        form=".1%",
    ),
}
