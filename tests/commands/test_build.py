"""Building both editions of a lesson, with an instructor's own checks."""

import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from baccarat_edu.cli import main
from baccarat_edu.course.build import WIDGET_VIEW
from baccarat_edu.course.editions import student_edition

pytestmark = pytest.mark.kernel

CHECKS = """
from coins import TWO_HEADS
from baccarat_edu.course.marking import Quantity, Slip
EXERCISES = {"20.1": Quantity(lambda: TWO_HEADS, title="three coins")}
EXERCISES["20.2"] = Quantity(lambda: TWO_HEADS)
EXERCISES["20.3"] = Quantity(lambda: TWO_HEADS, slips=[Slip("no lambda", 0.25, "")])
"""
ANSWER = """import baccarat_edu as bac
# BEGIN SOLUTION: answer = ...
answer = {}
# END SOLUTION
bac.check("20.1", answer)"""


def lesson(folder, *code):
    for name in ("solutions", "checks"):
        (folder / name).mkdir()
    (folder / "coins.py").write_text("TWO_HEADS = 0.375")
    (folder / "checks" / "lesson20.py").write_text(CHECKS)
    cells = [new_markdown_cell("### Exercise 20.1\n\nTwo heads?"), *map(new_code_cell, code)]
    nbformat.write(new_notebook(cells=cells), path := folder / "solutions" / "20-coins.ipynb")
    return path


def test_it_writes_both_editions_with_the_checks_title(tmp_path):
    widget = "import ipywidgets\n_ = ipywidgets.interact(lambda n: print(n * 2), n=[21])"
    path = lesson(tmp_path, ANSWER.format("3 / 8"), widget)
    assert main(["build", str(path)]) == 0
    heading, answer, shown = (worked := nbformat.read(path, as_version=4)).cells
    assert heading.source.startswith("### Exercise 20.1: three coins\n")
    assert answer.outputs[0].data["text/plain"].startswith("Correct.")
    assert shown.outputs[0].text == "42\n" and WIDGET_VIEW not in path.read_text()
    assert nbformat.read(tmp_path / path.name, as_version=4) == student_edition(worked)


@pytest.mark.parametrize("answer, cause", [("1 / 0", "ZeroDivisionError"), ("0.5", "answer fails")])
def test_a_lesson_that_fails_is_named_and_left_as_it_was(answer, cause, tmp_path, capsys):
    path = lesson(tmp_path, ANSWER.format(answer))
    before = path.read_bytes()
    assert main(["build", str(path)]) == 2
    said = capsys.readouterr().err
    assert "20-coins.ipynb was not built" in said and cause in said
    assert path.read_bytes() == before and not (tmp_path / path.name).exists()


@pytest.mark.parametrize(
    "last", ['bac.check("20.1", 0.5)', "bac.predict(Prediction(lambda: 1 / 0), 0.5)"]
)
def test_a_failure_in_a_cell_with_no_solution_stops_it_too(last, tmp_path, capsys):
    imports = "import baccarat_edu as bac\nfrom baccarat_edu.course.marking import Prediction"
    assert main(["build", str(lesson(tmp_path, imports, last))]) == 2
    assert "answer fails" in capsys.readouterr().err


def test_an_edit_of_the_student_edition_is_kept(tmp_path, capsys):
    path = lesson(tmp_path, ANSWER.format("3 / 8"), 'bac.check("20.1", 0.5)')
    assert main(["build", str(path)]) == 0
    student = tmp_path / path.name
    student.write_text(student.read_text().replace("Two heads?", "My own words."))
    assert main(["build", str(path)]) == 0
    assert "Moved 1 file" in capsys.readouterr().out
    path.write_text(path.read_text().replace("Two heads?", "Two tails?"))
    assert main(["build", str(path)]) == 0
    (kept,) = (tmp_path / "replaced").iterdir()
    assert "My own words." in kept.read_text() and "Two tails?" in student.read_text()


UNMARKED = 'import baccarat_edu as bac\nbac.check("20.1", 3 / 8)'
MARKED = "# BEGIN SOLUTION: x = ...\nx = 3 / 8\n# END SOLUTION"
UNTITLED = """import baccarat_edu as bac
from baccarat_edu.course.marking import Quantity
one = Quantity(lambda: 1)
two = Quantity(lambda: 2)"""


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ([UNMARKED], "Students may get this answer"),
        ([ANSWER.format("3 / 8"), UNMARKED.replace("20.1", "20.2")], "may get this answer"),
        ([MARKED + '\nimport baccarat_edu as b\nb.predict("02.A", x)', UNMARKED], "may get this"),
        ([ANSWER.format("0.5") + "\nprint(answer)"], "20.1 is never passed"),
        (['import baccarat_edu as bac\nbac.predict("02.A", 0.1)'], "may get this answer"),
        ([ANSWER.format("3 / 8").replace("20.1", "20.3")], "lesson20.py, line 6"),
        ([UNTITLED, MARKED, "bac.check(one, 1)", "bac.check(two, 2)"], "may get this answer"),
    ],
)
def test_an_answer_that_is_not_hidden_or_not_checked_stops_it(code, cause, tmp_path, capsys):
    assert main(["build", str(path := lesson(tmp_path, *code))]) == 2
    assert cause in capsys.readouterr().err and not (tmp_path / path.name).exists()


