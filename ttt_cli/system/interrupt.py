"""After Ctrl-C, a shell stops its script only if the command died of the signal."""

import signal
import sys


def die_of_sigint() -> None:
    """This returns on Windows, which has no such death, and in process 1, which survives it."""
    if sys.platform != "win32":
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
