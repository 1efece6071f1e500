"""Third cards under an unknown heading. Without them, totals and winners would be wrong."""

import re
from collections.abc import Sequence

from ..game.rules import Rules
from .columns import SIDES
from .hands import Held, dealt_again, holds_cards
from .summaries import Column, Entry, is_round_heading, out_of_order
from .winners import winner_named


def never_draws_but_should(side: str, hands: Sequence[tuple[Held, ...]], rules: Rules) -> bool:
    if any(each[SIDES.index(side)].third is not None for each in hands):
        return False
    due = (dealt_again(p.start, p.third, b.start, rules) for p, b in set(hands))
    return any(each.player_drew if side == "player" else each.banker_drew for each in due)


def could_hold_third_cards(entries: Sequence[Entry], column: Column) -> bool:
    cells = {each.cell(column) for each in entries if each.has_cards}
    is_numbering = is_round_heading(column) or not any(out_of_order(entries, column))
    words = re.findall("[A-Z]?[a-z]+|[A-Z]+", str(column))  # as in playerHit or Draw
    is_likely = any(map(winner_named, words)) or (len(cells) > 1 and not is_numbering)
    return is_likely and any(map(holds_cards, cells))
