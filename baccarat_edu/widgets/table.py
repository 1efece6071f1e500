"""The table widget: the felt's actions, and keeping it in step with a `Table`."""

import threading
import time
from typing import Any

import traitlets

from ..game.bets import Bet
from ..game.errors import BaccaratError, quoted
from ..table import saved
from ..table.history import history_csv
from ..table.limits import limits_named
from ..table.state import TableState
from ..table.table import Table, lock_of, restore, state_of, watch
from . import table_state
from .base import State, View, source

# A Jupyter server drops the connection on a message of 10 MB.
MAX_MEGABYTES_TO_LOAD = 9

_QUIET_SECONDS = 0.1
_RETURNED = "The bets were returned. Undo puts them back."


class TableView(View):
    """The felt. It keeps no money of its own: all is read from `table`."""

    _esm = source(
        "base.js", "cards.js", "grid.js", "stage.js", "felt.js", "ledger.js", "tools.js", "table.js"
    )
    _css = source("base.css", "cards.css", "table.css")

    # Apart from `state`, so that a bet does not send them again.
    setting = traitlets.Dict().tag(sync=True)
    rounds = traitlets.Dict().tag(sync=True)
    # Written by the browser, to outlast a reload: what is unfolded, and how far a round has got.
    viewing = traitlets.Dict().tag(sync=True)

    def __init__(self, table: Table) -> None:
        self.table = table
        super().__init__()
        self._shown: TableState | None = None
        self._serial = 0
        self._bets: dict[str, Bet] = {}  # a file holds no code, so it needs those offered here
        # For each state that an action here made: what the action was, and the state before it.
        # A deal, or a change made in a cell, makes a state that has no way back.
        self._undos: dict[TableState, tuple[str, TableState]] = {}
        self._quiet_until = 0.0
        self._timer: threading.Timer | None = None
        self._refresh()
        watch(table, self._table_changed)

    def _table_changed(self) -> None:
        """Follow a cell's changes, but only ten times a second if it loops."""
        if self._acting or self._timer:
            return
        if time.monotonic() < self._quiet_until:
            self._timer = threading.Timer(_QUIET_SECONDS, self._catch_up)
            self._timer.daemon = True
            self._timer.start()
        else:
            self._catch_up()

    def _catch_up(self) -> None:
        with lock_of(self.table):
            self._timer = None
            self._refresh()
            self._quiet_until = time.monotonic() + _QUIET_SECONDS

    def _act(self, action: str, ticket: str = "", **details: Any) -> None:
        with lock_of(self.table):
            super()._act(action, ticket, **details)

    def _snapshot(self) -> State:
        now, shown = state_of(self.table), self._shown
        if shown is None or shown.boxes is not now.boxes or shown.limits is not now.limits:
            self.setting = table_state.setting(now) | {"max_megabytes": MAX_MEGABYTES_TO_LOAD}
        if shown is None or shown.rounds is not now.rounds:
            self._serial += 1
            self.rounds = table_state.statistics(now) | {
                "serial": self._serial,
                "last": table_state.last_round(now) if now.rounds else None,
                "just_dealt": shown is not None and shown.boxes is now.boxes,
            }
        self._shown = now
        return table_state.money(now) | {
            # The browser redraws when the state changes, so it must change with the other traits.
            "at": [now.limits.name, self._serial],
            "undo": self._undos[now][0] if now in self._undos else "",
        }

    def _change(self, what: str, new: TableState) -> bool:
        """Go to a new state, with a way back. False if it is no different."""
        old = state_of(self.table)
        if (old.accounts, old.limits) == (new.accounts, new.limits) and old.boxes is new.boxes:
            return False
        self._undos[new] = what, old
        restore(self.table, new)
        return True

    def replace_game(self, new: TableState) -> None:
        """Put another game on the felt. Undo brings this one back."""
        with lock_of(self.table):
            self._change("the new game", new)

    def _bettor_at(self, sector: int) -> str | None:
        """Who sits at this sector of a shared table. A lone bettor may use any."""
        if len(self.table.bettors) == 1:
            return None
        for who in self.table.bettors.values():
            if who.sector == sector:
                return who.name
        raise BaccaratError(f"Nobody sits at sector {sector}. Bet in a sector that has a name.")

    def _on_bet(self, bet: str, sector: int, chip: str | None) -> None:
        now = state_of(self.table)
        amount = chip or now.limits.minimum
        self._change("the last chip", now.with_bet(self._bettor_at(sector), bet, amount, sector))

    def _on_cancel(self, sector: int | None = None) -> str:
        bettor_name = None if sector is None else self._bettor_at(sector)
        if self._change("returning the bets", state_of(self.table).after_cancel(bettor_name)):
            return _RETURNED
        return "There are no bets to return."

    def _on_repeat(self) -> str:
        now = state_of(self.table)
        new, left_out = now.after_repeat()
        if left_out and not now.shared:
            raise BaccaratError(
                f"The last bets cannot be repeated. {left_out[now.bettor_name(None)]}"
            )
        self._change("Repeat", new)
        if not left_out:
            return ""
        first = next(iter(left_out))
        return f"Left out of the repeat: {', '.join(left_out)}. {first}: {left_out[first]}"

    def _on_deal(self) -> None:
        self.table.deal()
        self._undos.clear()

    def _on_limits(self, name: str) -> str:
        now = state_of(self.table)
        changed = self._change("the change of limits", now.with_limits(limits_named(name)))
        return _RETURNED if changed and any(each.boxes for each in now.accounts.values()) else ""

    def _on_start_again(self, sector: int) -> str:
        name = state_of(self.table).bettor_name(self._bettor_at(sector))
        undo = _RETURNED if state_of(self.table).accounts[name].boxes else "Undo takes that back."
        changed = self._change("Start again", state_of(self.table).after_restart(name))
        balance = state_of(self.table).accounts[name].balance
        whose = f"{name}'s" if len(self.table.bettors) > 1 else "Your"
        if changed:
            return f"{whose} balance is now {balance}. {undo}"
        return f"{whose} balance of {balance} is a full bankroll or more, so nothing was added."

    def _on_undo(self) -> str:
        if state_of(self.table) not in self._undos:
            return "There is nothing to undo. Undo stops at a deal, and at a change made in a cell."
        what, earlier = self._undos.pop(state_of(self.table))
        restore(self.table, earlier)
        return f"Undone: {what}."

    def _on_download(self, asker: str, kind: str) -> None:
        now = state_of(self.table)
        text = history_csv(now) if kind == "csv" else saved.dumps(now)
        self.send({"asker": asker, "name": f"baccarat-table.{kind}"}, [text.encode()])

    def _on_load(self, name: str, data: bytes = b"") -> str:
        self._bets |= state_of(self.table).boxes
        self._change("Load table", saved.loads(data, name, self._bets.values()))
        return f"Loaded {name}. Undo brings back the old table, until a deal or a change in a cell."

    def __repr__(self) -> str:
        return f"Table widget: {self.table!r}"


def play(table: Table | None = None) -> TableView:
    """A widget to bet and deal at. Its `.table` is the `Table` given, or a new one.

    >>> play(Table(limits="vip-low")).table.balance
    4,000.00
    """
    if table is not None and not isinstance(table, Table):
        raise BaccaratError(
            f"play shows a Table, not {quoted(table)}. "
            "For other rules, use bac.play(bac.Table(rules=rules))."
        )
    return TableView(table or Table())
