"""`Table`, whose actions each replace its `TableState` with a new one."""

import threading
import weakref
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from ..analysis.explain import under_rules
from ..files.reading import read_bytes
from ..files.writing import FileName, as_path, write_atomically
from ..game.bets import Bet
from ..game.cards import Cards
from ..game.display import Displayable
from ..game.errors import BaccaratError, counted
from ..game.numbers import Amount, Number
from ..game.round import Round
from ..game.rules import Rules, rules_or_standard
from ..game.shoe import Seed, seed_or_random
from ..odds.exact import Odds
from . import saved
from .bettor import LONE_BETTOR, Account, Bettor, bankrolls_by_name
from .boxes import SideBets, as_list
from .history import history, history_csv
from .limits import Limits, limits_named
from .shoe import Shoe
from .state import TableState

if TYPE_CHECKING:
    import pandas as pd


class Table(Displayable):
    """A baccarat table. Even if an action fails or is interrupted, it is never half done.

    Args:
        limits: "white-low", "white-high", "vip-low", "vip-average" or "vip-high".
        bankroll: What each bettor starts with. By default, 20 maximum bets.
        side_bets: The side bets on offer, each a name or a `Bet`.
        bettors: Up to 14 names, or a dict of names and bankrolls. Each keeps one sector.

    >>> table = Table()
    >>> table.bet("banker", "0.10")
    >>> table.deal("2 9 3 K")
    Player 2 3 = 5, Banker 9 K = 9: Banker wins
    >>> table.balance
    100.095
    """

    __slots__ = ("__weakref__", "_lock", "_state", "_watchers")  # table.bankroll = 5 is an error

    def __init__(
        self,
        limits: str | Limits = "white-low",
        bankroll: Number | None = None,
        rules: Rules | None = None,
        seed: Seed | None = None,
        *,
        side_bets: SideBets = (),
        bettors: Iterable[str] | Mapping[str, Number | None] | None = None,
    ) -> None:
        known = limits_named(limits)
        shoe = Shoe(rules_or_standard(rules), seed_or_random(seed))
        bankrolls = bankrolls_by_name([LONE_BETTOR] if bettors is None else bettors, bankroll)
        self._open(TableState.opened(known, shoe, side_bets, bankrolls))

    def _open(self, state: TableState) -> None:
        self._state = state
        # A widget's callbacks can run on another thread than the notebook's cells.
        self._lock = threading.RLock()
        self._watchers: list[weakref.WeakMethod[Callable[[], None]]] = []

    @property
    def rules(self) -> Rules:
        """The game that is played here."""
        return self._state.rules

    @property
    def seed(self) -> Seed:
        """The seed of the cards: the one given, or else the one chosen."""
        return self._state.shoe.seed

    @property
    def side_bets(self) -> tuple[str, ...]:
        """The names of the side bets on offer."""
        return self._state.side_bets

    @property
    def sectors(self) -> tuple[int, ...]:
        """The numbers of the sectors."""
        return self._state.sectors

    @property
    def bettors(self) -> Mapping[str, Bettor]:
        """Each bettor, by name."""
        return MappingProxyType({who: Bettor(who, self._account) for who in self._state.accounts})

    @property
    def balance(self) -> Amount:
        """The lone bettor's chips in hand. Those on the boxes are not in it."""
        return self._account(None, "table.bettors[{!r}].balance").balance

    @property
    def bets(self) -> dict[str, Amount]:
        """The lone bettor's boxes that hold something."""
        return dict(self._account(None, "table.bettors[{!r}].bets").boxes)

    @property
    def limits(self) -> Limits:
        """The `minimum`, `maximum` and `chips`. Setting it to another name returns the bets."""
        return self._state.limits

    @limits.setter
    def limits(self, name: str | Limits) -> None:
        change(self, lambda state: state.with_limits(limits_named(name)))

    def bet(
        self,
        bet: str | Bet,
        amount: Number,
        sector: int | None = None,
        *,
        bettor: str | None = None,
    ) -> None:
        """Add chips to a box. The limits apply to its total. Name the `bettor` if it is shared."""
        change(self, lambda state: state.with_bet(bettor, bet, amount, sector))

    def cancel(self, bettor: str | None = None) -> None:
        """Return this round's bets: one bettor's, or everyone's."""
        change(self, lambda state: state.after_cancel(bettor))

    def repeat(self, bettor: str | None = None) -> None:
        """Replace the bets with the last round's: all of them, or none and an error."""

        def all_repeated(state: TableState) -> TableState:
            repeated, left_out = state.after_repeat(bettor)
            if why := next(iter(left_out.values()), ""):
                raise BaccaratError(f"The last bets cannot all be repeated. {why}")
            return repeated

        change(self, all_repeated)

    def deal(self, cards: Cards | None = None) -> Round:
        """Deal a round, from the shoe or from `cards`, and settle the bets. It needs a bet."""
        dealt: Round = change(self, lambda state: state.after_deal(cards)).rounds[-1].round
        return dealt

    def start_again(self, bettor: str | None = None) -> None:
        """Return a bettor's bets and fill the balance up to a bankroll. The history stays."""
        change(self, lambda state: state.after_restart(bettor))

    def odds(self) -> Odds:
        """The exact odds of the next round, from the cards that have not been seen."""
        return self._state.prices.odds

    def history(self) -> "pd.DataFrame":
        """A row a round: cards, winner, and money in floats. `attrs["rules"]` holds the rules."""
        return history(self._state)

    def export(self, path: FileName) -> None:
        """Write the history as CSV. It replaces only an unchanged export of this table."""
        _check_suffix(path, "export writes CSV", ".csv", ".json")
        text = history_csv(self._state)
        _write_over(path, text, text.encode().startswith, "an unchanged export of this table")

    def save(self, path: FileName) -> None:
        """Write the whole table as JSON. It replaces only an earlier state of this table."""
        _check_suffix(path, "save writes JSON (export writes CSV)", ".json", ".csv")
        text = saved.dumps(self._state)
        _write_over(
            path,
            text,
            lambda old: saved.is_earlier_state(old, text),
            "an earlier state of this table",
        )

    @staticmethod
    def load(path: FileName, bets: Iterable[Bet] | Bet | None = ()) -> "Table":
        """Open a saved table, which goes on with the same cards. Give your own `bets` again."""
        return table_from(saved.loads(read_bytes(path, saved.MAX_BYTES), str(path), as_list(bets)))

    def _account(self, name: str | None, example: str = "") -> Account:
        state = self._state
        return state.accounts[state.bettor_name(name, example)]

    def __copy__(self) -> "Table":
        return table_from(self._state)

    def __deepcopy__(self, _memo: object) -> "Table":
        return table_from(self._state)

    def __getstate__(self) -> dict[str, Any]:
        state = self._state
        return {"data": saved.dumps(state).encode(), "bets": list(state.boxes.values())}

    def __setstate__(self, pickled: dict[str, Any]) -> None:
        self._open(saved.loads(name="The pickled table", **pickled))

    def __repr__(self) -> str:
        rounds = len(self._state.rounds)
        heading = f"Table ({self.limits!r}), {counted(rounds, 'round')} dealt"
        return "\n".join([heading + under_rules(self.rules), *map(repr, self.bettors.values())])


