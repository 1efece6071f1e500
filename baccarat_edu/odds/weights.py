"""The weights of enumeration.py again, in arrays, for the paths that must be fast."""

from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..game.cards import UNSEEN, Hand
from ..game.rules import Rules
from ..game.settings import MAX_CARDS_IN_A_ROUND
from .cases import FIFTH, SIXTH, Integers, cases, distinct_rounds
from .composition import Composition
from .enumeration import Space

Weights = NDArray[Any]  # int64 while that is wide enough, Python integers past it


class Openings:
    """Every way to deal both two-card hands, a row each. A kind of card is a value or a rank."""

    def __init__(self, value_of_kind: tuple[int, ...] = tuple(range(10))) -> None:
        pairs = np.array(list(combinations_with_replacement(range(len(value_of_kind)), 2)))
        # The kinds of Player's two cards and of Banker's, and in how many orders they can arrive.
        self.hands = np.hstack([pairs.repeat(len(pairs), axis=0), np.tile(pairs, (len(pairs), 1))])
        self.orders = np.where(self.hands[:, 0::2] == self.hands[:, 1::2], 1, 2).prod(axis=1)
        # How many cards of each kind, and of each value, they take from the shoe.
        values = np.array(value_of_kind)[self.hands]
        self.kinds = np.eye(len(value_of_kind), dtype=np.int64)[self.hands].sum(axis=1)
        self.values = np.eye(10, dtype=np.int64)[values].sum(axis=1)
        # 10 * Player's total + Banker's
        self.group = (values[:, 0::2] + values[:, 1::2]) % 10 @ [10, 1]

    def weights(self, counts: tuple[int, ...], shoe: Composition) -> Weights:
        """The ways to deal each opening, given the shoe's count of each kind."""
        dtype = np.int64 if shoe.sequences() < 2**63 else object
        ways = ways_to_draw(counts, shoe.replacement, dtype)
        return np.asarray(self.orders * ways[np.arange(len(counts)), self.kinds].prod(axis=1))


openings = cache(Openings)


def ways_to_draw(counts: tuple[int, ...], replacement: bool, dtype: Any) -> Weights:
    """Entry [kind, k]: the ordered ways to draw k cards of that kind, for k up to six."""
    gone = [0] * (MAX_CARDS_IN_A_ROUND + 1) if replacement else np.arange(-1, MAX_CARDS_IN_A_ROUND)
    factors = np.array(counts, dtype=dtype)[:, None] - gone
    factors[:, 0] = 1
    return np.cumprod(factors, axis=1)


def add_last_two_cards(shoe: Composition, starts: Openings, weights: Weights) -> Weights:
    """The weight of each case, from a weight for each opening."""
    rows = np.flatnonzero(weights)
    rows = rows[np.argsort(starts.group[rows], kind="stable")]
    used = 0 if shoe.replacement else 1
    left = np.array(shoe.values, dtype=weights.dtype) - used * starts.values[rows]
    sixth = left[:, None, :] - used * np.eye(10, dtype=np.int64)
    sequences = (weights[rows, None] * left)[:, :, None] * sixth
    groups, first = np.unique(starts.group[rows], return_index=True)
    table = np.zeros((100, 100), dtype=weights.dtype)
    table[groups] = np.add.reduceat(sequences.reshape(-1, 100), first)
    return table.ravel()


@lru_cache(maxsize=16)
def case_weights(shoe: Composition) -> Weights:
    return add_last_two_cards(shoe, openings(), openings().weights(shoe.values, shoe))


def case_weights_after(shoe: Composition, dealt: Hand) -> Weights:
    """The same, for only the orders in which each card that was seen has its value."""
    if not dealt:
        return case_weights(shoe)
    seen = [None if card == UNSEEN else card.value for card in dealt]
    seen += [None] * (MAX_CARDS_IN_A_ROUND - len(dealt))
    fits = np.array([[value in (None, each) for each in range(10)] for value in seen])
    starts, orders = openings(), 1
    for first, (a, b) in enumerate([starts.hands.T[:2], starts.hands.T[2:]]):
        one, other = fits[first], fits[first + 2]
        orders *= np.count_nonzero([one[a] & other[b], one[b] & other[a] & (a != b)], axis=0)
    weights = starts.weights(shoe.values, shoe) // starts.orders * orders
    return np.where(fits[4][FIFTH] & fits[5][SIXTH], add_last_two_cards(shoe, starts, weights), 0)


def weighted_rounds(rules: Rules, weights: Weights) -> Space:
    """The sample space that these weights of the cases give."""
    rounds = distinct_rounds(rules)
    sums = totals_by(cases(rules).round_index, weights, len(rounds))
    return [(each, weight) for each, weight in zip(rounds, sums, strict=True) if weight]


def totals_by(labels: Integers, weights: Weights, size: int) -> list[int]:
    """The exact sum of the weights under each label."""
    sums = np.zeros(size, dtype=weights.dtype)
    np.add.at(sums, labels, weights)
    return list(sums.tolist())
