"""Chemin de fer."""

import math
import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import baccarat_edu as bac
from baccarat_edu.course.marking import Function, Members, Prediction, Quantity, Slip

Cell = tuple[int, int | None]

ENDLESS = bac.Rules(decks=math.inf)
QUARTER = Fraction(1, 4)
ENDS = [Fraction(0), Fraction(1)]
PENALTY = (60, 90, 80, 30)  # the chance of a goal in percent, row by row

solved_game = cache(bac.chemin_de_fer)


def open_cells() -> set[Cell]:
    return set(solved_game().thresholds)


def best_reply(chance: Fraction) -> set[Cell]:
    """The open table cells to draw in, against a Player who draws on 5 with this chance."""
    return {cell for cell, least in solved_game().thresholds.items() if chance > least}


def casino_reply() -> set[Cell]:
    return open_cells() & ENDLESS.banker_draws_on


def value(chance: Fraction, reply: set[Cell]) -> Fraction:
    """To a Player who draws on 5 with this chance, if Banker draws in these open table cells."""
    rules = ENDLESS.replace(banker_draws_on=(ENDLESS.banker_draws_on - open_cells()) | reply)
    stands, draws = (bac.exact_odds(rules.with_player(5, draws=each)) for each in (False, True))
    return (1 - chance) * (stands.player - stands.banker) + chance * (draws.player - draws.banker)


def guarantee(chance: Fraction) -> Fraction:
    return value(chance, best_reply(chance))


def best_guarantee(a: int, b: int, c: int, d: int, chances: list[Fraction]) -> Fraction:
    return max(min(p * a + (1 - p) * c, p * b + (1 - p) * d) for p in chances)


def crossing(a: int, b: int, c: int, d: int) -> list[Fraction]:
    """The chance of Top that makes both columns pay the same. Parallel lines give no chance."""
    if a - b - c + d == 0:
        return []
    return [Fraction(d - c, a - b - c + d)]


def game_value(a: int, b: int, c: int, d: int) -> Fraction:
    inside = [p for p in crossing(a, b, c, d) if 0 < p < 1]
    return best_guarantee(a, b, c, d, ENDS + inside)


def value_at_the_crossing(a: int, b: int, c: int, d: int) -> Fraction:
    return best_guarantee(a, b, c, d, crossing(a, b, c, d) or ENDS)


def value_with_any_crossing(a: int, b: int, c: int, d: int) -> Fraction:
    return best_guarantee(a, b, c, d, ENDS + crossing(a, b, c, d))


def value_by_rows_alone(a: int, b: int, c: int, d: int) -> Fraction:
    if (a >= c and b >= d) or (a <= c and b <= d):
        return best_guarantee(a, b, c, d, ENDS)
    return value_at_the_crossing(a, b, c, d)


def small_games() -> list[tuple[int, ...]]:
    """Some games to try by hand, then every order of four numbers, then larger games."""
    by_hand = [PENALTY, (1, -1, -1, 1), (5, 4, 2, 3), (1, 2, 4, 7), (1, 5, 2, 3), (4, 2, 3, 1)]
    choose = random.Random(11)
    larger = [tuple(choose.randint(-20, 20) for _ in range(4)) for _ in range(100)]
    return [*by_hand, *product(range(4), repeat=4), *larger]


def kicker_shoots_left() -> Fraction:
    return crossing(*PENALTY)[0]


def goalkeeper_jumps_left() -> Fraction:
    a, b, c, d = PENALTY
    return crossing(a, c, b, d)[0]


def value_with_cards_seen() -> Fraction:
    """The value to Player if Banker sees Player's total. Naturals favour neither hand."""
    ranks = Counter(min(rank, 10) % 10 for rank in range(1, 14))
    card = {points: Fraction(count, 13) for points, count in ranks.items()}
    start = {t: sum(card[v] * card[(t - v) % 10] for v in card) for t in range(8)}

    def result(player: int, banker: int) -> int:
        if player % 10 == banker % 10:
            return 0
        return 1 if player % 10 > banker % 10 else -1

    def against_best_reply(player: int) -> Fraction:
        drawing = {b: sum(card[v] * result(player, b + v) for v in card) for b in start}
        return Fraction(sum(start[b] * min(result(player, b), drawing[b]) for b in start))

    def best_move(total: int) -> Fraction:
        stands = against_best_reply(total)
        draws = Fraction(sum(card[v] * against_best_reply(total + v) for v in card))
        if total == 5:
            return max(stands, draws)
        return draws if total < 5 else stands

    return Fraction(sum(start[total] * best_move(total) for total in start))


def share_with_a_random_choice() -> Fraction:
    return bac.exact_odds(ENDLESS).probability(
        lambda r: (
            not r.natural and (r.player_start == 5 or (r.player_start > 5 and r.banker_start == 6))
        )
    )


def cost_of_always_drawing() -> Fraction:
    return solved_game().value - guarantee(Fraction(1))


def rounds_until_the_cost_shows() -> Fraction:
    rules = ENDLESS.replace(banker_draws_on=ENDLESS.banker_draws_on | open_cells())
    return bac.exact_odds(rules).variance("player") / cost_of_always_drawing() ** 2


