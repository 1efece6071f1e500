import math
from fractions import Fraction

import pandas as pd
import pytest

import baccarat_edu as bac
from baccarat_edu.table.saved import dumps
from baccarat_edu.table.table import state_of

BANKER_WINS, PLAYER_WINS, TIE = "2 9 3 K", "9 2 K 3", "7 7 K K"


@pytest.mark.parametrize(
    ("limits", "least", "most"),
    [
        ("white-low", Fraction(1, 10), 5),
        ("white-high", Fraction(1, 2), 20),
        ("vip-low", 10, 200),
        ("vip-average", 25, 500),
        ("vip-high", 50, 1000),
    ],
)
def test_the_five_limits(limits, least, most):
    table = bac.Table(limits)
    assert (table.limits.minimum, table.limits.maximum, table.balance) == (least, most, 20 * most)


@pytest.mark.parametrize(
    ("cards", "gain"), [(BANKER_WINS, "-1.905"), (PLAYER_WINS, "-0.1"), (TIE, 8)]
)
def test_every_box_is_settled_exactly(cards, gain):
    table = bac.Table()
    for bet, stake in {"banker": 0.1, "player": 1, "tie": 1}.items():
        table.bet(bet, stake)
    assert table.balance == Fraction("97.9")
    table.deal(cards)
    assert (table.balance, table.bets) == (100 + Fraction(gain), {})


@pytest.mark.parametrize(
    ("rules", "bet", "cards", "words"),
    [
        (bac.Rules(), "banker", BANKER_WINS, "wins 1.00 × 1 − 0.05 (5% commission) = +0.95"),
        (bac.Rules(), "banker", PLAYER_WINS, "loses its stake: −1.00"),
        (bac.Rules(), "tie", TIE, "wins 1.00 × 8 = +8.00"),
        (
            bac.Rules(player_commission="2%"),
            "player",
            PLAYER_WINS,
            "wins 1.00 × 1 − 0.02 (2% commission) = +0.98",
        ),
        (
            bac.Rules(special_payout=(9, None, 2)),
            "banker",
            BANKER_WINS,
            "wins 1.00 × 2 = +2.00 (this win has a special rule)",
        ),
        (
            bac.Rules(special_payout=(9, None, "19/20")),
            "banker",
            BANKER_WINS,
            "wins 1.00 × 0.95 = +0.95 (this win has a special rule)",
        ),
        (
            bac.Rules(special_payout=(9, 3, 2), banker_commission=0),
            "banker",
            BANKER_WINS,
            "wins 1.00 × 1 = +1.00",
        ),
    ],
)
def test_commission_is_taken_only_from_an_ordinary_win(rules, bet, cards, words):
    table = bac.Table(rules=rules)
    table.bet(bet, 1)
    dealt = table.deal(cards)
    assert state_of(table).rounds[-1].settlements[0].arithmetic(dealt) == words


def test_a_box_that_meets_the_minimum_takes_any_more():
    table = bac.Table()
    table.bet("tie", "0.10", sector=4)
    table.bet("tie", "0.01")
    assert (table.bets, table.bettors["You"].sector) == ({"tie": Fraction("0.11")}, 4)


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda table: table.bet("tie", "0.05"), "minimum of 0.10"),
        (lambda table: table.bet("banker", 2), "already holds 4.00.*Add 1.00 at most"),
        (lambda table: table.bet("player", 6), "6.00 on Player is over.*Bet 5.00 or less"),
        (lambda table: table.bet("player", 3), "your balance of 2.00. Bet less, or cancel"),
        (lambda table: table.bet("player", 1, sector=3), "sector 2"),
        (lambda table: table.bet("player", 1, sector=7), "no sector 7"),
        (lambda table: table.bet("player", math.nan), "nan"),
        (lambda table: table.bet("dealer", 1), "no bet called 'dealer'"),
        (lambda table: table.bet("dragon-7", 1), "side_bets="),
        (lambda table: table.bet("tie", 1, bettor="Zed"), "Nobody called 'Zed'"),
        (lambda table: table.repeat(), "nothing to repeat: no round has been dealt yet"),
        (lambda table: table.deal("K 2 3 A"), "no card left"),
        (lambda table: table.deal("K 2 3 X"), "not a card"),
        (lambda table: setattr(table, "limits", "gold"), "no table of limits"),
    ],
)
@pytest.mark.parametrize("cut_card", [None, 14])
def test_an_error_changes_nothing(act, cause, cut_card):
    table = bac.Table(bankroll=6, seed=1, rules=bac.Rules(cut_card=cut_card))
    table.bet("banker", 4, sector=2)
    before = dumps(state_of(table))
    with pytest.raises(bac.BaccaratError, match=cause):
        act(table)
    assert dumps(state_of(table)) == before


