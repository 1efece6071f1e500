"""`baccarat-edu lessons`: copy the lessons."""

import argparse
from pathlib import Path

from ..course.lessons import copy_lessons
from .options import folder_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=folder_path, help="made if it is missing")
    parser.add_argument("--solutions", action="store_true", help="copy the worked lessons instead")


def run(arguments: argparse.Namespace) -> None:
    added, kept = copy_lessons(arguments.folder, arguments.solutions)
    print(report(arguments.folder, added, kept))
    if kept and arguments.solutions:
        print("Both editions use the same file names, so give the worked one a folder of its own.")


def report(folder: Path, added: list[str], kept: list[str]) -> str:
    where = folder.resolve()
    if not kept:
        return f"Copied {len(added)} lessons to {where}."
    if not added:
        return f"{where} already has every lesson. Nothing was changed."
    return f"Added {', '.join(added)} to {where}. What was already there was left as it is."
