"""The rows under a header, and the columns that are no part of a round."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, islice, repeat, takewhile
from math import nan

from ..files.sheets import Row
from ..files.workbooks import UNSAVED
from ..game.errors import BaccaratError, quoted
from .columns import EVERY_FILE, SAMPLE, SIDES, Columns, column_name, columns_of, meaning, renamed
from .hands import could_be_played, without_point_zero
from .record import Found, Options, PassedOver, RecordedRound
from .rows import IF_SUMMARY, LEFT_OUT, NO_VALUE, aside, read_row
from .summaries import Column, Entry, is_round_heading, possible_counts
from .third_cards import could_hold_third_cards, never_draws_but_should
from .winners import normalize_text, winner_named

_OF_A_BET_OR_DATE = re.compile(r"(?i)(^|[ _])(bet|wager|guess|prediction|pick|date|group|pair)\b")
_EXPORT = {"round", "shoe", "player_cards", "banker_cards", "player_total", "banker_total"}
_MONEY = re.compile(r"(?s)shoe|stake_.+|(staked|gain|expected|balance|added)(: .*)?")


def rounds_under(
    name: str, tables: Mapping[Row, list[Row]], options: Options, unit: str = "line"
) -> list[Found]:
    """What became of the rows under each header, and of each filled column that was not read."""
    found: list[Found] = []
    entries: list[Iterator[Entry]] = []
    for header, rows in tables.items():
        headings = renamed(header.cells, options.columns)
        sample = islice((row.cells for row in rows if not aside(row)), SAMPLE)
        where = f"{name}, line {header.line or 1}"
        columns = columns_of(where, header, headings, list(sample))
        read = [read_row(row, headings, columns, options.codes) for row in rows]
        if len(headings) == len(header.cells):  # or else columns= has named those past the header
            read = list(map(_check_width, read, rows, repeat(len(headings))))
        spare = _spare(header, headings, columns, rows)
        for column in filter(is_round_heading, spare):
            labels = [row.cell(spare[column]) for row in rows]
            read = list(_if_numbered(read, labels, column, options))
        found += _with_other_columns(header, headings, columns, zip(rows, read, strict=True))
        hands = [each.hands for each in read if isinstance(each, RecordedRound) and each.hands]
        if any(never_draws_but_should(side, hands, options.rules) for side in SIDES):
            _check_third_cards(where, list(_entries(rows, read, spare)), options)
        entries.append(_entries(rows, read, spare))
    if all(isinstance(each, PassedOver) or each.hands for each in found):
        return found
    if counts := possible_counts(sorted(chain(*entries), key=lambda each: each.row.line)):
        raise _could_be_summary(name, unit, counts, options)
    return _without_unplayed_ties(found)


def _without_unplayed_ties(found: list[Found]) -> list[Found]:
    """Several ties are faults if they alone lack the cards, or else the totals, of a round."""
    rounds = [each for each in found if isinstance(each, RecordedRound) and not each.unreadable]
    if any(each.hands for each in rounds):  # formulas give totals of 0 for blank cards
        empty = [each for each in rounds if not (each.hands or any(each.totals))]
    else:
        empty = [each for each in rounds if not each.totals]
        empty = empty or list(takewhile(lambda each: each.totals == (0, 0), reversed(rounds)))
    if not 1 < len(empty) < len(rounds) or any(each.winner != "tie" for each in empty):
        return found
    cause = (
        "This tie has no cards or points, as when a formula is filled down past the last round. "
        "Delete the row or, if it was played, complete it. Move a real 0 to 0 above another round."
    )
    faults = {id(each): RecordedRound(each.line, unreadable=cause) for each in empty}
    return [faults.get(id(each), each) for each in found]


def _check_width(found: Found, row: Row, width: int) -> Found:
    """A winner just past the last heading may be the true one, or the next round."""
    if isinstance(found, PassedOver) or found.hands or not winner_named(row.cell(width)):
        return found
    cause = (
        f"Column {width + 1} has a winner, but no heading. For a list, delete the header. For a "
        "table, put a heading above each column."
    )
    return RecordedRound(row.line, unreadable=found.unreadable or cause)


def _if_numbered(
    read: list[Found], labels: list[str], column: Column, options: Options
) -> Iterator[Found]:
    """Mark a row with cards as unreadable if its number is a word, or is blank above the first."""
    rounds = (i for i, each in enumerate(read) if isinstance(each, RecordedRound))
    first = next((i for i in rounds if without_point_zero(labels[i]).isdigit()), None)
    for index, (found, label) in enumerate(zip(read, labels, strict=True)):
        is_odd = first is not None and (_is_word(label) if label else index < first)
        if is_odd and isinstance(found, RecordedRound) and found.hands:
            cause = (
                f"This row has {quoted(label)} under {quoted(column)}, where others have a number. "
                "If it is not a round, delete it. If it is, give it only a number, or give "
                f"{_leaving_out([column], options)}"
            )
            yield RecordedRound(found.line, unreadable=cause)
        else:
            yield found


def _is_word(label: str) -> bool:
    """A formula that numbers the rows may have no saved value, or give #REF!."""
    return any(map(str.isalpha, label)) and label != UNSAVED and not label.startswith("#")


