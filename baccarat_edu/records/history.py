"""Recorded rounds as a DataFrame."""

import warnings
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from ..game.errors import BaccaratError
from ..game.rules import Rules, rules_or_standard
from .faults import Fault, faults
from .fit import dealing
from .sources import Record, Sources, records

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = [
    *("file", "line", "round", "player_cards", "banker_cards"),
    *("player_total", "banker_total", "winner"),
]


def read_history(
    *sources: Sources,
    rules: Rules | None = None,
    codes: Mapping[Any, str] | None = None,
    skip_unreadable: bool = False,
) -> "pd.DataFrame":
    """A row a round, pooled from files, folders or text such as "BPPTB".

    `codes` says what coded winners mean, such as {0: "player", 1: "banker", 2: "tie"}. A round
    that breaks the rules is kept as it was written, with one warning. One that cannot be read is
    refused, unless `skip_unreadable` is set.

    >>> read_history("BPPTB").winner.tolist()
    ['banker', 'player', 'player', 'tie', 'banker']
    """
    import pandas as pd

    found = records(sources, rules_or_standard(rules), codes, go_on=skip_unreadable)
    unreadable = [
        Fault(record.name, entry.line, number, entry.unreadable)
        for record in found
        for number, entry in enumerate(record.entries, start=1)
        if entry.unreadable
    ]
    if unreadable and not skip_unreadable:
        others = f" {len(unreadable):,} rounds cannot be read: bac.audit lists them."
        raise BaccaratError(f"{unreadable[0]}{others * (len(unreadable) > 1)}")
    _warn(found, len(unreadable))

    frame = pd.DataFrame(_rows(found), columns=_COLUMNS).astype({"line": "int64", "round": "int64"})
    money = [e.money or {} for record in found for e in record.entries if not e.unreadable]
    if any(money):
        frame = frame.join(pd.DataFrame(money))
    for name in frame.columns.intersection(["player_total", "banker_total", "shoe"]):
        whole = frame[name].astype("float64").round()
        frame[name] = whole.astype("Int64" if whole.hasnans else "int64")
    # goodness_of_fit reads this, so that a saved table is tested against its own odds.
    dealt_by = {dealing(record.rules) for record in found}
    if dealt_by != {Rules()}:
        frame.attrs["rules"] = dealt_by
    return frame


def _rows(found: list[Record]) -> Iterator[tuple[Any, ...]]:
    for record in found:
        for number, entry in enumerate(record.entries, start=1):
            if not entry.unreadable:
                hands = [hand.text for hand in entry.hands] or (None, None)
                scores = entry.scores or (None, None)
                winner = entry.winner or entry.winner_by_scores
                yield record.name, entry.line, number, *hands, *scores, winner


def _warn(found: list[Record], left_out: int) -> None:
    kept = len({(fault.file, fault.round) for fault in faults(found)}) - left_out
    said = [f"Rounds that break the rules, kept as written: {kept:,}."] * bool(kept)
    said += [f"Rounds or files that cannot be read, left out: {left_out:,}."] * bool(left_out)
    if said:
        warnings.warn(" ".join([*said, "bac.audit gives each line and its cause."]), stacklevel=3)
