"""Every key that reaches the terminal counts, in the order sent, and Enter ends an answer."""

import re
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from pseudoterminal import Terminal
from support import SCRIPT, X_WINS, until

pytestmark = pytest.mark.usefixtures("path")

ENTER, CTRL_D = "\r", "\x04"


@pytest.fixture(params=["this release", "1.2.0"])
def program(request):
    """What works in release 1.2 is promised, and running it there shows that the test is fair."""
    if request.param == "this release":
        return (SCRIPT,)
    return request.getfixturevalue("releases")[request.param].command


@contextmanager
def play_after(keys, *, mode="sane", program=(SCRIPT,)):
    """Start `play` once the keys are waiting. In raw mode they come as under a shell's editor."""
    script = f'stty {mode}; echo ready; until [ -e go ]; do sleep 0.02; done; stty sane; exec "$@"'
    with Terminal("sh", "-c", script, "sh", *program, "play", "--color=never") as player:
        player.see("ready")
        player.send(keys)
        Path("go").touch()
        yield player


def test_an_answer_may_straddle_the_question(ttt, game, program):
    with play_after("2 ", program=program) as player:
        player.see("which cell?")
        player.send(f"3{ENTER}")
        player.see("took ", "which cell?")
    assert ttt.json("show")["moves"] == [6]


def test_a_whole_line_that_was_waiting_is_shown_with_its_end(ttt, game):
    ttt.moves("5")
    with play_after(f"5{ENTER}") as player:
        player.see("is taken")
        assert "which cell? 5\r\nCell 5 is taken" in player.screen


def test_a_job_that_may_not_read_the_waiting_keys_just_leaves(ttt, game):
    # With SIGTTIN ignored, a job in the background gets an error in place of being stopped.
    in_the_background = """if True:
        import signal, subprocess, sys
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
        sys.exit(subprocess.call(sys.argv[1:], process_group=0))
    """
    program = sys.executable, "-c", in_the_background, SCRIPT
    with play_after(f"5{ENTER}", program=program) as player:
        player.see("To resume")
        assert (player.exit_code(), ttt.json("show")["moves"]) == (0, [])


def test_enter_alone_may_come_after_the_question(ttt, game, program):
    with play_after("1", program=program) as player:
        player.see("which cell?")
        player.send(ENTER)
        player.see("took 1")


@pytest.mark.parametrize("enter", [ENTER, "\n"], ids=ascii)
def test_a_whole_game_may_be_sent_at_the_first_question(ttt, program, enter):
    with Terminal(*program, "play") as player:
        player.see("player 1")
        player.send("".join(answer + enter for answer in ["Ana", "Bo", "X", *X_WINS, "n"]))
        assert player.exit_code() == 0
    shown = ttt.json("show")
    assert (shown["players"], shown["winner"]) == ({"X": "Ana", "O": "Bo"}, "X")


def test_a_line_that_comes_just_after_the_look_for_waiting_keys(game):
    program = """if True:
        import select, ttt_cli.__main__ as m

        def look_and_let_a_line_come(*arguments, look=select.select):
            found = look(*arguments)
            print("looked", flush=True)
            look([0], [], [])
            return found

        select.select = look_and_let_a_line_come
        m.main()
    """
    with Terminal(sys.executable, "-c", program, "play") as player:
        player.answer("looked", "5")
        player.see("took 5")


@pytest.mark.parametrize(
    ("pasted", "shown", "next_question"),
    [
        (["Luis", "Oscar", "x"], "X or O? x", "which cell?"),
        (["Luis", "computer", "easy"], "[medium] easy", "X or O?"),
    ],
    ids=["mark", "level"],
)
def test_an_unfinished_answer_pasted_with_the_names_stands_after_its_question(
    terminal, pasted, shown, next_question
):
    player = terminal()
    player.see("player 1")
    player.send(ENTER.join(pasted))
    player.see(shown)
    player.send(ENTER)
    assert player.expect_exact([next_question, "Please answer"]) == 0


@pytest.mark.parametrize(
    ("ahead", "shown", "rest", "moves"),
    [
        (f"2{ENTER}", "(X), which cell? 2\r\n", "3", [2, 3]),
        ("2 ", "(X), which cell? 2 ", "3", [6]),
        (f"1{ENTER}2 ", "(O), which cell? 2 ", "3", [1, 6]),
    ],
    ids=["a line", "part of one", "both"],
)
def test_keys_typed_with_the_command(ttt, game, each_shell, ahead, shown, rest, moves):
    each_shell.send(f"ttt play --color=never{ENTER}{ahead}")
    each_shell.answer(shown, rest)
    each_shell.see(f"took {moves[-1]}")
    assert ttt.json("show")["moves"] == moves


