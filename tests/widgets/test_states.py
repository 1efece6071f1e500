"""What the widgets send to the browser. tests/browser/ sees it drawn."""

import math
from fractions import Fraction

import pytest
from hypothesis import given, settings

import baccarat_edu as bac
from baccarat_edu.table.table import lock_of, state_of
from baccarat_edu.widgets.laboratory_state import python
from tests.strategies import edited_rules


def banker_chances(widget):
    return [Fraction(step["chances"][1]["exact"]) for step in widget.rounds["last"]["steps"]]


def test_the_chances_at_each_step_are_those_of_the_cards_so_far():
    table = bac.Table()
    table.bet("tie", 1)
    cards = table.deal("K 2 3 A 4 5").cards
    so_far = [bac.exact_odds(dealt=cards[:shown]).banker for shown in (1, 2, 3, 4, 4, 5, 5, 6, 6)]
    assert banker_chances(bac.play(table)) == so_far


def test_the_last_round_of_a_shoe_is_priced_from_that_shoe():
    table = bac.Table(seed=1, rules=bac.Rules(decks=1, cut_card=14))
    while state_of(table).shoe.number == 1:
        table.bet("tie", 1)
        left = table.odds().shoe
        first = table.deal().cards[:1]
    widget = bac.play(table)
    assert banker_chances(widget)[0] == bac.exact_odds(shoe=left, dealt=first).banker
    assert widget.rounds["shoe"]["words"].startswith("Shoe 2")
    assert widget.rounds["roads"]["title"] == "Roads of shoe 1"


def test_a_loop_in_a_cell_sends_few_states_and_ends_on_the_last():
    table = bac.Table(seed=1)
    widget, sent = bac.play(table), []
    widget.observe(sent.append, "state")
    with lock_of(table):
        for _ in range(200):
            table.bet("banker", "0.10")
            table.deal()
        waiting = widget._timer
    if waiting:
        waiting.join()
    assert widget.rounds["last"]["number"] == 200
    assert len(sent) < 100


def test_an_unexpected_error_shows_in_the_widget():
    widget = bac.play()
    widget._act("bet", nonsense=1)
    assert "Something went wrong: TypeError" in widget.state["error"]


def test_play_wants_a_table():
    with pytest.raises(bac.BaccaratError, match="Table"):
        bac.play(bac.Rules())


@settings(max_examples=15)
@given(edited_rules)
def test_the_laboratorys_python_builds_its_rules(rules):
    for each in [rules, rules.replace(decks=math.inf, tie_pays=9, special_payout=(7, 3, 0))]:
        names = {"bac": bac}
        exec(python(each), names)
        assert names["rules"] == each


@settings(max_examples=8)
@given(edited_rules)
def test_the_laboratorys_edges_are_the_engines(rules):
    for each in [rules.replace(tie_returns_stake=False), rules.replace(special_payout=(7, 3, 0))]:
        shown = [row[1] for row in bac.laboratory(each)._workbench.state["edges"][1:]]
        edges = map(bac.exact_odds(each).house_edge, ["player", "banker", "tie"])
        assert shown == [f"{edge:.4%}".replace("-", "−") for edge in edges]


def test_the_laboratory_says_which_cells_are_never_reached():
    state = bac.laboratory(bac.Rules(player_draws_on=[]))._workbench.state
    assert state["cells"]["banker-3-8"]["label"].endswith("never reached")
    assert "never reach" in state["selection"]["decision"]


@pytest.mark.parametrize(
    ("make", "words"),
    [(bac.play, "balance 100.00"), (bac.laboratory, "Tie 14.4382%"), (bac.drill, "0 of 96")],
)
def test_a_widgets_text_shows_its_state(make, words):
    bundle = make()._repr_mimebundle_()
    assert words in (bundle[0] if isinstance(bundle, tuple) else bundle)["text/plain"]


def test_the_felt_says_why_a_special_win_pays_otherwise():
    table = bac.Table(rules=bac.Rules.named("ez"))
    table.bet("banker", 1)
    table.bet("tie", 1)
    table.deal("K 2 3 A A 4")
    rounds = bac.play(table).rounds
    banker, tie = rounds["last"]["settlement"]
    assert banker.endswith("1.00 returned (this win has a special rule)")
    assert "special" not in tie and rounds["shoe"]["words"].startswith("Changed rules. 6 decks")


def test_another_shoe_is_no_change_of_rules():
    assert bac.play(bac.Table(rules=bac.Rules(8))).rounds["shoe"]["words"].startswith("8 decks")
