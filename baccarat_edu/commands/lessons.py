"""`baccarat-edu lessons`: copy the lessons."""

import argparse

from ..course.student_copy import copy_lessons
from .options import add_folder, add_lesson_choice, choose_lessons


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_folder(parser, "made if it is missing")
    parser.add_argument("--solutions", action="store_true", help="copy the worked lessons instead")
    add_lesson_choice(parser)


def run(arguments: argparse.Namespace) -> None:
    numbers = choose_lessons(arguments.only)
    print(*copy_lessons(arguments.folder, arguments.solutions, numbers), sep="\n")
