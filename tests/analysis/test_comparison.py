import math
from fractions import Fraction

import pytest
from hypothesis import given, settings

import baccarat_edu as bac
from baccarat_edu.analysis.explain import situation
from baccarat_edu.game.bets import bet_named
from tests import naive
from tests.analysis.naive_choices import edited_rules

STANDARD, DISPUTED = bac.Rules(), bac.Rules.named("disputed")
MAIN_BETS = ("player", "banker", "tie")


def naive_edges(rules):
    counts = naive.counts(
        [16 * rules.decks] + [4 * rules.decks] * 9,
        rules.player_draws_on.__contains__,
        lambda *cell: cell in rules.banker_draws_on,
    )
    player, banker, tie = (Fraction(counts[name], sum(counts.values())) for name in MAIN_BETS)
    return {
        "player": banker - (1 - rules.player_commission) * player,
        "banker": player - (1 - rules.banker_commission) * banker,
        "tie": 1 - tie - rules.tie_pays * tie,
    }


def test_the_disputed_sheet():
    comparison = bac.compare(STANDARD, DISPUTED)
    assert comparison.cells == [(total, third) for total in (5, 6, 7) for third in range(10)]
    assert len(comparison.differences) == 31
    # The sheet's counts were computed separately from this project.
    banker, player, tie = 379_797_468_887_808, 413_960_330_928_384, 85_111_407_079_488
    edge = (banker - Fraction(19, 20) * player) / (banker + player + tie)
    assert comparison.house_edges["player"] == (bac.exact_odds().house_edge("player"), edge)
    assert f"{comparison.house_edges['player'][1]:.3%}" == "-1.532%"


def test_every_bets_edge_is_that_of_its_own_game():
    """The pair bets are counted once, which is right only while no drawing rule affects them."""
    other = STANDARD.replace(player_draws_on=[], naturals=[])
    for name, (_, edge) in bac.compare(STANDARD, other).house_edges.items():
        assert edge == bac.exact_odds(other).house_edge(name)


def test_each_cells_example_reaches_the_cell_and_changes_the_winner():
    comparison = bac.compare(STANDARD, DISPUTED)
    for cell, difference in zip(comparison.cells, comparison.differences[1:], strict=True):
        first, second = difference.example
        assert (first.banker_start, first.player_third) == cell
        assert first.banker_drew == STANDARD.banker_draws(*cell) != second.banker_drew
        assert first.winner != second.winner


def test_each_effect_is_that_of_the_one_change_by_naive_counting():
    alone = [
        STANDARD.replace(decks=1),
        STANDARD.replace(player_commission="1/30"),
        STANDARD.replace(banker_commission="4%"),
        STANDARD.replace(tie_pays=9),
        STANDARD.with_player(5, draws=False),
        STANDARD.with_banker(3, 8, draws=True),
    ]
    second = bac.Rules(1, player_commission="1/30", banker_commission="4%", tie_pays=9)
    second = second.with_player(5, draws=False).with_banker(3, 8, draws=True)
    comparison, before = bac.compare(STANDARD, second), naive_edges(STANDARD)
    for difference, rules in zip(comparison.differences, alone, strict=True):
        after = naive_edges(rules)
        assert difference.effect == {name: after[name] - before[name] for name in MAIN_BETS}
    after = naive_edges(second)
    assert all(comparison.house_edges[name] == (before[name], after[name]) for name in MAIN_BETS)


@pytest.mark.parametrize("name", ["ez", "six-pays-half"])
def test_a_special_payout_has_an_example_of_its_own(name):
    rules = bac.Rules.named(name)
    commission, special = bac.compare(STANDARD, rules).differences
    for difference, paid in [(commission, 1), (special, rules.special_payout.pays)]:
        gains = [bet_named("banker", each.rules).gain(each) for each in difference.example]
        assert gains == [Fraction(19, 20), paid]
    alone = bac.exact_odds(STANDARD.replace(special_payout=rules.special_payout))
    assert special.effect["banker"] == alone.house_edge("banker") - naive_edges(STANDARD)["banker"]


