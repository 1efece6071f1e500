"""Counting cards."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

import pandas as pd

import baccarat_edu as bac
from baccarat_edu.course.marking import Function, Prediction, Quantity, Slip

RULES = bac.Rules(decks=8)
FULL_SHOE = [128, 32, 32, 32, 32, 32, 32, 32, 32, 32]
ONE_DECK = [16, 4, 4, 4, 4, 4, 4, 4, 4, 4]
BETS = ["banker", "player", "tie", "dragon-7"]
TICKETS, SOLD, PRIZES, WON, PRIZE = 200, 120, 4, 1, 40
RUNNING, UNSEEN = 12, 130
SHOES = 4000
TAGS = [0, 0, 0, 0, -1, -1, -1, -1, 2, 2]
COUNTERS_BETS, PAYS = 150, 40
CHANCE_OF_WIN = (1 + Fraction(8, 100)) / (PAYS + 1)
WINS_NEEDED = math.ceil(COUNTERS_BETS / (PAYS + 1))


def expected_gain(shoe: list[int], bet: str) -> Fraction:
    return Fraction(bac.exact_odds(shoe=shoe).expectation(bet))


def without(shoe: list[int], values: list[int]) -> list[int]:
    return [count - values.count(value) for value, count in enumerate(shoe)]


def cards_in(shoe: list[int]) -> list[int]:
    return [value for value, count in enumerate(shoe) for _ in range(count)]


def effects(shoe: list[int], bet: str) -> list[float]:
    return [float(effect) for effect in bac.effects_of_removal(bet, shoe=shoe)[bet]]


def effects_without_putting_back(shoe: list[int], bet: str) -> list[Fraction]:
    gains = [expected_gain(without(shoe, list(range(removed))), bet) for removed in range(11)]
    return [gain - gains[0] for gain in gains[1:]]


def shoes_and_bets() -> list[tuple[list[int], str]]:
    rng = random.Random(10)
    cases = [(FULL_SHOE, "banker"), (ONE_DECK, "tie")]
    for bet in BETS * 2:
        cases.append(([rng.randint(1, 12) for _ in range(10)], bet))
    return cases


def edge_after_fours(fours: float) -> float:
    """The Banker bet's house edge, if every 4 had the same effect as the first."""
    return -float(expected_gain(FULL_SHOE, "banker")) - fours * effects(FULL_SHOE, "banker")[4]


def fours_needed() -> int:
    return math.ceil(edge_after_fours(0) / effects(FULL_SHOE, "banker")[4])


def as_float(given: Any) -> float | None:
    try:
        return float(given)
    except (TypeError, ValueError, OverflowError):
        return None


@dataclass(frozen=True)
class NumberOfFours(Quantity):
    """A wrong answer is told what that many 4s would do, with no guess at how it was found."""

    def objection(self, given: Any) -> str:
        if objection := super().objection(given):
            return objection
        fours = as_float(given)
        if fours is not None and (fours < 0 or not fours.is_integer()):
            return (
                "A number of cards is a positive whole number. Divide the house edge by the "
                "effect, with both in percent. Then decide whether to round up or down."
            )
        return ""

    def evidence(self, given: Any) -> str:
        fours = as_float(given)
        if fours is None:
            return ""
        found = f"After that many 4s, the house edge would be {edge_after_fours(fours):.3%}."
        if edge_after_fours(fours) < 0:
            return f"{found} That is favourable, but a smaller number of 4s is enough."
        return f"{found} That is still positive, so the bet is not yet favourable."


def gains_by_round(shoe: list[int], rounds: list[list[int]], bet: str) -> list[Fraction]:
    """The expected gain before each round, and then after the last round."""
    gains = [expected_gain(shoe, bet)]
    for shown in rounds:
        shoe = without(shoe, shown)
        gains.append(expected_gain(shoe, bet))
    return gains


def sum_of_positive(gains: list[Fraction]) -> Fraction:
    return sum((gain for gain in gains if gain > 0), Fraction(0))


def perfect_counter(shoe: list[int], rounds: list[list[int]], bet: str) -> Fraction:
    return sum_of_positive(gains_by_round(shoe, rounds, bet)[:-1])


def counter_who_looks_first(shoe: list[int], rounds: list[list[int]], bet: str) -> Fraction:
    return sum_of_positive(gains_by_round(shoe, rounds, bet)[1:])


