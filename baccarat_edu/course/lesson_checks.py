"""Loading a lesson's EXERCISES and PREDICTIONS, from `checks/lessonNN.py`."""

import re
import runpy
import sys
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..game.errors import BaccaratError, quoted
from .authors import locate_errors
from .lessons import CHECKS, INSTALLED


def checks_file(lesson: str) -> Path:
    """Beside the notebook, or else in the installed course. Worked lessons are a folder down."""
    here, name = Path.cwd(), f"{CHECKS}/lesson{lesson}.py"
    beside = (here.parent if here.name == "solutions" else here) / name
    return beside if beside.is_file() else INSTALLED / name


def load_checks(path: Path) -> dict[str, Any]:
    """What a file of checks defines. It is read again when it has been changed."""
    return _run(path, path.read_bytes()) if path.is_file() else {}


@lru_cache(maxsize=64)
def _run(path: Path, _content: bytes) -> dict[str, Any]:
    folders, modules = [path.parent, path.parent.parent], set(sys.modules)
    sys.path[:0] = map(str, folders)  # it may import a file beside it, or beside the lessons
    try:
        with locate_errors(path, "The checks have a mistake. Show this to your instructor.\n"):
            return runpy.run_path(str(path))
    finally:
        del sys.path[: len(folders)]
        # Another course may have files of the same names.
        for name in set(sys.modules) - modules:
            if Path(getattr(sys.modules[name], "__file__", None) or "").parent in folders:
                del sys.modules[name]


def checks_by_id(lesson: str, kind: str) -> dict[str, Any]:
    """A lesson's "EXERCISES" or "PREDICTIONS", by id."""
    return load_checks(checks_file(lesson)).get(kind, {}) if re.fullmatch(r"\d\d", lesson) else {}


def find(name: object, what: str, example: str) -> Any:
    """The exercise or prediction with this id."""
    known = checks_by_id(str(name).partition(".")[0], f"{what.upper()}S")
    if not isinstance(name, str) or name not in known:
        fix = f"That lesson has {', '.join(known)}." if known else f"An id looks like {example!r}."
        raise BaccaratError(f"There is no {what} {quoted(name)}. {fix}")
    return known[name]
