"""A disk that lets the program down."""

import errno
import os
from pathlib import Path
from unittest import mock


def full_disk(pattern):
    """While this is open, no file that matches can be written."""
    return _failing("replace", pattern, errno.ENOSPC)


def unreadable(pattern):
    """While this is open, no folder that matches can be listed. Root ignores real permissions."""
    return _failing("scandir", pattern, errno.EACCES)


def _failing(name, pattern, code):
    real = getattr(os, name)

    def call(*paths):
        if not isinstance(paths[-1], int) and Path(paths[-1]).match(pattern):
            raise OSError(code, os.strerror(code), str(paths[-1]))
        return real(*paths)

    return mock.patch.object(os, name, call)
