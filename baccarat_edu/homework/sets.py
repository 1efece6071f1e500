"""A file of questions, ours or an instructor's, and each student's version of a question."""

import inspect
import re
import runpy
from collections.abc import Callable, Collection
from contextlib import chdir
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from string import ascii_uppercase
from tempfile import TemporaryDirectory
from typing import Any

from ..course.authors import locate_errors
from ..course.lessons import INSTALLED, course_folder
from ..game.errors import BaccaratError, quoted
from .folder import Task
from .marks import mark
from .question import Question, check_backslashes
from .random_numbers import RandomNumbers

SETUP = """\
from fractions import Fraction
from itertools import product
from math import perm, prod

import baccarat_edu as bac"""

MAX_ATTEMPTS = 200
_MAX_SHARED = 20  # versions that classmates have, before a student shares one
_MIN_DIFFERENCE = Fraction(1, 50)  # from the textbook's answer, as a share of it

QuestionFunction = Callable[[RandomNumbers], Question | None]


@dataclass(frozen=True)
class QuestionSet:
    """`number` is the set's number, or else its title. `samples` has a version of each question."""

    number: int | str
    title: str
    questions: list[QuestionFunction]
    files: list[Path]
    advice: dict[str, str]
    after_lesson: int | None
    samples: list[Question] = field(default_factory=list)

    @property
    def titles(self) -> list[str]:
        return [(inspect.getdoc(f) or "").split("\n")[0].removesuffix(".") for f in self.questions]

    @property
    def hints(self) -> list[str]:
        """For a written question, the guide to marking."""
        return [(inspect.getdoc(f) or "").partition("\n")[2].strip() for f in self.questions]

    def version(self, secret: bytes, student: str, n: int, attempt: int) -> Question | None:
        with locate_errors(function := self.questions[n - 1]):
            found = function(RandomNumbers(secret, student.casefold(), self.number, n, attempt))
            if found is None:
                return None
            if not isinstance(found, Question):
                raise BaccaratError(f"It must return a Question, not {quoted(found)}.")
            sample = self.samples[n - 1] if self.samples else found
            if (found.answer is None, found.points) != (sample.answer is None, sample.points):
                raise BaccaratError("Every version must have an answer or none, and equal points.")
        for name in ("story", "given", "working", "why"):
            setattr(found, name, re.sub(r"\B_N\b", f"_{n}", getattr(found, name)))
        return found

    def choose(
        self, secret: bytes, student: str, n: int, taken: Collection[Any] = ()
    ) -> tuple[int, Question]:
        """The first fair version whose answer no classmate has `taken`, if there is one."""
        fair = []
        for attempt in range(MAX_ATTEMPTS):
            if (found := self.version(secret, student, n, attempt)) and is_fair(found):
                fair.append((attempt, found))
                if found.choices or not _accepts_any(found, taken) or len(fair) == _MAX_SHARED:
                    break
        with locate_errors(self.questions[n - 1]):
            if not fair:
                raise BaccaratError(
                    f"In {MAX_ATTEMPTS} tries it returned None, or an answer that is 0, equal to "
                    "a slip or within 2% of `textbook`. Is `return` missing, or a slip right?"
                )
            _run(fair[-1][1].given, "given")  # it must run when the notebook is graded
        return fair[-1]


def as_task(attempt: int, version: Question) -> Task:
    choices = list(map(str, version.choices))
    options = "".join(f"\n- **{ascii_uppercase[i]}.** {text}" for i, text in enumerate(choices))
    story = f"{version.story}\n{options}".strip()
    # A correction keeps a student's numbers, so it can make one of their slips right.
    slips = {k: v for k, v in version.slips.items() if choices or not _accepts_any(version, [v])}
    return Task(attempt, story, version.given, version.answer, slips, version.tolerance, choices)


def is_fair(version: Question) -> bool:
    """Whether 0, the textbook's answer and every known slip would be marked wrong."""
    answer, textbook = version.answer, version.textbook
    if answer is None or version.choices:
        return answer not in version.slips.values()
    if textbook and abs(answer - textbook) <= _MIN_DIFFERENCE * abs(textbook):
        return False
    return not _accepts_any(version, [0, *version.slips.values()])


