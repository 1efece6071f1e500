"""Reading an answer as people write it."""

import math
import re
from collections.abc import Iterable, Mapping
from decimal import Context, Decimal
from fractions import Fraction
from itertools import islice
from typing import Any

from ..game.errors import BaccaratError, quoted
from ..game.numbers import as_fraction, without_float_error

MAX_ITEMS = 20_000  # of a list that is read as an answer
FLOAT_ERROR = Fraction(1, 10**9)
NO_COMMAS = "Write one number, with no comma: 50000 or 0.5."  # Python reads 0,5 as a tuple


def is_blank(given: Any) -> bool:
    """Whether `given` is `...`, None, text with only dots and spaces, or a list of those."""
    if isinstance(given, list | tuple | set) and len(given):
        return all(map(is_blank, given))
    return given is None or given is ... or (isinstance(given, str) and not given.strip(". \n"))


def number_in(given: Any) -> Fraction | None:
    """The number in an answer, which may be one of SymPy's, or alone in an array or a Series."""
    if hasattr(given, "shape") and math.prod(given.shape) == 1 and given.shape:
        given = (given.to_numpy() if hasattr(given, "to_numpy") else given).reshape(1, 1)[0, 0]
    if type(given).__name__ == "ndarray" and not given.shape:
        given = given[()]
    if isinstance(given, str):
        return _number_in_text(given)
    if isinstance(given, float) and math.isfinite(given):  # of any size, such as 1 / 52!
        return Fraction(str(given))
    if getattr(given, "is_Rational", False) is True:
        return Fraction(int(given.p), int(given.q))
    if getattr(given, "is_number", False) is True and given.evalf().is_real:
        return as_fraction(float(given))
    return as_fraction(given)


def _number_in_text(text: str) -> Fraction | None:
    """It may be as the kit prints it, or as in "1.6e5" and "1 in 101"."""
    text = re.sub("[–—−]", "-", text.strip().removeprefix("≈"))
    if printed := re.fullmatch(r"\S+ \((-?\d+/\d+)\)", text):
        text = printed[1]
    if re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)[eE][+-]?\d{1,2}", text):
        return Fraction(text)
    if chance := re.fullmatch(r"(\S+) (?:in|out of) (\S+)", text):
        part, whole = as_fraction(chance[1]), as_fraction(chance[2])
        return part / whole if part is not None and whole else None
    return as_fraction(text)


def number_up_to(given: object, what: str, maximum: int) -> Fraction:
    number = number_in(given)
    if number is None or not 0 <= number <= maximum:
        raise BaccaratError(f"{what} must be a number from 0 to {maximum:,}, not {quoted(given)}.")
    return number


def number_in_cell(cell: str) -> Fraction | None:
    """A comma is a decimal point, unless it could also be the one in 1,250."""
    if re.fullmatch(r"-?(0?,\d+|(\d+|[1-9]\d{0,2}(\.\d{3})+),\d\d?) ?%?", cell.strip()):
        cell = cell.replace(".", "").replace(",", ".")
    return number_in(cell)


def is_huge(number: Fraction) -> bool:
    """Whether its numerator or denominator has over about 900 digits."""
    return max(abs(number.numerator), number.denominator).bit_length() > 3000


def last_place(given: Any) -> Fraction:
    """The unit of a decimal's last digit; 0 for a number that was given exactly."""
    if isinstance(given, str):
        if "/" in given or " " in given.strip(" %"):
            return Fraction(0)
        if re.search(r"\d[eE]", given):
            return Fraction(10) ** int(Decimal(re.sub("[≈–—−]", "", given)).as_tuple().exponent)
        places = re.search(r"\.(\d*)", given.replace("%", "."))  # "64%" may be rounded too
        unit = Fraction(1, 100 if "%" in given else 1)
        return unit / 10 ** len(places[1]) if places else Fraction(0)
    if hasattr(given, "shape") and given.shape:
        given = float(number_in(given) or 0)
    if hasattr(given, "denominator") or not math.isfinite(given):
        return Fraction(0)
    written = given if isinstance(given, Decimal) else Decimal(str(float(given)))
    return Fraction(10) ** int(written.as_tuple().exponent)


def is_rounding(number: Fraction, value: Fraction) -> bool:
    """Whether it is the value, rounded to three significant digits or more."""
    first = Context(prec=30).divide(value.numerator, value.denominator).adjusted()
    units = [Fraction(10) ** (first - later) for later in range(2, 10)]
    return any(number % unit == 0 and abs(number - value) <= unit / 2 for unit in units)


def is_same(number: Fraction, value: Fraction, tolerance: Fraction) -> bool:
    """Equal, but for the tolerance or a float's error. A count has no such error."""
    is_large_float = 2**53 <= abs(number) < 1e308 and number == number_in(float(number))
    is_count = number.denominator == 1 and not is_large_float
    return abs(number - value) <= max(tolerance, 0 if is_count else abs(value) * FLOAT_ERROR)


def as_cell(member: Any) -> Any:
    """A plain value, with None for the word in a pair such as (6, "stood")."""
    stood = ("stood", "stand", "stands", "player stood", "none")
    if isinstance(member, tuple) and len(member) == 2 and member[1] in stood:
        return member[0], None
    return member


def normalize_answer(value: Any) -> Any:
    """A form for comparing answers, which ignores case, container and number type."""
    if (number := number_in(value)) is not None:
        return without_float_error(number, 10**6) if isinstance(value, float) else number
    if isinstance(value, str):
        words = " ".join(value.casefold().split())
        return {"true": True, "false": False}.get(words, words)
    if isinstance(value, Mapping):
        return frozenset(
            (normalize_answer(key), normalize_answer(each)) for key, each in value.items()
        )
    if isinstance(value, set | frozenset):
        members = list(map(normalize_answer, value))
        are_numbers = all(isinstance(each, Fraction) for each in members)
        return tuple(sorted(members) if are_numbers else sorted(members, key=repr))
    if isinstance(value, Iterable):
        return tuple(map(normalize_answer, islice(value, MAX_ITEMS)))
    return value
