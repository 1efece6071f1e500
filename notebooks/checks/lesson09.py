"""Streaks and roads."""

from fractions import Fraction
from itertools import groupby, product
from math import comb

import baccarat_edu as bac
from baccarat_edu.course.marking import Function, Prediction, Quantity, Slip

MANAGERS, EIGHT_GOOD_YEARS = 200, Fraction(1, 2) ** 8


def banker_share() -> Fraction:
    """The lesson's p: the chance that Banker wins a decision."""
    odds = bac.exact_odds()
    return Fraction(odds.banker / (1 - odds.tie))


def sequences(n: int, p: Fraction) -> dict[str, Fraction]:
    """Every sequence of n decisions, with its chance."""
    every = map("".join, product("BP", repeat=n))
    return {each: p ** each.count("B") * (1 - p) ** each.count("P") for each in every}


def streak_by(hands: str, k: int, n: int, p: Fraction) -> Fraction:
    """The chance that one of these hands has a streak of k or more."""
    total = Fraction(0)
    for sequence, chance in sequences(n, p).items():
        if any(hand * k in sequence for hand in hands):
            total += chance
    return total


def streak_somewhere(k: int, n: int, p: Fraction) -> Fraction:
    return streak_by("BP", k, n, p)


def streak_of_exactly(k: int, n: int, p: Fraction) -> Fraction:
    total = Fraction(0)
    for sequence, chance in sequences(n, p).items():
        if k in [len(list(streak)) for _, streak in groupby(sequence)]:
            total += chance
    return total


def streak_cases() -> list[tuple[int, int, Fraction]]:
    """The example, and then every k and n up to 7 decisions, with p on each side of one half."""
    cases = [(2, 3, Fraction(1, 2)), (3, 3, Fraction(3, 5))]
    for n in range(1, 8):
        for k in range(1, n + 2):
            cases += [(k, n, Fraction(3, 5)), (k, n, Fraction(1, 4))]
    return cases


def reaches(target: int, decisions: int) -> float:
    """The chance of a streak of `target` by either hand, from the sequences that have none yet."""
    p = float(banker_share())
    banker, player = [p] + [0.0] * (target - 2), [1 - p] + [0.0] * (target - 2)
    for _ in range(decisions - 1):
        banker, player = (
            [p * each for each in [sum(player), *banker[:-1]]],
            [(1 - p) * each for each in [sum(banker), *player[:-1]]],
        )
    return 1 - sum(banker) - sum(player)


def wait_for(wins: int) -> Fraction:
    return sum((banker_share() ** -k for k in range(1, wins + 1)), Fraction(0))


def best_of(people: int, guesses: int) -> Fraction:
    """The mean of the most right guesses, as the sum of its chances of being above each number."""
    mean = at_most = Fraction(0)
    for right in range(guesses):
        at_most += Fraction(comb(guesses, right), 2**guesses)
        mean += 1 - at_most**people
    return mean


PREDICTIONS = {
    "09.A": Prediction(
        lambda: wait_for(5),
        lambda: (
            "That is about as many decisions as one shoe has. Divide the wait into attempts. An "
            "attempt ends when Player wins, or at Banker's fifth win. Only "
            f"{float(banker_share() ** 5):.1%} of attempts succeed, so on average you need "
            f"{float(banker_share() ** -5):.0f} of them. An attempt lasts about two decisions."
        ),
        form=".1f",
    ),
    "09.B": Prediction(
        lambda: reaches(7, 75),
        lambda: (
            "Fewer than one streak in 50 reaches a length of seven. But 75 decisions contain "
            "about 38 streaks, and we need only one of them to be that long."
        ),
        form=".1%",
    ),
    "09.C": Prediction(
        lambda: best_of(20, 50),
        lambda: (
            f"So {float(best_of(20, 50) / 50):.0%} of that person's guesses are right, with no "
            "skill. The person was chosen after the results were known. On the next 50 "
            "decisions, the same person can expect only 25 correct guesses."
        ),
        form=".1f",
    ),
}

