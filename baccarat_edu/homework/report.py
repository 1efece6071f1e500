"""The grades file, the marks file beside it, and the folder of pages."""

import glob
import os
from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from pathlib import Path
from textwrap import shorten

from ..files.own_files import OwnFiles
from ..files.reading import read_bytes
from ..files.writing import csv_text, write_atomically
from ..game.errors import BaccaratError, counted
from .folder import Homework
from .gradebook import Gradebook
from .marks import mark_text
from .marks_file import Typed, marks_path, read_marks
from .migration import OldGrades
from .pages import page
from .record import MarksByStudent, load_record
from .results import NO_NOTEBOOK, Result, commonest_slips, results_of


class Report:
    """Everything that belongs to one --out. Making one checks that no typed mark can be lost."""

    def __init__(self, homework: Homework, grades: Path) -> None:
        self.homework, self.grades, self.marks = homework, grades, marks_path(grades)
        self.folder = grades.with_name(f"{grades.stem}-report")
        if grades.suffix.lower() != ".csv" or grades.is_dir():
            raise BaccaratError(f"--out must name a CSV file, such as grades.csv, not {grades}.")
        nearest = next(filter(Path.exists, [self.folder, *self.folder.absolute().parents]))
        if not nearest.is_dir() or not os.access(nearest, os.W_OK):
            raise BaccaratError(f"Cannot write in {nearest}: it is read-only, or is no folder.")
        self.record, stored = load_record(self.folder, homework)
        is_old = grades.exists() and not self.record.sheets
        self.old = OldGrades(homework, grades, self.folder, stored) if is_old else None
        self._check_unedited()

    def _check_unedited(self) -> None:
        is_ours = not self.old and self.grades.exists()
        if is_ours and not self.record.has_sheet(read_bytes(self.grades)):
            raise BaccaratError(
                f"{self.grades} has been edited, and `grade` would replace it. Marks and comments "
                f"go in {self.marks}. Copy yours there, then rename or delete {self.grades.name} "
                "and grade again. Nothing was changed."
            )

    def typed(self) -> tuple[dict[str, Typed], str]:
        """What is in the marks file, and its encoding."""
        if self.marks.exists():
            return read_marks(self.marks, self.homework, self.record)
        if self.record.has_typed_marks:
            raise BaccaratError(
                f"{self.marks} held marks, and is gone. Put it back. To go on without them, save "
                f"a file of that name with the one line id,{','.join(self.homework.points)},comment"
            )
        return {}, ""

    def write(self, new_work: set[str | None]) -> tuple[list[Result], list[str]]:
        """Write everything but the gradebook. Return the results, and the lines of a summary."""
        homework, record = self.homework, self.record
        self._check_unedited()  # again: grading takes minutes
        self.folder.mkdir(parents=True, exist_ok=True)
        typed, encoding = self.typed()
        if not self.marks.exists():
            blanks = [[s.id, *[""] * (len(homework.points) + 1)] for s in homework.students]
            write_atomically(self.marks, csv_text([["id", *homework.points, "comment"], *blanks]))
        results = results_of(homework, record, typed)
        sheet = csv_text(self._rows(results)).encode()
        record.has_typed_marks = any(each.marks or each.comment for each in typed.values())
        to_check = self._marks_to_check(typed, new_work)
        record.marks_to_check = to_check if record.sheets else {}  # at first, every file is new
        record.save(self.folder, sheet)
        write_atomically(self.grades, sheet)

        warnings = self._warnings(results, to_check)
        lines = OwnFiles(self.folder, "grade").replace(self._pages(results, warnings))
        if record.has_typed_marks:
            count = sum(len(each.marks) for each in typed.values())
            lines.append(f"{self.marks} has {counted(count, 'typed mark')}, read as {encoding}.")
        for path in sorted(self.marks.parent.glob(f"{glob.escape(self.marks.stem)}*")):
            if path != self.marks:  # such as a workbook, or a copy that Dropbox has made
                lines.append(f"Typed marks are read only from {self.marks.name}, not from {path}.")
        return results, lines + warnings

    def _marks_to_check(self, typed: dict[str, Typed], new_work: set[str | None]) -> MarksByStudent:
        """Each student's marks that were typed before their newest file, and not changed since."""
        now = {s: {q: str(m) for q, m in t.marks.items()} for s, t in typed.items() if t.marks}
        before = self.record.marks_to_check
        return {s: marks for s, marks in now.items() if s in new_work or before.get(s) == marks}

    def _possible(self, columns: Iterable[str]) -> Fraction:
        return sum(map(self.record.points_of(self.homework).__getitem__, columns), Fraction(0))

    def _rows(self, results: list[Result]) -> list[list[str]]:
        columns = list(self.homework.points)
        rows = [["id", "score", "possible", "status", *columns, "total", "late"]]
        for each in results:
            score = map(mark_text, [each.score, self._possible(each.marks)])
            marks = [mark_text(each.points[q]) if q in each.points else "" for q in columns]
            late = "yes" if each.work.late else ""
            rows.append([each.student.id, *score, each.status, *marks, mark_text(each.total), late])
        return rows

    def _warnings(self, results: list[Result], to_check: MarksByStudent) -> list[str]:
        lines = [note for work in self.record.work if not work.owner for note in work.private]
        for result in results:
            student, work = result.student.id, result.work
            lines += [f"{student}: {warning}" for warning in result.warnings]
            if result.files and not result.is_marked:
                lines.append(f"{student}: {work.file!r} was not marked. {work.notes[0]}")
            elif unread := [each.file for each in result.files if each.status in NO_NOTEBOOK]:
                names = shorten(", ".join(map(repr, unread)), 300)
                lines.append(f"{student}: Also handed in, and not marked: {names}.")
            lines += [  # a typed sum hides any later change to the marks in it
                f"{student}: Your {column} of {mark_text(typed)} replaces {mark_text(ours)}."
                for column, ours in result.sums.items()
                if work.status not in NO_NOTEBOOK and (typed := getattr(result, column)) != ours
            ]
            if student in to_check:
                lines.append(f"{student}: There is a new file. Check the marks that you typed.")
        if late := [result.student.id for result in results if result.work.late]:
            lines.append(f"Uploaded late: {', '.join(late)}.")
        if worked := [r.student.id for r in results if any(work.is_worked for work in r.files)]:
            lines.append(f"Handed in a copy of your worked answers: {', '.join(worked)}.")
        return lines

    def _pages(self, results: list[Result], warnings: list[str]) -> dict[str, bytes]:
        homework, slips = self.homework, commonest_slips(results)
        points = self.record.points_of(homework) | dict.fromkeys(self.record.unknown_points)
        feedback = partial(page, "feedback", homework, possible=self._possible(results[0].marks))
        shown = {"results": results, "points": points, "marks_file": self.marks.name}
        shown["with_notebook"] = [each for each in results if each.work.status not in NO_NOTEBOOK]
        table = csv_text([["question", "misconception", "students"], *slips])
        return {
            **{f"feedback/{r.student.id}.html": feedback(result=r, points=points) for r in results},
            "written.html": page("written", homework, **shown),
            "index.html": page("index", homework, slips=slips, notes=warnings, **shown),
            "misconceptions.csv": table.encode(),
        }

    def _counted(self, marked: list[Result]) -> dict[str, Fraction]:
        """The points of the questions that count. A written one counts once it has a mark."""
        stop = f"The grades are written, but not the gradebook: {self.marks} has"
        if unknown := [f"{column}=N" for column in self.record.unknown_points]:
            raise BaccaratError(
                f"{stop} marks from an earlier version, which had no points. "
                f"State them: --points {','.join(unknown)}"
            )
        points = self.record.points_of(self.homework)
        written = [f"q{n}" for n in self.homework.written_numbers]
        unmarked = [q for q in written if points[q] and not any(q in r.points for r in marked)]
        has_total = ["total" in result.typed.marks for result in marked]
        if not any(has_total):
            return {q: points[q] for q in points if q not in unmarked}
        if unmarked and not all(has_total):
            raise BaccaratError(
                f"{stop} a total, which includes {unmarked[0]}, and nobody has a mark for that. "
                "Type one. Or clear total, and type the sum without written work under score."
            )
        return points

    def write_gradebook(
        self, results: list[Result], gradebook: Gradebook, maximum: Fraction | None
    ) -> list[str]:
        """Write the upload, scaled to `maximum`."""
        marked = [result for result in results if result.is_marked]
        points, counted = self.homework.points, self._counted(marked)
        possible = self._possible(counted)
        scale = maximum / possible if maximum and possible else 1
        lines = [f"{q} has no marks yet, so it does not count." for q in points if q not in counted]
        how = f"scaled to {mark_text(maximum)}" if maximum else "not scaled: give --out-of to scale"
        lines.append(f"Marks are out of {mark_text(possible)}, and {how}.")
        absent, waiting = [each.student.id for each in results if not each.is_marked], []
        for each in (result for result in marked if "total" not in result.typed.marks):
            unmarked = [q for q in counted if counted[q] and q not in each.points]
            if any(map(each.written, unmarked)):
                waiting.append(each.student.id)
            elif unmarked:
                lines.append(
                    f"{each.student.id} gets 0 for {', '.join(unmarked)}: no answer found."
                )
        for ids, reason in ((absent, "no marked work"), (waiting, "a written answer to mark")):
            if ids:
                lines.append(f"No mark goes in, because of {reason}: {', '.join(ids)}.")
        marks = {each.student.id: each.total * scale for each in results}
        blanks = dict.fromkeys(absent + waiting)
        return lines + gradebook.write(self.folder / "gradebook.csv", marks | blanks)
