"""A bet that reads card values at most, as a table of its gains."""

import numpy as np
from numpy.typing import NDArray

from ..analysis.examples import card_worth
from ..game.bets import Bet
from ..game.cards import Hand
from ..game.rules import Rules
from ..game.settings import MOST_CARDS_IN_A_ROUND
from ..game.shoe import play_typed
from ..game.undecided import Undecided, attempt
from ..odds.cases import Floats, cases, distinct_rounds
from ..odds.polynomial import gain_polynomials, terms
from .dealing import CASE_OF_CODE, Batch, values_of

_SIX = MOST_CARDS_IN_A_ROUND
_PLACE_VALUES = 10 ** np.arange(_SIX)[::-1]  # six values, read as the digits of one number


class GainTable:
    """`polynomial` is the total of the bet's gains over a shoe's sequences."""

    def __init__(self, bet: Bet, rules: Rules) -> None:
        by_round = attempt(list, map(bet.gain, distinct_rounds(rules)))
        self._reads_cards = isinstance(by_round, Undecided)
        if self._reads_cards:
            values = np.indices((10,) * _SIX, dtype=np.int8).reshape(_SIX, -1)
            self._gains = _gains_by_values(bet, rules, values)
            place = (_SIX + 1) ** np.arange(10)
            term = np.searchsorted(terms().exponents @ place, sum(place[row] for row in values))
            self.polynomial: Floats = np.bincount(term, self._gains).astype(np.float64)
        else:
            self._gains = np.array(by_round, dtype=float)[cases(rules).round_index][CASE_OF_CODE]
            gains, polynomials = gain_polynomials(bet.gain, rules)
            self.polynomial = np.einsum("g,gt->t", np.array(gains, dtype=float), polynomials)

    def gains_in(self, batch: Batch) -> Floats:
        places = _PLACE_VALUES @ values_of(batch.cards()) if self._reads_cards else batch.codes
        return self._gains[places]


def _gains_by_values(bet: Bet, rules: Rules, values: NDArray[np.int8]) -> Floats:
    """The gain for each of the million orders of six values. Undealt cards cost no calls."""
    parts = [(values[0] + values[2]) % 10, (values[1] + values[3]) % 10, values[4], values[5]]
    count = cases(rules).card_count[_PLACE_VALUES[2:] @ parts]
    orders = np.arange(10**_SIX)
    distinct, inverse = np.unique(orders - orders % 10 ** (_SIX - count), return_inverse=True)
    cards = {str(value): card_worth(value) for value in range(10)}
    gains = [
        float(bet.gain(play_typed(Hand(map(cards.__getitem__, f"{order:06}"[:dealt])), rules)))
        for order, dealt in zip(distinct.tolist(), count[distinct].tolist(), strict=True)
    ]
    table: Floats = np.array(gains)[inverse]
    return table
