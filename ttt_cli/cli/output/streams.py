"""The standard streams."""

import errno
import io
import os
import sys
from contextlib import suppress

from ttt_cli.cli.output.quoting import printable


def tolerate_any_text() -> None:
    """Show a replacement for what cannot be encoded, and let the rules refuse bad input bytes."""
    handlers = (sys.stdin, "surrogateescape"), (sys.stdout, "replace"), (sys.stderr, "replace")
    for stream, handler in handlers:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=handler)


def say(text: str, end: str = "\n") -> None:
    """Write to standard output, or raise OSError."""
    if sys.stdout is None:
        raise OSError(errno.EBADF, "Standard output is closed")
    sys.stdout.write(text + end)
    sys.stdout.flush()


def warn(text: str) -> None:
    """Write to standard error if possible. If not, the exit code still tells what happened."""
    if sys.stderr is not None:
        with suppress(OSError):
            print(text, file=sys.stderr, flush=True)


def notify(text: str) -> None:
    """Tell a person who is watching, but keep it out of logs."""
    if is_terminal(sys.stderr):
        warn(text)


def ask(question: str) -> str:
    """Return the next line of standard input, trimmed, or raise EOFError."""
    say(question, end=" ")
    try:
        line = sys.stdin.readline() if sys.stdin else ""
    except OSError:  # Not open for reading, as under nohup.
        line = ""
    if not line:
        raise EOFError
    if not is_terminal(sys.stdin):
        say(printable(line.strip()))  # Echo as a terminal would, so that the output reads the same.
    return line.strip()


def discard_typeahead() -> None:
    """Drop what has been typed at a terminal but not yet read."""
    if sys.platform != "win32" and is_terminal(sys.stdin):
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)


def drop_unwritten_output() -> None:
    """Keep Python from retrying a failed write at exit, which would replace the exit code."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                stream.close()


def is_terminal(stream: object) -> bool:
    return isinstance(stream, io.TextIOBase) and stream.isatty()


def wants_color(choice: str | None) -> bool:
    if choice in ("always", "never"):
        return choice == "always"
    if os.environ.get("NO_COLOR"):
        return False
    if os.environ.get("FORCE_COLOR"):
        return True
    return is_terminal(sys.stdout) and os.environ.get("TERM") != "dumb"
