import pytest
from playwright.sync_api import expect

from tests import naive
from tests.browser.widget import widget_in


@pytest.fixture(scope="module")
def notebook(lab):
    with widget_in(lab, ".bac-drill", has_touch=True) as widget:
        yield widget


@pytest.fixture
def drill(notebook):
    return notebook.show("bac.drill(seed=1)")


def calls(drill):
    """The right call and the wrong one, worked out from what is on the screen."""
    expect(drill["total"]).to_have_count(2)
    player, banker = map(int, drill["total"].all_inner_texts())
    names = drill["player"].get_by_role("img").evaluate_all("all => all.map((c) => c.ariaLabel)")
    if "Does Player" in drill["ask"].inner_text():
        draws = naive.standard_player(player)
    else:
        rank = names[2].split()[0] if len(names) == 3 else None
        third = rank and (int(rank) % 10 if rank.isdigit() else int(rank == "ace"))
        draws = naive.standard_banker(banker, third)
    return ("Draw", "Stand") if draws else ("Stand", "Draw")


def test_right_calls_by_mouse_touch_and_key_fill_the_grid(drill):
    ways = [drill.click, lambda call: drill.button(call).tap()]
    ways.append(lambda call: drill.page.keyboard.press(call[0].lower()))
    for made, way in enumerate(ways * 2, start=1):
        way(calls(drill)[0])
        expect(drill["score"]).to_contain_text(f"{made} of {made} calls right")
    expect(drill["known"]).to_have_count(6)


def test_a_mistake_is_explained_and_comes_back(drill):
    right, wrong = calls(drill)
    drill.click(wrong)
    expect(drill["mistake"]).to_contain_text(f"Press {right} to go on")
    missed = drill["missed"].get_attribute("data-key")
    drill.assert_accessible_in_both_themes()
    drill.assert_fits(600, 1920)
    drill.click(right)
    expect(drill["mistake"]).to_have_count(0)
    for made in (2, 3, 4):
        drill.click(calls(drill)[0])
        expect(drill["score"]).to_contain_text(f"{made - 1} of {made} calls")
    expect(drill["learning"]).to_have_attribute("data-key", missed)


def test_a_second_click_does_not_answer_a_hand_not_yet_seen(drill):
    drill.button(calls(drill)[0]).evaluate("call => { call.click(); call.click(); }")
    drill.python("pass")
    expect(drill["score"]).to_contain_text("1 of 1 calls right")
    drill.notebook.reload()
    drill.click(calls(drill)[0])
    expect(drill["score"]).to_contain_text("2 of 2 calls right")
