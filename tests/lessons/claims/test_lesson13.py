"""The laws and reasons of lesson 13 hold, and its problems on paper have the printed answers."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product
from math import sqrt

import pytest

import baccarat_edu as bac
from lesson13 import EXERCISES, PREDICTIONS, covariance, joint_cases, marginal, variance_of_sum
from tests.lessons.claims.paper import Answers
from tests.lessons.mutants import survivors
from tests.lessons.reading import WORKED, cells

LESSON, ODDS = WORKED[13], bac.exact_odds()
GAINS = {  # on Player, Banker and Tie
    "player": (1, -1, -1),
    "banker": (-1, Fraction(19, 20), -1),
    "tie": (0, 0, 8),
}
CHANCES = {result: Fraction(getattr(ODDS, result)) for result in GAINS}
BOTH_HANDS = {gains[:2]: CHANCES[result] for result, gains in GAINS.items()}


def distribution(outcomes):
    counts = Counter(outcomes)
    return {value: Fraction(count, counts.total()) for value, count in counts.items()}


def mean(joint, quantity):
    return sum(quantity(*values) * chance for values, chance in joint.items())


def variance(joint, quantity):
    centre = mean(joint, quantity)
    return mean(joint, lambda *values: (quantity(*values) - centre) ** 2)


def independent(joint):
    rows, columns = marginal(joint, 0), marginal(joint, 1)
    return all(joint.get((x, y), 0) == rows[x] * columns[y] for x, y in product(rows, columns))


def with_the_same_marginals(joint):
    rows, columns = marginal(joint, 0), marginal(joint, 1)
    return {(x, y): rows[x] * columns[y] for x, y in product(rows, columns)}


def defined_in(text):
    names = {"bac": bac, "Fraction": Fraction}
    exec(next(cell.source for cell in cells(LESSON, "code") if text in cell.source), names)
    return names


@pytest.mark.parametrize("name", ["13.1", "13.4", "13.5"])
def test_no_small_change_to_a_worked_function_passes(name):
    assert survivors(name) == []


def test_functions_that_use_floats_pass():
    def in_floats(joint):
        return {pair: float(chance) for pair, chance in joint.items()}

    def float_marginal(joint, position):
        return marginal(in_floats(joint), position)

    def float_covariance(joint):
        joint = in_floats(joint)
        x_mean, y_mean = mean(joint, lambda x, y: x), mean(joint, lambda x, y: y)
        return mean(joint, lambda x, y: (x - x_mean) * (y - y_mean))

    assert bac.check("13.1", float_marginal) and bac.check("13.4", float_covariance)


def test_the_students_functions_agree_with_the_kit():
    joint = ODDS.distribution(lambda r: GAINS[r.winner][:2])
    assert joint == BOTH_HANDS
    assert defined_in("def marginal")["marginal"](joint, 1) == ODDS.distribution("banker")
    cov = defined_in("def covariance")["covariance"](joint)
    assert f"{float(cov):.4f}" == "-0.8821"
    for a, b in product([1, 2, 10], repeat=2):
        ours = variance_of_sum(a, b, ODDS.variance("player"), ODDS.variance("banker"), cov)
        assert ours == (a + b) ** 2 * ODDS.variance({"player": a, "banker": b})


def test_the_laws_hold_for_every_joint_distribution_of_the_checks():
    for joint in joint_cases():
        x_mean, y_mean = mean(joint, lambda x, y: x), mean(joint, lambda x, y: y)
        var_x, var_y = variance(joint, lambda x, y: x), variance(joint, lambda x, y: y)
        cov = sum((x - x_mean) * (y - y_mean) * chance for (x, y), chance in joint.items())
        assert cov == covariance(joint)
        assert covariance({(x, x): chance for x, chance in marginal(joint, 0).items()}) == var_x
        for a, b in [(1, 1), (1, -1), (2, 0), (3, -2)]:
            direct = variance(joint, lambda x, y, a=a, b=b: a * x + b * y)
            assert direct == variance_of_sum(a, b, var_x, var_y, cov)
        on_a_line = all(
            (q[0] - p[0]) * (r[1] - p[1]) == (q[1] - p[1]) * (r[0] - p[0])
            for p, q, r in combinations(joint, 3)
        )
        assert cov**2 <= var_x * var_y and (cov**2 == var_x * var_y) == on_a_line
        twin = with_the_same_marginals(joint)
        assert independent(twin) and covariance(twin) == 0


def test_the_two_hands_have_two_negative_terms_and_marginals_that_hide_them():
    x_mean, y_mean = ODDS.expectation("player"), ODDS.expectation("banker")
    player, banker, tie = ((x - x_mean) * (y - y_mean) * p for (x, y), p in BOTH_HANDS.items())
    assert max(player, banker) < -1000 * abs(tie)
    twin = with_the_same_marginals(BOTH_HANDS)
    assert twin != BOTH_HANDS
    assert all(marginal(twin, at) == marginal(BOTH_HANDS, at) for at in (0, 1))


def test_the_two_hands_do_not_draw_independently():
    joint = ODDS.distribution(lambda r: (int(r.player_drew), int(r.banker_drew)))
    row, column = marginal(joint, 0)[1], marginal(joint, 1)[1]
    assert round(float(row), 1) == 0.5 > column and row * column < 0.25 < joint[1, 1]
    assert covariance(joint) == joint[1, 1] - row * column
    assert 4 + row + column == ODDS.expectation(lambda r: r.card_count)


def test_the_naturals_have_covariance_0_and_are_not_independent():
    joint = ODDS.distribution(
        lambda r: (int(r.player_start >= 8) - int(r.banker_start >= 8), int(r.natural))
    )
    assert covariance(joint) == 0 and not independent(joint)
    assert joint[1, 1] == joint[-1, 1] and (1, 0) not in joint and (-1, 0) not in joint


def test_the_predictions_and_their_reasons():
    assert max(x + y for x, y in BOTH_HANDS) == 0 == PREDICTIONS["13.A"].truth()
    assert sum(p for (x, y), p in BOTH_HANDS.items() if x + y < 0) == ODDS.banker

    joint = {gains[::2]: CHANCES[result] for result, gains in GAINS.items()}
    spreads = sqrt(variance(joint, lambda x, y: x) * variance(joint, lambda x, y: y))
    assert PREDICTIONS["13.B"].truth() == pytest.approx(covariance(joint) / spreads)
    x_mean, y_mean = mean(joint, lambda x, y: x), mean(joint, lambda x, y: y)
    player, banker, tie = ((x - x_mean) * (y - y_mean) * p for (x, y), p in joint.items())
    assert player < -0.35 and banker > 0.35 and abs(player + banker) + abs(tie) < 0.02

    risk = sqrt(variance(with_the_same_marginals(BOTH_HANDS), lambda x, y: x + y))
    assert PREDICTIONS["13.C"].truth() == pytest.approx(risk)
    alone = [sqrt(ODDS.variance(bet)) for bet in ("player", "banker")]
    assert max(alone) < risk < sum(alone)


def test_the_slider_agrees_with_the_kit_and_with_its_caption():
    loss_and_risk = defined_in("def loss_and_risk")["loss_and_risk"]
    losses, risks = (list(each) for each in zip(*map(loss_and_risk, range(21)), strict=True))
    for stake in (1, 10, 20):
        stakes = {"player": 10, "banker": stake}
        assert losses[stake] == pytest.approx(float((10 + stake) * ODDS.house_edge(stakes)))
        assert risks[stake] == pytest.approx((10 + stake) * sqrt(ODDS.variance(stakes)))
    assert losses == sorted(set(losses))
    assert risks[:11] == sorted(risks[:11], reverse=True) and risks[10:] == sorted(risks[10:])


def test_no_stakes_remove_all_the_risk():
    for bet, gain in zip(GAINS, GAINS["tie"], strict=True):
        assert ODDS.distribution(bet, given=lambda r: r.winner == "tie") == {gain: 1} and gain >= 0
    assert all(ODDS.expectation(bet) < 0 for bet in GAINS)


def test_the_exercises_away_from_the_casino():
    choices = list(product(range(4), repeat=6))
    stops = Fraction(sum(len(set(floors)) for floors in choices), len(choices))
    assert bac.check("13.2", stops) and bac.check("13.2", 3.29)
    assert not independent(distribution((0 in floors, 1 in floors) for floors in choices))
    assert bac.check("13.3", 0.5 - 0.4 * 0.9) and bac.check("13.6", 20)
    assert EXERCISES["13.6"].answer() >= 40 - 30  # or no two variables have this covariance


def test_a_covariance_of_0_is_told_how_to_find_all_three_means():
    message = bac.check("13.3", 0.5 - 0.5 * 1).message  # E[RL] is right, and the means are not
    assert "Find E[RL]" in message
    assert "For E[R] and E[L]" in message


ANSWERS = Answers(13)


def test_paper_1_two_coins():
    joint = distribution((first, first + second) for first, second in product([0, 1], repeat=2))
    for x, total in marginal(joint, 0).items():
        row = " | ".join(str(joint.get((x, y), 0)) for y in range(3))
        assert f"| $X = {x}$ | {row} | {total} |" in ANSWERS[1]
    assert "| Sum | {} | {} | {} |".format(*marginal(joint, 1).values()) in ANSWERS[1]
    for name, value in {
        "E[X]": mean(joint, lambda x, y: x),
        "E[Y]": mean(joint, lambda x, y: y),
        "E[XY]": mean(joint, lambda x, y: x * y),
        "{Cov}(X, Y)": covariance(joint),
        "{Var}(X)": variance(joint, lambda x, y: x),
        "{Var}(Y)": variance(joint, lambda x, y: y),
        "{Var}(X + Y)": variance(joint, lambda x, y: x + y),
    }.items():
        assert f"${name} = {value}$" in ANSWERS[1]


def test_paper_3_two_hearts():
    joint = distribution(permutations([1] * 13 + [0] * 39, 2))
    assert f"a heart with probability {marginal(joint, 1)[1]}." in ANSWERS[3]
    assert f"= {joint[1, 1]}. " in ANSWERS[3]
    assert f"= {covariance(joint)}$" in ANSWERS[3]
    assert f"variance {variance(joint, lambda i, j: j)}," in ANSWERS[3]
    assert f"= {variance(joint, lambda i, j: i + j)}$" in ANSWERS[3]


def test_paper_4_two_dice():
    joint = distribution((red + blue, red - blue) for red, blue in product(range(1, 7), repeat=2))
    assert covariance(joint) == 0 and not independent(joint)
    assert f"P(T = 0) = {marginal(joint, 1)[0]}$" in ANSWERS[4]
    assert f"S = 12) = {joint[12, 0] / marginal(joint, 0)[12]}$" in ANSWERS[4]


@pytest.mark.parametrize("n", range(2, 8))
def test_paper_5_returned_tests(n):
    own = distribution(
        tuple(int(test == student) for student, test in enumerate(order))
        for order in permutations(range(n))
    )
    assert mean(own, lambda *each: sum(each)) == variance(own, lambda *each: sum(each)) == 1
    both = mean(own, lambda first, second, *_: first * second)
    cov = both - mean(own, lambda first, *_: first) ** 2
    for value, written in [
        (variance(own, lambda first, *_: first), r"\frac{1}{n} (1 - \frac{1}{n})"),
        (both, r"$\frac{1}{n(n-1)}$"),
        (cov, r"\frac{1}{n(n-1)} - \frac{1}{n^2} = \frac{1}{n^2(n-1)}"),
        (n * (n - 1) * cov, r"$\frac{1}{n}$"),
    ]:
        assert value == ANSWERS.formula(5, written, n=n)
    ANSWERS.say(5, "mean of the count is 1", "variance of the count is 1")
