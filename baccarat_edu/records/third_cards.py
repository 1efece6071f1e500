"""Third cards under an unknown heading. Without them, totals and winners would be wrong."""

import re
from collections.abc import Iterator, Mapping, Sequence

from ..files.sheets import Row
from ..game.round import play
from ..game.rules import Rules
from .columns import SIDES
from .hands import Held, is_blank, is_card
from .summaries import Column
from .winners import winner_named


def possible_third_cards(
    dealt: Sequence[tuple[Row, tuple[Held, ...]]], spare: Mapping[Column, int], rules: Rules
) -> Iterator[Column]:
    """If a side never draws though it should, the columns that could hold its third cards."""
    hands = [each for _, each in dealt]
    if any(_never_draws_but_should(side, hands, rules) for side in SIDES):
        for column, at in spare.items():
            cells = [row.cell(at) for row, _ in dealt]
            words = re.findall("[A-Z]?[a-z]+|[A-Z]+", str(column))  # as in playerHit, Draw or P0
            # Stakes and round numbers look like cards, but have neither such a word nor gaps.
            is_likely = any(map(winner_named, words)) or any(map(is_blank, cells))
            if is_likely and any(map(is_card, cells)):
                yield column


def _never_draws_but_should(side: str, hands: list[tuple[Held, ...]], rules: Rules) -> bool:
    if any(each[SIDES.index(side)].third is not None for each in hands):
        return False
    due = (play([p.start, b.start, 0, 0, p.third or 0, 0], rules) for p, b in set(hands))
    return any(each.player_drew if side == "player" else each.banker_drew for each in due)
