"""Generating the student edition."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import baccarat_edu as bac
from baccarat_edu.course.editions import student_edition

ANSWER = "# BEGIN SOLUTION: answer = ...\nanswer = 6 * 7\n# END SOLUTION\nprint(answer)"


def blanked(code):
    return student_edition(new_notebook(cells=[new_code_cell(code)])).cells[0].source


def test_a_solution_becomes_its_blank():
    assert blanked(ANSWER) == "answer = ...\nprint(answer)"


def test_a_blank_keeps_its_indentation():
    code = (
        "def f(x):\n    # BEGIN SOLUTION: return ...\n    y = x\n\n    return y\n    # END SOLUTION"
    )
    assert blanked(code) == "def f(x):\n    return ..."


def test_what_lies_between_two_solutions_stays():
    assert blanked(f"{ANSWER}\n{ANSWER}") == "\n".join(["answer = ...\nprint(answer)"] * 2)


def test_outputs_tags_and_solution_cells_go_and_the_worked_copy_is_untouched():
    output = new_output("stream", text="42")
    code = new_code_cell(ANSWER, outputs=[output], execution_count=1)
    code.metadata.tags = ["nbval-ignore-output"]
    why = new_markdown_cell("Because.", metadata={"tags": ["solution"]})
    worked = new_notebook(cells=[new_markdown_cell("Task"), code, why])
    before = nbformat.writes(worked)

    task, blank = student_edition(worked).cells
    assert task.source == "Task"
    assert (blank.outputs, blank.execution_count, blank.metadata) == ([], None, {})
    assert nbformat.writes(worked) == before


@pytest.mark.parametrize(
    "cell",
    [
        new_code_cell("# BEGIN SOLUTION: answer = ...\nanswer = 42"),
        new_code_cell("answer = 42\n# END SOLUTION"),
        new_code_cell("# BEGIN SOLUTION\nanswer = 42\n# END SOLUTION"),
        new_code_cell("# begin solution: answer = ...\nanswer = 42\n# end solution"),
        new_markdown_cell(ANSWER),
        new_code_cell(f"# BEGIN SOLUTION: first = ...\nfirst = 1\n{ANSWER}"),
    ],
    ids=["no end", "no beginning", "no blank", "lower case", "in text", "one end for two"],
)
def test_a_mistyped_marker_is_an_error_rather_than_leaked(cell):
    with pytest.raises(bac.BaccaratError, match="A solution must run"):
        student_edition(new_notebook(cells=[cell]))


def test_the_tag_may_have_capitals():
    why = new_markdown_cell("Because.", metadata={"tags": ["Solution"]})
    assert student_edition(new_notebook(cells=[why])).cells == []
