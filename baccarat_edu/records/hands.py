"""A hand as it is written in a record: ranks or values, in one cell or a cell a card."""

import re
from functools import lru_cache
from typing import NamedTuple

from ..game.cards import cards
from ..game.errors import BaccaratError, quoted
from ..game.round import Round, play
from ..game.rules import Rules
from .winners import normalize_text, winner_named

_NOTHING = re.compile(r"[-–—/.]*|none|null|nan|n/?a")
_WORDS = {"1": "A", "ace": "A", "jack": "J", "queen": "Q", "king": "K", "ten": "10"}
_WORD = re.compile(r"[^\s,;|/+、\-–—\[\]()'\"]+")
_CARD = r"(?:10|[2-9atjqk])[shdc♠♥♦♣♤♡♢♧]?[\ufe0e\ufe0f]?"
_PLAYED = re.compile(  # a run of winners; court or suited cards; two or three cards apart
    rf"(?i)[bpt庄莊闲閒閑和 ]+|[jqk]|((10|[2-9atjqk])[shdc♠♥♦♣]){{1,3}}|(?!\d+,\d+$)"
    rf"\W?([01]|{_CARD})([^\w.]{{1,4}}([01]|{_CARD})){{1,2}}\W*(\(\d\))?"
)
_MORNING_HOUR = re.compile(r"^0?([1-9]|10)(:00){1,2}( ?am)?$")  # Excel makes 7:00 AM of 7 A
_DATE = re.compile(
    r"\d{4}|(?<![\d+])0\d|^\d+/\d+(/\d+)?$|\d月|\d\.\d+\.|\d:\d"
    r"|jan|feb|m[aä]r|a[pv]r|ma[iy]|ju[inl]|aug|sep|o[ck]t|nov|de[cz]"
)


class Held(NamedTuple):
    """A recorded hand. In `text`, a card known only to be worth nothing stays 0."""

    text: str
    start: int  # the total of the first two cards
    third: int | None
    total: int


@lru_cache(maxsize=2**12)
def is_blank(cell: str) -> bool:
    """Whether a cell is empty, or says that it is."""
    return len(cell) < 5 and bool(_NOTHING.fullmatch(cell.lower()))


def without_point_zero(cell: str) -> str:
    """A cell without the .0 that a column with gaps often gains."""
    return cell[:-2] if cell.endswith((".0", ",0")) else cell


@lru_cache(maxsize=2**12)
def could_be_played(cell: str) -> bool:
    """Whether a cell looks like a winner or like cards.

    >>> [could_be_played(cell) for cell in ["Banco", "4 9", "Kh", "7", "4/9/2026", "Ada"]]
    [True, True, True, False, False, False]
    """
    if cell.isdigit() or len(cell) > 200:
        return False
    return bool(winner_named(cell) or (_PLAYED.fullmatch(cell) and not _DATE.search(cell)))


@lru_cache(maxsize=2**12)
def holds_cards(cell: str) -> bool:
    try:
        return bool(_cards_in(without_point_zero(normalize_text(cell))))
    except BaccaratError:
        return False


def dealt_again(player: int, third: int | None, banker: int, rules: Rules) -> Round:
    """What the rules make of these two-card totals and Player's third card."""
    return play([player, banker, 0, 0, third or 0, 0], rules)


@lru_cache(maxsize=2**14)
def hand_in(cells: tuple[str, ...], side: str) -> Held | None:
    """The hand in these cells, or None if they are blank.

    >>> hand_in(("k-4-9",), "player")
    Held(text='K 4 9', start=4, third=9, total=3)
    """
    filled = [_MORNING_HOUR.sub(r"\1 a", normalize_text(c)) for c in cells if not is_blank(c)]
    if not filled:
        return None
    what = f"{side.title()}'s hand {quoted(' '.join(filter(None, cells)))}"
    if len(cells) > 1:
        filled = [cell.removesuffix(".0") for cell in filled]
    if any(map(_DATE.search, filled)):
        raise BaccaratError(
            f"{what} looks like a date: a spreadsheet makes one of 4-9, and the cards cannot be "
            "told from it. Type them again with spaces, as 4 9."
        )
    if any(re.search(r"(^|[\s,])-1\b", cell) for cell in filled):  # or else it is a dash and an ace
        raise BaccaratError(f"{what} has a -1. Leave a blank for no card, and write A for an ace.")
    try:
        found = [card for cell in filled for card in _cards_in(cell)]
    except BaccaratError as error:
        raise BaccaratError(f"{what} cannot be read: {error}") from None
    if len(found) == 1:
        raise BaccaratError(
            f"{what} has 1 card, and a hand has two or three. Between commas, a hand such as K,4,9 "
            "needs quotation marks. For totals, head the columns Player total and Banker total."
        )
    if len(found) not in (2, 3):
        raise BaccaratError(f"{what} has {len(found)} cards, and a hand has two or three.")
    if len(cells) == 3 and len(filled) == 2 and not is_blank(cells[2]):
        raise BaccaratError(f"{what} has a third card but lacks an earlier one. Fill it in.")
    texts, values = zip(*found, strict=True)
    third = values[2] if len(values) == 3 else None
    return Held(" ".join(texts), sum(values[:2]) % 10, third, sum(values) % 10)


def _cards_in(cell: str) -> list[tuple[str, int]]:
    return [card for word in _WORD.findall(cell) for card in _cards(word)]


def _cards(word: str) -> list[tuple[str, int]]:
    if word == "0":
        return [("0", 0)]
    run_together = not word.isdigit() and re.fullmatch(f"(?:{_CARD}){{2,3}}", word)
    words = re.findall(_CARD, word) if run_together else [_WORDS.get(word, word.upper())]
    return [(repr(card), card.value) for card in cards(words)]
