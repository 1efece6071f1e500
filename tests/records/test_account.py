"""Every filled row, column and tab ends as rounds, as a fault, or on the list passed over."""

import ast
import json
import random
import re
import warnings

import openpyxl
import pytest

import baccarat_edu as bac
from baccarat_edu.records.rows import NO_VALUE
from tests import naive
from tests.records.test_history import workbook

CARDS = "Player,Banker,Winner\n9 K,2 3,P\n2 4,K 7,B\n"
NUMBERED = "Round,Winner\n1,B\n2,P\n3,B\n4,B\n"


def read(source, **options):
    """The winners as letters, and the one warning if there is one."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        history = bac.read_history(source, **options)
    assert len(caught) <= 1
    letters = "".join(winner[0] for winner in history.winner).upper()
    return letters, str(caught[0].message) if caught else ""


@pytest.mark.parametrize(
    ("text", "winners"),
    [
        ("Punto Banco\nB\nP\nP", "BPP"),
        ("Punto Banco\nBanco\nPunto", "BP"),
        ("Player vs Banker\nB\nP", "BP"),
        ("Class 3, table 4\nBanker, Tie, Tie", "BTT"),
        ("banker player\nplayer banker", "BPPB"),
        ("Winner,Shoe\nB,1\nP,1\nP,1\nB,1", "BPPB"),
        ("Group A\n-----\nB P P", "BPP"),
        ("B - Banker\nP - Player\nT - Tie\n\nB B P T P", "BBPTP"),
        ("BBP\nKey: B = Banker, P = Player, T = Tie", "BBP"),
        ("Shoe 1\nBP\nShoe 2: TB\n*** new shoe ***\nP", "BPTBP"),
        ("Round,Victor\n1,T\n2,B", "TB"),
        ("Round,Won by\n1,T\n2,B", "TB"),
        ("Shoe,Winner\n1,B\n1,P\n1,B\n1,P\n2,B\n2,P", "BPBPBP"),
        ("Round 1,B\nRound 2,P", "BP"),
        ("1. B\n2. P\n3. B\n1. T", "BPBT"),
        ('[{"event": "new shoe", "shoe": 1}, {"winner": "P"}, {"event": "end of shoe"}]', "P"),
        ('[{"event": "end\xa0of  shoe"}, {"winner": "P"}]', "P"),
        ("Round,Winner,Count\n1,B,4\n2,P,-2\n3,B,7", "BPB"),
        ("Date,Name,Bet,Winner\n4-9,Ada,P,B\n4/9/2026,Ada,P,P", "BP"),
        (CARDS.replace("2 4", "NEW SHOE,,\n,Shoe 2,\n\n2 4"), "PB"),
        (CARDS + "Total,,2", "PB"),
        ("Name,Player total,Banker total\nAda,3,4\nAda,9,1\nGrand total,12,5", "BP"),
        ("Note,Player,Banker\n,K 9,5 2\nTotal 9!,5 2,K 9", "PB"),
        (NUMBERED + "5,\n6,", "BPBB"),
        ('Note,Winner\n"two\nlines",B', "B"),
        ('Winner,Note\nB,"slow,\nand loud"\nP,', "BP"),
        ("Round,Winner,Cards left\n1,B,48\n2,P,43", "BP"),
        ("Winner,Count\nB,\nP,", "BP"),
        ("Player,Banker,Tie\nx,,\n---,,\n-,-,-\n,x,", "PB"),
        ("Winner\n", ""),
        ('{"rounds": []}', ""),
        ('{"winner": "B"}', "B"),
        ('[{"winner": "B"}, {"winner": null}]', "B"),
        ('["B"]\n["P"]', "BP"),
    ],
)
def test_what_cannot_be_a_round_gives_no_warning(text, winners):
    assert read(text) == (winners, "")


@pytest.mark.parametrize(
    ("text", "winners", "named"),
    [
        ("Player,Banker,3rd card,Winner\nK 3,2 A,8,B", "B", "'3rd card'.*card 3"),
        ("Bankr\nPlayer\nBanker", "PB", "line 1: .*'Bankr'"),
        *(
            (f"Day,Name,Player total,Banker total\n,Ada,3,4\n{label},8,5", "B", "3: .*a total")
            for label in ["Total,", "Total:,", "Grand\xa0total,", "Subtotal,", ",Totals"]
        ),
        ("Note,Player total,Banker total\n,3,4\n# late,5,1", "B", "line 3: .*remark"),
        ("Note,Player,Banker,Tie\n,x,,\n# late,,x,", "P", "line 3: .*remark"),
        ("Name,Winner\nAda,B\n# Ada,P\nAda,T", "BT", "line 3: .*remark"),
        ("Name,Winner\nAda,B\n#\xa0Ada,P\nAda,T", "BT", "line 3: .*remark"),
        ("Round,Player,Banker\n1,K 9,5 2\n# void,5 2,K 9\n# 2,5 2,K 9", "P", "3 to 4: .*remark"),
        ("1,P\n" + NUMBERED, "BPBB", "line 1: .*above the header"),
        ("Banker Banker Tie\n" + NUMBERED, "BPBB", "line 1: .*above the header"),
        ("Winner,Winner 2\nB,P\nP,P", "BP", "line 2: column 'Winner 2'"),
        ("Winner\nB\nP,,P,T", "BP", "line 3: column 3 .*column 4"),
        (CARDS.replace("K 7,B", "K 7,B,P"), "PB", "line 3: column 4"),
        ('Winner,Note\nB,"slow\nP,\nB,done"\nT,', "BT", "lines 3 to 4: .*line 2"),
        (CARDS.replace("Banker", "Dealer"), "PB", "column 'Dealer' .*columns="),
        ("Round,Player,Banker,Tie\n1,1,0,\n2,0,0,", "P", "line 3: row"),
        ("Round,Card 1,Card 2,Winner\n1,9,4,P\n2,3,5,P", "PP", "column 'Card 1'"),
        ("Name,Winner,Note\nAda,B,\nBen,,P", "B", "line 3: row"),
        ('[{"deal": {"player": [9, "K"], "banker": [2, 3]}, "winner": "P"}]', "P", "'deal player'"),
        ('{"rounds": ["B"],\n"late": ["P"]}', "B", "line 2: key 'late'"),
        ("Winner,Card 3\nB,A", "B", "column 'Card 3'"),
        ("Round,Winner,Player\n1,B,7", "B", "column 'Player'"),
        ("Winner,,Name\nB,,Ada\nP,4 9,Ada", "BP", "line 3: column 2"),
        ("Winner,Note\nB,slow\nP,4 9", "BP", "line 3: column 'Note'"),
    ],
)
def test_what_could_be_a_round_or_a_hand_is_named(text, winners, named):
    with pytest.warns(UserWarning, match=named):
        bac.read_history(text)
    assert read(text)[0] == winners
    assert "passed over" in repr(bac.audit(text))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Winner,Count\nBanker,46\nPlayer,44\nTie,10", "lines 2 to 4: .*summary.*goodness_of_fit"),
        ("Outcome,Share\nBanker,0.47\nPlayer,0.43\nTie,0.10", "summary"),
        ("Result,Monday,Tuesday\nBanker,46,41\nPlayer,44,50\nTie,10,9", "summary"),
        ("No,Winner,Wins\n1,Banker,46\n2,Player,44", "summary"),
        ("Group,Winner,Times\nAda,B,4\nAda,P,5\nBen,B,6\nBen,P,3", "summary"),
        ("Day,Group,Winner,n\n1,1,B,4\n1,1,P,5\n1,2,B,6\n1,2,P,3\n2,1,B,4\n2,1,P,1", "summary"),
        ('[{"winner": "B", "count": 46}, {"winner": "P", "count": 44}]', "summary"),
        (NUMBERED + "\nTotals,\n3,Banker\n1,Player\n0,Tie", "lines 8 to 10: .*summary"),
        (NUMBERED + "3,Banker\n1,Player", "lines 6 to 7: .*summary"),
        (NUMBERED + "75%,Banker\n25%,Player", "lines 6 to 7: .*summary"),
        (NUMBERED + "\nBanker,30\nPlayer,12\nTie,5", "line 7: "),
        ("Result,Count\nB,3\nP,1\n\n" + NUMBERED, "summary"),
        ("Winner\nB\nP\nB\nB\nBanker,75%\nPlayer,25%\nTie,0%", "lines 6 to 8: 'Tie 0%'.*summary"),
        ("BPBB\n\nWinner,Count\nBanker,3\nPlayer,1", "lines 4 to 5: .*summary"),
        ("B\nP\nB\nBanker: 2\nPlayer: 1", "line 4: "),
        ("46 Banker\n44 Player\n10 Tie", "line 1: .*summary"),
        ("Friday\n10,7 - 10,A,10 - PLAYER\n4,4 - 2,3 - PLAYER", "A list has lines such as"),
        ("P1,P2,P3,B1,B2,player_3rd\n9,K,,2,3,no", "'P3' .* and 'player_3rd'"),
        ("Last3,Following\nPPB,B\nPBB,P", "'Last3', 'Following'.*columns="),
        ("Mine,Yours,Who\n9 K,2 3,P", "'Mine', 'Yours', 'Who'.*columns={'Who': 'winner'}"),
        ("Round,1,2,3,4\nWinner,B,P,P,T", "line 2: The rounds run across"),
        ("Round,Winner\n1,B\n2,,P", "line 3: .*Move it under them"),
        ("Round,Winner\n1,B\n2;P", "line 3: .*same separator"),
        ("Player,Banker,Winner,Note\nK 8,2,P,result", "line 2: Banker's hand '2' has 1 card"),
        ("Winner,Result\nB,B\nBnaker,B", "line 3: 'Bnaker' is not a winner"),
        ("Winner\nB\nDealer", "line 3: 'Dealer' is not a winner. Write Player"),
        ("Winner,B,B,P\nDealer,Ada", "line 1: The rounds run across"),
        ("Winner,B,P\n", "line 1: The rounds run across"),
        ("Round,Winner\nA1,B\nB2,P", "line 3: .*not the next round"),
        ("Winner,n\nB,1\nP,2\nT,1", "line 4: .*summary"),
    ],
)
def test_what_the_rule_does_not_settle_stops_with_its_true_cause(text, said):
    with pytest.raises(bac.BaccaratError, match=said):
        bac.read_history(text)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Player,Dealer,Who\nK 3 8,2 A,B\n9 K,2 3,P", {"dealer": "banker", "Who": "winner"}),
        ("K 3 8,2 A,B\n9 K,2 3,P", {1: "player", 2: "banker", 3: "winner"}),
        ("Player,Banker,Winner,Winner\nK 3 8,2 A,B,P\n9 K,2 3,P,P", {4: None}),
        ("Player,3rd card,Banker,3rd card\nK 3,8,2 A,\n9 K,,2 3,", None),
        ("Player,,,Banker,,,Winner\n1,2,3,1,2,3,\nK,3,8,2,A,,B\n9,K,,2,3,,P", None),
        ("Player,Banker\nK 3 8 (1),2 A (3)\n9 K (9),2 3 (5)", None),
        ("Player,Banker\nK 3 (8),2 A\n9 K,2 3", None),
        (
            json.dumps([{"a": {"x": "K 3 8", "y": "2 A"}}, {"a": {"x": "9 K", "y": "2 3"}}]),
            {"a x": "player", "a y": "banker"},
        ),
    ],
)
def test_cards_are_read(text, columns):
    assert read(text, columns=columns) == ("BP", "")
    assert bac.read_history(text, columns=columns).player_cards.tolist() == ["K 3 8", "9 K"]


@pytest.mark.parametrize("options", [{"columns": {"A": "dealer"}}, {"columns": "winner"}])
def test_columns_must_mean_something(options):
    with pytest.raises(bac.BaccaratError, match="columns must say"):
        bac.audit(CARDS, **options)


def test_each_tab_is_read_or_named(tmp_path):
    path = workbook(
        tmp_path / "class.xlsx",
        Deals=[["Round", "Winner"], [1, "B"], [2, "P"]],
        Tuesday=[["Round", "Victor"], [1, "T"]],
        Notes=[["Shuffle well"]],
        Old=[["Winner"], ["P"]],
    )
    book = openpyxl.load_workbook(path)
    book["Old"].sheet_state = "hidden"
    book.save(path)
    winners, warning = read(path)
    assert winners == "BP"
    assert all(re.search(rf"\[{tab}\][^[]* not read", warning) for tab in ["Tuesday", "Old"])
    assert "Notes" not in warning
    assert (bac.audit(path).passed_over.what == "row").sum() == 2 + 1 + 2
    assert read(path, sheet=["tuesday", "Old"]) == ("TP", "")
    with pytest.raises(bac.BaccaratError, match="'Deals', 'Tuesday'"):
        read(path, sheet="Monday")


def test_a_running_count_is_no_reason_to_pass_over_the_only_rounds(tmp_path):
    rows = [["Round", "Winner", "Count"], [1, "B", 2], [2, "B", -1], [3, "P", 0]]
    assert read(workbook(tmp_path / "a.xlsx", Notes=[["Shuffle well"]], Ada=rows)) == ("BBP", "")


@pytest.mark.parametrize(("heading", "winners"), [("Ties", "PPB"), ("Count", "PPB")])
def test_a_tab_of_rounds_is_not_passed_over_for_one_heading(tmp_path, heading, winners):
    rounds = [["Winner", heading], *([each, 0] for each in winners)]
    path = workbook(tmp_path / "a.xlsx", Ada=[["Winner"], ["B"]], Ben=rounds)
    with pytest.raises(bac.BaccaratError, match=rf"\[Ben\].*'{heading}': None"):
        read(path)
    assert read(path, columns={heading: None}) == ("B" + winners, "")


def test_the_advice_on_codes_is_given_once():
    (problem,) = bac.audit("Winner\n" + "1\n0\n" * 50).problem
    assert "There are 100 codes, to line 101" in problem


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (CARDS + "NEW SHOE", "3 rows: 2 rounds, 1 passed over (first at line 4: a marker"),
        (CARDS, "Cards checked in 2."),
        (CARDS + CARDS, "5 rows: 4 rounds, 1 passed over (first at line 4: the header again)"),
        (NUMBERED + "Shoe 2", "(first at line 6: a marker"),
        (NUMBERED, "No cards were read. Not read: column"),
        ("Player total,Banker total,Winner\n4,9,B\n4,9,\n,,T", "against totals in 1."),
        (CARDS.replace("Banker", "Dealer"), "Nothing could be checked: no cards were read."),
        (
            "Round,Player,Banker,Winner\n1,,,\n2,,,",
            "Nothing could be checked: no rounds were read.",
        ),
        ("Player,Banker,Other\n9 K,2 3,B", "No faults found in what was read."),
    ],
)
def test_an_audit_says_what_it_checked(text, said):
    found = bac.audit(text)
    assert list(found.columns) == ["file", "line", "round", "problem"]
    assert said in repr(found)
    assert said in found._repr_html_()


def test_files_that_hold_the_same_rounds(saved):
    line = "BPPTBBPBPPPBBTPBPBBP"
    files = saved(line + "BB", "a.txt"), saved(line + "B", "b.txt"), saved("T" + line, "c.txt")
    assert read(files)[1].count("begins with the same rounds") == 1
    assert read([files[0], files[2]])[1] == ""


@pytest.mark.parametrize(
    "texts",
    [
        ["BPPTBBPBPPPBBTPBPBB" + last for last in "BP"],
        [CARDS + f"9 {card},2 3,P" for card in "KQ"],
    ],
)
def test_files_that_only_begin_alike_are_not_named(texts):
    assert read(texts)[1] == ""


def dealt(chance):
    player, banker = naive.play([chance.randrange(10) for _ in range(6)])
    lead = sum(banker) % 10 - sum(player) % 10
    hands = (" ".join("KA23456789"[value] for value in hand) for hand in (player, banker))
    return [*hands, "Banker" if lead > 0 else "Player" if lead else "Tie"]


def spoilt(chance):
    """A record's lines, and for each the winner that it should give, or None."""
    headings = chance.choice(
        ["Round,Player,Banker,Winner", "Player,Banker,Winner", "Round,Winner", "Winner", ""]
    )
    lines, winners = [], []
    for number in range(1, chance.randint(4, 25)):
        player, banker, winner = dealt(chance)
        winners.append(winner)
        cells = {"Round": str(number), "Player": player, "Banker": banker}
        row = [cells.get(each, winner) for each in headings.split(",")]
        match chance.randrange(20):
            case 0:
                row[-1] = chance.choice([winner[:-2] + winner[-1], winner + "r"])
            case 1:
                row.insert(chance.randrange(len(row)), "")
            case 2 if len(row) > 1:
                row = row[1:]
            case 3:
                lines.append((chance.choice(["", "NEW SHOE", "Shoe 2", "# a break"]), None))
        lines.append((",".join(row), winner))
    counts = [(each, winners.count(each)) for each in ("Banker", "Player", "Tie")]
    summary = [chance.choice([f"{name},{count}", f"{count},{name}"]) for name, count in counts]
    legend = ["B = Banker", "P - Player", "T: Tie"]
    above = chance.choice(
        [[], ["Punto Banco"], ["Monday, table 4", ""], legend, ["Totals", *summary, ""]]
    )
    below = chance.choice(
        [[], legend, ["", *summary], ["Totals", *summary], ["Result,Count", *summary]]
    )
    return [(each, None) for each in [*above, headings]] + lines + [(each, None) for each in below]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("seeds", [range(at, at + 75) for at in range(0, 300, 75)], ids=str)
