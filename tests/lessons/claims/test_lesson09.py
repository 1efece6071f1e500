"""What lesson 9 says is so, and what its checks accept."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import groupby, product

import nbformat
import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom

import baccarat_edu as bac
import lesson09
from baccarat_edu.course.lessons import lessons
from tests.lessons.claims.paper import Answers
from tests.lessons.mutants import survivors
from tests.lessons.reading import WORKED, cells

ODDS = bac.exact_odds()
P = Fraction(ODDS.banker / (1 - ODDS.tie))


def lines(n):
    for letters in product("BP", repeat=n):
        line = "".join(letters)
        yield line, float(P) ** line.count("B") * float(1 - P) ** line.count("P")


def runs(line):
    return [len(list(run)) for _, run in groupby(line)]


@pytest.fixture(scope="module")
def lesson():
    """The lesson's own functions."""
    names = {"cache": cache, "Counter": Counter, "defaultdict": defaultdict}
    names["usual_banker_share"] = float(P)
    for cell in cells(WORKED[9], "code"):
        if cell.source.startswith(("@cache", "def what_followed", "def learn_from")):
            exec(cell.source, names)
    return names


@pytest.fixture(scope="module")
def shoes():
    history = bac.simulate(200_000, rules=bac.Rules(cut_card=14), seed=11).history()
    letters = history.winner.map({"banker": "B", "player": "P", "tie": ""})
    return letters.groupby(history.shoe).agg("".join).tolist()


def test_the_derived_roads_come_from_the_lengths_of_the_streaks_alone():
    seen = {}
    for letters in product("BPT", repeat=7):
        roads = bac.roads(letters)
        derived = roads.big_eye_boy, roads.small_road, roads.cockroach_pig
        assert seen.setdefault(roads.streaks, derived) == derived
    assert bac.roads("BPBB").big_eye_boy == ("red", "blue")


def test_the_lessons_words_make_the_three_derived_roads():
    def marks(lengths, apart):
        for streak, length in enumerate(lengths):
            if streak > apart:  # a new streak starts
                yield "red" if lengths[streak - 1] == lengths[streak - 1 - apart] else "blue"
            if streak >= apart:  # it grows
                for now in range(2, length + 1):
                    yield "blue" if now == lengths[streak - apart] + 1 else "red"

    for line in map("".join, product("BP", repeat=8)):
        roads = bac.roads(line)
        derived = [roads.big_eye_boy, roads.small_road, roads.cockroach_pig]
        assert derived == [tuple(marks(runs(line), apart)) for apart in (1, 2, 3)]


def test_the_first_streak_turns_right_after_six_more_decisions():
    turned = 0
    for line, chance in lines(8):
        first = bac.roads("BT" + line).big_road[: runs("B" + line)[0]]
        turned += chance * any(spot.column for spot in first)
    assert turned == pytest.approx(float(P**6))


def test_a_streak_that_only_fills_its_column_is_named():
    exactly_six = sum(chance for line, chance in lines(6) if line == "BBBBBP")
    assert "exactly six" in bac.check("09.1b", exactly_six).message


def test_p_is_set_before_the_first_exercise():
    code = "\n".join(cell.source for cell in cells(WORKED[9], "code"))
    assert code.index("\np = usual_banker_share") < code.index("09.1b")


@pytest.mark.parametrize("n", [30, 50, 100])
def test_a_result_that_includes_almost_all_sequences_is_unusual(shoes, n):
    line = "".join(shoes)
    dealt = [runs(line[start : start + n]) for start in range(0, len(line) - n, n)]
    # The lesson counts those with as many streaks or more, and those with no longer streak.
    for values in (-np.array(list(map(len, dealt))), np.array(list(map(max, dealt)))):
        almost_all = [each for each in set(values) if np.mean(values <= each) > 0.99]
        assert np.mean(values >= min(almost_all)) < 0.05


def test_the_geometric_law_counts_the_lines():
    for k in range(1, 8):
        chance = sum(each for line, each in lines(8) if runs("B" + line)[0] == k)
        assert chance == pytest.approx(float(P ** (k - 1) * (1 - P)))


def test_three_ways_to_the_chance_of_a_streak_agree(lesson):
    for k, n in product(range(2, 6), range(1, 9)):
        listed = sum(chance for line, chance in lines(n) if max(runs(line)) >= k)
        assert lesson["reaches"](k, n) == pytest.approx(listed)
        assert lesson09.reaches(k, n) == pytest.approx(listed, abs=1e-12)
        assert float(lesson09.streak_somewhere(k, n, P)) == pytest.approx(listed)


def test_doubling_the_line_adds_about_one_to_its_longest_streak(lesson):
    def longest(n):
        return sum(lesson["reaches"](k, n) for k in range(1, 25))

    assert all(0.95 < longest(2 * n) - longest(n) < 1.1 for n in range(10, 81, 10))


def test_the_predictions_against_random_lines(shoes):
    chance = np.random.default_rng(1)
    line = "".join(np.where(chance.random(600_000) < float(P), "B", "P"))
    assert len(line) / line.count("BBBBB") == pytest.approx(float(lesson09.wait_for(5)), rel=0.03)
    assert np.mean(list(map(len, shoes))) == pytest.approx(float(lesson09.wait_for(5)), rel=0.15)
    assert max(P, 1 - P) ** 6 < Fraction(1, 50)
    assert round(1 + 74 * 2 * P * (1 - P)) == 38
    best = chance.binomial(50, 0.5, (20_000, 20)).max(axis=1).mean()
    assert best == pytest.approx(float(lesson09.best_of(20, 50)), abs=0.05)


