"""What the headings of a record mean."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from ..files.sheets import Row
from ..game.errors import BaccaratError, quoted
from .hands import could_be_played, is_blank, without_point_zero
from .winners import normalize_text, winner_named

SIDES = ("player", "banker")
EVERY_FILE = "It applies to every file, so read other layouts apart."  # of columns=
SAMPLE = 500  # rows that settle what the headings leave open
BRACKETED = re.compile(r"(.*?)\s*[(\[=]\s*(\d)[)\]]?")

_YES, _NO = ("1", "true", "yes", "y", "x", "×", "✓", "✔"), ("0", "false", "no", "n")
_WINNER = re.compile(
    r"(the|game|round|hand)?(win+ers?|results?|outcomes?|whowon|whowins|wonby|winning(hand|side))"
    r"|结果|結果|赢家|贏家|胜方|勝方|胜负|勝負"
)
_SIDE = "(?:(?P<player>player|punto|p|[闲閒閑]家?)|(?P<banker>banker|bank|banco|b|[庄莊]家?))s?"
_NOTE = re.compile(r"\(.*\)|\[.*\]")
_THIRD = re.compile(r"(?i)(3rd|third)( card)?|card ?3")
_PARTS = {
    "hand": "hands?|cards?|handcards|手?牌",
    "total": "(hand|final)?(total|score|points?|value|sum)|点数?|點數?",
    "0": "(card|c|牌)?0",
    "1": "(card|c|牌)?1|(1st|first)(card)?",
    "2": "(card|c|牌)?2|(2nd|second)(card)?",
    "3": "(card|c|牌)?3|(3rd|third)(card)?",
    "bare": "",
}


class Columns(NamedTuple):
    """Where a row keeps each part of a round. `hands` and `totals` are Player's, then Banker's."""

    winners: tuple[int, ...] = ()
    hands: tuple[tuple[int, ...], ...] = ()
    totals: tuple[int, ...] = ()
    ticks: tuple[tuple[str, int], ...] = ()  # in a tally sheet, each winner's own column
    bracketed: bool = False  # each hand ends with its total, as in K 4 (4)

    @property
    def used(self) -> list[int]:
        return [*self.winners, *chain(*self.hands), *self.totals, *(i for _, i in self.ticks)]


@lru_cache(maxsize=1024)
def meaning(heading: str) -> tuple[str, str] | None:
    """Whose column this is and which part it holds, or None for an extra one.

    >>> meaning("Player's 3rd card"), meaning("banker_hand"), meaning("Result (B/P/T)")
    (('player', '3'), ('banker', 'hand'), ('winner', 'result'))
    """
    # = and % stay, so that a legend's P=1 is not the heading P1, and Banker % is not a hand.
    word = re.sub(r"[^\w=%]|_", "", _NOTE.sub("", normalize_text(heading[:80]))).strip("=")
    if _WINNER.fullmatch(word):
        return "winner", word
    for part, spelt in _PARTS.items():
        for pattern in (f"{_SIDE}({spelt})", f"({spelt}){_SIDE}"):
            if found := re.fullmatch(pattern, word):
                return ("player" if found["player"] else "banker"), part
    return None


def renamed(headings: Sequence[str], given: Mapping[str, str]) -> list[str]:
    """The headings as `columns=` changes them, by their text or by their number from 1."""
    width = max([len(headings), *(int(key) for key in given if re.fullmatch(r"\d{1,3}", key))])
    padded = [*headings, *[""] * (width - len(headings))]
    return [
        given.get(normalize_text(each), given.get(str(number), each))
        for number, each in enumerate(padded, 1)
    ]


def column_name(header: Row, index: int) -> str | int:
    """A column's heading if `columns=` accepts it, or else its number, which affects all files."""
    heading = header.cell(index)
    needs_number = heading in header.cells[:index] or re.search(r"^\d*$|[,=]", heading)
    return index + 1 if needs_number else heading


def is_header(cells: Sequence[str]) -> bool:
    """Whether these headings include a Winner column, or a column for each hand."""
    owners = {found[0] for found in map(meaning, cells) if found}
    if "winner" in owners:
        return True
    has_count = any(winner_named(cell) and after.isdigit() for cell, after in pairwise(cells))
    if has_count and winner_named(cells[0]):
        return False  # such as P,,Banker,46: a round with a summary beside it
    # A line of winners names both hands too, but over and over or by their initials.
    winners = sum(bool(winner_named(cell)) for cell in cells)
    listing = winners > 2 or (winners == len(cells) and len(cells[0]) == 1)
    spelt_out = any(len(cell) > 1 and cell.isalpha() for cell in cells)
    return owners == set(SIDES) and (not listing or (spelt_out and bool(tally_columns(cells))))


def winners_by_column(cells: Sequence[str]) -> dict[int, str]:
    return {i: winner for i, cell in enumerate(cells) if (winner := winner_named(cell))}


