"""Rows that fit the header, but could be a summary just as well as rounds.

A summary has no cards, names each winner once, and differs from any rounds beside it.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import dropwhile, groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from ..files.sheets import Row
from ..files.workbooks import UNSAVED
from .hands import could_be_played, is_blank, without_point_zero

_NUMBER = re.compile(r"\W*(n ?= ?)?\d|\|[| /]*$|正")  # the last two are tally marks
_TIME_OR_DATE = re.compile(r"\d:\d\d|\d[-/]\w+[-/]\d")
_COUNT_HEADING = re.compile(
    r"(?i)counts?|freq(uency)?|tally|observed|totals|summary|次[数數]|probability|ties?|tie total"
    r"|size|n|0|proportion"  # as pandas and R name them
)
_ROUND_HEADING = re.compile(r"(?i)(round|hand|game|deal|coup)[ _]?(no\.?|number|id|#)?")
_LABEL_HEADING = re.compile(r"(?i)no\.?|#|id|shoe|table")
_UP = {1, 2, 3}  # from one round's number to the next: two rounds may be missing


class Entry(NamedTuple):
    """A round's row. `winner` is "" if it has cards, or could not be read."""

    place: int
    row: Row
    winner: str
    written: str

    @property
    def spelt_out(self) -> bool:
        """Whether the winner is written as Banker, and not as B."""
        return len(self.written) > 2


Entries = Sequence[Entry]
_place, _line = attrgetter("place"), attrgetter("row.line")


@lru_cache(maxsize=2**12)
def could_be_count(cell: str) -> bool:
    """Whether a cell could be a count or a share, however it is written."""
    if not _NUMBER.match(cell):
        return cell == UNSAVED
    return not (_TIME_OR_DATE.search(cell) or could_be_played(cell))


def find_summary(headings: Sequence[str], spare: Sequence[int], entries: Entries) -> Entries:
    """The first rows that could be a summary. The `spare` columns are no part of a round."""
    if not entries:
        return []
    numbering = [at for at in spare if _is_numbering(headings[at], entries, at)]
    is_numbered = any(_ROUND_HEADING.fullmatch(headings[at]) for at in numbering)
    for at in spare:
        if at in numbering:
            groups = _out_of_order(entries, at)
        else:
            groups = _set_apart(headings[at], entries, at, is_numbered)
        others = [each for each in spare if each != at]
        for group in groups:
            is_labelled = at in numbering and _has_a_label(group, entries[1:2], at)
            if is_labelled or _is_like_a_summary(group, entries, others):
                return next(_runs(group, _place))
        is_count = at not in numbering and _COUNT_HEADING.fullmatch(headings[at])
        if is_count and _all_differ(entries, at, is_numbered):
            return entries
        if (at in numbering or not is_numbered) and (found := _counts_of_rounds_above(entries, at)):
            return found
    return []


def _is_numbering(heading: str, entries: Entries, at: int) -> bool:
    if len(entries) > 3 and set(_steps(entries[:4], at)) in ({1}, {-1}):
        return True
    cells = [without_point_zero(each.row.cell(at)) for each in entries[:4]]
    begins = len(cells) > 3 or cells[0] == "1" or cells == ["3", "2", "1"]
    goes_on = set(_steps(entries[:2], at)) <= {*_UP, -1, None}
    return bool(_ROUND_HEADING.fullmatch(heading)) and begins and goes_on


def _out_of_order(entries: Entries, at: int) -> Iterator[Entries]:
    """Rows whose number follows neither neighbour's, and a block's last rows from one of them."""
    steps = list(_steps(entries, at))
    usual = {-1} if steps[:1] == [-1] else _UP
    strays = [
        each
        for each, around in zip(entries, pairwise([None, *steps, None]), strict=True)
        if usual.isdisjoint(around)
    ]
    yield from _runs(strays if steps else [], _place)
    places = {each.place for each in strays if each.row.cell(at)}
    for block in _runs(entries, _line):
        if len(ending := list(dropwhile(lambda each: each.place not in places, block[-3:]))) > 1:
            yield ending


def _has_a_label(rows: Entries, usual: Entries, at: int) -> bool:
    """Whether a few rows have a word, such as Overall, where the round's number goes."""

    def words(entries: Entries) -> set[str]:
        cells = (each.row.cell(at).lower() for each in entries if each.winner)
        return {"".join(filter(str.isalpha, cell)) for cell in cells if not is_blank(cell)}

    return len(rows) <= 3 and bool(words(rows) - words(usual) - {""})


