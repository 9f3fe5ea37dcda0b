"""This release and earlier ones on one file."""

import os
import shutil

import pytest
from support import DRAW, NEW, O_WINS, RELEASES, SCRIPT, X_WINS, Ttt, finish, need


@pytest.fixture
def old(releases):
    return releases["1.0.0"]


def test_they_take_turns_through_several_matches(ttt, old, path):
    old.ok(*NEW)
    ttt.ok("new", "--alternate")
    for cells, starter in [(X_WINS, ttt), (O_WINS, ttt), (DRAW, old)]:
        for turn, cell in enumerate(cells):
            (ttt, old)[turn % 2].ok("move", cell)
        starter.ok("new")
        assert ("Last match" in ttt.ok("show")) == (starter is ttt)
    shown = ttt.json("show")
    assert shown == shown | old.json("show")
    assert (shown["score"], shown["alternate"]) == ({"X": 2, "O": 0, "draws": 1}, True)
    assert [entry["first"] for entry in ttt.log()] == ["O", "X"]
    assert path.stat().st_size == 4096


def test_1_0_is_told_to_upgrade_only_while_a_resignation_is_on_the_board(ttt, old, game):
    ttt.ok("resign")
    assert "Upgrade" in old.fails(4, "storage", "move", 5)
    ttt.ok("new")
    assert old.json("move", 5)["score"]["O"] == 1


@pytest.mark.parametrize("version", RELEASES)
def test_they_play_on_from_a_correction(ttt, releases, game, version):
    ttt.moves(X_WINS)
    ttt.ok("set", "--o", "Emma", "--score", 3, 2, 1)
    releases[version].ok("new")
    shown = releases[version].json("move", 5)
    assert (shown["players"]["O"], shown["score"]) == ("Emma", {"X": 3, "O": 2, "draws": 1})
    assert ttt.log()[-1]["score_cleared"]


@pytest.mark.parametrize("version", RELEASES)
@pytest.mark.parametrize("correction", [[], ["--score", 0, 0, 0], ["--x", "Luís"]])
def test_a_waiter_sees_the_ending_behind_their_rematch(
    ttt, releases, game, between_looks, version, correction
):
    def win_and_start_again():
        releases[version].moves("3")
        releases[version].ok("new")
        return correction and ttt.ok("set", *correction)

    ttt.moves("1425")
    between_looks(win_and_start_again)
    code, out, err = ttt("wait", "--as", "Oscar")
    assert (code, "wins! A rematch has begun" in out, err) == (5, True, "")


@pytest.mark.parametrize("version", RELEASES)
def test_they_play_on_after_a_first_score_and_keep_its_entry(ttt, releases, game, version):
    ttt.ok("set", "--score", 3, 2, 1)
    assert releases[version].json("move", 5)["score"] == {"X": 3, "O": 2, "draws": 1}
    assert (b'"score": [0, 0, 0]' in game.read_bytes(), ttt.log()) == (True, [])


def test_an_undo_and_a_first_score_that_1_2_did_not_log_are_no_ending(
    ttt, releases, game, between_looks
):
    ttt.moves("519")
    between_looks(lambda: (ttt.ok("undo"), releases["1.2.0"].ok("set", "--score", 1, 0, 0)))
    assert ttt("wait", "--as", "Luis").code == 0


def test_a_copy_is_announced_when_1_0_has_played_on_without_logging(ttt, old, game):
    ttt.moves("1425")
    ttt.ok("move", 9, "--file", shutil.copy(game, "game.conflict1.json"))
    old.moves("3")
    old.ok("new")
    assert "may be lost" in ttt("show").err


@pytest.mark.parametrize("version", RELEASES)
def test_they_race_and_lose_nothing(ttt, releases, game, version):
    need("strace")
    slowly = "strace", "-o", os.devnull, "-P", game, "-e", "inject=write:delay_enter=300ms"
    rivals = Ttt(*slowly, *releases[version].command), Ttt(*slowly, SCRIPT)
    racers = [rivals[cell % 2].start("move", cell) for cell in (1, 2, 3, 4)]
    assert [finish(racer).code for racer in racers] == [0] * 4
    assert sorted(ttt.json("show")["moves"]) == [1, 2, 3, 4]