def counter_who_always_bets(shoe: list[int], rounds: list[list[int]], bet: str) -> Fraction:
    return sum(gains_by_round(shoe, rounds, bet)[:-1], Fraction(0))


def counter_who_removes_nothing(shoe: list[int], rounds: list[list[int]], bet: str) -> Fraction:
    return sum_of_positive([expected_gain(shoe, bet)] * len(rounds))


def counter_who_ignores_watched_rounds(
    shoe: list[int], rounds: list[list[int]], bet: str
) -> Fraction:
    total = Fraction(0)
    for shown in rounds:
        if (gain := expected_gain(shoe, bet)) > 0:
            total, shoe = total + gain, without(shoe, shown)
    return total


def shoes_and_rounds() -> list[tuple[list[int], list[list[int]], str]]:
    """Small shoes, because their bets are often favourable."""
    rng = random.Random(10)
    mostly_zeros = [12, 0, 0, 0, 0, 0, 0, 0, 1, 1]
    cases = [
        (mostly_zeros, [[9, 0, 0, 0]], "tie"),
        (mostly_zeros, [[9, 0, 0, 0], [8, 0, 0, 0]], "tie"),
        (FULL_SHOE, [[9, 0, 0, 0], [8, 0, 0, 0]], "banker"),
    ]
    for bet in BETS * 4:
        shoe = [rng.randint(0, 8) for _ in range(10)]
        cards = rng.sample(cards_in(shoe), sum(shoe))
        rounds = []
        while len(cards) >= 12:
            rounds.append([cards.pop() for _ in range(rng.randint(4, 6))])
        cases.append((shoe, rounds, bet))
    return cases


def scaled(
    effects: list[float], largest: int, size: float, rounding: Callable[[float], float] = round
) -> list[float]:
    return [rounding(largest * effect / size) for effect in effects]


def largest_size(effects: list[float]) -> float:
    return max(abs(effect) for effect in effects)


def tags(effects: list[float], largest: int) -> list[float]:
    return scaled(effects, largest, largest_size(effects))


def effects_and_sizes() -> list[tuple[list[float], int]]:
    """No scaled effect is halfway between two whole numbers, so any rule for rounding passes."""
    rng = random.Random(10)
    cases: list[tuple[list[float], int]] = [
        ([0, 0, 0, 0, -3, -3, -3, -3, 6, 6], 2),
        ([1, -9, 5, 0, 0, 0, 0, 0, 0, 3], 2),
    ]
    for bet in BETS:
        cases += [(effects(FULL_SHOE, bet), largest) for largest in (1, 2, 3, 10)]
    for largest in range(1, 11):
        cases.append(([rng.uniform(-1, 1) for _ in range(10)], largest))
    return cases


def running_count(seen: list[int], decks: int) -> int:
    return sum(TAGS[value] for value in seen)


def true_count(seen: list[int], decks: int) -> Fraction:
    return running_count(seen, decks) / (decks - Fraction(len(seen), 52))


def cards_seen() -> list[tuple[list[int], int]]:
    """Each value alone, so that every tag is tried, and then parts of shuffled shoes."""
    rng = random.Random(10)
    cases = [([value], 1) for value in range(10)]
    cases += [([8, 0, 4, 9], 1), ([], 6)]
    for decks in range(1, 9):
        cards = cards_in(ONE_DECK) * decks
        cases += [(rng.sample(cards, seen), decks) for seen in (7, 26 * decks, len(cards) - 14)]
    return cases


@cache
def dragon_gains(cut_card: int) -> "pd.Series[float]":
    """The expected gain of a bet on Dragon 7, before each round of many shoes."""
    rules = RULES.replace(cut_card=cut_card)
    return -bac.edges_through_shoes(SHOES, rules, seed=1, bets="dragon-7")["edge_dragon-7"]


def favourable_gains(cut_card: int) -> "pd.Series[float]":
    gains = dragon_gains(cut_card)
    return gains[gains > 0]


def chance_of_wins(wins: int) -> Fraction:
    losses = COUNTERS_BETS - wins
    return math.comb(COUNTERS_BETS, wins) * CHANCE_OF_WIN**wins * (1 - CHANCE_OF_WIN) ** losses


