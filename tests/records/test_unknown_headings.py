"""A table with headings that are not known stops, and reads once its winners' column is named."""

import ast
import re

import pytest

import baccarat_edu as bac
from baccarat_edu.cli import main
from tests.records.test_account import read
from tests.records.test_history import workbook

TITLES = ["", "Monday\n", "# Monday, at noon\n"]
TABLES = [
    "Guess,{}\nB,P\nP,B\nB,B",
    "{},Guess\nP,P\nB,P\nB,B",
    "Round,Guess,{}\n1,B,P\n2,P,B\n3,B,B",
    "#,Guess,{}\n1,P,P\n2,B,B\n3,B,B",
    ",Guess,{}\n0,P,P\n1,B,B\n2,P,B",
    "No;Guess;{};Name\n1;Player;Player;Sam\n2;Player;Banker;Ada\n3;Tie;Banker;Sam",
    "Round,Guess,{}\n1,,P\n2,P,B\n3,B,B",
    "Round,Guess,{}\n1,B,P\n2,,B\n3,none,B",
    "Guess,{}\nBanker,Player\nnone,Banker\n-,Banker",
    "Guess,{},Notes\nB,P,\nP,B,\nB,B,",
    "Name,Pick,{},Notes\nAna,Player,Player,\nBen,Player,Banker,\nCy,Tie,Banker,late",
    "Name\t{}\nSam\tP\nNEW SHOE\nAda\tB\nSam\tB",
    "Round,{}\n1,P\n2,B\n3,B",
]


def advice(source, **options):
    with pytest.raises(bac.BaccaratError) as error:
        bac.read_history(source, **options)
    return list(map(ast.literal_eval, re.findall(r"columns=(\{.*?\})", str(error.value))))


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("table", TABLES[:-1])
@pytest.mark.parametrize("heading", ["Actual", "B/P/T", "B or P", "庄/闲"])
def test_the_error_offers_the_heading_and_that_reads(title, table, heading):
    text = title + table.format(heading)
    assert {heading: "winner"} in advice(text)
    assert read(text, columns={heading: "winner"}) == ("PBB", "")


@pytest.mark.parametrize("title", ["", "# Monday, at noon\n"])
@pytest.mark.parametrize("table", TABLES)
def test_a_column_given_by_number_loses_no_round(title, table):
    number = re.split("[,;\t]", table.split("\n")[0]).index("{}") + 1
    assert read(title + table.format("Actual"), columns={number: "winner"}) == ("PBB", "")


@pytest.mark.parametrize(
    "text",
    [
        "Player,Actual\nAna,P\nBen,B\nAna,B",
        "Guess,Actual\nWrite one letter in each cell\nB,P\nP,B\nB,B",
        "Round,Bet,Actual,Result\n1,P,P,Win\n2,P,B,Loss\n3,B,B,Win",
        "Round,Ana,Ben,Cy,Di,Actual\n1,B,B,P,P,P\n2,P,B,P,P,B\n3,B,B,P,T,B",
    ],
)
def test_the_winners_are_offered_whatever_stands_around_them(text):
    assert {"Actual": "winner"} in advice(text)
    assert read(text, columns={"Actual": "winner"}, skip_unreadable=True)[0] == "PBB"


def test_a_mistyped_first_round_below_a_title_is_not_taken_for_the_header():
    with pytest.raises(bac.BaccaratError, match="line 2: 'Bnaker' is not a winner"):
        read("Monday\n10:01,Bnaker\n10:02,Player", columns={2: "winner"})


@pytest.mark.parametrize("remark", ["", "# Monday\n"])
def test_nor_is_a_first_round_that_is_coded_timed_or_mistyped(remark):
    coded = {"columns": {2: "winner"}, "codes": {"red": "B", "blue": "P"}}
    assert read(f"{remark}Ann,Red\nBob,blue", **coded) == ("BP", "")
    for first in ("10:01,?", "Ann,?", "Ann,Bnaker", "Ann,Plyer"):
        assert len(bac.audit(f"{remark}{first}\nBob,P", columns={2: "winner"})) == 1


def test_a_row_that_is_taken_for_the_header_is_named():
    passed = bac.audit("# Monday\nName,Actual\nBob,P", columns={2: "winner"}).passed_over
    assert list(passed[passed.why == "taken for the header"].line) == [2]


