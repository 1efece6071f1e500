"""Two sets of rules, compared, as HTML."""

from collections.abc import Sequence
from fractions import Fraction

from ..analysis.comparison import Comparison, Difference
from ..game.bets import MAIN_BETS, SIDE_BETS, bet_named
from ..game.numbers import Exact, format_payout
from ..game.round import Round
from .game import drawing_table_html
from .html import block, minus, table, text
from .registry import as_html

_MAX_ROWS_UNFOLDED = 6


@as_html.register(Comparison)
def comparison_html(comparison: Comparison) -> str:
    differences, cells = comparison.differences, comparison.cells
    if not differences:
        return block(text(comparison))
    parts = [text(comparison._heading()), _edges(comparison, MAIN_BETS)]
    moved = [name for name in SIDE_BETS if len(set(comparison.house_edges[name])) > 1]
    if moved:
        parts.append(_folded("The side bets that change", _edges(comparison, moved)))
    if cells:
        parts.append(
            f'<div style="margin-top:8px">Banker draws (D) or stands (·) by the second rules. '
            f"A frame marks each change.</div>{drawing_table_html(comparison.second, cells)}"
        )
    listing = table(
        ["Difference", "Change", *(n.title() for n in MAIN_BETS), "Example: Player v Banker"],
        map(_row, differences),
        "How far each change alone would move the house edges of the first rules:",
        "llrrrl",
    )
    if len(differences) > _MAX_ROWS_UNFOLDED:
        listing = _folded(f"All {len(differences)} differences", listing)
    return block(*parts, listing)


def _edges(comparison: Comparison, names: Sequence[str]) -> str:
    rows = []
    for name in names:
        first, second = comparison.house_edges[name]
        edges = (minus(f"{edge:.4%}") for edge in (first, second))
        rows.append([bet_named(name, comparison.first).title, *edges, _signed(second - first)])
    favourable = any(min(comparison.house_edges[name]) < 0 for name in names)
    note = "<div>A negative house edge is an advantage to the bettor.</div>" if favourable else ""
    return table(["House edge", "First rules", "Second rules", "Change"], rows) + note


def _row(difference: Difference) -> list[str]:
    none = "None: the same cards play alike" if difference.subject == "Shoe" else "None found"
    return [
        text(difference.subject),
        f"{_no_wrap(difference.first)} {_no_wrap(f'→ {difference.second}')}",
        *map(_signed, difference.effect.values()),
        _example(difference, *difference.example) if difference.example else none,
    ]


def _example(difference: Difference, first: Round, second: Round) -> str:
    if first.cards == second.cards and first.player_cards == second.player_cards:
        after = _payouts(difference, first, second)
    else:
        after = f"→ {_score(second)}"
    return f"{_no_wrap(_score(first))}<br>{_no_wrap(after)}"


def _score(dealt: Round) -> str:
    return (
        f"{dealt.player_cards} = {dealt.player_total} v "
        f"{dealt.banker_cards} = {dealt.banker_total}: {dealt.winner.title()}"
    )


def _no_wrap(words: str) -> str:
    return f'<span style="white-space:nowrap">{text(words)}</span>'


def _payouts(difference: Difference, first: Round, second: Round) -> str:
    """What the winning bet gains, unless the round is a tie and only the other bets change."""
    only_hands = difference.effect["banker"] and not difference.effect["tie"]
    bet = "banker" if first.winner == "tie" and only_hands else first.winner
    gains = (Fraction(bet_named(bet, each.rules).gain(each)) for each in (first, second))
    return f"A stake of 1 on {bet.title()} gains {' → '.join(map(format_payout, gains))}"


def _signed(change: Fraction) -> str:
    return minus(f"{Exact(change):+.4%}") if change else "0"


def _folded(summary: str, content: str) -> str:
    return (
        '<details style="margin:6px 0">'
        f'<summary style="cursor:pointer">{summary}</summary>{content}</details>'
    )
