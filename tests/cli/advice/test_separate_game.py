"""The separate game that a refused `play --computer` offers is yours, if you have one."""

import errno
import re
from pathlib import Path
from unittest import mock

import pytest
from support import NEW


def follow_offer(ttt, *options):
    """Be refused, make a move in the game that is offered, and return the offer."""
    offer = re.search("separate game: (ttt .*)", ttt("play", *options).err)[1]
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


def test_it_is_not_a_default_game_that_is_damaged(ttt):
    in_mid_match(ttt, NEW, "--game", "lunch").with_name("default.json").write_text("{")
    assert follow_offer(ttt, "--computer", "--game", "lunch").endswith("--game computer")


def test_it_is_a_new_one_if_the_directory_cannot_be_listed(ttt):
    in_mid_match(ttt, NEW)
    with mock.patch("os.listdir", side_effect=OSError(errno.EIO, "Input/output error")):
        assert follow_offer(ttt, "--computer").endswith("--game computer")
