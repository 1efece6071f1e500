"""A list with no header gives all of its rounds and nothing else, or stops."""

import re

import pytest

import baccarat_edu as bac
from tests.records.test_account import read
from tests.records.test_history import workbook

CODES = {0: "P", 1: "B", 2: "T"}
COUNTS = {"Banker": 3, "Player": 2, "Tie": 1}
LISTS = ["B\nP\nB\nB\nP\nT\n", "B|P|B\nB|P|T\n", "Banker,Banker\nPlayer,Banker\nPlayer,Tie\n"]


@pytest.mark.parametrize("rounds", LISTS)
@pytest.mark.parametrize("between", ["\n", ", ", " "])
@pytest.mark.parametrize("mark", [None, "|", "/"])
@pytest.mark.parametrize("form", ["{0} {1}", "{0}: {1}", "{0},{1}", "{0}{1}", "{1} {0}"])
def test_a_summary_below_a_list_stops(rounds, between, mark, form):
    parts = [form.format(name, mark * n if mark else n) for name, n in COUNTS.items()]
    with pytest.raises(bac.BaccaratError):
        read(rounds + between.join(parts))


@pytest.mark.parametrize(
    "summary", ["Banker 3, Player 2", "Banker ||| Player ||", "/// Banker", "Tie | |", "1 Tie"]
)
def test_it_is_one_fault_and_the_rounds_above_it_are_kept(summary, tmp_path):
    rows = [["B"], ["P"], summary.split(", ")]
    for source in (f"B\nP\n{summary}", workbook(tmp_path / "class.xlsx", Monday=rows)):
        faults = bac.audit(source)
        assert (list(faults.line), "summary" in faults.problem[0]) == ([3], True)
        assert read(source, skip_unreadable=True)[0] == "BP"


@pytest.mark.parametrize(
    "text",
    [
        "Shoe 1: 0 1 1\nShoe 2: 2 0",
        "Shoe 1,0,1,1\nShoe\xa02,2,0",
        "Shoe 1\nShoe 2: 01120",
        "Round 1: 0\nRound 2: 1\nRound 3: 1\nRound 4: 2\nRound 5: 0",
    ],
)
def test_codes_after_a_label_are_rounds(text):
    assert read(text, codes=CODES) == ("PBBTP", "")
    with pytest.raises(bac.BaccaratError, match="coded"):
        read(text)


def test_a_wrong_code_does_not_make_a_marker_of_a_shoe():
    with pytest.raises(bac.BaccaratError, match=r"line 1: '4' is not a winner"):
        read("Shoe 1: 0 1 1 4\nShoe 2: 1 0 1", codes=CODES)


def test_a_code_is_a_line_number_only_if_the_numbers_go_on_past_the_codes():
    codes = {0: "P", 1: "B"}
    assert read("1 T\n0 0", codes=codes) == ("BTPP", "")
    assert read("1 T T\n", codes=codes) == ("BTT", "")
    assert read("1 T\n2 P", codes=codes) == ("TP", "")


@pytest.mark.parametrize("label", ["{}. ", "{},", "{} ", "Round {}: ", "Hand #{},", "Game {},"])
@pytest.mark.parametrize("winners", ["BPB", "B P B", "Banker,Banker", "B,P,P", "B / P"])
def test_a_short_numbered_line_could_be_one_round(label, winners):
    text = f"{label.format(1)}P\n{label.format(2)}{winners}\n{label.format(3)}T"
    faults = bac.audit(text)
    assert (list(faults.line), "Shoe 1: B P P B" in faults.problem[0]) == ([2], True)
    assert read(text, skip_unreadable=True)[0] == "PT"


def test_four_winners_are_rounds_after_a_label_but_not_after_a_number_alone():
    assert read("Game 1: BPPB\nRound 2: P, T, B, B") == ("BPPBPTBB", "")
    assert list(bac.audit("1,B,P,P,B\n2,P,T,B,B").line) == [1, 2]


@pytest.mark.parametrize("title", ["", "Ann Lee, Stats 101\n"])
@pytest.mark.parametrize(
    "rounds", ["B P B\nShoe 2: P, T", "B P B\nShoe 2: P T", "1 0 1\nShoe 2: 0 2"]
)
def test_a_shoe_may_hold_several(title, rounds):
    assert read(f"{title}Shoe 1: {rounds}", codes=CODES) == ("BPBPT", "")


@pytest.mark.parametrize("text", ["0. B\n1. P\n2. P\n3. T", "21 B\n22 P\n23 P\nShoe 2\n1 T"])
def test_numbers_may_start_anywhere_if_a_winner_comes_twice(text):
    assert read(text) == ("BPPT", "")


def test_counts_in_order_above_a_numbered_list_are_faults():
    assert list(bac.audit("4 Banker\n5 Player\n1 Banker\n2 Player").line)[:1] == [1]


@pytest.mark.parametrize("form", ["{} {}", "{},{}", "{}: {}"])
@pytest.mark.parametrize("first", [0, 4, 44])
def test_counts_that_run_in_order_are_not_line_numbers(form, first):
    lines = [form.format(n, each) for n, each in enumerate([*COUNTS, "Banker"], first)]
    for count in (1, 2, 3):
        with pytest.raises(bac.BaccaratError, match=f"line 1: {first} could be a count"):
            read("\n".join(lines[:count]) + "\n")
    assert read("\n".join(lines)) == ("BPTB", "")


def test_a_labelled_line_is_no_header_to_the_lines_like_it():
    with pytest.raises(bac.BaccaratError, match="could be headings or rounds"):
        read("Shoe 1: Banco, Banco, Punto\nShoe 2: Punto")


