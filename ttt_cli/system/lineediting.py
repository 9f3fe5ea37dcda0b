"""Ask at a terminal, with editing keys, and leave the terminal as it was."""

import locale
import os
import signal
import sys
from contextlib import suppress

# A timer mends two things. Python misses a signal that comes between the question and its wait for
# a key, until another wakes it. And libedit puts in handlers of its own, whose answer to Ctrl-Z can
# come after `fg` and stop the process for good.
_WAKE_SECONDS = 0.02
# On a terminal that has closed, libedit spins where no handler runs. So SIGHUP gets none, and in
# case it never comes, the system ends us after this much processor time without a waking.
_SPIN_SECONDS = 2


class _SignalledError(Exception):
    """Carries a signal's number out of `input`, which puts the terminal back on the way."""


if sys.platform == "win32":
    edit_line = input  # The console does the editing.
else:
    import termios

    _SIGNALS = signal.SIGCONT, signal.SIGTERM, signal.SIGQUIT, signal.SIGUSR1, signal.SIGUSR2

    def edit_line(prompt: str) -> str:
        """Like `input`. After Ctrl-Z and `fg`, the question is put again."""
        if sys.stdin.encoding == "utf-8" and locale.getencoding().upper() != "UTF-8":
            # In the C locale Python reads UTF-8, but readline would edit it byte by byte.
            with suppress(locale.Error):
                os.environ["LC_ALL"] = locale.setlocale(locale.LC_CTYPE, "C.UTF-8")
        with suppress(ImportError):
            import readline

            readline.set_auto_history(False)
        while True:
            try:
                termios.tcdrain(sys.stdin)  # A background job stops here until it has the terminal.
                return _input_until_signal(prompt)
            except termios.error:  # An orphaned one never will.
                raise EOFError from None
            except _SignalledError as signalled:
                signal.raise_signal(*signalled.args)

    def _input_until_signal(prompt: str) -> str:
        usual = {number: signal.getsignal(number) for number in (*_SIGNALS, signal.SIGTSTP)}

        def start_catching(*_: object) -> None:
            signal.setitimer(signal.ITIMER_PROF, _SPIN_SECONDS)
            for number, handler in (usual | dict.fromkeys(_SIGNALS, leave_input)).items():
                signal.signal(number, handler)

        def stop_catching() -> None:
            signal.setitimer(signal.ITIMER_REAL, 0)
            for number, handler in {signal.SIGALRM: lambda *_: None, **usual}.items():
                signal.signal(number, handler)
            signal.setitimer(signal.ITIMER_PROF, 0)

        def leave_input(number: int, _frame: object) -> None:
            stop_catching()
            # In the background, setting the terminal would stop us before we could die.
            with suppress(OSError):
                if os.tcgetpgrp(sys.stdin.fileno()) != os.getpgrp():
                    signal.raise_signal(number)
            raise _SignalledError(number)

        try:
            start_catching()
            signal.signal(signal.SIGALRM, start_catching)
            signal.siginterrupt(signal.SIGALRM, False)  # libedit would drop half a key.
            signal.setitimer(signal.ITIMER_REAL, _WAKE_SECONDS, _WAKE_SECONDS)
            return input(prompt)
        finally:
            stop_catching()