PREDICTIONS = {
    "10.A": Prediction(
        lambda: -expected_gain(without(FULL_SHOE, [4] * 32), "banker"),
        lambda: (
            f"In the full shoe it is {edge_after_fours(0):.2%}. You have removed every card of "
            "the most helpful value, and the house edge is still positive."
        ),
        form=".2%",
    ),
    "10.B": Prediction(
        lambda: effects(ONE_DECK, "banker")[4] / effects(FULL_SHOE, "banker")[4],
        lambda: (
            f"The effect is {effects(ONE_DECK, 'banker')[4]:.3%} in one deck, and "
            f"{effects(FULL_SHOE, 'banker')[4]:.4%} in eight. One card is now eight times as "
            "large a share of the unseen cards. So the cards that you see matter most near the "
            "end of a shoe."
        ),
        form=".1f",
    ),
    "10.C": Prediction(
        lambda: sum(chance_of_wins(wins) for wins in range(WINS_NEEDED)),
        lambda: (
            f"She expects {float(COUNTERS_BETS * CHANCE_OF_WIN):.2f} wins, and she needs "
            f"{WINS_NEEDED} to end with a gain. The binomial law of lesson 7 gives the chance of "
            "fewer wins. Even with a positive expected gain, she needs very many bets before a "
            "gain is nearly certain."
        ),
        form=".1%",
    ),
}

NOT_DIVIDED = "That is the running count. Divide it by the number of unseen decks."
DIVIDED_BY_CARDS = "You have divided by the unseen cards. Divide by the unseen decks, of 52 cards."

