import math
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import baccarat_edu as bac
from tests import naive

DECK = [16] + [4] * 9
counts = st.integers(0, 5) | st.integers(0, 10**9)
shoes = st.lists(counts, min_size=10, max_size=10).filter(lambda shoe: sum(shoe) >= 6)
some_rules = st.sampled_from(
    [None, "disputed", bac.Rules(decks=math.inf), bac.Rules().with_player(5, draws=False)]
)


@given(st.lists(shoes, min_size=1, max_size=4), some_rules)
def test_each_row_is_the_exact_odds_of_its_shoe(rows, rules):
    for row, found in zip(rows, bac.odds_of_shoes(rows, rules=rules).itertuples(), strict=True):
        odds = bac.exact_odds(rules, row)
        exact = [float(odds.banker), float(odds.player), float(odds.tie)]
        assert [found.banker, found.player, found.tie] == pytest.approx(exact, rel=1e-13, abs=0)


def test_published_counts():
    # Eight decks, from casinoexploit.com/baccarat.html
    published = [2_292_252_566_437_888, 2_230_518_282_592_256, 475_627_426_473_216]
    found = bac.odds_of_shoes(8 * np.array([DECK]))
    assert list(found) == ["banker", "player", "tie"]
    assert found.iloc[0].tolist() == [count / sum(published) for count in published]


def test_rows_keep_their_places_in_a_long_array():
    rows = np.random.default_rng(1).integers(1, 9, size=(1000, 10), dtype=np.uint8)
    found = bac.odds_of_shoes(rows)
    for place in (0, 127, 128, 999):
        slow = naive.counts(rows[place].tolist())
        shares = {name: count / sum(slow.values()) for name, count in slow.items()}
        assert found.iloc[place].to_dict() == pytest.approx(shares, rel=1e-14)


def test_one_shoe_no_shoes_floats_and_data_frames():
    expected = bac.odds_of_shoes([DECK]).to_numpy().tolist()
    backwards = pd.DataFrame([DECK], index=["Monday"]).iloc[:, ::-1]
    for same in (DECK, np.array([DECK], dtype=float), backwards, backwards.astype("Int64")):
        assert bac.odds_of_shoes(same).to_numpy().tolist() == expected
    assert list(bac.odds_of_shoes(backwards).index) == ["Monday"]
    assert bac.odds_of_shoes([]).shape == bac.odds_of_shoes(np.zeros((0, 10))).shape == (0, 3)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([DECK, [4] * 9 + [-1]], "Row 1 .*cards worth 9 .*not -1"),
        ([DECK, DECK, [5] + [0] * 9], "Row 2 .*holds 5"),
        ([[2.5] * 10], "Row 0 .*not 2.5"),
        ([[math.nan] * 10], "not nan"),
        ([[math.inf] * 10], "not inf"),
        ([[10**30] * 10], "from 0 to 1,000,000,000"),
        ([[4] * 13], r"shape \(1, 13\)"),
        ([DECK, [4]], "row of ten numbers"),
        ([["4"] * 10], "row of ten numbers"),
        (None, "row of ten numbers"),
        (np.broadcast_to(DECK, (10**8, 10)), "Split them up"),
    ],
)
def test_errors(rows, message):
    with pytest.raises(bac.BaccaratError, match=message):
        bac.odds_of_shoes(rows)


BY_VALUE = {9: 5, 0: 6, 8: 4, 7: 3, 6: 2, 5: 1, 4: 1, 3: 1, 2: 1, 1: 1}


@pytest.mark.parametrize("label", [int, str, float])
def test_counts_with_unsorted_labels_are_sorted_or_refused(label):
    counts = pd.Series(BY_VALUE).rename(label)
    truth = bac.exact_odds(shoe=[6, 1, 1, 1, 1, 1, 2, 3, 4, 5]).banker
    assert bac.exact_odds(shoe=counts).banker == truth
    for given_as in (pd.DataFrame([counts]), counts.sort_index()):
        assert bac.odds_of_shoes(given_as).banker.tolist() == pytest.approx([float(truth)])
    for given_as in (counts, [counts]):
        with pytest.raises(bac.BaccaratError, match="sort by them"):
            bac.odds_of_shoes(given_as)


@pytest.mark.parametrize("label", [int, str, float])
def test_so_are_the_value_counts_of_a_data_frame(label):
    counts = pd.DataFrame({"value": map(label, Counter(BY_VALUE).elements())}).value_counts()
    truth = bac.exact_odds(shoe=[6, 1, 1, 1, 1, 1, 2, 3, 4, 5]).banker
    assert bac.exact_odds(shoe=counts).banker == truth
    assert bac.odds_of_shoes(counts.sort_index()).banker[0] == pytest.approx(float(truth))
    with pytest.raises(bac.BaccaratError, match="sort by them"):
        bac.odds_of_shoes(counts)


WORDS = ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


@pytest.mark.parametrize(
    "labels",
    [
        *(["A", *range(2, 11)], range(1, 11), [0, *range(9)], WORDS),
        *([f"x{n}" for n in range(1, 11)], [0, -1, *range(2, 10)], [*range(9), ">=9"]),
    ],
)
def test_labels_that_are_not_the_ten_values_are_an_error(labels):
    counts = pd.Series([4] * 9 + [16], index=labels)
    for given_as in (counts, [counts], pd.DataFrame([counts.tolist()], columns=labels)):
        with pytest.raises(bac.BaccaratError, match="Label counts by value"):
            bac.odds_of_shoes(given_as)
    with pytest.raises(bac.BaccaratError, match="Label counts by value"):
        bac.exact_odds(shoe=counts)


@pytest.mark.parametrize("start", ["v", "value ", "shoe1_"])
def test_a_label_gives_the_value_that_it_ends_with(start):
    counts = {f"{start}{value}": count for value, count in BY_VALUE.items()}
    odds = bac.exact_odds(shoe=counts)
    assert odds.shoe == (6, 1, 1, 1, 1, 1, 2, 3, 4, 5)
    assert bac.odds_of_shoes(pd.DataFrame([counts])).tie[0] == pytest.approx(float(odds.tie))


def test_the_kits_own_columns_of_unseen_cards_are_read_by_their_labels():
    rounds = bac.edges_through_shoes(1, seed=1).head(3)
    aces_first = rounds[[f"unseen_{value % 10}" for value in range(1, 11)]]
    counts = rounds[[f"unseen_{value}" for value in range(10)]].to_numpy()
    assert (bac.odds_of_shoes(aces_first).to_numpy() == bac.odds_of_shoes(counts).to_numpy()).all()
    assert bac.exact_odds(shoe=aces_first.iloc[0]).shoe == tuple(counts[0])


def test_counts_from_dealt_shoes_keep_their_game():
    rounds = bac.edges_through_shoes(1, bac.Rules(cut_card=14, naturals=[9]), seed=1)
    counts, ties = rounds.filter(like="unseen_"), (1 - rounds.edge_tie) / 9
    assert bac.odds_of_shoes(counts).tie.tolist() == pytest.approx(ties.tolist())
    assert bac.odds_of_shoes(counts, bac.Rules()).tie[0] == pytest.approx(0.095, abs=0.001)
    joined = rounds.join(bac.odds_of_shoes(rounds))
    assert bac.odds_of_shoes(joined).tie.tolist() == pytest.approx(ties.tolist())
