"""Kinds of exercise, and how each marks an answer.

Right answers and likely slips are functions, so they are computed by the engine when asked for.
"""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ..game.errors import BaccaratError, quoted
from ..game.numbers import Exact, as_fraction
from .answers import (
    FLOAT_ERROR,
    NO_COMMAS,
    as_cell,
    is_blank,
    is_rounding,
    last_place,
    normalize_answer,
    number_in,
)
from .exercise import BLANK, Exercise, Feedback, Prediction, Slip

__all__ = [
    "Choice",
    "Exercise",
    "Feedback",
    "Function",
    "Members",
    "Prediction",
    "Quantity",
    "Slip",
]

_TOLERANCE, _CLOSE = Fraction(1, 200), Fraction(1, 20)  # as shares of the right answer
_FULL_PRECISION = Fraction(1, 10**12)  # what a few sums in floats keep
_KEEP_EXACT = (
    "Printed decimals are rounded, so do not type them in: let Python work it out from "
    "whole numbers, Fractions or the kit's own results."
)


@dataclass(frozen=True)
class Choice(Exercise):
    """An `Exercise` answered with words, or a list of words and numbers in order, in any case.

    Args:
        answer: A function of no arguments that gives the right answer.
        options: The only words allowed. Any other answer is shown this list.

    >>> Choice(lambda: "draw", options=["draw", "stand"]).mark("hit")
    Not yet. Answer with one of 'draw', 'stand'.
    """

    options: Sequence[str] = ()

    def objection(self, given: Any) -> str:
        _check_case(self.options)
        allowed, said = normalize_answer(list(self.options)), normalize_answer(given)
        are_lists = isinstance(said, tuple) and isinstance(normalize_answer(self.answer()), tuple)
        words = said if are_lists and said not in allowed else [said]
        if allowed and not all(word in allowed for word in words):
            return f"Answer with one of {', '.join(map(repr, self.options))}."
        return ""


@dataclass(frozen=True)
class Members(Exercise):
    """An `Exercise` answered with a set of things, in any order, case and container.

    A cell of Banker's table may be written (6, None) or (6, "stood"), and one alone needs no list.

    Args:
        answer: A function of no arguments that gives the right things.

    >>> Members(lambda: [(4, 1), (6, None)]).mark({(6, "stood"), (4, 1)})
    Correct.
    """

    def objection(self, given: Any) -> str:
        _check_case(self.answer())
        if isinstance(given, str) or not isinstance(given, Iterable):
            return f"Answer with a list or a set, not {quoted(given)}."
        return ""

    def same(self, given: Any, target: Any) -> bool:
        members, wanted = (normalize_answer(iter(each)) for each in (given, target))
        if all(isinstance(each, tuple) for each in wanted) and set(wanted) == {as_cell(members)}:
            return True
        return set(map(as_cell, members)) == set(map(as_cell, wanted))


def _check_case(things: Iterable[object]) -> None:
    written = set(map(repr, things))
    if len({each.casefold() for each in written}) < len(written):
        raise BaccaratError("Two answers differ only in upper or lower case. Reword one.")


