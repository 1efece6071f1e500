"""Rounds made to order, to show a rule at work."""

from collections.abc import Sequence

from ..game.cards import RANKS, SUITS, VALUES, Card, Hand
from ..game.round import Round
from ..game.rules import Rules
from ..game.settings import Cell
from ..game.shoe import play_from_top


def example(rules: Rules, choice: int | Cell) -> Round | None:
    """A round that reaches one of Player's totals or Banker's cells, if these rules lead there."""
    if isinstance(choice, int):
        starts, third = [(choice, each) for each in (4, *open_totals(rules))], None
    else:
        banker, third = choice
        drew = third is not None
        totals = [each for each in open_totals(rules) if rules.player_draws(each) == drew]
        middle = len(totals) // 2  # first, as the most ordinary
        starts = [(each, banker) for each in totals[middle:] + totals[:middle]]
    usual = [value for value in (2, 4, *range(10)) if value in map(VALUES.get, rules.ranks)]
    later = [usual[0] if third is None else third, 4 if 4 in usual else usual[0]]
    for start in starts:
        if shoe := six_cards(rules.ranks, *start, *later):
            return play_from_top(shoe, rules)
    return None


def six_cards(
    ranks: Sequence[str], player_start: int, banker_start: int, fifth: int, sixth: int
) -> Hand | None:
    """Cards of these ranks that give these two-card totals and later values, if there are any."""
    rank_worth = {VALUES[rank]: rank for rank in ranks}
    firsts = [
        next((v for v in (liked, *range(10)) if {v, (start - v) % 10} <= rank_worth.keys()), None)
        for start, liked in ((player_start, 0), (banker_start, 9))
    ]
    player, banker = firsts
    if player is None or banker is None or not {fifth, sixth} <= rank_worth.keys():
        return None
    values = [player, banker, (player_start - player) % 10, (banker_start - banker) % 10]
    hand: list[Card] = []
    for value, suit in zip([*values, fifth, sixth], "♠♥♦♣♥♠", strict=True):
        # A repeated rank takes another suit, so that one deck can supply the cards.
        suited = [Card(rank_worth[value], each) for each in (suit, *SUITS)]
        hand.append(min(suited, key=hand.count))
    return Hand(hand)


def card_worth(value: int) -> Card:
    """A card with this value, for where only values are known."""
    return Card("K" if value == 0 else RANKS[value - 1])


def open_totals(rules: Rules) -> list[int]:
    """The two-card totals that do not end the round."""
    return [total for total in range(10) if total not in rules.naturals]
