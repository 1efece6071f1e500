"""A sheet's parts: its titles, header and rounds."""

import re
from collections.abc import Iterator, Sequence

from ..files.sheets import IsHeader, Row, Sheet
from .columns import SIDES, is_header
from .hands import could_be_played
from .lists import listed_rounds, titles_in
from .record import Found, Options, PassedOver
from .rows import aside, could_hold_a_round
from .tables import rounds_under
from .winners import normalize_text, winners_in


def header_test(options: Options) -> IsHeader:
    given = {key: to for key, to in options.columns.items() if not key.isdigit()}

    def accepts(cells: Sequence[str]) -> bool:
        is_remark = len(cells) == 1 and cells[0].startswith("# ")
        return not is_remark and is_header([given.get(normalize_text(c), c) for c in cells])

    return accepts


def sheet_rounds(sheet: Sheet, options: Options) -> Iterator[Found]:
    """What became of every filled row but the header, and of every column."""
    rows, header = sheet.filled, sheet.header
    if header and _heads_a_table(header, rows, options):
        yield from _table(sheet, header, rows, options)
    elif rows and any(key.isdigit() for key in options.columns):
        # With columns given by number, a first row with no part of a round is the header.
        has_round = any(could_be_played(cell) or cell.isdigit() for cell in rows[0].cells)
        yield from _table(sheet, Row(0, ()) if has_round else rows[0], rows, options)
    else:
        yield from listed_rounds(sheet, options.codes)


def _heads_a_table(header: Row, rows: list[Row], options: Options) -> bool:
    """Player,Banker may be a line of a list, and Banker 3,Player 3 the summary that ends it."""
    below = (row for row in rows if row.line > header.line and not _is_remark(row))
    if not winners_in(header.text)[1]:
        return any(winners_in(row.text)[1] for row in below)
    above = [row for row in rows if row.line < header.line and not aside(row)]
    return any(below) or len(titles_in([*above, header], options.codes)) >= len(above)


def _is_remark(row: Row) -> bool:
    """A row of signs alone is not, since it may be ticks."""
    return bool(aside(row)) and any(map(str.isalpha, row.text))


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
