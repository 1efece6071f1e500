"""A summary is never read as rounds, and honest rounds are read or stop with advice that works."""

import ast
import random
import re

import pandas as pd
import pytest

import baccarat_edu as bac
from tests.records.test_account import NUMBERED, read
from tests.records.test_history import workbook

NOTED = "Winner,Note\nB,\nP,\nB,\nB,\n"
NAMES = ["Banker", "Player", "Tie"]
FIGURES = [
    *(["3", "1", "0"], ["46", "44", "10"], ["10", "44", "46"], ["46", "46", "8"]),
    *(["45.9", "44.6", "9.5"], ["0.459", ".446", "0.095"], ["75%", "25%", "0%"]),
    *(["3/4", "1/4", "0/4"], ["3 (75%)", "1 (25%)", "0 (0%)"], ["3 wins", "1 win", "0 wins"]),
    *(["1 046", "1 044", "210"], ["46", "44", ""], ["46", "44", "-"], ["n=46", "n=44", "n=10"]),
    *(["4.6e-1", "4.4e-1", "1e-1"], ["-1.06", "-1.24", "-14.4"], ["≈46%", "≈44%", "≈10%"]),
]
PLACES = [
    ("Winner,Value\n", "{name},{figure}\n", ""),
    ("Value,Winner\n", "{figure},{name}\n", ""),
    ("Winner,Value\nBanker,41\nPlayer,50\nTie,9\n", "{name},{figure}\n", ""),
    ("Winner,Value\nPlayer,50\nBanker,41\n\n", "{name},{figure}\n", ""),
    ("Game,Winner,Value\n1,Banker,41\n1,Player,50\n", "2,{name},{figure}\n", ""),
    ("Group,Winner,Value\nAda,Banker,41\n,Player,50\n", ",{name},{figure}\n", ""),
    (NUMBERED, "{figure},{name}\n", ""),
    (NUMBERED + "\n", "{figure},{name}\n", "\n1,B\n2,B\n3,P\n4,P\n"),
    (NUMBERED.replace("Round", ""), "{figure},{name}\n", ""),
    (NUMBERED.replace("Winner", "Winner,Note"), ",{name},{figure}\n", ""),
    ("Round,Player,Banker,Winner\n1,9 K,2 3,P\n2,2 4,K 7,B\n", "{figure},,,{name}\n", ""),
    (NOTED, "{name},{figure}\n", ""),
    (NOTED, "{name},{figure}\n", "B,\nP,\nP,\nP,\n"),
    ("Winner,Stake\nB,5\nB,10\nP,5\nB,20\n\n", "{name},{figure}\n", ""),
    ("Winner\nB\nP\nB\nB\n", "{name},{figure}\n", ""),
]


@pytest.mark.parametrize(("above", "row", "below"), PLACES)
def test_no_way_of_writing_a_summary_is_read_as_rounds(above, row, below):
    for figures in FIGURES:
        pairs = zip(NAMES, figures, strict=True)
        summary = "".join(row.format(name=name, figure=figure) for name, figure in pairs)
        with pytest.raises(bac.BaccaratError, match="summary"):
            bac.read_history(above + summary + below)


