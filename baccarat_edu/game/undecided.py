"""How a function shows that it needs more of a round than an enumeration has given it."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

_raised: ContextVar["Undecided | None"] = ContextVar("raised", default=None)


class Undecided(BaseException):
    """A function read something that the enumeration has left open.

    `what` is "pairs", "cards", or what was asked of `card`: "value", "rank", "suit" or a set.
    """

    def __init__(self, what: str | int, *, card: Any = None) -> None:
        self.what, self.card = what, card
        if _raised.get() is None:
            _raised.set(self)

    def __str__(self) -> str:
        return "This round has no cards. For cards or pairs, use bac.exact_odds() or bac.deal()."


def attempt(function: Callable[[Any], Any], argument: Any) -> Any:
    """The function's answer, or the Undecided that it met, even if a bare `except:` hid it."""
    token = _raised.set(None)
    try:
        answer = function(argument)
        return _raised.get() or answer
    except (Undecided, Exception):
        if _raised.get() is None:
            raise
        return _raised.get()
    finally:
        _raised.reset(token)
