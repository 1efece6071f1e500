"""Under quick use, and with a late kernel, a widget shows what is true and keeps its keys."""

import re

import pytest
from playwright.sync_api import expect

import baccarat_edu as bac
from baccarat_edu.commands.lab import CONFIG
from tests.browser.lab import running_lab
from tests.browser.test_drill import calls
from tests.browser.test_table import holds, in_hand
from tests.browser.widget import Widget, chromium_only, widget_in

LATE = """
import time
from baccarat_edu.widgets.base import View
View.on_time = getattr(View, "on_time", View._act)
View._act = lambda *given, **named: time.sleep({}) or View.on_time(*given, **named)
"""
SOURCE = "jupyterapp.shell.currentWidget.content.widgets.map(c => c.model.sharedModel.getSource())"
KERNEL = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
TABLE = "table = bac.Table(seed=1)\nbac.play(table)"


@pytest.fixture(scope="module", params=[0, 0.5], ids=["prompt", "late"])
def widget(lab, request):
    with widget_in(lab, ".bac") as widget:
        widget.python(LATE.format(request.param))
        yield widget


def press(widget, *keys, delay=0):
    for key in keys:
        widget.page.keyboard.press(key)
        widget.page.wait_for_timeout(delay)


@chromium_only
def test_every_undo_counts_and_ctrl_z_stays_on_the_felt(widget):
    table = widget.show(TABLE)
    table.page.locator(".cm-content").first.click()
    table.page.keyboard.type("  # typed")
    code = table.page.evaluate(SOURCE)
    table.double_click(table.button("Chip 0.10"))
    expect(in_hand(table)).to_have_count(1)
    for _ in range(11):
        table.click("Banker, sector")
    holds(table, "Banker", "1.10")
    press(table, *"uuuu", "Control+z", "Meta+z", "Control+Shift+z", delay=200)
    table.button("Undo").click(click_count=4, delay=100)
    holds(table, "Banker", "0.10")
    assert table.page.evaluate(SOURCE) == code


@pytest.mark.parametrize(("lost", "rounds"), [("send", 0), ("onmessage", 1)])
def test_a_click_or_an_answer_that_the_connection_loses_blocks_nothing(widget, lost, rounds):
    table = widget.show(TABLE)
    table.click("Tie, sector")
    holds(table, "Tie", "0.10")
    table.page.evaluate(f"() => {{ {KERNEL}._ws.{lost} = () => {{}}; }}")
    press(table, "d", delay=1500)
    table.page.evaluate(f"() => {KERNEL}.reconnect()")
    if rounds:
        expect(table["caption"]).to_contain_text("wins")
    else:
        table.says("may not have counted")
    table.click("Banker, sector")
    holds(table, "Banker", "0.10")
    assert table.python("print(len(table.history()))") == str(rounds)


def test_no_round_is_dealt_without_a_bet_that_was_lost(widget):
    table = widget.show(TABLE)
    table.click("Tie, sector")
    holds(table, "Tie", "0.10")
    table.page.evaluate(f"() => {{ {KERNEL}._ws.send = () => {{}}; }}")
    table.click("Banker, sector", "Deal")
    table.page.evaluate(f"() => {KERNEL}.reconnect()")
    table.says("may not have counted")
    table.click("Player, sector")
    holds(table, "Player", "0.10")
    assert table.python("print(len(table.history()), *sorted(table.bets))") == "0 player tie"


def test_a_setting_that_was_lost_leaves_its_field(widget):
    decks = widget.show("bac.laboratory()").root.get_by_label("Decks")
    widget.page.evaluate(f"() => {{ {KERNEL}._ws.send = () => {{}}; }}")
    decks.fill("2")
    press(widget, "Enter")
    widget.page.evaluate(f"() => {KERNEL}.reconnect()")
    widget.says("may not have counted")
    expect(decks).to_have_value("6")


def test_a_reconnection_does_not_hide_that_a_setting_was_refused(widget):
    widget.show("bench = bac.laboratory()\nbench").root.get_by_label("Decks").fill("abc")
    # JupyterLab holds its messages back while it knows that it has no connection.
    widget.page.evaluate(f"() => {KERNEL}._updateConnectionStatus('connecting')")
    widget.button("Search", exact=True).click()
    widget.page.evaluate(f"() => {KERNEL}.reconnect()")
    widget.says("'abc'")
    widget.page.wait_for_timeout(1500)
    widget.says("'abc'")
    assert widget.python("print(bench.rules)") == str(bac.Rules())


