"""Simulations, flat bets and betting systems, drawn with Matplotlib in the lessons' style."""

import math
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import singledispatch
from statistics import NormalDist
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogFormatter

from ..analysis.explain import chance_in_words, under_rules
from ..game.errors import BaccaratError
from ..long_run.flat_bets import FlatBets
from ..long_run.simulation import Simulation
from ..long_run.system_results import ComparedSystems, SystemResults
from .html import COLOURS

AHEAD, BEHIND, INK = COLOURS["accent"], "#6b7280", "#1f2937"
_BANDS = [
    (0, "all evenings", 0.12),
    (0.01, "middle 98%", 0.2),
    (0.1, "80%", 0.3),
    (0.25, "50%", 0.5),
]


@contextmanager
def lesson_style() -> Iterator[None]:
    # This starts the notebook's backend, whose settings the context would undo if it began inside.
    plt.draw_if_interactive()
    with plt.style.context("baccarat_edu.lessons"):
        yield


def percent_tick(share: float, _position: float) -> str:
    return f"{100 * share:g}%"


@singledispatch
def plot(shown: object, *arguments: Any) -> Any:
    raise NotImplementedError(f"No plot is registered for {type(shown).__name__}.")


@plot.register(Simulation)
def simulation_plot(run: Simulation, winner: str, parts: int, ax: Axes | None) -> Axes:
    shares = run.running_share(winner, parts)
    lower, upper, exact = shares.pop("lower"), shares.pop("upper"), getattr(run, winner).exact
    ax = ax or plt.subplots()[1]
    band = "Two standard errors either side"
    ax.fill_between(shares.index, lower, upper, color=BEHIND, alpha=0.2, lw=0, label=band)
    width, strength = (1.6, 1) if parts == 1 else (0.7, 0.5)
    ax.plot(shares.index, shares.to_numpy(), color=COLOURS[winner], lw=width, alpha=strength)
    ax.axhline(float(exact), color=INK, ls="--", lw=1, label=f"Exact chance, {exact:.2%}")
    ax.set(xscale="log", xmargin=0, ylabel=shares.columns.name)
    ax.set_xlabel(f"{shares.index.name}{under_rules(run.rules)}", wrap=True)
    ax.xaxis.set(major_formatter="{x:,.0f}", minor_formatter=LogFormatter())
    ax.yaxis.set_major_formatter(percent_tick)
    ax.legend(loc="upper right")
    return ax


@plot.register(FlatBets)
def flat_bets_plot(bets: FlatBets, ax: Axes | None, normal: bool) -> Axes:
    ax = ax or plt.subplots()[1]
    gains, chances = bets._gains.astype(float), bets._chances.astype(float)
    low, high = gains[np.searchsorted(chances.cumsum(), [1e-5, 1 - 1e-5])]
    # Bars a whole number of clusters wide, centred on one, or the outline would ripple.
    peak = gains[chances.argmax()]
    edges = _edges(low, high, bets._spacing, peak - bets._spacing / 2, max_bars=120)
    width = edges[1] - edges[0]
    everything = np.histogram(gains, edges, weights=chances / width)[0]
    behind = np.histogram(gains, edges, weights=np.where(gains <= 0, chances, 0) / width)[0]
    label = f"Not ahead: {chance_in_words(1 - Fraction(bets.ahead), 1)}"  # a float would reach 1
    ax.stairs(behind, edges, fill=True, color=BEHIND, label=label)
    label = f"Ahead: {chance_in_words(bets.ahead, 1)}"
    ax.stairs(everything, edges, baseline=behind, fill=True, color=AHEAD, label=label)
    ax.vlines(edges[1:-1], 0, np.minimum(everything[:-1], everything[1:]), "white", lw=0.6)
    if normal and bets.standard_deviation:
        curve = NormalDist(float(bets.mean), bets.standard_deviation)
        across = curve.mean + curve.stdev * np.linspace(-4, 4, 201)
        ax.plot(across, list(map(curve.pdf, across)), color=INK, lw=1.2, label="Normal curve")
    ax.set_title(textwrap.fill(bets._heading(), 64), parse_math=False)
    ax.set(xlabel="Total gain", ylabel="Probability per chip")
    ax.set_ymargin(0.25)  # room for the legend
    ax.legend(loc="upper right")
    return ax


