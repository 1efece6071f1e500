"""The lessons' look, applied to one plot at a time."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def lesson_style() -> Iterator[None]:
    import matplotlib.pyplot as plt

    # This starts the notebook's backend, whose settings the context would undo if it began inside.
    plt.draw_if_interactive()
    with plt.style.context("baccarat_edu.lessons"):
        yield
