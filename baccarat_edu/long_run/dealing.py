"""Real cards, dealt many thousands of rounds at a time. No probability is looked up here.

What the rules make of the cards comes from `odds/cases.py`, which the exact odds use too.

A card is its rank's index in RANKS. A round is summed up by a code under 40,000, whose digits in
the bases 20, 20, 10 and 10 are Player's hand, Banker's hand, and the values of the fifth and sixth
cards. A hand is twice its two-card total, plus one if it is a pair.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..game.cards import DECK, RANKS, SUITS, Hand
from ..game.round import Round, play
from ..game.rules import Rules
from ..game.settings import MAX_CARDS_IN_A_ROUND
from ..game.shoe import Seed
from ..odds.cases import Integers, cases

Ranks = NDArray[np.uint8]
Codes = NDArray[np.uint16]

CODES = 40_000
_PLAYER, _BANKER, _LAST_TWO = np.indices((20, 20, 100)).reshape(3, -1)
CASE_OF_CODE: Integers = 1000 * (_PLAYER // 2) + 100 * (_BANKER // 2) + _LAST_TWO

# Large enough to spread the cost of each NumPy call, small enough to stay in the processor's cache.
_ROUNDS_IN_A_BATCH = 2**15
_CARDS_IN_A_BATCH = 2**18
_MIN_SHOES_IN_A_BATCH = 32
_RANK_BITS = 4


@dataclass(frozen=True)
class Batch:
    """Consecutive rounds. Round i's cards lie in `ranks` from `starts[i]`, `stride` apart."""

    codes: Codes
    ranks: Ranks
    starts: Integers
    stride: int = 1
    shoe_size: int | None = None  # None when every round has a shuffle of its own
    positions: NDArray[Any] | None = None  # where in a fresh shoe each of `ranks` was picked

    def __len__(self) -> int:
        return len(self.codes)

    def first(self, rounds: int) -> "Batch":
        return replace(self, codes=self.codes[:rounds], starts=self.starts[:rounds])

    def cards(self) -> Ranks:
        """Entry [position, round]: the next six cards as each round began, needed or not."""
        return self.ranks.take(self.stride * np.arange(MAX_CARDS_IN_A_ROUND)[:, None] + self.starts)

    def shoes(self) -> Integers:
        """Each round's shuffle, counted from 0 in this batch."""
        return self.starts // self.shoe_size if self.shoe_size else np.arange(len(self))


class CodeTable:
    """The winner, the number of cards and the round that each code gives under some rules."""

    def __init__(self, rules: Rules) -> None:
        played = self._played = cases(rules)
        self._rules = rules
        self.winner: Integers = played.winner[CASE_OF_CODE]
        self.card_count = played.card_count[CASE_OF_CODE].astype(np.uint8)

    @cached_property
    def rounds(self) -> list[Round]:
        """The distinct rounds, pairs included."""
        pairs = list(product([False, True], [False, True]))
        return [Round(self._rules, *f, None, each) for f in self._played.fields for each in pairs]

    @cached_property
    def round_index(self) -> Integers:
        """Each code's index in `rounds`."""
        return 4 * self._played.round_index[CASE_OF_CODE] + 2 * (_PLAYER % 2) + _BANKER % 2


code_table = lru_cache(maxsize=8)(CodeTable)


def values_of(ranks: Ranks) -> Ranks:
    # NumPy compares with an array of tens several times faster than with one ten.
    return _last_digit(np.minimum(ranks + 1, np.full_like(ranks, 10)))


def _last_digit(under_twenty: Ranks) -> Ranks:
    # Under ten, subtracting ten wraps round to a large byte. This is much quicker than % 10.
    return np.minimum(under_twenty, under_twenty - 10)


def _bits(seed: Seed) -> np.random.BitGenerator:
    return np.random.SFC64(int.from_bytes(hashlib.sha256(str(seed).encode()).digest()))


def batches(rules: Rules, seed: Seed) -> Iterator[Batch]:
    """This seed's rounds, without end. With a cut card, a batch is of whole shoes."""
    bits = _bits(seed)
    while True:
        if rules.cut_card:
            yield through_shoes(shuffled_shoes(bits, int(rules.decks), rules.ranks), rules)
        else:
            yield _from_fresh_shuffles(bits, rules)


def rounds_of(rules: Rules, seed: Seed, rounds: int) -> Iterator[Batch]:
    """This seed's first rounds. A shorter run is the beginning of a longer one."""
    endless = batches(rules, seed)
    while rounds:
        batch = next(endless).first(rounds)
        rounds -= len(batch)
        yield batch


def rounds_with_cards(rules: Rules, seed: Seed, rounds: int) -> Iterator[Round]:
    """The same rounds one at a time, suits and all: slow, for functions that read the cards."""
    generator = np.random.Generator(_bits(f"{seed}/suits"))
    for batch in rounds_of(rules, seed, rounds):
        in_deck = _suits(batch, generator) * len(RANKS) + batch.ranks
        sixes = replace(batch, ranks=in_deck).cards().T.tolist()
        counts = code_table(rules).card_count[batch.codes].tolist()
        for six, count in zip(sixes, counts, strict=True):
            cards = [DECK[position] for position in six]
            yield play([card.value for card in cards], rules, Hand(cards[:count]))


