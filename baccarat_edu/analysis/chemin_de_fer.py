"""The game with choices: Player may draw or stand on 5, and Banker is free in every cell.

What Banker gains by drawing in a cell is a straight line in p, Player's chance of drawing on 5.
Banker draws wherever that gain is above zero, so Player's guarantee is a concave broken line. Its
peak is the value of the game.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

from ..game.display import Displayable
from ..game.numbers import Exact, Percent
from ..game.rules import STANDARD, Rules
from ..game.settings import CELLS, Cell
from ..odds.exact import exact_odds
from .decisions import banker_decisions
from .explain import situation

CHOICE = 5  # Player must draw below this total and stand above it


@dataclass(frozen=True, repr=False)
class Equilibrium(Displayable):
    """A way to play for each side, such that neither gains by changing alone.

    Attributes:
        decks: The shoe.
        player_draws_on_five: Player's chance of drawing on 5.
        banker_draws: Banker's chance of drawing, for each cell `(total, player_third)`.
        thresholds: The cells whose better move depends on Player, each with the chance of drawing
            on 5 at which that move changes.
        value: Player's chance of winning minus its chance of losing.

    >>> chemin_de_fer().thresholds[5, 4]
    6.2500% (1/16)
    """

    decks: int | float
    player_draws_on_five: Percent
    banker_draws: dict[Cell, Percent]
    thresholds: dict[Cell, Percent]
    value: Exact

    @property
    def departures(self) -> dict[Cell, Percent]:
        """The part of `banker_draws` that differs from the casino's table."""
        return {
            cell: chance
            for cell, chance in self.banker_draws.items()
            if chance != STANDARD.banker_draws(*cell)
        }

    def __repr__(self) -> str:
        shoe = "with replacement" if self.decks == math.inf else f"with decks={self.decks}"
        return "\n".join(
            [
                f"Chemin de fer {shoe}: value to Player {self.value}",
                f"Player draws on {CHOICE} with chance {self.player_draws_on_five}",
                *(
                    f"Banker draws on {situation(cell)} with chance {chance}"
                    for cell, chance in self.departures.items()
                ),
                "Elsewhere Banker follows the casino's table",
            ]
        )


class _Line:
    """Wins minus losses, as a function of Player's chance of drawing on 5."""

    def __init__(self, if_stands: Fraction, if_draws: Fraction) -> None:
        self.start, self.slope = Fraction(if_stands), Fraction(if_draws - if_stands)

    def at(self, chance: Fraction | int) -> Fraction:
        return self.start + self.slope * chance


def chemin_de_fer(decks: int | float = math.inf) -> Equilibrium:
    """Solve chemin de fer exactly, for 1 to 1,000 full decks or with replacement.

    There is no commission. Each side knows only its own total, and Banker sees Player's third card.

    >>> chemin_de_fer().player_draws_on_five
    81.8182% (9/11)
    """
    rules = Rules(decks, banker_draws_on=[])
    plans = [rules.with_player(CHOICE, draws=draws) for draws in (False, True)]
    # Player's lead over a Banker who never draws, and what Banker takes back by drawing in a cell.
    lead = _Line(*(odds.player - odds.banker for odds in map(exact_odds, plans)))
    tables = [banker_decisions(plan) for plan in plans]
    gains = {cell: _Line(*(t[cell].frequency * t[cell].gain for t in tables)) for cell in CELLS}
    thresholds = {
        cell: Percent(-gain.start / gain.slope)
        for cell, gain in gains.items()
        if gain.at(0) * gain.at(1) < 0
    }

    def guarantee(chance: Fraction) -> Fraction:
        return lead.at(chance) - sum(max(gain.at(chance), Fraction(0)) for gain in gains.values())

    # With full decks the peak is always at one cell's threshold, where Banker may do either.
    mixed = max(thresholds, key=lambda cell: guarantee(thresholds[cell]))
    best = thresholds[mixed]
    reply = {cell: Percent(1 if gain.at(best) > 0 else 0) for cell, gain in gains.items()}
    # There Banker draws just so often that Player's two moves are worth the same.
    slope = lead.slope - sum(gains[cell].slope for cell, draws in reply.items() if draws)
    reply[mixed] = Percent(slope / gains[mixed].slope)
    return Equilibrium(
        decks=rules.decks,
        player_draws_on_five=best,
        banker_draws=reply,
        thresholds=dict(sorted(thresholds.items(), key=lambda each: each[1])),
        value=Exact(guarantee(best)),
    )