@pytest.mark.parametrize(
    "text",
    [
        "Winner,Count\nBanker,46",
        "Winner,Cards dealt\nBanker,230\nPlayer,221\nTie,50",
        "Winner,Tally\nBanker,||||\nPlayer,|||\nTie,|",
        "Group,Winner,n\nAda,B,4\nBen,B,6\nAda,P,5\nBen,P,3",
        "Group,Winner,Count\nAda,B,4\nAda,P,5\nBen,B,1\nCy,B,6",
        "Player total,Banker total,Frequency\n9,0,4\n9,1,2\n8,0,3\n8,1,3\n0,9,1",
        "Winner,Stake\nB,10\nB,10\nP,10\nBanker,2\nPlayer,1\nP,10\nP,10\nB,10",
        "Winner,Stake\nB,10\nB,10\nP,10\nBanker,20\nPlayer,10\nTotal,30",
        "Winner,Stake\nB,9\nB,5\nB,8\n\nP,9\nB,9\nP,5\nB,1\nP,2",
        "Winner,Notes\nB,\nB,\nP,\n\nBanker,won 2\nPlayer,won 1",
        "Round,Winner,Notes\n1,B,\n2,B,\n3,P,\n4,,\n5,Banker,2\n6,Player,1",
        "Student,Player total,Banker total,Tie total\nAnn,4,5,1\nBo,7,3,0\nCy,5,4,1",
        "Shoe,Banker wins,Player wins,Ties,Winner\n1,35,30,7,B\n2,31,36,5,P\n3,38,30,4,B",
        "Row Labels,Count of Winner\nBanker,46\nPlayer,44\nTie,10",
        "Outcome,Payout\nPlayer,1:1\nBanker,19:20\nTie,8:1",
        "Winner,Tally\nBanker,✓✓✓✓\nPlayer,✓ ✓ ✓\nTie,✓",
        "结果,次\n庄,正正一\n闲,正下",
        "Winner,Count\nBanker,1\nPlayer,2\nTie,1",
        "Winner,Ratio\nBanker,46:100\nPlayer,44:100",
        "Winner,Wins\nBanker,46 by 10:30\nPlayer,44 by 10:30",
        "Winner,Wins\nBanker,xxxxx\nPlayer,xxxx\nTie,x",
        ",winner,count\n0,banker,46\n1,player,44\n2,tie,10",
        "Winner,Stake\nB,5\nP,5\nB,10\nP,5\nB,2\nP,2\nB,5\nB,5",
        "Student,Player,Banker,Tie,Winner\nAnn,4,5,1,Banker\nBo,7,3,0,Player\nCy,5,4,1,Player",
        "Banker,Player,Tie\n46,44,10",
        NUMBERED + "\nBanker,3\nPlayer,1",
        NUMBERED + "75%,Banker",
        NUMBERED + "Wins,Who\n3,Banker\n1,Player",
        NUMBERED + "Most often,Banker",
        NUMBERED + "Overall,B",
        NUMBERED + "(overall),B",
        NUMBERED + "Mode,B\nLongest streak,B",
        NUMBERED + "Shoe 1,B\n1,P\n2,P",
        "Round,Winner\nOverall,Banker\n1,Banker\n2,Player\n3,Banker",
        "Shoe,Winner\n1,B\n1,P\n1,B\n1,B\n3,Banker\n1,Player",
        "1 Banker\n2 Player\n0 Tie",
        "2 Banker\n1 Player",
        "Banker ||||\nPlayer |||\nTie |",
        "Banker ////\nPlayer ///",
        "B\n" * 60 + "Banker |||| ||",
    ],
)
def test_nor_is_any_of_these(text):
    with pytest.raises(bac.BaccaratError, match="summary"):
        bac.read_history(text)


@pytest.mark.parametrize("codes", [None, {0: "P", 1: "B", 2: "T"}])
@pytest.mark.parametrize("row", ["{} {}\n", "{}: {}\n", "{}{}\n", "{} ({})\n", "{} {} "])
@pytest.mark.parametrize(
    "figures",
    [("46", "44", "10"), ("12", "10", "2"), ("2", "1", "0"), ("12 times", "10 times", "2 times")],
)
def test_nor_is_a_summary_under_a_list_even_if_its_digits_could_be_codes(figures, row, codes):
    text = "B\nP\nB\nB\n" + "".join(map(row.format, NAMES, figures))
    with pytest.raises(bac.BaccaratError, match=r"line 5: .* summary"):
        read(text, codes=codes)
    assert read(text, codes=codes, skip_unreadable=True)[0] == "BPBB"


@pytest.mark.parametrize("text", ["T 1 0\n1", "T101", "T|\n1 | \n0 | \n1 | "])
def test_a_winner_that_has_no_code_may_be_named_among_codes(text):
    assert read(text, codes={0: "P", 1: "B"}) == ("TBPB", "")


@pytest.mark.parametrize("line", ["0/1/1", "1-T-0", "1."])
def test_a_line_of_codes_is_never_taken_for_a_title(line):
    with pytest.raises(bac.BaccaratError, match=r"line 2: .* one of the codes given"):
        read(f"9/4/26\n{line}\nT\n0", codes={0: "P", 1: "B"})


def test_the_winners_in_a_sentence_of_counts_are_not_rounds():
    assert read("B\nP\nIn all: Banker 12 Player 10 Tie 2", skip_unreadable=True)[0] == "BP"


