"""The standard streams."""

import errno
import io
import os
import sys
from contextlib import suppress

from ttt_cli.system import native


def prepare() -> None:
    """Show a replacement for what cannot be encoded, and let the rules refuse bad input bytes."""
    if isinstance(raw := getattr(sys.stdout, "buffer", None), io.RawIOBase):
        # PYTHONUNBUFFERED removes the layer that notices a short write. We flush each one anyway.
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(raw), sys.stdout.encoding)
    handlers = (sys.stdin, "surrogateescape"), (sys.stdout, "replace"), (sys.stderr, "replace")
    is_chosen = os.environ.get("PYTHONIOENCODING", "").partition(":")[0]
    for stream, handler in handlers:
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if is_chosen or stream.isatty() else native.PIPE_ENCODING
            stream.reconfigure(encoding=encoding, errors=handler)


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


def is_terminal(stream: object) -> bool:
    return isinstance(stream, io.TextIOBase) and stream.isatty()


def wants_color(choice: str | None) -> bool:
    if choice == "never" or (choice != "always" and os.environ.get("NO_COLOR")):
        return False
    if is_terminal(sys.stdout):
        from ttt_cli.system.terminal import enable_color

        if enable_color():
            return True
    is_forced = os.environ.get("FORCE_COLOR", "").lower() not in ("", "0", "false", "no", "off")
    return choice == "always" or is_forced