def _set_apart(heading: str, entries: Entries, at: int, is_numbered: bool) -> Iterator[Entries]:
    """Rows that stand apart: by their spelling, by a number here, or as a block of their own."""
    is_by_winner = len(entries) == 3 and entries[0].row.cells[0] == entries[0].written
    if is_by_winner or not all(each.spelt_out for each in entries):
        yield [each for each in entries if each.spelt_out and each.row.cell(at)]
    may_be_label = len(entries) > 3 or _LABEL_HEADING.fullmatch(heading)
    if may_be_label and all(step in (0, 1) for step in _steps(entries, at)):
        return
    with_counts = [each for each in entries if could_be_count(each.row.cell(at))]
    if len(with_counts) < len(entries) or not is_numbered:
        yield with_counts
    if not is_numbered:
        for block in _runs(entries, _line):
            if all(could_be_count(each.row.cell(at)) for each in block[:2]):
                yield block


def _is_like_a_summary(group: Entries, entries: Entries, others: Sequence[int]) -> bool:
    """Whether neighbours name each winner once: in all, set after set, or for each label."""
    if not group or not all(each.winner for each in group):
        return False
    if len(group) == 1:  # one row could be any slip, unless it is the last and is written otherwise
        is_unlike = len(entries) == 1 or (group[0].spelt_out and not entries[-2].spelt_out)
        return group[0] is entries[-1] and is_unlike
    if any(len(run) == 1 for run in _runs(group, _place)):
        return False
    if re.fullmatch("(bp)+|(pb)+", "".join(each.winner[0] for each in group).replace("t", "")):
        return True
    for columns in ([], *([each] for each in others), others[:2]):
        keys = {(tuple(map(each.row.cell, columns)), each.winner) for each in group}
        if len(group) == len(keys) >= 2 * len({label for label, _ in keys}):
            return True
    return False


def _all_differ(entries: Entries, at: int, is_numbered: bool) -> bool:
    """Whether no two rows are the same but for this column or, if numbered, in their winner."""
    rows = [each for each in entries if each.winner]
    if is_numbered:
        return len({each.winner for each in rows}) == len(entries)
    return len({each.row.cells[:at] + each.row.cells[at + 1 :] for each in rows}) == len(entries)


def _counts_of_rounds_above(entries: Entries, at: int) -> Entries:
    """A block's last two or three rows, if they count its rounds or all the rounds so far."""
    so_far: Counter[str] = Counter()
    for block in _runs(entries, _line):
        here = Counter(each.winner for each in block)
        so_far += here
        for size in (3, 2):
            last = block[-size:]
            goes_on = set(_steps(block[-size - 1 :], at)) <= {-1, 0, 1}
            if not goes_on and (_are_counts(last, at, here) or _are_counts(last, at, so_far)):
                return last
    return []


def _are_counts(rows: Entries, at: int, won: Counter[str]) -> bool:
    """Whether each has its winner's count, share or percentage. `won` includes these rows."""
    numbers = {
        each.winner: float(found[0].replace(",", "."))
        for each in rows
        if each.winner and (found := re.match(r"\d*[.,]?\d+", each.row.cell(at)))
    }
    if (rounds := won.total() - len(rows)) < 3 or len(numbers) < len(rows):
        return False
    return any(
        all(abs(numbers[winner] - (won[winner] - 1) * scale) <= error for winner in numbers)
        for scale, error in ((1, 0), (1 / rounds, 0.01), (100 / rounds, 1))
    )


def _runs(entries: Entries, number: Callable[[Entry], int]) -> Iterator[Entries]:
    """Rows whose places, or whose lines, follow one another."""
    for _, run in groupby(enumerate(entries), lambda each: number(each[1]) - each[0]):
        yield [entry for _, entry in run]


def _steps(entries: Entries, at: int) -> Iterator[int | None]:
    """How far this column's number goes up from row to row. It may follow a word: Hand 7."""
    cells = (without_point_zero(each.row.cell(at)) for each in entries)
    numbered = ((cell, re.fullmatch(r"\D*(\d{1,12})", cell)) for cell in cells)
    for (above, first), (below, second) in pairwise(numbered):
        if first and second:
            yield int(second[1]) - int(first[1])
        else:
            yield 0 if above == below else None
