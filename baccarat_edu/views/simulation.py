"""Simulations and flat bets, as HTML and as a plot."""

import math
from statistics import NormalDist
from typing import TYPE_CHECKING

import numpy as np

from ..long_run.flat_bets import FlatBets
from ..long_run.simulation import Simulation
from .html import COLOURS, bar, block, table, text
from .registry import as_html, as_plot
from .style import lesson_style

if TYPE_CHECKING:
    from matplotlib.axes import Axes

AHEAD, BEHIND, INK = COLOURS["accent"], "#6b7280", "#1f2937"
_MOST_BARS = 120


@as_html.register(Simulation)
def simulation_html(run: Simulation) -> str:
    if not run.rounds:
        return block(text(run))
    rows = []
    for name, count in run.counts.items():
        share = getattr(run, name)
        seen = [f"{count:,}", f"{share.estimate:.4%}", f"{share.low:.4%} to {share.high:.4%}"]
        inside = "yes" if share.low <= share.exact <= share.high else "no"
        rows.append([name.title(), *seen, f"{share.exact:.4%}", inside])
    headings = ["Winner", "Rounds", "Estimate", "95% interval", "Exact", "In the interval?"]
    return block(table(headings, rows, text(run._heading())))


@as_plot.register(Simulation)
@lesson_style()
def simulation_plot(run: Simulation, winner: str, parts: int, ax: "Axes | None") -> "Axes":
    import matplotlib.pyplot as plt
    from matplotlib.ticker import PercentFormatter

    shares = run.running_share(winner, parts)
    lower, upper, exact = shares.pop("lower"), shares.pop("upper"), getattr(run, winner).exact
    ax = ax or plt.subplots()[1]
    band = "Two standard errors either side"
    ax.fill_between(shares.index, lower, upper, color=BEHIND, alpha=0.2, lw=0, label=band)
    width, strength = (1.6, 1) if parts == 1 else (0.7, 0.5)
    ax.plot(shares.index, shares.to_numpy(), color=COLOURS[winner], lw=width, alpha=strength)
    ax.axhline(float(exact), color=INK, ls="--", lw=1, label=f"Exact chance, {exact:.2%}")
    ax.set(xscale="log", xmargin=0, xlabel=shares.index.name, ylabel=shares.columns.name)
    ax.xaxis.set_major_formatter("{x:,.0f}")
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.legend(loc="upper right")
    return ax


@as_html.register(FlatBets)
def flat_bets_html(bets: FlatBets) -> str:
    rows = [[name, words, bar(chance)] for name, chance, words in bets._chances_in_words()]
    return block(
        table(["Ending", "Probability", ""], rows, text(bets._heading()), "lrl"),
        text(bets._moments_in_words()),
    )


@as_plot.register(FlatBets)
@lesson_style()
def flat_bets_plot(bets: FlatBets, ax: "Axes | None", normal: bool) -> "Axes":
    import matplotlib.pyplot as plt

    ax = ax or plt.subplots()[1]
    gains, chances = bets._gains.astype(float), bets._chances.astype(float)
    low, high = gains[np.searchsorted(chances.cumsum(), [1e-5, 1 - 1e-5])]
    # Bars a whole number of clusters wide, centred on one, or the outline would ripple.
    width = bets._spacing * max(1, math.ceil((high - low) / bets._spacing / _MOST_BARS))
    edge = gains[chances.argmax()] - bets._spacing / 2
    first, last = (math.floor((each - edge) / width) for each in (low, high))
    edges = edge + width * np.arange(first, last + 2)
    everything = np.histogram(gains, edges, weights=chances / width)[0]
    behind = np.histogram(gains, edges, weights=np.where(gains <= 0, chances, 0) / width)[0]
    label = f"Not ahead: {1 - bets.ahead:.1%}"
    ax.stairs(behind, edges, fill=True, color=BEHIND, label=label)
    label = f"Ahead: {bets.ahead:.1%}"
    ax.stairs(everything, edges, baseline=behind, fill=True, color=AHEAD, label=label)
    if normal and bets.standard_deviation:
        curve = NormalDist(float(bets.mean), bets.standard_deviation)
        across = curve.mean + curve.stdev * np.linspace(-4, 4, 201)
        ax.plot(across, list(map(curve.pdf, across)), color=INK, lw=1.2, label="Normal curve")
    ax.set_title(bets._heading(), parse_math=False)
    ax.set(xlabel="Total gain", ylabel="Probability per chip")
    ax.set_ymargin(0.25)  # room for the legend
    ax.legend(loc="upper right")
    return ax
