import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings
from support import NEW, RELEASES, ROOT, SCRIPT, SCRIPTS, InProcess, Ttt, need

from ttt_cli.cli.interactive import waiting
from ttt_cli.cli.views import listing
from ttt_cli.storage import gamefile, lockedfile

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

SHELLS = {
    "bash": ["--norc"],
    "zsh": ["-f"],
    "fish": ["--no-config", "-C", "function fish_prompt; echo $PS1; end"],
}

# Windows runs the other files' portable tests too, and skips the rest with their reason.
collect_ignore = [] if sys.platform == "win32" else ["rigs/test_windows.py"]


def pytest_configure():
    """Under `&` or nohup some signals are ignored. A child inherits that, but not a handler."""
    for number in signal.valid_signals():
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI a skip is a failure, unless the machine cannot mount at all."""
    report = yield
    if report.skipped and os.environ.get("CI") and "cannot mount" not in str(report.longrepr):
        report.outcome, report.longrepr = "failed", f"Not allowed in CI: {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test away from the real user's games and settings."""
    for name in list(os.environ):
        if name.startswith(("TTT_", "XDG_")) or name.endswith("_COLOR") or name == "COLUMNS":
            monkeypatch.delenv(name)
    # Users' output is buffered, and failures to write it come later and differently.
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    # The last is how platformdirs is kept from asking Windows for the real profile.
    for name in ("HOME", "USERPROFILE", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("PATH", SCRIPTS, prepend=os.pathsep)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def no_bytecode(monkeypatch):
    """Under a limit on file size, Python can leave .pyc files cut short, and later fail on them."""
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")


@pytest.fixture
def script():
    return Ttt()


@pytest.fixture
def ttt(clock):
    return InProcess()


@pytest.fixture(scope="session")
def releases(tmp_path_factory):
    """Each earlier release, from the repository's history."""
    need("git")
    found = {}
    for version, commit in RELEASES.items():
        directory = tmp_path_factory.mktemp("release")
        archive = ["git", "archive", "-o", directory / "ttt.zip", commit, "ttt_cli"]
        if subprocess.run(archive, cwd=ROOT).returncode:
            pytest.skip("needs the repository's history")
        shutil.unpack_archive(directory / "ttt.zip", directory)
        # Release 1.1 cannot run on a Python that has no name for its lock.
        lock = "import fcntl; fcntl.F_OFD_SETLK = 37" if sys.platform == "linux" else "pass"
        path = f"import sys; sys.path.insert(0, {str(directory)!r})"
        program = f"{lock}; {path}; import ttt_cli.__main__ as m; sys.exit(m.main())"
        found[version] = Ttt(sys.executable, "-c", program)
        assert found[version].ok("--version", cwd=directory) == f"ttt {version}\n"
    return found


@pytest.fixture
def terminal():
    """Start `ttt play` with these options, on a pseudo-terminal."""
    from pseudoterminal import Terminal

    with ExitStack() as stack:
        yield lambda *options: stack.enter_context(
            Terminal(SCRIPT, "play", "--color=never", *options)
        )


@pytest.fixture(params=SHELLS)
def each_shell(request, monkeypatch):
    """An interactive shell on a pseudo-terminal, at its prompt."""
    from pseudoterminal import Terminal

    need(request.param)
    monkeypatch.setenv("PS1", "ready> ")
    with Terminal(request.param, *SHELLS[request.param]) as shell:
        shell.see("ready> ")
        yield shell


@pytest.fixture
def clock(monkeypatch):
    """Pretend time, which passes only when `ttt` sleeps."""
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now, time=time.time)

    def sleep(seconds):
        clock.now += seconds
        if clock.now > 600:
            pytest.fail("it waited for ever")

    clock.sleep = sleep
    for module in (gamefile, listing, lockedfile, waiting):
        monkeypatch.setattr(module, "time", clock)
    return clock


@pytest.fixture
def between_looks(clock):
    """Run one step in each pause between two looks, and require that it waits for them all."""
    steps, sleep = [], clock.sleep

    def pause(seconds):
        sleep(seconds)
        if steps and seconds == gamefile.WATCH_INTERVAL_SECONDS:
            steps.pop(0)()

    clock.sleep = pause
    yield lambda *more: steps.extend(more)
    assert steps == []


@pytest.fixture(params=["ttt", "script"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def path(home, monkeypatch):
    """The game file that commands will use. It does not exist yet."""
    monkeypatch.setenv("TTT_FILE", str(home / "game.json"))
    return home / "game.json"


@pytest.fixture
def game(path):
    """The file of a game between Luis (X) and Oscar (O), before the first move."""
    InProcess().ok(*NEW)
    return path


@pytest.fixture
def default_game(ttt):
    """Luis has opened against Oscar."""
    ttt.ok(*NEW)
    return Path(ttt.json("move", 5)["file"])


@pytest.fixture
def move_and_leave(terminal):
    """Make one move at the prompt, and return all that was shown."""

    def move_and_leave(*options):
        player = terminal(*options)
        player.answer("which cell?", "best")
        player.answer("which cell?", "q")
        assert player.exit_code() == 0
        return player.screen

    return move_and_leave
