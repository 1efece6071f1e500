"""What lesson 7 says is so, and what its checks accept."""

import re
from fractions import Fraction
from itertools import product
from math import comb, prod, sqrt
from statistics import NormalDist

import numpy as np
import pytest
from scipy.stats import binom, chi2, poisson

import baccarat_edu as bac
from tests.lessons.claims.paper import Answers
from tests.lessons.mutants import survivors
from tests.lessons.reading import WORKED, cells, exercises_of, source

ODDS = bac.exact_odds()
P = float(ODDS.banker)
SMALL_CLASS, LARGE_CLASS = 12 * 40, 60 * 40


def test_the_binomial_law_counts_the_orders():
    p = Fraction(ODDS.banker)
    for n in range(1, 6):
        orders = list(product([0, 1], repeat=n))
        for k in range(n + 1):
            chance = sum(prod(p if won else 1 - p for won in o) for o in orders if sum(o) == k)
            assert chance == comb(n, k) * p**k * (1 - p) ** (n - k)


def test_the_likeliest_count_has_neighbours_almost_as_likely():
    twenty, hundred = (binom.pmf(range(n + 1), n, P) for n in (20, 100))
    assert (twenty.argmax(), hundred.argmax()) == (9, 46)
    assert min(hundred[45], hundred[47]) > 0.97 * hundred[46]


def test_the_band_holds_about_nineteen_in_twenty_at_every_length():
    n = np.arange(20, 10_001)
    reach = 2 * np.sqrt(n * P * (1 - P))
    inside = binom.cdf(n * P + reach, n, P) - binom.cdf(n * P - reach, n, P)
    assert 0.92 < inside.min() < inside.max() < 0.98


def test_a_hundred_of_the_students_steps_make_the_kits_evening():
    add_round, chances = exercises_of("07")["07.1b"].answer(), {0: 1.0}
    for _ in range(100):
        chances = add_round(chances, {-1: P, 0: float(ODDS.tie), 1: float(ODDS.player)})
    ahead = sum(chance for gain, chance in chances.items() if gain > 0)
    assert ahead == pytest.approx(bac.flat_bets(100, "player").ahead) and ahead > 0.4


def test_any_tie_in_eight_rounds_puts_the_bettor_ahead():
    bets = bac.flat_bets(8, "tie", fractions=True)
    assert bets.ahead == 1 - (1 - ODDS.tie) ** 8 > 0.5
    assert [gain for gain in bets.distribution().index if gain <= 0] == [-8]


def misfit(rounds, bet):
    """The furthest that the normal curve's running total is from the exact one."""
    bets = bac.flat_bets(rounds, bet)
    curve, exact = NormalDist(bets.mean, bets.standard_deviation), bets.distribution().cumsum()
    return max(abs(curve.cdf(gain) - chance) for gain, chance in exact.items())


def test_the_curve_needs_many_more_rounds_for_a_rare_large_prize():
    assert misfit(20, "tie") > 5 * misfit(100, "player")
    assert misfit(500, "tie") > misfit(100, "player")
    bets = bac.flat_bets(20, "tie")
    assert NormalDist(bets.mean, bets.standard_deviation).cdf(-20) > 0.05
    right_tail = 1 - NormalDist(bets.mean, bets.standard_deviation).cdf(30)
    assert bets.distribution().loc[30:].sum() > 3 * right_tail


def test_how_long_the_long_run_is():
    level = {bet: ODDS.variance(bet) / ODDS.house_edge(bet) ** 2 for bet in ("banker", "player")}
    assert round(level["banker"] / 70 / 8) == 14
    assert round(4 * level["player"] / 70 / 8 / 7) == 6
    assert round(1 / bac.flat_bets(round(4 * level["player"]), "player").ahead) == 44


def test_even_sixty_pairs_cannot_tell_one_deck_from_six():
    one = bac.exact_odds(bac.Rules(decks=1))
    for winner in ODDS.counts:
        p = getattr(ODDS, winner)
        assert abs(getattr(one, winner) - p) < sqrt(p * (1 - p) / LARGE_CLASS) / 4


def test_chi_squared_averages_two():
    chances = [Fraction(getattr(ODDS, winner)) for winner in ODDS.counts]
    mean = sum(
        prod(chances[each] for each in rounds)
        * sum((rounds.count(w) - 3 * p) ** 2 / (3 * p) for w, p in enumerate(chances))
        for rounds in product(range(3), repeat=3)
    )
    assert mean == 2


def test_about_one_in_twenty_is_a_false_alarm_for_a_sheets_line_and_for_a_class():
    wins = np.arange(41)
    far = abs(wins / 40 - P) > 2 * sqrt(P * (1 - P) / 40)
    assert binom.pmf(wins[far], 40, P).sum() == pytest.approx(1 / 20, abs=0.015)
    assert chance_that_the_test_fails(SMALL_CLASS, bac.Rules()) == pytest.approx(1 / 20, abs=0.005)


