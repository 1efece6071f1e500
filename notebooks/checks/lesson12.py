"""Design a game."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations, count
from math import sqrt
from typing import Any

import baccarat_edu as bac
from baccarat_edu.course.marking import Feedback, Function, Prediction, Quantity, Slip
from designed_bets import DesignedBet, bet_on

Cell = tuple[int, int | None]

CASINO = bac.Rules()
CELLS = [(total, third) for total in range(8) for third in [None, *range(10)]]
KEPT, SPREAD = Fraction(3, 10), Fraction(7)  # of the scratch card
EDGE = Fraction(5, 100)  # of the student's own bet


def best_total(effects: dict[Any, Any], most: int) -> Any:
    return sum(sorted((each for each in effects.values() if each > 0), reverse=True)[:most])


def budget_cases() -> list[tuple[dict[Any, Any], int]]:
    """Some to try by hand, then seeded ones with equal effects, then effects smaller than 1."""
    cases: list[tuple[dict[Any, Any], int]] = [
        ({"a": 5, "b": -2, "c": 3, "d": 1}, most) for most in (1, 2, 4, 0, 9)
    ]
    cases += [({"a": 2, "b": 2, "c": 7}, 3), ({"a": -3, "b": -1}, 1), ({}, 2)]
    choose = random.Random(12)
    for unit in (1, Fraction(1, 1000)):
        for size in range(1, 9):
            effects = {cell: unit * choose.randint(-4, 6) for cell in choose.sample(CELLS, size)}
            cases += [(effects, most) for most in range(size + 2)]
    return cases


def effects_by(
    formula: Callable[[bac.Decision], Fraction], rules: bac.Rules
) -> dict[Cell, Fraction]:
    """The formula's result for each table cell, and 0 for those that no round reaches."""
    decisions = {cell: bac.banker_decision(*cell, rules) for cell in CELLS}
    return {cell: formula(d) if d.reached else Fraction(0) for cell, d in decisions.items()}


def bankers_loss(decision: bac.Decision) -> Fraction:
    """What reversing the move costs Banker, in a round that reaches the table cell."""
    return decision.gain if decision.draws else -decision.gain


@cache
def cell_effects(rules: bac.Rules) -> dict[Cell, Fraction]:
    return effects_by(lambda d: d.frequency * bankers_loss(d), rules)


def rules_cases() -> list[bac.Rules]:
    return [
        CASINO,
        CASINO.with_player(5, draws=False),
        CASINO.with_banker(0, None, draws=False).with_banker(7, 9, draws=True),
        CASINO.replace(player_draws_on=range(8)),
        CASINO.replace(player_draws_on=[]),
        bac.Rules(decks=1).with_player(6, draws=True),
    ]


@dataclass(frozen=True)
class CellEffects(Function):
    """A dict of 88 effects is too long to read, so a wrong answer is shown one wrong entry."""

    def mark(self, given: Any) -> Feedback:
        feedback = super().mark(given)
        if feedback.status != "wrong":
            return feedback
        for rules in rules_cases():
            try:
                effects = {cell: float(each) for cell, each in given(rules).items()}
            except bac.BaccaratError as error:
                return Feedback("wrong", f"With rules={rules!r}, your function stops. {error}")
            except Exception:
                break  # the usual message describes it
            for cell, right in cell_effects(rules).items():
                if abs(effects.get(cell, 0) - right) > 1e-9:
                    advice = [slip.message for slip in self.slips if slip.name == feedback.slip]
                    found = f"{effects[cell]:.6g}" if cell in effects else "missing"
                    example = (
                        f"With rules={rules!r}, your effect for the table cell {cell} is {found}, "
                        f"and it should be {float(right):.6g}."
                    )
                    return Feedback("wrong", "\n".join([*advice, example]), feedback.slip)
        return feedback


@cache
def player_gain(rules: bac.Rules) -> Fraction:
    return bac.exact_odds(rules).expectation("player")


def player_rules(totals: Sequence[int], most: int) -> list[tuple[bac.Rules, int]]:
    """Each rule for Player that the budget allows, with the number of changes that it uses."""
    return [
        (CASINO.replace(player_draws_on=CASINO.player_draws_on ^ set(chosen)), used)
        for used in range(min(len(totals), most) + 1)
        for chosen in combinations(totals, used)
    ]


