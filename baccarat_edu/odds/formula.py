"""A probability or a house edge as a function of the number of decks.

With n decks, the sequences of six cards that have any one property number a polynomial in n. It has
degree six at most and is zero at n = 0, so enumerating one to six decks fixes it exactly.
"""

from fractions import Fraction
from math import prod
from typing import TYPE_CHECKING

from ..game.bets import MAIN_BETS, bet_named
from ..game.cards import DECK
from ..game.errors import BaccaratError, quoted
from ..game.rules import MOST_CARDS_IN_A_ROUND, Rules, rules_or_standard
from .exact import Odds, Question, exact_odds

if TYPE_CHECKING:
    import sympy


def formula(
    what: Question | str, rules: Rules | None = None, *, house_edge: bool = False
) -> "sympy.Expr":
    """The chance of a winner, a side bet's win or an event, for a shoe of n decks.

    With `house_edge`, the edge of a bet instead: a name, or a function from a round to its gain.
    The rules' own number of decks plays no part.

    >>> formula(lambda r: r.player_pair)
    (4*n - 1)/(52*n - 1)
    >>> formula("player-pair", house_edge=True)
    (4*n + 11)/(52*n - 1)
    """
    import sympy

    rules = rules_or_standard(rules)
    if not isinstance(house_edge, bool):
        raise BaccaratError(
            f"house_edge must be True or False, not {quoted(house_edge)}. "
            "Name the bet first: formula('banker', house_edge=True)."
        )
    counts = {0: sympy.Integer(0)}
    for decks in range(1, MOST_CARDS_IN_A_ROUND + 1):
        odds = exact_odds(rules.replace(decks=decks, cut_card=None))
        share = odds.house_edge(what) if house_edge else _chance(odds, what)
        counts[decks] = sympy.Rational(share.numerator * odds.total, share.denominator)

    # With no assumptions on it, this is the n that a student gets from sympy.Symbol("n").
    n = sympy.Symbol("n")
    sequences = prod(len(DECK) * n - dealt for dealt in range(MOST_CARDS_IN_A_ROUND))
    return sympy.factor(sympy.interpolate(counts, n) / sequences)


def _chance(odds: Odds, what: Question | str) -> Fraction:
    if not isinstance(what, str):
        return odds.probability(what)
    name = bet_named(what, odds.rules).name
    if name in MAIN_BETS:
        return Fraction(odds.counts[name], odds.total)
    wins = (chance for gain, chance in odds.distribution(name).items() if gain > 0)
    return sum(wins, Fraction(0))
