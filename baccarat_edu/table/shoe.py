"""A table's shoe: the burn, the cut card, and what its next round is worth."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from ..game.bets import Bet
from ..game.cards import Card, Cards, Hand
from ..game.errors import BaccaratError
from ..game.numbers import Amount, Exact
from ..game.round import Round
from ..game.rules import Rules
from ..game.settings import MAX_CARDS_IN_A_ROUND
from ..game.shoe import Seed, cards_to_burn, deal, play_from_top, shuffled
from ..odds.composition import Composition
from ..odds.exact import Odds
from ..odds.open_cards import TooManyCombinations


@dataclass(frozen=True)
class Shoe:
    """The source of a table's cards. It never changes: dealing gives another Shoe.

    With a cut card, `order` is the whole shuffle and `position` the next card in it.
    Without one, every round has a shuffle of its own, and `order` is empty.
    """

    rules: Rules
    seed: Seed
    number: int = 1
    order: tuple[Card, ...] = ()
    position: int = 0

    def __post_init__(self) -> None:
        if self.rules.cut_card and not self.order:
            vars(self)["order"] = tuple(shuffled(self.rules, self.seed, self.number))
            vars(self)["position"] = 1 + self.burnt

    @property
    def burnt(self) -> int:
        """How many cards were put aside unseen. The first card's value sets the number."""
        return cards_to_burn(self.order[0])

    @property
    def cards_left(self) -> int:
        return len(self.order) - self.position

    @property
    def last_round(self) -> bool:
        """Whether the cut card is out, so that a shuffle follows the next round."""
        return self.cards_left <= (self.rules.cut_card or 0)

    def unseen_cards(self) -> tuple[Card, ...]:
        """The cards that have not been shown, the burnt ones among them."""
        return self.order[1 : 1 + self.burnt] + self.order[self.position :]

    def next_round(self, typed: Cards | None = None) -> tuple[Round, "Shoe"]:
        """The next round, of the shoe's own cards or the typed ones, and the shoe after it."""
        rules, order = self.rules, self.order
        if typed is None:
            source = order[self.position :] or shuffled(rules, self.seed, self.number)
            dealt = play_from_top(list(islice(source, MAX_CARDS_IN_A_ROUND)), rules)
        else:
            dealt = deal(typed, rules=rules)
            order = order and self._with_on_top(dealt.cards)
        if self.last_round:
            return dealt, Shoe(rules, self.seed, self.number + 1)
        return dealt, Shoe(rules, self.seed, self.number, order, self.position + dealt.card_count)

    def _with_on_top(self, hand: Hand) -> tuple[Card, ...]:
        order = list(self.order)
        # Cards with a suit choose first, so that one without cannot take their last copy.
        wanted = sorted(enumerate(hand, self.position), key=lambda each: each[1].suit is None)
        free = [*range(self.position, len(order)), *range(1, 1 + self.burnt)]
        for position, card in wanted:
            for found in free:
                if order[found].rank == card.rank and card.suit in (None, order[found].suit):
                    break
            else:
                raise BaccaratError(f"No {card} is left in this shoe. Choose another card.")
            order[position], order[found] = order[found], order[position]
            free.remove(position)
        return tuple(order)


class Prices:
    """The odds of a shoe's next round and the value of each bet, worked out once, when asked."""

    def __init__(self, shoe: Shoe) -> None:
        self._shoe = shoe
        self._values: dict[str, Exact | None] = {}

    @cached_property
    def odds(self) -> Odds:
        rules = self._shoe.rules
        if rules.cut_card:
            return Odds(rules, Composition.of_cards(self._shoe.unseen_cards()))
        return Odds(rules, Composition.of(rules))

    def expected(self, bet: Bet, stake: Amount) -> Amount | None:
        """The expected gain, or None if the bet reads too much of the cards to be priced."""
        if bet.name not in self._values:
            try:
                self._values[bet.name] = self.odds.expectation(bet)
            except TooManyCombinations:
                self._values[bet.name] = None
        value = self._values[bet.name]
        return None if value is None else Amount(stake * value)
