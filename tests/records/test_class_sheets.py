"""The printed record sheet, as a class types it in."""

import datetime

import openpyxl
import pytest

import baccarat_edu as bac
from tests.records.test_account import read
from tests.records.test_history import workbook

HEADER = "Round,Player,Banker,Winner"
PLAYER_WINS, BANKER_WINS = "K 9,2 3,P", "A 2,10 8,B"


def sheet(*rows):
    return "\n".join([HEADER, *rows])


@pytest.mark.parametrize(
    "text",
    [
        "Round,Winner\n1,B\n2,\n3,P",
        "Round,Winner\n1,B\n2,n/a\n3,\n4,P\n5,",
        "No.,Winner\n1,\n2,B\n3,\n4,P",
        "Round,Winner,Note\nHand 1,B\nHand 2,,misdeal\nHand 3,P",
        "Round,Player,Banker,Tie\n1,,x,\n2,,,\n3,x,,",
        "Round,Winner\n,B\n,P\n3,",
        "Round,Winner,Stake\n1,B,5\n2,P,5\n3,,\n4,,",
        "Round,Winner,Balance\n0,,100\n1,B,110\n2,P,100",
        "Round,Winner,Stake\nGroup 1\n1,B,5\nDay 2\n2,P,5",
        "Round,Winner,Stake\n7,B,5\n8,P,5\n9,,",
        sheet(f",{BANKER_WINS}", f",{PLAYER_WINS}", "3,,,"),
        '["B", null, "", {}, "P"]',
        "Shoe,Round,Winner\n1,1,B\n1,2,\n1,3,P",
        ",Round,Winner\n0,1,B\n1,2,\n2,3,P",
        sheet("1,5,9,B", "2,,,", "3,8,3,P"),
        sheet(f"1,{BANKER_WINS}", "2,,,", "3,,,P"),
    ],
)
def test_a_numbered_row_that_is_left_blank_keeps_the_numbering(text):
    assert read(text)[0] == "BP"


@pytest.mark.parametrize("summary", ["2,Banker\n1,Player", "3,Banker\n3,Player", "3,Banker"])
def test_blank_rows_do_not_let_a_summary_in(summary):
    blank = "".join(f"{number},\n" for number in range(4, 41))
    with pytest.raises(bac.BaccaratError, match="summary"):
        bac.read_history(f"Round,Winner\n1,B\n2,P\n3,B\n{blank}{summary}")


@pytest.mark.parametrize(
    "text", ["Winner,Number\n,2026\nBanker,2\nPlayer,3", "Round,Winner\n1,B\nPage 7\n3,Banker"]
)
def test_nor_does_a_note_with_another_number(text):
    with pytest.raises(bac.BaccaratError, match="summary"):
        bac.read_history(text)


@pytest.mark.parametrize("label", ["eg", "Ex.", "ex 1", "void", "2 (crossed out)", "1a"])
@pytest.mark.parametrize("place", [0, 1, 2])
def test_among_numbered_rounds_a_row_with_a_word_is_a_fault(label, place):
    rows = [f"1,{BANKER_WINS}", f"2,{PLAYER_WINS}"]
    rows.insert(place, f"{label},{PLAYER_WINS}")
    with pytest.raises(bac.BaccaratError, match=f"line {place + 2}: .* under 'Round'.* delete it"):
        bac.read_history(sheet(*rows))
    assert read(sheet(*rows), skip_unreadable=True)[0] == "BP"


def test_so_is_a_second_example_under_one_label():
    text = sheet(f"e.g.,{PLAYER_WINS}", f",{PLAYER_WINS}", f"1,{BANKER_WINS}", "2,,,")
    assert bac.audit(text).line.tolist() == [3]


@pytest.mark.parametrize(
    "labels", [("1", ""), ("", ""), ("1", "#REF!"), ("x", "y"), ("Hand 1", "Hand 2"), ("1.0", "7")]
)
def test_other_labels_do_not_matter_beside_cards(labels):
    assert read(sheet(f"{labels[0]},{BANKER_WINS}", f"{labels[1]},{PLAYER_WINS}")) == ("BP", "")


@pytest.mark.parametrize(
    "row", ["2 A 2 10 8 B", "2. Kh 9s 2d 3c player wins", "12 P", "2) T", "2 K 9 2 3"]
)
def test_a_round_typed_with_only_spaces_is_a_fault(row):
    with pytest.raises(bac.BaccaratError, match=r"line 3: .*same separator"):
        bac.read_history(sheet(f"1,{PLAYER_WINS}", row))


@pytest.mark.parametrize("note", ["40 rounds and Banker won most", "Banker 18", "3A", "Group B"])
def test_a_note_in_the_first_column_is_not(note):
    assert read(sheet(f"1,{PLAYER_WINS}", note))[0] == "P"


