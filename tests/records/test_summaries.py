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
        "Winner,Wins\nBanker,xxxxx\nPlayer,xxxx\nTie,x",
        "Hand,Winner,Count\n1,B,46\n2,P,44\n3,T,10",
        "Student,Player,Banker,Tie,Winner\nAnn,4,5,1,Banker\nBo,7,3,0,Player\nCy,5,4,1,Player",
        "Banker,Player,Tie\n46,44,10",
        NUMBERED + "\nBanker,3\nPlayer,1",
        NUMBERED + "75%,Banker",
        NUMBERED + "Most often,Banker",
        NUMBERED + "Overall,B",
        NUMBERED + "(overall),B",
        NUMBERED + "Mode,B\nLongest streak,B",
        NUMBERED + "Shoe 1,B\n1,P\n2,P",
        "Round,Winner\nOverall,Banker\n1,Banker\n2,Player\n3,Banker",
        "Shoe,Winner\n1,B\n1,P\n1,B\n1,B\n3,Banker\n1,Player",
        "1 Banker\n2 Player\n0 Tie",
        "2 Banker\n1 Player",
    ],
)
def test_nor_is_any_of_these(text):
    with pytest.raises(bac.BaccaratError, match="summary"):
        bac.read_history(text)


def test_nor_are_counts_that_are_formulas_with_no_saved_value(tmp_path):
    rows = [["Winner", "n"], *([name, f'=COUNTIF(D:D,"{name}")'] for name in NAMES)]
    with pytest.raises(bac.BaccaratError, match="summary"):
        bac.read_history(workbook(tmp_path / "class.xlsx", Ada=rows))


@pytest.mark.parametrize("top", [[["Winner"]], []])
def test_a_tab_of_the_three_winners_is_read_only_when_asked_for(tmp_path, top):
    tabs = {"Deals": [*top, *map(list, "BBP")], "Key": [*top, *([name] for name in NAMES)]}
    path = workbook(tmp_path / "class.xlsx", **tabs)
    with pytest.raises(bac.BaccaratError, match=r"\[Key\] names each winner once") as error:
        read(path)
    advice = map(ast.literal_eval, re.findall(r"sheet=(\[.*?\])", str(error.value)))
    assert [read(path, sheet=each) for each in advice] == [("BBPBPT", ""), ("BBP", "")]


def test_a_summary_in_json_is_named_by_its_items():
    with pytest.raises(bac.BaccaratError, match="items 1 to 2"):
        bac.read_history('[{"winner": "B", "n": 46}, {"winner": "P", "n": 44}]')


def test_the_advice_leaves_other_files_as_they_were(saved, tmp_path):
    saved("Winner,Stake\nB,10\nP,20", "ada.csv")
    saved(NUMBERED, "ben.csv")
    with pytest.raises(bac.BaccaratError, match=r"columns=\{'Stake': None\}"):
        read(tmp_path)
    assert read(tmp_path, columns={"Stake": None}) == ("BPBPBB", "")


@pytest.mark.parametrize(
    "text",
    [
        "Winner,Notes\nB,\nP,8 to 5\nB,\nB,",
        "Shoe,Winner\n1,B\n,P\n,B\n2,B\n",
        "Winner,Balance\nB,\nP,\nB,\nB,120",
        "No.,Winner\n1,B\n2,P\n\n3,B\n4,B",
        "Round,Winner\n1,B\n2,P\n3,B\n,B",
        "Round,Winner\n1,B\n2,P\n3,B\n3,B",
        "Round,Winner\n1,B\n2,P\n3,B\nn/a,B",
        "Round,Winner\nHand 1,B\nHand 2,P\nHand 3,B\nHand 44,B",
        "n,Winner,Time\n1,B,9:01\n2,P,9:02\n3,B,9:03\n4,B,9:04",
    ],
)
def test_one_odd_cell_does_not_make_a_summary(text):
    assert read(text) == ("BPBB", "")


def test_a_row_called_total_that_names_a_winner_is_named():
    winners, warning = read(NUMBERED + "Total,B")
    assert (winners, "line 6: row passed over: a total" in warning) == ("BPBB", True)


@pytest.mark.parametrize(
    "table",
    [
        lambda: pd.DataFrame({"winner": NAMES, "share": ["46%", "45%", "9%"]}),
        lambda: pd.DataFrame({"winner": ["B", "P", "B", "P"], "n": [50, 45, 5, 7]}),
        lambda: pd.DataFrame({"winner": NAMES, "round": [5, 4, 1]}),
        lambda: pd.DataFrame({"round": [1, 2, 3, None, None], "winner": [*"BBP", *NAMES[:2]]}),
        lambda: pd.DataFrame({"who": [*"aabb"], "winner": [*"BPBP"], "round": [46, 44, 41, 50]}),
        lambda: bac.exact_odds().outcomes(),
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


def test_a_dataframe_of_rounds_and_stakes_is_rounds():
    table = pd.DataFrame({"winner": list("BBPBTPP"), "stake": [5, 10, 5, 20, 5, 5, 10]})
    assert bac.goodness_of_fit(table).observed == {"banker": 3, "player": 3, "tie": 1}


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
    "Note": lambda n, chance: chance.choice(["", "", "", "slow", "at table 4"]),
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


def test_forty_honest_rounds_beside_other_columns_are_read():
    for seed in range(200):
        text, winners = honest(seed, 40)
        assert read(text) == (winners, ""), seed


@pytest.mark.parametrize("rounds", [1, 2, 3, 5, 8])
def test_a_few_honest_rounds_are_read_or_the_advice_reads_them(rounds):
    for seed in range(60):
        text, winners = honest(seed, rounds)
        try:
            found = read(text)
        except bac.BaccaratError as error:
            assert not text.startswith("Round"), seed
            advice = re.search(r"columns=(\{.*?\})", str(error))[1]
            found = read(text, columns=ast.literal_eval(advice))
        assert found == (winners, ""), seed


def test_the_advice_keeps_the_columns_that_were_given():
    text = "Round,Winner,,Winner,Count\n1,T,,B,2\n2,B,,P,3\n3,P,,T,1\n4,P\n5,P\n6,B"
    with pytest.raises(bac.BaccaratError, match="summary") as error:
        read(text, columns={4: None})
    advice = re.search(r"columns=(\{.*?\})", str(error.value))[1]
    assert read(text, columns=ast.literal_eval(advice)) == ("TBPPPB", "")


def test_the_advice_on_tabs_leaves_out_a_cover(tmp_path):
    sums = [["Winner", "Count"], ["B", 2], ["P", 1]]
    log = [["Winner"], *map(list, "BBP")]
    path = workbook(tmp_path / "class.xlsx", Cover=[["By Ada"]], Log=log, Sums=sums)
    with pytest.raises(bac.BaccaratError, match=r"sheet=\['Log'\]"):
        read(path)
