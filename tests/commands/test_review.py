"""Reviewing a class's saved lessons."""

import csv
import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from baccarat_edu.cli import main
from baccarat_edu.course.build import run
from baccarat_edu.course.exercise import RECORD_TYPE

TRUTH = {"text": "14.7%", "number": 0.147, "is_share": True}


@pytest.fixture(autouse=True)
def handed_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()


def saved(record, source=""):
    return new_code_cell(source, outputs=[new_output("display_data", {RECORD_TYPE: record})])


def checked(name, status, mistake="", earlier=()):
    mistakes = [each for each in (mistake, *earlier) if each]
    record = {"exercise": name, "title": "a title", "status": status, "mistake": mistake}
    return saved(record | {"mistakes": mistakes})


def guessed(guess):
    return saved({"prediction": "02.A", "guess": guess, "truth": TRUTH})


def hand_in(name, *cells):
    Path("in", name).parent.mkdir(exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells)), Path("in", name))


def rows(name):
    with Path("out", name).open(encoding="utf-8-sig") as file:
        return [tuple(row) for row in csv.reader(file)][1:]


def review(source="in"):
    assert main(["review", source, "--out", "out"]) == 0
    return Path("out/index.html").read_text(encoding="utf-8")


@pytest.mark.kernel
def test_it_reads_what_a_kernel_saved_and_runs_nothing():
    code = [
        "import baccarat_edu as bac\nopen('ran', 'w').close()",
        'bac.predict("02.A", "10%")',
        'bac.predict("02.A", 0.147)',
        'bac.check("00.1", 16 / 52)',
        'bac.check("02.1", ...)',
    ]
    run(notebook := new_notebook(cells=list(map(new_code_cell, code))), Path())
    Path("ran").unlink()
    hand_in("ada.ipynb", *notebook.cells, new_code_cell('bac.check("02.2", answer)'))
    review()
    wrong, *others = rows("exercises.csv")
    assert wrong[:3] == ("ada.ipynb", "00.1", "wrong") and wrong[3]
    assert others == [("ada.ipynb", name, "not attempted", "") for name in ("02.1", "02.2")]
    assert rows("guesses.csv") == [("ada.ipynb", "02.A", "0.1")]
    assert not list(Path().rglob("ran"))


@pytest.mark.kernel
def test_it_reads_a_guess_with_a_comma_and_questions_with_no_name():
    Path("dice.py").write_text(
        "from baccarat_edu.course.marking import Prediction, Quantity\n"
        "one = Quantity(lambda: 1)\ntwo = Quantity(lambda: 2)\n"
        "room = Prediction(lambda: 23, 'Few.')"
    )
    code = [
        "import baccarat_edu as bac, dice",
        'guess = 0,1\nbac.predict("02.A", guess)',
        "bac.predict(dice.room, 180)",
        "bac.check(dice.one, 1)",
        "bac.check(dice.two, 1)",
    ]
    run(notebook := new_notebook(cells=list(map(new_code_cell, code))), Path())
    hand_in("ada.ipynb", *notebook.cells)
    review()
    statuses = [row[1:3] for row in rows("exercises.csv")]
    assert statuses == [("dice.py, line 2", "correct"), ("dice.py, line 3", "wrong")]
    assert rows("guesses.csv") == [("ada.ipynb", "Truth: 23. Few.", "180")]


@pytest.mark.kernel
def test_a_cell_that_saved_no_verdict_has_no_result_and_the_rest_are_read():
    code = [
        "import baccarat_edu as bac",
        'bac.check("00.1", 12 / 52)',
        'bac.check("00.1", 1)\n1',
        'bac.check("02.1", 1)',
        'bac.check("02.1", 2)\nprint(1)',
        'print(bac.check("02.2", 1))',
        'bac.check("02.3", 1);',
        'bac.check("02.4", 1 / 0)',
        'bac.check("02.5", 1)\n1',
        'bac.check("02.5", 5)',
    ]
    notebook = new_notebook(cells=list(map(new_code_cell, code)))
    notebook.cells[7].metadata.tags = ["raises-exception"]
    run(notebook, Path())
    hand_in("ada.ipynb", *notebook.cells)
    assert review().count("0 wrong, 1 with no result, 0 not attempted") == 4
    assert [row[2] for row in rows("exercises.csv")] == ["correct", *["no result"] * 4, "wrong"]


@pytest.mark.kernel
def test_a_notebook_whose_guess_left_no_record_is_named(capsys):
    code = 'import baccarat_edu as bac\nprint("Mine:", bac.predict("02.A", 0.3))'
    run(notebook := new_notebook(cells=[new_code_cell(code)]), Path())
    hand_in("printed.ipynb", *notebook.cells, checked("02.1", "correct"))
    older = new_output("display_data", {"text/plain": "Your guess: 30%. The truth: 14.7%."})
    hand_in("older.ipynb", new_code_cell('bac.predict("02.A", 0.3)', outputs=[older]))
    hand_in("good.ipynb", guessed("0.1"))
    review()
    named = re.findall(r"Not read: (\w+).ipynb. A guess left no record", capsys.readouterr().out)
    assert named == ["older", "printed"]