@pytest.mark.parametrize("row", ["2,,,misdeal", "2,X,X,X", "2,out of time", "2,K 4,9,,spoiled"])
@pytest.mark.parametrize("rounds", [(BANKER_WINS, PLAYER_WINS), (",,B", ",,P")])
def test_a_spoiled_round_may_be_emptied(row, rounds):
    first, last = f"1,{rounds[0]}", f"3,{rounds[1]}"
    with pytest.raises(bac.BaccaratError, match=r"line 3: .*empty it, but keep any round number"):
        bac.read_history(sheet(first, row, last))
    assert read(sheet(first, "2,,,", last)) == ("BP", "")


def test_a_column_of_mixed_labels_may_be_left_out():
    text = sheet(f"3fa9c1,{BANKER_WINS}", f"204817,{PLAYER_WINS}")
    with pytest.raises(bac.BaccaratError, match=r"columns=\{'Round': None\}"):
        bac.read_history(text)
    assert read(text, columns={"Round": None}) == ("BP", "")


def test_an_example_need_not_be_in_the_first_column():
    assert read(f",{HEADER}\n,e.g.,{PLAYER_WINS}\n,1,{BANKER_WINS}") == ("B", "")


def test_the_sheets_second_block_is_to_be_moved_and_not_left_out():
    with pytest.raises(bac.BaccaratError, match=r"move it below the first\. If not, "):
        bac.read_history(f"{HEADER},{HEADER}\n1,{PLAYER_WINS},21,{BANKER_WINS}")


@pytest.mark.parametrize("rows", [["1,Q J,6 2,B"], ["1,Q J,6 2,B", "2,4 2,3 3,T"], ["1,4 2,3 3,T"]])
@pytest.mark.parametrize("separator", [",", "   "])
def test_cards_with_no_header_are_asked_for_one(rows, separator):
    with pytest.raises(bac.BaccaratError, match="Player,Banker,Winner"):
        bac.read_history("\n".join(rows).replace(",", separator) + "\n")
    assert bac.read_history(sheet(*rows)).player_cards.notna().all()


@pytest.mark.parametrize("header", [[["Round", "Winner"]], []])
@pytest.mark.parametrize("column", "AB")
def test_a_round_that_is_crossed_out_is_a_fault(tmp_path, header, column):
    path = workbook(tmp_path / "class.xlsx", Log=[*header, [1, "B"], [2, "T"], [3, "P"]])
    book, line = openpyxl.load_workbook(path), len(header) + 2
    for cell in [f"{column}{line}", "C1", f"C{line + 1}"]:  # the last two are empty
        book.active[cell].font = openpyxl.styles.Font(strike=True)
    book.active[f"B{line + 1}"].font = openpyxl.styles.Font(bold=True)
    book.save(path)
    with pytest.raises(bac.BaccaratError, match=f"line {line}: .*crossed out"):
        bac.read_history(path)
    assert read(path, skip_unreadable=True)[0] == "BP"


