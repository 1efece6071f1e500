"""Sample spaces that also say how the first four cards pair up."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations, product
from typing import Any

import numpy as np

from ..game.cards import VALUES, cards
from ..game.round import Round
from ..game.rules import Rules
from .composition import Composition
from .enumeration import Space
from .weights import Weights, add_last_two_cards, openings, weighted_rounds

# By whether Player has a pair, Banker has, both are of one rank, and either is of one suit too.
# The built-in bets read no more of the cards than that, so one deal can stand for all of its kind.
_EXAMPLES = {
    (False, False, False, False): "2h 3h 4h 5h",
    (True, False, False, False): "2h 3h 2s 5h",
    (True, False, False, True): "2h 3h 2h 5h",
    (False, True, False, False): "2h 3h 4h 3s",
    (False, True, False, True): "2h 3h 4h 3h",
    (True, True, False, False): "2h 3h 2s 3s",
    (True, True, False, True): "2h 3h 2h 3s",
    (True, True, True, False): "2h 2h 2s 2s",
    (True, True, True, True): "2h 2h 2h 2s",
}


def space_with_pairs(rules: Rules, shoe: Composition) -> Space:
    """The rounds with `player_pair` and `banker_pair`."""
    merged: dict[tuple[bool, bool], Any] = {}
    for (player, banker, _, _), weights in _case_weights(shoe).items():
        merged[player, banker] = merged.get((player, banker), 0) + weights
    return [each for pairs in merged for each in _space(rules, merged[pairs], None, pairs)]


def space_for_built_in_bets(rules: Rules, shoe: Composition) -> Space:
    """The rounds with example cards, which are right only in how they pair up."""
    by_cards = {cards(f"{_EXAMPLES[k]} K K"): each for k, each in _case_weights(shoe).items()}
    return [each for hand in by_cards for each in _space(rules, by_cards[hand], hand, None)]


def _space(rules: Rules, weights: Weights, *details: Any) -> Iterator[tuple[Round, int]]:
    for each, weight in weighted_rounds(rules, weights):
        fields = each.player_start, each.banker_start, each.player_third, each.banker_third
        yield Round(rules, *fields, *details), weight


@lru_cache(maxsize=8)
def _case_weights(shoe: Composition) -> dict[tuple[bool, bool, bool, bool], Weights]:
    by_suit = np.array(shoe.known_cards("rank"), dtype=object).reshape(4, -1)
    shoe, used = Composition.of_counts(shoe.cards, shoe.replacement), 0 if shoe.replacement else 1
    starts, ranks = openings(tuple(VALUES.values())), by_suit.sum(axis=0)
    weights = starts.weights(tuple(ranks), shoe)
    player, player_other, banker, banker_other = starts.hands.T
    player_pair, banker_pair = player == player_other, banker == banker_other
    same_rank = player_pair & banker_pair & (player == banker)

    # For each rank, the ways to deal a pair, a pair of two suits, and two such pairs.
    two_suits = list(permutations(range(4), 2))
    any_pair = np.maximum(ranks * (ranks - used), 1)
    one_mixed: Any = sum(by_suit[a] * by_suit[b] for a, b in two_suits)
    two_mixed: Any = sum(
        by_suit[a]
        * by_suit[b]
        * (by_suit[c] - used * (a, b).count(c))
        * (by_suit[d] - used * (a, b).count(d))
        for (a, b), (c, d) in product(two_suits, repeat=2)
    )
    unsuited = weights
    for is_pair, rank in ((player_pair, player), (banker_pair, banker)):
        unsuited = np.where(is_pair, unsuited // any_pair[rank] * one_mixed[rank], unsuited)
    unsuited = np.where(same_rank, two_mixed[player], unsuited).astype(weights.dtype)

    found = {}
    for kind in _EXAMPLES:
        fits = (player_pair == kind[0]) & (banker_pair == kind[1]) & (same_rank == kind[2])
        part = np.where(fits, weights - unsuited if kind[3] else unsuited, 0)
        found[kind] = add_last_two_cards(shoe, starts, part)
    return found
