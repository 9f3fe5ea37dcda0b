"""Ctrl-C stops the script around `ttt`, under real shells on a pseudo-terminal."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from pseudoterminal import Terminal
from support import SCRIPT, TIMEOUT, Ttt, example, finish, need, until

pytestmark = pytest.mark.usefixtures("game")

SILENT_DEATH = (-signal.SIGINT, "", "")


def after(program):
    """`ttt`, in a Python that has first run this program. There `ctrl_c()` sends the signal."""
    ctrl_c = "import signal, sys, time; ctrl_c = lambda *_: signal.raise_signal(signal.SIGINT)"
    run = "from ttt_cli.__main__ import run_and_exit; run_and_exit()"
    return Ttt(sys.executable, "-c", f"{ctrl_c}\n{program}\n{run}")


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


@pytest.mark.parametrize(("option", "code"), [("--foreground", 130), ("", 0)])
def test_in_a_script_it_gets_through_timeout_only_in_the_foreground(ttt, option, code):
    need("timeout")
    wait = f"timeout {option} {TIMEOUT} ttt wait --as Oscar"
    with Terminal("bash", "-c", f'trap : INT; {wait}; echo "ended with $?"') as script:
        script.see("Ctrl-C leaves.")
        script.send("\x03")
        script.see("^C")
        ttt.moves("5")
        script.see("ended with ")
        assert script.readline().strip() == str(code)


@pytest.mark.parametrize(
    ("options", "code", "moves"), [(f"--foreground {TIMEOUT}", 0, [5]), ("3", 124, [])]
)
def test_in_a_script_play_reads_under_timeout_only_in_the_foreground(ttt, options, code, moves):
    need("timeout")
    with Terminal("bash", "-c", f'timeout {options} ttt play; echo "ended with $?"') as script:
        script.send("5\nq\n")
        script.see("ended with ")
        assert (script.readline().strip(), ttt.json("show")["moves"]) == (str(code), moves)


def test_process_1_survives_the_signal_and_exits_130():
    need("unshare", root=True)
    with Terminal("unshare", "--pid", "--fork", SCRIPT, "wait", "--as", "Oscar") as container:
        container.see("Ctrl-C leaves.")
        container.sendintr()
        assert (container.exit_code(), "Traceback" in container.screen) == (130, False)


@pytest.mark.parametrize("shell", ["bash", "dash", "zsh"])
@pytest.mark.parametrize("own_trap", ["", "trap : INT;"])
def test_a_subshell_needs_its_own_trap(shell, own_trap):
    need(shell)
    loop = f"while read who; do {own_trap} ttt wait --as $who; echo went on; done"
    # zsh runs the end of a pipeline in the shell itself, unless it is in brackets.
    with Terminal(shell, "-c", f"trap : INT; echo Oscar | ({loop}); :") as script:
        script.see("Ctrl-C leaves.")
        script.sendintr()
        script.exit_code()
        assert ("went on" in script.screen) == bool(own_trap)


@pytest.mark.slow
@pytest.mark.parametrize("runner", ["uv run --no-project", "uvx"])
def test_uv_turns_the_death_into_exit_130(runner):
    need("uv")
    # uvx runs only what it has installed, or a Python. So that Python becomes ttt.
    become = "import os, sys; os.execv(sys.argv[1], sys.argv[1:])"
    python = "--offline", "--python", sys.executable, "python", "-c", become
    wait = *runner.split(), *python, SCRIPT, "wait", "--as", "Oscar"
    with Terminal("bash", "-c", '"$@"; echo "went on after $?"', "bash", *wait) as script:
        script.see("Ctrl-C leaves.")
        script.sendintr()
        script.see("went on after 130")


def test_a_background_job_of_a_script_goes_on_ignoring_it():
    ignoring = after("signal.signal(signal.SIGINT, signal.SIG_IGN); time.sleep = ctrl_c")
    assert ignoring("wait", "--as", "Oscar", "--timeout", 0.2).code == 6


@pytest.mark.slow
def test_a_second_one_is_silent_wherever_it_lands():
    """`timeout` forwards the signal, so one Ctrl-C is two. This sends one at each later call."""
    program = """
calls_left = {}
def count(*_):
    global calls_left
    calls_left -= 1
    if calls_left == 0:
        print("sent", file=sys.stderr, flush=True)
        ctrl_c()
def sleep(_):
    sys.setprofile(count)
    ctrl_c()
time.sleep = sleep
"""
    for nth in range(1, 1000):
        result = after(program.format(nth))("wait", "--as", "Oscar")
        if result == SILENT_DEATH:
            break
        assert result == (-signal.SIGINT, "", "sent\n"), nth
    assert 5 < nth < 999


def test_a_second_one_ends_a_farewell_that_is_stuck(script):
    reader, writer = os.pipe()
    player = script.start("play", stdout=writer)
    shown = b""
    while b"which cell?" not in shown:
        shown += os.read(reader, 4096)
    # Another descriptor fills the pipe, so that ttt's own still blocks.
    filler = os.open(f"/proc/self/fd/{writer}", os.O_WRONLY | os.O_NONBLOCK)
    with suppress(BlockingIOError):
        while True:
            os.write(filler, b".")
    player.send_signal(signal.SIGINT)
    until(lambda: Path(f"/proc/{player.pid}/syscall").read_text().split()[1:2] == ["0x1"])
    player.send_signal(signal.SIGINT)
    assert finish(player) == (-signal.SIGINT, None, "")
    for descriptor in (reader, writer, filler):
        os.close(descriptor)


def test_a_farewell_that_meets_a_closed_pipe_still_stops_the_script(ttt):
    with Terminal("bash", "-c", "ttt play | tee log; ttt move best") as script:
        script.see("which cell?")
        script.sendintr()
        assert script.exit_code() == -signal.SIGINT
    assert ttt.json("show")["moves"] == []


def test_it_dies_of_the_signal_even_if_the_pipe_closed_long_before(script):
    with script.start("play") as player:
        shown = ""
        while "which cell?" not in shown:
            shown += player.stdout.read(1)
        player.stdout.close()
        player.send_signal(signal.SIGINT)
        assert (player.wait(TIMEOUT), player.stderr.read()) == (-signal.SIGINT, "")


@pytest.mark.parametrize(
    "place",
    ["class Place:\n  __del__ = ctrl_c", "class Place:\n  __set_name__ = ctrl_c"],
    ids=["where Python drops exceptions", "where Python 3.11 wraps them"],
)
def test_one_that_lands_in_an_import_ends_it_before_the_move(ttt, place):
    program = f"""{place}
def on_import(event, arguments):
    if event == "import" and arguments[0] == "click":
        type("Owner", (), {{"attribute": Place()}}).attribute = None
sys.addaudithook(on_import)
"""
    assert after(program)("move", 5) == SILENT_DEATH
    assert ttt.json("show")["moves"] == []


def test_it_listens_before_it_loads_any_layer():
    program = """
def on_import(event, arguments):
    if event == "import" and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        print(arguments[0], file=sys.stderr)
sys.addaudithook(on_import)
"""
    loaded = after(program)("show").err.split()
    assert {name for name in loaded if "." in name} == {"ttt_cli.__main__", "ttt_cli.interrupt"}
