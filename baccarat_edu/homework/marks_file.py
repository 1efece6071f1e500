"""The file in which an instructor types marks. `grade` creates it once, and then only reads it."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from ..files.sheets import Row, read_sheet
from ..game.errors import BaccaratError, quoted
from .folder import Homework
from .marks import mark_text
from .record import Record
from .roster import matching

SUMS = ("score", "total")  # columns that may be added, to replace a sum
_MISNAMED = re.compile(r"q(uestion)? ?\d+|comments")
_NUMBER = re.compile(r"[+-]?(\d{1,6}[.,]?|\d{0,6}[.,]\d{1,20})")


@dataclass
class Typed:
    marks: dict[str, Fraction] = field(default_factory=dict)
    comment: str = ""


def marks_path(grades: Path) -> Path:
    return grades.with_name(f"{grades.stem}-marks.csv")


def read_rows(
    path: Path, homework: Homework, skip_others: bool = False
) -> tuple[dict[str, tuple[int, dict[str, str]]], str]:
    """Each student's line and cells by heading, and the encoding that the file was read in.

    With `skip_others`, a row with no student's id and no status is a title or an average.
    """
    sheet = read_sheet(path, lambda cells: "q1" in map(str.lower, cells))
    # Sorting can leave the headings anywhere.
    header = next((row for row in sheet.filled if "q1" in map(str.lower, row.cells)), Row(0, ()))
    headings = [each.lower() for each in header.cells]
    for column in ["id", *homework.points, *filter(None, headings)]:
        if headings.count(column) != 1:
            raise BaccaratError(f"{path} must have one column headed {column}. Correct it.")
    rows = [row for row in sheet.filled if row.cells != header.cells]
    ids = [row.cell(headings.index("id")) for row in rows]
    found: dict[str, tuple[int, dict[str, str]]] = {}
    for row, student in zip(rows, matching(ids, [s.id for s in homework.students]), strict=True):
        cells = {heading: row.cell(i) for i, heading in enumerate(headings) if heading}
        is_split = not skip_others and cells.get("comment", "").isdigit()
        problem = ""
        if is_split or len(row.cells) > len(headings):
            problem = "has a cell out of place. Write a half as 0.5, and head every column"
        elif student in found:
            problem = f"is a second row for {quoted(student)}. Keep one of them"
        elif student:
            found[student] = row.line, cells
        elif cells.get("status") if skip_others else any(row.cells[1:]):
            problem = f"has the id {quoted(cells['id'])}, which is no student's. Fix or delete it"
        if problem:
            raise BaccaratError(f"Line {row.line} of {path} (read as {sheet.encoding}) {problem}.")
    return found, sheet.encoding


def read_marks(path: Path, homework: Homework, record: Record) -> tuple[dict[str, Typed], str]:
    """What is typed for each student, and the encoding. Any doubtful cell is an error."""
    rows, encoding = read_rows(path, homework)
    typed, points = {}, record.points_of(homework)
    for student, (line, cells) in rows.items():
        typed[student] = Typed(comment=cells.get("comment", ""))
        others = [column for column in cells if cells[column] and column not in points]
        if column := next(filter(_MISNAMED.fullmatch, others), ""):
            raise BaccaratError(f"{path} has a column {column}. Use {', '.join(points)}, comment.")
        for column in filter(cells.get, [*points, *SUMS]):
            where = f"Line {line} of {path} has {quoted(cells[column])} under {column}"
            mark = typed[student].marks[column] = typed_number(cells[column], where)
            questions = set(questions_in(homework, column))
            maximum = sum((points[each] for each in questions), Fraction(0))
            if questions.isdisjoint(record.unknown_points) and not 0 <= mark <= maximum:
                option = f", or give --points {column}=N" if column in points else ""
                raise BaccaratError(
                    f"{where}, where a mark is from 0 to {mark_text(maximum)}. Correct it{option}."
                )
    return typed, encoding


def questions_in(homework: Homework, column: str) -> list[str]:
    """The questions whose points a column holds."""
    questions = list(homework.points)
    return {"total": questions, "score": questions[: len(homework.titles)]}.get(column, [column])


def typed_number(cell: str, where: str) -> Fraction:
    if not _NUMBER.fullmatch(cell):
        raise BaccaratError(f"{where}. A mark is a number such as 2 or 0.5. Words go in comment.")
    return Fraction(cell.replace(",", "."))
