import re
from fractions import Fraction

import pandas as pd
import pytest

import baccarat_edu as bac


def html(result, **options):
    state = bac.explore(lambda n: result, n=[1], **options).state
    assert state["failure"] == ""
    return state["html"]


def test_each_control_starts_at_the_default_and_suits_its_choices():
    def show(bet, decks=8, share=0.3, size=2):
        return f"{bet} {decks} {size}"

    shares = [0.1 * each for each in range(10)]
    sizes = {"small": 1, "large": 2}
    widget = bac.explore(show, bet=["banker", "tie"], decks=range(1, 9), share=shares, size=sizes)
    assert (
        repr(widget) == "Explore, at bet = banker, decks = 8, share = 0.3, size = large\nbanker 8 2"
    )
    assert [control["slider"] for control in widget.controls] == [False, True, True, False]
    widget._act("move", indexes=[1, 0, 0, 0])
    assert repr(widget).endswith("tie 1 1") and "tie 1 1" in widget.state["html"]


def test_results_come_in_order_and_text_stays_text():
    shown = html(("<b>first", bac.exact_odds(), pd.DataFrame({"<i>": [1]})))
    assert shown.index("&lt;b&gt;first") < shown.index("403,095,751") < shown.index("&lt;i&gt;")
    assert "<svg" not in shown


def test_an_error_is_shown_until_the_next_move():
    widget = bac.explore(lambda n: 1 / n, n=[0, 1])
    assert "ZeroDivisionError" in widget.state["failure"] and "ZeroDivisionError" in repr(widget)
    widget._act("move", indexes=[1])
    assert widget.state["failure"] == ""
    assert "Return what" in bac.explore(lambda n: None, n=[1]).state["failure"]


def heights(shown):
    return [float(each) for each in re.findall(r'<rect [^>]*height="([\d.]+)"', shown)]


def test_a_held_axis_lets_the_bars_move():
    assert heights(html({"a": 1, "b": 2})) == heights(html({"a": 2, "b": 4})) == [90, 180]
    assert heights(html({"a": 1, "b": Fraction(2)}, y_range=(0, 4))) == [45, 90]
    assert ">25%<" in html({"<u>": 0.25}, y_range=("0%", "100%")) and "<u>" not in html({"<u>": 1})


def test_a_zero_among_probabilities_is_one_of_them():
    assert ">9.51%<" in html({"tie": bac.exact_odds().tie, "never": 0})


def test_none_has_a_bar_of_its_own():
    drawn = html(bac.exact_odds().distribution(lambda r: r.player_third), chart="bar")
    assert ">None<" in drawn and ">9<" in drawn and "nan" not in drawn


def test_a_bar_that_is_cut_off_is_marked():
    drawn = html(dict.fromkeys(range(30), 1) | {3: 5, 4: 6, 5: -2}, y_range=(0, 1))
    assert (drawn.count("↑"), drawn.count("↓")) == (2, 1)


def test_lines_may_have_a_band_and_a_long_one_is_thinned():
    frame = pd.DataFrame({"lower": 0.0, "upper": 9000.0, "share": range(9000)})
    shown = html(frame, chart="line")
    assert shown.count("<polygon") == shown.count("<polyline") == 1
    assert len(shown) < 30_000


@pytest.mark.parametrize("count", [3, 25])
def test_words_are_noticed_wherever_they_come(count):
    numbers = dict.fromkeys(range(count), 1)
    assert "<svg" in html(numbers | {"more": 2})
    assert "many" in html(numbers | {count: "many"})


def test_a_plot_is_an_image_with_words():
    import matplotlib.pyplot as plt

    axes = plt.subplots()[1]
    axes.set_title("Bankrolls")
    assert '<img alt="A plot. Bankrolls"' in html(axes)
    assert not plt.fignum_exists(axes.figure.number)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "then the choices"),
        ({"m": [1]}, "do not fit"),
        ({"n": []}, "needs a list"),
        ({"n": 5}, "needs a list"),
        ({"n": "abc"}, "needs a list"),
        ({"n": range(10**12)}, "2,000 choices"),
        ({"n": [2, 3]}, "not among the choices"),
        ({"n": [1], "chart": "pie"}, "no chart 'pie'"),
        ({"n": [1], "y_range": (1, 0)}, "y_range must be"),
    ],
)
def test_bad_choices_get_a_message(options, message):
    with pytest.raises(bac.BaccaratError, match=message):
        bac.explore(lambda n=1: n, **options)


