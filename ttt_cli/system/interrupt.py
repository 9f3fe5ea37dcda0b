"""After Ctrl-C, die of SIGINT whatever else goes wrong: only then does a shell stop its script."""

# The core of `signal`, which would itself add a millisecond to every command.
import _signal as signal  # type: ignore[import-not-found]
import os
import sys


def listen() -> None:
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # As in a script's background job.
        signal.signal(signal.SIGINT, _on_first_signal)


def die_if_interrupted() -> None:
    if signal.getsignal(signal.SIGINT) is _die:
        _die()


def _on_first_signal(*_: object) -> None:
    """Raise, to let a save be taken back and `play` say how to resume."""
    # A second signal ends it at once, and so does an exception that Python would print.
    signal.signal(signal.SIGINT, _die)
    sys.excepthook = sys.unraisablehook = _die
    raise KeyboardInterrupt


def _die(*_: object) -> None:
    if sys.platform != "win32":
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
    os._exit(128 + signal.SIGINT)  # Windows has no such death, and process 1 survives it.
