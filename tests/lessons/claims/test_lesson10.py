"""The reasons that lesson 10 gives."""

import itertools
import random
from fractions import Fraction

import pytest
from scipy import stats

import baccarat_edu as bac
from lesson10 import EXERCISES, PREDICTIONS, TAGS
from tests.lessons.claims.paper import Answers
from tests.lessons.mutants import survivors
from tests.lessons.reading import WORKED, cells

RULES = bac.Rules(decks=8)
FULL = [128] + [32] * 9
BETS = ["player", "banker", "tie", "dragon-7"]
SHOES = [FULL, *([random.Random(f"{n} {v}").randint(1, 9) for v in range(10)] for n in range(8))]


def without(shoe, value):
    return bac.exact_odds(shoe=[count - (each == value) for each, count in enumerate(shoe)])


def test_which_cards_help_which_bet():
    effects = bac.effects_of_removal(BETS, RULES)
    assert list(effects.banker > 0) == list(effects.player < 0) == [True] * 5 + [False] * 5
    assert effects.banker.idxmax() == 4
    assert set(effects["dragon-7"].nlargest(2).index) == {8, 9}
    assert (effects["dragon-7"][4:8] < 0).all()
    assert 0 < PREDICTIONS["10.A"].truth() < bac.exact_odds(RULES).house_edge("banker")
    assert ((effects.banker + effects.player).abs() < effects.banker.abs() / 10).all()


@pytest.mark.parametrize("shoe", SHOES)
def test_hands_that_draw_alike_win_equally_often(shoe):
    alike = bac.Rules(banker_draws_on=list(itertools.product(range(6), [None, *range(10)])))
    odds = bac.exact_odds(alike, shoe)
    assert odds.banker == odds.player


@pytest.mark.parametrize("shoe", SHOES)
def test_the_effects_cancel_in_any_shoe(shoe):
    for bet in BETS:
        after = (
            Fraction(shoe[v], sum(shoe)) * without(shoe, v).expectation(bet) for v in range(10)
        )
        assert sum(after) == bac.exact_odds(shoe=shoe).expectation(bet)


def test_why_dragon_7_moves():
    def wins(r):
        return r.winner == "banker" and r.banker_drew and r.banker_total == 7

    full, after = bac.exact_odds(RULES), [without(FULL, value) for value in range(10)]
    kinds = [odds.distribution(lambda r: "natural" if r.natural else wins(r)) for odds in after]
    naturals, usual = [each["natural"] for each in kinds], full.probability(wins)
    assert set(sorted(range(10), key=naturals.__getitem__)[:2]) == {8, 9}
    assert max(naturals[8:]) < full.probability(lambda r: r.natural)
    thirds = full.distribution(lambda r: r.banker_third, given=wins)
    assert set(sorted(thirds, key=thirds.get)[-4:]) == {4, 5, 6, 7}
    for odds, kind in zip(after, kinds, strict=True):
        moved = odds.expectation("dragon-7") - full.expectation("dragon-7")
        assert moved == 41 * (kind[True] - usual)


def test_effects_grow_as_the_shoe_shrinks_and_a_fresh_shoe_offers_nothing():
    sizes = [bac.effects_of_removal(BETS, bac.Rules(decks=n)).abs().max() for n in (8, 4, 2, 1)]
    assert all((later > earlier).all() for earlier, later in itertools.pairwise(sizes))
    assert all(bac.exact_odds(RULES).house_edge(bet) > 0 for bet in BETS)


def test_a_deeper_cut_costs_seven_or_eight_rounds_and_over_half_the_gain():
    found = []
    for cut_card in (14, 52):
        rules = RULES.replace(cut_card=cut_card)
        edge = bac.edges_through_shoes(1500, rules, seed=1, bets="dragon-7")["edge_dragon-7"]
        found.append((len(edge) / 1500, -edge[edge < 0].sum()))
    assert 7 < found[0][0] - found[1][0] < 8 and found[1][1] < found[0][1] / 2


@pytest.mark.parametrize(("decks", "status"), [(8, "correct"), (6, "wrong")])
def test_the_moved_cut_card_needs_eight_decks_and_any_seed(decks, status):
    for seed in (0, 6, 7):  # with six decks, these come close
        shoes = bac.edges_through_shoes(4000, bac.Rules(decks, cut_card=52), seed, bets="dragon-7")
        edge = shoes["edge_dragon-7"]
        assert bac.check("10.4", -edge[edge < 0].sum() / 4000).status == status


def test_the_counter_is_behind_with_three_wins_or_fewer():
    pays = max(bac.exact_odds(RULES).distribution("dragon-7"))
    assert [k for k in range(151) if k * pays < 150 - k] == [0, 1, 2, 3]
    assert PREDICTIONS["10.C"].truth() == pytest.approx(stats.binom.cdf(3, 150, 1.08 / 41))


def test_the_tickets_at_the_fair():
    first, later = [40] * 4 + [0] * 196, [40] * 3 + [0] * 77
    assert mean(first) - 1 == Fraction(-1, 5)
    assert mean(later) - 1 == EXERCISES["10.2"].answer() == Fraction(1, 2)


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        ("10.1", int(1.0579 / 0.0116) + 1),
        ("10.1", int(1.06 / 0.0116) + 1),
        ("10.2", 3 / 80 * 39 - 77 / 80),
        ("10.3", 12 / 2.5),
        (
            "10.3b",
            lambda seen, n: sum(2 * (v > 7) - (3 < v < 8) for v in seen) / (n - len(seen) / 52),
        ),
    ],
)
def test_working_from_printed_figures_passes(exercise, answer):
    assert bac.check(exercise, answer).status == "correct"


