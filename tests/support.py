"""Ways to run `ttt`, and small things that many tests need."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import time
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

import ttt_cli
from ttt_cli.cli.app import run
from ttt_cli.rules import Match
from ttt_cli.system import native

ROOT = Path(__file__).parent.parent
PACKAGE = Path(ttt_cli.__file__).parent
FORMATS = ROOT / "tests/formats"
SCRIPTS = sysconfig.get_path("scripts")
SCRIPT = os.path.join(SCRIPTS, "ttt")
TIMEOUT = 60
RELEASES = {
    "1.0.0": "fdc4587",
    "1.1.0": "f72ef79",
    "1.2.0": "253d073",
    "1.3.0": "d39d709",
    "1.3.1": "1a801d2",
    "1.3.2": "d3056a0",
    "1.4.0": "7b271cf",
    "1.5.0": "09102c2",
    "1.6.0": "25dafdc",
    "1.6.1": "705204d",
    "1.6.2": "4aa3c5d",
    "1.6.3": "f061d17",
}

NEW = ("new", "--x", "Luis", "--o", "Oscar")
X_WINS, O_WINS, DRAW = "14253", "142596", "123546879"
ZERO = {"X": 0, "O": 0, "draws": 0}
CHRISTMAS = 1_798_183_932  # 2026-12-25T07:32:12Z


class Result(NamedTuple):
    code: int
    out: str
    err: str


class Ttt:
    """Runs the installed console script. Keywords go to `subprocess.Popen`."""

    def __init__(self, *command, **settings):
        self.command = command or (SCRIPT,)
        self.settings = settings

    def start(self, *arguments, **settings):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        settings = {**pipes, "encoding": "utf-8", **self.settings, **settings}
        return subprocess.Popen([*self.command, *map(str, arguments)], **settings)

    def __call__(self, *arguments, typed=None, **settings):
        return finish(self.start(*arguments, **settings), typed)

    def ok(self, *arguments, **settings):
        result = self(*arguments, **settings)
        assert (result.code, result.err) == (0, "")
        return result.out

    def json(self, *arguments):
        return json.loads(self.ok(*arguments, "--json"))

    def fails(self, code, kind, *arguments):
        """Check the failure's code and kind, and return its message."""
        result = self("--json", *arguments)
        assert (result.code, result.out) == (code, "")
        error = json.loads(result.err)
        assert error["error"] == kind
        return error["message"]

    def log(self, *arguments):
        return self.json("log", *arguments)["matches"]

    def moves(self, cells, *options):
        return ["", *(self.ok("move", cell, *options) for cell in cells)][-1]


class InProcess(Ttt):
    def __call__(self, *arguments, typed=""):
        with (
            mock.patch("sys.stdin", io.StringIO(typed)),
            redirect_stdout(io.StringIO()) as out,
            redirect_stderr(io.StringIO()) as err,
        ):
            code = run(list(map(str, arguments)))
        return Result(code, out.getvalue(), err.getvalue())


def finish(process, typed=None):
    with process:
        try:
            out, err = process.communicate(typed, timeout=TIMEOUT)
        finally:
            process.kill()
    return Result(process.returncode, out, err)


def until(condition):
    deadline = time.monotonic() + TIMEOUT
    while time.monotonic() < deadline:
        with suppress(OSError):
            if condition():
                return
        time.sleep(0.02)
    pytest.fail("it did not happen in time")


def suggested(message):
    """The command that ends a message."""
    return message.rstrip().rsplit(": ", 1)[1]


def paste(ttt, line):
    """Run the command that ends a message, and return its JSON. No word may hold a space."""
    program, *arguments = suggested(line).replace('"', "'").split(" ")
    assert program == "ttt"
    return ttt.json(*(word.strip("'") for word in arguments))


def example(name):
    """The code block that the manual marks with this name."""
    manual = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    return re.search(rf"<!-- example: {name} -->\n```\w+\n(.*?)```", manual, re.DOTALL)[1]


def edit(path, **keys):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | keys))


def match_of(cells, first="X"):
    return Match(first, map(int, cells))


def every_position():
    """One match for each board that can arise when X opens."""
    matches, frontier = {}, [Match()]
    while frontier:
        match = frontier.pop()
        if matches.setdefault(match.board, match) is match:
            frontier += map(match.play, match.free)
    return list(matches.values())


@contextmanager
def locked(path, exclusive=True):
    with open(path, "r+b", buffering=0) as file:
        native.lock(file.fileno(), exclusive=exclusive)
        yield
        native.unlock(file.fileno())


def vanishing(doomed):
    """Remove the file as soon as its directory has been listed."""
    listdir = os.listdir

    def list_and_remove(directory):
        names = listdir(directory)
        Path(doomed).unlink(missing_ok=True)
        return names

    return mock.patch("os.listdir", list_and_remove)


def stalled(link):
    """Fail the test if `os.stat` follows this link, as it would then wait for the share."""
    stat = os.stat

    def stat_unless_it_would_wait(path, **settings):
        if path == str(link) and settings.get("follow_symlinks", True):
            pytest.fail("it waited for the share")
        return stat(path, **settings)

    return mock.patch("os.stat", stat_unless_it_would_wait)


def unix(reason):
    return pytest.mark.skipif(sys.platform == "win32", reason=f"not on Windows: it {reason}")


def need(*tools, root=False):
    if root and (sys.platform == "win32" or os.geteuid() != 0):
        pytest.skip("needs root")
    for tool in tools:
        if not shutil.which(tool):
            pytest.skip(f"needs {tool}")


def mount(*command):
    result = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT)
    if result.returncode and re.search("fuse.*(device|/dev/fuse)|permi", result.stderr, re.I):
        pytest.skip(f"this machine cannot mount: {result.stderr.strip()}")
    assert result.returncode == 0, result.stderr
