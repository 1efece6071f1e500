"""Each view registers here for the type that it draws."""

from functools import singledispatch

from .html import block, lines


@singledispatch
def as_html(shown: object) -> str:
    """Without a view of its own, a thing is shown in its words."""
    return block(lines(shown))


@singledispatch
def as_words(shown: object) -> str:
    raise NotImplementedError(f"No words are registered for {type(shown).__name__}.")
