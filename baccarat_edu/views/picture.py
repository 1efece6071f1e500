"""A plot with a caption."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.container import BarContainer
from matplotlib.figure import Figure
from matplotlib.patches import Polygon, Rectangle, StepPatch

from ..analysis.explain import chance_in_words
from ..game.errors import BaccaratError, quoted
from ..game.labels import Winner
from ..game.numbers import format_number
from ..odds.distribution import Distribution
from .chart import MAX_LABEL_LETTERS, PALETTE, are_probabilities, is_number
from .html import COLOURS, block, text
from .plots import BEHIND, lesson_style, percent_tick

_MAX_LABELLED_BARS = 13
_MAX_TICKS = 25


def picture(
    plot: Any,
    caption: str,
    *,
    kind: str | None = None,
    x: str | None = None,
    y: str | None = None,
    **options: Any,
) -> None:
    """Draw a picture in the lessons' style, above a caption that says what it shows.

    Args:
        plot: A result that has `plot()`; a Series, DataFrame or dict of numbers, or a dict of
            such dicts; or a Matplotlib Axes or Figure.
        caption: What the picture shows. It is also its text alternative.
        kind: "line", "bar" or "grid", for a Series, DataFrame or dict. Without it, numbers along
            the bottom make a line, and names or a distribution make bars. A grid is a shaded table,
            in which `ring=lambda row, column: ...` picks cells to ring.
        x: The label along the bottom.
        y: The label up the side.
        options: Passed to the result's `plot()`, or to pandas': `logx=True`, `ylim=(0, 1)`.
            A grid takes `figsize`, and the settings of an Axes, such as `title`.
            `percent=True` writes the heights of a Series, DataFrame or dict as percentages, as
            happens anyway if they are all the kit's own probabilities. A list for `color` may
            name the kit's colours: "player", "banker", "tie", "draw" and "stand".

    >>> picture({"heads": 0.5, "tails": 0.5}, "A fair coin.", percent=True)  # doctest: +ELLIPSIS
    Figure(...
    """
    # pandas' own x= chooses a column.
    if kind != "grid" and x and x in getattr(plot, "columns", ()) and x != plot.index.name:
        raise BaccaratError(
            f"x= is only a label. To put that column along the bottom, give .set_index({x!r})."
        )
    with lesson_style():
        drawn = _draw(plot, kind, options)
        first = next(iter(np.array(drawn, dtype=object).ravel()), None)  # subplots gives an array
        figure = getattr(first, "figure", None)
        if not isinstance(figure, Figure):
            raise BaccaratError(
                "picture shows a result that has plot(), a Series, a DataFrame, a dict, or a "
                f"Matplotlib Axes or Figure, not {quoted(plot)}."
            )
        # pandas hides the label along the bottom of every subplot but the lowest.
        lowest = [axes for axes in figure.axes if axes.xaxis.label.get_visible()]
        if lowest and x is not None:
            lowest[0].set_xlabel(_escaped(x))
        if figure.axes and y is not None:
            figure.axes[0].set_ylabel(_escaped(y))
        plt.close(figure)  # or the notebook would draw it a second time
        display(figure)
    # The plain form ends in a digest, so nbval, which skips images, notices a changed picture.
    words = {
        "text/html": block(f"<i>{text(caption)}</i>", style="max-width:680px"),
        "text/plain": f"{caption} [plotted data {_digest(figure)}]",
    }
    display(words, raw=True)


def _draw(plot: Any, kind: str | None, options: dict[str, Any]) -> Any:
    from_pandas = hasattr(plot, "iloc")
    if hasattr(plot, "plot") and not from_pandas and not isinstance(plot, Axes):
        return plot.plot(**options)
    if from_pandas or isinstance(plot, Mapping):
        return _chart(plot, kind, **options)
    return plot


def _chart(data: Any, kind: str | None, percent: bool | None = None, **options: Any) -> Axes:
    if kind not in (None, "line", "bar", "grid"):
        raise BaccaratError(f'kind is "line", "bar" or "grid", not {quoted(kind)}.')
    table, is_probabilities = _table(data)
    percent = is_probabilities if percent is None else percent
    parts = [data] if isinstance(data, Distribution) else [each for _, each in data.items()]
    options |= {name: _escaped(it) for name, it in options.items() if isinstance(it, str | list)}
    if kind == "grid":
        names = {"xlabel": _name_of(data, "columns"), "ylabel": _name_of(data, "index")}
        return _grid(table, percent, **names | options)
    if all(isinstance(each, Distribution) for each in parts) and kind != "line":
        table = table.fillna(0)  # a value that one of them lacks cannot happen in it
        # As text, the values make bars. A line would join them through impossible values.
        table.index = [format_number(v) if isinstance(v, Fraction) else str(v) for v in table.index]
    table = table.rename(index=_escaped, columns=_escaped)
    if numeric := all(map(is_number, table.index)):
        table = table.sort_index(kind="stable")
    kind, alone = kind or ("line" if numeric else "bar"), len(table.columns) == 1
    if kind == "line" and numeric:
        table.index = table.index.astype(float)
    usual = {"legend": not alone, "xlabel": _name_of(data, "index")}
    usual |= {"ylabel": str(table.columns[0]) if alone else "", "color": _colours(table.columns)}
    between_gaps = table.notna() & table.shift(1).isna() & table.shift(-1).isna()
    if kind == "line" and "style" not in options and between_gaps.any(axis=None):
        usual["marker"] = "."  # a line alone would not show such a point
    if kind == "bar":
        longest = max(len(line) for each in table.index for line in str(each).split("\n"))
        usual["rot"] = 0 if longest * min(len(table), _MAX_TICKS) <= MAX_LABEL_LETTERS else 90
        usual |= {"width": 0.8, "legend": not (alone or options.get("subplots"))}
        if alone and all(str(each).lower() in COLOURS for each in table.index):
            usual["color"] = _colours(table.index)
    if isinstance(options.get("color"), list):
        options["color"] = [COLOURS.get(str(each), each) for each in options["color"]]
    elif isinstance(options.get("color"), dict):
        options["color"] = {_escaped(name): each for name, each in options["color"].items()}
    shown = table.iloc[:, 0] if alone else table
    ax = None if options.get("subplots") else plt.subplots()[1]
    panels: list[Axes] = list(np.ravel(shown.plot(kind=kind, ax=ax, **usual | options)))
    ticks = panels[-1].get_xticks()[:: 1 + len(table) // _MAX_TICKS]
    for axes in panels:
        _label_heights(axes, table, kind, percent)
        if kind == "bar":
            axes.set_xticks(ticks)
    return panels[0]


def _table(data: Any) -> tuple[Any, bool]:
    """The numbers as a DataFrame of floats, and whether they are all the kit's probabilities."""
    import pandas as pd

    def labelled(pairs: list[tuple[Any, Any]]) -> pd.Series:
        # pandas would make None into NaN, and a dict would lose repeated labels.
        labels = pd.Index([label for label, _ in pairs], dtype=object, tupleize_cols=False)
        return pd.Series([value for _, value in pairs], labels, dtype=object)

    columns = list(data.items())
    if not (columns and all(hasattr(each, "items") for _, each in columns)):
        columns = [(getattr(data, "name", None) or "", data)]
    series = [labelled(list(each.items())) for _, each in columns]
    try:
        table = pd.concat(series, axis=1, sort=False).astype(float)
    except (TypeError, ValueError) as error:
        raise BaccaratError(f"picture draws numbers: {error}.") from None
    if table.empty:
        raise BaccaratError("picture was given no numbers to draw.")
    if len(table) > len(series[0]):
        # pandas may give True and 1 a row each, with the same numbers in both.
        table = table.iloc[list({label: row for row, label in enumerate(table.index)}.values())]
        if all(map(is_number, table.index)):
            table = table.sort_index()  # or the labels that the first column lacks would come last
    values = (value for each in series for value in each.dropna())
    return table.set_axis(labelled(columns).index, axis=1), are_probabilities(values)


def _name_of(data: Any, axis: str) -> Any:
    return _escaped(getattr(getattr(data, axis, None), "name", None) or "")


def _written(value: float, percent: bool) -> str:
    if np.isnan(value):
        return ""
    if percent:
        return chance_in_words(round(value, 12))  # floats that add up to 1 may fall short of it
    return format(value, ".4g" if abs(value) < 1 else ",.6g")


def _label_heights(axes: Axes, table: Any, kind: str, percent: bool) -> None:
    if percent:
        axes.yaxis.set_major_formatter(percent_tick)
    has_gaps = table.isna().any(axis=None)  # pandas draws a gap as a bar of height 0
    if kind == "bar" and table.size <= _MAX_LABELLED_BARS and not has_gaps:
        for bars in axes.containers:
            if isinstance(bars, BarContainer):  # error bars are containers too
                axes.bar_label(bars, fmt=partial(_written, percent=percent), fontsize=9, padding=3)
        axes.margins(y=0.1)


def _grid(table: Any, percent: bool, ring: Any = None, figsize: Any = None, **options: Any) -> Axes:
    longest = max(len(_written(value, percent)) for value in table.to_numpy().flat)
    width = max(7, 1 + 0.09 * longest * len(table.columns))
    axes: Axes = plt.subplots(figsize=figsize or (width, 0.9 + 0.35 * len(table)))[1]
    low, high = table.min(axis=None), table.max(axis=None)
    # Only the paler half of the colours, so that black text can be read on all of them.
    axes.imshow(table, "YlOrBr", vmin=low, vmax=low + 1.8 * (high - low), aspect="auto")
    outline = {"boxstyle": "round", "fill": False, "edgecolor": COLOURS["tie"], "linewidth": 2}
    for (down, across), value in np.ndenumerate(table.to_numpy()):
        ringed = ring and ring(table.index[down], table.columns[across])
        written, box = _written(value, percent), outline if ringed else None
        axes.text(across, down, written, ha="center", va="center", size=9, bbox=box)
    axes.set_xticks(range(len(table.columns)), table.columns.map(_escaped))
    axes.set_yticks(range(len(table)), table.index.map(_escaped))
    axes.set(**options)
    return axes


def _escaped(label: Any) -> Any:
    """Matplotlib would read what lies between two dollar signs as a formula."""
    if isinstance(label, list):
        return list(map(_escaped, label))
    is_text = str(label) in ("None", "inf") or "$" in str(label)  # pandas would not draw those
    return re.sub(r"\\?\$", r"\\$", str(label)) if is_text else label


def _colours(names: Iterable[object]) -> list[str]:
    """Player, Banker and Tie have their own colours, which other series take last."""
    keys = [str(name).lower() for name in names]
    gold, purple, teal, _grey, *more = PALETTE
    spare = [gold, BEHIND, purple, teal, *more]
    others = cycle(spare + [COLOURS[each] for each in Winner.spellings if each not in keys])
    return [COLOURS.get(key) or next(others) for key in keys]


def _digest(figure: Figure) -> str:
    written = []
    for axes in figure.axes:
        if axes.get_label() != "<colorbar>":
            written += _labels(axes)
            for numbers in _plotted(axes):
                values: Any = np.ma.filled(np.ma.asarray(numbers, dtype=float), np.nan).ravel()
                # Rounding hides the last bits, which differ between processors.
                written += [f"{value + 0.0:.5g}" for value in values.round(12).tolist()]
    return hashlib.sha256(" ".join(written).encode()).hexdigest()[:8]


def _labels(axes: Axes) -> list[str]:
    # Ticks are left out: Matplotlib chooses them, and differently from one version to the next.
    legend = axes.get_legend()
    texts = [*axes.texts, *(legend.get_texts() if legend else [])]
    titles = [axes.get_title("left"), axes.get_title(), axes.get_xlabel(), axes.get_ylabel()]
    return titles + [each.get_text() for each in texts]


def _plotted(axes: Axes) -> Iterator[Any]:
    for line in axes.lines:
        yield line.get_xydata()
    for image in axes.images:
        yield image.get_array()
    for patch in axes.patches:
        if isinstance(patch, Rectangle):
            yield patch.get_bbox().bounds
        elif isinstance(patch, StepPatch):
            yield patch.get_data()[0]
        elif isinstance(patch, Polygon):
            yield patch.get_xy()
    for collection in axes.collections:
        yield collection.get_offsets()
        if (shades := collection.get_array()) is not None:
            yield shades
        else:
            yield from (np.unique(np.asarray(path.vertices)) for path in collection.get_paths())
