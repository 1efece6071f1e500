"""A bet is a function from a round to its net gain per unit. Settling and pricing both call it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

from .errors import BaccaratError, entries, is_list_like, one_of, quoted
from .numbers import Number, as_fraction, format_payout, format_percent, payout, positive_amount
from .round import Round
from .rules import Rules, rules_or_standard
from .side_bets import SIDE_BETS as SIDE_BETS

Gain = int | Fraction
LOSE, RETURNED = -1, 0
MAIN_BETS = ("player", "banker", "tie")
BET_NAMES = (*MAIN_BETS, *SIDE_BETS)
LONGEST_NAME = 40


@dataclass(frozen=True, repr=False)
class Bet:
    """A bet of your own. It goes wherever a bet's name goes.

    Args:
        name: What the bet is called, as in `table.bet(name, 1)`.
        gain: A function from a round to the net gain on one chip: 8 for a win at 8:1, 0 if the
            stake is returned, and -1 if it is lost.
        pays: A few characters for the bet's box on the table, such as "45:1".
        terms: A sentence that says when it wins.

    >>> tie_on_7 = Bet("tie-on-7", lambda r: 45 if r.player_total == r.banker_total == 7 else -1)
    >>> f"{exact_odds().house_edge(tie_on_7):.2%}"
    '6.35%'
    """

    name: str
    gain: Callable[[Any], Any]
    _: KW_ONLY
    pays: str = ""
    terms: str = ""

    def __post_init__(self) -> None:
        name = self.name.strip() if isinstance(self.name, str) else ""
        if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
            raise BaccaratError(
                f"A bet's name is one line of 1 to {LONGEST_NAME} characters, such as 'tie-on-7', "
                f"not {quoted(self.name)}."
            )
        if not callable(self.gain):
            raise BaccaratError(
                "A bet's gain is a function of a round, such as "
                f"lambda r: 8 if r.winner == 'tie' else -1, not {quoted(self.gain)}."
            )
        if not isinstance(self.pays, str) or not isinstance(self.terms, str):
            raise BaccaratError("pays and terms are text to show. The gain function sets the odds.")
        vars(self)["name"] = name

    @staticmethod
    def named(
        name: str, rules: Rules | None = None, *, pays: Number | Iterable[Number] | None = None
    ) -> "Bet":
        """A built-in bet, which keeps its payouts in any game. `pays` changes a side bet's.

        >>> Bet.named("lucky-6", pays=[12, 23]).terms
        'A Banker win on 6 pays 12:1 on two cards, 23:1 on three.'
        """
        bet = bet_named(name, rules_or_standard(rules))
        if pays is None:
            return bet
        if bet.name in MAIN_BETS:
            raise BaccaratError(
                f"The rules set what {bet.name} pays, as in "
                "bac.Rules(tie_pays=9, banker_commission='4%')."
            )
        given = entries(pays, "pays", "[12, 20]") if is_list_like(pays) else [pays]
        needed = len(SIDE_BETS[bet.name].wins)
        if len(given) != needed or isinstance(pays, set):
            wanted = "one number" if needed == 1 else f"a list of {needed} numbers"
            raise BaccaratError(
                f"For {bet.name}, pays must be {wanted}, not {quoted(pays)}. Usually: {bet.terms}"
            )
        return _side_bet(bet.name, tuple(payout(each, "pays") for each in given))

    @property
    def title(self) -> str:
        """The name as a table shows it."""
        return " ".join(word[0].upper() + word[1:] for word in self.name.replace("-", " ").split())

    def __repr__(self) -> str:
        return f"Bet {self.name!r}: {self.terms}" if self.terms else f"Bet {self.name!r}"


AnyBet = str | Bet | Callable[[Any], Any] | Mapping[Any, Number]


def bet_named(name: object, rules: Rules) -> Bet:
    """The main or side bet with this name, as these rules pay it."""
    known = one_of(name, BET_NAMES, "bet called")
    if known in MAIN_BETS:
        return _main_bet(known, rules)
    return _side_bet(known, tuple(pays for pays, _ in SIDE_BETS[known].wins))


def as_bet(bet: object, rules: Rules) -> Bet:
    """Turn a name, a Bet, a function or a dict of stakes into a Bet whose gains are checked."""
    if isinstance(bet, Bet):
        checked = isinstance(bet.gain, MainGain | SideGain | _CheckedGain | _JointGain)
        return bet if checked else replace(bet, gain=_CheckedGain(bet.name, bet.gain))
    if isinstance(bet, Mapping):
        shares = shares_of(bet)
        gains = tuple(as_bet(each, rules).gain for each in shares)
        return Bet("several bets", _JointGain(gains, tuple(shares.values())))
    if callable(bet):
        name = getattr(bet, "__name__", "")[:LONGEST_NAME]
        name = name if name.isidentifier() else "your bet"
        return Bet(name, _CheckedGain(name, bet))
    if isinstance(bet, list | tuple | set):
        raise BaccaratError(
            f"Give several bets with their stakes, as in {{'banker': 10, 'tie': 1}}, "
            f"not as {quoted(bet)}."
        )
    return bet_named(bet, rules)


def is_built_in(gain: object) -> bool:
    """Whether a gain is the kit's own. A user's may read any card, or a variable that changes."""
    gains = gain.gains if isinstance(gain, _JointGain) else [gain]
    return all(isinstance(each, MainGain | SideGain) for each in gains)


def shares_of(stakes: Mapping[Any, object]) -> dict[Any, Fraction]:
    """Each of several bets, with its share of the total staked."""
    if not stakes:
        raise BaccaratError("There are no bets in {}. Write {'banker': 10, 'tie': 1}.")
    amounts = {bet: Fraction(positive_amount(stake, "Each stake")) for bet, stake in stakes.items()}
    return {bet: amount / sum(amounts.values()) for bet, amount in amounts.items()}


def special_payout_for(dealt: Round, rules: Rules) -> Fraction | None:
    """What this win pays in place of the usual payout, if the rules make it a special one."""
    special = rules.special_payout
    if special and dealt.winner == "banker" and dealt.banker_total == special.total:
        return special.pays if special.cards in (None, 3 if dealt.banker_drew else 2) else None
    return None


# Gains are small frozen classes, not closures, so that bets compare equal and can be pickled.
@dataclass(frozen=True)
class MainGain:
    name: str
    pays: Fraction
    rules: Rules

    def __call__(self, dealt: Round) -> Gain:
        winner = str(dealt.winner)
        if winner != self.name:
            return RETURNED if winner == "tie" and self.rules.tie_returns_stake else LOSE
        special = special_payout_for(dealt, self.rules)
        return self.pays if special is None else special


@dataclass(frozen=True)
class SideGain:
    name: str
    payouts: tuple[Gain, ...]

    def __call__(self, dealt: Round) -> Gain:
        bet = SIDE_BETS[self.name]
        for pays, (_, wins) in zip(self.payouts, bet.wins, strict=True):
            if wins(dealt):
                return pays
        return RETURNED if bet.returned(dealt) else LOSE


@dataclass(frozen=True)
class _CheckedGain:
    """A user's function, whose answer must be the gain on one chip."""

    name: str
    function: Callable[[Any], Any]

    def __call__(self, dealt: Round) -> Gain:
        try:
            given = self.function(dealt)
        except Exception as error:
            cause = error if isinstance(error, BaccaratError) else repr(error)
            raise BaccaratError(f"The gain of the bet {self.name!r} failed: {cause}") from error
        if type(given) is int and given >= LOSE:
            return given
        gain = as_fraction(given)
        if gain is None or isinstance(given, str) or gain < LOSE:
            raise BaccaratError(
                f"The gain of the bet {self.name!r} was {quoted(given)} for a round. It must be a "
                "number of at least -1, and not True or False: the winnings on one chip, 0 for a "
                "returned stake or -1 for a lost one."
            )
        return gain