def test_presses_wait_their_turn_and_a_stepped_round_gives_nothing_away(widget):
    table = widget.show(TABLE)
    table.root.get_by_label("Table limits").focus()
    table.root.get_by_label("Table limits").select_option("white-low")
    table.python("table.bet('tie', table.limits.minimum); table.deal('9 2 K 3')")
    expect(table["caption"]).to_contain_text("Player wins")
    press(table, "r", "d")
    expect(table["asking"]).to_contain_text("round 2")
    expect(table["caption"]).to_contain_text(re.compile("wins|[Tt]ie"))
    table.click("One step a click")
    press(table, "r", "d", "r")
    table.says("Finish this round first")
    table.click("History and roads")
    expect(table["card"]).to_have_count(1)
    won = table["totals"].locator("table").first.locator("td:nth-child(2)")
    assert sum(map(int, won.all_inner_texts())) == 2
    assert table.python("print(len(table.history()), len(table.bets))") == "3 0"


@chromium_only
def test_the_laboratory_copies_the_rules_as_they_now_are_and_undoes_each_flip(widget):
    bench = widget.show("bench = bac.laboratory()\nbench")
    bench["cell"].first.click()
    bench.page.evaluate("addEventListener('copy', () => (window.copied = `${getSelection()}`))")
    press(bench, *["ArrowRight", "f"] * 5)
    bench.click("Copy")
    bench.says("Copied")
    copied = bench.page.evaluate("window.copied")
    assert bench.python(f"{copied}\nprint(rules == bench.rules != bac.Rules())") == "True"
    bench.root.get_by_label("Tie pays").press_sequentially("7")
    press(bench, "Control+z")
    expect(bench.root.get_by_label("Tie pays")).to_have_value("8")
    bench["chosen"].click()
    press(bench, *"uuu", "Control+z", delay=200)
    expect(bench["changed"]).to_have_count(1)


@pytest.mark.parametrize("run", ["Control+Enter", "Shift+Enter"])
def test_d_twice_after_the_drill_is_run_again_deletes_no_cell(lab, run):
    with lab.open(["import baccarat_edu as bac\nbac.drill(seed=1)", "1", "2"]) as notebook:
        drill = Widget(notebook, ".bac-drill")
        old = drill.root.element_handle()
        drill.page.locator(".cm-content").first.click()
        press(drill, run)
        old.wait_for_element_state("hidden")
        right = calls(drill)[0] == "Draw"
        press(drill, "d", "d", delay=150)
        expect(drill["score"]).to_contain_text(re.compile("[12] of [12]" if right else "0 of 1"))
        assert len(drill.page.evaluate(SOURCE)) == 3


def test_a_narrow_table_can_be_read_and_no_amount_is_broken(lab):
    with widget_in(lab, ".bac-table", width=600) as table:
        table.show("table = bac.Table('vip-high', bettors=['Front row', 'Bo'])\nbac.play(table)")
        table.python("table.bet('banker', table.limits.minimum, bettor='Bo'); table.deal()")
        table.page.evaluate("jupyterapp.shell.expandLeft()")
        table.click("History and roads", "Odds and rules")
        expect(table["settlement"]).to_contain_text("Bo: ")
        faults = table.root.evaluate(
            """(root) => {
                const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), found = [];
                for (let text; (text = texts.nextNode()); ) {
                    const shown = text.parentElement;
                    if (!shown.checkVisibility() || shown.closest(".bac-spoken")) continue;
                    for (const amount of text.data.matchAll(/[\\d,]+\\.\\d\\d/g)) {
                        const range = new Range();
                        range.setStart(text, amount.index);
                        range.setEnd(text, amount.index + amount[0].length);
                        const small = parseFloat(getComputedStyle(shown).fontSize) < 9;
                        if (small || range.getClientRects().length > 1) found.push(text.data);
                    }
                }
                return found;
            }"""
        )
        assert table.root.bounding_box()["width"] < 330 and faults == []


def test_history_opens_in_sight_in_full_screen(lab):
    with widget_in(lab, ".bac-table", width=1280, height=720) as table:
        table.show("bac.play(bac.Table(bettors=[f'Group {n}' for n in range(14)]))")
        table.click("Full screen", "History and roads")
        table.assert_in_view("totals")


def test_under_labs_settings_a_reload_without_saving_keeps_the_table(tmp_path, monkeypatch, lab):
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(CONFIG))
    with running_lab(tmp_path, browser=lab.browser) as saving, widget_in(saving, ".bac") as table:
        table.show(TABLE).click("Tie, sector")
        table.page.wait_for_function(
            "!jupyterapp.shell.currentWidget.context.model.dirty", timeout=20_000
        )
        table.page.reload()
        holds(table, "Tie", "0.10")


@chromium_only
def test_every_press_on_the_limits_counts_and_a_refused_one_is_taken_back(widget):
    table = widget.show(TABLE)
    limits = table.root.get_by_label("Table limits")
    limits.focus()
    press(table, *["ArrowDown"] * 3)
    expect(table.root.get_by_role("status")).to_contain_text("Min 25.00")
    table.click("One step a click")
    table.python("table.bet('tie', 25); table.deal()")
    expect(table.button("Next step")).to_be_visible()
    limits.select_option("white-low")
    table.says("Finish this round first")
    expect(limits).to_have_value("vip-average")