def _accepts_any(version: Question, answers: Collection[Any]) -> bool:
    if version.tolerance:
        return any(abs(each - version.answer) <= version.tolerance for each in answers)
    return version.answer in answers


def set_file(number: int) -> Path:
    """In the course, or else in the installed one, since a class's copy has no sets."""
    sets = Path("solutions", "homework")
    course = course_folder() if (course_folder() / sets).is_dir() else INSTALLED
    return course / sets / f"set{number}.py"


def load_set(source: int | Path) -> QuestionSet:
    """The questions in a file or a numbered set, each tried once. Written questions go last."""
    draft = _read(source)
    tried = [(each, _checked_sample(draft, n)) for n, each in enumerate(draft.questions, start=1)]
    if all(sample.answer is None for _, sample in tried):
        raise BaccaratError(f"{source}: QUESTIONS needs at least one question with an answer.")
    tried.sort(key=lambda pair: pair[1].answer is None)
    return replace(draft, questions=[f for f, _ in tried], samples=[each for _, each in tried])


def _read(source: int | Path) -> QuestionSet:
    path = set_file(source) if isinstance(source, int) else source
    if path.suffix.lower() != ".py" or not path.is_file():
        fix = f"Name a .py file, or a set's number from {set_file(1).parent}."
        raise BaccaratError(f"There is no file of questions {path}. {fix}")
    with locate_errors(path):
        names = runpy.run_path(str(path))
        title, listed, advice = names.get("TITLE"), names.get("QUESTIONS"), names.get("ADVICE", {})
        if not isinstance(title, str) or not title.strip():
            raise BaccaratError('It needs a line such as TITLE = "Week 3".')
        if not isinstance(listed, list | tuple):
            raise BaccaratError('It needs a line such as QUESTIONS = [my_question, "1.4"].')
        advice = {str(name): str(text) for name, text in advice.items()}
        title, questions, files = " ".join(title.split()), [], [path]
        for each in listed:
            if not inspect.isfunction(each):
                other, each = _numbered_question(each)
                files, advice = files + other.files, other.advice | advice
            questions.append(each)
    number = source if isinstance(source, int) else title
    return QuestionSet(number, title, questions, files, advice, names.get("AFTER_LESSON"))


def _numbered_question(name: object) -> tuple[QuestionSet, QuestionFunction]:
    found = re.fullmatch(r"(\d+)\.([1-9]\d*)", str(name))
    if found and set_file(int(found[1])).is_file():
        other = _read(int(found[1]))
        if int(found[2]) <= len(other.questions):
            return other, other.questions[int(found[2]) - 1]
    raise BaccaratError(
        f"QUESTIONS lists {quoted(name)}. List your functions by name, without brackets, and "
        'question 4 of set 1 as "1.4".'
    )


def _checked_sample(draft: QuestionSet, n: int) -> Question:
    attempt, version = draft.choose(b"trial", "", n)
    again = draft.version(b"trial", "", n, attempt)
    with locate_errors(draft.questions[n - 1]):
        if not draft.titles[n - 1]:
            raise BaccaratError('It needs a docstring for its title, such as """Two socks""".')
        check_backslashes(draft.questions[n - 1].__doc__)
        if version != again:
            raise BaccaratError("It gave two questions. Take numbers from its argument only.")
        reached = _run(f"{version.given}\n{version.working}", "working").get("answer")
        if version.working and not mark(as_task(attempt, version), reached, {}).earned:
            raise BaccaratError(f"working sets answer to {quoted(reached)}, not {version.answer}.")
    return version


def _run(code: str, what: str) -> dict[str, object]:
    names: dict[str, object] = {}
    try:
        with TemporaryDirectory() as empty, chdir(empty):  # as when a notebook is graded
            exec(f"{SETUP}\n{code}", names)
    except Exception as error:
        cause = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        raise BaccaratError(
            f"The code in {what} fails with {cause}. It runs in an empty folder, and is:\n{code}"
        ) from None
    return names
