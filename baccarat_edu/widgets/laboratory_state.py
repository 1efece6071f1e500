"""What the laboratory shows of a set of rules, as plain data for the browser."""

from fractions import Fraction
from functools import lru_cache

from ..analysis.decisions import Decision, all_decisions
from ..analysis.examples import example
from ..analysis.explain import chance_in_words, move
from ..game.bets import MAIN_BETS, Bet
from ..game.errors import BaccaratError
from ..game.numbers import CONSTANT, ConstantPercent, Exact, Percent, format_number
from ..game.rules import NAMED, STANDARD, Rules
from ..odds.exact import exact_odds
from ..views.decisions import decision_html
from ..views.game import round_html
from ..views.html import minus
from ..views.rules_as_code import python_for
from . import grid
from .base import State

SHADINGS = {
    "move": ("Draw or stand", "D draws and a dot stands."),
    "gain": (
        "What drawing gains",
        "The value of drawing minus that of standing, to the hand that chooses. "
        "Orange (+): drawing is better. Purple (−): standing is.",
    ),
    "frequency": ("How often it happens", "The share of rounds that reach each table cell, in %."),
}


def settings(rules: Rules) -> State:
    return {
        "named": next((name for name, each in NAMED.items() if each == rules), ""),
        "decks": "endless" if rules.endless else str(rules.decks),
        "banker_commission": format_number(rules.banker_commission * 100),
        "player_commission": format_number(rules.player_commission * 100),
        "tie_pays": format_number(rules.tie_pays),
        "tie_returns_stake": "yes" if rules.tie_returns_stake else "no",
        "naturals": " ".join(map(str, rules.naturals)),
        "ranks": " ".join(rules.ranks),
    }


@lru_cache(maxsize=8)
def cells(rules: Rules, shading: str) -> State:
    decisions = {grid.key(entry): each for entry, each in all_decisions(rules).items()}
    sizes = {key: _size(each, shading) for key, each in decisions.items()}
    # Player's totals are far more frequent than Banker's cells, so each has its own scale.
    largest = {
        hand: max(abs(sizes[key]) for key, each in decisions.items() if each.hand == hand) or 1
        for hand in ("player", "banker")
    }
    shown = {}
    for key, each in decisions.items():
        size, changed = sizes[key], each.draws != grid.draws(STANDARD, grid.ENTRIES[key])
        figure = {"gain": _gain(size), "frequency": f"{size * 100:.2f}"}.get(shading)
        notes = [move(each.draws), figure if each.reached else "never reached"]
        notes += ["changed"] if changed else []
        shown[key] = {
            "draws": each.draws,
            "changed": changed,
            "reached": each.reached,
            "figure": figure if each.reached else None,
            # The square root keeps the small differences visible.
            "shade": (abs(size) / largest[each.hand]) ** 0.5 * (-1 if size < 0 else 1),
            "label": f"{each.title}: {', '.join(filter(None, notes))}",
        }
    return shown


def _gain(size: float) -> str:
    # The closest calls are the most interesting, and a cell has room for five characters.
    return minus(f"{size:+.{3 if abs(size) < 0.01 else 2}f}".replace("0.", "."))


def _size(decision: Decision, shading: str) -> float:
    if shading == "move":
        return float(decision.draws)
    if not decision.reached:
        return 0
    return float(decision.gain if shading == "gain" else decision.frequency)


def selection(rules: Rules, key: str) -> State:
    entry = grid.ENTRIES[key]
    decision, dealt = all_decisions(rules)[entry], example(rules, entry)
    return {
        "key": key,
        "title": grid.describe_move(rules, entry),
        "rule": grid.describe_rule(rules, entry),
        "flip": f"Flip to {'stand' if decision.draws else 'draw'}",
        "example": round_html(dealt) if dealt else "No deal leads here.",
        "decision": decision_html(decision, compact=True),
    }


def consequences(rules: Rules, bets: dict[str, Bet], usual: dict[str, Percent | None]) -> State:
    """`bets` are as these rules pay them, and `usual` holds the `standard_edge` of each."""
    ours, standard = exact_odds(rules), exact_odds(STANDARD)
    edges = [(bet.title, ours.house_edge(bet), usual[name]) for name, bet in bets.items()]
    columns = ["These rules", "Standard", "Change"]
    return {
        "wins": [["Chance to win", *columns]]
        + [_row(name.title(), getattr(ours, name), getattr(standard, name)) for name in MAIN_BETS],
        "edges": [["House edge", *columns]] + [_row(*edge) for edge in edges],
        "warning": " ".join(filter(None, (_warning(name, edge) for name, edge, _ in edges))),
        "special": f"Banker bet: {bets['banker'].terms}" if rules.special_payout else "",
        "python": python(rules),
    }


def _warning(bet: str, edge: Percent) -> str:
    if isinstance(edge, ConstantPercent):
        return f"For the {bet} bet, {CONSTANT}."
    gain = chance_in_words(-edge, 4)
    said = f"The bettor has the edge: the {bet} bet gains {gain} of its stake on average."
    return said if edge < 0 else ""


def python(rules: Rules) -> str:
    """Code that builds these rules, to be pasted into a cell."""
    first, *edits = python_for(rules)
    if len(edits) > 1:
        code = "(\n    " + "\n    ".join([f"bac.{first}", *edits]) + "\n)"
    else:
        code = "".join([f"bac.{first}", *edits])
    return ("import math\n\n" if rules.endless else "") + f"rules = {code}"


def standard_edge(bet: Bet) -> Percent | None:
    try:
        return exact_odds(STANDARD).house_edge(bet)
    except BaccaratError:  # a user's bet, written for other rules
        return None


def _row(name: str, ours: Fraction, standard: Fraction | None) -> list[str]:
    if standard is None:
        return [name, percent(ours), "?", "?"]
    change = minus(f"{Exact(ours - standard) * 100:+.4f}") if ours != standard else "none"
    return [name, percent(ours), percent(standard), change]


def percent(share: Fraction) -> str:
    return minus(f"{Exact(share):.4%}")
