"""What the standard streams lead to: a terminal, a Windows console or a pipe."""

import errno
import os
import stat
import sys
from contextlib import suppress
from typing import TextIO

ENTER = b"\n"
END_OF_INPUT = b"\x04"  # Ctrl-D

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

    _PROCESS_ESCAPES = 0x5  # ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING
    _kernel32 = ctypes.WinDLL("kernel32")

    def _console(stream: TextIO) -> wintypes.HANDLE:
        return wintypes.HANDLE(msvcrt.get_osfhandle(stream.fileno()))


def is_closed_pipe(error: OSError) -> bool:
    # Windows' C library has no name for "the pipe is being closed", and calls it EINVAL.
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def enable_color() -> bool:
    """Have the terminal on standard output act on escapes, and return whether it will."""
    if os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        console, mode = _console(sys.stdout), wintypes.DWORD()
        return bool(
            _kernel32.GetConsoleMode(console, ctypes.byref(mode))
            and _kernel32.SetConsoleMode(console, mode.value | _PROCESS_ESCAPES)
        )
    return True


def input_with_editing(prompt: str) -> str:
    """Like `input`. A terminal's own editing has no arrow keys, and erases half a wide letter."""
    if sys.platform != "win32":  # There the console does the editing.
        import locale  # A move never needs it.

        if sys.stdin.encoding == "utf-8" and locale.getencoding().upper() != "UTF-8":
            # In the C locale Python reads UTF-8, but readline would edit it byte by byte.
            with suppress(locale.Error):
                os.environ["LC_ALL"] = locale.setlocale(locale.LC_CTYPE, "C.UTF-8")
        with suppress(ImportError):
            import readline  # noqa: F401 - `input` uses it once it is loaded
    return input(prompt)


def read_waiting_keys() -> bytes:
    """The keys that can be read without waiting, as far as the end of the first line."""
    keys = b""
    if sys.platform != "win32":  # A console shows keys only when they are read.
        from select import select  # A move never needs it.

        while not keys.endswith((ENTER, END_OF_INPUT)) and select([sys.stdin], [], [], 0)[0]:
            keys += _read_key()
    return keys


def finish_line(keys: bytes) -> str:
    """Read on to the end of the line that these keys begin, or raise EOFError."""
    if sys.platform == "win32":
        keys = sys.stdin.buffer.readline() or END_OF_INPUT
    else:
        while not keys.endswith((ENTER, END_OF_INPUT)):
            keys += _read_key()
    if keys.endswith(END_OF_INPUT):
        raise EOFError
    return keys.decode(sys.stdin.encoding, "surrogateescape")


def discard_typeahead() -> None:
    """Drop what has been typed at a terminal but not yet read. A pipe keeps its answers."""
    if not sys.stdin or not sys.stdin.isatty():
        return
    if sys.platform == "win32":
        _kernel32.FlushConsoleInputBuffer(_console(sys.stdin))
    else:
        import termios

        with suppress(termios.error):
            termios.tcflush(sys.stdin, termios.TCIFLUSH)


def _read_key() -> bytes:
    """One byte, so that none lies in a buffer of ours where readline or a flush cannot see it.

    The terminal does not translate keys that come while a shell or readline has it. Their Enter
    is still a carriage return, and their Ctrl-D a byte like any other.
    """
    try:
        key = os.read(sys.stdin.fileno(), 1)
    except OSError:  # The terminal has gone, or this job may not read it.
        return END_OF_INPUT
    return key.replace(b"\r", ENTER) or END_OF_INPUT
