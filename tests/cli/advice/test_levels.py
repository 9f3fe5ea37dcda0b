"""Following the advice on the computer's level keeps the player's name and score."""

import re

import pytest
from pseudoterminal import Terminal
from support import suggested

ANN = "--x", "Ann", "--computer"
CHOICES = ["", "--game solo", "--file elsewhere.json", "TTT_GAME=solo", "TTT_DIR=games"]


@pytest.fixture
def choose(monkeypatch):
    """Return the options that choose the game, or set the variable that does."""

    def choose(choice):
        if "=" not in choice:
            return choice.split()
        monkeypatch.setenv(*choice.split("="))
        return []

    return choose


def with_a_score(ttt, setup, *game):
    path = ttt.json("new", *setup, *game)["file"]
    ttt.ok("set", "--score", 1, 2, 3, *game)
    return path


def paste(command):
    """At a terminal with no variables, leaving any prompt. Return what was shown."""
    with Terminal("env", "-u", "TTT_GAME", "-u", "TTT_DIR", "sh", "-c", command) as player:
        if command.startswith("ttt play"):
            player.answer("which cell?", "q")
        assert player.exit_code() == 0
    return player.screen


def tip_in(text):
    return re.search(r"For a chance to win, (?:leave with q and )?run: (.*?)\r?\n", text)[1]


def state(ttt, path):
    """The computer's seat and level, and each player's wins."""
    shown = ttt.json("show", "--file", path)
    wins = {name: shown["score"][mark] for mark, name in shown["players"].items()}
    return *shown["computer"].values(), wins


@pytest.mark.parametrize("command", ["new", "play"])
@pytest.mark.parametrize("choice", CHOICES)
def test_the_tip_makes_this_game_easy(ttt, choose, command, choice):
    # `play --level easy` would prefer this one to the default game.
    ttt.ok("new", "--computer", "--level", "easy", "--game", "computer-easy")
    game = choose(choice)
    path = with_a_score(ttt, ANN, *game)
    tip = tip_in(ttt.ok(command, *game))
    assert tip.startswith(f"ttt {command} --level easy")
    paste(tip)
    assert state(ttt, path) == ("O", "easy", {"Ann": 1, "Computer": 2})


@pytest.mark.parametrize("choice", CHOICES)
@pytest.mark.parametrize(
    ("refused", "level"),
    [
        ("new --level easy", "easy"),
        ("new --computer --level easy --as Ann", "easy"),
        ("new --x Ann --computer --level easy", "easy"),
        ("new --computer x", "perfect"),
        ("play --computer x", "perfect"),
        ("play --computer x --level easy", "easy"),
    ],
)
def test_in_mid_match_the_first_offer_keeps_the_match(ttt, choose, choice, refused, level):
    game = choose(choice)
    ttt.ok("new", "--x", "Ann", "--computer", "--level", "easy", "--game", "computer-easy")
    path = with_a_score(ttt, ANN, *game)
    moves = ttt.json("move", 5, *game)["moves"]
    paste(suggested(ttt(*refused.split(), *game).err.splitlines()[1]))
    assert state(ttt, path) == ("O", level, {"Ann": 1, "Computer": 2})
    assert ttt.json("show", "--file", path)["moves"] == moves


@pytest.mark.parametrize(
    ("options", "command"),
    [("--level easy", "ttt play --level easy"), ("--computer x", "ttt play")],
)
def test_with_only_one_game_that_offer_is_short(ttt, options, command):
    ttt.ok("new", *ANN)
    ttt.moves("5")
    assert suggested(ttt("new", *options.split()).err.splitlines()[1]) == command


@pytest.mark.parametrize(
    ("setup", "refused"),
    [
        ("--x Ann --o Computer", "--x Ann --computer --level easy --as Ann"),
        ("--x Ann --computer", "--computer --level easy --as Bo"),
        ("--x Ann --computer", "--x Ann --computer --level easy --as Bo"),
        ("--x Ann --computer", "--x Bo --computer --level easy"),
        ("--x Ann --computer", "--level easy --as o"),
    ],
)
def test_playing_on_is_offered_only_to_the_computers_opponent(ttt, setup, refused):
    ttt.ok("new", *setup.split())
    ttt.moves("5")
    assert "ttt play" not in ttt.fails(1, "would_discard", "new", *refused.split())


