"""What reading a file gives: its rounds, and whatever was passed over."""

from collections.abc import Mapping
from typing import NamedTuple

from ..game.rules import Rules
from .hands import Held

MAX_ROUNDS = 1_000_000


class RecordedRound(NamedTuple):
    """What a record says of one round, or else why that cannot be read."""

    line: int
    written_winner: str | None = None
    hands: tuple[Held, ...] = ()  # Player's, then Banker's
    totals: tuple[int, ...] = ()
    unreadable: str = ""
    money: Mapping[str, float] | None = None  # the other columns of a table's history

    @property
    def scores(self) -> tuple[int, ...]:
        """Both totals: the cards' own where there are cards."""
        return (self.hands[0].total, self.hands[1].total) if self.hands else self.totals

    @property
    def winner_by_scores(self) -> str | None:
        if not (scores := self.scores):
            return None
        player, banker = scores
        return "player" if player > banker else "banker" if banker > player else "tie"

    @property
    def winner(self) -> str | None:
        return self.written_winner or self.winner_by_scores


class PassedOver(NamedTuple):
    """A row or column that was not read. `doubtful` if it could have held a round or hand."""

    line: int
    why: str
    doubtful: bool = False
    what: str = "row"


Found = RecordedRound | PassedOver


class Record(NamedTuple):
    """One file, tab or text."""

    name: str
    rules: Rules
    rounds: list[RecordedRound]
    passed_over: list[PassedOver]
    encoding: str = ""
    is_unread: bool = False  # the whole file is one fault, or was passed over


class Options(NamedTuple):
    """The options that the user gave to `read_history` or `audit`."""

    rules: Rules
    codes: Mapping[str, str]
    columns: Mapping[str, str]
    tabs: tuple[str, ...] = ()
    encoding: str | None = None
