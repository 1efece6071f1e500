"""Two cards."""

import random
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product
from math import comb

from baccarat_edu.course.marking import Exercise, Function, Prediction, Quantity, Slip

ONE_DECK = [16] + [4] * 9
SIX_DECKS = [96] + [24] * 9
NO_ZEROS = [0] + [24] * 9

REPLACED = "That puts the first card back. After it is dealt, the shoe has one card fewer."
SAME_SIZE = "Check the denominator. The second card comes from a shoe with one card fewer."
SAME_COUNT = "Check the numerator. After the first card, the shoe has one card fewer of that value."


def counting(
    fewer_of_value: int = 1, fewer_in_shoe: int = 1, modulus: int = 10, ordered: bool = True
) -> Callable[[int, Sequence[int]], Fraction]:
    """The right function for exercise 2.1b. With other arguments, it is a mistaken one."""

    def chance_of_total(total: int, shoe: Sequence[int]) -> Fraction:
        ways = 0
        for first, second in product(range(10), repeat=2):
            if (first + second) % modulus == total and (ordered or first <= second):
                left = shoe[second] - fewer_of_value if second == first else shoe[second]
                ways += shoe[first] * left
        return Fraction(ways, sum(shoe) * (sum(shoe) - fewer_in_shoe))

    return chance_of_total


chance_of_total = counting()
with_replacement = counting(fewer_of_value=0, fewer_in_shoe=0)
with_same_size = counting(fewer_in_shoe=0)
with_same_count = counting(fewer_of_value=0)


def totals_and_shoes() -> list[tuple[int, list[int]]]:
    """Every total, from ordinary shoes, small ones and random ones."""
    shoes = [SIX_DECKS, ONE_DECK, [2, 1, 0, 0, 0, 3, 0, 0, 0, 1], [0] * 9 + [2]]
    generator = random.Random(2)
    shoes += [[generator.randrange(12) for _ in range(10)] for _ in range(8)]
    return [(total, shoe) for shoe in shoes for total in range(10)]


def natural(chance: Callable[[int, Sequence[int]], Fraction], shoe: Sequence[int]) -> Fraction:
    return chance(8, shoe) + chance(9, shoe)


def two_zeros() -> Fraction:
    return Fraction(96 * 95, 312 * 311)


def same_value() -> Fraction:
    return Fraction(sum(count * (count - 1) for count in SIX_DECKS), 312 * 311)


