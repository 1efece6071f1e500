"""Why these rules?"""

import math
import random
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

import baccarat_edu as bac
from baccarat_edu.course.marking import Exercise, Function, Members, Prediction, Quantity, Slip
from drawing_rules import BANKER_CASES

Chances = dict[Any, Fraction]
Rule = Callable[[int, int | None], bool]

RULES = bac.Rules()
ENDLESS = bac.Rules(decks=math.inf)
ILL = Fraction(1, 100)
POSITIVE_IF_ILL = Fraction(90, 100)
POSITIVE_IF_HEALTHY = Fraction(5, 100)


@cache
def decision(total: int, third: int | None) -> bac.Decision:
    return bac.banker_decision(total, third, ENDLESS)


# Bayes' rule


def products(priors: Chances, likelihoods: Chances) -> Chances:
    return {each: priors[each] * likelihoods[each] for each in priors}


def shares(weights: Chances) -> Chances:
    return {each: weight / sum(weights.values()) for each, weight in weights.items()}


def posteriors(priors: Chances, likelihoods: Chances) -> Chances:
    return shares(products(priors, likelihoods))


def posteriors_by_position(priors: Chances, likelihoods: Chances) -> Chances:
    return posteriors(priors, dict(zip(priors, likelihoods.values(), strict=True)))


def bayes_problems() -> list[tuple[Chances, Chances]]:
    problems: list[tuple[Chances, Chances]] = [
        (
            {"stood": Fraction(32, 137), "drew": Fraction(105, 137)},
            {"stood": Fraction(1), "drew": Fraction(6, 13)},
        ),
        (
            {"red": Fraction(1, 4), "blue": Fraction(3, 4)},
            {"blue": Fraction(1, 5), "red": Fraction(1, 2)},
        ),
        # Which of three dice, with this many sides, has rolled a 5?
        (
            dict.fromkeys([4, 6, 8], Fraction(1, 3)),
            {4: Fraction(0), 6: Fraction(1, 6), 8: Fraction(1, 8)},
        ),
    ]
    generator = random.Random(5)
    for size in range(1, 13):
        priors = shares({each: Fraction(generator.randint(1, 9)) for each in range(size)})
        problems.append((priors, {each: Fraction(generator.randint(1, 10), 10) for each in priors}))
    return problems


def ill_if_positive(healthy: Fraction = 1 - ILL) -> Fraction:
    return ILL * POSITIVE_IF_ILL / (ILL * POSITIVE_IF_ILL + healthy * POSITIVE_IF_HEALTHY)


def stood_if_banker_draws_on(total: int) -> Fraction:
    return bac.exact_odds(ENDLESS).probability(
        lambda r: not r.player_drew, given=lambda r: r.banker_start == total and r.banker_drew
    )


# The three steps to Banker's advantage


def chance_of_cell(total: int, third: int | None) -> Fraction:
    return Fraction(decision(total, third).frequency)


def chance_without_players_draw(total: int, third: int | None) -> Fraction:
    if third is None:
        return chance_of_cell(total, third)
    return chance_of_cell(total, third) / Fraction(105, 169)


def value_of_move(total: int, third: int | None, draws: bool) -> Fraction:
    found = decision(total, third)
    return Fraction(found.draw.value if draws else found.stand.value)


def chance_of_winning(total: int, third: int | None, draws: bool) -> Fraction:
    found = decision(total, third)
    return found.draw.win if draws else found.stand.win


def value_of_totals(finals: list[int], third: int | None) -> Fraction:
    """Banker's value, if it is equally likely to end on each of these totals."""
    value = Fraction(0)
    for player, chance in decision(0, third).holding.items():
        wins = [final for final in finals if final > player]
        losses = [final for final in finals if final < player]
        value += chance * Fraction(len(wins) - len(losses), len(finals))
    return value


def value_with_ten_ranks(total: int, third: int | None, draws: bool) -> Fraction:
    return value_of_totals(list(range(10)) if draws else [total], third)


def value_with_whole_sums(total: int, third: int | None, draws: bool) -> Fraction:
    sums = [total + card for card in [*range(10), 0, 0, 0]]
    return value_of_totals(sums if draws else [total], third)


def value_not_divided(total: int, third: int | None, draws: bool) -> Fraction:
    return value_of_move(total, third, draws) * (13 if draws else 1)


