"""A chart as SVG, drawn in about a millisecond, for a widget that redraws at every move."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import cycle
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from ..game.errors import BaccaratError, quoted
from ..game.numbers import Percent, as_fraction
from .html import COLOURS, minus, text

if TYPE_CHECKING:
    import pandas as pd

WIDTH, HEIGHT = 598, 180  # within the axes, whose top left corner is the origin
PALETTE = ("#c98a12", "#8456c2", "#1f97a6", "#7d8590", "#c4569a", "#7a9a2b")
MAX_POINTS = 600  # drawn of one line or set of bars: about one a pixel
MAX_LABELS = 16  # of bars that each carry their value
MAX_LABEL_LETTERS = 90  # in all the labels along the bottom
BAND = ("lower", "upper")


@dataclass(frozen=True)
class Axis:
    """The ends of an axis, and whether it is marked in percentages."""

    low: float
    high: float
    percent: bool = False

    @classmethod
    def between(cls, ends: Any, name: str) -> "Axis":
        """An axis from a user's pair, such as (0, 50) or ("0%", "100%")."""
        pair = [as_fraction(end) for end in ends] if isinstance(ends, tuple | list) else []
        low, high = pair if len(pair) == 2 else (None, None)
        if low is None or high is None or low >= high:
            raise BaccaratError(
                f"{name} must be a low and a high number, such as (0, 50) or ('0%', '100%'), "
                f"not {quoted(ends)}."
            )
        return cls(float(low), float(high), "%" in str(ends))

    @classmethod
    def around(cls, values: Any, percent: bool = False) -> "Axis":
        """The shortest axis that holds these values. A constant is halfway from zero."""
        low, high = float(np.nanmin(values)), float(np.nanmax(values))
        if low == high:
            low, high = sorted([0, 2 * low or 1])
        return cls(low, high, percent)

    def share(self, values: Any) -> Any:
        """How far along the axis each value lies, from 0 to 1."""
        return (values - self.low) / (self.high - self.low)

    def ticks(self) -> list[float]:
        """Up to nine round values on the axis."""
        min_step = (self.high - self.low) / 8
        power = 10.0 ** math.floor(math.log10(min_step))
        step = next(each * power for each in (1, 2, 5, 10) if each * power >= min_step)
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        return [count * step for count in range(first, last + 1)]

    def label(self, value: float, digits: int = 6, longest: int = 12) -> str:
        """Round to `digits`, but never before the point. Past `longest` digits, write 5e+06."""
        value = value * 100 if self.percent else value
        rounded = float(f"{value:.{max(digits, len(str(int(abs(value)))))}g}") + 0.0
        return minus(f"{rounded:,.{longest}g}{'%' if self.percent else ''}")


def chart_svg(
    frame: "pd.DataFrame", kind: str, x: Axis | None, y: Axis | None, percent: bool = False
) -> str:
    """The columns of `frame` against its index, as lines or bars. An axis of None fits the data."""
    if kind == "bar" and len(frame) > MAX_POINTS:
        raise BaccaratError(f"A chart has {MAX_POINTS} bars at most. Use chart='line'.")
    values = frame.to_numpy(dtype=float, copy=True)
    values[~np.isfinite(values)] = np.nan
    if np.isnan(values).all():
        raise BaccaratError("The function returned no numbers to chart.")
    names = [str(name) for name in frame.columns]
    positions, x, marks = _x_positions(frame.index, kind, x)
    y = y or Axis.around(np.append(values, [0] if kind == "bar" else []), percent)
    across = WIDTH * x.share(positions)
    band = BAND if kind == "line" and set(BAND) <= set(names) else ()
    series = [column for column, name in enumerate(names) if name not in band]
    if kind == "bar":
        shapes = _bars(across, values, y, names, [str(each) for each in frame.index])
    else:
        shapes = _lines(across, _y_pixel(np.clip(y.share(values), -9, 9)), names, series)
    legend = _legend([names[column] for column in series]) if len(names) > 1 else ""
    y_name = frame.columns.name or (names[0] if len(names) == 1 else "")
    of, by = ", ".join(names[:6]) or "values", frame.index.name or "label"
    words = f"{kind.title()} chart of {of} by {by}"
    if kind == "bar" and values.size <= MAX_LABELS:  # a screen reader cannot match them by place
        for (row, column), value in np.ndenumerate(values):
            if positions[row] in marks and not math.isnan(value):
                name = f", {names[column]}" if len(names) > 1 else ""
                words += f"; {marks[positions[row]]}{name}: {y.label(value, 3)}"
    return (
        f'<svg viewBox="-62 -28 680 250" role="img" aria-label="{text(words)}" '
        'style="width:100%;max-width:680px;font-size:12px;display:block" fill="currentColor">'
        f"{''.join(_axes(x, marks, y))}{_svg_text(WIDTH / 2, HEIGHT + 39, frame.index.name or '')}"
        f'<g transform="rotate(-90)">{_svg_text(-HEIGHT / 2, -51, y_name)}</g>'
        # An inner picture cuts off whatever leaves the axes. It has room above for a bar's value.
        f'<svg y="-14" width="{WIDTH}" height="{HEIGHT + 15}" style="overflow:hidden">'
        f'<g transform="translate(0 14)">{"".join(shapes)}</g></svg>{legend}</svg>'
    )


def is_number(label: Any) -> bool:
    """Whether a label can go on an axis of numbers. True, NaN and infinity are categories."""
    return isinstance(label, Real) and not isinstance(label, bool) and math.isfinite(label)


def are_probabilities(values: Iterable[Any]) -> bool:
    """A zero counts as one, since distribution.get(value, 0) gives it for what cannot happen."""
    return {isinstance(value, Percent) for value in values if value} == {True}