EXERCISES = {
    "10.1": NumberOfFours(
        fours_needed,
        title="how many 4s?",
        praise="Now compare that with the number of 4s in the shoe.",
        slips=[Slip("rounded down", lambda: fours_needed() - 1, "Round up, not down.")],
    ),
    "10.1b": Function(
        lambda: effects,
        title="all ten effects",
        cases=shoes_and_bets,
        within=1e-9,
        praise="Your function works for any shoe and any of these bets.",
        slips=[
            Slip(
                "edge and gain confused",
                lambda: lambda shoe, bet: [-effect for effect in effects(shoe, bet)],
                "Every sign is reversed. Use the expected gain after, minus the gain before.",
            ),
            Slip(
                "cards not put back",
                lambda: effects_without_putting_back,
                "The cards that you removed earlier are still missing. Make a new copy of the "
                "shoe for each value.",
            ),
            Slip(
                "nothing subtracted",
                lambda: (
                    lambda shoe, bet: [expected_gain(without(shoe, [v]), bet) for v in range(10)]
                ),
                "Those are the expected gains after each removal. Subtract the gain before it.",
            ),
            Slip(
                "always the full shoe",
                lambda: lambda shoe, bet: effects(FULL_SHOE, bet),
                "Those are the effects in eight full decks. Use the shoe that you are given.",
            ),
            Slip(
                "always Banker",
                lambda: lambda shoe, bet: effects(shoe, "banker"),
                "Those are the effects on the Banker bet. Use the bet that you are given.",
            ),
        ],
    ),
    "10.2": Quantity(
        lambda: Fraction((PRIZES - WON) * PRIZE, TICKETS - SOLD) - 1,
        title="tickets at a fair",
        praise="The first ticket had a negative expected gain, but this one is favourable.",
        slips=[
            Slip(
                "tickets put back",
                lambda: Fraction(PRIZES * PRIZE, TICKETS) - 1,
                "That was the expected gain of the first ticket. Sold tickets are not put back.",
            ),
            Slip(
                "stake counted as profit",
                lambda: Fraction((PRIZES - WON) * PRIZE, TICKETS - SOLD),
                "That is the expected prize. Subtract the cost of the ticket.",
            ),
            Slip(
                "stake returned to a winner",
                lambda: Fraction((PRIZES - WON) * (PRIZE + 1), TICKETS - SOLD) - 1,
                "A winner also pays for the ticket, and does not get that pound back.",
            ),
            Slip(
                "only losers removed",
                lambda: Fraction(PRIZES * PRIZE, TICKETS - SOLD) - 1,
                "Did you count four prizes? One of them has already been won.",
            ),
            Slip(
                "only the winner removed",
                lambda: Fraction((PRIZES - WON) * PRIZE, TICKETS) - 1,
                "The losing tickets that were sold have also left the box.",
            ),
        ],
    ),
    "10.2b": Function(
        lambda: perfect_counter,
        title="a perfect counter",
        cases=shoes_and_rounds,
        within=1e-9,
        praise="She uses every card that she has seen, and no card that she has not seen.",
        slips=[
            Slip(
                "cards removed before the bet",
                lambda: counter_who_looks_first,
                "She must bet before she sees a round's cards. Find the expected gain first, and "
                "remove the cards afterwards.",
            ),
            Slip(
                "betting on every round",
                lambda: counter_who_always_bets,
                "That bets on every round. Add an expected gain only if it is positive.",
            ),
            Slip(
                "no cards removed",
                lambda: counter_who_removes_nothing,
                "That uses the first shoe for every round. Remove each round's cards.",
            ),
            Slip(
                "cards removed only after a bet",
                lambda: counter_who_ignores_watched_rounds,
                "She also sees the cards when she only watches. Remove them outside the if.",
            ),
        ],
    ),
    "10.2c": Function(
        lambda: tags,
        title="from effects to tags",
        cases=effects_and_sizes,
        praise="You can now design a count for any bet whose effects you know.",
        slips=[
            Slip(
                "negative effects ignored",
                lambda: lambda effects, largest: scaled(effects, largest, max(effects)),
                "The largest size may belong to a negative effect. Use abs.",
            ),
            Slip(
                "rounded towards zero",
                lambda: (
                    lambda effects, largest: scaled(effects, largest, largest_size(effects), int)
                ),
                "That rounds towards zero. Use round, which gives the nearest whole number.",
            ),
            Slip(
                "not rounded",
                lambda: (
                    lambda effects, largest: scaled(effects, largest, largest_size(effects), float)
                ),
                "A tag is a whole number. Round each result.",
            ),
        ],
    ),
    "10.3": Quantity(
        lambda: Fraction(RUNNING * 52, UNSEEN),
        title="keep the count",
        praise="With more decks unseen, the same running count would give a smaller true count.",
        slips=[
            Slip("running count not scaled", lambda: RUNNING, NOT_DIVIDED),
            Slip(
                "divided by the cards seen",
                lambda: Fraction(RUNNING * 52, sum(FULL_SHOE) - UNSEEN),
                "You have divided by the decks already seen. Divide by the unseen decks.",
            ),
            Slip(
                "divided by the whole shoe",
                lambda: Fraction(RUNNING, 8),
                "You have divided by all eight decks. Divide by the unseen decks only.",
            ),
            Slip("cards given for decks", lambda: Fraction(RUNNING, UNSEEN), DIVIDED_BY_CARDS),
        ],
    ),
    "10.3b": Function(
        lambda: true_count,
        title="a counting machine",
        cases=cards_seen,
        within=1e-9,
        praise="A real counter estimates this number before every round, without a computer.",
        slips=[
            Slip("running count not scaled", lambda: running_count, NOT_DIVIDED),
            Slip(
                "divided by the whole shoe",
                lambda: lambda seen, decks: Fraction(running_count(seen, decks), decks),
                "You have divided by the decks in the full shoe. Subtract the cards seen first.",
            ),
            Slip(
                "cards given for decks",
                lambda: lambda seen, decks: true_count(seen, decks) / 52,
                DIVIDED_BY_CARDS,
            ),
        ],
    ),
    "10.4": Quantity(
        lambda: favourable_gains(52).sum() / SHOES,
        within=0.04,  # seeds differ by about 0.01, and six decks give 0.06 less
        title="the casino moves the cut card",
        nudge="Check that your rules have decks=8. Then open the hint.",
        praise="Much of the counter's expected gain came from the last few rounds of each shoe.",
        slips=[
            Slip(
                "cut card not moved",
                lambda: favourable_gains(14).sum() / SHOES,
                "That is the gain with the cut card at 14. Deal new shoes with the new rules.",
            ),
            Slip(
                "per bet given for per shoe",
                lambda: favourable_gains(52).mean(),
                "Is that a figure for one bet? Add up the expected gains of the favourable "
                "rounds, and divide by the number of shoes.",
            ),
            Slip(
                "edge and gain confused",
                lambda: -favourable_gains(52).sum() / SHOES,
                "Change the sign. A negative house edge is a positive expected gain.",
            ),
            Slip(
                "betting on every round",
                lambda: dragon_gains(52).sum() / SHOES,
                "That bets on every round. A counter bets only when the house edge is negative.",
            ),
        ],
    ),
}
