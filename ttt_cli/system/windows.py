"""Windows, with cmd and PowerShell as its shells."""

import ctypes
import errno
import msvcrt
import os
import re
import stat
import sys
from ctypes import wintypes
from typing import TYPE_CHECKING, TextIO

assert sys.platform == "win32"

if TYPE_CHECKING:
    from ttt_cli.system.permissions import Obstacle

HAS_UNIX_COMMANDS = False

# Windows locks bar reading too, so the byte locked lies past the end of any game.
_LOCK_OFFSET = 1 << 30

_GENERIC_READ, _GENERIC_WRITE = 0x8000_0000, 0x4000_0000
_SHARE_READ_AND_WRITE, _OPEN_EXISTING = 0x3, 3
_SHARING_VIOLATION, _LOCK_VIOLATION = 32, 33
_PROCESS_ESCAPES = 0x5  # ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING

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


def create_entry(path: str, mode: int, *, is_directory: bool) -> None:
    """A new entry inherits its directory's permissions."""
    if is_directory:
        os.mkdir(path)
    else:
        os.close(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL))


def find_obstacle(path: str, needed: str) -> "Obstacle | None":
    return None  # There are no mode bits to blame.


def others_control(path: str) -> bool:
    """Only the access lists could say no."""
    return True


def quote(word: str) -> str | None:
    """One word for both cmd and PowerShell, or None if no quoting serves both."""
    # PowerShell splits a word that starts with a dash at a dot or a colon.
    if re.fullmatch(r"[\w.\\/:][\w.\\/:+-]*|--?[\w-]+", word):
        return word
    # Inside double quotes one shell or the other still acts on each of these.
    if not word or word.endswith("\\") or re.search('["%!$`\u201c\u201d\u201e]', word):
        return None
    return f'"{word}"'


def quote_bytes(word: bytes) -> str | None:
    return None  # cmd has no way to spell a character that cannot be printed.


def better_encoding(stream: TextIO) -> str | None:
    """A pipe or a file gets the legacy code page, which holds few scripts."""
    is_chosen = os.environ.get("PYTHONIOENCODING", "").partition(":")[0]
    return None if is_chosen or stream.isatty() else "utf-8"


def is_closed_pipe(error: OSError) -> bool:
    """The C library has no name for "the pipe is being closed", and calls it EINVAL."""
    if error.errno == errno.EINVAL:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def enable_color() -> bool:
    """Ask the console on standard output to act on escapes, and return whether it will."""
    console, mode = wintypes.HANDLE(msvcrt.get_osfhandle(sys.stdout.fileno())), wintypes.DWORD()
    return bool(
        os.environ.get("TERM") != "dumb"
        and _kernel32.GetConsoleMode(console, ctypes.byref(mode))
        and _kernel32.SetConsoleMode(console, mode.value | _PROCESS_ESCAPES)
    )


def edit_line(prompt: str) -> str:
    """The console does the editing."""
    return input(prompt)


def discard_typeahead() -> None:
    _kernel32.FlushConsoleInputBuffer(wintypes.HANDLE(msvcrt.get_osfhandle(sys.stdin.fileno())))