def test_a_hidden_cell_is_not_enough_since_it_leaves_no_blank(tmp_path, capsys):
    worked = nbformat.read(path := lesson(tmp_path, "import sys", UNMARKED), as_version=4)
    worked.cells[1].metadata.tags = ["solution"]
    nbformat.write(worked, path)
    assert main(["build", str(path)]) == 2
    assert "may get this answer" in capsys.readouterr().err
    worked.cells[2].metadata.tags = ["solution"]
    nbformat.write(worked, path)
    assert main(["build", str(path)]) == 0


@pytest.mark.parametrize(("last", "code"), [("20.1", 0), ("20.2", 2)])
def test_marked_lines_serve_one_exercise_even_if_its_check_is_hidden(last, code, tmp_path):
    path = lesson(tmp_path, MARKED, UNMARKED, UNMARKED.replace("20.1", last).replace("3 / 8", "x"))
    worked = nbformat.read(path, as_version=4)
    worked.cells[2].metadata.tags = ["solution"]
    nbformat.write(worked, path)
    assert main(["build", str(path)]) == code


def test_a_colab_lesson_with_its_own_heading_and_its_answer_apart(tmp_path):
    path = lesson(tmp_path, MARKED, *(UNMARKED.replace("3 / 8", each) for each in "1xx"))
    book = json.loads(path.read_text()) | {"nbformat_minor": 0}
    book["cells"][0]["source"] = heading = "### Exercise 20.1 (optional): two heads?"
    for cell in book["cells"]:
        del cell["id"]
    path.write_text(json.dumps(book))
    assert main(["build", str(path)]) == 0
    nbformat.validate(student := nbformat.read(tmp_path / path.name, as_version=4))
    assert student.cells[0].source == heading


@pytest.mark.parametrize(("tags", "code"), [([], 2), (["solutions"], 2), (["solution"], 0)])
def test_a_written_solution_is_never_handed_out(tags, code, tmp_path, capsys):
    worked = nbformat.read(path := lesson(tmp_path, ANSWER.format("3 / 8")), as_version=4)
    worked.cells.append(new_markdown_cell("**Solution.** Three ways.", metadata={"tags": tags}))
    nbformat.write(worked, path)
    assert main(["build", str(path)]) == code
    assert ("Give it the tag" in capsys.readouterr().err) == bool(code)
    assert not any("Three ways" in each.read_text() for each in tmp_path.glob("*.ipynb"))


def test_a_lesson_with_no_number_would_never_be_handed_out_so_it_is_not_built(tmp_path, capsys):
    path = lesson(tmp_path, ANSWER.format("3 / 8")).rename(tmp_path / "solutions/coins.ipynb")
    assert main(["build", str(path)]) == 2
    assert "such as notebooks/solutions/20-dice.ipynb" in capsys.readouterr().err
    assert not (tmp_path / "coins.ipynb").exists()


def with_text(path, *texts, **fields):
    worked = nbformat.read(path, as_version=4)
    worked.cells += [new_markdown_cell(text, **fields) for text in texts]
    nbformat.write(worked, path)
    return str(path)


@pytest.mark.parametrize(
    ("text", "file"),
    [
        ("![A tree](tree.png)", "tree.png"),
        ("<img width='300' src='my tree.png'>", "my tree.png"),
        ("<IMG alt='P > 1/2' SRC = 'tree.png'>", "tree.png"),
        ("![](attachment:gone.png)", "gone.png"),
        ("[Data][1]\n\n[1]: ../coins.csv", "../coins.csv"),
        ("[Next](21-renamed.ipynb#Part-1)", "21-renamed.ipynb"),
        ("![](file:///pictures/tree.png)", "/pictures/tree.png"),
    ],
)
def test_a_picture_or_link_that_students_would_miss_stops_it(text, file, tmp_path, capsys):
    path = lesson(tmp_path, "1")
    for folder in (tmp_path, path.parent):
        (folder / "tree.png").touch()
    assert main(["build", with_text(path, text)]) == 2
    assert f"Students will not get {file}. " in capsys.readouterr().err
    assert not (tmp_path / path.name).exists()


def test_what_students_do_get_may_be_shown_or_linked(tmp_path):
    path = lesson(tmp_path, "1")
    (tmp_path / "21-no worked edition.ipynb").touch()
    with_text(path, "![For me](answer.png)", metadata={"tags": ["solution"]})
    with_text(path, "![](attachment:größe.png)", attachments={"größe.png": {"image/png": "AAAA"}})
    fine = [
        "<!-- <img src='tree.png'> --> <a href=20-coins.ipynb target=_blank>Again</a>",
        "\\begin{align}\nE[X](1-p) &= 2\n\\end{align}",
        "$$E[X](1-p)\n+ E[Y](p)$$ or $ E[X](1-p) $",
        "![](data:image/png;base64,AAAA) [Up](#Part-1)",
        "[Here](./20-coins.ipynb#Part-1) [Next](21-no%20worked%20edition.ipynb) [Code](coins.py)",
        "[Web](https://example.org/a.png) <ana@example.org>",
        "`![](tree.png)`, `<img src='tree.png'>` and $E[X](1 - p) + E[Y](p)$",
    ]
    assert main(["build", with_text(path, *fine)]) == 0


def test_an_edit_that_is_saved_while_the_cells_run_is_kept(tmp_path, capsys):
    saved = str(tmp_path / "solutions" / "20-coins.ipynb")
    path = lesson(tmp_path, f"import pathlib\npathlib.Path({saved!r}).write_text('newer')")
    assert main(["build", str(path)]) == 2
    assert "saved again while its cells ran" in capsys.readouterr().err
    assert path.read_text() == "newer" and not (tmp_path / path.name).exists()
