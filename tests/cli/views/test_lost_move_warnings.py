"""Conflict copies, and boards that go back."""

import json
import os
import re
import shutil
import sys

import pytest
from support import NEW, O_WINS, X_WINS, Ttt, edit, suggested, unix

from ttt_cli.rules import snapshots
from ttt_cli.storage import codec

COPY = "game.sync-conflict-20261225-073212-ABCDEF7.json"
COPIES = [
    COPY,
    "game.sync-conflict-20261225-073212-ABCDEF7.sync-conflict-20261226-080000-GHIJKL2.json",
    "game (Oscar's conflicted copy 2026-12-25).json",
    "game (Oscar (work)'s conflicted copy 2026-12-25 (1)).json",
    "game (conflicted copy 2026-12-25 073212).json",
    "game (SFConflict oscar 2026-01-02-10-15-00).json",
    "game (Case Conflict).json",
    "game (conflict_on_2026-01-02).json",
    "game [conflicted].json",
    "game (Oscars in Konflikt stehende Kopie 2026-01-02).json",
    "game (Oscar の競合コピー 2026-01-02 (1)).json",
    "game_conflict-20260102-101500.json",
    "game.json.conflict1",
    "game.conflict12.json",
    "game.json..path2",
    "game.json.path1",
    "game.path2.json",
    "game.sync-conflict-20261225-073212-.json",
    "game.json (SFConflict oscar 2026-Jan-2-10-15-00).json",
    "game.json (SFConflict a 2026-Jan-2-10-15-00).json (SFConflict b 2026-Jan-3-10-15-00).json",
    "game.json.conflict1.json",
]


@pytest.fixture
def diverge(ttt, game):
    """From the game as it is, run some commands on the game and others on a copy."""

    def diverge(on_game, on_copy, name=COPY):
        shutil.copy(game, name)
        for path, steps in ((game, on_game), (name, on_copy)):
            for step in steps.split():
                options = ["--file", path]
                ttt.moves(step, *options) if step.isdigit() else ttt.ok(*step.split(","), *options)
        return game.with_name(name)

    return diverge


@pytest.mark.parametrize("name", COPIES)
def test_each_tools_copy_is_announced_and_left_alone(ttt, game, diverge, name):
    copy = diverge("51", "59", name)
    before = copy.read_bytes(), game.read_bytes()
    result = ttt("show", "--json")
    warning = json.loads(result.err)
    assert (result.code, warning["warning"], warning["file"]) == (0, "conflict", str(copy))
    assert "Oscar (O) took 9." in warning["message"]
    assert (copy.read_bytes(), game.read_bytes()) == before


@pytest.mark.parametrize(
    "name",
    [
        "my" + COPY,
        "game2.json",
        "game-2.json",
        "game-conflict.json",
        "game.json.bak",
        "game.json.json",
        "game.json.path",
        "game.txt (conflict).json",
        *(f"game ({words}).json" for words in ("1", "Ana", "2026-01-02", "Ana) (conflict")),
    ],
)
def test_other_files_are_not_copies(ttt, diverge, name):
    diverge("51", "59", name)
    ttt.ok("show")


@pytest.mark.parametrize(
    ("on_game", "on_copy", "lost"),
    [
        ("51", "5", None),
        ("51", "51", None),
        (f"{X_WINS} new 5", "14", None),
        (f"{X_WINS} new 5", f"{X_WINS} new", None),
        (f"{X_WINS} new 5 reset,--score 1", f"{X_WINS} new 5", None),
        (f"{X_WINS} new,--x,Oscar,--o,Luis", X_WINS, None),
        ("resign new " * 20, "resign new", None),
        (f"{X_WINS} new 5 set,--x,Ana,--score,0,3,0 1", f"{X_WINS} new 5", None),
        (f"{X_WINS} set,--score,1,1,0 new", "14", None),
        ("new,--x,Oscar,--o,Luis resign new", "5", "Luis (X) took 5."),
        ("resign new " * 30, "5", "Luis (X) took 5."),
        ("5 reset", "5 reset 5 reset", "Luis (X) took 5."),
        ("1 reset", "5 reset 1 reset", "Luis (X) took 1."),
        (f"{X_WINS} new 14 reset,--score 253 new", f"{X_WINS} new 14", None),
        ("5 reset 5 reset", "5 reset 5", None),
        ("new,--x,Oscar,--o,Luis 5", "5", "Luis (X) took 5."),
        ("new,--x,Ana,--o,Bo 5", "5", "Luis (X) took 5."),
        ("5", "51", "Oscar (O) took 1."),
        ("51", "59 set,--score,2,0,0", "Oscar (O) took 9."),
        ("51", "5 resign", "Oscar (O) resigned."),
        (f"{X_WINS} new", f"{X_WINS} new 5", "Luis (X) took 5."),
        (X_WINS, f"{X_WINS} new 1", "Luis (X) took 1."),
        (f"{X_WINS} new 5", O_WINS, "Luis (X) took 9. Oscar (O) took 6."),
        (f"{X_WINS} new 5", "142573", "Luis (X) took 7."),
        ("1425", f"{X_WINS} new", "Luis (X) took 3."),
    ],
)
def test_it_warns_only_of_what_the_game_lacks(ttt, diverge, on_game, on_copy, lost):
    diverge(on_game, on_copy)
    warning = ttt("show").err
    assert f"match: {lost}" in warning if lost else warning == ""


