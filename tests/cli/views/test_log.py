"""The log, and the line that recalls the last match."""

import json
import os
import time
from datetime import datetime

import pytest
from support import CHRISTMAS, DRAW, NEW, O_WINS, X_WINS, ZERO, edit, unix

from ttt_cli.cli.interactive import questions


def test_a_finished_match_is_in_the_log_before_and_after_it_leaves_the_board(either, game):
    assert "empty" in either.ok("log")
    either.moves(X_WINS)
    os.utime(game, (0, CHRISTMAS))
    entry = {
        "at": "2026-12-25T07:32:12Z",
        "players": {"X": "Luis", "O": "Oscar"},
        "first": "X",
        "moves": [1, 4, 2, 5, 3],
        "status": "won",
        "winner": "X",
        "resigned": None,
        "score": ZERO | {"X": 1},
        "score_cleared": False,
        "mistakes": [{"mark": "O", "cell": 4, "from": "draw", "to": "loss", "best": [5]}],
    }
    assert either.json("log") == {"file": str(game), "matches": [entry]}
    either.ok("new")
    assert either.log() == [entry]


def test_a_correction_redates_the_match_on_the_board(ttt, game):
    ttt.moves(X_WINS)
    os.utime(game, (0, CHRISTMAS))
    before = ttt.log()[0]["at"]
    ttt.ok("set", "--o", "Emma")
    assert ttt.log()[0]["at"] != before


@unix("sets the time zone")
def test_the_log_gives_local_time(script, ttt, game, monkeypatch):
    ttt.moves(X_WINS)
    os.utime(game, (0, CHRISTMAS))
    monkeypatch.setenv("TZ", "JST-9")
    assert script.ok("log") == ("1  2026-12-25 16:32  Luis won. Luis (X) 1, Oscar (O) 0, draws 0\n")


def test_one_match_by_its_number(ttt, game):
    for cells in (O_WINS, DRAW):
        ttt.moves(cells)
        ttt.ok("new")
    assert [entry["status"] for entry in ttt.log()] == ["drawn", "won"]
    assert ttt.log(2) == ttt.log()[1:]
    text = ttt.ok("log", 2)
    assert "r2 [O]|[O]|[O]\n" in text
    assert text.endswith(
        "Luis (X) took 9. That turned a win into a loss; 3 was best.\nOscar (O) took 6.\n"
    )
    for number in (0, 3, -1, "x"):
        ttt.fails(2, "usage", "log", number)


@pytest.mark.parametrize(
    ("played", "command", "moves", "status", "cleared"),
    [
        ("5", "reset", [5], "abandoned", True),
        ("5", "reset --score", [], None, True),
        ("5", "reset --board", [5], "abandoned", False),
        ("5", "new --force", [5], "abandoned", False),
        ("", "reset", [], None, True),
        ("", "new --x Ana --force", [], None, True),
        ("5", "new --x Ana --force", [5], "abandoned", True),
    ],
)
def test_what_is_dropped_leaves_a_trace(ttt, game, played, command, moves, status, cleared):
    ttt.moves(X_WINS)
    ttt.ok("new")
    ttt.moves(played)
    ttt.ok(*command.split())
    entry, _ = ttt.log()
    assert (entry["moves"], entry["status"], entry["score_cleared"]) == (moves, status, cleared)
    assert (entry["players"]["X"], entry["score"]) == ("Luis", ZERO | {"X": 1})
    shown = ttt.ok("show")
    assert shown.startswith("Last match: Luis (X) and Oscar (O) did not finish.") == bool(moves)
    assert ("The score was cleared; it was Luis (X) 1, Oscar (O) 0" in shown) == cleared


def test_the_computers_opening_alone_is_not_logged(ttt, path):
    ttt.ok("new", "--computer", "x")
    ttt.ok("new", "--level", "easy")
    ttt.ok(*NEW)
    assert ttt.log() == []


@pytest.mark.parametrize("command", ["show", "wait --as Oscar", "play"])
def test_the_last_match_is_recalled_until_both_have_moved(ttt, game, command):
    ttt.moves(X_WINS)
    ttt.ok("new")
    ttt.moves("5")
    assert "\nLast match: Luis (X) beat Oscar (O)" in "\n" + ttt.ok(*command.split())
    ttt.moves("19")
    assert "Last match" not in ttt.ok(*command.split())


def test_play_does_not_recall_the_match_that_it_has_just_shown(ttt, game):
    assert "Last match" not in ttt.ok("play", typed="resign\ny\n")
    assert "Last match: Oscar (O) beat Luis (X), who" in ttt.ok("play")


def test_play_recalls_a_match_that_ended_while_it_asked_about_another(ttt, game, monkeypatch):
    def agree_slowly():
        for command in ("new", "move 5", "resign", "new"):
            ttt.ok(*command.split())
        return True

    monkeypatch.setattr(questions, "ask_to_play_again", agree_slowly)
    assert "Last match: Luis (X) beat Oscar (O), who" in ttt.ok("play", typed="resign\n")


@pytest.mark.parametrize(
    ("answers", "points"), [(X_WINS, True), ("519328746", False), (["resign"], False)]
)
def test_play_points_at_the_log_after_a_mistake(ttt, game, answers, points):
    out = ttt.ok("play", typed="\n".join([*answers, "n"]))
    assert (out.count(": ttt log 1\n"), "Goodbye" in out) == (points, True)


def test_a_score_cleared_by_itself_is_dated_by_the_clock(ttt, game):
    ttt.moves(X_WINS)
    ttt.ok("new")
    for command in ("set --score 2 0 0", "reset"):
        os.utime(game, (0, 1e9))
        ttt.ok(*command.split())
        assert abs(datetime.fromisoformat(ttt.log()[0]["at"]).timestamp() - time.time()) < 600


def test_arrays_that_powershell_has_made_text_are_read(ttt, game):
    for command in ("resign", "new", "move 5", "resign", "new", "reset"):
        ttt.ok(*command.split())
    ttt.moves(X_WINS)
    ttt.ok("new")
    expected, entries = ttt.json("log"), json.loads(game.read_bytes())["past_matches"]
    for entry in entries[:-1]:
        entry.update({key: " ".join(map(str, entry[key])) for key in ("moves", "score")})
    edit(game, past_matches=entries)
    assert (ttt.json("log"), len(expected["matches"])) == (expected, 4)


def test_skipped_entries_are_counted(ttt, game):
    edit(game, past_matches=[{"moves": "1 x"}, 7, None])
    assert ttt.ok("log") == "Skipped 2 entries that cannot be read.\n"
    assert ttt.json("log")["skipped"] == 2


def test_the_last_match_is_recalled_only_if_it_agrees_with_the_score(ttt, game):
    ttt.moves(X_WINS)
    ttt.ok("new", "--x", "Oscar", "--o", "Luis")
    assert "Last match" in ttt.ok("show")
    edit(game, past_draws=1)
    assert "Last match" not in ttt.ok("show")
    ttt.ok("reset")
    assert "cleared" in ttt.ok("show")
    edit(game, past_draws=1)
    assert "cleared" not in ttt.ok("show")


def test_two_players_rematches_write_the_same_bytes(ttt, game, home):
    ttt.moves(X_WINS)
    (home / "synced").write_bytes(game.read_bytes())
    for copy in (game, home / "synced"):
        os.utime(copy, (0, CHRISTMAS))
        ttt.ok("new", "--file", copy)
    assert game.read_bytes() == (home / "synced").read_bytes()
    assert b"2026-12-25T07:32:12Z" in game.read_bytes()
