"""The exact odds."""

import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from fractions import Fraction
from io import StringIO
from itertools import product
from math import comb, perm, prod
from numbers import Integral
from typing import Any

import baccarat_edu as bac
from baccarat_edu.course.marking import Exercise, Feedback, Function, Prediction, Quantity, Slip

Values = Sequence[int]
Ways = Callable[[int, int], int]  # the ways to take some cards of one value, from so many

RULES = bac.Rules()
SEQUENCE = (0, 5, 0, 5, 0, 9)
ONE_DECK, SIX_DECKS = [16] + [4] * 9, [96] + [24] * 9
TINY_SHOE = [2, 0, 0, 1, 1, 2, 0, 0, 1, 0]
# They are few and small because a student's loop may try a million sequences for each.
SMALL_SHOES = [
    TINY_SHOE,
    [9, 0, 0, 4, 0, 0, 2, 0, 0, 0],
    [0, 5, 7, 0, 0, 0, 0, 3, 0, 6],
    [0, 0, 0, 0, 8, 0, 1, 0, 7, 0],
]
ORDERS, ORDERS_A_DAY = perm(sum(SIX_DECKS), 6), 10**6 * 24 * 60 * 60
ROVERS, UNITED = (2, 4, 3, 1), (4, 3, 2, 1)  # matches in ten, for 0 to 3 goals

REPLACED = (
    "That puts each card back in the shoe. After a card is dealt, the shoe has one card fewer "
    "with that value."
)
TOO_EARLY = "That removes each card before it is counted. Multiply first, and then remove the card."
ZEROS = "Tens, jacks, queens and kings all have value 0."


def removed_too_early(count: int, copies: int) -> int:
    return prod(range(count - copies, count))


def weight_function(ways: Ways = perm) -> Callable[[Values, Values], int]:
    def sequence_weight(values: Values, shoe: Values) -> int:
        return prod(ways(shoe[value], copies) for value, copies in Counter(values).items())

    return sequence_weight


def weight(ways: Ways = perm, shoe: Values = ONE_DECK) -> int:
    return weight_function(ways)(SEQUENCE, shoe)


def weight_cases() -> list[tuple[Values, Values]]:
    """A few easy sequences, and then random ones of growing length from random shoes."""
    cases: list[tuple[Values, Values]] = [
        ((5, 9), ONE_DECK),
        ((5, 5), ONE_DECK),
        ((0, 5, 0, 8, 5, 3), TINY_SHOE),
        ((8, 0, 8, 8), TINY_SHOE),
        ((0, 7, 0, 0, 7, 0), SIX_DECKS),
    ]
    generator = random.Random(4)
    for length in range(1, 9):
        for _ in range(15):
            shoe = generator.choices(range(12), k=10)
            cases.append((tuple(generator.choices(range(10), k=length)), shoe))
    return cases


@dataclass(frozen=True)
class Step(Function):
    """A part of the program. A print for each sequence would freeze the browser in 4.1e."""

    def mark(self, given: Any) -> Feedback:
        try:
            with redirect_stdout(printed := StringIO()):
                feedback = super().mark(given)
        finally:
            print(text := printed.getvalue(), end="")
        if feedback and (text.count("\n") > 20 or len(text) > 1000):
            return Feedback(
                "wrong",
                "The results are right, but your function, or one that it calls, prints a lot. "
                "Remove the print. Exercise 4.1e plays a million sequences, and a print for each "
                "can freeze this page.",
            )
        return feedback


@dataclass(frozen=True)
class WeightFunction(Step):
    """The loop of a later step would go wrong if this function took cards out of its shoe."""

    def mark(self, given: Any) -> Feedback:
        feedback = super().mark(given)
        if not feedback:
            return feedback
        shoe = list(ONE_DECK)
        given(SEQUENCE, shoe)
        if shoe != ONE_DECK:
            return Feedback(
                "wrong",
                "The weights are right, but your function changes the list shoe. "
                "Change only a copy: left = list(shoe).",
            )
        return feedback


