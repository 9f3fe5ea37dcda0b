"""What only Windows does. See tests/rigs/wine.sh."""

import _winapi
import errno
import json
import msvcrt
import os
import stat
import subprocess
import sys
from contextlib import contextmanager
from unittest import mock

import pytest
from support import X_WINS, Ttt, finish, suggested


def paste_into_cmd(command):
    subprocess.run(command, shell=True, check=True, capture_output=True, stdin=subprocess.PIPE)


@pytest.mark.parametrize(
    "name", [r"t\g.json", r"my games\it's.json", "a&b^(c);d,e=f", "-a.b", "李"]
)
def test_a_path_appears_as_typed_and_its_suggestion_pastes(script, home, name):
    for typed in (name, str(home / "again" / name)):
        message = script("show", "--file", typed).err
        assert f"no game yet in {home / typed}.\n" in message
        paste_into_cmd(suggested(message))
        assert (home / typed).is_file()
    assert len(os.listdir(home)) == 2


@pytest.mark.parametrize("text", ["%PATH%", "$env:PATH", "a!b!", "a`b", "a\u201db", 'a"b', "a b\\"])
def test_what_no_quoting_serves_is_given_in_words(ttt, game, text):
    ttt.moves("5")
    forced = suggested(ttt.fails(1, "would_discard", "new", "--x", text, "--o", "Bo"))
    assert forced.startswith("use ttt new --o Bo --force --file ")
    assert forced.endswith(", adding --x with the quoting that your shell needs")


@pytest.mark.parametrize(
    ("word", "quoted"), [("a,b", '"a,b"'), ("@a", '"@a"'), ("-a.b", '"-a.b"'), ("{a}", '"{a}"')]
)
def test_what_powershell_would_act_on_is_quoted(ttt, word, quoted):
    assert suggested(ttt("status", "--file", word).err) == f"ttt show --file {quoted}"


def test_advice_names_no_unix_command(ttt, game):
    ttt.ok("new", "--file", "game.json.conflict1")
    ttt.ok("move", 5, "--file", "game.json.conflict1")
    conflict = ttt("show").err
    game.write_text("{")
    damaged = ttt("show").err
    assert ("delete the copy" in conflict, suggested(damaged)[:7]) == (True, "ttt new")
    assert not {"rm", "mv", "cat", "cp", "chmod", "&&"} & {*conflict.split(), *damaged.split()}


@contextmanager
def held_open(path, sharing):
    """As a virus scanner or a sync tool holds it."""
    handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, sharing, 0, 3, 0, 0)
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


@pytest.mark.parametrize("sharing", [0, 1], ids=["nothing", "reading"])
def test_another_programs_hold_is_waited_out(ttt, game, clock, sharing):
    with held_open(game, sharing):
        assert "locked" in ttt.fails(4, "storage", "move", 5)
    hold = held_open(game, sharing)
    hold.__enter__()
    clock.sleep = lambda _: hold.__exit__(None, None, None)
    assert ttt.json("move", 5)["moves"] == [5]


def test_a_real_denial_is_told_as_one(ttt, game, clock):
    game.chmod(stat.S_IREAD)
    message = ttt.fails(4, "storage", "move", 5)
    game.chmod(stat.S_IREAD | stat.S_IWRITE)
    assert ("permission denied" in message, "read-only" in message) == (True, True)
    assert clock.now < 2


def test_the_lock_is_given_back_before_the_file_is_closed(ttt, game):
    with mock.patch("msvcrt.locking", wraps=msvcrt.locking) as locking:
        ttt.ok("move", 5)
    assert [call.args[1] for call in locking.mock_calls] == [msvcrt.LK_NBLCK, msvcrt.LK_UNLCK]


def test_a_path_that_refuses_locks_gets_the_warning(ttt, game):
    with mock.patch("msvcrt.locking", side_effect=OSError(errno.EINVAL, "Invalid argument")):
        code, _, err = ttt("move", 5, "--json")
    assert (code, json.loads(err)["warning"]) == (0, "no_locks")


def test_racing_moves_are_all_kept(ttt, game):
    slowly = (
        "import os, sys, time, ttt_cli.__main__ as m; write = os.write;"
        "os.write = lambda *a: (time.sleep(0.5), write(*a))[1]; sys.exit(m.main())"
    )
    racers = [Ttt(sys.executable, "-c", slowly).start("move", cell) for cell in X_WINS[:4]]
    assert [finish(racer).code for racer in racers] == [0] * 4
    assert len(ttt.json("show")["moves"]) == 4


def test_pipes_carry_any_script_unless_an_encoding_is_chosen(script, path, monkeypatch):
    assert "Ána (X), which cell?" in script.ok("play", typed="Ána\n李明\nx\n")
    assert "李明 (O)" in script.ok("score")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "Ána (X)" in script.ok("score", encoding="cp1252")


def test_a_console_is_asked_to_act_on_escapes_before_it_gets_any(game):
    program = """if True:
        import ctypes, msvcrt, sys
        from ttt_cli.cli.output import streams
        report, sys.stdout = sys.stdout, open("CONOUT$", "w")
        wanted, mode = streams.wants_color(None), ctypes.c_ulong()
        console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        ctypes.windll.kernel32.GetConsoleMode(console, ctypes.byref(mode))
        sys.stdout = open("NUL", "w")  # It passes for a terminal, and cannot show colour.
        print(wanted, mode.value & 4, streams.wants_color(None), file=report)
    """
    out = Ttt(sys.executable, "-c").ok(program, creationflags=subprocess.CREATE_NO_WINDOW)
    assert out.split() == ["True", "4", "False"]


def test_ctrl_c_exits_130(game):
    program = (
        "import signal, time, ttt_cli.__main__ as m;"
        "time.sleep = lambda _: signal.raise_signal(signal.SIGINT); m.run_and_exit()"
    )
    assert Ttt(sys.executable, "-c", program)("wait", "--as", "Oscar") == (130, "", "")
