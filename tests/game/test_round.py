import re

import pytest
from hypothesis import given, settings

import baccarat_edu as bac
from baccarat_edu.analysis.decisions import banker_decisions
from baccarat_edu.analysis.examples import example
from baccarat_edu.analysis.explain import banker_rule, player_rule, steps
from baccarat_edu.game.settings import CELLS, TOTALS
from tests import naive
from tests.strategies import any_rules, edited_rules, six_ranks, some_ranks


@settings(max_examples=200)
@given(edited_rules, six_ranks)
def test_a_round_is_dealt_as_the_naive_dealer_deals_it(rules, ranks):
    dealt = bac.deal(ranks, rules=rules)
    values = [card.value for card in bac.cards(ranks)]
    player, banker = naive.play(values, rules.player_draws, rules.banker_draws)
    assert [card.value for card in dealt.player_cards] == player
    assert [card.value for card in dealt.banker_cards] == banker
    assert dealt.winner == naive.winner(sum(player) % 10, sum(banker) % 10)
    assert dealt.cards + dealt.unused == bac.cards(ranks)


def test_a_three_card_nine_is_no_natural():
    assert not bac.deal("4 7 Q K 5").natural
    assert bac.deal("4 7 5 K").natural


def test_a_pair_shares_a_rank_not_a_value():
    dealt = bac.deal("J 9 Q 9")
    assert (dealt.player_pair, dealt.banker_pair) == (False, True)


@pytest.mark.parametrize(
    ("cards", "cause"),
    [("K 2 3", "at least four"), ("K 2 3 A", "Player draws on 3"), ("9h 9h 9c 9d", "holds only 1")],
)
def test_cards_that_cannot_make_a_round_are_errors(cards, cause):
    with pytest.raises(bac.BaccaratError, match=cause):
        bac.deal(cards, rules=bac.Rules(decks=1))


def test_an_explanation_follows_an_edit():
    cards, edited = "K 2 3 A 8 5", bac.Rules().with_banker(3, 8, draws=True)
    assert "stands. On 3, Banker draws unless" in bac.deal(cards).explain()
    assert "draws. On 3, Banker draws whatever" in bac.deal(cards, rules=edited).explain()


@given(edited_rules)
def test_the_words_of_a_rule_read_back_as_its_cells(rules):
    for total in TOTALS:
        words = banker_rule(rules, total)
        runs = re.findall(r"(\d)(?:–(\d))?", words.partition("worth")[2])
        named = {card for low, high in runs for card in range(int(low), int(high or low) + 1)}
        inverted = "unless" in words or "draws whatever" in words
        assert [(card in named) != inverted for card in range(10)] == [
            rules.banker_draws(total, card) for card in range(10)
        ]


def test_each_cell_has_an_example_that_reaches_it():
    for cell in CELLS:
        assert [step.cell for step in steps(example(bac.Rules(), cell)) if step.cell] == [cell]
    assert example(bac.Rules(player_draws_on=[]), (3, 8)) is None


def test_no_step_tells_of_a_later_card():
    one, other = steps(bac.deal("K 2 3 A 4 5")), steps(bac.deal("K 2 3 A 4 9"))
    assert one[:-2] == other[:-2]
    assert one[-2] != other[-2]


def test_a_hand_on_eight_that_is_no_natural_stands_and_the_round_goes_on():
    only_nine = bac.Rules(naturals=[9])
    assert bac.deal("8 2 K 3 4", rules=only_nine).explain().splitlines()[2:] == [
        "Player has 8 and stands. In these rules 8 is not a natural, but a hand on 8 never draws.",
        "Banker has 5 and draws. When Player has stood, Banker draws on 0–5 and stands on 6 or 7.",
        "Banker's third card is 4: 2 + 3 + 4 = 9.",
        "Banker wins, 9 to 8.",
    ]
    against_eight = bac.deal("2 8 3 K 4", rules=only_nine)
    assert (against_eight.player_total, against_eight.banker_drew) == (9, False)
    assert "Banker has 8 and stands. In these rules 8 is not" in against_eight.explain()
    assert bac.deal("8 9 K K", rules=only_nine).explain().splitlines()[2] == (
        "Banker has a natural 9. A 9 on two cards ends the round: nobody draws."
    )


@settings(max_examples=15)
@given(any_rules, some_ranks)
def test_an_example_exists_just_where_the_cell_is_reached(rules, ranks):
    rules = rules.replace(ranks=ranks)
    for cell, decision in banker_decisions(rules).items():
        dealt = example(rules, cell)
        assert (dealt is not None) == decision.reached
        if dealt:
            assert [
                step.cell for step in steps(bac.deal(dealt.cards, rules=rules)) if step.cell
            ] == [cell]


def test_players_rule_in_words_at_its_extremes():
    assert [player_rule(bac.Rules(player_draws_on=totals)) for totals in (range(8), [])] == [
        "Player draws on every total from 0 to 7.",
        "Player stands on every total from 0 to 7.",
    ]


@pytest.mark.parametrize(
    ("cards", "who"), [("K 2 3 A", "Player"), ("K 2 3 A 4", "Banker"), ("K 2 6 A", "Banker")]
)
def test_the_hand_that_lacks_a_card_is_named(cards, who):
    with pytest.raises(bac.BaccaratError, match=f"^{who} draws on 3 here"):
        bac.deal(cards)


def test_a_tie_and_a_rule_with_no_exception_are_explained():
    rules = bac.Rules(banker_draws_on=[(total, None) for total in range(8)])
    words = bac.deal("K 2 6 A 3", rules=rules).explain()
    assert "When Player has stood, Banker draws on every total from 0 to 7." in words
    assert words.endswith("A tie: both hands have 6.")
