"""Writing a homework folder, adding students to it, and correcting its questions."""

import os
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from ..course.lessons import PACKAGE
from ..files.own_files import OwnFiles, checksum, move_aside
from ..files.writing import write_atomically
from ..game.errors import BaccaratError, quoted
from . import folder as stored
from .folder import ANSWERS, HANDOUTS, RECORD, Homework, Student, Written
from .notebooks import notebooks
from .pages import page
from .question import Question
from .random_numbers import key_check, secret_from
from .roster import Entry
from .sets import SETUP, QuestionSet, as_task

_START_AGAIN = "To start again, choose another folder with --out."


def set_homework(
    chosen: QuestionSet, roster: list[Entry], key: str, folder: Path, name_columns: list[str]
) -> tuple[Homework, dict[str, list[str]]]:
    """Give each student a handout and worked answers. No notebook is ever overwritten.

    It also returns the ids that were "added", "restored" (a notebook was missing) and "corrected",
    and the questions that have "new points".
    """
    secret, changes = secret_from(key), defaultdict(list)
    homework = _empty_homework(chosen, secret, folder)
    earlier = _earlier_homework(homework, folder)
    homework.name_columns.extend(name_columns or earlier.name_columns)
    homework.written_titles[:] = earlier.written_titles  # an essay is found under its old heading
    students = {each.id.casefold(): each for each in earlier.students}
    listed = {entry.id.casefold(): entry for entry in roster}
    _check_roster(listed, students, folder)
    taken = [{s.tasks[i].answer for s in students.values()} for i in range(len(homework.titles))]

    versions = {}
    # In order of id, so that the order of the roster changes nothing.
    for name in tqdm(sorted(listed | students), "Choosing numbers", leave=False, disable=None):
        if student := students.get(name):
            before = _answers(student)
            versions[name] = _correct(chosen, secret, student)
            student.add(listed.get(name, student))
            if before != _answers(student):
                changes["corrected"].append(student.id)
            if name in listed and not all(map(Path.exists, _paths(folder, student.id))):
                changes["restored"].append(student.id)
        else:
            student = students[name] = Student(**vars(listed[name]))
            versions[name] = _choose(chosen, secret, student, taken)
            changes["added"].append(student.id)
    homework.students.extend(students[name] for name in listed | students)

    for name in (HANDOUTS, ANSWERS):
        (folder / name).mkdir(parents=True, exist_ok=True)
    # In this order, a run that stops part-way leaves notebooks missing, but none wrong.
    for _, answers in (_paths(folder, name) for name in changes["corrected"]):
        if answers.exists():  # the instructor may have edited it
            move_aside(answers, folder / f"{ANSWERS}-old")
    stored.save(homework, folder)
    for name in set().union(*changes.values()):
        texts = notebooks(homework, students[name.casefold()], versions[name.casefold()], chosen)
        for path, text in zip(_paths(folder, name), texts, strict=True):
            if not path.exists():
                write_atomically(path, text)
    changes["new points"] = [q for q, each in homework.points.items() if each != earlier.points[q]]
    return homework, changes


def _answers(student: Student) -> list[object]:
    return [*((task.answer, task.tolerance) for task in student.tasks), *student.written]


def _paths(folder: Path, student: str) -> list[Path]:
    return [folder / name / f"{student}.ipynb" for name in (HANDOUTS, ANSWERS)]


def write_paper(homework: Homework, hints: list[str], folder: Path) -> list[str]:
    """Write the pages to print, and return what to tell the instructor."""
    groups = {f"sheets/{student.id}.html": [student] for student in homework.students}
    groups["all-sheets.html"] = homework.students
    pages = {name: page("sheet", homework, group=groups[name], hints=hints) for name in groups}
    return OwnFiles(folder, "homework").replace(pages | {"key.html": page("key", homework)})


def _empty_homework(chosen: QuestionSet, secret: bytes, folder: Path) -> Homework:
    marked = sum(sample.answer is not None for sample in chosen.samples)
    # An upgrade changes the files inside the kit, and that is no correction.
    editable = [path.resolve() for path in chosen.files if PACKAGE not in path.resolve().parents]
    return Homework(
        number=chosen.number,
        title=chosen.title,
        key_check=key_check(secret),
        setup=SETUP,
        titles=chosen.titles[:marked],
        written_titles=chosen.titles[marked:],
        written_guides=chosen.hints[marked:],
        points={f"q{n}": sample.points for n, sample in enumerate(chosen.samples, start=1)},
        advice=chosen.advice,
        sources={_relative(p, folder.resolve()): checksum(p.read_bytes()) for p in editable},
        students=[],
    )


