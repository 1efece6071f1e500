import re

import pytest

from baccarat_edu.game.rules import NAMED, STANDARD
from baccarat_edu.views.printables import record_sheet, rule_card


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_printable_takes_one_page(paper, lab):
    with lab.browser.new_page() as page:
        for html in [record_sheet(STANDARD), *map(rule_card, NAMED.values())]:
            page.set_content(html)
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
