"""The JSON files that the kit stores. Each names its format and its version."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from ..game.errors import BaccaratError
from .writing import write_atomically

# What JSON of the wrong shape raises, when code reads it as if it were right.
WRONG_SHAPE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


class Format(NamedTuple):
    """A kind of file, its latest version, and what to do when one is damaged."""

    name: str
    version: int
    fix: str

    def save(self, path: Path, content: Mapping[str, object]) -> None:
        stored = {"format": self.name, "version": self.version, **content}
        write_atomically(path, json.dumps(stored, indent=1) + "\n")

    @contextmanager
    def read(self, text: str | bytes, file: object) -> Iterator[Any]:
        """What the file holds. An error in the `with` block means that it is damaged."""
        try:
            stored = json.loads(text)
            if not isinstance(stored, dict) or stored.get("format") != self.name:
                raise BaccaratError(f"It does not have the format {self.name!r}.")
            if stored["version"] <= self.version:
                yield stored
                return
        except BaccaratError as error:
            cause = str(error)
        except KeyError as error:
            cause = f"The entry {error} is missing."
        except WRONG_SHAPE as error:
            cause = f"Its JSON has the wrong form ({error})."
        else:
            raise BaccaratError(
                f"{file} has format version {stored['version']}, from a newer baccarat-edu. "
                f"This one reads up to version {self.version}. Upgrade to open it."
            )
        raise BaccaratError(f"{file} is damaged, or is another kind of file. {cause} {self.fix}")
