"""The odds of many shoes at once.

Each term of a polynomial is a product of two halves, over the values 0-4 and 5-9, whose degrees add
up to six. So for each way to split the six, the sum over terms is one small matrix product.
"""

from functools import cache
from itertools import combinations_with_replacement, pairwise
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from threadpoolctl import ThreadpoolController

from ..game.errors import BaccaratError, quoted
from ..game.labels import Winner
from ..game.rules import Rules, rules_or_standard
from ..game.settings import MAX_CARDS_IN_A_ROUND
from ..odds.cases import Floats, cases
from ..odds.composition import MAX_OF_A_VALUE, Composition, by_value
from ..odds.polynomial import PLACE, terms, winner_polynomials

MAX_SHOES = 5_000_000
_SHOES_AT_A_TIME = 128  # so that the halves stay in the processor's cache
_SIX = MAX_CARDS_IN_A_ROUND
_threads = cache(ThreadpoolController)

# For each degree, the halves of so many cards, such as (0, 0, 3), and their codes.
_HALVES = [list(combinations_with_replacement(range(5), n)) for n in range(_SIX + 1)]
_CODES = [PLACE[np.array(halves, dtype=int)].sum(axis=1) for halves in _HALVES]
# A half is its parent, which lacks its last card, times the ways to draw that card: a factor that
# is found at 5 * (how many of its value the parent took) + its value.
_PARENTS = [np.array([below.index(h[:-1]) for h in halves]) for below, halves in pairwise(_HALVES)]
_FACTORS = [np.array([5 * h[:-1].count(h[-1]) + h[-1] for h in halves]) for halves in _HALVES[1:]]


class ManyShoes:
    """Polynomials, arranged to be evaluated for many shoes. Results are per six-card sequence."""

    def __init__(self, polynomials: Floats, replacement: bool = False) -> None:
        self._size = len(polynomials)
        self._taken = np.zeros(_SIX) if replacement else np.arange(_SIX, dtype=float)
        self._matrices = []
        for degree in range(_SIX + 1):
            codes = np.add.outer(_CODES[degree], PLACE[5] * _CODES[_SIX - degree])
            block = polynomials[:, np.searchsorted(terms().codes, codes)]
            # The matrix product sums over the longer side, which leaves least to do after it.
            block = block if 2 * degree <= _SIX else block.transpose(0, 2, 1)
            self._matrices.append(np.ascontiguousarray(block).reshape(-1, block.shape[2]))

    def __call__(self, shoes: NDArray[Any]) -> Floats:
        """Entry [polynomial, shoe], given a row of ten counts for each shoe."""
        values = np.empty((self._size, len(shoes)))
        # On a busy machine, threads that wait for each other make small products far slower.
        with _threads().limit(limits=1):
            for start in range(0, len(shoes), _SHOES_AT_A_TIME):
                some = slice(start, start + _SHOES_AT_A_TIME)
                values[:, some] = self._evaluate(shoes[some].T.astype(np.float64, order="C"))
        return values

    def _evaluate(self, counts: Floats) -> Floats:
        number = counts.shape[1]
        by_half = counts.reshape(2, 5, number).transpose(1, 0, 2)
        factors = (by_half - self._taken[:, None, None, None]).reshape(-1, 2, number)
        halves = [np.ones((1, 2, number))]  # for each degree: [half, low or high, shoe]
        for parents, last_cards in zip(_PARENTS, _FACTORS, strict=True):
            halves.append(halves[-1].take(parents, axis=0))
            halves[-1] *= factors.take(last_cards, axis=0)

        sums = np.zeros((self._size, number))
        for degree, matrix in enumerate(self._matrices):
            low, high = halves[degree][:, 0], halves[_SIX - degree][:, 1]
            short, long = (low, high) if 2 * degree <= _SIX else (high, low)
            sums += np.einsum("psn,sn->pn", (matrix @ long).reshape(self._size, -1, number), short)
        sums /= (counts.sum(axis=0) - self._taken[:, None]).prod(axis=0)
        return sums


def odds_of_shoes(counts: ArrayLike, rules: Rules | None = None) -> pd.DataFrame:
    """The chances of banker, player and tie for many shoes, right to about 13 digits.

    `counts` has a row of ten for each shoe, for the values 0-9. A DataFrame keeps its index.
    It may be the result of `edges_through_shoes`, whose game is then the default for `rules`.

    >>> odds_of_shoes([[96] + [24] * 9, [6] + [0] * 9]).round(6)
         banker    player       tie
    0  0.458653  0.446279  0.095069
    1  0.000000  0.000000  1.000000
    """
    attrs = getattr(counts, "attrs", {})
    rules = rules_or_standard(attrs.get("rules") if rules is None else rules)
    index = counts.index if isinstance(counts, pd.DataFrame) else None
    if isinstance(counts, pd.DataFrame):
        columns = counts.filter(regex=r"^unseen_\d$") if "unseen_0" in counts else counts
        counts = columns.iloc[:, np.argsort(list(by_value(columns.items())))]
    _check_labels(counts)
    shoes = _rows_of_ten(counts)
    chances = ManyShoes(winner_polynomials(cases(rules)), rules.endless)(shoes)
    frame = pd.DataFrame(chances.T, index, Winner.spellings, copy=False)
    frame.attrs = attrs  # a join with the counts keeps their game only if both have it
    return frame


def _check_labels(counts: Any) -> None:
    """Refuse labels unless they are 0 to 9 in order: a Series may be labelled by value or row."""
    for each in counts if isinstance(counts, list | tuple) else [counts]:
        if hasattr(each, "iloc") and (labels := list(by_value(each.items()))) != list(range(10)):
            raise BaccaratError(
                f"Counts go in order of value, 0 to 9, but these are labelled {quoted(labels)}. "
                "If the labels are values, sort by them, and give 0 for any that is missing. If "
                "the counts are in order already, with tens and faces first, use .to_numpy()."
            )


def _rows_of_ten(counts: Any) -> NDArray[Any]:
    try:
        shoes = np.asarray(counts)
        shoes = shoes.astype(np.float64) if shoes.dtype == object else shoes
    except (TypeError, ValueError, OverflowError):
        shoes = np.array(None)
    if shoes.shape in ((0,), (10,)):
        shoes = shoes.reshape(-1, 10)
    if shoes.dtype.kind not in "iuf" or shoes.shape[1:] != (10,):
        given = f"an array of shape {shoes.shape}" if shoes.ndim > 1 else quoted(counts)
        given = given if shoes.dtype.kind in "iuf" else quoted(counts)
        raise BaccaratError(
            f"counts must have a row of ten numbers for each shoe, for the values 0 to 9, not "
            f"{given}. One deck is [16, 4, 4, 4, 4, 4, 4, 4, 4, 4]."
        )
    if len(shoes) > MAX_SHOES:
        raise BaccaratError(
            f"{len(shoes):,} shoes are more than the {MAX_SHOES:,} of one call. Split them up."
        )
    are_counts = (shoes >= 0) & (shoes <= MAX_OF_A_VALUE) & (shoes == shoes.round())
    for row in np.flatnonzero(~are_counts.all(axis=1) | (shoes.sum(axis=1) < _SIX)):
        try:
            Composition.of(Rules(), shoes[row].tolist())  # which says what is wrong
        except BaccaratError as error:
            raise BaccaratError(f"Row {row} (counting from 0): {error}") from None
    return shoes
