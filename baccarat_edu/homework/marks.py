"""Marking one answer."""

from collections.abc import Container, Mapping
from fractions import Fraction
from string import ascii_uppercase
from typing import NamedTuple

from ..course.answers import is_blank, is_rounding, is_same, normalize_answer, number_in
from ..game.errors import quoted
from ..game.numbers import Exact
from .folder import Task

TEXTBOOK = "textbook answer"
CLASSMATE = "a classmate's answer"
ROUNDED = "rounded"
PERCENT = "percent for a share"
_ADVICE = {
    TEXTBOOK: "That is the answer to the usual version of this question. Yours is different.",
    CLASSMATE: "That answers another version of this question. Use the numbers in your own.",
    ROUNDED: "That is close, but it is rounded. Let Python calculate it in full.",
    PERCENT: "That is a hundred times too large. Give a share, and not a percentage.",
}
_MIN_COPIED_DENOMINATOR = 10**6  # an honest slip can equal a simpler fraction by chance


class Mark(NamedTuple):
    """`earned` is the share of the question's points, and `slip` names the mistake."""

    given: object = None
    earned: Fraction = Fraction(0)
    message: str = ""
    slip: str = ""


def mark(
    task: Task,
    given: object,
    advice: Mapping[str, str],
    classmates: Container[Fraction] = (),
    part: Fraction = Fraction(0),
) -> Mark:
    """A right answer earns 1, and a rightly rounded one earns `part`."""
    if is_blank(given):
        return Mark()
    if task.choices:
        letter = _letter(task, given)
        if letter is None:
            return Mark(given, message='That is not one of the choices. Give a letter, like "A".')
        if letter == task.answer:
            return Mark(given, Fraction(1))
        slips = [name for name, value in task.slips.items() if value == letter]
    else:
        number = number_in(given)
        if number is None:
            return Mark(given, message=f"The answer is a number, and {quoted(given)} is not one.")
        if is_same(number, task.answer, task.tolerance) and number not in task.slips.values():
            return Mark(given, Fraction(1))
        slips = _slips_shown(task, number, classmates)
    if not slips:
        return Mark(given, message="That is not the answer, or a mistake that the marker knows.")
    message = {**_ADVICE, **advice}.get(slips[0], f"The likely mistake: {slips[0]}.")
    return Mark(given, part if slips[0] == ROUNDED else Fraction(0), message, slips[0])


def _letter(task: Task, given: object) -> str | None:
    """The letter of the choice that was given, as a letter, in full, or both."""
    listed = list(zip(ascii_uppercase, task.choices, strict=False))
    in_full = {normalize_answer(text): letter for letter, text in listed}
    in_full |= {normalize_answer(f"{letter}. {text}"): letter for letter, text in listed}
    typed = str(given).strip("(). ").upper()
    return typed if typed in dict(listed) else in_full.get(normalize_answer(given))


def _slips_shown(task: Task, number: Fraction, classmates: Container[Fraction]) -> list[str]:
    """The mistakes that lead to this wrong number, the surest first."""
    wrong = task.slips | {PERCENT: 100 * task.answer}
    found = [name for name, value in wrong.items() if is_same(number, value, task.tolerance)]
    if is_rounding(number, task.answer):
        found.append(ROUNDED)
    found += [name for name, value in wrong.items() if is_rounding(number, value)]
    if number in classmates and number.denominator >= _MIN_COPIED_DENOMINATOR:
        found.append(CLASSMATE)
    return found


def mark_text(mark: Fraction) -> str:
    """A mark as a gradebook takes it: 4, 4.5 or 0.3333."""
    return f"{Exact(mark):.4f}".rstrip("0").rstrip(".")
