"""The distribution of the result of the same bet made round after round. Nothing is sampled."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ..analysis.explain import bet_in_words, chance_in_words, under_rules
from ..game.bets import AnyBet, Bet, as_bet
from ..game.display import Displayable
from ..game.errors import BaccaratError, counted
from ..game.numbers import (
    CONSTANT,
    Amount,
    Number,
    Percent,
    format_number,
    positive_amount,
    whole_number,
    without_float_error,
)
from ..game.rules import Rules, rules_or_standard
from ..odds.exact import exact_odds
from .walks import Walk, ahead_level_behind, by_fourier_transform, round_by_round

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

MAX_ROUNDS = 1_000_000
MAX_ROUNDS_IN_FRACTIONS = 100

# Work is rounds times possible results.
_MAX_RESULTS = 2**22
_MAX_WORK = 2 * 10**9
_MAX_WORK_IN_FRACTIONS = 10**7
_WORTH_A_TRANSFORM = 10**7
_COST_OF_A_ROUND = 4000  # however few its results


class FlatBets(Displayable):
    """What comes of making the same bet round after round, from `flat_bets`.

    Attributes:
        rounds: The most rounds that are played.
        stake: The chips staked in each round.
        bankroll: The chips at the start, or None for no limit.
        ahead: The chance of ending with a gain.
        level: The chance of ending with neither gain nor loss.
        behind: The chance of ending with a loss.
        ruin: The chance of stopping with less than a stake left.
        mean: The expected total gain.
        standard_deviation: That of the total gain.
        target: The balance at which the bettor stops, or None.
        reached: The chance of stopping at the target.

    >>> flat_bets(100, "player")
    100 bets of 1.00 on Player
    Ahead     42.7513%
    No gain    4.1486%
    Behind    53.1001%
    Mean gain -1.2374, standard deviation 9.5120
    """

    def __init__(
        self,
        walk: Walk,
        rounds: int,
        exact: bool,
        title: str,
        stake: Amount,
        bankroll: Amount | None,
        target: Amount | None,
    ) -> None:
        def chance(where: NDArray[np.bool_]) -> float | Percent:
            part = chances[where].sum()
            return Percent(part, chances.sum()) if exact else min(float(part), 1.0)

        if exact or walk.may_stop(rounds) or rounds * len(walk.span(rounds)) < _WORTH_A_TRANSFORM:
            totals, chances = round_by_round(walk, rounds, exact)
            self.ahead, self.level, self.behind = map(chance, [totals > 0, totals == 0, totals < 0])
        else:
            totals, chances = by_fourier_transform(walk, rounds)
            self.ahead, self.level, self.behind = ahead_level_behind(walk, rounds)
        self.ruin, self.reached = chance(totals < walk.floor), chance(totals >= walk.ceiling)

        mean, variance = rounds * walk.mean * walk.unit, rounds * walk.variance * walk.unit**2
        if exact:
            whole = chances.sum()
            mean = walk.unit * Fraction(totals.astype(object) @ chances, whole)
            gains = np.array([Amount(walk.unit * total) for total in totals.tolist()])
            chances = np.array([Percent(weight, whole) for weight in chances])
        else:
            gains = totals * float(walk.unit.numerator) / float(walk.unit.denominator)
            mean = gains @ chances if walk.may_stop(rounds) else mean
        if walk.may_stop(rounds):
            variance = (gains.astype(float) - float(mean)) ** 2 @ chances.astype(float)
        self.mean = Amount(mean) if exact else float(mean)
        self.standard_deviation = math.sqrt(variance)

        self.rounds, self.stake, self.bankroll, self.target = rounds, stake, bankroll, target
        self._title, self._gains, self._chances = title, gains, chances
        self._spacing = float(walk.spacing * walk.unit)

    def distribution(self) -> "pd.Series":
        """The probability of each total gain, in order of gain."""
        import pandas as pd

        from ..analysis.frames import ExactSeries

        kind = ExactSeries if self._chances.dtype == object else pd.Series
        return kind(self._chances, pd.Index(self._gains, name="gain"), name="probability")

    def plot(self, ax: "Axes | None" = None, *, normal: bool = False) -> "Axes":
        """Draw the distribution as probability per chip. `normal` adds the normal curve."""
        drawn: Axes = self._view("plot", ax, normal)
        return drawn

    def _heading(self) -> str:
        bankroll = f", from a bankroll of {self.bankroll}" if self.bankroll else ""
        bets = counted(self.rounds, "bet")
        until = "a balance" if self.bankroll else "a gain"
        target = f", stopping at {until} of {self.target}" if self.target else ""
        return f"{bets} of {self.stake} on {self._title}{bankroll}{target}"

    def _chances_in_words(self) -> list[tuple[str, float, str]]:
        named = {"Ahead": self.ahead, "No gain": self.level, "Behind": self.behind}
        named |= {"Ahead and at the target": self.reached} if self.target else {}
        named |= {"Behind and ruined": self.ruin} if self.bankroll else {}
        return [
            (name, float(p), f"{float(p):.2e}" if 0 < p < 1e-6 else chance_in_words(p, 4))
            for name, p in named.items()
        ]

    def _moments_in_words(self) -> str:
        return f"Mean gain {self.mean:,.4f}, standard deviation {self.standard_deviation:,.4f}"

    def __repr__(self) -> str:
        rows = self._chances_in_words()
        width = max(len(name) for name, _, _ in rows)
        lines = [f"{name:<{width}}  {words:>9}" for name, _, words in rows]
        return "\n".join([self._heading(), *lines, self._moments_in_words()])


def flat_bets(
    rounds: int,
    bet: AnyBet = "banker",
    rules: Rules | None = None,
    *,
    stake: Number = 1,
    bankroll: Number | None = None,
    target: Number | None = None,
    fractions: bool = False,
) -> FlatBets:
    """What comes of staking the same amount on one bet in each of so many rounds.

    Args:
        bet: A name, a `Bet`, a function of the round, or several bets with their stakes, as in
            `{"banker": 10, "tie": 1}`.
        rules: The game, which must have no cut card. By default, the standard one.
        stake: The chips on the bet. It multiplies the stakes of several bets.
        bankroll: The chips at the start. The bettor stops, ruined, with less than a stake left.
        target: The bettor stops on reaching this balance, or without a bankroll, this gain.
        fractions: Give exact chances, for up to 100 rounds, in place of floats that are right to
            nine decimal places.

    >>> f"{flat_bets(1000).ahead:.2%}"
    '35.79%'
    >>> f"{flat_bets(5000, 'player', stake=10, bankroll=100, target=200).reached:.1%}"
    '43.2%'
    """
    rules = rules_or_standard(rules)
    if rules.cut_card:
        raise BaccaratError(
            f"With cut_card={rules.cut_card} each round depends on those before it, and this "
            "distribution is for independent rounds. Use rules.replace(cut_card=None)."
        )
    if fractions:
        rounds = whole_number(
            rounds, "The number of rounds in fractions", 0, MAX_ROUNDS_IN_FRACTIONS
        )
    rounds = whole_number(rounds, "The number of rounds", 0, MAX_ROUNDS)
    title, stake = _title_and_stake(bet, rules, positive_amount(stake, "The stake"))
    bankroll, target = _checked_stops(stake, bankroll, target)
    walk = _walk(as_bet(bet, rules), rules, stake, bankroll, target)
    _check_size(walk, rounds, fractions)
    title += f" ({CONSTANT})" if len(walk.gains) == 1 else ""
    return FlatBets(walk, rounds, fractions, title + under_rules(rules), stake, bankroll, target)


def _title_and_stake(bet: AnyBet, rules: Rules, stake: Amount) -> tuple[str, Amount]:
    """What the bet is called, and the chips that it takes in each round."""
    if not isinstance(bet, Mapping):
        return bet_in_words(bet, rules) if isinstance(bet, str | Bet) else "your own bet", stake
    chips = {each: Amount(stake * positive_amount(bet[each], "A stake")) for each in bet}
    title = " and ".join(f"{bet_in_words(each, rules)} ({chips[each]})" for each in bet)
    return title, Amount(sum(chips.values()))


def _checked_stops(
    stake: Amount, bankroll: Number | None, target: Number | None
) -> tuple[Amount | None, Amount | None]:
    bankroll = None if bankroll is None else positive_amount(bankroll, "The bankroll")
    target = None if target is None else positive_amount(target, "The target")
    if bankroll and bankroll < stake:
        raise BaccaratError(
            f"A bankroll of {bankroll} does not cover one stake of {stake}. Lower the stake."
        )
    if target and bankroll and target <= bankroll:
        raise BaccaratError(
            f"The target is a balance to reach, so it must be above the bankroll of {bankroll}. "
            f"To stop at a gain of {target}, write target={format_number(bankroll + target)}."
        )
    return bankroll, target


def _walk(
    bet: Bet, rules: Rules, stake: Amount, bankroll: Amount | None, target: Amount | None
) -> Walk:
    """The bet's gains, ruin and the target, in a unit that makes them all whole numbers."""
    chances: dict[Fraction, Fraction] = defaultdict(Fraction)
    for gain, chance in exact_odds(rules).distribution(bet).items():
        # The floats 2/3 and 1 - 0.07 have sixteen places, which would make too many results.
        simple = without_float_error(gain, 10**6) if gain.denominator > 10**12 else gain
        chances[Fraction(simple)] += Fraction(chance)
    gains = sorted(chances)
    unit = Fraction(stake) / math.lcm(*(gain.denominator for gain in gains))
    return Walk(
        gains=tuple(int(gain * stake / unit) for gain in gains),
        chances=tuple(chances[gain] for gain in gains),
        floor=math.ceil((stake - bankroll) / unit) if bankroll else -math.inf,
        ceiling=math.ceil((target - (bankroll or 0)) / unit) if target else math.inf,
        unit=unit,
    )


def _check_size(walk: Walk, rounds: int, fractions: bool) -> None:
    stops = walk.may_stop(rounds)

    def fits(count: int) -> bool:
        if max(abs(walk.gains[0]), walk.step * walk.moves[-1]) * max(count, 1) >= 2**53:
            return False
        if fractions:
            return count * (count * walk.moves[-1] + 1) <= _MAX_WORK_IN_FRACTIONS
        between_stops = (walk.ceiling - walk.floor) / walk.step + walk.moves[-1]
        width = min(len(walk.span(count)), between_stops + _COST_OF_A_ROUND)
        return width <= _MAX_RESULTS and (not stops or count * width <= _MAX_WORK)

    if not fits(rounds):
        limit = bisect_left(range(1, rounds), True, key=lambda count: not fits(count))
        how = " in fractions" if fractions else " with a bankroll or a target" if stops else ""
        fix = f" Play {counted(limit, 'round')} at most." if limit else ""
        raise BaccaratError(
            f"This bet takes too much work over {counted(rounds, 'round')}{how}.{fix} If a payout, "
            "commission or stake is long, give it fewer decimal places, as in '2.7%'."
        )
