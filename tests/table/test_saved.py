import json
import math
import os
from fractions import Fraction
from pathlib import Path

import pytest

import baccarat_edu as bac
from baccarat_edu.table import saved
from baccarat_edu.table.table import state_of

KEPT = Path(__file__).parent / "saved"


def play(table, rounds):
    for _ in range(rounds):
        table.bet("banker", "0.10", sector=3)
        table.deal()
    return table


@pytest.fixture
def path(tmp_path):
    play(bac.Table(seed=1, rules=bac.Rules(decks=1, cut_card=14)), 3).save(tmp_path / "t.json")
    return tmp_path / "t.json"


@pytest.mark.parametrize(
    "rules",
    [
        None,
        bac.Rules(decks=2, cut_card=20, naturals=[9], ranks="A 2 3 9 K", tie_returns_stake=False),
        bac.Rules(decks=math.inf, banker_commission="1/30"),
        bac.Rules.named("six-pays-half").replace(decks=1, cut_card=14).with_player(5, draws=False),
    ],
)
def test_a_loaded_table_goes_on_where_it_stopped(tmp_path, rules):
    table = play(bac.Table(rules=rules), 12)
    table.bet("tie", 1, sector=3)
    table.save(tmp_path / "monday.json")
    loaded = bac.Table.load(tmp_path / "monday.json")
    assert (loaded.rules, loaded.bets) == (table.rules, {"tie": 1})
    assert play(loaded, 12).history().equals(play(table, 12).history())


def test_a_file_of_every_version_is_kept():
    kept = [json.loads(each.read_bytes())["version"] for each in KEPT.glob("*.json")]
    assert sorted(kept) == list(range(1, saved.FORMAT.version + 1))


def test_version_1_opens_whole():
    table = bac.Table.load(KEPT / "version-1.json")
    assert table.rules == bac.Rules.named("ez").replace(
        decks=1, cut_card=14, tie_pays=9
    ).with_banker(3, 8, draws=True)
    assert repr(table).splitlines() == [
        "Table (White, high bets: 0.50 to 20.00), 9 rounds dealt, under changed rules",
        "Zoë: balance 50.00, betting banker 1.50",
        "李明: balance 405.00, betting dragon-7 0.50, tie 1.00",
    ]
    assert repr(table.deal().cards) == "8♣ 10♣ 8♦ 5♥ 8♠"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_reads_the_same(path, encoding):
    text = path.read_text("utf-8")
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert saved.dumps(state_of(bac.Table.load(path))) == text


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda file: file.update(version=saved.FORMAT.version + 1), "newer"),
        (lambda file: file.update(format="other"), "does not have the format"),
        (lambda file: file.pop("shoe"), "'shoe' is missing"),
        (lambda file: file["rules"].pop("tie_pays"), "'tie_pays' is missing"),
        (lambda file: file.update(rounds=[7]), "wrong form"),
        (lambda file: file["rounds"].pop(), "does not follow"),
        (lambda file: file["rounds"][1]["bets"][0].update(gain="9"), "Round 2"),
        (lambda file: file["shoe"].update(order="K♠"), "whole decks"),
        (lambda file: file.update(seed=None), "no seed"),
        (lambda file: file.update(rounds=""), "not a list"),
        (lambda file: file["bettors"].extend(file["bettors"]), "one name"),
        (lambda file: file["bettors"][0].update(bought_in="0"), "above zero"),
        (lambda file: file["bettors"][0].update(balance="lots"), "not an amount"),
        (lambda file: file["rounds"][0].update(cards="9♠ 9♥ K♠ K♥ 2♠"), "more cards"),
        (lambda file: file["rounds"][0].update(balances=[]), "one balance for each"),
        (lambda file: file["rules"].update(decks=10**9), "decks"),
    ],
)
def test_a_damaged_or_newer_file_is_an_error(path, damage, cause):
    file = json.loads(path.read_bytes())
    damage(file)
    path.write_text(json.dumps(file))
    with pytest.raises(bac.BaccaratError, match=cause):
        bac.Table.load(path)


@pytest.mark.parametrize("start", [b"PK\x03\x04", b"\x89PNG\r\n", b"\xff\xfe{"])
def test_a_workbook_or_other_bytes_get_advice_about_saved_tables(path, start):
    path.write_bytes(start + bytes(range(256)))
    with pytest.raises(bac.BaccaratError, match=r"Table\.save or Download table\.$"):
        bac.Table.load(path)


