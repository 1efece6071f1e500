import math
import types

import pytest
from hypothesis import given

import baccarat_edu as bac
from baccarat_edu.game.rules import NAMED
from baccarat_edu.game.settings import CELLS
from tests import naive
from tests.strategies import edited_rules


def test_the_standard_rules_are_the_naive_ones():
    rules = bac.Rules()
    assert len(CELLS) == 88
    assert [rules.banker_draws(*cell) for cell in CELLS] == [
        naive.standard_banker(*cell) for cell in CELLS
    ]
    assert [total for total in range(10) if rules.player_draws(total)] == [0, 1, 2, 3, 4, 5]


def test_the_disputed_sheet_changes_thirty_cells_and_none_after_a_stand():
    changed = bac.Rules.named("disputed").banker_draws_on ^ bac.Rules().banker_draws_on
    assert len(changed) == 30
    assert all(total >= 5 and third is not None for total, third in changed)


def test_an_edit_makes_new_rules():
    rules = bac.Rules()
    edited = rules.with_banker(3, 8, draws=True).with_player(5, draws=False)
    assert (edited.banker_draws(3, 8), edited.player_draws(5)) == (True, False)
    assert rules == bac.Rules() != edited
    with pytest.raises(AttributeError):
        rules.decks = 8


@given(edited_rules)
def test_the_repr_builds_the_same_rules(rules):
    names = {"Rules": bac.Rules, "math": types.SimpleNamespace(inf=math.inf)}
    for each in [rules.replace(decks=math.inf, banker_commission="1/30"), *NAMED.values()]:
        assert eval(repr(each), names) == each


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"decks": 0}, "1 to 1,000"),
        ({"decks": 1001}, "1 to 1,000"),
        ({"decks": 2.5}, "whole number"),
        ({"cut_card": "14"}, "Leave out the quotes"),
        ({"decks": "ez"}, "Rules.named"),
        ({"banker_commission": 5}, "did you mean '5%'"),
        ({"tie_pays": -1}, "tie_pays"),
        ({"cut_card": 13}, "from 14"),
        ({"decks": 1, "cut_card": 50}, "room"),
        ({"decks": math.inf, "cut_card": 14}, "endless"),
        ({"special_payout": 7}, "special_payout"),
        ({"deck": 8}, "no setting 'deck'"),
    ],
)
def test_bad_settings_are_errors(settings, cause):
    with pytest.raises(bac.BaccaratError, match=cause):
        bac.Rules().replace(**settings)


def test_bad_cells_and_names_are_errors():
    with pytest.raises(bac.BaccaratError, match="never draw"):
        bac.Rules().with_banker(8, 3, draws=True)
    with pytest.raises(bac.BaccaratError, match=r"a card's \.value"):
        bac.Rules().banker_draws(3, bac.cards("8")[0])
    with pytest.raises(bac.BaccaratError, match="ten or face is 0"):
        bac.Rules().banker_draws(3, 10)
    with pytest.raises(bac.BaccaratError, match="Did you mean 'disputed'"):
        bac.Rules.named("dispute")


def test_the_smallest_shoes_and_the_deepest_cut():
    assert bac.exact_odds(bac.Rules(decks=2, ranks="K")).tie == 1
    assert bac.Rules(decks=2, ranks="A 2 3 4", cut_card=15).cut_card == 15
    for settings in [{"decks": 1, "ranks": "K"}, {"decks": 2, "ranks": "A 2 3 4", "cut_card": 16}]:
        with pytest.raises(bac.BaccaratError):
            bac.Rules(**settings)


@pytest.mark.parametrize(("cards", "gains"), [(2, [0, 1, 1]), (3, [1, 0, 1]), (None, [0, 0, 1])])
def test_a_special_payout_covers_its_own_total_and_cards(cards, gains):
    bet = bac.Bet.named("banker", bac.Rules(banker_commission=0, special_payout=(6, cards, 0)))
    two_card_6, three_card_6, two_card_7 = "K K K 6 K", "K K K 2 K 4", "K K K 7 K"
    assert [bet.gain(bac.deal(each)) for each in (two_card_6, three_card_6, two_card_7)] == gains


@pytest.mark.parametrize(
    ("settings", "words"),
    [({"tie_returns_stake": "1"}, "True or False"), ({"banker_commission": 1}, "mean '1%'")],
)
def test_a_setting_that_could_mean_two_things_is_an_error(settings, words):
    with pytest.raises(bac.BaccaratError, match=words):
        bac.Rules(**settings)


def test_the_edges_of_each_setting():
    typed = [bac.Rules(each).decks for each in (6.0, " 1 ", "1,000", "Inf")]
    assert typed == [6, 1, 1000, math.inf]
    for settings in [{"banker_commission": "100%"}, {"special_payout": (6, 4, 0)}, {"decks": 6.5}]:
        with pytest.raises(bac.BaccaratError):
            bac.Rules(**settings)
