"""Naive counts of the rounds that come to a choice, and random rules to try them on."""

import math
from collections import Counter
from itertools import product

from hypothesis import strategies as st

import baccarat_edu as bac
from tests import naive

CELLS = [(total, third) for total in range(8) for third in (None, *range(10))]

edited_rules = st.builds(
    bac.Rules,
    decks=st.sampled_from([1, 2, 6, 8, 28, 1000, math.inf]),
    player_draws_on=st.frozensets(st.integers(0, 7)),
    banker_draws_on=st.lists(st.booleans(), min_size=88, max_size=88).map(
        lambda moves: [cell for cell, draws in zip(CELLS, moves, strict=True) if draws]
    ),
)


def ways(values, decks):
    """The orders in which cards of these values can leave a full shoe."""
    found = 1
    for place, value in enumerate(values):
        copies = 16 if value == 0 else 4
        found *= copies if decks == math.inf else copies * decks - values[:place].count(value)
    return found


def all_ways(decks):
    return 52**6 if decks == math.inf else math.perm(52 * decks, 6)


def rounds(decks, starts, banker_starts, fifths, player_draws, banker_draws):
    """Sequences by winner, and by (Player's final total, Banker's start), for these openings."""
    winners, totals = Counter(), Counter()
    for start, banker_start, first, second in product(starts, banker_starts, range(10), range(10)):
        opening = (first, second, (start - first) % 10, (banker_start - second) % 10)
        for rest in product(fifths, range(10)):
            player, banker = naive.play(opening + rest, player_draws, banker_draws)
            count = ways(opening + rest, decks)
            winners[naive.winner(sum(player) % 10, sum(banker) % 10)] += count
            totals[sum(player) % 10, banker_start] += count
    return winners, totals


def in_cell(decks, cell, player_draws, banker_draws_here):
    """`rounds`, for those that reach one cell of Banker's table."""
    total, third = cell
    starts = [start for start in range(8) if player_draws(start) == (third is not None)]
    fifths = range(10) if third is None else [third]
    return rounds(decks, starts, [total], fifths, player_draws, lambda *_: banker_draws_here)
