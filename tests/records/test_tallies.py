"""A tally's headings are never rounds, and a sign in a row is never dropped in silence."""

import pytest

import baccarat_edu as bac
from tests.records.test_account import read
from tests.records.test_history import workbook

CODES = {0: "P", 1: "B", 2: "T"}
HEADERS = [
    *("P,B,T", "Player,Banker,Tie", "Player wins,Banker wins,Ties", "player_win,banker_win,tie"),
    *("Joueur,Banque,Égalité", "闲,庄,和", "闲赢,庄赢,和"),
]


def tally(header, yes, no, winners="BBPT"):
    rows = ([yes if side == winner else no for side in "PBT"] for winner in winners)
    return "\n".join([header, *map(",".join, rows)]) + "\n"


@pytest.mark.parametrize("codes", [None, CODES])
@pytest.mark.parametrize("header", HEADERS)
@pytest.mark.parametrize("marks", [("1", "0"), ("x", ""), ("✓", ""), ("✓", "-"), ("True", "False")])
def test_any_names_of_the_winners_head_a_tally(header, marks, codes):
    text = tally(header, *marks)
    assert read(text, codes=codes) == ("BBPT", "")
    assert read(f"Punto Banco\n{text}NEW SHOE\n{text}", codes=codes) == ("BBPTBBPT", "")


@pytest.mark.parametrize("header", HEADERS)
def test_a_winner_beside_a_tally_must_agree(header):
    text = f"{header},Result\n1,0,0,P\n0,1,0,B\n"
    assert read(text) == ("PB", "")
    assert list(bac.audit(f"{text}0,0,1,B").line) == [4]


def test_a_title_may_have_a_winner_in_it():
    assert read(f"Group,B\n{tally('P,B,T', '1', '')}", codes=CODES)[0] == "BBPT"


@pytest.mark.parametrize("text", ["B,B\nP,B\nn/a", "#\nP,B\nn/a", "BBPB\nP,B,T\nx", "B\nP,B,T\nx"])
def test_a_stray_word_does_not_turn_a_list_into_a_table(text):
    assert list(bac.audit(text).line) == [3]


@pytest.mark.parametrize("first", ["Round", "Shoe 1", ""])
def test_other_columns_may_stand_beside_it(first, tmp_path):
    rows = [[first, "Player wins", "Banker wins", "Tie"], [1, None, "x"], [2, "x"]]
    assert read(workbook(tmp_path / "class.xlsx", Monday=rows)) == ("BP", "")


@pytest.mark.parametrize("header", HEADERS)
@pytest.mark.parametrize("row", ["•,,", "*,-,-", ",+,", "44,46,10", "2,1,0"])
def test_any_other_mark_is_a_fault(header, row):
    faults = bac.audit(f"{header}\n,x,\n{row}", codes=CODES)
    assert (list(faults.line), "put 1 or x" in faults.problem[0]) == ([3], True)


@pytest.mark.parametrize("label", ["Ties", "TIES", "Tie:", "Player wins", "Banco", "和", "T"])
def test_a_count_of_one_is_not_a_tick(label):
    text = f"Student,P,B,T\nAnn,,1,\nBo,1,,\n{label},"
    assert list(bac.audit(f"{text}1").line) == [4]
    assert read(f"{text}x")[0] == "BPP"


def test_unless_the_name_is_under_winner():
    assert read("Winner,P,B,T\nPlayer,1,,\nTie,,,1") == ("PT", "")


@pytest.mark.parametrize("stroke", ["/", "-"])
def test_a_lone_stroke_is_not_taken_for_a_blank(stroke):
    text = f"Round,P,B,T\n1,,{stroke},\n2,x,{stroke},{stroke}\n3,{stroke},{stroke},{stroke}"
    assert list(bac.audit(text).line) == [2]


@pytest.mark.parametrize("header", ["Player wins,Banker wins", "P1,B1", "Player total,Banker hand"])
def test_headings_that_give_no_round_stop(header):
    with pytest.raises(bac.BaccaratError, match="line 1: No round can be read under"):
        read(f"{header}\n1,0\n0,1", codes=CODES)


@pytest.mark.parametrize("codes", [None, CODES])
@pytest.mark.parametrize("header", ["P,B,T", "Player,Banker,Tie", "闲,庄,和"])
@pytest.mark.parametrize("gap", [" ", "    "])
def test_a_tally_split_by_spaces_is_told_to_use_commas(header, gap, codes):
    with pytest.raises(bac.BaccaratError, match=r"line 1: .* put commas between the columns"):
        read(tally(header, "1", "0").replace(",", gap), codes=codes)


