"""The exact odds."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product
from math import perm, prod

from ...game.rules import STANDARD, Rules
from ...odds.composition import Composition
from ...odds.exact import Odds, exact_odds
from ..marking import Exercise, Quantity, Slip

_SEQUENCE = (0, 5, 0, 5, 0, 9)
_HOME, _AWAY = (2, 4, 3, 1), (4, 3, 2, 1)  # tenths, for 0 to 3 goals


def _weight(ways: Callable[[int, int], int], decks: int = 1) -> int:
    shoe = Composition.of(Rules(decks)).values
    return prod(ways(shoe[value], copies) for value, copies in Counter(_SEQUENCE).items())


def _without_ties(winner: str) -> Fraction:
    return exact_odds().probability(lambda r: r.winner == winner, given=lambda r: r.winner != "tie")


def _one_deck(commission: Fraction = STANDARD.banker_commission) -> Odds:
    return exact_odds(Rules(1, banker_commission=commission))


def _wins(home: Sequence[int], away: Sequence[int]) -> Fraction:
    scores = product(enumerate(home), enumerate(away))
    return Fraction(sum(h * a for (x, h), (y, a) in scores if x > y), sum(home) * sum(away))


EXERCISES: dict[str, Exercise] = {
    "04.1": Quantity(
        lambda: _weight(perm),
        praise="Each card is chosen from those of its value that are left.",
        slips=[
            Slip(
                "drawing with replacement",
                lambda: _weight(pow),
                "That puts each card back. After one 5 is dealt, how many are left?",
            ),
            Slip(
                "wrong shoe",
                lambda: _weight(perm, decks=6),
                "That is the weight in six decks. Use one.",
            ),
            Slip(
                "ten equally likely values",
                lambda: _weight(lambda _, copies: perm(4, copies)),
                "That gives the deck four zeros. Tens, jacks, queens and kings are all worth 0.",
            ),
        ],
    ),
    "04.2": Quantity(
        lambda: _without_ties("banker"),
        praise="So Banker does win more than half of the rounds that have a winner.",
        slips=[
            Slip(
                "condition ignored",
                lambda: exact_odds().banker,
                "That is Banker's share of all rounds. Leave the ties out of the denominator.",
            ),
            Slip(
                "ties counted as wins",
                lambda: 1 - exact_odds().player,
                "That hands every tie to Banker. Leave the ties out altogether.",
            ),
            Slip(
                "conditional reversed",
                lambda: 1,
                "That is the chance of no tie, given that Banker wins. Turn it round.",
            ),
        ],
    ),
    "04.3": Quantity(
        lambda: _one_deck().house_edge("banker"),
        praise="One deck is a little kinder to the Banker bet than six.",
        slips=[
            Slip(
                "commission forgotten",
                lambda: _one_deck(Fraction(0)).house_edge("banker"),
                "That pays a Banker win in full, which would give the edge to the bettor.",
            ),
            Slip(
                "ties dropped",
                lambda: _one_deck().house_edge("banker", given=lambda r: r.winner != "tie"),
                "That leaves out the ties. A tie is a round too, with a gain of 0.",
            ),
            Slip(
                "stake counted as profit",
                lambda: _one_deck().house_edge("banker") - _one_deck().banker,
                "That counts the returned stake as part of a win. A win gains only 19/20.",
            ),
            Slip(
                "gain given for the edge",
                lambda: _one_deck().expectation("banker"),
                "That is the bettor's expected gain. The house edge has the opposite sign.",
            ),
            Slip(
                "wrong shoe",
                lambda: exact_odds().house_edge("banker"),
                "That is the edge with six decks. Use one.",
            ),
        ],
    ),
    "04.4": Quantity(
        lambda: _wins(_HOME, _AWAY),
        praise="List the cases, weigh each, and add up the ones you want: the same loop.",
        slips=[
            Slip(
                "unequal cases counted as equal",
                lambda: _wins([1] * len(_HOME), [1] * len(_AWAY)),
                "That counts the scores as equally likely. Give each its weight.",
            ),
            Slip(
                "ties dropped",
                lambda: _wins(_HOME, _AWAY) / (_wins(_HOME, _AWAY) + _wins(_AWAY, _HOME)),
                "That leaves out the drawn matches, which belong in the denominator.",
            ),
            Slip(
                "ties counted as wins",
                lambda: 1 - _wins(_AWAY, _HOME),
                "That counts a drawn match as a win for Rovers.",
            ),
        ],
    ),
}
