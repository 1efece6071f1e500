"""The plain enumeration is the definition. Each faster or finer path must equal it."""

import inspect
import math
from collections import Counter
from fractions import Fraction
from itertools import permutations
from operator import attrgetter

import pytest

import baccarat_edu as bac
from baccarat_edu.game.bets import BET_NAMES, as_bet
from baccarat_edu.game.round import play
from baccarat_edu.game.undecided import Undecided
from baccarat_edu.odds.composition import Composition
from baccarat_edu.odds.enumeration import count_orders, sample_space, tally
from baccarat_edu.odds.weights import case_weights, weighted_rounds

RULES = bac.Rules(decks=2, naturals=[9], tie_pays=9).with_banker(3, 8, draws=True)
SHOE = bac.cards("Kh Kh Ks Kd Qd 3c 3c")
ROUNDS = [bac.deal(bac.deal(six, rules=RULES).cards, rules=RULES) for six in permutations(SHOE, 6)]
ATTRIBUTES = [name for name in dir(ROUNDS[0]) if not name.startswith("_")]


def shares(function):
    return {value: Fraction(n, len(ROUNDS)) for value, n in Counter(map(function, ROUNDS)).items()}


def test_a_round_with_no_cards_can_be_shown():
    dealt = play([7, 3, 0, 0, 5, 9], RULES)
    assert repr(dealt) == "Player 7, Banker 8: Banker wins"
    assert repr(dealt) in dealt._repr_html_()


@pytest.mark.parametrize("name", ["player_pair", "pairs", "cards", "banker_cards"])
def test_a_round_with_no_cards_says_where_to_get_them(name):
    with pytest.raises(Undecided, match=r"no cards.*bac\.exact_odds\(\) or bac\.deal\(\)"):
        getattr(play([7, 3, 0, 0, 5, 9], RULES), name)


@pytest.mark.parametrize("decks", [1, 6, 1000, math.inf])
def test_the_arrays_and_the_polynomial_count_as_the_plain_loop_does(decks):
    rules = RULES.replace(decks=decks)
    shoe = Composition.of(rules)
    space, weights = sample_space(rules, shoe), case_weights(shoe)
    assert [ways for _, ways in sorted(count_orders(shoe).items())] == weights.tolist()
    assert dict(space) == dict(weighted_rounds(rules, weights))
    assert tally(attrgetter("winner"), space) == bac.exact_odds(rules).counts


@pytest.mark.parametrize("name", ATTRIBUTES)
def test_every_attribute_is_the_same_dealt_or_enumerated(name):
    def read(r):
        assert isinstance(r, bac.Round)
        value = getattr(r, name)
        return value() if inspect.ismethod(value) else value

    odds = bac.Odds(RULES, Composition.of_cards(SHOE))
    assert odds.distribution(read) == shares(read)
    # Reading a card first takes the same attribute through the finer path.
    assert odds.distribution(lambda r: (r.cards[0].suit, read(r))) == shares(
        lambda r: (r.cards[0].suit, read(r))
    )


def test_both_pairs_and_the_rules():
    odds = bac.exact_odds()
    assert f"{odds.probability(lambda r: r.pairs == (True, True)):.4%}" == "0.5471%"
    assert odds.probability(lambda r: r.rules.decks == 6) == 1


@pytest.mark.parametrize("one", [name for name in BET_NAMES if name.endswith("pair")])
def test_two_built_in_bets_together_agree_with_dealing_every_order(one):
    odds = bac.Odds(RULES, Composition.of_cards(SHOE))
    for other in ("banker", "perfect-pair", "tiger-pair", "player-bonus"):
        stakes = {one: 1} | {other: 7}
        assert odds.distribution(stakes) == shares(as_bet(stakes, RULES).gain)


@pytest.mark.parametrize("decks", [1, 8, 1000, math.inf])
def test_the_pair_bets_agree_with_enumerating_their_cards(decks):
    odds = bac.exact_odds(bac.Rules(decks, ranks="A 4 Q K"))
    for name in ("perfect-pair", "tiger-pair"):
        gain = bac.Bet.named(name).gain
        assert odds.distribution(name) == odds.distribution(lambda r, gain=gain: gain(r))
