from fractions import Fraction

import pytest

import baccarat_edu as bac
from baccarat_edu.game.bets import bet_named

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