def test_a_spoilt_record_gives_the_true_rounds_or_names_each_difference(seeds):
    for seed in seeds:
        lines = spoilt(random.Random(seed))
        text = "\n".join(line for line, _ in lines)
        try:
            audit, history = bac.audit(text), bac.read_history(text, skip_unreadable=True)
        except bac.BaccaratError as error:
            assert "summary" in str(error) and text.count("Tie,") + text.count(",Tie"), seed
            continue
        given = dict(zip(history.line, history.winner.str.title(), strict=True))
        assert len(given) == len(history), seed
        listed = set(audit.passed_over.line[audit.passed_over.what == "row"])
        for number, (line, winner) in enumerate(lines, start=1):
            if number in given:
                assert given[number] == winner or not audit.empty, (seed, number)
                assert winner in (None, given[number]), (seed, number)
            elif winner:
                warned = f"line {number}: row" in repr(audit) or "lines " in repr(audit)
                assert number in set(audit.line) or (number in listed and warned), (seed, number)
            elif line and not line.endswith("Winner"):
                assert (
                    number in listed | set(audit.line)
                    or "coded" in repr(audit)
                    or "No winner is named under its heading" in repr(audit)
                ), (seed, number)


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("gbk", ["庄", "闲", "和"]),
        ("gbk", ["莊家", "閒家", "和局"]),
        ("big5", ["莊", "閒", "和"]),
        ("cp1252", ["Banque", "Joueur", "Égalité"]),
    ],
)
@pytest.mark.parametrize(
    ("top", "row"),
    [("", "{}\n"), ("", "{},"), ("Winner\n", "{}\n"), ("Name,Result\n", "Ada,{}\n")],
)
@pytest.mark.parametrize("rounds", [2, 3, 60])
def test_a_wrong_guess_at_the_encoding_stops_and_says_so(saved, encoding, words, top, row, rounds):
    path = saved(
        (top + "".join(row.format(words[at % 3]) for at in range(rounds))).encode(encoding)
    )
    names_both_hands = words[0] == "莊家" and rounds == 2
    if row == "{}," and (rounds == 3 or names_both_hands):  # as a header does
        with pytest.raises(bac.BaccaratError, match=f"{words[1]}.* could be headings or rounds"):
            read(path, encoding=encoding)
        return
    try:
        found = read(path)
    except bac.BaccaratError as error:
        assert "encoding=" in str(error) or "CSV UTF-8" in str(error)
        found = read(path, encoding=encoding)
    assert found == (("BPT" * rounds)[:rounds], "")