@pytest.mark.parametrize(
    "text", ["B|\nP|\nB|\nB|", "B|P|B||\nB|", "B P // B B", "B/P/B/B", "1 B\n2 P\n3 B\n4 B"]
)
def test_bars_and_numbers_that_count_nothing_leave_a_list_as_it_is(text):
    assert read(text) == ("BPBB", "")


@pytest.mark.parametrize("heading", ["Count", "count", "Frequency", "Wins", "Tally", "次数"])
@pytest.mark.parametrize("row", ["{0},{1}\n", "{1},{0}\n"])
@pytest.mark.parametrize("counts", ["1 2 3", "0 1 2", "three two one", "xx x x", "II I -"])
def test_whatever_is_under_count_is_a_count(heading, row, counts):
    text = "".join(map(row.format, ["Winner", *NAMES], [heading, *counts.split()]))
    with pytest.raises(bac.BaccaratError, match="summary") as error:
        read(text)
    assert read(text, columns=advice_in(error)) == ("BPT", "")


def test_nor_are_counts_that_are_formulas_with_no_saved_value(tmp_path):
    rows = [["Winner", "n"], *([name, f'=COUNTIF(D:D,"{name}")'] for name in NAMES)]
    with pytest.raises(bac.BaccaratError, match="summary"):
        bac.read_history(workbook(tmp_path / "class.xlsx", Ada=rows))


@pytest.mark.parametrize("top", [[["Winner"]], []])
def test_a_tab_of_the_three_winners_is_read_only_when_asked_for(tmp_path, top):
    tabs = {"Deals": [*top, *map(list, "BBP")], "Key": [*top, *([name] for name in NAMES)]}
    path = workbook(tmp_path / "class.xlsx", **tabs)
    with pytest.raises(bac.BaccaratError, match=r"\[Key\] names each winner once.* sheet="):
        read(path)
    assert read(path, sheet=["Deals", "Key"]) == ("BBPBPT", "")
    assert read(path, sheet=["Deals"]) == ("BBP", "")


@pytest.mark.parametrize("name", ["Summary", "class totals", "EXAMPLE"])
def test_a_tab_that_is_called_a_summary_is_read_only_when_asked_for(tmp_path, name):
    tabs = {"Deals": [["Winner"], *map(list, "BBP")], name: [["Shoe", "Winner"], [1, "P"]]}
    path = workbook(tmp_path / "class.xlsx", **tabs)
    with pytest.raises(bac.BaccaratError, match=rf"\[{name}\] has the name of a summary.* sheet="):
        read(path)
    assert read(path, sheet=["Deals", name]) == ("BBPP", "")
    assert read(path, sheet=["Deals"]) == ("BBP", "")
    assert read(workbook(tmp_path / "alone.xlsx", **{name: tabs["Deals"]})) == ("BBP", "")


def test_a_summary_in_json_is_named_by_its_items():
    with pytest.raises(bac.BaccaratError, match="items 1 to 2"):
        bac.read_history('[{"winner": "B", "n": 46}, {"winner": "P", "n": 44}]')


def test_the_advice_leaves_other_files_as_they_were(saved, tmp_path):
    saved("Winner,Stake\nB,10\nP,20", "ada.csv")
    saved(NUMBERED, "ben.csv")
    with pytest.raises(bac.BaccaratError, match=r"columns=\{'Stake': None\}"):
        read(tmp_path)
    assert read(tmp_path, columns={"Stake": None}) == ("BPBPBB", "")


def advice_in(error):
    return ast.literal_eval(re.search(r"columns=(\{.*?\})", str(error.value))[1])


