"""The built-in side bets: when each wins, and what it usually pays."""

from collections.abc import Callable
from dataclasses import dataclass

from .errors import BaccaratError
from .numbers import Exact
from .round import Round

Condition = Callable[[Round], bool]


@dataclass(frozen=True)
class SideBet:
    """Ways to win, each with its payout to 1. The first that holds is paid.

    `terms` has a {} for each payout. The stake is returned if `returned` holds, and else lost.
    """

    terms: str
    wins: list[tuple[int | Exact, Condition]]
    returned: Condition = lambda r: False


def _single(pays: int | Exact, when: str, wins: Condition) -> SideBet:
    return SideBet(f"Pays {{}}:1 if {when}.", [(pays, wins)])


def _wins_with(hand: str, total: int, cards: int) -> Condition:
    return lambda r: (
        r.winner == hand
        and getattr(r, f"{hand}_total") == total
        and cards == (3 if getattr(r, f"{hand}_drew") else 2)
    )


def _perfect_pair(r: Round) -> bool:
    hands = (r.player_cards[:2], r.banker_cards[:2])
    if type(r) is not Round:  # it is enumerated. Only typed cards may lack suits
        return any(first == second for first, second in hands)
    if any(first.suit and second.suit and first == second for first, second in hands):
        return True
    for first, second in hands:
        if first.rank == second.rank and not (first.suit and second.suit):
            raise BaccaratError(
                f"The pair {first} {second} needs its suits to be settled. Type them, as in Kh Ks."
            )
    return False


def _bonus(hand: str) -> SideBet:
    def wins_by(margin: int) -> Condition:
        return lambda r: abs(r.player_total - r.banker_total) == margin and r.winner == hand

    return SideBet(
        f"A {hand.title()} win with a natural pays {{}}:1; without one, a win by 9, 8, 7, 6, 5, 4 "
        "pays {}, {}, {}, {}, {}, {} to 1. A tie of naturals returns the stake.",
        [
            (1, lambda r: r.winner == hand and getattr(r, f"{hand}_start") in r.rules.naturals),
            *zip([30, 10, 6, 4, 2, 1], map(wins_by, [9, 8, 7, 6, 5, 4]), strict=True),
        ],
        returned=lambda r: r.natural and r.winner == "tie",
    )


SIDE_BETS = {
    "player-pair": _single(11, "Player's first two cards share a rank", lambda r: r.player_pair),
    "banker-pair": _single(11, "Banker's first two cards share a rank", lambda r: r.banker_pair),
    "either-pair": _single(5, "either hand's first two cards share a rank", lambda r: any(r.pairs)),
    "perfect-pair": _single(
        25, "either hand's first two cards share a rank and a suit", _perfect_pair
    ),
    "dragon-7": _single(40, "Banker wins with a three-card 7", _wins_with("banker", 7, cards=3)),
    "panda-8": _single(25, "Player wins with a three-card 8", _wins_with("player", 8, cards=3)),
    "lucky-6": SideBet(
        "A Banker win on 6 pays {}:1 on two cards, {}:1 on three.",
        [(12, _wins_with("banker", 6, cards=2)), (20, _wins_with("banker", 6, cards=3))],
    ),
    "small": _single(Exact(3, 2), "four cards are dealt", lambda r: r.card_count == 4),
    "big": _single(Exact(54, 100), "five or six cards are dealt", lambda r: r.card_count > 4),
    "small-tiger": _single(22, "Banker wins with a two-card 6", _wins_with("banker", 6, cards=2)),
    "big-tiger": _single(50, "Banker wins with a three-card 6", _wins_with("banker", 6, cards=3)),
    "tiger-tie": _single(
        35, "the hands tie on 6", lambda r: r.player_total == 6 and r.banker_total == 6
    ),
    "tiger-pair": SideBet(
        "A pair in one hand's first two cards pays {}:1. Pairs in both pay {}:1 if their ranks "
        "differ, and {}:1 if they are the same.",
        [
            (4, lambda r: r.player_pair != r.banker_pair),
            (20, lambda r: all(r.pairs) and r.player_cards[0].rank != r.banker_cards[0].rank),
            (100, lambda r: all(r.pairs)),
        ],
    ),
    "player-bonus": _bonus("player"),
    "banker-bonus": _bonus("banker"),
}
