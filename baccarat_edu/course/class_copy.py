"""A repository for students, made from a list of what they need."""

import glob
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from ..files.own_files import OwnFiles
from ..game.errors import BaccaratError
from .choice import load_choice, save_choice
from .lessons import CHECKS, LESSON_NAMES, edition, is_worked, python_files, title

_BINDER = ("postBuild", "requirements.txt", "runtime.txt", "workspace.json")
_FILES = ("LICENSE", "pyproject.toml", *(f"binder/{name}" for name in _BINDER))
_PACKAGE_FILE = re.compile(r"\.(pyi?|typed|js|css|html|j2|json|md|txt|mplstyle)")
_TEMPLATES = Path(__file__).with_name("templates")


def write_class_copy(repository: Path, folder: Path, numbers: Sequence[int] | None) -> list[str]:
    """Make the copy, or bring an earlier one up to date. Say what was done."""
    originals = sorted((repository / "notebooks").glob(LESSON_NAMES))
    if not originals or not (repository / "pyproject.toml").is_file():
        raise BaccaratError(
            f"class-copy copies the kit's repository, and {repository} is not one. "
            "Run it in the folder that holds pyproject.toml and notebooks/."
        )
    own = OwnFiles(folder, "class-copy")
    if folder.resolve().is_relative_to(repository.resolve()):
        raise BaccaratError(f"{folder} is inside the repository. Name one such as ../class.")
    if not own.written and any(path.name != ".git" for path in folder.glob("*")):
        raise BaccaratError(
            f"{folder} is not empty, and has no record of an earlier copy, so nothing was written. "
            "Name a new folder, or move away everything but its .git. Give any --only again."
        )
    if worked := next(filter(is_worked, folder.glob(f"notebooks/{LESSON_NAMES}")), None):
        raise BaccaratError(f"{worked} is a worked lesson, with its answers. Move it away first.")
    notebooks = edition(originals, load_choice(folder) if numbers is None else numbers)
    wanted = _needed(repository, notebooks)
    edited = [name for name in wanted if not own.may_replace(name, wanted[name])]
    own.write({name: content for name, content in wanted.items() if name not in edited})
    own.remove_others(wanted)
    shutil.copymode(repository / "binder/postBuild", folder / "binder/postBuild")
    if numbers is not None:
        save_choice(folder, numbers)
    edited += [name for name in own.written if name not in wanted and (folder / name).exists()]
    return [
        f"Wrote the kit to {folder.resolve()}, with {len(notebooks)} lessons unworked.",
        *(
            f"Left {name} as you changed it. To undo that, delete it and copy again."
            for name in edited
        ),
    ]


def _needed(repository: Path, notebooks: dict[str, bytes]) -> dict[str, bytes]:
    paths = [repository / name for name in _FILES]
    package = sorted(repository.glob("baccarat_edu/**/*"))
    paths += [path for path in package if _PACKAGE_FILE.fullmatch(path.suffix)]
    files = {path.relative_to(repository).as_posix(): path.read_bytes() for path in paths}
    files = {
        name: content
        for name, content in files.items()
        if "/." not in name and not re.search(rb"(?m)^QUESTIONS\b", content)
    }
    course = notebooks | python_files(repository / "notebooks")
    files |= {f"notebooks/{name}": content for name, content in course.items()}
    links = [
        f"- [{title(repository / 'notebooks' / name)}](notebooks/{name})\n" for name in notebooks
    ]
    files["README.md"] = (_TEMPLATES / "class-readme.md").read_bytes() + "".join(links).encode()
    files[".gitignore"] = (_TEMPLATES / "class-gitignore.txt").read_bytes() + _allow_in_git(_FILES)
    # This list is apart, so that it stays up to date if the instructor edits the other.
    files["notebooks/.gitignore"] = b"*\n" + _allow_in_git([".gitignore", CHECKS, *course])
    return files


def _allow_in_git(names: Sequence[str]) -> bytes:
    return "".join(f"!/{glob.escape(name)}\n" for name in names).encode()
