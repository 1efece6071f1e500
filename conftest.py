import doctest
import gc
import os

import pytest

import baccarat_edu as bac


def pytest_xdist_auto_num_workers():
    """One more than there are cores, because many tests wait for a kernel or a browser."""
    return min(os.cpu_count() or 1, 8) + 1


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """The garbage collector would otherwise look through every test and library, over and over."""
    gc.set_threshold(50_000)
    collected = yield
    gc.freeze()
    return collected


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """On a slow machine a lesson would show a progress bar, which its tests take for a fault."""
    os.environ.pop("TQDM_DISABLE", None)
    if item.path.suffix == ".ipynb":
        os.environ["TQDM_DISABLE"] = "1"


@pytest.fixture(autouse=True)
def examples_run_in_a_scratch_folder(request):
    """The manual's examples save files, as a user's would."""
    if isinstance(getattr(request.node, "dtest", None), doctest.DocTest):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
        # A docstring's example may use these without an import.
        for name in ("Rules", "cards", "deal", "exact_odds", "compare_systems"):
            request.node.dtest.globs.setdefault(name, getattr(bac, name))
