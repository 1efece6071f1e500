"""Whatever is done at a table, no chip appears or vanishes."""

from fractions import Fraction

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import baccarat_edu as bac
from baccarat_edu.table.saved import dumps, loads
from baccarat_edu.table.table import state_of, table_from
from tests import naive

NAMES = ["Ada", "Ben"]
BANKROLL = 8
names = st.sampled_from(NAMES)


def house_pays(bet, winner):
    """The house's own book, kept apart from the package's."""
    if bet == winner:
        return {"player": 1, "banker": Fraction(19, 20), "tie": 8}[bet]
    return 0 if winner == "tie" else -1


class Evening(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 99), cut_card=st.sampled_from([None, 30]))
    def open(self, seed, cut_card):
        rules = bac.Rules(decks=1, cut_card=cut_card)
        self.table = bac.Table(bankroll=BANKROLL, seed=seed, rules=rules, bettors=NAMES)
        self.owned = dict.fromkeys(NAMES, Fraction(BANKROLL))

    def attempt(self, act, *arguments, **options):
        before = dumps(state_of(self.table))
        try:
            return act(*arguments, **options)
        except bac.BaccaratError:
            assert dumps(state_of(self.table)) == before

    @rule(
        bet=st.sampled_from(["player", "banker", "tie", "big"]),
        amount=st.sampled_from(["0.10", 1, 2, 5, Fraction(1, 3), 0.05, -1, float("nan")]),
        name=names,
    )
    def bet(self, bet, amount, name):
        self.attempt(self.table.bet, bet, amount, bettor=name)

    @rule(name=st.none() | names, act=st.sampled_from(["cancel", "repeat"]))
    def cancel_or_repeat(self, name, act):
        self.attempt(getattr(self.table, act), name)

    @rule()
    def deal(self):
        bets = {name: who.bets for name, who in self.table.bettors.items()}
        if dealt := self.attempt(self.table.deal):
            player, banker = naive.play([card.value for card in dealt.cards])
            winner = naive.winner(sum(player) % 10, sum(banker) % 10)
            for name in NAMES:
                self.owned[name] += sum(s * house_pays(b, winner) for b, s in bets[name].items())

    @rule(name=names)
    def start_again(self, name):
        self.table.start_again(name)
        self.owned[name] = max(self.owned[name], BANKROLL)

    @rule(limits=st.sampled_from(["white-low", "white-high"]))
    def change_limits(self, limits):
        self.table.limits = limits

    @rule()
    def save_and_load(self):
        self.table = table_from(loads(dumps(state_of(self.table)).encode(), "saved"))

    @invariant()
    def money_is_conserved(self):
        limits = self.table.limits
        for name, who in self.table.bettors.items():
            assert who.balance >= 0
            assert who.balance + sum(who.bets.values()) == self.owned[name]
            assert all(limits.minimum <= stake <= limits.maximum for stake in who.bets.values())


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=60, stateful_step_count=40)
