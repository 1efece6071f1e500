from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import baccarat_edu as bac
from baccarat_edu.analysis.decisions import banker_decisions, player_decisions
from tests.analysis.naive_choices import (
    CELLS,
    all_ways,
    deck_values,
    edited_games,
    edited_rules,
    in_cell,
    rounds,
)


def shares(counts):
    return {key: Fraction(count, counts.total()) for key, count in counts.items() if count}


def assert_agrees(prospect, winners, own, other):
    win, tie, lose = (Fraction(winners[name], winners.total()) for name in (own, "tie", other))
    assert (prospect.win, prospect.tie, prospect.lose) == (win, tie, lose)
    assert prospect.value == win - lose


def test_three_against_an_eight():
    # Computed separately from this project, for six decks.
    decision = bac.banker_decision(3, 8)
    assert decision.stand.value == Fraction(371987, 5652657)
    assert decision.draw.value == Fraction(111180194, 1735365699)
    assert not decision.draws
    assert "Standing is better by 0.0017, and the rule is to stand." in repr(decision)


def test_the_rule_is_not_the_better_move_in_two_cells():
    decisions = banker_decisions(bac.Rules())
    worse = [cell for cell, each in decisions.items() if (each.gain > 0) != each.draws]
    assert worse == [(4, 1), (6, None)]
    assert "but the rule is to stand" in decisions[6, None].verdict


@settings(max_examples=15)
@given(edited_games, st.sampled_from(CELLS))
def test_bankers_decisions_agree_with_naive_counting(rules, cell):
    decision = bac.banker_decision(*cell, rules=rules)
    game = rules.naturals, deck_values(rules)
    stand, totals = in_cell(rules.decks, cell, rules.player_draws_on.__contains__, False, *game)
    draw, _ = in_cell(rules.decks, cell, rules.player_draws_on.__contains__, True, *game)
    assert decision == banker_decisions(rules)[cell]
    assert decision.draws == (cell in rules.banker_draws_on)
    assert decision.frequency == Fraction(stand.total(), all_ways(rules.decks, deck_values(rules)))
    assert decision.reached == bool(stand.total())
    if decision.reached:
        assert_agrees(decision.stand, stand, "banker", "player")
        assert_agrees(decision.draw, draw, "banker", "player")
        assert decision.holding == {held: p for (held, _), p in shares(totals).items()}


@settings(max_examples=5)
@given(edited_games, st.integers(0, 7))
def test_players_decisions_agree_with_naive_counting(rules, total):
    decision = bac.player_decision(total, rules=rules)
    for prospect, move in [(decision.stand, lambda _: False), (decision.draw, lambda _: True)]:
        winners, totals = rounds(
            rules.decks,
            [total],
            set(range(10)) - set(rules.naturals),
            range(10),
            move,
            lambda *c: c in rules.banker_draws_on,
            deck_values(rules),
        )
        assert_agrees(prospect, winners, "player", "banker")
    held = Counter()
    for (_, banker_start), count in totals.items():
        held[banker_start] += count
    assert decision.holding == shares(held)
    assert decision.frequency == Fraction(
        winners.total(), all_ways(rules.decks, deck_values(rules))
    )
    assert decision.draws == (total in rules.player_draws_on)


@settings(max_examples=10)
@given(edited_rules)
def test_either_hands_decisions_add_up_to_the_whole_game(rules):
    odds = bac.exact_odds(rules)
    played_on = odds.probability(lambda r: not r.natural)
    for decisions, lead in [
        (banker_decisions(rules), odds.banker - odds.player),
        (player_decisions(rules), odds.player - odds.banker),
    ]:
        reached = [each for each in decisions.values() if each.reached]
        assert sum(each.frequency for each in reached) == played_on
        assert sum(d.frequency * (d.draw if d.draws else d.stand).value for d in reached) == lead


@pytest.mark.parametrize(
    ("draws_on", "third", "why"), [(range(8), None, "draws"), ([], 8, "stands")]
)
def test_a_cell_that_is_never_reached_says_so(draws_on, third, why):
    decision = bac.banker_decision(3, third, bac.Rules(player_draws_on=draws_on))
    words = f"never reach this choice: Player {why} on every total"
    assert (decision.reached, decision.frequency) == (False, 0)
    assert words in repr(decision)
    assert words in decision._repr_html_()
    for name in ("stand", "draw", "gain", "holding"):
        with pytest.raises(bac.BaccaratError, match=words):
            getattr(decision, name)


@pytest.mark.parametrize(
    "decision",
    [
        lambda rules: bac.banker_decision(4, 3, rules),
        lambda rules: bac.banker_decision(3, 2, rules),
        lambda rules: bac.player_decision(5, rules),
    ],
)
def test_a_choice_that_the_ranks_cannot_deal_says_so(decision):
    assert "lacks the cards" in decision(bac.Rules(ranks="2 4 K")).verdict


def test_the_picture_gives_its_numbers_in_words():
    html = bac.banker_decision(3, 8)._repr_html_()
    assert "<b>Stand</b> (the rule): win 45.6%, tie 15.3%, lose 39.1%" in html
    assert ">23.8%<" in html and "+0.0658" in html and "−0.0017" in html
    assert "+0.0641" in bac.banker_decision(3, 8).draw._repr_html_()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: bac.banker_decision(8, 3), "never draw"),
        (lambda: bac.banker_decision(3, 10), "a ten or face is 0"),
        (lambda: bac.banker_decision(3, "K"), "a ten or face is 0"),
        (lambda: bac.banker_decision(3, 8, rules=8), "rules must be Rules"),
        (lambda: bac.player_decision(9), "never draw"),
        (lambda: bac.player_decision(2.5), "whole number"),
    ],
)
def test_a_choice_that_does_not_exist_is_an_error(call, words):
    with pytest.raises(bac.BaccaratError, match=words):
        call()


def test_a_tiny_gain_is_not_called_zero():
    decision = bac.banker_decision(4, 1, bac.Rules(decks=4))
    assert 0 < decision.gain < 0.00005
    assert decision.verdict.startswith("Drawing is better by less than 0.0001, but")
