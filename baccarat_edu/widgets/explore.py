"""A control for each parameter of a function, above the function's result."""

import inspect
import numbers
import sys
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from io import BytesIO
from itertools import islice
from typing import Any

import pandas as pd
import traitlets

from ..game.cards import Hand
from ..game.errors import BaccaratError, one_of, quoted
from ..game.numbers import Amount, Percent, format_number, format_percent
from ..odds.distribution import Distribution
from ..views.chart import Axis, are_probabilities, chart_svg
from ..views.html import text
from .base import State, View, source

MAX_CHOICES = 2000
MAX_BUTTONS = 6


class Control:
    """A parameter, its choices, and the index of the one that is chosen."""

    def __init__(self, name: str, choices: Any, default: object) -> None:
        listed = isinstance(choices, Iterable) and not isinstance(choices, str)
        keys = list(islice(choices, MAX_CHOICES + 1)) if listed else []
        if not 1 <= len(keys) <= MAX_CHOICES:
            raise BaccaratError(
                f"{name} needs a list, a range or a dict of 1 to {MAX_CHOICES:,} choices, "
                f"such as {name}=[1, 2, 3], not {quoted(choices)}."
            )
        self.name, self.labels = name, [_label(key) for key in keys]
        self.values = list(choices.values()) if isinstance(choices, Mapping) else keys
        numeric = all(isinstance(key, numbers.Real) for key in keys)
        self.slider = len(keys) > (3 if numeric else MAX_BUTTONS)
        self.index = 0 if default is inspect.Parameter.empty else self._index_of(default)

    def _index_of(self, default: object) -> int:
        for index, value in enumerate(self.values):
            if _label(value) == _label(default):  # by label, since 0.1 * 3 is not quite 0.3
                return index
        raise BaccaratError(
            f"The function's default, {self.name}={quoted(default)}, is not among the choices for "
            f"{self.name}. Add it to them, or change the default."
        )


class Explorer(View):
    """Calls the function at each move. The browser has one move in flight, so a drag never lags."""

    _esm = source("base.js", "explore.js")
    _css = source("base.css", "explore.css")
    controls: "traitlets.List[State]" = traitlets.List().tag(sync=True)

    def __init__(
        self,
        function: Callable[..., Any],
        controls: list[Control],
        chart: str | None,
        axes: tuple[Axis | None, Axis | None],
    ) -> None:
        super().__init__()
        self._function, self._controls, self._chart, self._axes = function, controls, chart, axes
        self.controls = [
            {"name": _parameter_label(each.name), "labels": each.labels, "slider": each.slider}
            for each in controls
        ]
        self._on_move([control.index for control in controls])
        self._refresh()

    def _on_move(self, indexes: list[int]) -> None:
        chosen = list(zip(self._controls, indexes, strict=True))
        try:
            earlier = _open_figures()
            result = self._function(**{each.name: each.values[index] for each, index in chosen})
            parts = _parts(result, [each for each in _open_figures() if each not in earlier])
            html, failure = "".join(f"<div>{self._as_html(part)}</div>" for part in parts), ""
        except Exception as error:  # the user's function may raise anything
            failure = f"{type(error).__name__}: {error}"
            parts, html = [failure], ""
        # Only now, so that after Stop the controls still match the result.
        self._parts, self._html, self._failure = parts, html, failure
        for control, index in chosen:
            control.index = index

    def _snapshot(self) -> State:
        indexes = [control.index for control in self._controls]
        return {"indexes": indexes, "html": self._html, "failure": self._failure}

    def _as_html(self, part: Any) -> str:
        if part is None:
            raise BaccaratError("The function gave None. Return what it should show.")
        if self._is_charted(part):
            percent = isinstance(part, dict) and are_probabilities(part.values())
            return chart_svg(_frame(part), self._chart or "bar", *self._axes, percent=percent)
        if _figure(part):
            return _image(part)
        if hasattr(part, "_repr_html_"):
            return str(part._repr_html_())
        return f'<p class="bac-said">{text(part)}</p>'

    def _is_charted(self, part: object) -> bool:
        if isinstance(part, Distribution | pd.DataFrame):
            return bool(self._chart)
        return isinstance(part, dict | pd.Series) and all(
            isinstance(value, numbers.Real) for _, value in part.items()
        )

    def _as_text(self, part: Any) -> str:
        if self._is_charted(part):
            frame = _frame(part)
            return str(frame.to_string(max_rows=12, max_cols=6, float_format="{:.5g}".format))
        return "[a plot]" if _figure(part) else str(part)

    def __repr__(self) -> str:
        chosen = ", ".join(f"{each.name} = {each.labels[each.index]}" for each in self._controls)
        return "\n".join([f"Explore, at {chosen}", *map(self._as_text, self._parts)])


