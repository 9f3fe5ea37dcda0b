"""Errors that meet people halfway, with a command that works when pasted."""

import os

import pytest
from support import NEW, X_WINS, paste, suggested

from ttt_cli.cli.commands import ttt as group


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
        ("resume", "ttt play"),
        ("--game solo continue", "ttt play --game solo"),
        ("5", "ttt move 5"),
        ("2 3 --as Luis", "ttt move 2 3 --as Luis"),
        ("mvoe 5", "ttt move 5"),
        ("SHOW", "ttt show"),
        ("comp", "ttt completion"),
        ("help status", "ttt show -h"),
        ("help rematch", "ttt new -h"),
        ("clear", "ttt reset -h"),
        ("rest", "ttt reset -h"),
        ("help clear", "ttt reset -h"),
        ("udno", "ttt undo -h"),
        ("concede", "ttt resign -h"),
        ("rename Emma", "ttt set -h"),
        ("restart --force", "ttt new -h"),
        ("mvoe 5 --game=lunch", "ttt move -h"),
        ("new Ana Bo --force", "ttt new --x Ana --o Bo"),
        ("new Ann Force", "ttt new --x Ann --o Force"),
        ("new force vs ann", "ttt new --x force --o ann"),
        ("new force", "ttt new --x force"),
        ("new First Color", "ttt new --x First --o Color"),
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
    ("typed", "meant"),
    [("ls", "ttt list"), ("status --game b", "ttt show --game b"), ("5", "ttt move 5 --game a")],
)
def test_a_variable_is_spelled_out_only_in_a_guess_that_changes_a_game(
    ttt, monkeypatch, typed, meant
):
    monkeypatch.setenv("TTT_GAME", "a")
    assert suggested(ttt(*typed.split()).err) == meant


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("move 5 -q", "No such option '-q'."),
        ("move 5 --jsno", "No such option '--jsno'. Did you mean --json?"),
        ("show --files", "No such option '--files'. Did you mean --file?"),
        ("new --hard", "No such option '--hard'."),
        ("new --player Ana", "No such option '--player'."),
        ("new -x Ann", "No such option '-x'. Did you mean --x?"),
        ("set -O Ann", "No such option '-O'. Did you mean --o?"),
        ("move 5 -game=solo", "No such option '-game'. Did you mean --game?"),
        ("-as Ann show", "No such option '-as'. Did you mean --as?"),
        ("show -x", "No such option '-x'."),
        ("show -force", "No such option '-force'."),
        ("new --o -json -q", "No such option '-q'."),
        ("new --o -json --hard", "No such option '--hard'."),
        ("new a b c", "Each name needs its flag, --x or --o."),
    ],
)
def test_an_unknown_option_is_named(ttt, typed, problem):
    code, _, err = ttt(*typed.split())
    assert (code, err.splitlines()[0]) == (2, f"Error: {problem}")


@pytest.mark.parametrize("command", sorted(group.commands.keys() - {"move"}))
def test_every_option_with_one_dash_is_told_its_two(ttt, home, command):
    options = group.commands[command].params
    flags = [flag for option in options for flag in option.opts + option.secondary_opts]
    for flag in (flag for flag in flags if flag.startswith("--")):
        code, out, err = ttt(command, flag[1:])
        assert (code, out, f"Did you mean {flag}?" in err) == (2, "", True), flag
    assert list(home.iterdir()) == []


@pytest.mark.parametrize(
    "command",
    ["new", "show", "score", "reset", "set", "undo", "resign", "log", "wait", "hint", "play"],
)
def test_a_stray_word_is_told_of_game_and_changes_nothing(ttt, home, game, command):
    ttt.moves("5")
    before = game.read_bytes()
    code, out, err = ttt(command, "lunch")
    assert (code, out, "--game" in err) == (2, "", True)
    assert (game.read_bytes(), list(home.iterdir())) == (before, [game])


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("play computer", "Did you mean --computer?"),
        ("new Luis vs Computer", "Did you mean --computer?"),
        ("new game lunch", "Did you mean --game?"),
        ("new Ann Bo alternate", "Did you mean --alternate?"),
        ("new \N{EM DASH}force", "Did you mean --force?"),
        ("new Easy", "use --computer --level easy"),
        ("reset board", "Did you mean --board?"),
        ("show \N{EM DASH}json", "Did you mean --json?"),
        ("play easy", "use --computer --level easy"),
        ("play computer Medium", "use --computer --level medium"),
        ("score computer", "--game"),
        ("score easy", "--game"),
        ("set Emma", "--x, --o or --score"),
        ("wait Oscar", "--as"),
        ("log 1 lunch", "--game"),
    ],
    ids=ascii,
)
def test_a_stray_word_is_told_its_option(ttt, home, typed, advice):
    code, out, err = ttt(*typed.split())
    assert (code, out, advice in err, list(home.iterdir())) == (2, "", True, [])


