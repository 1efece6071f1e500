"""The program that runs a student's cells, in the sandbox. It knows no right answers.

It reads its job as a line of JSON, and replies to each cell with a line that has the answers so
far, so that a later crash cannot lose them.
"""

import json
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..course.answers import is_blank, is_huge, number_in
from ..game.errors import quoted
from . import confinement


def main() -> None:
    job = json.loads(sys.stdin.readline())
    if job["readable"]:
        confinement.enter(Path.cwd(), job["readable"])
    grader, replies = os.dup(0), os.fdopen(os.dup(1), "w", buffering=1)
    for stream in (0, 1, 2):  # nothing reads what is printed, and there may be no end to it
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    threading.Thread(target=_exit_with_parent, args=[grader], daemon=True).start()

    from ipykernel.zmqshell import KernelMagics
    from IPython.core.interactiveshell import InteractiveShell

    shell: Any = InteractiveShell.instance()
    shell.ask_exit = shell.enable_gui = lambda *_: None  # for exit() and %matplotlib
    shell.system = shell.system_raw  # for !ls: the sandbox has no terminal to give it
    shell.register_magics(KernelMagics)
    shell.extension_manager.load_extension("storemagic")
    for source in job["cells"]:
        result = shell.run_cell(source, store_history=True)
        error = result.error_before_exec or result.error_in_exec
        message = f"{type(error).__name__}: {error}"[:300].removesuffix(": ") if error else ""
        if isinstance(error, EOFError):
            message = "It asks for input, and no one is there to type."
        answers = {}
        for name in job["names"]:
            with suppress(Exception):
                # A blank does not undo an answer: a student may work above the three dots.
                if text := answer_text(shell.user_ns.get(name)):
                    answers[name] = text
        print(json.dumps({"error": message, "answers": answers}), file=replies)


def _exit_with_parent(grader: int) -> None:
    os.read(grader, 1)  # this returns when the grader has gone
    os._exit(1)


def answer_text(value: object) -> str:
    """A number as "p/q", a blank as "", and anything else as text."""
    if isinstance(value, list | tuple) and len(value) == 1:  # as SymPy's solve returns it
        value = value[0]
    if is_blank(value):
        return ""
    if isinstance(value, str):
        return value[:2000].encode(errors="replace").decode()
    if (number := number_in(value)) is None:
        return quoted(value)
    return "a huge number" if is_huge(number) else f"{number.numerator}/{number.denominator}"


if __name__ == "__main__":
    main()
