"""A table's rounds as rows."""

import csv
import io
from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ..game.bets import MAIN_BETS
from ..game.numbers import Amount, brief
from .table import Table

if TYPE_CHECKING:
    import pandas as pd

_ROUND_COLUMNS = {
    "round": "int64",
    "shoe": "int64",
    "player_cards": "str",
    "banker_cards": "str",
    "player_total": "int64",
    "banker_total": "int64",
    "winner": "str",
}


def _money_columns(table: Table) -> list[str]:
    own = [f"stake_{bet}" for bet in MAIN_BETS + table.side_bets]
    own += ["staked", "gain", "expected", "balance"]
    if len(table.bettors) == 1:
        return own
    # The name comes last, so a spreadsheet never takes a heading for a formula.
    return [f"{column}: {name}" for name in table.bettors for column in own]


def _rows(table: Table) -> Iterator[list[Any]]:
    for number, record in enumerate(table._records, start=1):
        dealt = record.round
        row: list[Any] = [number, record.shoe, str(dealt.player_cards), str(dealt.banker_cards)]
        row += [dealt.player_total, dealt.banker_total, str(dealt.winner)]
        for name, balance in zip(table.bettors, record.balances, strict=True):
            own = [each for each in record.settlements if each.bettor == name]
            stakes = {each.bet: each.stake for each in own}
            row += [stakes.get(bet, 0) for bet in MAIN_BETS + table.side_bets]
            row += [sum(stakes.values()), sum(each.gain for each in own)]
            row += [sum(each.expected for each in own), balance]
        yield row


def history(table: Table) -> "pd.DataFrame":
    import pandas as pd

    types = _ROUND_COLUMNS | dict.fromkeys(_money_columns(table), "float64")
    return pd.DataFrame(_rows(table), columns=list(types)).astype(types)


def history_csv(table: Table) -> str:
    """The history as CSV, with the byte-order mark by which Excel knows UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*_ROUND_COLUMNS, *_money_columns(table)])
    for row in _rows(table):
        writer.writerow(_decimal(cell) if isinstance(cell, Amount) else cell for cell in row)
    return "\ufeff" + text.getvalue()


def _decimal(amount: Fraction) -> str:
    # A spreadsheet would read a fraction such as 1/3 as a date.
    exact = brief(amount)
    return repr(float(amount)) if "/" in exact else exact
