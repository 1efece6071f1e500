"""The student edition is up to date, gives nothing away, and runs with every answer blank."""

import re
from fractions import Fraction
from types import SimpleNamespace

import nbformat
import pytest

from baccarat_edu.course.build import run
from baccarat_edu.course.check import exercises_of
from baccarat_edu.course.editions import SOLUTION, student_edition
from tests.lessons.reading import (
    CHECK,
    NOTEBOOKS,
    WORKED,
    cells,
    each_lesson,
    printed,
    read,
    source,
    student,
    tags,
)

# ipywidgets shows an error in an `interact` function and goes on, so each is called directly.
TRY_EVERY_CONTROL = """
import gc, ipywidgets
for panel in [each for each in gc.get_objects() if type(each) is ipywidgets.interactive]:
    for control in panel.kwargs_widgets:
        ends = getattr(control, "min", False), getattr(control, "max", True)
        choices = getattr(control, "_options_values", ends)
        for value in choices[0], choices[-1]:
            panel.f(**panel.kwargs | {control._kwarg: value})
"""


def test_the_editions_hold_the_same_lessons():
    assert WORKED
    assert sorted(NOTEBOOKS.glob("*.ipynb")) == [student(path) for path in WORKED]


@each_lesson
def test_it_is_not_stale(path):
    assert read(student(path)) == student_edition(read(path)), "run `make lessons`"


@each_lesson
def test_it_holds_no_output_and_no_worked_solution(path):
    assert not any(cell.outputs for cell in cells(student(path), "code"))
    shown = source(student(path), "markdown") + source(student(path), "code")
    assert not re.search(r"\*\*Solution|SOLUTION", shown)
    for found in SOLUTION.finditer(source(path, "code")):
        assert "..." in found["blank"]
        assert found["answer"].strip() not in shown


@each_lesson
def test_it_does_not_quote_an_answer(path):
    shown = source(student(path), "markdown") + source(student(path), "code")
    answers = [exercise.answer() for exercise in exercises_of(path.name[:2]).values()]
    # A simple fraction could be there by chance.
    for answer in (a for a in answers if isinstance(a, Fraction) and a.denominator > 100):
        assert not re.search(rf"\b{answer.numerator}(/|, |\}}\{{){answer.denominator}\b", shown)


@each_lesson
def test_every_worked_answer_is_marked_correct(path):
    checked = [cell for cell in cells(path, "code") if CHECK.search(cell.source)]
    assert checked
    for cell in checked:
        assert cell.outputs[-1].data["text/plain"].startswith("Correct."), cell.source


@pytest.fixture(scope="module", params=WORKED, ids=lambda path: path.stem)
def blank(request, tmp_path_factory):
    """A student edition that has been run as it stands. An exception fails here."""
    notebook, folder = read(student(request.param)), tmp_path_factory.mktemp("lesson")
    notebook.cells.append(nbformat.v4.new_code_cell(TRY_EVERY_CONTROL))
    run(notebook, folder)
    ran = [cell for cell in notebook.cells[:-1] if cell.cell_type == "code"]
    return SimpleNamespace(cells=ran, folder=folder, worked=request.param)


def test_every_blank_is_not_attempted(blank):
    for cell in blank.cells:
        if CHECK.search(cell.source):
            assert printed(cell).startswith("Not attempted."), cell.source


def test_no_other_cell_needs_an_answer(blank):
    worked = {cell.id: cell for cell in cells(blank.worked, "code")}
    for cell in blank.cells:
        twin = worked[cell.id]
        if cell.source == twin.source and "nbval-ignore-output" not in tags(twin):
            assert printed(cell) == printed(twin), cell.source


def test_it_gives_no_warning_and_writes_no_file(blank):
    outputs = [output for cell in blank.cells for output in cell.outputs]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert list(blank.folder.iterdir()) == []
