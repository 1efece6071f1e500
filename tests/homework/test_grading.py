"""Marks, and the notes that go with them."""

import json
from fractions import Fraction
from math import factorial
from pathlib import Path

import pytest

from baccarat_edu.homework.folder import Task, load
from baccarat_edu.homework.marks import mark
from baccarat_edu.sandbox.runner import Run, Runner
from baccarat_edu.sandbox.worker import answer_text
from tests.homework.classroom import cell, grade, hand_in, marks, new_cell, notebook, page

TASK = Task(0, "", "", Fraction(1000, 2187), {"ties dropped": Fraction(500, 987)})
HALF, HW = Fraction(1, 2), Path("hw")
PIXEL = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="
)


@pytest.mark.parametrize(
    ("given", "earned", "slip"),
    [
        (Fraction(1000, 2187), 1, ""),
        ("2000 / 4374", 1, ""),
        (1000 / 2187, 1, ""),
        (sum([0.1 / 2187] * 10_000), 1, ""),
        (Fraction(1000 / 2187), 1, ""),
        (0.45724737, HALF, "rounded"),
        ("45.7%", HALF, "rounded"),
        (0.457, HALF, "rounded"),
        (Fraction(4572, 10_000), HALF, "rounded"),
        (0.4573, 0, ""),
        (0.46, 0, ""),
        (0.458, 0, ""),
        (-0.457, 0, ""),
        (Fraction(100_000, 2187), 0, "percent for a share"),
        (45.7, 0, "percent for a share"),
        (Fraction(500, 987), 0, "ties dropped"),
        (0.5066, 0, "ties dropped"),
        (Fraction(3, 7), 0, ""),
        (Fraction(3_000_001, 7_000_000), 0, "a classmate's answer"),
        (Fraction(1001, 2187), 0, ""),
        ("banana", 0, ""),
        (None, 0, ""),
    ],
)
def test_an_unrounded_value_earns_the_mark_and_a_rounding_a_part(given, earned, slip):
    classmates = {Fraction(3, 7), Fraction(3_000_001, 7_000_000), TASK.answer}
    marked = mark(TASK, given, {}, classmates, part=HALF)
    assert (marked.earned, marked.slip) == (earned, slip)
    assert mark(TASK, given, {}, classmates).earned == int(earned)


def test_a_large_count_must_be_exact_and_a_slip_is_never_a_floats_error():
    orders = Task(0, "", "", Fraction(14_658_134_400), {})
    assert [mark(orders, n, {}).earned for n in (14_658_134_400.0, 14_658_134_401)] == [1, 0]
    near = Fraction(1, 3) + Fraction(1, 10**11)
    assert mark(Task(0, "", "", Fraction(1, 3), {"near": near}), near, {}).earned == 0


@pytest.mark.parametrize("answer", [2**60 - 1, 3**40 - 1, 1 - 2**60, factorial(52) - 1])
def test_a_count_of_any_size_must_be_exact_unless_it_is_a_float(answer):
    task = Task(0, "", "", Fraction(answer), {})
    tries = [answer, float(answer), answer + 1, answer - 1, 10**400]
    assert [mark(task, answer_text(each), {}).earned for each in tries] == [1, 1, 0, 0, 0]


@pytest.mark.parametrize(
    ("value", "given"), [("0.4501", 0.450), ("8874.8", 8875), ("0.09996", 0.1)]
)
def test_a_rounding_may_end_in_zeros_or_be_whole(value, given):
    assert mark(Task(0, "", "", Fraction(value), {}), given, {}, part=HALF).earned == HALF


def test_no_answer_is_sent_to_the_sandbox(submit, monkeypatch):
    sent = []
    monkeypatch.setattr(Runner, "run", lambda _, *code: sent.append(repr(code)) or Run())
    hand_in(Path("in/late.ipynb"), notebook(HW, "late", "handouts"))
    grade()
    (code,) = sent
    for task in load(HW).students[2].tasks:
        assert task.given in code
        assert str(task.answer.numerator) not in code


