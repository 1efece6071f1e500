"""The reasons that lesson 1 gives hold in every case."""

import re
from fractions import Fraction
from itertools import permutations, product

import pytest

import baccarat_edu as bac
from lesson01 import PREDICTIONS
from tests.lessons.claims.paper import Answers
from tests.lessons.reading import WORKED, cells, source

PLAYER_WINS, BANKER_WINS, TIE = "9 3 K 2", "3 9 2 K", "9 9 K K"


def gain(cards, **stakes):
    table = bac.Table(bankroll=100)
    for bet, stake in stakes.items():
        table.bet(bet, stake)
    table.deal(cards)
    return table.balance - 100


def test_from_7_only_an_ace_or_a_2_helps_and_3_to_9_harm():
    totals = {card: bac.total(f"K 7 {card}") for card in range(2, 11)} | {1: bac.total("K 7 A")}
    assert {card for card in totals if totals[card] > 7} == {1, 2}
    assert [totals[card] for card in range(3, 10)] == list(range(7))


def test_betting_on_both_hands_never_wins_and_loses_only_the_commission():
    gains = [gain(cards, player=5, banker=5) for cards in (PLAYER_WINS, TIE, BANKER_WINS)]
    assert gains == [0, 0, Fraction(-1, 4)]
    assert PREDICTIONS["01.A"].truth() == 100 * bac.exact_odds().banker / 4


def test_without_commission_banker_would_gain_at_the_houses_expense():
    assert bac.exact_odds(bac.Rules(banker_commission=0)).house_edge("banker") < 0


def test_each_extra_tie_is_worth_nine_chips():
    assert {gain(TIE, tie=1) - gain(other, tie=1) for other in (PLAYER_WINS, BANKER_WINS)} == {9}


def test_the_season_on_tie_agrees_with_the_kits_own_distribution():
    assert PREDICTIONS["01.B"].truth() == pytest.approx(bac.flat_bets(1000, "tie").ahead)


def test_any_one_mistyped_digit_is_detected():
    ticket = [7, 3, 9, 0, 8, 6, 7]
    for place, digit in product(range(7), range(10)):
        typed = [*ticket[:place], digit, *ticket[place + 1 :]]
        assert (sum(typed) % 10 == 0) == (typed == ticket)


def test_working_from_the_printed_figures_passes():
    assert bac.check("01.3", 1.90 - 0.5) and bac.check("01.3", 2 - 0.10 - 1 / 2)


def test_the_hands_on_the_page_are_those_that_are_checked():
    hands = dict(re.findall(r"Hand (\w):\*\* (.*)", source(WORKED[1], "markdown")))
    naturals = [name for name, h in hands.items() if bac.total(h) >= 8 and len(bac.cards(h)) == 2]
    assert len(hands) == 5 and bac.check("01.2", naturals)
    assert "two nines" in bac.check("01.2", ["a", "e"]).message


def test_the_banker_bet_loses_on_average_although_these_evenings_gain():
    assert bac.exact_odds().house_edge("banker") > 0


def test_a_thousand_rounds_need_many_more_extra_ties_than_forty():
    evening, season = (n // 9 + 1 - n * bac.exact_odds().tie for n in (40, 1000))
    assert 0 < evening < 2 and season > 10 * evening


def own_table():
    """The lesson's own table, after both of its cells have been run twenty times."""
    code = [cell.source for cell in cells(WORKED[1], "code") if "my_table" in cell.source]
    names = {"bac": bac}
    for each in code * 20:
        exec(each, names)
    return names["my_table"]


def test_each_student_has_different_cards_and_the_exports_can_be_combined(tmp_path):
    for name in ("ana", "ben"):
        own_table().export(tmp_path / f"{name}.csv")
    assert (tmp_path / "ana.csv").read_text() != (tmp_path / "ben.csv").read_text()
    assert len(bac.read_history(tmp_path)) == 40


@pytest.mark.parametrize(("method", "name"), [("export", "ana.csv"), ("save", "ana.json")])
def test_a_file_is_replaced_only_by_more_rounds_of_its_own_table(method, name, tmp_path):
    table, path = own_table(), tmp_path / name
    getattr(table, method)(path)
    table.bet("tie", 1)
    table.deal()
    getattr(table, method)(path)
    before = path.read_bytes()
    with pytest.raises(bac.BaccaratError, match="another name"):
        getattr(own_table(), method)(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("answer", [1.5, 1.425, 1.3, 3.4, 3.9, 1.9])
def test_the_likely_wrong_gains_are_named(answer):
    assert bac.check("01.3", answer).slip


ANSWERS = Answers(1)


def test_on_paper_the_totals():
    hands = ["9 8", "K 5 7", "4 4", "A 2 6"]
    sums = [sum(card.value for card in bac.cards(hand)) for hand in hands]
    assert "sums are {}, {}, {} and {},".format(*sums) in ANSWERS[1]
    assert "totals are {}, {}, {} and {}.".format(*map(bac.total, hands)) in ANSWERS[1]
    (natural,) = (hand for hand in hands if bac.total(hand) >= 8 and len(bac.cards(hand)) == 2)
    ANSWERS.say(1, f"Only {natural} is a natural")


def test_on_paper_the_gains():
    gains = [gain(cards, player=4, tie=1) for cards in (PLAYER_WINS, BANKER_WINS, TIE)]
    assert list(map(int, re.findall(r"gain is (-?\d+)", ANSWERS[2]))) == gains


def test_on_paper_the_dice():
    sums = [a + b for a, b in product(range(1, 7), repeat=2)]
    assert (len(set(sums)), sums.count(2), sums.count(7)) == (11, 1, 6)
    assert f"the {len(sums)} pairs" in ANSWERS[3]
    assert f"is {Fraction(sums.count(7), len(sums))}." in ANSWERS[3]


def test_on_paper_the_lottery():
    tickets = [f"{number:03}" for number in range(1, 201)]
    units, tens = ({each for each in tickets if each[place] == "7"} for place in (2, 1))
    sevens = sum("7" in each for each in tickets)
    assert (len(units), len(tens), units & tens) == (20, 20, {"077", "177"})
    for text in (f"is {Fraction(len(units), 200)}.", f"So {sevens} ", f"{Fraction(sevens, 200)}."):
        assert text in ANSWERS[4]


def test_on_paper_the_gain_on_tie():
    won, lost = gain(TIE, tie=1), gain(PLAYER_WINS, tie=1)
    gains = [int(sum([won] * ties + [lost] * (40 - ties))) for ties in range(41)]
    assert gains == [ANSWERS.formula(5, "8t - (n - t) = 9t - n", n=40, t=t) for t in range(41)]
    assert f"4 ties give a gain of {gains[4]}, and 5 ties give a gain of {gains[5]}." in ANSWERS[5]
    assert f"at least {min(t for t in range(41) if gains[t] > 0)} ties" in ANSWERS[5]


def test_on_paper_the_exchanges_that_are_missed():
    missed = [(a, b) for a, b in permutations(range(10), 2) if (a + 3 * b) % 10 == (b + 3 * a) % 10]
    assert {abs(a - b) for a, b in missed} == {5} and len(missed) == 10
    assert all(f"{a} and {b}" in ANSWERS[6] for a, b in missed if a < b)
    for a, b in permutations(range(10), 2):
        before, after = (ANSWERS.formula(6, each, a=a, b=b) for each in ("a + 3b", "b + 3a"))
        assert after - before == ANSWERS.formula(6, "2(a - b)", a=a, b=b)
