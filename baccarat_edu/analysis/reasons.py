"""Why one move is better than the other, in words that are read off the figures."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from ..game.numbers import Exact, Percent

# A gain from drawing that is smaller than this, either way, is called slight.
CLOSE = Exact(1, 100)


class Holding(NamedTuple):
    """One total that the other hand may hold, and win minus lose against it after each move."""

    total: int
    chance: Percent
    stand: Exact
    draw: Exact

    @property
    def share(self) -> Exact:
        """What this total adds to the gain from drawing."""
        return Exact(self.chance * (self.draw - self.stand))


def reason(hand: str, total: int, third: int | None, draws: bool, window: Sequence[Holding]) -> str:
    """Three sentences: the other hand's totals, when a card helps or hurts, and the better move.

    The word "against" is kept for Player's third card, so it is never used of a total here.
    """
    helped = [each for each in window if each.share > 0]
    hurt = [each for each in window if each.share < 0]
    gain = Exact(sum(each.share for each in window))
    own, other = f"{hand.title()}'s {total}", "Banker" if hand == "player" else "Player"
    if hand == "player":
        opening = f"Banker holds {_any_of(window)}, and moves after Player."
    else:
        holds = "stood, so holds" if third is None else "now holds"
        opening = f"Player {holds} {_any_of(window)}."

    def when(totals: Sequence[Holding]) -> str:
        return "in every case" if totals == list(window) else f"if {other} holds {_any_of(totals)}"

    # Banker moves last, so a standing Banker's result with each total is certain.
    certain = {each.stand for each in (hurt or window)} if hand == "banker" else set()
    if helped and hurt:
        results = " or ".join(word for lead, word in [(1, "win"), (0, "tie")] if lead in certain)
        harm = f"risks a sure {results}" if results else "hurts"
        effect = f"helps {own} {when(helped)}, but {harm} {when(hurt)}"
    elif helped and certain == {-1}:
        effect = f"can only help, as {own} is certain to lose without one"
    elif helped or hurt:
        verb = "helps" if helped else "hurts"
        rest = ", and otherwise makes no difference" if len(helped or hurt) < len(window) else ""
        effect = f"{verb} {own} {when(helped or hurt)}{rest}"
    else:
        effect = "neither helps nor hurts"

    so = f"On average {_help_and_harm(helped, hurt)}, so" if helped and hurt else "So"
    if not gain:
        return f"{opening} A card {effect}. {so} the two moves are equally good."
    rule = "draw" if draws else "stand"
    but = "" if (gain > 0) == draws else f", although the rule is to {rule}"
    return (
        f"{opening} A card {effect}. {so} {'drawing' if gain > 0 else 'standing'} is better{but}."
    )


def _help_and_harm(helped: Sequence[Holding], hurt: Sequence[Holding]) -> str:
    good, bad = (abs(Exact(sum(each.share for each in side))) for side in (helped, hurt))
    if good == bad:
        return "the help equals the harm"
    places = next(n for n in count(3) if f"{good:.{n}f}" != f"{bad:.{n}f}")
    sides = [f"the help ({good:.{places}f})", f"the harm ({bad:.{places}f})"]
    more, less = sides if good > bad else reversed(sides)
    verb = "is slightly larger than" if abs(good - bad) < CLOSE else "is larger than"
    return f"{more} {verb} {less}"


def _any_of(window: Sequence[Holding]) -> str:
    *others, last = totals = [each.total for each in window]
    if len(totals) > 3 and totals == list(range(totals[0], last + 1)):
        return f"{totals[0]} to {last}"
    return f"{', '.join(map(str, others))} or {last}" if others else str(last)
