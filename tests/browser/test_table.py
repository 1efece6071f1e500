import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import baccarat_edu as bac
from tests.browser.widget import chromium_only, widget_in

THREE_AGAINST_EIGHT = "K♠ 2♥ 3♦ A♣ 8♥"


@pytest.fixture(scope="module")
def notebook(lab):
    with widget_in(lab, ".bac-table") as widget:
        yield widget


def plain_table(widget, settings="seed=1"):
    return widget.show(f"table = bac.Table({settings})\nbac.play(table)")


def table_with(widget, settings="seed=1"):
    """A table with everything unfolded."""
    plain_table(widget, settings)
    for name in ("All sectors", "Odds and rules", "More", "History and roads"):
        if widget.button(name).get_attribute("aria-pressed") == "false":
            widget.click(name)
    widget.pause()
    return widget


@pytest.fixture
def table(notebook):
    return table_with(notebook)


def holds(table, box, amount):
    expect(table.button(box)).to_have_accessible_name(re.compile(f"holds {re.escape(amount)}(,|$)"))


def in_hand(table):
    return table["chips"].locator("[aria-pressed=true]")


def test_an_empty_hand_adds_the_minimum_and_a_chip_its_value(table):
    table.click("Player, sector 3")
    holds(table, "Player, sector 3", "0.10")
    table.click("Chip 1.00", "Player, sector 3", "Player, sector 3")
    holds(table, "Player, sector 3", "2.10")
    expect(table["stack"].locator("i")).to_have_count(2)
    assert table.python("print(table.bets, table.balance)") == "{'player': 2.10} 97.90"


def test_a_chip_in_hand_follows_the_pointer(table):
    table.click("Chip 2.00")
    felt = table["felt"].bounding_box()
    x, y = felt["x"] + 300, felt["y"] + 200
    table.page.mouse.move(x, y)
    ghost = table["ghost"].bounding_box()
    assert abs(ghost["x"] - x) < 10 and abs(ghost["y"] - y) < 10


@pytest.mark.parametrize(
    "let_go",
    [
        lambda table: table.page.mouse.move(2, 2),
        lambda table: table.page.keyboard.press("Escape"),
        lambda table: table.click("Chip 1.00"),
    ],
    ids=["leaving", "escape", "second click"],
)
def test_letting_go_of_the_chip_leaves_the_bets(table, let_go):
    table.click("Chip 1.00", "Tie, sector 1")
    expect(in_hand(table)).to_have_count(1)
    let_go(table)
    expect(in_hand(table)).to_have_count(0)
    table.click("Tie, sector 1")
    holds(table, "Tie, sector 1", "1.10")


def test_the_chips_area_and_the_button_both_cancel(table):
    area = table.root.get_by_role("group", name="Chips", exact=True)
    for cancel in (
        lambda: area.click(position={"x": 10, "y": 25}),
        table.button("Cancel bets", exact=True).click,
    ):
        table.pause()
        table.click("Banker, sector 2")
        expect(table["purse"]).to_contain_text("99.90")
        cancel()
        expect(table["purse"]).to_contain_text("100.00")


def test_one_click_plays_the_round_and_repeat_brings_the_bets_back(table):
    table.click("Chip 1.00", "Player, sector 6")
    table.button("Deal", exact=True).dblclick()
    expect(table["settlement"]).to_have_text("Player bet wins 1.00 × 1 = +1.00")
    expect(table["card"]).to_have_count(4)
    expect(table["message"]).to_be_empty()
    table.button("Repeat", exact=True).click()
    holds(table, "Player, sector 6", "1.00")


