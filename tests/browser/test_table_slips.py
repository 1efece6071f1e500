"""The table in a beginner's hands, and in front of a class."""

import re

import pytest
from playwright.sync_api import expect

import baccarat_edu as bac
from baccarat_edu.game.bets import SIDE_BETS
from tests.browser.test_table import THREE_AGAINST_EIGHT, holds, in_hand, plain_table
from tests.browser.widget import widget_in

NAMES = ["Front row left", "Front row right", *(f"Group {n}" for n in range(3, 15))]


@pytest.fixture(scope="module")
def notebook(lab):
    with widget_in(lab, ".bac-table") as widget:
        yield widget


@pytest.fixture
def table(notebook):
    return plain_table(notebook)


@pytest.mark.parametrize("width", [1366, 900])
def test_it_begins_with_cards_three_boxes_chips_and_reasons(table, width):
    table.python(f"table.bet('banker', 1); table.deal('{THREE_AGAINST_EIGHT}')")
    expect(table["reasons"]).to_contain_text("Banker draws unless Player's third card is worth 8")
    expect(table["box"]).to_have_count(3)
    for folded in ("chances", "rules", "roads", "totals", "weighing"):
        expect(table[folded].first).to_be_hidden()
    with table.window(width, 768):
        table.assert_in_view("hands", "box", "chips", "deal", "reasons")
        table.click("All sectors")
        table.assert_in_view("hands", "box", "deal")
    table.click("Why is that the rule?")
    for decision in (bac.player_decision(3), bac.banker_decision(3, 8)):
        expect(table.root.get_by_text(decision.reason)).to_be_visible()


def test_keys_work_after_a_click_on_bare_felt(table):
    keys = table.page.keyboard
    table.python("table.bet('tie', 1); table.deal('9 2 K 3')")
    expect(table["caption"]).to_contain_text("Player wins")
    table.click("Chip 1.00")
    table.page.mouse.click(*table.middle(table["caption"]))
    keys.press("Escape")
    expect(in_hand(table)).to_have_count(0)
    keys.press("r")
    holds(table, "Tie", "1.00")
    for key in ("d", "d", "Shift+Enter"):
        keys.press(key, delay=150)
    assert table.python("print(len(table.history()))") == "2"
    expect(table.page.locator(".jp-CodeCell")).to_have_count(1)


def test_a_click_beside_a_chip_is_undone_for_the_whole_class(notebook):
    table = plain_table(notebook, f"bettors={NAMES}")
    table.python("for name in table.bettors: table.bet('tie', 1, bettor=name)")
    expect(table["holds"]).to_have_count(14)
    chip = table.button("Chip 0.10").bounding_box()
    table.page.mouse.click(chip["x"] - 3, chip["y"] + chip["height"] / 2)
    expect(table["holds"]).to_have_count(0)
    table.says("Undo puts them back")
    table.double_click(table.button("Undo"))
    expect(table["holds"]).to_have_count(14)


def test_nothing_reveals_a_round_that_is_being_stepped(notebook):
    table = plain_table(notebook, "'vip-low', bankroll=100")
    table.click("One step a click", "More")
    table.python(f"table.bet('banker', 50); table.deal('{THREE_AGAINST_EIGHT}')")
    table.click("Next step", "Chip 200.00")
    for name in [
        *("Player, sector", "Repeat", "Cancel bets", "Undo", "Start again"),
        *("Download table", "Download CSV", "Load table"),
    ]:
        table.button(re.compile(f"^{name}")).click(force=True)
        table.says("Finish this round first")
    table.root.get_by_label("Table limits").select_option("white-low")
    table.python("table.cancel()")
    table.notebook.reload()
    expect(table["card"]).to_have_count(2)
    expect(table["caption"]).to_contain_text("Banker's first card")
    assert not re.search(r"147\.50|47\.50|wins", table.root.inner_html())
    for _ in range(6):
        table.click("Next step")
    table.button("Deal", exact=True).click()
    table.says("This round is over")
    expect(table["caption"]).to_contain_text("Banker wins, 3 to 1")
    expect(table["purse"]).to_contain_text("147.50")


@pytest.mark.parametrize("width", [600, 1920])
def test_a_class_can_read_every_name_balance_bet_and_result(notebook, width):
    table = plain_table(notebook, f"bettors={NAMES}, side_bets=['big']")
    table.python(
        "for name in table.bettors: table.bet('player', 5, bettor=name); "
        "table.bet('big', 5, bettor=name)\ntable.deal('9 2 K 3')"
    )
    rows = [re.compile(rf"^{name}100.00Player\s\+5.00, Big\s−5.00±0$") for name in NAMES]
    with table.window(width, 1080):
        expect(table["bettors"].locator("tr:has(td)")).to_have_text(rows)
        assert (
            table["bettors"]
            .locator("td, th, button")
            .evaluate_all(
                """all => all.every((each) => each.scrollWidth <= each.clientWidth
                && parseFloat(getComputedStyle(each).fontSize) >= 13)"""
            )
        )
    expect(table["name"].last).to_contain_text("side −5.00")


def test_full_screen_shows_cards_and_deal_each_time(notebook):
    table = plain_table(notebook, f"bettors={NAMES}, side_bets={list(SIDE_BETS)}")
    with table.window(1280, 720):
        for _ in range(2):
            table.click("Full screen")
            table.page.wait_for_function("document.fullscreenElement")
            table.assert_in_view("hands", "box", "deal", "listed")
            table.pause()
            table.click("Full screen")
            table.page.wait_for_function("!document.fullscreenElement")
            table.pause()


def test_a_users_bet_is_text_and_its_failure_changes_nothing(notebook):
    table = plain_table(notebook, "side_bets=[bac.Bet('<img src=x> dead', lambda r: 1 / 0)]")
    table.click("<Img Src=X> Dead")
    holds(table, "<Img Src=X> Dead", "0.10")
    table.button("Deal", exact=True).click()
    table.says("ZeroDivisionError")
    expect(table.root.locator("img, .bac-dead")).to_have_count(0)
    assert table.python("print(table.balance, len(table.history()))") == "99.90 0"


@pytest.mark.parametrize(
    "shoe", ["decks='endless', ranks='A 2 3 4 5 6 7 8 9'", "decks=12, cut_card=14"]
)
def test_a_long_line_about_the_shoe_is_not_cut_off(notebook, shoe):
    table = plain_table(notebook, f"seed=1, rules=bac.Rules({shoe}, tie_pays=9)")
    expect(table["shoe"]).to_contain_text("Changed rules.")
    with table.window(1366, 768):
        assert table["shoe"].evaluate("line => line.scrollWidth <= line.clientWidth")


def test_a_message_goes_when_it_is_no_longer_true(table):
    table.button("Deal", exact=True).click()
    table.says("There is no bet")
    table.python("table.bet('banker', 1)")
    expect(table["message"]).to_be_empty()
    table.button("Deal", exact=True).click()
    expect(table["card"].first).to_be_visible()
    table.click("Cancel bets")
    table.says("Wait for this round to end")
    expect(table["caption"]).to_contain_text(re.compile("wins|[Tt]ie"), timeout=15_000)
    expect(table["message"]).to_be_empty()
