"""Rows that fit the header, but could be a summary just as well as rounds.

A summary has no cards, and gives each winner one row beside a figure. Such rows stop the reading.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from ..files.sheets import Row
from ..files.workbooks import UNSAVED
from ..game.errors import BaccaratError, quoted
from .hands import could_be_played, whole

_FIGURE = re.compile(r"\W*(n ?= ?)?\d|\|[| /]*$")  # or tally marks
_TIME_OR_DATE = re.compile(r"\d:\d|\d[-/]\w+[-/]\d")
_COUNT_HEADING = re.compile(
    r"(?i)counts?|freq(uency)?|tally|observed|totals|summary|probability|次[数數]"
)
_ROUND_HEADING = re.compile(r"(?i)(round|hand|game|deal|coup)[ _]?(no\.?|number|id|#)?")
_UP, _DOWN = {1, 2, 3}, {-1, -2, -3}  # from one round's number to the next: two may be missing

Rounds = Sequence[tuple[Row, str]]  # each row with its winner, or with "" if it has cards


def heads_counts(headings: Sequence[str]) -> bool:
    """Whether there is a heading such as Count, and none such as Round."""
    numbered = any(map(_ROUND_HEADING.fullmatch, headings))
    return any(map(_COUNT_HEADING.fullmatch, headings)) and not numbered


def is_figure(cell: str) -> bool:
    """Whether a cell could be a count or a share, however it is written."""
    is_something_else = _TIME_OR_DATE.search(cell) or could_be_played(cell)
    return cell == UNSAVED or bool(_FIGURE.match(cell) and not is_something_else)


def find_summary(
    headings: Sequence[str], spare: Sequence[int], rounds: Rounds
) -> tuple[list[int], int] | None:
    """The lines that could be a summary, and which of the `spare` columns shows it."""
    if not any(winner for _, winner in rounds):
        return None
    # Rounds that are numbered under a heading such as Round are judged by their numbers alone.
    titled = [at for at in spare if _ROUND_HEADING.fullmatch(headings[at])]
    numbered = [at for at in titled if _steps(rounds[:2], at) <= {*_UP, -1, None}]
    for at in numbered or spare:
        others = [each for each in spare if each != at]
        groups = _set_apart(rounds, at, is_numbering=at in numbered)
        found = [rows for rows in groups if _could_be_summary(rows, rounds, others)]
        if _COUNT_HEADING.fullmatch(headings[at]) and _all_differ(rounds, but_for=at):
            found.append(rounds)
        if found := found or list(_counts_of_rounds_above(rounds, at)):
            return [row.line for row, _ in found[0]], at
    return None


def check_no_summary(
    name: str, headings: Sequence[str], spare: Sequence[int], rounds: Rounds
) -> None:
    """Stop if a `spare` column, which is no part of a round, could hold a summary's figures."""
    if found := find_summary(headings, spare, rounds):
        lines, at = found
        where = f"lines {lines[0]} to {lines[-1]}" if lines[1:] else f"line {lines[0]}"
        figures = [n for n in spare if n == at or any(is_figure(r.cell(n)) for r, _ in rounds)]
        raise BaccaratError(
            f"{name}, {where}: This could be rounds, or a summary with its figures under "
            f"{quoted(headings[at] or at + 1)}. If it is rounds, give "
            f"columns={dict.fromkeys(n + 1 for n in figures)}. If it is a summary, delete it, "
            "or give the counts to goodness_of_fit as a dict."
        )


def _set_apart(rounds: Rounds, at: int, is_numbering: bool) -> Iterator[Rounds]:
    """The rows that break this column's numbering, or else those with a figure in it."""
    first_steps = _steps(rounds[:4], at)
    if is_numbering or (len(rounds) > 3 and first_steps in ({1}, {-1})):
        usual = _DOWN if first_steps <= _DOWN else _UP
        links = [False, *(_steps(pair, at) <= usual for pair in pairwise(rounds)), False]
        strays = {
            row.line
            for (row, winner), around in zip(rounds, pairwise(links), strict=True)
            if winner and not any(around) and len(rounds) > 1 and row.cell(at) != "1"
        }
        yield [(row, winner) for row, winner in rounds if row.line in strays]
        yield from (block for block in _blocks(rounds) if block[0][0].line in strays and block[1:])
    elif len(rounds) <= 3 or not _steps(rounds, at) <= {0, 1}:  # or it is a label, such as Shoe
        for some in (rounds, *_blocks(rounds)):
            yield [(row, winner) for row, winner in some if winner and is_figure(row.cell(at))]


def _could_be_summary(rows: Rounds, rounds: Rounds, others: Sequence[int]) -> bool:
    """Whether each winner comes once: in all, in one set after another, or for each label."""
    if len(rows) < 2:  # one row could be any slip, unless it is at the end
        return any(each in rounds[-3:] for each in rows)
    hands = "".join(winner[:1] or "?" for _, winner in rows if winner != "tie")
    if re.fullmatch("(bp|pb)+", hands):
        return True
    for columns in ([], *([each] for each in others), others[:2]):
        keys = [(tuple(map(row.cell, columns)), winner) for row, winner in rows]
        if len(set(keys)) == len(keys) >= 2 * len({label for label, _ in keys}):
            return True
    return False


def _all_differ(rounds: Rounds, but_for: int) -> bool:
    return len({row.cells[:but_for] + row.cells[but_for + 1 :] for row, _ in rounds}) == len(rounds)


def _counts_of_rounds_above(rounds: Rounds, at: int) -> Iterator[Rounds]:
    """The last two or three rows of a block, if each has its winner's count or share so far."""
    won: Counter[str] = Counter()
    for block in _blocks(rounds):
        won.update(winner for _, winner in block)
        for size in (3, 2):
            last, above = block[-size:], won.total() - size
            if above < 3 or _steps(block[-size - 1 :], at) <= {-1, 0, 1}:
                continue
            figures = {
                winner: float(number[0].replace(",", "."))
                for row, winner in last
                if winner and (number := re.match(r"\d*[.,]?\d+", row.cell(at)))
            }
            for scale, error in ((1, 0), (1 / above, 0.01), (100 / above, 1)):
                gaps = [abs(figures[winner] - (won[winner] - 1) * scale) for winner in figures]
                if len(gaps) == size and max(gaps) <= error:
                    yield last


def _blocks(rounds: Rounds) -> Iterator[Rounds]:
    """Runs of rounds with no other line between them."""
    for _, block in groupby(enumerate(rounds), lambda each: each[1][0].line - each[0]):
        yield [each for _, each in block]


def _steps(rounds: Rounds, at: int) -> set[int | None]:
    """How far this column's number goes up from row to row. It may follow a word: Hand 7."""
    steps: set[int | None] = set()
    for above, below in pairwise(whole(row.cell(at)) for row, _ in rounds):
        first, second = (re.fullmatch(r"\D*(\d{1,12})", cell) for cell in (above, below))
        if first and second:
            steps.add(int(second[1]) - int(first[1]))
        else:
            steps.add(0 if above == below else None)
    return steps
