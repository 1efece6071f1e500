"""The student edition, run with every answer blank, and again among a student's own variables."""

import ast
import builtins
import keyword
import re
import string
from types import SimpleNamespace

import pytest
from nbformat.v4 import new_code_cell

from baccarat_edu.course.answers import number_in
from baccarat_edu.course.build import run
from baccarat_edu.course.editions import SOLUTION
from tests.lessons.reading import (
    CHECK,
    PREDICT,
    WORKED,
    cells,
    discussion,
    predictions,
    printed,
    read,
    source,
    student,
    tags,
)
from tests.lessons.test_prose import NOT_PROSE, numbers

pytestmark = pytest.mark.kernel

# A widget shows an error in its function and goes on, so each control is tried at both ends.
MOVE_EVERY_CONTROL = """
def _move_every_control():
    import gc
    found = [each for each in gc.get_objects() if type(each).__name__ == "Explorer"]
    for widget in sorted((each for each in found if each.comm), key=repr):
        start = widget.state["indexes"]
        for at, control in enumerate(widget.controls):
            for end in 0, len(control["labels"]) - 1:
                widget._act("move", indexes=[*start[:at], end, *start[at + 1 :]])
                assert not widget.state["failure"], repr(widget)
                print(repr(widget))
        widget.close()
_move_every_control()
"""
# Not %reset: the widgets of earlier parts must go on working, to be compared at the end.
FORGET_EVERYTHING = """
def _forget(shell=get_ipython()):
    shell.user_module, shell.user_ns = shell.prepare_user_module()
    shell.init_user_ns()
_forget()
"""
NATURAL_NAMES = """answer guess result total count counts value values prob chance mean var sd se
odds edge gain win wins lose loss tie ties banker player rules shoe deck decks cards hand table
rounds stake bet weight data df mu sigma"""


@pytest.fixture(scope="module", params=WORKED, ids=lambda path: path.stem)
def blank(request, tmp_path_factory):
    """A student edition, run as it stands and then among a student's names. An exception fails."""
    notebook, folder = read(student(request.param)), tmp_path_factory.mktemp("lesson")
    ran = [cell for cell in notebook.cells if cell.cell_type == "code"]
    again = among_students_names(request.param)
    moves = [new_code_cell(MOVE_EVERY_CONTROL) for _ in range(2)]
    notebook.cells += [moves[0], new_code_cell(FORGET_EVERYTHING), *again, moves[1]]
    run(notebook, folder)
    return SimpleNamespace(cells=ran, again=again, moves=moves, folder=folder, worked=request.param)


def is_question(cell):
    return cell.cell_type == "code" and (CHECK.search(cell.source) or PREDICT.search(cell.source))


def test_every_blank_is_not_attempted(blank):
    for cell in filter(is_question, blank.cells):
        assert printed(cell).startswith("Not attempted."), cell.source


def test_no_other_cell_needs_an_answer(blank):
    worked = {cell.id: cell for cell in cells(blank.worked, "code")}
    for cell in blank.cells:
        twin = worked[cell.id]
        if not (is_question(cell) or "bac.progress(" in cell.source or tags(twin)):
            assert printed(cell) == printed(twin), cell.source


def test_it_gives_no_warning_and_writes_no_file(blank):
    outputs = [output for cell in blank.cells for output in cell.outputs]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert list(blank.folder.iterdir()) == []


def gives_away(truth, text, least_digits):
    """The numbers in the text that are the truth, to so many digits."""
    return [
        written
        for written, value, half in numbers(text)
        if abs(value - abs(truth)) <= half
        and len(re.sub(r"\D", "", written).lstrip("0")) >= least_digits
    ]


def test_no_prediction_is_given_away(blank):
    """A truth in words, or a small whole number, must be looked for by eye."""
    prose = NOT_PROSE.sub(" ", source(student(blank.worked), "markdown"))
    outputs = "\n".join(map(printed, blank.cells))
    for name, prediction in predictions(blank.worked).items():
        if (truth := number_in(prediction.truth())) is not None:
            in_prose = [each for each in gives_away(truth, prose, 2) if "%" in each]
            assert in_prose + gives_away(truth, f"{prose} {outputs}", 3) == [], name
        for sentence in re.split(r"(?<=\.)\s", discussion(prediction)):
            assert len(sentence) < 30 or sentence not in prose + outputs, name


def test_a_rounded_truth_is_caught():
    assert gives_away(number_in("0.38264"), "38% or 38.3%, 0.3826, 0.3827", 3) == [
        "38.3%",
        "0.3826",
    ]


def names_in(code, *kinds):
    """The names that this code binds, with nodes of these kinds."""
    found = set()
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, kinds) and not isinstance(getattr(node, "ctx", None), ast.Load):
            name = getattr(node, "id", None) or getattr(node, "asname", None) or node.name
            found.add(name.partition(".")[0])
    return found


def students_names(path, before, cell):
    """What a student might assign to in this cell, which follows the text `before`.

    That is any letter or natural word, any one-word name of the lesson's, and any name in the
    question's formulas, hints and solution, except an import or a longer function of the lesson's.
    """
    code = source(path, "code")
    worked = next(each.source for each in cells(path, "code") if each.id == cell.id)
    definitions = ast.FunctionDef, ast.ClassDef
    quoted = " ".join(re.findall(r"```.*?```|`[^`]+`|\$[^$]+\$", before, re.S))
    names = {*string.ascii_letters, *NATURAL_NAMES.split(), *names_in(worked, ast.Name)}
    names |= {name for name in names_in(code, ast.Name, *definitions) if name.isalpha()}
    names |= set(re.findall(r"(?<![\w.])[A-Za-z]\w*", quoted, re.A))
    kept = {name for name in names_in(code, *definitions) if not name.isalpha()}
    kept |= names_in(SOLUTION.sub(r"\g<indent>pass", code), ast.alias, ast.ClassDef)
    return sorted(names - kept - {*dir(builtins), *keyword.kwlist, "display"})


def among_students_names(path):
    """The student edition's cells. Each part starts afresh, and each answer sets many names."""
    plain, found = read(student(path)).cells, []
    for before, cell in zip([plain[0], *plain], plain, strict=False):
        if re.search(r"^## Part (?!1:)\d", cell.source, re.M):
            found.append(new_code_cell(FORGET_EVERYTHING))
        found.append(cell)
        if is_question(cell):
            names = students_names(path, before.source, cell)
            found.append(new_code_cell(" = ".join([*names, "0.4"])))
    return found


def test_a_students_own_names_and_a_new_kernel_for_each_part_change_no_result(blank):
    again = {cell.id: cell for cell in blank.again}
    for cell in blank.cells:
        assert printed(again[cell.id]) == printed(cell), cell.source
    first, second = map(printed, blank.moves)
    assert first == second, "a widget's function reads a student's name"
    assert bool(first) == ("bac.explore(" in source(student(blank.worked), "code"))
