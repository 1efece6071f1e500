"""Example rounds that show one rule."""

from collections.abc import Container, Sequence
from random import Random

from ..game.cards import RANKS, SUITS, VALUES, Card, Hand, deck
from ..game.round import Round
from ..game.rules import Rules
from ..game.shoe import play_from_top
from .decisions import Choice, all_decisions, non_natural_totals, player_starts


def example(rules: Rules, choice: Choice) -> Round | None:
    """A round that reaches one of Player's totals or Banker's cells, if these rules lead there."""
    return random_round(rules, choice, Random(0)) if all_decisions(rules)[choice].reached else None


def random_round(rules: Rules, choice: Choice, random: Random) -> Round:
    """Any round that comes to this choice, which must be one that is reached."""

    def pick(count: int, totals: Container[int]) -> list[Card]:
        while True:
            cards = random.choices(deck(rules.ranks), k=count)
            if sum(card.value for card in cards) % 10 in totals:
                return cards

    if isinstance(choice, int):
        player_totals, banker_totals, third = [choice], non_natural_totals(rules), None
    else:
        player_totals, banker_totals, third = player_starts(rules, choice), [choice[0]], choice[1]
    while True:
        player, banker = pick(2, player_totals), pick(2, banker_totals)
        fifth, sixth = pick(1, range(10) if third is None else [third]), pick(1, range(10))
        shoe = [player[0], banker[0], player[1], banker[1], *fifth, *sixth]
        if max(map(shoe.count, shoe)) <= rules.decks:  # each deck has a card only once
            return play_from_top(shoe, rules)


def six_cards(
    ranks: Sequence[str], player_start: int, banker_start: int, fifth: int, sixth: int
) -> Hand | None:
    """Cards of these ranks that give these two-card totals and later values, if there are any."""
    held = {VALUES[rank] for rank in ranks}
    firsts = [
        next((v for v in (usual, *range(10)) if {v, (start - v) % 10} <= held), None)
        for start, usual in ((player_start, 0), (banker_start, 9))
    ]
    player, banker = firsts
    if player is None or banker is None or not {fifth, sixth} <= held:
        return None
    values = [player, banker, (player_start - player) % 10, (banker_start - banker) % 10]
    hand: list[Card] = []
    for value, suit in zip([*values, fifth, sixth], "♠♥♦♣♥♠", strict=True):
        # A repeated value takes another suit or rank, so that one deck can supply the cards.
        fitting = [rank for rank in reversed(ranks) if VALUES[rank] == value]
        suited = [Card(rank, each) for rank in fitting for each in (suit, *SUITS)]
        hand.append(min(suited, key=hand.count))
    return Hand(hand)


def card_worth(value: int) -> Card:
    """A card with this value, for where only values are known."""
    return Card("K" if value == 0 else RANKS[value - 1])
