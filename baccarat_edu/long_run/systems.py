"""Betting systems: the well-known ones, and all that a student's own may see."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from ..game.labels import Label, StrictTuple, Winner
from ..game.numbers import Amount


@dataclass(frozen=True)
class Progression:
    """A sequence of stakes, in table minimums. A bettor starts at step 0. A tie moves nothing."""

    stake: Callable[[int], int]
    after_a_win: Callable[[int], int]
    after_a_loss: Callable[[int], int]

    def choices(self, bet: str, minimum: int, balances: list[int]) -> Iterator[tuple[str, int]]:
        """Each bet and its stake. The caller adds to `balances` after each round."""
        step = 0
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


_amount = lru_cache(maxsize=4096)(Amount)


class Bet(Label):
    """The name of a bet. `spellings` holds the names of the bets at this table."""


class EachRound(StrictTuple[Any]):
    _error = (
        "Winners, stakes and gains have an entry for each round, so they are never {}. "
        "Compare with a list, as in past.winners[-2:] == ['tie', 'tie']."
    )


@dataclass(frozen=True, eq=False)
class Past:
    """The evening so far, as a betting system sees it. It holds nothing about the cards to come.

    Attributes:
        minimum: The table's smallest stake.
        maximum: The table's largest stake.
        bankroll: The chips brought to the table.

    >>> def until_ahead(past):
    ...     return None if past.gain > 0 else ("player", past.minimum)
    >>> compare_systems(until_ahead, evenings=20, seed=1).summary().best.tolist()
    [0.1]
    """

    minimum: Amount
    maximum: Amount
    bankroll: Amount
    _on_offer: tuple[str, ...]
    # The casino adds to these lists after each round. Money is in whole units, `_scale` to a chip.
    _scale: int
    _balances: list[int]  # the first is the bankroll
    _bets: list[str]
    _stakes: list[int]
    _winners: list[Winner]

    @property
    def balance(self) -> Amount:
        """The chips in hand."""
        return self._chips(self._balances[-1])

    @property
    def gain(self) -> Amount:
        """The evening's gain so far; negative when behind."""
        return self._chips(self._balances[-1] - self._balances[0])

    @property
    def rounds(self) -> int:
        """How many rounds have been dealt."""
        return len(self._stakes)

    @property
    def last_bet(self) -> str | None:
        """The name of the last round's bet; None at first."""
        if not self.rounds:
            return None
        name = Bet(self._bets[-1])
        vars(name)["spellings"] = self._on_offer
        return name

    @property
    def last_stake(self) -> Amount:
        """What was really staked last round, within the limits; 0 at first."""
        return self._chips(self._stakes[-1] if self.rounds else 0)

    @property
    def last_gain(self) -> Amount:
        """What the last round gained; 0 at first."""
        return self._chips(self._balances[-1] - self._balances[-2] if self.rounds else 0)

    @property
    def last_winner(self) -> Winner | None:
        """Who won the last round; None at first."""
        return self._winners[-1] if self.rounds else None

    @property
    def winners(self) -> tuple[Winner, ...]:
        """The winners so far. Test a streak as `past.winners[-2:] == ["tie", "tie"]`."""
        return EachRound(self._winners)

    @property
    def stakes(self) -> tuple[Amount, ...]:
        """What was really staked in each round so far."""
        return EachRound(map(self._chips, self._stakes))

    @property
    def gains(self) -> tuple[Amount, ...]:
        """The gain in each round so far."""
        return EachRound(self._chips(new - old) for old, new in pairwise(self._balances))

    def _chips(self, units: int) -> Amount:
        return _amount(units, self._scale)

    def __repr__(self) -> str:
        return (
            f"Past(rounds={self.rounds}, balance={self.balance}, gain={self.gain}, "
            f"last_stake={self.last_stake}, last_gain={self.last_gain}, "
            f"last_winner={self.last_winner!r})"
        )


System = Callable[[Past], object]