@pytest.mark.parametrize(("ahead", "moves"), [(f"2{ENTER}", [2, 3]), ("2 ", [6])], ids=ascii)
def test_keys_typed_with_fg(ttt, game, each_shell, ahead, moves):
    each_shell.sendline("ttt play")
    each_shell.see("which cell?")
    each_shell.sendcontrol("z")
    each_shell.see("ready> ")
    each_shell.send(f"fg{ENTER}{ahead}")
    # The shell names the job, and only then gives it the terminal.
    each_shell.see("ttt play")
    until(each_shell.getecho)
    each_shell.sendline("3")
    each_shell.see(f"took {moves[-1]}")
    assert ttt.json("show")["moves"] == moves


@pytest.mark.parametrize(
    ("options", "pasted", "question", "result"),
    [
        ([], "5 1", "(O), which cell?", "took 1"),
        (["--coords"], "2 3", "column?", "took 6"),
        ([], "1 4 2 5 3 n", "Play again?", "Goodbye"),
    ],
    ids=["cell", "column", "play again"],
)
def test_each_question_takes_one_line_of_a_paste(game, terminal, options, pasted, question, result):
    player = terminal(*options)
    player.see(", which")
    player.send(pasted.replace(" ", ENTER))
    player.answer(question, "")
    player.see(result)


@pytest.mark.parametrize("mode", ["sane", "raw"])
@pytest.mark.parametrize("enter", [ENTER, "\n"], ids=ascii)
@pytest.mark.parametrize("unfinished", ["", f"9{CTRL_D}"], ids=ascii)
def test_ctrl_d_sent_ahead_leaves_after_the_whole_lines(ttt, game, mode, enter, unfinished):
    with play_after(f"5{enter}1{enter}{unfinished}{CTRL_D}", mode=mode) as player:
        assert (player.exit_code(), ttt.json("show")["moves"]) == (0, [5, 1])
        assert r"\004" not in player.screen


def test_a_script_on_a_terminal_may_send_all_its_lines_at_once(ttt):
    with play_after("Luis\nOscar\nx\n5\n1\nq\n") as player:
        assert (player.exit_code(), ttt.json("show")["moves"]) == (0, [5, 1])


@pytest.mark.skipif(sys.platform != "linux", reason="on macOS and FreeBSD it ends the input")
def test_ctrl_d_in_the_middle_of_a_line_loses_no_key(game, terminal):
    player = terminal()
    player.answer("which cell?", f"2 {CTRL_D}3")
    player.see("took 6")


def test_a_name_that_is_asked_for_again_gets_its_line(ttt):
    with play_after(ENTER.join(["o", "Bo", "x", "Ana", "5", "q", ""]), mode="raw") as player:
        assert player.exit_code() == 0
    shown = ttt.json("show")
    assert (shown["players"], shown["moves"]) == ({"X": "Ana", "O": "Bo"}, [5])


def test_an_answer_sent_the_moment_that_the_question_appears_is_shown_once(terminal):
    player = terminal()
    player.delaybeforesend = None
    player.answer("player 1", "Ana")
    player.answer("player 2", "Bo")
    player.answer("X or O? ", "x")
    for answer in ["best", "undo"] * 20 + ["q"]:
        player.answer("which cell? ", answer)
    assert player.exit_code() == 0
    assert re.findall("best|undo", player.screen) == ["best", "undo"] * 20


def test_waiting_keys_are_shown_harmlessly_and_decoded_whole(game):
    with play_after(f"\x1b[2J\a{ENTER}\N{FULLWIDTH DIGIT FIVE}{ENTER}", mode="raw") as player:
        player.see(r"which cell? \033[2J\007", "not a cell", "\N{FULLWIDTH DIGIT FIVE}", "took 5")


@pytest.mark.parametrize("mode", ["-icanon", "raw"])
def test_a_terminal_that_was_left_raw_loses_no_key(game, mode):
    with Terminal("sh", "-c", f"stty {mode}; exec ttt play") as player:
        player.see("which cell?")
        for key in f"2 3{ENTER}":
            player.send(key)
        player.see("took 6")


def test_a_line_feed_ends_an_answer_where_the_terminal_does_not_translate_enter(game):
    with Terminal("sh", "-c", "stty -icrnl; exec ttt play") as player:
        player.see("which cell?")
        player.send("5\n")
        player.see("took 5")


def test_in_a_pipe_a_carriage_return_ends_nothing(ttt, script, game):
    script("play", typed=b"2\r2\n9", encoding=None)
    assert ttt.json("show")["moves"] == [5, 9]
