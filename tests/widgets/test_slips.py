"""No action of a widget loses work, and a user's own rules and bets go through each."""

import pytest

import baccarat_edu as bac
from baccarat_edu.analysis.decisions import all_decisions
from baccarat_edu.table.saved import dumps
from baccarat_edu.table.table import state_of
from baccarat_edu.widgets import grid

CHIP = {"bet": "tie", "sector": 1, "chip": "1"}


def saved(table):
    return dumps(state_of(table)).encode()


@pytest.fixture
def felt():
    table = bac.Table(seed=1)
    table.bet("player", 5)
    table.deal("2 9 3 K")
    table.bet("banker", 2)
    return bac.play(table)


@pytest.mark.parametrize("action", ["bet", "cancel", "repeat", "limits", "start_again", "load"])
def test_undo_brings_back_the_whole_table(felt, action):
    details = {
        "bet": CHIP,
        "limits": {"name": "vip-low"},
        "start_again": {"sector": 1},
        "load": {"name": "other.json", "data": saved(bac.Table(bettors=["A", "B"]))},
    }
    before = saved(felt.table)
    felt._act(action, **details.get(action, {}))
    assert saved(felt.table) != before
    felt._act("undo")
    assert saved(felt.table) == before
    assert not felt.state["undo"]


@pytest.mark.parametrize("play_on", [lambda w: w._act("deal"), lambda w: w.table.bet("tie", 1)])
def test_undo_never_drops_a_round_or_a_cells_work(felt, play_on, tmp_path):
    felt._act("load", name="same.json", data=saved(felt.table))
    play_on(felt)
    after = saved(felt.table)
    felt._act("undo")
    assert "nothing to undo" in felt.state["note"]
    assert saved(felt.table) == after


def test_repeat_leaves_out_only_those_who_are_short():
    table = bac.Table(bettors={"Ana": 50, "Ben": 5, "Cy": 5})
    for name in table.bettors:
        table.bet("tie", 5, bettor=name)
    table.deal("2 9 3 K")
    felt = bac.play(table)
    felt._act("repeat")
    assert [who.bets for who in table.bettors.values()] == [{"tie": 5}, {}, {}]
    assert felt.state["note"].startswith("Left out of the repeat: Ben, Cy.")


def test_a_table_with_a_users_bet_loads_at_the_felt_that_offers_it(tmp_path):
    bet = bac.Bet("five cards", lambda r: 2 if r.card_count == 5 else -1)
    table = bac.Table(side_bets=[bet])
    table.bet("five cards", 1)
    data, own, other = saved(table), bac.play(bac.Table(side_bets=[bet])), bac.play()
    for felt in (own, other):
        felt._act("load", name="table.json", data=data)
    assert own.table.bets == {"five cards": 1}
    assert "five cards" in other.state["error"]


def test_play_by_these_rules_follows_a_loaded_table(tmp_path):
    laboratory = bac.laboratory(bac.Rules(decks=8))
    bench = laboratory._workbench
    bench._act("play")
    felt = laboratory.children[1]
    felt._act("load", name="table.json", data=saved(bac.Table()))
    assert bench.state["table_is_behind"]
    bench._act("play")
    assert felt.table.rules == laboratory.rules
    felt._act("bet", **CHIP)
    bench._act("play")
    assert felt.table.bets == {"tie": 1}


def test_the_laboratory_prices_searches_and_plays_a_users_bet():
    bet = bac.Bet("tie-on-7", lambda r: 45 if r.player_total == r.banker_total == 7 else -1)
    laboratory = bac.laboratory(bets=["banker", bet])
    bench = laboratory._workbench
    bench._act("search", bet="tie-on-7", goal="worst", limit=2)
    assert laboratory.rules == bac.search_rules(bet, goal="worst", most_changes=2)
    changed = [key for key, cell in bench.state["cells"].items() if cell["changed"]]
    assert list(bench.state["found"]) == changed
    edge = bac.exact_odds(laboratory.rules).house_edge(bet)
    assert bench.state["edges"][-1][:2] == ["Tie On 7", f"{edge:.4%}"]
    bench._act("play")
    assert laboratory.children[1].table.side_bets == ("tie-on-7",)


def test_rules_under_which_a_users_bet_fails_are_not_taken():
    bet = bac.Bet("odd", lambda r: None if r.banker_drew and r.banker_start == 7 else -1)
    bench = bac.laboratory(bets=[bet])._workbench
    bench._act("flip", key="banker-7-0")
    assert "'odd' was None" in bench.state["error"]
    assert bench.rules == bac.Rules()


