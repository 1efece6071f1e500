"""Each student edition in real JupyterLab, where a widget's JavaScript really runs."""

from playwright.sync_api import expect

from tests.lessons.reading import CHECK, NOTEBOOKS, cells, each_lesson, source, student

WIDGETS = {
    "bac.play(": ".bac-table",
    "bac.laboratory(": ".bac-laboratory",
    "bac.drill(": ".bac-drill",
}
FAILURES = (
    '[data-mime-type="application/vnd.jupyter.stderr"], mjx-merror, .jupyter-widgets-error-widget'
)


@each_lesson
def test_it_runs_and_draws_everything(lab, path):
    code = source(student(path), "code")
    with lab.open(student(path)) as notebook:
        page = notebook.page
        last_prompt = page.locator(".jp-CodeCell .jp-InputPrompt").last
        expect(last_prompt).to_have_text(f"[{len(cells(student(path), 'code'))}]:")
        for call, root in WIDGETS.items():
            expect(page.locator(root)).to_have_count(code.count(call))
            for widget in page.locator(root).all():
                expect(widget.get_by_role("button").first).to_be_visible()
        outputs = page.locator(".jp-OutputArea")
        expect(outputs.get_by_text("○ Not attempted.")).to_have_count(len(CHECK.findall(code)))
        assert outputs.locator(".jp-RenderedImage img").count() >= ("bac.picture(" in code)
        assert page.locator(FAILURES).all_inner_texts() == []
        assert notebook.errors == []


def test_the_interact_of_lesson_2_responds(lab):
    with lab.open(NOTEBOOKS / "02-two-cards.ipynb") as notebook:
        panel = notebook.page.locator(".widget-interact")
        expect(panel).to_contain_text("312 cards, with 96 zeros")
        before = panel.locator("img").get_attribute("src")
        panel.get_by_label("decks").select_option("1")
        expect(panel).to_contain_text("52 cards, with 16 zeros")
        panel.get_by_label("zero_ranks").select_option("1")
        expect(panel).to_contain_text("40 cards, with 4 zeros")
        expect(panel.locator("img")).to_have_count(1)
        assert panel.locator("img").get_attribute("src") != before


def test_the_start_page_deals_a_round_as_it_says(lab):
    with lab.open(NOTEBOOKS / "00-start-here.ipynb", run=False) as notebook:
        page = notebook.page
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Shift+Enter")
        for name in ("Chip 1.00", "Player, sector 3", "Deal"):
            page.get_by_role("button", name=name).first.click()
        expect(page.locator(".bac-settlement")).to_contain_text("Player")
        for name in ("Download table", "Load table"):
            expect(
                page.locator(".jp-RenderedMarkdown").get_by_text(name, exact=True)
            ).to_be_visible()
            expect(page.get_by_role("button", name=name, exact=True)).to_be_visible()
