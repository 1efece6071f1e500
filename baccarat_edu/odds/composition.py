"""What a shoe holds."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from math import perm

from ..game.cards import DECK, UNSEEN, Card, Hand, deck
from ..game.errors import BaccaratError, is_list_like, quoted
from ..game.numbers import whole_number
from ..game.rules import Rules
from ..game.settings import MAX_CARDS_IN_A_ROUND

MAX_OF_A_VALUE = 10**9
_VALUE_LABEL = re.compile(r"(?:.*_|[^\d<>=-]*)(\d)(?:\.0)?\W*")


class NotInShoe(BaccaratError):
    """A question about ranks or suits, which the shoe does not know."""


@dataclass(frozen=True)
class Composition:
    """Counts of the values 0-9 and, where they are known, of the 52 cards."""

    values: tuple[int, ...]
    replacement: bool
    cards: tuple[int, ...] = ()

    @staticmethod
    def of(rules: Rules, shoe: Iterable[int] | None = None) -> "Composition":
        """The full shoe of these rules, or the ten counts of a `shoe=` argument."""
        if shoe is not None:
            return Composition(_ten_counts(shoe), rules.endless)
        return _full(rules.ranks, rules.decks)

    @staticmethod
    def of_cards(cards: Iterable[Card], copies: int = 1) -> "Composition":
        held = Counter((card.rank, card.suit) for card in cards)
        return Composition.of_counts(tuple(copies * held[card.rank, card.suit] for card in DECK))

    @staticmethod
    def of_counts(cards: tuple[int, ...], replacement: bool = False) -> "Composition":
        values = [0] * 10
        for card, count in zip(DECK, cards, strict=True):
            values[card.value] += count
        return Composition(tuple(values), replacement, cards)

    def known_cards(self, needed: str) -> tuple[int, ...]:
        """The counts of the 52 cards, for a question that reads a "rank" or a "suit"."""
        if not self.cards:
            what = "suits" if needed == "suit" else "ranks (J Q is no pair)"
            raise NotInShoe(
                f"This depends on {what}, and the shoe was given by values only. "
                "For a full shoe, leave out shoe=, and give its number of decks in the rules."
            )
        return self.cards

    def sequences(self) -> int:
        """In how many orders six cards can leave the shoe."""
        size, length = sum(self.values), MAX_CARDS_IN_A_ROUND
        return int(size**length) if self.replacement else perm(size, length)

    def take(self, left: Sequence[int], value: int) -> Sequence[int]:
        """The counts after one card of this value is dealt. It does not check that one is left."""
        if self.replacement:
            return left
        return (*left[:value], left[value] - 1, *left[value + 1 :])

    def ways_to_deal(self, dealt: Hand) -> int:
        """In how many ways the shoe gives the values of these cards. Zero ways is an error."""
        left: Sequence[int] = self.values
        ways = 1
        for value in (card.value for card in dealt if card != UNSEEN):
            ways, left = ways * left[value], self.take(left, value)
            if not ways:
                raise BaccaratError(f"{dealt} cannot be dealt: the shoe runs out of {value}s.")
        return ways


@lru_cache(maxsize=64)
def _full(ranks: tuple[str, ...], decks: int | float) -> Composition:
    if isinstance(decks, int):
        return Composition.of_cards(deck(ranks), copies=decks)
    # With replacement only proportions matter, so count one card of each rank.
    one = Composition.of_cards(deck(ranks))
    return replace(one, values=tuple(count // 4 for count in one.values), replacement=True)


def by_value(labelled: Iterable[tuple[object, object]]) -> dict[int, object]:
    """Counts under the value that each label ends with, as in 7, 7.0, (7,), v7 or unseen_7."""
    ends = [(_VALUE_LABEL.fullmatch(str(label)), count) for label, count in labelled]
    if len(counts := {int(end[1]): count for end, count in ends if end}) < len(ends):
        raise BaccaratError(
            "Label counts by value, once each: 1 for aces, 0 for 10, J, Q, K. Give nothing else. "
            "Ten counts in order, with tens and faces first, can be a list or .to_numpy()."
        )
    return counts


def _ten_counts(shoe: object) -> tuple[int, ...]:
    shoe = getattr(shoe, "mapping", shoe)  # a dict's .values() may be in any order
    if hasattr(shoe, "items"):  # and so may value_counts(), so the labels decide
        labelled = by_value(shoe.items())
        shoe = [labelled.get(value, 0) for value in range(10)]
    given = list(islice(shoe, 11)) if is_list_like(shoe) else []
    if len(given) != 10 or isinstance(given[0], Card):
        raise BaccaratError(
            f"A shoe is ten counts, for the values 0 to 9, not {quoted(shoe)}. "
            "One deck is [16, 4, 4, 4, 4, 4, 4, 4, 4, 4]."
        )
    counts = tuple(
        whole_number(count, f"The count of cards worth {value}", 0, MAX_OF_A_VALUE)
        for value, count in enumerate(given)
    )
    if sum(counts) < MAX_CARDS_IN_A_ROUND:
        raise BaccaratError(
            f"A round may need six cards, and this shoe holds {sum(counts)}. Add more cards."
        )
    return counts
