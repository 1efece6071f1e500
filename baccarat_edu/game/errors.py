"""The one kind of refusal."""

from collections.abc import Collection
from difflib import get_close_matches


class BaccaratError(ValueError):
    """A refusal that gives the value, the rule and the mend. Nothing has changed."""

    def _render_traceback_(self) -> list[str]:
        # IPython would otherwise bury the message under the library's own frames.
        return [f"\x1b[31mBaccaratError\x1b[0m: {self}"]


def quoted(value: object) -> str:
    """A value as it appears in a message, cut short if it is long."""
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def one_of(name: object, known: Collection[str], what: str) -> str:
    """The entry of `known` that `name` spells, in any letter case.

    >>> one_of("Dragon 7", ["dragon-7", "panda-8"], "side bet")
    'dragon-7'
    """
    spelt = "-".join(str(name).lower().replace("_", " ").split())
    if isinstance(name, str) and spelt in known:
        return spelt
    close = get_close_matches(spelt[:40], list(known), n=1)
    guess = f" Did you mean {close[0]!r}?" if close else ""
    raise BaccaratError(
        f"There is no {what} {quoted(name)}.{guess} Choose from {', '.join(known)}."
    )
