"""The printed record sheet, as a class types it in."""

import pytest

import baccarat_edu as bac
from tests.records.test_account import read

HEADER = "Round,Player,Banker,Winner"
PLAYER_WINS, BANKER_WINS = "K 9,2 3,P", "A 2,10 8,B"


def sheet(*rows):
    return "\n".join([HEADER, *rows])


@pytest.mark.parametrize(
    "text",
    [
        "Round,Winner\n1,B\n2,\n3,P",
        "Round,Winner\n1,B\n2,-\n3,\n4,P\n5,",
        "No.,Winner\n1,\n2,B\n3,\n4,P",
        "Round,Winner,Note\nHand 1,B\nHand 2,,misdeal\nHand 3,P",
        "Round,Player,Banker,Tie\n1,,x,\n2,,,\n3,x,,",
        "Round,Winner\n,B\n,P\n3,",
        "Round,Winner,Stake\n1,B,5\n2,P,5\n3,,\n4,,",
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
