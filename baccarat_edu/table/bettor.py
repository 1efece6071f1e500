"""Who sits at a table, their money, and the record of how each bet was settled."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from ..game.bets import special_payout_for
from ..game.errors import BaccaratError, quoted
from ..game.numbers import Amount, Number, format_payout, format_percent, positive_amount
from ..game.round import Round

NOTHING = Amount(0)
LONE_BETTOR = "You"

_LONGEST_NAME = 100
_SMALL_TABLE = 6
_SEATS = tuple(number for number in range(1, 16) if number != 13)


def sectors_for(bettors: int) -> tuple[int, ...]:
    """The sector numbers: one for each bettor, and at least six. There is no 13."""
    return _SEATS[: max(bettors, _SMALL_TABLE)]


def bankrolls_by_name(
    bettors: Iterable[str] | Mapping[str, Number | None], bankroll: Number | None = None
) -> dict[str, Amount | None]:
    """Check a `bettors=` argument. A bankroll of None stands for the table's default."""
    if isinstance(bettors, str) or not isinstance(bettors, Iterable):
        raise BaccaratError(
            f"bettors must be a list, such as ['Ada', 'Ben'], not {quoted(bettors)}."
        )
    if hasattr(bettors, "items") and all(isinstance(name, str) for name, _ in bettors.items()):
        bettors = dict(bettors.items())  # a pandas Series of bankrolls is no Mapping
    names = list(bettors)
    if not 1 <= len(names) <= len(_SEATS):
        raise BaccaratError(f"A table seats 1 to {len(_SEATS)} bettors, not {len(names)}.")
    bankrolls: dict[str, Amount | None] = {}
    for name in names:
        if not isinstance(name, str) or not name.strip() or len(name) > _LONGEST_NAME:
            raise BaccaratError(
                f"A bettor's name is text of 1 to {_LONGEST_NAME} characters, not {quoted(name)}."
            )
        if name in bankrolls:
            raise BaccaratError(f"Two bettors are called {quoted(name)}. Give each their own name.")
        own = bettors[name] if isinstance(bettors, Mapping) else None
        amount = bankroll if own is None else own
        bankrolls[name] = None if amount is None else positive_amount(amount, "A bankroll")
    return bankrolls


def total_expected(amounts: list[Amount | None]) -> Amount | None:
    """A sum of expected gains, which is unknown if any of them is."""
    known = [each for each in amounts if each is not None]
    return Amount(sum(known)) if len(known) == len(amounts) else None


@dataclass(frozen=True)
class Settlement:
    """One bet's result, and what the exact odds expected of it. A saved table has these fields."""

    bettor: str
    sector: int
    bet: str
    stake: Amount
    gain: Amount
    expected: Amount | None  # None if the bet reads too much of the cards to be priced

    def arithmetic(self, dealt: Round) -> str:
        """How the gain comes from the stake."""
        if self.gain < 0:
            part = "its stake" if self.gain == -self.stake else "part of its stake"
            return f"loses {part}: −{-self.gain}"
        rules, pays = dealt.rules, Fraction(self.gain / self.stake)
        is_special = self.bet == "banker" and special_payout_for(dealt, rules) is not None
        why = " (this win has a special rule)" if is_special else ""
        if self.gain == 0:
            return f"neither wins nor loses: {self.stake} returned{why}"
        commissions = {"player": rules.player_commission, "banker": rules.banker_commission}
        if (share := commissions.get(self.bet)) and not is_special:
            kept = f"{Amount(self.stake * share)} ({format_percent(share)} commission)"
            return f"wins {self.stake} × 1 − {kept} = +{self.gain}"
        return f"wins {self.stake} × {format_payout(pays)} = +{self.gain}{why}"


@dataclass(frozen=True)
class SettledRound:
    """A dealt round at a table. `shoe` numbers its shuffle; `balances` are those after it."""

    round: Round
    shoe: int
    settlements: tuple[Settlement, ...]
    balances: tuple[Amount, ...]


@dataclass(frozen=True, repr=False)
class Account:
    """A bettor's money at one moment. A `bankroll` of None is the default of the limits."""

    sector: int
    bankroll: Amount | None
    bought_in: Amount
    boxes: Mapping[str, Amount] = field(default_factory=dict)
    staked: Amount = NOTHING
    gain: Amount = NOTHING
    expected: Amount | None = NOTHING

    @property
    def balance(self) -> Amount:
        return Amount(self.bought_in + self.gain - sum(self.boxes.values()))

    def settled(self, settlements: tuple[Settlement, ...]) -> "Account":
        """The account once these bets of its own are paid and the boxes are cleared."""
        if not settlements:
            return self
        return Account(
            self.sector,
            self.bankroll,
            self.bought_in,
            staked=Amount(sum((each.stake for each in settlements), self.staked)),
            gain=Amount(sum((each.gain for each in settlements), self.gain)),
            expected=total_expected([self.expected, *(each.expected for each in settlements)]),
        )


@dataclass(frozen=True, repr=False)
class Bettor:
    """Someone at a table, from `table.bettors`. It follows the table as play goes on.

    >>> from baccarat_edu import Table
    >>> Table(bettors={"Ada": 50}).bettors["Ada"]
    Ada: balance 50.00, no bets
    """

    name: str
    _account: Callable[[str], Account]

    @property
    def sector(self) -> int:
        """The number of the sector in use."""
        return self._account(self.name).sector

    @property
    def balance(self) -> Amount:
        """Chips in hand. Those on the boxes are not in it."""
        return self._account(self.name).balance

    @property
    def bets(self) -> dict[str, Amount]:
        """The boxes that hold something."""
        return dict(self._account(self.name).boxes)

    @property
    def staked(self) -> Amount:
        """The total of the stakes in all dealt rounds."""
        return self._account(self.name).staked

    @property
    def gain(self) -> Amount:
        """The total gain in all dealt rounds."""
        return self._account(self.name).gain

    @property
    def expected(self) -> Amount | None:
        """The gain that the exact odds expected, or None after a bet too large to price."""
        return self._account(self.name).expected

    def __repr__(self) -> str:
        bets = ", ".join(f"{name} {amount}" for name, amount in self.bets.items())
        return f"{self.name}: balance {self.balance}, {f'betting {bets}' if bets else 'no bets'}"
