import math

import pytest
from matplotlib.figure import Figure
from scipy import stats

import baccarat_edu as bac
from baccarat_edu.long_run import simulation
from baccarat_edu.odds import progress
from tests import naive

SHOE = bac.Rules(cut_card=14)
RULES = {
    "standard": bac.Rules(),
    "one deck": bac.Rules(decks=1),
    "endless": bac.Rules(decks=math.inf),
    "disputed": bac.Rules.named("disputed"),
    "edited": bac.Rules(decks=8).with_player(5, draws=False).with_banker(7, None, draws=True),
    "only 9 a natural": bac.Rules(naturals=[9]),
    "few ranks": bac.Rules(decks=1, ranks="2 5 9 K"),
    "few ranks, endless": bac.Rules(decks=math.inf, ranks="A 3 8"),
    "no faces, cut card": bac.Rules(decks=50, ranks="A 2 3 4 5 6 7 8 9", cut_card=20),
    "cut card": SHOE,
    "huge shoe": bac.Rules(decks=100, cut_card=20),
}
each_deal = pytest.mark.parametrize("rules", [None, SHOE], ids=["fresh", "shoe"])


def fit(run, odds):
    expected = [run.rounds * count / odds.total for count in odds.counts.values()]
    return stats.chisquare([run.counts[name] for name in odds.counts], expected).pvalue


@pytest.mark.parametrize("name", RULES)
def test_the_counts_fit_the_exact_odds(name):
    run = bac.simulate(2_000_000, rules=RULES[name], seed=1)
    assert sum(run.counts.values()) == run.rounds == 2_000_000
    assert fit(run, bac.exact_odds(RULES[name])) > 1e-3


def test_the_fit_can_tell_one_deck_from_an_endless_shoe():
    run = bac.simulate(2_000_000, RULES["one deck"], seed=1)
    assert fit(run, bac.exact_odds(RULES["endless"])) < 1e-6


@each_deal
def test_a_seed_repeats_and_a_short_run_begins_a_long_one(rules):
    long = bac.simulate(120_000, rules, seed="Monday").history()
    assert bac.simulate(500, rules, seed="Monday").history().equals(long[:500])
    assert not bac.simulate(500, rules, seed=-1).history().equals(long[:500])
    fresh = bac.simulate(9_000, rules)
    assert bac.simulate(9_000, rules, fresh.seed).counts == fresh.counts
    assert bac.simulate(1, rules).seed != fresh.seed


@each_deal
def test_the_history_is_the_rounds_that_were_counted(rules):
    run = bac.simulate(120_000, rules, seed=2)
    rounds = run.history()
    assert rounds.winner.value_counts().to_dict() == run.counts
    assert rounds.shoe.iloc[0] == 1
    assert set(rounds.shoe.diff().dropna()) == ({0, 1} if rules else {1})
    for row in rounds[::400].itertuples():
        player, banker = bac.cards(row.player_cards), bac.cards(row.banker_cards)
        dealt = bac.deal([player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:]])
        assert (dealt.player_cards, dealt.banker_cards, dealt.unused) == (player, banker, ())
        assert (dealt.player_total, dealt.banker_total) == (row.player_total, row.banker_total)
        assert row.winner == naive.winner(row.player_total, row.banker_total)


def test_the_intervals_are_wilsons():
    for rounds in (1, 7, 5000):
        for row in bac.simulate(rounds, seed=3).summary().itertuples():
            wilson = stats.binomtest(row.count, rounds).proportion_ci(method="wilson")
            assert (row.low, row.high) == pytest.approx(wilson)
            assert row.exact == float(getattr(bac.exact_odds(), row.Index))


def test_an_event_and_a_bet_are_estimated_from_the_dealt_rounds():
    run = bac.simulate(50_000, seed=4)
    rounds, counts = run.history(), run.counts
    sixes = rounds[rounds.banker_total == 6]
    found = run.probability(lambda r: r.winner == "tie", given=lambda r: r.banker_total == 6)
    assert (found.estimate, found.rounds) == ((sixes.winner == "tie").mean(), len(sixes))
    edge = run.house_edge("banker")
    assert edge.estimate == pytest.approx((counts["player"] - 0.95 * counts["banker"]) / 50_000)
    assert edge.high - edge.low == pytest.approx(2 * 1.96 * 0.9274 / 50_000**0.5, rel=1e-3)
    pairs = sum(hand.split()[0] == hand.split()[1] for hand in rounds.player_cards)
    assert run.house_edge("player-pair").estimate == pytest.approx(1 - 12 * pairs / 50_000)