EXERCISES = {
    "09.1b": Quantity(
        lambda: banker_share() ** 6,
        title="a streak that turns",
        praise="Banker must win six more decisions. Ties between them change nothing.",
        slips=[
            Slip(
                "the known win counted",
                lambda: banker_share() ** 7,
                "That is the chance of seven more wins. The first mark is already there.",
            ),
            Slip(
                "one win short",
                lambda: banker_share() ** 5,
                "That only fills the column. The streak needs one more win to turn right.",
            ),
            Slip(
                "ties end the streak",
                lambda: bac.exact_odds().banker ** 6,
                "That allows no tie between the wins. But a tie does not end a streak.",
            ),
            Slip(
                "ties end the streak, and the known win counted",
                lambda: bac.exact_odds().banker ** 7,
                "That is the chance that Banker wins seven rounds with no tie. But a tie does "
                "not end a streak, and the first mark is already there.",
            ),
            Slip(
                "exactly for at least",
                lambda: banker_share() ** 6 * (1 - banker_share()),
                "That is the chance of a streak of exactly seven. A longer one also turns right.",
            ),
            Slip(
                "one win short, and exactly for at least",
                lambda: banker_share() ** 5 * (1 - banker_share()),
                "That is the chance of a streak of exactly six. It fills the column, and ends.",
            ),
            Slip(
                "two equally likely hands",
                lambda: Fraction(1, 2) ** 6,
                "That uses one half. Banker wins a little more than half of the decisions.",
            ),
        ],
    ),
    "09.2": Quantity(
        lambda: bac.exact_odds().banker,
        title="the sixth round",
        praise="After a shuffle, the earlier rounds have no effect.",
        slips=[
            Slip(
                "gambler's fallacy",
                lambda: bac.exact_odds().banker ** 6,
                "That is the chance of six wins before any round is dealt. Five are already known.",
            ),
            Slip(
                "gambler's fallacy, with ties dropped",
                lambda: banker_share() ** 6,
                "That is the chance of winning six decisions. Five wins are already known, and "
                "the next round may be a tie.",
            ),
            Slip(
                "ties dropped",
                banker_share,
                "That is Banker's share of the decisions. The next round may be a tie.",
            ),
            Slip(
                "wrong hand",
                lambda: bac.exact_odds().player,
                "That is the chance that Player wins the round.",
            ),
            Slip(
                "two equally likely hands",
                lambda: Fraction(1, 2),
                "The streak does not matter. But a round has three results, with unequal chances.",
            ),
        ],
    ),
    "09.2b": Function(
        lambda: streak_somewhere,
        title="a streak somewhere",
        cases=streak_cases,
        within=1e-9,
        praise="You have found the chance by listing the whole sample space.",
        slips=[
            Slip(
                "one hand only",
                lambda: lambda k, n, p: streak_by("B", k, n, p),
                "That counts only Banker's streaks. Count Player's too.",
            ),
            Slip(
                "sequences taken as equally likely",
                lambda: lambda k, n, p: streak_somewhere(k, n, Fraction(1, 2)),
                "That treats the sequences as equally likely, which is true only if p is one half.",
            ),
            Slip(
                "overlapping chances added",
                lambda: lambda k, n, p: streak_by("B", k, n, p) + streak_by("P", k, n, p),
                "If both hands have a streak in one sequence, you count that sequence twice.",
            ),
            Slip(
                "exactly for at least",
                lambda: streak_of_exactly,
                "That counts only streaks of exactly k. Count longer streaks too.",
            ),
        ],
    ),
    "09.3": Quantity(
        lambda: 1 - (1 - EIGHT_GOOD_YEARS) ** MANAGERS,
        title="a lucky fund manager",
        praise="In a large group, it is likely that someone succeeds every year by luck alone.",
        slips=[
            Slip(
                "one trial for many",
                lambda: EIGHT_GOOD_YEARS,
                "That is the chance for one particular manager. Any of the managers may succeed.",
            ),
            Slip(
                "overlapping chances added",
                lambda: MANAGERS * EIGHT_GOOD_YEARS,
                "That is the expected number of managers who succeed. It is larger than the "
                "chance of at least one, because sometimes two or more succeed.",
            ),
            Slip(
                "exactly for at least",
                lambda: MANAGERS * EIGHT_GOOD_YEARS * (1 - EIGHT_GOOD_YEARS) ** (MANAGERS - 1),
                "That is the chance that exactly one manager succeeds. Two or more may succeed.",
            ),
            Slip(
                "complement forgotten",
                lambda: (1 - EIGHT_GOOD_YEARS) ** MANAGERS,
                "That is the chance that no manager succeeds. You need one more step.",
            ),
        ],
    ),
}