@pytest.mark.parametrize(
    "text",
    [
        "Shoe,Winner\n1,B\n,P\n,B\n2,B\n",
        "Game,Winner\nBaccarat,B\nBaccarat,P\nBaccarat,B\nBaccarat,B",
        "结果,备注\n庄,正确\n闲,--\n庄,2026年4月9日\n庄,2026-04-09T09:01:07.5+01:00",
        "Table,Winner\n4,B\n4,P\n5,B\n5,B",
        "No.,Winner\n1,B\n2,P\n\n3,B\n4,B",
        ",winner\n0,B\n1,P\n2,B\n3,B",
        "n,Winner,Time,Date\n1,B,9:01,9.4.2026\n2,P,9:02,9/4/26\n3,B,9:03,2026-04-09\n4,B,,",
        "Round,Winner,Note\n,B,\n,P,slow\n,B,\n,B,",
        "Round,Winner,Stake\n41,B,5\n42,P,10\n43,B,5\n44,B,20",
        "Hand no.,Winner,Stake\nH1,B,5\nH2,P,10\nShoe 2\nH1,B,5\nH2,B,20",
        "Round,Player,Banker,Winner\n1,2 4,K 7,B\n7,9 K,2 3,P\n8,,,B\n9,,,B",
        "Player,Banker,Stake\n2 4,K 7,5\n9 K,2 3,46\n2 4,K 7,5\n2 4,K 7,44",
        '[{"round": 1, "winner": "B"}, {"round": 2, "winner": "P", "stake": 5},'
        ' {"round": 3, "winner": "B"}, {"round": 4, "winner": "B", "stake": 9}]',
    ],
)
def test_cards_or_numbering_make_a_row_a_round(text):
    assert read(text) == ("BPBB", "")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Winner,Notes\nB,\nP,8 to 5\nB,\nB,", "line 3: 'P 8 to 5' .* a number in column 'Notes'"),
        ("Winner,Stake\nB,5\nP,5\nB,5\nB,9", "lines 2 to 5: 'B 9' .* a number in column 'Stake'"),
        ('Winner,"Bet, in $"\nB,5\nP,5\nB,5\nB,9', r"columns=\{2: None"),
        ("1,Banker,5\n2,Player,10\n3,Banker,5\n4,Banker,2", "line 1: .* has a number"),
        ("Card 1,Card 2,Winner\n2,4,B\n9,K,P\n3,5,B\n2,4,B", "no cards were read .* 'Card 1'"),
        ("Winner,Note\nB,\nP,\nB,1\nB,2", "line 4: 'B 1' .* a number in column 'Note'"),
        ("Shoe,Winner\n1,B\n1,P\n3,B\n3,B", "line 4: '3 B' .* a number in column 'Shoe'"),
        ("Round,Winner\n1,B\n2,P\n3,B\n,B", "line 5: 'B' .* not the next round in column 'Round'"),
        ("Round,Winner\n1,B\n1,P\n2,B\n3,B", "line 3: '1 P' .* next round"),
        ("Round,Winner,Bet\n1,B,5\n2,P,5\n3,\n4,B,5\n5,B", "line 5: '4 B 5' .* column 'Bet'"),
        ("Stake,Round,Winner\n5,1,B\n5,2,P\n5,4,B\n5,5,B", "line 4: '5 4 B' .* next round"),
    ],
)
def test_any_other_number_stops_with_its_line_and_advice_that_works(text, said):
    with pytest.raises(bac.BaccaratError, match=said) as error:
        read(text)
    assert read(text, columns=advice_in(error)) == ("BPBB", "")


@pytest.mark.parametrize("heading", ["Round", "No."])
@pytest.mark.parametrize("row", ["2,Dealer", ",Dealer", "2;P"])
def test_a_row_that_cannot_be_read_is_the_only_fault_in_a_numbered_list(heading, row):
    assert bac.audit(f"{heading},Winner\n1,B\n{row}\n3,B\n4,P").line.tolist() == [3]


def test_a_row_called_total_that_names_a_winner_is_named():
    winners, warning = read(NUMBERED + "Total,B")
    assert (winners, "line 6: row passed over: a total" in warning) == ("BPBB", True)


