import pytest
from playwright.sync_api import expect

from tests.browser.widget import widget_in

CELL = """import time
calls = []
def show(rounds=10, bet="banker"):
    calls.append(rounds)
    time.sleep(0.05)
    chart = {bet: 1 / (100 - rounds)}
    return f"{rounds} rounds of {bet}", *[chart, bac.exact_odds().tree("natural")] * (rounds > 20)
bac.explore(show, rounds=range(101), bet=["banker", "player"])"""
DRAG = """(input, last) => {
    for (let place = 11; place <= last; place++) {
        input.value = place;
        input.dispatchEvent(new Event("input"));
    }
}"""


@pytest.fixture(scope="module")
def notebook(lab):
    with widget_in(lab, ".bac-explore") as widget:
        yield widget


@pytest.fixture
def explorer(notebook):
    return notebook.show(CELL)


def test_a_fast_drag_skips_to_its_end_and_the_controls_stay_put(explorer):
    before = explorer["controls"].bounding_box()
    explorer.root.get_by_role("slider", name="Rounds").evaluate(DRAG, 90)
    expect(explorer["result"]).to_contain_text("90 rounds of banker")
    assert explorer.python("print(calls)") == "[10, 11, 90]"
    assert explorer["controls"].bounding_box() == before
    explorer.assert_accessible_in_both_themes()


def test_keys_and_buttons_move_it_and_an_error_shows_inside(explorer):
    explorer.click("player")
    expect(explorer["result"]).to_have_text("10 rounds of player")
    explorer.root.get_by_role("slider").press("End")
    expect(explorer["failure"]).to_contain_text("ZeroDivisionError")
    explorer.root.get_by_role("slider").press("ArrowLeft")
    expect(explorer["result"]).to_contain_text("99 rounds of player")
    expect(explorer["failure"]).to_be_empty()


def test_it_works_on_after_the_stop_button(notebook, tmp_path):
    started = tmp_path / "started"
    explorer = notebook.show(
        "import pathlib, time\n"
        "def show(wait=0):\n"
        f"    wait > 1 and pathlib.Path({str(started)!r}).touch()\n"
        "    time.sleep(wait)\n"
        "    return f'waited {wait}'\n"
        "bac.explore(show, wait=[0, 0.1, 600])"
    )
    explorer.click("600")
    for _ in range(300):
        if not started.exists():
            explorer.page.wait_for_timeout(100)
    explorer.notebook.command("notebook:interrupt-kernel")
    explorer.says("You stopped")
    expect(explorer.button("0", exact=True)).to_have_attribute("aria-pressed", "true")
    explorer.click("0.1")
    expect(explorer["result"]).to_have_text("waited 0.1")
