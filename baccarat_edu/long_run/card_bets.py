"""A table of the gains of a bet that may read card values, but not ranks or suits."""

from functools import reduce

import numpy as np

from ..analysis.examples import card_worth
from ..game.bets import Bet
from ..game.round import play
from ..game.rules import Rules
from ..game.settings import MAX_CARDS_IN_A_ROUND
from ..game.undecided import Undecided, attempt
from ..odds.cases import Floats, cases, distinct_rounds
from ..odds.polynomial import PLACE, coefficients, terms
from .dealing import CASE_OF_CODE, Batch, values_of

_SIX = MAX_CARDS_IN_A_ROUND
_PLACE_VALUES = 10 ** np.arange(_SIX)[::-1]  # six values, read as the digits of one number


class GainTable:
    """`polynomial` is the total of the bet's gains over a shoe's sequences."""

    def __init__(self, bet: Bet, rules: Rules) -> None:
        by_round = attempt(list, map(bet.gain, distinct_rounds(rules)))
        self._reads_cards = isinstance(by_round, Undecided)
        if self._reads_cards:
            self._gains = _gains_by_values(bet, rules)
            term = np.searchsorted(terms().codes, reduce(np.add.outer, [PLACE] * _SIX).ravel())
            self.polynomial: Floats = np.bincount(term, self._gains).astype(np.float64)
        else:
            by_case = np.array(by_round, dtype=float)[cases(rules).round_index]
            self._gains = by_case[CASE_OF_CODE]
            gains, labels = np.unique(by_case, return_inverse=True)
            self.polynomial = np.einsum("g,gt->t", gains, coefficients(labels, len(gains)))

    def gains_in(self, batch: Batch) -> Floats:
        indexes = _PLACE_VALUES @ values_of(batch.cards()) if self._reads_cards else batch.codes
        return self._gains[indexes]


def _gains_by_values(bet: Bet, rules: Rules) -> Floats:
    """The gain for each of the million orders of six values."""
    cards = {str(value): card_worth(value) for value in range(10)}
    gains, order = np.empty(10**_SIX), 0
    while order < len(gains):
        six = [cards[digit] for digit in f"{order:06}"]
        dealt = play([card.value for card in six], rules, six)
        alike = 10 ** (_SIX - dealt.card_count)  # they differ only in cards that are not dealt
        gains[order : order + alike] = float(bet.gain(dealt))
        order += alike
    return gains