@pytest.mark.parametrize(
    ("text", "winners"),
    [
        ("Winner,Count\nB,46\nP,44\nT,10", "BPT"),
        ("Round,Winner,Count\n3,B,4\n2,P,-2\n1,T,7", "BPT"),
        ("Time,Winner,Stake\n9:01,B,5\n9:02,P,1\n9:03,T,7\n9:04,B,2", "BPTB"),
        ("Winner,Note,Note\nB,slow,5\nP,7,fast", "BP"),
        ("Winner,Count,Stake\nB,5,1\nP,-2,2", "BP"),
        ("Winner,Stake\nB,5\nB,5\nP,5\nB,2\nP,1", "BBPBP"),
        ("Winner\nB,5\nB,5\nP,1", "BBP"),
        ("Winner,1,2\nB,5,7\nP,4,9", "BP"),
        ("B,10\nP,20\nB,10", "BPB"),
        ("Round,Winner,,Outcome,Count\n1,B,,Banker,2\n2,B,,Player,1\n3,P", "BBP"),
        ("Seen,Next\nPPB,B\nBPB,P\nBBP,B", "BPB"),
        ("Mine,Yours,Who\n9 K,2 3,P", "P"),
        ("Bet,Winner,Result\nB,Banker,Win\nP,Banker,Lose\nB,Tie,Tie", "BBT"),
        ("call,player,banker\nP,9 K,2 3\nB,,\nT,,", "PBT"),
        ("P1,P2,P3,B1,B2,player_3rd,winner\n9,K,,2,3,no,P", "P"),
    ],
)
def test_the_advice_in_an_error_works(text, winners):
    with pytest.raises(bac.BaccaratError) as error:
        bac.read_history(text)
    advice = ast.literal_eval(re.search(r"columns=(\{.*?\})", str(error.value))[1])
    assert read(text, columns=advice)[0] == winners