@pytest.mark.parametrize(
    "typed", ["list lunch", "completion bash lunch", "help show lunch", "undo 2", "new Ann Bob"]
)
def test_game_is_not_offered_where_it_would_not_help(ttt, typed):
    code, _, err = ttt(*typed.split())
    assert (code, typed.split()[-1] in err, "--game" in err) == (2, True, False)


def test_a_stray_word_is_still_a_json_error(ttt):
    assert "'lunch'" in ttt.fails(2, "usage", "show", "lunch")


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
def test_a_third_colleague_is_offered_only_a_separate_game(ttt, monkeypatch, variable):
    monkeypatch.setenv(*variable.split("="))
    ttt.ok(*NEW)
    ttt.moves(X_WINS)
    theirs, files = ttt.json("show"), []
    for options in (["--o", "Bo"], ["--x", "Ana", "--o", "Bo"], ["--x", "Ana", "--o", "Oscar"]):
        _, separate = ttt.fails(1, "would_discard", "new", *options, "--as", "Ana").splitlines()
        started = paste(ttt, separate)
        assert started["players"] == {"X": "Ana", "O": options[-1]}
        files.append(os.path.basename(started["file"]))
    assert (files, ttt.json("show")) == (["ana-bo.json"] * 2 + ["ana-oscar.json"], theirs)


@pytest.mark.parametrize(
    ("options", "mended"),
    [
        ("--x Luís --o Oscar", "--x Luís"),
        ("--x Luís --o Oscar --as Luís", "--x Luís"),
        ("--x Oscar --o Luís", "--x Luís"),
        ("--o Óscar", "--o Óscar"),
        ("--x Luís --o Oscar --as Ana", None),
        ("--x Ana --o Bo", None),
        ("--x Luis --o Hal --computer", None),
    ],
)
def test_a_refused_new_that_changes_one_name_offers_set_first(ttt, options, mended):
    ttt.ok(*NEW)
    ttt.moves(X_WINS)
    first = suggested(ttt.fails(1, "would_discard", "new", *options.split()).splitlines()[1])
    assert first == f"ttt set {mended}" if mended else first.startswith("ttt new")


@pytest.mark.parametrize("command", ["play", "play --computer --level easy", "move best"])
@pytest.mark.parametrize(("computer", "seat"), [("o", "x"), ("x", "o")])
def test_the_computers_unnamed_opponent_is_told_how_to_take_a_name(ttt, command, computer, seat):
    ttt.ok("new", "--computer", computer, "--level", "easy", "--game", "solo")
    before = ttt.json("move", "best", "--game", "solo")
    attempt = *command.replace("--computer", f"--computer {computer}").split(), "--game", "solo"
    code, _, err = ttt(*attempt, "--as", "Dana")
    assert (code, suggested(err)) == (2, f"ttt set --{seat} Dana --game solo")
    assert paste(ttt, err)["moves"] == before["moves"]
    assert ttt(*attempt, "--as", "Dana").code == 0


@pytest.mark.parametrize(
    ("options", "who"),
    [
        ([], "Dana"),
        (["--o", "Oscar"], "Oskar"),
        (["--x", "Dana", "--computer"], "Dan"),
        (["--x", "Player 1", "--o", "Dana", "--computer", "x"], "Dan"),
        (["--computer"], "D" * 97),
    ],
)
def test_no_other_outsider_is_offered_a_seat(ttt, options, who):
    ttt.ok("new", *options)
    assert suggested(ttt.fails(2, "usage", "move", "best", "--as", who)) == "ttt set -h"


def test_the_seat_of_someone_with_wins_is_not_offered(ttt):
    ttt.ok(*NEW)
    assert "To replace Luis (X): ttt set" in ttt.ok(*NEW, "--as", "Ana")
    ttt.moves(X_WINS)
    assert ttt.ok(*NEW, "--as", "Ana").endswith("\nAna is not in this game.\n")


@pytest.mark.parametrize("command", ["new", "play"])
@pytest.mark.parametrize(
    ("typed", "level"), [("easy", "easy"), ("Medium", "medium"), ("z", "easy")]
)
def test_a_level_given_to_computer_is_sent_to_level(ttt, home, command, typed, level):
    code, _, err = ttt(command, "--computer", typed)
    assert (code, f"--level {level}" in err, list(home.iterdir())) == (2, True, [])
