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
    "young = bac.Table(seed=1)\nbac.play(young)",
    """old = bac.Table(seed=1)
for _ in range(1000):
    old.bet("player", "0.10")
    old.deal()
bac.play(old)""",
]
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
    const times = {button: [], bet0: [], deal0: [], bet1: [], deal1: []};
    const button = document.querySelector(".jupyter-button");
    const tables = [...document.querySelectorAll(".bac-table")];
    const part = (table, name) => table.querySelector(`.bac-${name}`);
    tables.forEach((table) => part(table, "aside button").click()); // a step a click
    while (count--) {
        await rest();
        times.button.push(await timed(button, button));
        for (const [age, table] of tables.entries()) {
            const box = part(table, "box.bac-player"), deal = part(table, "deal");
            await rest();
            times[`bet${age}`].push(await timed(box, part(table, "purse")));
            await rest();
            times[`deal${age}`].push(await timed(deal, part(table, "hands")));
            while (deal.textContent !== "Deal") deal.click();
        }
    }
    return times;
}"""


def results():
    with (
        tempfile.TemporaryDirectory() as scratch,
        running_lab(Path(scratch)) as lab,
        lab.open(CELLS, height=2800) as notebook,
    ):
        notebook.page.locator(".bac-table").nth(1).wait_for()
        ms = {name: median(times) for name, times in notebook.page.evaluate(CLICKS, 60).items()}
    for action, work in {"bet": "A bet", "deal": "Deal, to its first card"}.items():
        for age, rounds in enumerate(["a new table", "after 1,000 rounds"]):
            took = ms[f"{action}{age}"]
            measured = f"{took:.1f} ms, against a Button's {ms['button']:.1f} ms"
            yield Result(f"{work}, {rounds}", measured, took / ms["button"], 3, at_most=True)
