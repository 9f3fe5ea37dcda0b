"""Two real Syncthing instances. See tests/rigs/syncthing.sh."""

import json
import os
import time
from http.client import HTTPConnection
from pathlib import Path

import pytest
from support import NEW, SCRIPT, TIMEOUT, X_WINS, Ttt, example, finish, suggested, until

pytestmark = pytest.mark.syncthing

PORTS = 8381, 8382


def call(method, endpoint, port=PORTS[0]):
    connection = HTTPConnection("127.0.0.1", port, timeout=TIMEOUT)
    try:
        connection.request(method, f"/rest/{endpoint}", headers={"X-API-Key": "local"})
        return connection.getresponse().read()
    finally:
        connection.close()


def is_linked():
    return b'"connected": true' in call("GET", "system/connections")


class Pair:
    def __init__(self, name):
        root = Path(os.environ["SYNCTHING_PAIR"])
        self.folders = [root / side / "games" / name for side in "ab"]
        self.luis, self.oscar = (Ttt("env", f"TTT_DIR={at}", SCRIPT) for at in self.folders)

    def scan(self):
        for port in PORTS:
            call("POST", "db/scan?folder=games", port)

    def go_offline(self):
        call("POST", "system/pause")
        until(lambda: not is_linked())

    def settle(self):
        def is_settled():
            self.scan()
            one, other = ({f.name: f.read_bytes() for f in at.iterdir()} for at in self.folders)
            states = [json.loads(call("GET", "db/status?folder=games", port)) for port in PORTS]
            return one == other and not any(state["needTotalItems"] for state in states)

        self.scan()
        call("POST", "system/resume")
        until(is_linked)
        until(is_settled)
        time.sleep(1)
        until(is_settled)


@pytest.fixture
def pair():
    pair = Pair(os.urandom(4).hex())
    until(is_linked)
    return pair


def test_the_manuals_example_and_the_rest_of_the_match(pair):
    shells = [
        Ttt("sh", "-euc").start(example(name).replace("/srv/games", str(folder)))
        for name, folder in zip(["luis", "oscar"], pair.folders, strict=True)
    ]
    assert [finish(shell)[::2] for shell in shells] == [(0, "")] * 2
    for turn, cell in enumerate("327"):
        player, options = (
            (pair.luis, pair.oscar)[turn % 2],
            ["--game=lunch", "--as", "xo"[turn % 2]],
        )
        player.ok("wait", *options)
        player.ok("move", cell, *options)
    code, out, err = pair.oscar("wait", "--game=lunch", "--as", "o")
    assert (code, "Luis (X) wins!" in out, err) == (5, True, "")


def run(player, commands):
    for command in commands.split(", "):
        player.ok(*command.split())
    return player.json("show")["moves"]


@pytest.mark.parametrize(
    ("played", "earlier", "later"),
    [
        ("5", "move 1", "undo"),
        ("5", "move 1", "move 9"),
        ("5", "move 1", "reset"),
        ("5", "resign", "move 1"),
        ("1425", "move 3", "move 9, move 6"),
        (X_WINS, "new, move 5", "new"),
        (None, "new, move 5", "new"),
    ],
    ids=["undo", "two moves", "reset", "resignation", "both win", "two rematches", "two news"],
)
def test_a_displaced_move_is_announced_to_both_and_can_be_had_back(pair, played, earlier, later):
    if played:
        pair.luis.ok(*NEW)
        pair.luis.moves(played)
        pair.settle()
    pair.go_offline()
    confirmed = run(pair.luis, earlier)
    run(pair.oscar, later)  # The later change wins.
    pair.settle()
    warnings = [player("show").err for player in (pair.luis, pair.oscar)]
    assert all("may be lost" in warning for warning in warnings)
    Ttt("sh", "-c").ok(suggested(warnings[0]))
    pair.settle()
    assert [player.json("show")["moves"] for player in (pair.luis, pair.oscar)] == [confirmed] * 2


def test_two_rematches_alone_lose_nothing_and_need_no_warning(pair):
    pair.luis.ok(*NEW)
    pair.luis.moves(X_WINS)
    pair.settle()
    pair.go_offline()
    for player in (pair.luis, pair.oscar):
        player.ok("new")
    assert len({(folder / "default.json").read_bytes() for folder in pair.folders}) == 1
    pair.settle()
    for player in (pair.luis, pair.oscar):
        player.ok("show")


def test_the_opener_who_is_waiting_is_told_that_the_move_is_gone(pair):
    pair.luis.ok(*NEW)
    pair.luis.moves(X_WINS)
    pair.settle()
    pair.go_offline()
    luis = pair.luis.start("play", "--as", "Luis")
    luis.stdin.write("y\n5\n")
    luis.stdin.flush()
    assert any("Waiting for Oscar" in line for line in luis.stdout)
    pair.oscar.ok("new")
    pair.settle()
    warnings = finish(luis).err
    assert "These moves are gone: Luis (X) took 5." in warnings
    assert "conflict copy" in warnings
