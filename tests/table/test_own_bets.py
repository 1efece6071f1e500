"""A bet of one's own, and a built-in one at other payouts, at a table and in its file."""

import copy
import math
import pickle
from fractions import Fraction
from pathlib import Path

import pytest

import baccarat_edu as bac
from baccarat_edu.table.saved import dumps
from baccarat_edu.table.table import state_of


def tie_on_7(r):
    return 45 if r.winner == "tie" and r.banker_total == 7 else -1


OWN = bac.Bet("Tie on 7", tie_on_7)
CHEAP_SIX = bac.Bet.named("lucky-6", pays=[10, "31/2"])
TIE_ON_7, TWO_CARD_SIX = "7♠ 7♥ K♠ K♥", "3♠ 6♥ 2♠ K♥ Q♣"


def played():
    table = bac.Table(seed=1, side_bets=[OWN, CHEAP_SIX])
    for cards in (TIE_ON_7, TWO_CARD_SIX):
        table.bet(OWN, 1)
        table.bet("lucky-6", 2)
        table.deal(cards)
    return table


def test_they_are_settled_and_priced():
    rows, odds = played().history(), bac.exact_odds()
    assert (list(rows.gain), list(rows["stake_Tie on 7"])) == ([43, 19], [1, 1])
    assert rows.expected[0] == float(odds.expectation(tie_on_7) + 2 * odds.expectation(CHEAP_SIX))


def test_a_file_needs_only_the_users_own_bets(tmp_path):
    table, path = played(), tmp_path / "monday.json"
    table.save(path)
    assert dumps(state_of(bac.Table.load(path, bets=[OWN]))) == dumps(state_of(table))
    assert list(bac.read_history(path).winner) == ["tie", "banker"]
    for bets, cause in [
        ((), "needs your own bet 'Tie on 7'"),
        (None, "needs your own bet 'Tie on 7'"),
        ([tie_on_7], "Make each with bac.Bet"),
        (bac.Bet("Tie on 7", lambda r: -1), "Round 1: Tie on 7 gained 45.00"),
        (bac.Bet("Tie on 7", lambda r: 1 / 0), "ZeroDivisionError"),
    ]:
        with pytest.raises(bac.BaccaratError, match=cause) as raised:
            bac.Table.load(path, bets)
        assert "damaged" not in str(raised.value)


def test_version_2_opens_whole():
    table = bac.Table.load(Path(__file__).parent / "saved" / "version-2.json", bets=[OWN])
    spanish = "A 2 3 4 5 6 7 8 9 J Q K"
    assert table.rules == bac.Rules(
        1, cut_card=14, naturals=[9], ranks=spanish, tie_returns_stake=False
    )
    assert list(table.history().gain) == [45 - 2 - 3, -1 + 20 + 2.85]
    table.bet(CHEAP_SIX, 1)
    assert (table.bets, table.balance) == ({"Tie on 7": 1, "lucky-6": 1}, Fraction("159.85"))
    assert repr(table.deal().cards) == "8♥ A♣ 3♣ 8♠"


def test_copies_keep_them():
    for twin in (copy.deepcopy(played()), pickle.loads(pickle.dumps(played()))):
        twin.repeat()
        twin.deal(TIE_ON_7)
        assert twin.balance == 100 + 43 + 19 + 43


@pytest.mark.parametrize("nonsense", [None, "a lot", -2, math.nan, [1], True, ZeroDivisionError])
@pytest.mark.parametrize("cut_card", [None, 14])
def test_a_failing_gain_leaves_the_table_and_its_money(nonsense, cut_card):
    def gain(r):
        return -1 if r.winner != "tie" else 1 / 0 if nonsense is ZeroDivisionError else nonsense

    table = bac.Table(seed=1, rules=bac.Rules(cut_card=cut_card), side_bets=bac.Bet("odd", gain))
    table.bet("banker", 2)
    table.bet("odd", 1)
    before = dumps(state_of(table))
    for cards in (TIE_ON_7, None):
        with pytest.raises(bac.BaccaratError, match="gain of the bet 'odd'"):
            table.deal(cards)
        assert dumps(state_of(table)) == before
    table.cancel()
    assert table.balance == 100


