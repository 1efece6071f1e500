"""Long runs in a real notebook: progress, the stop button, and the results' tables."""

import pytest
from playwright.sync_api import expect

VIEWS = [
    "import baccarat_edu as bac\nrun = bac.simulate(100_000, bac.Rules(cut_card=14), seed=1)\nrun",
    "run.house_edge('dragon-7')",
    "bac.flat_bets(100, bankroll=10)",
    "bac.compare_systems(evenings=50, seed=1)",
]


def test_a_long_run_shows_progress_and_the_stop_button_stops_it(lab):
    cell = "import baccarat_edu as bac\nrun = bac.simulate(10**11, seed=1)\nrun"
    with lab.open([cell], run=False) as notebook:
        notebook.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells'); }")
        output = notebook.page.locator(".jp-OutputArea").first
        expect(output).to_contain_text("of 100,000,000,000 rounds", timeout=90_000)
        notebook.command("notebook:interrupt-kernel")
        expect(output).to_contain_text("KeyboardInterrupt")
        assert notebook.python("print('run' in globals())").strip() == "False"


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_the_tables_have_no_axe_violation(lab, theme):
    with lab.open(VIEWS) as notebook:
        notebook.theme(theme)
        expect(notebook.page.locator(".jp-OutputArea table")).to_have_count(3)
        expect(notebook.page.locator(".jp-OutputArea").nth(1)).to_contain_text("95% interval")
        assert notebook.axe_violations(".jp-OutputArea-output") == []
