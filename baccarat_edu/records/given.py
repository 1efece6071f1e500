"""Winners that are given in Python, and not in a file."""

from collections import Counter
from collections.abc import Iterable, Mapping, Set
from itertools import repeat
from typing import Any

import numpy as np

from ..files.sheets import Row
from ..game.errors import BaccaratError, quoted
from ..game.numbers import whole_number
from .columns import SIDES, meaning
from .hands import could_be_played
from .summaries import Column, Entry, is_round_heading, possible_counts
from .winners import winner_named, winners_in

_FIX = "Write each as B, P or T, or as 'banker', 'player' or 'tie'."


def winners_from(given: Any) -> list[str]:
    """The winners in a line of them, a list of them or of rounds, or a table."""
    if isinstance(given, str):
        found, strays = winners_in(given)
        if strays:
            raise BaccaratError(
                f"{quoted(strays[0])} is not a winner or a line of them. {_FIX} "
                "For a file, give bac.read_history('its name')."
            )
        return found
    if hasattr(given, "columns"):
        return _winners_in_table(given)
    if not isinstance(given, Iterable) or isinstance(given, Mapping | Set):
        raise BaccaratError(
            f"Winners come in order, as in 'BPPTB' or ['banker', 'tie'], not as {quoted(given)}. "
            "For a table or a simulation, give its .history()."
        )
    found = []
    for each in given:
        name = each if isinstance(each, str) else getattr(each, "winner", None)
        winner = winner_named(name) if isinstance(name, str) else None
        if winner is None:
            raise BaccaratError(f"Round {len(found) + 1:,}: {quoted(each)} is not a winner. {_FIX}")
        found.append(winner)
    return found


def _winners_in_table(table: Any) -> list[str]:
    """The `winner` column of a DataFrame. Raise an error if the table could be a summary."""
    headings = list(map(str, table.columns))
    if headings.count("winner") != 1:
        raise BaccaratError(
            f"A table needs one column named 'winner', and this has {quoted(headings)}. Rename "
            "one, or give goodness_of_fit a dict such as {'banker': 46, 'player': 44, 'tie': 10}."
        )
    winners = winners_from(table["winner"].tolist())
    if headings[1:] and not _is_numbered(table) and not all(has_cards := _rows_with_cards(table)):
        spare: dict[Column, int] = {
            name if headings.count(name) == 1 else i + 1: i for i, name in enumerate(headings)
        }
        rows = (Row(0, tuple(map(str, cells))) for cells in table.to_numpy(dtype=object))
        if counts := possible_counts(list(map(Entry, rows, repeat(spare), has_cards))):
            raise _not_counts(*counts)
    return winners


def _is_numbered(table: Any) -> bool:
    """Whether the rounds go 1, 2, 3: the usual case, and far quicker to see than the whole rule."""
    numbers = table.select_dtypes("number")
    columns = (cells for heading, cells in numbers.items() if str(heading).lower() == "round")
    return any(np.array_equal(each.dropna(), np.arange(1, len(table) + 1)) for each in columns)


def _rows_with_cards(table: Any) -> list[bool]:
    """Which rows have both hands, or the blanks for them that read_history leaves."""
    has_hand = {side: np.zeros(len(table), dtype=bool) for side in SIDES}
    for heading, cells in table.items():
        side, part = meaning(str(heading)) or ("", "")
        if side in SIDES and part in ("hand", "bare"):
            hands = [each for each in cells.astype(str).unique() if could_be_played(str(each))]
            has_hand[side] |= cells.astype(str).isin(hands).to_numpy()
    found = has_hand["player"] & has_hand["banker"]
    if {"line", "player_cards"} <= set(table.columns):
        found |= (table["player_cards"].isna() & table["line"].notna()).to_numpy()
    return list(found.tolist())


def counts_from(given: Any) -> Counter[str]:
    """Numbers are counts only in a dict, or where they have no name or the name "count"."""
    columns = list(getattr(given, "columns", ()))
    has_counts = "count" in columns and not any(map(is_round_heading, columns))
    if has_counts and "winner" in [*columns, given.index.name]:
        given = (given.set_index("winner") if "winner" in columns else given)["count"]
    elif len(columns) == 1:
        given = given[columns[0]]
    is_numbers = hasattr(given, "to_frame") and given.dtype.kind in "iuf"
    # With several rows for a winner, they may be stakes or a card counter's running count.
    if is_numbers and not (given.name in (None, "count") and given.index.is_unique):
        raise _not_counts("the winners" if given.name is None else given.name)
    if not (is_numbers or isinstance(given, Mapping)):
        return Counter(winners_from(given))
    counts: Counter[str] = Counter()
    for label, count in given.items():
        name = label[0] if isinstance(label, tuple) and len(label) == 1 else label
        if not (winner := winner_named(str(name))):
            raise BaccaratError(f"{quoted(name)} is not a winner. Count banker, player and tie.")
        counts[winner] += whole_number(count, f"The count for {winner}", 0, 10**15)
    return counts


def _not_counts(*names: object) -> BaccaratError:
    return BaccaratError(
        f"What is under {' or '.join(map(quoted, names[:20]))} could count rounds. If so, give "
        "goodness_of_fit just two columns, 'winner' and 'count', with one row for each winner. If "
        "not, give the winners alone, as in rounds['winner'], with B, P and T in place of codes."
    )
