from hypothesis import given, settings

import baccarat_edu as bac
from baccarat_edu.widgets.grid import draws
from baccarat_edu.widgets.practice import Practice
from tests.strategies import edited_rules


def answer(practice, rightly=True):
    entry = practice.question.entry
    assert practice.call(draws(practice.rules, entry) == rightly) == rightly
    return entry


@settings(max_examples=10)
@given(edited_rules)
def test_the_hands_shown_really_lead_to_the_question(rules):
    practice = Practice(rules, seed=1)
    for _ in range(40):
        player, banker = practice.question.player_cards, practice.question.banker_cards
        order = [player[0], banker[0], player[1], banker[1], *player[2:], "K", "K"]
        dealt = bac.deal(order, rules=rules)
        assert not dealt.natural
        assert answer(practice) in [dealt.player_start, (dealt.banker_start, dealt.player_third)]


def test_a_miss_comes_back_soon_and_again_later():
    practice = Practice(bac.Rules(), seed=1)
    missed = answer(practice, rightly=False)
    levels = {n: practice.mastery[missed] for n in range(1, 12) if answer(practice) == missed}
    assert levels == {3: "learning", 10: "known"}


def test_every_cell_is_reached_in_the_end():
    practice = Practice(bac.Rules(), seed=2)
    for _ in range(400):
        answer(practice)
    assert list(practice.mastery.values()) == ["known"] * 96


def test_a_student_who_is_always_wrong_is_never_left_without_a_hand():
    practice = Practice(bac.Rules(player_draws_on=[]), seed=3)
    for _ in range(100):
        answer(practice, rightly=False)
    assert (practice.right, practice.question.number) == (0, 101)