PREDICTIONS = {
    "11.A": Prediction(
        lambda: -100 * value_with_cards_seen(),
        "That is more than twice the loss under the casino's rules. Banker moves last, and would "
        "know exactly which total it must beat. So hiding the first two cards helps Player.",
        form=".1f",
    ),
    "11.B": Prediction(
        share_with_a_random_choice,
        "A random choice is needed only in a round with no natural, and only if Player has 5, or "
        "if Player stood and Banker has 6. All other rounds are played exactly as in the casino.",
        form=".1%",
    ),
    "11.C": Prediction(
        lambda: round(rounds_until_the_cost_shows(), -5),
        lambda: (
            f"The extra loss is only {float(cost_of_always_drawing()):.5f} of a chip in each "
            "round, and the standard deviation of one round is almost one chip. The total extra "
            "loss grows in proportion to the number of rounds. The standard deviation grows only "
            "with the square root of that number. So the loss becomes the larger of the two, "
            "but only after a very long time."
        ),
        form=",.0f",
    ),
}

EXERCISES = {
    "11.1": Members(
        lambda: sorted(best_reply(QUARTER)),
        title="replying to a known mix",
        praise="Only one threshold is below a quarter.",
        nudge="Compare each threshold with 1/4. Write a table cell as (3, 9) or (6, None).",
        slips=[
            Slip(
                "threshold reversed",
                lambda: open_cells() - best_reply(QUARTER),
                "Those are the table cells in which to stand. Draw when p is above the threshold.",
            ),
            Slip(
                "casino table assumed best",
                casino_reply,
                "That is the casino's table, which is the best reply to a Player who draws on 5 "
                "more often. Compare each threshold with 1/4, the chance of drawing.",
            ),
            Slip(
                "mix ignored",
                open_cells,
                "That is the best reply to a Player who always draws on 5. Here p is only 1/4.",
            ),
        ],
    ),
    "11.2": Quantity(
        lambda: guarantee(QUARTER),
        title="the cost of a poor mix",
        exact=True,
        praise="That is lower than the guarantee at 9/11, so this mix is worse for Player.",
        nudge="Find Player's guarantee at p = 1/4, as an exact fraction.",
        slips=[
            Slip(
                "casino table assumed best",
                lambda: value(QUARTER, casino_reply()),
                "That is the value against the casino's table. This Banker has a better reply.",
            ),
            Slip(
                "mix seen in advance",
                lambda: QUARTER * guarantee(Fraction(1)) + (1 - QUARTER) * guarantee(Fraction(0)),
                "That is the value if Banker sees the result of Player's random choice. "
                "Banker knows only the chances.",
            ),
            Slip(
                "mix reversed",
                lambda: guarantee(1 - QUARTER),
                "That is for a Player who stands with chance 1/4. Ours draws with chance 1/4.",
            ),
            Slip(
                "sign reversed",
                lambda: -guarantee(QUARTER),
                "That is the value to Banker. The value to Player has the opposite sign.",
            ),
            Slip(
                "equilibrium assumed",
                lambda: solved_game().value,
                "That is the value in the equilibrium, where p is 9/11. Here p is 1/4.",
            ),
        ],
    ),
    "11.3": Quantity(
        kicker_shoots_left,
        title="a penalty kick",
        praise="With that mix, the chance of a goal is the same wherever the goalkeeper jumps.",
        slips=[
            Slip(
                "the other side's mix",
                goalkeeper_jumps_left,
                "That is the goalkeeper's chance of jumping left. The kicker's mix must give the "
                "same chance of a goal in both columns of the table.",
            ),
            Slip(
                "the other side's mix, reversed",
                lambda: 1 - goalkeeper_jumps_left(),
                "That is the goalkeeper's chance of jumping right. The kicker's mix must give the "
                "same chance of a goal in both columns of the table.",
            ),
            Slip(
                "mix reversed",
                lambda: 1 - kicker_shoots_left(),
                "That is the chance of shooting to the right.",
            ),
            Slip(
                "even mix assumed",
                lambda: Fraction(1, 2),
                "If both shots are equally likely, the goalkeeper gains by always jumping right.",
            ),
            Slip(
                "value for mix",
                lambda: game_value(*PENALTY) / 100,
                "That is the chance of a goal. Give the chance of shooting to the left.",
            ),
        ],
    ),
    "11.4": Function(
        lambda: game_value,
        title="any small game",
        cases=small_games,
        within=0.005,
        praise="Your function is right for games that need a mix, and for games that do not.",
        slips=[
            Slip(
                "never mixes",
                lambda: lambda a, b, c, d: best_guarantee(a, b, c, d, ENDS),
                "You find the best guarantee of a single row. A mix can have a higher guarantee.",
            ),
            Slip(
                "always mixes",
                lambda: value_at_the_crossing,
                "The guarantee is not always highest where the lines cross, and they may cross "
                "outside the range from 0 to 1. Also try p = 0 and p = 1.",
            ),
            Slip(
                "crossing is no chance",
                lambda: value_with_any_crossing,
                "The lines may cross at a p below 0 or above 1. That is not a chance, so omit it.",
            ),
            Slip(
                "only rows compared",
                lambda: value_by_rows_alone,
                "You mix whenever no row dominates. But one column may dominate the other, and "
                "then a single row is best. Always try p = 0 and p = 1 too.",
            ),
        ],
    ),
}
