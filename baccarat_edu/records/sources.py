"""From whatever was handed in to records: files, folders and typed text."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from ..files.json_rows import is_json, json_rows
from ..files.reading import TABLE_FILE, decoded, encoding_of, files_in, read_bytes
from ..files.sheets import Row, Sheet, text_sheet, workbook_sheets
from ..files.workbooks import is_workbook
from ..files.writing import as_path
from ..game.errors import BaccaratError, is_list_like, quoted
from ..game.rules import rules_or_standard
from ..table.history import history
from ..table.saved import loads
from .columns import meaning
from .hands import could_be_played, is_blank, without_point_zero
from .layout import header_test, sheet_rounds
from .record import MAX_ROUNDS, Found, Options, PassedOver, Record, RecordedRound
from .rows import IF_NO_ROUND, LEFT_OUT, aside, could_hold_a_round
from .tables import rounds_under
from .winners import normalize_text, winner_named, winners_in

Source = str | os.PathLike[str]
Sources = Source | Iterable[Source]

_LIST_TABS = "list every tab of rounds in sheet=[...]"  # only the user knows which they are


def records(given: Iterable[Sources], options: Options, *, go_on: bool = False) -> list[Record]:
    """Every record in these sources.

    With `go_on`, a file among several that cannot be read at all becomes one unreadable round.
    """
    sources, others = _sources(given)
    found: list[Record] = []
    room = MAX_ROUNDS
    for name, source in sources.items():
        try:
            read = _read(name, source, options)
        except BaccaratError as error:
            if not go_on or len(sources) == 1:
                raise
            read = [_unread(name, options, RecordedRound(1, unreadable=str(error)))]
        found += read
        if (room := room - sum(len(record.rounds) for record in read)) < 0:
            raise BaccaratError(
                f"With {name} there are over {MAX_ROUNDS:,} rounds, the limit. Read fewer at once."
            )
    passed = PassedOver(1, f"it is not a {TABLE_FILE}", what="file")
    return found + [_unread(str(path), options, passed) for path in others]


def _read(name: str, source: Source, options: Options) -> list[Record]:
    encoding = ""
    if isinstance(source, str):
        text = decoded(source.encode(errors="replace"), name, "utf-8")
    elif is_workbook(data := read_bytes(source)):
        return _tabs(name, workbook_sheets(data, name, header_test(options)), options)
    else:
        encoding = options.encoding or encoding_of(data, name)
        text = decoded(data, name, encoding)
    if not text.strip():
        raise BaccaratError(f"{name} is empty. Use another copy.")
    if is_json(text) or (name.lower().endswith(".json") and "{" in text):
        return [_json(name, text, options)._replace(encoding=encoding)]
    sheet = text_sheet(text, name, header_test(options), encoding)
    return [_record(name, options, sheet_rounds(sheet, options))._replace(encoding=encoding)]


def _record(name: str, options: Options, found: Iterable[Found]) -> Record:
    found = list(found)
    rounds = [each for each in found if isinstance(each, RecordedRound)]
    passed = sorted(each for each in found if isinstance(each, PassedOver))
    return Record(name, options.rules, rounds, passed)


def _unread(name: str, options: Options, why: Found) -> Record:
    return _record(name, options, [why])._replace(is_unread=True)


def _tabs(name: str, sheets: list[Sheet], options: Options) -> list[Record]:
    """Read the tabs asked for, or else the visible ones with a header, or else all visible ones."""
    shown = [each for each in sheets if not each.hidden]
    headed = [each for each in shown if each.header]
    chosen = options.tabs or [normalize_text(each.tab) for each in headed or shown]
    read = [each.tab for each in sheets if normalize_text(each.tab) in chosen]
    tabs = ", ".join(repr(each.tab) for each in sheets) or "none"
    if not read:
        raise BaccaratError(f"{name} is empty or has no such tab. Tabs for sheet=: {tabs}.")
    # A tab that is asked for and not found may be misspelt, or may be in another workbook.
    is_settled = len(read) == len(set(options.tabs))
    found = []
    for sheet in sheets:
        if sheet.tab in read:
            try:
                rows = [_unless_crossed_out(each, sheet) for each in sheet_rounds(sheet, options)]
                if len(read) > 1 and not options.tabs and (why := _doubt_about(sheet, rows)):
                    raise BaccaratError(f"{sheet.name} {why}.")
            except BaccaratError as error:
                fix = f" To choose from the tabs {tabs}, read this file alone and {_LIST_TABS}."
                raise BaccaratError(f"{error}{fix if sheets[1:] else ''}") from None
        else:
            why = f"the tab was not read. If it holds rounds too, {_LIST_TABS}"
            doubtful = not is_settled and _may_be_rounds(sheet)
            rows = [PassedOver(row.line, why, doubtful) for row in sheet.filled]
        found.append(_record(sheet.name, options, rows))
    return found


def _unless_crossed_out(found: Found, sheet: Sheet) -> Found:
    if isinstance(found, PassedOver) or found.line not in sheet.crossed_out:
        return found
    cause = "This row has a cell that is crossed out. Clear that cell, or its format."
    return RecordedRound(found.line, unreadable=f"{cause} {IF_NO_ROUND}")


def _may_be_rounds(sheet: Sheet) -> bool:
    return bool(sheet.header) or any(map(could_hold_a_round, sheet.filled))


def _doubt_about(sheet: Sheet, rows: list[Found]) -> str:
    rounds = [each for each in rows if isinstance(each, RecordedRound)]
    if len(rounds) == len({each.winner for each in rounds if not each.hands} - {None}) == 3:
        return "names each winner once, as a summary or a key does"
    if rounds and re.search("(?i)summary|total|example", sheet.tab):
        return "has the name of a summary or an example"
    return ""


def _json(name: str, text: str, options: Options) -> Record:
    """A list of rounds, an item a line, or a saved table, which brings its own rules."""
    items, others = json_rows(text, name, "rounds", header_test(options))
    if {"format", "version"} <= {key for _, member in others for key in member}:
        table = loads(text.encode(), name, bets=None)
        cells = history(table).astype(str).to_dict("records")
        items = [(line, each) for (line, _), each in zip(items, cells, strict=True)]
        others, options = [], Options(table.rules, {}, {})
    elif others and not items and not re.search(r"\[\s*\]", text):
        raise BaccaratError(
            f'{name} has no one list of rounds. Put a list under "rounds" or, in pandas, '
            'save it with orient="records".'
        )
    # Items with the same keys are the rows of one sheet, numbered for now by their positions.
    sheets: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for number, (_, item) in enumerate(items, start=1):
        sheets[tuple(key or "winner" for key in item)].append(Row(number, tuple(item.values())))
    tables = {Row(1, keys): sheets.pop(keys) for keys in list(filter(header_test(options), sheets))}
    found = rounds_under(name, tables, options, unit="item")
    for keys, rows in sheets.items():
        cause = f'A round needs the key "winner", or columns= for one of {quoted(keys)}.'
        cause += " If this is not a round, delete it."
        found += (aside(row) or RecordedRound(row.line, unreadable=cause) for row in rows)
    found.sort(key=lambda each: each.line)
    found = [each._replace(line=items[each.line - 1][0]) for each in found]
    for line, member in others:
        played = any(map(could_be_played, re.findall(r"\w+", " ".join(member.values()))))
        found.append(PassedOver(line, "not the rounds", played, f"key {quoted(min(member))}"))
    return _record(name, options, found)


def _sources(given: Iterable[Sources]) -> tuple[dict[str, Source], list[Source]]:
    """Each source by its name, and a folder's other files. A str is typed text."""
    listed = [each for group in given for each in _members(group)]
    if not listed:
        raise BaccaratError("There is nothing to read. Name a file, such as 'class.csv'.")
    found: dict[str, Source] = {}
    others: dict[str, Source] = {}
    for number, each in enumerate(listed, start=1):
        if not isinstance(each, str | os.PathLike):
            raise BaccaratError(
                f"Rounds are read from a file's name or from text such as 'BPPTB', not from "
                f"{quoted(each)}. For a table, save or export it first."
            )
        if isinstance(each, str) and not os.path.exists(each) and _is_typed(each):
            found[f"text {number}" if len(listed) > 1 else "text"] = each
            continue
        for path, is_wanted in files_in(as_path(each)).items():
            (found if is_wanted else others).setdefault(os.path.abspath(path), path)
    named = {name if isinstance(each, str) else str(each): each for name, each in found.items()}
    return named, [path for name, path in others.items() if name not in found]