def _x_positions(index: Any, kind: str, x: Axis | None) -> tuple[Any, Axis, dict[float, str]]:
    """Each row's position, the axis, and its tick labels. Categories are evenly spaced."""
    is_plain = index.dtype.kind in "iuf" and np.isfinite(index).all()  # quicker, for a long line
    if not (is_plain or all(map(is_number, index))):
        every = math.ceil(len(index) / MAX_LABELS)
        marks = {float(position): str(index[position]) for position in range(0, len(index), every)}
        return np.arange(len(index)), Axis(-0.5, len(index) - 0.5), marks
    positions = index.to_numpy(dtype=float)
    x = x or Axis.around(positions)
    ticks = positions if kind == "bar" and len(positions) <= MAX_LABELS else x.ticks()
    marks = {tick: x.label(tick) for tick in ticks if x.low <= tick <= x.high}
    margin = (x.high - x.low) / min(2 * len(positions), 200) * 1.2 if kind == "bar" else 0
    return positions, Axis(x.low - margin, x.high + margin), marks


def _y_pixel(share: Any) -> Any:
    return HEIGHT * (1 - share)


def _svg_text(x: float, y: float, words: object, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{text(words)}</text>'


def _axes(x: Axis, marks: dict[float, str], y: Axis) -> Iterator[str]:
    for tick in y.ticks():
        up = _y_pixel(y.share(tick))
        strength = 0.13 if tick else 0.6
        yield f'<path d="M0 {up:.1f}H{WIDTH}" stroke="currentColor" opacity="{strength}"/>'
        yield _svg_text(-6, up + 4, y.label(tick, longest=6), "end")
    is_crowded = len(marks) * max(map(len, marks.values()), default=0) > MAX_LABEL_LETTERS
    drops = cycle([14, 26] if is_crowded else [17])
    for (position, label), drop in zip(marks.items(), drops, strict=False):
        yield _svg_text(WIDTH * x.share(position), HEIGHT + drop, label)


def _colour(name: str, index: int) -> str:
    """Player, Banker and Tie keep the casino's colours."""
    return COLOURS.get(name.lower().removesuffix(" bet"), PALETTE[index % len(PALETTE)])


def _bars(across: Any, values: Any, y: Axis, names: list[str], rows: list[str]) -> Iterator[str]:
    gap = np.diff(np.unique(across)).min(initial=120)
    width = gap * 0.82 / len(names)
    ground, up = _y_pixel(np.clip(y.share(0), 0, 1)), _y_pixel(np.clip(y.share(values), 0, 1))
    for (row, column), value in np.ndenumerate(values):
        if math.isnan(value):
            continue
        left = across[row] + (column - len(names) / 2) * width
        top = min(up[row, column], ground)
        name = rows[row] if len(names) == 1 and rows[row].lower() in COLOURS else names[column]
        # A lone series changes colour below zero, so that a change of sign is seen.
        colour = _colour(name, column if len(names) > 1 else int(value < 0))
        yield (
            f'<rect x="{left:.1f}" y="{top:.1f}" width="{max(width, 1):.1f}" '
            f'height="{abs(up[row, column] - ground):.1f}" '
            f'fill="{colour}"/>'
        )
        if values.size <= MAX_LABELS:
            yield _svg_text(left + width / 2, top - 3, y.label(value, 3))
        elif not y.low <= value <= y.high:  # or a bar that is cut off would look as if it ended
            yield _svg_text(left + width / 2, top - 3, "↑" if value > y.high else "↓")


def _lines(across: Any, up: Any, names: list[str], lines: list[int]) -> Iterator[str]:
    def points(column: int, order: int = 1) -> str:
        pairs = np.column_stack([across, up[:, column]])[::order]
        numbers = (10 * _thinned(pairs[~np.isnan(pairs).any(axis=1)])).astype(int).ravel().tolist()
        return str(numbers)[1:-1]  # in tenths of a pixel: whole numbers are far quicker to write

    if len(lines) < len(names):
        edges = f"{points(names.index('lower'))} {points(names.index('upper'), -1)}"
        yield f'<polygon points="{edges}" transform="scale(0.1)" opacity="0.13"/>'
    many = len(lines) > len(PALETTE)
    for index, column in enumerate(lines):
        look = 'stroke-width="10" stroke-opacity="0.55"' if many else 'stroke-width="20"'
        colour = _colour(names[column], 0 if many else index)
        yield (
            f'<polyline points="{points(column)}" transform="scale(0.1)" fill="none" {look} '
            f'stroke-linejoin="round" stroke="{colour}"/>'
        )
        if len(across) == 1 and not np.isnan(up[0, column]):  # a line of one point does not show
            yield f'<circle cx="{across[0]:.1f}" cy="{up[0, column]:.1f}" r="4" fill="{colour}"/>'


def _thinned(points: Any) -> Any:
    """A long line's two ends, and the lowest and highest point of each short stretch."""
    if len(points) <= MAX_POINTS:
        return points
    size = math.ceil(2 * len(points) / MAX_POINTS)
    stretches = np.pad(points[:, 1], (0, -len(points) % size), "edge").reshape(-1, size)
    starts = np.arange(0, len(points), size)
    lowest, highest = starts + stretches.argmin(axis=1), starts + stretches.argmax(axis=1)
    return points[np.unique(np.hstack([0, lowest, highest, len(points) - 1]))]


def _legend(names: list[str]) -> str:
    if len(names) > len(PALETTE):
        return ""
    keys = "".join(
        f'<tspan fill="{_colour(name, index)}" dx="{16 if index else 0}">■</tspan> {text(name)}'
        for index, name in enumerate(names)
    )
    return f'<text y="-17">{keys}</text>'
