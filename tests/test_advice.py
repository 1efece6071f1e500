"""What an error tells you to do works."""

import pandas as pd
import pytest

import baccarat_edu as bac


def test_a_third_card_is_checked_for_before_it_is_compared():
    odds = bac.exact_odds()
    with pytest.raises(TypeError, match=r"r\.banker_drew and r\.banker_third > 5"):
        odds.probability(lambda r: r.banker_third > 5)
    advised = odds.probability(lambda r: r.banker_drew and r.banker_third > 5)
    assert advised == odds.probability(lambda r: r.banker_third in (6, 7, 8, 9))


def test_a_hand_is_not_called_a_number():
    with pytest.raises(bac.BaccaratError, match=r"not K 5\..*bac\.total\(hand\)"):
        bac.Rules().player_draws(bac.cards("K 5"))
    assert bac.Rules().player_draws(bac.total(bac.cards("K 5")))


def test_a_card_typed_in_one_word_leads_to_a_card_and_not_a_hand():
    with pytest.raises(bac.BaccaratError, match=r"bac\.cards\('Kh'\)\[0\]"):
        bac.Card("Kh")
    assert bac.cards("Kh")[0] == bac.Card("K", "♥")


def test_an_or_between_values_is_shown_its_two_comparisons():
    with pytest.raises(bac.BaccaratError, match="a == 8 or a == 9"):
        bac.exact_odds().probability(lambda r: r.player_start == 8 or 9)


def test_no_advice_changes_the_number_of_decks():
    one_deck = bac.Rules(decks=1)
    with pytest.raises(bac.BaccaratError, match=r"rules\.replace\(cut_card=14\)"):
        bac.edges_through_shoes(1, one_deck)
    assert len(bac.edges_through_shoes(1, one_deck.replace(cut_card=14), seed=1)) < 10
    with pytest.raises(bac.BaccaratError, match="its number of decks"):
        bac.exact_odds(shoe=[16] + [4] * 9).house_edge("player-pair")


@pytest.mark.parametrize("use", [bac.effects_of_removal, lambda bets: bac.Table(side_bets=bets)])
def test_a_built_in_bet_can_be_renamed(use):
    usual, dearer = bac.Bet.named("lucky-6"), bac.Bet.named("lucky-6", pays=[12, 23])
    with pytest.raises(bac.BaccaratError, match=r"bac\.Bet\('other', bet\.gain\)"):
        use([usual, dearer])
    use([usual, bac.Bet("other", dearer.gain)])


def test_a_dict_of_counts_is_not_told_to_be_sorted():
    with pytest.raises(bac.BaccaratError, match="a row of ten numbers"):
        bac.odds_of_shoes([dict.fromkeys([*range(1, 10), 0], 4)])


@pytest.mark.parametrize("ranks", ["A 2-9 J Q K", "A-K", "2–10"])
def test_a_range_of_ranks_is_not_read_as_its_two_ends(ranks):
    with pytest.raises(bac.BaccaratError, match="no dash"):
        bac.Rules(ranks=ranks)


def test_a_bettor_with_nothing_left_is_not_told_to_bet_less():
    table = bac.Table(seed=1, bankroll=4)
    table.bet("player", 4)
    with pytest.raises(bac.BaccaratError, match=r"0\.00\. Deal, or cancel the bets\."):
        table.bet("player", 1)
    table.deal("K 9 5 K")
    with pytest.raises(bac.BaccaratError, match=r"0\.00\. Start again\."):
        table.repeat()


def test_a_bet_with_other_payouts_needs_other_rules():
    rules = bac.Rules(tie_pays=9)
    with pytest.raises(bac.BaccaratError, match="rules="):
        bac.Table().bet(bac.Bet.named("tie", rules), 1)
    table = bac.Table(rules=rules, bankroll=10)
    table.bet(bac.Bet.named("tie", rules), 1)
    assert table.balance == 9


def test_a_file_of_winners_is_read_first(tmp_path):
    (path := tmp_path / "class.csv").write_text("Winner\nB\nB\nP\n")
    with pytest.raises(bac.BaccaratError, match="read_history"):
        bac.roads(str(path))
    assert list(bac.roads(bac.read_history(path)).streaks) == [2, 1]


def test_a_round_as_text_has_all_its_cards():
    with pytest.raises(bac.BaccaratError, match="print no whole round"):
        bac.exact_odds().probability(lambda r: "K" in str(r) or r.natural)


def test_pairs_can_be_the_labels_of_a_series():
    assert len(pd.Series(bac.exact_odds().distribution(lambda r: r.pairs))) == 4
    pairs = bac.deal("K 2 K 3 5 5").pairs
    with pytest.raises(bac.BaccaratError, match=r"tuple\(\.\.\.\)"):
        pd.Series({pairs: 1})
    assert pd.Series({tuple(pairs): 1})[True, False] == 1
    assert "is a number" in bac.check("00.1", pairs).message


def test_a_generator_is_not_blamed_on_random_numbers():
    odds = bac.exact_odds()
    with pytest.raises(bac.BaccaratError, match=r"write tuple\(\.\.\.\)"):
        odds.distribution(lambda r: (card.rank for card in r.player_cards[:2]))
    assert len(odds.distribution(lambda r: tuple(card.rank for card in r.player_cards[:2]))) == 169


def test_a_simulation_is_tested_by_its_history():
    run = bac.simulate(100, seed=1)
    with pytest.raises(bac.BaccaratError, match=r"\.history\(\)"):
        bac.goodness_of_fit(run)
    assert bac.goodness_of_fit(run.history()).observed == run.counts


@pytest.mark.parametrize("count", [9, 10, 11])
def test_cards_given_as_a_shoe_are_not_told_to_become_values(count):
    with pytest.raises(bac.BaccaratError, match="A shoe is ten counts"):
        bac.exact_odds(shoe=bac.cards("A 2 3 3 4 K Q 9 9 8 7")[:count])
