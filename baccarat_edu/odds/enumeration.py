"""The sample space of a round, and the definition of probability.

The equally likely outcomes are the orders in which six cards can leave the shoe: for six decks,
312 × 311 × ... × 307 of them. That is too many to list. But a round depends only on the two
starting totals and the values of the fifth and sixth cards. So we list those 10,000 cases, and
give each a weight: the number of orders that lead to it.

The loops here are the definition. `exact_odds` gets the same weights from faster code.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from ..game.round import Round, play
from ..game.rules import Rules
from .composition import Composition

VALUES = range(10)

Case = tuple[int, int, int, int]  # Player's start, Banker's start, the fifth card, the sixth
Space = list[tuple[Round, int]]  # each round that can happen, with its weight
Tally = dict[Any, int]  # each value of a quantity, with its weight


def probability(event: Callable[[Round], bool], space: Space) -> Fraction:
    """The number of outcomes in which the event happens, over the number of all outcomes."""
    favourable = sum(weight for dealt, weight in space if event(dealt))
    return Fraction(favourable, sum(weight for _, weight in space))


def tally(quantity: Callable[[Round], Any], space: Space) -> Tally:
    """The number of outcomes in which a quantity has each of its values."""
    weights: Tally = defaultdict(int)
    for dealt, weight in space:
        weights[quantity(dealt)] += weight
    return weights


def sample_space(rules: Rules, shoe: Composition) -> Space:
    """Every round that the shoe can give, with its weight."""
    weights: dict[Round, int] = defaultdict(int)
    for (player, banker, fifth, sixth), ways in count_orders(shoe).items():
        # Only a hand's total matters, so we pretend that its two cards are that total and a 0.
        # Cases that differ only in cards that are not drawn give the same round.
        weights[play([player, banker, 0, 0, fifth, sixth], rules)] += ways
    return [(dealt, weight) for dealt, weight in weights.items() if weight]


def count_orders(shoe: Composition) -> dict[Case, int]:
    """The weight of each case. The rules play no part.

    If `left[value]` cards of a value are in the shoe, the next card has it in that many ways.
    """

    def deal_two(left: Sequence[int]) -> Iterator[tuple[int, int, int, Sequence[int]]]:
        """Yield (first value, second value, number of ways, counts left) for two cards."""
        for one in VALUES:
            after = shoe.take(left, one)  # the ten counts, without that card
            for other in VALUES:
                yield one, other, left[one] * after[other], shoe.take(after, other)

    # The count is the same in whichever order the hands get their cards.
    ways: dict[Case, int] = defaultdict(int)
    for player_1, player_2, player_ways, after_player in deal_two(shoe.values):
        for banker_1, banker_2, banker_ways, after_banker in deal_two(after_player):
            for fifth, sixth, last_ways, _ in deal_two(after_banker):
                case = (player_1 + player_2) % 10, (banker_1 + banker_2) % 10, fifth, sixth
                ways[case] += player_ways * banker_ways * last_ways
    return ways
