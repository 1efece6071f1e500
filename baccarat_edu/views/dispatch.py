"""The registry, with every view loaded into it."""

from collections.abc import Callable

from . import chemin_de_fer, comparison, decisions, game, results, roads, rules_as_code, tree  # noqa: F401
from .registry import as_html, as_words


def as_plot(shown: object, *arguments: object) -> object:
    from .plots import lesson_style, plot  # Matplotlib is slow to import

    with lesson_style():
        return plot(shown, *arguments)


VIEWS: dict[str, Callable[..., object]] = {"html": as_html, "words": as_words, "plot": as_plot}
