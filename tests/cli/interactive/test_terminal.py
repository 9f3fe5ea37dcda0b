"""`play` and `wait` on a real pseudo-terminal."""

import os
import re
import shutil
import signal
import sys
from pathlib import Path

import pexpect
import pytest
from pseudoterminal import Terminal
from support import DRAW, NEW, SCRIPT, TIMEOUT, X_WINS, Ttt, need, until

pytestmark = pytest.mark.usefixtures("path")

LEFT, BACKSPACE = "\x1b[D", "\x7f"
HAS_LIBEDIT = "libedit" in Ttt(sys.executable, "-c")("import readline as r; print(r.__doc__)").out


@pytest.mark.parametrize(("key", "code"), [("c", -signal.SIGINT), ("d", 0)])
def test_control_keys_leave_with_every_move_saved(ttt, game, terminal, key, code):
    player = terminal()
    player.answer("which cell?", "5")
    player.see("Oscar (O), which cell?")
    player.sendcontrol(key)
    player.see("To resume: ttt play")
    assert player.exit_code() == code
    assert ttt.json("show")["moves"] == [5]


def test_two_terminals_play_a_match_and_a_rematch(ttt, terminal):
    luis, oscar = players = terminal("--as", "Luis"), terminal("--as", "Oscar")
    oscar.see("Welcome")
    for player, names in ((luis, ["Luis", "Oscar"]), (oscar, ["Oscar", "Luis"])):
        player.answer("player 1", names[0])
        player.answer("player 2", names[1])
        player.answer("X or O?", "x")
        player.see("(X), which" if player is luis else "joining")
    for cells, result, again in ((X_WINS, "Luis (X) wins!", "y"), (DRAW, "It is a draw.", "n")):
        for turn, cell in enumerate(cells):
            players[turn % 2].answer(" cell?", cell)
        for player in players:
            player.see(result, "Play again?")
        for player in players:
            player.sendline(again)
    assert [player.exit_code() for player in players] == [0, 0]
    assert ttt.json("show")["score"] == {"X": 1, "O": 0, "draws": 1}


def test_a_live_player_takes_a_move_back_as_he_is_told(ttt, terminal):
    lunch = "--game", "lunch"
    ttt.ok(*NEW, *lunch)
    before = ttt.json("set", "--score", 1, 2, 3, *lunch)
    luis = terminal(*lunch, "--as", "Luis")
    luis.answer("which cell?", "5")
    luis.expect(r"press Ctrl-C and run: (.*?)\r\n")
    undo = luis.match[1]
    luis.sendintr()
    assert (luis.exit_code(), undo) == (-signal.SIGINT, "ttt undo --game lunch --as Luis")
    Ttt("sh", "-c").ok(undo)
    assert ttt.json("show", *lunch) == before


def test_a_move_typed_against_an_old_board_is_not_played(ttt, game, terminal):
    player = terminal()
    player.see("Luis (X), which cell?")
    ttt.moves("5")
    player.sendline("1")
    player.see("1 was not played", "Luis (X) took 5", "Oscar (O), which cell?")
    assert ttt.json("show")["moves"] == [5]


def test_a_move_typed_during_the_opponents_turn_is_not_played(ttt, game, terminal):
    oscar = terminal("--as", "Oscar")
    oscar.answer("Waiting for Luis (X)", "9")
    oscar.see("9\r\n")
    ttt.moves("5")
    oscar.answer("which cell?", "q")
    assert oscar.exit_code() == 0
    assert ttt.json("show")["moves"] == [5]


def test_a_move_pasted_behind_your_own_is_not_played_after_the_wait(ttt, terminal):
    luis = terminal("--as", "Luis")
    luis.see("player 1")
    luis.send("Luis\rOscar\rx\r5\r9\r2")
    luis.see("Waiting for Oscar")
    ttt.moves("1")
    luis.answer("which cell?", "3")
    luis.see("took 3")
    assert ttt.json("show")["moves"] == [5, 1, 3]


