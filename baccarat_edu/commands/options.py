"""Arguments that several commands take."""

import argparse
import sys

from ..course.choice import typed_choice
from ..course.lessons import course_folder, lessons
from ..files.writing import as_path
from ..game.rules import NAMED, STANDARD, Rules
from ..game.settings import MAX_DECKS


def add_folder(parser: argparse.ArgumentParser, about: str) -> None:
    parser.add_argument("folder", metavar="DIR", type=as_path, help=about)


def add_lesson_choice(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", metavar="LESSONS", help="just these lessons, such as 1-4,6")


def choose_lessons(typed: str | None) -> list[int] | None:
    """Say which course is used, and return the numbers that --only picks from it, if any."""
    say_course()
    return None if typed is None else typed_choice(typed, [int(p.name[:2]) for p in lessons()])


def add_rules_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--decks",
        metavar="N",
        help=f"1 to {MAX_DECKS:,}, or inf to deal with replacement (default: {STANDARD.decks})",
    )
    parser.add_argument(
        "--rules", metavar="NAME", default="standard", help=f"one of {', '.join(NAMED)}"
    )


def chosen_rules(arguments: argparse.Namespace) -> Rules:
    rules = Rules.named(arguments.rules)
    return rules if arguments.decks is None else rules.replace(decks=arguments.decks)


def say_course() -> None:
    """Say which lessons a command uses, since an edit to any others would be ignored."""
    print(f"Using the course in {course_folder()}", file=sys.stderr)
