"""marks.json: what every run of `grade` has found so far, and the options that hold."""

from dataclasses import asdict, dataclass, field
from fractions import Fraction
from hashlib import sha256
from pathlib import Path
from typing import Any

from ..files.stored import Format
from ..game.errors import BaccaratError
from .folder import Homework, json_checksum

ANOTHER_HOMEWORK = "is for another homework folder. Choose another --out."
_NAME, _FORMAT = "marks.json", Format("baccarat-edu marks", 2, "Restore it from a copy.")

MarksByStudent = dict[str, dict[str, str]]


@dataclass
class Work:
    """What one file held. `source` tells one folder or zip of submissions from another.

    `owner` is None if it is nobody's. `notes` are for the student too, and `private` ones are not.
    """

    file: str = ""
    source: str = ""
    checksum: str = ""
    owner: str | None = None
    late: bool = False
    status: str = "missing"
    answers: dict[str, str] = field(default_factory=dict)
    written: dict[str, tuple[str, list[str]]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    private: list[str] = field(default_factory=list)
    is_worked: bool = False  # made from the instructor's worked answers, and not from a handout


@dataclass
class Record:
    """`handouts` and `sheets` are checksums: of each student's questions, and of our grades files.

    `points` replace the homework's, and None there means that they have yet to be stated.
    """

    homework: str
    handouts: list[str]
    sheets: list[str] = field(default_factory=list)
    part_marks: str = "0"
    timeout: int = 30
    points: dict[str, str | None] = field(default_factory=dict)
    has_typed_marks: bool = False
    marks_to_check: MarksByStudent = field(default_factory=dict)  # typed before a new file came
    work: list[Work] = field(default_factory=list)

    def points_of(self, homework: Homework) -> dict[str, Fraction]:
        return homework.points | {q: Fraction(each) for q, each in self.points.items() if each}

    @property
    def unknown_points(self) -> list[str]:
        return [column for column, points in self.points.items() if points is None]

    def has_sheet(self, sheet: bytes) -> bool:
        return sha256(sheet).hexdigest() in self.sheets

    def save(self, report: Path, sheet: bytes) -> None:
        """Save the record, with `sheet` as a grades file that may be replaced."""
        self.sheets = sorted({*self.sheets, sha256(sheet).hexdigest()})
        _FORMAT.save(report / _NAME, asdict(self))


def load_record(report: Path, homework: Homework) -> tuple[Record, Any]:
    """The record, or a new one. And the students in a file of version 1, for the migration."""
    handouts = [
        json_checksum([s.id, [[t.story, t.given] for t in s.tasks]]) for s in homework.students
    ]
    if not (path := report / _NAME).exists():
        return Record(homework.heading, handouts), {}
    with _FORMAT.read(path.read_bytes(), path) as stored:  # no limit: it holds all the pictures
        del stored["format"]
        if stored.pop("version") == 1:
            record, students = Record(stored["homework"], []), stored["students"]
        else:
            record, students = Record(**stored | {"work": [Work(**w) for w in stored["work"]]}), {}
    if record.homework != homework.heading or not set(record.handouts) <= set(handouts):
        raise BaccaratError(f"{report} {ANOTHER_HOMEWORK}")
    record.handouts = handouts
    return record, students
