"""What a class hands in reads like a clean file, or is an error with its line and cause."""

import datetime
import json

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import baccarat_edu as bac
from baccarat_edu.records import sources

pytestmark = pytest.mark.filterwarnings("error")

CLEAN = "Round,Player,Banker,Winner\n1,K 4 9,5 2,Banker\n2,9 10,A 3,Player\n3,2 4,Q 6,Tie\n"
WINNERS = ["banker", "player", "tie"]
TOTALS = [[3, 7], [9, 4], [6, 6]]
ROUNDS = [
    {"player": ["K", "4", "9"], "banker": [5, 2.0], "result": "win", "winner": "B"},
    {"playerHand": "9 10", "bankerHand": [{"rank": "A"}, {"rank": "3"}, None]},
    {"player": {"cards": "2 4", "total": 6}, "banker": {"cards": "Q 6", "total": 6}},
]


def workbook(path, **tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.lower(),
        CLEAN.replace("1,", "e.g.,A 2,10 8,B\n1,"),
        CLEAN.replace(" ", "-"),
        CLEAN.replace(",", ";").replace(" ", ","),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("K 4 9", '"K,4,9"'),
        CLEAN.replace("K 4 9", "Kh4s9♦").replace("Q 6", "queen + 6"),
        ("Résultats de Zoë\n\n" + CLEAN.replace(",", " ; ")).encode("cp1252"),
        "Results\n" + CLEAN + "4,,,\n5,,,\n# the bell rang, so we stopped\nChecked by Ada\n",
        "player_hand,banker_hand\nK 4 9,5 2\n9 T,A 3\n2 4,Q 6",
        "Outcome,Banco,Punto\nBanco,5 2,0 4 9\npunto win,1 3,9 0\nÉgalité,0 6,2 4",
        "P1,P2,P3,B1,B2,B3\nK,4,9,5,2,\n9,10,-,A,3,-\n2,4,,Q,6,",
        "Banker card 1,Banker card 2,Banker's 3rd card,player_1,player_2,player_3\n"
        "5,2,,0,4,9.0\n1,3,,9,0,\n0,6,NaN,2,4,",
        "Player,,,Banker,,,Winner\nK,4,9,5,2,,B\n9,10,,A,3,,P\n2,4,,Q,6,,T",
        "Player,Player cards,Banker cards,Result,Winner\n"
        "Ada,K 4 9,5 2,lost,B\nAda,9 10,A 3,won,P\nAda,2 4,Q 6,push,T",
        "Player total,Banker total\n3,7\n9,4\n6,6",
        "Player,Banker,Winner (B/P/T)\n3,7,B\n9,4,P\n6,6,T",
        "闲家,庄家,结果\nK 4 9,5 2,庄\n9 10,A 3,闲\n2 4,Q 6,和".encode("gbk"),
        "Player,Banker,Winner\nK 4 9,5 2,莊\n9 10,A 3,閒\n2 4,Q 6,和".encode("cp950"),
        json.dumps(ROUNDS, indent=2),
        json.dumps({"class": "Monday", "rounds": ROUNDS}).encode("utf-16"),
        json.dumps({"results": ROUNDS}),
        "\n".join(map(json.dumps, ROUNDS)),
    ],
)
def test_one_record_in_many_forms(saved, content):
    history = bac.read_history(saved(content))
    assert history.winner.tolist() == WINNERS
    assert history[["player_total", "banker_total"]].to_numpy().tolist() == TOTALS


@pytest.mark.parametrize(
    "content",
    [
        "BPT",
        '{"winners": ["B", "P", "T"]}',
        "b, p, t",
        "banker\nplayer,tie",
        "Monday's table\nBP\nT\n",
        "1. Banker\n2. Player\n3. Tie",
        "Result\nbanker win\nPlayer Wins\nTIE",
        "Player,Winner\nAda,B\nAda,P\nBen,T",
        "庄闲和",
        '["B", "player", "和"]',
    ],
)
def test_winners_alone_in_a_file_or_typed(saved, content):
    for source in (saved(content), content):
        history = bac.read_history(source)
        assert history.winner.tolist() == WINNERS
        assert history.player_total.isna().all()


def test_each_tab_of_rounds_is_pooled(tmp_path):
    rows = [line.split(",") for line in CLEAN.splitlines()]
    path = workbook(tmp_path / "class.xlsx", Notes=[["Shuffle well"]], Ada=rows, Ben=[[], *rows])
    with pytest.warns(UserWarning, match=r"\[Ben\] begins with the same rounds as .*\[Ada\]"):
        history = bac.read_history(path)
    assert history.winner.tolist() == WINNERS * 2
    assert history.line.tolist() == [2, 3, 4, 3, 4, 5]
    assert history.file.iloc[-1].endswith("class.xlsx [Ben]")


