import pytest

import baccarat_edu as bac


@pytest.mark.parametrize(
    ("hand", "total"), [("K A 9", 0), ("2 6", 8), ("3 A 9", 3), ("4 Q 5", 9), ("6 7", 3), ("", 0)]
)
def test_a_total_is_the_last_digit(hand, total):
    assert bac.total(bac.cards(hand)) == total


@pytest.mark.parametrize(
    "typed", ["K♥ 10♠ 9", "kh,ts,9", " Kh - 10S - 9 ", ["K♥\ufe0f", "T♤", 9], "KH\t10s\n9"]
)
def test_cards_are_read_as_people_type_them(typed):
    read = [(card.rank, card.suit, card.value) for card in bac.cards(typed)]
    assert read == [("K", "♥", 0), ("10", "♠", 0), ("9", None, 9)]


@pytest.mark.parametrize(
    ("typed", "fix"),
    [("1", "An ace is A"), ("0", "10, J, Q or K"), ("K9", "spaces"), (None, "Type")],
)
def test_what_is_no_card_is_an_error_with_the_fix(typed, fix):
    with pytest.raises(bac.BaccaratError, match=fix):
        bac.cards(typed)


def test_cards_are_equal_only_in_both_rank_and_suit():
    king = bac.Card("K", "♥")
    assert [card == king for card in bac.cards("Kh Qh Ks Q")] == [True, False, False, False]
    assert len({king, *bac.cards("Kh Ks")}) == 2