@pytest.mark.parametrize("text", [",P,B,T\nTotal,44,46,10", "P B T\n---\nTotal: 44 46 10"])
def test_nor_are_the_headings_of_a_total_rounds(text):
    with pytest.raises(bac.BaccaratError, match=r"line 1: .* Delete a summary"):
        read(text)


@pytest.mark.parametrize("below", ["Total,2", "Shoe 2 (9/4/26)", "# 12 34"])
def test_one_number_a_date_or_a_remark_leaves_them_rounds(below):
    assert read(f"P,B\n{below}") == ("PB", "")


@pytest.mark.parametrize("header", ["Player wins,Banker wins,Tie", "闲,庄,和"])
def test_nor_are_those_of_an_empty_tally(header):
    with pytest.raises(bac.BaccaratError, match="could be headings or rounds"):
        read(f"{header}\n,,\n,,\n")


def test_initials_may_head_hands():
    assert read("P,B\nT 9,2 3\n2 3,K 9") == ("PB", "")


@pytest.mark.parametrize("below", ["BB", "B,B", "-----\nB\nB", ",,,B,B", "# x\nB B"])
def test_above_more_winners_they_are_rounds(below):
    assert read(f"P,B,T\n{below}") == ("PBTBB", "")


@pytest.mark.parametrize("header", ["", "Winner\n"])
@pytest.mark.parametrize("sign", ["〃", "''", "✓", "+", "🔴", "🔴🔵🔴", *"-–—─=_.~", "'-"])
@pytest.mark.parametrize("above", ["", "B\n"])
def test_a_sign_among_winners_is_a_fault(header, sign, above):
    text = f"{header}{above}{sign}\nP"
    assert list(bac.audit(text).line) == [text.count("\n")]


def test_a_dash_in_a_tally_with_no_round_numbers_may_be_a_stroke():
    assert list(bac.audit("Player,Banker,Tie\nx,,\n,-,\n-,-,-\n,x,").line) == [3]


def test_a_dash_outside_the_columns_of_a_round_is_passed_over():
    assert read("Round,Winner\n1,B\n-\n2,P") == ("BP", "")


@pytest.mark.parametrize("header", ["", "Winner\n"])
@pytest.mark.parametrize(
    "line", ["--", "'=====", "= =", "#", "___", "…", "***", "* * *", "━━━", "+---+", "```"]
)
def test_a_dividing_line_is_not(header, line):
    assert read(f"{header}B\n{line}\nP") == ("BP", "")


@pytest.mark.parametrize("text", ["🔴\n🔵\n🔴", "🔴🔵🔴\n", "🔴 🔵\n🔴", "Winner\n🔴\n🔵\n🔴"])
def test_signs_may_be_codes(text):
    assert read(text, codes={"🔴": "B", "🔵": "P"}) == ("BPB", "")


@pytest.mark.parametrize("code", ["-", "=", "", None, "n/a"])
def test_a_code_that_would_be_passed_over_is_refused(code):
    with pytest.raises(bac.BaccaratError, match="cannot be a code"):
        read("Round,Winner\n1,B\n2,-", codes={code: "tie"})


@pytest.mark.parametrize("last", ["======", "* * *", "# 9/4/26"])
def test_a_list_does_not_become_a_table_above_a_last_line_of_signs(last):
    assert read(f"Banker,Banker\nPlayer,Banker\n{last}") == ("BBPB", "")


def test_a_tab_in_initials_is_named_and_not_added_to_a_table(tmp_path):
    tabs = {"Rounds": [["Winner"], ["B"]], "Tally": [["P", "B", "T"], [0, 1, 0]]}
    winners, warning = read(workbook(tmp_path / "class.xlsx", **tabs))
    assert winners == "B" and "[Tally], lines 1 to 2: 2 rows passed over" in warning


@pytest.mark.parametrize("heading", ["winner_{}", "{} won?"])
def test_a_tally_with_unknown_headings_is_told_the_known_ones(heading):
    rows = "\nx,,\n,x,\n"
    with pytest.raises(bac.BaccaratError, match="A tally of ticks is headed Player,Banker,Tie"):
        read(",".join(map(heading.format, ["player", "banker", "tie"])) + rows)
    assert read("Player,Banker,Tie" + rows) == ("PB", "")
