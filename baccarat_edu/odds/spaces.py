"""Choosing the smallest sample space in which a function has an answer for every round.

totals   about 3,400 rounds, as in enumeration.py
pairs    about 8,000, from pairs.py, if it reads player_pair or banker_pair
cards    as many as it needs, from open_cards.py, if it reads the cards themselves
"""

import pickle
import random
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from ..game.cards import Hand
from ..game.errors import BaccaratError, quoted
from ..game.numbers import as_fraction
from ..game.rules import Rules
from ..game.undecided import Undecided, attempt
from .composition import Composition
from .enumeration import Space, Tally, tally
from .open_cards import CardEnumeration, plain_value, same_answer
from .pairs import space_with_pairs
from .weights import case_weights_after, weighted_rounds

RoundFunction = Callable[[Any], Any]


def tally_for(function: RoundFunction, rules: Rules, shoe: Composition, dealt: Hand) -> Tally:
    """The weight of each of the function's answers."""
    count, weights = partial(_checked_tally, function), case_weights_after(shoe, dealt)
    state = _random_state()  # asking twice can miss a random number that is seldom drawn
    found: Tally | Undecided = attempt(count, weighted_rounds(rules, weights))
    if isinstance(found, Undecided) and found.what == "pairs" and not dealt:
        found = attempt(count, space_with_pairs(rules, shoe))
    if isinstance(found, Undecided):
        found = CardEnumeration(function, rules, shoe, dealt).tally()
    same_answer(state, _random_state())
    return found


def _checked_tally(function: RoundFunction, space: Space) -> Tally:
    first_answers = iter([function(dealt) for dealt, _ in space])
    return tally(lambda dealt: same_answer(next(first_answers), function(dealt)), space)


def _random_state() -> bytes:
    return pickle.dumps([random.getstate(), np.random.get_state(legacy=False)])


def as_quantity(function: object, what: str, for_a_mean: bool = False) -> RoundFunction:
    """A user's function of a round, with answers that can be counted."""
    if not callable(function):
        raise BaccaratError(
            f"{what} must be a function of a round, such as lambda r: r.winner == 'tie', "
            f"not {quoted(function)}."
        )
    seen: dict[bool, Any] = {}

    def quantity(dealt: Any) -> Any:
        try:
            answer = plain_value(function(dealt))
        except (TypeError, IndexError, BaccaratError) as error:  # a bet's error quotes the cause
            if "NoneType" in str(error) or "tuple index out of range" in str(error):
                error.__notes__ = [
                    "If a hand stood, it has two cards, and its third is None. Check that it "
                    "drew first, as in r.banker_drew and r.banker_third > 5."
                ]
            raise
        if answer in {True, False}:  # which 1 and 0 equal
            seen[isinstance(answer, bool)] = answer
        if len(seen) > 1 and not for_a_mean:  # 0 and False would be counted as one value
            raise BaccaratError(
                f"{what} was {seen[True]} in one round and {seen[False]} in another. Compare each "
                "number, as in a == 7 and b == 7, or give only numbers, as in 8 if a == 7 else 0."
            )
        return answer

    return quantity


def as_event(function: object, what: str) -> Callable[[Any], bool]:
    """A user's function of a round, which must be true or false."""
    quantity = as_quantity(function, what)

    def event(dealt: Any) -> bool:
        if (answer := quantity(dealt)) in {True, False}:
            return bool(answer)
        fix = "Compare each part, as in a == 8 or a == 9. For several answers, use any(...)."
        fix = "Is a third card or a `return` missing?" if answer is None else fix
        raise BaccaratError(f"{what} must be True or False, and was {quoted(answer)}. {fix}")

    return event


def as_number(answer: object) -> Fraction:
    """A function's answer, which must have a mean. True counts as 1."""
    number = as_fraction(int(answer) if isinstance(answer, bool) else answer)
    if number is None or isinstance(answer, str):  # rank + rank is text such as "78"
        raise BaccaratError(
            f"The function gave {quoted(answer)} for some rounds, and only numbers have a mean. "
            "Return a number in every case, or leave those rounds out with given=."
        )
    return number