@pytest.mark.parametrize(
    ("bankroll", "placed", "lose", "advice"),
    [
        (4, 0, False, "4.00. Bet less.$"),
        (4, 4, False, "0.00. Deal, or cancel the bets.$"),
        ("4.05", 4, False, "0.05. Deal, or cancel the bets.$"),
        ("4.05", 4, True, "0.05. Start again.$"),
    ],
)
def test_the_advice_for_too_low_a_balance_fits_what_is_left(bankroll, placed, lose, advice):
    table = bac.Table(bankroll=bankroll, seed=1)
    if placed:
        table.bet("banker", placed)
    if lose:
        table.deal(PLAYER_WINS)
    with pytest.raises(bac.BaccaratError, match=advice):
        table.bet("tie", 5)


def test_choosing_the_same_limits_keeps_the_bets():
    table = bac.Table("white-low", seed=1)
    table.bet("tie", 1)
    table.limits = "white-low"
    assert table.bets == {"tie": 1}


def test_a_typed_card_leaves_the_shoe_with_its_own_suit():
    table = bac.Table(rules=bac.Rules(decks=1, cut_card=14), seed=1)
    typed = bac.cards("9♠ 9♥ 8♦ 8♣")
    table.bet("tie", 1)
    table.deal([*typed, *bac.cards("K♠ K♥")])
    left = set(state_of(table).shoe.unseen_cards())
    assert left.isdisjoint(typed) and left >= set(bac.cards("9♦ 9♣ 8♠ 8♥"))


def test_a_deal_needs_a_bet_and_a_failed_one_uses_no_cards():
    table = bac.Table(seed=1)
    with pytest.raises(bac.BaccaratError, match="no bet"):
        table.deal()
    table.bet("tie", 1)
    assert table.deal() == bac.deal(seed=1)


def test_repeat_replaces_the_bets_with_all_of_the_last_or_none():
    table = bac.Table(bankroll=10)
    table.bet("player", 2, sector=5)
    table.bet("tie", 2)
    table.deal(BANKER_WINS)
    table.bet("banker", 5, sector=1)
    table.repeat()
    assert (table.bets, table.bettors["You"].sector) == ({"player": 2, "tie": 2}, 5)
    table.deal(BANKER_WINS)
    table.bet("banker", 1)
    with pytest.raises(bac.BaccaratError, match="cannot all be repeated"):
        table.repeat()
    assert table.bets == {"banker": 1}


def test_starting_again_fills_the_balance_and_keeps_the_record():
    table = bac.Table(bankroll=5)
    table.bet("tie", 5)
    table.deal(BANKER_WINS)
    table.start_again()
    assert (table.balance, table.bettors["You"].gain, len(table.history())) == (5, -5, 1)


def test_the_history_sets_gain_against_expectation():
    table = bac.Table(side_bets=["player-pair"])
    assert table.history().empty
    table.bet("player-pair", 2)
    table.deal("4 9 4 K")
    row = table.history().iloc[0]
    assert (row.winner, row.player_cards, row.gain, row.balance) == ("banker", "4 4", 22, 122)
    assert row.expected == pytest.approx(2 * (12 * 23 / 311 - 1))


def test_odds_through_a_shoe_come_from_the_unseen_cards():
    table = bac.Table(seed=1, rules=bac.Rules(decks=1, cut_card=14))
    seen = [state_of(table).shoe.order[0]]
    table.bet("tie", 1)
    seen += table.deal().cards
    left = [(16 if v == 0 else 4) - sum(card.value == v for card in seen) for v in range(10)]
    assert table.odds().counts == bac.exact_odds(shoe=left).counts


def test_fourteen_bettors_have_their_own_money_and_no_sector_thirteen():
    table = bac.Table(bettors={f"N{number}": number for number in range(1, 15)})
    assert [who.sector for who in table.bettors.values()] == [*range(1, 13), 14, 15]
    table.bet("tie", 1, bettor="N14")
    table.deal(TIE)
    assert (table.bettors["N14"].balance, table.bettors["N13"].balance) == (22, 13)
    with pytest.raises(bac.BaccaratError, match="Whose"):
        _ = table.balance
    with pytest.raises(bac.BaccaratError, match="sits at sector 1"):
        table.bet("tie", 1, sector=2, bettor="N1")


@pytest.mark.parametrize(
    ("bettors", "cause"),
    [([], "1 to 14"), (list("abcdefghijklmno"), "not 15"), (["A", "A"], "Two"), ("Ada", "list")],
)
def test_bad_seating_is_an_error(bettors, cause):
    with pytest.raises(bac.BaccaratError, match=cause):
        bac.Table(bettors=bettors)


