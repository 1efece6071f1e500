"""Questions about the cards themselves, answered by enumerating only what they read.

The function is called on a round whose six cards are open: each could still be several cards. When
it reads a value, rank or suit that is not decided, that alone is decided, in every possible way,
and the function is called again. So a suited pair costs two cards, not six.
"""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from ..game.cards import DECK, UNSEEN, Card, Hand
from ..game.errors import BaccaratError, quoted
from ..game.labels import Label, Pairs
from ..game.round import Round, play
from ..game.rules import Rules
from ..game.settings import MAX_CARDS_IN_A_ROUND
from ..game.undecided import Undecided, attempt
from .composition import Composition
from .enumeration import Tally
from .progress import progress_bar

MAX_COMBINATIONS = 8_000_000  # a little more than the 52^4 of the first four cards
MAX_ANSWERS = 500_000
_BEFORE_ESTIMATING = 20_000
_SAMPLE = 300
_REPEAT_EVERY = 16  # after _BEFORE_ESTIMATING, only one round in so many is asked twice
_ATTRIBUTES = ("value", "rank", "suit")
_ANY_CARD: int = 2 ** len(DECK) - 1  # a set of cards is a number, with a bit for each card in DECK
_BITS = {(card.rank, card.suit): 1 << index for index, card in enumerate(DECK)}


class TooManyCombinations(BaccaratError):
    def __init__(self) -> None:
        super().__init__(
            f"An exact answer would take over {MAX_COMBINATIONS:,} combinations of cards, or have "
            f"over {MAX_ANSWERS:,} values. Read only values or the first four cards, and print no "
            "whole round. For a full shoe, bac.simulate estimates a probability or a house edge."
        )


class _OpenCard(Card):
    """The card at one position in the shoe, known only to be one of the set `bits`."""

    __slots__ = ("bits", "narrower", "position")
    bits: int
    position: int
    narrower: dict[str | int, list["_OpenCard"]]

    def __init__(self, position: int, bits: int, knowable: Sequence[str]) -> None:
        attributes = {"position": position, "bits": bits, "narrower": {}}
        for name in knowable:
            if len(choices := _split(bits, name)) == 1:
                attributes[name] = next(iter(choices))
        for name, value in attributes.items():
            object.__setattr__(self, name, value)

    def __getattr__(self, name: str) -> Any:
        if name in _ATTRIBUTES:
            raise Undecided(name, card=self)
        raise AttributeError(f"A card has a rank, a suit and a value, but no {name!r}.")

    def __eq__(self, other: object) -> bool:
        """Once the other card is known, this one needs only two branches: it is that, or not."""
        if not isinstance(other, Card):
            return Card.__eq__(self, other)
        if self is other or (isinstance(other, _OpenCard) and not self.bits & other.bits):
            return self is other
        if not (bit := _BITS.get((other.rank, other.suit))):
            return Card.__eq__(self, other)
        if self.bits & bit and self.bits != bit:
            raise Undecided(bit, card=self)
        return self.bits == bit

    __hash__ = Card.__hash__


class _OpenHand(Sequence[Card]):
    """A hand whose first cards can be read without deciding whether any more were drawn."""

    __slots__ = ("_first", "_rest")

    def __init__(self, first: Sequence[Card], rest: Callable[[], Sequence[Card]]) -> None:
        self._first, self._rest = first, rest

    def _whole(self) -> Hand:
        return Hand([*self._first, *self._rest()])

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            forward = (index.start or 0) >= 0 and (index.step or 1) > 0
            early = forward and index.stop is not None and 0 <= index.stop <= len(self._first)
            return Hand(self._first[index]) if early else self._whole()[index]
        return self._first[index] if 0 <= index < len(self._first) else self._whole()[index]

    def __iter__(self) -> Iterator[Card]:
        yield from self._first
        yield from self._rest()

    def __len__(self) -> int:
        return len(self._first) + len(self._rest())

    def __add__(self, other: Any) -> Any:
        return self._whole() + other

    def __radd__(self, other: Any) -> Any:
        return other + self._whole()

    def __eq__(self, other: object) -> bool:
        return self._whole() == other

    def __hash__(self) -> int:
        return hash(self._whole())

    def __repr__(self) -> str:
        return repr(self._whole())


