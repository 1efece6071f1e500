"""An exercise whose answer is a bet that the student invents."""

import reprlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from math import inf, sqrt
from numbers import Rational
from typing import Any

import baccarat_edu as bac
from baccarat_edu.course.marking import Exercise

Gain = Callable[[Any], Any]
Chances = dict[Fraction, Fraction]


@dataclass(frozen=True)
class DesignedBet(Exercise):
    """Any bet is right whose house edge is `edge`, and whose standard deviation is in `spread`."""

    edge: Fraction = Fraction(0)
    leeway: Fraction = Fraction(0)
    spread: tuple[float, float] = (0, inf)

    def is_blank(self, given: Any) -> bool:
        with suppress(Exception):  # objection() reports it
            return super().is_blank(given) or gain_function(given)(bac.deal(seed=0)) is ...
        return False

    def objection(self, given: Any) -> str:
        if not callable(gain_function(given)):
            return (
                "The answer is a function. "
                "Give the check your function's name, with no brackets after it."
            )
        try:
            gains = distribution_of(given)
            edge_and_spread(gains)  # a payout may be too large for a float
        except Exception as error:
            found = f"The house edge of your bet cannot be found. {type(error).__name__}: {error}"
            return "\n".join([found, *getattr(error, "__notes__", [])])
        if max(gains) <= 0:
            return "A bet must sometimes win, but yours has a gain above 0 in no round."
        if min(gains) != -1:
            return (
                "A bet must sometimes lose its stake, and never lose more. So its lowest gain "
                f"must be -1, but yours is {float(min(gains)):g}."
            )
        return ""

    def same(self, given: Any, target: Any) -> bool:
        return self.solved_for(given) == self.solved_for(target)

    def evidence(self, given: Any) -> str:
        gains = distribution_of(given)
        edge, spread = edge_and_spread(gains)
        found = f"Your bet's house edge is {float(edge):.3%}"
        if self.spread != (0, inf):
            found += f", and its standard deviation is {spread:.3f}"
        if abs(edge - self.edge) <= self.leeway:
            return f"{found}."
        return f"{found}. {self.next_step(gains)}"

    def next_step(self, gains: Chances) -> str:
        """What to change in a bet with the wrong edge: the payout, or the event as well."""
        edge, _ = edge_and_spread(gains)
        winnings = sum(gain * chance for gain, chance in gains.items() if gain > 0)
        if winnings + edge <= self.edge:
            return (
                "It loses so rarely that no payout gives the right edge. Make it lose more often."
            )
        return "Pay more for a win." if edge > self.edge else "Pay less for a win."

    def solved_for(self, bet: Any) -> str | None:
        """Which quantity the designer has made equal to the edge."""
        gains = distribution_of(bet)
        edge, spread = edge_and_spread(gains)
        chance_of_a_win = sum(chance for gain, chance in gains.items() if gain > 0)
        if abs(edge - self.edge) <= self.leeway:
            if spread < self.spread[0]:
                return "the edge, with too small a spread"
            if spread > self.spread[1]:
                return "the edge, with too large a spread"
            return "the edge"
        if abs(-edge - self.edge) <= self.leeway:
            return "the bettor's gain"
        if abs(edge + chance_of_a_win - self.edge) <= self.leeway:
            return "the edge if winners lost their stake"
        return None


def bet_on(event: Callable[[Any], bool], edge: Fraction, extra: int = 0) -> Gain:
    """The bet on an event that has this house edge, if no `extra` chip is paid."""
    pays = (1 - edge) / bac.exact_odds().probability(event) - 1 + extra
    return lambda r: pays if event(r) else -1


def gain_function(bet: Any) -> Any:
    """A student may give a `bac.Bet` in place of its function."""
    return getattr(bet, "gain", bet)


def as_gain(value: Any) -> Fraction:
    """The number that a student's function returned."""
    if not isinstance(value, bool):
        if isinstance(value, Rational):
            return Fraction(int(value.numerator), int(value.denominator))
        with suppress(TypeError, ValueError):
            return Fraction(str(float(value)))
    raise TypeError(
        f"It returns {reprlib.repr(value)} for some rounds. "
        "Return a number in every case: the payout for a win, and -1 for a loss."
    )


def distribution_of(bet: Any) -> Chances:
    gain = gain_function(bet)
    chances: Chances = {}
    for value, chance in bac.exact_odds().distribution(lambda r: gain(r)).items():
        number = as_gain(value)
        chances[number] = chances.get(number, 0) + Fraction(chance)
    return chances


def edge_and_spread(gains: Chances) -> tuple[Fraction, float]:
    mean = Fraction(sum(gain * chance for gain, chance in gains.items()))
    return -mean, sqrt(sum((gain - mean) ** 2 * chance for gain, chance in gains.items()))
