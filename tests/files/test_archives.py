"""Folders and zips are read whole, within limits, and nothing is unpacked onto the disk."""

import pytest

from baccarat_edu import BaccaratError, read_history
from baccarat_edu.files import archives
from tests.files.failures import unreadable
from tests.homework.classroom import zipped


def found(path):
    return {str(name): fault or data for name, data, fault in archives.read_all_files(path)}


def test_a_zip_reads_like_a_folder_and_stays_inside_it(tmp_path):
    names = ["../up", "/root", "a\\b", "__MACOSX/x", "a/._b", "a/.git/c", "empty/", "zoë"]
    path = tmp_path / "all.zip"
    path.write_bytes(zipped(dict.fromkeys(names, "1") | {"own.zip": zipped({"hw": "2"})}))
    assert found(path) == {"a/b": b"1", "own.zip/hw": b"2", "root": b"1", "up": b"1", "zoë": b"1"}
    assert found(tmp_path)["all.zip/own.zip/hw"] == b"2"
    assert list(tmp_path.iterdir()) == [path]
    assert not (tmp_path.parent / "up").exists()


def test_a_name_in_utf_8_without_its_flag_is_read(tmp_path):
    (tmp_path / "mac.zip").write_bytes(zipped({"zoXX": "1"}).replace(b"zoXX", "zoë".encode()))
    assert list(found(tmp_path / "mac.zip")) == ["zoë"]


@pytest.mark.parametrize(
    ("limit", "data", "fault"),
    [
        ("", zipped({"hw": "1"})[:-9], "damaged"),
        ("", zipped({}), "empty zip"),
        ("", zipped({"[Content_Types].xml": "1"}), "office document"),
        ("", zipped({"a": zipped({"b": zipped({"c": zipped({"d": "1"})})})}), "passes the limit"),
        ("MAX_FILES", zipped(dict.fromkeys("abcdef", "1")), "passes the limit"),
        ("MAX_UNPACKED_BYTES", zipped({"hw": "123456"}), "passes the limit"),
        ("MAX_FILE_BYTES", zipped({"hw": "123456"}), "over the limit"),
        ("MAX_FILE_BYTES", b"123456", "over the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_costs_only_itself(tmp_path, monkeypatch, limit, data, fault):
    if limit:
        monkeypatch.setattr(archives, limit, 5)
    (tmp_path / "bad.zip").write_bytes(data)
    (tmp_path / "good.zip").write_bytes(zipped({"hw": "1"}))
    bad, good = found(tmp_path).values()
    assert fault in bad
    assert good == b"1"


@pytest.mark.parametrize(
    "data", [None, b"text", zipped({"hw": "1"})[:-9]], ids=["none", "text", "cut"]
)
def test_what_is_no_folder_and_no_zip_is_an_error(tmp_path, data):
    if data:
        (tmp_path / "all.zip").write_bytes(data)
    with pytest.raises(BaccaratError, match="not a folder of submissions or a zip"):
        found(tmp_path / "all.zip")


def test_a_folder_with_too_many_files_is_an_error(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILES", 2)
    for name in "ab":
        (tmp_path / name).touch()
    assert len(found(tmp_path)) == 2
    (tmp_path / "c").touch()
    with pytest.raises(BaccaratError, match="limit of 2 files"):
        found(tmp_path)


@pytest.mark.parametrize("read", [found, read_history])
def test_a_folder_that_cannot_be_listed_is_an_error_unless_it_is_hidden(read, tmp_path):
    for name in ("monday", "tuesday", ".Trash"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "rounds.txt").write_text("B")
    with unreadable(".Trash"):
        assert len(read(tmp_path)) == 2
    with unreadable("tuesday"), pytest.raises(BaccaratError, match="tuesday: Permission denied"):
        read(tmp_path)


def test_a_broken_link_is_named(tmp_path):
    (tmp_path / "ada.ipynb").symlink_to("gone")
    assert found(tmp_path) == {"ada.ipynb": "It cannot be opened: No such file or directory."}
