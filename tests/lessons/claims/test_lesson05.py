"""Each reason that lesson 5 gives, over all the cases that it covers."""

import math
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

import baccarat_edu as bac
from lesson05 import EXERCISES, PREDICTIONS, advantage_by_total
from tests.lessons.claims.paper import Answers
from tests.lessons.mutants import survivors
from tests.lessons.reading import WORKED, source

ENDLESS, SIX = bac.Rules(math.inf), bac.Rules()
DISPUTED = bac.Rules.named("disputed")


@cache
def banker_decisions(rules):
    cells = product(range(8), [None, *range(10)])
    return {cell: bac.banker_decision(*cell, rules) for cell in cells}


def worse(decisions):
    return {cell for cell, each in decisions.items() if (each.gain > 0) != each.draws}


def test_bayes_rule_agrees_with_counting_for_every_total():
    odds, found = bac.exact_odds(ENDLESS), {}
    for total in range(7):
        ranks = sum(ENDLESS.banker_draws(total, value) for value in [*range(10), 0, 0, 0])
        stood, drew = 32 * ENDLESS.banker_draws(total, None), 105 * Fraction(ranks, 13)
        found[total] = odds.probability(
            lambda r: not r.player_drew,
            given=lambda r, total=total: r.banker_start == total and r.banker_drew,
        )
        assert found[total] == stood / (stood + drew)
    assert Fraction(32, 137) == found[2] < found[4] < found[5] == PREDICTIONS["05.A"].truth()


def test_the_window_is_the_posterior():
    prior = [25, *[16] * 9]
    for (_, third), decision in banker_decisions(ENDLESS).items():
        if third is not None:
            posterior = {(s + third) % 10: Fraction(prior[s], sum(prior[:6])) for s in range(6)}
            assert decision.holding == posterior


def test_one_deck_turns_three_of_the_four_close_calls():
    six, one = banker_decisions(SIX), banker_decisions(bac.Rules(1))
    close = {cell for cell, each in six.items() if abs(each.gain) < Fraction(1, 100)}
    turned = {cell for cell in six if six[cell].gain * one[cell].gain < 0}
    assert (len(close), len(turned)) == (4, 3) and turned < close
    assert worse(six) == {(4, 1), (6, None)} and (4, 1) not in worse(one)


def test_the_whole_lead_comes_from_departing_from_players_rule():
    blind = [cell for cell in banker_decisions(SIX) if cell[0] <= 5]
    for decks in (1, 6, math.inf):
        odds = bac.exact_odds(bac.Rules(decks, banker_draws_on=blind))
        assert odds.banker == odds.player
    odds, earned = bac.exact_odds(), advantage_by_total()
    assert sum(earned.values()) == odds.banker - odds.player
    assert earned[4] + earned[5] > 0.95 * sum(earned.values()) > 1000 * earned[3]
    departures = [
        each for (total, _), each in banker_decisions(SIX).items() if each.draws != (total <= 5)
    ]
    by_cells = sum(
        each.frequency * (each.gain if each.draws else -each.gain) for each in departures
    )
    assert by_cells == odds.banker - odds.player


def test_one_flip_can_favour_the_player_bet():
    assert bac.exact_odds(SIX.with_banker(0, 0, draws=False)).house_edge("player") < 0


def test_the_extra_rounds_of_line_two_favour_neither_hand():
    usual, nines = bac.exact_odds(), bac.exact_odds(bac.Rules(naturals=[9]))
    assert nines.house_edge("player") == usual.house_edge("player")
    assert nines.tie > usual.tie
    for start in range(8):
        player = nines.distribution(
            lambda r: r.player_total,
            given=lambda r, start=start: (r.player_start, r.banker_start) == (start, 8),
        )
        banker = nines.distribution(
            lambda r: r.banker_total,
            given=lambda r, start=start: (r.player_start, r.banker_start) == (8, start),
        )
        assert player == banker and (len(player) > 1) == (start <= 5)


