"""Betting systems."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from typing import Any

import baccarat_edu as bac
from baccarat_edu.course.marking import Exercise, Feedback, Function, Prediction, Quantity, Slip

FIRST_STAKE = 10
BROUGHT, STAKED = 500, 12_000
FAMILIES = {family: Fraction(1, 2) ** len(family) for family in ["G", "BG", "BBG", "BBB"]}
BANKROLL, EVENINGS, ROUNDS, SHARE_WANTED = 250, 5000, 40, 0.95
NOT_ATTEMPTED = Feedback("blank", "Write your system in place of the three dots.")


class StillBlankError(Exception):
    """The system still returns three dots."""


@dataclass(frozen=True)
class WinningSystem(Exercise):
    """A betting system. Any system that ends ahead on enough evenings is right."""

    def mark(self, given: Any) -> Feedback:
        if self.is_blank(given):
            return NOT_ATTEMPTED
        if not callable(given):
            return Feedback("wrong", "Give the name of your function, with no brackets after it.")

        def system(past: bac.Past) -> object:
            choice = given(past)
            if choice is ...:
                raise StillBlankError
            return choice

        try:
            played = bac.compare_systems(
                {"yours": system}, EVENINGS, ROUNDS, limits="vip-low", bankroll=BANKROLL, seed=1
            )
        except StillBlankError:
            return NOT_ATTEMPTED
        except Exception as error:
            return Feedback("wrong", f"Your system stopped. {type(error).__name__}: {error}")

        evenings = played["yours"].evenings()
        ahead = evenings.gain > 0
        if ahead.mean() >= SHARE_WANTED:
            worst = f"On its worst evening, your system lost {-evenings.gain.min():,.2f} chips."
            return Feedback("correct", f"{self.praise} {worst}")

        found = f"Your system ended ahead on {ahead.mean():.2%} of {EVENINGS:,} evenings."
        went_home = (evenings.rounds < ROUNDS) & ~evenings.broke
        never_leaves, leaves_too_soon = self.slips
        if not went_home.any() and not evenings.staked.any():
            reason = "Its stake is always 0. Before its first bet, past.gain and past.last_stake"
            return Feedback("wrong", f"{found} {reason} are 0, so begin with past.minimum.")
        was_ahead = played["yours"].paths().max() > 0
        if not went_home.any() and (was_ahead & ~ahead).any():
            return Feedback("wrong", f"{found} {never_leaves.message}", never_leaves.name)
        if (went_home & ~ahead).any():
            return Feedback("wrong", f"{found} {leaves_too_soon.message}", leaves_too_soon.name)
        return Feedback("wrong", f"{found} {self.nudge}")


def win_back_losses(
    leaves_when_ahead: bool = True, most_lost: int = BANKROLL
) -> Callable[[bac.Past], object]:
    def system(past: bac.Past) -> object:
        if (leaves_when_ahead and past.gain > 0) or -past.gain >= most_lost:
            return None
        return "player", max(past.minimum - past.gain, past.minimum)

    return system


def chance_of_losing() -> Fraction:
    """The lesson's q: the chance that a Player bet loses, given that the round is not a tie."""
    odds = bac.exact_odds()
    return Fraction(odds.banker / (1 - odds.tie))


def bets_needed() -> int:
    return next(bets for bets in count(1) if chance_of_losing() ** bets <= Fraction(1, 100))


def doubling(bets: int) -> list[int]:
    return [FIRST_STAKE * 2**k for k in range(bets)]


def ladder_gain(stakes: list[int], q: Fraction) -> Fraction:
    return sum((stake * q**k * (1 - 2 * q) for k, stake in enumerate(stakes)), Fraction(0))


def ladder_without_ruin(stakes: list[int], q: Fraction) -> Fraction:
    return ladder_gain(stakes, q) + q ** len(stakes) * sum(stakes)


def ladder_without_earlier_losses(stakes: list[int], q: Fraction) -> Fraction:
    wins = sum(stake * q**k * (1 - q) for k, stake in enumerate(stakes))
    return wins - q ** len(stakes) * sum(stakes)


