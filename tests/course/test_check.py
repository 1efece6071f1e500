"""check, predict and progress, on the lessons' questions and on an instructor's own."""

import re
import runpy
from fractions import Fraction
from pathlib import Path

import pytest
import sympy

import baccarat_edu as bac
from baccarat_edu.course import check as checking
from baccarat_edu.course.marking import Members, Prediction, Quantity

OWN_FILE = """\
from baccarat_edu.course.marking import Exercise, Function, Quantity, Slip
from baccarat_edu.course.marking import Prediction

def broken(cards=0):
    return 1 / cards

class Clumsy(Exercise):
    def same(self, given, target):
        return givne == target

answer = Quantity(broken)
slip = Quantity(lambda: 1, slips=[Slip("none", lambda: missing, "")])
words = Quantity(lambda: "one half")
bare = Quantity(0.5)
subclass = Clumsy(lambda: 1)
reference = Function(lambda: broken, cases=[1, 0])
no_cases = Function(lambda: broken)
guess = Prediction(broken)
"""


@pytest.fixture
def own(tmp_path):
    (tmp_path / "mine.py").write_text(OWN_FILE)
    return runpy.run_path(str(tmp_path / "mine.py"))


@pytest.mark.parametrize(
    ("name", "given", "place"),
    [
        ("answer", 2, "line 5: ZeroDivisionError"),
        ("slip", 2, "line 12: NameError: name 'missing'"),
        ("words", 2, "line 13: A Quantity's answer is a number"),
        ("bare", 2, "line 14: TypeError: 'float' object is not callable"),
        ("subclass", 2, "line 9: NameError: name 'givne'"),
        ("reference", lambda cards: 1, "line 5: ZeroDivisionError"),
        ("no_cases", abs, "line 17: A Function needs cases"),
    ],
)
def test_an_authors_mistake_gives_its_place_and_is_not_the_students(own, name, given, place):
    feedback = bac.check(own[name], given)
    assert feedback.status == "unchecked" and not feedback
    assert f"mine.py, {place}" in feedback.message
    assert "not attempted" in repr(bac.progress([own[name]]))


def test_a_mistake_in_a_prediction_gives_its_place(own):
    assert "mine.py, line 5: ZeroDivisionError" in repr(bac.predict(own["guess"], 1))


def test_an_answer_that_breaks_the_check_is_wrong():
    feedback = bac.check(Members(lambda: [1]), [slice(1), bytearray(), object])
    assert feedback.status == "wrong"
    assert bac.check(Members(lambda: [1, 2]), (n for n in (2, 1)))


def test_progress_keeps_a_pass():
    one, two, three = (Quantity(lambda: 1, title=title) for title in ("<one>", "two", "three"))
    for exercise, answer in [(one, 1), (one, 5), (two, 5), (two, ...), (three, ...)]:
        bac.check(exercise, answer)
    shown = bac.progress([one, two, three])
    assert repr(shown).splitlines() == [
        "1 of 3 exercises passed since this kernel started.",
        "1 <one>: passed",
        "2 two: tried, not passed yet",
        "3 three: not attempted",
    ]
    assert "&lt;one&gt;" in shown._repr_html_()


def test_progress_takes_a_lessons_number(monkeypatch):
    monkeypatch.setattr(checking, "_history", {})
    assert repr(bac.progress(0)).startswith("0 of 1")
    bac.check("00.1", "3/13")
    assert repr(bac.progress("00")).startswith("1 of 1")
    for unknown in (99, "seven", None, [1]):
        with pytest.raises(bac.BaccaratError, match="lesson's number"):
            bac.progress(unknown)


@pytest.mark.parametrize("blank", [..., None, "", "..."], ids=repr)
def test_a_blank_prediction_does_not_even_work_out_the_truth(blank):
    shown = bac.predict(Prediction(lambda: 1 / 0, "Secret."), blank)
    assert repr(shown).startswith("Not attempted. Put a guess")


@pytest.mark.parametrize("guess", [(50, 0), (0, 5), (1, 0, 0)], ids=repr)
def test_a_guess_with_a_comma_reveals_nothing(guess):
    shown = repr(bac.predict(Prediction(lambda: 1_200_000, "Secret."), guess))
    assert shown.endswith("Write one number, with no comma: 50000 or 0.5.")
    assert "Secret." in repr(bac.predict(Prediction(lambda: (3, 8), "Secret."), guess))


def test_a_truth_from_sympy_takes_a_form():
    sixth = Prediction(lambda: sympy.Rational(1, 6), form=".1%")
    assert repr(bac.predict(sixth, 0.25)) == "Your guess: 25%. The truth: 16.7%."


def test_a_guess_stands_beside_the_truth_as_text():
    third = Prediction(lambda: Fraction(1, 3), lambda: f"One in {1 + 2}.", form=".1%")
    assert repr(bac.predict(third, 0.25)) == "Your guess: 25%. The truth: 33.3%.\nOne in 3."
    assert "&lt;b&gt;" in bac.predict(third, "<b>")._repr_html_()
    assert "Your guess: 0%." in repr(bac.predict(third, 0))
    with pytest.raises(bac.BaccaratError, match="no prediction"):
        bac.predict("99.A", 1)


def test_the_manuals_exercise_is_checked_beside_the_kits_own(tmp_path, monkeypatch):
    root = Path(__file__).parents[2]
    manual = (root / "docs" / "writing-lessons.md").read_text(encoding="utf-8")
    added, cell = re.findall(r"```python\n(.*?)```", manual, re.S)
    (tmp_path / "checks").mkdir()
    ours = (root / "notebooks" / "checks" / "lesson02.py").read_text(encoding="utf-8")
    (tmp_path / "checks" / "lesson02.py").write_text(ours + added, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    assert "two sixes twice" in bac.check("02.20", 4 / 6).message
    exec(cell, {"bac": bac})
    assert "2.20 a six in four rolls: passed" in repr(bac.progress(["02.1", "02.20"]))


@pytest.mark.parametrize("end", ["\n", " "])
def test_a_function_that_prints_cannot_hide_its_verdict(end, capsys):
    def six_cards(r):
        print(r.card_count, end=end)
        return 2.055 if r.card_count == 6 else -1

    assert bac.check("06.4", six_cards)
    printed = capsys.readouterr().out
    assert len(printed) < 1100 and printed.count("\n") <= 11
    assert printed[0] in "456" and printed.endswith("(the rest is not shown)\n")


def test_a_short_print_is_shown_whole_even_after_stop(capsys):
    def stopped(values, shoe):
        print("got here")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bac.check("04.1b", stopped)
    assert capsys.readouterr().out == "got here\n"


def test_an_answer_may_be_a_generator():
    assert bac.check(Members(lambda: [1, 2]), (each for each in [2, 1]))


@pytest.mark.parametrize(
    ("form", "guess", "shown"), [(".0%", "1/8", "12.5%"), (".0%", 5, "5"), ("", 0.25, "0.25")]
)
def test_a_guess_is_shown_as_a_percentage_only_if_it_is_a_chance(form, guess, shown):
    found = bac.predict(Prediction(lambda: 0.5, "", form=form), guess)
    assert repr(found).startswith(f"Your guess: {shown}. ")
