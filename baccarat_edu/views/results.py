"""The results that are shown as a table of figures."""

from ..analysis.explain import under_rules
from ..game.errors import counted
from ..game.numbers import CONSTANT
from ..long_run.flat_bets import FlatBets
from ..long_run.simulation import Estimate, Simulation
from ..long_run.system_results import HEADINGS, ComparedSystems, SystemResults, rows_in_words
from ..odds.composition import Composition
from ..odds.distribution import Distribution
from ..odds.exact import Odds
from ..records.account import MAX_SHOWN, Findings, rest_of
from ..records.fit import Fit
from ..table.table import Table
from .html import COLOURS, bar, block, minus, table, text
from .registry import as_html, as_words

_DOUBT = f"border-left:3px solid {COLOURS['accent']};padding:0 8px;margin:4px 0"


@as_words.register(Odds)
def odds_words(odds: Odds) -> str:
    after, width = f" after {odds.dealt}" if odds.dealt else "", len(f"{odds.total:,}")
    lines = [
        f"{name.title():<6}  {count:>{width},}  {getattr(odds, name):>9.4%}"
        f"  house edge {odds.house_edge(name):>8.4%}"
        for name, count in odds.counts.items()
    ]
    heading = f"Exact odds{after}, from {counted(odds.total, 'ordered sequence')}"
    return "\n".join([heading + shoe_and_rules(odds), *lines])


def shoe_and_rules(odds: Odds) -> str:
    is_full = odds.shoe == Composition.of(odds.rules).values
    return ("" if is_full else f", in a shoe of {sum(odds.shoe):,} cards") + under_rules(odds.rules)


@as_html.register(Odds)
def odds_html(odds: Odds) -> str:
    rows = [
        [
            name.title(),
            f"{count:,}",
            f"{getattr(odds, name):.4%}",
            bar(count / odds.total, name),
            f"{odds.house_edge(name):.4%}",
        ]
        for name, count in odds.counts.items()
    ]
    after = f" after {odds.dealt}, from {counted(odds.total, 'way')} to complete the six cards"
    whole = f", from all {odds.total:,} orders of six cards"
    caption = f"Exact odds{after if odds.dealt else whole}"
    headings = ["Winner", "Orders", "Probability", "", "House edge"]
    return block(table(headings, rows, text(caption + shoe_and_rules(odds)), "lrrlr"))


def setting(distribution: Distribution) -> str:
    """Words for a heading, if the chances are not those of a whole standard round."""
    if distribution._source is None:
        return ""
    odds, has_condition = distribution._source
    after = f", after {odds.dealt}" if odds.dealt else ""
    given = ", given your condition" if has_condition else ""
    return given + after + shoe_and_rules(odds)


def heading(distribution: Distribution) -> str:
    return f"Probabilities{setting(distribution)}" if setting(distribution) else ""


@as_words.register(Distribution)
def distribution_words(distribution: Distribution) -> str:
    chances = zip(distribution.labels(), distribution.values(), strict=True)
    lines = [heading(distribution), *(f"{label}: {chance}" for label, chance in chances)]
    words = "\n".join(filter(None, lines))
    return f"{words} ({CONSTANT})" if len(distribution) == 1 else words


@as_html.register(Distribution)
def distribution_html(distribution: Distribution) -> str:
    tallest = max(distribution.values())
    rows = [
        [
            text(label),
            f"{chance:.4%}",
            bar(float(chance / tallest)),
            f"{chance.numerator}/{chance.denominator}",
        ]
        for label, chance in zip(distribution.labels(), distribution.values(), strict=True)
    ]
    return block(
        table(["Value", "Probability", "", "Exactly"], rows, text(heading(distribution)), "lrll"),
        CONSTANT.capitalize() if len(rows) == 1 else "",
    )


@as_html.register(Table)
def table_html(shown: Table) -> str:
    rows = [
        [
            text(who.name),
            str(who.balance),
            text(", ".join(f"{bet} {stake}" for bet, stake in who.bets.items()) or "none"),
            str(who.staked),
            str(who.gain),
            "unknown" if who.expected is None else f"{who.expected:,.4f}",
        ]
        for who in shown.bettors.values()
    ]
    headings = ["Bettor", "Balance", "Bets on the table", "Staked so far", "Gain", "Expected gain"]
    return block(table(headings, rows, text(repr(shown).splitlines()[0]), "lrl"))


def _estimate_cells(each: Estimate) -> list[str]:
    assert each.exact is not None  # a winner's chance is never too large to enumerate
    seen = [f"{each.estimate:.4%}", f"{each.low:.4%} to {each.high:.4%}"]
    return [*seen, f"{each.exact:.4%}", "yes" if each.low <= each.exact <= each.high else "no"]


@as_html.register(Simulation)
def simulation_html(run: Simulation) -> str:
    if not run.rounds:
        return block(text(run))
    rows = [
        [name.title(), f"{count:,}", *_estimate_cells(getattr(run, name))]
        for name, count in run.counts.items()
    ]
    headings = ["Winner", "Rounds", "Estimate", "95% interval", "Exact", "In the interval?"]
    return block(table(headings, rows, text(run._heading())))


@as_html.register(FlatBets)
def flat_bets_html(bets: FlatBets) -> str:
    rows = [[name, text(words), bar(chance)] for name, chance, words in bets._chances_in_words()]
    return block(
        table(["Ending", "Probability", ""], rows, text(bets._heading()), "lrl"),
        text(bets._moments_in_words()),
    )


@as_html.register(SystemResults)
@as_html.register(ComparedSystems)
def systems_html(shown: SystemResults | ComparedSystems) -> str:
    systems = [shown] if isinstance(shown, SystemResults) else list(shown.values())
    rows = [list(map(text, row)) for row in rows_in_words(systems)]
    return block(table(HEADINGS, rows, text(shown._heading)) if rows else text(shown))


@as_html.register(Findings)
def findings_html(found: Findings) -> str:
    def lines(said: list[str], style: str = "") -> str:
        shown = filter(None, [*said[:MAX_SHOWN], rest_of(said)])
        return "".join(f'<div style="{style}">{text(each)}</div>' for each in shown)

    ending = lines([found.verdict], "font-weight:bold")
    if rows := [[text(cell) for cell in fault] for fault in found.faults[:MAX_SHOWN]]:
        ending = table(["file", "line", "round", "problem"], rows, align="lrrl")
    return block(lines(found.accounts), lines(found.doubts, _DOUBT), ending, rest_of(found.faults))


@as_html.register(Fit)
def fit_html(fit: Fit) -> str:
    rows = []
    for name, count in fit.observed.items():
        mean = fit.expected[name]
        gap = minus(f"{count - mean:+,.1f}")
        share = f"{(count - mean) ** 2 / mean:,.2f}"
        rows.append([name.title(), f"{count:,}", f"{mean:,.1f}", gap, share])
    caption = text(fit._heading())
    return block(
        table(["Winner", "Observed", "Expected", "Gap", "Gap² / expected"], rows, caption),
        f"<div><b>{text(fit.summary)}</b></div><div>{text(fit.verdict)}</div>",
    )
