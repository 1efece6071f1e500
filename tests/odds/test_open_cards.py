"""A function that reads the cards gets the same answers as on dealt rounds."""

import functools
import math
from collections import Counter, namedtuple
from fractions import Fraction
from itertools import permutations

import pytest

import baccarat_edu as bac
from baccarat_edu.odds import open_cards, progress
from baccarat_edu.odds.composition import Composition

SHOE = bac.cards("Kh Kh Qh 2s 2d 6c")
KING = SHOE[0]
Held = namedtuple("Held", "card hand")


def third_or_none(r):
    try:
        return r.player_cards[2].rank
    except:  # noqa: E722 (as a beginner writes it)
        return None


def unpacked(r):
    first, second, *rest = r.banker_cards
    return first.value + second.value, len(rest)


@pytest.fixture(scope="module")
def rounds():
    return [bac.deal(six) for six in permutations(SHOE)]


@pytest.mark.parametrize(
    "question",
    [
        third_or_none,
        unpacked,
        lambda r: r.player_cards[0].suit == r.player_cards[1].suit,
        lambda r: r.player_cards[0] == r.player_cards[1],
        lambda r: r.cards[0] != r.cards[3] or r.cards[1] == r.cards[1],
        lambda r: (KING in r.player_cards, r.cards.count(KING), r.cards[1] == KING),
        lambda r: len(set(r.cards)),
        lambda r: bool(set(r.player_cards) & set(r.banker_cards)),
        lambda r: {KING: 1}.get(r.cards[2], 0),
        lambda r: max(Counter(card.suit for card in r.player_cards + r.banker_cards).values()),
        lambda r: len((KING,) + r.banker_cards),  # noqa: RUF005
        lambda r: r.cards[-1].suit in "♥♦",
        lambda r: (bac.total(r.player_cards[:2]), bac.total(r.cards[2:]), bac.total(r.cards[0])),
        lambda r: (r.cards[:-2], r.cards[::-1][:2], r.cards[-3:4], r.cards[3:1:-1], r.cards[:5]),
        lambda r: r.player_cards[:2] == r.banker_cards[:2] or r.player_cards == r.banker_cards,
        lambda r: r.player_cards,
        lambda r: r.banker_cards[0],
        lambda r: Held(r.cards[0], r.banker_cards),
        lambda r: frozenset(r.player_cards[:2]),
        lambda r: f"{r.banker_cards} {r.cards[0].name} {r.winner} {r.player_pair}",
        lambda r: tuple(card.value for card in sorted(r.cards, key=lambda card: card.rank)),
        lambda r: next(reversed(r.cards)).rank,
    ],
)
def test_the_answers_are_those_of_dealing_every_order(question, rounds):
    expected = Counter(map(question, rounds))
    found = bac.Odds(bac.Rules(), Composition.of_cards(SHOE)).distribution(question)
    assert found == {answer: Fraction(n, len(rounds)) for answer, n in expected.items()}
    assert set(map(type, found)) == {str if isinstance(e, str) else type(e) for e in expected}


@pytest.mark.parametrize(
    ("decks", "same_suit", "same_card"),
    [(1, Fraction(12, 51), 0), (8, Fraction(103, 415), Fraction(7, 415)), (math.inf, 0.25, None)],
)
def test_two_cards_by_hand(decks, same_suit, same_card):
    odds = bac.exact_odds(bac.Rules(decks))
    assert odds.probability(lambda r: r.cards[0].suit == r.cards[2].suit) == same_suit
    same_card = Fraction(1, 52) if same_card is None else same_card
    assert odds.probability(lambda r: r.cards[0] == r.cards[2]) == same_card


def test_the_odds_after_a_card_average_to_the_odds_before_it():
    odds = bac.exact_odds()
    assert odds.expectation(lambda r: bac.exact_odds(dealt=r.cards[:1]).tie) == odds.tie


def test_a_suited_pair_costs_two_cards():
    calls = []
    bac.exact_odds().probability(
        lambda r: calls.append(1) or r.player_cards[0].suit == r.player_cards[1].suit
    )
    assert len(calls) < 3 * 16  # each of the 16 pairs of suits is asked twice


def test_a_dealt_card_keeps_what_was_typed_of_it():
    def is_heart(r):
        return r.cards[2].suit == "♥"

    one_deck = bac.Rules(decks=1)
    assert bac.exact_odds(one_deck, dealt="Kh").probability(is_heart) == Fraction(12, 51)
    assert bac.exact_odds(one_deck, dealt="K").probability(is_heart) == Fraction(1, 4)
    assert bac.exact_odds(dealt="? J").distribution(lambda r: r.cards[1].rank) == {"J": 1}


