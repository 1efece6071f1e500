"""A check's feedback as HTML."""

from .html import COLOURS, block, text, tint

_LOOKS = {"correct": ("✓", "tie"), "wrong": ("✗", "banker"), "blank": ("○", "accent")}


def feedback_html(status: str, verdict: str, message: str) -> str:
    sign, colour = _LOOKS[status]
    return block(
        f"<b>{sign} {verdict}</b> {text(message).replace(chr(10), '<br>')}",
        style=f"padding:6px 12px;max-width:720px;border-left:4px solid {COLOURS[colour]};"
        f"background-color:{tint(colour, 0.12)}",
    )
