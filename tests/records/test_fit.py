"""The test of fit, against its formulas worked without SciPy."""

import math
from collections import Counter
from itertools import product

import pandas as pd
import pytest

import baccarat_edu as bac

ODDS = bac.exact_odds()
CHANCES = {"banker": ODDS.banker, "player": ODDS.player, "tie": ODDS.tie}


def statistic(counts):
    rounds = sum(counts.values())
    return sum((counts[name] - rounds * p) ** 2 / (rounds * p) for name, p in CHANCES.items())


def test_many_rounds_use_the_curve():
    counts = {"banker": 500, "player": 400, "tie": 100}
    fit = bac.goodness_of_fit(counts)
    assert fit.statistic == pytest.approx(float(statistic(counts)))
    assert fit.p_value == pytest.approx(math.exp(-fit.statistic / 2))
    assert not fit.exact
    assert "Check the shuffling" in repr(fit)
    assert "Check the shuffling" in fit._repr_html_()


@pytest.mark.parametrize("line", ["BBBBBB", "BPBPBT", "TTTBPP", "T"])
def test_few_rounds_sum_over_every_sequence(line):
    fit = bac.goodness_of_fit(line)
    as_far = sum(
        math.prod(CHANCES[name] for name in winners)
        for winners in product(CHANCES, repeat=len(line))
        if statistic(Counter(winners)) >= statistic(fit.observed)
    )
    assert fit.exact
    assert fit.p_value == pytest.approx(float(as_far))
    assert "(summed exactly)" in fit.summary


def test_few_rounds_are_said_to_show_little():
    assert "so few rounds" in bac.goodness_of_fit("BPBPBT").verdict
    assert "does not prove" in bac.goodness_of_fit("BPBPBPBPBT" * 10).verdict


def test_the_curve_takes_over_once_five_ties_are_expected():
    assert [bac.goodness_of_fit({"B": 24, "P": n, "T": 5}).exact for n in (23, 24)] == [True, False]


def test_rounds_come_in_many_forms():
    history = bac.read_history("BPPTB")
    counts = history.winner.value_counts(), history[["winner"]].value_counts()
    for rounds in (history, history.winner, *counts, list("BPPTB"), iter("BPPTB")):
        assert bac.goodness_of_fit(rounds).observed == {"banker": 2, "player": 2, "tie": 1}


