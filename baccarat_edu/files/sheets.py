"""CSV, TSV and .xlsx files as numbered rows of text. Nothing here knows about baccarat."""

import csv
import re
import sys
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from ..game.errors import BaccaratError
from .reading import decoded, encoding_of, read_bytes
from .workbooks import MAX_CELLS, MAX_LINES, is_workbook, tabs
from .writing import FileName

HEADER_WITHIN = 50  # rows that hold something

_DELIMITERS = ",;\t|，；"
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff]")
_KEPT_AS_TEXT = re.compile(r'="(.*)"')

IsHeader = Callable[[Sequence[str]], bool]


class Row(NamedTuple):
    """A row that holds something. `line` counts from 1, as an editor or a spreadsheet does."""

    line: int
    cells: tuple[str, ...]

    @property
    def text(self) -> str:
        """The filled cells, with a space between them."""
        return " ".join(filter(None, self.cells))

    def cell(self, column: int) -> str:
        """A cell's text, without spaces around it. Past the end of the row it is empty."""
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    """A text file or a tab. `name` is for messages, and `filled` has every row."""

    name: str
    header: Row | None
    filled: list[Row]
    encoding: str = ""  # these three for a text file
    separator: str = ""
    text: str = ""
    tab: str = ""  # and these three for a workbook
    hidden: bool = False
    crossed_out: Container[int] = ()  # lines

    @cached_property
    def rows(self) -> list[Row]:
        """The rows below the header, without repeats of it. With no header, all of them."""
        line, cells = self.header or (0, ())
        return [row for row in self.filled if row.line > line and row.cells != cells]


def read_sheet(path: FileName, is_header: IsHeader, encoding: str | None = None) -> Sheet:
    """A text file, or a workbook's one visible tab that has a header.

    The header is the first row whose cells `is_header` accepts. Without `encoding`, it is detected.
    """
    data, name = read_bytes(path), str(path)
    if is_workbook(data):
        sheets = [each for each in workbook_sheets(data, name, is_header) if not each.hidden]
    else:
        encoding = encoding or encoding_of(data, name)
        sheets = [text_sheet(decoded(data, name, encoding), name, is_header, encoding)]
    sheets = [each for each in sheets if each.header] or sheets[:1]
    if len(sheets) > 1:
        names = ", ".join(repr(each.tab) for each in sheets)
        raise BaccaratError(f"{name} has the tabs {names}. Save the one that you mean as CSV.")
    if not sheets or not sheets[0].filled:
        raise BaccaratError(f"{name} is empty. It needs a row of headings, and rows below.")
    return sheets[0]


def workbook_sheets(data: bytes, name: str, is_header: IsHeader) -> list[Sheet]:
    """A sheet for each tab that holds something, hidden ones too."""
    found = [(tab, rows) for tab in tabs(data, name) if (rows := list(_tidy(tab.lines)))]
    several = sum(not tab.hidden for tab, _ in found) > 1
    return [
        Sheet(
            f"{name} [{tab.title}]" if several or tab.hidden else name,
            header_in(rows, is_header),
            rows,
            tab=tab.title,
            hidden=tab.hidden,
            crossed_out=tab.crossed_out,
        )
        for tab, rows in found
    ]


def text_sheet(text: str, name: str, is_header: IsHeader, encoding: str = "") -> Sheet:
    if text.count("\n") > MAX_LINES or max(map(text.count, _DELIMITERS)) > MAX_CELLS:
        raise BaccaratError(
            f"{name} is over the limit of {MAX_LINES:,} lines or {MAX_CELLS:,} cells. Split it up."
        )
    lines = text.split("\n")
    if re.fullmatch(r'"?sep=."?\s*', lines[0], re.IGNORECASE):  # a note to Excel
        lines[0] = ""

    def fit(delimiter: str) -> tuple[int, int]:
        top = list(islice(_tidy(_split(lines, delimiter, name)), HEADER_WITHIN))
        if header := header_in(top, is_header):
            return len(header.cells), 0
        return 0, sum(len(row.cells) > 1 for row in top)

    used = [each for each in _DELIMITERS if each in text] or [","]
    separator = max(used, key=fit)
    rows = list(_tidy(_split(lines, separator, name)))
    return Sheet(name, header_in(rows, is_header), rows, encoding, separator, text)


def header_in(rows: list[Row], is_header: IsHeader) -> Row | None:
    accepted = [row for row in rows[:HEADER_WITHIN] if is_header(row.cells)]
    # A title such as "Results" can pass for a header of one cell.
    return min(accepted, key=lambda row: len(row.cells) == 1, default=None)


def _split(lines: list[str], delimiter: str, name: str) -> Iterator[tuple[int, list[str]]]:
    def reader(start: int, end: int, strict: bool) -> Any:
        source = (lines[i] + "\n" for i in range(start, end))
        return csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=strict)

    index = 0
    while index < len(lines):
        used = 1
        if '"' not in lines[index]:
            cells = lines[index].split(delimiter)
        else:
            try:
                rows = reader(index, len(lines), strict=True)
                cells, used = next(rows), rows.line_num
            except csv.Error:
                # A quotation mark that is never closed must not swallow the lines below it.
                try:
                    cells = next(reader(index, index + 1, strict=False))
                except csv.Error:
                    raise BaccaratError(
                        f"{name}, line {index + 1}: a cell is over the limit of "
                        f"{csv.field_size_limit():,} characters. Shorten it."
                    ) from None
        yield index + 1, cells
        index += used


def _tidy(lines: Iterable[tuple[int, list[str]]]) -> Iterator[Row]:
    for number, raw in lines:
        joined = "".join(raw)
        if "=" in joined or not joined.isascii():
            raw = [_clean_cell(cell) for cell in raw]
        cells = list(map(sys.intern, map(str.strip, raw)))  # cells repeat, so share them
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(number, tuple(cells))


def _clean_cell(cell: str) -> str:
    cell = _INVISIBLE.sub("", cell).strip()
    return kept[1] if (kept := _KEPT_AS_TEXT.fullmatch(cell)) else cell