@pytest.mark.parametrize(
    "text", ["Round,Actual\n1,1\n2,0\n3,0", "Name,Actual\nAnn,1.0\nBob,0.0\nCy,0.0"]
)
def test_a_column_of_codes_is_offered(text):
    codes = {0: "P", 1: "B", 2: "T"}
    assert {"Actual": "winner"} in advice(text, codes=codes)
    assert read(text, codes=codes, columns={"Actual": "winner"}) == ("BPP", "")


def test_the_headings_offered_are_not_those_of_a_title():
    assert advice("Monday, at noon, room 4\nGuess,Actual\nB,P\nP,P")[1] == {"Actual": "winner"}


def test_a_last_row_that_names_both_hands_is_no_header():
    assert {"Actual": "winner"} in advice("Name,Day,Guess,Actual\nAna,Mon,B,B\nBen,Mon,B,P")


def test_a_row_with_the_heading_round_is_a_header_though_no_cards_follow(tmp_path):
    header = ["Round", "Player", "Banker"]
    tabs = {"Mon": [header, [1, "K 9", "2 3"]], "Tue": [["Name", "Ann", "9 April"], header]}
    assert read(workbook(tmp_path / "class.xlsx", **tabs)) == ("P", "")
    assert read("Round,Player,Banker\n1,K 9,2 3\nRound,Player,Banker") == ("P", "")


def test_each_column_of_winners_is_offered():
    assert advice("Actual,Name,Guess\nB,Sam,P\nP,Ada,P") == [
        {"Actual": "winner"},
        {"Guess": "winner"},
    ]


@pytest.mark.parametrize("label", ["{}", "Game {}", "Round 1{}"])
def test_a_column_with_no_heading_is_offered_by_number(label):
    text = "{},B,P\n{},P,B\n{},B,B".format(*map(label.format, (1, 2, 3)))
    assert [read(text, columns=each) for each in advice(text)] == [("BPB", ""), ("PBB", "")]
    assert all("could be one round" in each for each in bac.audit(text).problem)


def test_the_advice_works_for_a_workbook_and_in_the_command(tmp_path, capsys):
    rows = [["Monday"], ["#", "Guess", "Won"], [1, "B", "P"], [2, "P", "B"], [3, "B", "B"]]
    path = workbook(tmp_path / "class.xlsx", Monday=rows)
    assert read(path, columns=advice(path)[1]) == ("PBB", "")
    assert main(["audit", str(path), "--columns", "Won=winner"]) == 0
    assert "3 rounds" in capsys.readouterr().out


@pytest.mark.parametrize(
    "text",
    [
        "Bet Actual\nB P\nP P",
        "Round Guess Result\n1 B P\n2 P P",
        "  guess actual\n0 Banker Player\n1 Player Player",
        "My guess / What won\nB / P\nP / P",
        "Bet-Actual\nB-P\nP-P",
        "Guess Actual\nB P\n  P\n  B",
        "Ann Bob Actual\nB P P\nP P B",
        "Ann Bob Cy Di Actual\nB P P B B\nP P B T P",
        "No Ann Bob Cy Actual\n1 B P B P\n2 P P B B",
        "Guess,Actual\nB,P",
        "Guess Actual\nB,P\nP,P",
        "Guess,Actual\nB\tP\nP\tP\nP\tB",
        "Ann / Bob / Actual\nB;P;P\nP;P;B",
        "Guess,Actual\nP,B\nP,P\nB,T,draw",
        "Guess Actual\nP B\nP P\nB T draw",
        "Guess Actual (Player or Banker)\nP B\nP P",
        "Guess,Actual\nGame 1: B,P\nGame 2: P,P",
        "Round,Guesses (Ann Bob Cy)\n1,B P B\n2,P P B",
        "Shoe,Guess,Actual\nShoe 1,B,B\nShoe 1,P,P\nShoe 2,T,B",
        "Shoe Guess Actual\nShoe 1 B B\nShoe 1 P P\nShoe 2 T B",
        "Shoe,Guesses,Actual\nShoe 1,BPPBB,BBPPT\nShoe 2,PPBBB,PBPBB",
        "Shoe,Most wins,Longest streak\nShoe 1,Banker,Banker\nShoe 2,Player,Banker",
    ],
)
def test_several_winners_for_each_round_could_be_a_table(text):
    with pytest.raises(bac.BaccaratError, match=r"line 1: .* commas between its columns"):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "Round 1,B,B\nRound 2,B,P\nRound 3,P,P",
        "Round,Guess/Actual\n1,BP\n2,PP",
        "1,,P\n2,,B\n3,P,B",
        "1. P,B\n2. P,P",
        "1 B P B P\n2 P P B B",
    ],
)
def test_so_could_several_winners_on_a_numbered_line(text):
    with pytest.raises(bac.BaccaratError, match="could be one round"):
        read(text)


