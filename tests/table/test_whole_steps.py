"""An action happens whole or not at all, and an earlier state never changes."""

import copy
import itertools
import pickle
import sys

import pytest

import baccarat_edu as bac
from baccarat_edu.table.saved import dumps, loads
from baccarat_edu.table.table import restore, state_of, table_from

BANKER_WINS = "2 9 3 K"


def busy_table(cut_card=35):
    """With the cut card this deep, its next deal ends the shoe."""
    rules = bac.Rules(decks=1, cut_card=cut_card)
    table = bac.Table(seed=1, rules=rules, bettors=["Ada", "Ben"], side_bets="player-pair")
    table.bet("banker", 2, bettor="Ada")
    table.bet("tie", 1, bettor="Ben")
    table.deal(BANKER_WINS)
    table.bet("player-pair", 1, bettor="Ada")
    table.bet("player", 3, bettor="Ben")
    return table


def interrupted(act, table, lines):
    """Whether `act` was still running when Ctrl-C came, after so many lines of the table's code."""
    left = itertools.count(lines, -1)

    def trace(frame, event, _):
        if event == "line" and next(left) == 0:
            raise KeyboardInterrupt
        name = frame.f_globals.get("__name__", "")
        watched = name.startswith(("baccarat_edu.table", "baccarat_edu.game.shoe"))
        return trace if watched and frame.f_code.co_name != "shuffled" else None

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        act(table)
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(before)
    return False


@pytest.mark.parametrize(
    "act",
    [
        bac.Table.deal,
        lambda table: table.deal("7 7 Q Q"),
        lambda table: table.bet("tie", 1, bettor="Ada"),
        bac.Table.cancel,
        bac.Table.repeat,
        lambda table: table.start_again("Ben"),
        lambda table: setattr(table, "limits", "vip-low"),
        lambda table: restore(table, state_of(bac.Table(seed=2))),
    ],
)
@pytest.mark.parametrize("cut_card", [None, 35])
def test_ctrl_c_at_any_line_leaves_the_old_table_or_the_new(act, cut_card):
    start = state_of(busy_table(cut_card))
    before, whole = dumps(start), table_from(start)
    act(whole)
    after, seen = dumps(state_of(whole)), set()
    for lines in itertools.count():
        table = table_from(start)
        stopped = interrupted(act, table, lines)
        seen.add(left := dumps(state_of(table)))
        if left == before:
            act(table)
            assert dumps(state_of(table)) == after
        if not stopped:
            break
    assert seen == {before, after} and before != after
    assert dumps(loads(after.encode(), "saved")) == after


def play(table, rounds=12):
    for _ in range(rounds):
        table.bet("tie", 1, bettor="Ada")
        table.deal()
    return table.history()


@pytest.mark.parametrize(
    "copier", [copy.copy, copy.deepcopy, lambda t: pickle.loads(pickle.dumps(t))]
)
def test_a_copy_goes_on_with_the_same_cards_and_its_own_money(copier):
    table = busy_table()
    twin = copier(table)
    ahead = play(twin)
    assert len(table.history()) == 1
    assert play(table).equals(ahead)


def test_a_restored_state_undoes_all_that_came_after_it():
    table = busy_table()
    ada, kept, text = table.bettors["Ada"], state_of(table), dumps(state_of(table))
    balance = ada.balance
    play(table)
    later = state_of(table)
    later_text = dumps(later)
    restore(table, kept)
    assert (dumps(state_of(table)), ada.balance) == (text, balance)
    table.deal("7 7 Q Q")
    assert (dumps(later), state_of(table).wins) == (later_text, {"banker": 1, "tie": 1})


def test_one_short_bettor_is_left_out_and_keeps_their_bets():
    table = bac.Table(bettors={"Ada": 50, "Ben": 3})
    for name in table.bettors:
        table.bet("tie", 2, bettor=name)
    table.deal(BANKER_WINS)
    table.bet("player", 1, bettor="Ben")
    with pytest.raises(bac.BaccaratError, match="cannot all be repeated"):
        table.repeat()
    repeated, left_out = state_of(table).after_repeat()
    restore(table, repeated)
    assert left_out == {
        "Ben": "The bets come to 2.00, which is more than Ben's balance of 0.00 and the bets on "
        "the table. Bet less."
    }
    assert [who.bets for who in table.bettors.values()] == [{"tie": 2}, {"player": 1}]