def test_a_bar_keeps_its_whole_digits():
    shown = html({"banker": 4586, "player": 4463.4, "tie": 9.5123})
    assert all(f">{label}<" in shown for label in ("4,586", "4,463", "9.51"))


def test_an_axis_has_room_for_large_numbers():
    shown = html({1_000_000: 30_000_000})
    assert all(f">{label}<" in shown for label in ("5e+06", "1,000,000", "30,000,000"))


@pytest.mark.parametrize(("bars", "rows"), [(3, 1), (12, 2)])
def test_names_that_would_overlap_take_two_rows(bars, rows):
    shown = html({f"side bet {n}": n for n in range(bars)})
    assert len(set(re.findall(r'y="([\d.]+)" text-anchor="middle">side bet', shown))) == rows


def test_what_pyplot_returns_is_a_plot():
    import matplotlib.pyplot as plt

    assert "<img" in html(plt.subplots()[1].plot([1, 2]))
    one, other = plt.subplots()[1], plt.subplots()[1]
    assert "<img" not in html([one, other]) and "words" in html([one, "words"])
    plt.close("all")


@pytest.mark.parametrize(
    "draw",
    [
        lambda plt, n: plt.hist(range(n)),
        lambda plt, n: plt.bar(range(n), range(n)),
        lambda plt, n: (plt.figure(), plt.plot(range(n))),
        lambda plt, n: plt.plot(range(n)) and "some words",
        lambda plt, n: plt.plot(range(n)) and None,
    ],
    ids=["hist", "bar", "figure and lines", "words", "nothing"],
)
def test_a_plot_that_is_drawn_is_shown_once_and_follows_the_control(draw):
    import matplotlib.pyplot as plt

    plt.close("all")
    explorer = bac.explore(lambda n: draw(plt, n), n=[3, 9])
    first = re.findall("<img[^>]*>", explorer.state["html"])
    explorer._act("move", indexes=[1])
    second = re.findall("<img[^>]*>", explorer.state["html"])
    assert len(first) == len(second) == 1 and first != second
    assert not plt.get_fignums()


def test_the_cells_own_plot_is_left_alone():
    import matplotlib.pyplot as plt

    figure = plt.figure()
    assert "<img" not in html("words") and plt.gcf() is figure
    plt.close(figure)


def line_heights(shown):
    """Each point's share of the way up the axis."""
    numbers = re.search(r'<polyline points="([^"]*)"', shown)[1].split(", ")
    return [1 - int(each) / 1800 for each in numbers[1::2]]


@pytest.mark.parametrize("length", [601, 2000, 100_003])
@pytest.mark.parametrize("place", [1, 300, 599, -2])
def test_a_thinned_line_keeps_its_peaks(length, place):
    values = pd.Series(0.0, range(length))
    values.iloc[[place, place - 150]] = -500, 500
    heights = line_heights(html(values, chart="line"))
    assert (min(heights), heights[0], heights[-1], max(heights)) == (0, 0.5, 0.5, 1)
    assert len(heights) <= 602


@pytest.mark.parametrize("value", [bac.exact_odds().house_edge("player"), -0.003, 312])
def test_a_constant_line_is_halfway_up_an_axis_that_holds_zero(value):
    shown = html(dict.fromkeys((7, 8, 9), value), chart="line")
    assert line_heights(shown) == [0.5] * 3
    assert re.search(r'"end">0%?<', shown) and "100%<" not in shown


def test_a_line_of_one_point_is_a_dot():
    frame = pd.DataFrame({"lower": 0.0, "upper": 1.0, "a": 0.25, "b": float("nan")}, index=[5])
    assert re.findall(r'<circle cx="(.*?)" cy="(.*?)"', html(frame, chart="line")) == [
        ("299.0", "135.0")
    ]


def test_a_hand_is_one_picture_though_it_is_a_tuple():
    hand = bac.deal("2 9 3 K").player_cards
    assert html(hand) == f"<div>{hand._repr_html_()}</div>"


def test_a_few_bars_are_named_with_their_values_as_text():
    shown = html(pd.DataFrame({"a": [1, None], '"b"': [3, 4]}, index=["x", "y"]), chart="bar")
    assert 'by label; x, a: 1; x, &quot;b&quot;: 3; y, &quot;b&quot;: 4"' in shown
    assert '; 0.1: 1; 0.3: 2"' in html({0.1: 1, 0.1 * 3: 2}, chart="bar")  # as the axis has them
    assert 'by label"' in html(dict.fromkeys("abcdefghijklmnopq", 1))
