"""A picture's digest stands in for the image, which nbval skips."""

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import baccarat_edu as bac
from baccarat_edu.views import picture
from baccarat_edu.views.html import COLOURS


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
def test_what_is_not_a_plot_is_an_error(plot):
    with pytest.raises(bac.BaccaratError, match="Axes or Figure"):
        bac.picture(plot, "A plot.")


@pytest.fixture
def axes_for(monkeypatch):
    shown = []
    monkeypatch.setattr(picture, "display", lambda thing, raw=False: shown.append(thing))

    def axes(*arguments, **options):
        bac.picture(*arguments, "A plot.", **options)
        return shown[-2].axes[0]

    return axes


def test_a_dict_of_probabilities_is_labelled_bars_in_the_hands_colours(axes_for):
    odds = bac.exact_odds()
    ax = axes_for({"Banker": odds.banker, "Tie": odds.tie}, x="Winner", y="Chance")
    assert [each.get_text() for each in ax.texts] == ["45.87%", "9.51%"]
    colours = [mpl.colors.to_hex(bar.get_facecolor()) for bar in ax.patches]
    assert colours == [COLOURS["banker"], COLOURS["tie"]]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Winner", "Chance")


@pytest.mark.parametrize("make", [dict, pd.DataFrame])
def test_columns_over_numbers_are_lines_with_a_legend(axes_for, make):
    ax = axes_for(make({"a": {10: 2, 1: 1}, "b": {1: 3, 10: 4}}), logx=True)
    assert [line.get_xydata().tolist() for line in ax.lines] == [
        [[1, 1], [10, 2]],
        [[1, 3], [10, 4]],
    ]
    assert ax.get_legend() and ax.get_xscale() == "log"


def test_the_style_is_the_lessons_and_is_not_left_on(axes_for):
    before = mpl.rcParams["axes.spines.top"]
    for ax in axes_for(pd.Series([1, 2]), kind="bar"), axes_for(bac.flat_bets(5, "tie")):
        assert not ax.spines["top"].get_visible()
    assert mpl.rcParams["axes.spines.top"] == before


@pytest.mark.parametrize(("data", "kind"), [({}, None), ({1: "x"}, None), ({1: 1}, "pie")])
def test_data_that_cannot_be_drawn_is_an_error(data, kind):
    with pytest.raises(bac.BaccaratError, match=r"numbers|kind"):
        bac.picture(data, "A plot.", kind=kind)


def test_a_grid_writes_every_cell_and_rings_those_asked_for(axes_for):
    data = {"a": {1: 0.1, 2: 0.2}, "b": {1: 0.3, 2: 0.4}}
    ax = axes_for(data, kind="grid", percent=True, ring=lambda *cell: cell == (2, "a"))
    assert [each.get_text() for each in ax.texts] == ["10.00%", "30.00%", "20.00%", "40.00%"]
    assert [each.get_text() for each in ax.texts if each.get_bbox_patch()] == ["20.00%"]


@pytest.mark.parametrize("count", [2, 13, 14])
def test_bars_take_error_bars_and_the_kits_colours(monkeypatch, count):
    shown = []
    monkeypatch.setattr(picture, "display", lambda thing, raw=False: shown.append(thing))
    heights = {n: n - 1 for n in range(count)}
    bac.picture(heights, "Bars.", kind="bar", yerr=[0.5] * count, color=["stand", "draw"])
    bars = shown[0].axes[0].patches
    colours = [mpl.colors.to_hex(bar.get_facecolor()) for bar in bars[:2]]
    assert (len(bars), colours) == (count, [COLOURS["stand"], COLOURS["draw"]])


@pytest.mark.parametrize("kind", ["line", "bar", "grid"])
def test_dollar_signs_in_the_datas_names_are_no_formula(axes_for, kind):
    name = "$5_ or $10"
    for data in ({name: {name: 1, "b": 2}}, {name: {1: 1}, "b": {1: 2}}):
        figure = axes_for(data, kind=kind).figure
        figure.draw_without_rendering()
        assert r"\$5_ or \$10" in [each.get_text() for each in figure.findobj(mpl.text.Text)]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", ["line", "bar"])
