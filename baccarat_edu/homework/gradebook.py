"""A file to upload to a course system: who each student is, and one column of marks."""

import re
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path

from ..course.answers import number_in_cell
from ..files.own_files import OwnFiles
from ..files.writing import csv_text
from ..game.errors import BaccaratError, quoted
from .folder import Homework
from .marks import mark_text
from .roster import ID_HEADINGS, NAME_HEADINGS, matching, normalize_name, read_class_list

# Canvas refuses a file without the first three, Moodle the fourth, and Brightspace the last.
_REQUIRED = ("section", "integrationid", "rootaccount", "lastmodifiedgrade", "endoflineindicator")
_MAXIMUM_IN_HEADING = re.compile(r"(?:Total Pts:(?: up to)?|MaxPoints:) *(\d[\d.,]*)")
_NO_MARK = re.compile(r"-?|(needs grading|needs marking|in progress).*", re.IGNORECASE)
_EXCUSED = ("ex", "excused", "exempt")


class Gradebook:
    """Reads and checks the export at once, so that a mistake is found before any grading."""

    def __init__(self, homework: Homework, path: Path, heading: str, id_column: str | None) -> None:
        export = self._export = read_class_list(path, id_column, None, homework.name_columns)
        self._column = _column(path, export.header.cells, heading)
        holders = Counter(alias for student in homework.students for alias in student.aliases)
        known = {a: s.id for s in homework.students for a in s.aliases if holders[a] == 1}
        # The column with most of our ids. Failing that, with most of the roster's other ids.
        ids = [export.ids(i) for i in export.columns]
        by_column = [matching(each, [s.id for s in homework.students]) for each in ids]
        if not any(map(any, by_column)):
            by_column = [[known.get(normalize_name(cell)) for cell in each] for each in ids]
        self._owners = best = min(by_column, key=lambda owners: owners.count(None))
        twice = [each for each, rows in Counter(best).items() if each and rows > 1]
        is_ambiguous = any(each != best and Counter(each) == Counter(best) for each in by_column)
        if twice or is_ambiguous or not any(best):
            problem = f"has two rows for {twice[0]!r}" if twice else "has no one column of ids"
            raise BaccaratError(
                f"{path} {problem} of this homework. Export it again, or name the column of ids "
                "with --id-column."
            )
        for row, owner in zip(export.rows, best, strict=True):
            names = set(export.names(row))
            named = [each.id for each in homework.students if names.intersection(each.names)]
            if owner and named and owner not in named:
                raise BaccaratError(
                    f"{path}, line {row.line} has the id {owner!r}, and the name that {named[0]!r} "
                    "has in this homework. Correct the name, or use the ids on the handouts."
                )
        labels = {"pointspossible", "points"}
        others = sorted(set(export.sheet.rows) - set(export.rows))
        self._points_rows = [row for row in others if labels & set(map(normalize_name, row.cells))]

    def maximum(self) -> Fraction | None:
        """The highest mark in the column, if the export states it."""
        header, rows = self._export.header.cells, self._export.rows
        stated = _MAXIMUM_IN_HEADING.findall(header[self._column])
        stated += [row.cell(self._column) for row in self._points_rows]
        stated += [rows[0].cell(i) for i, name in enumerate(header) if name == "Maximum Grade"]
        return next(filter(None, map(number_in_cell, stated)), None)

    def write(self, path: Path, marks: Mapping[str, Fraction | None]) -> list[str]:
        """Write the file, and return what to tell the instructor. None is for no mark."""
        export, column = self._export, self._column
        kept = [
            i
            for i, heading in enumerate(map(normalize_name, export.header.cells))
            if i in (column, *export.columns, *export.name_columns)
            or heading in ID_HEADINGS + NAME_HEADINGS + _REQUIRED
        ]
        rows = [list(map(row.cell, kept)) for row in (export.header, *self._points_rows)]
        encoding = export.sheet.encoding  # a workbook has none
        notes = [f"{export.sheet.name} was read as {encoding}."] if encoding else []
        for row, student in zip(export.rows, self._owners, strict=True):
            if student is None:
                notes.append(f"Line {row.line} of {export.sheet.name} is no one in this homework.")
                continue
            old = "" if _NO_MARK.fullmatch(row.cell(column)) else row.cell(column)
            mark = marks[student]
            new = old if mark is None or old.lower() in _EXCUSED else mark_text(round(mark, 2))
            if old and (mark is None or old.lower() in _EXCUSED):
                notes.append(f"{student} keeps {old!r} in the gradebook.")
            elif old and number_in_cell(old) != number_in_cell(new):
                notes.append(f"{student} had {old!r} in the gradebook, and now has {new}.")
            rows.append([new if i == column else row.cell(i) for i in kept])
        if unlisted := [student for student in marks if student not in self._owners]:
            notes.append(f"Not in {export.sheet.name}, so left out: {', '.join(unlisted)}.")
        notes += OwnFiles(path.parent, "grade").replace({path.name: csv_text(rows).encode()})
        return [*notes, f"To upload: {path}, with the column {export.header.cells[column]!r}"]


def _column(path: Path, headings: tuple[str, ...], wanted: str) -> int:
    """The column with this heading, or the only one whose heading has these words."""
    names = dict(enumerate(map(normalize_name, headings)))
    offered = [i for i in names if names[i] not in ("", *ID_HEADINGS, *NAME_HEADINGS)]
    typed = r"\s+".join(map(re.escape, wanted.split()))
    words = re.compile(rf"(?<!\w){typed}(?!\w|\.\d)", re.IGNORECASE)
    found = [i for i in offered if words.fullmatch(headings[i])]
    found = found or [i for i in offered if typed and words.search(headings[i])]
    if len(found) != 1:
        raise BaccaratError(
            f"{path} has {len(found) or 'no'} columns for marks headed {quoted(wanted)}. Give "
            f"--column one of: {', '.join(repr(headings[i]) for i in found or offered)}. For a "
            "new one, add it in the course system and export again."
        )
    return found[0]
