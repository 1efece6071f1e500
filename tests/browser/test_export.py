"""The exported pages, opened from disk."""

from baccarat_edu.cli import main

FITS = """() => [...document.querySelectorAll("section")].every((slide) => {
    const [inner, outer] = [slide.querySelector("div"), slide].map(e => e.getBoundingClientRect());
    return inner.top >= outer.top && inner.bottom <= outer.bottom && inner.right <= outer.right;
})"""
HARD_TO_READ = """() => [...document.querySelectorAll("section > div")]
    .filter((slide) => slide.style.zoom < 0.75 || slide.scrollWidth > slide.clientWidth + 20)
    .map((slide) => slide.innerText.slice(0, 60))"""


def test_slides_work_offline_fit_the_screen_and_turn_by_key(lab, tmp_path):
    main(["export", str(tmp_path), "--only=3"])
    with lab.browser.new_page(viewport={"width": 1366, "height": 768}, offline=True) as page:
        fetched = []
        page.on("request", lambda request: fetched.append(request.url))
        page.goto(next(tmp_path.glob("03-*.slides.html")).as_uri())
        assert page.evaluate(FITS)
        for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
            page.keyboard.press(key)
        assert page.evaluate("scrollY / innerHeight") == 1
        assert all(url.startswith(("file:", "data:")) for url in fetched)


def test_no_slide_is_cut_off_or_tiny_on_a_screen_or_too_large_for_paper(lab, tmp_path):
    main(["export", str(tmp_path), "--only=3,8"])
    with lab.browser.new_page(viewport={"width": 1366, "height": 768}, offline=True) as page:
        for path in sorted(tmp_path.glob("*.slides.html")):
            page.goto(path.as_uri())
            assert page.evaluate(HARD_TO_READ) == []
        page.locator("details").evaluate_all("all => all.forEach(e => e.open = true)")
        page.evaluate("fit()")
        page.emulate_media(media="print")
        boxes = "all => all.map(e => e.getBoundingClientRect().toJSON())"
        for box in page.locator("section > div").evaluate_all(boxes):
            assert box["width"] < 1123 and box["height"] < 794  # A4, on its side


def test_every_widget_has_a_still_and_roots_have_a_font(lab, tmp_path):
    main(["export", str(tmp_path)])
    with lab.browser.new_page(offline=True) as page:
        errors, kinds = [], set()
        page.on("pageerror", lambda error: errors.append(error))
        for path in sorted(tmp_path.glob("[0-9]*[a-z].html")):
            page.goto(path.as_uri())
            assert page.locator(".still > .bac").count() == page.locator(".still").count()
            kinds |= set(page.locator(".bac").evaluate_all("all => all.map(e => e.classList[1])"))
        assert page.evaluate("document.fonts.load('1em \"Lesson Math\"').then(all => all.length)")
    assert not errors
    assert kinds == {f"bac-{name}" for name in ("table", "why", "explore", "laboratory", "drill")}
