"""The stop button, pressed while a widget is at work."""

import pytest

import baccarat_edu as bac
from baccarat_edu.widgets import table_state


def stop(*_):
    raise KeyboardInterrupt


def assert_stopped(widget):
    assert widget.state["answered"] == "t1" and "You stopped" in widget.state["error"]


def test_explore_keeps_its_controls_with_its_result():
    explorer = bac.explore(lambda n=1: stop() if n == 3 else f"n is {n}", n=[1, 2, 3])
    explorer._act("move", "t1", indexes=[2])
    assert_stopped(explorer)
    assert explorer.state["indexes"] == [0] and "n is 1" in explorer.state["html"]
    explorer._act("move", "t2", indexes=[1])
    assert repr(explorer) == "Explore, at n = 2\nn is 2"


def test_the_laboratory_keeps_its_rules():
    slow = bac.Bet("slow", lambda r: stop() if r.rules.decks == 8 else 0)
    bench = bac.laboratory(bets=[slow])._workbench
    bench._act("set", "t1", name="decks", text="8")
    assert_stopped(bench)
    assert (bench.rules, bench.state["settings"]["decks"]) == (bac.Rules(), "6")


def test_the_table_keeps_its_bets_and_deals_later():
    stops = []
    slow = bac.Bet("slow", lambda r: stop() if stops else 0)
    felt = bac.play(bac.Table(seed=1, side_bets=[slow]))
    felt.table.bet("slow", 1)
    stops.append(True)
    felt._act("deal", "t1")
    assert_stopped(felt)
    assert len(felt.table.history()) == 0
    stops.clear()
    felt._act("deal", "t2")
    assert felt.rounds["last"] and felt.state["error"] == ""


def test_a_table_that_is_stopped_while_it_draws_catches_up(monkeypatch):
    felt = bac.play(bac.Table(seed=1))
    felt._act("bet", bet="player", sector=1, chip=None)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(table_state, "statistics", stop)
        felt.table.deal()
    assert felt.rounds["last"] is None
    felt._act("cancel")
    assert felt.rounds["last"]


def test_a_deal_that_finished_is_not_said_to_be_stopped(monkeypatch):
    felt = bac.play(bac.Table(seed=1))
    felt._act("bet", bet="player", sector=1, chip=None)
    monkeypatch.setattr(table_state, "statistics", lambda _: stop(monkeypatch.undo()))
    felt._act("deal", "t1")
    assert (felt.state["answered"], felt.state["error"]) == ("t1", "")
    assert felt.rounds["last"]
