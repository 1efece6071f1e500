"""A bet is a function from a round to its net gain per unit. Settling and pricing both call it."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from .errors import one_of
from .numbers import brief, brief_percent
from .round import Outcome, Winner
from .rules import Rules

Gain = int | Fraction
LOSE, RETURNED = -1, 0
MAIN_BETS = ("player", "banker", "tie")


@dataclass(frozen=True)
class Bet:
    """A named bet. `pays` is what its box says, and `terms` is the small print."""

    name: str
    gain: Callable[[Outcome], Gain]
    pays: str
    terms: str
    needs_ranks: bool = False

    @property
    def title(self) -> str:
        return self.name.replace("-", " ").title()


def commission(name: str, dealt: Outcome, rules: Rules) -> Fraction:
    """The share that the house keeps of this bet's even-money win; 0 for any other result."""
    if name != dealt.winner or name == "tie" or (name == "banker" and _is_special(dealt, rules)):
        return Fraction(0)
    return rules.banker_commission if name == "banker" else rules.player_commission


def _is_special(dealt: Outcome, rules: Rules) -> bool:
    special = rules.special_payout
    return (
        special is not None
        and dealt.banker_total == special.total
        and special.cards in (None, 2 + dealt.banker_drew)
    )


def _hand_bet(name: str, rules: Rules) -> Bet:
    share = rules.banker_commission if name == "banker" else rules.player_commission
    special = rules.special_payout if name == "banker" else None
    usual = 1 - Fraction(share)

    def gain(dealt: Outcome) -> Gain:
        winner = dealt.winner
        if winner != name:
            return RETURNED if winner == Winner.TIE else LOSE
        return special.pays if special and _is_special(dealt, rules) else usual

    terms = "Pays 1:1" + (f" less {brief_percent(share)} commission" if share else "")
    if special:
        cards = {None: "", 2: "a two-card ", 3: "a three-card "}[special.cards]
        pays = f"pays {brief(special.pays)}:1" if special.pays else "only returns the stake"
        terms += f", but a win on {cards}{special.total} {pays}"
    return Bet(name, gain, f"{brief(usual)}:1", terms + ". A tie returns the stake.")


def _fixed_odds(
    name: str, pays: Gain, when: str, wins: Callable[[Outcome], bool], needs_ranks: bool = False
) -> Bet:
    odds = f"{brief(Fraction(pays))}:1"
    return Bet(name, lambda r: pays if wins(r) else LOSE, odds, f"Pays {odds} {when}.", needs_ranks)


_LUCKY_SIX = {2: 12, 3: 20}  # by Banker's number of cards
_BONUS = {9: 30, 8: 10, 7: 6, 6: 4, 5: 2, 4: 1}  # by the winning margin


def _lucky_six(dealt: Outcome) -> Gain:
    wins = dealt.winner == Winner.BANKER and dealt.banker_total == 6
    return _LUCKY_SIX[2 + dealt.banker_drew] if wins else LOSE


def _bonus(hand: str, dealt: Outcome) -> Gain:
    if dealt.winner != hand:
        return RETURNED if dealt.natural and dealt.winner == Winner.TIE else LOSE
    return 1 if dealt.natural else _BONUS.get(abs(dealt.player_total - dealt.banker_total), LOSE)


SIDE_BETS = {
    bet.name: bet
    for bet in [
        _fixed_odds(
            "player-pair",
            11,
            "if Player's first two cards share a rank",
            lambda r: r.player_pair,
            needs_ranks=True,
        ),
        _fixed_odds(
            "banker-pair",
            11,
            "if Banker's first two cards share a rank",
            lambda r: r.banker_pair,
            needs_ranks=True,
        ),
        _fixed_odds(
            "either-pair",
            5,
            "if either hand's first two cards share a rank",
            lambda r: r.player_pair or r.banker_pair,
            needs_ranks=True,
        ),
        _fixed_odds(
            "dragon-7",
            40,
            "if Banker wins with a three-card 7",
            lambda r: r.winner == Winner.BANKER and r.banker_drew and r.banker_total == 7,
        ),
        _fixed_odds(
            "panda-8",
            25,
            "if Player wins with a three-card 8",
            lambda r: r.winner == Winner.PLAYER and r.player_drew and r.player_total == 8,
        ),
        Bet(
            "lucky-6",
            _lucky_six,
            f"{_LUCKY_SIX[2]} or {_LUCKY_SIX[3]}:1",
            f"A Banker win on 6 pays {_LUCKY_SIX[2]}:1 on two cards, {_LUCKY_SIX[3]}:1 on three.",
        ),
        _fixed_odds(
            "small", Fraction(3, 2), "if four cards are dealt", lambda r: r.card_count == 4
        ),
        _fixed_odds(
            "big", Fraction(54, 100), "if five or six cards are dealt", lambda r: r.card_count > 4
        ),
        *(
            Bet(
                f"{hand}-bonus",
                partial(_bonus, hand),
                f"up to {max(_BONUS.values())}:1",
                f"A {hand.title()} win with a natural pays 1:1; without one, a win by "
                f"{', '.join(map(str, _BONUS))} pays {', '.join(map(str, _BONUS.values()))} to 1. "
                "A tie of naturals returns the stake.",
            )
            for hand in ("player", "banker")
        ),
    ]
}
BET_NAMES = (*MAIN_BETS, *SIDE_BETS)


def bet_named(name: object, rules: Rules) -> Bet:
    """The main or side bet with this name, as these rules pay it."""
    known = one_of(name, BET_NAMES, "bet called")
    if known in SIDE_BETS:
        return SIDE_BETS[known]
    if known == "tie":
        return _fixed_odds(
            known, rules.tie_pays, "if the totals are equal", lambda r: r.winner == Winner.TIE
        )
    return _hand_bet(known, rules)
