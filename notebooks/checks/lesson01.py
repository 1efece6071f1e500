"""Playing baccarat."""

from fractions import Fraction
from math import comb

import baccarat_edu as bac
from baccarat_edu.course.marking import Choice, Exercise, Members, Prediction, Quantity, Slip

ON_BANKER, ON_TIE = Fraction(2), Fraction(1, 2)
COMMISSION = Fraction(5, 100)
TICKET = (7, 3, 9, 0, 8, 6)


def gain(on_banker: Fraction, on_tie: Fraction) -> Fraction:
    """The gain from these stakes, in a round that Banker wins."""
    table = bac.Table(bankroll=100)
    table.bet("banker", on_banker)
    table.bet("tie", on_tie)
    table.deal("K 4 7 5")
    return Fraction(table.balance - 100)


EXERCISES: dict[str, Exercise] = {
    "01.1": Choice(
        lambda: [bac.total(hand) for hand in ("7 8", "Q 6", "9 J 4")],
        title="three totals",
        praise="Add the values and keep the last digit.",
        nudge="Check each total: add the values, and keep the last digit. Give the three totals "
        "in a list, in the order of the hands.",
        slips=[
            Slip(
                "tens digit kept",
                lambda: [7 + 8, 6, 9 + 4],
                "Those are the sums. A total is only the last digit of the sum.",
            ),
            Slip(
                "faces counted as 10, and tens digit kept",
                lambda: [7 + 8, 10 + 6, 9 + 10 + 4],
                "Every face is worth 0, and a total is only the last digit of the sum.",
            ),
            Slip(
                "faces counted as 11, 12 and 13",
                lambda: [(7 + 8) % 10, (12 + 6) % 10, (9 + 11 + 4) % 10],
                "A jack is not worth 11, and a queen is not worth 12. Every face is worth 0.",
            ),
        ],
    ),
    "01.2": Members(
        lambda: ["a", "c", "e"],
        title="find the naturals",
        praise="Each of those has two cards, and a total of 8 or 9.",
        nudge="Find the total of each hand, and count its cards. An ace is worth 1, and a ten 0. "
        'Write only the letters, each in its own quotation marks, as in ["b", "d"].',
        slips=[
            Slip(
                "three-card natural",
                lambda: ["a", "b", "c", "e"],
                "One of those hands has three cards, and a natural has only two.",
            ),
            Slip(
                "tens digit kept",
                lambda: ["a", "e"],
                "One is missing. A total is the last digit of the sum. "
                "What is the total of two nines?",
            ),
            Slip("only 9 is a natural", lambda: ["e"], "A total of 8 is a natural too."),
        ],
    ),
    "01.3": Quantity(
        lambda: gain(ON_BANKER, ON_TIE),
        title="two bets in one round",
        praise="The Banker bet wins its payment minus the commission, and the Tie bet loses.",
        slips=[
            Slip(
                "commission forgotten",
                lambda: ON_BANKER - ON_TIE,
                "The house keeps a commission on what the Banker bet wins.",
            ),
            Slip(
                "commission taken from both bets",
                lambda: (ON_BANKER - ON_TIE) * (1 - COMMISSION),
                "Take the commission from the Banker bet's payment first. Then subtract the loss.",
            ),
            Slip(
                "commission taken from the stake too",
                lambda: gain(ON_BANKER, ON_TIE) - ON_BANKER * COMMISSION,
                "The commission is 5% of what the bet wins. All of the stake is returned.",
            ),
            Slip(
                "commission on one chip only",
                lambda: ON_BANKER - COMMISSION - ON_TIE,
                "The commission is 5% of all that the Banker bet wins, and it wins 2 chips.",
            ),
            Slip(
                "stake counted as profit",
                lambda: gain(ON_BANKER, ON_TIE) + ON_BANKER,
                "The stake on Banker is returned, but it was already yours. It is not a gain.",
            ),
            Slip(
                "chips received given for the gain",
                lambda: gain(ON_BANKER, ON_TIE) + ON_BANKER + ON_TIE,
                "That is what the dealer gives you. Subtract the two stakes that you put down.",
            ),
            Slip(
                "losing bet forgotten",
                lambda: ON_BANKER * (1 - COMMISSION),
                "That is the gain from the Banker bet only. What happened to the stake on Tie?",
            ),
        ],
    ),
    "01.4": Quantity(
        lambda: -sum(TICKET) % 10,
        title="a check digit",
        praise="If any one digit is now typed wrongly, the sum no longer ends in 0.",
        slips=[
            Slip(
                "total given for its complement",
                lambda: sum(TICKET) % 10,
                "That is the last digit of the sum of the six digits. "
                "What must you add so that the sum ends in 0?",
            ),
            Slip(
                "sum given for the digit",
                lambda: sum(TICKET),
                "That is the sum of the six digits. Which digit must you add so that it ends in 0?",
            ),
        ],
    ),
}


def loss_on_both_hands(stake: int, rounds: int) -> Fraction:
    odds = bac.exact_odds()
    return rounds * stake * (odds.house_edge("player") + odds.house_edge("banker"))


def profit_on_tie(rounds: int) -> float:
    """The chance of a profit. Each tie adds nine chips, so over a ninth of the rounds must tie."""
    tie = float(bac.exact_odds().tie)
    too_few = range(rounds // 9 + 1)
    return 1 - sum(comb(rounds, k) * tie**k * (1 - tie) ** (rounds - k) for k in too_few)


PREDICTIONS = {
    "01.A": Prediction(
        lambda: loss_on_both_hands(stake=5, rounds=100),
        lambda: (
            "When Player wins, one bet gains what the other bet loses. In a tie, both stakes are "
            "returned. When Banker wins, the bettor loses the commission of "
            f"{float(5 * COMMISSION):.2f}. That happens in about "
            f"{100 * bac.exact_odds().banker:.0f} of every hundred rounds. "
            "No round can give this bettor a profit."
        ),
        form=".1f",
    ),
    "01.B": Prediction(
        lambda: profit_on_tie(1000),
        lambda: (
            f"One evening ends with a profit with probability {profit_on_tie(40):.0%}. For a "
            "profit, more than one round in 9 must be a tie. On average, only one round in "
            f"{1 / bac.exact_odds().tie:.1f} is a tie. In forty rounds, a little luck gives enough "
            "extra ties. A thousand rounds need many more extra ties, and that is much less likely."
        ),
        form=".1%",
    ),
}