def test_lines_six_to_eight_have_the_worse_move_in_thirty_cells():
    changed = DISPUTED.banker_draws_on ^ SIX.banker_draws_on
    assert len(changed) == 30 and changed <= worse(banker_decisions(DISPUTED))
    share = bac.exact_odds().probability(lambda r: r.player_drew and r.banker_start >= 5)
    assert PREDICTIONS["05.C"].truth() == share and round(1 / share) == 6
    assert changed == set(product((5, 6, 7), range(10)))


def test_without_commission_the_player_bet_gains_its_lead():
    odds = bac.exact_odds(DISPUTED.replace(player_commission=0))
    assert odds.expectation("player") == odds.player - odds.banker
    assert odds.expectation("player") > 2 * bac.exact_odds(DISPUTED).expectation("player")


def test_answers_worked_from_the_printed_figures_pass():
    assert bac.check("05.1", 0.2381 - 0.6095) and bac.check("05.1", 0.2381 - 4 * 0.1524)
    assert bac.check("05.2", "15.4%") and bac.check("05.2", 18 / 117)
    assert bac.check("05.3", [(3, 8), (5, 4), (6, "stood")])
    assert bac.check("05.3", [(6, None), (3, 8), (5, 4)])
    assert bac.check("05.4", "3.887%") and bac.check("05.4", 0.0389)
    # The edge with no fault, and what each of lines 6, 7 and 8 adds to it.
    assert bac.check("05.4", -(0.0124 + sum(e - 0.0124 for e in (0.0011, -0.0043, -0.0110))))


def test_nineteen_chips_for_twenty_is_the_usual_payout():
    assert 20 * max(bac.exact_odds().distribution("banker")) == 19


def test_the_medical_test_by_counting_two_thousand_people():
    ill, healthy = [n % 10 != 0 for n in range(20)], [n % 20 == 0 for n in range(1980)]
    assert EXERCISES["05.2"].answer() == Fraction(sum(ill), sum(ill + healthy)) == Fraction(2, 13)
    said = f"{sum(ill)} are ill and have a positive test, but {sum(healthy)} are healthy"
    assert said in source(WORKED[5], "markdown")


def test_no_rule_that_ignores_the_clue_beats_players_rule():
    """Rows add up separately, so the best such rule takes the better move in each whole row."""
    for rules in ENDLESS, SIX:
        decisions = banker_decisions(rules).values()
        for total in range(8):
            gain = sum(each.frequency * each.gain for each in decisions if each.total == total)
            assert (gain > 0) == (total <= 5)


def test_every_round_has_a_natural_or_reaches_one_cell():
    odds = bac.exact_odds(ENDLESS)
    reached = sum(each.frequency for each in banker_decisions(ENDLESS).values())
    assert reached + odds.probability(lambda r: r.natural) == 1
    winners = odds.distribution(lambda r: r.winner, given=lambda r: r.natural)
    assert winners["banker"] == winners["player"]


# Subtracting the card gives the same 13 totals in another order.
SUBTRACTED = "finals = [(total - card) % 10 for card in card_values] if draws else [total]"


@pytest.mark.parametrize(
    ("exercise", "also_right"),
    [("05.2b", []), ("05.2c", []), ("05.2d", [SUBTRACTED]), ("05.3b", [])],
)
def test_no_wrong_mutant_passes(exercise, also_right):
    assert survivors(exercise) == also_right


def test_likely_wrong_answers_are_named():
    def one_rank_each(total, third):
        return (25 if total == 0 else 16) / 169 * (32 if third is None else 105 / 13) / 169

    def drew_only(rule):
        chosen = [
            (each, each.draw if rule(*cell) else each.stand)
            for cell, each in decisions.items()
            if cell[1] is not None
        ]
        return sum(float(each.frequency * move.value) for each, move in chosen)

    def never_asks(rule):
        return sum(each.frequency * each.draw.value for each in decisions.values())

    def no_ties(total, third, draws):
        move = decisions[total, third].draw if draws else decisions[total, third].stand
        return move.win - move.lose - move.tie

    decisions = banker_decisions(ENDLESS)
    assert bac.check("05.3b", never_asks).slip == "rule not called"
    assert bac.check("05.2d", no_ties).slip == "tie counted as a loss"
    assert bac.check("05.2c", one_rank_each).slip == "one rank worth 0"
    assert bac.check("05.3b", drew_only).slip == "Player's stand forgotten"
    assert not bac.check("05.3b", lambda rule: 0)
    assert bac.check("05.1", (25 - 80) / 105).slip == "tie counted as a loss"
    assert bac.check("05.2", 0.009 / 0.059).slip == "prior of the healthy forgotten"