@pytest.mark.parametrize(
    "table",
    [
        lambda: pd.DataFrame({"winner": NAMES, "share": ["46%", "45%", "9%"]}),
        lambda: pd.DataFrame({"winner": ["B", "P", "B", "P"], "n": [50, 45, 5, 7]}),
        lambda: pd.DataFrame({"winner": NAMES, "round": [5, 4, 1]}),
        lambda: pd.DataFrame({"winner": NAMES, "frequency": [1, 2, 3]}),
        lambda: pd.DataFrame({"round": [1, 2, 3, None, None], "winner": [*"BBP", *NAMES[:2]]}),
        lambda: pd.DataFrame({"who": [*"aabb"], "winner": [*"BPBP"], "round": [46, 44, 41, 50]}),
        lambda: pd.DataFrame({"winner": NAMES, "round": pd.array([1, 2, None])}),
        lambda: bac.exact_odds().outcomes(),
        lambda: pd.DataFrame([["B", 46, "a"], ["P", 44, "b"]], columns=["winner", "n", "n"]),
        lambda: bac.read_history("BPPBTBPBB").groupby("winner", as_index=False).count(),
        lambda: bac.read_history("BPPBTBPBB").groupby("winner", as_index=False).sum(),
        lambda: pd.concat([h := bac.read_history("BPB"), h.winner.value_counts().reset_index()]),
    ],
)
@pytest.mark.parametrize("function", [bac.goodness_of_fit, bac.roads])
def test_a_dataframe_that_could_be_a_summary_is_not_rounds_either(table, function):
    with pytest.raises(bac.BaccaratError, match="could count rounds"):
        function(table())


@pytest.mark.parametrize(
    ("table", "said"),
    [
        (pd.DataFrame([{"banker": 46, "player": 44, "tie": 10}]), "one column named 'winner'"),
        (pd.DataFrame([["B", "P"]], columns=["winner"] * 2), "one column named 'winner'"),
        (pd.DataFrame({"winner": list("BPBB"), "count": [1, 2, 3, 4]}), "one row for each winner"),
        (pd.DataFrame({"id": [1, 2], "winner": ["B", "B"], "count": [1, 2]}), "one row for each"),
        (pd.DataFrame({"Winner": NAMES, "count": [4, 5, 1]}), "one column named 'winner'"),
    ],
)
def test_a_dataframes_headings_and_running_count_are_not_counted(table, said):
    with pytest.raises(bac.BaccaratError, match=said):
        bac.goodness_of_fit(table)


def test_a_dataframe_of_rounds_and_stakes_is_rounds_if_they_are_numbered():
    table = pd.DataFrame({"winner": list("BBPBTPP"), "stake": [5, 10, 5, 20, 5, 5, 10]})
    with pytest.raises(bac.BaccaratError, match=r"'stake'.*rounds\['winner'\]"):
        bac.goodness_of_fit(table)
    for rounds in (table["winner"], table.assign(round=range(1, 8))):
        assert bac.goodness_of_fit(rounds).observed == {"banker": 3, "player": 3, "tie": 1}


def test_a_dataframe_with_cards_or_some_rows_of_a_history_is_rounds():
    hands = {"Player": ["9 K", "2 4"], "Banker": ["2 3", "K 7"]}
    cards = pd.DataFrame({**hands, "winner": ["P", "B"], "Stake": [46, 44]})
    for table in (cards, bac.read_history("PTTB").query("winner != 'tie'")):
        assert bac.goodness_of_fit(table).observed == {"banker": 1, "player": 1, "tie": 0}


def test_a_dataframes_column_called_hand_may_hold_hands():
    table = pd.DataFrame({"hand": [bac.cards("K 9"), bac.cards("2 4")], "winner": ["P", "B"]})
    assert bac.goodness_of_fit(table).observed == {"banker": 1, "player": 1, "tie": 0}


HONEST = {
    "Round": lambda n, chance: n + 1,
    "No": lambda n, chance: n,
    "Hand": lambda n, chance: n % 25 + 1,
    "Deal": lambda n, chance: 500 - n,
    "Game id": lambda n, chance: f"G{n + n // 10}",
    "Shoe": lambda n, chance: n // 25 + 1,
    "Table": lambda n, chance: 4,
    "Date": lambda n, chance: f"2026-04-{n // 20 + 1:02}",
    "Time": lambda n, chance: f"9:{n % 60:02}",
    "Stake": lambda n, chance: chance.choice([5, 10, 25]),
    "Balance": lambda n, chance: chance.randrange(100, 300),
    "Note": lambda n, chance: chance.choice(["", "", "", "slow", "new dealer"]),
}


def honest(seed, rounds):
    chance = random.Random(seed)
    columns = chance.sample(list(HONEST), chance.randint(1, 3))
    winners = "".join(chance.choices("BPT", [46, 45, 9], k=rounds))
    rows = [
        [*(str(HONEST[each](n, chance)) for each in columns), winner]
        for n, winner in enumerate(winners)
    ]
    return "\n".join(map(",".join, [[*columns, "Winner"], *rows])), winners


