"""Each student edition in real JupyterLab, where a widget's JavaScript really runs."""

from playwright.sync_api import expect

from tests.browser.widget import Widget
from tests.lessons.reading import CHECK, NOTEBOOKS, PREDICT, cells, each_lesson, source, student

WIDGETS = {
    "bac.play(": ".bac-table",
    "bac.laboratory(": ".bac-laboratory",
    "bac.drill(": ".bac-drill",
    "bac.why(": ".bac-why",
    "bac.explore(": ".bac-explore",
}
FAILURES = (
    '[data-mime-type="application/vnd.jupyter.stderr"], mjx-merror, .jupyter-widgets-error-widget'
)


@each_lesson
def test_it_runs_and_draws_everything(lab, path):
    code = source(student(path), "code")
    with lab.open(student(path), run=False) as notebook:
        # On a slow machine a lesson would show a progress bar, which looks like a failure.
        notebook.python("import os; os.environ['TQDM_DISABLE'] = '1'")
        notebook.run_all()
        page = notebook.page
        last_prompt = page.locator(".jp-CodeCell .jp-InputPrompt").last
        expect(last_prompt).to_have_text(f"[{len(cells(student(path), 'code'))}]:")
        for call, root in WIDGETS.items():
            static = code.count(f"{call}).")  # such as bac.why().map()
            expect(page.locator(root)).to_have_count(code.count(call) - static)
            for widget in page.locator(root).all():
                expect(widget.locator("button, input").first).to_be_visible()
        outputs = page.locator(".jp-OutputArea")
        blanks = len(CHECK.findall(code) + PREDICT.findall(code))
        expect(outputs.get_by_text("○ Not attempted.")).to_have_count(blanks)
        expect(
            outputs.get_by_text("This widget is not running").locator("visible=true")
        ).to_have_count(0)
        assert outputs.locator(".jp-RenderedImage img").count() >= ("bac.picture(" in code)
        assert page.locator(FAILURES).all_inner_texts() == []
        assert notebook.errors == []


def test_the_start_page_deals_a_round_as_it_says_at_any_limits(lab):
    with lab.open(NOTEBOOKS / "00-start-here.ipynb", run=False) as notebook:
        page, table = notebook.page, Widget(notebook, ".bac-table")
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Shift+Enter")
        table.click("Chip 1.00", "Player, sector", "Deal")
        expect(table["caption"]).to_contain_text("Player bet")
        table.root.get_by_label("Table limits").select_option("vip-high")
        expect(table["plaque"]).to_contain_text("Min 50.00")
        page.locator(".jp-CodeCell .cm-content").nth(1).click()
        page.keyboard.press("Shift+Enter")
        expect(table["caption"]).to_contain_text("Banker bet")
        table.click("More")
        for name in ("Download table", "Load table"):
            expect(
                page.locator(".jp-RenderedMarkdown").get_by_text(name, exact=True)
            ).to_be_visible()
            expect(table.button(name, exact=True)).to_be_visible()
        page.locator(".jp-CodeCell .cm-content").nth(2).fill('bac.predict("00.A", "50%")')
        page.keyboard.press("Shift+Enter")
        expect(page.locator(".jp-OutputArea").nth(2)).to_contain_text("50%The truth37.9%")


def test_the_shoe_of_lesson_2_can_be_changed(lab):
    with lab.open(NOTEBOOKS / "02-two-cards.ipynb") as notebook:
        widget = notebook.page.locator(".bac-explore")
        expect(widget).to_contain_text("14.7%")
        widget.get_by_role("slider", name="Zero ranks").press("Home")
        expect(widget).to_contain_text("11.1%")
