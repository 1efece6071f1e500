"""Every file in a folder or a zip, and in the zips among them. Nothing is written to the disk."""

import io
import os
import re
import zipfile
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from ..game.errors import BaccaratError

MAX_FILES = 20_000
MAX_FILE_BYTES = 50 * 2**20
MAX_UNPACKED_BYTES = 2 * 2**30
MAX_DEPTH = 3  # a zip in a zip in a zip

_JUNK = re.compile(r"\..*/|__macosx/|\._.*|\.ds_store|thumbs\.db|desktop\.ini", re.IGNORECASE)
_UTF8_NAME = 0x800

# A file's path, its bytes, and why they could not be read.
Found = tuple[PurePosixPath, bytes, str]


def read_all_files(source: Path, leave_out: Collection[Path] = ()) -> Iterator[Found]:
    """Each file's path and content. A zip counts as a folder."""
    walk = _Walk()
    if not source.is_dir():
        for found in walk.file(PurePosixPath(), partial(io.FileIO, source), 0):
            if not found[0].parts:
                why = found[2] or "Check the name. Put a single notebook in a folder of its own."
                raise BaccaratError(f"{source} is not a folder of submissions or a zip. {why}")
            yield found
        return
    for path in files_under(source, leave_out):
        if path.is_file() or not path.exists():  # a broken link is named, and a pipe would hang
            name = PurePosixPath(path.relative_to(source).as_posix())
            yield from walk.file(name, partial(io.FileIO, path), 0)


def files_under(source: Path, leave_out: Collection[Path] = ()) -> list[Path]:
    """A folder's files, without hidden folders and what operating systems leave about."""
    unwanted, paths = set(map(os.path.realpath, leave_out)), []

    def wanted(path: Path, end: str = "") -> bool:
        return not _JUNK.fullmatch(path.name + end) and os.path.realpath(path) not in unwanted

    def stop(error: OSError) -> None:
        fix = "Check its permissions, or move it away."
        raise BaccaratError(f"Cannot open the folder {error.filename}: {error.strerror}. {fix}")

    for parent, folders, names in os.walk(source, onerror=stop):
        folders[:] = [name for name in folders if wanted(Path(parent, name), "/")]
        paths += [path for name in names if wanted(path := Path(parent, name))]
        if len(paths) > MAX_FILES:
            raise BaccaratError(
                f"{source} holds more than the limit of {MAX_FILES:,} files. Name a folder that "
                "holds only the files to read."
            )
    return sorted(paths)


@dataclass
class _Walk:
    """Counts what all the zips hold, so that zips inside zips cannot multiply the limits."""

    files: int = 0
    size: int = 0

    def file(
        self, name: PurePosixPath, opened: Callable[[], IO[bytes]], depth: int
    ) -> Iterator[Found]:
        try:
            with opened() as file:
                is_zip = file.read(2) == b"PK"
                file.seek(0)
                data = b"" if is_zip and not depth else file.read(MAX_FILE_BYTES + 1)
                if len(data) > MAX_FILE_BYTES:
                    yield name, b"", f"It is over the limit of {MAX_FILE_BYTES >> 20} MB."
                elif is_zip:
                    yield from self._zip(name, io.BytesIO(data) if depth else file, depth + 1)
                else:
                    yield name, data, ""
        except Exception as error:  # zipfile lets out whatever its decompressors raise
            cause = getattr(error, "strerror", None) or "it is damaged, or has a password"
            yield name, b"", f"It cannot be opened: {cause}."

    def _zip(self, name: PurePosixPath, file: IO[bytes], depth: int) -> Iterator[Found]:
        archive = zipfile.ZipFile(file)
        inside = [(path, each) for each in archive.infolist() if (path := _path(each))]
        files, size = self.files + len(inside), self.size + sum(e.file_size for _, e in inside)
        if not inside or {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            yield name, b"", "It is an empty zip or an office document."
        elif files > MAX_FILES or size > MAX_UNPACKED_BYTES or depth > MAX_DEPTH:
            limit = f"{MAX_FILES:,} files, {MAX_UNPACKED_BYTES >> 30} GB, {MAX_DEPTH} deep"
            yield name, b"", f"It passes the limit for all zips together: {limit}."
        else:
            self.files, self.size = files, size
            for path, each in sorted(inside, key=lambda pair: pair[0]):
                yield from self.file(name / path, partial(archive.open, each), depth)


def _path(member: zipfile.ZipInfo) -> PurePosixPath | None:
    name = member.filename.replace("\\", "/")
    if not member.flag_bits & _UTF8_NAME:  # macOS writes UTF-8 and does not say so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    parts = [part for part in re.findall(r"[^/]+/?", name) if part not in ("./", "../")]
    unwanted = not parts or name.endswith("/") or any(map(_JUNK.fullmatch, parts))
    return None if unwanted else PurePosixPath(*parts)