def best_gain(totals: Sequence[int], most: int) -> Any:
    return max(
        player_gain(rules) + best_total(cell_effects(rules), most - used)
        for rules, used in player_rules(totals, most)
    )


def gain_with_free_changes(totals: Sequence[int], most: int) -> Any:
    return max(
        player_gain(rules) + best_total(cell_effects(rules), most)
        for rules, _ in player_rules(totals, most)
    )


def gain_over_the_budget(totals: Sequence[int], most: int) -> Any:
    return max(
        player_gain(rules) + best_total(cell_effects(rules), most - used)
        for rules, used in player_rules(totals, len(totals))
    )


def chance_of_a_prize(ratio: Fraction) -> Fraction:
    """For a bet with one prize, whose standard deviation is `ratio` times its average return."""
    return 1 / (1 + ratio**2)


@dataclass(frozen=True)
class BetWithTwoAims(DesignedBet):
    """It says whether the event or the payout must change, since no payout suits a wrong event."""

    def mark(self, given: Any) -> Feedback:
        feedback = super().mark(given)
        if feedback.status != "wrong":
            return feedback
        gain = getattr(given, "gain", given)
        try:
            chances = bac.exact_odds().distribution(lambda r: float(gain(r)))
            return self.advice({won: float(chance) for won, chance in chances.items()})
        except Exception:
            return feedback  # it already says why the bet has no price

    def advice(self, chances: dict[float, float]) -> Feedback:
        if min(chances) != -1:
            return Feedback(
                "wrong",
                f"Your bet's lowest gain is {min(chances):g}. Return -1 for a loss, because the "
                "bettor loses the stake of one chip. Never return a lower number.",
            )
        if max(chances) <= 0:
            return Feedback("wrong", "Your bet never wins. Check that its event can happen.")
        edge = -sum(won * chance for won, chance in chances.items())
        spread = sqrt(sum((won + edge) ** 2 * chance for won, chance in chances.items()))
        measured = (
            f"Your bet's house edge is {edge:.3%}, and its standard deviation is {spread:.3f}."
        )
        nearest = min(max(edge, self.edge - self.leeway), self.edge + self.leeway)
        pay = f"Pay {'more' if edge > nearest else 'less'} for a win."
        low, high = self.spread

        if len(chances) > 2:
            if edge != nearest:
                return Feedback("wrong", f"{measured} Correct the house edge first. {pay}")
            wanted = "larger and rarer" if spread < low else "smaller and more frequent"
            return Feedback("wrong", f"{measured} Keep this house edge, with {wanted} prizes.")

        p = 1 - chances[-1]
        spread_when_priced = (1 - nearest) * sqrt((1 - p) / p)
        if spread_when_priced < low:
            name = "too steady"
        elif spread_when_priced > high:
            name = "too wild"
        elif abs(edge + p - self.edge) <= self.leeway:
            name = "stake counted as profit"
        else:
            return Feedback("wrong", f"{measured} Your event is suitable. {pay}")
        message = next(slip.message for slip in self.slips if slip.name == name)
        return Feedback("wrong", f"{measured} It wins with chance {p:.2%}. {message}", name)


def player_wins_with_7(r: bac.Round) -> bool:
    return r.winner == "player" and r.player_total == 7


def is_tie_on_7(r: bac.Round) -> bool:
    return r.player_total == r.banker_total == 7


TIE_ON_7 = bac.Bet("tie-on-7", lambda r: 46 if is_tie_on_7(r) else -1)


def best_single_change() -> str:
    (total,) = bac.search_rules("banker", most_changes=1).player_draws_on ^ CASINO.player_draws_on
    return f"Player {'stands' if CASINO.player_draws(total) else 'draws'} on {total}"