def test_a_name_stays_text_in_html_and_csv(tmp_path):
    table = bac.Table(bettors=["<img src=x>", "=1+1"])
    table.bet("tie", 1, bettor="=1+1")
    table.deal()
    table.export(tmp_path / "rounds.csv")
    assert "&lt;img src=x&gt;" in table._repr_html_()
    cells = (tmp_path / "rounds.csv").read_text("utf-8-sig").replace("\n", ",").split(",")
    assert "gain: =1+1" in cells
    assert not [cell for cell in cells if cell.startswith("=")]


def test_bettors_may_come_from_pandas():
    assert bac.Table(bettors=pd.Series({"Ada": 50})).balance == 50
    assert list(bac.Table(bettors=pd.Series(["Ada", "Ben"])).bettors) == ["Ada", "Ben"]


@pytest.mark.parametrize(("write", "name"), [("export", "a.xlsx"), ("save", "a.CSV")])
def test_a_name_that_promises_another_format_is_an_error(tmp_path, write, name):
    with pytest.raises(bac.BaccaratError, match="End the name in"):
        getattr(bac.Table(), write)(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_the_exported_balances_add_up_across_a_fresh_start(tmp_path):
    table = bac.Table(bettors={"Ada": 5, "Ben": 9})
    for _ in range(3):
        table.bet("tie", 4, bettor="Ada")
        table.deal(BANKER_WINS)
        table.start_again("Ada")
    table.export(tmp_path / "rounds.csv")
    rows = pd.read_csv(tmp_path / "rounds.csv")
    assert (list(rows["added: Ada"]), list(rows["added: Ben"])) == ([0, 4, 4], [0, 0, 0])
    assert (5 + (rows["gain: Ada"] + rows["added: Ada"]).cumsum()).equals(rows["balance: Ada"])


@pytest.mark.parametrize("write", ["save", "export"])
@pytest.mark.parametrize("content", [b'{"cells": []}', b"name,mark\nAda,9\n", b"\x89PNG\0\xff"])
def test_only_a_file_of_the_same_kind_is_replaced(tmp_path, write, content):
    path, write = tmp_path / "work", getattr(bac.Table(), write)
    path.write_bytes(content)
    for target in (path, tmp_path):
        with pytest.raises(bac.BaccaratError, match="left as it is"):
            write(target)
    assert path.read_bytes() == content
    path.write_bytes(b"")
    write(path)
    write(path)
    assert path.stat().st_size


def test_side_bets_may_be_none_or_one_name():
    assert bac.Table(side_bets=None).side_bets == ()
    assert bac.Table(side_bets="Dragon 7").side_bets == ("dragon-7",)


@pytest.mark.parametrize("odd", [5.5, True, [None], {"a": "b"}, b"x", object(), pd.Series([1, 2])])
def test_an_odd_argument_is_a_clear_error(odd):
    table = bac.Table()
    calls = [
        *(lambda name=name: bac.Table(**{name: odd}) for name in ("limits", "rules", "side_bets")),
        lambda: bac.Table(seed=odd),
        lambda: bac.Table(bettors=odd),
        lambda: table.bet(odd, 1),
        lambda: table.bet("tie", 1, odd),
        *(lambda act=act: act(odd) for act in (table.cancel, table.repeat, table.start_again)),
        *(lambda act=act: act(odd) for act in (table.save, table.export, table.load)),
    ]
    for call in calls:
        with pytest.raises(bac.BaccaratError):
            call()


def test_float_error_does_not_pass_a_limit():
    table = bac.Table()
    table.bet("banker", 0.1 + 0.2)
    table.bet("banker", 4.7)
    table.bet("player", 1 - 0.9)
    assert table.bets == {"banker": 5, "player": Fraction(1, 10)}


@pytest.mark.parametrize("bankroll", [100 * 1.1, 100 / 3, 12.3456789])
def test_a_balance_equals_the_float_that_it_came_from(bankroll):
    assert bac.Table(bankroll=bankroll).balance == bankroll


def test_a_balance_reaches_a_computed_target():
    assert bac.Table(bankroll=110).balance >= 100 * 1.1


def test_staking_a_share_of_the_balance_keeps_it_short():
    table = bac.Table(seed=1)
    for _ in range(200):
        table.bet("banker", table.balance * 0.02)
        table.deal()
    assert table.balance.denominator < 10**25


@pytest.mark.parametrize("name", ["bankroll", "limit"])
def test_a_setting_that_would_do_nothing_is_an_error(name):
    with pytest.raises(AttributeError, match=name):
        setattr(bac.Table(), name, 500)


@pytest.mark.parametrize("name", [" ", "x" * 101])
def test_a_blank_or_long_name_is_an_error(name):
    with pytest.raises(bac.BaccaratError, match="1 to 100 characters"):
        bac.Table(bettors=[name])
