"""Fractions that print for people, and reading numbers as people type them."""

import math
import numbers
import re
from collections.abc import Callable
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from typing import Any

from .cards import Card, Hand
from .errors import BaccaratError, quoted

Number = int | float | str | Decimal | Fraction

CONSTANT = "the result is the same in every round"

_WIDE = Context(prec=120, Emax=MAX_EMAX, Emin=MIN_EMIN)
_COMPARISONS = ("lt", "le", "gt", "ge", "eq")
_LONGEST_SHOWN = 10**40
_MAX_DIGITS = 60
_NUMBER = re.compile(r"[+-]?(([1-9]\d{0,2}(,\d{3})+|\d+)(\.\d*)?|\.\d+|\d+ ?/ ?0*[1-9]\d*)")


class Exact(Fraction):
    """A fraction that shows its decimal too, and stays exact in arithmetic that has no float.

    >>> Exact(1, 3) * 2
    0.666667 (2/3)
    >>> f"{Exact(1, 3):.1%}"
    '33.3%'
    """

    __slots__ = ()

    def __str__(self) -> str:
        if max(abs(self.numerator), self.denominator) >= _LONGEST_SHOWN:
            return f"≈{self._roughly()}"
        return self._in_full()

    def __repr__(self) -> str:
        return str(self)

    def _roughly(self) -> str:
        return f"{self:.6g}"

    def _in_full(self) -> str:
        if self.denominator == 1:
            return str(self.numerator)
        return f"{self:.6g} ({self.numerator}/{self.denominator})"

    def sqrt(self) -> float:
        """The square root, by the name that `numpy.sqrt` looks for."""
        return math.sqrt(self)

    def __format__(self, spec: str) -> str:
        if spec.endswith(("f", "F", "%")):
            return format(self._decimal(), spec)
        if spec.endswith("d") and self.denominator == 1:
            return format(self.numerator, spec)
        if re.fullmatch(r"(.?[<>^])?\d*", spec):
            return format(str(self), spec)
        fits_a_float = abs(self._decimal().adjusted()) < 300
        return format(float(self) if fits_a_float else self._decimal(), spec)

    def _decimal(self) -> Decimal:
        # Only the leading bits matter, and converting a million digits would take minutes.
        top, bottom = (max(n.bit_length() - 2000, 0) for n in self.as_integer_ratio())
        decimal = _WIDE.divide(self.numerator >> top, self.denominator >> bottom)
        return _WIDE.multiply(decimal, _WIDE.power(2, top - bottom)) if top or bottom else decimal


class Percent(Exact):
    """A probability, a rate or a house edge. Arithmetic on it gives an ordinary number.

    >>> Percent(4, 13), 1 / Percent(4, 13)
    (30.7692% (4/13), 3.25 (13/4))
    """

    def _roughly(self) -> str:
        return f"{Exact(self) * 100:.6g}%"

    def _in_full(self) -> str:
        if self.denominator == 1:
            return f"{self:.0%}"
        return f"{self:.4%} ({self.numerator}/{self.denominator})"


class Amount(Exact):
    """A sum of chips, shown to the cent or to as many places as it really has.

    >>> Amount("95.1"), Amount("0.10") * Fraction(19, 20), Amount(1, 3)
    (95.10, 0.095, ≈0.3333)
    """

    __slots__ = ()

    def _roughly(self) -> str:
        return f"{self:,.4f}" if abs(self) < _LONGEST_SHOWN else f"{self:.6g}"

    def _in_full(self) -> str:
        for places in range(2, 13):
            if 10**places % self.denominator == 0:
                return f"{self:,.{places}f}"
        return f"≈{self:,.4f}"


class ConstantExact(Exact):
    """A result that may come from a mistake in a function, such as a misspelt word in a set."""

    def __str__(self) -> str:
        return f"{super().__str__()} ({CONSTANT})"


class ConstantPercent(ConstantExact, Percent):
    """The same, for a probability or a house edge."""


def _kind_of_result(operation: str, left: object, right: object) -> type[Exact]:
    """Chips stay chips when something is added to them, or a plain number scales them."""
    chips = [isinstance(left, Amount), isinstance(right, Amount)]
    scaled = chips == [True, False] or (operation == "mul" and any(chips) and not all(chips))
    return Amount if scaled or (operation in ("add", "sub", "mod") and any(chips)) else Exact


def _binary(operation: str, reflected: bool = False) -> Callable[[Exact, Any], Any]:
    inherited = getattr(Fraction, f"__r{operation}__" if reflected else f"__{operation}__")

    def method(self: Exact, other: Any) -> Any:
        # Fraction would keep a NumPy integer as it is, and overflow in silence.
        if type(getattr(other, "numerator", 0)) is not int and isinstance(other, numbers.Rational):
            other = Fraction(int(other.numerator), int(other.denominator))
        elif isinstance(other, float) and operation in _COMPARISONS and Fraction(self) != other:
            other = without_float_error(as_fraction(other) or Fraction()) or other  # 0.2 is 1/5
        # Fraction's own reflected power would hand an Exact straight back to this method.
        result = inherited(Fraction(self) if operation == "pow" else self, other)
        if type(result) is not Fraction:
            return result
        left, right = (other, self) if reflected else (self, other)
        return _kind_of_result(operation, left, right)(result)

    return method


