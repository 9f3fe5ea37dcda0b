"""Create an empty game file, and its directories, as writable as the directory around them."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_OWNER, _GROUP, _EVERYONE = 0o700, 0o770, 0o777
_FILE_MODE, _DIRECTORY_MODE = 0o666, 0o777


def create(path: str, *, private: bool) -> None:
    """Make sure that something is at `path`. If `private`, new directories are the user's alone."""
    _create_parents(path, _OWNER if private else _DIRECTORY_MODE)
    _create_entry(path, _FILE_MODE, is_directory=False)


def _create_parents(path: str, mode: int) -> None:
    parent = os.path.dirname(path)
    if parent != path and not os.path.lexists(parent):
        _create_parents(parent, mode)
        _create_entry(parent, mode, is_directory=True)


def _create_entry(path: str, mode: int, *, is_directory: bool) -> None:
    parent_path = os.path.dirname(path)
    parent = os.stat(parent_path)
    access = _shared_access_bits(parent) & mode
    try:
        with _umask_sparing(access) as umask:
            if is_directory:
                os.mkdir(path, mode)
            else:
                os.close(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode))
    except OSError as error:
        # A rival got there first, which sshfs reports as EPERM.
        if isinstance(error, FileExistsError) or os.path.lexists(path):
            return
        raise
    if sys.platform != "win32":
        # Some filesystems have no owners or modes, or cannot sync a directory.
        if access & ~_OWNER:
            with suppress(OSError), _opened(path, os.O_NOFOLLOW | os.O_NONBLOCK) as descriptor:
                _share(descriptor, parent, access, umask)
        with suppress(OSError), _opened(parent_path, os.O_DIRECTORY) as descriptor:
            os.fsync(descriptor)


def _shared_access_bits(directory: os.stat_result) -> int:
    """Whoever can replace an entry gains nothing by being allowed to write it."""
    if directory.st_mode & stat.S_ISVTX:
        return _OWNER
    if directory.st_mode & stat.S_IWOTH:
        return _EVERYONE
    return _GROUP if directory.st_mode & stat.S_IWGRP else _OWNER


def _share(descriptor: int, parent: os.stat_result, access: int, umask: int) -> None:
    """Finish what creation could not: take the parent's group, and undo a file server's umask."""
    created = os.fstat(descriptor)
    mode = stat.S_IMODE(created.st_mode)
    if created.st_gid != parent.st_gid:
        try:
            os.fchown(descriptor, -1, parent.st_gid)
        except OSError:
            if not parent.st_mode & stat.S_IWOTH:
                # The access was meant for the parent's group, not for the creator's own.
                os.fchmod(descriptor, mode & ~(umask & stat.S_IRWXG))
                return
    if access & ~mode:
        os.fchmod(descriptor, mode | access)


@contextmanager
def _umask_sparing(access: int) -> Iterator[int]:
    """Let `access` through, so that an entry has its final mode from the first instant."""
    umask = os.umask(0o077)
    os.umask(umask & ~access)
    try:
        yield umask
    finally:
        os.umask(umask)


@contextmanager
def _opened(path: str, flags: int) -> Iterator[int]:
    descriptor = os.open(path, os.O_RDONLY | flags)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
