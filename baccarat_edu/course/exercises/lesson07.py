"""How long is the long run?"""

from fractions import Fraction
from math import sqrt

from ...odds.exact import exact_odds
from ..marking import Quantity, Slip

_SUPPORT, _ASKED = Fraction(2, 5), 1600
_VARIANCE = _SUPPORT * (1 - _SUPPORT)
_PAIRS, _FALSE_ALARM = 12, Fraction(1, 20)


def _rounds_to_draw_level(bet: str = "player") -> Fraction:
    odds = exact_odds()
    return odds.variance(bet) / odds.house_edge(bet) ** 2


EXERCISES = {
    "07.1": Quantity(
        lambda: sqrt(_VARIANCE / _ASKED),
        praise="To halve it, the poll would have to ask four times as many.",
        slips=[
            Slip(
                "square root forgotten",
                lambda: _VARIANCE / _ASKED,
                "That is the variance of the share. Take its square root.",
            ),
            Slip(
                "count for share",
                lambda: sqrt(_VARIANCE * _ASKED),
                "That is the error in the number of supporters. Turn it into a share of the poll.",
            ),
            Slip(
                "error falls as 1/n",
                lambda: sqrt(_VARIANCE) / _ASKED,
                "Precision does not come so cheaply. The number asked belongs under the root too.",
            ),
            Slip(
                "margin for error",
                lambda: 2 * sqrt(_VARIANCE / _ASKED),
                "That is two standard errors, the half-width of the funnel. Give one.",
            ),
        ],
    ),
    "07.2": Quantity(
        lambda: 4 * _rounds_to_draw_level(),
        within=50,
        praise="That is about six weeks of eight-hour days.",
        slips=[
            Slip(
                "spread grows as n",
                lambda: 2 * _rounds_to_draw_level(),
                "Doubling the rounds widens the spread too. Square both sides, the 2 included.",
            ),
            Slip(
                "one standard deviation",
                _rounds_to_draw_level,
                "There the expected loss is one standard deviation. You want two.",
            ),
            Slip(
                "wrong bet",
                lambda: 4 * _rounds_to_draw_level("banker"),
                "That is right for Banker. The question is about Player.",
            ),
        ],
    ),
    "07.3": Quantity(
        lambda: 1 - (1 - _FALSE_ALARM) ** _PAIRS,
        praise="So one suspicious sheet in a class is no surprise.",
        slips=[
            Slip(
                "overlapping chances added",
                lambda: _PAIRS * _FALSE_ALARM,
                "Adding counts a class with two alarms twice. Start from the chance of no alarm.",
            ),
            Slip(
                "complement forgotten",
                lambda: (1 - _FALSE_ALARM) ** _PAIRS,
                "That is the chance that no pair is alarmed. One step is left.",
            ),
            Slip(
                "one trial for many",
                lambda: _FALSE_ALARM,
                "That is the chance for one pair. The class has twelve tries at it.",
            ),
        ],
    ),
}
