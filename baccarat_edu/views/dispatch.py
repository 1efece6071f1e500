"""The registry, with every view loaded into it."""

from collections.abc import Callable

from . import (  # noqa: F401
    chemin_de_fer,
    comparison,
    decisions,
    gains,
    game,
    odds,
    records,
    roads,
    rules_as_code,
    simulation,
    systems,
    table,
    tree,
)
from .registry import as_html, as_plot, as_words

VIEWS: dict[str, Callable[..., object]] = {"html": as_html, "words": as_words, "plot": as_plot}
