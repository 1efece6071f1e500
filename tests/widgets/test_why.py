import math
import re
from fractions import Fraction

import pytest
from hypothesis import given, settings

import baccarat_edu as bac
from baccarat_edu.analysis.decisions import all_decisions, flipped
from baccarat_edu.views.decisions import window_html
from baccarat_edu.widgets import grid
from tests.analysis.naive_choices import CELLS, edited_rules


def chosen(widget):
    return {
        row: [each["value"] for each in choices if each["chosen"]]
        for row, choices in widget.state["choices"].items()
    }


def test_it_opens_on_three_against_an_eight_and_its_repr_follows_the_choice():
    widget = bac.why()
    assert chosen(widget) == {"banker": [3], "third": [8], "player": []}
    assert "Banker on 3 against an 8. Player now holds 8, 9, 0, 1, 2 or 3." in repr(widget)
    widget._act("player", value=5)
    assert chosen(widget) == {"banker": [], "third": [], "player": [5]}
    assert "Player on 5. Banker holds 0 to 7" in repr(widget)
    widget._act("third", value=None)
    assert widget.decision == bac.banker_decision(3, None)


@settings(max_examples=4)
@given(edited_rules)
def test_it_shows_every_decision_of_any_rules(rules):
    widget = bac.why(rules)
    for total, third in CELLS[::5]:
        widget._act("banker", value=total)
        widget._act("third", value=third)
        decision, state = bac.banker_decision(total, third, rules), widget.state
        assert (state["error"], state["reason"]) == ("", decision.reason)
        assert bool(state["window"]) == decision.reached
        if shown := state["window"]:
            framed = {(start + shown["shift"]) % 10 for start in shown["starts"]}
            assert framed == set(decision.holding)


def test_the_map_marks_the_close_calls_and_the_worse_moves():
    shown = bac.why().map()
    rows = [line.split()[1:] for line in repr(shown).splitlines()[1:9]]
    figures = dict(zip(CELLS, (figure for row in rows for figure in row), strict=True))
    assert [cell for cell, figure in figures.items() if "!" in figure] == [(4, 1), (6, None)]
    for cell, figure in figures.items():
        number = float(figure.rstrip("!").replace("−", "-"))
        assert number == pytest.approx(bac.banker_decision(*cell).gain, abs=5e-4)
    html = shown._repr_html_()
    assert re.findall(r"dashed[^>]*>[^<]*<br>([^<]*)", html) == [
        figures[cell].rstrip("!") for cell in [(3, 8), (4, 1), (5, 4), (6, 6)]
    ]
    assert html.count(" !<br>") == 2


def test_a_line_has_a_window_of_six_for_each_card():
    html = bac.why(bac.Rules(math.inf)).line(3)._repr_html_()
    rows = [re.findall(r">([+−][\d.]+)<", row) for row in html.split("<tr")[4:]]
    assert [len(row) for row in rows] == [7] * 10
    assert rows[8] == ["−0.0117", "−0.0352", "−0.0586", "+0.0352", "+0.0549", "+0.0117", "−0.0037"]


def test_cells_that_are_never_reached_are_said_to_be():
    widget = bac.why(bac.Rules(player_draws_on=[]))
    assert "never" in widget.state["reason"]
    assert widget.map()._repr_html_().count("never") == 80
    assert widget.line(3)._repr_html_().count("never") == 10


@pytest.mark.parametrize(
    ("call", "words"),
    [(lambda: bac.why(rules=3), "rules must be Rules"), (lambda: bac.why().line(8), "from 0 to 7")],
)
def test_bad_input_is_an_error(call, words):
    with pytest.raises(bac.BaccaratError, match=words):
        call()


def test_it_opens_at_the_cell_that_is_named():
    assert bac.why(6, None).decision == bac.banker_decision(6, None)
    assert bac.why(4, 1, bac.Rules(decks=1)).decision == bac.banker_decision(
        4, 1, bac.Rules(decks=1)
    )
    with pytest.raises(bac.BaccaratError):
        bac.why(9, 8)


@pytest.mark.parametrize("cell", [(5, 4), (6, None), (5,)])
def test_a_cell_after_the_rules_is_refused(cell):
    with pytest.raises(bac.BaccaratError, match="the rules last"):
        bac.why(bac.Rules.named("disputed"), *cell)


def test_a_reason_names_its_measure_where_a_bet_may_disagree():
    def disagrees(rules, choice):
        decision = all_decisions(rules)[choice]
        kept, changed = (
            bac.exact_odds(each).expectation(decision.hand)
            for each in (rules, flipped(rules, [choice]))
        )
        return ((kept > changed) == decision.draws) != (decision.gain > 0)

    standard, ties_lose = bac.Rules(), bac.Rules(tie_returns_stake=False)
    assert not any(disagrees(standard, choice) for choice in all_decisions(standard))
    assert "bets pay" not in grid.reason(standard, (6, 7))
    assert disagrees(ties_lose, (6, 7))
    assert "not what the bets pay" in grid.reason(ties_lose, (6, 7))


def test_the_gain_row_adds_up_to_its_total():
    for cell in CELLS:
        row = window_html(bac.banker_decision(*cell)).split("<tr")[-1]
        figures = re.findall(r"[+−]\d?\.\d+", row.replace("<wbr>", ""))
        *shares, total = (Fraction(each.replace("−", "-")) for each in figures)
        assert round(sum(shares), 4) == total, cell
