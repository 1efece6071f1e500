"""Chemin de fer."""

import math
from fractions import Fraction

from ...game.rules import STANDARD, Cell
from ...odds.chemin_de_fer import CHOICE, chemin_de_fer
from ...odds.exact import exact_odds
from ..marking import Members, Quantity, Slip

_QUARTER = Fraction(1, 4)
# The chance of a goal, by the kicker's side and then the keeper's.
_LEFT_LEFT, _LEFT_RIGHT, _RIGHT_LEFT, _RIGHT_RIGHT = (Fraction(n, 10) for n in (6, 9, 8, 3))
_SWING = _LEFT_RIGHT - _LEFT_LEFT + _RIGHT_LEFT - _RIGHT_RIGHT


def _open_cells_to_draw_in(chance: Fraction) -> list[Cell]:
    return [cell for cell, threshold in chemin_de_fer().thresholds.items() if chance > threshold]


def _value(chance: Fraction, open_cells: list[Cell]) -> Fraction:
    """To a Player who draws on 5 with this chance, if Banker draws in these of the open cells."""
    table = STANDARD.banker_draws_on - set(chemin_de_fer().thresholds) | set(open_cells)
    rules = STANDARD.replace(decks=math.inf, banker_draws_on=table)
    stands, draws = (exact_odds(rules.with_player(CHOICE, draws=each)) for each in (False, True))
    return (1 - chance) * (stands.player - stands.banker) + chance * (draws.player - draws.banker)


def _value_if_found_out(chance: Fraction) -> Fraction:
    return _value(chance, _open_cells_to_draw_in(chance))


def _casino_cells() -> list[Cell]:
    return [cell for cell in chemin_de_fer().thresholds if STANDARD.banker_draws(*cell)]


EXERCISES = {
    "11.1": Members(
        lambda: _open_cells_to_draw_in(_QUARTER),
        praise="Only one threshold lies below a quarter.",
        nudge="Compare each threshold with 1/4. Even one cell goes in a list: [(6, None)].",
        slips=[
            Slip(
                "threshold reversed",
                lambda: list(
                    set(chemin_de_fer().thresholds) - set(_open_cells_to_draw_in(_QUARTER))
                ),
                "Those are the cells in which to stand. Drawing is better above a threshold.",
            ),
            Slip(
                "casino table assumed best",
                _casino_cells,
                "That is the casino's table, which suits a Player who draws on 5 more often.",
            ),
        ],
    ),
    "11.2": Quantity(
        lambda: _value_if_found_out(_QUARTER),
        exact=True,
        praise="That is below the peak: a poor mix costs Player something once Banker knows it.",
        nudge="You want the height of the guarantee at p = 1/4, as an exact fraction.",
        slips=[
            Slip(
                "casino table assumed best",
                lambda: _value(_QUARTER, _casino_cells()),
                "That is the value against the casino's table. This Banker has a better reply.",
            ),
            Slip(
                "mix seen in advance",
                lambda: (
                    _QUARTER * _value_if_found_out(Fraction(1))
                    + (1 - _QUARTER) * _value_if_found_out(Fraction(0))
                ),
                "You have let Banker see which plan came up. It knows only the chance of each.",
            ),
            Slip(
                "mix reversed",
                lambda: _value_if_found_out(1 - _QUARTER),
                "That Player stands a quarter of the time. Ours draws a quarter of the time.",
            ),
        ],
    ),
    "11.3": Quantity(
        lambda: (_RIGHT_LEFT - _RIGHT_RIGHT) / _SWING,
        praise="With that mix a goal is equally likely whichever way the keeper dives.",
        slips=[
            Slip(
                "the other side's mix",
                lambda: (_LEFT_RIGHT - _RIGHT_RIGHT) / _SWING,
                "That is the keeper's mix. The kicker's must make the keeper's two dives equal.",
            ),
            Slip(
                "mix reversed",
                lambda: (_LEFT_RIGHT - _LEFT_LEFT) / _SWING,
                "That is the chance of shooting right.",
            ),
            Slip(
                "even mix assumed",
                lambda: Fraction(1, 2),
                "Against a fair coin the keeper does better to dive right every time.",
            ),
        ],
    ),
}