@dataclass(frozen=True)
class Quantity(Exercise):
    """An `Exercise` answered with a number, or text such as "3/4", "45.9%" or "9.52:1".

    An answer passes if it is the truth rounded to three significant digits or more, or is within
    0.5% of it. But it must be four times as far from every slip and from 1. A whole number must be
    exact.

    Args:
        answer: A function of no arguments that gives the right number.
        exact: True if nothing may be rounded. A float at its full precision still passes.
        within: The error to allow in place of those rules, in the answer's own units.

    >>> two_aces = Quantity(lambda: Fraction(4, 52) * Fraction(3, 51))
    >>> two_aces.mark(0.0769 * 0.0588)
    Correct.
    """

    exact: bool = False
    within: float = 0

    def objection(self, given: Any) -> str:
        if (truth := number_in(self.answer())) is None:
            raise BaccaratError(f"A Quantity's answer is a number, not {quoted(self.answer())}.")
        if (number := self._number(given)) is None:
            fix = f" {NO_COMMAS}" if isinstance(given, tuple) else ""
            return f"The answer is a number, such as 0.75 or 3/4, and this is {quoted(given)}.{fix}"
        # This comes before the slips: a student who only rounded must not be blamed for one.
        rounded = number and abs(number - truth) <= last_place(given) / 2
        if not rounded or self.same(given, self.answer()):
            return ""
        if self.exact:
            return f"That is close, but the exact value is wanted. {_KEEP_EXACT}"
        for slip in self.slips:
            if number == number_in(slip.answer()):
                return f"If you did not round: {slip.message}\nIf you rounded, give more digits."
        return "That is close, but too rounded to be sure. Give more digits."

    def same(self, given: Any, target: Any) -> bool:
        number, wanted = self._number(given), number_in(target)
        if number is None or wanted is None or number == wanted:
            return number is not None and number == wanted
        distance = abs(number - wanted)
        if distance <= (abs(wanted) or 1) * _FULL_PRECISION:
            # A float's error, which a count does not have.
            return not _is_count(given) or (isinstance(target, float) and not _is_count(target))
        if self.exact:
            return False
        if self.within:
            return distance <= (as_fraction(self.within) or 0)
        named = [number_in(each()) for each in (self.answer, *(s.answer for s in self.slips))]
        # Without the 1, "certain" would pass for a chance of 0.999.
        rivals = [each for each in [*named, Fraction(1)] if each is not None and each != wanted]
        if wanted.denominator != 1 and is_rounding(number, wanted):
            return not any(is_rounding(number, each) for each in rivals)
        if wanted.denominator == number.denominator == 1:
            return False
        allowed = abs(wanted) * (FLOAT_ERROR if wanted.denominator == 1 else _TOLERANCE)
        return distance <= allowed and all(4 * distance < abs(each - number) for each in rivals)

    def evidence(self, given: Any) -> str:
        number = self._number(given)
        # If 0 would pass, so would a hundredth of most wrong answers.
        if not number or abs(number) > 100 or self.same(0, self.answer()):
            return ""
        if self.same(float(number / 100), self.answer()):
            return "That is the answer in percent. Divide it by 100."
        return ""

    def _advice(self, given: Any) -> str:
        number, truth = self._number(given) or Fraction(), number_in(self.answer()) or Fraction()
        if abs(number - truth) > abs(truth) * _CLOSE:
            return self.nudge
        if self.exact:
            return f"That is close, but the exact value is wanted. Check each step. {_KEEP_EXACT}"
        return "That is close, but not close enough. Check each step, and do not round on the way."

    def _number(self, given: Any) -> Fraction | None:
        if isinstance(given, str) and not self.exact:
            given = re.sub(r"(:| to )\s*1\s*$", "", given)
        return number_in(given)


def _is_count(value: Any) -> bool:
    """Whether it is a whole number, and not a float that is too large to hold every digit."""
    if isinstance(value, float):
        return value.is_integer() and abs(value) < 2**53
    return (number := number_in(value)) is not None and number.denominator == 1


