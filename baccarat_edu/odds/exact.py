"""Exact odds: any event, quantity or bet, for any shoe."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from ..game.bets import AnyBet, MainGain, as_bet, is_built_in, shares_of
from ..game.cards import UNSEEN, Cards, Hand, cards_or_unseen
from ..game.display import Displayable
from ..game.errors import BaccaratError
from ..game.labels import Winner
from ..game.numbers import ConstantExact, ConstantPercent, Exact, Percent, true_or_false
from ..game.round import Round
from ..game.rules import STANDARD, Rules, rules_or_standard
from ..game.settings import MAX_CARDS_IN_A_ROUND
from ..game.shoe import check_in_shoe
from ..game.undecided import Undecided, attempt
from .cases import cases
from .composition import Composition
from .distribution import Distribution
from .enumeration import Tally, probability, tally
from .pairs import space_for_built_in_bets
from .polynomial import built_in_polynomials, evaluate, winner_polynomials
from .spaces import RoundFunction, as_event, as_number, as_quantity, tally_for
from .tree import Tree, path_of
from .weights import case_weights_after, totals_by

if TYPE_CHECKING:
    import pandas as pd

ATTRIBUTES = (
    *("player_start", "banker_start", "player_drew", "banker_drew", "player_third"),
    *("banker_third", "player_total", "banker_total", "winner", "natural", "card_count"),
)
_PAIRS = ("player_pair", "banker_pair")
_EACH_WINNER = [Round(STANDARD, *pair, None, None) for pair in [(0, 9), (9, 0), (9, 9)]]


class Odds(Displayable):
    """The exact odds of one round, as `exact_odds` returns them.

    An event, and a condition `given`, is a function from a `Round` to True or False. A bet is a
    name, a `Bet`, a function from a round to its net gain, or a dict of bets and their stakes.

    Attributes:
        banker, player, tie: The chance of that result.
        counts, total: In ordered six-card sequences, or in their completions after `dealt`.
        shoe: The count of each value, 0 to 9, before the round. An endless shoe gives proportions.

    >>> odds = exact_odds()
    >>> odds.counts["tie"], odds.total
    (83552962932288, 878869206895680)
    """

    def __init__(self, rules: Rules, shoe: Composition, dealt: Hand | None = None) -> None:
        self.rules, self.dealt = rules, dealt or Hand()
        self.shoe, self._shoe = shoe.values, shoe
        if dealt:
            so_far = shoe.ways_to_deal(dealt)
            weights = case_weights_after(shoe, dealt)
            counts = [wins // so_far for wins in totals_by(cases(rules).winner, weights, 3)]
        else:
            counts = evaluate(winner_polynomials(cases(rules)), shoe)
        self.counts = dict(zip(Winner.spellings, counts, strict=True))
        self.total = sum(counts)
        self.banker, self.player, self.tie = (Percent(count, self.total) for count in counts)

    def probability(self, event: RoundFunction, given: RoundFunction | None = None) -> Percent:
        """The chance of an event.

        >>> exact_odds().probability(lambda r: r.player_start == 0)
        14.7168% (595/4043)
        """
        answers = self._tally(as_event(event, "An event"), given)
        chance = probability(bool, list(answers.items()))  # each answer stands for its rounds
        return ConstantPercent(chance) if chance in (0, 1) else Percent(chance)

    def distribution(self, quantity: AnyBet, given: RoundFunction | None = None) -> Distribution:
        """The chance of each value of a function of a round, or of each gain of a bet.

        >>> exact_odds(Rules(decks=1)).distribution(lambda r: r.cards[0].suit)["♥"]
        25.0000% (1/4)
        """
        if callable(quantity):
            weights = self._tally(as_quantity(quantity, "A quantity"), given)
        else:
            weights = {Exact(gain): weight for gain, weight in self._gains(quantity, given).items()}
        found = Distribution.of(weights)
        found._source = self, given is not None
        return found

    def expectation(self, quantity: AnyBet, given: RoundFunction | None = None) -> Exact:
        """The mean of a function of a round, or of a bet's gain per unit staked.

        >>> f"{exact_odds().expectation(lambda r: r.card_count):.3f}"
        '4.939'
        """
        if not isinstance(quantity, Mapping):
            gains = self._gains(quantity, given)
            return (Exact if len(gains) > 1 else ConstantExact)(_moment(gains, 1))
        # Means add, and each bet alone is far quicker to count than all of them together.
        shares = shares_of(quantity)
        means = {bet: self.expectation(as_bet(bet, self.rules), given) for bet in shares}
        kind = ConstantExact if set(map(type, means.values())) == {ConstantExact} else Exact
        return kind(sum(shares[bet] * means[bet] for bet in shares))

    def house_edge(self, bet: AnyBet, given: RoundFunction | None = None) -> Percent:
        """The mean loss per unit staked. It is negative if the bettor has the advantage.

        >>> f"{exact_odds().house_edge({'banker': 10, 'tie': 1}):.4%}"
        '2.2724%'
        """
        mean = self.expectation(as_bet(bet, self.rules) if callable(bet) else bet, given)
        return ConstantPercent(-mean) if isinstance(mean, ConstantExact) else Percent(-mean)

    def variance(self, bet: AnyBet, given: RoundFunction | None = None) -> Exact:
        """The variance of a bet's gain per unit staked. A returned stake is a gain of 0."""
        gains = self._gains(bet, given)
        variance = _moment(gains, 2) - _moment(gains, 1) ** 2
        return Exact(variance) if variance else ConstantExact(0)

    def tree(self, /, *levels: str, given: RoundFunction | None = None, **named: Any) -> Tree:
        """A probability tree. Each level is an attribute of a round, or name=function.

        >>> exact_odds().tree("natural", "winner").leaves[True, "tie"]
        1.7853% (1152334/64546495)
        """
        return Tree((*levels, *named), self.distribution(path_of(levels, named), given))

    def outcomes(self, pairs: bool = False) -> "pd.DataFrame":
        """A row for every possible round, split by `player_pair` and `banker_pair` if `pairs`.

        It has the round's attributes, `probability`, and `weight`: its exact number of sequences.

        >>> exact_odds().outcomes().groupby("winner")["weight"].sum()["tie"]
        83552962932288
        """
        import pandas as pd

        names = [*ATTRIBUTES, *(_PAIRS if true_or_false(pairs, "pairs") else ())]
        found = self._tally(as_quantity(attrgetter(*names), "A row"), None)
        whole = sum(found.values())
        return pd.DataFrame(list(found), columns=names).assign(
            weight=pd.Series([each * self.total // whole for each in found.values()], dtype=object),
            probability=[each / whole for each in found.values()],
        )

    def scores(self) -> "pd.DataFrame":
        """The probability of each pair of final totals, with Player's down and Banker's across."""
        import pandas as pd

        chances = self.distribution(lambda r: (r.player_total, r.banker_total))
        return pd.DataFrame(
            [[float(chances.get((row, column), 0)) for column in range(10)] for row in range(10)],
            index=pd.RangeIndex(10, name="player_total"),
            columns=pd.RangeIndex(10, name="banker_total"),
        )

    def _tally(self, quantity: RoundFunction, given: RoundFunction | None) -> Tally:
        """The weight of each answer, in the rounds that meet the condition."""
        if given is None:
            return tally_for(quantity, self.rules, self._shoe, self.dealt)
        condition = as_event(given, "A condition")
        both = self._tally(lambda r: (quantity(r),) if condition(r) else None, None)
        if None not in both:  # a plain warn() would say this only the first time
            warnings.warn_explicit("The condition is always true.", UserWarning, "given=", 1)
        if answers := {answer[0]: weight for answer, weight in both.items() if answer}:
            return answers
        raise BaccaratError(
            "The condition is impossible with these rules and this shoe, so nothing has a "
            "probability given it. Check the function passed as given=."
        )

    def _gains(self, bet: AnyBet, given: RoundFunction | None) -> dict[Fraction, int]:
        if isinstance(bet, str) and str(bet) in ATTRIBUTES:
            raise BaccaratError(f"{bet!r} is not a bet. For that quantity, write lambda r: r.{bet}")
        gain = bet if callable(bet) else as_bet(bet, self.rules).gain
        polynomials = partial(built_in_polynomials, gain)
        if not is_built_in(gain) or given is not None or self.dealt:
            answers = self._tally(as_quantity(gain, "A quantity", for_a_mean=True), given)
        elif isinstance(gain, MainGain) and not gain.rules.special_payout:  # only the winner counts
            answers = tally(gain, list(zip(_EACH_WINNER, self.counts.values(), strict=True)))
        elif isinstance(fast := attempt(polynomials, self.rules), Undecided):
            answers = tally(gain, space_for_built_in_bets(self.rules, self._shoe))
        else:
            answers = dict(zip(fast[0], evaluate(fast[1], self._shoe), strict=True))
        weights: dict[Fraction, int] = defaultdict(int)
        for answer, weight in answers.items():
            weights[as_number(answer)] += weight
        return {value: weight for value, weight in weights.items() if weight}


def exact_odds(
    rules: Rules | None = None, shoe: Iterable[int] | None = None, dealt: Cards | None = None
) -> Odds:
    """Enumerate a round exactly.

    Args:
        shoe: Ten counts, for the values 0 to 9, in place of the rules' decks: a list, or a dict or
            Series by value. Such a shoe has no ranks or suits.
        dealt: The round's first cards, in the order that they left the shoe. A ? is unseen.

    >>> f"{exact_odds(dealt='? 9').banker:.2%}"  # Banker's first card is a 9
    '56.96%'
    """
    rules = rules_or_standard(rules)
    hand = Hand() if dealt is None else cards_or_unseen(dealt)
    if len(hand) > MAX_CARDS_IN_A_ROUND:
        raise BaccaratError(
            f"A round has six cards at most, and dealt has {len(hand)}. "
            "To take out the cards of earlier rounds, give shoe= the counts that are left."
        )
    if shoe is None:
        check_in_shoe(Hand(card for card in hand if card != UNSEEN), rules)
    return Odds(rules, Composition.of(rules, shoe), hand)


def _moment(weights: dict[Fraction, int], power: int) -> Fraction:
    weighted = sum((value**power * weight for value, weight in weights.items()), Fraction(0))
    return weighted / sum(weights.values())
