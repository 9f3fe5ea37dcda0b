"""Ctrl-C stops the script around `ttt`, under real shells on a pseudo-terminal."""

import signal

import pytest
from pseudoterminal import Terminal
from support import SCRIPT, example, need

pytestmark = pytest.mark.usefixtures("game")


@pytest.mark.parametrize(
    ("command", "question", "farewell"),
    [
        ("wait --as Oscar", "Ctrl-C leaves.", ""),
        ("play", "which cell?", "To resume"),
        ("play --as Oscar", "Ctrl-C leaves.", "To resume"),
        ("play --file new.json", "player 1 [Player 1]: ", "To start again"),
    ],
    ids=["wait", "a move", "the other's turn", "a name"],
)
def test_the_rest_of_a_typed_line_is_not_run(ttt, each_shell, command, question, farewell):
    each_shell.sendline(f"ttt {command}; ttt move 1")
    each_shell.see(question)
    each_shell.send("\x03")  # Unlike `sendintr`, it first pauses, for readline to start reading.
    each_shell.see(farewell, "ready> ")
    each_shell.sendline("echo code=$status" if "fish" in each_shell.name else "echo code=$?")
    each_shell.see("code=130")
    assert ttt.json("show")["moves"] == []


@pytest.mark.parametrize("shell", ["bash", "dash", "zsh"])
def test_a_loop_in_a_script_ends_at_the_first(shell):
    need(shell)
    with Terminal(shell, "-c", "while true; do ttt wait --as Oscar; done") as script:
        script.see("Ctrl-C leaves.")
        script.sendintr()
        assert script.exit_code() == -signal.SIGINT
        assert script.screen.count("Ctrl-C leaves.") == 1


@pytest.mark.parametrize("shell", ["bash", "dash", "zsh"])
def test_a_script_with_a_trap_goes_on(shell):
    need(shell)
    with Terminal(shell, "-euc", example("going-on")) as script:
        script.see("Ctrl-C leaves.")
        script.sendintr()
        script.see("The wait ended with 130.")
        assert script.exit_code() == 0


def test_process_1_survives_the_signal_and_exits_130():
    need("unshare", root=True)
    with Terminal("unshare", "--pid", "--fork", SCRIPT, "wait", "--as", "Oscar") as container:
        container.see("Ctrl-C leaves.")
        container.sendintr()
        assert (container.exit_code(), "Traceback" in container.screen) == (130, False)
