"""The cells of an .xlsx workbook, as the text that a spreadsheet shows."""

import datetime
import io
import re
import warnings
import zipfile
from contextlib import closing
from itertools import repeat
from typing import Any, NamedTuple

from ..game.errors import BaccaratError
from .reading import RESAVE

MAX_UNPACKED_BYTES = 200 * 2**20
MAX_LINES = 2**20  # as many as a spreadsheet has
MAX_CELLS = 20_000_000
UNSAVED = "(a formula with no saved value)"


class Tab(NamedTuple):
    title: str
    hidden: bool
    lines: list[tuple[int, list[str]]]
    crossed_out: set[int]  # the lines that have such a cell


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def tabs(data: bytes, name: str) -> list[Tab]:
    """Every tab. A date is written as 2026-04-09, and a formula as its value or UNSAVED."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never unpacks more than an entry declares.
            if sum(each.file_size for each in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise BaccaratError(
                    f"{name} unpacks to over the limit of {MAX_UNPACKED_BYTES >> 20} MB. "
                    "Save it as CSV, or split it up."
                )
        # openpyxl gives formulas or their values, never both. Its warnings are about styles.
        with warnings.catch_warnings(action="ignore"):
            typed = _tabs(data, name, None)
            cells = (cell for tab in typed for _, row in tab.lines for cell in row)
            return _tabs(data, name, typed) if any(cell[:1] == "=" for cell in cells) else typed
    except BaccaratError:
        raise
    except Exception as error:  # openpyxl lets out whatever its zip and XML readers raise
        fix = f"{RESAVE} If it is a zip of files, unpack it."
        raise BaccaratError(f"{name} is damaged or is not an .xlsx workbook. {fix}") from error


def _tabs(data: bytes, name: str, typed: list[Tab] | None) -> list[Tab]:
    """The tabs as typed or, given those, with each formula's saved value."""
    import openpyxl

    found: list[Tab] = []
    cells = 0
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=bool(typed))
    with closing(book):
        for index, tab in enumerate(book.worksheets):
            tab.reset_dimensions()  # some programs state them wrongly
            found.append(Tab(tab.title, tab.sheet_state != "visible", [], set()))
            formulas = dict(typed[index].lines) if typed else {}
            for number, row in enumerate(tab.iter_rows(), start=1):
                cells += len(row) or 1
                if number > MAX_LINES or cells > MAX_CELLS:
                    raise BaccaratError(
                        f"{name} is over the limit of {MAX_LINES:,} rows or {MAX_CELLS:,} cells. "
                        "Split it up."
                    )
                if row:
                    shown = map(_cell_text, row, formulas.get(number) or repeat(""))
                    found[-1].lines.append((number, list(shown)))
                if any(c.value is not None and c.has_style and c.font.strike for c in row):
                    found[-1].crossed_out.add(number)
    return found


def _cell_text(cell: Any, formula: str) -> str:
    value = cell.value
    if value is None:  # the type "str" means that a formula's value was saved, and is empty
        return UNSAVED if formula and cell.data_type != "str" else ""
    if cell.data_type == "f":
        return value if isinstance(value, str) else "=..."
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, int | float) and value % 1 == 0:
        return padded(int(value), cell.number_format or "")
    return str(value)


def padded(number: int, number_format: str) -> str:
    """A whole number with the zeros, and any letters or dashes, that its format puts round it.

    >>> padded(42, "00000"), padded(42, '"S"000\\\\-00'), padded(1042, "#,##0.00")
    ('00042', 'S000-42', '1042')
    """
    parts = re.findall(r'"[^"]*"|\\.|.', number_format.partition(";")[0])
    simple = all(len(part) > 1 or part in "0- " for part in parts)
    if number < 0 or parts.count("0") < 2 or not simple:
        return str(number)
    digits = str(number).zfill(parts.count("0"))
    spare = len(digits) - parts.count("0")
    filling = iter([digits[: spare + 1], *digits[spare + 1 :]])
    return "".join(next(filling) if part == "0" else part.strip('"\\') for part in parts)
