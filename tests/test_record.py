"""The log, the line that recalls the last match, resigning, alternation and seeds."""

import json
import os
import time

import pytest
from support import DRAW, NEW, O_WINS, X_WINS, edit, unix

CHRISTMAS = 1_798_183_932  # 2026-12-25T07:32:12Z
ZERO = {"X": 0, "O": 0, "draws": 0}


def matches(ttt, *arguments):
    return ttt.json("log", *arguments)["matches"]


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
    }
    assert either.json("log") == {"file": str(game), "matches": [entry]}
    either.ok("new")
    assert matches(either) == [entry]


@unix("sets the time zone")
def test_the_log_gives_local_time(script, ttt, game, monkeypatch):
    ttt.moves(X_WINS)
    os.utime(game, (0, CHRISTMAS))
    monkeypatch.setenv("TZ", "JST-9")
    assert script.ok("log") == (
        "1  2026-12-25 16:32  Luis (X) beat Oscar (O) with 1, 2 and 3. "
        "Score: Luis 1, Oscar 0, draws 0.\n"
    )


def test_one_match_by_its_number(ttt, game):
    for cells in (O_WINS, DRAW):
        ttt.moves(cells)
        ttt.ok("new")
    assert [entry["status"] for entry in matches(ttt)] == ["drawn", "won"]
    assert matches(ttt, 2) == matches(ttt)[1:]
    text = ttt.ok("log", 2)
    assert "r2 [O]|[O]|[O]\n" in text
    assert text.endswith("Luis (X) took 9.\nOscar (O) took 6.\n")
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
    entry, _ = matches(ttt)
    assert (entry["moves"], entry["status"], entry["score_cleared"]) == (moves, status, cleared)
    assert (entry["players"]["X"], entry["score"]) == ("Luis", ZERO | {"X": 1})
    shown = ttt.ok("show")
    assert shown.startswith("Last match") == bool(moves)
    assert ("The score was cleared; it was Luis 1, Oscar 0" in shown) == cleared


def test_the_computers_opening_alone_is_not_recorded(ttt, path):
    ttt.ok("new", "--computer", "x")
    ttt.ok("new", "--level", "easy")
    ttt.ok(*NEW)
    assert matches(ttt) == []


@pytest.mark.parametrize("command", ["show", "wait --as Oscar", "play"])
def test_the_last_match_is_recalled_until_both_have_moved(ttt, game, command):
    ttt.moves(X_WINS)
    ttt.ok("new")
    ttt.moves("5")
    assert "\nLast match: Luis (X) beat Oscar (O)" in "\n" + ttt.ok(*command.split())
    ttt.moves("19")
    assert "Last match" not in ttt.ok(*command.split())


def test_play_recalls_the_match_that_its_own_rematch_replaced(ttt, game):
    assert "Last match: Oscar (O) beat Luis (X), who" in ttt.ok("play", typed="resign\ny\n")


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


def test_resigning(either, game):
    either.moves("5")
    assert "Oscar (O) resigned. Luis (X) wins!" in either.ok("resign", "--as", "Oscar")
    expected = {"status": "won", "winner": "X", "line": [], "resigned": "O", "turn": None}
    shown = either.json("show")
    assert shown == shown | expected | {"free": [], "score": ZERO | {"X": 1}}
    assert json.loads(game.read_bytes())["version"] == 2
    either.ok("new")
    assert json.loads(game.read_bytes())["version"] == 1
    assert matches(either)[0]["resigned"] == "O"
    assert "Luis (X) beat Oscar (O), who resigned." in either.ok("show")


def test_a_resigned_match_is_over_until_its_resigner_takes_it_back(ttt, game):
    ttt.moves("5")
    before = game.read_bytes()
    ttt.fails(1, "not_your_turn", "resign", "--as", "Luis")
    ttt.fails(2, "usage", "resign", "--as", "Ana")
    ttt.ok("resign")
    for command in ("move 1", "move best", "resign", "hint"):
        ttt.fails(1, "match_over", *command.split())
    assert ttt("wait", "--as", "Luis").code == 5
    ttt.fails(1, "nothing_to_undo", "undo", "--as", "Luis")
    assert ttt.ok("undo", "--as", "Oscar").startswith("Took back the resignation, and the point.")
    assert game.read_bytes() == before


@pytest.mark.parametrize("command", ["new", "reset"])
@pytest.mark.parametrize("first", "xo")
def test_a_forfeit_to_the_computer(ttt, path, first, command):
    opened = ttt.json("new", "--computer", "o", "--first", first)
    ttt.fails(1, "not_your_turn", "resign", "--as", "o")
    assert ttt.json("resign")["winner"] == "O"
    assert ttt.json("undo") == opened
    ttt.ok("resign")
    assert ttt.json(command)["turn"] == "X"
    assert [(entry["status"], entry["resigned"]) for entry in matches(ttt)] == [("won", "X")]


def test_alternation(ttt, path):
    def opener(*options):
        started = ttt.json("new", *options)
        return started["first"], started["alternate"]

    assert opener("--x", "Luis", "--alternate") == opener() == ("X", True)
    ttt.moves(DRAW)
    assert opener() == opener() == ("O", True)
    ttt.moves("5")
    assert opener("--force") == ("O", True)
    ttt.ok("resign")
    assert opener("--first", "o") == ("O", True)
    ttt.ok("play", typed="\n".join([*X_WINS, "y"]))
    assert opener() == ("X", True)
    ttt.moves(DRAW)
    assert opener("--no-alternate") == opener() == ("X", False)


def test_a_seed_repeats_a_series_whose_matches_differ(ttt, home, monkeypatch):
    def series(seed):
        monkeypatch.setenv("TTT_SEED", seed)
        monkeypatch.setenv("TTT_FILE", str(home / f"{len(os.listdir(home))}.json"))
        for _ in range(4):
            ttt.ok("new", "--computer", "x", "--level", "easy")
            while ttt.json("move", "best")["turn"]:
                pass
        return [tuple(entry["moves"]) for entry in matches(ttt)]

    first = series("7")
    assert first == series("7") != series("any text, even é")
    assert len(set(first)) == 4


def test_list_says_how_long_ago_each_game_changed(ttt, home, monkeypatch):
    monkeypatch.setenv("TTT_DIR", str(home))
    ttt.ok(*NEW)
    for seconds, words in [(-99, "moments"), (70, "1 minute"), (7300, "2 hours"), (3e5, "3 days")]:
        os.utime("default.json", (0, time.time() - seconds))
        assert f"Changed {words} ago." in ttt.ok("list")
    os.utime("default.json", (0, CHRISTMAS))
    assert ttt.json("list")["games"][0]["at"] == "2026-12-25T07:32:12Z"
