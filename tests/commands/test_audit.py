import pytest

from baccarat_edu.cli import main


@pytest.fixture
def audit(tmp_path, capsys):
    def run(content, *options):
        (tmp_path / "class.csv").write_text(content, encoding="utf-8")
        status = main(["audit", str(tmp_path / "class.csv"), *options])
        return status, *capsys.readouterr()

    return run


def test_a_clean_file_passes_and_is_tested(audit):
    status, out, err = audit("Player,Banker,Winner\nK 9,2 3,P\n,,B\n")
    assert (status, err) == (0, "")
    assert "2 rounds read, 1 with cards to check: no faults." in out
    assert "Chi-squared" in out


def test_faults_are_listed_and_fail_the_command(audit):
    status, out, _ = audit("Player,Banker,Winner\nK 9,2 3,B\nK 9,2 3,\x1b[2J\n", "--encoding=utf-8")
    assert status == 1
    assert "class.csv, line 2: The winner is written as Banker" in out
    assert "class.csv, line 3:" in out
    assert "\x1b" not in out


def test_rules_and_codes(audit):
    sheet = "Player,Banker,Winner\nK 3 8,K 7 A,1\n"
    assert audit(sheet, "--codes", "0=player, 1=banker")[0] == 1
    status, out, _ = audit(sheet, "--codes", "0=P,1=B", "--rules", "disputed", "--decks", "8")
    assert status == 0
    assert "decks=8" in out


@pytest.mark.parametrize(
    ("content", "options", "said"),
    [
        ("Name,Mark\nAda,90", [], "neither a header"),
        ("Round,Player,Banker,Winner\n1,,,", [], "no rounds"),
        ("BPT", ["--codes", "012"], "--codes looks like"),
        ("BPT", ["--codes", "0=dealer"], "a winner for each code"),
        ("BPT", ["--rules", "easy"], "no set of rules"),
    ],
)
def test_an_error_is_one_line_on_standard_error(audit, content, options, said):
    status, out, err = audit(content, *options)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert said in err


def test_the_account_is_printed_and_columns_settle_it(audit):
    sheet = "Player,Dealer,Winner,Bet\nK 3 8,2 A 5,B,P\nNEW SHOE\n"
    status, out, _ = audit(sheet)
    assert status == 0
    assert "class.csv (ascii): 2 rows: 1 round, 1 passed over (first at line 3" in out
    assert "column 'Dealer' passed over" in out
    status, out, _ = audit(sheet, "--columns", "Dealer=banker, Bet=", "--sheet", "any")
    assert status == 1
    assert "line 2: Banker drew on 3 against an 8" in out


@pytest.mark.parametrize("sheet", ["Winner,Stake\nB,5\nP,7", "Winner\nB\nP,7"])
def test_advice_for_python_is_followed_by_its_form_here(audit, sheet):
    assert '--columns "Dealer=banker,Bet="' in "".join(audit(sheet)[1:])
    status, out, err = audit(sheet, "--columns", "2=")
    assert (status, "--columns" in out + err) == (0, False)
