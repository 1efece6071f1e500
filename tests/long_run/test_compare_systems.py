"""Betting systems, against a real Table and against the exact distribution of flat bets."""

import math
import re
from fractions import Fraction

import matplotlib.pyplot as plt
import numpy as np
import pytest

import baccarat_edu as bac

FIBONACCI = [1, 1]
while len(FIBONACCI) < 200:
    FIBONACCI.append(sum(FIBONACCI[-2:]))


def units_wanted(system, wins):
    """Each system from its textbook description, given the decided bets as a string of W and L."""
    if system == "martingale":
        return 2 ** (len(wins) - len(wins.rstrip("L")))
    if system == "paroli":
        return 2 ** ((len(wins) - len(wins.rstrip("W"))) % 3)
    place = 0
    for result in wins:
        place = place + 1 if result == "L" else max(0, place - (2 if system == "fibonacci" else 1))
    return {"flat": 1, "fibonacci": FIBONACCI[place], "dalembert": place + 1}[system]


def at_a_real_table(system, bet, rounds, rules):
    table, wins = bac.Table("white-low", 7, rules.replace(cut_card=None)), ""
    for row in rounds.itertuples():
        if table.balance < Fraction(1, 10):
            break
        before = table.balance
        stake = min(Fraction(units_wanted(system, wins), 10), 5, Fraction(int(before * 100), 100))
        table.bet(bet, stake)
        player, banker = row.player_cards.split(), row.banker_cards.split()
        table.deal([player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:]])
        wins += "W" if table.balance > before else "L" if table.balance < before else ""
    return table


@pytest.mark.parametrize(
    ("bet", "rules"),
    [("banker", bac.Rules()), ("tie", bac.Rules(cut_card=14)), ("banker", bac.Rules.named("ez"))],
    ids=["banker", "tie", "ez"],
)
def test_every_system_ends_as_it_would_at_a_real_table_with_the_same_cards(bet, rules):
    compared = bac.compare_systems(evenings=4, rounds=70, bet=bet, bankroll=7, rules=rules, seed=8)
    cards = bac.simulate(4 * 70, rules, seed=8).history()
    assert list(compared) == ["flat", "martingale", "paroli", "fibonacci", "dalembert"]
    for name, results in compared.items():
        tables = [at_a_real_table(name, bet, cards[n : n + 70], rules) for n in range(0, 280, 70)]
        bettors = [next(iter(table.bettors.values())) for table in tables]
        assert results.gain == sum(each.gain for each in bettors)
        assert results.staked == sum(each.staked for each in bettors)
        for table, row in zip(tables, results.evenings().itertuples(), strict=True):
            balances = table.history().balance.tolist()
            assert (row.rounds, row.broke) == (len(balances), table.balance < Fraction(1, 10))
            padded = [7, *balances, *balances[-1:] * (70 - len(balances))]
            assert (results.paths()[row.Index] + 7).tolist() == pytest.approx(padded)
    assert compared.summary().broke.max() > 0


def test_flat_betting_follows_its_exact_distribution():
    found = bac.compare_systems("flat", 4000, 60, bankroll="0.80", seed=1).summary().loc["flat"]
    exact = bac.flat_bets(60, "player", stake="0.10", bankroll="0.80")
    assert (found.ahead, found.broke) == pytest.approx((exact.ahead, exact.ruin), abs=0.025)
    assert abs(found.loss_per_stake - bac.exact_odds().house_edge("player")) < 1.5 * found.margin
    bets = 4000 * found.mean_staked / 0.1
    spread = math.sqrt(bac.exact_odds().variance("player") / bets)
    assert found.margin == pytest.approx(1.96 * spread, rel=0.05)


def test_a_students_martingale_meets_the_maximum():
    stakes = set()

    def double_after_a_loss(past):
        stakes.add(past.last_stake)
        return "player", 2 * past.last_stake if past.last_gain < 0 else past.minimum

    nights = bac.compare_systems(double_after_a_loss, 30, seed=1)["double_after_a_loss"].evenings()
    assert stakes == {Fraction(tenths, 10) for tenths in (0, 1, 2, 4, 8, 16, 32, 50)}
    assert nights.limited.any() and not nights.limited.all()


