"""Why these rules?"""

import math
from fractions import Fraction
from typing import Any

from ...game.rules import Cell, Rules
from ...odds.decisions import Prospect, banker_decision, banker_decisions
from ...odds.exact import exact_odds
from ..marking import Members, Quantity, Slip

_TOTAL, _THIRD = 5, 4
_ILL, _CAUGHT, _FALSE_ALARM = Fraction(1, 100), Fraction(9, 10), Fraction(5, 100)


def _standing(decks: float = math.inf) -> Prospect:
    return banker_decision(_TOTAL, _THIRD, Rules(decks)).stand


def _standing_if_totals_were_even() -> Fraction:
    held = banker_decision(_TOTAL, _THIRD).holding
    return Fraction(sum((each < _TOTAL) - (each > _TOTAL) for each in held), len(held))


def _worse_moves(decks: int) -> list[Cell]:
    decisions = banker_decisions(Rules(decks))
    return [cell for cell, each in decisions.items() if (each.gain > 0) != each.draws]


def _player_gain_by_the_sheet(**changes: Any) -> Fraction:
    return exact_odds(Rules.named("disputed").replace(**changes)).expectation("player")


EXERCISES = {
    "05.1": Quantity(
        lambda: _standing().value,
        praise="Standing is a poor prospect here, and drawing is a little less poor.",
        slips=[
            Slip(
                "ten equally likely values",
                _standing_if_totals_were_even,
                "You have made Player's six totals equally likely. A start of 0 is likelier.",
            ),
            Slip(
                "ties dropped",
                lambda: _standing().value / (1 - _standing().tie),
                "You have left out the ties. They count 0, but they still happen.",
            ),
            Slip(
                "losses forgotten",
                lambda: _standing().win,
                "That is the chance of winning. Take away the chance of losing.",
            ),
            Slip(
                "wrong side",
                lambda: -_standing().value,
                "That is the value to Player. Count from Banker's side.",
            ),
        ],
    ),
    "05.2": Quantity(
        lambda: _ILL * _CAUGHT / (_ILL * _CAUGHT + (1 - _ILL) * _FALSE_ALARM),
        praise="Most positives are false alarms, because so many more people are well.",
        slips=[
            Slip(
                "conditional reversed",
                lambda: _CAUGHT,
                "That is the chance of a positive given the illness. You want it the other way.",
            ),
            Slip(
                "prior ignored",
                lambda: _CAUGHT / (_CAUGHT + _FALSE_ALARM),
                "You have made ill and well equally likely. Multiply each likelihood by its prior.",
            ),
            Slip(
                "joint for conditional",
                lambda: _ILL * _CAUGHT,
                "That is the chance of being ill and positive. Divide by the chance of a positive.",
            ),
        ],
    ),
    "05.3": Members(
        lambda: _worse_moves(1),
        praise="In the closest cells, the few cards already dealt are enough to tip the balance.",
        nudge="A cell is missing, or one does not belong. Search all 88 with one deck, and give "
        "a list of pairs such as (7, None).",
        slips=[
            Slip(
                "wrong shoe",
                lambda: _worse_moves(6),
                "Those are the cells for six decks. Pass rules=bac.Rules(decks=1).",
            ),
        ],
    ),
    "05.4": Quantity(
        lambda: _player_gain_by_the_sheet(player_commission=0),
        praise="The stray commission had been taking more than half of that.",
        slips=[
            Slip(
                "commission kept",
                _player_gain_by_the_sheet,
                "That is the sheet as it stands. Set player_commission to 0.",
            ),
            Slip(
                "edge and gain confused",
                lambda: -_player_gain_by_the_sheet(player_commission=0),
                "That is the house edge. The bettor's gain has the opposite sign.",
            ),
        ],
    ),
}
