"""Open, lock and create a file on Windows."""

import ctypes
import errno
import msvcrt
import os
import sys
from ctypes import wintypes
from typing import Any

assert sys.platform == "win32"

# For pipes and files, which would otherwise get a legacy code page that holds few scripts.
PIPE_ENCODING = "utf-8"
# Windows locks bar reading too, so the byte locked lies past the end of any game.
_LOCK_OFFSET = 1 << 30

_GENERIC_READ, _GENERIC_WRITE = 0x8000_0000, 0x4000_0000
_SHARE_READ_AND_WRITE, _OPEN_EXISTING = 0x3, 3
_SHARING_VIOLATION, _LOCK_VIOLATION = 32, 33

_kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel32.CreateFileW.restype = ctypes.c_ssize_t


def open_file(path: str, *, writing: bool) -> int:
    """Open a file that exists, or raise BlockingIOError while another program has a hold on it.

    `os.open` would report a virus scanner's hold and a real denial alike.
    """
    access = wintypes.DWORD(_GENERIC_READ | (_GENERIC_WRITE if writing else 0))
    handle = _kernel32.CreateFileW(
        path, access, _SHARE_READ_AND_WRITE, None, _OPEN_EXISTING, 0, None
    )
    if handle == -1:
        code = ctypes.get_last_error()
        if code in (_SHARING_VIOLATION, _LOCK_VIOLATION):
            raise BlockingIOError
        raise ctypes.WinError(code)
    return msvcrt.open_osfhandle(handle, os.O_NOINHERIT | (os.O_RDWR if writing else os.O_RDONLY))


def lock(descriptor: int, *, exclusive: bool) -> None:
    """Lock the file, for readers too, or raise BlockingIOError if another process has."""
    os.lseek(descriptor, _LOCK_OFFSET, os.SEEK_SET)
    try:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    except OSError as error:
        if error.errno == errno.EACCES:
            raise BlockingIOError from None
        # ERROR_INVALID_FUNCTION, as from \\wsl$, and ERROR_NOT_SUPPORTED both arrive as this.
        if error.errno == errno.EINVAL:
            raise OSError(errno.ENOLCK, "No locks") from None
        raise


def unlock(descriptor: int) -> None:
    """Windows may take its time over a lock that is only closed."""
    os.lseek(descriptor, _LOCK_OFFSET, os.SEEK_SET)
    msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)


def create_empty(path: str, mode: int, *, is_directory: bool) -> None:
    """A new file or directory inherits the permissions around it."""
    if is_directory:
        os.mkdir(path)
    else:
        os.close(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL))


def find_obstacle(path: str, needed: str) -> Any:
    return None  # There are no mode bits to blame.


def others_could_create(path: str) -> bool:
    """Assume so: finding out would mean reading the access lists."""
    return True