def _relative(path: Path, folder: Path) -> str:
    return Path(os.path.relpath(path, folder) if path.drive == folder.drive else path).as_posix()


def _earlier_homework(new: Homework, folder: Path) -> Homework:
    """This homework as the folder has it, or else `new`."""
    old = stored.load(folder) if (folder / RECORD).exists() else new
    if old is new and any(folder.glob(f"{HANDOUTS}/*.ipynb")):
        raise BaccaratError(f"{folder} already holds notebooks, but no {RECORD}. {stored.FIX}")
    if old.number != new.number:
        problem = f"holds homework {old.number!r}, not {new.number!r}"
    elif old.written_numbers != new.written_numbers or len(old.titles) != len(new.titles):
        problem = "was made with other questions"
    elif old.key_check != new.key_check:
        problem = "was made with a different key"
    else:
        return old
    raise BaccaratError(f"{folder} {problem}. Give the same set and --key. {_START_AGAIN}")


def _check_roster(listed: dict[str, Entry], students: dict[str, Student], folder: Path) -> None:
    unlisted = students.keys() - listed.keys()
    without_zeros = {name.lstrip("0"): name for name in unlisted}
    by_alias = {alias: students[name] for name in unlisted for alias in students[name].aliases}
    for name, entry in listed.items():
        sharing_an_id = [by_alias[alias] for alias in entry.aliases if alias in by_alias]
        if name in students:
            if entry.is_someone_else(students[name]):
                raise BaccaratError(
                    f"The id {quoted(entry.id)} has another name in {folder}. If they are two "
                    "students, give each an id of their own. If one, keep the earlier name."
                )
        elif other := without_zeros.get(name.lstrip("0")):
            raise BaccaratError(
                f"The roster has {quoted(entry.id)} where {folder} has {quoted(other)}. If one "
                "has lost its leading zeros, use the id on the handout. If they are two, list both."
            )
        elif same := [each.id for each in sharing_an_id if not entry.has_another_name(each)]:
            raise BaccaratError(
                f"The roster has {quoted(entry.id)} where {folder} has {quoted(same[0])}. Export "
                "the earlier ids too, and name them with --id-column. If they are two, list both."
            )
        elif path := next(filter(Path.exists, _paths(folder, entry.id)), None):
            raise BaccaratError(f"{path} is in the way: it is not from this homework. Move it.")


def _choose(
    chosen: QuestionSet, secret: bytes, student: Student, taken: list[set[object]]
) -> list[Question]:
    """Give a new student their questions, and return the marked ones in full."""
    versions = []
    for n, answers in enumerate(taken, start=1):
        attempt, version = chosen.choose(secret, student.id, n, answers)
        student.tasks.append(as_task(attempt, version))
        answers.add(version.answer)
        versions.append(version)
    for n in range(len(taken) + 1, len(chosen.questions) + 1):
        version = chosen.choose(secret, student.id, n)[1]
        code = f"\n\n```python\n{version.given}\n```" if version.given else ""
        student.written.append(Written(version.story + code, version.why))
    return versions


def _correct(chosen: QuestionSet, secret: bytes, student: Student) -> list[Question]:
    """Bring a student's answers up to date. The text stays as it was handed out."""
    versions = []
    for n, old in enumerate(student.tasks, start=1):
        version = chosen.version(secret, student.id, n, old.attempt)
        new = version and as_task(old.attempt, version)
        is_same_text = new and (new.story, new.given) == (old.story, old.given)
        is_same_answer = new and (new.answer, new.choices) == (old.answer, old.choices)
        if not version or not new or not (is_same_text or is_same_answer):
            raise BaccaratError(
                f"Question {n} has changed: {quoted(student.id)} would get another question than "
                "the one on their handout. To correct an answer, keep the question's text and "
                f"numbers as they were. {_START_AGAIN}"
            )
        student.tasks[n - 1] = replace(new, story=old.story, given=old.given)
        versions.append(version)
    for index, own in enumerate(student.written):
        version = chosen.choose(secret, student.id, len(versions) + index + 1)[1]
        student.written[index] = Written(own.story, version.why)
    return versions