@pytest.mark.parametrize("rules", [{"naturals": [9]}, {"ranks": "A 2 K"}, {"ranks": "K"}])
def test_the_table_the_laboratory_and_the_drill_give_one_reason(rules):
    rules, measure = bac.Rules(**rules), " This counts wins and losses, not what the bets pay."
    felt, bench = bac.play(bac.Table(rules=rules, seed=1)), bac.laboratory(rules)._workbench
    for _ in range(15):
        felt._act("bet", **CHIP)
        felt._act("deal")
        for step in felt.rounds["last"]["steps"]:
            if "lit" in step:
                bench._act("select", key=step["lit"])
                reason = all_decisions(rules)[grid.ENTRIES[step["lit"]]].reason
                assert step["why"][2].endswith(reason + measure)
                assert reason.replace("'", "&#x27;") in bench.state["selection"]["decision"]
    drill = bac.drill(rules, seed=1)
    entry = drill._entry
    drill._act("call", number=1, draws=True)
    assert drill.state["why"][1].endswith(all_decisions(rules)[entry].reason + measure)


def test_a_natural_is_its_own_reason():
    table = bac.Table()
    table.bet("tie", 1)
    table.deal("9 2 K 3")
    reasons = [step["why"] for step in bac.play(table).rounds["last"]["steps"] if "why" in step]
    assert len(reasons) == 1
    assert "natural 9" in reasons[0][0]


def test_the_drill_says_when_every_cell_is_known():
    rules = bac.Rules(ranks="A K")
    drill = bac.drill(rules, seed=1)
    while set(drill.state["mastery"].values()) != {"known"}:
        assert not drill.state["finished"]
        drill._act("call", number=drill.state["number"], draws=grid.draws(rules, drill._entry))
    assert "every move" in drill.state["finished"]


def test_a_drill_without_any_choice_says_so():
    with pytest.raises(bac.BaccaratError, match="no hand ever has a choice"):
        bac.drill(bac.Rules(ranks="4"))


def test_a_refused_repeat_quotes_the_balance_on_the_felt():
    felt = bac.play(table := bac.Table(bankroll=13))
    table.bet("tie", 4)
    table.bet("player", 3)
    table.deal("2 9 3 K")
    felt._act("repeat")
    assert "bets come to 7.00, which is more than your balance of 6.00." in felt.state["error"]


def test_start_again_says_what_the_balance_is():
    felt = bac.play(table := bac.Table())
    table.bet("player", 5)
    table.deal("9 2 K 3")
    for _ in range(2):
        felt._act("start_again", sector=1)
        assert table.balance == 105 and "105.00" in felt.state["note"]
        table.bet("tie", 1)


def test_a_long_payout_is_shown_as_a_short_decimal():
    fair = 1 / bac.exact_odds().tie - 1
    felt = bac.play(table := bac.Table(side_bets=[bac.Bet("fair", lambda r: fair)]))
    table.bet("fair", 1)
    felt._act("deal")
    assert "1.00 × ≈9.5187 =" in felt.rounds["last"]["settlement"][0]


def test_start_again_says_that_it_returned_the_bets(felt):
    felt._act("start_again", sector=1)
    assert felt.state["note"].startswith("Your balance is now 100.00. The bets were returned.")


@pytest.mark.parametrize(("widget", "line"), [(bac.why, "shoe"), (bac.drill, "score")])
def test_a_widget_that_teaches_changed_rules_says_so(widget, line):
    changed = bac.Rules().with_banker(3, 8, draws=True)
    assert widget(changed).state[line].startswith("Changed rules. ")
    assert "Changed" not in widget(bac.Rules(decks=8)).state[line]


def test_a_tiny_advantage_is_not_called_nothing():
    odds = bac.exact_odds()
    rules = bac.Rules(tie_pays=(1 - odds.tie) / odds.tie * 10_000_001 / 10_000_000)
    assert "the Tie bet gains <0.0001% of" in bac.laboratory(rules)._workbench.state["warning"]


def test_the_laboratory_names_a_bet_that_can_never_win():
    misspelt = bac.Bet("my-tie", lambda r: 8 if r.winner in {"Tie"} else -1)
    laboratory = bac.laboratory(bac.Rules(decks=1), bets=[misspelt, "perfect-pair", "dragon-7"])
    assert laboratory._workbench.state["warning"] == (
        "For the My Tie bet, the result is the same in every round. "
        "For the Perfect Pair bet, the result is the same in every round."
    )
    assert bac.laboratory()._workbench.state["warning"] == ""


@pytest.mark.parametrize(("limit", "words"), [(None, "No table is"), (2, "No table within that")])
def test_a_fruitless_search_speaks_of_a_limit_only_if_there_is_one(limit, words):
    workbench = bac.laboratory(bets=["player-pair"])._workbench
    assert workbench._on_search("player-pair", "best", limit).startswith(words)
