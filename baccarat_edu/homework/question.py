"""What the author of a homework question writes."""

import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from inspect import cleandoc
from string import ascii_uppercase
from textwrap import dedent
from typing import Any

from ..course.answers import is_huge, number_in, number_up_to
from ..game.errors import BaccaratError, quoted
from .marks import TEXTBOOK


@dataclass
class Question:
    """One student's version of a homework question.

    Return it from a function of `RandomNumbers`, whose docstring has the title on its first line
    and the hint below. In `story`, `given`, `working` and `why`, `_N` at the end of a name becomes
    the question's number.

    Args:
        story: The question, in Markdown, with formulas between dollar signs.
        answer: The exact number, or the right one of `choices`. A written question has none.
        points: What the question is worth.
        tolerance: How far from `answer` a right answer may be. With it, `answer` may be a float.
        choices: For multiple choice, the options. Students see them as A, B, C and so on.
        given: Code that the handout supplies, such as the student's numbers.
        working: Code that goes on from `given` and sets `answer`, for the worked answers.
        why: The explanation in Markdown, or a written question's model answer.
        slips: For each likely mistake, its name and the answer that it leads to.
        textbook: A value that could be looked up. Every student's answer is over 2% from it.

    >>> Question("Which bet costs least?", choices=["Player", "Banker"], answer="Banker").answer
    'B'
    """

    story: str
    _: KW_ONLY
    answer: Any = None
    points: Any = 1
    tolerance: Any = 0
    choices: Sequence[Any] = ()
    given: str = ""
    working: str = ""
    why: str = ""
    slips: dict[str, Any] = field(default_factory=dict)
    textbook: Any = None

    def __post_init__(self) -> None:
        check_backslashes(self.story, self.why)
        self.story, self.why = cleandoc(self.story), cleandoc(self.why)
        self.given, self.working = dedent(self.given).strip(), dedent(self.working).strip()
        self.points = number_up_to(self.points, "points", 1000)
        self.tolerance = number_up_to(self.tolerance, "tolerance", 10**15)
        if not isinstance(self.slips, dict):
            raise BaccaratError("slips must be a dict, from each mistake's name to its answer.")
        if self.answer is None:
            if not self.why or self.slips or self.working or self.choices:
                raise BaccaratError("Give answer=. A written question takes why=, a model answer.")
            return
        read = self._letter if self.choices else self._number
        self.answer = read(self.answer, "answer")
        self.slips = {str(k): read(v, f"The slip {k!r}") for k, v in self.slips.items()}
        if self.textbook is not None:
            self.textbook = read(self.textbook, "textbook")
            self.slips = {TEXTBOOK: self.textbook, **self.slips}

    def _letter(self, choice: object, what: str) -> str:
        is_list = isinstance(self.choices, list | tuple)
        if not is_list or not 2 <= len(set(map(str, self.choices))) == len(self.choices) <= 26:
            raise BaccaratError("choices must be a list of 2 to 26 different options.")
        check_backslashes(*self.choices)
        if choice not in self.choices:
            raise BaccaratError(f"{what} must be one of the choices, not {quoted(choice)}.")
        return ascii_uppercase[self.choices.index(choice)]

    def _number(self, value: object, what: str) -> Fraction:
        number = number_in(value) if self.tolerance or hasattr(value, "denominator") else None
        if number is None or is_huge(number):
            raise BaccaratError(
                f"{what} must be a whole number or a Fraction of at most 900 digits, not "
                f"{quoted(value)}. Write Fraction(1, 3), or give tolerance= to use a float."
            )
        return number


def check_backslashes(*texts: object) -> None:
    r"""In an ordinary string, Python takes the start of \frac or \times for one character."""
    if any(re.search(r"([\a\b\f\r\v]|[^\n\t]\t)[a-z]", str(text)) for text in texts):
        raise BaccaratError(
            r"The text has a control character, such as \f or \t, before a letter. For a formula, "
            r'put r before the string, as in r"$\frac{1}{2}$". For a tab, use spaces.'
        )
