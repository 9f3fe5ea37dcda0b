"""Two hosts, played by two rclone mounts of one WebDAV server. See tests/rigs/rclone.sh."""

import json
import os
import signal
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

import pytest
from relay import Relay
from support import DRAW, NEW, ROOT, TIMEOUT, X_WINS, Ttt, finish, until

from ttt_cli.storage.gamefile import WATCH_INTERVAL_SECONDS

pytestmark = pytest.mark.rclone

CACHE = "--vfs-cache-mode writes"
UPLOAD_DELAY_MS = 50
UPLOAD_SOON = f"--vfs-write-back {UPLOAD_DELAY_MS}ms"
LOOK_AGAIN = "--dir-cache-time 1s"
DROP_COPIES = "--vfs-cache-max-age 1ms --vfs-cache-poll-interval 1s"
SETTINGS = CACHE, UPLOAD_SOON, LOOK_AGAIN, DROP_COPIES
# A variable, since releases before 1.74 refuse the flag.
CLOSE_AT_ONCE = "RCLONE_VFS_HANDLE_CACHING=0"
# Longer than the five seconds after which rclone uploads a file that nobody uses.
WAIT = "wait", "--timeout", 8


class Host(NamedTuple):
    file: Path
    rclone: subprocess.Popen


@pytest.fixture
def on_server():
    """The game file itself, in a directory of this test's own. It does not exist yet."""
    return Path(tempfile.mkdtemp(dir=os.environ["WEBDAV_ROOT"])) / "lunch.json"


@pytest.fixture
def relay():
    with closing(Relay(os.environ["WEBDAV_URL"])) as relay:
        yield relay


@pytest.fixture
def mount(home, on_server):
    """Mount that directory with the manual's settings."""
    if not os.path.exists("/dev/fuse"):
        pytest.skip("this machine cannot mount")

    def mount(*more, without=None, url=os.environ["WEBDAV_URL"]):
        remote = f":webdav:{on_server.parent.name}", "--webdav-url", url
        point, cache = (tempfile.mkdtemp(dir=home) for _ in range(2))
        options = " ".join(setting for setting in SETTINGS if setting != without).split()
        command = "rclone", "mount", *remote, point, "--cache-dir", cache, *options, *more
        rclone = subprocess.Popen(["env", CLOSE_AT_ONCE, *command])
        stack.callback(rclone.wait, TIMEOUT)
        stack.callback(rclone.terminate)  # At that, it unmounts.
        stack.callback(rclone.send_signal, signal.SIGCONT)
        until(lambda: os.path.ismount(point))
        return Host(Path(point) / on_server.name, rclone)

    with ExitStack() as stack:
        yield mount


def moves(path):
    """None while the server is writing the file."""
    try:
        return json.loads(path.read_bytes())["moves"]
    except ValueError:
        return None


def test_these_are_the_manuals_settings():
    page = (ROOT / "docs/playing-together.md").read_text("utf-8")
    assert all(f"| `{setting}` |" in page for setting in (*SETTINGS, CLOSE_AT_ONCE))
    # Each of wait's looks starts the delay again, so the upload has to begin between two.
    between_looks_ms = WATCH_INTERVAL_SECONDS * 1000
    assert between_looks_ms > UPLOAD_DELAY_MS
    assert f"under the {between_looks_ms:g} ms" in page


def test_two_scripts_that_answer_at_once_play_a_match(on_server, mount):
    def player(name, cells, first=":"):
        turns = "".join(f" && ttt wait --next --timeout 30 && ttt move {cell}" for cell in cells)
        shell = Ttt("env", f"TTT_FILE={mount().file}", f"TTT_PLAYER={name}", "sh", "-c")
        return shell.start(first + turns)

    players = player("Oscar", DRAW[1::2]), player("Luis", DRAW[::2], f"ttt {' '.join(NEW)}")
    assert [finish(player)[::2] for player in players] == [(0, "")] * 2
    until(lambda: moves(on_server) == list(map(int, DRAW)))


def test_without_a_cache_no_move_is_saved(script, on_server, mount):
    script.ok(*NEW, "--file", on_server)
    script.fails(4, "storage", "move", 5, "--file", mount(without=CACHE).file)
    assert moves(on_server) == []


