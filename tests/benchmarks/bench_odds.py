"""The three probabilities of a shoe that has not been seen before."""

import random

import baccarat_edu as bac
from tests.benchmarks.timing import SIX_DECKS, Result, best_seconds, enumeration_baseline

SHOES, REPEATS = 2000, 5


def results():
    pick = random.Random(1).randrange
    shoes = [[[n - pick(12) for n in SIX_DECKS] for _ in range(SHOES)] for _ in range(REPEATS)]

    def work(run):
        for shoe in shoes[run]:
            odds = bac.exact_odds(shoe=shoe)
            _ = odds.banker, odds.player, odds.tie

    each, baseline = best_seconds(work, REPEATS) / SHOES, enumeration_baseline()
    measured = f"{each * 1e6:.0f} µs, against {baseline:.3f} s"
    yield Result("`exact_odds`, a new shoe", measured, baseline / each, 2000)