def test_the_same_running_count_means_less_when_many_cards_remain():
    rises = []
    for decks in range(1, 9):
        shoe = [16 * decks] + [4 * decks] * 9
        before = bac.exact_odds(shoe=shoe).expectation("dragon-7")
        rises.append(without(shoe, 8).expectation("dragon-7") - before)
    assert rises == sorted(rises, reverse=True)


@pytest.mark.parametrize(
    ("exercise", "right_too"),
    [("10.1b", []), ("10.2b", ["if gain >= 0:"]), ("10.2c", []), ("10.3b", [])],
)
def test_only_right_functions_pass(exercise, right_too):
    assert survivors(exercise) == right_too


def test_a_counter_who_removes_cards_only_after_a_bet_is_told_so():
    def counter(shoe, rounds, bet):
        total = 0
        for shown in rounds:
            if (gain := bac.exact_odds(shoe=shoe).expectation(bet)) > 0:
                total += gain
                for value in shown:
                    shoe[value] -= 1
        return total

    assert bac.check("10.2b", counter).slip == "cards removed only after a bet"


def test_no_wrong_pair_of_tags_passes():
    for one, other in itertools.permutations(range(10), 2):
        tags = [tag + (value == one) - (value == other) for value, tag in enumerate(TAGS)]

        def count(seen, decks, tags=tags):
            return sum(tags[value] for value in seen) / (decks - len(seen) / 52)

        assert bac.check("10.3b", count).status == "wrong"


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        *((fours, "not yet favourable") for fours in (1, 32, 89, 90, 91)),
        *((fours, "a smaller number of 4s is enough") for fours in (93, 100, 107, 117)),
        *((fours, "positive whole number") for fours in (1.0579 / 0.0116, "91.4", 0.92, -92)),
    ],
)
def test_a_wrong_number_of_fours_is_told_the_truth(answer, told):
    feedback = bac.check("10.1", answer)
    assert feedback.status == "wrong" and told in feedback.message


def test_no_slider_removes_the_fours_of_the_first_prediction():
    (widget,) = (cell.source for cell in cells(WORKED[10], "code") if "bac.explore(" in cell.source)
    assert "fours" not in widget and "4:" not in widget


def test_the_method_gives_the_published_tags_and_they_add_up_to_zero():
    effects = EXERCISES["10.1b"].answer()(FULL, "dragon-7")
    assert EXERCISES["10.2c"].answer()(effects, 2) == TAGS
    assert sum(tag * cards for tag, cards in zip(TAGS, FULL, strict=True)) == 0


def test_no_case_of_the_tags_depends_on_how_a_half_is_rounded():
    for effects, largest in EXERCISES["10.2c"].cases():
        size = max(map(abs, effects))
        assert all(abs(largest * effect / size % 1 - 0.5) > 1e-6 for effect in effects)


ANSWERS = Answers(10)


def mean(values):
    values = list(values)
    return Fraction(sum(values), len(values))


def test_paper_the_bag():
    bag = [1] * 5 + [-1] * 5
    ANSWERS.say(1, f"at {mean(bag)}", f"effect is {mean(bag[:-1])}", f"is {mean(bag[1:])}")


def test_paper_the_second_exam_question():
    by_cases = (
        r"\frac{k}{n} \cdot \frac{k-1}{n-1} + \frac{n-k}{n} \cdot \frac{k}{n-1}"
        r" = \frac{k(n-1)}{n(n-1)} = \frac{k}{n}"
    )
    for n in range(2, 8):
        picks = list(itertools.permutations(range(n), 2))
        for k in range(1, n + 1):
            assert mean(second < k for _, second in picks) == ANSWERS.formula(2, by_cases, n=n, k=k)
            after_easy = mean(second < k for first, second in picks if first < k)
            assert after_easy == ANSWERS.formula(2, "(k-1)/(n-1)", n=n, k=k)


def test_paper_the_count():
    seen = [
        bac.total(card)
        for card in ["8", "9", "4", "K", "9", "2", "8", "7", "A", "5", "Q", "3", "J"]
    ]
    unseen = 52 - len(seen)
    ANSWERS.say(
        3,
        f"count is {sum(TAGS[value] for value in seen)}",
        f"{unseen} unseen cards are {Fraction(unseen, 52)}",
        f"count is {EXERCISES['10.3b'].answer()(seen, 1)}",
    )


def test_paper_the_large_payout():
    fair = next(n for n in range(1, 99) if mean([40] + [-1] * (n - 1)) == 0)
    ANSWERS.say(4, f"edge is {-100 * mean([40] + [-1] * 49)}%", f"above 1/{fair}")
    for n, (pays, written) in itertools.product(
        (2, 50), [(40, "40p - (1 - p) = 41p - 1"), (1, "2p - 1")]
    ):
        assert mean([pays] + [-1] * (n - 1)) == ANSWERS.formula(4, written, p=Fraction(1, n))


def test_paper_four_cards():
    orders = list(itertools.permutations([1, 1, -1, -1]))
    gains = [mean(order[at] if sum(order[at:]) > 0 else 0 for order in orders) for at in range(4)]
    assert gains[0] == 0
    ANSWERS.say(5, f"{' + '.join(map(str, gains[1:]))} = {sum(gains)}", f"only {sum(gains[:3])}")
    bets = [mean(sum(order[at:]) > 0 for order in orders) for at in range(4)]
    assert gains[2:] == bets[2:]  # certain to win
    second, third, last = (f"has chance {chance}" for chance in bets[1:])
    ANSWERS.say(5, second, f"expected gain {gains[1] / bets[1]}", third, last)