# What widgets and views need of a table, kept off the class so that students do not meet it.


def state_of(table: Table) -> TableState:
    """The table at this moment. It can be kept, and given back to `restore`."""
    return table._state


def table_from(state: TableState) -> Table:
    """A new table that goes on from this state."""
    table = Table.__new__(Table)
    table._open(state)
    return table


def change(table: Table, action: Callable[[TableState], TableState]) -> TableState:
    """Move a table on to `action(state)`. Every change is this one assignment."""
    with table._lock:
        state = table._state = action(table._state)
        table._watchers = [each for each in table._watchers if each()]
        for watcher in table._watchers:
            if method := watcher():
                method()
        return state


def restore(table: Table, state: TableState) -> None:
    """Put a table in an earlier or a loaded state. It stays the same object."""
    change(table, lambda _: state)


def watch(table: Table, method: Callable[[], None]) -> None:
    """Call a method after every change, for as long as its object lives."""
    with table._lock:
        table._watchers.append(weakref.WeakMethod(method))


def lock_of(table: Table) -> "threading.RLock":
    """The lock that keeps other threads from changing a table."""
    return table._lock


def _check_suffix(path: FileName, writes: str, right: str, wrong: str) -> None:
    if as_path(path).name.lower().endswith((wrong, ".xlsx", ".xls", ".ipynb")):
        raise BaccaratError(f"{writes}, so {path} would not open. End the name in {right}.")


def _write_over(path: FileName, text: str, is_own: Callable[[bytes], bool], kind: str) -> None:
    target = as_path(path)
    if target.exists() and not (
        target.is_file() and (not (old := read_bytes(target, saved.MAX_BYTES)) or is_own(old))
    ):
        raise BaccaratError(
            f"{path} already exists and is not {kind}, so it was left as it is. "
            "Choose another name or, if you are sure that you do not need it, delete it."
        )
    write_atomically(path, text)
