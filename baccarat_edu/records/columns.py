"""What the headings of a record mean."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from ..game.errors import BaccaratError, quoted
from .hands import is_blank, whole
from .winners import folded, winner_named

SIDES = ("player", "banker")

_WINNER = re.compile(
    r"(the|game|round|hand)?(win+ers?|results?|outcomes?|whowon|whowins|winning(hand|side))"
    r"|结果|結果|赢家|贏家|胜方|勝方|胜负|勝負"
)
_SIDE = "(?:(?P<player>player|punto|p|[闲閒閑]家?)|(?P<banker>banker|bank|banco|b|[庄莊]家?))s?"
_NOTE = re.compile(r"\(.*\)|\[.*\]")
_PARTS = {
    "hand": "hands?|cards?|handcards|手?牌",
    "total": "(hand|final)?(total|score|points?|value|sum)|点数?|點數?",
    "1": "(card|c|牌)?1|(1st|first)(card)?",
    "2": "(card|c|牌)?2|(2nd|second)(card)?",
    "3": "(card|c|牌)?3|(3rd|third)(card)?",
    "bare": "",
}


@dataclass(frozen=True)
class Columns:
    """Where a row keeps each part of a round. `hands` and `totals` are Player's, then Banker's."""

    winners: tuple[int, ...]
    hands: tuple[tuple[int, ...], ...]
    totals: tuple[int, ...]
    ticks: tuple[tuple[str, int], ...] = ()  # in a tally sheet, each winner's own column


@lru_cache(maxsize=1024)
def meaning(heading: str) -> tuple[str, str] | None:
    """Whose column this is and which part it holds, or None for an extra one.

    >>> meaning("Player's 3rd card"), meaning("banker_hand"), meaning("Result (B/P/T)")
    (('player', '3'), ('banker', 'hand'), ('winner', 'result'))
    """
    word = re.sub(r"[\W_]", "", _NOTE.sub("", folded(heading[:80])))
    if _WINNER.fullmatch(word):
        return "winner", word
    for part, spelt in _PARTS.items():
        for pattern in (f"{_SIDE}({spelt})", f"({spelt}){_SIDE}"):
            if found := re.fullmatch(pattern, word):
                return ("player" if found["player"] else "banker"), part
    return None


def is_header(cells: Sequence[str]) -> bool:
    """Whether these headings name a winner or both hands."""
    named = [found for found in map(meaning, cells) if found]
    owners = {owner for owner, _ in named}
    if "winner" in owners:
        return True
    # A line of winners names both hands too, but over and over or by their initials.
    winners = sum(bool(winner_named(cell)) for cell in cells)
    listing = winners > 2 or (winners == len(cells) and len(cells[0]) == 1)
    spelt_out = any(len(cell) > 1 and cell.isalpha() for cell in cells)
    return owners == set(SIDES) and (not listing or (spelt_out and bool(_tally_columns(cells))))


def _tally_columns(headings: Sequence[str]) -> tuple[tuple[str, int], ...]:
    """The three winners' columns, if each has just one."""
    named = tuple((found, at) for at, cell in enumerate(headings) if (found := winner_named(cell)))
    return named if len(named) == len(dict(named)) == 3 else ()


def ticked(cell: str) -> bool | None:
    """Whether a cell of a tally sheet is ticked, or None if it holds something else."""
    word = whole(folded(cell))
    if is_blank(word) or word in ("0", "false", "no", "n"):
        return False
    return word in ("1", "true", "yes", "y", "x", "×", "✓", "✔") or None


def columns_of(headings: Sequence[str], sample: Sequence[Sequence[str]] = ()) -> Columns:
    """The columns under these headings. Some rows settle what the headings leave open."""
    places: dict[str, dict[str, int]] = defaultdict(dict)
    for place, heading in enumerate(headings):
        if found := meaning(heading):
            owner, part = found
            if part in places[owner]:
                raise BaccaratError(
                    f"Two columns are headed {quoted(heading)}, and a row holds one round. "
                    "Rename one, or move its rounds below the others."
                )
            places[owner][part] = place

    def column(place: int) -> list[str]:
        return [row[place] for row in sample if place < len(row) and row[place]]

    # Beside a Winner column, Result may be what became of a bet.
    offered = tuple(places["winner"].values())
    winners = tuple(each for each in offered if any(map(winner_named, column(each))))
    winners = (
        winners or tuple(sorted(offered, key=lambda each: "w" not in headings[each].lower()))[:1]
    )

    ticks = () if winners else _tally_columns(headings)
    under_hands = [cell for winner, place in ticks if winner != "tie" for cell in column(place)]
    no_cards = sum(ticked(cell) is not None or cell.isdigit() for cell in under_hands)
    if ticks and 2 * no_cards >= len(under_hands):
        return Columns((), (), (), ticks)

    hands = tuple(_hand(places[side], headings) for side in SIDES)
    totals = tuple(places[side]["total"] for side in SIDES if "total" in places[side])
    if all(places[side].keys() == {"bare"} for side in SIDES):
        bare = tuple(places[side]["bare"] for side in SIDES)
        cells = column(bare[0]) + column(bare[1])
        plain = all(len(row) <= len(headings) for row in sample) and max(map(len, hands)) == 1
        if winners and plain and cells and all(re.fullmatch("[0-9]", cell) for cell in cells):
            hands, totals = (), bare
    return Columns(winners, hands if all(hands) else (), totals if len(totals) == 2 else ())


def _hand(parts: dict[str, int], headings: Sequence[str]) -> tuple[int, ...]:
    if "1" in parts and "2" in parts:
        return tuple(parts[card] for card in "123" if card in parts)
    start = parts.get("hand", parts.get("bare"))
    if start is None:
        return ()
    if "3" in parts:
        return start, parts["3"]
    # A heading merged across three cards leaves two blank ones after it.
    merged = not any(headings[start + 1 : start + 3]) and "" in headings[1:-1]
    return (start, start + 1, start + 2) if merged else (start,)
