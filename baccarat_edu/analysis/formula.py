"""A probability or a house edge as a function of the number of decks.

With n decks, the number of six-card sequences with any one property is a polynomial in n. It has
degree six at most and is zero at n = 0, so enumerating six shoes fixes it exactly.
"""

import warnings
from fractions import Fraction
from math import ceil, prod
from typing import TYPE_CHECKING

from ..game.bets import MAIN_BETS, AnyBet, bet_named
from ..game.cards import deck
from ..game.numbers import CONSTANT, ConstantExact, true_or_false
from ..game.rules import Rules, rules_or_standard
from ..game.settings import MAX_CARDS_IN_A_ROUND
from ..odds.exact import Odds, exact_odds

if TYPE_CHECKING:
    import sympy


def formula(what: AnyBet, rules: Rules | None = None, *, house_edge: bool = False) -> "sympy.Expr":
    """The chance of a winner, a side bet's win or an event, for a shoe of n decks.

    It is a SymPy expression in `sympy.Symbol("n")`.

    Args:
        what: "player", "banker" or "tie"; any other bet, for the chance that it gains; or a
            function from a round to True or False.
        rules: The game. Its own number of decks plays no part.
        house_edge: If True, give the edge of the bet `what`. A function is then its gain.

    >>> formula(lambda r: r.player_pair)
    (4*n - 1)/(52*n - 1)
    >>> formula("player-pair", house_edge=True)
    (4*n + 11)/(52*n - 1)
    """
    import sympy

    rules = rules_or_standard(rules)
    house_edge = true_or_false(house_edge, "house_edge")
    counts = {0: sympy.Integer(0)}
    size = len(deck(rules.ranks))
    min_decks = ceil(MAX_CARDS_IN_A_ROUND / size)
    for decks in range(min_decks, min_decks + MAX_CARDS_IN_A_ROUND):
        odds = exact_odds(rules.replace(decks=decks, cut_card=None))
        share = odds.house_edge(what) if house_edge else _chance(odds, what)
        counts[decks] = sympy.Rational(share.numerator * odds.total, share.denominator)
    if isinstance(share, ConstantExact):  # in the largest shoe, and so in the others
        warnings.warn(f"This formula has no n, because {CONSTANT}.", stacklevel=2)

    # With no assumptions on it, this is the n that a student gets from sympy.Symbol("n").
    n = sympy.Symbol("n")
    sequences = prod(size * n - dealt for dealt in range(MAX_CARDS_IN_A_ROUND))
    return sympy.factor(sympy.interpolate(counts, n) / sequences)


def _chance(odds: Odds, what: AnyBet) -> Fraction:
    if callable(what):
        return odds.probability(what)
    if isinstance(what, str) and (name := bet_named(what, odds.rules).name) in MAIN_BETS:
        return Fraction(odds.counts[name], odds.total)
    gains = odds.distribution(what)
    wins = sum((chance for gain, chance in gains.items() if gain > 0), Fraction(0))
    return wins if len(gains) > 1 else ConstantExact(wins)
