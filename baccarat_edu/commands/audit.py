"""`baccarat-edu audit`: each fault in some recorded rounds, then the test of fit."""

import io
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter, defaultdict

from ..game.errors import BaccaratError, quoted
from ..game.rules import Rules
from ..records.faults import faults
from ..records.fit import dealing, goodness_of_fit
from ..records.sources import records
from .options import add_rules_options, chosen_rules


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 with no fault, 1 with faults, 2 if refused."
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="CSV, TSV, xlsx or JSON, a folder of them, or a line such as BPPTB",
    )
    add_rules_options(parser)
    parser.add_argument("--codes", help="what coded winners mean, such as 0=player,1=banker,2=tie")


def run(arguments: Namespace) -> int:
    rules = chosen_rules(arguments)
    found = records(arguments.files, rules, _codes(arguments.codes), go_on=True)
    if not any(record.entries for record in found):
        raise BaccaratError(f"There are no rounds in {', '.join(arguments.files)}. Check the name.")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a Windows pipe has no ♥ or 庄

    count = 0
    for fault in faults(found):
        print(fault)
        count += 1
    winners: dict[Rules, Counter[str]] = defaultdict(Counter)
    with_cards = 0
    for record in found:
        named = [entry.winner or entry.winner_by_scores for entry in record.entries]
        winners[dealing(record.rules)].update(filter(None, named))
        with_cards += sum(bool(entry.hands) for entry in record.entries)
    read = sum(counts.total() for counts in winners.values())
    print(
        f"{_counted(read, 'round')} read, {with_cards:,} with cards to check: "
        f"{_counted(count, 'fault') if count else 'no faults'}."
    )
    for dealt_by, counts in winners.items():
        if counts:
            print(f"\nAgainst the exact odds of {dealt_by}")
            print(goodness_of_fit(counts, rules=dealt_by))
    return int(count > 0)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _codes(typed: str | None) -> dict[str, str] | None:
    if typed is None:
        return None
    pairs = [each.partition("=") for each in typed.split(",")]
    if not all(code.strip() and winner for code, _, winner in pairs):
        raise BaccaratError(f"--codes looks like 0=player,1=banker,2=tie, not {quoted(typed)}.")
    return {code: winner for code, _, winner in pairs}
