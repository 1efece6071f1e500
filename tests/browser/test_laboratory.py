import pytest
from playwright.sync_api import expect

import baccarat_edu as bac
from tests.browser.widget import Widget, chromium_only, widget_in


@pytest.fixture(scope="module")
def notebook(lab):
    with widget_in(lab, ".bac-laboratory", has_touch=True) as widget:
        yield widget


@pytest.fixture
def bench(notebook):
    return notebook.show("bench = bac.laboratory()\nbench")


def enter(bench, label, text):
    bench.root.get_by_label(label).fill(text)
    bench.page.keyboard.press("Enter")


@chromium_only
def test_a_cell_is_explained_flipped_and_undone(bench):
    bench.button("Banker on 6 when Player stood").tap()
    expect(bench["chosen"]).to_have_text("Banker stands on 6 when Player stood.")
    expect(bench["decision"]).to_contain_text(bac.banker_decision(6, None).reason)
    expect(bench["example"]).to_contain_text("BANKER 6")
    bench.click("Flip to draw")
    flipped = bac.exact_odds(bac.Rules().with_banker(6, None, draws=True))
    expect(bench["odds"]).to_contain_text(f"Banker{flipped.house_edge('banker'):.4%}1.0558%")
    expect(bench.root.locator("pre")).to_have_text(
        "rules = bac.Rules().with_banker(6, None, draws=True)"
    )
    bench.button("Player on 5").dblclick()
    expect(bench["changed"]).to_have_count(2)
    bench.click("Undo")
    expect(bench["changed"]).to_have_count(1)
    bench.click("Reset")
    expect(bench["changed"]).to_have_count(0)


def test_settings_apply_and_a_bad_one_is_explained(bench):
    enter(bench, "Decks", "8")
    expect(bench["odds"]).to_contain_text("1.0579%")
    enter(bench, "Tie pays", "9")
    enter(bench, "Banker commission", "2")
    expect(bench["warning"]).to_contain_text("the Banker bet gains")
    enter(bench, "Decks", "0")
    expect(bench["message"]).to_contain_text("from 1 to 1,000")
    expect(bench.root.get_by_label("Decks")).to_have_value("8")
    enter(bench, "Player commission", "2,5")
    expect(bench["message"]).to_contain_text("such as 2.5, not '2,5'")
    assert (
        bench.python("print(bench.rules)") == 'Rules(decks=8, banker_commission="2%", tie_pays=9)'
    )


def test_the_keyboard_moves_and_flips(bench):
    bench.button("Banker on 3 against an 8").focus()
    for key in ("ArrowDown", "ArrowLeft", "b", "f"):
        bench.page.keyboard.press(key)
    expect(bench["chosen"]).to_have_text("Banker stands on 4 against a 7.")
    expect(bench.page.locator(".jp-Notebook .jp-Cell")).to_have_count(1)


def test_a_dropdown_keeps_its_keys_and_the_hint_says_so(bench):
    goal = bench.root.get_by_label("Goal")
    goal.focus()
    bench.page.keyboard.press("f")
    expect(goal).to_have_value("fair")
    expect(bench["with-keys"]).to_be_hidden()
    assert bench.python("print(bench.rules)") == "Rules()"
    bench["without-keys"].click()
    expect(bench["with-keys"]).to_be_visible()
    bench.page.keyboard.press("f")
    expect(bench["changed"]).to_have_count(1)


def test_a_late_answer_leaves_what_is_being_typed(bench):
    bench.python(
        "import time; workbench = bench.children[0]; set_now = workbench._on_set\n"
        "workbench._on_set = lambda **given: time.sleep(1) or set_now(**given)"
    )
    banker, player = (
        bench.root.get_by_label(f"{side} commission") for side in ("Banker", "Player")
    )
    banker.fill("2,5")
    player.fill("2.5")
    bench.says("not '2,5'")
    expect(banker).to_have_value("5")
    expect(player).to_have_value("2.5")
    enter(bench, "Player commission", "0,0")
    player.fill("1.5")
    bench.says("not '0,0'")
    expect(player).to_have_value("1.5")


@pytest.mark.parametrize(
    ("name", "done"),
    [
        ("Copy", ".bac-message:has-text('Copied')"),
        ("Search", ".bac-found"),
        ("Play by", ".bac-table"),
    ],
)
def test_a_click_that_enters_a_refused_setting_does_not_act(bench, name, done):
    acted = bench.page.locator(done).first
    bench.root.get_by_label("Banker commission").fill("2,5")
    bench.double_click(bench.button(name))
    bench.says("not '2,5'")
    assert bench.python("print(bench.rules, len(bench.children))") == "Rules() 1"
    expect(acted).to_be_hidden()
    bench.pause()
    bench.click(name)
    expect(acted).to_be_visible()


