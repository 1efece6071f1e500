"""`baccarat-edu review`: what a class got right, got wrong and guessed."""

import argparse

from ..course.review import write_review
from ..course.saved_work import read_work
from ..files.writing import as_path
from ..game.errors import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="SUBMISSIONS", type=as_path, help="a folder or a zip of notebooks")
    add("--out", metavar="DIR", type=as_path, required=True, help="for the page and two tables")


def run(arguments: argparse.Namespace) -> None:
    notebooks, unread = read_work(arguments.source, arguments.out)
    for file, cause in unread.items():
        print(f"Not read: {file}. {cause}")
    write_review(arguments.out, notebooks, unread)
    print(
        f"Read {counted(len(notebooks), 'notebook')}. Open {arguments.out.resolve() / 'index.html'}"
    )
