"""Ask at a Unix terminal, with the editing keys that the standard library's readline gives."""

import locale
import os
import signal
import sys
import termios
from contextlib import suppress

assert sys.platform != "win32"

# Python misses a Ctrl-C that comes between the question and its wait for a key, until some other
# signal wakes it.
_WAKE_SECONDS = 0.25


class _SuspendedError(Exception):
    """Ctrl-Z was pressed."""


def edit_line(prompt: str) -> str:
    """Like `input`. After Ctrl-Z and `fg`, the question and its unfinished answer come back."""
    if sys.stdin.encoding == "utf-8" and locale.getencoding().upper() != "UTF-8":
        # In the C locale Python reads UTF-8, but readline would edit it byte by byte.
        with suppress(locale.Error):
            os.environ["LC_ALL"] = locale.setlocale(locale.LC_CTYPE, "C.UTF-8")
    try:
        import readline
    except ImportError:
        return input(prompt)
    readline.set_auto_history(False)
    typed = ""
    readline.set_startup_hook(lambda: readline.insert_text(typed))
    while True:
        try:
            return _input_until_suspended(prompt)
        except _SuspendedError:  # Leaving `input` has put the terminal back as it was.
            typed = readline.get_line_buffer()
            signal.raise_signal(signal.SIGTSTP)


def discard_typeahead() -> None:
    with suppress(termios.error):
        termios.tcflush(sys.stdin, termios.TCIFLUSH)


def _input_until_suspended(prompt: str) -> str:
    def suspend(*_: object) -> None:
        raise _SuspendedError

    try:
        termios.tcdrain(sys.stdin)  # A background job stops here until it has the terminal.
    except termios.error:  # An orphaned one never will.
        raise EOFError from None
    signal.signal(signal.SIGALRM, lambda *_: None)
    signal.setitimer(signal.ITIMER_REAL, _WAKE_SECONDS, _WAKE_SECONDS)
    usual = signal.signal(signal.SIGTSTP, suspend)
    try:
        return input(prompt)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGTSTP, usual)
