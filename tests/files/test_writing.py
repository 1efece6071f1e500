"""Writing goes where it was told to, and harms nothing else."""

from baccarat_edu.files.own_files import OwnFiles, checksum
from baccarat_edu.files.writing import write_atomically


def test_a_name_may_begin_with_a_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_atomically("~draft.json", "{}")
    assert (tmp_path / "~draft.json").read_text() == "{}"


def test_a_private_file_stays_private_when_it_is_written_again(tmp_path):
    (tmp_path / "marks.json").touch(mode=0o600)
    write_atomically(tmp_path / "marks.json", "{}")
    assert (tmp_path / "marks.json").stat().st_mode & 0o777 == 0o600


def test_an_edited_record_removes_nothing_outside_its_folder(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    own = OwnFiles(tmp_path / "site", "export")
    own.write({"index.html": b"ours"})
    own.written["../notes.txt"] = [checksum(b"mine")]
    assert own.remove_others([]) == ["index.html"]
    assert (tmp_path / "notes.txt").exists()