def test_a_match_that_only_the_copy_logged_is_missed_however_old(ttt, diverge):
    copy = diverge("1425793 new", X_WINS)
    os.utime(copy, (0, 0))
    ttt.ok("new", "--file", copy)
    assert "an earlier match: Luis (X) took 3." in ttt("show").err


@pytest.mark.parametrize("played", [X_WINS, "14"])
def test_an_older_match_that_began_alike_hides_nothing(ttt, game, diverge, played):
    ttt.moves(played)
    ttt.ok("reset")
    diverge("", "1")
    assert "Luis (X) took 1." in ttt("show").err


def test_a_game_whose_own_name_looks_like_a_copys_has_copies_too(ttt):
    name = "club (spring 2026-03-01)"
    for file, cell in (
        (f"{name}.json", 1),
        ("club (autumn 2026-09-01).json", 2),
        (COPY.replace("game", name), 5),
    ):
        ttt.ok(*NEW, "--file", file)
        ttt.ok("move", cell, "--file", file)
    assert re.findall(r"took (\d)", ttt("show", "--file", f"{name}.json").err) == ["5"]


def test_a_game_whose_name_has_the_suffix_twice_has_copies_too(ttt):
    for file, cell in (("a.json.json", 1), ("a.json (conflict).json", 5)):
        ttt.ok(*NEW, "--file", file)
        ttt.ok("move", cell, "--file", file)
    assert "took 5" in ttt("show", "--file", "a.json.json").err


def test_a_copy_whose_full_log_has_dropped_an_entry_is_still_lined_up(ttt, diverge):
    for command in ["resign", "new"] * 30 + ["move 5"]:
        ttt.ok(*command.split())
    diverge("", "reset,--board")
    ttt.ok("show")


def test_a_reset_in_the_copy_hides_nothing(ttt, diverge):
    ttt.moves(X_WINS)
    ttt.ok("new")
    diverge("9", "reset 74859")
    assert "copy's match: Luis (X) took 7." in ttt("show").err


def test_a_point_that_only_the_copy_has_is_announced(ttt, game, diverge):
    edit(diverge("", ""), past_draws=1)
    assert "The scores differ." in ttt("show").err


@pytest.mark.parametrize(
    ("on_game", "on_copy", "fact"),
    [
        ("1", "set,--score,2,0,0", "The scores differ."),
        ("resign new set,--score,3,0,0", "set,--score,2,0,0 resign new", "The scores differed"),
    ],
)
def test_where_only_the_scores_differ_no_move_is_said_to_be_missing(
    ttt, diverge, on_game, on_copy, fact
):
    ttt.ok("set", "--score", 1, 0, 0)
    ttt.moves("5")
    diverge(on_game, on_copy)
    warning = ttt("show").err
    assert (fact in warning, "took" in warning) == (True, False)


def test_no_more_entries_are_compared_than_a_save_keeps(ttt, game):
    ttt.ok("new", "--x", "a", "--o", "b")  # For the shortest entry that there can be.
    ttt.moves("5")
    ttt.ok("reset")
    edit(game, past_matches=json.loads(game.read_bytes())["past_matches"][:1] * 600)
    compared = snapshots.entries(codec.decode(game.read_bytes(), 0, ""))
    ttt.moves("5")
    assert len(compared) == len(ttt.log())


@unix("pastes rm and mv")
@pytest.mark.parametrize(("line", "moves"), [(-2, [5, 1]), (-1, [5, 9])])
def test_either_command_settles_it_even_through_a_link(ttt, home, game, diverge, line, moves):
    diverge("51", "59", COPIES[2])
    link = home / "links/short.json"
    link.parent.mkdir()
    link.symlink_to(game)
    Ttt("sh", "-c").ok(suggested(ttt("show", "--file", link).err.splitlines()[line]))
    assert ttt.json("show", "--file", link)["moves"] == ttt.json("show")["moves"] == moves
    assert sorted(os.listdir()) == ["game.json", "links"]


