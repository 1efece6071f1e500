"""The one rule that keeps a summary out of the rounds.

A number beside a winner could be its count, unless the row has cards or the rounds are numbered.
"""

import calendar
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from ..files.sheets import Row
from ..files.workbooks import UNSAVED
from .hands import could_be_played, without_point_zero

# Strokes, or any one mark three times or more.
_TALLY_MARKS = re.compile(r"[|卌正][|/卌正一丅下止 ]*|([^-–—.?!])(?: ?\1){2,}")
_MONTH = "|".join([*calendar.month_name[1:], *calendar.month_abbr[1:]])
_TIME_DATE_OR_EMAIL = re.compile(
    r"(?i)\d\d?(:\d\d)+([.,]\d+)?|(gmt|utc)[+-][\d:]+"
    r"|\d{1,4}[-/.年]\w{1,9}?[-/.月]\d{1,4}|\d\d?月\d\d?"
    rf"|\b(\d\d?[- ]({_MONTH})|({_MONTH}) \d\d?)\b(,? \d{{4}})?"
    r"|^[^\s@]+@\S+$"
)
_ROUND = re.compile(r"(?i)(round|hand|game|deal|coup|trial)[ _]?(no\.?|num(ber)?|id|#)?")
_SHOE = re.compile(r"(?i)(shoe|table)[ _]?(no\.?|num(ber)?|id|#)?")
_COUNT = re.compile(r"(?i)(count|total)s?|wins|freq(uency)?|observed|tally|times|次[数數]")
_NUMBERED = re.compile(r"(\D*)(\d{1,12})\.?")

Column = str | int  # its heading, or else its number from 1


class Entry(NamedTuple):
    """A row under a header. `spare` has the index of each column that is no part of a round."""

    row: Row
    spare: Mapping[Column, int]
    has_cards: bool
    kind: Literal["round", "fault", "blank"] = "round"  # any of them may take a round's number

    def cell(self, column: Column) -> str:
        return self.row.cell(self.spare[column]) if column in self.spare else ""


@lru_cache(maxsize=2**12)
def could_be_count(cell: str) -> bool:
    """Whether a cell has tally marks, or a digit that is not in a date, time, email or hand."""
    has_digit = any(map(str.isdigit, _TIME_DATE_OR_EMAIL.sub("", cell)))
    is_number = has_digit or cell == UNSAVED or bool(_TALLY_MARKS.fullmatch(cell))
    return is_number and not could_be_played(cell)


def is_round_heading(column: Column) -> bool:
    return bool(_ROUND.fullmatch(str(column)))


def possible_counts(entries: Sequence[Entry]) -> dict[Column, list[Row]]:
    """The rows that could be a summary, for each column that makes them so. Round comes first."""
    found: dict[Column, list[Row]] = {}
    first_in_doubt = 0
    strays: Iterator[Entry]
    rounds = [each for each in entries if each.kind == "round"]
    columns = dict.fromkeys(column for each in entries for column in each.spare)
    counts_wins = any("wins" in str(each).lower() for each in columns)  # a game is then many rounds
    for column in sorted(columns, key=is_round_heading, reverse=True):
        if _COUNT.fullmatch(str(column)):
            strays = (each for each in rounds if each.cell(column))
        elif not any(could_be_count(each.cell(column)) for each in rounds):
            continue
        elif is_round_heading(column):
            strays = out_of_order(entries, column)
        else:
            strays = (e for e in out_of_order(entries, column) if could_be_count(e.cell(column)))
        if rows := [e.row for e in strays if not e.has_cards and e.row.line >= first_in_doubt]:
            found[column] = rows
        elif is_round_heading(column) and not (counts_wins and "game" in str(column).lower()):
            # After a skipped round, a summary may have been typed beside the spare numbers.
            if not (after_skip := _first_after_skip(entries, column)):
                return {}
            found, first_in_doubt = {}, after_skip.row.line
    return found


def _first_after_skip(entries: Sequence[Entry], column: Column) -> Entry | None:
    filled = [each for each in entries if each.kind != "blank"]
    skips = out_of_order(filled, column) if len(filled) < len(entries) else ()
    return next((each for each in skips if not each.has_cards), None)


def out_of_order(entries: Sequence[Entry], column: Column) -> Iterator[Entry]:
    """The rows that do not have the next number. A word may come before it, as in Hand 7."""
    is_shoe = bool(_SHOE.fullmatch(str(column)))
    may_restart = is_shoe or is_round_heading(column)
    rows = [each for each in entries if each.cell(column)] if is_shoe else entries
    above, is_first, follows = None, True, False
    longest_step = 1
    for each in rows:
        here = _NUMBERED.fullmatch(without_point_zero(each.cell(column)))
        if each.kind != "round":
            next_number = (int(above[2]) if above else 0) + longest_step
            if each.kind == "fault" or (here and int(here[2]) == next_number):
                longest_step += 1
            continue
        if here and is_first:
            follows = int(here[2]) <= longest_step or may_restart
        elif here and above and here[1] == above[1]:
            step = int(here[2]) - int(above[2])
            restarts = may_restart and follows and int(here[2]) == 1
            follows = is_shoe if step == 0 else 0 < step <= longest_step or restarts
        else:
            follows = False
        if not follows:
            yield each
        above, is_first, longest_step = here, False, 1
