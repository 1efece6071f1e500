"""What the drawn roads hold. tests/browser/test_roads.py looks at them in JupyterLab."""

import re

import pandas as pd
import pytest

import baccarat_edu as bac
from baccarat_edu.views.roads import roads_html


def drawn(html, road):
    """(row, column, letters) of each mark, counting from 1 within its piece."""
    part = html.split(f"<b>{road}</b>")[1].split("<div><b>")[0]
    marks = re.findall(r'<b style="grid-area:(\d+) / (\d+);[^>]*>(.*?)</b>', part)
    return [(int(row), int(column), re.sub("<.*?>", "", inner)) for row, column, inner in marks]


def test_marks_stand_in_their_cells_with_their_letters():
    html = roads_html(bac.roads("TTBPPPPPPP"))
    tail = [(row, 2, "P") for row in range(1, 7)] + [(6, 3, "P")]
    assert drawn(html, "Big Road") == [(1, 1, "B2"), *tail]
    assert "".join(mark[2] for mark in drawn(html, "Bead Plate")) == "TTBPPPPPPP"
    assert [mark[:2] for mark in drawn(html, "Big Eye Boy")][:3] == [(1, 1), (1, 2), (2, 2)]
    assert "Streaks. banker 1, player 7." in html


def test_ties_before_any_win_are_shown():
    assert drawn(roads_html(bac.roads("TTT")), "Big Road") == [(1, 1, "3")]


def test_a_panel_shows_the_last_columns():
    html = roads_html(bac.roads("BP" * 20 + "BB"), columns=2)
    assert drawn(html, "Big Road") == [(1, 1, "P"), (1, 2, "B"), (2, 2, "B")]
    assert "".join(mark[2] for mark in drawn(html, "Bead Plate")) == "BP" * 5 + "BB"


def test_a_very_long_shoe_is_cut_and_says_so():
    html = roads_html(bac.roads("BP" * 10_000))
    assert "the last 120 of 20,000 columns" in html
    assert len(html) < 300_000


def dots(html, road):
    """For each mark, B if it has Banker's dot and P if it has Player's."""
    part = html.split(f"<b>{road}</b>")[1].split("<div><b>")[0]
    marks = re.findall(r'<b style="grid-area.*?</b>', part)
    return [
        "B" * ("1;left" in m) + "P" * bool(re.search(r"1;right:\S{3,4};bottom", m)) for m in marks
    ]


def test_pairs_are_dotted_and_a_ties_pair_goes_with_its_stroke():
    history = bac.read_history("Player,Banker\n4 4,J 7\nK 8,9 9\nJ Q 9,2 2\n0 0 A,10 10 2")
    html = roads_html(bac.roads(history))
    assert dots(html, "Bead Plate") == ["P", "B", "B", "B"]
    assert dots(html, "Big Road") == ["BP", "B", "B"]
    assert "player with a Player pair" in html
    assert "pair" not in roads_html(bac.roads(history.winner))


def test_dealt_rounds_and_their_history_have_the_same_pairs():
    table = bac.Table(seed=2)
    dealt = [bac.deal(seed=seed) for seed in range(60)]
    assert bac.roads(dealt).pairs == tuple((r.player_pair, r.banker_pair) for r in dealt)
    sheet = "\n".join(["Player,Banker", *(f"{r.player_cards},{r.banker_cards}" for r in dealt)])
    assert bac.roads(bac.read_history(sheet)).pairs == bac.roads(dealt).pairs
    assert bac.roads(table.history()).pairs == ()


@pytest.mark.parametrize("written", [str, str.lower, bac.cards])
def test_a_tables_cards_are_read_as_a_records_are(written):
    hands = {"T 4 4": False, "K 4 4": False, "T 10": True, "Kh Ks 3": True, "J Q": False}
    table = pd.DataFrame({"player_cards": [*map(written, hands), None], "banker_cards": "2 3"})
    pairs = bac.roads(table.assign(winner="B")).pairs
    assert pairs == tuple((is_pair, False) for is_pair in [*hands.values(), False])


def test_a_hand_that_cannot_be_read_is_named():
    table = pd.DataFrame({"player_cards": ["K K", "K"], "banker_cards": "2 3", "winner": "B"})
    with pytest.raises(bac.BaccaratError, match=r"Round 2: .*rounds\['winner'\]"):
        bac.roads(table)
    assert bac.roads(table["winner"]).streaks == (2,)


def test_each_piece_of_a_road_that_can_wrap_has_its_columns():
    big_road = roads_html(bac.roads("BP" * 7)).split("<b>Big Road</b>")[1].split("<div><b>")[0]
    assert re.findall(r">(\d+–\d+)<", big_road) == ["1–6", "7–12", "13–18"]
