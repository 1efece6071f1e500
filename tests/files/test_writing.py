"""Names of files, as people type them."""

from baccarat_edu.files.writing import write_atomically


def test_a_name_may_begin_with_a_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_atomically("~draft.json", "{}")
    assert (tmp_path / "~draft.json").read_text() == "{}"
