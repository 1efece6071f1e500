"""`baccarat-edu odds`: the exact odds of a round."""

import argparse

from ..game.bets import MAIN_BETS, bet_named
from ..odds.exact import exact_odds
from ..views.game import shoe_words
from .options import add_rules_options, chosen_rules


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_rules_options(parser)


def run(arguments: argparse.Namespace) -> None:
    rules = chosen_rules(arguments)
    print(f"{shoe_words(rules)}.\n\n{exact_odds(rules)!r}\n")
    for name in sorted(MAIN_BETS):
        bet = bet_named(name, rules)
        print(f"{bet.title:<6}  {bet.terms}")
