"""Open and lock a file on Linux, macOS and their kin."""

import errno
import fcntl
import os
import sys

assert sys.platform != "win32"

# Linux has it on every processor, but a Python built against old C headers has no name for it.
_F_OFD_SETLK = 37
PIPE_ENCODING = None  # The locale decides.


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
            fcntl.fcntl(descriptor, _F_OFD_SETLK, request)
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