def test_a_condition_may_read_cards():
    odds = bac.exact_odds(bac.Rules(ranks="3 9 K"))
    given_nine = odds.probability(lambda r: r.winner == "banker", lambda r: r.cards[1].value == 9)
    assert given_nine == bac.exact_odds(odds.rules, dealt="? 9").banker


def test_a_shoe_of_values_has_values_but_no_ranks_or_suits():
    odds = bac.exact_odds(shoe=[3, 0, 0, 0, 0, 1, 0, 0, 0, 2])
    assert odds.expectation(lambda r: r.cards[3].value) == Fraction(23, 6)
    for question, words in [
        (lambda r: r.cards[0].rank == "K", "ranks"),
        (lambda r: r.cards[0].suit == "♥", "suits"),
        (lambda r: r.cards[0] == KING, "suits"),
    ]:
        with pytest.raises(bac.BaccaratError, match=f"{words}.*values only"):
            odds.probability(question)


def test_too_large_a_question_stops_early_and_suggests_simulate():
    calls = []
    with pytest.raises(bac.BaccaratError, match=r"8,000,000 combinations.*simulate"):
        bac.exact_odds().distribution(lambda r: calls.append(1) or [c.suit for c in r.cards][0])  # noqa: RUF015
    assert len(calls) < 50_000


@pytest.mark.parametrize("limit", ["MAX_COMBINATIONS", "MAX_ANSWERS"])
def test_the_limits_hold_where_the_estimate_is_never_made(limit, monkeypatch):
    def ranks(r):
        return r.cards[0].rank + r.cards[1].rank

    monkeypatch.setattr(open_cards, limit, 169)
    assert len(bac.exact_odds().distribution(ranks)) == 169
    monkeypatch.setattr(open_cards, limit, 168)
    with pytest.raises(open_cards.TooManyCombinations):
        bac.exact_odds().distribution(ranks)


def test_the_largest_question_on_four_cards_is_within_the_limit():
    shoe = Composition.of(bac.Rules())
    every = open_cards.CardEnumeration(lambda r: repr(r.cards[:4]), bac.Rules(), shoe, ())
    assert every._estimate() == pytest.approx(52**4)
    assert open_cards.MAX_COMBINATIONS > 52**4


def test_a_cache_of_cards_is_right_or_an_error():
    is_red = functools.cache(lambda card: card.suit in "♥♦")
    assert bac.exact_odds().probability(lambda r: is_red(r.cards[0])) == Fraction(1, 2)
    kept = []
    with pytest.raises(bac.BaccaratError, match="keeps cards"):
        bac.exact_odds().probability(lambda r: kept.append(r.cards[0]) or kept[0].suit == "♥")


def test_a_bare_except_cannot_hide_that_pairs_were_read():
    def pair(r):
        try:
            return r.player_pair
        except:  # noqa: E722
            return False

    assert bac.exact_odds().probability(pair) == Fraction(23, 311)


def test_a_failing_function_can_be_reported_with_its_variables():
    with pytest.raises(ZeroDivisionError) as error:
        bac.exact_odds().probability(lambda r: r.cards[0].rank == "K" and 1 / 0)
    assert "ZeroDivisionError" in str(error.getrepr(funcargs=True, showlocals=True))


def test_a_list_is_no_value():
    with pytest.raises(bac.BaccaratError, match="tuple"):
        bac.exact_odds().distribution(lambda r: [r.winner])


def test_an_event_about_cards_that_is_truly_impossible_has_probability_zero():
    odds = bac.exact_odds(bac.Rules(decks=1, ranks="A 2 K"))
    assert odds.probability(lambda r: r.player_cards[0] == r.player_cards[1]) == 0
    assert odds.probability(lambda r: r.cards[0].rank == "10" and r.cards[0].suit == "♥") == 0
    assert odds.probability(lambda r: r.player_third > 9, given=lambda r: r.player_start == 4) == 0


def test_only_a_long_enumeration_shows_progress(capsys, monkeypatch):
    def same_suit(r):
        return r.cards[0].suit == r.cards[1].suit

    odds = bac.exact_odds()
    odds.probability(same_suit)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(progress, "DELAY_SECONDS", 0)
    odds.probability(same_suit)
    assert f"{odds.total:,} of {odds.total:,} orders" in capsys.readouterr().err
