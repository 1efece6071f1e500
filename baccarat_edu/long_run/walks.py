"""The distribution of a sum of independent steps, each a whole number."""

import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..odds.cases import Floats, Integers

_TAIL = 45  # results are followed until less than e**-45 of the probability lies beyond them
_NEGLIGIBLE = 1e-30


@dataclass(frozen=True)
class Walk:
    """Each round adds one of `gains`, until the total is under `floor` or reaches `ceiling`."""

    gains: tuple[int, ...]  # in rising order
    chances: tuple[Fraction, ...]
    floor: float = -math.inf
    ceiling: float = math.inf
    unit: Fraction = Fraction(1)  # what a gain of 1 is worth in chips

    @cached_property
    def step(self) -> int:
        """Any two gains are a whole number of steps apart."""
        return math.gcd(*(gain - self.gains[0] for gain in self.gains)) or 1

    @cached_property
    def moves(self) -> list[int]:
        """How many steps each gain lies above the least."""
        return [(gain - self.gains[0]) // self.step for gain in self.gains]

    @cached_property
    def mean(self) -> Fraction:
        return Fraction(sum(g * p for g, p in zip(self.gains, self.chances, strict=True)))

    @cached_property
    def variance(self) -> Fraction:
        squared = Walk(tuple(gain**2 for gain in self.gains), self.chances)
        return squared.mean - self.mean**2

    @cached_property
    def spacing(self) -> Fraction:
        """Totals gather in clusters this far apart: what a win is worth in place of a loss."""
        likeliest = [gain for _, gain in sorted(zip(self.chances, self.gains, strict=True))][-2:]
        gap = Fraction(abs(likeliest[-1] - likeliest[0]), 2 if 0 in self.gains else 1)
        return max(gap, Fraction(self.step))

    def may_stop(self, rounds: int) -> bool:
        return rounds * self.gains[0] < self.floor or rounds * self.gains[-1] >= self.ceiling

    def span(self, rounds: int) -> range:
        """The total moves that are not vanishingly unlikely, by Bernstein's inequality."""
        middle = rounds * (self.mean - self.gains[0]) / self.step
        reach = math.sqrt(2 * _TAIL * rounds * self.variance) / self.step + _TAIL * self.moves[-1]
        return range(
            max(0, int(middle - reach)), min(rounds * self.moves[-1], int(middle + reach)) + 1
        )


def round_by_round(walk: Walk, rounds: int, exact: bool) -> tuple[Integers, NDArray[Any]]:
    """Each possible total and its chance, round by round. If `exact`, a whole-number weight."""
    # Fractions would be slow, so exact chances are kept as whole numbers out of a power of `whole`.
    whole = math.lcm(*(chance.denominator for chance in walk.chances)) if exact else 1
    weights = [int(chance * whole) if exact else float(chance) for chance in walk.chances]
    step, moves = walk.step, walk.moves
    playing = np.ones(1, dtype=object if exact else float)
    lowest = 0  # the total that playing[0] stands for
    stopped: Counter[int] = Counter()

    def stop(chances: NDArray[Any], first: int) -> None:
        for index in chances.nonzero()[0].tolist():
            stopped[first + step * index] += chances[index] * whole ** (rounds - done)

    for done in range(1, rounds + 1):
        before, playing = playing, np.zeros(len(playing) + moves[-1], dtype=playing.dtype)
        for move, weight in zip(moves, weights, strict=True):
            playing[move : move + len(before)] += weight * before
        lowest += walk.gains[0]
        if lowest < walk.floor:
            under = math.ceil((walk.floor - lowest) / step)
            stop(playing[:under], lowest)
            playing, lowest = playing[under:], lowest + step * under
        if lowest + step * len(playing) > walk.ceiling:
            short = max(0, math.ceil((walk.ceiling - lowest) / step))
            stop(playing[short:], lowest + step * short)
            playing = playing[:short]
        if not exact and done % 16 == 0:
            kept = np.flatnonzero(playing > _NEGLIGIBLE)
            if not len(kept):
                playing = playing[:0]
                break
            playing, lowest = playing[kept[0] : kept[-1] + 1], lowest + step * int(kept[0])
    possible = np.flatnonzero(playing)
    totals = np.concatenate([np.array(list(stopped), np.int64), lowest + step * possible])
    chances = np.concatenate([np.array(list(stopped.values()), playing.dtype), playing[possible]])
    order = totals.argsort(kind="stable")
    return totals[order], chances[order]


def by_fourier_transform(walk: Walk, rounds: int) -> tuple[Integers, Floats]:
    """Each total and its chance, all rounds at once: a sum's Fourier transform is a power."""
    span = walk.span(rounds)
    size = 2 ** max(len(span), walk.moves[-1] + 1).bit_length()
    one = np.zeros(size)
    one[walk.moves] = walk.chances
    spectrum = np.fft.rfft(one)
    # Nearly every frequency becomes almost 0 at this power. Set those to 0, which is faster.
    significant = np.abs(spectrum) > math.exp(-_TAIL / rounds)
    spectrum[significant] **= rounds
    spectrum[~significant] = 0
    moves = np.arange(span.start, span.stop)
    chances = np.fft.irfft(spectrum, size)[moves % size]
    # Rounding errors grow with the power. What is no larger than they are is left out.
    kept = chances > chances.max() * max(rounds, 100) * np.finfo(float).eps
    return rounds * walk.gains[0] + walk.step * moves[kept], chances[kept] / chances[kept].sum()


def ahead_level_behind(walk: Walk, rounds: int) -> tuple[float, float, float]:
    """The chances of ending ahead, level and behind. The unlikely side is the one computed."""
    if walk.mean > 0:
        mirrored = Walk(tuple(-gain for gain in walk.gains[::-1]), walk.chances[::-1])
        return ahead_level_behind(mirrored, rounds)[::-1]
    ahead, level = upper_tail(walk, rounds)
    return ahead, level, max(1 - ahead - level, 0.0)


def upper_tail(walk: Walk, rounds: int) -> tuple[float, float]:
    """The chances of a total above 0 and of 0, for a walk that drifts down.

    They may be far smaller than a transform's rounding errors. So weight each step by
    exp(tilt * step) to make the walk fair, which brings 0 to the middle, and undo that afterwards.
    """
    gains = np.array(walk.gains) / max(-walk.gains[0], walk.gains[-1], 1)
    if gains[-1] <= 0:
        return 0.0, float(walk.chances[-1]) ** rounds if gains[-1] == 0 else 0.0
    low, high = 0.0, 600 / gains[-1]
    for _ in range(100):
        tilt = (low + high) / 2
        tilted = np.array(walk.chances, dtype=float) * np.exp(tilt * gains)
        low, high = (tilt, high) if tilted @ gains < 0 else (low, tilt)
    fair = Walk(walk.gains, tuple(map(Fraction, tilted / tilted.sum())))
    totals, chances = by_fourier_transform(fair, rounds)
    totals, chances = totals[totals >= 0], chances[totals >= 0]
    per_unit = tilt * gains[-1] / walk.gains[-1]
    chances = chances * np.exp(rounds * math.log(tilted.sum()) - per_unit * totals)
    return float(chances[totals > 0].sum()), float(chances[totals == 0].sum())
