"""Any value of any argument is accepted, or gets a BaccaratError."""

import inspect
import itertools
import math
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import baccarat_edu as bac

ODD_VALUES = [
    *(None, True, -1, 0, 5, 2.5, math.nan, math.inf, 10**500, Fraction(1, 10**500), 1j),
    *(Decimal("NaN"), Decimal("sNaN"), Decimal("Infinity"), np.int64(3), np.True_, pd.NA),
    *("", "8%", "six", "²", b"8", ..., object(), int, range(10**12)),
    *([], [None], [[1, 2]], [10**500], (1, 2, 3), {}, {1: 2}, {"tie": None}, {9}),
    *(np.array(6), np.array([6, 8]), np.ones((2, 2)), pd.Series([6, 8]), pd.DataFrame({"a": [1]})),
]
SMALL = bac.Rules(decks=1, ranks="A 4")
ODDS = bac.exact_odds(SMALL)


def is_tie(r):
    return r.winner == "tie"


CALLS = [
    (bac.Rules, {}),
    (bac.Rules.named, {"name": "ez"}),
    (SMALL.player_draws, {"total": 5}),
    (SMALL.banker_draws, {"total": 3, "player_third": 8}),
    (SMALL.with_player, {"total": 5, "draws": True}),
    (SMALL.with_banker, {"total": 3, "player_third": 8, "draws": True}),
    (bac.Card, {"rank": "K"}),
    (bac.cards, {"typed": "K"}),
    (bac.total, {"hand": "K"}),
    (bac.deal, {}),
    (bac.Bet, {"name": "mine", "gain": is_tie}),
    (bac.Bet.named, {"name": "lucky-6"}),
    (bac.Bet.named, {"name": "big"}),
    (bac.exact_odds, {}),
    (ODDS.probability, {"event": is_tie}),
    (ODDS.distribution, {"quantity": "tie"}),
    (ODDS.expectation, {"quantity": "tie"}),
    (ODDS.house_edge, {"bet": "tie"}),
    (ODDS.variance, {"bet": "tie"}),
    (ODDS.outcomes, {}),
    (bac.banker_decision, {"total": 3, "player_third": 8}),
    (bac.player_decision, {"total": 5}),
    (bac.compare, {"first": SMALL, "second": SMALL}),
    (bac.formula, {"what": "tie", "rules": SMALL}),
    (bac.chemin_de_fer, {}),
]


@pytest.mark.parametrize(
    ("call", "usual", "name"),
    [
        pytest.param(call, usual, name, id=f"{call.__name__}-{name}")
        for call, usual in CALLS
        for name in inspect.signature(call).parameters
    ],
)
def test_no_value_gives_a_raw_error(call, usual, name):
    # A class is a function, and its own error in a question is the user's to see.
    is_question = name in ("event", "quantity", "bet", "given", "what")
    for value in [*ODD_VALUES, itertools.count()]:
        if not (is_question and value is int):
            with suppress(bac.BaccaratError):
                repr(call(**usual | {name: value}))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"tie_pays": "8%"}, "such as 8 for 8:1"),
        ({"special_payout": (6, None, "50%")}, "such as 8 for 8:1"),
        ({"player_draws_on": 5}, r"must be a list, such as \[0, 1, 2"),
        ({"decks": pd.Series([6, 8])}, "whole number"),
        ({"naturals": [7, 8, 9]}, "from 8 to 9"),
        ({"naturals": 9}, r"\[9\]"),
        ({"ranks": "A A 2"}, "each rank of a deck once"),
        ({"ranks": "Ah 2"}, "no suit"),
        ({"ranks": ""}, "each rank"),
        ({"ranks": "K", "decks": 1}, "Add a deck"),
        ({"ranks": "A 2 3", "decks": 2, "cut_card": 14}, "too small for a cut card"),
        ({"tie_returns_stake": "False"}, "True or False"),
    ],
)
def test_the_error_names_the_cause(settings, words):
    with pytest.raises(bac.BaccaratError, match=words):
        bac.Rules(**settings)


def test_settings_as_people_type_them():
    assert bac.Rules(tie_pays="9:1") == bac.Rules(tie_pays=np.int64(9)) == bac.Rules(tie_pays="9/1")
    assert bac.Rules(tie_pays="17:2").tie_pays == Fraction(17, 2)
    assert bac.Rules(ranks=["k", 2, "T"]).ranks == ("2", "10", "K")
    assert bac.Rules(naturals=np.array([9, 8]), tie_returns_stake=np.True_) == bac.Rules()
    assert "frozenset" not in str(inspect.signature(bac.Rules))


def test_chemin_de_fer_says_that_it_takes_no_rules():
    with pytest.raises(bac.BaccaratError, match=r"decks.* a whole number .* not Rules"):
        bac.chemin_de_fer(bac.Rules(naturals=[9]))


@pytest.mark.parametrize(
    "forgetful",
    [lambda r: 5 if r.player_third > 7 else -1, lambda r: r.player_cards[2].value],
    ids=["None", "index"],
)
@pytest.mark.parametrize(
    "ask",
    [
        lambda f: bac.exact_odds().distribution(f),
        lambda f: bac.exact_odds().tree(level=f),
        lambda f: bac.exact_odds().house_edge(f),
        lambda f: bac.flat_bets(10, bac.Bet("mine", f)),
    ],
    ids=["distribution", "tree", "house edge", "flat bets"],
)
def test_a_missing_third_card_is_explained_once(ask, forgetful):
    with pytest.raises((TypeError, IndexError, bac.BaccaratError)) as raised:
        ask(forgetful)
    ours = isinstance(raised.value, bac.BaccaratError)
    shown = raised.value._render_traceback_() if ours else raised.value.__notes__
    assert "\n".join(shown).count("Check that it drew first") == 1