def test_a_round_unfolds_with_nothing_given_away(table):
    table.click("One step a click")
    table.python(f"table.bet('banker', 0.1); table.deal('{THREE_AGAINST_EIGHT}')")
    cards = bac.cards(THREE_AGAINST_EIGHT)
    for shown in (1, 2, 3, 4, 4, 5, 5):
        expect(table["card"]).to_have_count(shown)
        chance = bac.exact_odds(dealt=cards[:shown]).banker
        expect(table["chances"]).to_contain_text(f"banker{chance:.{0 if shown == 5 else 2}%}")
        assert not re.search(r"wins|0\.095", table.root.inner_html().replace("Rounds won", ""))
        expect(table["purse"]).to_contain_text("99.90")
        caption = table["caption"].inner_text()
        table.click("Next step")
    assert "On 3, Banker draws unless Player's third card is worth 8." in caption
    expect(table["lit"].last).to_have_attribute("data-key", "banker-3-8")
    arithmetic = "0.10 × 1 − 0.005 (5% commission) = +0.095"
    expect(table["settlement"]).to_contain_text(arithmetic)
    expect(table.root.get_by_role("log")).to_contain_text(arithmetic)
    expect(table["totals"]).to_contain_text("You0.10+0.095−0.0011")


def test_errors_show_on_the_table(table):
    table.click("Deal")
    expect(table["message"]).to_contain_text("no bet on the table")
    table.python("table.bet('tie', 5, sector=2)")
    holds(table, "Tie, sector 2", "5.00")
    table.click("Tie, sector 2")
    expect(table["message"]).to_contain_text("maximum of 5.00")
    table.click("Tie, sector 4")
    expect(table["message"]).to_contain_text("bets are in sector 2")


def test_no_click_of_a_burst_is_lost(table):
    table.button("Banker, sector 1").evaluate("box => { for (let n = 50; n--; ) box.click(); }")
    holds(table, "Banker, sector 1", "5.00")
    expect(table["message"]).to_be_empty()


def test_limits_are_chosen_on_the_table_and_a_broke_student_starts_again(notebook):
    table = table_with(notebook, "bankroll=5")
    table.root.get_by_label("Table limits").select_option(label="VIP, high bets")
    expect(table["caption"]).to_contain_text("Start again")
    table.click("Start again", "Chip 1,000.00", "Tie, sector 1")
    holds(table, "Tie, sector 1", "1,000.00")
    table.python("table.cancel(); table.limits = 'vip-low'")
    expect(table["plaque"]).to_contain_text("Min 10.00")


def test_the_keyboard_alone_plays_and_no_key_reaches_jupyterlab(table):
    keys = table.page.keyboard
    table.root.get_by_label("Table limits").focus()
    for name in ("Chip 0.50", "Player, sector 1"):
        for _ in range(25):
            keys.press("Tab" if name.startswith("Chip") else "Shift+Tab")
            if table.button(name).evaluate("button => button === document.activeElement"):
                break
        keys.press("Enter" if name.startswith("Chip") else "Space")
    for key in "bxd":
        keys.press(key)
    expect(table["settlement"]).to_contain_text("+0.50")
    expect(table.page.locator(".jp-Notebook .jp-Cell")).to_have_count(1)


