"""`baccarat-edu links`: a link for each lesson, to give to a class."""

import argparse
import sys

from ..course.lessons import lessons, title
from ..course.links import binder_link, hub_address, hub_link, repository


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("url", metavar="REPO_URL", help="where your copy of the kit is published")
    parser.add_argument(
        "--branch", metavar="NAME", help="a branch or tag (default: the URL's, or the main one)"
    )
    parser.add_argument("--hub", metavar="URL", help="print nbgitpuller links for this JupyterHub")


def run(arguments: argparse.Namespace) -> None:
    source = repository(arguments.url, arguments.branch)
    hub = None if arguments.hub is None else hub_address(arguments.hub)
    links = {
        title(lesson): hub_link(hub, source, lesson.name)
        if hub
        else binder_link(source, lesson.name)
        for lesson in lessons()
    }
    branch = f"branch {source.branch}" if source.branch else "its default branch"
    print(f"Links to {source.url}, {branch}. Try one before you share them.", file=sys.stderr)
    for heading, link in links.items():
        print(f"{heading}\n    {link}")
