"""Pearson's test of recorded winners against the exact odds."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..game.display import Displayable
from ..game.errors import BaccaratError, counted
from ..game.numbers import Exact
from ..game.rules import Rules, rules_or_standard
from ..odds.exact import exact_odds
from .given import counts_from

MIN_EXPECTED = 5  # the usual condition for trusting the chi-squared curve
LEVEL = 0.05
_MAX_SUMMED = 1000  # rounds; only a game with hardly any ties gets near it


@dataclass(frozen=True, repr=False)
class Fit(Displayable):
    """How far the counts lie from those expected, and how often chance goes as far.

    Attributes:
        observed: The count of each winner.
        expected: The count that the exact odds expect.
        statistic: Pearson's chi-squared.
        p_value: The chance of a statistic at least as large, if the dealing is fair.
        exact: Whether `p_value` is a sum over every possible count, and not read from the curve.
        rules: The game whose odds were tested.

    >>> goodness_of_fit("BPPTB").observed
    {'banker': 2, 'player': 2, 'tie': 1}
    """

    observed: dict[str, int]
    expected: dict[str, Exact]
    statistic: float
    p_value: float
    exact: bool
    rules: Rules

    @property
    def rounds(self) -> int:
        """How many rounds were tested."""
        return sum(self.observed.values())

    @property
    def summary(self) -> str:
        """The statistic and the p-value, as a sentence."""
        p_value = "p-value < 0.0001" if self.p_value < 0.0001 else f"p-value = {self.p_value:#.2g}"
        method = "summed exactly" if self.exact else "2 degrees of freedom"
        return f"Chi-squared = {self.statistic:,.2f}, {p_value} ({method})."

    @property
    def verdict(self) -> str:
        """What may be concluded, at the 5% level."""
        if self.p_value < LEVEL:
            return (
                f"Fair dealing gives a gap this large less than {LEVEL:.0%} of the time. "
                "Check the shuffling and the recording. If another game was dealt, give rules=."
            )
        if self.exact:
            return (
                "Chance can explain this gap, but so few rounds can show only a very large fault."
            )
        return "Chance can explain this gap. That does not prove that the dealing is fair."

    def _heading(self) -> str:
        game = "the standard rules" if self.rules == Rules() else self.rules
        return f"{counted(self.rounds, 'round')}, tested against {game}"

    def __repr__(self) -> str:
        rows = [
            f"{name.title():<6}  {count:>10,}  {self.expected[name]:>12,.1f}"
            for name, count in self.observed.items()
        ]
        heading = f"{'Winner':<6}  {'Observed':>10}  {'Expected':>12}"
        return "\n".join([self._heading(), heading, *rows, self.summary, self.verdict])


def goodness_of_fit(rounds: Any, rules: Rules | None = None) -> Fit:
    """Test how often each side won against the exact odds, by Pearson's chi-squared.

    `rounds` is a history, winners in order, or their counts as a dict or from `value_counts()`.
    Without `rules`, the game is the one that the rounds were dealt by, or else the standard one.
    A dict and `value_counts()` do not remember the game.

    >>> round(goodness_of_fit({"banker": 470, "player": 425, "tie": 105}).p_value, 3)
    0.311
    """
    rounds = list(rounds) if isinstance(rounds, Iterator) else rounds
    counts = counts_from(rounds)
    if not (total := counts.total()):
        raise BaccaratError("There are no rounds to test. Give at least one.")
    rules = _own_rules(rounds) if rules is None else dealing(rules_or_standard(rules))
    odds = exact_odds(rules)
    observed = {name: counts[name] for name in odds.counts}
    expected = {name: Exact(total * count, odds.total) for name, count in odds.counts.items()}
    if not all(expected.values()):
        raise BaccaratError(f"The test needs three possible winners, and {rules} has fewer.")
    means = [float(each) for each in expected.values()]
    statistic = float(sum((observed[name] - mean) ** 2 / mean for name, mean in expected.items()))
    exact = min(means) < MIN_EXPECTED and total <= _MAX_SUMMED
    # With 2 degrees of freedom, the area under the chi-squared curve beyond x is exp(-x / 2).
    p_value = _exact_p_value(total, means, statistic) if exact else math.exp(-statistic / 2)
    return Fit(observed, expected, statistic, p_value, exact, rules)


def dealing(rules: Rules) -> Rules:
    """These rules without their payouts and cut card, which do not affect the odds of a winner."""
    kept = ("decks", "player_draws_on", "banker_draws_on", "naturals", "ranks")
    return Rules(**{name: getattr(rules, name) for name in kept})


def _own_rules(rounds: Any) -> Rules:
    own = getattr(rounds, "attrs", {}).get("rules")  # a set, for files of several games
    own = own or {each.rules for each in rounds if hasattr(each, "rules")}
    games = set(map(dealing, [own] if isinstance(own, Rules) else own or [Rules()]))
    if len(games) > 1:
        raise BaccaratError(
            f"These rounds were dealt by different rules: {' and '.join(sorted(map(str, games)))}. "
            "Read and test each file alone, or choose with rules=."
        )
    return games.pop()


def _exact_p_value(total: int, means: list[float], statistic: float) -> float:
    import numpy as np
    from scipy import stats

    splits = np.array(
        [(a, b, total - a - b) for a in range(total + 1) for b in range(total - a + 1)]
    )
    chances = stats.multinomial.pmf(splits, total, np.divide(means, total))
    distances = ((splits - means) ** 2 / means).sum(axis=1)
    # The margin keeps the observed counts themselves in the sum, whatever the rounding.
    return min(1.0, float(chances[distances >= statistic * (1 - 1e-9)].sum()))