def test_a_folders_other_files_are_named(saved, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ["ada.csv", "ben.pdf", "cy", "Thumbs.db", ".DS_Store"]:
        saved(sheet(f"1,{BANKER_WINS}"), f"class/{name}")
    winners, warning = read("class")
    assert (winners, warning.partition(". ")[0]) == (
        "B",
        "2 files not read: class/ben.pdf, class/cy",
    )
    audit = bac.audit("class")
    assert audit.passed_over.query("what == 'file'").file.tolist() == ["class/ben.pdf", "class/cy"]
    assert "class/cy: not read, since it is not a .csv" in repr(audit)
    assert "No faults found in what was read." in repr(audit)
    assert read(["class", "class/cy", "class/ben.pdf"]) == ("BBB", "")
    assert read("class/*.csv") == ("B", "")


def test_a_whole_file_that_is_left_out_is_named(saved, tmp_path):
    saved(sheet(f"1,{BANKER_WINS}", "2,,,misdeal"), "ada.csv")
    path = saved("Winner,Count\nB,20\nP,18", "ben.csv")
    assert read(tmp_path, skip_unreadable=True)[1].startswith(f"1 file not read: {path}.")


def test_a_photo_beside_a_saved_table_brings_no_rules(saved, tmp_path):
    table = bac.Table(rules="disputed", seed=1)
    table.bet("player", 1)
    table.deal()
    table.save(tmp_path / "ada.json")
    saved(b"\xff\xd8", "ben.jpg")
    with pytest.warns(UserWarning, match="ben.jpg"):
        assert bac.read_history(tmp_path).attrs["rules"] == table.rules


@pytest.mark.parametrize("card", range(2, 11))
@pytest.mark.parametrize("form", ["{}:00 AM", "{}:00:00\u202fAM", "{:02}:00:00", "{}:00", "xlsx"])
def test_a_card_and_an_ace_that_became_a_morning_hour(card, form, tmp_path):
    rows = [["Player", "Banker"], [datetime.time(card), "K 9"], ["K 9", datetime.time(card)]]
    source = workbook(tmp_path / "class.xlsx", Monday=rows)
    if form != "xlsx":
        source = "Player,Banker\n{0},K 9\nK 9,{0}".format(form.format(card))
    history = bac.read_history(source)
    assert history.player_cards[0] == history.banker_cards[1] == f"{card} A"


@pytest.mark.parametrize("time", ["7:00 PM", "7:09", "19:00:00", "11:00 AM", "0:00", "7:00:05"])
def test_no_other_time_is_a_hand(time):
    assert "looks like a date" in bac.audit(sheet(f"1,{time},K 9,B")).problem[0]


def test_two_times_are_a_round_only_beside_a_winner():
    (problem,) = bac.audit(sheet(f"1,{PLAYER_WINS}", ",8:00,9:00,")).problem
    assert "Both hands are times" in problem
    assert read(sheet("1,8:00 AM,7:00 AM,P", "2,8A,7A,")) == ("PP", "")


def test_a_column_of_percentages_is_no_hand():
    assert read(f"{HEADER},Banker %\n1,{PLAYER_WINS},0\n2,{BANKER_WINS},50") == ("PB", "")


def test_advice_to_leave_out_a_heading_keeps_the_other_files_whole(saved):
    saved(f"{HEADER},Banco\n1,{PLAYER_WINS},Ana", "class/ana.csv")
    ben = saved("Round,P1,P2,B1,B2,Winner\n1,K,9,2,3,B", "class/ben.csv")
    assert "columns={'Banco': None} or columns={'Banker': None}" in bac.audit(ben.parent).problem[0]
    (problem,) = bac.audit(ben.parent, columns={"Banco": None}).problem
    assert problem.startswith("The winner is written as Banker")


@pytest.mark.parametrize("again", ["Winner", "WINNER"])
def test_headings_that_are_alike_are_left_out_by_number(again):
    with pytest.raises(bac.BaccaratError, match=r"columns=\{2: None\} or columns=\{1: None\}"):
        bac.read_history(f"Winner,{again}\nB,P")


def test_cards_that_commas_have_split_are_not_read_as_totals():
    faults = bac.audit("Round,Winner,Player,Banker\n1,P,5,4,2,3\n2,B,2,4,3,4")
    assert [("has 1 card" in each) for each in faults.problem] == [True, True]


@pytest.mark.parametrize("mark", ["-", "–", "/"])
def test_a_dash_for_a_winner_may_be_a_tie(mark):
    text = f"Round,Winner\n1,B\n2,{mark}\n3,P"
    with pytest.raises(bac.BaccaratError, match="line 3: A dash or a stroke may be a tie"):
        bac.read_history(text)
    assert read(text.replace(mark, "T")) == ("BTP", "")
    assert read(text.replace(mark, "")) == ("BP", "")
    assert read(sheet(f"1,K 9,2 3,{mark}")) == ("P", "")


@pytest.mark.parametrize("counts", ["5,4,1", "11,6,3"])
def test_counts_beside_the_first_round_are_not_its_totals(counts):
    with pytest.raises(bac.BaccaratError, match=r"line 2: .* Delete any summary"):
        bac.read_history(f"Round,Winner,,Player,Banker,Tie\n1,B,,{counts}\n2,P\n3,B")


def test_a_round_with_a_count_beside_it_is_not_the_header():
    text = "Winner\nP,,Player,2\nP,,Banker,1\nB,,Tie,0"
    with pytest.raises(bac.BaccaratError, match=r"summary.*columns=\{4: None\}.*every file"):
        bac.read_history(text)
    assert read(text, columns={3: None, 4: None}) == ("PPB", "")


def test_a_header_may_have_a_count_beside_it():
    assert read("Round,P1,P2,B1,B2,,Tie,0\n1,K,9,2,3\n2,2,3,K,9") == ("PB", "")


def test_a_column_that_is_left_out_by_number_is_never_a_part_of_a_list():
    with pytest.raises(bac.BaccaratError, match="No round can be read"):
        read("B,P\nP,P\nB,B", columns={2: None})


def test_the_advice_for_a_block_above_the_header_works():
    rounds = sheet(f"1,{PLAYER_WINS}")
    with pytest.raises(bac.BaccaratError, match=r"line 2: .* one header above the first round"):
        bac.read_history(f"Player:,Ana,Banker:,Ben\n{rounds}")
    assert read(rounds) == ("P", "")


def test_the_advice_for_totals_with_no_winner_works():
    with pytest.raises(bac.BaccaratError, match="columns Player total and Banker total"):
        bac.read_history("Round,Player,Banker\n1,0,8")
    assert read("Round,Player total,Banker total\n1,0,8") == ("B", "")
