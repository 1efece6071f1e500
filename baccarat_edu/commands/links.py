"""`baccarat-edu links`: a link for each lesson, to give to a class."""

import argparse
import sys

from ..course.lessons import lessons, title
from ..course.links import binder_link, hub_address, hub_link, repository
from .options import add_lesson_choice, choose_lessons


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("url", metavar="REPO_URL", help="where your copy of the kit is published")
    parser.add_argument(
        "--branch",
        metavar="NAME",
        help="a branch, or for Binder a tag (default: the URL's)",
    )
    parser.add_argument("--hub", metavar="URL", help="print nbgitpuller links for this JupyterHub")
    add_lesson_choice(parser)


def run(arguments: argparse.Namespace) -> None:
    source = repository(arguments.url, arguments.branch)
    hub = None if arguments.hub is None else hub_address(arguments.hub)
    numbers = choose_lessons(arguments.only)
    links = {
        lesson: hub_link(hub, source, lesson.name) if hub else binder_link(source, lesson.name)
        for lesson in lessons()
        if numbers is None or int(lesson.name[:2]) in numbers
    }
    branch = f"branch {source.branch}" if source.branch else "its default branch"
    print(f"Links to {source.url}, {branch}. Try one before you share them.", file=sys.stderr)
    if hub and source.branch:
        print(
            f"Make sure that {source.branch} is a branch. nbgitpuller follows branches: a link to "
            "a tag fails on its second use, and a link to a commit never works.",
            file=sys.stderr,
        )
    for lesson, link in links.items():
        print(f"{title(lesson)}\n    {link}")