def _members(group: Any) -> Iterable[Any]:
    return group if is_list_like(group) and not hasattr(group, "columns") else [group]


def _is_typed(text: str) -> bool:
    if "\n" in text or is_json(text) or len(text) > 4096:  # longer than any file's name
        return True
    # A slip in a line of winners is no reason to look for a file of that name.
    letters = "".join(text[:200].split())
    known = sum(each in "bptBPT012,;庄莊闲閒閑和" for each in letters)
    named_like_a_file = "." in text or "/" in text or "\\" in text
    mostly_winners = known > 0.75 * len(letters) and not named_like_a_file
    return mostly_winners or not winners_in(text)[1]


def options_of(rules: Any, codes: Any, columns: Any, sheet: Any, encoding: str | None) -> Options:
    """The arguments that `read_history` and `audit` share, checked."""
    if not all(each is None or isinstance(each, Mapping) for each in (codes, columns)):
        raise BaccaratError("codes and columns must say what each thing means, as a dict.")
    winners = {
        without_point_zero(normalize_text(str(k))): winner_named(str(v)) or ""
        for k, v in (codes or {}).items()
    }
    if not all(winners.values()):
        raise BaccaratError("codes must give a winner for each code, as in {0: 'P', 1: 'B'}.")
    for code in winners:
        if is_blank(code) or aside(Row(0, (code,))) or aside(Row(0, (code, code))):
            raise BaccaratError(
                f"{quoted(code)} cannot be a code, since it may be a blank or a dividing line. "
                "In the file, write P, B or T in its place."
            )
    headings = {
        normalize_text(str(key)): str(to or LEFT_OUT) for key, to in (columns or {}).items()
    }
    if not all(to == LEFT_OUT or meaning(to) or winner_named(to) for to in headings.values()):
        raise BaccaratError("columns must say what headings mean, as in {'Dealer': 'banker'}.")
    tabs = () if sheet is None else tuple(normalize_text(str(each)) for each in _members(sheet))
    return Options(rules_or_standard(rules), winners, headings, tabs, encoding)
