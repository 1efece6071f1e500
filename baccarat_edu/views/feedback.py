"""A check's feedback as HTML."""

from collections.abc import Sequence

from ..game.round import Round
from .game import round_html
from .html import COLOURS, block, text, tint

_LOOKS = {"correct": ("✓", "tie"), "wrong": ("✗", "banker"), "blank": ("○", "accent")}


def feedback_html(
    status: str, verdict: str, message: str, exhibits: Sequence[tuple[str, Round]] = ()
) -> str:
    sign, colour = _LOOKS[status]
    words = block(
        f"<b>{sign} {verdict}</b> {text(message).replace(chr(10), '<br>')}",
        style=f"padding:6px 12px;max-width:720px;border-left:4px solid {COLOURS[colour]};"
        f"background-color:{tint(colour, 0.12)}",
    )
    return words + "".join(
        block(f"<i>{text(heading)}</i>", round_html(dealt), style="margin:8px 0 0 16px")
        for heading, dealt in exhibits
    )
