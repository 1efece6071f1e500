"""What a shoe holds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import perm

from ..game.cards import RANKS, SUITS, VALUES, Card, Hand
from ..game.errors import BaccaratError, quoted
from ..game.numbers import whole_number
from ..game.rules import MOST_CARDS_IN_A_ROUND, Rules

MOST_OF_A_VALUE = 10**9


@dataclass(frozen=True)
class Composition:
    """Counts of the values 0-9, and of the ranks A-K where those are known."""

    values: tuple[int, ...]
    ranks: tuple[int, ...] | None
    replacement: bool

    @classmethod
    def of_ranks(cls, ranks: tuple[int, ...], replacement: bool = False) -> "Composition":
        values = [0] * 10
        for rank, count in zip(RANKS, ranks, strict=True):
            values[VALUES[rank]] += count
        return cls(tuple(values), ranks, replacement)

    @classmethod
    def of(cls, rules: Rules, shoe: Iterable[int] | None = None) -> "Composition":
        """The full shoe of these rules, or the ten counts of a `shoe=` argument."""
        if shoe is not None:
            return cls(_ten_counts(shoe), None, rules.endless)
        copies = 1 if rules.endless else len(SUITS) * int(rules.decks)
        return cls.of_ranks((copies,) * len(RANKS), rules.endless)

    def sequences(self, length: int = MOST_CARDS_IN_A_ROUND) -> int:
        """In how many orders that many cards can leave the shoe."""
        size = sum(self.values)
        return int(size**length) if self.replacement else perm(size, length)

    def without(self, hand: Hand) -> "Composition":
        """The shoe once these cards have been dealt from it."""
        counts = list(self.ranks or self.values)
        for card in hand:
            place = self._place(card)
            if counts[place] == 0:
                kind = card.rank if self.ranks else f"card worth {card.value}"
                raise BaccaratError(
                    f"{hand} cannot be dealt: the shoe runs out of every {kind} first. "
                    "Change a card, or the shoe."
                )
            counts[place] -= not self.replacement
        if self.ranks:
            return self.of_ranks(tuple(counts), self.replacement)
        return Composition(tuple(counts), None, self.replacement)

    def _place(self, card: Card) -> int:
        return RANKS.index(card.rank) if self.ranks else card.value


def _ten_counts(shoe: Iterable[int]) -> tuple[int, ...]:
    # A pandas Series from value_counts() is in order of count, so its labels decide.
    labelled = dict(shoe.items()) if hasattr(shoe, "items") else {}
    if labelled and all(str(label).isdigit() for label in labelled):
        by_value = {int(label): count for label, count in labelled.items()}
        shoe = [by_value.get(value, 0) for value in range(10)] if max(by_value) < 10 else by_value
    usable = isinstance(shoe, Iterable) and not isinstance(shoe, str | Mapping)
    given = [count for count, _ in zip(shoe, range(11), strict=False)] if usable else []
    if len(given) != 10:
        raise BaccaratError(
            f"A shoe is ten counts, for the values 0 to 9, not {quoted(shoe)}. "
            "One deck is [16, 4, 4, 4, 4, 4, 4, 4, 4, 4]."
        )
    counts = tuple(
        count
        if type(count) is int and 0 <= count <= MOST_OF_A_VALUE
        else whole_number(count, f"The count of cards worth {value}", 0, MOST_OF_A_VALUE)
        for value, count in enumerate(given)
    )
    if sum(counts) < MOST_CARDS_IN_A_ROUND:
        raise BaccaratError(
            f"A round may need six cards, and this shoe holds {sum(counts)}. Add more cards."
        )
    return counts
