"""A student's own folder of lessons. A correction reaches it, and no work is ever replaced."""

import json
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from ..files.own_files import OwnFiles
from ..game.errors import BaccaratError
from .choice import load_choice, save_choice
from .lessons import LESSON_NAMES, course_folder, edition, is_worked, lessons, python_files

# Releases before 0.3 left no record in the folder. These are the checksums of their lessons.
_EARLIER_EDITIONS = Path(__file__).with_name("earlier_editions.json")


def copy_lessons(
    folder: Path, solutions: bool = False, numbers: Sequence[int] | None = None
) -> list[str]:
    """Bring `folder` up to date, and say what was done. The folder remembers a choice."""
    if reason := why_not_to_copy(folder, solutions):
        raise BaccaratError(f"{reason} Name another folder.")
    notebooks = edition(lessons(solutions), load_choice(folder) if numbers is None else numbers)
    wanted = notebooks | python_files(course_folder())
    own = OwnFiles(folder, "lessons")
    there = {name for name in wanted if (folder / name).exists()}
    own.written = own.written or (json.loads(_EARLIER_EDITIONS.read_bytes()) if there else {})
    targets = {name: _target_for(own, name, content) for name, content in wanted.items()}
    files = {
        target: wanted[name]
        for name, target in targets.items()
        if own.may_replace(target, wanted[name])
    }
    new = own.write(files)
    kept = {*wanted, *targets.values()}
    left = [name for name in own.written if name not in kept and not own.may_replace(name)]
    if left:  # that work may need checks and helpers that the course no longer has
        kept |= {name for name in own.written if name.endswith(".py")}
    removed = own.remove_others(kept)
    if numbers is not None:
        save_choice(folder, numbers)
    if not there:
        return [f"Copied {len(notebooks)} lessons to {folder.resolve()}."]
    changes = {
        "Added": [name for name in new if name in wanted and name not in there],
        "Updated": [name for name in new if name in there],
        "Removed, as nobody had changed them": removed,
        "Left, as they hold work": left,
    }
    said = [f"{what}: {', '.join(names)}." for what, names in changes.items() if names]
    said += [
        f"You have changed {name}, so it stays. Its new edition is beside it: {target}."
        for name, target in targets.items()
        if target != name and target in new
    ]
    return [*said, f"{folder.resolve()} is up to date. No work was changed."]


def why_not_to_copy(folder: Path, solutions: bool = False) -> str:
    """Nothing is copied into the course, or into a folder of the other edition."""
    if folder.resolve().is_relative_to(course_folder()):
        return f"{folder.resolve()} is part of the course, so nothing was copied."
    found, names = sorted(folder.glob(LESSON_NAMES)), {each.name for each in lessons()}
    worked = list(map(is_worked, [each for each in found if each.name in names] or found))
    # A start page may have nothing to work, and a student may be handed one worked lesson.
    if worked and (not any(worked) if solutions else worked[0]):
        held = "unworked" if solutions else "worked"
        return f"{folder.resolve()} holds {held} lessons, so nothing was copied."
    return ""


def _target_for(own: OwnFiles, name: str, content: bytes) -> str:
    """Where to write a file: under `name` or, if that has work on an older edition, beside it."""
    stem, suffix = name.rsplit(".", 1)
    target, beside = name, (f"{stem}-new-edition-{number}.{suffix}" for number in count(1))
    while not (own.may_replace(target, content) or own.last_wrote(target, content)):
        target = next(beside)
    return target
