from fractions import Fraction

import numpy as np
import pytest

import baccarat_edu as bac
from baccarat_edu.game.bets import as_bet, bet_named

BANKER_THREE_CARD_SEVEN = "K 2 6 K 5"
BANKER_TWO_CARD_SIX = "K 6 2 K A"
BANKER_THREE_CARD_SIX = "K 2 2 K A 4"
TIE_OF_NATURALS = "8 8 K K"
TIE_ON_SEVEN = "7 7 K K"


@pytest.mark.parametrize(
    ("rules", "bet", "cards", "gain"),
    [
        ("standard", "banker", "2 9 3 K", Fraction(19, 20)),
        ("standard", "player", "2 9 3 K", -1),
        ("standard", "player", "9 2 K 3", 1),
        ("standard", "banker", TIE_ON_SEVEN, 0),
        ("standard", "tie", TIE_ON_SEVEN, 8),
        ("disputed", "player", "9 2 K 3", Fraction(19, 20)),
        ("ez", "banker", BANKER_THREE_CARD_SEVEN, 0),
        ("ez", "banker", "6 7 K K", 1),
        ("six-pays-half", "banker", BANKER_TWO_CARD_SIX, Fraction(1, 2)),
        ("six-pays-half", "banker", BANKER_THREE_CARD_SIX, Fraction(1, 2)),
        ("standard", "dragon-7", BANKER_THREE_CARD_SEVEN, 40),
        ("standard", "dragon-7", "6 7 K K", -1),
        ("standard", "panda-8", "K 7 3 K 5", 25),
        ("standard", "panda-8", "K 7 8 K", -1),
        ("standard", "lucky-6", BANKER_TWO_CARD_SIX, 12),
        ("standard", "lucky-6", BANKER_THREE_CARD_SIX, 20),
        ("standard", "small", TIE_ON_SEVEN, Fraction(3, 2)),
        ("standard", "big", BANKER_TWO_CARD_SIX, Fraction(54, 100)),
        ("standard", "player-pair", "4 9 4 K", 11),
        ("standard", "banker-pair", "4 9 4 K", -1),
        ("standard", "either-pair", "4 9 4 9", 5),
        ("standard", "player-bonus", "9 K K K", 1),
        ("standard", "player-bonus", "K K K K 9 K", 30),
        ("standard", "player-bonus", TIE_OF_NATURALS, 0),
        ("standard", "player-bonus", TIE_ON_SEVEN, -1),
        ("standard", "banker-bonus", "K 7 3 K K", 1),
        ("standard", "banker-bonus", "K 7 4 K K", -1),
    ],
)
def test_a_bet_pays_by_its_terms(rules, bet, cards, gain):
    rules = bac.Rules.named(rules)
    assert bet_named(bet, rules).gain(bac.deal(cards, rules=rules)) == gain


@pytest.mark.parametrize(
    ("bet", "cards", "gain"),
    [
        ("either-pair", "4 9 4 K", 5),
        ("either-pair", "4 9 5 9", 5),
        ("either-pair", "J 9 Q K", -1),
        ("panda-8", "K 2 3 K 5 7", -1),  # a three-card 8 that loses to 9
        ("panda-8", "K 2 3 K 5 6", -1),  # or ties
        ("dragon-7", "K 2 7 K 5", -1),
        ("perfect-pair", "4h 9 4h 9", 25),
        ("perfect-pair", "4h 9s 4d 9c", -1),
        ("perfect-pair", "4 9 5 K", -1),
        ("tiger-pair", "4 9 4 K", 4),
        ("tiger-pair", "4 9 4 9", 20),
        ("tiger-pair", "9 9 9 9", 100),
        ("small-tiger", BANKER_TWO_CARD_SIX, 22),
        ("big-tiger", BANKER_THREE_CARD_SIX, 50),
        ("tiger-tie", "6 6 K K", 35),
        ("tiger-tie", TIE_ON_SEVEN, -1),
    ],
)
def test_a_side_bet_needs_all_of_its_terms(bet, cards, gain):
    assert bac.Bet.named(bet).gain(bac.deal(cards)) == gain


@pytest.mark.parametrize("cards", ["4 9 4 K", "4h 9 4 K", "5 9 4 9s"])
def test_a_perfect_pair_is_not_guessed_without_suits(cards):
    with pytest.raises(bac.BaccaratError, match="needs its suits"):
        bac.Bet.named("perfect-pair").gain(bac.deal(cards))


def test_a_bonus_needs_that_hands_own_natural():
    rules = bac.Rules(naturals=[8])
    assert bac.Bet.named("banker-bonus").gain(bac.deal("8 9 K K", rules=rules)) == -1


