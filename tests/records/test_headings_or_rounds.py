"""Player,Banker,Tie could be headings or three rounds, and neither is assumed."""

import pytest

import baccarat_edu as bac
from tests.records.test_account import read
from tests.records.test_history import workbook

TITLES = ["", "Monday\n", "# Monday\n", "Punto Banco\n"]
EITHER = [
    *("Player,Banker,Tie", "player, tie, banker", "banker,player\ntie", "莊家,閒家,"),
    *("Banker;Player", "Banco\tPunto\tTie", "Player|Banker"),
]


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("line", EITHER)
def test_a_first_line_that_could_be_either_stops(title, line):
    with pytest.raises(bac.BaccaratError, match=r"could be headings or rounds"):
        read(f"{title}{line}\n")


@pytest.mark.parametrize("title", TITLES)
def test_the_headings_of_a_tally_kept_in_letters_are_not_rounds(title):
    below = ",B,\nP,,\n,,T\n,B,\n"
    text = f"{title}Player,Banker,Tie\n{below}"
    assert list(bac.audit(text).line) == [title.count("\n") + 1]
    assert read(text, skip_unreadable=True)[0] == "BPTB"
    assert read(title + below) == ("BPTB", "")


def test_nor_are_they_in_a_workbook(tmp_path):
    rows = [["Player", "Banker", "Tie"], [None, "B"], ["P"], [None, "B"]]
    with pytest.raises(bac.BaccaratError, match=r"line 1: .* could be headings or rounds"):
        bac.read_history(workbook(tmp_path / "class.xlsx", Monday=rows))


@pytest.mark.parametrize("strokes", ["||||,|||,|", "////,///,/"])
def test_nor_are_the_headings_above_strokes(strokes):
    with pytest.raises(bac.BaccaratError):
        read(f"Player,Banker,Tie\n{strokes}")


@pytest.mark.parametrize("title", TITLES)
def test_the_letters_that_the_error_advises_are_read(title):
    rest = "Player,Player\nBanker,Player\n"
    with pytest.raises(bac.BaccaratError, match=r"as one word, such as BPT"):
        read(f"{title}Banker,Player\n{rest}")
    assert read(f"{title}BP\n{rest}") == ("BPPPBP", "")


@pytest.mark.parametrize("title", TITLES)
def test_below_a_line_of_winners_it_is_rounds(title):
    assert read(f"{title}Banker,Banker\nBanker,Player\n") == ("BBBP", "")


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("below", [",x,\nx,,", ",✓,\n✓,,", "2 3,9 K,\n9 K,2 3,"])
def test_above_ticks_or_cards_it_is_headings(title, below):
    assert read(f"{title}Player,Banker,Tie\n{below}")[0] == "BP"