@pytest.mark.parametrize(
    "form",
    [
        "float(RIGHT)",
        "__import__('numpy').float64(RIGHT)",
        "__import__('numpy').array([float(RIGHT)])",
        "__import__('numpy').array([[RIGHT]])",
        "__import__('numpy').array(float(RIGHT))",
        "__import__('pandas').Series({7: float(RIGHT)})",
        "__import__('pandas').DataFrame([[RIGHT]])",
        "__import__('sympy').Matrix([RIGHT])",
        "__import__('sympy').N(RIGHT)",
    ],
)
def test_an_answer_is_the_number_that_it_holds(submit, form):
    submit("late", **{f"q{n}": form for n in range(1, 6)})
    grade()
    assert marks("late", "score") == ["5"]


def test_an_array_of_two_is_no_number(submit):
    submit("late", q1="__import__('numpy').array([float(RIGHT)] * 2)")
    grade()
    assert marks("late", "score") == ["4"]


@pytest.mark.parametrize("stamp", ["zoë", "stranger", "late"])
def test_anothers_question_is_not_taken_for_an_answer(submit, stamp):
    book = notebook(HW, "zoë", "handouts")
    book["metadata"]["baccarat_edu"]["id"] = stamp
    hand_in(Path("in/late.ipynb"), book)
    said = grade().out
    assert 'class="written"' not in page("feedback/late")
    assert (f"late: 'late.ipynb' was prepared for '{stamp}'" in said) == (stamp != "late")


@pytest.mark.parametrize(
    ("source", "kind", "note"),
    [
        ("answer_2 = Fraction(3, 4)", "markdown", "answer_2 is in a Markdown or raw cell"),
        ("answer_2 = Fraction(3, 4)", "raw", "answer_2 is in a Markdown or raw cell"),
        ("answer2 = 1", "code", "You set answer2, but only the name answer_2"),
        ("Answer_2=1", "code", "You set Answer_2"),
        ("ans_02 = 1", "code", "You set ans_02"),
    ],
)
def test_an_answer_in_the_wrong_place_is_pointed_out(submit, source, kind, note):
    book = notebook(HW, "late", "handouts")
    book["cells"].insert(0, new_cell(source, kind))
    hand_in(Path("in/late.ipynb"), book)
    grade()
    assert note in page("feedback/late")
    assert page("feedback/late").count("<li>") == 1


def test_so_is_one_in_markdown_that_does_not_give_its_name(submit):
    book = notebook(HW, "late", "handouts")
    book["cells"].insert(0, new_cell("I get 3/4", "markdown"))
    hand_in(Path("in/late.ipynb"), book)
    grade()
    assert "in answer_2. It must be set in a code cell." in page("feedback/late")


@pytest.mark.parametrize("how", ["attached", "inline"])
def test_a_pasted_picture_is_shown_and_nothing_else_gets_in_with_it(submit, how):
    book, address = notebook(HW, "late", "handouts"), f"data:image/png;base64,{PIXEL}"
    if how == "attached":
        attached = {"image.png": {"image/png": PIXEL}, "x": {'text/html"><script>': "AA"}}
        changes = {"source": "![image.png](attachment:image.png)", "attachments": attached}
    else:
        changes = {"source": f'![tree]({address}) <img src="https://example.com/a.png">'}
    cell(book, "written-answer").update(changes)
    hand_in(Path("in/late.ipynb"), book)
    grade()
    assert f'<img src="{address}"' in page("written")
    assert (page("written").count("<img"), page("written").count("<script")) == (1, 0)


def test_a_plot_is_shown_only_in_a_written_answer(submit):
    book, plot = notebook(HW, "late", "handouts"), {"image/png": PIXEL, "application/json": [1]}
    outputs = [
        {"output_type": "stream", "text": "a"},
        {"output_type": "display_data", "data": plot},
    ]
    cell(book, "answer-1")["outputs"] = outputs
    book["cells"].append(new_cell("print('a plot')") | {"outputs": outputs})
    hand_in(Path("in/late.ipynb"), book)
    grade()
    assert page("written").count(f'<img src="data:image/png;base64,{PIXEL}"') == 1


