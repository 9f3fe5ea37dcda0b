"""Keys that come before a question is ready are never part of another answer."""

import pytest
from pseudoterminal import Terminal
from support import need, until

pytestmark = pytest.mark.usefixtures("path")

ENTER = "\r"
SHELLS = {
    "bash": ["--norc"],
    "zsh": ["-f"],
    "fish": ["--no-config", "-C", "function fish_prompt; echo $PS1; end"],
}


@pytest.fixture(params=SHELLS)
def shell(request, monkeypatch):
    need(request.param)
    monkeypatch.setenv("PS1", "ready> ")
    with Terminal(request.param, *SHELLS[request.param]) as shell:
        shell.see("ready> ")
        yield shell


@pytest.mark.parametrize("ahead", [f"2{ENTER}", "2", f"1{ENTER}2 "], ids=ascii)
def test_keys_typed_with_the_command(ttt, game, shell, ahead):
    shell.send(f"ttt play{ENTER}{ahead}")
    shell.answer("which cell?", "2")
    shell.see("took 2")
    assert ttt.json("show")["moves"][-1] == 2


@pytest.mark.parametrize("ahead", [f"2{ENTER}", "2"], ids=ascii)
def test_keys_typed_with_fg(ttt, game, shell, ahead):
    shell.sendline("ttt play")
    shell.see("which cell?")
    shell.sendcontrol("z")
    shell.see("ready> ")
    shell.send(f"fg{ENTER}{ahead}")
    # The shell names the job, and only then gives it the terminal.
    shell.see("ttt play")
    until(shell.getecho)
    shell.sendline("2")
    shell.see("took 2")
    assert ttt.json("show")["moves"] == [2]


@pytest.mark.parametrize("end", [ENTER, ""], ids=ascii)
@pytest.mark.parametrize(
    ("pasted", "question", "answer", "next_question"),
    [
        (["Luis", "Oscar", "x"], "X or O?", "x", "which cell?"),
        (["Luis", "computer", "easy"], "Which level", "easy", "X or O?"),
    ],
    ids=["mark", "level"],
)
def test_an_answer_pasted_with_the_names(shell, pasted, end, question, answer, next_question):
    shell.sendline("ttt play")
    shell.see("player 1")
    shell.send(ENTER.join(pasted) + end)
    shell.answer(question, answer)
    assert shell.expect_exact([next_question, "Please answer"]) == 0


@pytest.mark.parametrize(
    ("options", "pasted", "question", "answer", "result"),
    [
        ([], "5 1", "(O), which cell?", "1", "took 1"),
        (["--coords"], "2 3", "column?", "3", "took 6"),
        ([], "1 4 2 5 3 n", "Play again?", "n", "Goodbye"),
    ],
    ids=["cell", "column", "play again"],
)
def test_an_unfinished_line_is_dropped_and_whole_ones_are_answers(
    game, terminal, options, pasted, question, answer, result
):
    player = terminal(*options)
    player.see(", which")
    player.send(pasted.replace(" ", ENTER))
    player.answer(question, answer)
    player.see(result)


def test_a_script_on_a_terminal_may_send_all_its_lines_at_once(ttt):
    # The lines have to be there first: at its own prompt, libedit turns a newline into a return.
    with Terminal("sh", "-c", "read _; exec ttt play") as player:
        player.send("\nLuis\nOscar\nx\n5\n1\nq\n")
        assert (player.exit_code(), ttt.json("show")["moves"]) == (0, [5, 1])


def test_unseen_keys_are_cut_from_a_line_that_does_end(game):
    with Terminal("sh", "-c", "stty raw; echo raw; read _; stty sane; exec ttt play") as player:
        player.see("raw")
        player.send(f"\n2{ENTER}2\n")
        player.see("took ")
        assert player.read(1) == "2"


def test_unseen_keys_and_then_an_unfinished_line(game):
    script = "stty raw; echo raw; read _; stty sane; echo cooked; until rm go; do sleep 0.1; done"
    with Terminal("sh", "-c", f"{script}; exec ttt play") as player:
        player.see("raw")
        player.send(f"\n1{ENTER}")
        player.see("cooked")
        player.send("2 ")
        player.see("2 ")
        game.with_name("go").touch()
        player.answer("which cell?", "2")
        player.see("took 2")


def test_a_terminal_that_was_left_raw_loses_no_key(game):
    with Terminal("sh", "-c", "stty -icanon; exec ttt play") as player:
        player.see("which cell?")
        for key in f"2 3{ENTER}":
            player.send(key)
        player.see("took 6")


def test_in_a_pipe_a_carriage_return_ends_nothing(ttt, script, game):
    script("play", typed=b"2\r2\n9", encoding=None)
    assert ttt.json("show")["moves"] == [5, 9]