def totals_function(mistake: str = "") -> Callable[[Values], tuple[int, int]]:
    def final_totals(values: Values) -> tuple[int, int]:
        player, banker = (values[0] + values[2]) % 10, (values[1] + values[3]) % 10
        if player >= 8 and mistake not in ("Player's natural", "both naturals"):
            return player, banker
        if banker >= 8 and mistake not in ("Banker's natural", "both naturals"):
            return player, banker
        if RULES.player_draws(player):
            player = (player + values[4]) % 10
            seen = player if mistake == "total" else values[4]
            card = values[4] if mistake == "fifth twice" else values[5]
            if RULES.banker_draws(banker, seen):
                banker = (banker + card) % 10
        elif RULES.banker_draws(banker, None):
            card = values[5] if mistake == "fifth skipped" else values[4]
            banker = (banker + card) % 10
        return player, banker

    return final_totals


def totals_cases() -> list[tuple[Values]]:
    """A few easy sequences, and then every pair of starting totals with every fifth card."""
    cases: list[Values] = [
        (0, 0, 9, 3, 1, 1),
        (0, 0, 2, 8, 1, 1),
        (0, 2, 6, 1, 4, 5),
        (0, 0, 2, 1, 3, 4),
    ]
    generator = random.Random(4)
    for player, banker, fifth in product(range(10), repeat=3):
        first, second = generator.choices(range(10), k=2)
        # The total then shows whether Banker drew, and which card Banker took.
        sixth = generator.choice([value for value in range(1, 10) if value != fifth])
        cases.append((first, second, (player - first) % 10, (banker - second) % 10, fifth, sixth))
    return [(values,) for values in cases]


def count_function(ways: Ways = perm) -> Callable[[Values], dict[str, int]]:
    def count_wins(shoe: Values) -> dict[str, int]:
        wins = {"banker": 0, "player": 0, "tie": 0}
        sequence_weight, final_totals = weight_function(ways), totals_function()
        for values in product([value for value in range(10) if shoe[value]], repeat=6):
            player, banker = final_totals(values)
            name = "banker" if banker > player else "player" if player > banker else "tie"
            wins[name] += sequence_weight(values, shoe)
        return wins

    return count_wins


@dataclass(frozen=True)
class Counts(Exercise):
    """The number of orders that give each result."""

    def mark(self, given: Any) -> Feedback:
        feedback = super().mark(given)
        if not feedback:
            return feedback
        counts = [f"{name.title()}: {count:,}" for name, count in self.answer().items()]
        return Feedback("correct", "\n".join([self.praise, *counts]))

    def objection(self, given: Any) -> str:
        if isinstance(given, Mapping):
            return ""
        return "Give the dictionary that count_wins returns: answer = count_wins([...])."

    def evidence(self, given: Any) -> str:
        if not all(isinstance(count, Integral) for count in given.values()):
            return "Each count must be a whole number of orders."
        total = sum(map(int, given.values()))
        if total == ORDERS:
            return "The sum of your counts is right, but some orders have the wrong winner."
        return f"Your counts add up to {total:,}, and six decks have {ORDERS:,} orders."


def without_ties(winner: str) -> Fraction:
    counts = bac.exact_odds().counts
    return Fraction(counts[winner], counts["banker"] + counts["player"])


def one_deck() -> bac.Odds:
    return bac.exact_odds(bac.Rules(decks=1))


def more_goals(team: Sequence[int], other: Sequence[int]) -> Fraction:
    """The probability that the first team gets more goals than the other."""
    won = sum(team[x] * other[y] for x in range(4) for y in range(x))
    return Fraction(won, sum(team) * sum(other))


