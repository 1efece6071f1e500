"""A picture's digest stands in for the image, which nbval skips."""

import pytest
from matplotlib.figure import Figure

import baccarat_edu as bac
from baccarat_edu.views import picture


@pytest.fixture
def words_for(monkeypatch):
    shown = []
    monkeypatch.setattr(picture, "display", lambda thing, raw=False: shown.append(thing))

    def words(draw, value, caption="A plot."):
        ax = Figure().subplots()
        draw(ax, value)
        bac.picture(ax, caption)
        assert shown[-2] is ax.figure
        return shown[-1]

    return words


PLOTS = {
    "line": lambda ax, y: ax.plot([0, 1], [1, y]),
    "bar": lambda ax, y: ax.bar(["a", "b"], [1, y]),
    "image": lambda ax, y: ax.imshow([[1, y]]),
    "mesh": lambda ax, y: ax.pcolormesh([[1, y]]),
    "scatter": lambda ax, y: ax.scatter([0, 1], [1, y]),
    "band": lambda ax, y: ax.fill_between([0, 1], [1, y]),
    "stairs": lambda ax, y: ax.stairs([1, y]),
    "outline": lambda ax, y: ax.hist([0, y], histtype="step"),
    "label": lambda ax, y: ax.text(0, 0, f"{y:.2f}"),
    "title": lambda ax, y: ax.set_title(f"{y:.2f}", loc="left"),
}


@pytest.mark.parametrize("kind", PLOTS)
def test_the_digest_follows_the_data_but_not_its_last_bits(words_for, kind):
    first, noisy, changed = (words_for(PLOTS[kind], y)["text/plain"] for y in (2, 2 + 1e-14, 2.01))
    assert first == noisy != changed


def test_a_caption_is_text(words_for):
    assert "a &lt;b&gt;" in words_for(PLOTS["line"], 2, "a <b>")["text/html"]


@pytest.mark.parametrize("plot", [None, "ax", [], [1, [2]]], ids=repr)
def test_what_is_not_a_plot_is_refused(plot):
    with pytest.raises(bac.BaccaratError, match="Axes or Figure"):
        bac.picture(plot, "A plot.")
