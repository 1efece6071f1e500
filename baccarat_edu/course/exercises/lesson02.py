"""Two cards."""

import math
from fractions import Fraction

from ...game.rules import NATURAL, Rules
from ...odds.composition import Composition
from ...odds.exact import exact_odds
from ..marking import Exercise, Quantity, Slip

_SOCKS = (8, 4, 2)
_REPLACED = "That puts the first card back. Once it is dealt, the shoe holds one card fewer."


def _both_zero(decks: float = 6) -> Fraction:
    shoe = Composition.of(Rules(decks))
    zeros = shoe.values[0]
    return Fraction(zeros * (zeros - (not shoe.replacement)), shoe.sequences(2))


def _start(*totals: int, decks: float = 6) -> Fraction:
    return exact_odds(Rules(decks)).probability(lambda r: r.player_start in totals)


def _matching_socks(taken: int) -> Fraction:
    return Fraction(sum(n * (n - taken) for n in _SOCKS), sum(_SOCKS) * (sum(_SOCKS) - taken))


EXERCISES: dict[str, Exercise] = {
    "02.1": Quantity(
        _both_zero,
        praise="The second card comes from a shoe with one card fewer, and one zero fewer.",
        slips=[
            Slip("drawing with replacement", lambda: _both_zero(math.inf), _REPLACED),
            Slip(
                "ten equally likely values",
                lambda: Fraction(1, 10) ** 2,
                "That treats the ten values as equally likely, but four ranks are worth 0.",
            ),
            Slip(
                "total taken for the cards",
                lambda: _start(0),
                "That is the chance of a total of 0, which hands such as 4 and 6 also make.",
            ),
        ],
    ),
    "02.2": Quantity(
        lambda: _start(NATURAL, 9, decks=1),
        exact=True,
        praise="A natural is a little more likely from one deck than from six.",
        slips=[
            Slip("drawing with replacement", lambda: _start(NATURAL, 9, decks=math.inf), _REPLACED),
            Slip(
                "ten equally likely values",
                lambda: Fraction(2, 10),
                "Two totals out of ten would do if the totals were equally likely. They are not.",
            ),
            Slip(
                "wrong shoe",
                lambda: _start(NATURAL, 9),
                "That is the answer for six decks. Build a shoe of one.",
            ),
            Slip(
                "only 9 is a natural",
                lambda: _start(9, decks=1),
                "That is the chance of a 9. An 8 is a natural too.",
            ),
        ],
    ),
    "02.3": Quantity(
        lambda: _both_zero() / _start(0),
        praise="Most hands that total 0 are two tens or faces.",
        slips=[
            Slip(
                "conditional reversed",
                lambda: 1,
                "That is the chance of a total of 0 given two zeros. We know the total, and ask "
                "about the cards.",
            ),
            Slip(
                "condition ignored",
                _both_zero,
                "That is a share of all hands. Divide by the hands that total 0 instead.",
            ),
            Slip(
                "drawing with replacement",
                lambda: _both_zero(math.inf) / _start(0, decks=math.inf),
                _REPLACED,
            ),
        ],
    ),
    "02.4": Quantity(
        lambda: _matching_socks(taken=1),
        praise="Colours are the values, and the drawer is the shoe.",
        slips=[
            Slip(
                "drawing with replacement",
                lambda: _matching_socks(taken=0),
                "That puts the first sock back, so it could be paired with itself.",
            ),
            Slip(
                "unequal cases counted as equal",
                lambda: Fraction(1, len(_SOCKS)),
                "That treats the colours as equally likely. Weigh each by its number of socks.",
            ),
        ],
    ),
}