def test_the_notebook_saves_from_the_felt_and_shift_enter_is_harmless(table):
    table.click("Tie, sector 1")
    table.page.keyboard.press("Shift+Enter")
    expect(table.page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(1)
    table.page.keyboard.press("ControlOrMeta+s")
    expect(table.page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
    assert table.python("print(table.bets)") == "{'tie': 0.10}"


def test_a_table_is_downloaded_and_loaded_again(table, tmp_path):
    table.python("table.bet('tie', 1); table.deal(); table.bet('player', 2)")
    with table.page.expect_download() as download:
        table.click("Download table")
    download.value.save_as(tmp_path / "kept.json")
    assert bac.Table.load(tmp_path / "kept.json").bets == {"player": 2}
    with table.page.expect_download() as download:
        table.click("Download CSV")
    assert list(bac.read_history(download.value.path()).winner) == ["player"]

    def load(name):
        with table.page.expect_file_chooser() as chooser:
            table.button("Load table", exact=True).click()
        chooser.value.set_files(tmp_path / name)

    table_with(table, "limits='vip-low'")
    (tmp_path / "newer.json").write_text(json.dumps({"format": "baccarat-edu table", "version": 9}))
    (tmp_path / "empty.json").touch()
    (tmp_path / "huge.json").write_bytes(bytes(10 * 2**20))
    for name, cause in {"newer": "Upgrade", "empty": "damaged", "huge": "over 9 MB"}.items():
        load(f"{name}.json")
        expect(table["message"]).to_contain_text(cause)
    load("kept.json")
    holds(table, "Player, sector 1", "2.00")
    assert table.python("print(table.balance)") == "97.00"
    load("kept.json")
    table.python("pass")
    table.click("Undo")
    table.pause()
    table.click("Undo")
    expect(table["purse"]).to_contain_text("4,000.00")


def test_a_shoe_runs_down_and_side_bets_are_played(notebook):
    table = table_with(notebook, "seed=1, rules=bac.Rules(cut_card=14), side_bets=['big']")
    expect(table["shoe"]).to_contain_text("Shoe 1: 301 cards left")
    table.click("Big, sector 1", "Deal")
    expect(table["settlement"]).to_contain_text("Big bet wins 0.10 × 0.54")
    expect(table["shoe"]).to_contain_text("296 cards left")
    expect(table["chances"]).to_contain_text(table.python("print(f'{table.odds().tie:.2%}')"))


def test_a_class_bets_by_name_and_a_name_stays_text(notebook):
    name = "<img src=x onerror=alert(1)> $x$"
    table = table_with(notebook, f"bettors=[*'ABCDEFGHIJKLM', {name!r}], side_bets=['big']")
    table.click("Tie, sector 2,", "Tie, sector 15", "Big, sector 15", "Return bets")
    holds(table, "Tie, sector 2,", "0.10")
    table.click("Player, sector 15")
    holds(table, "Player, sector 15", "0.10")  # or the deal below may overtake the click
    table.python("table.deal('9 2 K 3')")
    expect(table["settlement"].locator("div")).to_have_text(
        [re.compile("^B: Tie bet loses"), re.compile(f"^{re.escape(name)}: Player bet wins")]
    )
    expect(table.root.locator("img")).to_have_count(0)
    table.assert_fits(600, 1920)
    table.assert_accessible_in_both_themes()


def test_it_is_accessible_and_fits(table):
    table.python("for _ in range(30): table.bet('tie', 1); table.deal()")
    expect(table["ledger"]).to_contain_text("Round 30")
    expect(table["settlement"]).not_to_be_empty()
    table.button("Deal", exact=True).click()
    table.assert_accessible_in_both_themes()
    table.assert_fits(600, 900, 1920)


def test_cards_do_not_move_where_motion_is_unwanted(table):
    table.click("Tie, sector 1", "Deal")
    expect(table["card"].first).to_have_css("animation-name", "bac-arrive")
    table.page.emulate_media(reduced_motion="reduce")
    expect(table["card"].first).to_have_css("animation-name", "none")
    table.page.emulate_media(reduced_motion="no-preference")


@chromium_only
def test_a_tap_keeps_the_chip_in_hand(lab):
    with widget_in(lab, ".bac-table", has_touch=True) as widget:
        table = table_with(widget)
        for name in ("Chip 2.00", "Banker, sector 4", "Banker, sector 4"):
            table.button(name).tap()
        holds(table, "Banker, sector 4", "4.00")


def test_it_survives_a_reload_and_says_when_the_kernel_has_gone(lab):
    with widget_in(lab, ".bac-table") as widget:
        table = table_with(widget)
        table.click("Tie, sector 5")
        holds(table, "Tie, sector 5", "0.10")
        table.notebook.reload()
        table.click("Tie, sector 5")
        holds(table, "Tie, sector 5", "0.20")
        table.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        expect(table["message"]).to_contain_text("kernel has stopped or restarted")


def test_the_felt_is_in_view_on_a_laptop_after_shift_enter(lab):
    start_page = Path(__file__).parents[2] / "notebooks" / "00-start-here.ipynb"
    with lab.open(start_page, width=1366, height=650, run=False) as notebook:
        notebook.page.locator(".jp-CodeCell .cm-content").first.click()
        notebook.page.keyboard.press("Shift+Enter")
        for part in ("hands", "three", "deal"):
            expect(notebook.page.locator(f".bac-{part}")).to_be_in_viewport(ratio=1)
