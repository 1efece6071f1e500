"""How betting systems fared."""

import math
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from ..analysis.explain import chance_in_words
from ..game.display import Displayable
from ..game.errors import BaccaratError, counted, quoted
from ..game.numbers import Amount
from ..game.rules import Rules
from ..game.shoe import Seed
from .evenings import Evening
from .simulation import Z_95

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


HEADINGS = [
    *("System", "Ahead", "Broke", "Worst", "Median", "Best"),
    *("Mean gain", "Mean staked", "Loss ÷ staked"),
]


class SystemResults(Displayable):
    """One betting system's evenings, from `compare_systems(...)[name]`.

    Beside its `name`, it has `staked` and `gain`: exact totals over all the evenings.

    >>> compare_systems("flat", evenings=20, seed=1)["flat"].staked
    200.00
    """

    def __init__(
        self, name: str, evenings: list[Evening], rounds: int, scale: int, note: str
    ) -> None:
        self.name = name
        self.staked = Amount(sum(each.staked for each in evenings), scale)
        self.gain = Amount(sum(each.gain for each in evenings), scale)
        self._evenings, self._rounds, self._scale = evenings, rounds, scale
        self._heading = (
            f"{name}, over {counted(len(evenings), 'evening')}: "
            f"staked {self.staked}, gained {self.gain}{note}"
        )

    def evenings(self) -> "pd.DataFrame":
        """A row an evening. It is `limited` if a stake was raised or cut to fit the limits."""
        import pandas as pd

        types = {"rounds": int, "staked": float, "gain": float, "broke": bool, "limited": bool}
        rows = [
            (len(e.path), e.staked / self._scale, e.gain / self._scale, e.broke, e.limited)
            for e in self._evenings
        ]
        numbers = pd.RangeIndex(1, len(rows) + 1, name="evening")
        return pd.DataFrame(rows, numbers, list(types)).astype(types)

    def paths(self) -> "pd.DataFrame":
        """The gain so far: a row for each round from 0, and a column for each evening."""
        import pandas as pd

        gains = np.zeros((len(self._evenings), self._rounds + 1))
        for row, each in zip(gains, self._evenings, strict=True):
            row[1:] = each.gain / self._scale
            row[1 : len(each.path) + 1] = each.path
        rounds = pd.RangeIndex(self._rounds + 1, name="round")
        return pd.DataFrame(gains.T, rounds, self.evenings().index, copy=False)

    def _summary(self) -> dict[str, Any]:
        frame = self.evenings()
        ratio = float(-self.gain / self.staked) if self.staked else math.nan
        # A ratio's standard error, from how far each evening is from losing that share exactly.
        spread = (frame.gain + ratio * frame.staked).std() * math.sqrt(len(frame))
        margin = Z_95 * spread / float(self.staked) if self.staked else math.nan
        return {
            "ahead": (frame.gain > 0).mean(),
            "broke": frame.broke.mean(),
            "limited": frame.limited.mean(),
            "worst": frame.gain.min(),
            "median": frame.gain.median(),
            "best": frame.gain.max(),
            "mean_gain": frame.gain.mean(),
            "mean_staked": frame.staked.mean(),
            "loss_per_stake": ratio,
            "margin": margin if margin > 1e-12 else math.nan,  # evenings all alike show no spread
        }

    def __repr__(self) -> str:
        return _as_text(self._heading, [self])


class ComparedSystems(Mapping[str, SystemResults], Displayable):
    """A mapping from each betting system's name to its results, all from the same cards.

    Its `rules` and `seed` give those cards again.

    >>> list(compare_systems(evenings=20, seed=1))
    ['flat', 'martingale', 'paroli', 'fibonacci', 'dalembert']
    """

    def __init__(
        self, results: dict[str, SystemResults], heading: str, rules: Rules, seed: Seed
    ) -> None:
        self.rules, self.seed = rules, seed
        self._results, self._heading = results, heading

    def __getitem__(self, name: str) -> SystemResults:
        if not isinstance(name, str) or name not in self._results:
            raise _NoSuchSystem(
                f"No system called {quoted(name)} was compared, only {', '.join(map(repr, self))}."
            )
        return self._results[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    def summary(self) -> "pd.DataFrame":
        """The systems side by side.

        It returns a row a system: the shares of evenings `ahead`, `broke` and `limited`; the
        `worst`, `median` and `best` gain; `mean_gain` and `mean_staked`; and `loss_per_stake`,
        which is total loss over total staked, with its 95% `margin`.
        """
        import pandas as pd

        rows = [each._summary() for each in self.values()]
        return pd.DataFrame(rows, pd.Index(list(self), name="system"))

    def fan_chart(self) -> "Figure":
        """Draw the spread of the gain as the evening goes on, in a panel for each system."""
        figure: Figure = self._view("plot", "fan")
        return figure

    def final_distribution(self) -> "Figure":
        """Draw a histogram of the evenings' gains, in a panel for each system."""
        figure: Figure = self._view("plot", "final")
        return figure

    def __repr__(self) -> str:
        return _as_text(self._heading, list(self.values()))


class _NoSuchSystem(BaccaratError, KeyError):
    """A KeyError too, as a mapping's `in` and `get` expect."""

    def __str__(self) -> str:
        return str(self.args[0])


def rows_in_words(systems: list[SystemResults]) -> list[list[str]]:
    """A row under HEADINGS for each system that played."""
    rows = []
    for each in systems:
        if each._evenings:
            found = each._summary()
            ratio = f"{found['loss_per_stake']:.2%}" if each.staked else "no bets"
            ratio += "" if math.isnan(found["margin"]) else f"\u00a0±\u00a0{found['margin']:.2%}"
            shares = [chance_in_words(found[name], 1) for name in ("ahead", "broke")]
            sums = ("worst", "median", "best", "mean_gain", "mean_staked")
            rows.append([each.name, *shares, *(f"{found[name]:,.2f}" for name in sums), ratio])
    return rows


def _as_text(heading: str, systems: list[SystemResults]) -> str:
    rows = rows_in_words(systems)
    widths = [max(map(len, column)) for column in zip(HEADINGS, *rows, strict=True)]
    lines = [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])
        for row in [HEADINGS, *rows]
    ]
    return "\n".join([heading, *lines]) if rows else heading
