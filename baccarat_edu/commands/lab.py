"""`baccarat-edu lab`: open JupyterLab on one's own copy of the lessons."""

import argparse
import os
from collections.abc import Collection
from pathlib import Path

from ..course.lessons import START_PAGE
from ..course.student_copy import copy_lessons, why_not_to_copy
from ..files.writing import as_path
from ..game.errors import BaccaratError, quoted
from .options import add_lesson_choice, choose_lessons

USUAL_FOLDER = "my-lessons"
CONFIG = Path(__file__).parent / "jupyter"  # save often, and do not ask about JupyterLab's news


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # argparse would take the 9000 of "--port 9000" for DIR, so `split` finds DIR instead.
    parser.usage = "%(prog)s [-h] [DIR] [--only LESSONS] [JupyterLab's options]"
    parser.epilog = (
        f"DIR is {USUAL_FOLDER} unless you name one. Work that is already there is never "
        "changed. Other options go to JupyterLab, such as --no-browser or --port 9000."
    )
    add_lesson_choice(parser)
    parser.set_defaults(passed_on=[])


def run(arguments: argparse.Namespace) -> None:
    from jupyterlab.labapp import LabApp

    folder, options = split(arguments.passed_on, LabApp.flags)
    if reason := why_not_to_copy(folder):
        print(reason)
    else:
        print(*copy_lessons(folder, numbers=choose_lessons(arguments.only)), sep="\n")
    ours = [f"--notebook-dir={folder.resolve()}", f"--LabApp.default_url=/lab/tree/{START_PAGE}"]
    config_folders = [os.environ.get("JUPYTER_CONFIG_PATH"), str(CONFIG)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, config_folders))
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options:
        print("You are root, as is usual in a container, so the notebooks will run as root too.")
        ours.append("--allow-root")
    print("Starting JupyterLab. Keep this window open; Ctrl+C twice stops it.", flush=True)
    LabApp.launch_instance([*ours, *options])


def split(words: list[str], switches: Collection[str]) -> tuple[Path, list[str]]:
    """The folder, and JupyterLab's options. `switches` are the options that take no value.

    >>> folder, options = split(["--port", "9000", "--no-browser", "week-1"], ["no-browser"])
    >>> folder.name, options
    ('week-1', ['--port', '9000', '--no-browser'])
    """
    folders: list[str] = []
    options: list[str] = []
    value_is_due = False
    for word in words:
        is_option = word.startswith("-")
        (options if is_option or value_is_due else folders).append(word)
        value_is_due = is_option and "=" not in word and word.lstrip("-") not in switches
    for option in options:
        if option.partition("=")[0] in ("--notebook-dir", "--ServerApp.root_dir"):
            raise BaccaratError(
                f"JupyterLab opens in the lessons' folder, so leave out {quoted(option)} and "
                "name the folder alone: baccarat-edu lab DIR."
            )
    if len(folders) > 1:
        raise BaccaratError(
            f"lab takes one folder, not {quoted(folders)}. Put a name with spaces in quotes."
        )
    if folders:
        return as_path(folders[0]), options
    # A second copy inside the first would look as if the student's work had gone.
    return Path() if Path(START_PAGE).exists() else Path(USUAL_FOLDER), options