def ladders() -> list[tuple[list[int], Fraction]]:
    rng = random.Random(8)
    cases = [
        ([10], Fraction(3, 5)),
        ([10, 20], Fraction(3, 5)),
        ([10, 30, 50], Fraction(2, 3)),
        ([5, 5, 5, 5], Fraction(1, 2)),
    ]
    for length in range(1, 9):
        for _ in range(5):
            stakes = [rng.randint(1, 300) for _ in range(length)]
            cases.append((stakes, Fraction(rng.randint(1, 19), 20)))
    return cases


def doubling_loss(bets: int) -> Fraction:
    return -ladder_gain(doubling(bets), chance_of_losing())


def chance_of_target(stake: int) -> Fraction:
    """The chance that flat bets on Player turn 100 chips into 200."""
    q = chance_of_losing()
    return 1 / (1 + (q / (1 - q)) ** (100 // stake))


def staked_for_target(stake: int) -> float:
    loss = 100 * (1 - 2 * chance_of_target(stake))
    return float(loss / bac.exact_odds().house_edge("player"))


def expected_girls() -> Fraction:
    return sum((chance * family.count("G") for family, chance in FAMILIES.items()), Fraction(0))


def expected_children() -> Fraction:
    return sum((chance * len(family) for family, chance in FAMILIES.items()), Fraction(0))


PREDICTIONS = {
    "08.A": Prediction(
        lambda: 1 - (1 - chance_of_losing() ** 5) ** 30,
        lambda: (
            f"You avoid ruin on one evening with chance {float(1 - chance_of_losing() ** 5):.2%}. "
            "The chance of avoiding it on all thirty is that number to the power 30, which is "
            f"{float(1 - chance_of_losing() ** 5) ** 30:.1%}. One ruin costs 310 chips, which is "
            "more than you gain from thirty wins."
        ),
        form=".1%",
    ),
    "08.B": Prediction(
        lambda: doubling_loss(10),
        lambda: (
            f"That is {float(doubling_loss(10) / doubling_loss(5)):.1f} times the expected loss "
            "with five bets. Her chance of ruin is divided by "
            f"{float(chance_of_losing()) ** -5:.0f}, but her loss in a ruin is multiplied by "
            f"{sum(doubling(10)) // sum(doubling(5))}. Each extra stake is one more bet that she "
            "may make, and each bet has an expected loss."
        ),
        form=".2f",
    ),
    "08.C": Prediction(
        lambda: chance_of_target(1),
        lambda: (
            f"His expected total staked is {staked_for_target(1):,.0f} chips. For the bettor who "
            f"stakes everything at once, it is {staked_for_target(100):,.0f}, including ties. The "
            "house edge is the same for both, so his expected loss is much larger."
        ),
        form=".1%",
    ),
}

EXERCISES = {
    "08.1": Quantity(
        lambda: sum(doubling(bets_needed())),
        title="nearly certain",
        praise="You risk all of those chips to win 10.",
        slips=[
            Slip(
                "one bet too many",
                lambda: sum(doubling(bets_needed() + 1)),
                "That is enough, but a smaller bankroll is enough too. Did you count a tie as a "
                "loss? A tie returns the stake, so use q.",
            ),
            Slip(
                "one bet too few",
                lambda: sum(doubling(bets_needed() - 1)),
                "With that bankroll, the chance of ruin is still more than one in a hundred.",
            ),
            Slip(
                "earlier stakes forgotten",
                lambda: doubling(bets_needed())[-1],
                "That is only the last stake. You must also pay for all the stakes before it.",
            ),
            Slip(
                "next stake given for the sum",
                lambda: doubling(bets_needed() + 1)[-1],
                "That is a little more than you need. Write down the stakes, and add them up.",
            ),
            Slip(
                "bets given for chips",
                bets_needed,
                "That is the number of bets. How many chips do they need in total?",
            ),
        ],
    ),
    "08.1b": Function(
        lambda: ladder_gain,
        title="any ladder",
        cases=ladders,
        within=1e-9,
        praise="Now try some ladders of your own, with q = 0.5068.",
        slips=[
            Slip(
                "ruin forgotten",
                lambda: ladder_without_ruin,
                "You have included only the evenings that end with a win. Also include the "
                "evening on which every bet loses.",
            ),
            Slip(
                "earlier losses forgotten",
                lambda: ladder_without_earlier_losses,
                "When a later bet wins, subtract the stakes that were lost before it.",
            ),
            Slip(
                "gain and loss confused",
                lambda: lambda stakes, q: -ladder_gain(stakes, q),
                "That is the expected loss. The expected gain has the opposite sign.",
            ),
            Slip(
                "q used for a win",
                lambda: lambda stakes, q: ladder_gain(stakes, 1 - q),
                "q is the chance of losing a bet. The chance of winning is 1 - q.",
            ),
        ],
    ),
    "08.2": Quantity(
        lambda: STAKED * bac.exact_odds().house_edge("banker"),
        within=1,
        title="a secret system",
        praise="You did not need to know the system.",
        slips=[
            Slip(
                "edge charged on the bankroll",
                lambda: BROUGHT * bac.exact_odds().house_edge("banker"),
                "You have used her bankroll. The house edge applies to a chip every time that "
                "she stakes it.",
            ),
            Slip(
                "commission forgotten",
                lambda: (
                    STAKED * bac.exact_odds(bac.Rules(banker_commission=0)).house_edge("banker")
                ),
                "A negative loss is a gain. Include the commission on a winning Banker bet.",
            ),
            Slip(
                "wrong bet",
                lambda: STAKED * bac.exact_odds().house_edge("player"),
                "That uses the house edge of the Player bet. She bets on Banker.",
            ),
            Slip(
                "ties dropped",
                lambda: STAKED * bac.exact_odds().house_edge("banker", lambda r: r.winner != "tie"),
                "You have left out the ties. The total staked includes stakes that a tie returned.",
            ),
            Slip(
                "edge and gain confused",
                lambda: STAKED * bac.exact_odds().expectation("banker"),
                "That is the expected gain. The expected loss has the opposite sign.",
            ),
        ],
    ),
    "08.3": Quantity(
        lambda: expected_girls() / expected_children(),
        title="stop at a girl",
        praise="A rule for stopping cannot change the chance of a girl at any birth.",
        slips=[
            Slip(
                "ratios averaged",
                lambda: sum(p * family.count("G") / len(family) for family, p in FAMILIES.items()),
                "That is the average of the families' shares. It gives a family of one child as "
                "much weight as a family of three. Divide the expected number of girls by the "
                "expected number of children.",
            ),
            Slip(
                "families counted for children",
                expected_girls,
                "That is the expected number of girls in a family. Now find the expected number "
                "of children.",
            ),
            Slip(
                "families taken as equally likely",
                lambda: Fraction("".join(FAMILIES).count("G"), len("".join(FAMILIES))),
                "Did you count each of the four kinds of family once? They are not equally likely.",
            ),
        ],
    ),
    "08.4": WinningSystem(
        win_back_losses,
        title="a system of your own",
        praise="It ends ahead on enough evenings.",
        nudge=(
            "Go home as soon as you are ahead. While you are behind, bet on Player, and stake "
            "just enough for one win to put you ahead, and no more."
        ),
        slips=[
            Slip(
                "continues when ahead",
                lambda: win_back_losses(leaves_when_ahead=False),
                "It never chooses to go home, so it can lose what it has won. Return None as "
                "soon as you are ahead.",
            ),
            Slip(
                "leaves when not ahead",
                lambda: win_back_losses(most_lost=150),
                "It sometimes goes home when it is not ahead, although it could still bet. "
                "Return None only when past.gain is more than 0. A function that reaches no "
                "return also gives None, so check what yours does when past.gain is 0.",
            ),
        ],
    ),
}
