"""The rows under a header, and the columns that are no part of a round."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from math import nan

from ..files.sheets import Row
from ..game.errors import BaccaratError, quoted
from .columns import SAMPLE, Columns, columns_of, meaning, renamed
from .hands import could_be_played
from .record import Found, Options, PassedOver, RecordedRound
from .rows import IF_SUMMARY, LEFT_OUT, aside, read_row
from .summaries import Entry, find_summary
from .winners import normalize_text

_OF_A_BET_OR_DATE = re.compile(r"(?i)(^|[ _])(bet|wager|guess|prediction|pick|date|group|pair)\b")
_EXPORT = {"round", "shoe", "player_cards", "banker_cards", "player_total", "banker_total"}
_MONEY = re.compile(r"(?s)shoe|stake_.+|(staked|gain|expected|balance|added)(: .*)?")


def rounds_under(
    name: str, header: Row, rows: list[Row], options: Options, unit: str = "line"
) -> Iterator[Found]:
    """What became of each row, and then of each filled column that was not read."""
    headings = renamed(header.cells, options.columns)
    sample = islice((row.cells for row in rows if not aside(row)), SAMPLE)
    columns = columns_of(f"{name}, line {header.line or 1}", headings, list(sample))
    exported = set(headings) >= _EXPORT
    money = {key: at for at, key in enumerate(headings) if exported and _MONEY.fullmatch(key)}
    settled = {*columns.used, *money.values(), *([headings.index("round")] if exported else [])}
    spare = [at for at, each in enumerate(headings) if at not in settled and each != LEFT_OUT]
    unread: dict[int, PassedOver] = {}
    read = [read_row(row, headings, columns, options.codes) for row in rows]
    if summary := find_summary(headings, spare, _entries(rows, read, columns)):
        first, last = summary[0].row.line, summary[-1].row.line
        where = f"{unit}s {first} to {last}" if last > first else f"{unit} {first}"
        raise _could_be_summary(f"{name}, {where}", headings, spare, options)
    for row, found in zip(rows, read, strict=True):
        if isinstance(found, PassedOver) or found.unreadable:
            yield found
            continue
        if money:
            found = found._replace(money={key: _number(row.cell(at)) for key, at in money.items()})
        yield found
        for at, cell in enumerate(row.cells):
            if cell and at not in settled:
                if _could_be_of_a_round(cell, headings[at] if at < len(headings) else ""):
                    settled.add(at)
                if at in settled or at not in unread:
                    unread[at] = _unread_column(row, at, header.cells, doubtful=at in settled)
    yield from (unread[at] for at in sorted(unread))


def _entries(rows: list[Row], read: list[Found], columns: Columns) -> list[Entry]:
    """The rounds to look among for a summary: none, if they all have cards."""
    entries: list[Entry] = []
    if all(isinstance(each, PassedOver) or each.hands or each.unreadable for each in read):
        return entries
    for row, found in zip(rows, read, strict=True):
        if isinstance(found, RecordedRound):
            winner = "" if found.hands else found.winner or ""
            written = max(map(row.cell, columns.winners), key=len, default="")
            entries.append(Entry(len(entries), row, winner, written))
    return entries


def _could_be_summary(
    where: str, headings: Sequence[str], spare: list[int], options: Options
) -> BaccaratError:
    # By heading if possible: a column's number applies to every other file and tab too.
    names = [headings[at] if headings[at].strip("0123456789") else at + 1 for at in spare]
    given = {key: None if to == LEFT_OUT else to for key, to in options.columns.items()}
    return BaccaratError(
        f"{where}: This could be rounds, or part of a summary. {IF_SUMMARY} "
        f"If it is rounds, give columns={given | dict.fromkeys(names)}."
    )


def _could_be_of_a_round(cell: str, heading: str) -> bool:
    """A winner or cards could, and so could a digit under a heading that names a card or side."""
    if cell.isdigit() or cell == "A":
        return len(cell) == 1 and bool("card" in heading.lower() or meaning(heading))
    return could_be_played(cell) and heading != LEFT_OUT and not _OF_A_BET_OR_DATE.search(heading)


def _unread_column(row: Row, at: int, header: Sequence[str], doubtful: bool) -> PassedOver:
    heading = quoted(header[at] if at < len(header) and header[at] else at + 1)
    why = (
        f"it holds {quoted(row.cells[at])}. Say what it is with columns={{{heading}: ...}}: "
        "'player' or 'banker' (both are needed), 'player card 3', 'winner', or None to leave it out"
    )
    return PassedOver(row.line, why if doubtful else "not needed", doubtful, f"column {heading}")


def _number(cell: str) -> float:
    with suppress(ValueError):
        return float(normalize_text(cell).replace(",", ".").replace("−", "-"))
    return nan
