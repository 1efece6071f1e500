"""Rounds made to order, to show a rule at work."""

from collections.abc import Sequence

from ..game.cards import RANKS, SUITS, VALUES, Card, Hand
from ..game.round import Round
from ..game.rules import Rules
from ..game.shoe import play_from_top
from .decisions import Choice, all_decisions, window


def example(rules: Rules, choice: Choice) -> Round | None:
    """A round that reaches one of Player's totals or Banker's cells, if these rules lead there."""
    decision = all_decisions(rules)[choice]
    if not decision.reached:
        return None
    held, third = window(decision), decision.player_third
    other = (held[len(held) // 2].total - (third or 0)) % 10  # the middle is the most ordinary
    starts = (decision.total, other) if decision.hand == "player" else (other, decision.total)
    usual = [value for value in (2, 4, *range(10)) if value in map(VALUES.get, rules.ranks)]
    later = [usual[0] if third is None else third, 4 if 4 in usual else usual[0]]
    shoe = six_cards(rules.ranks, *starts, *later)
    return play_from_top(shoe, rules) if shoe else None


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