@pytest.mark.parametrize("heading", ["Count", "Total", "Times", "Anzahl", None])
def test_a_tab_that_could_be_a_summary_is_never_read_as_rounds(tmp_path, heading):
    tabs = {"Deals": [["Winner"], *"BBPB"], "Sums": [["Winner", heading], ["Banker", 3], ["P", 1]]}
    tabs["Deals"][1:] = map(list, tabs["Deals"][1:])
    path = workbook(tmp_path / "class.xlsx", **tabs)
    with pytest.raises(bac.BaccaratError, match=r"\[Sums\], line.*summary"):
        bac.read_history(path)
    assert read(path, sheet=["Deals"]) == ("BBPB", "")


@pytest.mark.parametrize("formula", ['=IF(1,"P","B")', "=B2", "=B2&C2", "=1"])
@pytest.mark.parametrize("top", [[["Round", "Winner"]], [["Round", "Player", "Banker"]], []])
def test_a_formula_with_no_saved_value_is_a_fault(tmp_path, formula, top):
    first = [1, "9 K", "2 3"] if top and len(top[0]) == 3 else [1, "B"]
    path = workbook(tmp_path / "class.xlsx", Ada=[*top, first, [2, formula]])
    (fault,) = bac.audit(path).itertuples()
    assert (fault.line, fault.problem) == (len(top) + 2, NO_VALUE)