def tally_columns(headings: Sequence[str]) -> tuple[tuple[str, int], ...]:
    """The three winners' columns, if each has just one."""
    if "tie" not in map(winner_named, headings):
        headings = ["tie" if cell.lower() == "ties" else cell for cell in headings]
    named = tuple((winner, i) for i, winner in winners_by_column(headings).items())
    return named if len(named) == len(dict(named)) == 3 else ()


def is_ticked(cell: str) -> bool | None:
    """Whether a tally's cell is ticked, or None if it holds something else."""
    mark = without_point_zero(normalize_text(cell))
    if mark in _YES:
        return True
    return False if mark in _NO or is_blank(mark) else None


def columns_of(
    where: str, header: Row, headings: Sequence[str], sample: Sequence[Sequence[str]]
) -> Columns:
    """The columns under the renamed headings, given the first rows. `where` begins an error."""

    def column(*indexes: int) -> list[str]:
        return [row[i] for row in sample for i in indexes if i < len(row) and row[i]]

    beside = [winner_named(each) for each in headings if each][1:]
    initials_alone = not sample and all(len(each) < 2 for each in headings[1:])
    if beside and all(beside) and (len(set(beside)) < len(beside) or initials_alone):
        raise BaccaratError(
            f"{where}: The rounds run across, or are missing. Put each in a row below the header."
        )
    indexes = _indexes_by_meaning(where, header, headings)
    hands = tuple(_hand(where, indexes[side], headings) for side in SIDES)
    hands = hands if all(hands) else ()
    totals = tuple(indexes[side]["total"] for side in SIDES if "total" in indexes[side])
    totals = totals if len(totals) == 2 else ()
    # Beside a Winner column, Result may be what became of a bet.
    named = indexes["winner"]
    offered = [named[word] for word in sorted(named, key=lambda w: (w != "winner", "w" not in w))]
    winners = tuple([i for i in offered if any(map(winner_named, column(i)))] or offered[:1])

    cells = column(*chain(*hands))
    if ticks := tally_columns(headings):
        if not (winners or any(could_be_played(c) and not winner_named(c) for c in cells)):
            return Columns(ticks=ticks)
        marks = cells or column(*(i for _, i in ticks))
        if any(map(is_ticked, marks)) and None not in map(is_ticked, marks):
            return Columns(winners, totals=totals, ticks=ticks)
    if winners and not ticks and all(indexes[side].keys() == {"bare"} for side in SIDES):
        unsplit = max(map(len, hands)) == 1 and all(len(row) <= len(headings) for row in sample)
        if unsplit and cells and all(re.fullmatch("[0-9]", cell) for cell in cells):
            return Columns(winners, totals=hands[0] + hands[1])
    if not (winners or hands or totals):
        raise BaccaratError(
            f"{where}: No round can be read under {quoted(headings)}. A table needs a Winner "
            "column, or both hands, or both totals. A tally needs Player, Banker and Tie. "
            "If this line is a title or a key, delete it."
        )
    # Unless every hand ends so, the 9 of K 4 (9) is a third card.
    ends = [BRACKETED.fullmatch(cell[:40]) for cell in cells if could_be_played(cell)]
    return Columns(winners, hands, totals, bracketed=bool(ends) and all(ends))


def _indexes_by_meaning(
    where: str, header: Row, headings: Sequence[str]
) -> dict[str, dict[str, int]]:
    """The column of each part that the winner, Player and Banker have."""
    indexes: dict[str, dict[str, int]] = defaultdict(dict)
    for index, heading in enumerate(headings):
        found = meaning(heading)
        if _THIRD.fullmatch(heading) and headings.count(heading) == len(SIDES):
            hand_on_its_left = headings[index - 1].partition(" ")[0]
            found = meaning(f"{hand_on_its_left} card 3")
        if found and (first := indexes[found[0]].setdefault(found[1], index)) != index:
            are_alike = normalize_text(header.cell(first)) == normalize_text(header.cell(index))
            names = (i + 1 if are_alike else column_name(header, i) for i in (index, first))
            raise BaccaratError(
                f"{where}: {quoted(headings[first])} (column {first + 1}) and {quoted(heading)} "
                f"(column {index + 1}) are read as the same heading. If there is a second list of "
                "rounds, move it below the first. If not, rename a column, as in Player card 3, "
                "or leave one out, as well as any before: "
                f"{' or '.join(f'columns={ {name: None} }' for name in names)}. {EVERY_FILE}"
            )
    return indexes


def _hand(where: str, parts: dict[str, int], headings: Sequence[str]) -> tuple[int, ...]:
    numbered = tuple(parts[card] for card in "0123" if card in parts)
    if len(numbered) > 3:
        names = quoted([headings[i] for i in numbered])
        raise BaccaratError(f"{where}: {names} make four cards. Rename the one that is no card.")
    if "1" in parts and ("0" in parts or "2" in parts):
        return numbered
    start = parts.get("hand", parts.get("bare"))
    if start is None:
        return ()
    if "3" in parts:
        return start, parts["3"]
    # A heading merged across three cards leaves two blank ones after it.
    merged = not any(headings[start + 1 : start + 3]) and "" in headings[1:-1]
    return (start, start + 1, start + 2) if merged else (start,)