def test_no_flip_of_a_burst_is_lost(bench):
    bench["cell"].evaluate_all(
        "cells => cells.slice(0, 50).forEach((each) => each.dispatchEvent(new Event('dblclick')))"
    )
    expect(bench["changed"]).to_have_count(50)


def test_keys_work_after_any_button(bench):
    for name in ("Flip to", "Undo"):
        bench.click(name)
        expect(bench["changed"]).to_have_count(1)
        bench.page.keyboard.press("f")
        expect(bench["changed"]).to_have_count(0)


@chromium_only
def test_a_message_moves_nothing_under_a_double_click(bench):
    cell = bench.button("Banker on 3 against an 8")
    place = cell.bounding_box()
    enter(bench, "Decks", "0")
    bench.says("from 1 to 1,000")
    assert cell.bounding_box() == place
    bench.double_click(cell)
    expect(bench["changed"]).to_have_attribute("data-key", "banker-3-8")


def test_naturals_ranks_and_the_tie_are_settings(bench):
    bench.root.get_by_label("Naturals").select_option("9")
    bench.root.get_by_label("On a tie").select_option("no")
    enter(bench, "Ranks", "A 2 3 4 5 6 7 J Q K")
    rules = bac.Rules(naturals=[9], ranks="A 2 3 4 5 6 7 J Q K", tie_returns_stake=False)
    expect(bench["odds"]).to_contain_text(f"Banker{bac.exact_odds(rules).house_edge('banker'):.4%}")
    expect(bench["unreached"]).to_have_count(16)
    assert bench.python("print(bench.rules)") == repr(rules)


def test_one_click_searches_and_lights_the_changes(bench):
    bench.root.get_by_label("Most changes").select_option("3")
    bench.double_click(bench.button("Search", exact=True))
    expect(bench["found"]).to_have_count(3)
    best = bac.search_rules("banker", most_changes=3)
    assert bench.python("print(bench.rules)") == repr(best)
    bench.says("from 1.0558% to")
    bench.click("Undo")
    expect(bench["changed"].or_(bench["found"])).to_have_count(0)


def test_its_python_is_seen_and_copied_whole(bench):
    bench.root.get_by_label("Most changes").select_option("20")
    bench.button("Search", exact=True).click()
    code = bench.root.locator("pre")
    expect(code).to_contain_text("banker_draws_on")
    assert code.evaluate("pre => pre.scrollHeight <= pre.clientHeight")
    bench.click("Copy")
    bench.says("Copied")
    bench.page.locator(".cm-content").click()
    bench.page.keyboard.press("ControlOrMeta+a")
    bench.page.keyboard.press("ControlOrMeta+v")
    pasted = "jupyterapp.shell.currentWidget.content.widgets[0].model.sharedModel.getSource()"
    assert bench.python(f"{bench.page.evaluate(pasted)}\nprint(rules == bench.rules)") == "True"


@pytest.mark.parametrize("width", [1366, 900])
def test_the_grid_the_reason_and_the_odds_are_on_screen_together(bench, width):
    with bench.window(width, 768):
        bench.assert_in_view("grid", "chosen", "decision", "odds")


def test_its_table_comes_into_view_and_a_replaced_game_comes_back(bench):
    table = Widget(bench.notebook, ".bac-table")
    cell = table.root.locator("[data-key=banker-3-8]")
    with bench.window(1366, 768):
        bench.click("Flip to draw", "Play by these rules")
        table.assert_in_view("hands", "deal")
        expect(bench.button("Play by these rules")).to_be_in_viewport()
    expect(cell).to_have_text("D")
    table.click("Tie, sector 1")
    bench.click("Undo")
    expect(bench["behind"]).to_be_visible()
    bench.click("Play by these rules")
    expect(cell).to_have_text("·")
    expect(bench["behind"]).to_be_hidden()
    expect(table.root).to_be_focused()
    bench.notebook.page.keyboard.press("Control+z")
    expect(table["purse"]).to_contain_text("99.90")
    expect(bench["behind"]).to_be_visible()


def test_it_is_accessible_and_fits_in_every_shading(bench):
    bench.root.get_by_label("Named rules").select_option("disputed")
    expect(bench["changed"]).to_have_count(30)
    for shading, figure in {"frequency": "0.45", "gain": "−.002"}.items():
        bench.root.get_by_label("Shade by").select_option(shading)
        expect(bench.button("Banker on 3 against an 8")).to_contain_text(figure)
        bench.assert_accessible_in_both_themes()
    bench.assert_fits(600, 1920)


def test_it_survives_a_reload(bench):
    bench.click("Flip to draw")
    expect(bench["changed"]).to_have_count(1)
    bench.notebook.reload()
    bench.click("Flip to stand")
    expect(bench["changed"]).to_have_count(0)
