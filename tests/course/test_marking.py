"""What counts as the same answer, and what a check says about the rest."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy

from baccarat_edu.course.marking import Choice, Feedback, Members, Quantity, Slip
from baccarat_edu.game.numbers import Percent

ZERO_TOTAL = Quantity(
    lambda: Fraction(595, 4043),
    praise="Well counted.",
    nudge="Weigh the pairs.",
    slips=[Slip("drawing with replacement", lambda: Fraction(25, 169), "The card is gone.")],
)


@pytest.mark.parametrize(
    "given",
    [
        *(Fraction(14280, 97032), Percent(595, 4043), sympy.Rational(595, 4043), 595 / 4043),
        *(np.float64(595 / 4043), sympy.Float(595 / 4043), Decimal("0.147"), 0.147, 0.1472),
        *("595/4043", " 595 / 4043 ", "14.7%", "14.72 %", ".147"),
    ],
    ids=repr,
)
def test_any_form_of_the_number_is_correct(given):
    assert ZERO_TOTAL.mark(given) == Feedback("correct", "Well counted.")


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (0.15, "too rounded"),
        ("14.0%", "Weigh the pairs"),
        (0.1471, "Weigh the pairs"),
        (Fraction(147, 1000), "Weigh the pairs"),  # a fraction claims to be exact
        (14.7, "Divide it by 100"),
        (-0.147, "Weigh the pairs"),
        (0, "Weigh the pairs"),
        (0.0, "Weigh the pairs"),
        *((odd, "is a number") for odd in (True, "lots", "1/0", [0.147], float("inf"), 1j)),
        *((odd, "is a number") for odd in (sympy.Symbol("x"), sympy.oo, np.zeros(3), 1e300)),
    ],
    ids=repr,
)
def test_a_wrong_number_is_told_why(given, words):
    feedback = ZERO_TOTAL.mark(given)
    assert (feedback.status, feedback.slip) == ("wrong", None)
    assert words in feedback.message


@pytest.mark.parametrize("given", [Fraction(25, 169), 0.148, "14.79%"])
def test_a_slip_is_known_in_any_form(given):
    assert ZERO_TOTAL.mark(given) == Feedback(
        "wrong", "The card is gone.", "drawing with replacement"
    )


@pytest.mark.parametrize("given", [..., None, "", " ... ", [...], (..., ...), {...}], ids=repr)
def test_a_blank_is_not_attempted(given):
    for exercise in (ZERO_TOTAL, Choice(lambda: "draw"), Members(lambda: [1])):
        assert repr(exercise.mark(given)).startswith("Not attempted.")


def test_a_written_trailing_zero_is_a_significant_digit():
    natural = Quantity(lambda: Fraction(42, 221))
    assert natural.mark("0.190") and natural.mark(Decimal("0.190"))
    assert not natural.mark("0.19")


def test_an_exact_question_refuses_a_rounded_answer():
    exact = Quantity(lambda: Fraction(595, 4043), exact=True)
    assert exact.mark("595/4043")
    assert "as a Fraction" in exact.mark(595 / 4043).message
    assert Quantity(lambda: Fraction(1, 4), exact=True).mark(0.25)


def test_an_estimate_may_be_off_by_so_much():
    estimate = Quantity(lambda: 1000, within=10)
    assert [bool(estimate.mark(n)) for n in (989, 990, 1010, 1011)] == [False, True, True, False]


def test_an_answer_of_zero():
    zero = Quantity(lambda: 0)
    assert zero.mark(0) and zero.mark(0.0) and zero.mark("0%")
    assert zero.mark(0.001).status == "wrong"


def test_a_choice_ignores_case_and_lists_its_options():
    choice = Choice(lambda: "draw", options=["draw", "stand"])
    assert choice.mark("  DRAW ")
    assert choice.mark("stand").message == choice.nudge
    assert choice.mark("hit").message == "Answer with one of 'draw', 'stand'."


def test_a_list_keeps_its_order_but_not_its_container():
    totals = Choice(lambda: [5, 6, 3])
    assert totals.mark((5, "6", 3.0)) and totals.mark(np.array([5, 6, 3]))
    assert not totals.mark([3, 5, 6]) and not totals.mark([5, 6])


def test_members_come_in_any_order():
    cells = Members(lambda: [(4, 1), (6, None)])
    assert cells.mark({(6, None), (4, 1)}) and cells.mark([[6, None], [4, 1], [4, 1]])
    assert not cells.mark([(4, 1)]) and not cells.mark([(1, 4), (6, None)])
    assert "list or a set" in cells.mark("4, 6").message


def test_feedback_is_true_only_when_correct_and_shows_text_as_text():
    statuses = ("correct", "wrong", "blank")
    assert [bool(Feedback(status, "")) for status in statuses] == [True, False, False]
    assert "&lt;i&gt;a<br>b" in Feedback("wrong", "<i>a\nb")._repr_html_()