def test_files_are_pooled_and_each_counts_once(saved, tmp_path):
    ada, ben = saved(CLEAN, "ada.csv"), saved("BB", "late/ben.txt")
    for ignored in ["~$ada.xlsx", ".ipynb_checkpoints/ada-checkpoint.csv", "Thumbs.db"]:
        saved(CLEAN, ignored)
    for pooled in [(ada, ben), ([ada, str(ben), ada],), (tmp_path,), (tmp_path / "a*.csv", ben)]:
        assert bac.read_history(*pooled).file.tolist() == [str(ada)] * 3 + [str(ben)] * 2


@pytest.mark.parametrize("content", ["Winner\n1\n0.0\n2", "1 0 2", "102", "[1, 0, 2]"])
def test_coded_winners_need_their_mapping(saved, content):
    path = saved(content)
    with pytest.raises(bac.BaccaratError, match=r"line \d: .*coded '1'.*codes="):
        bac.read_history(path)
    assert (
        bac.read_history(path, codes={0: "P", "1": "banker", 2: "tie"}).winner.tolist() == WINNERS
    )
    with pytest.raises(bac.BaccaratError, match="codes given"):
        bac.read_history(path, codes={0: "P", 1: "B"})


@pytest.mark.parametrize(
    "date", ["09-Apr", "4/9/2026", "2026-04-09", "4-9-2026", "04-09", "4/9", "46121", "4月9日"]
)
def test_a_hand_that_became_a_date_is_an_error(saved, date):
    with pytest.raises(bac.BaccaratError, match=r"line 3: Player's hand .* date"):
        bac.read_history(saved(CLEAN.replace("9 10", date)))


def test_a_date_in_a_workbook_is_an_error(tmp_path):
    rows = [["Player", "Banker"], ["K 9", datetime.date(2026, 4, 9)]]
    with pytest.raises(bac.BaccaratError, match=r"line 2: Banker's hand .* date"):
        bac.read_history(workbook(tmp_path / "class.xlsx", Ada=rows))


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (CLEAN.replace("K 4 9", "K,4,9"), "line 2: .*quotation marks"),
        (CLEAN.replace("9 10", "9.1"), "line 3: .*'9.1' is not a card.*spaces"),
        (CLEAN.replace("9 10", "9 11"), "line 3: .*'11' is not a card"),
        (CLEAN.replace("9 10", "9 10 2 2"), "line 3: .*4 cards"),
        (CLEAN.replace("A 3", ""), "line 3: Banker's hand is missing"),
        (CLEAN.replace("9 10", ""), "line 3: Player's hand is missing"),
        (CLEAN.replace("9 10", "49"), "line 3: .*'49' is not a card"),
        (CLEAN.replace("Tie", "Ada"), "line 4: 'Ada' is not a winner"),
        (CLEAN + "4;K 9;5 2;P", "line 5: .*not under the headings"),
        ("Player,Banker\n#VALUE!,5 2", "line 2: .*#VALUE!"),
        ("P1,P2,P3,B1,B2,B3\nK,,9,5,2,", "line 2: .*lacks an earlier one"),
        ("Player total,Banker total\n13,7", "line 2: .*digit"),
        ("Winner,Result\nB,B\nB,P", "line 3: .*columns disagree"),
        ("Round,Winner,Round,Winner\n1,B,2,P", "line 1: .*column 2.*column 4.* the same heading"),
        ("Name,Mark\nAda,90", "line 1: .*neither a header"),
        ("Player,Banker,Tie\n45,46,9", "A row is one round"),
        ("BPXTB\nBBPP", "line 1: 'X' is not a winner"),
        ("B,P,X,B", "line 1: 'X' is not a winner"),
        ('[\n{"colour": "red"}]', "line 2: .*needs the key"),
        ('[\n{"winner": "B"},\n{"victor": "P"}]', "line 3: .*columns= .*'victor'"),
        ('[\n{"winner": "B"},\n{"tie": true}]', "line 3: .*needs the key"),
        ('{"class": "Monday"}\n{"winner": "B"}', "line 1: .*needs the key"),
        ('[{"player_total": 9, "banker_total": 3}, {"player_total": 2}]', "needs the key"),
        ('[\n"B",\n"P"', "line 3: .*not valid JSON"),
        ('["B"]]\n["P"]', "line 1: .*not valid JSON"),
        ("[" * 5000, "not a JSON list"),
        ('{"format": "baccarat-edu table", "version": 99}', "newer"),
        (" \n", "is empty"),
    ],
    ids=lambda text: text[-30:],
)
def test_what_is_unreadable_is_an_error_with_its_line_and_cause(saved, content, said):
    with pytest.raises(bac.BaccaratError, match=said):
        bac.read_history(saved(content))


