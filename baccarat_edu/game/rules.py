"""The rules as data. Dealing, odds, explanations and pictures all read them from here."""

import dataclasses
import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from . import settings
from .display import Displayable
from .errors import BaccaratError, entries, one_of, quoted
from .numbers import Exact, Percent, payout, rate, true_or_false, whole_number
from .settings import ALL_RANKS, Cell, SpecialPayout

# D is draw and a dot is stand. The first column is for when Player stood.
# The other ten are for the value of Player's third card, from 0 to 9.
_BANKER_DRAWS = settings.checked_cells(
    [
        "D DDDDDDDDDD",  # Banker's total is 0
        "D DDDDDDDDDD",  # 1
        "D DDDDDDDDDD",  # 2
        "D DDDDDDDD.D",  # 3
        "D ..DDDDDD..",  # 4
        "D ....DDDD..",  # 5
        ". ......DD..",  # 6
        ". ..........",  # 7
    ]
)


@dataclass(frozen=True, init=False, repr=False)
class Rules(Displayable):
    """A game of baccarat. Rules never change: `replace` and `with_banker` make new ones.

    Args:
        decks: 1 to 1,000, or `math.inf` to deal with replacement.
        banker_commission: The share of a Banker win that the house keeps: "5%" or 0.05.
        player_commission: The same for a Player win.
        tie_pays: What the Tie bet pays to 1.
        tie_returns_stake: If False, the Player and Banker bets lose on a tie.
        special_payout: `(total, cards, pays)` for one kind of Banker win, such as (7, 3, 0).
            `cards` is 2, 3, or None for either.
        naturals: Which of 8 and 9 end the round on two cards. If one is not listed, a hand with
            that total stands, and the round goes on.
        ranks: The ranks in a deck, which has four suits of each.
        cut_card: How many cards are behind the cut card. None shuffles before every round.
        player_draws_on: The totals on which Player draws.
        banker_draws_on: The cells `(total, player_third)` in which Banker draws, with None where
            Player stood. Or a row of the table for each total, such as "D ..DDDDDD.." for 4.

    >>> Rules().with_banker(3, 8, draws=True).replace(decks=8)
    Rules(decks=8).with_banker(3, 8, draws=True)
    """

    decks: int | float
    banker_commission: Percent
    player_commission: Percent
    tie_pays: Exact
    cut_card: int | None
    special_payout: SpecialPayout | None
    player_draws_on: frozenset[int]
    banker_draws_on: frozenset[Cell]
    naturals: tuple[int, ...]
    ranks: tuple[str, ...]
    tie_returns_stake: bool
    _search_summary = ""  # `search_rules` sets this, and it is shown above the rules

    def __init__(
        self,
        decks: int | float = 6,
        *,
        banker_commission: float | str | Fraction = "5%",
        player_commission: float | str | Fraction = 0,
        tie_pays: float | str | Fraction = 8,
        tie_returns_stake: bool = True,
        special_payout: tuple[int, int | None, Any] | None = None,
        naturals: Iterable[int] = (8, 9),
        ranks: str | Iterable[str] = ALL_RANKS,
        cut_card: int | None = None,
        player_draws_on: Iterable[int] = (0, 1, 2, 3, 4, 5),
        banker_draws_on: Iterable[Cell | str] | None = None,
    ) -> None:
        if isinstance(decks, str) and decks in NAMED:
            raise BaccaratError(f"For named rules, write Rules.named({decks!r}).")
        decks = settings.checked_decks(decks)
        deck_ranks = settings.checked_ranks(ranks, decks)
        totals = entries(player_draws_on, "player_draws_on", "[0, 1, 2, 3, 4, 5]")
        cells = banker_draws_on
        vars(self).update(  # a frozen dataclass refuses self.decks = ...
            decks=decks,
            banker_commission=rate(banker_commission, "banker_commission"),
            player_commission=rate(player_commission, "player_commission"),
            tie_pays=payout(tie_pays, "tie_pays"),
            tie_returns_stake=true_or_false(tie_returns_stake, "tie_returns_stake"),
            special_payout=settings.checked_special_payout(special_payout),
            naturals=settings.checked_naturals(naturals),
            ranks=deck_ranks,
            cut_card=settings.checked_cut_card(cut_card, decks, deck_ranks),
            player_draws_on=frozenset(map(settings.player_total, totals)),
            banker_draws_on=_BANKER_DRAWS if cells is None else settings.checked_cells(cells),
        )

    @staticmethod
    def named(name: str) -> "Rules":
        """A built-in game: "standard", "ez", "six-pays-half" or "disputed"."""
        return NAMED[one_of(name, NAMED, "set of rules called")]

    @property
    def endless(self) -> bool:
        """Whether cards are dealt with replacement."""
        return self.decks == math.inf

    def player_draws(self, total: int) -> bool:
        """Whether Player draws on this two-card total, in a round with no natural."""
        return whole_number(total, "Player's total", 0, 9) in self.player_draws_on

    def banker_draws(self, total: int, player_third: int | None) -> bool:
        """Whether Banker draws, given Player's third card: its value, or None if Player stood."""
        total = whole_number(total, "Banker's total", 0, 9)
        return (total, settings.third_card(player_third)) in self.banker_draws_on

    def replace(self, **changes: Any) -> "Rules":
        """A copy of these rules, with some of the arguments of `Rules` changed."""
        old = {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}
        if unknown := min(changes.keys() - old.keys(), default=""):
            raise BaccaratError(f"Rules have no setting {unknown!r}. They have {', '.join(old)}.")
        return Rules(**old | changes)

    def with_player(self, total: int, *, draws: bool) -> "Rules":
        """A copy of these rules in which Player draws, or stands, on this total from 0 to 7."""
        totals, changed = self.player_draws_on, {settings.player_total(total)}
        return self.replace(
            player_draws_on=totals | changed if true_or_false(draws, "draws") else totals - changed
        )

    def with_banker(self, total: int, player_third: int | None, *, draws: bool) -> "Rules":
        """A copy of these rules in which Banker draws, or stands, in this cell of its table."""
        cells, changed = self.banker_draws_on, {settings.banker_cell(total, player_third)}
        return self.replace(
            banker_draws_on=cells | changed if true_or_false(draws, "draws") else cells - changed
        )


def rules_or_standard(rules: object) -> Rules:
    """Turn a `rules=` argument into Rules. It may be None, a name or Rules."""
    if rules is None:
        return STANDARD
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str):
        return Rules.named(rules)
    raise BaccaratError(f"rules must be Rules, such as bac.Rules(decks=8), not {quoted(rules)}.")


STANDARD = Rules()
NAMED = {
    "standard": STANDARD,
    "ez": Rules(banker_commission=0, special_payout=(7, 3, 0)),
    "six-pays-half": Rules(banker_commission=0, special_payout=(6, None, "1/2")),
    "disputed": Rules(
        player_commission="5%",
        # Lesson 5's faulty rule sheet. The ^ swaps draw and stand on 5, 6 and 7 when Player drew.
        banker_draws_on=_BANKER_DRAWS
        ^ {(total, card) for total in (5, 6, 7) for card in range(10)},
    ),
}
