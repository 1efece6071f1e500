import math
from collections import Counter
from itertools import islice

import pytest
from scipy.stats import chisquare

import baccarat_edu as bac
from baccarat_edu.game.cards import DECK
from baccarat_edu.game.shoe import Shoe, shuffled

CUT = bac.Rules(decks=1, cut_card=14)


@pytest.mark.parametrize(
    ("seed", "rules", "cards"),
    [
        (1, None, "Q♣ A♣ 9♠ K♠"),
        ("monday", None, "2♠ 3♦ 2♦ 5♥"),
        (1, bac.Rules(decks=math.inf), "K♥ 7♦ 10♦ 7♣ 10♦"),
        (1, bac.Rules(cut_card=14), "9♦ A♣ 7♣ 4♣ J♣"),
    ],
)
def test_a_seed_gives_the_same_cards_in_every_release(seed, rules, cards):
    assert repr(bac.deal(seed=seed, rules=rules).cards) == cards


def test_a_shuffle_holds_every_card():
    assert Counter(shuffled(bac.Rules(), 5, 1)) == dict.fromkeys(DECK, 6)


@pytest.mark.parametrize("place", [0, 5, 51])
def test_every_card_is_as_likely_at_a_place(place):
    seen = Counter(next(islice(shuffled(CUT, 0, n), place, None)) for n in range(2600))
    assert chisquare([seen[card] for card in DECK]).pvalue > 0.001


@pytest.mark.parametrize("seed", range(40))
def test_one_round_follows_the_cut_card(seed):
    shoe = Shoe(CUT, seed)
    order, starts, played = shoe.order, [], []
    while shoe.number == 1:
        starts.append(shoe.cards_left)
        played += shoe.deal().cards
    first = 1 + (order[0].value or 10)
    assert played == order[first : first + len(played)]
    assert starts[-1] <= 14 < starts[-2]


def test_burnt_cards_stay_unseen():
    shoe = Shoe(CUT, 3)
    shown = 1 + shoe.deal().card_count
    assert sum(shoe.unseen()) == 52 - shown == shoe.cards_left + shoe.burnt


def test_typed_cards_leave_the_shoe_and_cannot_come_twice():
    shoe = Shoe(CUT, 1)
    shoe.deal("9 9 9 9")
    assert shoe.unseen()[8] == 0
    before = (shoe.order.copy(), shoe.position)
    with pytest.raises(bac.BaccaratError, match="No 9 is left"):
        shoe.deal("K 8 9 K")
    assert (shoe.order, shoe.position) == before
