"""Where the course is kept, and what it holds."""

import json
import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..files.notebooks import NOT_A_NOTEBOOK
from ..files.stored import WRONG_SHAPE
from ..game.errors import BaccaratError
from .choice import with_chosen_links
from .editions import is_for_students, student_edition

START_PAGE = "00-start-here.ipynb"
CHECKS = "checks"
LESSON_NAMES = "[0-9][0-9]-*.ipynb"
_WORKED = re.compile(rb'BEGIN SOLUTION|"tags": *\[[^]]*"solution"', re.IGNORECASE)

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds the lessons inside the package, and a checkout beside it.
INSTALLED = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"


def course_folder() -> Path:
    """./notebooks, or the one beside a folder of lessons or above solutions/. Else the kit's."""
    beside = Path("../notebooks" if Path(START_PAGE).exists() else "notebooks").resolve()
    folders = [Path.cwd(), *Path.cwd().parents]
    above = [each.parent for each in folders if each.match("notebooks/solutions")]
    return next(filter(_is_a_course, [beside, *above]), INSTALLED)


def _is_a_course(folder: Path) -> bool:
    """Numbered notebooks alone may be another class's, and a student's copy needs corrections."""
    parts = {name for name in (CHECKS, "solutions") if (folder / name).exists()}
    is_a_copy = (folder / ".baccarat-edu-lessons.json").exists() and "solutions" not in parts
    return any(folder.glob(LESSON_NAMES)) and bool(parts) and not is_a_copy


def lessons(solutions: bool = False) -> list[Path]:
    """The student edition's notebooks in order, or the worked ones."""
    folder = course_folder() / "solutions" if solutions else course_folder()
    found = sorted(folder.glob(LESSON_NAMES))
    if found:
        return found
    if solutions:
        raise BaccaratError(
            "This copy of the kit was published without the worked lessons, and this command "
            "needs them. Install the full kit."
        )
    raise BaccaratError(f"There are no lessons in {folder}. Install the kit again.")


def is_worked(lesson: Path) -> bool:
    return bool(_WORKED.search(lesson.read_bytes()))


def python_files(course: Path) -> dict[str, bytes]:
    """The checks, and the helper files beside the lessons. A file of homework is no helper."""
    paths = [*sorted(course.glob("*.py")), *sorted(course.glob(f"{CHECKS}/*.py"))]
    files = {path.relative_to(course).as_posix(): path.read_bytes() for path in paths}
    is_homework = re.compile(rb"^QUESTIONS\b|baccarat_edu\.homework", re.MULTILINE).search
    return {name: content for name, content in files.items() if not is_homework(content)}


def title(lesson: Path) -> str:
    """The first line of a lesson's text."""
    try:
        cells = filter(is_for_students, json.loads(lesson.read_bytes())["cells"])
    except WRONG_SHAPE:
        raise BaccaratError(f"{lesson} cannot be read. {NOT_A_NOTEBOOK} Restore it.") from None
    texts = ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    return next(texts, lesson.stem).partition("\n")[0].lstrip("# ")


def edition(originals: Sequence[Path], numbers: Sequence[int] | None) -> dict[str, bytes]:
    """The notebooks with these numbers, or all of them, by name. They link only to each other."""
    chosen = [path for path in originals if numbers is None or int(path.name[:2]) in numbers]
    for path in (each for each in chosen if each.parent.name != "solutions"):
        if is_worked(path):
            raise BaccaratError(
                f"notebooks/{path.name} is a worked lesson. Move it to notebooks/solutions/, "
                "and build."
            )
        if path.with_name("solutions").is_dir():
            _check_is_built(path)
    if numbers is None:
        return {path.name: path.read_bytes() for path in chosen}
    titles = {path.name: title(path) for path in chosen}
    return {path.name: with_chosen_links(path.read_bytes(), path.name, titles) for path in chosen}


def _check_is_built(student: Path) -> None:
    """Any other student edition may hold answers, or questions that the checks no longer fit."""
    worked = student.parent / "solutions" / student.name
    source = worked if worked.is_file() else student
    with suppress(*WRONG_SHAPE):  # build says what is wrong with the worked lesson
        built = student_edition(json.loads(source.read_bytes()))
        if _content(built) == _content(json.loads(student.read_bytes())):
            return
    if source is student:
        raise BaccaratError(f"{student} may hold answers. Take them out, and clear its outputs.")
    raise BaccaratError(
        f"{student} does not match its worked lesson: it was run, or one of them was changed. "
        f"Make any change in the worked one, and run: baccarat-edu build {shlex.quote(str(worked))}"
    )


def _content(notebook: Any) -> list[object]:
    return [
        (cell["cell_type"], "".join(cell["source"]), cell.get("outputs") or cell.get("attachments"))
        for cell in notebook["cells"]
    ]