def _suits(batch: Batch, generator: np.random.Generator) -> Ranks:
    """A suit for each of a batch's cards. Leaving them out until now keeps dealing quick."""
    if batch.positions is not None:
        return np.asarray(batch.positions.ravel() % len(SUITS), dtype=np.uint8)
    if not batch.shoe_size:
        return generator.integers(len(SUITS), size=len(batch.ranks), dtype=np.uint8)
    # Line up each shoe's copies of a rank in a random order, and hand out the suits in turn.
    shoes = batch.ranks.reshape(-1, batch.shoe_size)
    order = (shoes + generator.random(shoes.shape)).argsort(axis=1)
    suits = np.empty_like(shoes)
    np.put_along_axis(suits, order, np.arange(batch.shoe_size) % len(SUITS), axis=1)
    return suits.ravel()


def _rank_indexes(ranks: tuple[str, ...], positions: Ranks) -> Ranks:
    """Turn indexes in a deck's own ranks into indexes in RANKS."""
    if len(ranks) == len(RANKS):
        return positions
    own = np.array([RANKS.index(rank) for rank in ranks], dtype=np.uint8)
    found: Ranks = own.take(positions, mode="clip")  # a discarded attempt may lie past the end
    return found


def _random(bits: np.random.BitGenerator, rows: int, columns: int, dtype: Any) -> NDArray[Any]:
    words = rows * columns * np.dtype(dtype).itemsize // 8
    raw: NDArray[Any] = bits.random_raw(words).view(dtype)
    return raw.reshape(rows, columns)


def _from_fresh_shuffles(bits: np.random.BitGenerator, rules: Rules) -> Batch:
    """Pick six positions in the shoe, and discard the attempt if any was picked twice."""
    copies = 1 if rules.endless else len(SUITS) * int(rules.decks)
    size = copies * len(rules.ranks)
    dtype = np.uint16 if size < 2**11 else np.uint32
    positions = _random(bits, MAX_CARDS_IN_A_ROUND, _ROUNDS_IN_A_BATCH, dtype)
    # Each position gets an equal share of the random numbers. The few left over are discarded too.
    positions //= np.iinfo(dtype).max // size
    valid = positions.max(axis=0) < size
    if not rules.endless:
        for one, other in combinations(positions, 2):
            valid &= one != other
    ranks = _rank_indexes(rules.ranks, (positions // copies).astype(np.uint8))
    values = values_of(ranks)
    hands = _hands(ranks[:2], ranks[2:4], values[:2], values[2:4])
    codes = _codes(hands[0], hands[1], values[4], values[5])
    starts = np.flatnonzero(valid)
    picked = None if rules.endless else positions
    return Batch(codes.take(starts), ranks.ravel(), starts, _ROUNDS_IN_A_BATCH, positions=picked)


def shuffled_shoes(
    bits: np.random.BitGenerator, decks: int, deck_ranks: tuple[str, ...] = RANKS
) -> Ranks:
    """A row for each shoe: sort random keys that carry a card in their lowest bits."""
    size = decks * len(SUITS) * len(deck_ranks)
    dtype = np.uint32 if size < 2**12 else np.uint64
    keys = _random(bits, max(_CARDS_IN_A_BATCH // size, _MIN_SHOES_IN_A_BATCH), size, dtype)
    keys <<= _RANK_BITS
    keys |= _rank_indexes(deck_ranks, (np.arange(size) % len(deck_ranks)).astype(np.uint8))
    keys.sort(axis=1)
    ranks: Ranks = keys.astype(np.uint8) & (2**_RANK_BITS - 1)
    # Two equal keys would be put in order of rank, so the rare shoe that has them is discarded.
    keys >>= _RANK_BITS
    flat = keys.ravel()
    tied = np.flatnonzero(flat[1:] == flat[:-1]) // size
    return np.delete(ranks, tied, axis=0) if len(tied) else ranks


def through_shoes(shoes: Ranks, rules: Rules) -> Batch:
    """Burn, and deal each row to its cut card, as the table's Shoe does."""
    size, ranks = shoes.shape[1], shoes.ravel()
    values = values_of(ranks)
    # The code of the round that would begin at each card: cheaper than gathering six cards a round.
    hands = _hands(ranks[:-2], ranks[2:], values[:-2], values[2:])
    codes = _codes(hands[:-3], hands[1:-2], values[4:-1], values[5:])

    tops = size * np.arange(len(shoes))
    cut = tops + size - (rules.cut_card or 0)
    card_count = code_table(rules).card_count
    steps = [tops + 1 + np.where(values[tops], values[tops], 10)]
    # Shoes that have finished run on into their neighbours, and those rounds are left out below.
    while len(steps) % 4 or (steps[-1] < cut).any():
        steps.append(steps[-1] + card_count.take(codes.take(steps[-1], mode="clip")))
    positions = np.array(steps)
    # A round is dealt unless the one before it began with the cut card out.
    dealt = np.ones(positions.shape, dtype=bool)
    dealt[1:] = positions[:-1] < cut
    starts = positions.T[dealt.T]
    return Batch(codes.take(starts), ranks, starts, shoe_size=size)


def _hands(first: Ranks, second: Ranks, first_value: Ranks, second_value: Ranks) -> Ranks:
    hands: Ranks = 2 * _last_digit(first_value + second_value) + (first == second).view(np.uint8)
    return hands


def _codes(player: Ranks, banker: Ranks, fifth: Ranks, sixth: Ranks) -> Codes:
    codes = player.astype(np.uint16)
    codes *= 20
    codes += banker
    codes *= 100
    codes += 10 * fifth + sixth
    return codes
