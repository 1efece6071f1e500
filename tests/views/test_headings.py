"""A result's heading names its game and its shoe, unless they are the standard ones."""

import html
import math

import pytest

import baccarat_edu as bac
from baccarat_edu.cli import main

RESULTS = {
    "odds": bac.exact_odds,
    "odds after cards": lambda rules: bac.exact_odds(rules, dealt="K 2"),
    "simulation": lambda rules: bac.simulate(10, rules, seed=1),
    "flat bets": lambda rules: bac.flat_bets(3, "player", rules),
    "systems": lambda rules: bac.compare_systems("flat", 2, 3, rules=rules, seed=1),
    "one system": lambda rules: bac.compare_systems("flat", 2, 3, rules=rules, seed=1)["flat"],
    "Banker's decision": lambda rules: bac.banker_decision(3, 8, rules),
    "Player's decision": lambda rules: bac.player_decision(5, rules),
    "tree": lambda rules: bac.exact_odds(rules).tree("natural"),
    "table": lambda rules: bac.Table(rules=rules, seed=1),
}
GAMES = {
    "Rules(tie_pays=9)": bac.Rules(tie_pays=9),
    'Rules.named("disputed")': "disputed",
    "Rules().with_banker(3, 8, draws=True)": bac.Rules().with_banker(3, 8, draws=True),
    "changed rules": bac.Rules.named("disputed").replace(decks=8),
}


def heading(result):
    return repr(result).splitlines()[0]


@pytest.mark.parametrize("result", RESULTS)
@pytest.mark.parametrize("game", GAMES)
def test_changed_rules_are_named_in_text_and_in_html(result, game):
    shown = RESULTS[result](GAMES[game])
    assert f", under {game}" in heading(shown)
    assert html.escape(f", under {game}") in shown._repr_html_()


@pytest.mark.parametrize("result", RESULTS)
@pytest.mark.parametrize("rules", [None, "standard", bac.Rules(decks=6)])
def test_the_standard_game_is_not_named(result, rules):
    shown = RESULTS[result](rules)
    assert "Rules" not in repr(shown) + shown._repr_html_()


def test_a_shoe_that_is_not_the_full_one_is_named():
    odds = bac.exact_odds(shoe=[96, 20, *[24] * 8])
    assert heading(odds).endswith(", in a shoe of 308 cards")
    assert "in a shoe of 308 cards" in odds._repr_html_()
    assert "shoe" not in heading(bac.exact_odds(shoe=[96, *[24] * 9]))
    assert "shoe" not in heading(bac.exact_odds(bac.Rules(decks=math.inf)))


def test_so_is_a_shoe_that_a_table_has_dealt_from():
    table = bac.Table(rules=bac.Rules(cut_card=14), seed=1)
    table.bet("player", 1)
    left = 312 - 1 - table.deal().card_count  # one card is shown to set the burn
    assert heading(table.odds()).endswith(f"of {left} cards, under Rules(cut_card=14)")


def test_long_rules_fit_above_a_plot():
    rules = bac.Rules(decks=8, tie_pays=9).with_banker(3, 8, draws=True)
    ax = bac.flat_bets(3, "player", rules).plot()
    ax.figure.canvas.draw()
    assert "tie_pays=9" in ax.get_title("left")
    assert ax.get_tightbbox().x1 <= ax.figure.bbox.x1


@pytest.mark.parametrize("name", ["fan_chart", "final_distribution"])
def test_a_chart_of_systems_names_changed_rules(name):
    def label(rules):
        systems = bac.compare_systems(["flat", "paroli"], 2, 3, rules=rules, seed=1)
        return getattr(systems, name)().get_supxlabel()

    assert label(bac.Rules(tie_pays=9)) == f"{label(None)}, under Rules(tie_pays=9)"


def test_so_does_a_plot_of_a_simulation():
    assert bac.simulate(100, seed=1).plot().get_xlabel() == "Rounds dealt"
    changed = bac.simulate(100, bac.Rules(decks=1), seed=1).plot()
    assert changed.get_xlabel() == "Rounds dealt, under Rules(decks=1)"


def test_the_command_names_a_changed_drawing_table(capsys):
    assert main(["odds", "--rules", "disputed"]) == 0
    assert 'under Rules.named("disputed")' in capsys.readouterr().out


def test_a_tree_names_its_condition_its_dealt_cards_and_its_shoe():
    odds = bac.exact_odds(shoe=[96, 20, *[24] * 8], dealt="K 2")
    tree = odds.tree("winner", given=lambda r: r.natural)
    setting = ", given your condition, after K 2, in a shoe of 308 cards"
    assert heading(tree) == f"Probability tree: winner{setting}"
    assert f"Probabilities{setting}" in tree._repr_html_()
    assert "Probabilities" not in bac.exact_odds().tree("winner")._repr_html_()


def test_systems_name_a_payout_that_side_bets_has_changed():
    richer = bac.Bet.named("dragon-7", pays=45)
    compared = bac.compare_systems("flat", 2, 3, bet="dragon-7", side_bets=[richer], seed=1)
    assert "bet on Dragon 7 at 45:1" in heading(compared)


def test_a_distribution_names_its_condition_cards_and_rules():
    odds = bac.exact_odds(bac.Rules(decks=1), dealt="9 ?")
    winners = odds.distribution(lambda r: r.winner, given=lambda r: r.natural)
    words = "Probabilities, given your condition, after 9 ?, under Rules(decks=1)"
    assert heading(winners) == words and words in winners._repr_html_()
    assert heading(bac.exact_odds().distribution("tie")).startswith("-1: ")


def test_a_search_does_not_show_a_tiny_edge_as_zero():
    found = bac.search_rules("banker", "ez", goal="fair", most_changes=2)
    assert bac.exact_odds(found).house_edge("banker") != 0
    assert "0.0000% (not exactly zero)." in found._repr_html_()


@pytest.mark.parametrize(
    ("dealt", "ways"), [("K 9", f"{math.perm(310, 4):,} ways"), ("K 9 2 2 5 5", "1 way")]
)
def test_odds_after_cards_say_what_they_counted(dealt, ways):
    caption = f"Exact odds after {dealt}, from {ways} to complete the six cards"
    assert caption in bac.exact_odds(dealt=dealt)._repr_html_()


def test_a_bet_from_another_game_names_its_special_payout():
    def title(name):
        return heading(bac.flat_bets(3, bac.Bet.named(name, bac.Rules.named("ez"))))

    assert title("banker").endswith("on Banker at 1:1 with a special payout")
    assert title("player").endswith("on Player at 1:1")
