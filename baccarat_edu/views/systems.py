"""Betting systems, as a table and as plots."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from ..game.errors import BaccaratError
from ..long_run.system_results import HEADINGS, ComparedSystems, SystemResults, rows_in_words
from .html import COLOURS, block, table, text
from .registry import as_html, as_plot
from .simulation import AHEAD, BEHIND, INK
from .style import lesson_style

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_BANDS = [
    (0, "all evenings", 0.12),
    (0.01, "middle 98%", 0.2),
    (0.1, "80%", 0.3),
    (0.25, "50%", 0.5),
]
_BARS = 80


@as_html.register(SystemResults)
def one_system_html(results: SystemResults) -> str:
    return results_html(results._heading, [results])


@as_html.register(ComparedSystems)
def systems_html(systems: ComparedSystems) -> str:
    return results_html(systems._heading, list(systems.values()))


@as_plot.register(ComparedSystems)
@lesson_style()
def systems_plot(systems: ComparedSystems, kind: str) -> "Figure":
    if not any(each._evenings for each in systems.values()):
        raise BaccaratError("0 evenings were played, so there is nothing to draw. Play some.")
    return (fan_chart if kind == "fan" else final_distribution)(list(systems.values()))


def results_html(heading: str, systems: list[SystemResults]) -> str:
    rows = [list(map(text, row)) for row in rows_in_words(systems)]
    return block(table(HEADINGS, rows, text(heading)) if rows else text(heading))


def fan_chart(systems: list[SystemResults]) -> "Figure":
    figure, panels = _panels(systems)
    for ax, each in zip(panels, systems, strict=True):
        paths = each.paths()
        paths = paths.iloc[: max(each.evenings().rounds.max(), 1) + 1]
        rounds, gains = paths.index.to_numpy(), paths.to_numpy()
        for tail, label, strength in _BANDS:
            low, high = np.quantile(gains, [tail, 1 - tail], axis=1)
            ax.fill_between(rounds, low, high, color=AHEAD, alpha=strength, lw=0, label=label)
        ax.axhline(0, color=BEHIND, linewidth=0.7)
        ax.plot(rounds, np.median(gains, axis=1), color=INK, linewidth=1.5, label="median")
        ax.plot(rounds, gains.mean(axis=1), "--", color=COLOURS["banker"], lw=1.5, label="mean")
        ax.locator_params("x", nbins=5, integer=True)
        ax.set_xmargin(0)
    lows, highs = zip(*(ax.get_ylim() for ax in panels), strict=True)
    for ax in panels:
        ax.set_ylim(min(lows), max(highs))
    _finish(figure, panels, "Round", "Gain so far")
    return figure


def final_distribution(systems: list[SystemResults]) -> "Figure":
    figure, panels = _panels(systems)
    for ax, each in zip(panels, systems, strict=True):
        gains = each.evenings().gain.to_numpy()
        edges = _edges(gains)
        for chosen, colour, label in [
            (gains <= 0, BEHIND, "not ahead"),
            (gains > 0, AHEAD, "ahead"),
        ]:
            shares = np.histogram(gains[chosen], edges)[0] / len(gains)
            ax.stairs(shares, edges, fill=True, color=colour, label=label)
        # A rare disaster is too short a bar to see, so it gets a mark.
        counts = np.histogram(gains, edges)[0]
        rare = (edges[:-1] + np.diff(edges) / 2)[(counts > 0) & (counts < counts.max() / 100)]
        ax.plot(rare, 0 * rare, "|", color=INK, markersize=5, label="rare, but it happened")
        ax.set_ylim(bottom=-0.04 * ax.get_ylim()[1])
        ax.yaxis.set_major_formatter(lambda share, _: f"{100 * share:.3g}%")
    scales = " (each panel has its own scales)" if len(panels) > 1 else ""
    _finish(figure, panels, f"The evening's gain{scales}", "Share of evenings")
    return figure


def _edges(gains: Any) -> Any:
    """Bars that hold equally many of the possible gains, with 0 at the top of a bar."""
    gaps = np.diff(np.unique(gains))
    spacing = gaps.min() if len(gaps) else max(abs(gains[0]) / 10, 0.01)
    reach = max(gains.max(), 0) - min(gains.min(), 0)
    width = spacing * max(1, math.ceil(reach / spacing / _BARS))
    edge = min(spacing, gains[gains > 0].min(initial=math.inf)) / 2
    first, last = (math.floor((each - edge) / width) for each in (gains.min(), gains.max()))
    return edge + width * np.arange(first, last + 2)


def _panels(systems: list[SystemResults]) -> tuple["Figure", list[Any]]:
    import matplotlib.pyplot as plt

    columns = 2 if len(systems) == 4 else min(len(systems), 3)
    rows = math.ceil(len(systems) / columns)
    size = (8 if columns == 3 else 7, 1.3 + 2.1 * rows)
    figure = plt.figure(figsize=size, layout="constrained")
    plt.close(figure)  # a notebook draws the returned figure, and would draw an open one again
    panels = [figure.add_subplot(rows, columns, place + 1) for place in range(len(systems))]
    for ax, each in zip(panels, systems, strict=True):
        ax.set_title(each.name, parse_math=False)
    return figure, panels


def _finish(figure: "Figure", panels: list[Any], across: str, up: str) -> None:
    handles, labels = panels[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside upper center", ncols=6, fontsize="small")
    figure.supxlabel(across, size="medium")
    figure.supylabel(up, size="medium")