@dataclass(frozen=True)
class _JointGain:
    """Several bets on one round, per unit of the total staked."""

    gains: tuple[Callable[[Any], Gain], ...]
    shares: tuple[Fraction, ...]

    def __call__(self, dealt: Round) -> Gain:
        return sum(share * gain(dealt) for gain, share in zip(self.gains, self.shares, strict=True))


@lru_cache(maxsize=64)
def _main_bet(name: str, rules: Rules) -> Bet:
    if name == "tie":
        odds = f"{format_payout(rules.tie_pays)}:1"
        gain = MainGain(name, rules.tie_pays, rules)
        return Bet(name, gain, pays=odds, terms=f"Pays {odds} if the totals are equal.")
    share = rules.banker_commission if name == "banker" else rules.player_commission
    terms = "Pays 1:1" + (f" minus {format_percent(share)} commission" if share else "")
    if name == "banker" and (special := rules.special_payout):
        cards = {None: "", 2: "a two-card ", 3: "a three-card "}[special.cards]
        pays = f"pays {format_payout(special.pays)}:1" if special.pays else "only returns the stake"
        terms += f", but a win on {cards}{special.total} {pays}"
    terms += ". A tie returns the stake." if rules.tie_returns_stake else ". It loses on a tie."
    usual = 1 - share
    return Bet(name, MainGain(name, usual, rules), pays=f"{format_payout(usual)}:1", terms=terms)


@lru_cache(maxsize=64)
def _side_bet(name: str, payouts: tuple[Gain, ...]) -> Bet:
    written = [format_payout(Fraction(each)) for each in payouts]
    highest = written[payouts.index(max(payouts))]
    pays = " or ".join(written) if len(payouts) < 3 else f"up to {highest}"
    terms = SIDE_BETS[name].terms.format(*written)
    return Bet(name, SideGain(name, payouts), pays=f"{pays}:1", terms=terms)
