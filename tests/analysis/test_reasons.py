"""Each reason is read back, and every part of it is checked against the figures."""

import html
import math
import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import baccarat_edu as bac
from baccarat_edu.analysis.decisions import banker_decisions, player_decisions, window
from tests.analysis.naive_choices import CELLS, edited_rules, rounds

TOTALS = r"(\d(?:(?:, | or | to )\d)*)"


def totals_after(words, reason):
    found = re.search(words + TOTALS, reason)
    digits = [int(digit) for digit in re.findall(r"\d", found[1])] if found else []
    return set(range(digits[0], digits[1] + 1) if found and " to " in found[1] else digits)


def assert_true(decision):
    reason = decision.reason
    if not decision.reached:
        assert "never" in reason
        return
    rows = window(decision)
    helped = {each.total for each in rows if each.draw > each.stand}
    hurt = {each.total for each in rows if each.draw < each.stand}
    assert totals_after("holds ", reason) == set(decision.holding)
    other = "Banker" if decision.hand == "player" else "Player"

    def said_of(verb):
        if re.search(rf"{verb} \w+'s \d in every case", reason):
            return set(decision.holding)
        return totals_after(rf"{verb} (?:\w+'s \d )?if {other} holds ", reason)

    assert said_of("(?:hurts|risks a sure (?:win or tie|win|tie))") == hurt
    if "certain to lose" in reason:
        assert decision.stand.lose == 1 and not hurt
    else:
        assert said_of("helps") == helped
    is_partial = helped | hurt < set(decision.holding) and bool(helped) != bool(hurt)
    assert ("no difference" in reason) == (is_partial and "certain to lose" not in reason)
    if said := re.search("risks a sure ([a-z ]+) if", reason):
        results = {"win" if decision.total > held else "tie" for held in hurt}
        assert max(hurt) <= decision.total and set(said[1].split(" or ")) == results
    if sizes := dict(re.findall(r"the (help|harm) \(([\d.]+)\)", reason)):
        assert float(sizes["help"]) - float(sizes["harm"]) == pytest.approx(decision.gain, abs=1e-3)
        assert sizes["help"] != sizes["harm"]
        assert next(iter(sizes)) == ("help" if decision.gain > 0 else "harm")
        assert ("slightly larger" in reason) == (abs(decision.gain) < Fraction(1, 100))
    assert ("drawing is better" in reason) == (decision.gain > 0)
    assert ("standing is better" in reason) == (decision.gain < 0)
    worse = decision.gain < 0 if decision.draws else decision.gain > 0
    rule = "draw" if decision.draws else "stand"
    assert re.findall(r"although the rule is to (\w+)", reason) == ([rule] if worse else [])
    assert ("On average" in reason) == bool(helped and hurt)
    assert reason.count(". ") == 2
    assert "against" not in reason  # that word is for the third card


def every_decision(rules):
    return [*banker_decisions(rules).values(), *player_decisions(rules).values()]


@pytest.mark.parametrize(
    "rules", [bac.Rules(), bac.Rules(1), bac.Rules(math.inf), bac.Rules.named("disputed")], ids=repr
)
def test_every_reason_is_true(rules):
    for decision in every_decision(rules):
        assert_true(decision)


@settings(max_examples=12)
@given(edited_rules)
def test_every_reason_is_true_under_any_rules(rules):
    for decision in every_decision(rules):
        assert_true(decision)


def test_the_picture_explains_a_worse_move_that_wins_more_often():
    for decision in every_decision(bac.Rules()):
        moves = {"Standing": decision.stand, "Drawing": decision.draw}
        worse, better = sorted(moves, key=lambda name: moves[name].value)
        extra_wins = moves[worse].win - moves[better].win
        said = re.findall(r"(\w+) wins more often", decision._repr_html_())
        assert said == [worse] * (extra_wins > 0)
        assert moves[worse].lose - moves[better].lose > extra_wins


def test_the_reason_for_three_against_an_eight():
    assert bac.banker_decision(3, 8).reason == (
        "Player now holds 8, 9, 0, 1, 2 or 3. A card helps Banker's 3 if Player holds 8, 9 or 3, "
        "but risks a sure win if Player holds 0, 1 or 2. On average the harm (0.104) is "
        "slightly larger than the help (0.103), so standing is better."
    )


def test_a_breakdown_adds_up_exactly():
    for decision in every_decision(bac.Rules()):
        rows = decision.breakdown()
        assert list(rows.columns) == ["chance", "stand", "draw"]
        assert rows.chance.to_dict() == decision.holding
        assert sum(rows.chance * rows.stand) == decision.stand.value
        assert (rows.chance * rows.draw).sum() == decision.draw.value


@settings(max_examples=10)
@given(edited_rules, st.sampled_from(CELLS), st.integers(0, 7))
def test_a_row_agrees_with_naive_counting(rules, cell, start):
    total, third = cell
    rules = rules.with_player(start, draws=third is not None)
    row = bac.banker_decision(*cell, rules).breakdown().loc[(start + (third or 0)) % 10]
    fifths = range(10) if third is None else [third]
    for column, move in [("stand", lambda *_: False), ("draw", lambda *_: True)]:
        winners, _ = rounds(rules.decks, [start], [total], fifths, rules.player_draws, move)
        assert row[column] == Fraction(winners["banker"] - winners["player"], winners.total())


def test_a_breakdown_plots_and_rounds():
    from matplotlib.figure import Figure

    rows = bac.banker_decision(3, 8).breakdown()
    assert len(rows.plot.bar(ax=Figure().subplots()).patches) == 18
    line = (rows.chance * rows.stand).plot(ax=Figure().subplots()).lines[0]
    assert sum(line.get_ydata()) == pytest.approx(0.0658075)
    assert rows.round(2).loc[8].tolist() == [0.24, -1, -0.77]


OTHER_GAMES = [
    bac.Rules(naturals=[9]),
    bac.Rules(1, naturals=[]),
    bac.Rules(ranks="A 2 3 4 5 6 7 8 9 J Q K"),
    bac.Rules(1, ranks="2 4 6 8 K", naturals=[9]),
    bac.Rules(1, ranks="3 5"),
    bac.Rules(math.inf, ranks="K"),
]


@pytest.mark.parametrize("rules", OTHER_GAMES, ids=repr)
def test_reasons_and_pictures_hold_with_other_naturals_and_ranks(rules):
    for decision in every_decision(rules):
        assert_true(decision)
        assert html.escape(decision.reason) in decision._repr_html_()
    widget = bac.why(rules)
    reached = sum(each.reached for each in banker_decisions(rules).values())
    assert widget.map()._repr_html_().count("never") == 88 - reached


def test_player_may_stand_on_an_eight_that_is_no_natural():
    reason = bac.banker_decision(7, None, bac.Rules(naturals=[9])).reason
    assert reason.startswith("Player stood, so holds 6, 7 or 8. A card helps Banker's 7")


def test_neither_move_is_called_better_when_they_are_equal():
    decision = bac.banker_decision(0, 0, bac.Rules(ranks="Q K"))
    assert decision.verdict.startswith("Standing and drawing are worth the same")