def _unary(name: str) -> Callable[..., Any]:
    inherited = getattr(Fraction, name)

    def method(self: Exact, *arguments: Any) -> Any:
        result = inherited(self, *(None if each is None else int(each) for each in arguments))
        kind = Amount if isinstance(self, Amount) else Exact
        return kind(result) if isinstance(result, Fraction) else result

    return method


# Fraction's operators return plain Fractions, which print as such and take no format spec.
for _name in ("add", "sub", "mul", "truediv", "pow", "floordiv", "mod", "divmod"):
    setattr(Exact, f"__{_name}__", _binary(_name))
    setattr(Exact, f"__r{_name}__", _binary(_name, reflected=True))
for _name in _COMPARISONS:
    setattr(Exact, f"__{_name}__", _binary(_name))
for _name in ("__neg__", "__pos__", "__abs__", "__round__"):
    setattr(Exact, _name, _unary(_name))


def as_fraction(value: object) -> Fraction | None:
    """The exact number that `value` stands for, or None if it is not a finite number.

    A float means the decimal that it prints as.

    >>> as_fraction(0.1), as_fraction("1,000.50"), as_fraction("4%"), as_fraction("nan")
    (Fraction(1, 10), Fraction(2001, 2), Fraction(1, 25), None)
    """
    if isinstance(value, bool):
        return None
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, numbers.Real | Decimal):
        decimal = Decimal(str(value))
        usable = decimal.is_finite() and abs(decimal.adjusted()) <= _MAX_DIGITS
        return Fraction(decimal) if usable else None
    if not isinstance(value, str):
        return None
    text = value.strip().replace("−", "-")
    digits = text.removesuffix("%").strip()
    if len(digits) > 10 * _MAX_DIGITS or not _NUMBER.fullmatch(digits):
        return None
    return Fraction(re.sub("[, ]", "", digits)) / (100 if text.endswith("%") else 1)


def positive_amount(value: object, what: str) -> Amount:
    """`value` as a sum of chips above zero."""
    number = None if isinstance(value, str) and "%" in value else as_fraction(value)
    if number is None or number <= 0:
        raise BaccaratError(
            f"{what} must be a number above zero, such as 5 or '0.10', not {quoted(value)}."
        )
    if max(number.numerator, number.denominator) > 10**_MAX_DIGITS:
        raise BaccaratError(f"{what} may have {_MAX_DIGITS} digits at most. Use a rounder one.")
    return Amount(without_float_error(number) if isinstance(value, float) else number)


def without_float_error(number: Fraction, largest_denominator: int = 1000) -> Fraction:
    """A simple fraction in place of a number that agrees with it to 13 digits: 100 * 1.1 is 110."""
    simple = number.limit_denominator(largest_denominator)
    return simple if math.isclose(simple, number, rel_tol=1e-13) else number


def payout(value: object, what: str) -> Exact:
    """`value` as what a win pays to 1: 8, "8:1", "3:2" or "1/2"."""
    text = value.replace(":", "/") if isinstance(value, str) else ""
    number = None if "%" in text else as_fraction(text.removesuffix("/1") or value)
    if number is None or not 0 <= number <= 10**6:
        raise BaccaratError(
            f"{what} must be a number from 0 to 1,000,000, such as 8 for 8:1, not {quoted(value)}."
        )
    return Exact(number)


def true_or_false(value: object, what: str) -> bool:
    """`value` as a bool. NumPy's, 0 and 1 will do."""
    if type(value).__name__ == "bool" or (isinstance(value, numbers.Real) and value in (0, 1)):
        return bool(value)
    raise BaccaratError(f"{what} must be True or False, not {quoted(value)}.")


def rate(value: object, what: str) -> Percent:
    """`value` as a share from 0% up to, but not including, 100%."""
    number = as_fraction(value)
    if number is not None and 0 <= number < 1:
        return Percent(number)
    forgot_the_sign = number is not None and 1 <= number < 100 and "%" not in str(value)
    fix = f"did you mean '{value}%'?" if forgot_the_sign else "write it as '5%' or 0.05."
    raise BaccaratError(f"{what} must be at least 0% and under 100%, not {quoted(value)}: {fix}")


def whole_number(value: Any, what: str, minimum: int, maximum: int) -> int:
    """`value` as an int from `minimum` to `maximum`."""
    is_number = type(value) is not bool and isinstance(value, int | numbers.Real)
    if is_number and minimum <= value <= maximum and value % 1 == 0:
        return int(value)
    fix = " Leave out the quotes." if isinstance(value, str) and value.isdigit() else ""
    fix = " Give a card's .value, or bac.total(hand)." if isinstance(value, Card | Hand) else fix
    raise BaccaratError(
        f"{what} must be a whole number from {minimum:,} to {maximum:,}, not {quoted(value)}.{fix}"
    )


def format_number(number: Fraction) -> str:
    """A number with no needless places, and as a fraction if no decimal is exact: 0.54, 1/3."""
    if 10**12 % number.denominator:
        return f"{number.numerator}/{number.denominator}"
    return f"{Exact(number):.12f}".rstrip("0").rstrip(".")


def format_payout(number: Fraction) -> str:
    """A payout to read: exact if that is short, such as 1/3, and otherwise such as ≈9.0909."""
    return exact if len(exact := format_number(number)) <= 9 else f"≈{Exact(number):,.4f}"


def format_percent(share: Fraction) -> str:
    """A rate as a rule sheet would print it: 5%, 2.5%."""
    exact = format_number(Fraction(share) * 100)
    return f"{Exact(share):.4%}" if "/" in exact else f"{exact}%"
