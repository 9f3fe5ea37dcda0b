"""Two hosts, played by two sshfs mounts of one directory. No network is involved."""

import glob
import json
import subprocess

import pytest
from support import FORMATS, NEW, Ttt, finish, mount, need

pytestmark = pytest.mark.slow

MATCHES = 3
BOT = f"""
for match in $(seq {MATCHES}); do
    ttt wait --next --timeout 30 > /dev/null || exit
    while ttt wait --timeout 30 > /dev/null; do
        ttt move best --json || exit
        [ "$(ttt show --json | jq .score.draws)" -lt "$match" ] || break
    done
    if [ "$TTT_PLAYER" = Luis ] && [ "$match" -lt {MATCHES} ]; then ttt new > /dev/null; fi
done
"""


@pytest.fixture
def hosts(home):
    """The path of one game file as each host sees it."""
    need("sshfs", "fusermount3")
    servers = glob.glob("/usr/lib*/*ssh/sftp-server")
    if not servers:
        pytest.skip("needs sftp-server")
    wrapper = home / "ssh"
    wrapper.write_text(f"#!/bin/sh\numask 022\nexec {servers[0]}\n")
    wrapper.chmod(0o755)
    (home / "server").mkdir()
    mounted = []
    try:
        for host in (home / "one", home / "two"):
            host.mkdir()
            mount("sshfs", "-o", f"ssh_command={wrapper}", f"local:{home / 'server'}", host)
            mounted.append(host)
        yield [host / "game.json" for host in mounted]
    finally:
        for host in mounted:
            subprocess.run(["fusermount3", "-uz", host], check=True)


def test_two_bots_play_several_matches_and_lose_no_move(script, hosts):
    need("jq")
    script.ok(*NEW, "--file", hosts[0])
    bots = [
        Ttt("env", f"TTT_FILE={path}", f"TTT_PLAYER={name}", "sh", "-c").start(BOT)
        for path, name in zip(hosts, ["Luis", "Oscar"], strict=True)
    ]
    results = list(map(finish, bots))
    assert [(result.code, result.err) for result in results] == [(0, "")] * 2
    confirmed = [json.loads(line) for result in results for line in result.out.splitlines()]
    # Perfect players draw, so each match has nine moves, each made on top of the one before.
    assert len(confirmed) == 9 * MATCHES
    for match in range(MATCHES):
        boards = [g["moves"] for g in confirmed if g["score"]["draws"] - (not g["turn"]) == match]
        boards.sort(key=len)
        assert boards == [boards[-1][:length] for length in range(1, 10)]
    for path in hosts:
        assert script.json("show", "--file", path)["score"]["draws"] == MATCHES


def test_new_on_a_host_that_last_saw_the_file_empty_erases_nothing(ttt, hosts):
    one, two = hosts
    one.touch()
    ttt.fails(3, "no_game", "show", "--file", two)
    ttt.ok(*NEW, "--file", one)
    ttt.ok("move", 5, "--file", one)
    assert two.stat().st_size == 0, "the size is not stale, so this would prove nothing"
    ttt.fails(1, "would_discard", *NEW, "--file", two)
    assert ttt.json("show", "--file", one)["moves"] == [5]


def test_a_file_that_grew_on_the_other_host_is_not_called_damaged(ttt, script, hosts):
    one, two = hosts
    one.write_bytes((FORMATS / "v1/playing.json").read_bytes())
    stale_size = two.stat().st_size
    ttt.ok("move", 9, "--file", one)
    assert stale_size == 512
    assert script.json("move", 2, "--file", two)["moves"] == [5, 1, 9, 2]


def test_the_servers_umask_does_not_unshare_a_new_file(ttt, home, hosts):
    (home / "server").chmod(0o775)
    ttt.ok(*NEW, "--file", hosts[0].parent / "sub/game.json")
    assert (home / "server/sub").stat().st_mode & 0o070 == 0o070
    assert (home / "server/sub/game.json").stat().st_mode & 0o060 == 0o060
