"""What lesson 12 says is so, and what its checks accept."""

import random
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest

import baccarat_edu as bac
from baccarat_edu.game.settings import CELLS
from lesson12 import EXERCISES, PREDICTIONS, TIE_ON_7
from tests.lessons.mutants import survivors
from tests.lessons.reading import WORKED, cells, discussion, source

RULES, ODDS = bac.Rules(), bac.exact_odds()
EVENTS = [
    lambda r: r.winner == "banker",
    lambda r: r.natural,
    lambda r: r.player_total == 9,
    lambda r: r.winner == "tie",
    lambda r: r.winner == "banker" and r.banker_total == 6,
    lambda r: r.player_total == r.banker_total == 7,
]


def tie_on_7(pays=46):
    return bac.Bet("tie-on-7", lambda r: pays if EVENTS[-1](r) else -1)


def changed(cells=(), totals=()):
    return bac.exact_odds(
        RULES.replace(
            banker_draws_on=RULES.banker_draws_on ^ set(cells),
            player_draws_on=RULES.player_draws_on ^ set(totals),
        )
    )


def effect(odds, bet="player"):
    return odds.expectation(bet) - ODDS.expectation(bet)


@cache
def singles():
    return {cell: changed([cell]) for cell in CELLS}


def test_of_all_96_changes_standing_on_0_helps_banker_most():
    every = singles() | {total: changed(totals=[total]) for total in range(8)}
    assert max(every, key=lambda change: effect(every[change], "banker")) == 0
    assert PREDICTIONS["12.A"].truth() == "Player stands on 0"
    starts = ODDS.distribution(lambda r: r.player_start)
    assert max(starts, key=starts.get) == 0
    assert ODDS.distribution("player", given=lambda r: r.player_total == 0).keys() == {-1, 0}


def test_bankers_changes_add_and_players_do_not():
    choose = random.Random(12)
    for size in (2, 5, 30, 88):
        some = choose.sample(CELLS, size)
        assert effect(changed(some)) == sum(effect(singles()[cell]) for cell in some)
    apart = effect(changed(totals=[5])) + effect(singles()[5, None])
    assert effect(changed([(5, None)], [5])) != apart


def test_the_best_game_for_player_stands_on_4_and_gives_banker_its_worst_table():
    best = bac.search_rules("player")
    assert best.player_draws_on == {0, 1, 2, 3}
    for cell in CELLS:
        decision = bac.banker_decision(*cell, best)
        if decision.frequency and (lead := decision.draw.value - decision.stand.value):
            assert best.banker_draws(*cell) == (lead < 0)


def test_taking_the_largest_first_is_best():
    best_total, effects = EXERCISES["12.1"].answer(), dict(enumerate([5, -2, 3, 1, 0, 3]))
    for most in range(8):
        sets = (some for n in range(most + 1) for some in combinations(effects.values(), n))
        assert best_total(effects, most) == max(map(sum, sets))


def ready_made_total():
    names = {}
    exec(next(c.source for c in cells(WORKED[12], "code") if "def ready_made" in c.source), names)
    return names["ready_made_total"]


def test_the_ready_made_total_agrees_with_exercise_1_and_refuses_a_negative_budget():
    total, exercise = ready_made_total(), EXERCISES["12.1"]
    effects = EXERCISES["12.1b"].answer()(RULES)
    for case in [*exercise.cases(), *((effects, most) for most in range(97))]:
        assert total(*case) == pytest.approx(exercise.answer()(*case), abs=1e-12)
    with pytest.raises(ValueError, match="cannot be negative"):
        total(effects, -1)


def test_the_formulas_give_the_edge_and_volatility_and_rarer_is_wilder():
    spreads, edge = [], Fraction(5, 100)
    for event in EVENTS:
        p = ODDS.probability(event)
        bet = bac.Bet("new", lambda r, x=(1 - edge) / p - 1, won=event: x if won(r) else -1)
        assert ODDS.house_edge(bet) == edge
        assert ODDS.variance(bet) == (1 - edge) ** 2 * (1 - p) / p
        assert bac.check("12.3", bet).slip in ("too steady", "too wild")
        spreads.append(ODDS.variance(bet))
    assert spreads == sorted(spreads)
    low, high = EXERCISES["12.3"].spread
    fitting = [n for n in range(2, 99) if low**2 <= (1 - edge) ** 2 * (n - 1) <= high**2]
    assert f"one in {max(fitting)} and one in {min(fitting)}." in source(WORKED[12], "markdown")


def test_the_figures_in_the_predictions_and_the_search():
    best = min(odds.house_edge("banker") for odds in singles().values())
    assert f"lowers the house edge to {best:.2%}" in discussion(PREDICTIONS["12.A"])
    most_ties = bac.exact_odds(bac.search_rules("tie"))
    assert PREDICTIONS["12.B"].truth() == 1 - 9 * most_ties.tie < 0
    assert abs(singles()[7, None].house_edge("player")) < Fraction(1, 10_000)
    edges = [
        bac.exact_odds(shoe=[96, *[24] * 7, 24 - eights, 24]).house_edge(TIE_ON_7)
        for eights in range(PREDICTIONS["12.C"].truth() + 1)
    ]
    assert edges == sorted(edges, reverse=True) and edges[-1] < 0 <= edges[-2]
    assert bac.effects_of_removal(TIE_ON_7).squeeze().idxmin() == 7
    assert ODDS.probability(EVENTS[-1], given=lambda r: r.natural) == 0


