"""An error or a warning blames the right row, and its advice gives the true rounds."""

import ast
import re
import zipfile

import pytest

import baccarat_edu as bac
from tests.records.test_account import read
from tests.records.test_history import workbook

FORM_QUESTION = "Cards dealt to the other side in this round (type them with spaces between them)"


@pytest.mark.parametrize(
    ("first", "second", "winners"),
    [
        ("Round,Player,Banker\n1,K 9,2 3", "Round,Banker,Player\n1,K 8,2 3", "PB"),
        ("Round,Guess,Winner\n1,P,B", "Round,Winner,Guess\n2,B,P", "BB"),
        ("Round,Player,Banker,Tie\n1,x,,", "Round,Banker,Player,Tie\n2,x,,", "PB"),
    ],
)
def test_rounds_under_a_second_header_go_to_another_file(first, second, winners):
    with pytest.raises(bac.BaccaratError, match=r"line 3: .*second header.*another file"):
        read(f"{first}\n{second}")
    assert read([first, second])[0] == winners


@pytest.mark.parametrize("typed", ["B", "Banker", "庄"])
def test_a_winner_typed_in_a_tally_is_the_only_fault(typed):
    audit = bac.audit(f"Round,Player,Banker,Tie\n1,x,,\n2,,x,\n3,,,x\n4,,{typed},")
    assert audit.line.tolist() == [5]
    assert "put 1 or x under its winner" in audit.problem[0]


@pytest.mark.parametrize("heading", ["Result", "Won by"])
def test_the_column_to_leave_out_is_one_that_the_file_has(heading):
    text, given = f"{heading},Actual\nB,P\nP,P", {"Actual": "winner"}
    with pytest.raises(bac.BaccaratError, match="Keep any that you gave before") as error:
        read(text, columns=given)
    advice = ast.literal_eval(re.search(r"columns=(\{.*?\})", str(error.value))[1])
    assert read(text, columns=given | advice) == ("PP", "")


def test_codes_beside_guesses_are_offered_codes():
    text = "Round,Guess,Winner\n1,B,1\n2,P,1\n3,B,0"
    with pytest.raises(bac.BaccaratError, match="stands for the winner, give codes="):
        read(text)
    assert read(text, codes={0: "P", 1: "B"})[0] == "BBP"


@pytest.mark.parametrize("headings", ["Cards,Cards", f"Mine,{FORM_QUESTION}", "0,1"])
def test_a_column_that_was_not_read_is_named_as_columns_needs_it(headings):
    text = f"{headings},Winner\nK 9,2 3,P"
    keys = dict(re.findall(r"it holds '(.*?)'.*?columns=\{(.*?): \.\.\.\}", read(text)[1]))
    player, banker = ast.literal_eval(keys["K 9"]), ast.literal_eval(keys["2 3"])
    history = bac.read_history(text, columns={player: "player", banker: "banker"})
    assert (history.player_cards[0], history.banker_cards[0]) == ("K 9", "2 3")


def test_a_zip_of_records_is_to_be_unpacked(tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        archive.writestr("ada.csv", "Winner\nB")
    with pytest.raises(bac.BaccaratError, match="unpack it"):
        read(tmp_path / "class.zip")


def test_round_numbers_that_are_unsaved_formulas_are_not_called_a_summary(tmp_path):
    path = workbook(tmp_path / "a.xlsx", Log=[["Round", "Winner"], [1, "B"], ["=A2+1", "P"]])
    with pytest.raises(bac.BaccaratError, match="line 3: A formula has no saved value"):
        read(path)
