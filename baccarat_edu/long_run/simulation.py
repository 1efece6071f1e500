"""Dealing millions of rounds, to set what happens beside the exact odds."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, partial
from statistics import NormalDist
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ..analysis.explain import under_rules
from ..game.bets import AnyBet, as_bet
from ..game.cards import RANKS
from ..game.display import Displayable
from ..game.errors import BaccaratError, counted, one_of
from ..game.labels import WINNERS, Winner
from ..game.numbers import CONSTANT, ConstantPercent, Percent, whole_number
from ..game.rules import Rules, rules_or_standard
from ..game.shoe import Seed, seed_or_random
from ..game.undecided import Undecided, attempt
from ..odds.cases import NO_CARD, Integers, cases
from ..odds.enumeration import Space, Tally, tally
from ..odds.exact import Odds, exact_odds
from ..odds.open_cards import TooManyCombinations
from ..odds.progress import progress_bar
from ..odds.spaces import RoundFunction, as_event
from ..odds.weights import totals_by
from .dealing import CASE_OF_CODE, CODES, code_table, rounds_of, rounds_with_cards

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

MAX_ROUNDS = 10**11
MAX_ROUNDS_IN_A_HISTORY = 5_000_000
MAX_PARTS = 100
_POINTS = 150  # on a line of running shares
WINNER_NAMES = np.array(Winner.spellings, dtype=object)  # to fill a column of text
Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate(Displayable):
    """What some simulated rounds showed, beside the exact value.

    Attributes:
        estimate: The share or the mean that was seen. NaN if there were no rounds.
        low: The lower end of its 95% interval, or NaN if these rounds cannot give one.
        high: The upper end.
        exact: The exact value, or None if the question is too large to enumerate.
        rounds: How many rounds it rests on.

    >>> tie = simulate(100_000, seed=1).tie
    >>> f"{tie.exact:.2%}, estimated to within {tie.high - tie.estimate:.1%}"
    '9.51%, estimated to within 0.2%'
    """

    estimate: float
    low: float
    high: float
    exact: Percent | None
    rounds: int

    def __repr__(self) -> str:
        exact = "too large to enumerate" if self.exact is None else f"exactly {self.exact:.4%}"
        if isinstance(self.exact, ConstantPercent):
            exact += f" ({CONSTANT})"
        if not self.rounds:
            return f"No rounds to estimate from; {exact}"
        if math.isnan(self.low):
            return f"{self.estimate:.4%}, with no interval: every round had the same gain; {exact}"
        return f"{self.estimate:.4%} (95% interval {self.low:.4%} to {self.high:.4%}); {exact}"


class Simulation(Displayable):
    """Dealt rounds, from `simulate`. It keeps only a tally, and deals again if it needs the cards.

    `counts` has the wins of "banker", "player" and "tie". It also has `rounds`, `rules` and `seed`.

    >>> sum(simulate(1000, seed=1).counts.values())
    1000
    """

    def __init__(self, rules: Rules, seed: Seed, by_code: Integers) -> None:
        self.rules = rules
        self.seed = seed
        self._by_code = by_code
        wins = totals_by(code_table(rules).winner, by_code, len(WINNERS))
        self.counts = dict(zip(Winner.spellings, wins, strict=True))
        self.rounds = sum(wins)

    @property
    def banker(self) -> Estimate:
        """The share of rounds that Banker won."""
        return _share(self.counts["banker"], self.rounds, self._exact.banker)

    @property
    def player(self) -> Estimate:
        """The share of rounds that Player won."""
        return _share(self.counts["player"], self.rounds, self._exact.player)

    @property
    def tie(self) -> Estimate:
        """The share of rounds that were tied."""
        return _share(self.counts["tie"], self.rounds, self._exact.tie)

    def probability(self, event: RoundFunction, given: RoundFunction | None = None) -> Estimate:
        """The share of the rounds in which an event happened, with Wilson's interval.

        >>> hearts = simulate(10_000, seed=1).probability(lambda r: r.cards[0].suit == "♥")
        >>> hearts.exact, f"{hearts.estimate:.1f}" in ("0.2", "0.3")
        (25.0000% (1/4), True)
        """
        exact = _exact_or_none(lambda: self._exact.probability(event, given))
        happened = as_event(event, "An event")
        condition = None if given is None else as_event(given, "A condition")
        answers = self._answers(lambda r: happened(r) if not condition or condition(r) else None)
        return _share(answers[True], answers[True] + answers[False], exact)

    def house_edge(self, bet: AnyBet) -> Estimate:
        """What a unit on a bet in every round lost on average, with a normal interval.

        >>> edge = simulate(1_000_000, seed=1).house_edge("banker")
        >>> f"{edge.exact:.2%}, estimated to within {edge.high - edge.estimate:.2%}"
        '1.06%, estimated to within 0.18%'
        """
        exact = _exact_or_none(lambda: self._exact.house_edge(bet))
        if not self.rounds:
            return Estimate(math.nan, math.nan, math.nan, exact, 0)
        gains = self._answers(as_bet(bet, self.rules).gain).items()
        mean = sum((Fraction(gain) * times for gain, times in gains), Fraction(0)) / self.rounds
        if exact is None:
            squares = sum((gain - mean) ** 2 * times for gain, times in gains)
            variance = squares / self.rounds or math.nan  # a rare win may not have turned up
        else:  # a sample's own variance is far too small until a rare, large payout has turned up
            variance = self._exact.variance(bet)
        loss, margin = float(-mean), Z_95 * math.sqrt(variance / self.rounds)
        return Estimate(loss, loss - margin, loss + margin, exact, self.rounds)

    def summary(self) -> "pd.DataFrame":
        """A row a winner: its count, estimate, 95% interval and exact chance."""
        import pandas as pd

        rows = [
            (name, self.counts[name], each.estimate, each.low, each.high, float(each.exact or 0))
            for name, each in self._estimates()
        ]
        columns = ["winner", "count", "estimate", "low", "high", "exact"]
        frame = pd.DataFrame(rows, columns=columns).set_index("winner")
        frame.attrs["rules"] = self.rules
        return frame

    def history(self) -> "pd.DataFrame":
        """A row a round, dealt again from the seed. `attrs["rules"]` holds the rules."""
        import pandas as pd

        self._check_length("A history holds")
        codes, shoes = np.empty(self.rounds, np.uint16), np.empty(self.rounds, np.int64)
        cards = np.empty((6, self.rounds), np.uint8)
        done = 0
        for batch in rounds_of(self.rules, self.seed, self.rounds):
            rows = slice(done, done + len(batch))
            codes[rows], cards[:, rows] = batch.codes, batch.cards()
            shoes[rows] = batch.shoes() + 1 + (shoes[done - 1] if done else 0)
            done = rows.stop

        played, case = cases(self.rules), CASE_OF_CODE[codes]
        player_drew = (played.player_third != NO_CARD)[case]
        banker_drew = (played.banker_third != NO_CARD)[case]
        player_third = np.where(player_drew, cards[4], len(RANKS))
        banker_third = np.where(banker_drew, np.where(player_drew, cards[5], cards[4]), len(RANKS))
        words = {
            "player_cards": _hand_names()[cards[0], cards[2], player_third],
            "banker_cards": _hand_names()[cards[1], cards[3], banker_third],
        }
        columns = {
            "round": np.arange(1, self.rounds + 1),
            "shoe": shoes,
            **{name: pd.Series(column, dtype="str") for name, column in words.items()},
            "player_total": played.player_total[case],
            "banker_total": played.banker_total[case],
            "winner": pd.Series(WINNER_NAMES[played.winner[case]], dtype="str"),
        }
        frame = pd.DataFrame(columns, copy=False)
        frame.attrs["rules"] = self.rules
        return frame

    def running_share(self, winner: str = "banker", parts: int = 1) -> "pd.DataFrame":
        """A winner's share of the rounds so far, in a column for each of `parts` equal runs.

        `lower` and `upper` lie two standard errors either side of the exact chance.
        """
        import pandas as pd

        winner = one_of(winner, self.counts, "winner called")
        parts = whole_number(parts, "The number of parts", 1, MAX_PARTS)
        if not (length := self.rounds // parts):
            raise BaccaratError(f"{self.rounds} rounds are too few to follow. Simulate more.")
        self._check_length("A running share follows")
        wins = code_table(self.rules).winner == list(self.counts).index(winner)
        dealt = rounds_of(self.rules, self.seed, length * parts)
        won = np.concatenate([wins[batch.codes] for batch in dealt]).reshape(parts, length)
        first = 10 if length > 20 else 1  # earlier shares would dwarf the rest of a long run
        rounds = np.unique(np.geomspace(first, length, _POINTS).round().astype(int))
        names = [f"table {n + 1}" for n in range(parts)] if parts > 1 else [winner.title()]
        shares = won.cumsum(axis=1)[:, rounds - 1] / rounds
        chance = float(getattr(self._exact, winner))
        margin = 2 * np.sqrt(chance * (1 - chance) / rounds)
        frame = pd.DataFrame(shares.T, pd.Index(rounds, name="Rounds dealt"), names)
        frame = frame.assign(lower=(chance - margin).clip(0), upper=(chance + margin).clip(0, 1))
        return frame.rename_axis(columns=f"{winner.title()}'s share so far")

    def plot(self, winner: str = "banker", parts: int = 1, ax: "Axes | None" = None) -> "Axes":
        """Draw `running_share`: a line for each part, in a band of two standard errors."""
        winner = one_of(winner, self.counts, "winner called")
        drawn: Axes = self._view("plot", winner, parts, ax)
        return drawn

    def _answers(self, function: RoundFunction) -> Tally:
        """In how many of the rounds the function gives each answer."""
        found: Tally | Undecided = attempt(partial(tally, function), self._dealt)
        if not isinstance(found, Undecided):
            return found
        self._check_length("A function that reads the cards is tried on")
        with_cards = rounds_with_cards(self.rules, self.seed, self.rounds)
        with progress_bar(self.rounds, "rounds", with_cards) as dealt:
            return Counter(map(function, dealt))

    def _check_length(self, what: str) -> None:
        if self.rounds > MAX_ROUNDS_IN_A_HISTORY:
            raise BaccaratError(
                f"{what} {MAX_ROUNDS_IN_A_HISTORY:,} rounds at most, and this run has "
                f"{self.rounds:,}. Simulate fewer: the same seed gives the same first rounds."
            )

    @cached_property
    def _exact(self) -> Odds:
        return exact_odds(self.rules)

    @cached_property
    def _dealt(self) -> Space:
        known = code_table(self.rules)
        counts = totals_by(known.round_index, self._by_code, len(known.rounds))
        return [each for each in zip(known.rounds, counts, strict=True) if each[1]]

    def _estimates(self) -> Iterator[tuple[str, Estimate]]:
        return ((name, getattr(self, name)) for name in self.counts if self.rounds)

    def _heading(self) -> str:
        how = "shuffled every round" if not self.rules.cut_card else "through shoes to a cut card"
        how = "with replacement" if self.rules.endless else how
        return f"{counted(self.rounds, 'round')}, {how}{under_rules(self.rules)}"

    def __repr__(self) -> str:
        width = len(f"{self.rounds:,}")
        lines = [
            f"{name.title():<6}  {self.counts[name]:>{width},}  {each}"
            for name, each in self._estimates()
        ]
        return "\n".join([self._heading(), *lines])


def simulate(rounds: int, rules: Rules | None = None, seed: Seed | None = None) -> Simulation:
    """Deal real cards, by the million, and count what happens.

    A seed fixes the cards within one version of NumPy. A short run begins a longer one.

    >>> run = simulate(1_000_000, seed=1)
    >>> sum(run.counts.values())
    1000000
    >>> abs(run.banker.estimate - run.banker.exact) < 0.002
    True
    """
    rounds = whole_number(rounds, "The number of rounds", 0, MAX_ROUNDS)
    rules, seed = rules_or_standard(rules), seed_or_random(seed)
    by_code = np.zeros(CODES, dtype=np.int64)
    with progress_bar(rounds, "rounds") as progress:
        for batch in rounds_of(rules, seed, rounds):
            np.add.at(by_code, batch.codes.astype(np.intp), 1)
            progress.update(len(batch))
    return Simulation(rules, seed, by_code)


def _exact_or_none(exact: Callable[[], Any]) -> Any:
    """An exact value, or None if it takes too many combinations of cards."""
    try:
        return exact()
    except TooManyCombinations:
        return None


def _share(hits: int, rounds: int, exact: Percent | None) -> Estimate:
    """With Wilson's interval, which stays sensible for few rounds and for rare events."""
    if not rounds:
        return Estimate(math.nan, math.nan, math.nan, exact, 0)
    middle = (hits + Z_95**2 / 2) / (rounds + Z_95**2)
    margin = Z_95 * math.sqrt(hits * (rounds - hits) / rounds + Z_95**2 / 4) / (rounds + Z_95**2)
    low, high = (middle - margin if hits else 0.0), (middle + margin if hits < rounds else 1.0)
    return Estimate(hits / rounds, low, high, exact, rounds)


@cache
def _hand_names() -> NDArray[Any]:
    """Entry [first, second, third]: a hand as text. A third of len(RANKS) is no card."""
    thirds = [f" {rank}" for rank in RANKS] + [""]
    names = [[[f"{a} {b}{c}" for c in thirds] for b in RANKS] for a in RANKS]
    return np.array(names, dtype=object)