class _OpenRound(Round):
    """A round that reads each card only when an attribute needs it."""

    _cards: Sequence[_OpenCard]
    __eq__, __hash__ = object.__eq__, object.__hash__

    def __init__(self, cards: Sequence[_OpenCard], rules: Rules) -> None:
        vars(self).update(_cards=cards, rules=rules)

    @cached_property
    def player_start(self) -> int:
        return (self._cards[0].value + self._cards[2].value) % 10

    @cached_property
    def banker_start(self) -> int:
        return (self._cards[1].value + self._cards[3].value) % 10

    @cached_property
    def player_drew(self) -> bool:
        return play([self.player_start, self.banker_start, 0, 0, 0, 0], self.rules).player_drew

    @cached_property
    def player_third(self) -> int | None:
        return self._cards[4].value if self.player_drew else None

    @cached_property
    def banker_drew(self) -> bool:
        values = [self.player_start, self.banker_start, 0, 0, self.player_third or 0, 0]
        return play(values, self.rules).banker_drew

    @property
    def banker_third(self) -> int | None:
        return self._cards[self.card_count - 1].value if self.banker_drew else None

    @property
    def cards(self) -> Any:
        return _OpenHand(self._cards[:4], lambda: self._cards[4 : self.card_count])

    @property
    def player_cards(self) -> Any:
        return _OpenHand(self._cards[0:4:2], lambda: self._cards[4:5] if self.player_drew else ())

    @property
    def banker_cards(self) -> Any:
        return _OpenHand(self._cards[1:4:2], lambda: self.cards[5 if self.player_drew else 4 :])

    @property
    def unused(self) -> Hand:
        return Hand()


@lru_cache(maxsize=4096)
def _split(bits: int, what: str | int) -> dict[Any, int]:
    """A set of cards, divided by value, rank or suit, or by being in another set."""
    parts: dict[Any, int] = defaultdict(int)
    for card, bit in zip(DECK, _BITS.values(), strict=True):
        if bits & bit:
            parts[getattr(card, what) if isinstance(what, str) else bool(bit & what)] |= bit
    return dict(parts)


def _possible_cards(seen: Card, names: Sequence[str]) -> int:
    """The set of the cards that a seen one may be."""
    bits = _ANY_CARD
    for name in names:
        if seen != UNSEEN and getattr(seen, name) is not None:
            bits &= _split(_ANY_CARD, name)[getattr(seen, name)]
    return bits


def plain_value(answer: Any) -> Any:
    """A function's answer as a value to count: no label, and no card that is still open."""
    if answer is None or type(answer) in (bool, int, Fraction):
        return answer
    if isinstance(answer, Label | Pairs):
        return str(answer) if isinstance(answer, Label) else tuple(answer)
    if isinstance(answer, _OpenCard):
        return Card(answer.rank, answer.suit)
    if isinstance(answer, _OpenHand | Hand):
        return Hand(map(plain_value, answer))
    if type(answer) in (tuple, frozenset):
        return type(answer)(map(plain_value, answer))
    if getattr(answer, "shape", None) == ():  # one of NumPy's values
        answer = answer.item()
    if type(answer).__name__ in ("BooleanTrue", "BooleanFalse"):  # SymPy is slow to import
        return bool(answer)
    if not isinstance(answer, Hashable) or isinstance(answer, Iterator):
        raise BaccaratError(
            f"A function gave {quoted(answer)} for a round. It must give one value, such as a "
            "number, a word, True or False. For several, write tuple(...) or frozenset(...)."
        )
    repr(answer)  # decides any card that is held in some other way
    return math.nan if isinstance(answer, float) and math.isnan(answer) else answer  # one NaN


def same_answer(first: Any, second: Any) -> Any:
    if first != second and repr(first) != repr(second):  # NaN is not equal to itself
        raise BaccaratError(
            "This function can give two answers for one round. Its answer must depend on the round "
            "alone, so it cannot use random numbers or count its calls."
        )
    return first


