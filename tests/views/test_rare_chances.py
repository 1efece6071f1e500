"""A rare event never reads as impossible, or its opposite as certain."""

import pytest

import baccarat_edu as bac
from baccarat_edu.analysis.explain import chance_in_words
from baccarat_edu.views import picture
from baccarat_edu.widgets.table_state import _chances


def four_aces(r):
    return all(card.rank == "A" for card in r.cards[:4])


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (0, "0.00%"),
        (1e-30, "<0.01%"),
        (0.00007, "<0.01%"),
        (0.0001, "0.01%"),
        (0.99993, ">99.99%"),
        (1, "100.00%"),
        (-0.012, "-1.20%"),
    ],
)
def test_a_chance_in_words(chance, words):
    assert chance_in_words(chance) == words


def test_in_a_tree():
    shown = bac.exact_odds().tree("natural", aces=four_aces)._repr_html_()
    assert "&gt;99.99%" in shown and "× &lt;0.01% = <b>&lt;0.01%</b>" in shown
    assert ">0.00%" not in shown


def test_above_a_bar(monkeypatch):
    shown = []
    monkeypatch.setattr(picture, "display", lambda thing, raw=False: shown.append(thing))
    bac.picture(bac.exact_odds().distribution(four_aces), "Four aces.")
    assert [each.get_text() for each in shown[0].axes[0].texts] == [">99.99%", "<0.01%"]


def test_floats_that_add_up_to_one_are_certain():
    assert picture._written(0.7 + 0.2 + 0.1, percent=True) == "100.00%"


@pytest.mark.parametrize("rounds", [5000, 30_000])
def test_in_a_plot_of_flat_bets(rounds):
    legend = bac.flat_bets(rounds, "tie").plot(normal=False).get_legend()
    labels = [each.get_text() for each in legend.get_texts()]
    assert labels == ["Not ahead: >99.9%", "Ahead: <0.1%"]


def test_on_the_felt():
    texts = [each["text"] for each in _chances({"player": 1, "banker": 99_999, "tie": 0})]
    assert texts == ["<0.01%", ">99.99%", "0%"]


def test_among_evenings():
    result = bac.compare_systems("flat", 2000, 10, bet="player", bankroll=1, seed=1)
    assert result.summary().broke["flat"] == 1 / 2000
    assert " <0.1% " in repr(result) and ">&lt;0.1%<" in result._repr_html_()


def test_one_evening_in_a_thousand_is_shown_as_it_is():
    assert [chance_in_words(count / 3000, 1) for count in (3, 2997)] == ["0.1%", "99.9%"]


def test_in_the_table_of_flat_bets():
    bets = bac.flat_bets(10_000, "tie")
    assert 0 < bets.ahead < 1e-7
    assert "Behind   >99.9999%" in repr(bets) and ">&gt;99.9999%<" in bets._repr_html_()