@dataclass(frozen=True)
class Function(Exercise):
    """An `Exercise` answered with a function, which is tried on several inputs.

    It may return a number, a truth value, a word, or a list or dict of those. Numbers may differ
    by a float's error, and a dict may leave out a key whose value is 0.

    Args:
        answer: A function of no arguments that gives the right function: `lambda: two_aces`.
            A slip's likewise gives a wrong function.
        cases: The inputs, easiest first, or a function that gives them. Each is a tuple of
            arguments, or one argument.
        within: The error to allow in each number.

    >>> def cards_in(decks):
    ...     return 52 * decks
    >>> Function(lambda: cards_in, cases=[1, 6, 8]).mark(lambda decks: 51 + decks)
    Not yet. With decks=6, your function returns 57, and it should return 312.
    """

    cases: Sequence[Any] | Callable[[], Sequence[Any]] = ()
    within: float = 0
    nudge: str = field(default="", kw_only=True)

    def mark(self, given: object) -> Feedback:
        if self.is_blank(given):
            return BLANK
        if not callable(given):
            return Feedback(
                "wrong",
                f"The answer is a function, and this is {quoted(given)}. "
                "Give the check your function's name, with no brackets after it.",
            )
        right = self.answer()
        listed = self.cases() if callable(self.cases) else self.cases
        cases = [case if isinstance(case, tuple) else (case,) for case in listed]
        if not cases:
            raise BaccaratError("A Function needs cases: the inputs to try it on.")
        replies = [_attempt(given, case) for case in cases]
        if all(is_blank(reply) and reply is not None for reply in replies):
            return BLANK
        for case, reply in zip(cases, replies, strict=True):
            if not self._agree(reply, wanted := right(*deepcopy(case))):
                found = f"With {_inputs(right, case)}, your function {_describe(reply, wanted)}"
                # A slip may also make a later case raise, so only what was returned is compared.
                returned = [
                    pair
                    for pair in zip(cases, replies, strict=True)
                    if not isinstance(pair[1], Exception)
                ]
                for slip in () if isinstance(reply, Exception) else self.slips:
                    mistaken = slip.answer()
                    if all(self._agree(got, _attempt(mistaken, each)) for each, got in returned):
                        return Feedback("wrong", f"{slip.message}\n{found}", slip.name)
                return Feedback("wrong", f"{found}\n{self.nudge}".strip())
        return Feedback("correct", self.praise)

    def _agree(self, reply: Any, wanted: Any) -> bool:
        if hasattr(wanted, "items"):
            if not hasattr(reply, "items"):
                return False
            ours, theirs = (
                {normalize_answer(k): v for k, v in each.items()} for each in (wanted, reply)
            )
            return all(self._agree(theirs.get(key, 0), ours.get(key, 0)) for key in ours | theirs)
        reply, wanted = normalize_answer(reply), normalize_answer(wanted)
        if isinstance(reply, tuple) and isinstance(wanted, tuple):
            return len(reply) == len(wanted) and all(map(self._agree, reply, wanted))
        if isinstance(reply, Fraction) and isinstance(wanted, Fraction):
            # A count must be exact, however large.
            counts = reply.denominator == wanted.denominator == 1
            error = 0 if counts else _float_error(wanted)
            return abs(reply - wanted) <= max(error, self.within)
        return bool(reply == wanted)


def _float_error(wanted: Fraction) -> Fraction:
    """A float's 1 - x may be wrong by 1e-15, but 0 must not pass for a tiny chance."""
    is_tiny = 0 < abs(wanted) < _FULL_PRECISION
    return max(abs(wanted) * FLOAT_ERROR, Fraction(0 if is_tiny else "1e-15"))


def _attempt(function: Callable[..., Any], case: tuple[Any, ...]) -> Any:
    """What the function returns or raises. It gets a copy, since it may change its arguments."""
    arguments = deepcopy(case)
    try:
        return function(*arguments)
    except Exception as error:
        return error


def _inputs(function: Callable[..., Any], case: tuple[Any, ...]) -> str:
    with suppress(ValueError):  # a built-in has no signature
        named = inspect.signature(function).bind(*case).arguments
        return ", ".join(f"{name}={_format_value(named[name])}" for name in named) or "no input"
    return ", ".join(map(_format_value, case))


def _describe(reply: Any, wanted: Any) -> str:
    if isinstance(reply, Exception):
        unfinished = (
            " Something that it uses is still three dots." if "ellipsis" in str(reply) else ""
        )
        return f"stops with {type(reply).__name__}: {str(reply)[:200].rstrip('.')}.{unfinished}"
    if reply is None:
        return "returns nothing. Every way through it must end in a return."
    number, truth = as_fraction(reply), as_fraction(wanted)
    is_rounded = isinstance(reply, float) and number and truth and is_rounding(number, truth)
    advice = " Do not round." if is_rounded else ""
    return f"returns {_format_value(reply)}, and it should return {_format_value(wanted)}.{advice}"


def _format_value(value: Any) -> str:
    if inspect.isfunction(value):
        return value.__name__
    if isinstance(value, Mapping):
        value = dict(value)
    text = quoted(value) if isinstance(value, int) else repr(value)
    text = re.sub(r"Fraction\((-?\d+), (\d+)\)", _fraction_shown, text)
    if len(text) > 240:  # keep the decimals, and leave out the long fraction after each
        text = re.sub(r" \(-?\d+/\d+\)", "", text)
    return text if len(text) <= 240 else f"{text[:237]}..."


def _fraction_shown(match: re.Match[str]) -> str:
    """A long fraction gets its decimal too, so that a student can compare it with another."""
    number = Fraction(int(match[1]), int(match[2]))
    return str(number if number.denominator < 100 else Exact(number))
