"""Where the lessons are kept, and making someone a copy of them."""

import json
from pathlib import Path

from ..game.errors import BaccaratError

START_PAGE = "00-start-here.ipynb"

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds the lessons inside the package, and a checkout beside it.
SOURCE = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"


def lessons(solutions: bool = False) -> list[Path]:
    """The student edition's notebooks in order, or the worked ones."""
    folder = SOURCE / "solutions" if solutions else SOURCE
    found = sorted(folder.glob("[0-9][0-9]-*.ipynb"))
    if found:
        return found
    if solutions:
        raise BaccaratError(
            "This copy of the kit was published without the worked lessons. "
            "Leave out --solutions, or install the full kit."
        )
    raise BaccaratError(f"There are no lessons in {folder}. Install the kit again.")


def title(lesson: Path) -> str:
    """The heading that a lesson opens with."""
    opening = json.loads(lesson.read_bytes())["cells"][0]["source"]
    return "".join(opening).splitlines()[0].lstrip("# ")


def copy_lessons(folder: Path, solutions: bool = False) -> tuple[list[str], list[str]]:
    """Copy the lessons that `folder` lacks. Return the names added, and the names left alone."""
    originals = lessons(solutions)
    make_folder(folder)
    added: list[str] = []
    kept: list[str] = []
    for original in originals:
        is_new = _create(folder / original.name, original.read_bytes())
        (added if is_new else kept).append(original.name)
    return added, kept


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        raise BaccaratError(
            f"{folder} cannot be a folder, because a file is in the way. Name another folder."
        ) from None


def _create(path: Path, content: bytes) -> bool:
    try:
        file = path.open("xb")  # fails if anything has that name, even at the last moment
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # half a notebook would be kept for good, as the student's own
        raise
    return True