def test_a_cut_missing_or_huge_file_is_an_error(path):
    path.write_bytes(path.read_bytes()[:300])
    with pytest.raises(bac.BaccaratError, match="damaged"):
        bac.Table.load(path)
    os.truncate(path, saved.MAX_BYTES + 1)
    with pytest.raises(bac.BaccaratError, match="limit of 200 MB"):
        bac.Table.load(path)
    path.unlink()
    with pytest.raises(bac.BaccaratError, match="Cannot open"):
        bac.Table.load(path)


def test_a_table_that_could_not_be_loaded_again_is_not_saved(path, monkeypatch):
    before, table = path.read_bytes(), play(bac.Table.load(path), 1)
    monkeypatch.setattr(saved, "MAX_BYTES", len(before))
    with pytest.raises(bac.BaccaratError, match=r"table\.export"):
        table.save(path)
    assert path.read_bytes() == before


def test_an_endless_shoe_is_saved_as_valid_json(tmp_path):
    bac.Table(rules=bac.Rules(decks=math.inf), seed=1).save(tmp_path / "t.json")
    assert json.loads((tmp_path / "t.json").read_bytes())["rules"]["decks"] == "endless"


def test_a_bet_of_ones_own_with_a_built_in_gain_keeps_its_name(tmp_path):
    mine = bac.Bet("mine", bac.Bet.named("panda-8").gain)
    bac.Table(side_bets=[mine], seed=1).save(tmp_path / "t.json")
    assert bac.Table.load(tmp_path / "t.json", bets=[mine]).side_bets == ("mine",)


def test_a_failed_save_leaves_the_older_file_whole(path, monkeypatch):
    def disk_full(_descriptor):
        raise OSError(28, "No space left on device")

    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(bac.BaccaratError, match="No space"):
        bac.Table.load(path).save(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


@pytest.mark.parametrize(
    ("write", "name"), [(bac.Table.save, "t.json"), (bac.Table.export, "t.csv")]
)
def test_only_an_earlier_state_of_the_same_table_is_replaced(tmp_path, write, name):
    def played(rounds, seed=1, stake=1):
        table = bac.Table(seed=seed)
        for _ in range(rounds):
            table.bet("banker", stake)
            table.deal()
        return table

    path = tmp_path / name
    for rounds in (0, 2, 2, 3):
        write(played(rounds), path)
    kept = path.read_bytes()
    for other in (played(2), played(5, seed=2), played(5, stake=2)):
        with pytest.raises(bac.BaccaratError, match="left as it is"):
            write(other, path)
    assert path.read_bytes() == kept
    path.write_bytes(kept.replace(b"\r\n", b",my note\r\n", 2) + b"notes")
    with pytest.raises(bac.BaccaratError, match="left as it is"):
        write(played(4), path)


@pytest.mark.parametrize(
    "options",
    [{"bettors": ["Ada", "Ben"]}, {"rules": "ez"}, {"bankroll": 5000}, {"side_bets": ["big"]}],
)
def test_another_table_with_the_same_seed_is_not_replaced(tmp_path, options):
    bac.Table(seed=1, **options).save(tmp_path / "table.json")
    with pytest.raises(bac.BaccaratError, match="left as it is"):
        bac.Table(seed=1).save(tmp_path / "table.json")


@pytest.mark.parametrize("beside", ['"format"', '"bankroll"', '"position"', '"pays"', '"decks"'])
def test_a_saved_table_with_an_added_note_is_not_replaced(tmp_path, beside):
    table, path = bac.Table(seed=1, side_bets=["big"]), tmp_path / "table.json"
    table.save(path)
    path.write_text(path.read_text().replace(beside, f'"notes": "Monday", {beside}', 1))
    with pytest.raises(bac.BaccaratError, match="left as it is"):
        table.save(path)


def test_a_table_of_version_1_is_saved_over_its_own_file(tmp_path):
    path = tmp_path / "table.json"
    path.write_bytes((KEPT / "version-1.json").read_bytes())
    bac.Table.load(path).save(path)
    assert json.loads(path.read_bytes())["version"] == 2


def test_a_fresh_start_from_a_very_long_balance_opens(tmp_path):
    table = bac.Table(seed=1)
    table.bet("banker", Fraction(10**59 + 1, 10**59 - 1))
    table.deal("9 2 K K")
    table.start_again()
    table.save(tmp_path / "table.json")
    assert bac.Table.load(tmp_path / "table.json").balance == table.balance
