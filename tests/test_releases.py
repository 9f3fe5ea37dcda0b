"""This release and 1.0 on one file."""

import os
import shutil
import subprocess
import sys

import pytest
from support import DRAW, NEW, O_WINS, RELEASE_1_0, ROOT, SCRIPT, X_WINS, Ttt, finish, need


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """Release 1.0, from the repository's history."""
    need("git")
    directory = tmp_path_factory.mktemp("release")
    archive = ["git", "archive", "-o", directory / "1.0.zip", RELEASE_1_0, "ttt_cli"]
    if subprocess.run(archive, cwd=ROOT).returncode:
        pytest.skip("needs the repository's history")
    shutil.unpack_archive(directory / "1.0.zip", directory)
    program = f"import sys; sys.path.insert(0, {str(directory)!r}); import ttt_cli.__main__ as m"
    old = Ttt(sys.executable, "-c", f"{program}; sys.exit(m.main())")
    assert old.ok("--version", cwd=directory) == "ttt 1.0.0\n"
    return old


def test_they_take_turns_through_several_matches(ttt, old, path):
    old.ok(*NEW)
    ttt.ok("new", "--alternate")
    for cells, starter in [(X_WINS, ttt), (O_WINS, ttt), (DRAW, old)]:
        for turn, cell in enumerate(cells):
            (ttt, old)[turn % 2].ok("move", cell)
        starter.ok("new")
    shown = ttt.json("show")
    assert shown == shown | old.json("show")
    assert (shown["score"], shown["alternate"]) == ({"X": 2, "O": 0, "draws": 1}, True)
    assert [entry["first"] for entry in ttt.json("log")["matches"]] == ["O", "X"]
    assert "Last match" not in ttt.ok("show")
    assert path.stat().st_size == 4096


def test_1_0_is_told_to_upgrade_only_while_a_resignation_is_on_the_board(ttt, old, game):
    ttt.ok("resign")
    assert "Upgrade" in old.fails(4, "storage", "move", 5)
    ttt.ok("new")
    assert old.json("move", 5)["score"]["O"] == 1


def test_they_race_and_lose_nothing(ttt, old, game):
    need("strace")
    slowly = "strace", "-o", os.devnull, "-P", game, "-e", "inject=write:delay_enter=300ms"
    releases = Ttt(*slowly, *old.command), Ttt(*slowly, SCRIPT)
    racers = [releases[cell % 2].start("move", cell) for cell in (1, 2, 3, 4)]
    assert [finish(racer).code for racer in racers] == [0] * 4
    assert sorted(ttt.json("show")["moves"]) == [1, 2, 3, 4]