@pytest.mark.parametrize(
    ("source", "said"),
    [
        *((name, "Cannot open") for name in ["missing.csv", "week1", "x*.csv", "bptbptbpt.c"]),
        ([], "nothing to read"),
        (7, "not from 7"),
        (pd.DataFrame({"B": [1]}), "save or export it first"),
        ("BPPXB", "'X'"),
    ],
)
def test_a_bad_source_is_an_error(source, said):
    with pytest.raises(bac.BaccaratError, match=said):
        bac.read_history(source)


def test_a_folder_with_no_record_is_an_error(saved):
    with pytest.raises(bac.BaccaratError, match=r"holds no \.csv"):
        bac.read_history(saved("BPT", "class/photo.jpg").parent)


def test_a_file_is_read_though_its_name_spells_winners(saved, tmp_path, monkeypatch):
    monkeypatch.chdir(saved("BPT", "bb").parent)
    assert bac.read_history("bb").winner.tolist() == WINNERS


def test_each_typed_text_has_its_own_name():
    assert bac.read_history("B", "P").file.tolist() == ["text 1", "text 2"]


def test_broken_rules_are_kept_with_one_warning(saved):
    with pytest.warns(UserWarning, match=r"kept as written: 2\. bac\.audit") as caught:
        history = bac.read_history(saved(CLEAN.replace("Tie", "B").replace("5 2", "5 2 K")))
    assert len(caught) == 1
    assert history.winner.tolist() == ["banker", "player", "banker"]


def test_unreadable_rounds_are_left_out_only_on_request(saved):
    with pytest.warns(UserWarning, match="left out: 1"):
        history = bac.read_history(saved(CLEAN.replace("A 3", "?")), skip_unreadable=True)
    assert history["round"].tolist() == [1, 3]


def test_the_error_is_about_the_unreadable_rounds_and_counts_them():
    text = CLEAN.replace("Banker\n", "Tie\n").replace("A 3", "?")
    with pytest.raises(bac.BaccaratError, match=r"line 3: .* between cards\.$"):
        bac.read_history(text)
    with pytest.raises(bac.BaccaratError, match=r"line 3: .* 2 rounds cannot be read"):
        bac.read_history(text.replace("Q 6", "?"))


def test_money_stays_with_its_round_when_another_is_left_out(tmp_path):
    table, path = bac.Table(seed=1), tmp_path / "rounds.csv"
    for stake in (1, 2, 3):
        table.bet("tie", stake)
        table.deal()
    table.export(path)
    edited = pd.read_csv(path)
    edited.loc[0, "player_cards"] = "?"
    edited.to_csv(path, index=False)
    with pytest.warns(UserWarning, match="left out: 1"):
        assert bac.read_history(path, skip_unreadable=True).stake_tie.tolist() == [2, 3]


@pytest.mark.parametrize("rounds", [0, 90])
@pytest.mark.parametrize("bettors", [None, ["=1+1", 'Zoë, "Player"']])
def test_an_export_and_a_saved_table_read_back_the_same(tmp_path, bettors, rounds):
    table = bac.Table(rules=bac.Rules(cut_card=14), seed=3, side_bets=["panda-8"], bettors=bettors)
    for _ in range(rounds):
        for name in table.bettors:
            table.bet("banker", "0.10", bettor=name)
            table.bet("panda-8", "1/3", bettor=name)
        table.deal()
    table.export(tmp_path / "rounds.csv")
    table.save(tmp_path / "table.json")
    for name in ("rounds.csv", "table.json"):
        history = bac.read_history(tmp_path / name)
        assert len(history) == rounds
        if rounds:
            pd.testing.assert_frame_equal(history[table.history().columns], table.history())
    cells = pd.read_csv(tmp_path / "rounds.csv", header=None, dtype=str).iloc[0]
    assert not cells.str.match("[=+@-]").any()


def test_a_saved_table_is_read_under_its_own_rules(tmp_path):
    table = bac.Table(rules="disputed", seed=1)
    for _ in range(40):
        table.bet("tie", "0.10")
        table.deal()
    table.save(tmp_path / "table.json")
    table.export(tmp_path / "rounds.csv")
    history = bac.read_history(tmp_path / "table.json")
    assert bac.goodness_of_fit(history).expected["tie"] == 40 * table.odds().tie
    lines = (tmp_path / "table.json").read_text(encoding="utf-8").splitlines()
    assert all(lines[line - 1].startswith('{"cards"') for line in history.line)
    assert not bac.audit(tmp_path / "rounds.csv").empty
    assert bac.audit(tmp_path / "rounds.csv", rules="disputed").empty
    with pytest.raises(bac.BaccaratError, match="different rules"):
        bac.goodness_of_fit(bac.read_history(tmp_path / "table.json", "BPT"))


