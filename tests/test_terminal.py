"""`play` and `wait` on a real pseudo-terminal."""

import os
import shutil
import sys
from contextlib import ExitStack

import pytest
from support import DRAW, SCRIPT, TIMEOUT, X_WINS, need

if sys.platform == "win32":
    pytest.skip("not on Windows: it needs a pseudo-terminal", allow_module_level=True)

import pexpect

pytestmark = pytest.mark.usefixtures("path")

LEFT, BACKSPACE = "\x1b[D", "\x7f"


class Terminal(pexpect.spawn):
    def see(self, *texts):
        for text in texts:
            self.expect_exact(text)

    def answer(self, question, answer):
        self.see(question)
        self.sendline(answer)

    def exit_code(self):
        self.expect(pexpect.EOF)
        return self.wait()


@pytest.fixture
def terminal():
    with ExitStack() as stack:
        yield lambda *options: stack.enter_context(
            Terminal(SCRIPT, ["play", "--color=never", *options], timeout=TIMEOUT, encoding="utf-8")
        )


@pytest.mark.parametrize(("key", "code"), [("c", 130), ("d", 0)])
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
        player.see("Luis (X) to move" if player is luis else "joining")
    for cells, result, again in ((X_WINS, "Luis (X) wins!", "y"), (DRAW, "It is a draw.", "n")):
        for turn, cell in enumerate(cells):
            players[turn % 2].answer("which cell?", cell)
        for player in players:
            player.see(result, "Play again?")
        for player in players:
            player.sendline(again)
    assert [player.exit_code() for player in players] == [0, 0]
    assert ttt.json("show")["score"] == {"X": 1, "O": 0, "draws": 1}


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


@pytest.mark.parametrize(("interrupted", "code"), [(False, 0), (True, 130)])
def test_on_a_terminal_it_says_whom_it_waits_for(ttt, game, interrupted, code):
    with pexpect.spawn(SCRIPT, ["wait", "--as", "o"], timeout=TIMEOUT) as waiter:
        waiter.expect_exact("Waiting for Luis (X)")
        waiter.sendintr() if interrupted else ttt.moves("5")
        assert b"Traceback" not in waiter.read()
        assert waiter.wait() == code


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
        (f"Jose\u0301{BACKSPACE}h", "Josh"),
    ],
    ids=["arrow", "wide", "accent", "combining"],
)
def test_an_answer_can_be_edited(ttt, terminal, monkeypatch, locale, keys, name):
    monkeypatch.setenv("LC_ALL", locale)
    player = terminal()
    for question, answer in [("player 1", keys), ("player 2", ""), ("X or O?", "x")]:
        player.answer(question, answer)
    player.see("which cell?")
    assert ttt.json("show")["players"]["X"] == name


@pytest.fixture
def shell(monkeypatch):
    need("bash")
    monkeypatch.setenv("PS1", "ready> ")
    with Terminal("bash --norc", timeout=TIMEOUT, encoding="utf-8") as shell:
        yield shell


def test_the_question_comes_back_after_ctrl_z_and_fg(ttt, shell):
    shell.answer("ready> ", "ttt play")
    shell.see("[Player 1]: ")
    shell.send("Aa")
    shell.see("Aa")
    shell.sendcontrol("z")
    shell.answer("Stopped", "fg")
    shell.answer("[Player 1]: Aa", f"{LEFT}n")
    shell.answer("player 2", "")
    shell.see("Ana, do you take")


def test_an_orphaned_background_job_just_leaves(ttt, game, shell):
    shell.answer("ready> ", "( (ttt play --as Oscar; echo code=$?) < /dev/tty & )")
    shell.see("Waiting for Luis")
    ttt.moves("5")
    shell.see("To resume", "code=0")
