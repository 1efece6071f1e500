"""`baccarat-edu audit`: each fault in some recorded rounds, then the test of fit."""

import re
from argparse import ArgumentParser, Namespace
from collections import Counter, defaultdict
from collections.abc import Iterable

from ..game.errors import BaccaratError, counted, quoted
from ..game.rules import Rules
from ..records.account import findings
from ..records.faults import faults
from ..records.fit import dealing, goodness_of_fit
from ..records.sources import options_of, records
from .options import add_rules_options, chosen_rules

_AS_OPTIONS = (
    "In this command, write columns={'Dealer': 'banker', 'Bet': None} as --columns "
    "\"Dealer=banker,Bet=\", and sheet=['One', 'Two'] as --sheet One --sheet Two."
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 with no fault, 1 with faults, 2 for an error."
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="CSV, TSV, xlsx or JSON, a folder of them, or a line such as BPPTB",
    )
    add_rules_options(parser)
    parser.add_argument("--codes", help="what coded winners mean, such as 0=player,1=banker,2=tie")
    parser.add_argument(
        "--columns",
        help="what headings mean, such as Dealer=banker,Who=winner; Bet= leaves one out",
    )
    parser.add_argument("--sheet", action="append", help="a tab to read; repeat it for several")
    parser.add_argument("--encoding", help="of text files, such as gbk, where the guess is wrong")


def run(arguments: Namespace) -> int:
    rules = chosen_rules(arguments)
    codes = _pairs(arguments.codes, "--codes", "0=player,1=banker,2=tie")
    columns = _pairs(arguments.columns, "--columns", "Dealer=banker,Who=winner")
    options = options_of(rules, codes, columns, arguments.sheet, arguments.encoding)
    try:
        found = records(arguments.files, options, go_on=True)
    except BaccaratError as error:
        raise BaccaratError(" ".join([str(error), *_hint([error])])) from None
    said = findings(found)
    if not any(record.rounds for record in found):
        raise BaccaratError(" ".join(["There are no rounds.", *said.accounts, *said.doubts]))

    print(*said.accounts, *said.doubts, sep="\n")
    listed = list(faults(found))
    for line in [*listed, *_hint([*said.accounts, *said.doubts, *listed])]:
        print(line)
    winners: dict[Rules, Counter[str]] = defaultdict(Counter)
    with_cards = 0
    for record in found:
        winners[dealing(record.rules)].update(filter(None, (each.winner for each in record.rounds)))
        with_cards += sum(bool(each.hands) for each in record.rounds)
    read = sum(counts.total() for counts in winners.values())
    print(
        f"{counted(read, 'round')} read, {with_cards:,} with cards to check: "
        f"{counted(len(listed), 'fault') if listed else 'no faults'}."
    )
    for dealt_by, counts in winners.items():
        if counts:
            print(f"\n{goodness_of_fit(counts, rules=dealt_by)}")
    return int(bool(listed))


def _hint(messages: Iterable[object]) -> list[str]:
    """The reader's advice is written for Python."""
    needed = any(re.search("columns=|sheet=", str(each)) for each in messages)
    return [_AS_OPTIONS] if needed else []


def _pairs(typed: str | None, flag: str, example: str) -> dict[str, str] | None:
    if typed is None:
        return None
    pairs = [each.rpartition("=") for each in typed.split(",")]
    if not all(key.strip() for key, _, _ in pairs):
        raise BaccaratError(f"{flag} looks like {example}, not {quoted(typed)}.")
    return {key: value.strip() for key, _, value in pairs}
