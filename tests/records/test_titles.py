"""A title names no winner, and has fewer words than a line of rounds has winners."""

import pytest

import baccarat_edu as bac
from tests.records.test_account import read
from tests.records.test_history import workbook

WITH_A_WINNER = [
    *("'B'", "P9 B8"),
    *("Sam: B", "1st Banker", "B?", "1. Banker (natural)", "Banker wins with 8", "Sam: 庄"),
    *("B P (new dealer Sam)", "BPP # first shoe", "Group B", "Punto Banco on day one: B"),
]


@pytest.mark.parametrize("above", ["", "Monday\n", "# Monday\nName: Sam\n"])
@pytest.mark.parametrize("line", WITH_A_WINNER)
def test_a_line_that_names_a_winner_is_no_title(above, line):
    text = f"{above}{line}\nP\nT"
    faults = bac.audit(text)
    assert list(faults.line) == [above.count("\n") + 1]
    assert "If it is a title or a summary, delete it" in faults.problem[0]
    assert read(text, skip_unreadable=True)[0] == "PT"
    assert read(f"{above}# {line}\nP\nT") == ("PT", "")


@pytest.mark.parametrize("title", ["Class 3B", "2026-04-09T10:00", "Don't shuffle"])
def test_a_letter_inside_a_word_is_no_winner(title):
    assert read(f"{title}\nP\nT") == ("PT", "")


@pytest.mark.parametrize(
    "title",
    [
        "Punto Banco, 9 April",
        "Our punto banco results",
        "Banker vs. Player",
        "Player  or  Banker",
        "Punto/Banco",
    ],
)
def test_the_name_of_the_game_is_a_title(title):
    assert read(f"{title}\nP B B P\nT") == ("PBBPT", "")


@pytest.mark.parametrize(
    "text",
    [
        "Punto Banco Empate\nBanco Banco Punto",
        "Punto Banco ?\nBanco Banco Punto",
        "Banker and Banker\nPlayer\nTie",
        "Sam: 0 1 1 0\nB P P",
    ],
)
def test_a_first_line_with_a_slip_is_no_title(text):
    assert set(bac.audit(text).line) == {1}


@pytest.mark.parametrize(
    "text",
    [
        "Guess,Actual\nB,P,Player wins\nP,P\nB,B",
        "Guess Actual\nB/T P\nP P\nB B",
        "Guess  Player or Banker\nB P\nP P",
    ],
)
def test_headings_are_counted_against_the_usual_line(text):
    with pytest.raises(bac.BaccaratError, match="commas between its columns"):
        read(text)


@pytest.mark.parametrize("words", range(2, 9))
@pytest.mark.parametrize("between", [" ", ",", "\t", " / "])
def test_a_word_for_each_winner_could_be_a_heading(words, between):
    title, winners = " ".join(["Sam"] * words), ("BP" * 5)[: words + 1]
    assert read(f"{title}\n{between.join(winners)}") == (winners, "")
    line = between.join(winners[:-1])
    with pytest.raises(bac.BaccaratError, match=r"line 1: .* If it is a title, delete it"):
        read(f"{title}\nMonday\n{line}")
    assert read(f"# {title}\nMonday\n{line}") == (winners[:-1], "")


@pytest.mark.parametrize("title", ["", "# Monday\n", "Punto Banco\n"])
@pytest.mark.parametrize(
    "text", ["1 = B\n2 = P\n3 = B\n4 = B", "R1=Banker\nR2=Tie", "B = 8, P = 9", "庄: 2, 闲: 1"]
)
def test_winners_and_numbers_never_give_an_empty_history(title, text):
    with pytest.raises(bac.BaccaratError):
        read(f"{title}{text}\n")


def test_a_legend_may_have_a_tab_of_its_own(tmp_path):
    tabs = {"Key": [["B = Banker"], ["# Tie pays 8"]], "Monday": [["BPB"]]}
    assert read(workbook(tmp_path / "class.xlsx", **tabs)) == ("BPB", "")


def test_so_may_a_legend_of_codes(tmp_path):
    path = workbook(tmp_path / "class.xlsx", Key=[["0 = Player"], ["1 = Banker"]], Data=[[1, 0, 1]])
    assert read(path, codes={0: "P", 1: "B"}) == ("BPB", "")
