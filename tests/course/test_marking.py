"""What counts as the same answer, and what a check says about the rest."""

import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import example, given, settings
from hypothesis import strategies as st

import baccarat_edu as bac
from baccarat_edu.course.marking import Choice, Feedback, Function, Members, Quantity, Slip
from baccarat_edu.game.numbers import Exact, Percent

ZERO_TOTAL = Quantity(
    lambda: Fraction(595, 4043),
    praise="Well counted.",
    nudge="Weigh the pairs.",
    slips=[Slip("dealing with replacement", lambda: Fraction(25, 169), "The card is gone.")],
)


@pytest.mark.parametrize(
    "given",
    [
        *(Fraction(14280, 97032), Percent(595, 4043), sympy.Rational(595, 4043), 595 / 4043),
        *(np.float64(595 / 4043), sympy.Float(595 / 4043), Decimal("0.147"), 0.147, 0.1472),
        *(0.1471, Fraction(147, 1000)),
        sympy.Sum(0.0736 * sympy.Rational(1, 2) ** sympy.Symbol("k"), ("k", 0, sympy.oo)),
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
        ("14.0%", "close, but not close enough"),
        (0.13, "Weigh the pairs"),
        (14.7, "Divide it by 100"),
        (-0.147, "Weigh the pairs"),
        (0, "Weigh the pairs"),
        (0.0, "Weigh the pairs"),
        ((0, 147), "with no comma"),
        *((odd, "is a number") for odd in (True, "lots", "1/0", [0.147], float("inf"), 1j)),
        *((odd, "is a number") for odd in (sympy.Symbol("x"), sympy.oo, np.zeros(3), math.inf)),
        (1e300, "Weigh the pairs"),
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
        "wrong", "The card is gone.", "dealing with replacement"
    )


@pytest.mark.parametrize("given", [..., None, "", " ... ", [...], (..., ...), {...}], ids=repr)
def test_a_blank_is_not_attempted(given):
    for exercise in (ZERO_TOTAL, Choice(lambda: "draw"), Members(lambda: [1])):
        assert repr(exercise.mark(given)).startswith("Not attempted.")


@pytest.mark.parametrize(
    ("name", "given"),
    [
        *(("05.1", given) for given in (-0.3714, 0.2381 - 0.6095)),
        *(("06.2", given) for given in (9.52, (1 - 0.095069) / 0.095069, "9.52:1", "9.52 to 1")),
        ("04.2", 45.87 / (45.87 + 44.63)),
        ("02.1", 0.0940),
    ],
)
def test_working_from_printed_figures_passes(name, given):
    assert bac.check(name, given)


seeded = settings(derandomize=True, deadline=None, max_examples=150)
truths = st.fractions(-2000, 2000, max_denominator=10**6).filter(bool)
errors = st.fractions("-1/50", "1/50", max_denominator=10**6)


@seeded
@given(truths, errors, errors, errors)
def test_anything_nearer_than_a_passing_answer_passes(truth, slip, first, second):
    wrong = truth * (1 + slip)
    exercise = Quantity(lambda: truth, slips=[Slip("slip", lambda: wrong, "")])
    nearer, further = (truth * (1 + error) for error in sorted([first, second], key=abs))
    assert exercise.mark(nearer) or nearer == wrong or not exercise.mark(further)
    assert wrong == truth or exercise.mark(wrong).slip == "slip"


@seeded
@given(truths, st.integers(0, 12), errors)
@example(Fraction(996, 10_000), 3, Fraction(1, 10**4))
def test_every_right_rounding_to_three_digits_passes_unless_a_slip_rounds_to_it_too(
    truth, places, slip
):
    typed = f"{Exact(truth):.{places}f}" + "." * (places == 0)
    exercise = Quantity(lambda: truth, slips=[Slip("slip", lambda: truth * (1 + slip), "")])
    slip_as_typed = f"{Exact(truth * (1 + slip)):.{places}f}" + "." * (places == 0)
    is_short = len(typed.replace(".", "").lstrip("-0")) < 3
    assert exercise.mark(typed) or is_short or typed == slip_as_typed


@pytest.mark.parametrize(
    "truth, given",
    [
        (Fraction(1, 3), "33.3333% (1/3)"),
        (161_280, "1.6128e5"),
        (Fraction(-1, 8), "–0.125"),
        (Fraction(1, 101), "1 in 101"),
        (Fraction(1, 4), np.array([0.25])),
        (0, 0.1 + 0.2 - 0.3),
    ],
)
def test_a_right_number_passes_however_it_is_spelled(truth, given):
    assert Quantity(lambda: truth).mark(given)
    assert not Quantity(lambda: truth + 1).mark(given)


def test_a_whole_number_must_be_met():
    assert "close" in Quantity(lambda: 1270).mark(1271).message
    assert Quantity(lambda: 3).mark(0.1 * 30)


def test_an_exact_question_rejects_a_rounded_answer():
    exact = Quantity(lambda: Fraction(595, 4043), exact=True)
    assert exact.mark("595/4043")
    for rounded in (0.15, 0.147, "14.7168%", 0.1471679446, 0.094 + 0.0532, Fraction(147, 1000)):
        assert "do not type them in" in exact.mark(rounded).message
    assert not Quantity(lambda: 10**15, exact=True).mark(10**15 + 1)
    assert Quantity(lambda: Fraction(1, 4), exact=True).mark(0.25)


def test_an_exact_question_takes_a_float_that_nobody_rounded():
    assert bac.check("02.2", 504 / 2652) and bac.check("02.2", 248 / 2652 + 256 / 2652)
    assert bac.check("02.2", 32 / 169).slip == "dealing with replacement"
    odds = bac.exact_odds()
    player, banker = float(odds.player), float(odds.banker)
    assert bac.check("06.1", player + banker - (player - banker) ** 2)


@pytest.mark.parametrize("given", [0.64, "0.64", "64%", Decimal("0.64")], ids=repr)
def test_a_rounding_that_equals_a_slip_is_asked_for_more_digits(given):
    rounded, exact = bac.check("02.3", given), bac.check("02.3", Fraction(16, 25))
    assert "more digits" in rounded.message and exact.message in rounded.message
    assert (rounded.slip, exact.slip) == (None, "dealing with replacement")


def test_an_estimate_may_be_off_by_so_much():
    estimate = Quantity(lambda: 1000, within=10)
    assert [bool(estimate.mark(n)) for n in (989, 990, 1010, 1011)] == [False, True, True, False]


def test_within_is_the_whole_rule():
    assert not Quantity(lambda: 1000 * 1.05**10, within=0.01).mark(1630)
    slip = Slip("no doubles", lambda: Fraction(5, 36), "")
    simulated = Quantity(lambda: Fraction(1, 6), within=0.012, slips=[slip])
    assert simulated.mark(0.156) and simulated.mark(0.178)
    assert simulated.mark(0.14).slip == "no doubles"


def test_an_answer_near_zero_is_not_taken_for_a_percentage():
    assert "percent" not in Quantity(lambda: 0, within=0.05).mark(3).message
    assert "percent" in Quantity(lambda: 0.25, within=0.02).mark(24).message


def test_a_chance_near_one_must_be_told_from_certainty():
    some_head = Quantity(lambda: 1 - Fraction(1, 2) ** 10)
    assert some_head.mark(0.999) and some_head.mark("99.9%")
    assert not any(map(some_head.mark, [1, 1.0, 1.003, 1 - 0.5**9]))
    assert "more digits" in some_head.mark(1.0).message


def test_a_float_may_be_very_large_or_very_small():
    birthdays, as_float = math.perm(365, 23), math.factorial(365) / math.factorial(342)
    assert Quantity(lambda: birthdays).mark(as_float) and Quantity(lambda: as_float).mark(birthdays)
    assert not Quantity(lambda: birthdays).mark(birthdays + 1)
    one_order = Quantity(lambda: Fraction(1, math.factorial(52)))
    assert one_order.mark(1 / math.factorial(52)) and one_order.mark(1.24e-68)
    assert not one_order.mark(1 / math.factorial(51)) and not one_order.mark(0.0)


def test_an_answer_of_zero():
    zero = Quantity(lambda: 0)
    assert zero.mark(0) and zero.mark(0.0) and zero.mark("0%")
    assert zero.mark(0.001).status == "wrong"


def test_a_choice_ignores_case_and_lists_its_options():
    choice = Choice(lambda: "draw", options=["draw", "stand"])
    assert choice.mark("  DRAW ")
    assert choice.mark("stand").message == choice.nudge
    for other in ("hit", ["draw"]):
        assert choice.mark(other).message == "Answer with one of 'draw', 'stand'."


def test_options_that_differ_only_in_case_are_the_authors_mistake():
    genotype = Choice(lambda: "Aa", options=["AA", "Aa", "aa"])
    for each in genotype.options:
        assert bac.check(genotype, each).status == "unchecked"
    assert "lower case" in bac.check(genotype, "Aa").message
    assert bac.check(Members(lambda: [("A", "a"), ("a", "a")]), [("a", "a")]).status == "unchecked"
    assert bac.check(Members(lambda: ["HT", "HT", "TH"]), ["ht", "th"])


@pytest.mark.parametrize("truth", [True, np.True_, "true"])
@pytest.mark.parametrize("options", [(), ["True", "False"], [True, False]])
def test_true_and_false_may_have_quotes_or_not(truth, options):
    claim = Choice(lambda: truth, options=options)
    assert claim.mark(True) and claim.mark("True") and claim.mark(np.True_)
    assert claim.mark(False).message == claim.mark("false").message == claim.nudge


def test_a_list_keeps_its_order_but_not_its_container():
    totals = Choice(lambda: [5, 6, 3])
    assert totals.mark((5, "6", 3.0)) and totals.mark(np.array([5, 6, 3]))
    assert not totals.mark([3, 5, 6]) and not totals.mark([5, 6])


def test_members_come_in_any_order():
    cells = Members(lambda: [(4, 1), (6, None)])
    assert cells.mark({(6, None), (4, 1)}) and cells.mark([[6, None], [4, 1], [4, 1]])
    assert not cells.mark([(4, 1)]) and not cells.mark([(1, 4), (6, None)])
    assert "list or a set" in cells.mark("4, 6").message


def test_a_list_of_choices_has_options_for_each():
    moves = Choice(lambda: ["draw", "stand"], options=["draw", "stand"])
    assert moves.mark(("Draw", "stand")) and moves.mark(["draw", "draw"]).message == moves.nudge
    assert "Answer with one of" in moves.mark(["draw", "hit"]).message


def test_a_member_may_be_a_division_or_a_set():
    thirds = Members(lambda: [Fraction(1, 3), Fraction(2, 3)])
    assert thirds.mark([2 / 3, 1 / 3]) and not thirds.mark([0.333333, 0.666667])
    assert thirds.mark([1 - 2 / 3, 1 - 1 / 3])
    assert list({1, 9}) != list({9, 1}) and Members(lambda: [{1, 9}]).mark([{9, 1}])
    assert Choice(lambda: [2, 10]).mark({2, 10}) and not Choice(lambda: [10, 2]).mark({2, 10})


def test_a_floats_error_in_the_authors_answer_fails_no_whole_number():
    assert Quantity(lambda: 100 * 0.07).mark(7) and Quantity(lambda: 100 * 0.07).mark(7.0)
    assert not Quantity(lambda: 1 - Fraction(1, 2) ** 50, exact=True).mark(1)


def test_a_cell_is_written_as_the_lessons_write_it():
    cell = Members(lambda: [(6, None)])
    assert cell.mark([(6, "stood")]) and cell.mark((6, "Stood")) and not cell.mark([(6, 0)])


def test_feedback_is_true_only_when_correct_and_shows_text_as_text():
    statuses = ("correct", "wrong", "blank")
    assert [bool(Feedback(status, "")) for status in statuses] == [True, False, False]
    assert "&lt;i&gt;a<br>b" in Feedback("wrong", "<i>a\nb")._repr_html_()


def shares(counts):
    return {key: Fraction(count, sum(counts.values())) for key, count in counts.items()}


SHARES = Function(
    lambda: shares,
    cases=[{"a": 1}, {"a": 1, "b": 2, "c": 0}],
    slips=[Slip("not divided", lambda: dict, "Those are counts.")],
)


def test_a_function_may_use_floats_and_leave_out_zeros_and_change_its_input():
    def floats(counts):
        whole = sum(counts.values())
        return {key.upper(): n / whole for key in list(counts) if (n := counts.pop(key))}

    assert SHARES.mark(floats) and SHARES.mark(floats) and SHARES.mark(shares)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda counts: ..., "Not attempted."),
        (lambda counts: None, "With counts={'a': 1}, your function returns nothing."),
        (lambda counts: {"a": 1}, "'c': 0}, your function returns {'a': 1}, and it should"),
        (lambda counts: counts["b"], "With counts={'a': 1}, your function stops with KeyError"),
        (lambda counts: 1 + ..., "still three dots"),
        (lambda counts: counts, "Those are counts.\nWith counts={'a': 1, 'b': 2"),
        ({"a": 1}, "no brackets"),
    ],
)
def test_a_wrong_function_is_shown_the_first_input_that_it_fails(function, words):
    assert words in repr(SHARES.mark(function))