def test_with_the_default_delay_your_wait_holds_your_move_back(script, on_server, mount):
    script.ok(*NEW, "--file", on_server)
    luis = "--as", "Luis", "--file", mount(without=UPLOAD_SOON).file
    script.ok("move", 5, *luis)
    assert (script(*WAIT, *luis).code, moves(on_server)) == (6, [])
    until(lambda: moves(on_server) == [5])


@pytest.mark.parametrize("is_waiting", [False, True], ids=["left alone", "in a wait"])
def test_a_refused_upload_removes_the_game_until_a_retry_succeeds(
    script, on_server, relay, mount, is_waiting
):
    script.ok(*NEW, "--file", on_server)
    luis = "--as", "Luis", "--file", mount(url=relay.url).file
    oscar = "--as", "Oscar", "--file", mount().file
    relay.is_full = True
    script.ok("move", 5, *luis)
    waiter = is_waiting and script.start("wait", *luis)
    until(lambda: script("show", *oscar).code == 3)

    relay.is_full = False
    script.ok("wait", "--next", *oscar)
    script.ok("move", 1, *oscar)
    assert finish(waiter or script.start("wait", *luis)).code == 0
    assert moves(on_server) == script.json("show", *luis)["moves"] == [5, 1]


def test_after_a_refused_last_move_show_finds_the_game_but_wait_does_not_end(
    script, home, on_server, relay, mount
):
    script.ok(*NEW, "--file", on_server)
    script.moves(X_WINS[:-1], "--file", on_server)
    log = home / "rclone.log"
    luis = "--as", "Luis", "--file", mount("--log-file", log, url=relay.url).file
    oscar = "--as", "Oscar", "--file", mount().file
    relay.is_full = True
    script.ok("move", X_WINS[-1], *luis)
    until(lambda: "will retry in" in log.read_text("utf-8"))
    until(lambda: script("show", *oscar).code == 3)

    relay.is_full = False
    until(lambda: "Luis (X) wins" in script("show", *oscar).out)
    assert script("wait", "--next", "--timeout", 1, *oscar).code == 6


def test_with_no_delay_at_all_a_refused_upload_is_not_retried(script, on_server, relay, mount):
    script.ok(*NEW, "--file", on_server)
    luis = "--file", mount("--vfs-write-back", "0s", url=relay.url).file
    relay.is_full = True
    script.ok("move", 5, *luis)
    until(lambda: not on_server.exists())
    time.sleep(1)  # rclone has then given up.

    relay.is_full = False
    assert script(*WAIT, "--next", "--as", "Oscar", "--file", on_server).code == 6
    script.ok("show", *luis)
    until(lambda: moves(on_server) == [5])


def test_with_a_remembered_directory_a_new_game_is_not_seen(script, on_server, mount):
    luis = "--as", "Luis", "--file", mount(without=LOOK_AGAIN).file
    script.fails(3, "no_game", "show", *luis)
    script.ok(*NEW, "--file", on_server)
    assert script(*WAIT, "--next", *luis).code == 6


def test_a_copy_that_is_kept_hides_the_answer(script, on_server, mount):
    script.ok(*NEW, "--file", on_server)
    luis = "--as", "Luis", "--file", mount(without=DROP_COPIES).file
    script.ok("move", 5, *luis)
    until(lambda: moves(on_server) == [5])
    script.ok("move", 1, "--file", on_server)
    assert script(*WAIT, *luis).code == 6


def test_a_link_to_a_stalled_mount_blocks_no_local_game(script, on_server, mount, move_and_leave):
    script.ok(*NEW, "--file", on_server)
    share, games = mount(), Path(script.json("new", "--game", "local")["file"]).parent
    (games / "lunch.json").symlink_to(share.file)
    share.rclone.send_signal(signal.SIGSTOP)
    waiter = script.start("show", "--game", "lunch")

    assert "(lunch, local)" in move_and_leave("--computer", "--as", "Ana")
    assert "(lunch, local)" in script("score", "--as", "Ben").err
    assert "(lunch, local)" in script("new", "--computer", "--as", "Ben").err

    assert waiter.poll() is None, "the mount has not stalled, so this would prove nothing"
    share.rclone.send_signal(signal.SIGCONT)
    assert finish(waiter).code == 0