def test_a_system_sees_the_past_and_no_more():
    winners = bac.simulate(20, seed=2).history().winner.tolist()
    pays = {"banker": Fraction(19, 10), "player": -2, "tie": 0}
    seen = []

    def watch(past):
        seen.append(past.rounds)
        assert list(past.winners) == winners[: past.rounds]
        assert list(past.gains) == [pays[each] for each in past.winners]
        assert past.stakes == (2,) * past.rounds
        assert past.balance - past.bankroll == past.gain == sum(past.gains)
        last = (past.last_winner, past.last_bet, past.last_stake, past.last_gain)
        if past.rounds:
            assert last == (past.winners[-1], "banker", 2, past.gains[-1])
        else:
            assert last == (None, None, 0, 0) and "balance=100.00" in repr(past)
        with pytest.raises(AttributeError):
            past.balance = 1000
        with pytest.raises(AttributeError):
            past.maximum = 1000
        return "Banker", "2.00"

    bac.compare_systems(watch, 1, 20, seed=2)
    assert seen == list(range(20))


@pytest.mark.parametrize(
    ("asked", "staked", "limited"),
    [
        (0, 0, False),
        (1e-7, "0.10", True),
        (0.7 + 0.1, "0.80", False),
        (Fraction(1, 3), "0.33", False),
        (np.int64(2), 2, False),
        (4, "3.33", True),
        (10**500, "3.33", True),
    ],
    ids=range(7),
)
def test_a_stake_is_brought_within_the_limits_and_the_balance(asked, staked, limited):
    compared = bac.compare_systems(lambda past: ("tie", asked), 1, 1, bankroll=Fraction(10, 3))
    results = compared["your system"]
    assert (results.staked, results.evenings().limited[1]) == (Fraction(staked), limited)
    assert results.gain in (-results.staked, 8 * results.staked)


def test_a_pair_bet_is_settled_on_ranks():
    hands = bac.simulate(500, seed=3).history().player_cards.str.split()
    pairs = sum(hand[0] == hand[1] for hand in hands)
    system = {"pairs": lambda past: ("player-pair", 1)}
    compared = bac.compare_systems(system, 10, 50, seed=3, side_bets=["player-pair"])
    assert compared["pairs"].gain == 12 * pairs - 500


def test_evenings_run_on_from_batch_to_batch():
    counts = bac.simulate(77_000, seed=4).counts
    gain = bac.compare_systems("flat", 1000, 77, limits="vip-low", seed=4)["flat"].gain
    assert gain == 10 * (counts["player"] - counts["banker"])


@pytest.mark.parametrize("evenings", [1, 200])
def test_it_draws_itself_and_a_name_stays_text(evenings):
    name = r"<b>$\oops$"
    systems = {name: "D'Alembert", "gone": lambda past: None}
    compared = bac.compare_systems(systems, evenings, 30, bet="banker", seed=6)
    for shown in (compared, compared[name]):
        assert name in repr(shown) and "&lt;b&gt;" in shown._repr_html_()
        assert "<b>" not in shown._repr_html_() and "nan" not in repr(shown)
    fan, final = compared.fan_chart(), compared.final_distribution()
    gains = compared[name].evenings().gain
    ends = {line.get_label(): line.get_ydata()[-1] for line in fan.axes[0].lines}
    assert (ends["median"], ends["mean"]) == pytest.approx((gains.median(), gains.mean()))
    shares = [patch.get_data()[0].sum() for patch in final.axes[0].patches]
    assert shares == pytest.approx([(gains <= 0).mean(), (gains > 0).mean()])
    for figure in (fan, final):
        figure.canvas.draw()
        assert not plt.fignum_exists(figure.number), "a notebook would draw it twice"


