"""Each student's marks: computed from the recorded answers, and replaced by any typed ones."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from ..course.answers import number_in
from ..game.errors import quoted
from .folder import Homework, Student
from .marks import CLASSMATE, Mark, mark
from .marks_file import Typed
from .record import Record, Work

NO_NOTEBOOK = ("missing", "corrupt", "other-homework")


@dataclass
class Result:
    """`work` is the file that counts, of all the `files`. `computed` is in points, by column."""

    student: Student
    files: list[Work]
    work: Work
    marks: dict[str, Mark]
    computed: dict[str, Fraction]
    typed: Typed
    warnings: list[str]

    @property
    def status(self) -> str:
        if sum(each.status not in NO_NOTEBOOK for each in self.files) > 1:
            return "duplicate"
        return self.work.status.replace("other-homework", "wrong-handout")

    @property
    def is_marked(self) -> bool:
        """With no notebook, a mark for the written work alone would make all the rest 0."""
        is_typed = self.typed.marks.keys() & {*self.computed, "score", "total"}
        return self.work.status not in NO_NOTEBOOK or bool(is_typed)

    @property
    def points(self) -> dict[str, Fraction]:
        return self.computed | {q: each for q, each in self.typed.marks.items() if q[0] == "q"}

    @property
    def sums(self) -> dict[str, Fraction]:
        """The score and the total, unless they are typed. The score leaves out written work."""
        score = sum((self.points[column] for column in self.computed), Fraction(0))
        written = sum(each for q, each in self.points.items() if q not in self.computed)
        return {"score": score, "total": self.typed.marks.get("score", score) + written}

    @property
    def score(self) -> Fraction:
        return self.typed.marks.get("score", self.sums["score"])

    @property
    def total(self) -> Fraction:
        return self.typed.marks.get("total", self.sums["total"])

    def written(self, column: str) -> list[Work]:
        """A file for each different answer to a written question."""
        files = [work for work in [*self.files, self.work] if column in work.written]
        return list({repr(list(work.written[column])): work for work in files}.values())


def results_of(homework: Homework, record: Record, typed: dict[str, Typed]) -> list[Result]:
    """A result for every student, in the roster's order. Of several files, the best counts."""
    students, points = homework.students, record.points_of(homework)
    columns = list(points)[: len(homework.titles)]
    # If a question has so few versions that students share one, equal answers show nothing.
    owners = [{s.tasks[i].answer: s.id for s in students} for i in range(len(columns))]
    owners = [each if len(each) == len(students) else {} for each in owners]

    def result(student: Student, files: list[Work], work: Work) -> Result:
        found = Result(student, files, work, {}, {}, typed.get(student.id, Typed()), [])
        for q, task, owner in zip(columns, student.tasks, owners, strict=True):
            number = number_in(text := work.answers.get(q))
            given = text if number is None else number
            marked = mark(task, given, homework.advice, owner, Fraction(record.part_marks))
            found.marks[q], found.computed[q] = marked, marked.earned * points[q]
            if marked.slip == CLASSMATE and work.status != "wrong-handout":
                found.warnings.append(f"{q} has the right answer for {quoted(owner[number])}.")
        found.warnings += [note for each in files for note in each.private]
        return found

    def best(student: Student) -> Result:
        files = [work for work in record.work if work.owner == student.id]
        missing = Work(notes=["No file was found for this id."])
        return max((result(student, files, work) for work in files[::-1] or [missing]), key=_rank)

    return list(map(best, students))


def _rank(result: Result) -> tuple[object, ...]:
    """The score with any typed marks in place decides first."""
    work, scores = result.work, (result.sums["score"], sum(result.computed.values()))
    was_run = work.status not in NO_NOTEBOOK
    return scores, was_run, bool(work.answers), not work.late, work.status == "ok"


def commonest_slips(results: list[Result]) -> list[tuple[int, str, int]]:
    """Each known mistake's question, name and number of students."""
    seen = Counter((int(q[1:]), m.slip) for r in results for q, m in r.marks.items() if m.slip)
    return sorted(((*slip, n) for slip, n in seen.items()), key=lambda row: (-row[2], row))
