"""The audit finds exactly the rounds that a naive dealer would not have dealt."""

from itertools import product

import pandas as pd
import pytest

import baccarat_edu as bac
from tests import naive

SHEET = """Monday

Player,Banker,Winner
K 4 9,5 2,B
2 4 3,K 7,P
K 3 8,2 A 5,B
9 K,2 3 4,T
K 4,2 X,B

2 4,K 7,P
K 7,2 3,P
"""


def test_each_fault_has_its_line_and_its_rule(saved):
    found = bac.audit(saved(SHEET))
    assert isinstance(found, pd.DataFrame)
    assert found.line.tolist() == [5, 6, 7, 8, 10, 11]
    assert found["round"].tolist() == [2, 3, 4, 5, 6, 7]
    said = [
        "Player drew on 6. Player draws on 0–5",
        "Banker drew on 3 against an 8. On 3, Banker draws unless",
        "Banker drew, but Player had a natural 9",
        "'X' is not a card",
        "written as Player, but Player has 6 and Banker has 7: Banker wins",
        "Banker stood on 5. When Player has stood",
    ]
    for problem, words in zip(found.problem, said, strict=True):
        assert words in problem
        assert words in repr(found)


def test_every_way_to_play_a_round():
    lines, wrong = ["Player,Banker"], set()
    for player, banker, fifth, banker_drew in product(range(10), range(10), range(-1, 10), [0, 1]):
        hands = [0, player] + [fifth] * (fifth >= 0), [0, banker] + [3] * banker_drew
        lines.append(",".join(" ".join(map(str, hand)) for hand in hands))
        if naive.play([0, 0, player, banker, 3 if fifth < 0 else fifth, 3]) != hands:
            wrong.add(len(lines))
    assert set(bac.audit("\n".join(lines)).line) == wrong


def test_the_rules_in_force_are_the_ones_checked():
    sheet = "Player,Banker\nK 3 8,2 A"
    assert repr(bac.audit(sheet)).endswith("No faults found.")
    (problem,) = bac.audit(sheet, rules=bac.Rules().with_banker(3, 8, draws=True)).problem
    assert "Banker draws whatever" in problem


def test_one_deck_holds_one_king_of_hearts():
    sheet = "Player,Banker\nKh 9,Kh 0"
    assert bac.audit(sheet).empty
    assert "K♥ appears 2 times" in bac.audit(sheet, rules=bac.Rules(decks=1)).problem[0]


@pytest.mark.parametrize(
    "rest", [",Player total,Banker total\nK 9,5 2,9,6", ",Winner\nK 9 (9),5 2 (6),P\n,,B"]
)
def test_a_miscounted_total(rest):
    found = bac.audit(f"Player,Banker{rest}")
    assert found.problem.tolist() == ["Banker's total is written 6, but 5 2 makes 7."]


def test_brackets_hold_third_cards_unless_every_hand_has_them():
    history = bac.read_history("Player,Banker\nK 4 (9),2 A (5)\nK 4,9 Q")
    assert history.banker_cards.tolist() == ["2 A 5", "9 Q"]


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("K 9,9 Q,B", "Banker has 9: a tie."),
        ("K 4 5,9 Q,T", "Player drew, but Banker had a natural"),
    ],
)
def test_a_fault_names_a_tie_and_bankers_natural(row, said):
    (problem,) = bac.audit(f"Player,Banker,Winner\n{row}").problem
    assert said in problem


def test_one_bad_file_does_not_stop_the_rest(saved):
    photo, sheet = saved(b"%PDF-1.7", "ada.csv"), saved(SHEET, "ben.csv")
    assert bac.audit(photo, sheet).file.tolist() == [str(photo)] + [str(sheet)] * 6
    with pytest.raises(bac.BaccaratError, match="not text"):
        bac.audit(photo)


def test_it_shows_text_as_text_and_stays_a_dataframe():
    found = bac.audit("Winner\n" + "<img src=x>\n" * 70)
    assert "<img" not in found._repr_html_()
    assert "and 10 more" in found._repr_html_()
    assert type(found[found.line > 60]) is pd.DataFrame
    found["seen"] = True
    assert "seen" in repr(found)
    assert "seen" in found._repr_html_()


@pytest.mark.parametrize("naturals", [[9], [8], []])
def test_other_naturals_pass_exactly_the_rounds_that_they_deal(naturals):
    rules = bac.Rules(naturals=naturals)
    lines, wrong = ["Player,Banker"], set()
    for player, banker, fifth, drew in product(range(10), range(10), [None, 0, 4, 8], [0, 1]):
        lines.append(f"0 {player} {'' if fifth is None else fifth},0 {banker}{' 3' * drew}")
        goes_on = player not in naturals and banker not in naturals
        due = goes_on and player <= 5, goes_on and naive.standard_banker(banker, fifth)
        if due != (fifth is not None, drew):
            wrong.add(len(lines))
    assert set(bac.audit("\n".join(lines), rules=rules).line) == wrong


def test_a_rank_that_the_decks_lack():
    spanish = bac.Rules(ranks="A 2 3 4 5 6 7 8 9 J Q K")
    found = bac.audit("Player,Banker\n9 10,2 3\n9 0,2 K", rules=spanish)
    assert (found.line.tolist(), "no 10" in found.problem[0]) == ([2], True)
    assert len(bac.audit("Player,Banker\n9 0,2 3", rules=bac.Rules(ranks="A 2 3 4 9"))) == 1
