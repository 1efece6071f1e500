"""`baccarat-edu class-copy`: the repository without its answers, ready to publish."""

import argparse
from pathlib import Path

from ..course.class_copy import write_class_copy
from .options import add_folder, add_lesson_choice, choose_lessons


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_folder(parser, "an empty folder, or an earlier copy to update")
    add_lesson_choice(parser)


def run(arguments: argparse.Namespace) -> None:
    numbers = choose_lessons(arguments.only)
    print(*write_class_copy(Path.cwd(), arguments.folder, numbers), sep="\n")
