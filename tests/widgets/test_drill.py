from hypothesis import given, settings

import baccarat_edu as bac
from baccarat_edu.widgets import grid
from tests.strategies import edited_rules, some_ranks


def answer(drill, rightly=True):
    """Make a first call on the hand, put it right if need be, and return the entry asked."""
    entry, number = drill._entry, drill.state["number"]
    right = grid.draws(drill._rules, entry)
    if not rightly:
        drill._act("call", number=number, draws=not right)
        assert drill.state["mistake"] and drill.state["number"] == number
    drill._act("call", number=number, draws=right)
    assert drill.state["praise"] and drill.state["number"] == number + 1
    assert ("was right" in drill.state["praise"]) == rightly
    return entry


@settings(max_examples=10)
@given(edited_rules, some_ranks)
def test_the_hands_shown_really_lead_to_the_question(rules, ranks):
    for each in (rules, rules.replace(ranks=ranks, naturals=[])):
        if not any(bac.player_decision(total, each).reached for total in range(8)):
            continue
        drill = bac.drill(each, seed=1)
        for _ in range(40):
            player, banker = drill._hands.values()
            order = [player[0], banker[0], player[1], banker[1], *player[2:], "K", "K"]
            dealt = bac.deal(order, rules=each.replace(ranks=bac.Rules().ranks, decks=8))
            assert not dealt.natural
            assert answer(drill) in [dealt.player_start, (dealt.banker_start, dealt.player_third)]


def test_one_deck_never_shows_a_card_twice():
    drill = bac.drill(bac.Rules(1, ranks="A 2 3"), seed=1)
    for _ in range(100):
        shown = [card for hand in drill._hands.values() for card in hand]
        assert len(set(shown)) == len(shown)
        answer(drill)


def test_a_miss_comes_back_soon_and_again_later():
    drill = bac.drill(seed=1)
    missed = answer(drill, rightly=False)
    key = grid.key(missed)
    levels = {n: drill.state["mastery"][key] for n in range(1, 12) if answer(drill) == missed}
    assert levels == {3: "learning", 10: "known"}


def test_every_cell_is_reached_in_the_end():
    drill = bac.drill(seed=2)
    for _ in range(400):
        answer(drill)
    assert list(drill.state["mastery"].values()) == ["known"] * 96


def test_a_student_who_is_always_wrong_is_never_left_without_a_hand():
    drill = bac.drill(bac.Rules(player_draws_on=[]), seed=3)
    for _ in range(100):
        answer(drill, rightly=False)
    assert drill.state["score"].startswith("Changed rules. 0 of 100 answers right")


def test_a_seed_gives_the_same_hands_for_the_same_calls():
    drills = [bac.drill(seed=seed) for seed in (1, 1, 2)]
    for drill in drills:
        for rightly in (True, False, True):
            answer(drill, rightly)
    assert drills[0].state == drills[1].state != drills[2].state
