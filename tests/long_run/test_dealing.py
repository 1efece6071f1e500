"""The vectorised dealer, against the table's own Shoe and the naive rules."""

import math
from itertools import islice

import numpy as np
import pytest
from scipy import stats

import baccarat_edu as bac
from baccarat_edu.game.cards import RANKS, VALUES, Card
from baccarat_edu.long_run import dealing
from baccarat_edu.table import shoe as table_shoe
from tests import naive

WORTH = np.array(list(VALUES.values()))
ODD_RULES = bac.Rules.named("disputed").with_player(6, draws=True).with_player(2, draws=False)


def cards_dealt(rules, batches=8):
    return np.hstack([each.cards() for each in islice(dealing.batches(rules, 1), batches)])


@pytest.mark.parametrize(
    "rules",
    [
        bac.Rules(cut_card=14),
        bac.Rules(decks=8, cut_card=52),
        bac.Rules(decks=1, cut_card=14),
        bac.Rules(decks=1, cut_card=35),
        ODD_RULES.replace(decks=2, cut_card=15),
        bac.Rules(decks=3, cut_card=16, naturals=[9], ranks="A 2 4 8 9 Q"),
    ],
    ids=lambda rules: f"{rules.decks}-{rules.cut_card}",
)
def test_the_same_shuffle_gives_the_rounds_that_the_tables_shoe_deals(rules, monkeypatch):
    shoes = dealing.shuffled_shoes(np.random.SFC64(1), rules.decks, rules.ranks)[:41]
    monkeypatch.setattr(
        table_shoe, "shuffled", lambda _, __, number: (Card(RANKS[r]) for r in shoes[number - 1])
    )
    shoe, expected = table_shoe.Shoe(rules, 0), []
    while (number := shoe.number) <= 40:
        dealt, shoe = shoe.next_round()
        pairs = (dealt.player_pair, dealt.banker_pair)
        expected.append((number - 1, [card.rank for card in dealt.cards], dealt.winner, pairs))

    batch, known = dealing.through_shoes(shoes[:40], rules), dealing.code_table(rules)
    outcomes = [known.rounds[place] for place in known.round_index[batch.codes]]
    found = [
        (number, [RANKS[r] for r in six[: each.card_count]], each.winner, each.pairs)
        for number, six, each in zip(batch.shoes(), batch.cards().T, outcomes, strict=True)
    ]
    assert found == expected


@pytest.mark.parametrize(
    "rules", [bac.Rules(), ODD_RULES.replace(decks=math.inf)], ids=["6", "inf"]
)
def test_each_code_is_what_the_naive_rules_make_of_its_cards(rules):
    batch, known = next(dealing.batches(rules, 2)).first(3000), dealing.code_table(rules)
    for code, six in zip(batch.codes, batch.cards().T, strict=True):
        player, banker = naive.play(WORTH[six].tolist(), rules.player_draws, rules.banker_draws)
        outcome = known.rounds[known.round_index[code]]
        assert (outcome.player_total, outcome.banker_total) == (sum(player) % 10, sum(banker) % 10)
        assert known.card_count[code] == len(player + banker)
        assert outcome.pairs == (six[0] == six[2], six[1] == six[3])


@pytest.mark.parametrize("decks", [1, 6, 40, 1000, math.inf])
def test_any_two_cards_of_a_round_are_drawn_as_from_a_real_shoe(decks):
    cards = cards_dealt(bac.Rules(decks=decks))
    ways = np.ones((13, 13)) - np.eye(13) / (4 * decks)
    for one, other in [(0, 1), (0, 5), (2, 3), (4, 5)]:
        seen = np.bincount(13 * cards[one] + cards[other], minlength=169)
        assert stats.chisquare(seen, (ways / ways.sum()).ravel() * seen.sum()).pvalue > 1e-4


def test_one_deck_never_gives_five_of_a_rank_and_an_endless_shoe_does():
    def most_alike(decks):
        cards = cards_dealt(bac.Rules(decks=decks))
        return max((cards == rank).sum(axis=0).max() for rank in range(13))

    assert most_alike(1) == 4
    assert most_alike(math.inf) >= 5


@pytest.mark.parametrize("decks", [1, 8, 78, 79, 1000])
def test_a_shuffled_shoe_holds_every_card(decks):
    shoes = dealing.shuffled_shoes(np.random.SFC64(3), decks)
    assert len(shoes) > 1
    assert (np.sort(shoes, axis=1) == np.repeat(np.arange(13), 4 * decks)).all()


def test_every_rank_is_as_likely_at_every_depth():
    bits = np.random.SFC64(4)
    shoes = np.vstack([dealing.shuffled_shoes(bits, 1) for _ in range(10)])
    for depth in (0, 1, 25, 51):
        assert stats.chisquare(np.bincount(shoes[:, depth])).pvalue > 1e-4


def test_a_shoe_with_tied_keys_is_discarded():
    class OneTie:
        def random_raw(self, words):
            keys = np.arange(2 * words, dtype=np.uint32)
            keys[60] = keys[53]
            return keys.view(np.uint64)

    rows = dealing._CARDS_IN_A_BATCH // 52
    assert len(dealing.shuffled_shoes(OneTie(), 1)) == rows - 1