def is_reached_in_both(cell, first, second):
    drew = cell[1] is not None
    return any(first.player_draws(n) == second.player_draws(n) == drew for n in range(8))


def test_a_cell_that_one_game_never_reaches_has_no_example():
    second = bac.Rules(player_draws_on=range(8)).with_banker(4, None, draws=False)
    examples = {each.subject: each.example for each in bac.compare(STANDARD, second).differences}
    assert examples["Banker on 4 when Player stood"] is None


@settings(max_examples=6)
@given(edited_rules, edited_rules)
def test_any_two_tables(first, second):
    first = first.replace(decks=1)
    comparison = bac.compare(first, second)
    by_subject = {each.subject: each for each in comparison.differences}
    assert set(comparison.cells) == first.banker_draws_on ^ second.banker_draws_on
    for cell in comparison.cells:
        difference = by_subject[f"Banker on {situation(cell)}"]
        for dealt in difference.example or ():
            assert (dealt.banker_start, dealt.player_third) == cell
        assert (difference.example is not None) == is_reached_in_both(cell, first, second)
        here = bac.banker_decision(*cell, first)
        gained = here.frequency * here.gain * (-1 if here.draws else 1) if here.reached else 0
        assert difference.effect["player"] == gained
    for example in filter(None, (each.example for each in comparison.differences)):
        cards = max((each.cards for each in example), key=len)
        assert example == (bac.deal(cards, rules=first), bac.deal(cards, rules=second))
        assert (
            example[0].cards != example[1].cards or example[0].player_drew != example[1].player_drew
        )


def test_shoes_whose_cut_cards_do_not_fit_each_other():
    (shoe,) = bac.compare(bac.Rules(8, cut_card=300), bac.Rules(math.inf)).differences
    assert (shoe.first, shoe.second, shoe.example) == ("8 decks, cut card at 300", "endless", None)


def test_equal_rules_say_so():
    comparison = bac.compare(STANDARD, bac.Rules())
    assert comparison.differences == []
    assert "the same" in repr(comparison)
    assert "the same" in comparison._repr_html_()


def test_the_views():
    html = bac.compare(STANDARD, DISPUTED)._repr_html_()
    for words in ("−1.5321%", "advantage to the bettor", "All 31 differences", "Dragon 7"):
        assert words in html
    payouts = bac.compare(STANDARD, bac.Rules(tie_pays=9))
    assert "A stake of 1 on Tie gains 8 → 9" in payouts._repr_html_()
    assert "Dragon 7" not in payouts._repr_html_()
    assert "advantage" not in payouts._repr_html_()


def test_a_comparison_names_what_both_games_share():
    one_deck = bac.compare(bac.Rules(decks=1), bac.Rules(decks=1, tie_pays=9))
    for shown in (repr(one_deck), one_deck._repr_html_()):
        assert "The first rules are Rules(decks=1)." in shown
    assert repr(bac.compare(STANDARD, bac.Rules(tie_pays=9))).startswith("Player bet: ")


def test_what_is_not_rules_is_an_error():
    with pytest.raises(bac.BaccaratError, match="rules must be Rules"):
        bac.compare(STANDARD, 8)


@pytest.mark.parametrize("ranks", ["A 7 8 9 10 J Q K", "10 J Q K", "7 K"])
def test_one_deck_can_deal_every_example(ranks):
    first = bac.Rules(1, ranks=ranks)
    second = first.replace(banker_draws_on=[], tie_pays=9)
    examples = [each.example for each in bac.compare(first, second).differences if each.example]
    assert examples
    for dealt, _ in examples:
        cards = [*dealt.cards, *dealt.unused]
        assert len(set(map(repr, cards))) == len(cards)


def test_only_a_change_of_shoe_is_said_to_play_alike():
    no_eights = bac.Rules(ranks="A 2 3 4 5 6 7 9 10 J Q K").with_banker(3, 8, draws=True)
    shown = bac.compare(STANDARD, no_eights)._repr_html_()
    assert (shown.count("play alike"), shown.count("None found")) == (1, 1)