def explore(
    function: Callable[..., Any],
    /,
    *,
    chart: str | None = None,
    x_range: tuple[Any, Any] | None = None,
    y_range: tuple[Any, Any] | None = None,
    **choices: Iterable[Any],
) -> Explorer:
    """Show a function's result under a slider or buttons for each of its parameters.

    A result appears as its HTML, its plot or else its text. A tuple shows each in order. A Series
    or a dict of numbers becomes a bar chart, with axes named after the Series and its index.

    Args:
        function: Returns what to show. Each control starts at its parameter's default.
        chart: "line" or "bar", to chart a DataFrame or a distribution too. Lines named "lower"
            and "upper" become a shaded band. The name of the columns labels the vertical axis.
        x_range: Holds a chart's horizontal axis between two numbers, such as (0, 100).
        y_range: Holds its vertical axis. ("0%", "100%") also marks it in percentages.
        choices: For each parameter a list, a range, or a dict from label to value.

    >>> import baccarat_edu as bac
    >>> def tie(decks=6):
    ...     return bac.exact_odds(bac.Rules(decks=decks)).tie
    >>> bac.explore(tie, decks=range(1, 9))
    Explore, at decks = 6
    9.5069% (145057227313/1525814595305)
    """
    if not callable(function) or not choices:
        raise BaccaratError(
            "explore takes a function, then the choices for its parameters, "
            "as in explore(show, decks=range(1, 9))."
        )
    signature = inspect.signature(function)
    try:
        signature.bind(**choices)
    except TypeError as error:
        raise BaccaratError(
            f"The choices do not fit the function's parameters, {signature}: {error}."
        ) from None
    defaults = {name: each.default for name, each in signature.parameters.items()}
    controls = [
        Control(name, each, defaults.get(name, signature.empty)) for name, each in choices.items()
    ]
    kind = None if chart is None else one_of(chart, ("line", "bar"), "chart")
    x = None if x_range is None else Axis.between(x_range, "x_range")
    y = None if y_range is None else Axis.between(y_range, "y_range")
    return Explorer(function, controls, kind, (x, y))


def _label(value: object) -> str:
    if isinstance(value, bool | Amount) or not isinstance(value, numbers.Real):
        return str(value)
    if isinstance(value, Fraction):
        return format_percent(value) if isinstance(value, Percent) else format_number(value)
    return f"{value:,}" if isinstance(value, numbers.Integral) else f"{value:,.10g}"


def _parameter_label(name: str) -> str:
    return name if len(name) == 1 else name[0].upper() + name[1:].replace("_", " ")


def _frame(numbers_: Any) -> pd.DataFrame:
    if isinstance(numbers_, pd.DataFrame):
        return numbers_.astype(float)
    if isinstance(numbers_, dict):
        index = pd.Index(list(numbers_), dtype=object, tupleize_cols=False)
        return pd.DataFrame([float(each) for each in numbers_.values()], index=index, columns=[""])
    return numbers_.astype(float).to_frame(numbers_.name or "")


def _parts(result: object, drawn: list[Any]) -> list[Any]:
    """What a function returned, then any other figure that it drew. No figure is repeated."""
    returned = result if isinstance(result, tuple) and not isinstance(result, Hand) else [result]
    parts: list[Any] = []
    for part in drawn if result is None and drawn else [*returned, *drawn]:
        if not (figure := _figure(part)):
            parts.append(part)
        elif not any(each is figure for each in parts):
            parts.append(figure)
    return parts


def _open_figures() -> list[Any]:
    plt = sys.modules.get("matplotlib.pyplot")  # it is slow to import, and may not be needed
    return [plt.figure(number) for number in plt.get_fignums()] if plt else []


def _figure(part: object) -> Any:
    """The Matplotlib figure that `part` is or belongs to, if any."""
    if isinstance(part, list | tuple) and len(figures := set(map(_figure, part))) == 1:
        return figures.pop()  # plt.plot gives a list of lines, and plt.bar a tuple of bars
    return getattr(part, "figure", None) if type(part).__module__.startswith("matplotlib") else None


def _image(figure: Any) -> str:
    import matplotlib.pyplot as plt

    png = BytesIO()
    plt.close(figure)  # or the notebook would draw it too
    figure.savefig(png, format="png")
    names = [(each.get_title("left"), each.get_title(), each.get_ylabel()) for each in figure.axes]
    words = ". ".join(["A plot", *(name for group in names for name in group if name)])
    data = b64encode(png.getvalue()).decode()
    return f'<img alt="{text(words)}" src="data:image/png;base64,{data}">'
