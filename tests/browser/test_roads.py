"""The roads in real JupyterLab."""

import re

import baccarat_edu as bac
from baccarat_edu.views.roads import roads_html

LINE = "TTBBBBBBBBPPPPPPPTBPBPPTTBBBPBPBBPPPPTBBPBPPBBBTPBPBBBBPPBPTBPPB"


def styles(html):
    return re.findall('style="([^"]*)"', html)


def test_the_roads_are_accessible_and_survive_an_untrusted_notebook(lab):
    with lab.open([f"import baccarat_edu as bac\nbac.roads({LINE!r})"], width=600) as nb:
        view = nb.page.locator(".jp-OutputArea .jp-RenderedHTML")
        view.wait_for()
        assert view.evaluate("view => view.scrollWidth <= view.clientWidth")
        assert "banker 8, player 7" in view.aria_snapshot()
        # axe skips what is inert, and sighted readers need its contrast checked.
        view.evaluate("view => view.querySelectorAll('[inert]').forEach(e => e.inert = false)")
        for theme in ("Light", "Dark"):
            nb.theme(theme)
            assert nb.axe_violations(".jp-OutputArea") == []

        html = roads_html(bac.roads(LINE))
        kept = nb.page.evaluate(
            "html => jupyterapp.shell.currentWidget.content.rendermime.sanitizer.sanitize(html)",
            html,
        )
        assert styles(kept) == [style.rstrip(";") for style in styles(html)]
        assert kept.count(" inert") == 5
