"""Colour, encodings, and streams that fail."""

import os
import re

import pytest
from support import SCRIPT, Ttt, unix

from ttt_cli.cli.advice import repairs
from ttt_cli.rules import actions


@pytest.mark.parametrize("command", ["show", "score", "hint"])
def test_colour_changes_no_text(ttt, game, command):
    ttt.moves("52")
    assert re.sub(r"\x1b\[.*?m", "", ttt.ok(command, "--color", "always")) == ttt.ok(command)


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
