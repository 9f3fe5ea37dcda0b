"""The separate game that a refused --computer offers is yours, if you have one."""

import errno
import re
from pathlib import Path
from unittest import mock

import pytest
from support import NEW, paste


def follow_offer(ttt, *options, command="play"):
    """Be refused, make a move in the game that is offered, and return the offer."""
    offer = re.search("separate game: (ttt .*)", ttt(command, *options).err)[1]
    words = (word.strip("'\"") for word in offer.split()[1:])
    assert "which cell?" in ttt.ok(*words, typed="best\n")
    return offer


def in_mid_match(ttt, setup, *game):
    ttt.ok(*setup, *game)
    return Path(ttt.json("move", "best", *game)["file"])


def names(ttt):
    return [game["name"] for game in ttt.json("list")["games"]]


@pytest.mark.parametrize(("who", "name"), [([], "computer"), (["--as", "Ann"], "ann-computer")])
def test_following_it_each_day_keeps_to_one_game(ttt, who, name):
    in_mid_match(ttt, NEW)
    for options in ["--computer x --level easy", "--computer --level medium"]:
        follow_offer(ttt, *options.split(), *who)
    assert names(ttt) == [name, "default"]
    shown = ttt.json("show", "--game", name)
    assert (shown["computer"], len(shown["moves"])) == ({"mark": "X", "level": "medium"}, 5)


@pytest.mark.parametrize("name", ["default", "computer", "ann-computer-easy"])
@pytest.mark.parametrize(("played", "side"), [("", "X"), ("5", "O")])
def test_it_changes_sides_there_only_between_matches(ttt, name, played, side):
    ttt.ok("new", "--x", "Ann", "--computer", "--game", name)
    ttt.ok("set", "--score", 1, 2, 3, "--game", name)
    ttt.moves(played, "--game", name)
    in_mid_match(ttt, NEW, "--game", "lunch")
    follow_offer(ttt, "--computer", "x", "--level", "easy", "--as", "Ann", "--game", "lunch")
    shown = ttt.json("show", "--game", name)
    assert (shown["computer"], shown["score"]["draws"]) == ({"mark": side, "level": "easy"}, 3)
    assert names(ttt) == [name, "lunch"]


def test_a_refused_new_offers_it_too(ttt):
    ttt.ok("new", "--x", "Ann", "--computer", "--level", "easy", "--game", "ann-computer")
    in_mid_match(ttt, NEW)
    offer = follow_offer(ttt, "--computer", "--first", "o", "--as", "Ann", command="new")
    assert offer == "ttt play --computer --game ann-computer --as Ann"
    assert "ttt play" not in ttt("new", "--computer", "--o", "Hal", "--as", "Ann").err


def test_a_mark_in_as_is_left_out_with_the_side(ttt):
    in_mid_match(ttt, ["new", "--computer"], "--game", "computer")
    in_mid_match(ttt, NEW)
    offer = follow_offer(ttt, "--computer", "x", "--as", "o")
    assert offer == "ttt play --computer --game computer"


@pytest.mark.parametrize("setup", [NEW, ["new", "--computer"]], ids=["people", "your own"])
def test_it_is_never_the_game_in_the_way(ttt, setup):
    in_mid_match(ttt, setup, "--game", "computer")
    for _ in range(2):
        offer = follow_offer(ttt, "--computer", "x", "--game", "computer")
        assert offer == "ttt play --computer X --game computer-2"


def test_it_is_nobody_elses(ttt, game):
    ttt.moves("5")
    ttt.ok("new", "--x", "Ann", "--o", "Bo", "--file", "computer.json")
    assert "computer-2.json" in follow_offer(ttt, "--computer")


@pytest.mark.parametrize(("damaged", "name"), [("default", "computer"), ("computer", "computer-2")])
def test_it_is_not_a_game_that_is_damaged(ttt, damaged, name):
    in_mid_match(ttt, NEW, "--game", "lunch").with_name(f"{damaged}.json").write_text("{")
    for _ in range(2):
        assert follow_offer(ttt, "--computer", "--game", "lunch").endswith(f"--game {name}")


def test_it_is_found_again_in_a_directory_that_cannot_be_listed(ttt):
    in_mid_match(ttt, NEW)
    with mock.patch("os.listdir", side_effect=OSError(errno.EIO, "Input/output error")):
        for _ in range(2):
            assert follow_offer(ttt, "--computer").endswith("--game computer")


@pytest.mark.parametrize("game", [[], ["--game", "solo"]])
@pytest.mark.parametrize(
    ("options", "name", "level"),
    [
        ("--as Ana", "ana-computer", "easy"),
        ("", "computer", "easy"),
        ("--as Ana --level medium", "ana-computer", "medium"),
        ("--as Ana --level perfect", "ana-computer", "perfect"),
        ("--as Bo", "bo-computer", "perfect"),
    ],
)
def test_a_new_one_for_the_other_side_keeps_your_level(ttt, game, options, name, level):
    in_mid_match(ttt, ["new", "--x", "Ana", "--computer", "--level", "easy"], *game)
    before = ttt.json("set", "--score", 1, 2, 3, *game)
    follow_offer(ttt, "--computer", "x", *options.split(), *game)
    assert ttt.json("show", "--game", name)["computer"] == {"mark": "X", "level": level}
    assert ttt.json("show", *game) == before


@pytest.mark.parametrize(("options", "side"), [("--as o", "X"), ("x --as x", "O"), ("--as x", "O")])
def test_a_new_one_leaves_you_the_mark_in_as(ttt, options, side):
    in_mid_match(ttt, NEW)
    follow_offer(ttt, "--computer", *options.split())
    assert ttt.json("show", "--game", "computer")["computer"]["mark"] == side


@pytest.mark.parametrize(
    ("setup", "options", "mark"),
    [
        ("--x Ann --o Bo", "--as o", "O"),
        ("--x Ann --o Bo", "--as x", "X"),
        ("--x Ann --o Bo", "x --as x", "X"),
        ("--x Ann --computer", "x --as x", "X"),
        ("--x Ann --computer", "x --as o", "O"),
        ("--o Ann --computer x", "o --as o", "O"),
    ],
)
def test_throwing_the_match_away_leaves_you_that_mark_too(ttt, setup, options, mark):
    in_mid_match(ttt, ["new", *setup.split()], "--game", "lunch")
    ttt.ok("set", "--score", 1, 2, 3, "--game", "lunch")
    refusal = ttt("play", "--computer", *options.split(), "--game", "lunch").err
    started = paste(ttt, re.search("To throw it away: .*", refusal)[0])
    assert started["you"] == started["turn"] == mark != started["computer"]["mark"]
    assert started["score"]["draws"] == 3 * ("--computer" in setup)


def test_new_seats_the_computer_as_asked_whatever_as_says(ttt):
    in_mid_match(ttt, NEW)
    assert paste(ttt, ttt("new", "--computer", "o", "--as", "o").err)["computer"]["mark"] == "O"
