"""Colour, encodings, and streams that fail."""

import itertools
import os
import re
import time

import pytest
from support import DRAW, O_WINS, SCRIPT, X_WINS, Ttt, unix

from ttt_cli.cli.advice import repairs
from ttt_cli.rules import actions


@pytest.mark.parametrize("command", ["show", "score", "hint"])
def test_colour_changes_no_text(ttt, game, command):
    ttt.moves("52")
    assert re.sub(r"\x1b\[.*?m", "", ttt.ok(command, "--color", "always")) == ttt.ok(command)


def test_colour_dims_the_free_cells_and_emphasises_the_line(ttt, game):
    board = ttt.moves(X_WINS, "--color", "always").split("\n\n")[0]
    styled = re.findall(r"((?:\x1b\[\d+m)+)([^\x1b]+)\x1b\[0m", board)
    styles = {text: set(re.findall(r"\d+", codes)) for codes, text in styled}
    assert styles == {"[X]": {"31", "1", "7"}, "O": {"94", "1"}} | {cell: {"2"} for cell in "6789"}


def test_a_name_that_cannot_be_encoded_is_replaced_only_in_text(script, path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert "?? (X) to move" in script.ok("new", "--x", "李雷")
    assert script.json("show")["players"]["X"] == "李雷"


def redirected(redirection):
    return Ttt("sh", "-c", f'exec "$0" "$@" {redirection}', SCRIPT)


@unix("runs sh")
@pytest.mark.parametrize("redirection", ["1</dev/null", ">&-"])
def test_lost_output_is_exit_7_with_the_move_saved(ttt, game, redirection):
    result = redirected(redirection)("move", 5)
    assert result.code == 7
    assert result.err.endswith("ttt show\n")
    assert ttt.json("show")["moves"] == [5]
    assert redirected(redirection)("-h").code == 7


@unix("limits a file's size")
@pytest.mark.usefixtures("no_bytecode")
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("command", ["move 5 --json", "log", "play", "completion zsh", "-h"])
def test_output_that_is_cut_short_is_exit_7(home, game, monkeypatch, command, unbuffered):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    (home / "out").write_bytes(bytes(8187))
    assert Ttt("bash", "-c")(f"ulimit -f 8; ttt {command} >> out").code == 7
    assert (home / "out").stat().st_size == 8192


@unix("runs sh")
@pytest.mark.parametrize("redirection", ["2</dev/null", "2>&-"])
def test_a_lost_error_message_keeps_its_exit_code(path, redirection):
    assert redirected(redirection)("show") == (3, "", "")


def test_a_closed_pipe_is_silent(script, game):
    reader, writer = os.pipe()
    os.close(reader)
    result = script("move", 5, stdout=writer)
    os.close(writer)
    assert (result.code, result.err) == (141, "")


def test_click_errors_do_not_pass_escapes_to_the_terminal(ttt):
    result = ttt("show", "\x1b]0;title\x07")
    assert result.code == 2
    assert result.err.replace("\n", "").isprintable()


def test_a_bug_is_neither_a_traceback_nor_a_refusal(ttt, game, monkeypatch):
    monkeypatch.setattr(actions, "move", None)
    assert "report" in ttt.fails(70, "bug", "move", 5)


def test_so_is_a_bug_in_explaining_an_error(ttt, path, monkeypatch):
    monkeypatch.setattr(repairs, "advise_on_copies", None)
    assert "report" in ttt.fails(70, "bug", "show")


@pytest.fixture
def long_series(ttt):
    """Run every kind of entry into the log, and yield all that the commands print on the way."""

    def long_series(x, o):
        path = ttt.json("new", "--x", x, "--o", o)["file"]
        endings = [["resign"], *([*cells] for cells in (O_WINS, DRAW, "253648791", "12", "5"))]
        for ending, leaving in itertools.product(endings, ["new --force", "reset"]):
            ttt.ok("set", "--score", 10, 10, 10)
            for step in [*ending, "new --x Ana --o Bo", leaving]:
                yield "".join(ttt(*(["move", step] if step.isdigit() else step.split()))[1:])
            os.utime(path, (0, time.time() - 23 * 3600))
            for command in ("show", "list", "list --as x", "log", "log 1"):
                yield "".join(ttt(*command.split())[1:])

    return long_series


def test_with_five_letter_names_every_line_fits_80_columns(long_series):
    lines = [line for text in long_series("Luisa", "Oscar") for line in text.splitlines()]
    ours = [line for line in lines if not line.startswith(("Error", "To keep it"))]
    assert 75 < len(max(ours, key=len)) <= 80, max(ours, key=len)


def test_no_number_follows_a_right_to_left_name(long_series):
    text = "".join(long_series("דניאל", "مريم"))
    assert "דניאל (X) 10, مريم (O) 10" in text
    assert not re.findall(r"(?:דניאל|مريم)[^\w\n]*\d.*", text)
    assert text.replace("\n", "").isprintable()