def test_such_a_formula_is_no_title_of_a_list(tmp_path):
    path = workbook(tmp_path / "class.xlsx", Ada=[["=A2"], ["B"]])
    assert bac.audit(path).problem.tolist() == [NO_VALUE]


@pytest.mark.parametrize(
    ("tabs", "named"),
    [
        ({"Ada": [["Winner"], ["B"]], "Ben": [["=Ada!A1"], ["=Ada!A2"]]}, "[Ben], lines 1 to 2"),
        ({"Ada": [[1, "=B3"], ["Round", "Winner"], [1, "B"]]}, "line 1: row"),
        ({"Ada": [["Round", "Winner"], [1, "B"], [2, None, "=B2"]]}, "line 3: row"),
    ],
)
def test_a_formula_with_no_saved_value_is_named_wherever_it_could_be_a_round(tmp_path, tabs, named):
    winners, warning = read(workbook(tmp_path / "class.xlsx", **tabs))
    assert (winners, named in warning) == ("B", True)


@pytest.mark.parametrize("unplayed", [2, 18])
@pytest.mark.parametrize(
    ("played", "filled"),
    [
        ("Round,Player,Banker,Winner\n1,K 8,2 3,P\n2,K 3,4 4,B", "{},,,Tie"),
        ("Round,Player,Banker,P total,B total\n1,K 8,2 3,8,5\n2,K 3,4 4,3,8", "{},,,0,0"),
        ("Player total,Banker total,Winner\n8,5,Player\n3,8,Banker", ",,Tie"),
        ("Round,Player,Banker,Winner\n1,8,5,P\n2,3,7,B", "{},0,0,Tie"),
    ],
)
def test_a_formula_that_is_filled_down_gives_no_ties(played, filled, unplayed):
    lines = range(4, 4 + unplayed)
    text = "\n".join([played, *(filled.format(line - 1) for line in lines)])
    faults = bac.audit(text)
    assert (list(faults.line), "filled down" in faults.problem[0]) == (list(lines), True)
    assert read(text, skip_unreadable=True)[0] == "PB"