def test_a_result_is_announced_after_the_rematch_began_and_y_joins_it(ttt, game, terminal):
    ttt.moves("1425")
    oscar = terminal("--as", "Oscar")
    oscar.see("Waiting")
    # Played on a copy, so that Oscar cannot glimpse the finished board.
    shutil.copy(game, "copy")
    for command in ("move 3", "new", "move 5"):
        ttt.ok(*command.split(), "--file", "copy")
    os.replace("copy", game)
    oscar.see("Luis wins!", "1  Luis (X)")
    oscar.answer("Play again?", "y")
    oscar.see("Luis (X) took 5", "Oscar (O), which cell?")


@pytest.mark.parametrize(("interrupted", "code"), [(False, 0), (True, -signal.SIGINT)])
def test_on_a_terminal_it_says_whom_it_waits_for(ttt, game, interrupted, code):
    with Terminal(SCRIPT, "wait", "--as", "o") as waiter:
        waiter.see("Waiting for Luis (X)")
        waiter.sendintr() if interrupted else ttt.moves("5")
        assert (waiter.exit_code(), "Traceback" in waiter.screen) == (code, False)


@pytest.mark.parametrize(
    ("variables", "options", "on_terminal", "in_pipe"),
    [
        ("", "", True, False),
        ("TERM=dumb", "", False, False),
        ("NO_COLOR= FORCE_COLOR=", "", True, False),
        ("FORCE_COLOR=1 TERM=dumb", "", True, True),
        ("NO_COLOR=1 FORCE_COLOR=1", "--color auto", False, False),
        ("FORCE_COLOR=0", "", True, False),
        ("FORCE_COLOR=false TERM=dumb", "", False, False),
        ("NO_COLOR=1", "--color always", True, True),
        ("FORCE_COLOR=1", "--color never", False, False),
        ("FORCE_COLOR=1", "--json", False, False),
    ],
)
def test_when_there_is_colour(script, game, monkeypatch, variables, options, on_terminal, in_pipe):
    for setting in variables.split():
        monkeypatch.setenv(*setting.split("="))
    assert (b"\x1b[" in pexpect.run(f"{SCRIPT} show {options}", timeout=TIMEOUT)) is on_terminal
    assert ("\x1b[" in script.ok("show", *options.split())) is in_pipe


@pytest.mark.parametrize("locale", ["C.UTF-8", "C"])
@pytest.mark.parametrize(
    ("keys", "name"),
    [
        (f"Aa{LEFT}n", "Ana"),
        (f"李雷雷{BACKSPACE}", "李雷"),
        (f"Joé{LEFT}s", "José"),
        # libedit takes the accent off, and readline the whole letter.
        (f"Jose\u0301{BACKSPACE}h", "Joseh" if HAS_LIBEDIT else "Josh"),
    ],
    ids=["arrow", "wide", "accent", "combining"],
)
def test_a_name_can_be_edited(ttt, terminal, monkeypatch, locale, keys, name):
    monkeypatch.setenv("LC_ALL", locale)
    player = terminal()
    for question, answer in [("player 1", keys), ("player 2", ""), ("X or O?", "x")]:
        player.answer(question, answer)
    player.see("which cell?")
    assert ttt.json("show")["players"]["X"] == name


@pytest.fixture(params=["resumed", "after the names"])
def reach_a_move(request):
    """Answer up to a move's question. Only the names bring in readline."""
    if request.param == "resumed":
        request.getfixturevalue("game")

    def reach_a_move(player):
        if request.param != "resumed":
            for question, answer in [("player 1", "Luis"), ("player 2", "Oscar"), ("X or O?", "x")]:
                player.answer(question, answer)
        player.see("which cell?")

    return reach_a_move


@pytest.fixture
def shell(request, monkeypatch):
    command = getattr(request, "param", "bash --norc")
    need(command.split()[0])
    monkeypatch.setenv("PS1", "ready> ")
    with Terminal(command) as shell:
        yield shell


@pytest.mark.parametrize(
    "keys", [f"1{BACKSPACE}5", "best\x155", f"{LEFT}\x1bOA\x1b[3~5"], ids=ascii
)
def test_the_terminal_edits_a_move(ttt, terminal, reach_a_move, keys):
    player = terminal()
    reach_a_move(player)
    player.sendline(keys)
    player.see("Luis (X) took 5")


