"""Create an empty game file, and the directories that it needs."""

import os
from itertools import takewhile

from ttt_cli.storage.locations import ancestors
from ttt_cli.system import permissions


def create(path: str, *, private: bool) -> None:
    """Make sure that something is at `path`. If `private`, new directories are the user's alone."""
    missing = takewhile(lambda name: not os.path.lexists(name), ancestors(os.path.dirname(path)))
    for directory in reversed(list(missing)):
        _create_if_missing(directory, 0o700 if private else 0o777, is_directory=True)
    _create_if_missing(path, 0o666, is_directory=False)


def _create_if_missing(path: str, mode: int, *, is_directory: bool) -> None:
    try:
        permissions.create_empty(path, mode, is_directory=is_directory)
    except OSError as error:
        # Another process may have got there first, which sshfs reports as EPERM.
        if not isinstance(error, FileExistsError) and not os.path.lexists(path):
            raise
