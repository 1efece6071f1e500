"""Streaks and roads."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ...odds.exact import exact_odds
from ...records.roads import roads
from ..marking import Exercise, Quantity, Slip

_LINE = "BBPPTPBPP"
_MANAGERS, _PERFECT_RECORD = 200, Fraction(1, 2) ** 8


@dataclass(frozen=True)
class Marks(Exercise):
    """The marks of a derived road, as letters or words, in text or a list."""

    def objection(self, given: Any) -> str:
        if not re.fullmatch("[rb]+", _letters(given)):
            return 'Answer with r for red and b for blue, such as "rbr".'
        return ""

    def same(self, given: Any, target: Any) -> bool:
        return _letters(given) == _letters(target)

    def evidence(self, given: Any) -> str:
        pairs = zip(_letters(given), _letters(self.answer()), strict=False)
        wrong = next((at for at, (yours, right) in enumerate(pairs, 1) if yours != right), None)
        if wrong:
            return f"Look again at mark {wrong}."
        return "After the first mark, every win makes exactly one more, and a tie makes none."


def _letters(marks: Any) -> str:
    return re.sub(r"\W", "", str(marks).lower().replace("red", "r").replace("blue", "b"))


def _banker_of_decisions() -> Fraction:
    return exact_odds().banker / (1 - exact_odds().tie)


EXERCISES = {
    "09.1": Marks(
        lambda: roads(_LINE).big_eye_boy,
        praise="Every mark came from the Big Road, so the road holds nothing new.",
        slips=[
            Slip(
                "colours swapped",
                lambda: ["blue" if mark == "red" else "red" for mark in roads(_LINE).big_eye_boy],
                "You have the colours the wrong way round. Red is for a repeat.",
            ),
            Slip(
                "colours taken for hands",
                lambda: ["red" if each == "B" else "blue" for each in _LINE.replace("T", "")[3:]],
                "In this road red and blue do not stand for Banker and Player.",
            ),
        ],
    ),
    "09.2": Quantity(
        lambda: exact_odds().banker,
        praise="A fresh shuffle knows nothing of the streak.",
        slips=[
            Slip(
                "gambler's fallacy",
                lambda: exact_odds().banker ** 6,
                "That is the chance of six wins before any is dealt. Five are already known.",
            ),
            Slip(
                "ties dropped",
                _banker_of_decisions,
                "That is Banker's share of the decisions. The next round may be a tie.",
            ),
            Slip(
                "two equally likely hands",
                lambda: Fraction(1, 2),
                "The streak does not matter, but a round is not the toss of a coin.",
            ),
        ],
    ),
    "09.3": Quantity(
        lambda: 1 - (1 - _PERFECT_RECORD) ** _MANAGERS,
        praise="Among enough people, luck alone produces a perfect record.",
        slips=[
            Slip(
                "one trial for many",
                lambda: _PERFECT_RECORD,
                "That is the chance for one manager named beforehand. Any of them will do.",
            ),
            Slip(
                "overlapping chances added",
                lambda: _MANAGERS * _PERFECT_RECORD,
                "That is the expected number who do it. Sometimes there are two or more.",
            ),
            Slip(
                "complement forgotten",
                lambda: (1 - _PERFECT_RECORD) ** _MANAGERS,
                "That is the chance that none of them does it. One step is left.",
            ),
        ],
    ),
}
