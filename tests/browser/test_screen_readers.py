"""What is shown is also spoken, and the keys alone can go everywhere."""

import pytest
from playwright.sync_api import expect

import baccarat_edu as bac
from tests.browser.widget import Widget, widget_in


@pytest.fixture(scope="module")
def widget(lab):
    with widget_in(lab, ".bac") as widget:
        yield widget


@pytest.mark.parametrize("odds", [False, True])
def test_the_table_speaks_the_chances_if_it_shows_them(widget, odds):
    table = widget.show("table = bac.Table()\nbac.play(table)")
    table.click("One step a click", *["Odds and rules"] * odds)
    table.python("table.bet('tie', 1); table.deal('9 2 K 3')")
    log = table.root.get_by_role("log")
    expect(log).to_contain_text("Player's first card")
    assert (f"player {bac.exact_odds(dealt='9').player:.2%}" in log.text_content()) == odds
    assert "Balance" not in log.text_content()


@pytest.mark.parametrize("stake, news", [(1, "Balance 4.00."), (5, "0.00. Your balance is under")])
def test_the_table_speaks_the_balance_after_a_round(widget, stake, news):
    table = widget.show("table = bac.Table(bankroll=5)\nbac.play(table)")
    table.python(f"table.bet('tie', {stake}); table.deal('9 2 K 3')")
    expect(table.root.get_by_role("log")).to_contain_text(news)


def test_why_reads_out_players_totals(widget):
    row = widget.show("bac.why(3, 8)").root.get_by_role("row", name="Player began on")
    expect(row).to_have_accessible_name("Player began on 2 3 4 5 0 1")


def test_explore_announces_each_bar_with_its_label(widget):
    widget.show("bac.explore(lambda n: {'odd': n, 'even': 2 * n}, n=[1, 2])").click("2")
    chart = widget.root.locator("[aria-live=polite]").get_by_role("img").first
    expect(chart).to_have_accessible_name("Bar chart of values by label; odd: 2; even: 4")


def test_a_card_is_read_once(lab):
    with lab.open(["import baccarat_edu as bac\nbac.cards('2 Kh')"]) as notebook:
        assert notebook.page.locator(".jp-OutputArea-output").aria_snapshot() == "- text: 2 K ♥"


def test_shift_enter_twice_selects_the_next_cell_and_runs_nothing(lab):
    with lab.open(["import baccarat_edu as bac\nbac.why()", "1", "bac.drill()"]) as notebook:
        page, why = notebook.page, Widget(notebook, ".bac-why")
        prompts = page.locator(".jp-InputPrompt").all_inner_texts()
        why.root.focus()
        for key in ("Shift+Enter", "ArrowLeft", "Control+Enter", "Shift+Enter"):
            page.keyboard.press(key)
        why.says("press Shift+Enter again")
        expect(page.locator(".bac-why:focus-within")).to_be_visible()
        for key in ("Shift", "Enter", "Enter", "Enter"):  # held down, so that it repeats
            page.keyboard.down(key)
        for key in ("Enter", "Shift"):
            page.keyboard.up(key)
        expect(page.locator(".jp-Cell.jp-mod-active .cm-content")).to_have_text("1")
        expect(why["message"]).to_be_empty()
        last = Widget(notebook, ".bac-drill")
        last.root.focus()
        for _ in range(3):
            page.keyboard.press("Shift+Enter")
        last.says("click another cell")
        notebook.python("pass")
        assert page.locator(".jp-InputPrompt").all_inner_texts() == prompts