def advantage(rule: Rule) -> Fraction:
    """By the kit's count of all rounds, which shares no step with the student's method."""
    table = [cell for cell in BANKER_CASES if rule(*cell)]
    odds = bac.exact_odds(ENDLESS.replace(banker_draws_on=table))
    return Fraction(odds.banker - odds.player)


def sum_over(cells: list[tuple[Any, ...]], rule: Rule) -> Fraction:
    terms = [
        chance_of_cell(total, third) * value_of_move(total, third, rule(total, third))
        for total, third in cells
    ]
    return sum(terms, Fraction(0))


def sum_of_values(rule: Rule) -> Fraction:
    values = [value_of_move(total, third, rule(total, third)) for total, third in BANKER_CASES]
    return sum(values, Fraction(0))


def always_stand(total: int, third: int | None) -> bool:
    return False


def always_draw(total: int, third: int | None) -> bool:
    return True


def draw_on_0_to_5(total: int, third: int | None) -> bool:
    return total <= 5


def casino_rule(total: int, third: int | None) -> bool:
    return RULES.banker_draws(total, third)


def random_rule(seed: int) -> Rule:
    table = random.Random(seed).sample(BANKER_CASES, 44)

    def a_random_rule(total: int, third: int | None) -> bool:
        return (total, third) in table

    return a_random_rule


# Six decks


def advantage_by_total() -> Chances:
    """What each row of Banker's table adds, where its move differs from Player's rule."""
    added: Chances = {}
    for total, third in BANKER_CASES:
        each = bac.banker_decision(total, third)
        if each.draws != RULES.player_draws(total):
            change = each.gain if each.draws else -each.gain
            added[total] = added.get(total, Fraction(0)) + each.frequency * change
    return added


def best_total() -> int:
    added = advantage_by_total()
    return int(max(added, key=lambda total: added[total]))


def share_played_wrongly() -> Fraction:
    wrong = RULES.banker_draws_on ^ bac.Rules.named("disputed").banker_draws_on
    return Fraction(sum(bac.banker_decision(*cell).frequency for cell in wrong))


def worse_moves(decks: int) -> list[tuple[int, int | None]]:
    rules = bac.Rules(decks=decks)
    return [
        (total, third)
        for total, third in BANKER_CASES
        if (bac.banker_decision(total, third, rules).gain > 0) != rules.banker_draws(total, third)
    ]


def player_gain_by_the_sheet(**changes: Any) -> Fraction:
    return bac.exact_odds(bac.Rules.named("disputed").replace(**changes)).expectation("player")


ZERO_AS_STAND = (
    "You treat a third card worth 0 as 'Player stood'. In Python, 'not third' is true for both 0 "
    "and None. Write 'third is None'."
)

