"""The bets that a table offers."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..game.bets import BET_NAMES, MAIN_BETS, SIDE_BETS, Bet, as_bet, bet_named
from ..game.errors import BaccaratError, normalize_spelling, one_of, quoted
from ..game.rules import STANDARD, Rules

SideBets = str | Bet | Iterable[str | Bet] | None


def as_list(given: Any) -> list[Any]:
    """An argument that may be None, one thing or many, as a list."""
    if isinstance(given, Mapping) and given:  # its values would be lost
        raise BaccaratError(f"Give a list here, and not a dict such as {quoted(given)}.")
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(given)
    return [] if given is None else [given]


def boxes_for(rules: Rules, side_bets: object) -> dict[str, Bet]:
    """The main bets and then these side bets, by name."""
    boxes = {name: bet_named(name, rules) for name in MAIN_BETS}
    for given in as_list(side_bets):
        if callable(given):
            raise BaccaratError(
                "A bet at a table needs a name. Wrap the function, as in bac.Bet('my-bet', gain)."
            )
        bet = as_bet(
            given if isinstance(given, Bet) else one_of(given, SIDE_BETS, "side bet"), rules
        )
        if _same_name(boxes, bet.name) not in (None, bet):
            raise BaccaratError(
                f"This table already has a bet called {quoted(bet.name)}. Give yours another name, "
                "as in bac.Bet('other', bet.gain)."
            )
        boxes[bet.name] = bet
    return boxes


def box_for(boxes: Mapping[str, Bet], bet: object) -> Bet:
    """The box that a name or a Bet stands for."""
    name = bet.name if isinstance(bet, Bet) else bet
    box = _same_name(boxes, name) if isinstance(name, str) else None
    if isinstance(bet, Bet) and box not in (None, as_bet(bet, STANDARD)):
        raise BaccaratError(
            f"This table was opened with another bet called {quoted(name)}. To bet on that one, "
            "give its name. For other payouts on a main bet, open a new table with rules=. For "
            "another side bet, open one with side_bets=[your_bet]."
        )
    if box is None:
        if not isinstance(bet, Bet):
            name = one_of(bet, dict.fromkeys([*boxes, *BET_NAMES]), "bet called")
        written = "your_bet" if isinstance(bet, Bet) else repr(name)
        raise BaccaratError(
            f"This table does not offer {name}. Open one with side_bets=[{written}]."
        )
    return box


def _same_name(boxes: Mapping[str, Bet], name: str) -> Bet | None:
    if name in boxes:  # the usual case, and quicker
        return boxes[name]
    by_spelling = {normalize_spelling(each): box for each, box in boxes.items()}
    return by_spelling.get(normalize_spelling(name))
