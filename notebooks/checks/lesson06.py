"""The price of a bet."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from itertools import product
from math import sqrt

import baccarat_edu as bac
from baccarat_edu.course.marking import Feedback, Function, Prediction, Quantity, Slip
from designed_bets import DesignedBet, bet_on

EDGE, LEEWAY = Fraction(3, 100), Fraction(5, 10_000)
PREMIUM, REPAIR, BREAKS = 30, 200, Fraction(1, 10)
EXPECTED_REPAIR = BREAKS * REPAIR

MeanAndVariance = Callable[[int, int, int], tuple[float, float]]


@dataclass(frozen=True)
class ExactVariance(Quantity):
    """With a mean near 0, a wrong method comes very close. So do not blame rounding too soon."""

    def mark(self, given: object) -> Feedback:
        feedback = super().mark(given)
        if feedback.status != "wrong" or feedback.slip or self.objection(given):
            return feedback
        truth = Slip("the right answer", self.answer, "")
        for slip in self.slips:
            if Quantity(slip.answer, slips=[truth]).mark(given):  # the slip, rounded
                return Feedback("wrong", slip.message, slip.name)
        if Quantity(self.answer, within=0.001).mark(given):
            return Feedback(
                "wrong",
                "That is close, and there are two likely causes. You may have typed rounded "
                "decimals: use odds.player, odds.banker and odds.tie. Or you may have made a "
                "mistake with the mean, which is so near 0 that it changes the result very little.",
            )
        return Feedback("wrong", self.nudge)


def player_mean() -> Fraction:
    return bac.exact_odds().expectation("player")


def player_variance() -> Fraction:
    return bac.exact_odds().variance("player")


def player_mean_square() -> Fraction:
    return 1 - bac.exact_odds().tie


@cache
def variance_without_ties() -> Fraction:
    return bac.exact_odds().variance("player", given=lambda r: r.winner != "tie")


@cache
def variance_with_commission() -> Fraction:
    gains = {"player": Fraction("0.95"), "tie": 0, "banker": -1}
    return bac.exact_odds().variance(lambda r: gains[r.winner])


def three_boxes(
    on_player: int,
    on_banker: int,
    on_tie: int,
    banker_pays: float = 0.95,
    tie_pays: int = 8,
    ties_lose: bool = False,
) -> tuple[float, float]:
    odds = bac.exact_odds()
    lost_on_a_tie = on_player + on_banker if ties_lose else 0
    endings = [
        (on_player - on_banker - on_tie, float(odds.player)),
        (banker_pays * on_banker - on_player - on_tie, float(odds.banker)),
        (tie_pays * on_tie - lost_on_a_tie, float(odds.tie)),
    ]
    mean = sum(gain * chance for gain, chance in endings)
    return mean, sum((gain - mean) ** 2 * chance for gain, chance in endings)


def mean_and_variance(on_player: int, on_banker: int, on_tie: int) -> tuple[float, float]:
    return three_boxes(on_player, on_banker, on_tie)


def adding_variances(on_player: int, on_banker: int, on_tie: int) -> tuple[float, float]:
    alone = [three_boxes(on_player, 0, 0), three_boxes(0, on_banker, 0), three_boxes(0, 0, on_tie)]
    return sum(mean for mean, _ in alone), sum(variance for _, variance in alone)


def returning(change: Callable[[float, float], tuple[float, float]]) -> MeanAndVariance:
    """The right function, with a mistake in its last step."""
    return lambda *stakes: change(*three_boxes(*stakes))


def fair_tie_payout() -> Fraction:
    tie = bac.exact_odds().tie
    return (1 - tie) / tie


EXERCISES = {
    "06.1": ExactVariance(
        player_variance,
        title="the Player bet",
        exact=True,
        praise="It is a little under 1, mostly because you neither win nor lose on a tie.",
        nudge="Find the mean first. Then add three terms, one for each gain: "
        "(gain - mean) ** 2 times the chance of that gain.",
        slips=[
            Slip(
                "ties dropped",
                variance_without_ties,
                "You have left out the ties. A tie is a round too, and its gain is 0.",
            ),
            Slip(
                "a tie's term left out",
                lambda: player_variance() - bac.exact_odds().tie * player_mean() ** 2,
                "A tie needs a term too. Its gain is 0, but its distance from the mean is not 0.",
            ),
            Slip(
                "mean not subtracted",
                player_mean_square,
                "That is the mean of the squared gain. Subtract the mean from each gain "
                "before you square it.",
            ),
            Slip(
                "mean added",
                lambda: player_variance() + 4 * player_mean() ** 2,
                "Check the sign of the mean. It is negative, and you subtract it from each gain.",
            ),
            Slip(
                "squared mean added",
                lambda: player_mean_square() + player_mean() ** 2,
                "You have added the square of the mean to the mean of the squares. Subtract it.",
            ),
            Slip(
                "mean not squared",
                lambda: player_mean_square() - player_mean(),
                "You have subtracted the mean from the mean of the squares. Subtract its square.",
            ),
            Slip(
                "ties lose",
                lambda: 4 * bac.exact_odds().player * (1 - bac.exact_odds().player),
                "You have counted a tie as a loss. On a tie the stake is returned: the gain is 0.",
            ),
            Slip(
                "wins counted for gains",
                lambda: bac.exact_odds().player * (1 - bac.exact_odds().player),
                "That is the variance of a number that is 1 for a win and 0 otherwise. "
                "This bet has three gains: 1, 0 and -1.",
            ),
            Slip(
                "standard deviation for variance",
                lambda: sqrt(player_variance()),
                "That is the standard deviation. The variance is its square.",
            ),
            Slip(
                "mean for variance",
                player_mean,
                "That is the mean, which is the first step. Now find the variance.",
            ),
            Slip(
                "wrong bet",
                lambda: bac.exact_odds().variance("banker"),
                "That is the variance of the Banker bet. The question is about Player.",
            ),
            Slip(
                "commission on Player",
                variance_with_commission,
                "There is no commission on Player. A win gains 1.",
            ),
        ],
    ),
    "06.1b": Function(
        lambda: mean_and_variance,
        title="three boxes at once",
        cases=[*sorted(product(range(4), range(4), range(3)), key=sum), (0, 10, 0)],
        within=0.01,  # so that chances typed to four places pass
        praise="Try equal stakes on Player and Banker. The means add, but the variances do not.",
        slips=[
            Slip(
                "variances added",
                lambda: adding_variances,
                "You have added the three variances, but bets on one round are not independent. "
                "First find the total gain for each way that the round can end.",
            ),
            Slip(
                "ties lose",
                lambda: partial(three_boxes, ties_lose=True),
                "On a tie, the stakes on Player and Banker are returned.",
            ),
            Slip(
                "commission forgotten",
                lambda: partial(three_boxes, banker_pays=1),
                "A winning chip on Banker gains 0.95, after the commission.",
            ),
            Slip(
                "stake counted as profit",
                lambda: partial(three_boxes, tie_pays=9),
                "A winning chip on Tie gains 8. The returned stake is not part of the gain.",
            ),
            Slip(
                "mean not subtracted",
                lambda: returning(lambda mean, variance: (mean, variance + mean**2)),
                "Subtract the mean from each gain before you square it. If you did, check that it "
                "is the mean for these stakes, and not a variable from an earlier cell.",
            ),
            Slip(
                "standard deviation for variance",
                lambda: returning(lambda mean, variance: (mean, sqrt(variance))),
                "Your second number is the standard deviation. Return the variance.",
            ),
            Slip(
                "edge and gain confused",
                lambda: returning(lambda mean, variance: (-mean, variance)),
                "Your first number is the expected loss. The mean gain has the opposite sign.",
            ),
            Slip(
                "order reversed",
                lambda: returning(lambda mean, variance: (variance, mean)),
                "Return the mean first, and then the variance.",
            ),
        ],
    ),
    "06.2": Quantity(
        fair_tie_payout,
        within=0.008,  # the chance of a tie, in percent, is only 0.012 less
        title="a fair Tie",
        praise="A fair payout is the chance of losing divided by the chance of winning.",
        slips=[
            Slip(
                "stake counted as profit",
                lambda: fair_tie_payout() + 1,
                "That is all that a winner would receive, with the stake. Subtract the stake.",
            ),
            Slip(
                "stake subtracted twice",
                lambda: fair_tie_payout() - 1,
                "You have subtracted the stake twice. A win at x to 1 gains x, not x - 1.",
            ),
            Slip(
                "odds reversed",
                lambda: 1 / fair_tie_payout(),
                "You have divided in the wrong order. A rare win needs a large payout.",
            ),
            Slip(
                "chance given for the payout",
                lambda: 100 / (fair_tie_payout() + 1),
                "That is the chance of a tie, in percent. It is near the payout only by accident.",
            ),
            Slip(
                "sign reversed",
                lambda: -fair_tie_payout(),
                "A payout is positive. Check the sign of the loss in your equation.",
            ),
        ],
    ),
    "06.3": Quantity(
        lambda: 1 - EXPECTED_REPAIR / PREMIUM,
        title="a bet in a phone shop",
        praise="That is more than twice the house edge of the Tie bet.",
        slips=[
            Slip(
                "stake counted as profit",
                lambda: (1 - BREAKS) - EXPECTED_REPAIR / PREMIUM,
                "You have returned the £30 after a repair. The shop keeps it in every case.",
            ),
            Slip(
                "not per unit staked",
                lambda: PREMIUM - EXPECTED_REPAIR,
                "That is the expected loss in pounds. Divide it by the stake.",
            ),
            Slip(
                "gain in pounds",
                lambda: EXPECTED_REPAIR - PREMIUM,
                "That is your expected gain in pounds. Change its sign, and divide by the stake.",
            ),
            Slip(
                "edge and gain confused",
                lambda: EXPECTED_REPAIR / PREMIUM - 1,
                "That is your expected gain for each pound. The house edge has the opposite sign.",
            ),
            Slip(
                "share paid back",
                lambda: EXPECTED_REPAIR / PREMIUM,
                "That is the share that the shop pays back. The edge is the share that it keeps.",
            ),
            Slip(
                "divided by the expected repair",
                lambda: (PREMIUM - EXPECTED_REPAIR) / EXPECTED_REPAIR,
                "Divide the expected loss by the stake, not by the expected cost of repairs.",
            ),
            Slip(
                "divided by the repair",
                lambda: (PREMIUM - EXPECTED_REPAIR) / REPAIR,
                "Divide the expected loss by the stake, not by the cost of a repair.",
            ),
        ],
    ),
    "06.4": DesignedBet(
        lambda: bet_on(lambda r: r.natural, EDGE),
        title="design a bet",
        edge=EDGE,
        leeway=LEEWAY,
        praise="On average, the house keeps 3% of what is staked on your bet.",
        slips=[
            Slip(
                "stake counted as profit",
                lambda: bet_on(lambda r: r.natural, EDGE, extra=1),
                "Your payout includes the stake. The gain is what a winner receives, minus 1.",
            ),
            Slip(
                "edge and gain confused",
                lambda: bet_on(lambda r: r.natural, -EDGE),
                "You have given the 3% to the bettor. The expected gain must be negative.",
            ),
        ],
    ),
}


def banker_edge(rules: bac.Rules | None = None) -> Fraction:
    return bac.exact_odds(rules).house_edge("banker")


def one_more_chip() -> str:
    odds = bac.exact_odds()
    return (
        f"The table pays one more chip in the {odds.tie:.2%} of rounds that are ties. So the edge "
        f"is {odds.house_edge('tie'):.2%} minus {odds.tie:.2%}. A payout that is one eighth larger "
        "removes about two thirds of the price."
    )


def half_a_cent() -> str:
    odds = bac.exact_odds()
    return (
        "Half a cent is 5% of this stake, so rounding down doubles the commission. You lose that "
        f"half cent in the {odds.banker:.2%} of rounds that Banker wins. This adds "
        f"{odds.banker / 20:.2%} to the edge of {banker_edge():.2%}, and makes it about three "
        "times as large."
    )


def six_pays_half() -> str:
    odds = bac.exact_odds()
    six = odds.probability(lambda r: r.winner == "banker" and r.banker_total == 6)
    return (
        f"That is more than the standard game's {banker_edge():.2%}. Banker wins with 6 in "
        f"{six:.2%} of rounds, and half a chip is not paid each time. So the average deduction is "
        f"{six / 2:.2%}, but with the usual commission it is only {odds.banker / 20:.2%}."
    )


def dragon_7() -> str:
    chance = bac.exact_odds().distribution("dragon-7")[40]
    return (
        f"Dragon 7 has a lower price than four of the eight bets in the picture. It wins in "
        f"{chance:.2%} of rounds, so a fair payout would be {(1 - chance) / chance:.1f} to 1, and "
        "40 is not far below that. To find a price, you need the chance as well as the payout."
    )


PREDICTIONS = {
    "06.A": Prediction(
        lambda: bac.exact_odds(bac.Rules(tie_pays=9)).house_edge("tie"), one_more_chip, form=".2%"
    ),
    "06.B": Prediction(
        lambda: banker_edge(bac.Rules(banker_commission="10%")), half_a_cent, form=".2%"
    ),
    "06.C": Prediction(
        lambda: banker_edge(bac.Rules.named("six-pays-half")), six_pays_half, form=".2%"
    ),
    "06.D": Prediction(lambda: bac.exact_odds().house_edge("dragon-7"), dragon_7, form=".2%"),
}
