import pandas as pd
import pytest

import baccarat_edu as bac
from baccarat_edu.views.chart import chart_svg
from baccarat_edu.views.registry import as_html


@pytest.mark.parametrize(
    ("thing", "words"),
    [
        (lambda: bac.cards("Kh")[0], "king of hearts, worth 0"),
        (lambda: bac.cards("Kh 9"), "9, worth 9"),
        (lambda: bac.deal("K 2 3 A 8 5"), "Not needed: 5"),
        (lambda: bac.deal("K 2 3 A 8 5").explain(), "Banker wins, 3 to 1"),
        (lambda: bac.Rules.named("ez"), "three-card 7 only returns the stake"),
        (lambda: bac.Rules(naturals=[9]), "8 is not a natural"),
        (lambda: bac.Rules(naturals=[]), "No total is a natural"),
        (lambda: bac.Rules(ranks="A 2 3 4 5 6 7 8 9 J Q K"), "6 decks with no 10,"),
        (lambda: bac.Rules(ranks="A 2 K"), "6 decks of only A 2 K,"),
        (lambda: bac.Rules(tie_returns_stake=False), "It loses on a tie"),
        (lambda: bac.why().map(), "+0.0013"),
        (lambda: bac.why().line(6), "+0.0047"),
        (lambda: bac.exact_odds(), "403,095,751,234,560"),
        (lambda: bac.exact_odds().distribution(lambda r: "<b>"), "&lt;b&gt;"),
        (lambda: bac.Table(), "100.00"),
    ],
)
def test_a_thing_draws_itself_in_a_way_that_an_untrusted_notebook_keeps(thing, words):
    html = thing()._repr_html_()
    assert words in html
    assert "<style" not in html and "<svg" not in html
    assert " object at " not in repr(thing())


def test_a_bets_name_stays_text():
    bet = bac.Bet("<b>$5 or $^</b>", lambda r: 1 if r.natural else -1)
    table = bac.Table(side_bets=[bet])
    table.bet(bet, 1)
    found = bac.search_rules(bet, hands="player", most_changes=1)
    for shown in (table, bac.flat_bets(3, bet), found):
        assert "&lt;b&gt;$5" in shown._repr_html_().lower()
    figure = bac.flat_bets(3, bet).plot().figure
    figure.canvas.draw()


def test_a_thing_with_no_view_is_shown_as_its_text():
    assert "&lt;b&gt;one<br>two" in as_html("<b>one\ntwo")


def test_only_lines_make_a_band():
    frame = pd.DataFrame({"lower": [1, 2], "upper": [3, 4], "share": [2, 3]})
    keys = [chart_svg(frame, kind, None, None).count("■") for kind in ("line", "bar")]
    assert keys == [1, 3]


def test_an_estimate_shows_its_interval_and_the_exact_value():
    run = bac.simulate(1000, seed=1)
    for shown in (run, run.tie):
        assert f"{run.tie.low:.4%} to {run.tie.high:.4%}" in shown._repr_html_()
        assert "9.5069%" in shown._repr_html_()