def test_the_limit_is_well_above_a_hundred_thousand_rounds(saved):
    assert len(bac.read_history(saved("BPT" * 50_000))) == 150_000


@pytest.mark.parametrize("content", ["BPTB", json.dumps(["B"] * 4), CLEAN + "4,,,B"])
def test_past_the_limit_nothing_is_read(saved, monkeypatch, content):
    monkeypatch.setattr(sources, "MAX_ROUNDS", 3)
    assert len(bac.read_history(saved(CLEAN, "fits.csv"))) == 3
    for read in (bac.read_history, bac.audit):
        with pytest.raises(bac.BaccaratError, match="over 3 rounds"):
            read(saved(content))


PIECES = ["Player", "Banker", "Winner", "P3", "K 4", "9", "B", "庄", *',,,;\n\n"[]{}:# -\0']


@settings(max_examples=300)
@given(st.sampled_from(["", CLEAN, '[{"winner":']), st.lists(st.sampled_from(PIECES), max_size=12))
def test_any_text_is_audited_or_an_error(start, pieces):
    text = start + "".join(pieces) + "\n"
    try:
        found = bac.audit(text)
    except bac.BaccaratError as error:
        assert str(error).startswith("text")
    else:
        assert found.line.between(1, text.count("\n")).all()


@pytest.mark.parametrize(
    "text",
    [
        "Round,Player,Banker,Tie\n1,1,0,0\n2,0,0,1\n3,0,1,0\n4,,,\n",
        "Round;B;P;T\n1;;x;\n2;;;X\n3;x;;\n",
        "Player,Banker,Tie\nTRUE,FALSE,FALSE\nFALSE,FALSE,TRUE\nFALSE,TRUE,FALSE\n",
        "Player,Banker,Tie\n9 K,2 3,\n7 K,7 Q,x\n2 3,9 K,\n",
        "Player,Banker,Tie\n9-K,2-3,0\n7-K,7-Q,1\n2-3,9-K,0\n",
        "Winner,B,P,T\nPlayer,,x,\nTie,,,x\nBanker,x,,\n",
        "Round,Player,Banker,Tie,Result\n1,✓,-,-,P\n2,-,-,✓,\n3,-,✓,-,B\n",
        "player tie banker\n",
        "Round,Winer\n1,P\n2,T\n3,B\n",
    ],
)
def test_a_column_for_each_winner_and_sheets_that_look_like_one(text):
    assert list(bac.read_history(text).winner) == ["player", "tie", "banker"]


def test_ones_and_zeros_for_each_winner_are_not_totals():
    text = "Round,Winner,Player,Banker,Tie\n1,P,1,0,0\n2,T,0,0,1\n3,B,0,1,0"
    history = bac.read_history(text)
    assert list(history.winner) == ["player", "tie", "banker"]
    assert history.player_total.isna().all()


@pytest.mark.parametrize(("heading", "given"), [("Winner", {}), ("Call", {"Call": "winner"})])
def test_ticks_that_disagree_with_the_winner_may_be_bets(heading, given):
    text = f"Player,Banker,Tie,{heading}\nx,,,P\nx,,,B\n,x,,B\n,x,,P"
    more = {"Player": None, "Banker": None, "Tie": None}
    assert list(bac.audit(text, columns=given).line) == [3, 5]
    with pytest.raises(bac.BaccaratError, match=f"Player is ticked.*add {more} to columns="):
        bac.read_history(text, columns=given)
    winners = bac.read_history(text, columns=given | more).winner
    assert list(winners) == ["player", "banker", "banker", "player"]


def test_two_ticks_in_a_row_are_a_fault():
    assert list(bac.audit("Round,Player,Banker,Tie\n1,x,,\n2,x,x,\n").line) == [3]


def test_a_table_saved_with_a_bet_of_ones_own_needs_no_code_to_be_read(tmp_path):
    bet = bac.Bet("tie-on-7", lambda r: 45 if r.winner == "tie" and r.banker_total == 7 else -1)
    table = bac.Table(rules=bac.Rules(naturals=[9]), side_bets=[bet], seed=1)
    for _ in range(30):
        table.bet("tie-on-7", "0.10")
        table.deal()
    table.save(tmp_path / "table.json")
    history = bac.read_history(tmp_path / "table.json")
    pd.testing.assert_frame_equal(history[table.history().columns], table.history())
    assert bac.goodness_of_fit(history).rules == table.rules
