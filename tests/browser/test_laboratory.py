import pytest
from playwright.sync_api import expect

import baccarat_edu as bac
from tests.browser.widget import Widget, widget_in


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


def test_a_cell_is_explained_flipped_and_undone(bench):
    bench.button("Banker on 6 when Player stood").tap()
    expect(bench["chosen"]).to_have_text("Banker stands on 6 when Player stood.")
    expect(bench["decision"]).to_contain_text("Drawing is better")
    expect(bench["example"]).to_contain_text("Banker: 6")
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


def test_settings_apply_and_a_bad_one_is_refused(bench):
    enter(bench, "Decks", "8")
    expect(bench["odds"]).to_contain_text("1.0579%")
    enter(bench, "Tie pays", "9")
    enter(bench, "Banker commission", "2")
    expect(bench["warning"]).to_contain_text("a Banker bet gains")
    enter(bench, "Decks", "0")
    expect(bench.root.get_by_role("alert").last).to_contain_text("from 1 to 1,000")
    expect(bench.root.get_by_label("Decks")).to_have_value("8")
    enter(bench, "Player commission", "2,5")
    expect(bench.root.get_by_role("alert").last).to_contain_text("such as 2.5, not '2,5'")
    assert (
        bench.python("print(bench.rules)") == 'Rules(decks=8, banker_commission="2%", tie_pays=9)'
    )


def test_the_keyboard_moves_and_flips(bench):
    bench.button("Banker on 3 against an 8").focus()
    for key in ("ArrowDown", "ArrowLeft", "b", "f"):
        bench.page.keyboard.press(key)
    expect(bench["chosen"]).to_have_text("Banker stands on 4 against a 7.")
    expect(bench.page.locator(".jp-Notebook .jp-Cell")).to_have_count(1)


def test_no_flip_of_a_burst_is_lost(bench):
    bench["cell"].evaluate_all(
        "cells => cells.slice(0, 50).forEach((each) => each.dispatchEvent(new Event('dblclick')))"
    )
    expect(bench["changed"]).to_have_count(50)


def test_it_opens_a_table_that_plays_by_its_rules(bench):
    bench.click("Flip to draw", "Play by these rules")
    table = Widget(bench.notebook, ".bac-table")
    expect(table.root.locator("[data-key=banker-3-8]")).to_have_text("D")
    bench.click("Undo")
    expect(bench["behind"]).to_contain_text("earlier rules")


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