@pytest.mark.parametrize("rounds", [1, 2, 3, 5, 8, 40])
def test_honest_rounds_are_read_or_the_advice_reads_them(rounds):
    for seed in range(200 if rounds == 40 else 60):
        text, winners = honest(seed, rounds)
        headings = set(text.partition("\n")[0].split(","))
        # Deal runs down, and Game id skips a number after every ten rounds.
        in_order = {"Round", "Hand"} | ({"Deal"} if rounds == 1 else set())
        in_order |= {"Game id"} if rounds <= 10 else set()
        columns = None
        if not headings & in_order and headings & {"Deal", "Game id", "Stake", "Balance"}:
            with pytest.raises(bac.BaccaratError, match="summary") as error:
                read(text)
            columns = advice_in(error)
        assert read(text, columns=columns) == (winners, ""), seed


def test_the_advice_keeps_the_columns_that_were_given():
    text = "Name,Winner,,Winner,Count\nAda,T,,B,2\nAda,B,,P,3\nAda,P,,T,1\n,P\n,P\n,B"
    with pytest.raises(bac.BaccaratError, match="summary") as error:
        read(text, columns={4: None})
    assert read(text, columns=advice_in(error)) == ("TBPPPB", "")


def test_the_advice_on_tabs_names_them_all_and_chooses_none(tmp_path):
    """A key looks like rounds and codes do not, so a ready-made list would be wrong."""
    sums = [["Winner", "Count"], ["B", 2], ["P", 1]]
    tabs = {"Log": [["Winner"], ["B"]], "Sums": sums, "Key": [[name] for name in NAMES]}
    path = workbook(tmp_path / "a.xlsx", **tabs, Coded=[[0], [1]])
    with pytest.raises(
        bac.BaccaratError, match=r"\[Sums\].*'Log', 'Sums', 'Key', 'Coded'"
    ) as error:
        read(path)
    assert re.findall(r"sheet=\[.*?\]", str(error.value)) == ["sheet=[...]"]
    assert read(path, sheet=["Log", "Coded"], codes={0: "P", 1: "B"}) == ("BPB", "")


def test_a_typing_slip_is_not_counted_as_the_third_winner_of_a_key(tmp_path):
    tabs = {"Monday": [["Winner"], ["B"]], "Tuesday": [["Winner"], ["B"], ["P"], ["Banekr"]]}
    with pytest.raises(bac.BaccaratError, match="line 4: 'Banekr' is not a winner"):
        read(workbook(tmp_path / "a.xlsx", **tabs))


@pytest.mark.parametrize(
    "cell",
    [
        *("ab12@x.edu", "2026/04/09 10:01:02 AM GMT+1", "10:01 UTC-05:00", "9-Apr", "9-Apr-26"),
        *("April 9, 2026", "Thursday, 9 April 2026", "Dec 31"),
    ],
)
def test_what_a_web_form_adds_is_no_count(cell):
    assert read(f'Noted,Who won?\n"{cell}",B\n"{cell}",P') == ("BP", "")


@pytest.mark.parametrize("cell", ["46 marks", "3 decks", "46 in May", "May: 46", "46 @ 1:1"])
def test_a_count_that_is_a_little_like_it_still_is(cell):
    with pytest.raises(bac.BaccaratError, match="summary"):
        read(f"Winner,Noted\nB,{cell}\nP,{cell}")


def test_a_game_with_counts_of_wins_is_not_a_round():
    text = "Game,Player wins,Banker wins,Ties,Winner\n1,11,6,3,Player\n2,4,15,1,Banker"
    with pytest.raises(bac.BaccaratError, match="summary") as error:
        read(text)
    with pytest.raises(bac.BaccaratError, match="'Player wins' could count rounds"):
        bac.goodness_of_fit(pd.DataFrame({"Game": [1, 2], "Player wins": 4, "winner": "P"}))
    assert read(text, columns=advice_in(error)) == ("PB", "")
    assert read(text.replace("Game", "Round")) == ("PB", "")
    assert read("Game,Player,Stake,Winner\n1,Ana,10,B\n2,Ben,5,P") == ("BP", "")
