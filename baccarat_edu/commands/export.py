"""`baccarat-edu export`: the lessons to read or to project, without Jupyter."""

import argparse

from ..course.export import export
from .options import add_folder, add_lesson_choice, choose_lessons


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_folder(parser, "only our unchanged pages are replaced")
    add_lesson_choice(parser)


def run(arguments: argparse.Namespace) -> None:
    names = export(arguments.folder, choose_lessons(arguments.only))
    index = arguments.folder.resolve() / "index.html"
    print(f"Wrote a page and slides for each of {len(names)} lessons. Open {index}")
