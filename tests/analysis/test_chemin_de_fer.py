import math
from fractions import Fraction
from functools import cache

import pytest

import baccarat_edu as bac
from tests import naive
from tests.analysis.naive_choices import CELLS, all_ways, in_cell

STANDS_ON_FIVE, DRAWS_ON_FIVE = (lambda total: total < 5), (lambda total: total <= 5)


def test_the_game_with_replacement():
    # The model of Kemeny and Snell (1957); the figures were computed separately from this project.
    game = bac.chemin_de_fer(decks=math.inf)
    assert game == bac.chemin_de_fer()
    assert game.player_draws_on_five == Fraction(9, 11)
    assert game.departures == {(6, None): Fraction(859, 2288)}
    assert game.value == Fraction(-679568, 53094899)
    assert list(game.thresholds.items()) == [
        ((5, 4), Fraction(1, 16)),
        ((3, 9), Fraction(71, 176)),
        ((6, None), Fraction(9, 11)),
        ((4, 1), Fraction(107, 112)),
    ]


@pytest.mark.parametrize("decks", [6, 8, math.inf])
def test_the_casino_table_has_the_dominant_move_in_84_cells(decks):
    game = bac.chemin_de_fer(decks)
    settled = [cell for cell in CELLS if cell not in game.thresholds]
    assert len(settled) == 84
    assert all(game.banker_draws[cell] == naive.standard_banker(*cell) for cell in settled)


@pytest.mark.parametrize("decks", [1, math.inf])
def test_neither_side_gains_by_deviating_by_naive_counting(decks):
    @cache
    def worth(cell, player_draws, banker_draws):
        winners, _ = in_cell(decks, cell, player_draws, banker_draws)
        return Fraction(winners["player"] - winners["banker"], all_ways(decks))

    game = bac.chemin_de_fer(decks)
    p, q = game.player_draws_on_five, game.banker_draws
    for plan in (STANDS_ON_FIVE, DRAWS_ON_FIVE):
        got = sum(q[c] * worth(c, plan, True) + (1 - q[c]) * worth(c, plan, False) for c in CELLS)
        assert got == game.value
    # Banker's best of its 2**88 tables is its better move in each cell.
    least = sum(
        min(
            p * worth(cell, DRAWS_ON_FIVE, draws) + (1 - p) * worth(cell, STANDS_ON_FIVE, draws)
            for draws in (False, True)
        )
        for cell in CELLS
    )
    assert least == game.value


@pytest.mark.parametrize("decks", [2, 3, 4, 6, 8, 28, 1000])
def test_neither_side_gains_by_deviating_in_whole_games(decks):
    game = bac.chemin_de_fer(decks)
    p = game.player_draws_on_five
    ((mixed, q),) = [(cell, q) for cell, q in game.banker_draws.items() if 0 < q < 1]
    pure = {cell for cell, q in game.banker_draws.items() if q == 1}

    def payoffs(table):
        """To Player, if it stands on 5 and if it draws."""
        both = (bac.Rules(decks, player_draws_on=range(k), banker_draws_on=table) for k in (5, 6))
        return [odds.player - odds.banker for odds in map(bac.exact_odds, both)]

    for stands, draws in zip(payoffs(pure), payoffs(pure | {mixed}), strict=True):
        assert (1 - q) * stands + q * draws == game.value
    for cell in CELLS:
        on_standing, on_drawing = payoffs(pure ^ {cell})
        assert (1 - p) * on_standing + p * on_drawing >= game.value


def test_it_shows_where_it_leaves_the_casino_table():
    assert "6 when Player stood with chance 37.5437% (859/2288)" in repr(bac.chemin_de_fer())
    assert "<b>9/11</b>" in bac.chemin_de_fer()._repr_html_()
    one_deck = bac.chemin_de_fer(1)
    assert list(one_deck.departures) == [(5, 4), (6, None)]
    assert "5 against a 4" in one_deck._repr_html_()


@pytest.mark.parametrize("decks", [0, -1, 2.5, 1001, "six", None, math.nan])
def test_an_impossible_shoe_is_an_error(decks):
    with pytest.raises(bac.BaccaratError, match="decks"):
        bac.chemin_de_fer(decks)
