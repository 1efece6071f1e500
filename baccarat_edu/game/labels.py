"""Winners, ranks and suits: text that refuses a comparison that can never be true.

`r.winner == "Banker"` would otherwise be false in every round, and give a probability of zero.
"""

from numbers import Number
from typing import Any, ClassVar

from .errors import BaccaratError, quoted

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = {"♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}

# Anything else, such as None or an array, is left to say whether it is equal.
PLAIN_VALUES = (str, Number, tuple, list, set, frozenset, range)


class Label(str):
    __slots__ = ()
    spellings: ClassVar[tuple[str, ...]]

    def __eq__(self, other: object) -> bool:
        if type(other) is type(self) or (isinstance(other, str) and str(other) in self.spellings):
            return str.__eq__(self, other)
        if isinstance(other, Label) and not set(other.spellings).isdisjoint(self.spellings):
            return False  # such as a winner and the name of a side bet
        if isinstance(other, PLAIN_VALUES):
            raise self._error(f"is never {quoted(other)}")
        return NotImplemented

    __ne__ = object.__ne__  # the opposite of __eq__ above
    __hash__ = str.__hash__

    def _error(self, problem: str) -> BaccaratError:
        kind, spellings = type(self).__name__.lower(), ", ".join(map(repr, self.spellings))
        return BaccaratError(f"A {kind} {problem}. It is one of {spellings}.")


class Winner(Label):
    __slots__ = ()
    spellings = ("banker", "player", "tie")


class Suit(Label):
    __slots__ = ()
    spellings = tuple(SUITS)


class Rank(Label):
    __slots__ = ()
    spellings = RANKS

    def __lt__(self, other: Any) -> bool:
        """Ranks sort as text does, so that sorted ranks equal sorted(["K", "Q"])."""
        if type(other) is not Rank:
            raise self._error("is text, so list the ranks that you mean: rank in ('J', 'Q', 'K')")
        return str(self) < str(other)

    def __gt__(self, other: Any) -> bool:
        return not self < other and self != other

    def __le__(self, other: Any) -> bool:
        return not self > other

    def __ge__(self, other: Any) -> bool:
        return not self < other


WINNERS = BANKER, PLAYER, TIE = tuple(map(Winner, Winner.spellings))
