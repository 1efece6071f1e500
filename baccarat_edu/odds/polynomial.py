"""The fast way to count: for fixed rules, a count is a polynomial in the shoe's ten counts.

How often six values leave the shoe in a given order depends only on how many of each value they
hold. There are 5,005 such multisets, and each is one term.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement

import numpy as np

from ..game.bets import Gain
from ..game.labels import WINNERS
from ..game.round import Round
from ..game.rules import Rules
from ..game.settings import MAX_CARDS_IN_A_ROUND
from .cases import Cases, Floats, Integers, cases, distinct_rounds
from .composition import Composition
from .weights import openings, ways_to_draw

# A term's code has a digit in base 7 for each value: how many of its cards have that value.
_BASE = MAX_CARDS_IN_A_ROUND + 1
PLACE: Integers = _BASE ** np.arange(10)


class Terms:
    """The 5,005 terms, in order of code. Each is a product of halves, over 0-4 and over 5-9."""

    def __init__(self) -> None:
        hands = np.array(list(combinations_with_replacement(range(10), MAX_CARDS_IN_A_ROUND)))
        self.codes = np.sort(PLACE[hands].sum(axis=1))

        # There are 462 ways to take up to six cards of five values. A term uses two of them.
        half_codes, self.low = np.unique(self.codes % PLACE[5], return_inverse=True)
        self.high = np.searchsorted(half_codes, self.codes // PLACE[5])
        # [five values, low or high, half]: indexes in the table of ways_to_draw
        exponents = half_codes // PLACE[:5, None] % _BASE
        self.factors = exponents[:, None, :] + _BASE * np.arange(10).reshape(2, 5).T[:, :, None]

        # [opening, fifth and sixth card]: the term, and how many orders that entry stands for
        sequences = (openings().values @ PLACE)[:, None] + np.add.outer(PLACE, PLACE).ravel()
        self.of_sequence = np.searchsorted(self.codes, sequences)
        self.orders = np.repeat(openings().orders, 100).astype(np.float64)


terms = cache(Terms)


def coefficients(labels: Integers, size: int) -> Floats:
    """Given each case's label: a row for each label, a column for each term, all whole numbers."""
    count = len(terms().codes)
    indexes = (labels * count).reshape(100, 100)[openings().group]
    indexes += terms().of_sequence
    sums = np.bincount(indexes.ravel(), terms().orders, minlength=size * count)
    return sums.reshape(size, count).astype(np.float64, copy=False)


@lru_cache(maxsize=32)
def winner_polynomials(played: Cases) -> Floats:
    """A polynomial for each of WINNERS."""
    return coefficients(played.winner, len(WINNERS))


@lru_cache(maxsize=64)
def built_in_polynomials(
    gain: Callable[[Round], Gain], rules: Rules
) -> tuple[tuple[Fraction, ...], Floats]:
    """Each gain of a bet that reads no card or pair, and a polynomial for each gain."""
    seen: dict[tuple[int, int], int] = {}
    ratios = (gain(dealt).as_integer_ratio() for dealt in distinct_rounds(rules))
    labels = np.array([seen.setdefault(ratio, len(seen)) for ratio in ratios])
    gains = tuple(Fraction(*ratio) for ratio in seen)
    return gains, coefficients(labels[cases(rules).round_index], len(gains))


def evaluate(polynomials: Floats, shoe: Composition) -> list[int]:
    """The exact value of each polynomial for this shoe."""
    # No product or partial sum exceeds the number of sequences, so that number decides the type.
    largest = shoe.sequences()
    dtype = np.float64 if largest <= 2**53 else np.int64 if largest < 2**63 else object
    if dtype is not np.float64:
        polynomials = polynomials.astype(np.int64)
    table = terms()
    ways = ways_to_draw(shoe.values, shoe.replacement, dtype)
    low, high = ways.take(table.factors).prod(axis=0)
    values = low.take(table.low) * high.take(table.high)
    return [int(count) for count in polynomials.dot(values).tolist()]
