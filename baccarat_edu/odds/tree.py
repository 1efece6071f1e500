"""A probability tree: a joint distribution, taken one question at a time."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from ..game.display import Displayable
from ..game.errors import BaccaratError, quoted
from ..game.round import Round
from .distribution import Distribution
from .spaces import as_quantity

MAX_LEAVES = 200


@dataclass(frozen=True, repr=False)
class Tree(Displayable):
    """A probability tree, as `Odds.tree` gives it.

    Attributes:
        levels: The names of its levels, from the root outwards.
        leaves: The probability of each path, which is a tuple with a value for each level.

    >>> exact_odds().tree("natural")
    Probability tree: natural
    natural = yes: 34.3117% (22146974/64546495)
    natural = no: 65.6883% (42399521/64546495)
    """

    levels: tuple[str, ...]
    leaves: Distribution


def path_of(attributes: Sequence[str], named: Mapping[str, Any]) -> Callable[[Round], Any]:
    """The function from a round to its value at each level."""
    levels, known = [*attributes, *named.values()], [*dir(Round), *Round.__annotations__]
    for level in [*attributes, *(each for each in named.values() if not callable(each))]:
        if level not in known:
            raise BaccaratError(
                f"A round has no attribute {quoted(level)}. A level is one such as 'winner', or "
                "a function with a name, such as low=lambda r: r.player_start <= 5."
            )
    if not levels:
        raise BaccaratError("A tree needs a level, as in tree('natural', 'winner').")
    readers = [as_quantity(f if callable(f) else attrgetter(f), "A level") for f in levels]
    seen = set()

    def path(dealt: Round) -> tuple[Any, ...]:
        values = tuple(read(dealt) for read in readers)
        seen.add(repr(values))  # not the values: a card may not be kept between calls
        if len(seen) > MAX_LEAVES:
            raise BaccaratError(
                f"This tree has more than {MAX_LEAVES} leaves. Use fewer levels, or group the "
                "values of one, as in low=lambda r: r.player_start <= 5."
            )
        return values

    return path
