"""In words: what became of each file's rows, and what deserves a second look."""

from collections.abc import Iterator, Sized
from dataclasses import dataclass, field
from itertools import groupby
from textwrap import shorten

from ..game.display import Displayable
from ..game.errors import counted
from .faults import Fault
from .record import Record

# Fewer than these could agree by chance in a class's worth of files.
_SAME_WINNERS, _SAME_HANDS = 20, 3
MAX_SHOWN = 60


@dataclass(frozen=True, repr=False)
class Findings(Displayable):
    """What an audit shows. `verdict` is for when there is no fault."""

    accounts: list[str]
    doubts: list[str]
    verdict: str
    faults: list[Fault] = field(default_factory=list)

    def __repr__(self) -> str:
        ending = list(map(str, self.faults)) or [self.verdict]
        parts = self.accounts, self.doubts, ending
        return "\n".join(x for part in parts for x in [*part[:MAX_SHOWN], rest_of(part)] if x)


def rest_of(shown: Sized) -> str:
    return f"... and {len(shown) - MAX_SHOWN:,} more." if len(shown) > MAX_SHOWN else ""


def findings(found: list[Record]) -> Findings:
    doubtful = list(doubts(found))
    is_incomplete = doubtful or any(record.is_unread for record in found)
    verdict = "No faults found in what was read." if is_incomplete else "No faults found."
    if not any(each.scores for record in found for each in record.rounds):
        rounds = any(record.rounds for record in found)
        verdict = f"Nothing could be checked: no {'cards' if rounds else 'rounds'} were read."
    return Findings(list(map(_account, found)), doubtful, verdict)


def _account(record: Record) -> str:
    """Such as: class.csv (utf-8): 962 rows: 655 rounds, 307 passed over (first at line 12: ...)."""
    name = f"{record.name} ({record.encoding})" if record.encoding else record.name
    if record.is_unread:
        why = "".join(f", since {each.why}" for each in record.passed_over)
        return f"{name}: not read{why}."
    read = [each for each in record.rounds if not each.unreadable]
    parts = [counted(len(read), "round")]
    if len(read) < len(record.rounds):
        parts.append(f"{len(record.rounds) - len(read):,} unreadable")
    if rows := [each for each in record.passed_over if each.what == "row"]:
        parts.append(f"{len(rows):,} passed over (first at line {rows[0].line}: {rows[0].why})")
    cards = sum(bool(each.hands) for each in read)
    checked = f"Cards checked in {cards:,}." if cards else "No cards were read."
    if totals := sum(bool(each.written_winner and each.totals) for each in read if not each.hands):
        checked += f" Winners checked against totals in {totals:,}."
    if others := dict.fromkeys(each.what for each in record.passed_over if each.what != "row"):
        checked += f" Not read: {shorten(', '.join(others), 200, placeholder=' and more')}."
    filled = len({each.line for each in record.rounds}) + len(rows)
    return f"{name}: {counted(filled, 'row')}: {', '.join(parts)}. {checked}"


def doubts(found: list[Record]) -> Iterator[str]:
    """Whatever was passed over and could have been a round or a hand, and files that repeat."""
    for record in found:
        doubtful = (each for each in record.passed_over if each.doubtful)
        for (what, why), alike in groupby(doubtful, lambda each: (each.what, each.why)):
            lines = [each.line for each in alike]
            where = f"line {lines[0]}: {what}"
            if len(lines) > 1:
                where = f"lines {lines[0]} to {lines[-1]}: {counted(len(lines), what)}"
            yield f"{record.name}, {where} passed over: {why}."
    first_with: dict[tuple[object, ...], str] = {}
    for record in found:
        enough = _SAME_HANDS if record.rounds and record.rounds[0].hands else _SAME_WINNERS
        start = tuple(each.hands or each.winner for each in record.rounds[:enough])
        other = first_with.setdefault(start, record.name)
        if other != record.name and len(start) == enough and all(start):
            yield f"{record.name} begins with the same rounds as {other}. Both were counted."