def test_the_tie_on_7_and_dragon_7_are_few_effects_from_zero_and_banker_is_not():
    assert ODDS.probability(EVENTS[-1], given=lambda r: r.natural) == 0
    without_an_8 = bac.exact_odds(shoe=[96, *[24] * 7, 23, 24])
    assert without_an_8.probability(EVENTS[1]) < ODDS.probability(EVENTS[1])
    bets = [tie_on_7(), "dragon-7", "banker"]
    largest = bac.effects_of_removal(bets).max()
    ours, dragon, banker = (ODDS.house_edge(b) / e for b, e in zip(bets, largest, strict=True))
    assert ours < dragon < 12 and banker > 60


def test_each_repair_takes_from_the_counter():
    def gained(pays, cut_card):
        dealt = bac.edges_through_shoes(60, bac.Rules(cut_card=cut_card), 1, bets=[tie_on_7(pays)])
        return -dealt["edge_tie-on-7"].clip(upper=0).sum()

    assert gained(46, 14) > 1.5 * max(gained(40, 14), gained(46, 104))


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("12.2", 1 / (1 + (7 / 0.7) ** 2)),
        ("12.2", 0.0099),
        ("12.2", "0.99%"),
        ("12.3", lambda r: 0.95 / 0.074 - 1 if r.player_pair else -1),
        ("12.3", lambda r: 11.35 if r.player_cards[0].rank == "A" else -1),
    ],
)
def test_work_from_the_printed_figures_passes(name, answer):
    assert bac.check(name, answer)


def test_the_quick_effects_are_those_of_whole_new_games():
    quick = EXERCISES["12.1b"].answer()(RULES)
    assert quick == {cell: effect(singles()[cell]) for cell in CELLS}
    assert all(each > 0 for (total, _), each in quick.items() if total == 5)


@pytest.mark.parametrize(("totals", "most"), [(range(8), 1), ([4, 5], 96), ([3, 4, 5], 10)])
def test_the_students_search_agrees_with_the_kits(totals, most):
    found = bac.exact_odds(bac.search_rules("player", most_changes=most))
    assert EXERCISES["12.1c"].answer()(totals, most) == found.expectation("player")


@pytest.mark.parametrize("name", ["12.1", "12.1b", "12.1c", "12.3"])
def test_only_right_changes_to_a_function_pass(name):
    right = {
        "12.1": [
            "gains = sorted((effect for effect in effects.values() if effect >= 0), reverse=True)"
        ]
    }
    assert survivors(name) == right.get(name, [])


def test_a_set_that_drops_equal_effects_is_refused():
    def with_a_set(effects, most):
        return sum(sorted({each for each in effects.values() if each > 0}, reverse=True)[:most])

    assert bac.check("12.1", with_a_set).slip == "equal effects dropped"


def test_wrong_effects_are_shown_one_table_cell():
    right = EXERCISES["12.1b"].answer()
    feedback = bac.check("12.1b", lambda rules: right(rules) | {(7, 9): 1})
    assert "the table cell (7, 9) is 1, and it should be" in feedback.message
    assert bac.check("12.1b", lambda rules: {c: float(e) for c, e in right(rules).items()})


def wins_with_7(r):
    return r.winner == "player" and r.player_total == 7


@pytest.mark.parametrize(
    ("gain", "advice"),
    [
        (lambda r: 8 if r.winner == "tie" else -1, "Choose a rarer event"),
        (lambda r: 17.65 if EVENTS[4](r) else -1, "Choose a more likely event"),
        (lambda r: 1 if r.winner == "player" else -1, "Choose a rarer event"),
        (lambda r: 10 if wins_with_7(r) else -1, "Your event is suitable. Pay more"),
        (lambda r: 11 if wins_with_7(r) else -1, "Your event is suitable. Pay less"),
        (lambda r: 10.63 if wins_with_7(r) else 0, "Return -1 for a loss"),
        (lambda r: 10.63 if r.natural and r.card_count == 6 else -1, "never wins"),
        (lambda r: {"player": 0.93, "tie": -0.5, "banker": -1}[r.winner], "Pay more"),
        (lambda r: {"player": 0.915, "tie": 0, "banker": -1}[r.winner], "larger and rarer"),
        (lambda r: 5 if r.player_third > 7 else -1, "Check that it drew first"),
    ],
)
def test_the_advice_on_a_bet_leads_towards_a_right_one(gain, advice):
    assert advice in bac.check("12.3", gain).message


def test_the_effects_of_removal_are_shown_only_after_the_guess():
    """With the house edge, they would give the answer to 12.C."""
    assert "effects_of_removal" not in source(WORKED[12], "code")
    assert PREDICTIONS["12.C"].show


def test_a_right_search_on_effects_of_the_wrong_sign_is_sent_back_to_them():
    search = next(c.source for c in cells(WORKED[12], "code") if "def best_gain" in c.source)
    effects = EXERCISES["12.1b"].answer()
    names = {
        "bac": bac,
        "combinations": combinations,
        "player_gain": lambda rules: bac.exact_odds(rules).expectation("player"),
        "ready_made_total": EXERCISES["12.1"].answer(),
        "cell_effects": lambda rules: {cell: -each for cell, each in effects(rules).items()},
    }
    exec(search, names)
    message = bac.check("12.1c", names["best_gain"]).message
    assert "should return" in message and "If exercise 12.1b" in message


def test_an_answer_that_fits_two_mistakes_is_told_both_as_alternatives():
    message = bac.check("12.2", 100 / 101).message
    assert "card loses" in message and "If not: That is the answer in percent" in message
    assert bac.check("12.2", 1 - 100 / 101) and bac.check("12.2", 100 / 101 / 100)