@plot.register(ComparedSystems)
def systems_plot(systems: ComparedSystems, kind: str) -> Figure:
    """A panel for each system. `kind` is "fan" or "final"."""
    if not any(each._evenings for each in systems.values()):
        raise BaccaratError("0 evenings were played, so there is nothing to draw. Play some.")
    columns = 2 if len(systems) == 4 else min(len(systems), 3)
    rows = math.ceil(len(systems) / columns)
    figure = plt.figure(figsize=(8 if columns == 3 else 7, 1.3 + 2.1 * rows))
    plt.close(figure)  # a notebook draws the returned figure, and would draw an open one again
    for number, each in enumerate(systems.values(), start=1):
        ax = figure.add_subplot(rows, columns, number)
        ax.set_title(each.name, parse_math=False)
        if kind == "fan":
            ax.sharey(figure.axes[0])
            _fan(ax, each)
        else:
            _final_gains(ax, each)
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside upper center", ncols=6, fontsize="small")
    scales = " (each panel has its own scales)" if len(systems) > 1 else ""
    xlabel = "Round" if kind == "fan" else f"The evening's gain{scales}"
    figure.supxlabel(xlabel + under_rules(systems.rules), size="medium", wrap=True)
    figure.supylabel("Gain so far" if kind == "fan" else "Share of evenings", size="medium")
    return figure


def _fan(ax: Axes, system: SystemResults) -> None:
    paths = system.paths().iloc[: max(system.evenings().rounds.max(), 1) + 1]
    rounds, gains = paths.index.to_numpy(), paths.to_numpy()
    for tail, label, strength in _BANDS:
        low, high = np.quantile(gains, [tail, 1 - tail], axis=1)
        ax.fill_between(rounds, low, high, color=AHEAD, alpha=strength, lw=0, label=label)
    ax.axhline(0, color=BEHIND, linewidth=0.7)
    ax.plot(rounds, np.median(gains, axis=1), color=INK, linewidth=1.5, label="median")
    ax.plot(rounds, gains.mean(axis=1), "--", color=COLOURS["banker"], lw=1.5, label="mean")
    ax.locator_params("x", nbins=5, integer=True)
    ax.set_xmargin(0)


def _final_gains(ax: Axes, system: SystemResults) -> None:
    gains = system.evenings().gain.to_numpy()
    gaps = np.diff(np.unique(gains))
    spacing = gaps.min() if len(gaps) else max(abs(gains[0]) / 10, 0.01)
    just_ahead = min(spacing, gains[gains > 0].min(initial=math.inf)) / 2  # so 0 ends a bar
    edges = _edges(min(gains.min(), 0), max(gains.max(), 0), spacing, just_ahead, max_bars=80)
    for chosen, colour, label in [(gains <= 0, BEHIND, "not ahead"), (gains > 0, AHEAD, "ahead")]:
        shares = np.histogram(gains[chosen], edges)[0] / len(gains)
        ax.stairs(shares, edges, fill=True, color=colour, label=label)
    # A rare disaster is too short a bar to see, so it gets a mark.
    counts = np.histogram(gains, edges)[0]
    rare = (edges[:-1] + np.diff(edges) / 2)[(counts > 0) & (counts < counts.max() / 100)]
    ax.plot(rare, 0 * rare, "|", color=INK, markersize=5, label="rare, but it happened")
    ax.set_ylim(bottom=-0.04 * ax.get_ylim()[1])
    ax.yaxis.set_major_formatter(percent_tick)


def _edges(low: float, high: float, spacing: float, edge: float, max_bars: int) -> Any:
    """Bars from `low` to `high`, each a whole number of spacings wide. One begins at `edge`."""
    width = spacing * max(1, math.ceil((high - low) / spacing / max_bars))
    first, last = (math.floor((each - edge) / width) for each in (low, high))
    return edge + width * np.arange(first, last + 2)