def test_following_big_eye_boy_does_not_move_the_chances(shoes):
    followed = Counter()
    for shoe in shoes[:2000]:
        marks = bac.roads(shoe).big_eye_boy
        for before, mark, winner in zip(marks, marks[1:], shoe[1 - len(marks) :], strict=False):
            if before == "red":
                followed[winner if mark == "red" else "BP"[winner == "B"], winner] += 1
    for backed in "BP":
        bets = followed[backed, "B"] + followed[backed, "P"]
        assert abs(followed[backed, "B"] / bets - P) < 4 * 0.5 / bets**0.5


def test_the_predictor_remembers_few_shoes_and_cannot_remember_many(lesson, shoes):
    assert sum(map(len, shoes[:10])) < 2**10
    met = [after.total() for after in lesson["what_followed"](shoes[:10], 10).values()]
    assert met.count(1) > len(met) / 2
    few, many = (
        lesson["share_right"](lesson["learn_from"](shoes[:n], 10), shoes[:n], 10) for n in (10, 200)
    )
    assert few > 0.85 > 0.7 > many


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        ("09.1b", 0.5068**6),
        ("09.1b", "1.7%"),
        ("09.2", "45.87%"),
        ("09.3", 1 - (1 - 0.0039) ** 200),
    ],
)
def test_what_is_worked_from_the_printed_figures_passes(exercise, answer):
    assert bac.check(exercise, answer)


def test_the_wait_for_five_is_the_number_of_tries_times_the_length_of_one():
    one_try = sum(k * P ** (k - 1) * (1 - P) for k in range(1, 6)) + 5 * P**5
    assert 1.9 < one_try < 2
    assert lesson09.PREDICTIONS["09.A"].truth() == one_try / P**5


def test_a_manager_with_eight_good_years_is_more_likely_than_not():
    assert lesson09.EXERCISES["09.3"].answer() == pytest.approx(binom.sf(0, 200, 0.5**8))
    assert lesson09.EXERCISES["09.3"].answer() > 0.5


def test_only_right_functions_pass():
    assert survivors("09.2b") == []


def test_homework_3_finds_the_function_that_its_hint_names(lesson):
    assert "`reaches` from lesson 9" in (WORKED[9].parent / "homework/set3.py").read_text("utf-8")
    assert callable(lesson["reaches"])


ANSWERS = Answers(9)


def tosses(n):
    return ["".join(each) for each in product("HT", repeat=n)]


def test_paper_roads_and_six_tosses():
    marks = Counter(spot.column for spot in bac.roads("BBPTPPBPBBB").big_road)
    assert len(marks) == 5
    ANSWERS.say(1, "five columns", ", ".join(map(str, marks.values())))
    mixed = sum(each.count("H") == 3 for each in tosses(6))
    ANSWERS.say(2, f"1/{len(tosses(6))}", f"{mixed} sequences", f"{Fraction(mixed, 64)}")


def test_paper_the_bus():
    days = ["".join(each) for each in product("L....", repeat=4)]
    fourth = Fraction(days.count("...L"), len(days))
    three = Fraction(sum(each.startswith("...") for each in days), len(days))
    ANSWERS.say(3, f"= {fourth}", f"= {three}")


def test_paper_the_mean_number_of_streaks():
    formula = "1 + (n - 1)/2 = (n + 1)/2"
    for n in range(1, 11):
        mean = Fraction(sum(len(runs(each)) for each in tosses(n)), 2**n)
        assert mean == ANSWERS.formula(4, formula, n=n)
    ANSWERS.say(4, f"50 tosses this is {float(ANSWERS.formula(4, formula, n=50))}")


def test_paper_the_adviser():
    letters = tosses(6) * (1024 // 64)
    (people,) = {letters.count(prices) for prices in tosses(6)}
    ANSWERS.say(5, f"so {people} people")


def test_paper_waiting_for_two_tosses():
    def wait(pattern):
        """The sum, over n, of the chance that n tosses are not enough."""
        mean, last = 0, Counter({"": 1.0})
        for _ in range(300):
            mean += last.total()
            earlier, last = last, Counter()
            for (before, chance), toss in product(earlier.items(), "HT"):
                if not (before + toss).endswith(pattern):
                    last[toss] += chance / 2
        return f"{mean:g}"

    ANSWERS.say(
        6, f"is {wait('H')} tosses", f"is {wait('HT')} tosses", f"gives {wait('HH')} tosses"
    )
    assert ANSWERS.formula(6, "w = 2 + 1 + w/2", w=wait("HH")) == 6


@pytest.mark.parametrize("shoe", ["BPP" * 70_000, "BPP" * 1_000], ids=["part 1", "a later part"])
@pytest.mark.parametrize("invented", ["BP" * 20, "BBTP " * 25])
def test_invented_results_meet_dealt_ones_of_their_own_length(invented, shoe):
    (path,) = (each for each in lessons() if each.name.startswith("09"))
    (cell,) = (each for each in nbformat.read(path, 4).cells if "as_many =" in each.source)
    names = {"bac": bac, "pd": pd, "dealt_shoes": [shoe], "my_invented_results": invented}
    exec(cell.source, names)
    assert set(map(sum, names["dealt"])) == {invented.count("B") + invented.count("P")}
