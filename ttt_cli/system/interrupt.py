"""End the process in the way that a shell expects after Ctrl-C."""

import signal
import sys


def die_of_sigint() -> None:
    """A shell stops its script only if the command died of the signal, not if it exited 130.

    This returns on Windows, which has no such death, and in process 1, which survives the signal.
    """
    if sys.platform != "win32":
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
