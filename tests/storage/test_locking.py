"""Locks, and processes that race for them."""

import errno
import itertools
import json
import os
import signal
import struct
from unittest import mock

import pytest
from support import NEW, SCRIPT, X_WINS, Ttt, finish, locked, need

from ttt_cli.system import native

fcntl = pytest.importorskip("fcntl", reason="not on Windows: these are Unix locks")

ROUNDS = 3
F_OFD_SETLK = 37


@pytest.fixture
def race(path):
    """Run commands at once, each dawdling between its read and its write, where races are lost."""
    need("strace")
    delay = "inject=write:delay_enter=200ms"
    slow = Ttt("strace", "-o", os.devnull, "-P", path, "-e", delay, SCRIPT)
    return lambda *commands: list(map(finish, [slow.start(*c, "--json") for c in commands]))


def test_the_moves_confirmed_are_exactly_the_moves_saved(ttt, game, race):
    cells = [*range(1, 10), 5]
    codes = [result.code for result in race(*(["move", cell] for cell in cells))]
    confirmed = [cell for cell, code in zip(cells, codes, strict=True) if code == 0]
    assert set(codes) == {0, 1}
    assert sorted(confirmed) == sorted(ttt.json("show")["moves"])


def test_of_two_moves_by_one_player_only_one_is_played(ttt, game, race):
    results = race(["move", 1, "--as", "x"], ["move", 2, "--as", "x"])
    assert sorted(result.code for result in results) == [0, 1]
    assert len(ttt.json("show")["moves"]) == 1


def test_two_first_news_agree(ttt, path, race):
    for _ in range(ROUNDS):
        path.unlink(missing_ok=True)
        one, other = race(["new", "--computer", "x"], ["new", "--computer", "x"])
        assert one == other == ttt("show", "--json")


def test_a_first_new_does_not_erase_what_a_rival_made_meanwhile(ttt, script, path, monkeypatch):
    real_open = os.open

    def let_a_rival_in(name, flags, *mode):
        if flags & os.O_CREAT:
            script.ok(*NEW)
            script.ok("move", 5)
        return real_open(name, flags, *mode)

    monkeypatch.setattr(os, "open", let_a_rival_in)
    ttt.fails(1, "would_discard", *NEW)
    assert ttt.json("show")["moves"] == [5]


def test_two_rematches_count_the_point_once(ttt, game, race):
    ttt.moves(X_WINS)
    assert [result.code for result in race(["new"], ["new"])] == [0, 0]
    assert ttt.json("show")["score"] == {"X": 1, "O": 0, "draws": 0}


def test_of_undo_and_the_opponents_move_only_one_happens(ttt, game, race):
    for _ in range(ROUNDS):
        ttt.ok("reset")
        ttt.ok("move", 5)
        undo, move = race(["undo", "--as", "Luis"], ["move", 1, "--as", "Oscar"])
        assert (undo.code, move.code, ttt.json("show")["moves"]) in [(0, 1, []), (1, 0, [5, 1])]


def test_a_lock_is_awaited_for_five_seconds(ttt, game, clock):
    with locked(game):
        assert "locked" in ttt.fails(4, "storage", "move", 5)
    assert clock.now == pytest.approx(5, abs=0.05)


def test_readers_share_the_lock_and_wait_for_writers(ttt, game):
    with locked(game, exclusive=False):
        ttt.ok("show")
        ttt.fails(4, "storage", "move", 5)
    with locked(game):
        ttt.fails(4, "storage", "show")


def test_a_file_replaced_before_the_lock_is_taken_is_reopened(ttt, game, home, monkeypatch):
    replacement = home / "replacement"
    ttt.ok("new", "--x", "Ana", "--file", replacement)

    def replace_then_lock(descriptor, exclusive, lock=native.lock):
        if replacement.exists():
            replacement.replace(game)
        return lock(descriptor, exclusive=exclusive)

    monkeypatch.setattr(native, "lock", replace_then_lock)
    assert ttt.json("move", 5)["players"]["X"] == "Ana"
    assert ttt.json("show")["moves"] == [5]


