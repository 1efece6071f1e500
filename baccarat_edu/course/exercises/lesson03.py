"""The third-card rules."""

from calendar import isleap
from collections.abc import Callable
from fractions import Fraction

from ...game.rules import STANDARD, Rules
from ...odds.exact import exact_odds
from ..drawing_rules import BANKER_CASES, PLAYER_CASES, DrawingRule
from ..marking import Exercise, Quantity, Slip

_CYCLE = range(400)


def _range_cut_short(total: int, third: int | None) -> bool:
    """Banker's rule, with the last card of each range such as 2-7 left out."""
    return STANDARD.banker_draws(total, third) and not (total >= 4 and third == 7)


def _share_of_years(leaps: Callable[[int], bool]) -> Fraction:
    return Fraction(sum(map(leaps, _CYCLE)), len(_CYCLE))


EXERCISES: dict[str, Exercise] = {
    "03.1": DrawingRule(
        lambda: STANDARD.player_draws,
        PLAYER_CASES,
        praise="Your function is right on every total.",
        slips=[
            Slip(
                "end of a range left out",
                lambda: STANDARD.with_player(5, draws=False).player_draws,
                "The line is one total too low: in Python, total < 5 and range(5) stop at 4.",
            ),
            Slip(
                "draw and stand swapped",
                lambda: lambda total: not STANDARD.player_draws(total),
                "Every answer is the wrong way round. True means that Player draws.",
            ),
        ],
    ),
    "03.2": DrawingRule(
        lambda: STANDARD.banker_draws,
        BANKER_CASES,
        praise=f"Your function is right in all {len(BANKER_CASES)} cells. You could deal.",
        slips=[
            Slip(
                "Banker copies Player",
                lambda: lambda total, third: STANDARD.player_draws(total),
                "That is Player's rule. Banker follows it only when Player has stood.",
            ),
            Slip(
                "a stand taken for a zero",
                lambda: lambda total, third: STANDARD.banker_draws(total, third or 0),
                "You treat a Player who stood (None) as one who drew a card worth 0.",
            ),
            Slip(
                "a zero taken for a stand",
                lambda: lambda total, third: STANDARD.banker_draws(total, third or None),
                "You treat a card worth 0 as no card at all. In Python, 'not third' is true of "
                "both 0 and None: test 'third is None'.",
            ),
            Slip(
                "end of a range left out",
                lambda: _range_cut_short,
                "Your ranges stop one card short: in Python, range(2, 7) ends at 6.",
            ),
            Slip(
                "only-if read as unless",
                lambda: Rules.named("disputed").banker_draws,
                "On 5, 6 and 7 you have draw and stand the wrong way round after Player draws.",
            ),
        ],
    ),
    "03.3": Quantity(
        lambda: exact_odds().probability(lambda r: r.banker_drew, given=lambda r: r.player_drew),
        praise="When Player draws, Banker follows more often than not.",
        slips=[
            Slip(
                "conditional reversed",
                lambda: exact_odds().probability(
                    lambda r: r.player_drew, given=lambda r: r.banker_drew
                ),
                "That is the chance that Player drew, given that Banker does. Turn it round.",
            ),
            Slip(
                "joint taken for conditional",
                lambda: exact_odds().probability(lambda r: r.card_count == 6),
                "That is the share of all rounds in which both draw. Keep only the rounds in "
                "which Player drew.",
            ),
            Slip(
                "condition ignored",
                lambda: exact_odds().probability(lambda r: r.banker_drew),
                "That is how often Banker draws in all rounds, whatever Player did.",
            ),
        ],
    ),
    "03.4": Quantity(
        lambda: _share_of_years(isleap),
        praise="A rule with exceptions is still only a function, and its cases can be counted.",
        slips=[
            Slip(
                "exception forgotten",
                lambda: _share_of_years(lambda year: year % 4 == 0),
                "That is every fourth year. Most century years are not leap years.",
            ),
            Slip(
                "exception to the exception forgotten",
                lambda: _share_of_years(lambda year: year % 4 == 0 and year % 100 != 0),
                "That leaves out every century year, but one in four of them is a leap year.",
            ),
        ],
    ),
}
