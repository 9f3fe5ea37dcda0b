"""Errors that meet people halfway, with a command that works when pasted."""

import pytest
from support import NEW, X_WINS, suggested

from ttt_cli.cli.commands import ttt as group


def paste(ttt, line):
    program, *arguments = suggested(line).replace('"', "'").split(" ")
    assert program == "ttt"
    return ttt.json(*(word.strip("'") for word in arguments))


@pytest.mark.parametrize("command", ["", *group.commands])
def test_help_prints_what_h_prints(ttt, command):
    assert ttt.ok("help", *command.split()) == ttt.ok(*command.split(), "-h")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("status", "ttt show"),
        ("board --game lunch", "ttt show --game lunch"),
        ("--game lunch rematch", "ttt new --game lunch"),
        ("history", "ttt log"),
        ("init", "ttt new"),
        ("5", "ttt move 5"),
        ("2 3 --as Luis", "ttt move 2 3 --as Luis"),
        ("mvoe 5", "ttt move 5"),
        ("SHOW", "ttt show"),
        ("comp", "ttt completion"),
        ("help status", "ttt show"),
        ("remove", "ttt list --json"),
        ("res", "ttt -h"),
        ("stop", "ttt -h"),
        ("new Luis Oscar", "ttt new --x Luis --o Oscar"),
        ("new Luis vs Oscar --alternate", "ttt new --x Luis --o Oscar --alternate"),
        ("new Luis --computer x", "ttt new --o Luis --computer X"),
        ("new --x Luis Oscar --game lunch", "ttt new --x Luis --o Oscar --game lunch"),
    ],
)
def test_a_fair_guess_gets_the_real_command_and_does_nothing(ttt, home, typed, meant):
    code, out, err = ttt(*typed.split())
    assert (code, out, suggested(err)) == (2, "", meant)
    assert list(home.iterdir()) == []


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("move 5 -q", "No such option '-q'."),
        ("move 5 --jsno", "No such option '--jsno'. Did you mean --json?"),
        ("show --files", "No such option '--files'. Did you mean --file?"),
        ("new --hard", "No such option '--hard'."),
        ("new --player Ana", "No such option '--player'."),
        ("new a b c", "Each name needs its flag, as in: ttt new --x Luis --o 'Ana María'"),
    ],
)
def test_an_unknown_option_is_named(ttt, typed, problem):
    code, _, err = ttt(*typed.split())
    assert (code, err.splitlines()[0]) == (2, f"Error: {problem}")


def test_no_game_yet_mentions_list_only_if_there_are_others(ttt):
    assert "ttt list" not in ttt.fails(3, "no_game", "show")
    ttt.ok("new", "--game", "lunch")
    assert "ttt list" in ttt.fails(3, "no_game", "show")


def test_the_first_game_that_is_suggested_seats_you(ttt, monkeypatch):
    monkeypatch.setenv("TTT_PLAYER", "Luis")
    assert suggested(ttt.ok("list")) == suggested(ttt("show").err) == "ttt new --x Luis"
    assert suggested(ttt("show", "--as", "o").err) == "ttt new"


@pytest.mark.parametrize(
    ("options", "seat"),
    [("--o Oscar", "X"), ("--x Oscar --first o --alternate", "O"), ("--o Ana --computer x", "O")],
)
def test_whoever_starts_a_game_without_a_seat_is_told_how_to_take_one(
    ttt, monkeypatch, options, seat
):
    monkeypatch.setenv("TTT_PLAYER", "Luis")
    advice = ttt.ok("new", *options.split()).splitlines()[-1]
    assert advice.startswith("Luis is not in this game.")
    before, after = ttt.json("show"), paste(ttt, advice)
    assert after["players"] == before["players"] | {seat: "Luis"}
    assert [after[key] == before[key] for key in ("first", "alternate", "computer")] == [True] * 3
    assert "not in this game" not in ttt.ok("new")


@pytest.mark.parametrize("variable", ["TTT_GAME=lunch", "TTT_FILE=lunch.json"])
def test_a_third_colleague_is_offered_a_separate_game_first(ttt, monkeypatch, variable):
    monkeypatch.setenv(*variable.split("="))
    ttt.ok(*NEW)
    ttt.moves(X_WINS)
    theirs, files = ttt.json("show"), set()
    for _ in range(2):
        message = ttt.fails(1, "would_discard", "new", "--o", "Bo", "--as", "Ana")
        _, separate, forced = message.splitlines()
        started = paste(ttt, separate)
        assert (started["players"], "--force" in forced) == ({"X": "Ana", "O": "Bo"}, True)
        files.add(started["file"])
    assert (len(files), ttt.json("show")) == (2, theirs)