def test_each_subplot_has_its_title_as_text_and_its_percentages(axes_for, kind):
    data = {"a": {1: 0.1, 2: 0.2}, "b": {1: 0.3, 2: 0.4}}
    options = {"subplots": True, "percent": True, "title": ["$5_ or $10", "b"]}
    figure = axes_for(data, kind=kind, **options).figure
    figure.draw_without_rendering()
    titles = [ax.get_title("left") or ax.get_title() for ax in figure.axes]
    assert titles == [r"\$5_ or \$10", "b"]
    assert [ax.yaxis.get_major_formatter()(0.25, 0) for ax in figure.axes] == ["25%", "25%"]


@pytest.mark.parametrize("kind", ["line", "bar"])
def test_subplots_are_labelled_along_the_bottom_and_no_legend_covers_a_bar(axes_for, kind):
    data = {"a": {1: 0.1, 2: 0.2}, "b": {1: 0.3, 2: 0.4}}
    panels = axes_for(data, kind=kind, subplots=True, x="Shoe").figure.axes
    assert [ax.get_xlabel() for ax in panels if ax.xaxis.label.get_visible()] == ["Shoe"]
    if kind == "bar":
        assert [(ax.get_title("left"), ax.get_legend()) for ax in panels] == [
            ("a", None),
            ("b", None),
        ]


def test_a_missing_number_is_not_written_as_zero(axes_for):
    assert not axes_for({"a": {"x": 0.5, "y": 0.5}, "b": {"x": 0.25}}, percent=True).texts


def test_a_value_that_a_distribution_lacks_is_written_as_zero(axes_for):
    odds = bac.exact_odds()
    decided = odds.distribution(lambda r: r.winner, given=lambda r: r.winner != "tie")
    ax = axes_for({"all": odds.distribution(lambda r: r.winner), "decided": decided})
    assert [each.get_text() for each in ax.texts][3:] == ["50.68%", "49.32%", "0.00%"]


def test_bars_keep_the_ticks_that_were_asked_for(axes_for):
    ax = axes_for({"a": 1, "b": 2, "c": 3}, xticks=[0, 2])
    assert ax.get_xticks().tolist() == [0, 2]


def test_a_name_with_a_dollar_sign_can_be_given_its_colour(axes_for):
    ax = axes_for({"a": {1: 1}, "$5": {1: 2}}, color={"a": "red", "$5": "blue"})
    assert [line.get_color() for line in ax.lines] == ["red", "blue"]


@pytest.mark.parametrize("option", ["x", "y", "title", "xlabel", "ylabel"])
def test_dollar_signs_in_a_label_are_text(axes_for, option):
    figure = axes_for({"a": 1}, **{option: r"In $ (5% off \$1)"}).figure
    figure.draw_without_rendering()
    assert r"In \$ (5% off \$1)" in [each.get_text() for each in figure.findobj(mpl.text.Text)]


def test_dollar_signs_in_a_bet_that_is_a_label_are_text(axes_for):
    ax = axes_for({bac.Bet("$5 bet, 10% of $50", lambda r: 0): 1})
    ax.figure.draw_without_rendering()
    assert ax.get_xticklabels()[0].get_text() == r"Bet '\$5 bet, 10% of \$50'"


def test_and_so_are_those_in_a_pair_that_labels_a_grid(axes_for):
    ax = axes_for({"a": {("$5_ or $10", 1): 1, ("b", 2): 2}}, kind="grid")
    ax.figure.draw_without_rendering()
    assert ax.get_yticklabels()[0].get_text() == r"('\$5_ or \$10', 1)"


def test_dollar_signs_in_the_names_of_axes_are_text(axes_for):
    name = "In $ (5% off $1)"
    frame = pd.DataFrame({"a": [1], "b": [2]}).rename_axis(index=name, columns=name)
    for data in (frame, frame["a"].rename(name)):
        ax = axes_for(data)
        ax.figure.draw_without_rendering()
        assert ax.get_xlabel() == r"In \$ (5% off \$1)"