@pytest.mark.parametrize("text", ["Guess Actual\n0 1\n0 0", "Guess Actual\nMonday\nP B\nP P"])
def test_so_could_codes_and_lines_below_a_second_title(text):
    with pytest.raises(bac.BaccaratError, match="commas between its columns"):
        read(text, codes={0: "P", 1: "B"})


def test_so_could_codes_in_capitals():
    with pytest.raises(bac.BaccaratError, match="commas between its columns"):
        read("Guess Actual\nRed Blue\nRed Red", codes={"red": "B", "blue": "P"})


def test_the_winners_are_offered_however_far_to_the_right():
    names = ",".join(f"Note {n}" for n in range(20))
    assert advice(f"{names},Guess,Actual\n" + f"{',' * 20}B,P\n" * 2)[1] == {"Actual": "winner"}


def test_a_title_with_fewer_words_than_a_line_has_winners_is_no_header():
    assert read("Monday night\nB P B\nP P T") == ("BPBPPT", "")


@pytest.mark.parametrize("title", ["Monday", "# Monday night", "Punto Banco"])
def test_under_one_word_a_remark_or_the_name_of_the_game_they_are_rounds(title):
    assert read(f"{title}\nB P\nP P") == ("BPPP", "")


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("heading", ["B/P/T", "p-b", "庄/闲", "庄家 闲家"])
def test_a_heading_made_of_winners_is_not_read_as_rounds(title, heading):
    for table in ("{}\nP\nB\nB", TABLES[-1]):
        text = title + table.format(heading)
        with pytest.raises(bac.BaccaratError, match="could be headings or rounds"):
            read(text)
        assert read(text, columns={heading: "winner"}) == ("PBB", "")


@pytest.mark.parametrize("text", ["B/P/T\nB/B", "B P T\nB B", "B P T\nBB", "B,P,T\nB\nB"])
def test_above_a_line_like_it_or_in_plain_letters_it_is_rounds(text):
    assert read(text) == ("BPTBB", "")


@pytest.mark.parametrize(
    ("header", "rows", "headed", "winners"),
    [
        ("Results", "B,P,B\nP,P,T", "", "BPBPPT"),
        ("# Results, Monday", "B,P,B\nP,P,T", "", "BPBPPT"),
        ("Winner", "B\nP,P,T", "", "BPPT"),
        ("Guess,Winner", "1,B,P\n2,P,B", "Round,Guess,Winner", "PB"),
    ],
)
def test_a_winner_just_past_the_header_is_a_fault(header, rows, headed, winners):
    with pytest.raises(bac.BaccaratError, match=r"Column \d has a winner, but no heading"):
        read(f"{header}\n{rows}")
    assert read(f"{headed}\n{rows}") == (winners, "")


def test_unless_its_column_is_left_out():
    assert read("Winner\nB,P\nP,P", columns={2: None}) == ("BP", "")


def test_tens_under_merged_headings_are_no_ties():
    assert read("Player,,,Banker,,,Note\nT,9,,T,5,,good\n2,5,,T,8") == ("PB", "")


@pytest.mark.parametrize(
    ("text", "fix", "fixed"),
    [
        ("Results\nPB\nB", "delete the header", "PB\nB"),
        ("Shoe,Results\n1,PB\n2,B", "and other columns", "PB\nB"),
        ("Sam: PB\nB", "a name or a note, delete it", "PB\nB"),
    ],
)
def test_a_word_that_is_no_winner_gets_a_fix_that_works(text, fix, fixed):
    with pytest.raises(bac.BaccaratError, match=fix):
        read(text)
    assert read(fixed) == ("PBB", "")
