"""The drawing rules as the widgets show them: an entry for each move that a hand can face."""

from ..game.cards import Card
from ..game.rules import CELLS, THIRD_CARDS, TOTALS, Cell, Rules
from .base import State

# One of Player's totals, or a cell of Banker's table.
Entry = int | Cell


def key(entry: Entry) -> str:
    """An entry's name in the browser.

    >>> key(5), key((3, 8)), key((6, None))
    ('player-5', 'banker-3-8', 'banker-6-stood')
    """
    if isinstance(entry, int):
        return f"player-{entry}"
    return f"banker-{entry[0]}-{'stood' if entry[1] is None else entry[1]}"


_ALL: list[Entry] = [*TOTALS, *CELLS]
ENTRIES = {key(entry): entry for entry in _ALL}
LAYOUT = {
    "totals": list(TOTALS),
    "thirds": ["stood" if third is None else third for third in THIRD_CARDS],
}


def draws(rules: Rules, entry: Entry) -> bool:
    return entry in (rules.player_draws_on if isinstance(entry, int) else rules.banker_draws_on)


def card_state(card: Card) -> State:
    return {"rank": card.rank, "suit": card.suit, "name": card.name}
