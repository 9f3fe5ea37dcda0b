"""Whole `play` sessions, piped and on a pseudo-terminal."""

import os
import shutil
from contextlib import ExitStack
from unittest import mock

import pexpect
import pytest
from support import DRAW, NEW, SCRIPT, TIMEOUT, X_WINS, Ttt

pytestmark = pytest.mark.usefixtures("path")


def lines(*answers):
    return "".join(f"{answer}\n" for answer in answers)


def assert_in_order(text, *parts):
    for part in parts:
        assert part in text
        text = text.split(part, 1)[1]


def test_a_whole_session(either):
    typed = lines("Luis", "", "z", "o", 1, 1, "b2", "", *"4253", "yes", "", "y", *DRAW, "N")
    assert_in_order(
        either.ok("play", typed=typed),
        *["Welcome", "player 1", "player 2", "Luis, do you take X or O?", "answer X or O"],
        *["Luis (O), which cell?", "Player 2 (X), which cell?", "Cell 1 is taken"],
        *["'b2' is not a cell", "No cell", "Luis (O) wins!", "Score", "Play again?"],
        *["answer Y or N", "answer Y or N", "It is a draw.", "1  Draws", "Goodbye"],
    )
    assert either.json("show")["score"] == {"X": 0, "O": 1, "draws": 1}


def test_coords_asks_for_the_row_and_then_the_column(ttt, game):
    out = ttt.ok("play", "--coords", typed=lines(4, 2, "r1", 3, "R2", "c3", 1, 1, 3, "Q"))
    assert_in_order(out, "row?", "not a row", "column?", "not a column", "is taken", "row?")
    assert out.endswith("To resume: ttt play --coords\n")
    assert ttt.json("show")["moves"] == [6, 1]


def test_a_refused_name_is_asked_for_again(ttt):
    out = ttt.ok("play", typed=lines("a\x1b[2J", "o", "O", "q", "x", "Luis"))
    assert_in_order(out, "control", "player 1", "Both players", "player 2", "mark", "player 1")
    assert "\x1b" not in out
    assert ttt.json("show")["players"] == {"X": "Luis", "O": "q"}


@pytest.mark.parametrize("answered", range(9))
def test_end_of_input_anywhere_leaves_with_every_move_saved(ttt, path, answered):
    out = ttt.ok("play", "--file", path, typed=lines(*["Luis", "Oscar", "x", *X_WINS][:answered]))
    assert out.endswith(f"ttt play --file {path}\n")
    if answered < 3:
        assert not path.exists()
    else:
        assert len(ttt.json("show")["moves"]) == answered - 3


@pytest.mark.parametrize("redirection", ["<&-", "0>/dev/null"])
def test_a_closed_standard_input_is_the_end_of_input(game, redirection):
    assert "To resume" in Ttt("sh", "-c").ok(f"ttt play {redirection}")


def test_invalid_bytes_are_an_unreadable_answer(script, game, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8:strict")
    out = script.ok("play", typed=lines(os.fsdecode(b"\xff"), 5), errors="surrogateescape")
    assert_in_order(out, "not a cell", "took 5")


def test_play_and_the_other_commands_mix(ttt, game):
    ttt.ok("play", typed=lines(1, 4, "q"))
    ttt.moves("25")
    assert "Luis (X) wins!" in ttt.ok("play", typed=lines(3, "n"))
    assert_in_order(ttt.ok("play", typed=lines("y")), "wins!", "Play again?", "which cell?")


def test_against_the_computer(ttt):
    ttt.ok("new", "--computer", "o")
    out = ttt.ok("play", typed=lines(1, 2, 4, "y"))
    assert_in_order(out, "Computer (O) took 5", "Computer (O) took 3", "Computer (O) wins!")
    assert ttt.json("show")["score"]["O"] == 1


@pytest.mark.parametrize(
    ("names", "players"), [(["", ""], ["Ana", "Player 2"]), (["Luis", ""], ["Luis", "Ana"])]
)
def test_the_name_in_as_is_the_default_for_one_player(ttt, names, players):
    with mock.patch("ttt_cli.cli.interactive.loop.wait_for_turn", side_effect=EOFError):
        ttt.ok("play", "--as", "Ana", typed=lines(*names, "x"))
    assert [*ttt.json("show")["players"].values()] == players


def test_nobody_plays_in_the_computers_name(ttt):
    ttt.ok("new", "--computer", "o")
    assert ttt("play", "--as", "o")[:2] == (1, "")


def test_a_stranger_cannot_play(ttt, path):
    assert ttt("play", "--as", "Ana", typed=lines("Luis", "Oscar", "x")).code == 2
    assert not path.exists()
    ttt.ok(*NEW)
    assert ttt("play", "--as", "Ana")[:2] == (2, "")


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
