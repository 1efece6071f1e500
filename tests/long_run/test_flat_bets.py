import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy import stats

import baccarat_edu as bac
from baccarat_edu.long_run.flat_bets import _walk
from baccarat_edu.long_run.walks import by_fourier_transform, round_by_round, upper_tail

ODDS = bac.exact_odds()


def every_path(rounds, bet, stake, bankroll, rules=None, goal=math.inf):
    """The chance of each total gain, with one dict a round."""
    gains = bac.exact_odds(rules).distribution(bet)
    totals = {Fraction(0): Fraction(1)}
    for _ in range(rounds):
        after = Counter()
        for total, chance in totals.items():
            if total >= goal or (bankroll and bankroll + total < stake):
                after[total] += chance
            else:
                for gain, weight in gains.items():
                    after[total + stake * Fraction(gain)] += chance * Fraction(weight)
        totals = after
    return dict(sorted(totals.items()))


@pytest.mark.parametrize("bankroll", [None, Fraction(1, 10), Fraction(37, 100), 50])
@pytest.mark.parametrize(
    ("bet", "rules"),
    [
        ("banker", None),
        ("player", "disputed"),
        ("tie", None),
        ("banker", "six-pays-half"),
        ("player-bonus", None),
        ("either-pair", None),
        (lambda r: Fraction(-2, 3) if r.natural else Fraction(4, 9), None),
    ],
)
def test_fractions_and_floats_agree_with_every_path(bet, rules, bankroll):
    stake = Fraction(1, 10)
    paths = every_path(7, bet, stake, bankroll, rules)
    mean = sum(total * chance for total, chance in paths.items())
    expected = [
        sum(p for total, p in paths.items() if total > 0),
        paths.get(0, 0),
        sum(p for total, p in paths.items() if total < 0),
        sum(p for total, p in paths.items() if bankroll and bankroll + total < stake),
        mean,
    ]
    spread = math.sqrt(sum((total - mean) ** 2 * p for total, p in paths.items()))

    exact = bac.flat_bets(7, bet, rules, stake="0.10", bankroll=bankroll, fractions=True)
    assert list(exact.distribution().items()) == list(paths.items())
    assert [exact.ahead, exact.level, exact.behind, exact.ruin, exact.mean] == expected
    near = bac.flat_bets(7, bet, rules, stake=0.1, bankroll=bankroll)
    assert [near.ahead, near.level, near.behind, near.ruin, near.mean] == pytest.approx(expected)
    assert list(near.distribution().index) == [float(total) for total in paths]
    assert (near.standard_deviation, exact.standard_deviation) == pytest.approx((spread, spread))


@pytest.mark.parametrize(("bankroll", "target"), [(None, 2), (3, 5), ("2.5", "4.4"), (3, 500)])
@pytest.mark.parametrize("bet", ["banker", "player", "tie", "banker-bonus"])
def test_a_target_agrees_with_every_path(bet, bankroll, target):
    goal = Fraction(target) - Fraction(bankroll or 0)
    paths = every_path(8, bet, 1, Fraction(bankroll or 0), goal=goal)
    exact = bac.flat_bets(8, bet, bankroll=bankroll, target=target, fractions=True)
    assert list(exact.distribution().items()) == list(paths.items())
    assert exact.reached == sum(p for total, p in paths.items() if total >= goal)
    near = bac.flat_bets(8, bet, bankroll=bankroll, target=target)
    for name in ("reached", "ruin", "mean", "standard_deviation"):
        assert getattr(near, name) == pytest.approx(getattr(exact, name))
    assert f"at the target  {near.reached:9.4%}" in repr(near)


@pytest.mark.parametrize(
    ("typed", "meant"), [(1 - 0.07, Fraction(93, 100)), (2 / 3, Fraction(2, 3))]
)
def test_a_float_payout_is_the_simple_number_that_it_stands_for(typed, meant):
    def results(pays):
        bet = lambda r: {"banker": pays, "tie": 0, "player": -1}[r.winner]  # noqa: E731
        tie = bac.flat_bets(500, "tie", bac.Rules(tie_pays=pays))
        return [each.distribution().to_dict() for each in (bac.flat_bets(500, bet), tie)]

    assert results(typed) == results(meant)


