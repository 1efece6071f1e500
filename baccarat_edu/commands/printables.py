"""`baccarat-edu printables`: pages for dealing real cards."""

import argparse

from ..course.lessons import make_folder
from ..views.printables import record_sheet, rule_card
from .options import add_rules_options, chosen_rules, folder_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="DIR", type=folder_path, help="earlier pages in it are replaced"
    )
    add_rules_options(parser)


def run(arguments: argparse.Namespace) -> None:
    rules = chosen_rules(arguments)
    make_folder(arguments.folder)
    for name, page in [("rule-card.html", rule_card), ("record-sheet.html", record_sheet)]:
        path = arguments.folder / name
        path.write_text(page(rules), encoding="utf-8", newline="\n")
        print(f"Wrote {path}")
    print("Open each in a browser and print it. It fits one page of A4 or Letter.")
