"""`baccarat-edu lessons`: copy the lessons."""

import argparse

from ..course.student_copy import copy_lessons
from ..files.writing import as_path
from .options import add_lesson_choice, choose_lessons


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=as_path, help="made if it is missing")
    parser.add_argument("--solutions", action="store_true", help="copy the worked lessons instead")
    add_lesson_choice(parser)


def run(arguments: argparse.Namespace) -> None:
    numbers = choose_lessons(arguments.only)
    print(*copy_lessons(arguments.folder, arguments.solutions, numbers), sep="\n")
