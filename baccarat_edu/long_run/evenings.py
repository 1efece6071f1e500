"""Playing one betting system through one evening's rounds."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..game.bets import Bet, Gain, is_built_in
from ..game.errors import BaccaratError, quoted
from ..game.labels import Winner
from ..game.numbers import Amount, as_fraction
from ..game.round import Round
from ..odds.open_cards import same_answer
from ..table.boxes import box_for
from ..table.limits import Limits
from .systems import Past, Progression, System

_CENTS = 100
_ROUNDS_ASKED_TWICE = 20_000


class Evening(NamedTuple):
    """One system's evening. `gain` and `staked` are in the casino's whole units."""

    path: NDArray[np.float64]  # the gain so far after each round, in chips
    gain: int
    staked: int
    broke: bool
    limited: bool


class Casino:
    """What each bet pays on each of some rounds, in units so small that no gain is rounded."""

    def __init__(
        self, rounds: Iterable[Round], boxes: Mapping[str, Bet], limits: Limits, bankroll: Amount
    ) -> None:
        self._boxes, self._amounts = boxes, (limits.minimum, limits.maximum, bankroll)
        self._winners: list[Winner] = []
        self._first_stakes: dict[int, list[int]] = {}  # by the system's id; empty if it left
        gains: dict[str, list[Gain]] = {name: [] for name in boxes}
        for dealt in rounds:
            self._winners.append(dealt.winner)
            for name, box in boxes.items():
                gains[name].append(box.gain(dealt))
                if not is_built_in(box.gain) and len(self._winners) <= _ROUNDS_ASKED_TWICE:
                    same_answer(gains[name][-1], box.gain(dealt))
        self.constant_bets = [boxes[name] for name, each in gains.items() if len(set(each)) == 1]
        denominators = {gain.denominator for each in gains.values() for gain in each}
        self._cent = math.lcm(*denominators, (bankroll * _CENTS).denominator)
        self.scale = _CENTS * self._cent
        self._gain_on_a_cent = {
            name: [gain.numerator * self._cent // gain.denominator for gain in each]
            for name, each in gains.items()
        }
        self._amounts_in_units = [int(amount * self.scale) for amount in self._amounts]

    def evening(self, system: Progression | System, bet: str, indexes: Sequence[int]) -> Evening:
        """Play the rounds with these indexes, until the system leaves or is broke."""
        minimum, maximum, bankroll = self._amounts_in_units
        balance, balances, limited = bankroll, [bankroll], False
        bets: list[str] = []
        stakes: list[int] = []
        winners: list[Winner] = []
        if isinstance(system, Progression):
            choices = system.choices(bet, minimum, balances)
        else:
            past = Past(
                *self._amounts, tuple(self._boxes), self.scale, balances, bets, stakes, winners
            )
            choices = self._ask(system, past)
        for index, (bet, stake) in zip(indexes, choices, strict=False):
            if stake > maximum or stake > balance or 0 < stake < minimum:
                stake, limited = max(minimum, min(stake, maximum, balance)), True
            cents = stake // self._cent
            balance += cents * self._gain_on_a_cent[bet][index]
            bets.append(bet)
            stakes.append(cents * self._cent)
            balances.append(balance)
            winners.append(self._winners[index])
            if balance < minimum:
                break
        if self._first_stakes.setdefault(id(system), stakes[:1]) != stakes[:1]:
            raise BaccaratError(
                "A system must begin every evening with the same stake, and this one did not. A "
                "variable outside the function keeps its value, so reset any such one under "
                "`if past.rounds == 0:`. If it chooses at random, give a fixed stake there."
            )
        path = np.array([(each - bankroll) / self.scale for each in balances[1:]])
        return Evening(path, balance - bankroll, sum(stakes), balance < minimum, limited)

    def _ask(self, system: System, past: Past) -> Iterator[tuple[str, int]]:
        """Each bet that a user's system chooses, and its stake in whole units."""
        while (choice := system(past)) is not None:
            if not isinstance(choice, tuple | list) or len(choice) != 2:
                raise BaccaratError(
                    "A system returns a bet and an amount, such as ('player', 5), or None to "
                    f"leave, not {quoted(choice)}."
                )
            bet, given = choice
            if not isinstance(bet, str) or bet not in self._boxes:
                bet = box_for(self._boxes, bet).name
            amount = given if isinstance(given, Fraction) or type(given) is int else _amount(given)
            if amount is None or amount.numerator < 0:
                raise BaccaratError(
                    "A stake must be a number above zero, or 0 to sit the round out, not "
                    f"{quoted(given)}."
                )
            units = int(amount.numerator) * self.scale // int(amount.denominator)
            yield bet, max(units, 1) if amount else 0


def _amount(given: object) -> Fraction | None:
    if isinstance(given, float) and math.isfinite(given):
        return Fraction(str(round(given, 9)))  # or 0.7 + 0.1 would be cut down to 0.79
    return None if isinstance(given, str) and "%" in given else as_fraction(given)