EXERCISES: dict[str, Exercise] = {
    "04.1": Quantity(
        weight,
        title="a weight by hand",
        praise="Each factor counts the cards with that value that are still in the deck.",
        slips=[
            Slip("dealing with replacement", lambda: weight(pow), REPLACED),
            Slip("card taken too early", lambda: weight(removed_too_early), TOO_EARLY),
            Slip(
                "wrong shoe",
                lambda: weight(shoe=SIX_DECKS),
                "That is the weight for six decks. Use one deck.",
            ),
            Slip(
                "ten equally likely values",
                lambda: weight(shoe=[4] * 10),
                f"That gives the deck only four cards with value 0. {ZEROS}",
            ),
            Slip(
                "order ignored",
                lambda: weight(comb),
                "That counts sets of cards. A king and then a queen is a different order from a "
                "queen and then a king.",
            ),
            Slip(
                "probability given for a count",
                lambda: Fraction(weight(), perm(52, 6)),
                "That is the probability of the sequence. Give the number of ways: do not divide.",
            ),
        ],
    ),
    "04.1b": WeightFunction(
        weight_function,
        cases=weight_cases,
        title="the weight of any sequence",
        praise="That is the first of the three steps.",
        slips=[
            Slip("dealing with replacement", lambda: weight_function(pow), REPLACED),
            Slip("card taken too early", lambda: weight_function(removed_too_early), TOO_EARLY),
        ],
    ),
    "04.1c": Step(
        totals_function,
        cases=totals_cases,
        title="the final totals",
        praise="It is right for every pair of starting totals, with every fifth card.",
        nudge="If a total is above 9, keep only its last digit with % 10.",
        slips=[
            Slip(
                "Banker's natural missed",
                lambda: totals_function("Banker's natural"),
                "A natural in Banker's hand also ends the round, before Player can draw.",
            ),
            Slip(
                "Player's natural missed",
                lambda: totals_function("Player's natural"),
                "A natural in Player's hand also ends the round, so Banker cannot draw.",
            ),
            Slip(
                "naturals missed",
                lambda: totals_function("both naturals"),
                "If either hand has a natural, the round ends and neither hand draws.",
            ),
            Slip(
                "a card skipped",
                lambda: totals_function("fifth skipped"),
                "When Player stands, the next card in the shoe is the fifth. Banker takes it.",
            ),
            Slip(
                "a card used twice",
                lambda: totals_function("fifth twice"),
                "When Player has taken the fifth card, the next card in the shoe is the sixth.",
            ),
            Slip(
                "total taken for the card",
                lambda: totals_function("total"),
                "Banker's decision depends on Player's third card, not on Player's new total.",
            ),
        ],
    ),
    "04.1d": Step(
        count_function,
        cases=SMALL_SHOES,
        title="the loop",
        praise="It agrees with brute force on the tiny shoe, and it is right for the other shoes.",
        nudge="The loop needs a correct final_totals. If exercise 4.1c has not passed, fix it "
        "first, or use its ready-made version. Check also that return comes after the loop.",
        slips=[
            Slip(
                "unequal cases counted as equal",
                lambda: count_function(lambda count, copies: 1),
                "You add 1 for each sequence. Add the weight of the sequence.",
            ),
            Slip("dealing with replacement", lambda: count_function(pow), REPLACED),
        ],
    ),
    "04.1e": Counts(
        lambda: dict(bac.exact_odds().counts),
        title="six decks",
        praise="You have counted every order that six decks can deal.",
        slips=[
            Slip(
                "wrong shoe", lambda: dict(one_deck().counts), "Those are the counts for one deck."
            ),
            Slip(
                "ten equally likely values",
                lambda: dict(bac.exact_odds(shoe=[24] * 10).counts),
                f"Your shoe has too few cards with value 0. {ZEROS}",
            ),
            Slip(
                "zeros put last",
                lambda: dict(bac.exact_odds(shoe=SIX_DECKS[::-1]).counts),
                "The number of cards with value 0 must be first in the list, not last.",
            ),
        ],
    ),
    "04.2": Quantity(
        lambda: without_ties("banker"),
        title="leaving out the ties",
        praise="So Banker wins more than half of the rounds that have a winner.",
        slips=[
            Slip(
                "condition ignored",
                lambda: bac.exact_odds().banker,
                "That is Banker's share of all rounds. Remove the ties from the denominator.",
            ),
            Slip(
                "ties counted as wins",
                lambda: 1 - bac.exact_odds().player,
                "That counts every tie as a win for Banker. Do not count the ties at all.",
            ),
            Slip(
                "ties shared",
                lambda: bac.exact_odds().banker + bac.exact_odds().tie / 2,
                "That is what you get if half of the ties count as wins for Banker. Divide "
                "Banker's wins by all the rounds that are not ties, and do not round on the way.",
            ),
            Slip(
                "wrong hand",
                lambda: without_ties("player"),
                "That is the probability for Player. The question asks about Banker.",
            ),
            Slip(
                "conditional reversed",
                lambda: 1,
                "That is the probability of no tie, given that Banker wins. You need the "
                "probability that Banker wins, given that there is no tie.",
            ),
        ],
    ),
    "04.3": Quantity(
        lambda: one_deck().house_edge("banker"),
        within=0.0001,  # allows probabilities that are rounded to a hundredth of a percent
        title="a single deck",
        praise="The Banker bet loses a little less with one deck than with six.",
        slips=[
            Slip(
                "commission forgotten",
                lambda: one_deck().player - one_deck().banker,
                "That leaves out the commission. A winning Banker bet gains 19/20, not 1.",
            ),
            Slip(
                "wrong bet",
                lambda: one_deck().house_edge("player"),
                "That is the house edge of the Player bet. The Banker bet gains 19/20 when Banker "
                "wins and loses 1 when Player wins. Find its average gain, and change the sign.",
            ),
            Slip(
                "ties dropped",
                lambda: one_deck().house_edge("banker") / (1 - one_deck().tie),
                "That leaves out the ties. A tie is also a round, with a gain of 0.",
            ),
            Slip(
                "ties counted as losses",
                lambda: one_deck().house_edge("banker") + one_deck().tie,
                "That counts a tie as a loss. In a tie the stake is returned, so the gain is 0.",
            ),
            Slip(
                "stake counted as profit",
                lambda: one_deck().house_edge("banker") - one_deck().banker,
                "That counts the returned stake as part of the gain. A win gains only 19/20.",
            ),
            Slip(
                "gain given for the edge",
                lambda: one_deck().expectation("banker"),
                "That is the bettor's average gain. The house edge has the opposite sign.",
            ),
            Slip(
                "wrong shoe",
                lambda: bac.exact_odds().house_edge("banker"),
                "That is the house edge with six decks. Use one deck.",
            ),
        ],
    ),
    "04.4": Quantity(
        lambda: more_goals(ROVERS, UNITED),
        title="a football match",
        praise="It is the same method: list the cases, find their weights, and add those you need.",
        slips=[
            Slip(
                "unequal cases counted as equal",
                lambda: more_goals([1] * 4, [1] * 4),
                "That counts the sixteen results as equally likely. Give each result its weight.",
            ),
            Slip(
                "ties dropped",
                lambda: (
                    more_goals(ROVERS, UNITED)
                    / (more_goals(ROVERS, UNITED) + more_goals(UNITED, ROVERS))
                ),
                "That leaves out the matches with equal goals. They belong in the denominator.",
            ),
            Slip(
                "ties counted as wins",
                lambda: 1 - more_goals(UNITED, ROVERS),
                "That counts a match with equal goals as a win for Rovers.",
            ),
            Slip(
                "wrong team",
                lambda: more_goals(UNITED, ROVERS),
                "That is the probability that United get more goals. Check your comparison.",
            ),
        ],
    ),
}