def test_a_wrong_function_is_given_the_authors_nudge():
    cards = Function(lambda: lambda decks: 52 * decks, cases=[2], nudge="Each deck has 52.")
    assert cards.mark(lambda decks: 52).message.endswith("return 104.\nEach deck has 52.")


def test_a_function_that_rounds_is_told_not_to():
    share = Function(lambda: lambda n: Fraction(1, n), cases=[15])
    assert "Do not round" in share.mark(lambda n: round(1 / n, 4)).message
    assert "Do not round" not in share.mark(lambda n: 1 / (n + 1)).message


def test_a_long_fraction_is_shown_with_its_decimal_and_a_short_one_alone():
    cube = Function(lambda: lambda p: p**3, cases=[Fraction(1, 13)])
    assert cube.mark(lambda p: 0.0004).message == (
        "With p=1/13, your function returns 0.0004, and it should return 0.000455166 (1/2197)."
    )


def test_an_error_of_the_kit_ends_in_one_full_stop():
    draws = Function(lambda: lambda total: False, cases=[10])
    assert draws.mark(bac.Rules().player_draws).message.endswith("not 10.")


def test_a_list_of_the_kits_numbers_is_shown_to_its_end():
    edges = [bac.exact_odds().house_edge("banker")] * 10
    message = Function(lambda: lambda: edges, cases=[()]).mark(lambda: edges[:9]).message
    assert message.count("1.0558%") == 19


