"""Every lesson's checks, on the solution, a blank, the known wrong answers and nonsense."""

import itertools
import sys

import numpy as np
import pandas as pd
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import baccarat_edu as bac
from baccarat_edu.course.marking import Quantity
from tests.lessons.reading import exercises_of, lesson_numbers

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
    for slip in EXERCISES[name].slips:
        feedback = bac.check(name, slip.answer())
        assert (feedback.status, feedback.slip) == ("wrong", slip.name)


@pytest.mark.parametrize("name", [n for n in EXERCISES if isinstance(EXERCISES[n], Quantity)])
def test_a_right_number_passes_as_a_float_and_is_blamed_on_no_slip_however_rounded(name):
    truth = float(EXERCISES[name].answer())
    assert bac.check(name, truth)
    for places in range(1, 8):
        for rounded in filter(float, [f"{truth:.{places}f}"]):
            assert bac.check(name, rounded).slip is None, rounded


@pytest.mark.parametrize(
    ("name", "wrong"),
    [("03.1b", 414 / 1365), ("03.1b", 416 / 1365), ("06.2", 9.51), ("06.2", 9.48), ("06.2", 9.55)],
)
def test_a_near_number_from_wrong_work_does_not_pass(name, wrong):
    assert not bac.check(name, wrong)


def test_a_fair_tie_may_be_worked_from_a_rounded_chance():
    assert bac.check("06.2", 0.905 / 0.095)


def test_a_slip_that_could_be_a_rounding_is_not_called_close():
    message = bac.check("09.2", 0.5).message
    assert message.startswith("If you did not round: ") and "close" not in message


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
def test_an_unknown_id_is_an_error(name):
    with pytest.raises(bac.BaccaratError, match="no exercise"):
        bac.check(name, 1)


class Awkward:
    def __repr__(self):
        raise RuntimeError

    __eq__ = __bool__ = __iter__ = __str__ = __repr__


ENDLESS = []
ENDLESS.append(ENDLESS)
ODD = [
    *(Awkward(), ENDLESS, range(10**12), 10**5000, b"9", 1j, int, sys.exit, sympy.Symbol("p")),
    *(np.zeros((2, 2)), np.array(3), pd.NA, pd.Series([1, 2]), pd.DataFrame({"a": [1]})),
    *(bac.Rules(), bac.deal(seed=0), [bac.banker_decision(3, 8)], lambda *_: "win"),
]
numbers = st.integers() | st.floats() | st.decimals() | st.fractions()
odd = st.integers(0, len(ODD) - 1).map(lambda place: ODD[place])
values = st.recursive(
    st.none() | st.booleans() | numbers | st.text("0123456789./:%- eé", max_size=6) | odd,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.integers(), inner, max_size=2),
    max_leaves=4,
)


def assert_answered(name, answer):
    feedback = bac.check(name, answer)
    assert feedback.status in ("correct", "wrong", "blank"), feedback
    assert feedback.verdict in feedback._repr_html_()


@each_exercise
def test_no_odd_answer_raises(name):
    for answer in (*ODD, itertools.count()):
        assert_answered(name, answer)


@settings(derandomize=True, deadline=None, max_examples=12)
@given(values)
def test_no_generated_answer_raises_as_a_value_or_from_a_function(answer):
    for name in EXERCISES:
        assert_answered(name, answer)
        assert_answered(name, lambda *_: answer)