def why_change_player() -> str:
    usual = bac.exact_odds().house_edge("banker")
    best, bankers_best = (
        bac.exact_odds(bac.search_rules("banker", hands=hands, most_changes=1)).house_edge("banker")
        for hands in ("both", "banker")
    )
    return (
        "Player's most common two-card total is 0, and a hand that stays on 0 cannot win. With "
        f"this change, the house edge of {usual:.2%} becomes an expected gain of {-best:.2%} for "
        "the bettor. Banker's moves are already almost the best possible. So the best change to "
        f"Banker's table only lowers the house edge to {bankers_best:.2%}."
    )


@cache
def odds_with_most_ties() -> bac.Odds:
    return bac.exact_odds(bac.search_rules("tie"))


def why_tie_gains() -> str:
    return (
        "The house edge is negative, so the bettor gains on average. The drawing rules can raise "
        f"the chance of a tie from {bac.exact_odds().tie:.2%} to {odds_with_most_ties().tie:.2%}. "
        "A bet that pays 8:1 gains on average if its chance of winning is more than one in nine."
    )


def edge_without(eights: int) -> Fraction:
    shoe = list(bac.exact_odds().shoe)
    shoe[8] -= eights
    return bac.exact_odds(shoe=shoe).house_edge(TIE_ON_7)


def why_so_few() -> str:
    return (
        f"The house edge starts at {edge_without(0):.2%}, and removing one 8 lowers it by about "
        f"{edge_without(0) - edge_without(1):.2%}. With fewer 8s there are fewer naturals, and a "
        "round with a natural is never a tie on 7."
    )


def show_effects_of_removal() -> Any:
    removal = bac.effects_of_removal([TIE_ON_7]).iloc[:, 0]
    return bac.picture(
        removal,
        f"Removing a card worth {removal.idxmin()} lowers the expected gain the most.",
        kind="bar",
        x="Value of the card removed",
        y="Change in expected gain",
        percent=True,
    )


PREDICTIONS = {
    "12.A": Prediction(best_single_change, why_change_player),
    "12.B": Prediction(lambda: odds_with_most_ties().house_edge("tie"), why_tie_gains, form=".2%"),
    "12.C": Prediction(
        lambda: next(n for n in count() if edge_without(n) < 0),
        why_so_few,
        show=show_effects_of_removal,
    ),
}

