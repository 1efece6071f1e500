"""A whole class's guesses at one prediction."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from os import PathLike

from ..files.sheets import read_sheet
from ..game.errors import BaccaratError, quoted
from ..views.feedback import class_guesses_html, histogram_html
from .answers import is_blank, number_in, number_in_cell
from .exercise import Prediction
from .predictions import Truth, prediction_for, truth_of

MAX_BARS = 10
_NOT_A_QUESTION = re.compile(
    r"(?i)timestamp|(start|completion|last modified) time|(student )?(id|name)|e-?mail( address)?"
    r"|username|(total )?score|"
)
_SUMMARY = re.compile(r"(?i)(grand )?(totals?|sum|average|mean|median):?")


@dataclass(frozen=True)
class ClassGuesses:
    """The guesses that were read, as numbers or words, and those that were not."""

    read: list[float | str]
    unread: list[str]
    truth: Truth
    discussion: str

    def __repr__(self) -> str:
        said = f"{len(self.read):,} {'guess' if len(self.read) == 1 else 'guesses'}."
        if not self.unread:
            return said
        form = "0.25, 1/4 or 25%" if self.truth.is_share else "12, 0.25 or 1/4"
        return f"{said} Not read: {', '.join(map(quoted, self.unread))}. A guess looks like {form}."

    def _repr_html_(self) -> str:
        before, after = (histogram(self.read, self.truth, marked) for marked in (False, True))
        return class_guesses_html(repr(self), before, after, self.discussion)


def class_guesses(
    prediction: str | Prediction,
    guesses: Iterable[object] | str | PathLike[str],
    column: str | None = None,
) -> ClassGuesses:
    """Draw a class's guesses, and show the truth on a click.

    `guesses` is a list, or a web form's CSV or .xlsx file. If the file has more than one column
    besides the form's own, such as Timestamp, Name and Email, give the heading as `column`.

    >>> class_guesses("02.A", [0.1, "1/9", "8%", "lots"])
    3 guesses. Not read: 'lots'. A guess looks like 0.25, 1/4 or 25%.
    """
    found = prediction_for(prediction)
    other_rows: list[str] = []
    if isinstance(guesses, str | PathLike):
        guesses, other_rows = _column_in(guesses, column)
    is_table = hasattr(guesses, "columns") or isinstance(guesses, dict)
    if is_table or not isinstance(guesses, Iterable):
        raise BaccaratError("The guesses must be a list, one column of a table, or a file's name.")
    truth = truth_of(found)
    discussion = found.discussion() if callable(found.discussion) else found.discussion
    read, unread = read_guesses(guesses.dropna() if hasattr(guesses, "dropna") else guesses, truth)
    return ClassGuesses(read, unread + other_rows, truth, str(discussion))


def _column_in(path: str | PathLike[str], column: str | None) -> tuple[list[str], list[str]]:
    """The guesses, and the rows that hold none."""
    # Only the first row may choose the separator, since a guess or a name can hold a comma.
    first = _letters(read_sheet(path, lambda cells: True).filled[0].cells)
    headings, *rows = read_sheet(path, lambda cells: _letters(cells) == first).filled
    width = len(headings.cells)
    wider = sum(len(row.cells) > width for row in rows)
    if number_in(headings.cells[0]) is not None or 2 * wider > len(rows):
        raise BaccaratError(
            f"The first row of {path} must be its headings, such as Name and Guess. If it is, "
            "commas have split the guesses: write 0.5 for 0,5."
        )
    columns = [
        index
        for index, heading in enumerate(headings.cells)
        if (heading == str(column).strip() if column else not _NOT_A_QUESTION.fullmatch(heading))
    ]
    if len(columns) != 1:
        raise BaccaratError(
            f"Say which column of {path} holds the guesses, with column=. Its headings are "
            f"{', '.join(map(repr, headings.cells[:30]))}."
        )
    guesses, others = [], []
    for row in rows:
        labels = [cell for index, cell in enumerate(row.cells) if index != columns[0]]
        # Too many cells mean a split at a comma in the guess, so no part of the row is the guess.
        if row.cells[width:] or any(map(_SUMMARY.fullmatch, labels)):
            others.append(" | ".join(row.cells))
        else:
            guesses.append(row.cell(columns[0]))
    return guesses, others


def _letters(cells: Sequence[str]) -> list[str]:
    return re.findall(r"\w", "".join(cells))


def read_guesses(guesses: Iterable[object], truth: Truth) -> tuple[list[float | str], list[str]]:
    """Those that can be drawn, and the rest. For a chance, 8 is not read as 8%."""
    read: list[float | str] = []
    unread = []
    limit = 1 if truth.is_share and abs(truth.number or 0) <= 1 else 10**30
    for guess in (each for each in guesses if not is_blank(each)):
        number = number_in_cell(guess) if isinstance(guess, str) else number_in(guess)
        if truth.number is None:
            read.append(" ".join(str(guess).casefold().split())[:60])
        elif number is not None and abs(number) <= limit:
            read.append(float(number))
        else:
            unread.append(str(guess))
    return read, unread


def histogram(guesses: Sequence[float | str], truth: Truth, marked: bool) -> str:
    """Unless it is `marked`, nothing in it depends on the truth's value."""
    if not guesses:
        return ""
    if truth.number is not None:
        bars = _ranges(sorted(map(float, guesses)), truth, marked)
    else:
        counts, right = Counter(map(str, guesses)), truth.text.casefold()
        shown = dict(counts.most_common(MAX_BARS)) | ({right: counts[right]} if marked else {})
        bars = [(word, count, marked and word == right) for word, count in shown.items()]
        if rest := len(guesses) - sum(shown.values()):
            bars.append(("other answers", rest, False))
    return histogram_html(bars, truth.text)


def _ranges(numbers: list[float], truth: Truth, marked: bool) -> list[tuple[str, int, bool]]:
    from matplotlib.ticker import MaxNLocator

    outliers = len(numbers) // 10  # at each end. They share an end bar, so that the others fit
    # As it is written, or 7.98% would be shown as 8.0% on the bar for under 8%.
    right = [float(number_in(truth.text) or truth.number or 0)] if marked else []
    ends = [numbers[outliers], numbers[-1 - outliers], *right]
    low, high = min(ends), max(ends)
    whole = not truth.is_share and all(each.is_integer() for each in numbers)
    ticks = MaxNLocator(MAX_BARS, steps=[1, 2, 5, 10], integer=whole).tick_values(
        low, high if high > low else low + (abs(low) or 1)
    )
    edges = [float(f"{tick:.10g}") + 0.0 for tick in ticks]
    labels = [f"{100 * edge:.6g}%" if truth.is_share else f"{edge:,.10g}" for edge in edges]
    names = [f"{start} to under {end}" for start, end in pairwise(labels)]
    if whole and all(each.is_integer() for each in right) and edges[1] - edges[0] == 1:
        names = labels[:-1]
    names = [f"under {labels[0]}", *names, f"{labels[-1]} or more"]
    counts = Counter(bisect_right(edges, each) for each in numbers)
    true = [bisect_right(edges, each) for each in right]
    used = [*counts, *true]
    return [(names[i], counts[i], i in true) for i in range(min(used), max(used) + 1)]
