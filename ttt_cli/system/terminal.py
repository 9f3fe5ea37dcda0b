"""What the standard streams lead to: a terminal, a Windows console or a pipe."""

import errno
import io
import os
import stat
import sys
from contextlib import suppress
from typing import TextIO, cast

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


def read_typed_line() -> str:
    """Read a line from the terminal, without keys that it never showed, or raise EOFError.

    Keys that come while a shell or readline has the terminal are not echoed, and their Enter is a
    bare carriage return. Linux hands them over by themselves, as a line with no end. Ctrl-D
    in the middle of a line looks just the same, so it drops what came before it.
    """
    keys = cast(io.BufferedReader, sys.stdin.buffer)
    while (waiting := keys.peek()) and b"\n" not in waiting and _is_in_line_mode():
        keys.read(len(waiting))
        discard_unfinished_line()
    if not waiting:
        raise EOFError
    line = keys.readline().decode(sys.stdin.encoding, "surrogateescape")
    # They can also come together with a line that does end.
    return line.rstrip("\r\n").rpartition("\r")[2]


def discard_unfinished_line() -> None:
    """Drop keys typed ahead without an Enter, unless a whole line is waiting before them."""
    if _is_in_line_mode():
        from select import select  # A move never needs it.

        has_whole_line, _, _ = select([sys.stdin], [], [], 0)
        if not has_whole_line:
            discard_typeahead()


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


def _is_in_line_mode() -> bool:
    """Whether a Unix terminal keeps keys back until Enter, as it does unless it was left raw."""
    if sys.platform != "win32":
        import termios

        with suppress(termios.error):
            _, _, _, local_modes, *_ = termios.tcgetattr(sys.stdin)
            return bool(local_modes & termios.ICANON)
    return False