def banker_copies_player() -> bac.Odds:
    table_cells = product(RULES.player_draws_on, [None, *range(10)])
    return bac.exact_odds(bac.Rules(banker_draws_on=list(table_cells)))


def show_final_totals() -> None:
    bac.picture(
        bac.exact_odds().scores(),
        "The probability of each pair of final totals. Each tie has a ring around it.",
        kind="grid",
        x="Banker's final total",
        y="Player's final total",
        percent=True,
        ring=lambda player, banker: player == banker,
    )


PREDICTIONS = {
    "04.A": Prediction(
        lambda: Fraction(ORDERS, ORDERS_A_DAY),
        lambda: (
            f"That is {ORDERS / ORDERS_A_DAY / 365:.0f} years, for {ORDERS:,} orders. "
            "Your program will get the same answer in seconds."
        ),
        form=",.0f",
    ),
    "04.B": Prediction(
        lambda: 1000 * (banker_copies_player().banker - banker_copies_player().player),
        lambda: (
            f"Each hand would win {banker_copies_player().banker:.2%} of rounds. If you exchange "
            "the cards of the two hands in any round, you get an equally likely round in which "
            "the two totals are exchanged. So playing second does not help Banker by itself. "
            "Banker has a lead because Banker's rule depends on what Player did."
        ),
        form=".0f",
    ),
    "04.C": Prediction(
        lambda: "{}-{}".format(*bac.exact_odds().scores().stack().idxmax()),
        "The most likely pair is a tie. The next most likely pairs are the other three in which "
        "each hand has 6 or 7. A hand that starts with 0 draws unless the other hand has a "
        "natural, and most third cards change its total. A hand that starts with 6 or 7 nearly "
        "always stands, and other hands reach 6 or 7 by drawing. A final 8 or 9 is usually a "
        "natural. Then the other hand cannot draw and may have any total, so those rounds are "
        "divided among many pairs of totals.",
        show=show_final_totals,
    ),
}
