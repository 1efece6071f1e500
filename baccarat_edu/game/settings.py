"""The cells of the drawing table, and checks on the arguments of Rules."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction

from .cards import RANKS, SUITS, Cards, cards
from .errors import BaccaratError, entries, is_list_like, quoted
from .numbers import payout, whole_number

# Banker's total, and the value of Player's third card or None if Player stood.
Cell = tuple[int, int | None]

TOTALS = range(8)  # those on which a hand may draw
THIRD_CARDS = (None, *range(10))
CELLS: tuple[Cell, ...] = tuple((total, third) for total in TOTALS for third in THIRD_CARDS)
MAX_DECKS = 1000
MAX_CARDS_IN_A_ROUND = 6
ALL_RANKS = " ".join(RANKS)

_MIN_CUT = 14
_MAX_BURNT = 11


@dataclass(frozen=True)
class SpecialPayout:
    """A Banker win on `total`, with so many cards if `cards` says, that pays `pays` to 1."""

    total: int
    cards: int | None
    pays: Fraction


def checked_decks(decks: object) -> int | float:
    """The number of decks, from a number or from text."""
    text = str(decks).strip().lower() if isinstance(decks, str | float) else ""
    if text in ("inf", "infinite", "infinity", "endless", "math.inf", "∞"):
        return math.inf
    number = int(text.replace(",", "")) if re.fullmatch(r"\d{1,9}|1,000", text) else decks
    return whole_number(number, "decks, if not 'endless',", 1, MAX_DECKS)


def checked_naturals(naturals: object) -> tuple[int, ...]:
    listed = entries(naturals, "naturals", "[8, 9], [9] or []")
    return tuple(sorted({whole_number(each, "A natural", 8, 9) for each in listed}))


def checked_ranks(typed: Cards, decks: int | float) -> tuple[str, ...]:
    listed = typed if isinstance(typed, str) else entries(typed, "ranks", "['A', '2', 'K']")
    given = [repr(card) for card in cards(listed)]
    ranks = tuple(rank for rank in RANKS if rank in given)
    if not ranks or len(ranks) != len(given) or re.search("[-–]", str(listed)):
        raise BaccaratError(
            "ranks must name each rank of a deck once, with no suit and no dash, as in "
            f"'A 2 3 4 5 6 7 8 9 J Q K', not {quoted(typed)}."
        )
    if len(ranks) * len(SUITS) * decks < MAX_CARDS_IN_A_ROUND:
        raise BaccaratError("A round may need six cards, and this shoe has four. Add a deck.")
    return ranks


def checked_special_payout(value: object) -> SpecialPayout | None:
    match value:
        case None:
            return None
        case SpecialPayout(total, count, pays) | (total, count, pays):
            return SpecialPayout(
                whole_number(total, "The special payout's total", 1, 9),
                None if count is None else whole_number(count, "Its number of cards", 2, 3),
                payout(pays, "What it pays"),
            )
    raise BaccaratError(
        f"special_payout must be (total, cards, pays), such as (7, 3, 0), not {quoted(value)}."
    )


def checked_cut_card(value: object, decks: int | float, ranks: tuple[str, ...]) -> int | None:
    if value is None:
        return None
    if decks == math.inf:
        raise BaccaratError(
            f"An endless shoe has no end for cut_card={quoted(value)} to mark. "
            "Give a number of decks, or cut_card=None."
        )
    maximum = int(decks) * len(ranks) * len(SUITS) - _MAX_BURNT - MAX_CARDS_IN_A_ROUND
    if maximum < _MIN_CUT:
        raise BaccaratError("This shoe is too small for a cut card. Add decks, or cut_card=None.")
    what = "To leave room for the burn and a round, cut_card"
    return whole_number(value, what, _MIN_CUT, maximum)


def player_total(total: object) -> int:
    """A total on which Player has a move."""
    return whole_number(total, "Player's total (8 and 9 never draw)", 0, TOTALS[-1])


def banker_cell(total: object, player_third: object) -> Cell:
    """A cell of Banker's table."""
    total = whole_number(total, "Banker's total (8 and 9 never draw)", 0, TOTALS[-1])
    return total, third_card(player_third)


def third_card(value: object) -> int | None:
    what = "The value of Player's third card (a ten or face is 0; None if Player stood)"
    missing = type(value).__name__ == "NAType" or (isinstance(value, float) and math.isnan(value))
    return None if value is None or missing else whole_number(value, what, 0, 9)


def checked_cells(cells: object) -> frozenset[Cell]:
    """The cells in which Banker draws, from a list of them or from the table's eight rows."""
    listed = entries(cells, "banker_draws_on", "[(3, 8), (5, None)]")
    rows = [each.replace(" ", "") for each in listed if isinstance(each, str)]
    if len(rows) == len(TOTALS) and all(re.fullmatch(r"[D.]{11}", row) for row in rows):
        return frozenset(c for c, move in zip(CELLS, "".join(rows), strict=True) if move == "D")
    if rows or not all(is_list_like(cell) and len(list(cell)) == 2 for cell in listed):
        raise BaccaratError(
            "banker_draws_on must hold pairs such as (3, 8) or (5, None), or eight rows such as "
            f"'D ..DDDDDD..', not {quoted(cells)}."
        )
    return frozenset(banker_cell(*cell) for cell in listed)
