"""An audit and a test of fit as HTML."""

from ..records.account import MOST_SHOWN, Findings, rest_of
from ..records.fit import Fit
from .html import COLOURS, block, table, text
from .registry import as_html

_DOUBT = f"border-left:3px solid {COLOURS['accent']};padding:0 8px;margin:4px 0"


@as_html.register(Findings)
def findings_html(found: Findings) -> str:
    def lines(said: list[str], style: str = "") -> str:
        shown = filter(None, [*said[:MOST_SHOWN], rest_of(said)])
        return "".join(f'<div style="{style}">{text(each)}</div>' for each in shown)

    ending = lines([found.verdict], "font-weight:bold")
    if rows := [[text(cell) for cell in fault] for fault in found.faults[:MOST_SHOWN]]:
        ending = table(["file", "line", "round", "problem"], rows, align="lrrl")
    return block(lines(found.accounts), lines(found.doubts, _DOUBT), ending, rest_of(found.faults))


@as_html.register(Fit)
def fit_html(fit: Fit) -> str:
    rows = []
    for name, count in fit.observed.items():
        mean = fit.expected[name]
        gap = f"{count - mean:+,.1f}".replace("-", "−")
        share = f"{(count - mean) ** 2 / mean:,.2f}"
        rows.append([name.title(), f"{count:,}", f"{mean:,.1f}", gap, share])
    caption = text(fit._heading())
    return block(
        table(["Winner", "Observed", "Expected", "Gap", "Gap² / expected"], rows, caption),
        f"<div><b>{text(fit.summary)}</b></div><div>{text(fit.verdict)}</div>",
    )