@pytest.mark.parametrize(
    ("text", "winners"),
    [
        (CARDS + ",,B\n,,T\n,,T", "PBBTT"),
        (CARDS + ",,T", "PBT"),
        ("Player,Banker,P total,B total\nK 9,2 3,9,5\n,,7,7\n,,6,6", "PTT"),
        ("Player total,Banker total,Winner\n0,0,T\n0,0,T\n8,5,P\n0,0,T", "TTPT"),
        ("Player,Banker,Winner\n,,T\n,,T", "TT"),
    ],
)
def test_other_ties_with_no_cards_are_rounds(text, winners):
    assert read(text) == (winners, "")


@pytest.mark.parametrize("label", ["e.g.", "E.g", "Example", "example:"])
def test_an_example_is_no_round(label):
    text = f"Round,Player,Banker,Winner\n{label},K 8,2 3,P\n1,K 3,4 4,B"
    assert read(text) == ("B", "")
    assert "an example" in set(bac.audit(text).passed_over.why)


@pytest.mark.parametrize("ties", ["Ties", "Tie,Ties"])
def test_a_tally_may_be_headed_ties(ties):
    assert read(f"Round,Player,Banker,{ties}\n1,,x,\n2,x,,\n3,,,x") == ("BPT", "")


@pytest.mark.parametrize(
    "top",
    [
        ",Player,,,Banker,,,\nRound,Card 1,Card 2,Card 3,Card 1,Card 2,Card 3,Winner",
        "Player:,Ada,Banker:,Bo\nRound,P1,P2,P3,B1,B2,B3,Winner",
    ],
)
def test_a_second_header_is_called_that(top):
    with pytest.raises(bac.BaccaratError, match=r"line 2: This could be a second header"):
        read(f"{top}\n1,K,9,,2,3,,Player")
    assert read("Round,P1,P2,P3,B1,B2,B3,Winner\n1,K,9,,2,3,,Player") == ("P", "")


def test_an_unsaved_third_card_is_not_read_as_standing(tmp_path):
    header = ["Player 1", "Player 2", "Player 3", "Banker 1", "Banker 2", "Banker 3"]
    path = workbook(tmp_path / "class.xlsx", Ada=[header, [9, "K", "=A2", 2, 3]])
    (fault,) = bac.audit(path).itertuples()
    assert (fault.line, fault.problem) == (2, NO_VALUE)


def test_the_account_counts_unreadable_rows_and_names_a_bad_file_once(saved):
    good, bad = saved("Winner\nB\nX\nP\n"), saved(b"\x00\x01\x02\x03\xff\x00", "photo.csv")
    shown = repr(bac.audit([good, bad]))
    assert "2 rounds, 1 unreadable" in shown
    assert "photo.csv is not text" in shown and "photo.csv, line" not in shown
