"""How a result calls its display code. This is the only import from a later folder."""

from typing import Any


class Displayable:
    """An object that draws itself, with the functions that `views` registers for its type."""

    __slots__ = ()

    def _view(self, kind: str, *arguments: Any) -> Any:
        """`kind` is "html", "words" or "plot"."""
        from ..views.dispatch import VIEWS

        return VIEWS[kind](self, *arguments)

    def _repr_html_(self) -> Any:
        return self._view("html")

    def _in_words(self) -> str:
        words: str = self._view("words")
        return words

    __repr__ = _in_words
