"""The five tables of limits."""

from dataclasses import dataclass

from ..game.errors import one_of
from ..game.numbers import Amount

_MAXIMUM_BETS_IN_A_BANKROLL = 20


@dataclass(frozen=True)
class Limits:
    """What one box may hold. The smallest chip is the minimum and the largest the maximum."""

    name: str
    title: str
    chips: tuple[Amount, ...]

    @property
    def minimum(self) -> Amount:
        return self.chips[0]

    @property
    def maximum(self) -> Amount:
        return self.chips[-1]

    @property
    def bankroll(self) -> Amount:
        """What a bettor brings to this table by default."""
        return Amount(self.maximum * _MAXIMUM_BETS_IN_A_BANKROLL)

    def __repr__(self) -> str:
        return f"{self.title}: {self.minimum} to {self.maximum}"


LIMITS = {
    name: Limits(name, title, tuple(map(Amount, chips.split())))
    for name, title, chips in [
        ("white-low", "White, low bets", "0.10 0.50 1 2 5"),
        ("white-high", "White, high bets", "0.50 1 5 10 20"),
        ("vip-low", "VIP, low bets", "10 25 50 100 200"),
        ("vip-average", "VIP, average bets", "25 50 100 250 500"),
        ("vip-high", "VIP, high bets", "50 100 250 500 1000"),
    ]
}


def limits_named(name: object) -> Limits:
    """Turn a `limits=` argument into Limits."""
    return name if isinstance(name, Limits) else LIMITS[one_of(name, LIMITS, "table of limits")]