def test_the_uploader_decides_and_a_late_upload_is_flagged(submit):
    for name, path in [("late", "in/STAT 007 homework.ipynb"), ("007", "in/bond_LATE_007_700_a")]:
        submit(name, f"By {name}.", to=path)
    submit("late", to="in/studenttest_5999_700_007.ipynb", q1=0)
    said = grade().out
    assert "Uploaded late: 007." in said
    assert "'studenttest_5999_700_007.ipynb'. Its uploader is not on the roster." in said
    assert marks("007", "score", "late") + marks("late", "status", "late") == ["5", "yes", "ok", ""]
    assert "By late." not in page("feedback/007")


def test_a_folder_of_lessons_handed_in_too_is_not_run_and_hides_nothing(submit):
    submit("late", to="in/late/a.ipynb")
    for n in range(9):
        hand_in(Path(f"in/late/lesson{n}.ipynb"), {"cells": [new_cell(f"{n} / 0")]})
    grade()
    assert marks("late", "score") == ["5"]
    assert "ZeroDivision" not in json.dumps(Path("grades-report/marks.json").read_text())


def test_a_file_that_fails_in_the_same_way_keeps_its_answers(submit):
    Path("luck").write_text("1")
    submit("late", q1="RIGHT * int(__import__('pathlib').Path('luck').read_text())", q2="1 / 0")
    grade()
    Path("luck").write_text("2")
    grade()
    assert marks("late", "status", "q1") == ["crashed", "1"]


def test_a_file_that_no_longer_fails_gets_its_mark(submit):
    submit("late", q1="__import__('os').stat('installed') and RIGHT")
    grade()
    assert marks("late", "status", "q1") == ["crashed", "0"]
    Path("installed").touch()
    grade()
    assert marks("late", "status", "q1") == ["ok", "1"]


def test_a_handout_with_other_numbers_is_named(submit):
    book = notebook(HW, "late", "handouts")
    cell(book, "given-2")["source"] = "rounds_2 = 1"
    hand_in(Path("in/late.ipynb"), book)
    assert "late: 'late.ipynb' has other numbers for question 2." in grade().out


@pytest.mark.parametrize("late_error", ["timeout", "error"])
def test_a_later_run_adds_answers_though_its_first_ten_errors_are_the_same(
    submit, monkeypatch, late_error
):
    book = notebook(HW, "late")
    book["cells"][:0] = [new_cell("1 / 0")] * 10
    hand_in(Path("in/late.ipynb"), book)
    whole_run = Runner.run

    def cut_short(*arguments):
        ran = whole_run(*arguments)
        ran.timed_out = late_error == "timeout"
        del ran.answers["answer_5"]
        return ran

    with monkeypatch.context() as patched:
        patched.setattr(Runner, "run", cut_short)
        grade()
    assert marks("late", "score") == ["4"]
    grade()
    assert marks("late", "score") == ["5"]


def test_a_wrong_choice_is_told_its_own_mistake():
    slips = {"the first": "A", "the last": "C"}
    task = Task(0, "", "", "B", slips, choices=["low", "middle", "high"])
    assert [mark(task, letter, {}).slip for letter in "AC"] == list(slips)


def test_a_classmates_answer_is_named_to_the_instructor_alone(submit):
    theirs = [task.answer for task in load(HW).students[1].tasks]
    n, answer = max(enumerate(theirs, start=1), key=lambda pair: pair[1].denominator)
    submit("007", **{f"q{n}": repr(answer)})
    assert f"007: q{n} has the right answer for 'zoë'" in grade().out
    assert "zoë" not in page("feedback/007")


def test_a_student_is_told_of_an_error_and_of_a_handout_that_is_not_theirs(submit):
    submit("zoë", to="in/late.ipynb", q1="1 / 0")
    grade()
    assert all(said in page("feedback/late") for said in ["ZeroDivisionError", "is not yours"])


def test_only_a_late_upload_is_late(submit):
    submit("late", to="in/late_5001_88123_hw.ipynb")
    Path("in/zoë.ipynb").unlink()
    submit("zoë", to="in/zoe_LATE_5002_88124_hw.ipynb", q1=1)
    Path("grades.csv").unlink()
    Path("grades-report/marks.json").unlink()
    grade()
    assert marks("late", "status", "late") + marks("zoë", "late") == ["ok", "", "yes"]