def test_an_idle_question_has_no_handler_no_timer_and_no_system_call(home, terminal, reach_a_move):
    need("strace", root=True)
    player = terminal()
    reach_a_move(player)
    process = Path(f"/proc/{player.pid}")
    until(lambda: (process / "syscall").read_text().split()[1:2] == ["0x0"])  # It reads its input.
    caught = int(re.search(r"SigCgt:\s*(\w+)", (process / "status").read_text())[1], 16)
    handled = {number for number in signal.valid_signals() if caught >> (number - 1) & 1}
    assert handled <= {signal.SIGINT, signal.SIGWINCH}  # Python's own.
    Ttt("timeout", "1", "strace")("-o", "calls", "-p", player.pid)
    assert re.findall(r"^\w+", (home / "calls").read_text(), re.MULTILINE) == ["read"]


@pytest.mark.parametrize("shell", ["bash --norc", "dash -i"], indirect=True)
def test_a_move_can_be_given_after_ctrl_z_and_fg(shell, reach_a_move):
    shell.answer("ready> ", "ttt play")
    reach_a_move(shell)
    shell.sendcontrol("z")
    # The Enter key sends a carriage return, which ends no line on a terminal that was left raw.
    for seen, keys in [("Stopped", "fg\r"), ("ttt play", "5\r")]:
        shell.see(seen)
        shell.send(keys)
    shell.see("took 5")


def test_it_goes_on_every_time_when_a_script_stops_with_it(shell, reach_a_move):
    """The shell sees only the script stop, and takes the terminal while ttt may still run."""
    shell.delaybeforesend = None
    shell.answer("ready> ", """sh -c 'sh -c "echo pid=\\$\\$; exec ttt play"; echo bye=$?'""")
    shell.expect(r"pid=(\d+)\s")
    status = Path(f"/proc/{shell.match[1]}/status")
    reach_a_move(shell)
    for _ in range(30):
        shell.sendcontrol("z")
        shell.see("Stopped")
        # Nobody can type before ttt has had a turn on the processor, and it would take the keys.
        until(lambda: "(stopped)" in status.read_text())
        shell.sendline("fg")
        shell.answer("echo bye", "0")
        shell.see("not a cell", "which cell?")
    shell.sendcontrol("d")
    shell.see("bye=0")


@pytest.mark.parametrize("first", ["", "bg; sleep 0.5;"])
def test_a_stopped_job_can_be_killed(shell, reach_a_move, first):
    shell.answer("ready> ", "ttt play")
    reach_a_move(shell)
    shell.sendcontrol("z")
    shell.answer("Stopped", f"{first} kill %1; while kill -0 %1; do sleep 0.1; done; echo gone=$?")
    shell.see("gone=0")


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGKILL"])
def test_a_signal_ends_it_and_leaves_the_terminal_as_it_was(reach_a_move, name):
    script = f"""ulimit -c 0; stty -g; sh -c 'echo pid=$$; exec {SCRIPT} play'
        echo code=$?; stty -g"""
    with Terminal("sh", "-c", script) as sh:
        settings = sh.readline()
        sh.expect(r"pid=(\d+)\s")
        process = int(sh.match[1])
        reach_a_move(sh)
        os.kill(process, signal.Signals[name])
        sh.see(f"code={128 + signal.Signals[name]}\r\n")
        assert sh.readline() == settings


@pytest.mark.parametrize("trap", ["", "trap '' HUP;"], ids=["hang-up", "hang-up ignored"])
def test_closing_the_terminal_ends_it(reach_a_move, trap):
    with Terminal("sh", "-c", f"{trap} exec {SCRIPT} play") as player:
        reach_a_move(player)
        player.ptyproc.fileobj.close()
        until(lambda: not player.isalive())


def test_an_orphaned_background_job_just_leaves(ttt, game, shell):
    shell.answer("ready> ", "( (ttt play --as Oscar; echo code=$?) < /dev/tty & )")
    shell.see("Waiting for Luis")
    ttt.moves("5")
    shell.see("To resume", "code=0")
