"""A plot with its words."""

import hashlib
from collections.abc import Iterator
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon, Rectangle, StepPatch

from ..game.errors import BaccaratError, quoted
from .html import block, text


def picture(plot: Any, caption: str) -> None:
    """Show a Matplotlib plot (its Axes or Figure) above a caption that says what it shows.

    The caption is the text alternative. Its plain form ends in a digest of the plotted numbers and
    labels, so nbval, which skips images, still notices a picture that has changed.
    """
    first = next(iter(np.array(plot, dtype=object).ravel()), None)  # subplots gives an array
    figure = getattr(first, "figure", None)
    if not isinstance(figure, Figure):
        raise BaccaratError(f"picture shows a Matplotlib Axes or Figure, not {quoted(plot)}.")
    plt.close(figure)  # or the notebook would draw it a second time
    display(figure)
    words = {
        "text/html": block(f"<i>{text(caption)}</i>", style="max-width:680px"),
        "text/plain": f"{caption} [plotted data {_digest(figure)}]",
    }
    display(words, raw=True)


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