def test_payouts_can_be_changed():
    odds, dearer = bac.exact_odds(), bac.Bet.named("Dragon 7", pays="30:1")
    wins = odds.distribution("dragon-7")[40]
    assert odds.house_edge(dearer) - odds.house_edge("dragon-7") == 10 * wins
    assert (dearer.name, dearer.title, dearer.pays) == ("dragon-7", "Dragon 7", "30:1")
    assert repr(dearer) == "Bet 'dragon-7': Pays 30:1 if Banker wins with a three-card 7."
    lucky = bac.Bet.named("lucky-6", pays=[12, 23])
    assert (lucky.pays, lucky.gain(bac.deal(BANKER_THREE_CARD_SIX))) == ("12 or 23:1", 23)
    assert odds.house_edge({dearer: 2, bac.Bet.named("tie"): 0.5}) == odds.house_edge(
        {dearer: 4, "tie": 1}
    )
    assert bac.Bet.named("tiger-pair").pays == "up to 100:1"


def test_the_terms_of_the_main_bets():
    harsh = bac.Rules(tie_returns_stake=False, special_payout=(6, 2, "1/2"), tie_pays=9)
    assert [bac.Bet.named(name, harsh).terms for name in ("player", "banker", "tie")] == [
        "Pays 1:1. It loses on a tie.",
        "Pays 1:1 minus 5% commission, but a win on a two-card 6 pays 0.5:1. It loses on a tie.",
        "Pays 9:1 if the totals are equal.",
    ]
    assert bac.Bet.named("banker", "ez").terms == (
        "Pays 1:1, but a win on a three-card 7 only returns the stake. A tie returns the stake."
    )


@pytest.mark.parametrize("given", [None, "8", True, float("nan"), -1.5, -2, [1], 1j])
def test_a_gain_that_is_no_gain_names_its_bet(given):
    bet = as_bet(bac.Bet("mine", lambda r: given), bac.Rules())
    with pytest.raises(bac.BaccaratError, match="the bet 'mine' was"):
        bet.gain(bac.deal(seed=1))


def test_a_gain_that_raises_names_its_bet_and_the_cause():
    with pytest.raises(bac.BaccaratError, match=r"'mine' failed: ZeroDivisionError"):
        bac.exact_odds().house_edge(bac.Bet("mine", lambda r: 1 / r.player_total))


def test_a_gain_is_exact():
    for given, gain in [(0.1, Fraction(1, 10)), (np.int64(3), 3), (-1.0, -1), (-1, -1)]:
        bet = as_bet(bac.Bet(" mine ", lambda r, given=given: given), bac.Rules())
        assert (bet.name, bet.gain(bac.deal(seed=1))) == ("mine", gain)
        assert as_bet(bet, bac.Rules()) is bet


def test_a_bare_function_is_a_bet_with_its_name():
    def hedge(r):
        return 1 if r.winner == "tie" else -1

    bet = as_bet(hedge, bac.Rules())
    assert [bet.gain(bac.deal(cards)) for cards in (TIE_ON_SEVEN, "9 2 K 3")] == [1, -1]
    assert as_bet(lambda r: 0.5, bac.Rules()).gain(bac.deal(seed=1)) == Fraction(1, 2)
    assert (bet.name, as_bet(lambda r: 1, bac.Rules()).name) == ("hedge", "your bet")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: bac.Bet("", len), "1 to 40 characters"),
        (lambda: bac.Bet("x" * 41, len), "1 to 40 characters"),
        (lambda: bac.Bet("two\nlines", len), "one line"),
        (lambda: bac.Bet("mine", 8), "a function of a round"),
        (lambda: bac.Bet("mine", len, pays=8), "text to show"),
        (lambda: bac.Bet("mine", len, terms=8), "text to show"),
        (lambda: bac.Bet.named("tie", pays=9), "tie_pays=9"),
        (lambda: bac.Bet.named("lucky-6", pays=12), "a list of 2 numbers"),
        (lambda: bac.Bet.named("lucky-6", pays={12, 20}), "a list of 2 numbers"),
        (lambda: bac.Bet.named("big", pays=[1, 2]), "one number"),
        (lambda: bac.exact_odds().house_edge({}), "no bets"),
        (lambda: bac.exact_odds().house_edge({"tie": 0}), "above zero"),
        (lambda: bac.exact_odds().house_edge(["tie", "banker"]), "with their stakes"),
        (lambda: bac.exact_odds().probability(bac.Bet.named("tie")), "must be a function"),
    ],
)
def test_a_bad_bet_is_an_error(call, words):
    with pytest.raises(bac.BaccaratError, match=words):
        call()


def test_the_shortest_and_longest_names():
    assert [len(bac.Bet("x" * length, len).name) for length in (1, 40)] == [1, 40]


def test_a_title_keeps_the_letters_of_the_name():
    assert bac.Bet("ada's EZ 2nd-chance", lambda r: 0).title == "Ada's EZ 2nd Chance"
