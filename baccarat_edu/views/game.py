"""Cards, rounds and rules as HTML."""

from collections.abc import Callable, Collection, Iterable
from functools import partial

from ..analysis.explain import Explanation, explain, natural_rule, no_natural, player_rule, result
from ..game.bets import MAIN_BETS, bet_named
from ..game.cards import RANKS, Card, Hand
from ..game.errors import counted
from ..game.round import Round
from ..game.rules import Rules
from ..game.settings import THIRD_CARDS, TOTALS, Cell
from .html import COLOURS, block, grid, grid_cell, text, tint
from .registry import as_html, as_words

_SERIF = "Georgia,serif"
_CLOTH = "display:inline-block;padding:5px;border-radius:10px;background-color:#0f5c3d"

as_words.register(Round, explain)


@as_html.register(Card)
def card_html(card: Card) -> str:
    return hand_html([card])


def _card(card: Card) -> str:
    """The widget's card, as nearly as inline styles can draw it."""
    ink = "#c0272d" if card.suit in ("♥", "♦") else "#1b1b1f"
    court = ";background-color:#f6ecd0;border:1px solid #b8933f;border-radius:3px"
    centre = "margin:0 8px;font-size:27px;line-height:34px" + (court if card.rank in "JQK" else "")
    corner = "display:block;padding:0 4px;font-size:14px;line-height:18px;text-align"
    repeats = "" if card.suit else ' aria-hidden="true"'
    return (
        f'<span title="{card.name}, worth {card.value}" style="display:inline-block;width:50px;'
        f"margin:2px;vertical-align:middle;font-family:{_SERIF};font-weight:bold;color:{ink};"
        'background-color:#fffdf7;border:1px solid #8d8d8d;border-radius:5px">'
        f'<span style="{corner}:left">{card.rank}</span>'
        f'<span{repeats} style="display:block;height:34px;text-align:center;{centre}">'
        f"{card.suit or card.rank}</span>"
        f'<span aria-hidden="true" style="{corner}:right">{card.rank}</span></span>'
    )


@as_html.register(Hand)
def hand_html(hand: Iterable[Card]) -> str:
    return block(f'<div style="{_CLOTH}">{"".join(map(_card, hand))}</div>')


@as_html.register(Round)
def round_html(dealt: Round) -> str:
    if dealt._cards is None:
        return block(text(dealt))
    sides = [
        '<div style="display:inline-block;min-width:168px;margin:2px;padding:2px 4px;'
        f'border:2px solid {"#f0c75e" if dealt.winner == name else "#41785f"};border-radius:8px">'
        f'<div style="margin:2px;color:{ink};font-family:{_SERIF};font-weight:bold">'
        f'{name.upper()} <span style="display:inline-block;width:22px;line-height:22px;'
        f"border-radius:11px;text-align:center;font-family:sans-serif;font-size:16px;color:#fff;"
        f'background-color:{COLOURS[name]}">{total}</span></div>{"".join(map(_card, hand))}</div>'
        for name, ink, hand, total in [
            ("player", "#b5d6ff", dealt.player_cards, dealt.player_total),
            ("banker", "#ffc2ba", dealt.banker_cards, dealt.banker_total),
        ]
    ]
    unused = f" Not needed: {dealt.unused}." if dealt.unused else ""
    return block(
        f'<div style="{_CLOTH}">{"".join(sides)}</div><div><b>{result(dealt)}</b>{unused}</div>'
    )


@as_html.register(Explanation)
def explanation_html(explanation: str) -> str:
    return block("<ol>", *(f"<li>{text(line)}</li>" for line in explanation.splitlines()), "</ol>")


def drawing_table_html(rules: Rules, marked: Collection[Cell] = ()) -> str:
    """Banker's 88 cells, with a frame round the marked ones."""

    def cell(total: int, third: int | None) -> str:
        draws = rules.banker_draws(total, third)
        fill = tint("banker", 0.55) if draws else "rgba(128,128,128,0.1)"
        frame = f";border:3px solid {COLOURS['accent']}" if (total, third) in marked else ""
        style = f"font-weight:bold;border-radius:4px;background-color:{fill}{frame}"
        return grid_cell("D" if draws else "·", style)

    return banker_grid(cell, 14, "max-width:480px;font-size:13px")


def banker_grid(cell: Callable[[int, int | None], str], first_width: float, style: str) -> str:
    """A `grid_cell` for each of Banker's totals against each third card, under their headings."""
    heading = partial(grid_cell, style="font-weight:normal", tag="th")
    rows = [
        [heading("Banker's"), heading("Player"), heading("Value of Player's third card", span=10)],
        map(heading, ["total", "stood", *range(10)]),
        *([heading(total), *(cell(total, third) for third in THIRD_CARDS)] for total in TOTALS),
    ]
    widths = [first_width, first_width, *[(100 - 2 * first_width) / 10] * 10]
    return grid(rows, widths, f"{style};border-collapse:separate;border-spacing:2px")


def changed_words(rules: Rules) -> str:
    """Words to put first in a widget, if more than the shoe differs from the standard game."""
    usual = Rules(rules.decks, ranks=rules.ranks, cut_card=rules.cut_card)
    return "" if rules == usual else "Changed rules. "


def shoe_words(rules: Rules) -> str:
    lacking = [rank for rank in RANKS if rank not in rules.ranks]
    if len(lacking) > len(rules.ranks):
        ranks = f" of only {' '.join(rules.ranks)}"
    else:
        ranks = f" with no {' '.join(lacking)}" if lacking else ""
    if rules.endless:
        return f"An endless shoe{ranks}: cards are dealt with replacement"
    decks = counted(rules.decks, "deck") + ranks
    if rules.cut_card:
        return f"{decks}, dealt to a cut card {rules.cut_card} from the end"
    return f"{decks}, shuffled before every round"


@as_html.register(Rules)
def rules_html(rules: Rules) -> str:
    not_naturals = {8, 9} - set(rules.naturals) if rules.naturals else ()
    bets = (bet_named(name, rules) for name in MAIN_BETS)
    return block(
        f"<p><b>{text(rules._search_summary)}</b></p>" if rules._search_summary else "",
        f"<div><b>{shoe_words(rules)}.</b></div>",
        f"<div>{natural_rule(rules)}</div>",
        f"<div>{'Otherwise ' if rules.naturals else ''}{player_rule(rules)}</div>",
        "<div>Then Banker draws (D) or stands (·):</div>",
        drawing_table_html(rules),
        *(f"<div>{no_natural(total)}</div>" for total in not_naturals),
        *(f"<div><b>{bet.title} bet.</b> {bet.terms}</div>" for bet in bets),
    )