def test_a_check_by_an_older_kit_or_one_that_is_broken_has_no_result():
    older = new_output("execute_result", {"text/plain": "Correct."})
    hand_in("older.ipynb", new_code_cell('bac.check("02.1", 1)', outputs=[older]))
    hand_in("broken.ipynb", checked("02.1", "unchecked"))
    review()
    assert [row[2] for row in rows("exercises.csv")] == ["no result"] * 2


@pytest.mark.parametrize("zipped", [False, True])
def test_mistakes_are_counted_and_names_are_folded_away(zipped):
    hand_in("Zoë/02.ipynb", checked("02.1", "correct", earlier=["no order"]), guessed("0.1"))
    hand_in("bob.ipynb", checked("02.1", "wrong", "no order"), checked("02.10", "correct"))
    page = review(shutil.make_archive("all", "zip", "in") if zipped else "in")
    assert rows("exercises.csv") == [
        ("Zoë/02.ipynb", "02.1", "correct", ""),
        ("Zoë/02.ipynb", "02.10", "not attempted", ""),
        ("bob.ipynb", "02.1", "wrong", "no order"),
        ("bob.ipynb", "02.10", "correct", ""),
    ]
    assert "<b>no order</b> (2)" in page and "the truth: 14.7%" in page and "forged" in page
    in_view = re.sub(r"(?s)<details>.*?</details>", "", page)
    assert "bob" in page and "bob" not in in_view and "Zoë" not in in_view


def test_each_file_that_cannot_be_read_is_named_and_the_rest_go_on(capsys):
    hand_in("good.ipynb", checked("02.1", "correct"))
    hand_in("other.ipynb", new_code_cell("1 + 1"))
    hand_in("forged.ipynb", saved({"exercise": 5}))
    for name, text in {"cut.ipynb": '{"cells": [', "essay.pdf": "%PDF", "list.ipynb": "[]"}.items():
        Path("in", name).write_text(text)
    page = review()
    named = re.findall(r"Not read: (\w+)", capsys.readouterr().out)
    assert named == ["cut", "essay", "forged", "list", "other"]
    assert "could not be read: 5" in page and len(rows("exercises.csv")) == 1


def test_students_text_stays_text():
    hand_in("=a.ipynb", checked("02.1", "wrong", "<script>"), guessed("=1+1"), checked("<i>", "x"))
    path = Path("in/=a.ipynb")
    path.write_text(json.dumps(json.loads(path.read_text())).replace("a title", r"\ud83d"))
    page = review()
    assert "<script>" not in page and "<i>" not in page
    assert rows("guesses.csv") == [("'=a.ipynb", "02.A", "'=1+1")]


def test_it_replaces_its_own_report_and_nobodys_notes(capsys):
    hand_in("ada.ipynb", checked("02.1", "wrong"))
    review()
    hand_in("ada.ipynb", checked("02.1", "correct"))
    assert "1 correct" in review()
    Path("out/exercises.csv").write_text("my notes")
    assert main(["review", "in", "--out", "out"]) == 2
    assert Path("out/exercises.csv").read_text() == "my notes"


def test_a_whole_folder_of_lessons_gives_no_complaint(capsys):
    hand_in("ada/02.ipynb", new_markdown_cell("# Two cards"), checked("02.1", "correct"))
    for name in ("lesson02.py", ".baccarat-edu-lessons.json", "__pycache__/lesson02.pyc"):
        hand_in(f"ada/{name}")
    assert "Lesson 02" in review()
    assert "Not read" not in capsys.readouterr().out


def test_cells_count_in_the_order_they_were_run_and_a_pass_stays():
    cells = [guessed("0.2"), guessed("0.1"), checked("02.1", "correct"), checked("02.1", "wrong")]
    for cell, count in zip(cells, [2, 1, 3, 4], strict=True):
        cell.execution_count = count
    hand_in("ada.ipynb", *cells)
    review()
    assert (rows("guesses.csv")[0][2], rows("exercises.csv")[0][2]) == ("0.1", "correct")


def test_guesses_in_words_are_counted_and_unread_numbers_are_said():
    truth = {"text": "Banker", "number": None, "is_share": False}
    hand_in("ada.ipynb", saved({"prediction": "Who wins", "guess": "player", "truth": truth}))
    page = review()
    assert "Other exercises" in page and "player" in page and "See guesses.csv" not in page
    hand_in("bob.ipynb", guessed("lots"))
    assert "could not be read: 1. See guesses.csv" in review()


def test_an_empty_folder_is_an_error(capsys):
    assert main(["review", "in", "--out", "out"]) == 2
    assert "no lesson to review" in capsys.readouterr().err


@pytest.mark.kernel
@pytest.mark.parametrize("later", ["16 / 52", "..."])
def test_a_pass_stands_when_its_cell_is_run_again_with_another_answer(later):
    code = ["import baccarat_edu as bac", *(f'bac.check("00.1", {x})' for x in ("12 / 52", later))]
    run(notebook := new_notebook(cells=list(map(new_code_cell, code))), Path())
    hand_in("ada.ipynb", notebook.cells[-1])
    review()
    assert rows("exercises.csv") == [("ada.ipynb", "00.1", "correct", "")]
