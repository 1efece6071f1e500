import re
from html import unescape
from pathlib import Path

import pytest

import baccarat_edu as bac
from baccarat_edu.cli import main
from baccarat_edu.views.printables import record_sheet, rule_card

DOCS = Path(__file__).parents[2] / "docs"


def rows(html):
    return [re.findall(r"<t[dh][^>]*>([^<]*)", row) for row in re.findall(r"<tr>.*", html)]


def test_the_pages_in_docs_are_not_stale(tmp_path):
    assert main(["printables", str(tmp_path)]) == 0
    for name in ("rule-card.html", "record-sheet.html"):
        fresh, stored = ((folder / name).read_text("utf-8") for folder in (tmp_path, DOCS))
        assert stored == fresh, "Run `make printables`."


def test_the_card_follows_a_changed_cell():
    standard, changed = rule_card(bac.Rules()), rule_card(bac.Rules().with_banker(3, 8, draws=True))
    assert ["3", *["Draw"] * 9, "stand", "Draw"] in rows(standard)
    assert "On 3, Banker draws unless Player's third card is worth 8." in unescape(standard)
    assert ["3", *["Draw"] * 11] in rows(changed)
    assert "On 0–3, Banker draws whatever" in changed


def test_the_card_follows_the_options(tmp_path):
    main(["printables", str(tmp_path), "--decks=1", "--rules=ez"])
    card = (tmp_path / "rule-card.html").read_text("utf-8")
    assert "1 deck," in card and "three-card 7" in card and "commission" not in card


def test_the_sheet_typed_up_is_a_record_with_no_fault(tmp_path):
    headings, *examples = rows(record_sheet(bac.Rules()))[:4]
    lines = [headings, *([str(number), *row[1:]] for number, row in enumerate(examples, 1))]
    path = tmp_path / "typed.csv"
    path.write_text("\n".join(map(",".join, lines)))
    assert headings == ["Round", "Player", "Banker", "Winner"]
    assert list(bac.read_history(path).winner) == ["player", "banker", "tie"]
    assert bac.audit(path).empty


@pytest.mark.parametrize(("decks", "words"), [("6", "the cards back"), ("inf", "each card back")])
def test_the_sheet_deals_from_the_same_shoe_as_the_card(tmp_path, decks, words):
    main(["printables", str(tmp_path), f"--decks={decks}"])
    sheet = (tmp_path / "record-sheet.html").read_text("utf-8")
    assert words in sheet and sheet.count(" back and shuffle") == 1