def test_repeated_labels_lose_no_row_or_column(axes_for):
    rows = pd.Series([5, 6, 7, 8], [2, 1, 2, 1])
    assert axes_for(rows).lines[0].get_xydata().tolist() == [[1, 6], [1, 8], [2, 5], [2, 7]]
    columns = pd.DataFrame([[1, 2], [3, 4]], columns=["a", "a"])
    assert [list(line.get_ydata()) for line in axes_for(columns).lines] == [[1, 3], [2, 4]]
    assert len(axes_for(columns, kind="grid").texts) == 4


def test_repeated_labels_that_cannot_be_lined_up_are_an_error():
    with pytest.raises(bac.BaccaratError, match="duplicate labels"):
        bac.picture({"a": pd.Series([1, 2], [1, 1]), "b": {2: 1}}, "A plot.")


@pytest.mark.parametrize("kind", ["bar", "grid"])
def test_a_probability_makes_no_other_number_a_percentage(axes_for, kind):
    odds = bac.exact_odds()
    ax = axes_for({"edge": odds.house_edge("tie"), "variance": odds.variance("tie")}, kind=kind)
    assert [each.get_text() for each in ax.texts] == ["0.1444", "6.96848"]


@pytest.mark.parametrize(
    ("quantity", "labels"),
    [
        (lambda r: r.player_third, ["None", *map(str, range(10))]),
        (lambda r: r.natural, ["False", "True"]),
        (lambda r: (r.natural, None), ["(False, None)", "(True, None)"]),
        (lambda r: None if r.natural else "played on", ["None", "played on"]),
    ],
)
def test_every_value_of_a_distribution_has_its_bar(axes_for, quantity, labels):
    ax = axes_for(bac.exact_odds().distribution(quantity))
    assert [each.get_text() for each in ax.get_xticklabels()] == labels
    assert sum(bar.get_height() for bar in ax.patches) == pytest.approx(1)


def test_a_zero_among_probabilities_is_one_of_them(axes_for):
    ax = axes_for({"tie": bac.exact_odds().tie, "never": 0})
    assert [each.get_text() for each in ax.texts] == ["9.51%", "0.00%"]


def test_a_point_between_two_gaps_can_be_seen(axes_for):
    gains = {bet: bac.exact_odds().distribution(bet) for bet in ("banker", "tie")}
    ax = axes_for(gains, kind="line")
    assert [line.get_marker() for line in ax.lines] == [".", "."]
    assert ax.yaxis.get_major_formatter()(0.25, 0) == "25%"
    assert axes_for({1: 1, 2: 2}).lines[0].get_marker() == "None"


def test_a_grids_rows_are_in_order_when_its_columns_have_different_ones(axes_for):
    ax = axes_for({"a": {0: 1, 1: 1}, "b": {-1: 1, 0: 1, 2: 1}}, kind="grid")
    assert [each.get_text() for each in ax.get_yticklabels()] == ["-1", "0", "1", "2"]


def test_no_line_joins_values_that_a_distribution_cannot_take(axes_for):
    ax = axes_for(bac.exact_odds().distribution("banker"))
    assert [each.get_text() for each in ax.get_xticklabels()] == ["-1", "0", "0.95"]
    assert len(ax.patches) == 3 and not ax.lines


def test_several_distributions_are_bars_too(axes_for):
    ax = axes_for({n: bac.exact_odds(n).distribution("banker") for n in ("standard", "ez")})
    assert [each.get_text() for each in ax.get_xticklabels()] == ["-1", "0", "0.95", "1"]
    assert [bool(bar.get_height()) for bar in ax.containers[1]] == [True, True, False, True]
    assert not ax.lines