def test_a_function_may_find_a_small_chance_as_one_minus_a_float():
    all_sixes = Function(lambda: lambda n: Fraction(1, 6) ** n, cases=[1, 10, 15])
    assert all_sixes.mark(lambda n: 1 - (1 - 6.0**-n))
    assert not all_sixes.mark(lambda n: 6.0**-n if n < 15 else 0)
    tiny = Function(all_sixes.answer, cases=[1, 30])
    assert tiny.mark(lambda n: 6.0**-n) and not tiny.mark(lambda n: 6.0**-n if n < 30 else 0.0)


def test_a_functions_large_count_must_be_exact():
    assert not Function(lambda: lambda n: 10**n, cases=[15]).mark(lambda n: 10**n + 1)


def test_a_slip_is_named_although_it_makes_a_later_case_raise():
    inverted = Slip("upside down", lambda: lambda n: Fraction(4, n), "Turn it over.")
    quarter = Function(lambda: lambda n: Fraction(n, 4), cases=[2, 0], slips=[inverted])
    assert quarter.mark(lambda n: Fraction(4, n)).message == (
        "Turn it over.\nWith n=2, your function returns 2, and it should return 1/2."
    )
    assert quarter.mark(lambda n: n / 4 + 0 / n).slip is None


@pytest.mark.parametrize(("truth", "given"), [(Fraction(1, 3), "33%"), (Fraction(5, 8), "62%")])
def test_a_whole_percentage_is_asked_for_more_digits(truth, given):
    assert "more digits" in Quantity(lambda: truth).mark(given).message


@pytest.mark.parametrize(
    ("right", "given"), [(878_869_206_895_680, 878_869_206_896_680), (312, 312.5)]
)
def test_a_count_has_no_tolerance(right, given):
    assert Quantity(lambda: right).mark(given).status == "wrong"


@pytest.mark.parametrize("given", ["1 in 0", "one in 4"])
def test_a_chance_in_words_needs_two_numbers(given):
    assert "The answer is a number" in repr(ZERO_TOTAL.mark(given))


@pytest.mark.parametrize(("given", "is_rounded"), [("1e-4", True), ("1 in 10000.0", False)])
def test_only_a_decimal_is_told_to_give_more_digits(given, is_rounded):
    feedback = Quantity(lambda: Fraction(1234, 10**7)).mark(given)
    assert ("Give more digits" in repr(feedback)) == is_rounded


@pytest.mark.parametrize(("right", "given"), [([1], 1), (1, [1]), (1, "one"), ("one", 1)])
def test_a_function_that_returns_another_kind_of_thing_is_told_both(right, given):
    feedback = Function(lambda: lambda n: right, cases=[1]).mark(lambda n: given)
    assert f"returns {given!r}, and it should return {right!r}." in repr(feedback)