def test_a_bet_too_large_to_price_is_still_played(tmp_path):
    sevens = bac.Bet("sevens", lambda r: sum(repr(card) == "7♠" for card in r.cards) - 1)
    table = bac.Table(side_bets=sevens)
    table.bet(sevens, 1)
    table.deal(TIE_ON_7)
    table.save(tmp_path / "t.json")
    table = bac.Table.load(tmp_path / "t.json", sevens)
    assert (table.balance, table.bettors["You"].expected) == (100, None)
    assert math.isnan(table.history().expected[0]) and "unknown" in table._repr_html_()


def test_a_suit_is_priced_from_the_unseen_cards():
    heart = bac.Bet("heart", lambda r: 3 if r.cards[0].suit == "♥" else -1)
    table = bac.Table(seed=1, rules=bac.Rules(decks=1, cut_card=14), side_bets=heart)
    hearts_left = 13 - (state_of(table).shoe.order[0].suit == "♥")
    table.bet("Heart", 1)
    table.deal()
    assert table.bettors["You"].expected == 4 * Fraction(hearts_left, 51) - 1


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda: bac.Table(side_bets=[tie_on_7]), "needs a name"),
        (lambda: bac.Table(side_bets=[bac.Bet("Tie", tie_on_7)]), "already has a bet called"),
        (lambda: bac.Table(side_bets=["lucky-6", CHEAP_SIX]), "already has a bet called"),
        (lambda: bac.Table().bet(OWN, 1), "does not offer Tie on 7"),
        (lambda: played().bet(bac.Bet("Tie on 7", lambda r: 0), 1), "another bet called"),
        (lambda: played().bet("tie on 8", 1), "Did you mean 'Tie on 7'"),
    ],
)
def test_a_bet_is_never_taken_for_another(act, cause):
    with pytest.raises(bac.BaccaratError, match=cause):
        act()


@pytest.mark.parametrize(
    ("wins", "cards", "suited"),
    [
        (lambda r: r.cards[0].suit == r.cards[2].suit, "2 9 3 K", "2h 9 3h K"),
        (lambda r: r.cards[0].suit == r.cards[2].suit, "2h 9 3 K", "2h 9 3h K"),
        (lambda r: r.cards[1].suit in ("♥", "♦"), "2h 9 3s Kc", "2 9d 3 K"),
        (lambda r: r.cards[1].suit in "♥♦", "2 9 3 K", "2 9d 3 K"),
        (lambda r: r.player_cards[0] == r.player_cards[1], "2 9 2 K", "2c 9 2c K"),
    ],
)
@pytest.mark.parametrize("cut_card", [None, 14])
def test_typed_cards_need_the_suits_that_a_bet_depends_on(wins, cards, suited, cut_card):
    bet = bac.Bet("mine", lambda r: 3 if wins(r) else -1)
    table = bac.Table(rules=bac.Rules(cut_card=cut_card), side_bets=[bet], seed=1)
    table.bet("mine", 1)
    before = dumps(state_of(table))
    with pytest.raises(bac.BaccaratError, match="Mine reads the suits"):
        table.deal(cards)
    assert dumps(state_of(table)) == before
    table.deal(suited)
    assert table.balance == 103


def test_a_bet_that_has_changed_never_spoils_a_good_file(tmp_path):
    payout = 45
    bet = bac.Bet("my tie", lambda r: payout if r.winner == "tie" else -1)
    table, path = bac.Table(seed=1, side_bets=bet), tmp_path / "monday.json"
    table.bet(bet, 1)
    table.deal(TIE_ON_7)
    table.save(path)
    payout = 8
    with pytest.raises(bac.BaccaratError, match="change it back"):
        table.save(path)
    payout = 45
    table.save(path)
    payout = 8
    table.repeat()
    table.deal(TIE_ON_7)
    with pytest.raises(bac.BaccaratError, match=r"Round 1: my tie gained 45\.00 then, and gains 8"):
        table.save(path)
    table.export(tmp_path / "rounds.csv")
    payout = 45
    assert bac.Table.load(path, bet).balance == 145


def test_other_payouts_make_another_table(tmp_path):
    path = tmp_path / "monday.json"
    for _ in range(2):
        bac.Table(seed=1, side_bets=CHEAP_SIX).save(path)
    with pytest.raises(bac.BaccaratError, match="already exists"):
        bac.Table(seed=1, side_bets="lucky-6").save(path)
