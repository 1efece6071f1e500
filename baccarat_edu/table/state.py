"""Everything about a table at one moment. Each action returns a new state, and changes none."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..game.bets import MAIN_BETS, Bet, Gain, is_built_in
from ..game.cards import Cards
from ..game.errors import BaccaratError, quoted
from ..game.numbers import Amount, positive_amount
from ..game.round import Round
from ..game.rules import Rules
from ..odds.exact import exact_odds
from .bettor import NOTHING, Account, SettledRound, Settlement, sectors_for
from .boxes import box_for, boxes_for
from .limits import Limits
from .log import Log
from .shoe import Prices, Shoe


@dataclass(frozen=True, eq=False, repr=False)
class TableState:
    """`boxes` holds the bets on offer by name, and `accounts` each bettor's money.

    `prices` are those of the next round. `last_prices` were those of the last, unless it was
    loaded from a file. `wins` counts the winners of `rounds`.
    """

    limits: Limits
    shoe: Shoe
    boxes: Mapping[str, Bet]
    accounts: Mapping[str, Account]
    prices: Prices
    last_prices: Prices | None = None
    rounds: Log[SettledRound] = field(default_factory=Log)
    wins: Counter[str] = field(default_factory=Counter)

    @staticmethod
    def opened(
        limits: Limits, shoe: Shoe, side_bets: object, bankrolls: Mapping[str, Amount | None]
    ) -> "TableState":
        """A table before its first bet."""
        seats = zip(bankrolls.items(), sectors_for(len(bankrolls)), strict=False)
        accounts = {name: Account(seat, own, own or limits.bankroll) for (name, own), seat in seats}
        boxes = boxes_for(shoe.rules, side_bets)
        return TableState(limits, shoe, boxes, accounts, Prices(shoe))

    @property
    def rules(self) -> Rules:
        return self.shoe.rules

    @property
    def side_bets(self) -> tuple[str, ...]:
        return tuple(self.boxes)[len(MAIN_BETS) :]

    @property
    def sectors(self) -> tuple[int, ...]:
        return sectors_for(len(self.accounts))

    @property
    def shared(self) -> bool:
        return len(self.accounts) > 1

    def bettor_name(self, name: object, example: str = "bettor={!r}") -> str:
        """Check a `bettor=` argument. None stands for the only bettor."""
        first = next(iter(self.accounts))
        if name is None and self.shared:
            raise BaccaratError(
                f"Whose? This table has {len(self.accounts)} bettors. "
                f"Name one, as in {example.format(first)}."
            )
        if name is None:
            return first
        if not isinstance(name, str) or name not in self.accounts:
            names = ", ".join(map(repr, self.accounts))
            raise BaccaratError(f"Nobody called {quoted(name)} is at this table, only {names}.")
        return name

    def sector_for(self, name: str, sector: object) -> int:
        """Check a `sector=` argument for this bettor. For None, choose the sector."""
        account = self.accounts[name]
        if sector is None:
            return account.sector if self.shared or account.boxes else self.sectors[0]
        if isinstance(sector, bool | Iterable) or sector not in self.sectors:
            numbers = ", ".join(map(str, self.sectors))
            raise BaccaratError(f"There is no sector {quoted(sector)}. Choose from {numbers}.")
        if sector != account.sector and self.shared:
            raise BaccaratError(f"{name} sits at sector {account.sector}, not {sector}. Bet there.")
        if sector != account.sector and account.boxes:
            raise BaccaratError(
                f"This round's bets are in sector {account.sector}, and all must share one. "
                f"Bet there, or cancel them to move to sector {sector}."
            )
        return self.sectors[self.sectors.index(sector)]

    def with_account(self, name: str, **changes: Any) -> "TableState":
        account = replace(self.accounts[name], **changes)
        return replace(self, accounts={**self.accounts, name: account})

    def with_limits(self, limits: Limits) -> "TableState":
        return self if limits == self.limits else replace(self.after_cancel(), limits=limits)

    def with_bet(self, bettor: object, bet: object, amount: object, sector: object) -> "TableState":
        """The table with one more bet. Every rule about bets is checked here."""
        name, box = self.bettor_name(bettor), box_for(self.boxes, bet)
        stake, chosen = positive_amount(amount, "A bet"), self.sector_for(name, sector)
        account, title = self.accounts[name], box.title
        held = account.boxes.get(box.name, NOTHING)
        minimum, maximum = self.limits.minimum, self.limits.maximum
        if held + stake < minimum:
            why = f"{stake} on {title} is under this table's minimum of {minimum}"
            raise BaccaratError(f"{why}. Bet {minimum} or more.")
        if held + stake > maximum:
            if not held:
                why, fix = f"{stake} on {title} is over", f"Bet {maximum} or less."
            else:
                why = f"{title} already holds {held}, and {stake} more would pass"
                fix = "The box is full." if held == maximum else f"Add {maximum - held} at most."
            raise BaccaratError(f"{why} this table's maximum of {maximum}. {fix}")
        if stake > account.balance:
            owner = f"{name}'s" if self.shared else "your"
            can_add = account.balance and account.balance + held >= minimum
            if account.boxes:
                fix = f"{'Bet less' if can_add else 'Deal'}, or cancel the bets."
            else:
                fix = "Bet less." if can_add else "Start again."
            raise BaccaratError(f"{stake} is more than {owner} balance of {account.balance}. {fix}")
        boxes = {**account.boxes, box.name: Amount(held + stake)}
        return self.with_account(name, sector=chosen, boxes=boxes)

    def after_cancel(self, bettor: object = None) -> "TableState":
        """The table with one bettor's bets returned, or everyone's."""
        cleared = {name: replace(self.accounts[name], boxes={}) for name in self._chosen(bettor)}
        return replace(self, accounts={**self.accounts, **cleared})

    def after_repeat(self, bettor: object = None) -> tuple["TableState", dict[str, str]]:
        """The table with the last round's bets, and an error for each bettor who was left out.

        A bettor gets all of their last bets, or else keeps the present ones.
        """
        names = self._chosen(bettor)
        last = self.rounds[-1].settlements if self.rounds else ()
        if not any(each.bettor in names for each in last):
            why = "the last round had no such bets" if last else "no round has been dealt yet"
            raise BaccaratError(f"There is nothing to repeat: {why}. Place a bet.")
        state, left_out = self, {}
        for name in names:
            try:
                state = state._with_bets_again(name, [e for e in last if e.bettor == name])
            except BaccaratError as error:
                left_out[name] = str(error)
        return state, left_out

    def _with_bets_again(self, name: str, bets: list[Settlement]) -> "TableState":
        state, account = self.after_cancel(name), self.accounts[name]
        if (needed := Amount(sum(each.stake for each in bets))) > state.accounts[name].balance:
            owner = f"{name}'s" if self.shared else "your"
            staked = " and the bets on the table" if account.boxes else ""
            can_bet = state.accounts[name].balance >= self.limits.minimum
            raise BaccaratError(
                f"The bets come to {needed}, which is more than {owner} balance of "
                f"{account.balance}{staked}. {'Bet less' if can_bet else 'Start again'}."
            )
        for each in bets:
            state = state.with_bet(name, each.bet, each.stake, each.sector)
        return state

    def after_restart(self, bettor: object = None) -> "TableState":
        """The table with a bettor's bets returned and the balance filled up to a bankroll."""
        name = self.bettor_name(bettor)
        account = self.accounts[name]
        bankroll = account.bankroll
        if bankroll is None or bankroll < self.limits.minimum:
            bankroll = self.limits.bankroll
        bought_in = Amount(max(account.bought_in, bankroll - account.gain))
        return self.with_account(name, bought_in=bought_in, boxes={})

    def after_deal(self, cards: Cards | None = None) -> "TableState":
        """The table once a round has been dealt and every bet settled."""
        if not any(account.boxes for account in self.accounts.values()):
            raise BaccaratError("There is no bet on the table. Place one before the deal.")
        dealt, shoe = self.shoe.next_round(cards)
        settlements = tuple(
            Settlement(
                name,
                account.sector,
                bet,
                stake,
                gain=Amount(stake * _gain(self.boxes[bet], dealt)),
                expected=self.prices.expected(self.boxes[bet], stake),
            )
            for name, account in self.accounts.items()
            for bet, stake in account.boxes.items()
        )
        state = self.with_round(dealt, self.shoe.number, settlements)
        prices = Prices(shoe) if self.rules.cut_card else self.prices
        return replace(state, shoe=shoe, prices=prices, last_prices=self.prices)

    def with_round(
        self,
        dealt: Round,
        shoe: int,
        settlements: tuple[Settlement, ...],
        balances: tuple[Amount, ...] = (),
    ) -> "TableState":
        """The table with a round paid and added to the history. A file gives its `balances`."""
        accounts = {
            name: account.settled(tuple(each for each in settlements if each.bettor == name))
            for name, account in self.accounts.items()
        }
        balances = balances or tuple(account.balance for account in accounts.values())
        rounds = self.rounds.plus(SettledRound(dealt, shoe, settlements, balances))
        wins = self.wins + Counter([str(dealt.winner)])
        return replace(self, accounts=accounts, rounds=rounds, wins=wins)

    def _chosen(self, bettor: object) -> list[str]:
        return list(self.accounts) if bettor is None else [self.bettor_name(bettor)]


def _gain(bet: Bet, dealt: Round) -> Gain:
    """A bet's gain. Typed cards may lack suits only if every suit would give the same."""
    if not (is_built_in(bet.gain) or all(card.suit for card in dealt.cards)):
        possible = exact_odds(dealt.rules, dealt=dealt.cards).distribution(bet)
        if len(possible) > 1 or bet.gain(dealt) not in possible:
            raise BaccaratError(f"{bet.title} reads the suits. Type them too, as in Kh 9s.")
    gain: Gain = bet.gain(dealt)
    return gain