def test_no_evenings_and_an_unknown_name():
    compared = bac.compare_systems(evenings=0)
    assert compared["flat"].evenings().empty and compared.summary().ahead.isna().all()
    assert "0 evenings" in compared._repr_html_() and "labouchere" not in compared
    with pytest.raises(bac.BaccaratError, match="nothing to draw"):
        compared.fan_chart()
    with pytest.raises(bac.BaccaratError, match=r"^No system called 'x' was compared, only 'flat'"):
        compared["x"]
    with pytest.raises(KeyError):
        compared["x"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"systems": "martingal"}, "Did you mean 'martingale'"),
        ({"systems": None}, "Give from 1 to 12 systems"),
        ({"systems": []}, "from 1 to 12 systems"),
        ({"systems": ["flat", "Flat"]}, "Two systems are called 'flat'"),
        ({"systems": lambda past: 5}, "'your system', on evening 1: A system returns a bet and"),
        ({"systems": lambda past: (5, "player")}, "no bet called 5"),
        ({"systems": lambda past: ("player", -1)}, "0 to sit the round out, not -1"),
        ({"systems": lambda past: ("player", math.nan)}, "not nan"),
        ({"systems": lambda past: ("player", "5%")}, "not '5%'"),
        ({"systems": lambda past: ("dragon-7", 1)}, "side_bets="),
        ({"systems": lambda: ("player", 1)}, "one argument"),
        ({"bankroll": 5, "limits": "vip-low"}, "under this table's minimum"),
        ({"evenings": 100_000}, "20,000 evenings or fewer"),
        ({"rounds": 0}, "from 1 to 10,000"),
    ],
)
def test_errors(arguments, message):
    with pytest.raises(bac.BaccaratError, match=message):
        bac.compare_systems(**arguments)


def test_the_result_says_what_was_bet_and_whose_stakes_were_changed():
    systems = {"flat": "flat", "bold": lambda past: ("tie", 50), "shy": lambda past: ("tie", 1)}
    compared = bac.compare_systems(systems, 2, bet="banker", seed=1)
    for shown in (repr(compared), compared._repr_html_()):
        assert "bet on Banker" in shown and re.search("stakes of bold[\n<]", shown)
    assert "bet on Banker" in repr(compared["flat"])
    assert "changed" in repr(compared["bold"]) and "Banker" not in repr(compared["bold"])


def test_our_own_systems_are_named_too_when_their_stakes_are_cut():
    compared = bac.compare_systems(["flat", "martingale"], evenings=50, seed=1)
    assert "changed some stakes of martingale\n" in repr(compared)
    assert "changed" not in repr(compared["flat"])


def test_evenings_that_are_all_alike_have_no_margin():
    compared = bac.compare_systems("flat", bet="tiger-tie", evenings=5, rounds=10, seed=1)
    (row,) = compared.summary().itertuples()
    assert row.loss_per_stake == 1 and math.isnan(row.margin)
    assert "±" not in repr(compared)


def doubling(resets):
    stake = 1

    def system(past):
        nonlocal stake
        if past.last_gain > 0 or (resets and past.rounds == 0):
            stake = 1
        elif past.last_gain < 0:
            stake *= 2
        return "player", stake * past.minimum

    return system


def leaving_after_three_losses():
    losses = []

    def system(past):
        if past.last_gain < 0:
            losses.append(past.last_gain)
        return None if len(losses) >= 3 else ("player", 1)

    return system


@pytest.mark.parametrize("make", [lambda: doubling(resets=False), leaving_after_three_losses])
def test_a_system_that_goes_on_from_the_last_evening_is_stopped(make):
    with pytest.raises(bac.BaccaratError, match=r"'system', on evening \d+: .* past.rounds == 0"):
        bac.compare_systems(make(), evenings=50, seed=1)


def test_a_system_that_resets_its_variables_equals_ours():
    compared = bac.compare_systems(["martingale", doubling(resets=True)], evenings=50, seed=1)
    assert compared["system"].staked == compared["martingale"].staked


def test_a_system_may_choose_its_sides_and_its_later_stakes_at_random():
    rng = np.random.default_rng(1)

    def guessing(past):
        return str(rng.choice(["player", "banker"])), rng.integers(1, 4) if past.rounds else 1

    compared = bac.compare_systems(["flat", guessing], evenings=20, rounds=10, seed=1)
    assert 20 * 10 < compared["guessing"].staked < 20 * 10 * 3


def test_a_system_that_never_bets_has_no_loss_per_stake():
    shown = repr(bac.compare_systems([lambda past: None], evenings=2, rounds=2, seed=1))
    assert shown.endswith("no bets")


@pytest.mark.parametrize("stake", [10**70, 1e70])
def test_a_stake_of_any_size_is_cut_to_the_maximum(stake):
    result = bac.compare_systems(lambda past: ("banker", stake), 2, 3, seed=1)
    assert result.summary().mean_staked.tolist() == [15]
