"""Finding a file's owner: the uploader, else the id that names it, else the id inside."""

import re
from collections import defaultdict
from pathlib import PurePath

from ..game.errors import BaccaratError
from .folder import Homework
from .roster import normalize_id, normalize_name

_CANVAS = re.compile(r"([^_\sA-Z]*)_(LATE_|late_)?(\d+)_(\d+(?=_)|text|link).*")
_MOODLE = re.compile(r"(.+?)_(\d+)_assignsubmission_.*")
_BLACKBOARD = re.compile(r"(.+_.+)_attempt_\d{4}(-\d\d){5}.*")
_BRIGHTSPACE = re.compile(r"\d+-\d+ - (.+?) - .*\d.*")
_EXTENSION = re.compile(r"\.(ipynb(\.\w+)?|zip|pdf|html?|py|json|txt|docx?)$")


def is_late(path: PurePath) -> bool:
    return any(found and found[2] for found in map(_CANVAS.fullmatch, path.parts))


class Owners:
    """Matches files to the students of one homework."""

    def __init__(self, homework: Homework) -> None:
        self._students = homework.students
        self._ids = {normalize_id(student.id): student.id for student in homework.students}
        self._aliases: dict[str, set[str]] = defaultdict(set)
        self._names: dict[str, set[str]] = defaultdict(set)
        for student in homework.students:
            for alias in (normalize_name(student.id), *student.aliases):
                self._aliases[alias].add(student.id)
            for name in (normalize_name(student.id), *student.names):
                self._names[name].add(student.id)

    def of(self, path: PurePath, made_for: str | None) -> tuple[str | None, str]:
        """A student's id, or None and the reason."""
        parts = list(map(normalize_id, path.parts))
        named = self._with_id(*(p if p in self._ids else _EXTENSION.sub("", p) for p in parts))
        inside = self._with_id(made_for or "")
        matches = (self._uploader(part, inside) for part in path.parts)
        uploaders = [found for found in matches if found is not None]
        if uploaders and not uploaders[0]:
            return None, "Its uploader is not on the roster."
        fitting = uploaders[0] if uploaders else named or inside
        # A later rule may choose only between uploaders who share a name.
        for chosen in (fitting, fitting & named, fitting & inside) if uploaders else (fitting,):
            if len(chosen) == 1:
                return min(chosen), ""
        if fitting:
            return None, f"It could be from {' or '.join(sorted(fitting))}."
        return None, "It has no student's id, as its name or inside."

    def agree(self, path: PurePath, made_for: str | None) -> bool:
        """Whether a file's name alone gives the student whose id is inside."""
        return self.of(path, None)[0] in self._with_id(made_for or "")

    def _uploader(self, part: str, inside: set[str]) -> set[str] | None:
        """The students who match the uploader in a file's name. None if it names no uploader."""
        if self._with_id(part):
            return None
        if found := _MOODLE.fullmatch(part):
            return self._aliases[f"participant{found[2]}"] or self._uploaded_by(found[1], part)
        if found := _BLACKBOARD.fullmatch(part):  # the title before the username may have a _ too
            endings = [found[1].split("_", n)[-1] for n in range(1, found[1].count("_") + 1)]
            users = (self._with_id(each) or self._aliases[normalize_name(each)] for each in endings)
            return next(filter(None, users), set())
        if found := _BRIGHTSPACE.fullmatch(part):  # its numbers are in no export
            return self._uploaded_by(found[1], part)
        if found := _CANVAS.fullmatch(part):
            name, late, user, upload = found.groups()
            # Canvas's upload numbers are long, so homework_1_2_final is not one of its names.
            if (named := self._names[normalize_name(name)]) or late or len(upload) > 2:
                return self._canvas_user(user, named, inside)
        return None

    def _canvas_user(self, number: str, named: set[str], inside: set[str]) -> set[str]:
        if by_number := {each.id for each in self._students if each.canvas_id == number}:
            return by_number
        # The roster may not be Canvas's own, so its name or else the id inside must agree too.
        numbered = self._with_id(number) or self._aliases[number]
        nameless = {each.id for each in self._students if not each.names}
        fitting = numbered & (named or inside | nameless) if numbered else named
        return fitting - {each.id for each in self._students if each.canvas_id}

    def _uploaded_by(self, name: str, file: str) -> set[str]:
        found = self._names[normalize_name(name)]
        if not found and not any(student.names for student in self._students):
            raise BaccaratError(
                f"{file!r} gives its uploader's name, and no names were found in the roster. Run "
                "the same `baccarat-edu homework` command again, and add --name-columns with "
                "their headings, such as --name-columns Vorname,Nachname. Then grade."
            )
        return found

    def _with_id(self, *names: str) -> set[str]:
        return {self._ids[name] for name in map(normalize_id, names) if name in self._ids}
