"""Every lesson's checks, on the solution, a blank, the known wrong answers and nonsense."""

import pytest

import baccarat_edu as bac
from baccarat_edu.course.check import exercises_of, lesson_numbers

EXERCISES = {name: each for n in lesson_numbers() for name, each in exercises_of(n).items()}
each_exercise = pytest.mark.parametrize("name", EXERCISES)


@each_exercise
def test_the_solution_is_correct(name):
    assert bac.check(name, EXERCISES[name].answer()).status == "correct"


@each_exercise
def test_a_blank_is_not_attempted(name):
    for blank in (..., None, ""):
        assert "not attempted" in repr(bac.check(name, blank)).lower()


@each_exercise
def test_each_known_slip_is_named(name):
    assert EXERCISES[name].slips, "an exercise knows at least one likely wrong answer"
    for slip in EXERCISES[name].slips:
        feedback = bac.check(name, slip.answer())
        assert (feedback.status, feedback.slip) == ("wrong", slip.name)


@each_exercise
def test_nonsense_is_wrong_and_raises_nothing(name):
    for nonsense in (
        "<b>banana</b>",
        -987654.321,
        float("nan"),
        [[7, "x"]],
        {"a": 1},
        lambda: 1 / 0,
    ):
        feedback = bac.check(name, nonsense)
        assert feedback.status == "wrong"
        assert "<b>banana" not in feedback._repr_html_()


@pytest.mark.parametrize("name", ["99.1", "03.99", 3.2, "../x", None])
def test_an_unknown_id_is_refused(name):
    with pytest.raises(bac.BaccaratError, match="no exercise"):
        bac.check(name, 1)
