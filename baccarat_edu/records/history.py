"""Recorded rounds as a DataFrame."""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from textwrap import shorten
from typing import Any

import pandas as pd

from ..game.errors import BaccaratError, counted
from ..game.rules import Rules
from .account import doubts
from .faults import faults
from .record import Record
from .sources import Sources, options_of, records

_COLUMNS = [
    *("file", "line", "round", "player_cards", "banker_cards"),
    *("player_total", "banker_total", "winner"),
]


def read_history(
    *sources: Sources,
    rules: Rules | None = None,
    codes: Mapping[Any, str] | None = None,
    columns: Mapping[Any, str | None] | None = None,
    sheet: str | Iterable[str] | None = None,
    encoding: str | None = None,
    skip_unreadable: bool = False,
) -> pd.DataFrame:
    """Read recorded rounds, and warn once if any break the rules or may have been passed over.

    It returns a DataFrame with a row a round: `file`, `line`, `round`, `player_cards`,
    `banker_cards`, `player_total`, `banker_total` and `winner`. A round that breaks the rules stays
    as written.

    Args:
        sources: Files, folders, patterns such as `"week1/*.csv"`, or text such as `"BPPTB"`.
        rules: The rules that the rounds should follow. A saved table brings its own.
        codes: What coded winners mean, such as `{0: "player", 1: "banker", 2: "tie"}`.
        columns: What headings mean, such as `{"Dealer": "banker"}`. None leaves a column out.
        sheet: The tab or tabs to read in a workbook.
        encoding: The encoding of text files, such as `"gbk"`, where the guess is wrong.
        skip_unreadable: Leave out rounds and files that cannot be read, instead of stopping.

    >>> read_history("BPPTB").winner.tolist()
    ['banker', 'player', 'player', 'tie', 'banker']
    """
    options = options_of(rules, codes, columns, sheet, encoding)
    found = records(sources, options, go_on=skip_unreadable)
    left_out = sum(bool(each.unreadable) for record in found for each in record.rounds)
    if left_out and not skip_unreadable:
        unread = (one._replace(rounds=[e for e in one.rounds if e.unreadable]) for one in found)
        others = f" {left_out:,} rounds cannot be read: bac.audit lists them."
        guessed = {
            one.encoding for one in found if one.encoding[:3].lower() not in ("", "asc", "utf")
        }
        read_as = "".join(f" Read as {each}: encoding= names another." for each in sorted(guessed))
        raise BaccaratError(f"{next(faults(unread))}{others if left_out > 1 else ''}{read_as}")
    _warn(found, left_out)

    frame = pd.DataFrame(_rows(found), columns=_COLUMNS).astype({"line": "int64", "round": "int64"})
    money = [each.money or {} for one in found for each in one.rounds if not each.unreadable]
    if any(money):
        frame = frame.join(pd.DataFrame(money))
    for name in frame.columns.intersection(["player_total", "banker_total", "shoe"]):
        whole = frame[name].astype("float64").round()
        frame[name] = whole.astype("Int64" if whole.hasnans else "int64")
    if (games := {each.rules for each in found if not each.is_unread}) != {Rules()}:
        # For goodness_of_fit. A table's history holds the same, so pd.concat of the two keeps it.
        frame.attrs["rules"] = games.pop() if len(games) == 1 else games
    return frame


def _rows(found: list[Record]) -> Iterator[tuple[Any, ...]]:
    for record in found:
        for number, each in enumerate(record.rounds, start=1):
            if not each.unreadable:
                hands = [hand.text for hand in each.hands] or (None, None)
                scores = each.scores or (None, None)
                yield record.name, each.line, number, *hands, *scores, each.winner


def _warn(found: list[Record], left_out: int) -> None:
    read = (one._replace(rounds=[e for e in one.rounds if not e.unreadable]) for one in found)
    kept = len({(fault.file, fault.round) for fault in faults(read)})
    said = list(doubts(found))[:3]
    if unread := [record.name for record in found if record.is_unread]:
        names = shorten(", ".join(unread), 300, placeholder=" and more")
        said.append(f"{counted(len(unread), 'file')} not read: {names}.")
    if kept:
        said.append(f"Rounds that break the rules, kept as written: {kept:,}.")
    if left_out:
        said.append(f"Rounds or files that cannot be read, left out: {left_out:,}.")
    if said:
        warnings.warn(" ".join([*said, "bac.audit gives each line and its cause."]), stacklevel=3)
