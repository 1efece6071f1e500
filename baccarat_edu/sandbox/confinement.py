"""Keeping a notebook in its scratch folder: Landlock on Linux, sandbox-exec on macOS."""

import json
import shutil
import site
import sys
from collections.abc import Iterable
from pathlib import Path

from ..course.lessons import CHECKS, INSTALLED, PACKAGE
from ..game.errors import BaccaratError

# Programs, libraries and their tables. None holds anyone's documents.
_SYSTEM = """
/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/libexec /usr/local/lib /usr/share /nix/store
/etc/fonts /etc/ld.so.cache /etc/localtime /etc/mime.types /etc/apache2/mime.types
/dev/random /dev/urandom /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu
/System/Library /System/Volumes/Preboot /Library/Fonts /private/var/db/dyld
/opt/homebrew/Cellar /opt/homebrew/lib /opt/homebrew/opt /usr/local/Cellar /usr/local/opt
"""


def readable() -> list[Path]:
    """The Python installation. Not all of a prefix, which may be the instructor's own folder."""
    parts = ("bin", "lib", "lib64", "share", "pyvenv.cfg", "Python", "Resources")
    python = [f"{prefix}/{part}" for prefix in (sys.prefix, sys.base_prefix) for part in parts]
    paths = [*python, *_SYSTEM.split(), *site.getsitepackages(), site.getusersitepackages()]
    paths.append(str(INSTALLED / CHECKS))  # for bac.check
    return sorted({PACKAGE, *(Path(each).resolve() for each in paths if Path(each).exists())})


def check_sandbox(private: Iterable[Path]) -> None:
    """Stop unless notebooks can be contained here, and kept from these files and folders."""
    if not _is_available():
        raise BaccaratError(
            "This computer has no sandbox (Landlock on Linux, sandbox-exec on macOS), so a "
            "notebook could read and change your files. Nothing was run. Grade in a container, as "
            "'Containing students' code' in docs/homework.md shows, and add --no-sandbox there."
        )
    for path in private:
        if folder := next(filter(path.resolve().is_relative_to, readable()), None):
            raise BaccaratError(f"Notebooks may read {folder}, so move {path} out of it.")


def _is_available() -> bool:
    if sys.platform != "linux":
        return sys.platform == "darwin" and shutil.which("sandbox-exec") is not None
    import py_landlock

    try:
        return bool(py_landlock.get_abi_version())
    except (py_landlock.LandlockError, OSError):
        return False


def command_prefix(scratch: Path) -> list[str]:
    """On macOS, the start of a command that runs in the sandbox."""
    if sys.platform != "darwin":
        return []

    def listed(kind: str, *paths: object) -> str:
        return " ".join(f"({kind} {json.dumps(str(path), ensure_ascii=False)})" for path in paths)

    profile = f"""(version 1) (allow default) (deny network* file-write* file-read-data)
        (allow file-read-data {listed("subpath", *readable())})
        (allow file-read-data {listed("literal", "/", PACKAGE.parent)})
        (allow file-read-data file-write* {listed("subpath", scratch.resolve(), "/dev/null")})"""
    return ["sandbox-exec", "-p", profile]


def enter(scratch: Path, paths: Iterable[str]) -> None:
    """On Linux, confine this thread and all that it starts to reading `paths`, and its scratch."""
    if sys.platform == "linux":
        from py_landlock import AccessFs, Landlock

        rules = Landlock(strict=False)  # an older kernel cannot also block TCP and signals
        for path in paths:
            listing = AccessFs.READ_DIR if Path(path).is_dir() else AccessFs(0)
            rules.add_path_rule(path, access=AccessFs.READ_FILE | AccessFs.EXECUTE | listing)
        rules.add_path_rule("/dev/null", access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
        rules.add_path_rule(scratch, access=~(AccessFs.MAKE_BLOCK | AccessFs.MAKE_CHAR))
        rules.apply()