@pytest.mark.parametrize("first", ["1,?", "1,", "1. Banker (natural)", "01 Dealer", "0 x\n1 y"])
def test_a_first_round_that_cannot_be_read_is_no_title(first):
    text = f"Monday\n{first}\n2,P\n3,P"
    assert list(bac.audit(text).line)[:1] == [2]
    assert read(text, skip_unreadable=True)[0] == "PP"


@pytest.mark.parametrize("label", ["Round", "Shoe"])
def test_nor_is_one_with_a_label(label):
    assert list(bac.audit(f"Monday\n{label} 1: none\n{label} 2: P").line) == [2]


def test_numbered_titles_that_the_rounds_do_not_go_on_from_are_titles():
    assert read("1. Shuffle\n2. Deal\n1. B\n2. P") == ("BP", "")


def test_a_line_with_a_fault_still_takes_its_number():
    assert list(bac.audit("1. B\n2. P 8\n3. B").line) == [2]


@pytest.mark.parametrize(
    "text",
    [
        "Punto Banco\nBanker Banker Player",
        "Punto Banco\nPunto Punto",
        "banker player\nbanker",
        "Player Banker Tie\nP\nB",
        "Banker,Player\nShoe 2\nBanker,Banker",
        "player,banker,tie\n# a break",
    ],
)
def test_a_first_line_that_could_be_a_title_or_rounds_stops(text):
    with pytest.raises(bac.BaccaratError, match=r"line 1: .* could be headings or rounds"):
        read(text)
    assert read("PB\n" + text.partition("\n")[2])[0].startswith("PB")


@pytest.mark.parametrize("marker", ["NEW SHOE", "# a break", "B = Banker, P = Player"])
def test_a_marker_does_not_make_a_header_of_the_line_above_it(marker):
    assert read(f"Banker,Banker\nPlayer,Banker\n{marker}\nTie,Player")[0] == "BBPBTP"


@pytest.mark.parametrize("title", ["", "Monday\n", "Punto Banco\n"])
def test_a_blank_sheet_has_no_rounds(title):
    assert read(f"{title}Round,Winner\n") == ("", "")


@pytest.mark.parametrize(
    "marker", ["Shoe 1: 20", "Shoe 1 2022", "Shoe 1 - 0 1 1", "Shoe 1: 0-1-1", "Sam and Ada,0,1"]
)
def test_a_marker_or_title_that_could_hold_codes_is_named(marker):
    winners, warning = read(f"{marker}\n0 1 1 0", codes=CODES)
    assert (winners, "line 1: row passed over" in warning) == ("PBBP", True)
    assert read(f"{marker}\nP B B P") == ("PBBP", "")


@pytest.mark.parametrize(
    "text",
    [
        "# Results\nPB\nB",
        "# Winners\nP,B\nB",
        "Punto Banco\nName: Sam\nP B B",
        "Punto-Banco\nP B B",
        "Shoe 1: Player Banker\nShoe 2: B",
    ],
)
def test_titles_and_labelled_lines_are_told_apart(text):
    assert read(text) == ("PBB", "")


def test_a_legend_above_a_header_is_no_list():
    assert read("B - Banker P - Player T - Tie\nRound,Winner\n1,B") == ("B", "")


def test_a_list_in_a_tab_that_is_not_read_is_named(tmp_path):
    tabs = {"Monday": [["Winner"], ["B"]], "Tuesday": [["Banker Banker Tie"]]}
    winners, warning = read(workbook(tmp_path / "class.xlsx", **tabs))
    assert winners == "B" and re.search(r"\[Tuesday\].* sheet=", warning)
    assert read(tmp_path / "class.xlsx", sheet=["Monday", "Tuesday"]) == ("BBBT", "")


def test_a_tab_is_named_if_its_name_may_have_been_misspelt(tmp_path):
    path = workbook(tmp_path / "a.xlsx", Monday=[["Winner"], ["B"]], Tuesday=[["Winner"], [0]])
    winners, warning = read(path, sheet=["Monday", "Tusday"], codes=CODES)
    assert winners == "B" and re.search(r"\[Tuesday\].* sheet=", warning)
    assert read(path, sheet=["Monday", "monday"]) == ("B", "")


def test_the_tabs_asked_for_may_be_in_different_workbooks(tmp_path):
    workbook(tmp_path / "a.xlsx", Deals=[["Winner"], ["B"]])
    workbook(tmp_path / "b.xlsx", Log=[["Winner"], ["P"]])
    assert read(tmp_path, sheet=["Deals", "Log"]) == ("BP", "")


def test_a_remark_does_not_make_a_cover_a_tab_of_rounds(tmp_path):
    tabs = {"Cover": [["# Results"], ["By Ada"]], "Monday": [["Winner"], ["B"]]}
    assert read(workbook(tmp_path / "class.xlsx", **tabs)) == ("B", "")


@pytest.mark.parametrize(
    "legend", ["P=1,B=2,T=3", "Player = 1, Banker = 2", "1=Player,2=Banker,3=Tie", "# P=1, B=2"]
)
@pytest.mark.parametrize("rounds", ["1\n2\n2", "Winner\n1\n2\n2", "Round,Winner\n1,1\n2,2\n3,2"])
def test_a_legend_of_codes_is_no_header(legend, rounds):
    assert read(f"{legend}\n{rounds}", codes={1: "P", 2: "B", 3: "T"})[0] == "PBB"


def test_a_digit_above_winners_may_be_the_heading_that_pandas_writes():
    with pytest.raises(bac.BaccaratError, match=r"line 1: A digit .* a heading, delete it"):
        read("0\nbanker\nplayer")
