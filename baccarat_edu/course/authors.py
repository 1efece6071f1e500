"""Saying where an instructor's own Python went wrong."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..game.errors import BaccaratError


def format_error(error: BaseException, file: str, line: int | None, inside: str = "") -> str:
    """The error, at the last line of `file` that ran, or else at `line`."""
    frames = traceback.extract_tb(error.__traceback__)
    line = next((each.lineno for each in reversed(frames) if each.filename == file), line)
    cause = str(error)
    if isinstance(error, SyntaxError) and error.filename == file:
        line, cause = error.lineno, error.msg
    location = f"{file}, line {line}" if line else file
    kind = "" if isinstance(error, BaccaratError) else f"{type(error).__name__}: "
    return f"{location}{inside}: {kind}{cause}"


@contextmanager
def locate_errors(where: Path | Callable[..., object], opening: str = "") -> Iterator[None]:
    """Make any error in an author's file, or function, a BaccaratError that says where it is."""
    try:
        yield
    except (Exception, SystemExit) as error:
        if isinstance(where, Path):
            raise BaccaratError(opening + format_error(error, str(where), None)) from None
        code = where.__code__
        cause = format_error(error, code.co_filename, code.co_firstlineno, f", in {code.co_name}")
        raise BaccaratError(opening + cause) from None
