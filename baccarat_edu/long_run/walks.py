"""The distribution of a sum of independent steps, each a whole number."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..odds.cases import Integers

Floats = NDArray[np.float64]

_TAIL = 45  # results are followed until less than e**-45 of the probability lies beyond them
_NEGLIGIBLE = 1e-30


@dataclass(frozen=True)
class Walk:
    """A step is `least + step * move`, for one of `moves`. `scale` of those units make a stake."""

    scale: int
    least: int
    step: int
    moves: tuple[int, ...]
    weights: tuple[Any, ...]

    @classmethod
    def of(cls, weights: Mapping[Fraction, int]) -> "Walk":
        gains = sorted(weights)
        scale = math.lcm(*(gain.denominator for gain in gains))
        rises = [int((gain - gains[0]) * scale) for gain in gains]
        step, common = math.gcd(*rises) or 1, math.gcd(*weights.values())
        moves = tuple(rise // step for rise in rises)
        lowest_terms = tuple(weights[gain] // common for gain in gains)
        return cls(scale, int(gains[0] * scale), step, moves, lowest_terms)

    @property
    def gains(self) -> list[int]:
        return [self.least + self.step * move for move in self.moves]

    @property
    def chances(self) -> Floats:
        return np.array([weight / sum(self.weights) for weight in self.weights])

    @property
    def mean(self) -> Fraction:
        return self._moment(1)

    @property
    def variance(self) -> Fraction:
        return self._moment(2) - self._moment(1) ** 2

    @property
    def spacing(self) -> Fraction:
        """Totals gather in clusters this far apart: what a win is worth in place of a loss."""
        likeliest = [gain for _, gain in sorted(zip(self.weights, self.gains, strict=True))][-2:]
        gap = Fraction(abs(likeliest[-1] - likeliest[0]), 2 if 0 in self.gains else 1)
        return max(gap, Fraction(self.step))

    def _moment(self, power: int) -> Fraction:
        pairs = zip(self.gains, map(Fraction, self.weights), strict=True)
        return sum((g**power * w for g, w in pairs), Fraction(0)) / Fraction(sum(self.weights))

    def mirrored(self) -> "Walk":
        moves = tuple(self.moves[-1] - move for move in reversed(self.moves))
        return Walk(self.scale, -self.gains[-1], self.step, moves, self.weights[::-1])

    def span(self, rounds: int) -> range:
        """The total moves that are not vanishingly unlikely, by Bernstein's inequality."""
        middle = rounds * (self.mean - self.least) / self.step
        reach = math.sqrt(2 * _TAIL * rounds * self.variance) / self.step + _TAIL * self.moves[-1]
        return range(
            max(0, int(middle - reach)), min(rounds * self.moves[-1], int(middle + reach)) + 1
        )

    def width(self, rounds: int) -> int:
        span = self.span(rounds)
        return span.stop - span.start


def stepwise(
    walk: Walk, rounds: int, floor: int | None, ceiling: int | None, exact: bool
) -> tuple[Integers, NDArray[Any]]:
    """Each possible total and its chance, for a walk that stops under `floor` or at `ceiling`.

    If `exact`, chances are whole numbers out of sum(walk.weights) ** rounds.
    """
    weights, whole = (walk.weights, sum(walk.weights)) if exact else (walk.chances, 1)
    alive = np.ones(1, dtype=object if exact else float)
    lowest = 0  # the total that alive[0] stands for
    stopped: dict[int, Any] = {}

    def stop(chances: NDArray[Any], first: int) -> None:
        for place in chances.nonzero()[0].tolist():
            total = first + walk.step * place
            stopped[total] = stopped.get(total, 0) + chances[place] * whole ** (rounds - done)

    for done in range(1, rounds + 1):
        before, alive = alive, np.zeros(len(alive) + walk.moves[-1], dtype=alive.dtype)
        for move, weight in zip(walk.moves, weights, strict=True):
            alive[move : move + len(before)] += weight * before
        lowest += walk.least
        if floor is not None and lowest < floor:
            under = -((lowest - floor) // walk.step)
            stop(alive[:under], lowest)
            alive, lowest = alive[under:], lowest + walk.step * under
        if ceiling is not None:
            short = max(0, -((lowest - ceiling) // walk.step))
            stop(alive[short:], lowest + walk.step * short)
            alive = alive[:short]
        if not exact and done % 16 == 0:
            kept = np.flatnonzero(alive > _NEGLIGIBLE)
            if not len(kept):
                alive = alive[:0]
                break
            alive, lowest = alive[kept[0] : kept[-1] + 1], lowest + walk.step * int(kept[0])
    possible = np.flatnonzero(alive)
    totals = np.concatenate([np.array(list(stopped), np.int64), lowest + walk.step * possible])
    chances = np.concatenate([np.array(list(stopped.values()), alive.dtype), alive[possible]])
    order = totals.argsort(kind="stable")
    return totals[order], chances[order]


def transformed(walk: Walk, rounds: int) -> tuple[Integers, Floats]:
    """Each total and its chance, all rounds at once: a sum's Fourier transform is a power."""
    span = walk.span(rounds)
    size = 2 ** max(len(span), walk.moves[-1] + 1).bit_length()
    one = np.zeros(size)
    one[list(walk.moves)] = walk.chances
    spectrum = np.fft.rfft(one)
    # Nearly every frequency dies away, and raising it to the power would be most of the work.
    lasting = np.abs(spectrum) > math.exp(-_TAIL / rounds)
    spectrum[lasting] **= rounds
    spectrum[~lasting] = 0
    moves = np.arange(span.start, span.stop)
    chances = np.fft.irfft(spectrum, size)[moves % size]
    # Rounding errors grow with the power. What is no larger than they are is left out.
    real = chances > chances.max() * max(rounds, 100) * np.finfo(float).eps
    return rounds * walk.least + walk.step * moves[real], chances[real] / chances[real].sum()


def upper_tail(walk: Walk, rounds: int) -> tuple[float, float]:
    """The chances of a total above 0 and of 0, for a walk that drifts down.

    They may be far smaller than a transform's rounding errors. So weight each step by
    exp(tilt * step) to make the walk fair, which brings 0 to the middle, and undo that afterwards.
    """
    gains = np.array(walk.gains) / max(-walk.least, walk.gains[-1], 1)
    if gains[-1] <= 0:
        return 0.0, float(walk.chances[-1] ** rounds) if gains[-1] == 0 else 0.0
    low, high = 0.0, 600 / gains[-1]
    for _ in range(100):
        tilt = (low + high) / 2
        tilted = walk.chances * np.exp(tilt * gains)
        low, high = (tilt, high) if tilted @ gains < 0 else (low, tilt)
    totals, chances = transformed(replace(walk, weights=tuple(tilted.tolist())), rounds)
    totals, chances = totals[totals >= 0], chances[totals >= 0]
    per_unit = tilt * gains[-1] / walk.gains[-1]
    chances = chances * np.exp(rounds * math.log(tilted.sum()) - per_unit * totals)
    return float(chances[totals > 0].sum()), float(chances[totals == 0].sum())