class CardEnumeration:
    """One function's answers over every way that the shoe can give the cards that it reads."""

    def __init__(
        self, function: Callable[[Any], Any], rules: Rules, shoe: Composition, dealt: Hand
    ) -> None:
        self._function, self._rules, self._shoe = function, rules, shoe
        self._known = _ATTRIBUTES if shoe.cards else ("value",)
        # Where ranks or suits are unknown, one card represents all those of its value.
        self._copies = shoe.cards or (*shoe.values[1:], shoe.values[0])
        self._known_ways: dict[tuple[int, ...], int] = {(): 1}
        seen = [*dealt, *[UNSEEN] * (MAX_CARDS_IN_A_ROUND - len(dealt))]
        start = tuple(
            _OpenCard(position, _possible_cards(card, self._known), self._known)
            for position, card in enumerate(seen)
        )
        self._root = _OpenRound(start, rules), self._weight(start)

    def tally(self) -> Tally:
        weights: Tally = defaultdict(int)
        waiting, combinations = [self._root], 0
        with progress_bar(self._root[1], "orders") as progress:
            while waiting:
                dealt, weight = waiting.pop()
                answer = attempt(self._function, dealt)
                if type(answer) is Undecided:
                    waiting += self._branches(dealt, answer)
                    continue
                if combinations < _BEFORE_ESTIMATING or combinations % _REPEAT_EVERY == 0:
                    same_answer(answer, attempt(self._function, dealt))
                weights[answer] += weight
                progress.update(weight)
                combinations += 1
                if combinations == _BEFORE_ESTIMATING and self._estimate() > 1.2 * MAX_COMBINATIONS:
                    raise TooManyCombinations
                if combinations > MAX_COMBINATIONS or len(weights) > MAX_ANSWERS:
                    raise TooManyCombinations
        return weights

    def _estimate(self) -> float:
        """About how many combinations there are: at each depth, follow a sample of the branches."""
        level, each_stands_for, size = [self._root], 1.0, 0.0
        while level:
            branches = []
            for dealt, _ in level:
                if type(answer := attempt(self._function, dealt)) is Undecided:
                    branches += self._branches(dealt, answer)
                else:
                    size += each_stands_for
            level = random.Random(len(branches)).sample(branches, min(len(branches), _SAMPLE))
            each_stands_for *= max(len(branches) / _SAMPLE, 1)
        return size

    def _branches(self, dealt: _OpenRound, met: Undecided) -> list[tuple[_OpenRound, int]]:
        """The rounds, each with its weight, in which what the function read has been decided."""
        card, cards = met.card, dealt._cards
        if card is not cards[position := card.position]:
            raise BaccaratError(
                "This function keeps cards from one call to the next, so it cannot be enumerated. "
                "Take away its cache or list, or keep ranks and values in it."
            )
        if met.what != "value":
            self._shoe.known_cards("rank" if met.what == "rank" else "suit")
        if met.what not in card.narrower:
            parts = _split(card.bits, met.what).values()
            card.narrower[met.what] = [_OpenCard(position, bits, self._known) for bits in parts]
        before, after, branches = cards[:position], cards[position + 1 :], []
        for narrower in card.narrower[met.what]:
            shoe = (*before, narrower, *after)
            if weight := self._weight(shoe):
                branch = object.__new__(_OpenRound)
                vars(branch).update(vars(dealt), _cards=shoe)  # what was worked out still holds
                branches.append((branch, weight))
        return branches

    def _weight(self, cards: Sequence[Any]) -> int:
        return self._ways(tuple(sorted([card.bits for card in cards])))

    def _ways(self, sets: tuple[int, ...]) -> int:
        """In how many orders the shoe can give one card from each of these sets."""
        if (ways := self._known_ways.get(sets)) is not None:
            return ways
        last, rest = sets[-1], sets[:-1]
        if not rest:
            ways = sum(count for index, count in enumerate(self._copies) if last >> index & 1)
        else:
            ways = self._ways((last,)) * self._ways(rest)
            if not self._shoe.replacement:
                # Take away the ways in which the last card is one that another position has used.
                for index, other in enumerate(rest):
                    if both := last & other:
                        ways -= self._ways(tuple(sorted([*rest[:index], both, *rest[index + 1 :]])))
        self._known_ways[sets] = ways
        return ways