EXERCISES = {
    "12.1": Function(
        lambda: best_total,
        title="a budget of changes",
        cases=budget_cases,
        praise="That is step 1. You can use this function again in step 3.",
        slips=[
            Slip(
                "whole budget spent",
                lambda: lambda effects, most: sum(sorted(effects.values(), reverse=True)[:most]),
                "You make a change even when its effect is negative. Omit those changes.",
            ),
            Slip(
                "not sorted",
                lambda: lambda effects, most: sum([e for e in effects.values() if e > 0][:most]),
                "You take the first positive effects in the dict. Take the largest ones.",
            ),
            Slip(
                "smallest first",
                lambda: (
                    lambda effects, most: sum(sorted(e for e in effects.values() if e > 0)[:most])
                ),
                "You take the smallest positive effects. Sort with reverse=True.",
            ),
            Slip(
                "equal effects dropped",
                lambda: lambda effects, most: best_total({e: e for e in effects.values()}, most),
                "Two changes can have equal effects, and both count. A set keeps only one of "
                "them, so use a list.",
            ),
        ],
    ),
    "12.1b": CellEffects(
        lambda: cell_effects,
        title="the effect of each change",
        cases=rules_cases,
        within=1e-9,
        praise="That is step 2. It gives all 88 effects, for any rule of Player's.",
        slips=[
            Slip(
                "frequency left out",
                lambda: lambda rules: effects_by(bankers_loss, rules),
                "That is the effect in a round that reaches the table cell. Multiply it by the "
                "chance of reaching the table cell.",
            ),
            Slip(
                "present move ignored",
                lambda: lambda rules: effects_by(lambda d: d.frequency * d.gain, rules),
                "That is right only where Banker draws now. Where Banker stands now, the change "
                "is from standing to drawing, so the sign is the opposite.",
            ),
            Slip(
                "present move ignored, and sign reversed",
                lambda: lambda rules: effects_by(lambda d: -d.frequency * d.gain, rules),
                "That is right only where Banker stands now. Where Banker draws now, the change "
                "is from drawing to standing, so the sign is the opposite.",
            ),
            Slip(
                "sign reversed",
                lambda: lambda rules: {cell: -e for cell, e in cell_effects(rules).items()},
                "Those are the effects for Banker's hand. The Player bet gains what Banker loses.",
            ),
            Slip(
                "rules ignored",
                lambda: lambda rules: cell_effects(CASINO),
                "You always use the casino's rules. Pass rules to bac.banker_decision.",
            ),
        ],
    ),
    "12.1c": Function(
        lambda: best_gain,
        title="the whole search",
        cases=[
            ([], 0),
            ([], 2),
            ([5], 0),
            ([5], 1),
            ([5], 5),
            ([4, 5], 1),
            ([4, 5], 96),
            ([3, 4, 5], 10),
            ([6, 4], 20),
            ([0, 5, 7], 5),
        ],
        within=1e-6,
        praise="You have written the whole search. Now compare it with the kit's search.",
        nudge="The search needs a correct cell_effects, and best_total if you use it. If exercise "
        "12.1b or 12.1 has not passed, the mistake may be there.",
        slips=[
            Slip(
                "Player's rule never changed",
                lambda: lambda totals, most: best_gain([], most),
                "That is the best result with no change to Player's rule. Check that you try every "
                "set of Player's changes, and that you measure the effects again for each set.",
            ),
            Slip(
                "Player's changes not counted",
                lambda: gain_with_free_changes,
                "Player's changes use the budget too. Give Banker's changes only what remains.",
            ),
            Slip(
                "over the budget",
                lambda: gain_over_the_budget,
                "You try more changes for Player than the budget allows.",
            ),
            Slip(
                "effect for gain",
                lambda: lambda totals, most: best_gain(totals, most) - player_gain(CASINO),
                "That is the total effect of the changes. Return the expected gain after them.",
            ),
        ],
    ),
    "12.2": Quantity(
        lambda: chance_of_a_prize(SPREAD / (1 - KEPT)),
        title="a scratch card",
        praise="From this chance and the 30%, the first formula gives the prize.",
        nudge="Give the chance p, a number between 0 and 1. The hint says how to find it.",
        slips=[
            Slip(
                "edge left out",
                lambda: chance_of_a_prize(SPREAD),
                "That is right for a fair card. This one returns only 70% of the money as prizes.",
            ),
            Slip(
                "edge for return",
                lambda: chance_of_a_prize(SPREAD / KEPT),
                "The formula uses 1 - e, the share that buyers get back. That is 70%, not 30%.",
            ),
            Slip(
                "odds for chance",
                lambda: ((1 - KEPT) / SPREAD) ** 2,
                "That is p/(1 - p), the number of winning cards for each losing card. Solve for p.",
            ),
            Slip(
                "square root forgotten",
                lambda: 1 / (1 + SPREAD / (1 - KEPT)),
                "In the formula, (1 - p)/p is under a square root. Square both sides first.",
            ),
            Slip(
                "chance of losing",
                lambda: 1 - chance_of_a_prize(SPREAD / (1 - KEPT)),
                "If that is the chance that a card loses, find the chance that it wins. If not:",
            ),
        ],
    ),
    "12.3": BetWithTwoAims(
        lambda: bet_on(player_wins_with_7, EDGE),
        title="your own side bet",
        edge=EDGE,
        leeway=Fraction(1, 1000),
        spread=(3, 3.5),
        praise="Your bet has the house edge and the standard deviation that were asked for.",
        slips=[
            Slip(
                "too steady",
                lambda: bet_on(lambda r: r.natural, EDGE),
                "With this event and a house edge near 5%, the standard deviation is too small. "
                "Choose a rarer event, and then calculate its payout.",
            ),
            Slip(
                "too wild",
                lambda: bet_on(is_tie_on_7, EDGE),
                "With this event and a house edge near 5%, the standard deviation is too large. "
                "Choose a more likely event, and then calculate its payout.",
            ),
            Slip(
                "stake counted as profit",
                lambda: bet_on(player_wins_with_7, EDGE, extra=1),
                "Your event is suitable, but the payout is 1 too large. The gain does not "
                "include the stake, which the winner also gets back.",
            ),
        ],
    ),
}