EXERCISES: dict[str, Exercise] = {
    "02.1": Quantity(
        two_zeros,
        title="two zeros",
        praise="The second card comes from a shoe with one card fewer, and one zero fewer.",
        slips=[
            Slip("dealing with replacement", lambda: Fraction(96, 312) ** 2, REPLACED),
            Slip("denominator with replacement", lambda: Fraction(96 * 95, 312 * 312), SAME_SIZE),
            Slip("numerator with replacement", lambda: Fraction(96 * 96, 312 * 311), SAME_COUNT),
            Slip(
                "brackets missing",
                lambda: Fraction(96 * 95, 312) * 311,
                "A probability cannot be above 1. Put brackets around the whole denominator.",
            ),
            Slip(
                "first card from a smaller shoe",
                lambda: Fraction(96 * 95, 311 * 311),
                "Check the denominator. The first card comes from the full shoe.",
            ),
            Slip(
                "second card's chance used twice",
                lambda: Fraction(95, 311) ** 2,
                "The first card comes from the full shoe, which still has all its zeros.",
            ),
            Slip(
                "wrong shoe",
                lambda: Fraction(16 * 15, 52 * 51),
                "That is the answer for one deck. This shoe has six decks.",
            ),
            Slip(
                "ten equally likely values",
                lambda: Fraction(1, 10) ** 2,
                "That treats the ten values as equally likely, but four ranks are worth 0.",
            ),
            Slip(
                "total taken for the cards",
                lambda: chance_of_total(0, SIX_DECKS),
                "That is the probability of a total of 0. Hands such as 4 and 6 also have it.",
            ),
        ],
    ),
    "02.1b": Function(
        lambda: chance_of_total,
        cases=totals_and_shoes,
        title="any total, from any shoe",
        praise="Your function is right for all ten totals, with every shoe that the check tried.",
        slips=[
            Slip("dealing with replacement", lambda: with_replacement, REPLACED),
            Slip("denominator with replacement", lambda: with_same_size, SAME_SIZE),
            Slip("numerator with replacement", lambda: with_same_count, SAME_COUNT),
            Slip(
                "tens digit kept",
                lambda: counting(modulus=100),
                "You have missed the pairs whose sum is 10 or more. Keep the sum's last digit.",
            ),
            Slip(
                "order ignored",
                lambda: counting(ordered=False),
                "A 2 and then a 7 is a different case from a 7 and then a 2. Count both.",
            ),
        ],
    ),
    "02.2": Quantity(
        lambda: natural(chance_of_total, ONE_DECK),
        exact=True,
        title="one deck",
        praise="A natural is a little more likely from one deck than from six.",
        slips=[
            Slip("dealing with replacement", lambda: natural(with_replacement, ONE_DECK), REPLACED),
            Slip(
                "denominator with replacement", lambda: natural(with_same_size, ONE_DECK), SAME_SIZE
            ),
            Slip(
                "numerator with replacement", lambda: natural(with_same_count, ONE_DECK), SAME_COUNT
            ),
            Slip(
                "tens digit kept",
                lambda: natural(counting(modulus=100), ONE_DECK),
                "You have missed one pair of values. What is the total of two nines?",
            ),
            Slip(
                "ten equally likely values",
                lambda: Fraction(2, 10),
                "That treats the ten totals as equally likely, but they are not.",
            ),
            Slip(
                "wrong shoe",
                lambda: natural(chance_of_total, SIX_DECKS),
                "That is the answer for six decks. Use the counts for one deck.",
            ),
            Slip(
                "only 9 is a natural",
                lambda: chance_of_total(9, ONE_DECK),
                "That is the probability of a total of 9. A total of 8 is a natural too.",
            ),
            Slip(
                "only 8 is a natural",
                lambda: chance_of_total(8, ONE_DECK),
                "That is the probability of a total of 8. A total of 9 is a natural too.",
            ),
            Slip(
                "exclusive events taken as independent",
                lambda: 1 - (1 - chance_of_total(8, ONE_DECK)) * (1 - chance_of_total(9, ONE_DECK)),
                "No hand has both totals, so there is nothing to subtract. Add the two chances.",
            ),
        ],
    ),
    # 9.4 / 14.7 is nearer to the slip with replacement than to the truth, so it cannot pass.
    # The lesson therefore asks for whole numbers or exact fractions.
    "02.3": Quantity(
        lambda: two_zeros() / chance_of_total(0, SIX_DECKS),
        title="when you know the total",
        praise="Most hands with a total of 0 are two zeros.",
        slips=[
            Slip(
                "conditional reversed",
                lambda: 1,
                "That is the probability of a total of 0, given two zeros. Here we know the total, "
                "and we ask about the cards.",
            ),
            Slip(
                "condition ignored",
                two_zeros,
                "That divides by the number of all hands. Use only the hands with a total of 0.",
            ),
            Slip(
                "dealing with replacement",
                lambda: Fraction(96, 312) ** 2 / with_replacement(0, SIX_DECKS),
                REPLACED,
            ),
            Slip(
                "two zeros with replacement",
                lambda: Fraction(96, 312) ** 2 / chance_of_total(0, SIX_DECKS),
                f"Check your probability of two zeros. {REPLACED}",
            ),
            Slip(
                "denominator with replacement",
                lambda: Fraction(96 * 95, 312 * 312) / chance_of_total(0, SIX_DECKS),
                "Check your probability of two zeros. The second card comes from a shoe with "
                "one card fewer.",
            ),
            Slip(
                "two fives with replacement",
                lambda: Fraction(96 * 95, 96 * 95 + 9 * 24 * 24),
                "Check the weight of two fives. After the first 5, the shoe has one 5 fewer.",
            ),
            Slip(
                "unequal cases counted as equal",
                lambda: Fraction(1, 10),
                "Ten pairs of values have a total of 0, but their weights are not equal.",
            ),
        ],
    ),
    "02.4": Quantity(
        lambda: Fraction(8 * 7 + 4 * 3 + 2 * 1, 14 * 13),
        title="two socks",
        praise="The colours are like the values, and the bag is like the shoe.",
        slips=[
            Slip(
                "dealing with replacement",
                lambda: Fraction(8 * 8 + 4 * 4 + 2 * 2, 14 * 14),
                "That puts the first sock back, so the same sock could be taken twice.",
            ),
            Slip(
                "denominator with replacement",
                lambda: Fraction(8 * 7 + 4 * 3 + 2 * 1, 14 * 14),
                "Check the denominator. The second sock comes from a bag with one sock fewer.",
            ),
            Slip(
                "numerator with replacement",
                lambda: Fraction(8 * 8 + 4 * 4 + 2 * 2, 14 * 13),
                "Check the numerator. After the first sock, one fewer of that colour remains.",
            ),
            Slip(
                "one colour only",
                lambda: Fraction(8 * 7, 14 * 13),
                "That is the probability of two black socks. Add the other two colours.",
            ),
            Slip(
                "unequal cases counted as equal",
                lambda: Fraction(1, 3),
                "That treats the colours as equally likely, but their numbers of socks differ.",
            ),
        ],
    ),
    "02.5": Quantity(
        lambda: Fraction(comb(5, 1) * comb(15, 3), comb(20, 4)),
        title="broken lamps",
        praise="The lamps are like the cards, and the broken lamps are like the zeros.",
        slips=[
            Slip(
                "dealing with replacement",
                lambda: 4 * Fraction(5, 20) * Fraction(15, 20) ** 3,
                "That puts each lamp back before the next is picked. The inspector keeps them out.",
            ),
            Slip(
                "one order only",
                lambda: Fraction(5 * 15 * 14 * 13, 20 * 19 * 18 * 17),
                "That counts one order only. The broken lamp can be any of the four picked.",
            ),
            Slip(
                "other lamps forgotten",
                lambda: Fraction(comb(5, 1), comb(20, 4)),
                "That chooses the broken lamp only. Multiply by the ways to choose the good lamps.",
            ),
            Slip(
                "at least one taken for exactly one",
                lambda: 1 - Fraction(comb(15, 4), comb(20, 4)),
                "That is the probability of at least one broken lamp. We want exactly one.",
            ),
        ],
    ),
}

PREDICTIONS = {
    "02.A": Prediction(
        same_value,
        lambda: (
            "If the ten values were equally likely, the answer would be about one in ten. But four "
            "ranks are worth 0. Among the hands with two equal values, "
            f"{float(two_zeros() / same_value()):.0%} are two cards worth 0."
        ),
        form=".1%",
    ),
    "02.B": Prediction(
        lambda: Fraction(96 + 23, 311),
        "That is about twice the probability before you saw the card. Any of the 96 zeros gives "
        "a total of 9, and any of the 23 other nines gives a total of 8.",
        form=".1%",
    ),
    "02.C": Prediction(
        lambda: max(range(10), key=lambda total: chance_of_total(total, NO_ZEROS)),
        lambda: (
            f"A total of 0 is still the most likely, at {float(chance_of_total(0, NO_ZEROS)):.1%}, "
            "although the shoe has no zeros. After any of the nine first values, a total of 0 is "
            "possible. Each other total is possible after only eight of them. For example, after "
            "a first 3, a total of 3 would need a zero."
        ),
    ),
}
