import re
from fractions import Fraction

import pytest

import baccarat_edu as bac
from baccarat_edu.views.tree import _branches


def test_each_branch_is_a_conditional_probability_and_each_leaf_their_product():
    odds = bac.exact_odds()
    tree = odds.tree("natural", "winner")
    assert sum(tree.leaves.values()) == 1
    for natural, fork in zip([True, False], _branches(tree.leaves, 0), strict=True):
        assert fork.chance == odds.probability(lambda r, n=natural: r.natural == n)
        winners = odds.distribution(lambda r: r.winner, given=lambda r, n=natural: r.natural == n)
        assert {leaf.label: leaf.chance for leaf in fork.branches} == winners
        for leaf in fork.branches:
            assert leaf.product == fork.chance * leaf.chance == tree.leaves[natural, leaf.label]


def test_levels_may_be_functions_and_the_rounds_may_be_limited():
    tree = bac.exact_odds(bac.Rules(decks=float("inf"))).tree(
        zero=lambda r: r.player_third == 0, drew="player_drew", given=lambda r: r.player_drew
    )
    assert tree.leaves == {(True, True): Fraction(4, 13), (False, True): Fraction(9, 13)}
    assert repr(tree).splitlines()[:3] == [
        "Probability tree: zero, then drew, given your condition, under Rules(decks=math.inf)",
        "zero = yes: 30.7692% (4/13)",
        "    drew = yes: 100%, whole path 30.7692% (4/13)",
    ]


def test_a_level_may_mix_numbers_and_none():
    labels = [each.label for each in _branches(bac.exact_odds().tree("player_third").leaves, 0)]
    assert labels == [*"0123456789", "None"]


def test_the_picture_has_exact_fractions_and_keeps_text_as_text():
    html = bac.exact_odds().tree(**{"<i>": lambda r: "<u>" * (r.player_start == 0)})._repr_html_()
    assert "595/4043" in html and "&lt;i&gt;" in html and "&lt;u&gt;" in html
    assert "<style" not in html and "<svg" not in html and "<u>" not in html


@pytest.mark.parametrize(
    ("levels", "message"),
    [
        ((), "needs a level"),
        (("winer",), "no attribute 'winer'"),
        ((lambda r: r.winner,), "a function with a name"),
        ((["natural", "winner"],), "A level is one such as"),
        (("player_start", "banker_start", "player_third"), "more than 200 leaves"),
        (("player_cards",), "more than 200 leaves"),
    ],
)
def test_a_tree_that_cannot_be_drawn_says_why(levels, message):
    with pytest.raises(bac.BaccaratError, match=message):
        bac.exact_odds().tree(*levels)


def test_a_level_may_read_the_cards():
    tree = bac.exact_odds().tree(
        first=lambda r: r.player_cards[0].rank == "A",
        second=lambda r: r.player_cards[1].rank == "A",
    )
    assert tree.leaves[True, True] == Fraction(24 * 23, 312 * 311)


@pytest.mark.parametrize("kind", [list, set, dict.fromkeys, lambda values: (1, values)])
def test_a_level_that_gives_a_container_says_why_it_cannot(kind):
    with pytest.raises(bac.BaccaratError, match=r"write tuple\(\.\.\.\)"):
        bac.exact_odds().tree(both=lambda r: kind([r.natural, r.winner]))


def test_the_picture_leaves_out_long_fractions_and_the_text_keeps_them():
    tree = bac.exact_odds().tree("natural", "winner")
    assert "22146974/64546495" in repr(tree)
    assert not re.search(r"/\d{6}", tree._repr_html_())
