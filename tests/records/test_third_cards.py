"""A hand is read whole, or the reading stops."""

import json

import pandas as pd
import pytest

import baccarat_edu as bac
from tests.records.test_account import read
from tests.records.test_unknown_headings import advice

# Without the third cards, the winners would be BPP.
ROWS = "K 2,7,K 7,{0}\nK 9,{0},2 3,{0}\nK 6,{0},K 2,5\n"
WINNERS = "PPB"


@pytest.mark.parametrize(
    ("player", "banker", "no_card"),
    [
        ("Player draw", "Banker draw", ""),
        ("player_hit", "banker_hit", "0"),
        ("playerExtra", "bankerExtra", "-1"),
        ("Draw 1", "Draw 2", "no"),
        ("Hit", "Last", "-"),
        ("Hit", "Last", "0"),
        ("闲补牌", "庄补牌", ""),
    ],
)
def test_third_cards_under_unknown_headings_stop(player, banker, no_card):
    text = f"Player,{player},Banker,{banker}\n" + ROWS.format(no_card)
    assert advice(text) == [{player: None, banker: None}]
    with pytest.raises(bac.BaccaratError, match="line 1: Third cards are missing"):
        bac.audit(text)


@pytest.mark.parametrize("cell", ["['7']", "+7", "7.0", "K 2 7", "Kh2s7d"])
def test_however_the_card_is_written(cell):
    assert advice(f"Player,Banker,Player more\nK 2,K 7,{cell}") == [{"Player more": None}]


@pytest.mark.parametrize("hand", ["K 7,-1", "K 7,-1.0", '"[0, 7, -1]",'])
def test_minus_one_is_no_ace(hand):
    with pytest.raises(bac.BaccaratError, match="Leave a blank for no card"):
        read(f"Player,Banker,B3\nK 2 5,{hand}")


def test_an_ace_may_follow_a_dash():
    assert read("Player,Banker\nK-5-1,K - 6 - 1")[0] == "B"


def test_a_heading_may_end_with_an_equals_sign():
    assert read("Player total =,Banker total =\n9,5\n3,7") == ("PB", "")


def test_either_fix_works():
    text = "Player,Hit,Banker,Last\n" + ROWS.format("")
    assert read(text, columns={"Hit": "P3", "Last": "B3"}) == (WINNERS, "")
    assert read("Player,P3,Banker,B3\n" + ROWS.format("")) == (WINNERS, "")
    assert list(bac.audit(text, columns=advice(text)[0]).line) == [2, 4]


def test_one_side_is_enough():
    text = "Player,Hit,Banker,Last\n" + ROWS.format("")
    assert advice(text, columns={"Hit": "P3"}) == [{"hit": "P3", "Last": None}]


@pytest.mark.parametrize("heading", ["{}{}", "{}c{}", "{}_card_{}"])
@pytest.mark.parametrize("numbers", ["012", "123"])
def test_cards_may_be_numbered_from_0_or_1(heading, numbers):
    header = ",".join(heading.format(side, number) for side in "pb" for number in numbers)
    assert read(f"{header}\n9,A,2,8,2,3\n9,K,,2,3,") == ("BP", "")


def test_two_cards_from_0_may_have_a_third_beside_them():
    assert read("P0,P1,P third,B0,B1,B third\n9,A,2,8,2,3") == ("B", "")


def test_four_numbered_columns_stop():
    rows = ",B0,B1,B2\n9,A,2,1,8,2,3"
    with pytest.raises(bac.BaccaratError, match=r"line 1: .*'Player 3rd'.* make four cards"):
        read("P0,P1,P2,Player 3rd" + rows)
    assert read("P0,P1,P2,Drew" + rows) == ("B", "")


def test_a_row_that_cannot_be_read_keeps_its_number():
    assert list(bac.audit("No,Player,Banker\n1,K 2,K 7\n2,?,K 7\n3,K 9,2 3").line) == [2, 3]


def test_a_record_that_follows_its_rules_never_stops():
    text = "Player,Banker,player_start\nK 5,K 7,5\n"
    stands_on_5 = bac.Rules().with_player(5, draws=False)
    assert read(text, rules=stands_on_5) == ("B", "")
    assert advice(text) == [{"player_start": None}]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        *[("Round", "78"), ("No", "12"), ("", "01"), ("Shoe", "1 "), ("Seat", "33")],
        *[("Player stake", "52"), ("Player bet", "5-"), ("gain", "52"), ("Note", "x-")],
    ],
)
def test_a_wrong_stand_beside_other_columns_is_a_fault(heading, cells):
    text = f"Player,Banker,{heading}\nK 2,K 7,{cells[0]}\nK 9,2 3,{cells[1]}"
    assert [each[:17] for each in bac.audit(text).problem] == ["Player stood on 2"]


def test_headings_that_differ_only_in_brackets_can_be_renamed():
    with pytest.raises(bac.BaccaratError, match="rename a column, as in Player card 3"):
        read("Player,Player (3rd),Banker,Banker (3rd)\n" + ROWS.format(""))
    assert read("Player,Player card 3,Banker,Banker card 3\n" + ROWS.format("")) == (WINNERS, "")


@pytest.mark.parametrize("orient", ["columns", "index"])
@pytest.mark.parametrize("first", [0, 1])
def test_a_table_that_pandas_saved_as_one_object_is_not_one_round(orient, first):
    tally = pd.get_dummies(pd.Series(["banker", "player", "tie", "player"]), dtype=int)
    tally.index += first
    with pytest.raises(bac.BaccaratError, match='orient="records"'):
        read(tally.to_json(orient=orient))
    assert read(tally.to_json(orient="records")) == ("BPTP", "")


def test_a_round_in_a_list_may_have_numbers_for_keys():
    one = {"player": {"1": "K", "2": "9"}, "banker": {"1": "2", "2": "3"}}
    assert read(json.dumps([one])) == ("P", "")
