"""The stored form of a homework: homework.json, which is all that grading needs."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any

from ..files.own_files import checksum
from ..files.reading import read_bytes
from ..files.stored import Format
from ..game.errors import BaccaratError
from .roster import Entry, normalize_name

RECORD, HANDOUTS, ANSWERS, PAPER = "homework.json", "handouts", "answers", "paper"
FIX = (
    "Restore it. Or repeat each `baccarat-edu homework` command with another --out, with the same "
    "rosters in the same order: a student's numbers depend on who was added before."
)
_FORMAT = Format("baccarat-edu homework", 3, FIX)


@dataclass(frozen=True)
class Task:
    """A marked question, as one student has it. With `choices`, answers are letters."""

    attempt: int
    story: str
    given: str
    answer: Any
    slips: dict[str, Any]
    tolerance: Fraction = Fraction(0)
    choices: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Written:
    """A written question, as one student has it."""

    story: str
    model_answer: str


@dataclass
class Student(Entry):
    tasks: list[Task] = field(default_factory=list)
    written: list[Written] = field(default_factory=list)


@dataclass(frozen=True)
class Homework:
    """`points` are by column, such as q1. `sources` has the checksum of each file of questions."""

    number: int | str
    title: str
    key_check: str
    setup: str
    titles: list[str]
    written_titles: list[str]
    written_guides: list[str]
    points: dict[str, Fraction]
    advice: dict[str, str]
    sources: dict[str, str]
    students: list[Student]
    name_columns: list[str] = field(default_factory=list)  # the last --name-columns given

    @property
    def written_numbers(self) -> range:
        return range(len(self.titles) + 1, len(self.points) + 1)

    @property
    def heading(self) -> str:
        return self.title if self.number == self.title else f"Homework {self.number}: {self.title}"


def save(homework: Homework, folder: Path) -> None:
    content = json.loads(json.dumps(asdict(homework), default=str))
    _FORMAT.save(folder / RECORD, {"checksum": json_checksum(content), "homework": content})


def load(folder: Path) -> Homework:
    if not (path := folder / RECORD).is_file():
        raise BaccaratError(f"{folder} has no {RECORD}. Name the folder that `homework` wrote.")
    with _FORMAT.read(read_bytes(path), path) as stored:
        if stored["checksum"] != json_checksum(content := stored["homework"]):
            raise BaccaratError("It has been edited.")
        _upgrade(content, stored["version"])
        points = {column: Fraction(each) for column, each in content["points"].items()}
        students = list(map(_student, content["students"]))
        return Homework(**content | {"points": points, "students": students})


def source_paths(homework: Homework, folder: Path) -> dict[Path, str]:
    """Each file of questions, and the checksum that it had."""
    return {(folder.resolve() / name).resolve(): old for name, old in homework.sources.items()}


def check_sources(homework: Homework, folder: Path) -> list[str]:
    """Stop if a file of questions has changed. Return a note on each one that is gone."""
    paths = source_paths(homework, folder)
    for path in filter(Path.is_file, paths):
        if checksum(read_bytes(path)) != paths[path]:
            raise BaccaratError(
                f"{path} has changed since the homework was set. To use the correction, run the "
                "same `baccarat-edu homework` command again, and then grade. If the file is now "
                "for another homework, rename it."
            )
    return [f"{p} is gone, so the questions count as last set." for p in paths if not p.is_file()]


def json_checksum(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def _upgrade(content: Any, version: int) -> None:
    if version < 2:  # it has exactly one written question
        for name in ("written_title", "written_guide"):
            content[f"{name}s"] = [content.pop(name)]
        for one in content["students"]:
            story, model_answer = one.pop("written_story"), one.pop("model_answer")
            one["written"] = [{"story": story, "model_answer": model_answer}]
    if version < 3:  # it has no points, and keeps names among the other ids
        count = len(content["titles"] + content["written_titles"])
        content.update(points={f"q{n + 1}": 1 for n in range(count)}, advice={}, sources={})
        for one in content["students"]:
            others = set(one["aliases"]) - {normalize_name(one["id"])}
            one["names"] = sorted(filter(str.isalpha, others))


def _student(stored: Any) -> Student:
    for task in stored["tasks"]:
        read = str if task.get("choices") else Fraction
        task["slips"] = {name: read(value) for name, value in task["slips"].items()}
        task.update(answer=read(task["answer"]), tolerance=Fraction(task.get("tolerance", 0)))
    tasks = [Task(**each) for each in stored["tasks"]]
    written = [Written(**each) for each in stored["written"]]
    return Student(**stored | {"tasks": tasks, "written": written})
