"""Rules as the Python that makes them."""

from fractions import Fraction

from ..game.numbers import as_fraction, format_number, format_percent
from ..game.rules import NAMED, STANDARD, Rules
from ..game.settings import CELLS
from ..table.saved import table_rows
from .registry import as_words

_MAX_EDITS = 5  # with more, the whole table is shorter


@as_words.register(Rules)
def rules_words(rules: Rules) -> str:
    return "".join(python_for(rules))


def python_for(rules: Rules) -> list[str]:
    """The chain of calls that builds these rules."""
    for name, named in NAMED.items():
        if rules == named != STANDARD:
            return [f'Rules.named("{name}")']
    special = rules.special_payout
    written = {
        "decks": "math.inf" if rules.endless else rules.decks,
        "banker_commission": _rate_literal(rules.banker_commission),
        "player_commission": _rate_literal(rules.player_commission),
        "tie_pays": _number_literal(rules.tie_pays),
        "tie_returns_stake": rules.tie_returns_stake,
        "naturals": list(rules.naturals),
        "ranks": f'"{" ".join(rules.ranks)}"',
        "cut_card": rules.cut_card,
        "special_payout": special
        and f"({special.total}, {special.cards}, {_number_literal(special.pays)})",
    }
    totals = sorted(rules.player_draws_on ^ STANDARD.player_draws_on)
    cells = [c for c in CELLS if (c in rules.banker_draws_on) != (c in STANDARD.banker_draws_on)]
    edits = [f".with_player({each}, draws={each in rules.player_draws_on})" for each in totals]
    edits += [
        f".with_banker({t}, {card}, draws={rules.banker_draws(t, card)})" for t, card in cells
    ]
    if len(edits) > _MAX_EDITS:
        rows = ", ".join(f'"{row[0]} {row[1:]}"' for row in table_rows(rules.banker_draws_on))
        written |= {
            "player_draws_on": sorted(rules.player_draws_on),
            "banker_draws_on": f"[{rows}]",
        }
        edits = []
    changed = [name for name in written if getattr(rules, name) != getattr(STANDARD, name)]
    settings = ", ".join(f"{name}={written[name]}" for name in changed)
    return [f"Rules({settings})", *edits]


def _number_literal(number: Fraction) -> str:
    text = format_number(number)
    return f'"{text}"' if "/" in text or len(text) > 15 else text


def _rate_literal(share: Fraction) -> str:
    text = format_percent(share)
    return f'"{text}"' if share and as_fraction(text) == share else _number_literal(share)
