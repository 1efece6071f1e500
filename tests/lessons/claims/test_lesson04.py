"""The reasons that lesson 4 gives hold in every case, and its steps fit together."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from math import perm
from operator import attrgetter

import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_notebook

import baccarat_edu as bac
from baccarat_edu.course.build import run
from baccarat_edu.odds import enumeration
from baccarat_edu.odds.composition import Composition
from lesson04 import EXERCISES, PREDICTIONS, SIX_DECKS, TINY_SHOE
from tests.lessons.claims.paper import Answers
from tests.lessons.mutants import survivors
from tests.lessons.reading import WORKED, cells, source

LESSON, RULES, ODDS = WORKED[4], bac.Rules(), bac.exact_odds()
CARDS = list(bac.cards("K A 2 3 4 5 6 7 8 9"))
weight, totals, count_wins = (EXERCISES[f"04.1{step}"].answer() for step in "bcd")


def deal(values, rules=RULES):
    return bac.deal([CARDS[value] for value in values], rules=rules)


@cache
def rounds_of_the_tiny_shoe():
    orders = permutations(bac.cards("K♠ Q♥ 3♣ 4♠ 5♥ 5♦ 8♣"), 6)
    return [bac.deal(order, rules=RULES) for order in orders]


def test_the_checks_own_functions_agree_with_the_dealer():
    for (values,) in EXERCISES["04.1c"].cases():
        dealt = deal(values)
        assert totals(values) == (dealt.player_total, dealt.banker_total)
    tiny, *others = EXERCISES["04.1d"].cases
    assert count_wins(tiny) == Counter(dealt.winner for dealt in rounds_of_the_tiny_shoe())
    assert all(count_wins(shoe) == bac.exact_odds(shoe=shoe).counts for shoe in others)


def test_step_2_tries_every_pair_of_starts_with_every_fifth_card():
    tried = {((v[0] + v[2]) % 10, (v[1] + v[3]) % 10, v[4]) for (v,) in EXERCISES["04.1c"].cases()}
    assert tried == set(product(range(10), repeat=3))


def cell_with(text):
    return next(cell.source for cell in cells(LESSON, "code") if text in cell.source)


def test_the_ready_made_functions_pass_their_steps_and_carry_the_loop_on_a_fresh_kernel():
    names = {}
    exec(cell_with("def ready_made_weight"), names)
    markdown = source(LESSON, "markdown")
    exec(re.search(r"Ready-made version</summary>.*?```python(.*?)```", markdown, re.S)[1], names)
    exec(cell_with("def count_wins"), names)
    for step, name in zip("bcd", ["ready_made_weight", "final_totals", "count_wins"], strict=True):
        assert bac.check(f"04.1{step}", names[name])


@pytest.mark.parametrize("name", ["04.1b", "04.1c", "04.1d"])
def test_no_small_change_to_a_worked_function_passes(name):
    assert survivors(name) == []


@pytest.mark.parametrize(
    ("right", "wrong", "slip"),
    [
        ("player < 8 and banker < 8", "player < 8", "Banker's natural missed"),
        ("player < 8 and banker < 8", "banker < 8", "Player's natural missed"),
        ("player < 8 and banker < 8", "True", "naturals missed"),
        ("banker + fifth", "banker + sixth", "a card skipped"),
        ("banker + sixth", "banker + fifth", "a card used twice"),
        ("(banker, fifth)", "(banker, player)", "total taken for the card"),
    ],
)
def test_a_likely_mistake_in_step_2_is_named(right, wrong, slip):
    names = {"bac": bac, "casino_rules": bac.Rules()}
    exec(cell_with("def final_totals").replace(right, wrong), names)
    assert bac.check("04.1c", names["final_totals"]).slip == slip


def test_a_short_round_is_counted_once_for_each_choice_of_the_unused_cards():
    rounds = Counter(tuple(dealt.cards) for dealt in rounds_of_the_tiny_shoe())
    assert {(len(used), times) for used, times in rounds.items()} == {(4, 6), (5, 2), (6, 1)}


def test_a_weight_that_empties_the_shoe_is_caught_at_its_own_step():
    def emptying(values, shoe):
        ways = weight(values, shoe)
        for value in values:
            shoe[value] -= 1
        return ways

    assert "Change only a copy" in bac.check("04.1b", emptying).message


@pytest.mark.parametrize(("step", "right"), [("b", weight), ("c", totals)])
@pytest.mark.parametrize("end", ["\n", " "])
def test_a_leftover_print_is_caught_before_the_long_loop(step, right, end):
    def printing(*arguments):
        print(arguments, end=end)
        return right(*arguments)

    feedback = bac.check(f"04.1{step}", printing)
    assert not feedback and feedback.message.startswith("The results are right, but")


def test_the_loop_may_print_its_result_but_not_each_sequence(capsys):
    assert bac.check("04.1d", lambda shoe: print("done") or count_wins(shoe))
    assert capsys.readouterr().out.startswith("done\n")
    names = {"final_totals": lambda values: print(values) or totals(values)}
    exec(cell_with("def ready_made_weight") + "\n" + cell_with("def count_wins"), names)
    assert "Remove the print" in bac.check("04.1d", names["count_wins"]).message


def test_a_function_that_only_prints_is_not_attempted():
    assert bac.check("04.1c", lambda values: print(values) or ...).status == "blank"


def test_a_wrong_function_that_prints_is_still_told_its_mistake():
    feedback = bac.check("04.1b", lambda values, shoe: print(values) or 0)
    assert "should return 16" in feedback.message


def test_a_right_loop_on_wrong_totals_is_sent_back_to_step_2():
    names = {"final_totals": lambda values: (0, 0)}
    exec(cell_with("def ready_made_weight") + "\n" + cell_with("def count_wins"), names)
    assert "If exercise 4.1c has not passed" in bac.check("04.1d", names["count_wins"]).message


def test_wrong_six_deck_counts_are_told_what_is_wrong():
    swapped = {"banker": ODDS.counts["player"], "player": ODDS.counts["banker"]}
    assert "wrong winner" in bac.check("04.1e", dict(ODDS.counts) | swapped).message
    assert "add up to 3," in bac.check("04.1e", dict.fromkeys(ODDS.counts, 1)).message
    assert "add up to 3," in bac.check("04.1e", dict.fromkeys(ODDS.counts, np.int64(1))).message


def test_rearranging_changes_the_winner_but_never_the_weight():
    orders = set(permutations((0, 5, 0, 5, 0, 9)))
    assert len({weight(order, [16, *[4] * 9]) for order in orders}) == 1
    assert len({deal(order).winner for order in orders}) > 1


def test_if_banker_copies_player_swapping_the_hands_reverses_every_round():
    copying = bac.Rules(banker_draws_on=list(product(range(6), [*range(10), None])))
    rounds = {case: deal((0, 0, *case), copying) for case in product(range(10), repeat=4)}
    for (player, banker, fifth, sixth), dealt in rounds.items():
        thirds = (sixth, fifth) if dealt.card_count == 6 else (fifth, sixth)
        swapped = rounds[banker, player, *thirds]
        assert swapped.player_total == dealt.banker_total
        assert swapped.banker_total == dealt.player_total
    assert PREDICTIONS["04.B"].truth() == 0
    assert round(1000 * (ODDS.banker - ODDS.player)) == 12


def test_no_banker_rule_that_ignores_player_gives_banker_a_lead():
    """Banker holds one total in a round, so each total's move can be judged alone."""
    for changed in range(8):
        cells_drawn = product(set(range(6)) ^ {changed}, [*range(10), None])
        odds = bac.exact_odds(bac.Rules(banker_draws_on=list(cells_drawn)))
        assert odds.banker < odds.player