def _entries(rows: list[Row], read: list[Found], spare: dict[Column, int]) -> Iterator[Entry]:
    for row, each in zip(rows, read, strict=True):
        if isinstance(each, RecordedRound):
            yield Entry(row, spare, bool(each.hands), "fault" if each.unreadable else "round")
        elif not aside(row):
            yield Entry(row, spare, has_cards=False, kind="blank")


def _with_other_columns(
    header: Row, headings: list[str], columns: Columns, read: Iterable[tuple[Row, Found]]
) -> Iterator[Found]:
    """Add an export's money to its rounds, and list the columns that were not read."""
    exported = set(headings) >= _EXPORT
    money = {key: i for i, key in enumerate(headings) if exported and _MONEY.fullmatch(key)}
    settled = {*columns.used, *money.values(), *([headings.index("round")] if exported else [])}
    unread: dict[int, PassedOver] = {}
    for row, found in read:
        if isinstance(found, PassedOver) or found.unreadable:
            yield found
            continue
        if money:
            found = found._replace(money={key: _number(row.cell(i)) for key, i in money.items()})
        yield found
        for index, cell in enumerate(row.cells):
            if cell and index not in settled:
                if _could_be_of_a_round(cell, headings[index] if index < len(headings) else ""):
                    settled.add(index)
                doubtful = index in settled
                if doubtful or index not in unread:
                    unread[index] = _unread_column(row, index, header, doubtful)
    yield from (unread[i] for i in sorted(unread))


def _spare(
    header: Row, headings: list[str], columns: Columns, rows: list[Row]
) -> dict[Column, int]:
    """The columns that are no part of a round, and that the user has not left out."""
    return {
        column_name(header, i): i
        for i in range(max((len(row.cells) for row in rows), default=0))
        if i not in columns.used and headings[i : i + 1] != [LEFT_OUT]
    }


def _could_be_summary(
    name: str, unit: str, counts: Mapping[Column, list[Row]], options: Options
) -> BaccaratError:
    column, rows = next(iter(counts.items()))
    where = f"{unit}s {rows[0].line} to {rows[-1].line}" if rows[1:] else f"{unit} {rows[0].line}"
    if is_round_heading(column):
        row, cause, fix = rows[0], "is not the next round", "number only the rounds, with no gaps"
    else:  # a summary is most often at the end
        row, cause, fix = rows[-1], "has a number", "number them under Round, with no gaps"
    if is_round_heading(column) and UNSAVED in row.cells:
        return BaccaratError(f"{name}, {where}: {NO_VALUE}")
    return BaccaratError(
        f"{name}, {where}: {quoted(row.text)} could be part of a summary, because no cards were "
        f"read from it and it {cause} in column {quoted(column)}. {IF_SUMMARY} "
        f"If each {unit} is one round, {fix}, or give {_leaving_out(counts, options)}"
    )


def _check_third_cards(where: str, entries: list[Entry], options: Options) -> None:
    others = (each for each in entries[0].spare if not _is_of_no_hand(str(each)))
    if found := [each for each in others if could_hold_third_cards(entries, each)]:
        raise BaccaratError(
            f"{where}: Third cards are missing, and the columns {quoted(found)} could hold cards. "
            "Head the cards P1,P2,P3 and B1,B2,B3, or Player,P3 and Banker,B3. If those columns "
            f"hold none, give {_leaving_out(found, options)}"
        )


def _is_of_no_hand(heading: str) -> bool:
    name = heading.lower()
    return bool("stake" in name or _MONEY.fullmatch(name) or _OF_A_BET_OR_DATE.search(name))


def _leaving_out(columns: Iterable[Column], options: Options) -> str:
    given = {key: None if to == LEFT_OUT else to for key, to in options.columns.items()}
    return f"columns={given | dict.fromkeys(columns)}. {EVERY_FILE}"


def _could_be_of_a_round(cell: str, heading: str) -> bool:
    """True for a winner or cards, and for one digit or A under a heading for a card or a side."""
    if cell.isdigit() or cell == "A":
        return len(cell) == 1 and bool("card" in heading.lower() or meaning(heading))
    return could_be_played(cell) and heading != LEFT_OUT and not _OF_A_BET_OR_DATE.search(heading)


def _unread_column(row: Row, index: int, header: Row, doubtful: bool) -> PassedOver:
    heading = header.cell(index)
    name = heading if heading and header.cells.count(heading) == 1 else index + 1
    why = (
        f"it holds {quoted(row.cells[index])}. Say what it is with columns={{{name!r}: ...}}: "
        "'player' or 'banker' (both are needed), 'player card 3', 'winner', or None to leave it "
        f"out. {EVERY_FILE.rstrip('.')}"
    )
    what = f"column {quoted(heading or name)}"
    return PassedOver(row.line, why if doubtful else "not needed", doubtful, what)


def _number(cell: str) -> float:
    with suppress(ValueError):
        return float(normalize_text(cell).replace(",", ".").replace("−", "-"))
    return nan
