"""Cards, and the total of a hand."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from .display import Displayable
from .errors import BaccaratError, is_list_like, quoted
from .labels import PLAIN_VALUES, Rank, StrictTuple, Suit
from .labels import RANKS as RANKS
from .labels import SUITS as SUITS

VALUES = {rank: number if number < 10 else 0 for number, rank in enumerate(RANKS, start=1)}

_RANKS = {rank: Rank(rank) for rank in (*RANKS, "?")}
_SUITS = {None: None} | {suit: Suit(suit) for suit in SUITS}
_RANK_NAMES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_SPELLINGS = str.maketrans("SHDC♤♡♢♧", "♠♥♦♣♠♥♦♣", "\ufe0e\ufe0f")


@dataclass(frozen=True, slots=True)
class Card(Displayable):
    """A playing card. `cards` makes them from text.

    Its `rank` is "A", "2" to "10", "J", "Q" or "K". Its `suit` is "♠", "♥", "♦", "♣" or None.
    Its `value` is 1 for an ace, the number for two to nine, and 0 for tens and faces.

    >>> card = Card("K", "♥")
    >>> card.value, card.name
    (0, 'king of hearts')
    """

    rank: str
    suit: str | None = None
    value: int = field(init=False)

    def __post_init__(self) -> None:
        is_text = isinstance(self.rank, str) and isinstance(self.suit, str | None)
        if not is_text or self.rank not in _RANKS or self.suit not in _SUITS:
            raise BaccaratError(
                f"There is no card of rank {quoted(self.rank)} and suit {quoted(self.suit)}. "
                "Write Card('K', '♥'), or bac.cards('Kh')[0]."
            )
        object.__setattr__(self, "value", VALUES.get(self.rank, 0))
        object.__setattr__(self, "rank", _RANKS[self.rank])
        object.__setattr__(self, "suit", _SUITS[self.suit])

    @property
    def name(self) -> str:
        """The card as it is spoken: 'king of hearts'."""
        rank = _RANK_NAMES.get(self.rank, self.rank)
        return f"{rank} of {SUITS[self.suit]}" if self.suit else rank

    # Both look at the suit only where they must, which keeps an enumeration small.
    def __eq__(self, other: object) -> bool:
        if isinstance(other, Card):
            if self.rank == other.rank and (self.suit is None) != (other.suit is None):
                raise BaccaratError(
                    f"Only one of {self} and {other} has a suit, so they cannot be compared. "
                    f"Give both a suit, or compare .rank with '{self.rank}'."
                )
            return self.rank == other.rank and self.suit == other.suit
        if isinstance(other, PLAIN_VALUES):
            raise BaccaratError(
                f"A card is never {quoted(other)}. Compare it with bac.Card('K', '♥'), or compare "
                "its .rank with 'K', its .suit with '♥' or its .value with 0."
            )
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self.rank)

    def __repr__(self) -> str:
        return self.rank + (self.suit or "")


class Hand(StrictTuple[Card], Displayable):
    """A tuple of cards that draws itself."""

    _error = "A hand is never {}. Compare it with bac.cards('Kh 3s')."

    def __repr__(self) -> str:
        return " ".join(map(repr, self)) or "(no cards)"


@lru_cache(maxsize=32)
def deck(ranks: tuple[str, ...]) -> tuple[Card, ...]:
    """One deck of these ranks, in the order that every seeded shuffle starts from."""
    return tuple(Card(rank, suit) for suit in SUITS for rank in ranks)


DECK = deck(RANKS)
UNSEEN = Card("?")

Cards = str | Card | Iterable[Card | str | int]


def cards(typed: Cards) -> Hand:
    """Cards as people type them: any letter case, 10 or T, with or without suits.

    >>> cards("kh, T-9♣")
    K♥ 10 9♣
    """
    return Hand(map(_card, _words(typed)))


def cards_or_unseen(typed: Cards) -> Hand:
    """The same, with UNSEEN for each question mark."""
    return Hand(UNSEEN if type(w) is str and w == "?" else _card(w) for w in _words(typed))


def _words(typed: Cards) -> Iterable[object]:
    if isinstance(typed, str):
        return re.findall(r"[^\s,\-–]+", typed)
    return typed if is_list_like(typed) else [typed]


def _card(typed: object) -> Card:
    if isinstance(typed, Card):
        return typed
    text = str(typed).strip().upper().translate(_SPELLINGS)
    rank, suit = (text[:-1], text[-1]) if text[-1:] in SUITS else (text, None)
    rank = "10" if rank == "T" else rank
    if rank not in VALUES:
        hint = {"1": " An ace is A.", "0": " A card worth 0 is 10, J, Q or K."}.get(rank, "")
        raise BaccaratError(
            f"{quoted(typed)} is not a card.{hint} Type A, 2 to 10, J, Q or K, with a suit if you "
            "like (Kh or K♥), and put spaces between cards."
        )
    return Card(rank, suit)


def total(hand: Cards) -> int:
    """The last digit of the cards' sum.

    >>> total("3 A 9")
    3
    """
    return sum(card.value for card in cards(hand)) % 10