def test_a_column_is_not_taken_for_a_label(axes_for):
    edges = pd.DataFrame({"decks": [1, 8], "edge": [0.157, 0.144]})
    with pytest.raises(bac.BaccaratError, match=r"set_index\('decks'\)"):
        axes_for(edges, x="decks", y="edge")
    (line,) = axes_for(edges.set_index("decks"), x="decks", y="edge").lines
    assert line.get_xydata().tolist() == [[1, 0.157], [8, 0.144]]
    assert axes_for(edges.set_index("decks", drop=False), x="decks").get_xlabel() == "decks"
    assert axes_for(edges, kind="grid", x="edge").get_xlabel() == "edge"


def test_a_ring_is_given_a_distributions_own_values(axes_for):
    totals = bac.exact_odds().distribution(lambda r: r.player_total)
    for data in (totals, {"Player": totals}):
        ax = axes_for(data, kind="grid", ring=lambda row, column: row >= 8)
        assert [bool(each.get_bbox_patch()) for each in ax.texts] == [False] * 8 + [True] * 2


def test_a_grids_own_labels_are_kept_as_text(axes_for):
    ax = axes_for({"a": {0: 1}}, kind="grid", title="$5_ or $10", xlabel="Mine")
    ax.figure.draw_without_rendering()
    assert (ax.get_title("left"), ax.get_xlabel()) == (r"\$5_ or \$10", "Mine")


def test_false_and_zero_share_a_bar_and_are_counted_once(axes_for):
    odds = bac.exact_odds()
    quantities = {"natural": lambda r: r.natural, "drawn": lambda r: r.card_count - 4}
    ax = axes_for({name: odds.distribution(each) for name, each in quantities.items()})
    assert [each.get_text() for each in ax.get_xticklabels()] == ["0", "1", "2"]
    assert [sum(bars.datavalues) for bars in ax.containers] == pytest.approx([1, 1])


@pytest.mark.parametrize("kind", [bool, int, np.bool_])
def test_seen_shares_stand_beside_the_exact_chances(axes_for, kind):
    exact = bac.exact_odds().distribution(lambda r: r.winner == "tie")
    ax = axes_for({"exact": exact, "seen": {kind(1): 0.1, kind(0): 0.9}}, kind="bar")
    heights = [list(bars.datavalues.round(1)) for bars in ax.containers]
    assert heights[0] == heights[1] and sorted(heights[1]) == [0.1, 0.9]


def test_a_grid_has_room_for_its_numbers_and_takes_a_title_and_a_size(axes_for):
    ax = axes_for(bac.exact_odds().scores(), kind="grid", title="Scores")
    ax.figure.draw_without_rendering()
    boxes = [each.get_window_extent() for each in ax.texts]
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)
    assert ax.get_title("left") == "Scores"
    assert axes_for({"a": {0: 1}}, kind="grid", figsize=(3, 2)).figure.get_figwidth() == 3


def test_an_endless_shoe_is_not_lost_off_the_axis(axes_for):
    by_decks = {1: 0.1, 8: 0.2, float("inf"): 0.3}
    assert [each.get_text() for each in axes_for(by_decks).get_xticklabels()] == ["1", "8", "inf"]
    (line,) = axes_for(by_decks, kind="line").lines
    assert line.get_xydata().tolist() == [[0, 0.1], [1, 0.2], [2, 0.3]]


def test_a_grid_names_its_axes_and_leaves_gaps_blank(axes_for):
    scores = bac.exact_odds().scores()
    ax = axes_for(scores.where(scores.index.to_series() > 0, axis=0), kind="grid")
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("banker_total", "player_total")
    assert [each.get_text() for each in ax.texts[9:11]] == ["", f"{scores.loc[1, 0]:.4g}"]


@pytest.mark.parametrize(("bars", "angle"), [(3, 0), (12, 90)])
def test_names_that_would_overlap_are_turned(axes_for, bars, angle):
    ax = axes_for({f"side bet {n}": n for n in range(bars)})
    assert {each.get_rotation() for each in ax.get_xticklabels()} == {angle}


def test_eight_lines_have_eight_colours(axes_for):
    ax = axes_for({name: {0: 1, 1: 2} for name in [*"abcdefg", "Tie"]})
    assert len({line.get_color() for line in ax.lines}) == 8