def test_other_rules_have_other_odds():
    counts = {name: count // 10**10 for name, count in bac.exact_odds("disputed").counts.items()}
    assert bac.goodness_of_fit(counts, rules="disputed").p_value > 0.99
    assert "p-value < 0.0001" in repr(bac.goodness_of_fit(counts))


@pytest.mark.parametrize(
    ("rounds", "said"),
    [
        *((each, "no rounds") for each in ["", {}]),
        *(({"banker": count}, "whole number") for count in [-1, 0.5]),
        *(({name: 3}, "not a winner") for name in ["dealer", "Ben", ("banker", "tie")]),
        (7, "come in order"),
    ],
)
def test_nonsense_is_an_error(rounds, said):
    with pytest.raises(bac.BaccaratError, match=said):
        bac.goodness_of_fit(rounds)


def test_a_game_that_is_always_tied_cannot_be_tested():
    with pytest.raises(bac.BaccaratError, match="three possible winners"):
        bac.goodness_of_fit("TTT", rules=bac.Rules(ranks="Q K"))


def test_a_running_count_beside_round_numbers_is_not_counts():
    rounds = pd.DataFrame({"round": [1, 2, 3], "winner": list("BPT"), "count": [4, 5, 6]})
    assert bac.goodness_of_fit(rounds).rounds == 3


CHANGED = bac.Rules(player_draws_on=[0])


def played(rules):
    table = bac.Table(rules=rules, seed=1)
    for _ in range(20):
        table.bet("tie", "0.10")
        table.deal()
    return table


def test_rounds_are_tested_against_their_own_rules(tmp_path):
    table, run = played(CHANGED), bac.simulate(20, rules=CHANGED, seed=1)
    table.save(saved := tmp_path / "table.json")
    dealt = [bac.deal(seed=seed, rules=CHANGED) for seed in range(20)]
    histories = table.history(), run.history(), bac.read_history(saved)
    listed = dealt, pd.Series(dealt), pd.Series(dealt).to_numpy()
    for rounds in (*listed, *histories, histories[0].winner):
        assert bac.goodness_of_fit(rounds).expected["tie"] == 20 * bac.exact_odds(CHANGED).tie
        assert bac.goodness_of_fit(rounds, bac.Rules()).expected["tie"] == 20 * ODDS.tie


def test_a_history_that_has_lost_its_rules_meets_the_standard_game_and_says_so(tmp_path):
    same = pd.concat([played(CHANGED).history()] * 2)
    assert bac.goodness_of_fit(same).expected["tie"] == 40 * bac.exact_odds(CHANGED).tie
    played(bac.Rules()).export(tmp_path / "rounds.csv")
    mixed = pd.concat([played(CHANGED).history(), played(bac.Rules()).history()])
    for lost in (pd.read_csv(tmp_path / "rounds.csv"), mixed):
        fit, told = bac.goodness_of_fit(lost), bac.goodness_of_fit(lost, CHANGED)
        assert fit.expected["tie"] == len(lost) * ODDS.tie
        assert all("the standard rules" in shown for shown in (repr(fit), fit._repr_html_()))
        assert f"tested against {CHANGED}" in repr(told)


def test_a_file_joined_to_a_history_of_the_same_game_keeps_that_game(tmp_path):
    table = played(CHANGED)
    table.export(tmp_path / "rounds.csv")
    both = pd.concat([table.history(), bac.read_history(tmp_path / "rounds.csv", rules=CHANGED)])
    assert bac.goodness_of_fit(both).expected["tie"] == 40 * bac.exact_odds(CHANGED).tie


def test_counts_from_pandas_are_read_as_counts():
    history = bac.read_history("BPPTBBB")
    counts, grouped = history.winner.value_counts(), history.groupby("winner")
    for each in [
        *(counts, counts.to_frame(), counts.reset_index(), history[["winner"]].value_counts()),
        *(grouped.size(), grouped.size().reset_index(name="count")),
        history.value_counts(["file", "winner"]).reset_index(),
    ]:
        assert bac.goodness_of_fit(each).observed == {"banker": 4, "player": 2, "tie": 1}
    shares = history.winner.value_counts(normalize=True)
    for each in (shares, shares.reset_index()):
        with pytest.raises(bac.BaccaratError, match="count"):
            bac.goodness_of_fit(each)


def test_stakes_are_never_counts():
    bets = pd.DataFrame({"winner": ["banker", "player", "tie"], "stake": [50, 40, 10]})
    summed = bets.groupby("winner").stake.sum()
    for doubtful in (bets, pd.concat([bets] * 2), bets.set_index("winner"), summed):
        with pytest.raises(bac.BaccaratError, match="under 'stake'"):
            bac.goodness_of_fit(doubtful)
    assert bac.goodness_of_fit(bets["winner"]).rounds == 3
    assert bac.goodness_of_fit(bac.simulate(50, seed=1).summary()).rounds == 50
    assert bac.goodness_of_fit(bets.rename(columns={"stake": "count"})).rounds == 100


def test_an_unnamed_series_with_a_winner_twice_is_not_counts():
    stakes = pd.Series([10, 20, 5, 5], index=["banker", "player", "banker", "tie"])
    with pytest.raises(bac.BaccaratError, match="one row for each winner"):
        bac.goodness_of_fit(stakes)


@pytest.mark.parametrize("how", ["count", "sum", "nunique"])
def test_a_grouped_history_is_not_three_rounds(how):
    for history in (bac.simulate(200, seed=1).history(), bac.read_history("BPPTBBT" * 3)):
        grouped = history.groupby("winner", as_index=False).agg(how)
        with pytest.raises(bac.BaccaratError, match="could count rounds"):
            bac.goodness_of_fit(grouped)


def test_a_few_rows_of_a_history_are_rounds():
    for history in (played(CHANGED).history(), bac.read_history("BPPTBBT")):
        assert bac.goodness_of_fit(history.drop_duplicates("winner")[:2]).rounds == 2


@pytest.mark.parametrize("name", ["size", "n", "proportion", 0])
@pytest.mark.parametrize("by", [["player_total", "banker_total"], ["player_cards"]])
def test_a_history_counted_by_more_than_the_winner_is_not_rounds(by, name):
    counted = bac.simulate(300, seed=1).history().value_counts([*by, "winner"])
    table = counted.reset_index(name=name)
    with pytest.raises(bac.BaccaratError, match="could count rounds"):
        bac.goodness_of_fit(table)
    with pytest.raises(bac.BaccaratError, match="summary"):
        bac.read_history(table.to_csv(index=False))


def test_a_simulations_summary_is_tested_against_its_own_game():
    run = bac.simulate(10_000, "disputed", seed=1)
    assert bac.goodness_of_fit(run.summary()) == bac.goodness_of_fit(run.counts, run.rules)


def test_rounds_from_a_generator_keep_their_rules():
    rounds = (bac.deal(rules=CHANGED, seed=seed) for seed in range(5))
    assert bac.goodness_of_fit(rounds).rules == CHANGED
