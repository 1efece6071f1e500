"""Checking an answer to an exercise, and remembering which are passed."""

import re
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, replace
from io import StringIO
from itertools import islice
from pathlib import Path

from ..game.errors import BaccaratError, quoted
from ..views.feedback import progress_html
from .answers import MAX_ITEMS
from .authors import format_error
from .exercise import Exercise, Feedback, WithSourceLine
from .lesson_checks import checks_by_id, find

MAX_PRINTED_LINES, MAX_PRINTED_LETTERS = 10, 1000
_STANDINGS = {"correct": "passed", "wrong": "tried, not passed yet", "blank": "not attempted"}

# Each exercise's feedback so far. The exercise is kept too, so that Python cannot reuse its id().
_history: dict[object, tuple[Exercise, list[Feedback]]] = {}


def _find(exercise: object) -> tuple[Exercise, list[Feedback]]:
    if isinstance(exercise, Exercise):
        return _history.setdefault(id(exercise), (exercise, []))
    found = find(exercise, "exercise", "03.2")
    return found, _history.setdefault(exercise, (found, []))[1]


def check(exercise: str | Exercise, answer: object = ...) -> Feedback:
    """Check your answer to an exercise, which is an id or an `Exercise`.

    The feedback is true only for a correct answer. No answer, however odd, raises an error.
    Only the start of what your function prints is shown.

    >>> check("00.1", 16 / 52)
    Not yet. That counts four ranks, and only three are faces.
    """
    found, history = _find(exercise)
    try:
        if isinstance(answer, Iterator):  # marking reads an answer more than once
            answer = list(islice(answer, MAX_ITEMS))
        with _limit_printing():
            if feedback := found.mark(answer):
                _try_slips(found)  # so that the author meets a broken one before any student does
    except (Exception, SystemExit) as error:
        feedback = _after_error(found, error)
    history.append(feedback)
    file, line = found.written_at
    name = found.title or f"{Path(file).name}, line {line}"
    record: dict[str, object] = {
        "exercise": exercise if isinstance(exercise, str) else name,
        "title": found.title,
        "status": feedback.status,
        "mistake": feedback.slip or "",
        "mistakes": sorted({each.slip for each in history if each.slip}),
    }
    if not feedback and any(history):  # running a cell again replaces the verdict that it saved
        record["passed_earlier"] = True
    return replace(feedback, _record=record)


@contextmanager
def _limit_printing() -> Iterator[None]:
    """A check may call a function thousands of times, and its prints would hide the verdict."""
    try:
        with redirect_stdout(printed := StringIO()):
            yield
    finally:
        text = printed.getvalue()
        start = "".join(text[:MAX_PRINTED_LETTERS].splitlines(keepends=True)[:MAX_PRINTED_LINES])
        print(start, end="" if start == text else "... (the rest is not shown)\n")


def _try_slips(exercise: Exercise) -> None:
    for slip in exercise.slips:
        slip.answer()


def _after_error(exercise: Exercise, error: BaseException) -> Feedback:
    """An exercise that cannot mark its own answers is at fault. Otherwise the answer is."""
    try:
        exercise.mark(exercise.answer())
        _try_slips(exercise)
    except Exception as mistake:
        return authors_mistake(exercise, mistake)
    cause = traceback.format_exception_only(error)[-1].strip()[:200]
    return Feedback(
        "wrong", f"That is not the kind of answer that the exercise asks for. It gave {cause}"
    )


def authors_mistake(written: WithSourceLine, error: Exception) -> Feedback:
    return Feedback(
        "unchecked",
        "The question itself has a mistake, so this says nothing about your answer. "
        f"Show this to your instructor.\n{format_error(error, *written.written_at)}",
    )


@dataclass(frozen=True)
class Progress:
    """Each exercise's status, name and standing in words."""

    rows: list[tuple[str, str, str]]

    def _summary(self) -> str:
        passed = sum(status == "correct" for status, _, _ in self.rows)
        return f"{passed} of {len(self.rows)} exercises passed since this kernel started."

    def __repr__(self) -> str:
        return "\n".join([self._summary(), *(f"{name}: {words}" for _, name, words in self.rows)])

    def _repr_html_(self) -> str:
        return progress_html(self._summary(), self.rows)


def progress(lesson: str | int | Iterable[str | Exercise]) -> Progress:
    """Show which exercises `check` has passed since the kernel started.

    `lesson` is a lesson's number, or a list of ids and `Exercise`s.

    >>> _ = check("00.1", 12 / 52)
    >>> progress(0)
    1 of 1 exercises passed since this kernel started.
    0.1 your first answer: passed
    """
    if isinstance(lesson, Iterable) and not isinstance(lesson, str):
        listed = list(enumerate(lesson, 1))
    else:
        ids = sorted(checks_by_id(str(lesson).zfill(2), "EXERCISES"), key=id_order)
        listed = list(enumerate(ids))
    if not listed or not all(isinstance(each, str | Exercise) for _, each in listed):
        raise BaccaratError(
            f"progress takes a lesson's number, or a list of exercises, not {quoted(lesson)}."
        )
    rows = []
    for label, each in listed:
        exercise, history = _find(each)
        statuses = {feedback.status for feedback in history}
        status = "correct" if "correct" in statuses else "wrong" if "wrong" in statuses else "blank"
        name = each.removeprefix("0") if isinstance(each, str) else label
        rows.append((status, f"{name} {exercise.title}".strip(), _STANDINGS[status]))
    return Progress(rows)


def id_order(name: str) -> str:
    """A key that puts 04.2 before 04.10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(4), name)
