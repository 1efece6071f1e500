"""Moving marks into their own file. Up to version 0.2 they were typed into the grades file."""

import html
from fractions import Fraction
from pathlib import Path
from typing import Any

from ..files.sheets import read_sheet
from ..files.writing import csv_text, write_atomically
from ..game.errors import BaccaratError
from .folder import Homework
from .marks import mark_text
from .marks_file import SUMS, marks_path, questions_in, read_rows, typed_number
from .record import ANOTHER_HOMEWORK, Record, Work
from .results import NO_NOTEBOOK, Result

_FIRST_RELEASE = "The written question is marked separately.</p>"  # on its feedback pages


class OldGrades:
    """An old grades file. `stored` is from a marks.json of version 1, if there is one."""

    def __init__(self, homework: Homework, path: Path, report: Path, stored: Any) -> None:
        pages = {p.stem: p.read_text("utf-8", "replace") for p in report.glob("feedback/*.html")}
        self._stored = stored or {
            student: _marks_on(page, homework)
            for student, page in pages.items()
            if _FIRST_RELEASE in page
        }
        header = read_sheet(
            path, lambda cells: {"status", "q1"} <= set(map(str.lower, cells))
        ).header
        if not header or ("late" in map(str.lower, header.cells) and not self._stored):
            raise BaccaratError(
                f"{path} exists, but not the record of it in {report}. Put that folder back. Or "
                f"rename {path.name}, and grade all the submissions with the same --out."
            )
        self._homework, self._path, self._report = homework, path, report
        self._rows = read_rows(path, homework, skip_others=True)[0]
        if pages and not any(homework.heading in html.unescape(page) for page in pages.values()):
            raise BaccaratError(f"{report} {ANOTHER_HOMEWORK}")
        if marks_path(path).exists():
            raise BaccaratError(f"{marks_path(path)} is needed for the marks in {path}. Rename it.")
        self._marks = {
            student: {
                column: typed_number(cells[column], f"Line {line} of {path}, under {column}")
                for column in filter(cells.get, [*homework.points, *SUMS])
            }
            for student, (line, cells) in self._rows.items()
        }

    @property
    def part_marks(self) -> str:
        """What a rounded answer earned: the only mark besides 0 and 1 that `grade` ever gave."""
        given = {row[q]["marker"] for row in self._stored.values() for q in row if q not in SUMS}
        return min(given - {"", "0", "1"}, default="0")

    def check_run(self, files: list[Work]) -> None:
        """The old files hold no answers, so this run must have them all again."""
        marked = {s for s, (_, row) in self._rows.items() if row.get("status") not in NO_NOTEBOOK}
        if absent := sorted(marked - {work.owner for work in files}):
            raise BaccaratError(
                f"{self._path} is from an earlier version, so this run needs all the submissions. "
                f"There is none from {', '.join(absent)}. Add their files. Or change their status "
                "to missing, which keeps what they earned as typed marks."
                + "".join(f"\n{line}" for work in files for line in work.private)
            )

    def move_marks(self, results: list[Result], record: Record) -> list[str]:
        """Write the marks file, with a copy of the old file. Return what to tell the instructor."""
        typed = {result.student.id: self._typed(result) for result in results}
        sums = [name for name in SUMS if any(name in marks for marks in typed.values())]
        columns = [*self._homework.points, *sums]
        ours = {"id", "possible", "status", *self._homework.points, *SUMS}
        own = list({name: 0 for _, row in self._rows.values() for name in row if name not in ours})
        # Private notes must not become the comments that students read.
        rows = [["id", *columns, "comment", *(f"old {name}" for name in own)]]
        for student, marks in typed.items():
            cells = [mark_text(marks[column]) if column in marks else "" for column in columns]
            old = self._rows[student][1] if student in self._rows else {}
            rows.append([student, *cells, "", *(old.get(name, "") for name in own)])
            # The old versions had no points, so a higher mark means that they are not known.
            for column, mark in marks.items():
                questions = questions_in(self._homework, column)
                if not 0 <= mark <= sum(self._homework.points[q] for q in questions):
                    record.points = dict.fromkeys(questions) | record.points
        self._report.mkdir(exist_ok=True)
        copy = self._report / "grades-before-upgrade.csv"
        write_atomically(copy, self._path.read_bytes())
        write_atomically(marks_path(self._path), csv_text(rows))
        count = sum(map(len, typed.values()))
        # The move is complete from here, even if a mark then has to be corrected.
        record.has_typed_marks = count > 0
        record.save(self._report, copy.read_bytes())
        moved = f"Moved {count:,} typed marks to {marks_path(self._path)}. The old file is {copy}"
        lowered = (self._lowered(each, typed[each.student.id]) for each in results)
        return [moved, *(line for lines in lowered for line in lines)]

    def _lowered(self, result: Result, typed: dict[str, Fraction]) -> list[str]:
        old = self._marks.get(result.student.id, {})
        return [
            f"{result.student.id}: {q} had {mark_text(old[q])} in the old file, and earns less now."
            for q, mark in result.marks.items()
            if q not in typed and mark.earned < old.get(q, 0)
        ]

    def _typed(self, result: Result) -> dict[str, Fraction]:
        """The marks that differ from what `grade` gave, or that it knew to be typed."""
        student = result.student.id
        stored = self._stored.get(student, {})
        known = {q: Fraction(each["typed"]) for q, each in stored.items() if "typed" in each}
        if student not in self._marks:
            return known
        marks, status = self._marks[student], self._rows[student][1].get("status")
        ours: Any = {q: [Fraction(it["marker"])] for q, it in stored.items() if it["marker"]}
        for (q, mark), task in zip(result.marks.items(), result.student.tasks, strict=True):
            # With no report: the mark now, or the old one, which only the exact value earned.
            exact = Fraction(mark.given == task.answer and status not in NO_NOTEBOOK)
            ours.setdefault(q, [mark.earned, exact])
        written = [q for q in self._homework.points if q not in result.marks]
        score = sum(marks.get(q, Fraction(0)) for q in result.marks)
        rest = sum(marks.get(q, Fraction(0)) for q in written)
        before = [sum(ours[q][i] for q in result.marks) for i in (0, -1)]
        ours["score"] = [*ours.get("score", before), score]
        ours["total"] = [*ours.get("total", before), score + rest, marks.get("score", 0) + rest]
        if status in NO_NOTEBOOK:  # `grade` gave such a row zeros, whatever the report says
            ours |= {q: [0] for q in result.marks}
        return {q: m for q, m in marks.items() if m == known.get(q) or m not in ours.get(q, [])}


def _marks_on(page: str, homework: Homework) -> dict[str, dict[str, str]]:
    """What marks.json would say of a student. Version 0.1 had only the ticks in their feedback."""
    sections = page.split("<h2>Question ")[1 : len(homework.titles) + 1]
    return {f"q{n}": {"marker": str(int("<b>✓" in each))} for n, each in enumerate(sections, 1)}
