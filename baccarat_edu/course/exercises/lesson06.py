"""The price of a bet."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ...game.errors import quoted
from ...game.round import Outcome
from ...game.shoe import deal
from ...odds.exact import exact_odds
from ..marking import Exercise, Quantity, Slip

_EDGE, _LEEWAY = Fraction(3, 100), Fraction(5, 10_000)
_PREMIUM, _REPAIR, _BREAKS = 30, 200, Fraction(1, 10)


@dataclass(frozen=True)
class DesignedBet(Exercise):
    """A function from a round to its gain. Any bet with the wanted house edge is right."""

    def is_blank(self, given: Any) -> bool:
        with suppress(Exception):  # objection() reports it
            return super().is_blank(given) or given(deal(seed=0)) is ...
        return False

    def objection(self, given: Any) -> str:
        if not callable(given):
            return f"Give the function itself, with no brackets after it, not {quoted(given)}."
        try:
            exact_odds().house_edge(given)
            gains = exact_odds().distribution(given)
        except Exception as error:
            return f"Your bet could not be priced. {type(error).__name__}: {error}"
        if min(gains) != -1 or max(gains) <= 0:
            return "A bet must sometimes win, and at worst lose its stake, which is a gain of -1."
        return ""

    def same(self, given: Any, target: Any) -> bool:
        return _solved_for(given) == _solved_for(target)

    def evidence(self, given: Any) -> str:
        return f"Your bet's house edge is {exact_odds().house_edge(given):.3%}."


def _solved_for(bet: Callable[[Outcome], Any]) -> str | None:
    """Which quantity the designer has made 3%."""
    odds = exact_odds()
    edge = odds.house_edge(bet)
    readings = {
        "the house edge": edge,
        "the bettor's gain": -edge,
        "the edge if winners lost their stake": edge + odds.probability(lambda r: bet(r) > 0),
    }
    return next((name for name, each in readings.items() if abs(each - _EDGE) <= _LEEWAY), None)


def _bet_on_a_natural(edge: Fraction, extra: int = 0) -> Callable[[Outcome], Fraction | int]:
    pays = (1 - edge) / exact_odds().probability(lambda r: r.natural) - 1 + extra
    return lambda r: pays if r.natural else -1


def _tie_odds_against() -> Fraction:
    tie = exact_odds().tie
    return (1 - tie) / tie


def _player_variance(ties: bool = True) -> Fraction:
    return exact_odds().variance("player", given=lambda r: ties or r.winner != "tie")


EXERCISES = {
    "06.1": Quantity(
        _player_variance,
        exact=True,
        praise="It is a little under 1, because a tie moves no chips.",
        slips=[
            Slip(
                "ties dropped",
                lambda: _player_variance(ties=False),
                "You have left out the ties. A returned stake is a round too, with a gain of 0.",
            ),
            Slip(
                "mean not subtracted",
                lambda: 1 - exact_odds().tie,
                "That is the mean of the squared gain. Measure each gain from the mean first.",
            ),
        ],
    ),
    "06.2": Quantity(
        _tie_odds_against,
        praise="A fair payout is the chance of losing divided by the chance of winning.",
        slips=[
            Slip(
                "stake counted as profit",
                lambda: _tie_odds_against() + 1,
                "That is all that a winner would get back, the stake included. Take the stake off.",
            ),
            Slip(
                "odds reversed",
                lambda: 1 / _tie_odds_against(),
                "Your fraction is upside down. The rarer the win, the more it must pay.",
            ),
        ],
    ),
    "06.3": Quantity(
        lambda: 1 - _BREAKS * _REPAIR / _PREMIUM,
        praise="That is a far higher edge than any at the table.",
        slips=[
            Slip(
                "stake counted as profit",
                lambda: (1 - _BREAKS) - _BREAKS * _REPAIR / _PREMIUM,
                "You have handed the £30 back after a repair. The shop keeps it either way.",
            ),
            Slip(
                "not per unit staked",
                lambda: _PREMIUM - _BREAKS * _REPAIR,
                "That is the expected loss in pounds. An edge is that loss over the stake.",
            ),
            Slip(
                "edge and gain confused",
                lambda: _BREAKS * _REPAIR / _PREMIUM - 1,
                "That is your expected gain. The shop's edge has the opposite sign.",
            ),
        ],
    ),
    "06.4": DesignedBet(
        lambda: _bet_on_a_natural(_EDGE),
        praise="Your bet keeps 3% of what is staked on it.",
        slips=[
            Slip(
                "stake counted as profit",
                lambda: _bet_on_a_natural(_EDGE, extra=1),
                "Your payout includes the stake. A winner's gain is 1 less than what comes back.",
            ),
            Slip(
                "edge and gain confused",
                lambda: _bet_on_a_natural(-_EDGE),
                "You have given the 3% to the bettor. The expected gain must be negative.",
            ),
        ],
    ),
}
