"""A probability for each value."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ..game.display import Displayable
from ..game.numbers import Percent, format_number

if TYPE_CHECKING:
    import pandas as pd


class Distribution(Displayable, dict[Any, Percent]):
    """A dict from each possible value to its exact probability, in order if the values sort.

    >>> exact_odds(Rules(decks=1)).distribution(lambda r: r.player_pair)
    Probabilities, under Rules(decks=1)
    False: 94.1176% (16/17)
    True: 5.8824% (1/17)
    """

    _source: tuple[Any, bool] | None = None  # for the heading: the Odds, and if given= was used

    @classmethod
    def of(cls, weights: Mapping[Any, int]) -> "Distribution":
        """A distribution from each value's count."""
        values = list(weights)
        with suppress(TypeError, ValueError):
            values = sorted(values, key=lambda value: (value is not None, value))
        total = sum(weights.values())
        return cls({value: Percent(weights[value], total) for value in values})

    def to_series(self) -> "pd.Series":
        """The probabilities as floats by value, ready to plot."""
        import pandas as pd

        values = [float(value) if isinstance(value, Fraction) else value for value in self]
        return pd.Series([float(p) for p in self.values()], index=values, name="probability")

    def labels(self) -> list[str]:
        """The values as text."""
        return [format_number(each) if isinstance(each, Fraction) else str(each) for each in self]