def test_several_bets_stake_their_own_chips():
    both = bac.flat_bets(1, {"banker": 10, "tie": 1}, bankroll=21, fractions=True)
    assert both.distribution().to_dict() == {-11: ODDS.player, 8: ODDS.tie, 8.5: ODDS.banker}
    assert both.ruin == ODDS.player
    assert repr(both).startswith("1 bet of 11.00 on Banker (10.00) and Tie (1.00)")
    assert bac.flat_bets(9, {"tie": 2}, stake=3).mean == bac.flat_bets(9, "tie", stake=6).mean


@pytest.mark.parametrize("rounds", [900, 9_000, 90_000])
def test_the_tie_bet_is_binomial_even_far_into_its_tail(rounds):
    ties, bets = stats.binom(rounds, float(ODDS.tie)), bac.flat_bets(rounds, "tie")
    assert bets.ahead == pytest.approx(ties.sf(rounds // 9), rel=1e-8, abs=0)
    assert bets.level == pytest.approx(ties.pmf(rounds // 9), rel=1e-8, abs=0)
    found = bets.distribution()
    assert np.abs(found - ties.pmf((found.index + rounds) / 9)).sum() < 1e-9


@pytest.mark.parametrize("rounds", [5_000, 1_000_000])
def test_being_ahead_on_banker_agrees_with_a_sum_of_binomials(rounds):
    decided = np.arange(int(0.85 * rounds), int(0.95 * rounds))
    wins = stats.binom(decided, float(ODDS.banker / (1 - ODDS.tie)))
    ahead = stats.binom.pmf(decided, rounds, float(1 - ODDS.tie)) @ wins.sf(20 * decided // 39)
    bets = bac.flat_bets(rounds)
    assert bets.ahead == pytest.approx(ahead, rel=1e-8, abs=0)
    found = bets.distribution()
    assert found[found.index > 0].sum() == pytest.approx(ahead, abs=1e-9)
    assert found @ found.index == pytest.approx(float(rounds * ODDS.expectation("banker")))


@pytest.mark.parametrize("bet", ["banker", "dragon-7", "banker-bonus"])
def test_the_transform_agrees_with_going_round_by_round(bet):
    walk = _walk(bac.Bet.named(bet), ODDS.rules, 1, None, None)
    totals, chances = round_by_round(walk, 600, exact=False)
    quick = dict(zip(*by_fourier_transform(walk, 600), strict=True))
    assert quick.keys() <= set(totals)
    assert sum(abs(quick.get(t, 0) - p) for t, p in zip(totals, chances, strict=True)) < 1e-11
    expected = chances[totals > 0].sum(), chances[totals == 0].sum()
    assert upper_tail(walk, 600) == pytest.approx(expected)


def test_a_bet_that_favours_the_bettor_mirrors_one_that_does_not():
    bettor = bac.flat_bets(200_000, lambda r: -1 if r.winner == "tie" else Fraction(1, 8), stake=8)
    assert bettor.behind == pytest.approx(bac.flat_bets(200_000, "tie").ahead, rel=1e-8, abs=0)


@pytest.mark.parametrize("rounds", [3, 100_000])
def test_bets_that_cannot_win_or_cannot_lose(rounds):
    assert bac.flat_bets(rounds, lambda r: -1).behind == 1
    assert bac.flat_bets(rounds, lambda r: 0).level == 1
    assert bac.flat_bets(rounds, lambda r: 2).ahead == 1
    level = bac.flat_bets(rounds, lambda r: -(r.winner == "tie")).level
    assert level == pytest.approx(float(1 - ODDS.tie) ** rounds)
    assert bac.flat_bets(1000, lambda r: -1, bankroll=5).ruin == 1


def test_ruin_is_the_reflection_principles():
    # A path that reaches -20 and recovers is as likely as its reflection, times a power of q/p.
    free = bac.flat_bets(2000, "player").distribution()
    below = free[free.index < -20]
    returned = below @ float(ODDS.player / ODDS.banker) ** (-20 - below.index)
    ruin = bac.flat_bets(2000, "player", bankroll=20).ruin
    assert ruin == pytest.approx(free[free.index <= -20].sum() + returned, abs=1e-10)


@pytest.mark.parametrize("rounds", [0, 1, 300, 1_000_000])
def test_it_draws_itself(rounds):
    bets = bac.flat_bets(rounds)
    assert f"{bets.behind:.4%}" in repr(bets) and f"{bets.behind:.4%}" in bets._repr_html_()
    heights, edges, _ = bets.plot(Figure().subplots()).patches[-1].get_data()
    assert heights @ np.diff(edges) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rounds": -1}, "from 0 to 1,000,000"),
        ({"rounds": 101, "fractions": True}, "in fractions must be a whole number from 0 to 100"),
        ({"rounds": 10**6, "bankroll": 100}, "with a bankroll or a target. Play 30,690 rounds"),
        ({"rules": bac.Rules(banker_commission="2.69812345%")}, "fewer decimal places"),
        ({"bet": lambda r: math.pi if r.natural else -1}, "fewer decimal places"),
        ({"rules": bac.Rules(cut_card=14)}, "independent rounds"),
        ({"bankroll": 100, "target": 50}, "write target=150"),
        ({"target": -1}, "target must be a number above zero"),
        ({"stake": 0}, "stake must be a number above zero"),
        ({"stake": 5, "bankroll": 4}, "does not cover one stake"),
        ({"bet": "bank"}, "Did you mean 'banker'"),
        ({"bet": 3}, "no bet called 3"),
    ],
)
def test_errors(arguments, message):
    with pytest.raises(bac.BaccaratError, match=message):
        bac.flat_bets(**{"rounds": 100} | arguments)


@pytest.mark.parametrize(
    ("computed", "exact"),
    [
        ({"stake": 10, "target": 100 * 1.1}, {"stake": 10, "target": 110}),
        ({"stake": 10_000, "target": 100_000 * 1.1}, {"stake": 10_000, "target": 110_000}),
        ({"stake": 0.1 + 0.2, "bankroll": 3}, {"stake": "0.3", "bankroll": 3}),
        ({"stake": 0.1, "bankroll": 0.7 + 0.1}, {"stake": "0.1", "bankroll": "0.8"}),
        *(
            ({"stake": 100 / n, "bankroll": 100}, {"stake": Fraction(100, n), "bankroll": 100})
            for n in (3, 6, 7, 11)
        ),
    ],
)
def test_float_error_does_not_move_ruin_or_the_target(computed, exact):
    found, wanted = (bac.flat_bets(100, "player", **each) for each in (computed, exact))
    assert (found.ruin, found.reached) == (wanted.ruin, wanted.reached)
    assert found.ruin or found.reached


def test_fewer_rounds_are_not_advised_where_one_is_too_many():
    fair = bac.Rules(banker_commission=1 - ODDS.player / ODDS.banker)
    with pytest.raises(bac.BaccaratError, match=r"over 1 round\. If a payout"):
        bac.flat_bets(1, "banker", fair)
    assert 0 < bac.flat_bets(100, "banker", bac.Rules(banker_commission="2.7%")).ahead < 1


def test_an_exact_distribution_can_be_plotted():
    exact = bac.flat_bets(3, "tie", fractions=True).distribution()
    bars = exact.plot.bar(ax=Figure().subplots()).patches
    assert [bar.get_height() for bar in bars] == list(map(float, exact))
    assert exact.sum() == 1


def test_a_bet_that_never_wins_is_level_only_if_it_never_loses():
    def loses_seldom(r):
        return -1 if r.player_total == r.banker_total == 2 else 0

    never_loses = float(ODDS.distribution(loses_seldom)[0]) ** 100_000
    assert bac.flat_bets(100_000, loses_seldom).level == pytest.approx(never_loses, abs=0)
    assert bac.flat_bets(100_000, lambda r: (loses_seldom(r) - 1) / 2).level == 0


def test_a_target_says_whether_it_is_a_gain_or_a_balance():
    assert "at a gain of 3.00" in repr(bac.flat_bets(5, "player", target=3))
    assert "at a balance of 3.00" in repr(bac.flat_bets(5, "player", bankroll=2, target=3))