@pytest.mark.parametrize("decks", [1, 6, 8])
def test_what_the_trees_show(decks):
    odds = bac.exact_odds(bac.Rules(decks=decks))
    for question in ("natural", "player_drew", "banker_drew"):
        leaves = odds.tree(question, "winner").leaves
        assert leaves[True, "banker"] + leaves[False, "banker"] == odds.banker
        assert (leaves[True, "banker"] == leaves[True, "player"]) == (question == "natural")
    drew, stood = (
        odds.probability(lambda r: r.winner == "banker", given)
        for given in (lambda r: r.banker_drew, lambda r: not r.banker_drew)
    )
    assert drew < stood
    for low in (True, False):  # Banker usually draws on low totals, and stands on high ones
        draws = odds.probability(
            lambda r: r.banker_drew, lambda r, low=low: (r.banker_start <= 5) == low
        )
        assert (draws > 0.5) == low


def test_why_the_likeliest_scores_are_the_meetings_of_6_and_7():
    assert PREDICTIONS["04.C"].truth() == "7-7"
    assert set(ODDS.scores().stack().nlargest(4).index) == set(product((6, 7), repeat=2))
    for hand in ("player", "banker"):
        joint = ODDS.tree(f"{hand}_start", f"{hand}_drew").leaves
        drew = [
            joint.get((t, True), 0) / sum(joint.get((t, d), 0) for d in (True, False))
            for t in range(8)
        ]
        low = [chance for (total, _), chance in joint.items() if total <= 5]
        assert sum(joint[total, True] for total in range(6)) > sum(low) / 2
        assert max(drew[6:]) < 0.1
        thirds = ODDS.distribution(
            attrgetter(f"{hand}_third"),
            given=lambda r, start=f"{hand}_start": getattr(r, start) == 0 and not r.natural,
        )
        assert None not in thirds and thirds[0] < 0.5
        ends = ODDS.tree(f"{hand}_total", f"{hand}_drew").leaves
        assert all(ends[total, False] > ends[total, True] for total in (8, 9))
        for total in (6, 7):  # more hands reach it by drawing than leave it
            assert ends[total, True] > joint.get((total, True), 0)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        *(("04.2", each) for each in (45.87 / (45.87 + 44.63), 0.4587 / (1 - 0.0951))),
        ("04.3", 0.4468 - 0.95 * 0.4596),
        ("04.3", (0.1634 + 0.2833) - 0.95 * (0.1634 + 0.2962)),  # from the tree for one deck
        ("04.4", 0.4 * 0.4 + 0.3 * 0.7 + 0.1 * 0.9),
    ],
)
def test_working_from_the_printed_figures_passes(name, answer):
    assert bac.check(name, answer)


