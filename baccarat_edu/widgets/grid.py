"""The drawing rules as the widgets show them: an entry for each move that a hand can face."""

from collections.abc import Sequence

from ..analysis.decisions import CHOICES, Choice, all_decisions
from ..analysis.explain import banker_rule, move, player_rule, situation
from ..game.cards import Card, total
from ..game.rules import STANDARD, Rules
from ..game.settings import THIRD_CARDS, TOTALS
from .base import State


def key(entry: Choice) -> str:
    """An entry's name in the browser.

    >>> key(5), key((3, 8)), key((6, None))
    ('player-5', 'banker-3-8', 'banker-6-stood')
    """
    if isinstance(entry, int):
        return f"player-{entry}"
    return f"banker-{entry[0]}-{'stood' if entry[1] is None else entry[1]}"


ENTRIES = {key(entry): entry for entry in CHOICES}
LAYOUT = {
    "totals": list(TOTALS),
    "thirds": ["stood" if third is None else third for third in THIRD_CARDS],
}


def draws(rules: Rules, entry: Choice) -> bool:
    return entry in (rules.player_draws_on if isinstance(entry, int) else rules.banker_draws_on)


def describe_move(rules: Rules, entry: Choice) -> str:
    """What the rules say of one entry.

    >>> describe_move(Rules(), (3, 8))
    'Banker stands on 3 against an 8.'
    """
    hand, holding = ("Player", entry) if isinstance(entry, int) else ("Banker", situation(entry))
    return f"{hand} {move(draws(rules, entry))} on {holding}."


def describe_rule(rules: Rules, entry: Choice) -> str:
    """The line of the rules that covers an entry."""
    if isinstance(entry, int):
        return player_rule(rules)
    return banker_rule(rules, entry[0], player_drew=entry[1] is not None)


def reason(rules: Rules, entry: Choice) -> str:
    """Why, for someone who sees both hands and so knows more than the rule does."""
    if isinstance(entry, int):
        known = "Player's own total"
    elif entry[1] is None:
        known = "Banker's total and that Player stood"
    else:
        known = "Banker's total and Player's third card"
    shoe = " and a full shoe" if rules.cut_card else ""
    why = all_decisions(rules)[entry].reason
    # Under changed rules, the bet on that hand can prefer the other move.
    payouts = "" if rules == STANDARD else " This counts wins and losses, not what the bets pay."
    return f"The rule knows only {known}. Going by that{shoe}: {why}{payouts}"


def dealt_card(hand: str, cards: Sequence[Card]) -> State:
    """The last of these cards, as it joins the others in a hand."""
    card = {"rank": cards[-1].rank, "suit": cards[-1].suit, "name": cards[-1].name}
    return {"hand": hand, "card": card, "total": total(cards)}
