"""Arguments that several commands take."""

import argparse
import math
import os
from pathlib import Path

from ..game.errors import BaccaratError, quoted
from ..game.rules import MOST_DECKS, NAMED, STANDARD, Rules


def folder_path(typed: str) -> Path:
    """A path, with `~` meaning home even in a Windows shell."""
    return Path(os.path.expanduser(typed))


def add_rules_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--decks",
        metavar="N",
        help=f"1 to {MOST_DECKS:,}, or inf to draw with replacement (default: {STANDARD.decks})",
    )
    parser.add_argument(
        "--rules", metavar="NAME", default="standard", help=f"one of {', '.join(NAMED)}"
    )


def chosen_rules(arguments: argparse.Namespace) -> Rules:
    rules = Rules.named(arguments.rules)
    if arguments.decks is None:
        return rules
    typed = arguments.decks.strip().lower()
    try:
        endless = typed in ("inf", "infinite", "infinity", "endless", "math.inf")
        return rules.replace(decks=math.inf if endless else int(typed))
    except ValueError:
        raise BaccaratError(
            f"--decks must be a whole number from 1 to {MOST_DECKS:,}, or inf to draw with "
            f"replacement, not {quoted(arguments.decks)}."
        ) from None
