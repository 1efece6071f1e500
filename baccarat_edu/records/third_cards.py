"""Third cards under an unknown heading. Without them, totals and winners would be wrong."""

import re
from collections.abc import Iterator, Mapping, Sequence

from ..files.sheets import Row
from ..game.round import play
from ..game.rules import Rules
from .columns import SIDES
from .hands import Held, holds_cards
from .summaries import Column, is_round_heading
from .winners import winner_named


def possible_third_cards(
    dealt: Sequence[tuple[Row, tuple[Held, ...]]], spare: Mapping[Column, int], rules: Rules
) -> Iterator[Column]:
    """If a side never draws though it should, the columns that could hold its third cards."""
    hands = [each for _, each in dealt]
    if any(_never_draws_but_should(side, hands, rules) for side in SIDES):
        for column, at in spare.items():
            if _could_be_cards(column, [row.cell(at) for row, _ in dealt]):
                yield column


def _could_be_cards(column: Column, cells: list[str]) -> bool:
    is_numbering = any(cells == [str(first + n) for n in range(len(cells))] for first in (0, 1))
    varies = len(set(cells)) > 1 and not is_numbering and not is_round_heading(column)
    words = re.findall("[A-Z]?[a-z]+|[A-Z]+", str(column))  # as in playerHit or Draw
    return (varies or any(map(winner_named, words))) and any(map(holds_cards, cells))


def _never_draws_but_should(side: str, hands: list[tuple[Held, ...]], rules: Rules) -> bool:
    if any(each[SIDES.index(side)].third is not None for each in hands):
        return False
    due = (play([p.start, b.start, 0, 0, p.third or 0, 0], rules) for p, b in set(hands))
    return any(each.player_drew if side == "player" else each.banker_drew for each in due)
