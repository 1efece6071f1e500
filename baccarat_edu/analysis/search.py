"""Searching all 2^96 drawing tables: 8 moves of Player's and 88 of Banker's.

A round meets one of Banker's cells at most. So once Player's rule is fixed, a bet's value is a sum
with a term for each cell, and every cell can be chosen alone. Player has only 256 rules.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations, product
from math import lcm
from typing import Any

from ..game.bets import as_bet
from ..game.errors import BaccaratError, counted, one_of
from ..game.numbers import CONSTANT, ConstantPercent, whole_number
from ..game.rules import Rules, rules_or_standard
from ..game.settings import CELLS, TOTALS, Cell
from ..odds.exact import exact_odds
from .decisions import CHOICES, flipped
from .explain import bet_in_words

MAX_CHANGES_FOR_FAIR = 4

# What changing a cell adds to the bet's value, and that cell's index in CELLS.
Change = tuple[int, int]


def search_rules(
    bet: Any,
    rules: Rules | None = None,
    *,
    goal: str = "best",
    hands: str = "both",
    most_changes: int | None = None,
) -> Rules:
    """Search every possible drawing table, exactly, for the one that suits a bet.

    Of equally good rules, it returns those with the fewest changes.

    Args:
        bet: A bet's name, a Bet, or a dict of several with their stakes.
        rules: The game to start from. Only its drawing rules are changed.
        goal: "best" or "worst" for the bettor, or "fair" for the house edge nearest zero.
        hands: Whose moves may change: "both", "banker" or "player".
        most_changes: How many moves may change. Each cell of Banker's table is one, and so is
            each of Player's totals. "fair" needs it, at 4 or fewer.

    >>> search_rules("player", goal="fair", hands="banker", most_changes=1)
    Rules().with_banker(7, None, draws=True)
    """
    rules = rules_or_standard(rules)
    goal = one_of(goal, ("best", "worst", "fair"), "goal called")
    hands = one_of(hands, ("both", "banker", "player"), "choice of hands called")
    limit = len(CHOICES) if most_changes is None else most_changes
    limit = whole_number(limit, "most_changes", 0, 10**9)
    fair = goal == "fair"
    if fair and limit > MAX_CHANGES_FOR_FAIR:
        raise BaccaratError(
            f"goal='fair' tries every set of changes, so it needs most_changes of "
            f"{MAX_CHANGES_FOR_FAIR} or fewer. Try most_changes=2."
        )
    bet_value = _BetValue(as_bet(bet, rules).gain, rules, sign=-1 if goal == "worst" else 1)

    def candidates() -> Iterator[tuple[int, int, tuple[int, ...], list[int]]]:
        for count in range(1 + (0 if hands == "banker" else min(limit, len(TOTALS)))):
            for totals in combinations(TOTALS, count):
                value, changes = bet_value.with_player_rule(rules.player_draws_on ^ set(totals))
                spare = 0 if hands == "player" else limit - count
                chosen = _fairest(value, changes, spare) if fair else _best(changes, spare)
                value += sum(added for added, _ in chosen)
                score = abs(value) if fair else -value
                yield score, count + len(chosen), totals, [index for _, index in chosen]

    _, _, totals, indexes = min(candidates())
    found = flipped(rules, [*totals, *(CELLS[index] for index in indexes)])
    before, after = (exact_odds(each).house_edge(bet) for each in (rules, found))
    note = f" ({CONSTANT})" if isinstance(after, ConstantPercent) else ""
    if after and not round(after, 6):
        note = " (not exactly zero)"
    vars(found)["_search_summary"] = (
        f"With {counted(len(totals) + len(indexes), 'change')}, the house edge of "
        f"{bet_in_words(bet, rules)} goes from {before:.4%} to {after:.4%}{note}."
    )
    return found


class _BetValue:
    """What each part of the game adds to a bet's value, as whole numbers on one scale."""

    def __init__(self, gain: Callable[[Any], Any], rules: Rules, sign: int) -> None:
        self._banker_draws_on = rules.banker_draws_on
        # By Player's start, Player's move, Banker's cell and Banker's move. Four games, in which
        # each hand always draws or always stands, hold all of these between them.
        parts: dict[tuple[int, bool, Cell, bool], Fraction] = defaultdict(Fraction)
        for player, banker in product((False, True), repeat=2):
            game = rules.replace(
                player_draws_on=TOTALS if player else (), banker_draws_on=CELLS if banker else ()
            )
            chances = exact_odds(game).distribution(
                lambda r: (r.player_start, (r.banker_start, r.player_third), gain(r))
            )
            for (start, cell, won), chance in chances.items():
                parts[start, player, cell, banker] += Fraction(chance) * won
        scale = sign * lcm(*(part.denominator for part in parts.values()))
        self._parts = {key: int(part * scale) for key, part in parts.items()}

    def with_player_rule(self, player_draws_on: frozenset[int]) -> tuple[int, list[Change]]:
        """The bet's value with this rule for Player, and what changing each cell would add."""
        value, added = 0, dict.fromkeys(CELLS, 0)
        for (start, player, cell, banker), part in self._parts.items():
            if player == (start in player_draws_on):
                in_force = banker == (cell in self._banker_draws_on)
                value += part if in_force else 0
                if cell in added:
                    added[cell] += -part if in_force else part
        return value, sorted((each, index) for index, each in enumerate(added.values()) if each)


def _best(changes: list[Change], limit: int) -> list[Change]:
    return [change for change in reversed(changes) if change[0] > 0][:limit]


def _fairest(value: int, changes: list[Change], limit: int) -> list[Change]:
    """The changes that bring `value` nearest to zero. A binary search finds the last change."""
    amounts = [added for added, _ in changes]
    nearest, chosen = abs(value), list[int]()
    for count in range(limit):
        for first in combinations(range(len(amounts)), count):
            wanted = -value - sum(map(amounts.__getitem__, first))
            lowest = first[-1] + 1 if first else 0
            above = bisect_left(amounts, wanted, lowest)
            for last in (above - 1, above):
                if lowest <= last < len(amounts) and abs(amounts[last] - wanted) < nearest:
                    nearest, chosen = abs(amounts[last] - wanted), [*first, last]
    return [changes[each] for each in chosen]