def test_half_of_the_ties_given_to_banker_is_near_the_truth_but_refused():
    for answer in (ODDS.banker + ODDS.tie / 2, 0.4587 + 0.0951 / 2, "50.6%"):
        assert bac.check("04.2", answer).slip == "ties shared"


def test_the_commission_costs_more_than_bankers_extra_wins_gain():
    assert ODDS.banker / 20 > ODDS.banker - ODDS.player > 0


def test_the_kits_files_do_what_the_lesson_says():
    rules, shoe = bac.Rules(), Composition.of(bac.Rules(), SIX_DECKS)
    ways = enumeration.count_orders(shoe)
    assert (len(ways), sum(ways.values())) == (10_000, perm(312, 6))
    for (values,) in EXERCISES["04.1c"].cases():
        played = enumeration.play(values, rules)
        assert (played.player_total, played.banker_total) == totals(values)
    space = enumeration.sample_space(rules, shoe)
    assert enumeration.probability(lambda r: r.winner == "banker", space) == ODDS.banker
    assert enumeration.tally(lambda r: r.winner, space) == ODDS.counts


@pytest.mark.kernel
def test_the_lines_to_type_show_the_kits_code(tmp_path):
    lines = re.findall(r"`(bac\.[\w.]+\?\?)`", source(LESSON, "markdown"))
    start = "import baccarat_edu as bac; bac.exact_odds()"
    # JupyterLab shows the pager's text under the cell. This makes it an ordinary output.
    show = "from IPython.core import page; page.page = page.display_page"
    notebook = new_notebook(cells=[new_code_cell(line) for line in [start, show, *lines]])
    run(notebook, tmp_path)
    rules, play, counting = (
        re.sub(r"\x1b\[[\d;]*m", "", cell.outputs[0].data["text/plain"])
        for cell in notebook.cells[2:]
    )
    assert "D DDDDDDDD.D" in rules and "def play(" in play and "class Round" in play
    assert "def probability(" in counting and "def count_orders(" in counting
    assert "def sample_space(" in counting


