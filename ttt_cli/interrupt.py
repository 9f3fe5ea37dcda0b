"""After Ctrl-C, die of SIGINT whatever else goes wrong: only then does a shell stop its script."""

# `signal` wraps this module, and importing the wrapper would cost every command a millisecond.
import _signal as signal  # type: ignore[import-not-found]
import os
import sys


def listen() -> None:
    # A script's background job is meant to ignore Ctrl-C.
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, _on_first_signal)


def die_if_interrupted() -> None:
    if signal.getsignal(signal.SIGINT) is _die:  # Only the first signal installs it.
        _die()


def _on_first_signal(*_: object) -> None:
    """Raise, to let `play` say how to resume."""
    # From here on, die at a second signal, or if the exception goes uncaught or is dropped.
    signal.signal(signal.SIGINT, _die)
    sys.excepthook = sys.unraisablehook = _die
    raise KeyboardInterrupt


def _die(*_: object) -> None:
    if sys.platform != "win32":
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
    os._exit(128 + signal.SIGINT)  # Windows has no such death, and process 1 survives it.
