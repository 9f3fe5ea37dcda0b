"""Linux, macOS and their kin. The larger parts are in modules that a move does not load."""

import errno
import fcntl
import os
import stat
import sys
from typing import TYPE_CHECKING, TextIO
from unicodedata import category

assert sys.platform != "win32"

if TYPE_CHECKING:
    from ttt_cli.system.permissions import Obstacle

HAS_UNIX_COMMANDS = True


def open_file(path: str, *, writing: bool) -> int:
    """Open a file that exists, or raise BlockingIOError while another program has a hold on it."""
    # Never O_CREAT, which fs.protected_regular refuses on another user's file in /tmp.
    # O_NONBLOCK keeps a FIFO from hanging the open, and makes an NFS client's lease fail it.
    return os.open(path, (os.O_RDWR if writing else os.O_RDONLY) | os.O_NONBLOCK | os.O_NOCTTY)


def lock(descriptor: int, *, exclusive: bool) -> None:
    """Lock the file, or raise BlockingIOError if another process has.

    A file server holds its clients' locks as byte ranges, which `flock` ignores, and release 1.0
    takes only `flock`. So both kinds are needed.
    """
    has_range = _lock_range(descriptor, exclusive)
    try:
        fcntl.flock(descriptor, (fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH) | fcntl.LOCK_NB)
    except PermissionError:
        # On SMB the two kinds are one, and this is how it reports a held lock, even our own.
        if not has_range:
            raise BlockingIOError from None


def _lock_range(descriptor: int, exclusive: bool) -> bool:
    """Lock every byte. Return False where there is no such lock, and `flock` has to do."""
    if sys.platform == "linux":
        # A `struct flock` starts with its type, and zeros in the rest mean the whole file.
        kind = fcntl.F_WRLCK if exclusive else fcntl.F_RDLCK
        request = kind.to_bytes(2, sys.byteorder).ljust(64, b"\0")
        try:
            fcntl.fcntl(descriptor, fcntl.F_OFD_SETLK, request)
        except OSError as error:
            if error.errno in (errno.EAGAIN, errno.EACCES):
                raise BlockingIOError from None
            if error.errno in (errno.EINVAL, errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP):
                return False
            raise
        return True
    return False


def unlock(descriptor: int) -> None:
    """Closing the descriptor is enough."""


def create_entry(path: str, mode: int, *, is_directory: bool) -> None:
    from ttt_cli.system import permissions

    permissions.create_entry(path, mode, is_directory=is_directory)


def find_obstacle(path: str, needed: str) -> "Obstacle | None":
    from ttt_cli.system import permissions

    return permissions.find_obstacle(path, needed)


def others_control(path: str) -> bool:
    """Whether another user could have made this entry, or could make one beside it."""
    try:
        entry, directory = os.lstat(path), os.stat(os.path.dirname(path))
    except OSError:
        return True
    is_open = directory.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    return bool(is_open or {entry.st_uid, directory.st_uid} - {0, os.geteuid()})


def quote(word: str) -> str:
    """One word for sh, bash, zsh and fish."""
    if word and all(category(char)[0] in "LMN" or char in "_-.+,/:@" for char in word):
        return word
    # Backslashes go outside the quotes too, because fish reads them inside.
    return "'" + "".join(f"'\\{char}'" if char in "\\'" else char for char in word) + "'"


def quote_bytes(word: bytes) -> str:
    """One word that cannot be printed, for bash and zsh."""
    plain = set(range(ord(" "), ord("~") + 1)) - set(b"\\'")
    return "$'" + "".join(chr(byte) if byte in plain else f"\\{byte:03o}" for byte in word) + "'"


def better_encoding(stream: TextIO) -> str | None:
    return None  # The locale knows best.


def is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError)


def enable_color() -> bool:
    """Return whether the terminal on standard output can show colour."""
    return os.environ.get("TERM") != "dumb"


def edit_line(prompt: str) -> str:
    from ttt_cli.system import lineediting

    return lineediting.edit_line(prompt)


def discard_typeahead() -> None:
    from ttt_cli.system import lineediting

    lineediting.discard_typeahead()
