"""A real pseudo-terminal. On Windows, a test file that imports this is skipped."""

import io
import sys

import pytest
from support import TIMEOUT

if sys.platform == "win32":
    pytest.skip("not on Windows: it needs a pseudo-terminal", allow_module_level=True)

import pexpect


class Terminal(pexpect.spawn):
    def __init__(self, command, *arguments):
        super().__init__(command, list(arguments), timeout=TIMEOUT, encoding="utf-8")
        self.logfile_read = io.StringIO()

    @property
    def screen(self):
        """All that has been read."""
        return self.logfile_read.getvalue()

    def see(self, *texts):
        for text in texts:
            self.expect_exact(text)

    def answer(self, question, answer):
        self.see(question)
        self.sendline(answer)

    def play_to_the_end(self):
        while self.expect_exact(["which cell?", "Play again?"]) == 0:
            self.sendline("best")
        self.sendline("n")
        return self.exit_code()

    def exit_code(self):
        """As `subprocess` gives it: minus the signal's number, if one ended the program."""
        self.expect(pexpect.EOF)
        self.wait()
        return -self.signalstatus if self.signalstatus else self.exitstatus
