"""From a click to the changed table, against a core Button's round trip in the same page."""

import tempfile
from pathlib import Path
from statistics import median

from tests.benchmarks.timing import Result
from tests.browser.lab import running_lab

CELLS = [
    """import baccarat_edu as bac, ipywidgets
button = ipywidgets.Button(description="0")
button.on_click(lambda b: setattr(b, "description", str(int(b.description) + 1)))
button""",
    "table = bac.Table(seed=1)\nbac.play(table)",
]
ROUNDS = """for _ in range(1000):
    table.bet("player", "0.10")
    table.deal()"""
# Each time ends when the watched text has changed and the page is laid out again.
CLICKS = """async (count) => {
    const timed = (clicked, watched) => new Promise((done) => {
        const before = watched.textContent, start = performance.now();
        const observer = new MutationObserver(() => {
            if (watched.textContent === before) return;
            observer.disconnect();
            watched.getBoundingClientRect();
            done(performance.now() - start);
        });
        observer.observe(watched, {childList: true, subtree: true, characterData: true});
        clicked.click();
    });
    const rest = () => new Promise((done) => setTimeout(done, 60));
    const times = {button: [], bet: [], deal: []};
    const button = document.querySelector(".jupyter-button");
    const part = (name) => document.querySelector(`.bac-${name}`);
    while (count--) {
        await rest();
        times.button.push(await timed(button, button));
        await rest();
        times.bet.push(await timed(part("box.bac-player"), part("purse")));
        await rest();
        times.deal.push(await timed(part("deal"), part("hands")));
        while (part("deal").textContent !== "Deal") part("deal").click();
    }
    return times;
}"""


def results():
    with (
        tempfile.TemporaryDirectory() as scratch,
        running_lab(Path(scratch)) as lab,
        lab.open(CELLS) as notebook,
    ):
        page = notebook.page
        page.get_by_role("button", name="One step a click").click()
        for age, code in {"a new table": "pass", "after 1,000 more rounds": ROUNDS}.items():
            notebook.python(code)
            page.wait_for_timeout(1000)
            ms = {name: median(times) for name, times in page.evaluate(CLICKS, 60).items()}
            for action, work in {"bet": "A bet", "deal": "Deal, to its first card"}.items():
                measured = f"{ms[action]:.1f} ms, against a Button's {ms['button']:.1f} ms"
                yield Result(f"{work}, {age}", measured, ms[action] / ms["button"], 3, at_most=True)
