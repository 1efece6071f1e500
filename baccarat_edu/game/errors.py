"""The one kind of error, and the parts of its messages."""

import re
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from itertools import islice
from typing import Any, TypeGuard


class BaccaratError(ValueError):
    """The error for any bad input. It says what was wrong and how to fix it, and changes nothing.

    >>> try:
    ...     Rules(banker_commission=5)
    ... except BaccaratError as error:
    ...     print(error)
    banker_commission must be at least 0% and under 100%, not 5: did you mean '5%'?
    """

    def _render_traceback_(self) -> list[str]:
        # IPython would otherwise bury the message under the library's own frames.
        return [f"\x1b[31mBaccaratError\x1b[0m: {self}", *getattr(self, "__notes__", [])]


def quoted(value: object) -> str:
    """A value as it appears in a message, cut short if it is long."""
    try:
        text = re.sub(r"\s*\n\s*", " ", repr(value))
    except ValueError:  # Python will not print an integer of thousands of digits
        return "a huge number"
    return text if len(text) <= 60 else text[:57] + "..."


def counted(count: int | float, noun: str) -> str:
    """A number of things in words: 1 round, 2,000 rounds."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def is_list_like(value: object) -> TypeGuard[Iterable[Any]]:
    """Whether `value` has entries, as a list, set, range or array has, and is no text or dict."""
    single = isinstance(value, str | bytes | Mapping) or getattr(value, "ndim", 1) == 0
    return isinstance(value, Iterable) and not single


def entries(value: object, what: str, example: str) -> list[Any]:
    """The entries of an argument that must be a short list."""
    if not is_list_like(value) or len(found := list(islice(value, 1001))) > 1000:
        raise BaccaratError(f"{what} must be a list, such as {example}, not {quoted(value)}.")
    return found


def normalize_spelling(name: object) -> str:
    """A name without what does not matter: letter case, and spaces or _ for hyphens."""
    return "-".join(str(name).lower().replace("_", " ").split())


def one_of(name: object, known: Collection[str], what: str) -> str:
    """The entry of `known` that `name` spells, as "Dragon 7" spells "dragon-7"."""
    spelt = {normalize_spelling(entry): entry for entry in known}
    typed = normalize_spelling(name)[:200] if isinstance(name, str) else ""
    if typed in spelt:
        return spelt[typed]
    close = "".join(f" Did you mean {spelt[s]!r}?" for s in get_close_matches(typed, spelt, n=1))
    raise BaccaratError(
        f"There is no {what} {quoted(name)}.{close} Choose from {', '.join(known)}."
    )
