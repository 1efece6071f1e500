"""`baccarat-edu printables`: pages for dealing real cards."""

import argparse

from ..files.own_files import OwnFiles
from ..views.printables import record_sheet, rule_card
from .options import add_folder, add_rules_options, chosen_rules


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_folder(parser, "only our unchanged pages are replaced")
    add_rules_options(parser)


def run(arguments: argparse.Namespace) -> None:
    rules = chosen_rules(arguments)
    pages = {"rule-card.html": rule_card(rules), "record-sheet.html": record_sheet(rules)}
    own = OwnFiles(arguments.folder, "printables")
    own.write({name: page.encode() for name, page in pages.items()})
    print(*(f"Wrote {arguments.folder / name}" for name in pages), sep="\n")
    print("Open each in a browser and print it. It fits one page of A4 or Letter.")
