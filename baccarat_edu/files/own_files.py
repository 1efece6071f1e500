"""Telling the files that a command wrote from those that a person has written or changed."""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from textwrap import shorten

from ..game.errors import BaccaratError, counted
from .stored import WRONG_SHAPE, Format
from .writing import write_atomically

_RECORD = Format("baccarat-edu files", 1, "Delete it.")


class OwnFiles:
    """A folder, with the checksums of what one command wrote to it, the latest last."""

    def __init__(self, folder: Path, command: str) -> None:
        self.folder, self.record = folder, folder / f".baccarat-edu-{command}.json"
        self.written: dict[str, list[str]] = {}
        if self.record.is_file():
            with _RECORD.read(self.record.read_bytes(), self.record) as stored:
                self.written = dict(stored["files"])

    def may_replace(self, name: str, content: bytes = b"") -> bool:
        """Whether writing `content` under this name would lose nothing of anyone's."""
        ours = {checksum(b""), checksum(content), *self.written.get(name, [])}
        return not (self.folder / name).exists() or self._checksum_of(name) in ours

    def last_wrote(self, name: str, content: bytes) -> bool:
        return self.written.get(name, [])[-1:] == [checksum(content)]

    def write(self, files: Mapping[str, bytes]) -> list[str]:
        """Write all files, or none if one would replace someone's work. Return the ones written."""
        if changed := [name for name in files if not self.may_replace(name, files[name])]:
            raise BaccaratError(
                f"{self.folder / changed[0]} was written or changed by someone, so nothing was "
                "written. Move it away, or name another folder."
            )
        try:
            for name in [self.record.name, *files]:
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        except (FileExistsError, NotADirectoryError):
            raise BaccaratError(
                f"{self.folder} cannot be used, because a file is in the way. Name another folder."
            ) from None
        sums = {name: checksum(content) for name, content in files.items()}
        new = [name for name in files if self._checksum_of(name) != sums[name]]
        # If writing stops midway, each file must be known as ours, but not yet as the latest.
        self._save({name: [sums[name], *self.written.get(name, [])] for name in new})
        try:
            for name in new:
                write_atomically(self.folder / name, files[name])
        finally:
            done = [name for name in files if self._checksum_of(name) == sums[name]]
            earlier = {name: set(self.written.get(name, [])) - {sums[name]} for name in done}
            self._save({name: [*sorted(earlier[name]), sums[name]] for name in done})
        return new

    def replace(self, files: Mapping[str, bytes]) -> list[str]:
        """Write the files, after moving anyone's work to replaced/. Return a note if any moved."""
        changed = [name for name in files if not self.may_replace(name, files[name])]
        kept = self.folder / "replaced"
        for name in changed:
            move_aside(self.folder / name, kept)
        self.write(files)
        if not changed:
            return []
        what = f"{counted(len(changed), 'file')} that you may have changed"
        return [f"Moved {what} to {kept}: {shorten(', '.join(changed), 200, placeholder=' ...')}"]

    def remove_others(self, wanted: Collection[str]) -> list[str]:
        """Remove the other files that this command wrote, unless someone has changed them."""
        others = [name for name in self.written if name not in wanted and ".." not in name]
        removed = [name for name in others if self._checksum_of(name) in self.written[name]]
        for name in removed:
            (self.folder / name).unlink()
        return removed

    def _save(self, sums: Mapping[str, list[str]]) -> None:
        if (written := {**self.written, **sums}) != self.written:
            _RECORD.save(self.record, {"files": written})
            self.written = written

    def _checksum_of(self, name: str) -> str | None:
        path = self.folder / name
        return checksum(path.read_bytes()) if path.is_file() else None


def move_aside(path: Path, folder: Path) -> None:
    """Move a file into `folder`, under a name that no other content has."""
    folder.mkdir(exist_ok=True)
    path.replace(folder / f"{path.stem}-{checksum(path.read_bytes())[:6]}{path.suffix}")


def checksum(content: bytes) -> str:
    """Git may change line endings, and Jupyter a notebook's metadata. Neither is anyone's work."""
    with suppress(*WRONG_SHAPE):
        cells = json.loads(content)["cells"]
        held = [["".join(c["source"]), c.get("attachments") or c.get("outputs")] for c in cells]
        content = json.dumps(held).encode()
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:20]
