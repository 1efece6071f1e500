"""What checks, predictions and progress show, as HTML."""

from collections.abc import Sequence
from fractions import Fraction

from ..game.errors import quoted
from ..game.numbers import Exact
from ..game.round import Round
from .game import round_html
from .html import COLOURS, bar, block, lines, text, tint

_LOOKS = {
    "correct": ("✓", "tie"),
    "wrong": ("✗", "banker"),
    "blank": ("○", "accent"),
    "unchecked": ("!", "accent"),
}


def feedback_html(
    status: str, verdict: str, message: str, exhibits: Sequence[tuple[str, Round]] = ()
) -> str:
    sign, colour = _LOOKS[status]
    return _note(colour, f"<b>{sign} {verdict}</b> {lines(message)}") + "".join(
        block(f"<i>{text(heading)}</i>", round_html(dealt), style="margin:8px 0 0 16px")
        for heading, dealt in exhibits
    )


def reveal_html(guess: str, truth: str, discussion: str) -> str:
    pair = "".join(
        '<div style="display:inline-block;vertical-align:top;margin:0 36px 6px 0">'
        f'{label}<br><b style="font-size:16px">{text(value)}</b></div>'
        for label, value in (("Your guess", guess), ("The truth", truth))
    )
    return _note("player", f"{pair}<div>{lines(discussion)}</div>")


def progress_html(summary: str, rows: Sequence[tuple[str, str, str]]) -> str:
    """`rows` has each exercise's status, name and standing in words."""
    listing = "".join(
        f'<div><b style="display:inline-block;width:20px">{_LOOKS[status][0]}</b>'
        f"{text(name)}: <i>{text(words)}</i></div>"
        for status, name, words in rows
    )
    finished = all(status == "correct" for status, _, _ in rows)
    return _note("tie" if finished else "accent", f"<b>{text(summary)}</b>{listing}")


def histogram_html(bars: Sequence[tuple[str, int, bool]], truth: str) -> str:
    """`bars` has each one's label and count, and whether the truth is marked on it."""
    largest = max(count for _, count, _ in bars)
    rows = "".join(
        f'<div><span style="display:inline-block;min-width:10em;text-align:right">{text(label)}'
        f"</span> {bar(count / largest, 'tie' if is_true else 'player', 200)} {count}"
        f"{f' <b>◀ the truth: {text(truth)}</b>' if is_true else ''}</div>"
        for label, count, is_true in bars
    )
    return block(rows, style="font-size:18px")


def class_guesses_html(summary: str, before: str, after: str, discussion: str) -> str:
    return block(
        "<style>.bac-guesses:has(+ details[open]) { display: none }</style>",
        f'{text(summary)}<div class="bac-guesses">{before}</div>',
        f'<details><summary style="cursor:pointer">Show the truth</summary>{after}',
        f"{_note('player', lines(discussion))}</details>",
        style="font-size:18px",
    )


def answer_words(given: object) -> str:
    """An answer as text. A fraction is written as a decimal if one is exact."""
    if not isinstance(given, Fraction):
        return quoted(given)
    is_decimal = given.denominator > 1 and 10**30 % given.denominator == 0
    return repr(float(given)) if is_decimal and abs(given) < 10**30 else str(Exact(given))


def _note(colour: str, content: str) -> str:
    return block(
        content,
        style=f"padding:6px 12px;max-width:720px;border-left:4px solid {COLOURS[colour]};"
        f"background-color:{tint(colour, 0.12)}",
    )