def test_the_method_passes_in_floats_even_where_the_answer_is_zero():
    decisions = banker_decisions(ENDLESS)

    def advantage(rule):
        moves = {c: each.draw if rule(*c) else each.stand for c, each in decisions.items()}
        return sum(float(decisions[c].frequency) * float(move.value) for c, move in moves.items())

    assert bac.check("05.3b", advantage)


ANSWERS = Answers(5)


def test_paper_the_lamps():
    lamps = [("A", n % 50 == 0) for n in range(600)] + [("B", n % 20 == 0) for n in range(400)]
    broken = [machine for machine, is_broken in lamps if is_broken]
    a, b = (broken.count(machine) / len(lamps) for machine in "AB")
    posterior = Fraction(broken.count("B"), len(broken))
    ANSWERS.say(1, f"= {a:.3f}$ for A", f"= {b:.3f}$ for B", f"{a + b:.3f}, which is {posterior}")


def test_paper_banker_stands():
    def stood(total):
        return bac.exact_odds(ENDLESS).probability(
            lambda r: not r.player_drew,
            given=lambda r: r.banker_start == total and not r.banker_drew and not r.natural,
        )

    prior = Fraction(
        bac.exact_odds(ENDLESS).probability(lambda r: r.player_drew, given=lambda r: not r.natural)
    )
    ranks = sum(not ENDLESS.banker_draws(6, value) for value in [*range(10), 0, 0, 0])
    ANSWERS.say(2, f'{1 - prior} for "stood" and {prior} for "drew"', f"{ranks} ranks")
    ANSWERS.say(2, f"{Fraction(stood(6))}, or about {stood(6):.1%}")
    ANSWERS.say(2, "(b)", f"the posterior is {Fraction(stood(4))}")


def test_paper_the_coin_with_two_heads():
    def posterior(tosses):
        coins = ["HT"] * 9 + ["HH"]
        fit = [coin for coin in coins for seen in product(coin, repeat=tosses) if "T" not in seen]
        return Fraction(fit.count("HH"), len(fit))

    for n in range(1, 9):
        assert posterior(n) == ANSWERS.formula(3, "2^n / (2^n + 9)", n=n)
        assert (posterior(n) > Fraction(9, 10)) == (2**n > 81)
    needed = next(n for n in range(9) if posterior(n) > Fraction(9, 10))
    ANSWERS.say(3, f"it is {posterior(3)}", "2^n > 81", f"{needed} tosses")


def test_paper_equal_likelihoods_and_no_others_leave_the_priors_alone():
    posteriors, sixths = EXERCISES["05.2b"].answer(), [Fraction(k, 6) for k in (1, 2, 3)]
    priors = dict(enumerate(sixths))
    for likelihoods in product(sixths, repeat=3):
        after = posteriors(priors, dict(enumerate(likelihoods)))
        assert (after == priors) == (len(set(likelihoods)) == 1)


def test_paper_a_free_clue():
    def best(clues):
        """The best expectation, over every plan, when the face `n` gives the clue `clues[n]`."""
        plans = product([False, True], repeat=2)
        return max(
            Fraction(sum(1 if plan[clues[n]] == (n >= 3) else -1 for n in range(6)), 6)
            for plan in plans
        )

    no_clue, parity = best([0] * 6), best([0, 1] * 3)
    assert min(map(best, product([0, 1], repeat=6))) == no_clue
    ANSWERS.say(5, f"the expectation is {no_clue}", "(b)", f"the expectation is {parity}")
