"""Windows."""

import errno
import msvcrt
import os
import re
import sys

assert sys.platform == "win32"

HAS_UNIX_COMMANDS = False

# Windows locks bar reading too, so the byte locked lies past the end of any game.
_LOCK_OFFSET = 1 << 30


def open_file(path: str, *, writing: bool) -> int:
    return os.open(path, (os.O_RDWR if writing else os.O_RDONLY) | os.O_BINARY)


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


def find_obstacle(path: str, needed: str) -> None:
    """There are no mode bits to blame."""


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


def quote_bytes(word: bytes) -> None:
    """cmd has no way to spell a character that cannot be printed."""
