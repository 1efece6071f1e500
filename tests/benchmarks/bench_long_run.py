"""Many shoes at once, and simulation: speed, growth and memory."""

import random
import subprocess
import sys
from collections import Counter

import numpy as np

import baccarat_edu as bac
from tests import naive
from tests.benchmarks.timing import (
    PRINT_PEAK_BYTES,
    SIX_DECKS,
    Result,
    best_seconds,
    enumeration_baseline,
)

SHOES = 100_000
ROUNDS = 5_000_000
DEALS = {"shuffled every round": (None, 100), "through a shoe": (14, 45)}

PEAK_MEMORY = f"""
import baccarat_edu as bac
assert bac.simulate(100_000_000, bac.Rules(cut_card={{cut}}), seed=1).rounds == 100_000_000
{PRINT_PEAK_BYTES}
"""


def plain_loop(rounds):
    """What a student would write, with the rules inline so that calls do not slow it."""
    shoe = [value for value, count in enumerate(SIX_DECKS) for _ in range(count)]
    sample, wins = random.Random(1).sample, Counter()
    for _ in range(rounds):
        a, b, c, d, e, f = sample(shoe, 6)
        player, banker = (a + c) % 10, (b + d) % 10
        if player < 8 and banker < 8:
            if player <= 5:
                player = (player + e) % 10
                if naive.standard_banker(banker, e):
                    banker = (banker + f) % 10
            elif banker <= 5:
                banker = (banker + e) % 10
        wins[naive.winner(player, banker)] += 1
    return wins


def seconds_a_round(rounds, cut, repeats=5):
    rules = bac.Rules(cut_card=cut)
    return best_seconds(lambda run: bac.simulate(rounds, rules, seed=run), repeats) / rounds


def growth(cut):
    """One long run against ten short ones: equal work, taken in turns, so equally disturbed."""
    long, short = [], []
    for _ in range(3):
        long.append(seconds_a_round(10 * ROUNDS, cut, repeats=1))
        short.append(sum(seconds_a_round(ROUNDS, cut, repeats=1) for _ in range(10)) / 10)
    return min(long), min(short)


def results():
    shoes = np.random.default_rng(1).binomial(SIX_DECKS, 0.5, size=(5, SHOES, 10))
    each = best_seconds(lambda run: bac.odds_of_shoes(shoes[run])) / SHOES
    yield Result(
        "`odds_of_shoes`, per shoe", f"{each * 1e6:.2f} µs", enumeration_baseline() / each, 20_000
    )

    for name, (cut, target) in DEALS.items():
        loop = best_seconds(lambda _: plain_loop(100_000)) / 100_000
        short = seconds_a_round(ROUNDS, cut)
        measured = f"{1e-6 / short:.0f} million rounds a second (the loop: {1e-6 / loop:.2f})"
        yield Result(f"`simulate`, {name}", measured, loop / short, target)

        long, short = growth(cut)
        work = f"`simulate`, {name}: time per round, 50 million against 5 million"
        yield Result(work, f"{long * 1e9:.1f} ns", long / short, 1.25, at_most=True)

        child = [sys.executable, "-c", PEAK_MEMORY.format(cut=cut)]
        peak = int(subprocess.run(child, capture_output=True, check=True).stdout) / 1e6
        work = f"`simulate`, {name}: peak memory of 100 million rounds, against 300 MB"
        yield Result(work, f"{peak:.0f} MB", peak / 300, 1, at_most=True)
