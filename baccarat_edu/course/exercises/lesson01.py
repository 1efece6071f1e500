"""Playing baccarat."""

from fractions import Fraction

from ...game.bets import bet_named
from ...game.cards import RANKS, cards, total
from ...game.rules import NATURAL, STANDARD, Rules
from ...game.shoe import deal
from ..marking import Choice, Exercise, Members, Quantity, Slip

_TO_TOTAL = ("7 8", "Q 6", "9 J 4")
_TO_SORT = {"a": "K 8", "b": "4 2 3", "c": "9 9", "d": "A 10", "e": "5 4"}
_STAKES = {"banker": Fraction(2), "tie": Fraction(1, 2)}
_TICKET = (7, 3, 9, 0, 8, 6)


def _gain(rules: Rules = STANDARD, bets: tuple[str, ...] = tuple(_STAKES)) -> Fraction:
    dealt = deal("K 4 7 5")
    return sum((_STAKES[bet] * bet_named(bet, rules).gain(dealt) for bet in bets), Fraction(0))


def _hands(totals: range, most_cards: int = 2) -> list[str]:
    return [
        letter
        for letter, hand in _TO_SORT.items()
        if total(hand) in totals and len(cards(hand)) <= most_cards
    ]


EXERCISES: dict[str, Exercise] = {
    "01.1": Choice(
        lambda: [total(hand) for hand in _TO_TOTAL],
        praise="Add the values and keep the last digit.",
        nudge="Give three totals in a list, in the order of the hands. The hint works one through.",
        slips=[
            Slip(
                "tens digit kept",
                lambda: [sum(card.value for card in cards(hand)) for hand in _TO_TOTAL],
                "Those are the sums. A total is only the last digit of the sum.",
            ),
            Slip(
                "faces counted as 11, 12 and 13",
                lambda: [
                    sum(RANKS.index(card.rank) + 1 for card in cards(hand)) % 10
                    for hand in _TO_TOTAL
                ],
                "A jack is not 11, nor a queen 12: every face counts 0.",
            ),
        ],
    ),
    "01.2": Members(
        lambda: _hands(range(NATURAL, 10)),
        praise="Two cards, and a total of 8 or 9.",
        slips=[
            Slip(
                "three-card natural",
                lambda: _hands(range(NATURAL, 10), most_cards=3),
                "One of those took three cards, and a natural has only two.",
            ),
            Slip("only 9 is a natural", lambda: _hands(range(9, 10)), "An 8 is a natural too."),
        ],
    ),
    "01.3": Quantity(
        _gain,
        praise="The Banker bet wins, less its commission, and the Tie bet is lost.",
        slips=[
            Slip(
                "commission forgotten",
                lambda: _gain(Rules(banker_commission=0)),
                "The house keeps a commission on what the Banker bet wins.",
            ),
            Slip(
                "stake counted as profit",
                lambda: _gain() + _STAKES["banker"],
                "The stake on Banker comes back to you, but it was yours already: it is no gain.",
            ),
            Slip(
                "losing bet forgotten",
                lambda: _gain(bets=("banker",)),
                "That is the Banker bet alone. What became of the chips on Tie?",
            ),
        ],
    ),
    "01.4": Quantity(
        lambda: -sum(_TICKET) % 10,
        praise="Mistype any one digit now, and the sum no longer ends in 0.",
        slips=[
            Slip(
                "total given for its complement",
                lambda: sum(_TICKET) % 10,
                "That is the last digit of the sum so far. What must be added to make it 0?",
            ),
        ],
    ),
}