def share(event, outcomes):
    outcomes = list(outcomes)
    return Fraction(sum(map(event, outcomes)), len(outcomes))


ANSWERS = Answers(4)


def test_paper_1_balls():
    orders = ["".join(each) for each in permutations("RRRBBG", 3)]
    assert f"= {orders.count('RBR')}. " in ANSWERS[1]
    assert f"= {len(orders)} orders" in ANSWERS[1]
    assert f"the probability is {share(lambda x: x == 'RBR', orders)}." in ANSWERS[1]
    any_order = share(lambda x: sorted(x) == ["B", "R", "R"], orders)
    assert f"second probability is {any_order}." in ANSWERS[1]


def test_paper_2_the_same_values_in_any_order_have_the_same_weight():
    dealt = Counter(permutations([0, 0, 3, 4, 5, 5, 8], 4))
    for values in product([0, 3, 4, 5, 8], repeat=4):
        assert dealt[values] == dealt[tuple(sorted(values))] == weight(values, TINY_SHOE)
    for n, k in combinations(range(6, 0, -1), 2):
        sevens = [n * (value == 7) for value in range(10)]
        last_factor = weight([7] * k, sevens) / weight([7] * (k - 1), sevens)
        assert last_factor == ANSWERS.formula(2, "n - k + 1", n=n, k=k)


def test_paper_3_late_for_work():
    days = [("bus", day < 6) for day in range(60)] + [("bicycle", day < 10) for day in range(40)]
    late = [way for way, is_late in days if is_late]
    for way in ("bus", "bicycle"):
        assert f"= {late.count(way) / len(days):.2f}." in ANSWERS[3]
    assert f"probability {len(late) / len(days)}." in ANSWERS[3]
    assert f"which is {share(lambda way: way == 'bus', late)}." in ANSWERS[3]


def test_paper_4_roulette():
    def edge(prize):
        return -share(lambda number: prize if number == 0 else -1, range(37))

    assert f"house edge is {edge(35)}, or {float(edge(35)):.2%}" in ANSWERS[4]
    assert edge(36) == 0 and "A gain of 36 chips" in ANSWERS[4]


def test_paper_5_three_kings_and_three_fives():
    sequences = Counter(permutations([0, 0, 0, 5, 5, 5]))
    assert (len(sequences), set(sequences.values())) == (20, {36})
    always = bac.Rules(banker_draws_on=list(product(range(8), [*range(10), None])))
    assert Counter(deal(v, always).winner for v in sequences) == {"banker": 10, "player": 10}
    stood = [
        (v[5], deal(v, always).winner, deal(v).winner) for v in sequences if not deal(v).banker_drew
    ]
    assert Counter(stood) == {(0, "banker", "banker"): 2, (5, "player", "tie"): 4}
    ANSWERS.say(5, "20 sequences", "= 36", "10 sequences", "6 sequences", "In 2 of", "other 4")
    odds = bac.exact_odds(shoe=[3, 0, 0, 0, 0, 3, 0, 0, 0, 0])
    for words, chance in [
        ("Banker wins with", odds.banker),
        ("Player wins with", odds.player),
        ("a tie has", odds.tie),
    ]:
        assert f"{words} probability {Fraction(chance)}" in ANSWERS[5]