def chance_that_the_test_fails(rounds, rules):
    """A sum over every possible count of the three winners."""
    odds, counts = bac.exact_odds(rules), np.arange(rounds + 1)
    failing = 0
    for ties in range(rounds // 5):
        banker = counts[: rounds - ties + 1]
        observed = {"banker": banker, "player": rounds - ties - banker, "tie": ties}
        expected = {name: rounds * float(getattr(ODDS, name)) for name in observed}
        statistic = sum((observed[name] - mean) ** 2 / mean for name, mean in expected.items())
        chances = binom.pmf(banker, rounds - ties, float(odds.banker / (1 - odds.tie)))
        far = statistic > chi2.isf(0.05, 2)
        failing += binom.pmf(ties, rounds, float(odds.tie)) * chances[far].sum()
    return failing


def test_the_faulty_rules_hide_from_a_small_class_and_less_often_from_a_large_one():
    faulty = bac.Rules.named("disputed")
    assert chance_that_the_test_fails(SMALL_CLASS, faulty) < 0.2
    assert 0.63 < chance_that_the_test_fails(LARGE_CLASS, faulty) < 0.7
    assert chance_that_the_test_fails(LARGE_CLASS, bac.Rules(decks=1)) < 0.06


def test_the_faulty_rules_do_not_hide_from_the_audit():
    faulty = bac.Rules.named("disputed")
    changed = faulty.banker_draws_on ^ bac.Rules().banker_draws_on
    shows = ODDS.probability(
        lambda r: (r.banker_start, r.player_third) in changed and not r.natural
    )
    assert (1 - shows) ** 40 < 0.01


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("07.1", sqrt(0.4 * 0.6 / 1600)),
        ("07.1", "1.22%"),
        ("07.1", 0.49 / 40),
        ("07.1a", 0.111),
        ("07.1a", "1 in 9"),
        ("07.1c", "19.9%"),
        ("07.1c", 0.0498 + 0.1494),
        ("07.2", 4 * (0.9512 / 0.012374) ** 2),
        ("07.2", 4 * (0.951 / 0.0124) ** 2),
        ("07.2", 4 * (0.95 / 0.0124) ** 2),
        ("07.2", 23_600),
        ("07.3", 1 - 0.95**12),
        ("07.3", 1 - 0.54),
    ],
)
def test_work_from_the_printed_figures_passes(name, answer):
    assert bac.check(name, answer)


def test_three_ways_lead_to_one_chip_up():
    before, after = (bac.flat_bets(rounds, "player").distribution() for rounds in (4, 5))
    ways = before.loc[0] * ODDS.player + before.loc[1] * ODDS.tie + before.loc[2] * ODDS.banker
    assert after.loc[1] == pytest.approx(float(ways))


def test_no_small_change_to_the_convolution_passes():
    assert survivors("07.1b") == []


@pytest.mark.parametrize(
    ("name", "answer", "slip"),
    [
        ("07.1", 0.0125, "one half for p"),
        ("07.1", 0.006, "root of n alone"),
        ("07.1a", 0.333, "nothing squared"),
        ("07.1c", 0.196, "binomial for Poisson"),
        ("07.1c", 0.149, "zero left out"),
        ("07.2", 24_800, "standard deviation for variance"),
        ("07.2", 11_800, "spread grows as n"),
        ("07.3", 0.341, "exactly one for at least one"),
    ],
)
def test_a_likely_wrong_answer_is_named(name, answer, slip):
    assert bac.check(name, answer).slip == slip


@pytest.mark.parametrize("law", ["The law of large numbers", "The central limit theorem"])
def test_the_limit_theorems_have_their_conditions(law):
    stated = re.search(rf"^> \*\*{law}.*", source(WORKED[7], "markdown"), re.M)[0]
    assert all(words in stated for words in ("independent", "the same distribution", "finite"))


@pytest.mark.parametrize("n", [1, 2, 10, 100, 400])
@pytest.mark.parametrize("p", [0.001, 0.0225, 0.1, P, 0.9])
def test_chebyshevs_limit_and_the_limit_on_poissons_error_hold(n, p):
    k = np.arange(n + 50)
    chances = binom.pmf(k, n, p)
    assert abs(chances - poisson.pmf(k, n * p)).max() <= p
    for d in np.arange(0.5, 40, 0.5):
        assert chances[abs(k - n * p) >= d].sum() <= n * p * (1 - p) / d**2


