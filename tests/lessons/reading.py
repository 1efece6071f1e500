"""Reading the lessons, for the tests about them."""

import re
from pathlib import Path

import nbformat
import pytest

from baccarat_edu.course.lesson_checks import checks_by_id

ROOT = Path(__file__).parents[2]
NOTEBOOKS = ROOT / "notebooks"
WORKED = sorted((NOTEBOOKS / "solutions").glob("*.ipynb"))
CHECK = re.compile(r'bac\.check\(\s*"(\d\d\.\d+[a-z]?)"')
PREDICT = re.compile(r'bac\.predict\(\s*"(\d\d\.[A-Z])"')

each_lesson = pytest.mark.parametrize("path", WORKED, ids=lambda path: path.stem)
each_full_lesson = pytest.mark.parametrize("path", WORKED[1:], ids=lambda path: path.stem)


def read(path):
    return nbformat.read(path, as_version=4)


def student(path):
    """The student edition's file, for a worked lesson's."""
    return NOTEBOOKS / path.name


def cells(path, kind):
    return [cell for cell in read(path).cells if cell.cell_type == kind]


def source(path, kind):
    return "\n\n".join(cell.source for cell in cells(path, kind))


def lesson_numbers():
    return sorted(path.stem[-2:] for path in NOTEBOOKS.glob("checks/lesson??.py"))


def exercises_of(lesson):
    return checks_by_id(lesson, "EXERCISES")


def exercises(path):
    return exercises_of(path.name[:2])


def predictions(path):
    return checks_by_id(path.name[:2], "PREDICTIONS")


def discussion(prediction):
    return prediction.discussion() if callable(prediction.discussion) else prediction.discussion


def tags(cell):
    return cell.metadata.get("tags", [])


def printed(cell):
    """A code cell's stored outputs as plain text."""
    return "\n".join(
        output.get("text") or output.get("data", {}).get("text/plain", "")
        for output in cell.outputs
    )