EXERCISES: dict[str, Exercise] = {
    "05.1": Quantity(
        lambda: decision(5, 4).stand.value,
        title="five against a 4",
        praise="The value is negative: if Banker stands here, it loses more often than it wins.",
        slips=[
            Slip(
                "ten equally likely values",
                lambda: Fraction(1, 6) - Fraction(4, 6),
                "You made Player's six totals equally likely. Use the probabilities in the table.",
            ),
            Slip(
                "ties dropped",
                lambda: decision(5, 4).stand.value / (1 - decision(5, 4).stand.tie),
                "You removed the tied rounds. A tie counts as 0, but the round still happens.",
            ),
            Slip(
                "tie counted as a loss",
                lambda: decision(5, 4).stand.value - decision(5, 4).stand.tie,
                "You counted Player's 5 as a loss. It is a tie, which counts as 0.",
            ),
            Slip(
                "tie counted as a win",
                lambda: decision(5, 4).stand.value + decision(5, 4).stand.tie,
                "You counted Player's 5 as a win. It is a tie, which counts as 0.",
            ),
            Slip(
                "losses forgotten",
                lambda: decision(5, 4).stand.win,
                "That is the probability of winning. Subtract the probability of losing.",
            ),
            Slip(
                "wrong side",
                lambda: -decision(5, 4).stand.value,
                "The sign is wrong. Find Banker's wins minus Banker's losses.",
            ),
        ],
    ),
    "05.2": Quantity(
        ill_if_positive,
        title="a medical test",
        praise="Most people with a positive test are healthy, because the illness is rare.",
        slips=[
            Slip(
                "conditional reversed",
                lambda: POSITIVE_IF_ILL,
                "That is the probability of a positive test, given the illness. The question asks "
                "for the probability of the illness, given a positive test.",
            ),
            Slip(
                "prior ignored",
                lambda: POSITIVE_IF_ILL / (POSITIVE_IF_ILL + POSITIVE_IF_HEALTHY),
                "You made ill and healthy equally likely. Multiply each likelihood by its prior.",
            ),
            Slip(
                "joint for conditional",
                lambda: ILL * POSITIVE_IF_ILL,
                "That is the probability of being ill and also having a positive test. Divide it "
                "by the probability of a positive test.",
            ),
            Slip(
                "prior of the healthy forgotten",
                lambda: ill_if_positive(healthy=Fraction(1)),
                "Only 99% of people are healthy. Multiply the 5% by that prior.",
            ),
            Slip(
                "divided by the other product",
                lambda: ill_if_positive() / (1 - ill_if_positive()),
                "You divided by the product for 'healthy' only. Divide by the sum of both.",
            ),
            Slip(
                "other hypothesis",
                lambda: 1 - ill_if_positive(),
                "That is the probability that the person is healthy.",
            ),
        ],
    ),
    "05.2b": Function(
        lambda: posteriors,
        cases=bayes_problems,
        title="Bayes' rule for any problem",
        praise="The same function works for cards, for dice and for a medical test.",
        slips=[
            Slip(
                "joint for conditional",
                lambda: products,
                "Those are the products. Divide each by their sum, so that they add up to 1.",
            ),
            Slip(
                "prior ignored",
                lambda: lambda priors, likelihoods: shares(likelihoods),
                "You did not use the priors. First multiply each likelihood by its prior.",
            ),
            Slip(
                "dicts matched by position",
                lambda: posteriors_by_position,
                "The two dicts may list the hypotheses in different orders. Use each key to find "
                "its likelihood.",
            ),
        ],
    ),
    "05.2c": Function(
        lambda: chance_of_cell,
        cases=[(3, 9), (3, None), *BANKER_CASES],
        title="step 1, how often each situation happens",
        praise="Your function is right in all 88 table cells.",
        slips=[
            Slip(
                "one rank worth 0",
                lambda: lambda total, third: chance_of_cell(total, 1 if third == 0 else third),
                "Four ranks are worth 0: the ten, jack, queen and king. You counted only one.",
            ),
            Slip(
                "Banker's totals equally likely",
                lambda: lambda total, third: chance_of_cell(1, third),
                "Banker's total of 0 is made by 25 pairs of ranks, not 16.",
            ),
            Slip(
                "Player's draw forgotten",
                lambda: chance_without_players_draw,
                "Player gets a third card only if it draws. Multiply by the probability of that.",
            ),
            Slip(
                "Player's naturals removed",
                lambda: lambda total, third: chance_of_cell(total, third) * Fraction(169, 137),
                "Count all rounds, including those with a natural. Divide by 169, not by 137.",
            ),
            Slip(
                "all naturals removed",
                lambda: lambda total, third: chance_of_cell(total, third) * Fraction(169, 137) ** 2,
                "Count all rounds, including those with a natural. Divide by 169, not by 137.",
            ),
            Slip(
                "a zero taken for a stand",
                lambda: lambda total, third: chance_of_cell(total, third or None),
                ZERO_AS_STAND,
            ),
        ],
    ),
    "05.2d": Function(
        lambda: value_of_move,
        cases=[(*cell, draws) for draws in (False, True) for cell in [(3, 9), *BANKER_CASES]],
        title="step 2, the value of a move",
        praise="Your function is right for both moves in all 88 table cells.",
        slips=[
            Slip(
                "losses forgotten",
                lambda: chance_of_winning,
                "That is the probability of winning. Subtract the probability of losing.",
            ),
            Slip(
                "tie counted as a loss",
                lambda: lambda total, third, draws: 2 * chance_of_winning(total, third, draws) - 1,
                "You count equal totals as a loss. They are a tie, which counts as 0.",
            ),
            Slip(
                "wrong side",
                lambda: lambda total, third, draws: -value_of_move(total, third, draws),
                "Every sign is wrong. Find Banker's wins minus Banker's losses.",
            ),
            Slip(
                "ten equally likely values",
                lambda: value_with_ten_ranks,
                "Banker's third card has 13 equally likely ranks, not 10. Use card_values.",
            ),
            Slip(
                "last digit forgotten",
                lambda: value_with_whole_sums,
                "A total is the last digit of the sum. Use % 10 after you add Banker's card.",
            ),
            Slip(
                "ranks forgotten",
                lambda: value_not_divided,
                "Your values for drawing are 13 times too large. Each rank has probability 1/13.",
            ),
        ],
    ),
    "05.3": Members(
        lambda: worse_moves(1),
        title="one deck",
        praise="Where the two moves are almost equal, the size of the shoe can decide.",
        nudge="A pair is missing, or one of your pairs is wrong. Look at the map for one deck, and "
        "give a list of pairs such as (7, 'stood').",
        slips=[
            Slip(
                "wrong shoe",
                lambda: worse_moves(6),
                "That is the answer for six decks. Use bac.Rules(decks=1).",
            ),
        ],
    ),
    "05.3b": Function(
        lambda: advantage,
        cases=[always_stand, always_draw, casino_rule, draw_on_0_to_5, *map(random_rule, range(4))],
        title="step 3, Banker's advantage for any rule",
        praise="Your sum of 88 products equals the kit's count of all possible rounds.",
        slips=[
            Slip(
                "Player's stand forgotten",
                lambda: lambda rule: sum_over([c for c in BANKER_CASES if c[1] is not None], rule),
                "You omitted the cases in which Player stood. Let third be None also.",
            ),
            Slip(
                "end of a range left out",
                lambda: lambda rule: sum_over([c for c in BANKER_CASES if c[0] != 7], rule),
                "You omitted Banker's total of 7. In Python, range(7) ends at 6.",
            ),
            Slip(
                "rule not called",
                lambda: lambda rule: advantage(always_draw),
                "Your Banker always draws, whatever the rule. Ask with rule(total, third).",
            ),
            Slip(
                "probabilities forgotten",
                lambda: sum_of_values,
                "Multiply each value by the probability of its table cell before you add.",
            ),
            Slip(
                "table cells equally likely",
                lambda: lambda rule: sum_of_values(rule) / 88,
                "The 88 cases are not equally likely. Multiply each value by its own probability.",
            ),
        ],
    ),
    "05.4": Quantity(
        lambda: player_gain_by_the_sheet(player_commission=0),
        title="only one mistake corrected",
        praise="With the wrong commission, the gain was less than half of this.",
        slips=[
            Slip(
                "commission kept",
                player_gain_by_the_sheet,
                "That is the gain with the wrong commission. Set player_commission to 0.",
            ),
            Slip(
                "edge and gain confused",
                lambda: -player_gain_by_the_sheet(player_commission=0),
                "That is the house edge. The person's gain has the opposite sign.",
            ),
            Slip(
                "commission kept, and edge for gain",
                lambda: -player_gain_by_the_sheet(),
                "That is the house edge with the wrong commission. Set player_commission to 0, "
                "and then change the sign.",
            ),
        ],
    ),
}

PREDICTIONS = {
    "05.A": Prediction(
        lambda: stood_if_banker_draws_on(5),
        "On 5, Banker always draws if Player stood. If Player drew, Banker draws against only 4 "
        "ranks of the 13. The two likelihoods differ more than they did on 4, so the clue changes "
        "the same prior more.",
        form=".1%",
    ),
    "05.B": Prediction(
        best_total,
        "Almost all of the advantage comes from standing on 4 and 5, where Player's rule would "
        "draw. Standing on 3 against an 8 adds almost nothing. That case is rare, and its two "
        "moves have almost equal values.",
        show=lambda: bac.picture(
            {total: round(100 * float(added), 3) for total, added in advantage_by_total().items()},
            "What each of Banker's totals adds to its advantage. The other totals add nothing.",
            kind="bar",
            x="Banker's total",
            y="Added to the advantage (%)",
        ),
    ),
    "05.C": Prediction(
        share_played_wrongly,
        "The move is wrong in every round in which Player draws and Banker holds 5, 6 or 7. "
        "A person who knows the real rules would see a wrong move in about one round in six.",
        form=".1%",
    ),
}
