"""A sequence that never changes, and yet takes one more item in constant time."""

from collections.abc import Sequence
from typing import Any, TypeVar

Item = TypeVar("Item")


class Log(Sequence[Item]):
    """The first `length` items of a list, which longer logs share.

    >>> short = Log().plus("a")
    >>> list(short.plus("b")), list(short.plus("c")), list(short)
    (['a', 'b'], ['a', 'c'], ['a'])
    """

    def __init__(self, items: list[Item] | None = None, length: int = 0) -> None:
        self._items = items or []
        self._length = length

    def plus(self, item: Item) -> "Log[Item]":
        items, length = self._items, self._length
        if len(items) == length:
            items.append(item)
        if items[length] is not item:  # another log has gone on from here
            items = [*items[:length], item]
        return Log(items, length + 1)

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        chosen = range(self._length)[index]
        return self._items[chosen] if isinstance(chosen, int) else [self._items[i] for i in chosen]
