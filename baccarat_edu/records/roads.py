"""The five roads: the scoreboards that casinos keep beside a table."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from ..game.cards import SUITS
from ..game.display import Displayable
from ..game.errors import BaccaratError, counted
from .columns import SIDES
from .given import winners_from
from .hands import hand_in

ROWS = 6
_LETTERS_IN_A_REPR = 80


class Spot(NamedTuple):
    """A cell of a road. Columns and rows count from 0, at the top left."""

    column: int
    row: int
    winner: str
    ties: int = 0


@dataclass(frozen=True, repr=False)
class Roads(Displayable):
    """The roads of some rounds. Each is in order of play.

    Attributes:
        winners: The winner of each round.
        pairs: Whether Player, and whether Banker, had a pair in each. Empty if no cards were given.

    >>> roads("TBBP").big_road[0]
    Spot(column=0, row=0, winner='banker', ties=1)
    """

    winners: tuple[str, ...]
    pairs: tuple[tuple[bool, bool], ...] = field(default=(), compare=False)

    @cached_property
    def bead_plate(self) -> tuple[Spot, ...]:
        """A cell a round, ties too, filled down and then right."""
        return tuple(Spot(*divmod(i, ROWS), winner) for i, winner in enumerate(self.winners))

    @cached_property
    def big_road(self) -> tuple[Spot, ...]:
        """A column a streak. A tie marks the cell before it, and leading ties the first."""
        ties = [0] * max(1, len(self._wins))
        seen = 0
        for winner in self.winners:
            if winner == "tie":
                ties[max(0, seen - 1)] += 1
            else:
                seen += 1
        return tuple(
            Spot(column, row, winner, count)
            for (column, row), winner, count in zip(
                grid_positions(self.streaks), self._wins, ties, strict=False
            )
        )

    @cached_property
    def streaks(self) -> tuple[int, ...]:
        """The length of each streak of the Big Road. A tie neither adds to one nor ends it."""
        return run_lengths(self._wins)

    @cached_property
    def big_eye_boy(self) -> tuple[str, ...]:
        """Red where the Big Road does as it did one streak back, and blue where it does not."""
        return _derived(self.streaks, 1)

    @cached_property
    def small_road(self) -> tuple[str, ...]:
        """The same, two streaks back."""
        return _derived(self.streaks, 2)

    @cached_property
    def cockroach_pig(self) -> tuple[str, ...]:
        """The same, three streaks back."""
        return _derived(self.streaks, 3)

    @cached_property
    def _wins(self) -> list[str]:
        return [winner for winner in self.winners if winner != "tie"]

    def __repr__(self) -> str:
        def letters(road: Sequence[str]) -> str:
            cut = "…" if len(road) > _LETTERS_IN_A_REPR else ""
            return cut + "".join(each[0] for each in road[-_LETTERS_IN_A_REPR:]) or "-"

        return (
            f"Roads of {counted(len(self.winners), 'round')}\n"
            f"Bead Plate     {letters(self.winners).upper()}\n"
            f"Big Road       {letters(self._wins).upper()}\n"
            f"Big Eye Boy    {letters(self.big_eye_boy)}\n"
            f"Small Road     {letters(self.small_road)}\n"
            f"Cockroach Pig  {letters(self.cockroach_pig)}"
        )


def roads(winners: str | Iterable[Any]) -> Roads:
    """A casino's five scoreboards, for a line such as "BPPTB", dealt rounds or a history.

    >>> roads("BBPPPBPBB")
    Roads of 9 rounds
    Bead Plate     BBPPPBPBB
    Big Road       BBPPPBPBB
    Big Eye Boy    rbbbrb
    Small Road     bbb
    Cockroach Pig  br
    """
    given: Any = list(winners) if isinstance(winners, Iterator) else winners
    found = tuple(winners_from(given))
    if {"player_cards", "banker_cards"} <= set(getattr(given, "columns", ())):
        return Roads(found, tuple(zip(*(_pairs(given, side) for side in SIDES), strict=True)))
    dealt = isinstance(given, list | tuple) and all(hasattr(each, "pairs") for each in given)
    return Roads(found, tuple(each.pairs for each in given) if dealt else ())


def _pairs(table: Any, side: str) -> Iterator[bool]:
    """A card written 0 could be any of four ranks, so it makes no pair."""
    for number, cell in enumerate(table[f"{side}_cards"].astype("string").fillna(""), start=1):
        try:
            held = hand_in((cell,), side)
        except BaccaratError as error:
            fix = "For roads with no pairs, give the winners alone, as in rounds['winner']."
            raise BaccaratError(f"Round {number:,}: {error} {fix}") from None
        ranks = [card.rstrip("".join(SUITS)) for card in held.text.split()] if held else []
        yield bool(ranks) and ranks[0] == ranks[1] != "0"


def run_lengths(road: Iterable[str]) -> tuple[int, ...]:
    return tuple(len(list(run)) for _, run in groupby(road))


def grid_positions(streaks: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The column and row of each mark, when streaks run down and turn right where they must."""
    # A tail has no gaps, so a row is taken up to its last mark and free after it.
    first_free = [0] * ROWS
    for length in streaks:
        column, row = first_free[0], 0
        while True:
            first_free[row] = column + 1
            yield column, row
            length -= 1
            if not length or row + 1 == ROWS or first_free[row + 1] > column:
                break
            row += 1
        for step in range(1, length + 1):
            yield column + step, row
        first_free[row] += length


def _derived(streaks: Sequence[int], back: int) -> tuple[str, ...]:
    marks = []
    for streak in range(back, len(streaks)):
        if streak > back:
            marks.append("red" if streaks[streak - 1] == streaks[streak - 1 - back] else "blue")
        overtakes = streaks[streak - back] + 1
        marks += ["blue" if m == overtakes else "red" for m in range(2, streaks[streak] + 1)]
    return tuple(marks)
