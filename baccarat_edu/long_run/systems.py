"""Betting systems: the well-known ones, and all that a student's own may see."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import pairwise

from ..game.labels import Winner
from ..game.numbers import Amount
from ..table.limits import Limits


@dataclass(frozen=True)
class Progression:
    """A sequence of stakes, in table minimums. A bettor starts at step 0. A tie moves nothing."""

    stake: Callable[[int], int]
    after_a_win: Callable[[int], int]
    after_a_loss: Callable[[int], int]

    def choices(self, bet: str, minimum: int, ledger: "Ledger") -> Iterator[tuple[str, int]]:
        step, balances = 0, ledger.balances
        while True:
            yield bet, minimum * self.stake(step)
            if gain := balances[-1] - balances[-2]:
                step = self.after_a_win(step) if gain > 0 else self.after_a_loss(step)


@cache
def _fibonacci(step: int) -> int:
    # Steps are taken one at a time, so the cache keeps this shallow.
    return 1 if step < 2 else _fibonacci(step - 1) + _fibonacci(step - 2)


PROGRESSIONS = {
    "flat": Progression(lambda n: 1, lambda n: 0, lambda n: 0),
    "martingale": Progression(lambda n: 2**n, lambda n: 0, lambda n: n + 1),
    "paroli": Progression(lambda n: 2**n, lambda n: (n + 1) % 3, lambda n: 0),
    "fibonacci": Progression(_fibonacci, lambda n: max(n - 2, 0), lambda n: n + 1),
    "dalembert": Progression(lambda n: n + 1, lambda n: max(n - 1, 0), lambda n: n + 1),
}


@dataclass(slots=True)
class Ledger:
    """One evening so far. Money is in whole units, `scale` to a chip: exact, and quick."""

    scale: int
    balances: list[int]  # at the start, and after each round
    stakes: list[int] = field(default_factory=list)
    winners: list[Winner] = field(default_factory=list)
    last_bet: str | None = None


_amount = lru_cache(maxsize=4096)(Amount)


class Past:
    """The evening so far, as a betting system sees it. It holds nothing about the cards to come.

    >>> def until_ahead(past):
    ...     return None if past.gain > 0 else ("player", past.minimum)
    >>> compare_systems(until_ahead, evenings=20, seed=1).summary().best.tolist()
    [0.1]
    """

    __slots__ = ("_ledger", "_limits")

    def __init__(self, ledger: Ledger, limits: Limits) -> None:
        self._ledger, self._limits = ledger, limits

    @property
    def minimum(self) -> Amount:
        """The table's smallest stake."""
        return self._limits.minimum

    @property
    def maximum(self) -> Amount:
        """The table's largest stake."""
        return self._limits.maximum

    @property
    def bankroll(self) -> Amount:
        """The chips brought to the table."""
        return self._chips(self._ledger.balances[0])

    @property
    def balance(self) -> Amount:
        """The chips in hand."""
        return self._chips(self._ledger.balances[-1])

    @property
    def gain(self) -> Amount:
        """The evening's gain so far; negative when behind."""
        return self._chips(self._ledger.balances[-1] - self._ledger.balances[0])

    @property
    def rounds(self) -> int:
        """How many rounds have been dealt."""
        return len(self._ledger.stakes)

    @property
    def last_bet(self) -> str | None:
        """The name of the last round's bet; None at first."""
        return self._ledger.last_bet

    @property
    def last_stake(self) -> Amount:
        """What was really staked last round, within the limits; 0 at first."""
        return self._chips(self._ledger.stakes[-1] if self.rounds else 0)

    @property
    def last_gain(self) -> Amount:
        """What the last round gained; 0 at first."""
        balances = self._ledger.balances
        return self._chips(balances[-1] - balances[-2] if self.rounds else 0)

    @property
    def last_winner(self) -> Winner | None:
        """Who won the last round; None at first."""
        return self._ledger.winners[-1] if self.rounds else None

    @property
    def winners(self) -> tuple[Winner, ...]:
        """The winner of each round so far."""
        return tuple(self._ledger.winners)

    @property
    def stakes(self) -> tuple[Amount, ...]:
        """What was really staked in each round so far."""
        return tuple(map(self._chips, self._ledger.stakes))

    @property
    def gains(self) -> tuple[Amount, ...]:
        """The gain in each round so far."""
        return tuple(self._chips(new - old) for old, new in pairwise(self._ledger.balances))

    def _chips(self, units: int) -> Amount:
        return _amount(units, self._ledger.scale)

    def __repr__(self) -> str:
        return (
            f"Past(rounds={self.rounds}, balance={self.balance}, gain={self.gain}, "
            f"last_stake={self.last_stake}, last_gain={self.last_gain}, "
            f"last_winner={self.last_winner!r})"
        )


System = Callable[[Past], object]