def test_poisson_is_closer_than_the_normal_curve_for_dragon_7():
    p, k = float(ODDS.distribution("dragon-7")[40]), np.arange(20)
    exact, curve = binom.cdf(k, 100, p), NormalDist(100 * p, sqrt(100 * p * (1 - p)))
    normal = np.array([curve.cdf(each + 0.5) for each in k])
    assert 10 * abs(exact - poisson.cdf(k, 100 * p)).max() < abs(exact - normal).max()


def assert_printed(*figures):
    text = source(WORKED[7], "markdown")
    assert [figure for figure in figures if figure not in text] == []


def test_the_figures_in_the_solutions_to_the_coin_and_the_rare_win():
    assert_printed(f"only about {2 * binom.cdf(170, 400, 0.5):.1%}")
    assert_printed(f"or {poisson.cdf(1, 3):.1%}", f"gives {binom.cdf(1, 150, 0.02):.1%}")


def test_the_class_chart_keeps_apart_sixty_files_of_one_name(tmp_path, monkeypatch):
    files = []
    for pair in range(60):
        table = bac.Table(seed=pair)
        table.bet("banker", 1)
        table.deal()
        files.append(tmp_path / f"pair {pair}" / "rounds.csv")
        files[-1].parent.mkdir()
        table.export(files[-1])
    pictures = []
    monkeypatch.setattr(bac, "picture", lambda *shown, **_: pictures.append(shown))
    code = [cell.source for cell in cells(WORKED[7], "code")]
    first = next(at for at, each in enumerate(code) if "read_history" in each)
    for sheets in (tmp_path, files):
        names = {"bac": bac, "sqrt": sqrt, "sheets": sheets, "practice_sheets": []}
        exec("\n".join(code[first : first + 2]), names)
        shares, caption = pictures.pop()
        assert len(shares) == 61 and "your sheets" in caption


ANSWERS = Answers(7)


def test_on_paper_the_test_the_poll_and_the_parcels():
    right = [answers.count(0) for answers in product(range(4), repeat=5)]
    two, four = right.count(2), right.count(4) + right.count(5)
    ANSWERS.say(1, *(f"= {Fraction(count, len(right))}$" for count in (two, four)))
    largest = max(Fraction(k * (100 - k), 100**2) for k in range(101))
    asked = next(n for n in range(1, 9999) if largest / n <= Fraction(1, 100) ** 2)
    assert_printed(f"never more than ${largest}$")
    for p in (Fraction(k, 10) for k in range(11)):
        assert ANSWERS.formula(2, "1/4 - (p - 1/2)^2", p=p) == p * (1 - p)
    ANSWERS.say(2, f"at least {asked:,} voters")
    lost = 400 // 200
    ANSWERS.say(3, f"= {lost}$", f"= {poisson.pmf(0, lost):.3f}$", f"= {poisson.sf(2, lost):.3f}$")


def test_on_paper_a_hundred_dice():
    chances, totals = [1.0], np.arange(100, 601)
    for _ in range(100):
        chances = np.convolve(chances, np.full(6, 1 / 6))
    mean = round(totals @ chances)
    variance = (totals - mean) ** 2 @ chances
    limit = Fraction(variance / 35**2).limit_denominator(1000)
    ANSWERS.say(4, f"The mean is {mean}.", f"is {sqrt(variance):.1f}.", f"= {limit}$")
    normal = 2 * NormalDist(0, sqrt(variance)).cdf(-35)
    assert round(35 / sqrt(variance)) == 2 and normal == pytest.approx(1 / 20, abs=0.01)
    ANSWERS.say(
        4, "roughly 1 in 20", f"The exact chance is {chances[abs(totals - mean) >= 35].sum():.3f}"
    )


def test_on_paper_growing_stakes_and_a_distribution_at_chebyshevs_limit():
    for n in range(1, 9):
        tosses = product([1, -1], repeat=n)
        nearest = min(abs(sum(won * 3**k for k, won in enumerate(each))) for each in tosses)
        assert nearest == ANSWERS.formula(5, "(3^{n-1} + 1)/2", n=n) >= n
        assert sum(3**k for k in range(n - 1)) == ANSWERS.formula(5, "(3^{n-1} - 1)/2", n=n)
    values = np.array([-2, 0, 0, 0, 0, 0, 0, 2])
    assert (values.mean(), values.std(), np.mean(abs(values) >= 2)) == (0, 1, 1 / 4)
    ANSWERS.say(6, "-2, 0 and 2, with chances $1/8$, $3/4$ and $1/8$", "mean is 0", "is 1")


@pytest.mark.parametrize("p", [0.5, float(bac.exact_odds().banker)])
def test_a_poll_worked_with_another_p_is_told_to_check_it(p):
    assert "such as p, check" in bac.check("07.1", sqrt(p * (1 - p) / 1600)).message
