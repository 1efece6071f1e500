"""`baccarat-edu build`: run the worked lessons, and write their student editions."""

import argparse

from ..course.build import build
from ..course.lessons import PACKAGE, course_folder, lessons
from ..files.writing import as_path
from ..game.errors import BaccaratError
from .options import say_course


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "worked lessons, in notebooks/solutions/ (default: all of them)"
    parser.add_argument("paths", metavar="PATHS", nargs="*", type=as_path, help=about)


def run(arguments: argparse.Namespace) -> None:
    if not arguments.paths:
        if PACKAGE in course_folder().parents:
            raise BaccaratError(
                "There is no ./notebooks to build. Run this in your course's folder."
            )
        say_course()
    for path in arguments.paths or lessons(solutions=True):
        print(f"Built {path.name}", *build(path), sep="\n")