def test_an_unreadable_copy_stops_nothing(ttt, game):
    game.with_name(COPY).write_text("{")
    game.with_name(COPIES[2]).mkdir()
    ttt.ok("show")


def test_set_wait_and_play_warn_once_and_move_does_not_look(ttt, diverge, monkeypatch):
    diverge("5", "1")
    assert ttt("set", "--o", "Emma").err.count("Warning") == 1
    waited = ttt("wait", "--as", "x", "--timeout", 9)
    assert (waited.code, waited.err.count("Warning")) == (6, 1)
    assert ttt("play", typed="9\n8\n").err.count("Warning") == 1
    monkeypatch.setattr(os, "scandir", None)
    ttt.ok("move", 2)


def test_a_copy_that_arrives_during_the_wait_is_announced_then(ttt, game, diverge, between_looks):
    def check_that_it_has_warned():
        assert "conflict copy" in sys.stderr.getvalue()

    diverge("5", "1", "later")
    pause = [lambda: None] * 10
    between_looks(lambda: os.rename("later", COPY), *pause, check_that_it_has_warned)
    assert ttt("wait", "--as", "x", "--timeout", 2).code == 6


def test_where_only_copies_are_left_the_error_says_so(ttt, game, diverge):
    copy = diverge("", "5", "game.json.conflict1")
    game.unlink()
    assert f"conflict copy {copy}." in ttt.fails(3, "no_game", "move", 1)
    assert "conflict copy" in ttt("play").err
    assert "Warning" in ttt("wait", "--as", "x", "--next", "--timeout", 1).err


@pytest.mark.parametrize("name", [COPY, "game.json.conflict1", "game.json (SFConflict a).json"])
def test_list_marks_a_copy_and_never_flags_it(ttt, home, diverge, monkeypatch, name):
    monkeypatch.setenv("TTT_DIR", str(home))
    diverge("5", "1", name)
    game, copy = ttt.ok("list", "--as", "o").splitlines()
    assert ("your turn" in game, "your turn" in copy) == (True, False)
    assert "Conflict copy of game." in copy
    game, copy = ttt.json("list")["games"]
    assert ("conflict_of" in game, copy["conflict_of"], copy["moves"]) == (False, "game", [1])


@pytest.mark.parametrize("is_missing_between", [False, True])
def test_wait_says_which_moves_are_gone(ttt, game, between_looks, is_missing_between):
    ttt.moves("51")
    old = game.read_bytes()
    ttt.moves("923")
    between_looks(*[game.unlink] * is_missing_between, lambda: game.write_bytes(old))
    result = ttt("wait", "--as", "x", "--next", "--json")
    warning = json.loads(result.err)
    assert (result.code, warning["warning"], warning["moves"]) == (0, "moves_gone", [9, 2, 3])


@pytest.mark.parametrize("command", ["new", "reset", "new --x Ana --o Oscar --force"])
def test_a_finished_match_that_leaves_the_board_is_not_gone(ttt, game, between_looks, command):
    ttt.moves(X_WINS)
    between_looks(lambda: (ttt.ok(*command.split()), ttt.moves("5")))
    ttt.ok("wait", "--as", "o", "--next")


@pytest.mark.parametrize(
    ("seen", "found", "gone"),
    [
        ("519", "51 resign new", [9]),
        (f"{X_WINS} new", "1425", [3]),
        (X_WINS, "", [1, 4, 2, 5, 3]),
        ("51", "51 reset,--board", [5, 1]),
        ("5", "new,--x,Oscar,--o,Luis 5", [5]),
        ("1425", f"{X_WINS} reset", []),
        (f"{X_WINS} new 5", f"{X_WINS} new 5 reset,--score", []),
    ],
)
def test_what_counts_as_gone(ttt, game, diverge, between_looks, seen, found, gone):
    replacement = diverge(seen, found, "replacement")
    between_looks(lambda: replacement.replace(game))
    who = "x" if ttt.json("show")["turn"] == "O" else "o"
    warning = ttt("wait", "--as", who, "--next", "--timeout", 1, "--json").err
    assert (json.loads(warning)["moves"] if warning else []) == gone


def test_a_lost_point_is_announced_and_a_corrected_name_is_not(ttt, game, between_looks):
    edit(game, past_draws=1, moves=[5])
    between_looks(
        lambda: game.write_text(game.read_text().replace("Oscar", "Oskar")),
        lambda: edit(game, past_draws=0),
    )
    assert ttt("wait", "--as", "x", "--timeout", 1).err.count("gone back") == 1


def test_play_says_which_moves_are_gone(ttt, game, between_looks):
    empty = game.read_bytes()
    between_looks(lambda: game.write_bytes(empty))
    assert "gone: Luis (X) took 5." in ttt("play", "--as", "Luis", typed="5\n").err
