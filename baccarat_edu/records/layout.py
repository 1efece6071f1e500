"""A sheet's parts: its titles, header and rounds."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import islice

from ..files.sheets import IsHeader, Row, Sheet
from .columns import SAMPLE, SIDES, is_header, meaning, winners_by_column
from .hands import could_be_played, is_blank
from .lists import lines_in, listed_rounds, without_number
from .record import Found, Options, PassedOver
from .rows import aside, could_hold_a_round, is_remark, winner_or_code
from .summaries import is_round_heading
from .tables import rounds_under
from .titles import EACH_SIDE_ONCE, above_the_rounds, holds_only_winners, top_of_list
from .winners import normalize_text, winner_named, winners_in


def header_test(options: Options) -> IsHeader:
    given = {key: to for key, to in options.columns.items() if not key.isdigit()}

    def accepts(cells: Sequence[str]) -> bool:
        if len(cells) == 1 and is_remark(cells):  # "# Round,Winner" is how NumPy writes a header
            return False
        return is_header([given.get(normalize_text(cell), cell) for cell in cells])

    return accepts


def sheet_rounds(sheet: Sheet, options: Options) -> Iterator[Found]:
    """What became of every filled row but the header, and of every column."""
    rows = sheet.filled
    header = sheet.header or _winners_as_header(rows)
    if header and _heads_a_table(header, rows, options):
        yield from _table(sheet, header, rows, options)
    elif rows and any(key.isdigit() for key in options.columns):
        header = _unknown_header(rows, options.codes)
        if header.line:
            yield PassedOver(header.line, "taken for the header")
        yield from _table(sheet, header, rows, options)
    else:
        lines, markers = lines_in(sheet, options.codes)
        top = list(top_of_list(sheet, lines, options.codes))
        yield from markers + top
        yield from listed_rounds(lines[len(top) :], sheet.text, options.codes)


def _heads_a_table(header: Row, rows: list[Row], options: Options) -> bool:
    """Whether this row is really a header, and not a line of winners or a summary below them."""
    words = [normalize_text(cell) for cell in header.cells if not cell.isdigit()]
    if "winner" in map(options.columns.get, words):
        return True
    above = _above(header, rows)
    below = list(islice(_below(header, rows), SAMPLE))
    if not any(map(is_round_heading, header.cells)) and _is_two_winners(header, above, below):
        return False
    if _is_only_winners(header):
        return not all(map(_is_only_winners, _below(header, rows)))
    return bool(below) or _has_only_titles_above(header, rows, options.codes)


def _has_only_titles_above(header: Row, rows: list[Row], codes: Mapping[str, str]) -> bool:
    above = _above(header, rows)
    return len(above_the_rounds([*above, header], codes)) >= len(above)


def _is_only_winners(row: Row) -> bool:
    return not winners_in(without_number(row.text))[1]


def _is_two_winners(header: Row, above: list[Row], below: list[Row]) -> bool:
    """Whether a row such as 1,B,P is a round and a guess, though it names both hands."""
    sides = [i for i, cell in enumerate(header.cells) if meaning(cell)]
    if len(sides) != len(SIDES) or not all(winner_named(header.cell(i)) for i in sides):
        return False
    if not below:
        return bool(above) and len(above[-1].cells) == len(header.cells)
    # T is counted for neither, since it may be a tie or a ten.
    under = Counter(winner_named(row.cell(i)) for row in below for i in sides if row.cell(i))
    return under["player"] + under["banker"] >= max(under[None], 1)


def _above(header: Row, rows: list[Row]) -> list[Row]:
    return [row for row in rows if row.line < header.line and not aside(row)]


def _below(header: Row, rows: list[Row]) -> Iterator[Row]:
    return (row for row in rows if row.line > header.line and not aside(row))


def _winners_as_header(rows: list[Row]) -> Row | None:
    """The first row with several winners, such as P,B,T, if the cells below are not winners."""
    top = next((row for row in rows[:SAMPLE] if len(winners_by_column(row.cells)) > 1), Row(0, ()))
    named = winners_by_column(top.cells)
    if sorted(named.values()) not in EACH_SIDE_ONCE or not _has_only_titles_above(top, rows, {}):
        return None
    below = islice(_below(top, rows), SAMPLE)
    under = [row.cell(i) for row in below if row.cells != top.cells for i in named]
    is_list = all(map(is_blank, under)) or any(holds_only_winners(cell, {}) for cell in under)
    return None if is_list else top


def _unknown_header(rows: list[Row], codes: Mapping[str, str]) -> Row:
    """With columns given by number, a first row with no part of a round is the header."""
    first = next((row for row in rows if not is_remark(row.cells)), Row(0, ()))
    for cell in first.cells:
        is_word = cell[:1].isalpha() or cell in ("", "#")
        is_mistyped = get_close_matches(cell[:20].lower(), SIDES, cutoff=0.8)
        if not is_word or could_be_played(cell) or winner_or_code(cell, codes) or is_mistyped:
            return Row(0, ())
    return first


def _table(sheet: Sheet, header: Row, rows: list[Row], options: Options) -> Iterator[Found]:
    below = []
    for row in rows:
        if row.line < header.line:
            yield PassedOver(row.line, "above the header", could_hold_a_round(row))
        elif row.cells != header.cells:
            below.append(row)
        elif row is not header:
            yield PassedOver(row.line, "the header again")
        # A stray quotation mark makes one cell of the lines down to the next.
        for line, text in enumerate(row.text.split("\n")[1:], row.line + 1):
            if sheet.separator and any(map(could_be_played, text.split(sheet.separator))):
                yield PassedOver(line, f"inside the quotes opened on line {row.line}", True)
    if below and "" in header.cells:  # a heading merged over three cards may number them below
        numbers = [re.sub(r"(?i)card ?|st|nd|rd", "", cell) for cell in below[0].cells if cell]
        if numbers == ["1", "2", "3"] * len(SIDES):
            yield PassedOver(below.pop(0).line, "the header's second row")
    yield from rounds_under(sheet.name, {header: below}, options)