def test_the_tip_in_play_says_to_leave_first(ttt, each_shell):
    path = with_a_score(ttt, ANN, "--game", "solo")
    each_shell.sendline("ttt play --game solo")
    each_shell.expect(r"For a chance to win, leave with (\w+) and run: (.*?)\r\n")
    key, tip = each_shell.match.groups()
    each_shell.answer("which cell?", key)
    each_shell.answer("ready> ", tip)
    each_shell.see("plays at level easy", "which cell?")
    assert state(ttt, path) == ("O", "easy", {"Ann": 1, "Computer": 2})
    assert "leave" not in ttt.ok("new", "--computer", "--game", "solo")


@pytest.mark.parametrize("choice", CHOICES)
def test_the_tip_in_play_still_works_after_a_move(ttt, choose, choice):
    game = choose(choice)
    path = with_a_score(ttt, ANN, *game)
    paste(tip_in(ttt.ok("play", *game, typed="5")))
    assert state(ttt, path) == ("O", "easy", {"Ann": 1, "Computer": 2})
    assert ttt.json("show", "--file", path)["moves"][0] == 5


def test_the_tip_in_a_separate_game(ttt):
    default = ttt.json("new", "--x", "Luis", "--o", "Oscar")
    path = with_a_score(ttt, ("--o", "Ann", "--computer", "x"), "--game", "ann-computer-x")
    tip = tip_in(paste("ttt play --computer x --as Ann"))
    assert tip == "ttt play --level easy --game ann-computer-x --as Ann"
    paste(tip)
    assert state(ttt, path) == ("X", "easy", {"Computer": 1, "Ann": 2})
    assert ttt.json("show") == default


def test_the_tip_keeps_a_name_that_has_no_score_yet(ttt):
    paste(tip_in(ttt.ok("new", *ANN, "--game", "solo")))
    assert ttt.json("show", "--game", "solo")["players"]["X"] == "Ann"


def test_the_tip_follows_a_name_that_is_corrected_during_play(ttt, terminal):
    path = with_a_score(ttt, ANN)
    player = terminal("--as", "Ann")
    player.answer("which cell?", "resign")
    player.see("Play again?")
    ttt.ok("set", "--x", "Anne")
    player.sendline("y")
    player.see("which cell?")
    paste(tip_in(player.before))
    assert state(ttt, path) == ("O", "easy", {"Anne": 1, "Computer": 3})


def test_the_tip_keeps_the_way_of_asking(ttt):
    assert "--coords" in tip_in(ttt.ok("play", "--computer", "--coords")).split()


def test_there_is_no_tip_where_it_would_be_refused_or_idle(ttt):
    assert "chance" not in ttt.ok("new", *ANN, "--as", "Bo")
    ttt.moves("5")
    assert "chance" not in ttt.ok("play") + ttt.ok("new", "--level", "medium", "--force")


@pytest.mark.parametrize("played", ["show", "move 5", "resign"])
@pytest.mark.parametrize(
    ("name", "options"),
    [("default", ""), ("computer", ""), ("ann-computer", "--as Ann"), ("solo", "--game solo")],
)
def test_at_a_terminal_a_change_of_level_says_whose_game_and_what_it_was(
    ttt, name, options, played
):
    path = with_a_score(ttt, (*ANN, "--level", "easy"), "--game", name)
    ttt.ok(*played.split(), "--game", name)
    before = state(ttt, path)
    screen = paste(f"ttt play --level perfect {options}")
    was = re.search(r"This is the game of Ann \(X\)\. Its level was (\w+), and is", screen)[1]
    assert "level was" not in paste(f"ttt play --level perfect {options}")
    paste(f"ttt play --level {was} {options}")
    assert state(ttt, path) == before


@pytest.mark.parametrize(
    "options", ["--computer x", "--computer x --as Bo --game default", "--level medium | cat"]
)
def test_another_side_another_pair_or_a_pipe_gets_no_such_line(ttt, options):
    before = ttt.json("new", *ANN, "--level", "easy")
    assert "level was" not in paste(f"ttt play {options}")
    assert ttt.json("show")["computer"] != before["computer"]
