import doctest

import pytest


@pytest.fixture(autouse=True)
def examples_run_in_a_scratch_folder(request):
    """The manual's examples save files, as a user's would."""
    if isinstance(getattr(request.node, "dtest", None), doctest.DocTest):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