def test_zero_rounds_give_an_empty_summary():
    run = bac.simulate(0)
    assert run.counts == {"banker": 0, "player": 0, "tie": 0}
    assert run.summary().empty and run.history().empty
    assert math.isnan(run.banker.estimate) and math.isnan(run.house_edge("tie").estimate)
    assert "0 rounds" in repr(run) and "0 rounds" in run._repr_html_()
    assert "No rounds" in run.tie._repr_html_()


def test_a_running_share_is_the_historys_and_is_drawn_inside_its_band():
    run = bac.simulate(60_001, seed=1)
    shares, history = run.running_share("Tie", parts=30), run.history()
    third = (history.winner[4000:6000] == "tie").to_numpy()
    assert list(shares["table 3"]) == [third[:rounds].mean() for rounds in shares.index]
    chance = float(bac.exact_odds().tie)
    assert shares.upper[2000] == pytest.approx(chance + 2 * (chance * (1 - chance) / 2000) ** 0.5)
    lines = run.plot("tie", 30, Figure().subplots()).lines
    assert list(lines[2].get_ydata()) == list(shares["table 3"]) and len(lines) == 31
    assert history.attrs["rules"] == run.rules
    with pytest.raises(bac.BaccaratError, match="too few"):
        bac.simulate(0).plot()


def test_only_a_long_run_shows_progress(capsys, monkeypatch):
    bac.simulate(100_000)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(progress, "DELAY_SECONDS", 0)
    bac.simulate(100_000)
    assert "of 100,000 rounds" in capsys.readouterr().err


def test_dealing_with_the_cards_shows_progress(capsys, monkeypatch):
    run, heart = bac.simulate(70), bac.Bet("heart", lambda r: 3 if r.cards[0].suit == "♥" else -1)
    monkeypatch.setattr(progress, "DELAY_SECONDS", 0)
    run.house_edge(heart)
    assert "70 of 70 rounds" in capsys.readouterr().err
    bac.compare_systems("flat", 7, 10, bet=heart)
    assert "70 of 70 rounds" in capsys.readouterr().err


@pytest.mark.parametrize("rounds", [-1, 2.5, "many", None, True, math.nan, math.inf, 10**12])
def test_a_bad_number_of_rounds_is_an_error(rounds):
    with pytest.raises(bac.BaccaratError, match="number of rounds must be a whole number"):
        bac.simulate(rounds)


def test_too_long_a_history_is_an_error():
    run = bac.simulate(simulation.MAX_ROUNDS_IN_A_HISTORY + 1, seed=1)
    for ask in (
        run.history,
        run.running_share,
        lambda: run.probability(lambda r: r.cards[0].value == 1),
    ):
        with pytest.raises(bac.BaccaratError, match="5,000,000 rounds at most"):
            ask()


@pytest.mark.parametrize(
    ("name", "how"),
    [
        ("standard", "shuffled every round"),
        ("cut card", "through shoes to a cut card"),
        ("endless", "with replacement"),
    ],
)
def test_a_run_says_how_it_was_dealt(name, how):
    assert repr(bac.simulate(10, RULES[name], seed=1)).startswith(f"10 rounds, {how}")


def test_only_a_constant_event_is_said_to_be_one():
    run = bac.simulate(20, seed=1)
    assert "same in every round" in repr(run.probability(lambda r: r.player_start == 11))
    assert "same in every round" not in repr(run.probability(lambda r: r.player_start == 1))


@pytest.mark.parametrize(
    "run",
    [
        lambda: bac.simulate(10**11),
        lambda: bac.simulate(1000).probability(lambda r: r.cards[0].value == 1),
        lambda: bac.compare_systems(evenings=100),
        lambda: bac.edges_through_shoes(30_000),
    ],
)
def test_an_interrupt_stops_the_program_and_gives_no_short_run(run, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(progress.tqdm, "update", interrupt)
    with pytest.raises(KeyboardInterrupt):
        run()


@pytest.mark.parametrize(("rounds", "parts", "first"), [(10, 1, 1), (100, 10, 1), (21, 1, 10)])
def test_a_short_run_has_a_line_to_draw(rounds, parts, first):
    followed = bac.simulate(rounds, seed=2).running_share(parts=parts).index
    assert list(followed) == list(range(first, rounds // parts + 1))


def test_the_plots_ticks_are_not_rounded():
    label = bac.simulate(100, seed=1).plot("tie").yaxis.get_major_formatter()
    assert [label(share, 0) for share in (0.025, 0.1 * 3)] == ["2.5%", "30%"]