@pytest.mark.parametrize("number", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
def test_without_locks_there_is_a_warning_and_a_working_game(ttt, path, monkeypatch, number):
    monkeypatch.setattr(fcntl, "flock", mock.Mock(side_effect=OSError(number, "no")))
    result = ttt(*NEW)
    assert (result.code, result.err.count("has no locks")) == (0, 1)
    result = ttt("move", 5, "--json")
    assert json.loads(result.out)["moves"] == [5]
    assert json.loads(result.err)["warning"] == "no_locks"


@pytest.mark.parametrize("setup", ["--x Ana --o Computer --computer", "--computer --as Ana"])
def test_that_warning_is_json_for_a_game_that_is_only_offered(ttt, default_game, setup):
    ttt.ok("new", *setup.split(), "--game", "ana-computer")
    with mock.patch("fcntl.flock", side_effect=OSError(errno.ENOLCK, "no")):
        *warnings, error = map(json.loads, ttt("new", *setup.split(), "--json").err.splitlines())
    assert {warning["warning"] for warning in warnings} == {"no_locks"}
    assert "--game ana-computer" in error["message"]


def test_a_byte_range_lock_keeps_ttt_out(ttt, game):
    """That is the kind in which a file server holds its clients' locks."""
    for command in (["move", 5], ["show"]):
        with game.open("r+b") as server:
            fcntl.fcntl(server, F_OFD_SETLK, struct.pack("hhqqi4x", fcntl.F_WRLCK, 0, 0, 0, 0))
            assert "locked" in ttt.fails(4, "storage", *command)


def test_flock_alone_keeps_ttt_out(ttt, game):
    """That is all that release 1.0 takes."""
    with game.open("rb") as old:
        fcntl.flock(old, fcntl.LOCK_SH)
        assert "locked" in ttt.fails(4, "storage", "move", 5)


def test_a_lease_is_waited_out_like_a_lock(ttt, game, clock):
    previous = signal.signal(signal.SIGIO, signal.SIG_IGN)
    with game.open("rb") as holder:
        fcntl.fcntl(holder, fcntl.F_SETLEASE, fcntl.F_RDLCK)
        assert "locked" in ttt.fails(4, "storage", "move", 5)
        clock.sleep = lambda _: holder.close()
        assert ttt.json("move", 5)["moves"] == [5]
    signal.signal(signal.SIGIO, previous)


@pytest.mark.parametrize("number", [errno.EINVAL, errno.ENOLCK])
def test_without_byte_range_locks_flock_still_guards(ttt, game, monkeypatch, number):
    monkeypatch.setattr(fcntl, "fcntl", mock.Mock(side_effect=OSError(number, "no")))
    ttt.ok("move", 5)
    with locked(game):
        ttt.fails(4, "storage", "move", 1)
    monkeypatch.setattr(fcntl, "flock", mock.Mock(side_effect=OSError(errno.EACCES, "SMB")))
    assert "locked" in ttt.fails(4, "storage", "move", 1)


@pytest.fixture
def shifting_inodes(monkeypatch):
    numbers = itertools.count(1)

    def shifting(real):
        def call(*arguments, **keywords):
            mode, _, *rest = real(*arguments, **keywords)
            return os.stat_result((mode, next(numbers), *rest))

        return call

    for name in ("stat", "fstat"):
        monkeypatch.setattr(os, name, shifting(getattr(os, name)))


def test_play_works_where_inode_numbers_change(ttt, path, shifting_inodes, clock):
    ttt.ok(*NEW)
    assert "wins" in ttt.moves(X_WINS)
    assert clock.now == 0


@pytest.mark.parametrize("shifting", [False, True])
@pytest.mark.parametrize("fate", ["replaced", "renamed", "removed", "unreadable"])
def test_a_move_into_a_file_that_lost_its_place_is_not_confirmed(
    ttt, game, monkeypatch, request, fate, shifting
):
    old = game.read_bytes()

    def meddle_then_write(descriptor, data, write=os.write):
        game.rename("aside") if fate == "renamed" else game.unlink()
        if fate != "removed":
            game.write_bytes(old)
        if fate == "unreadable":
            monkeypatch.setattr(native, "open_file", mock.Mock(side_effect=PermissionError))
        return write(descriptor, data)

    if shifting:
        request.getfixturevalue("shifting_inodes")
    monkeypatch.setattr(os, "write", meddle_then_write)
    assert "replaced it during the save" in ttt.fails(4, "storage", "move", 5)


@pytest.mark.parametrize("newborn", ["sub", "sub/game.json"])
def test_a_rivals_entry_gets_time_to_take_its_mode(ttt, home, monkeypatch, clock, newborn):
    (home / "sub").mkdir()
    (home / newborn).touch()

    def refuse_at_first(name, flags, *mode, real_open=os.open):
        if clock.now == 0 and (flags & os.O_CREAT or os.path.isfile(name)):
            raise PermissionError(errno.EACCES, "Permission denied")
        return real_open(name, flags, *mode)

    monkeypatch.setattr(os, "open", refuse_at_first)
    ttt.ok("new", "--file", "sub/game.json")


def test_a_new_file_takes_the_group_that_its_directory_has_by_then(ttt, home, monkeypatch):
    need(root=True)
    home.chmod(0o775)

    def regroup_then_create(name, flags, *mode, real_open=os.open):
        if flags & os.O_CREAT:
            os.chown(home, -1, 61000)
        return real_open(name, flags, *mode)

    monkeypatch.setattr(os, "open", regroup_then_create)
    ttt.ok("new", "--file", "game.json")
    assert os.stat("game.json").st_gid == 61000
