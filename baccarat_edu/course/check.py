"""Finding a lesson's exercise by its id."""

import re
from importlib import import_module
from pkgutil import iter_modules

from ..game.errors import BaccaratError, quoted
from . import exercises
from .marking import Exercise, Feedback


def lesson_numbers() -> list[str]:
    """The lessons that have exercises."""
    names = (module.name for module in iter_modules(exercises.__path__))
    return sorted(name[-2:] for name in names if re.fullmatch(r"lesson\d\d", name))


def exercises_of(lesson: str) -> dict[str, Exercise]:
    if lesson not in lesson_numbers():
        return {}
    return dict(import_module(f".lesson{lesson}", exercises.__name__).EXERCISES)


def check(exercise: str, answer: object = ...) -> Feedback:
    """Feedback on your answer to a lesson's exercise, such as check("03.2", answer)."""
    known = exercises_of(str(exercise).partition(".")[0])
    if not isinstance(exercise, str) or exercise not in known:
        mend = f"That lesson has {', '.join(known)}." if known else "An id looks like '03.2'."
        raise BaccaratError(f"There is no exercise {quoted(exercise)}. {mend}")
    return known[exercise].mark(answer)
