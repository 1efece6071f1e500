"""Winners, ranks and suits: text that refuses a comparison that can never be true.

`r.winner == "Banker"` would otherwise be false in every round, and give a probability of zero.
"""

from numbers import Number
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from .errors import BaccaratError, quoted

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = {"♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}

# For other types, such as None or an array, their own __eq__ decides.
PLAIN_VALUES = (str, Number, tuple, list, set, frozenset, range)
T = TypeVar("T")


class Label(str):
    spellings: ClassVar[tuple[str, ...]]

    def __eq__(self, other: object) -> bool:
        if type(other) is type(self) or (isinstance(other, str) and str(other) in self.spellings):
            return str.__eq__(self, other)
        if isinstance(other, Label) and not set(other.spellings).isdisjoint(self.spellings):
            return False  # such as a winner and the name of a side bet
        if isinstance(other, PLAIN_VALUES):
            raise self._error(f"is never {quoted(other)}".replace("\ufe0f'", "' as an emoji"))
        return NotImplemented

    __ne__ = object.__ne__  # the opposite of __eq__ above
    __hash__ = str.__hash__

    def _error(self, problem: str) -> BaccaratError:
        kind, spellings = type(self).__name__.lower(), ", ".join(map(repr, self.spellings))
        return BaccaratError(f"A {kind} {problem}. It is one of {spellings}.")


class Winner(Label):
    spellings = ("banker", "player", "tie")


class Suit(Label):
    spellings = tuple(SUITS)


class Rank(Label):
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


class StrictTuple(tuple[T, ...]):
    """A tuple that can equal a list, and refuses text or a number. Its slices do the same."""

    _error: ClassVar[str]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, PLAIN_VALUES) and not isinstance(other, list | tuple):
            raise BaccaratError(self._error.format(quoted(other)))
        return tuple.__eq__(self, tuple(other) if isinstance(other, list) else other)

    __ne__ = object.__ne__  # the opposite of __eq__ above
    __hash__ = tuple.__hash__

    if not TYPE_CHECKING:  # an editor still knows the type of an entry

        def __getitem__(self, index: int | slice) -> Any:
            found = tuple.__getitem__(self, index)
            return type(self)(found) if isinstance(index, slice) else found


class Pairs(StrictTuple[bool]):
    _error = "pairs is two answers, and not {}. Write any(r.pairs), all(...) or tuple(...)."

    def __bool__(self) -> bool:
        raise BaccaratError(self._error.format("True or False"))


WINNERS = BANKER, PLAYER, TIE = tuple(map(Winner, Winner.spellings))
