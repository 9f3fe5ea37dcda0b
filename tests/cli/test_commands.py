"""What each command does. `either` runs a test both in-process and through the console script."""

import json
import sys

import pytest
from support import DRAW, NEW, O_WINS, X_WINS, ZERO, Ttt, suggested

from ttt_cli import __version__

pytestmark = pytest.mark.usefixtures("path")


def test_a_whole_match(either):
    either.ok(*NEW)
    assert either.ok("move", 5) == (
        "    c1  c2  c3\n"
        "r1  1 | 2 | 3\n"
        "   ---+---+---\n"
        "r2  4 | X | 6\n"
        "   ---+---+---\n"
        "r3  7 | 8 | 9\n"
        "\n"
        "Luis (X) took 5. Oscar (O) to move.\n"
    )
    end = either.moves("1327")
    table = "Score\n1  Luis (X)\n0  Oscar (O)\n0  Draws\n"
    assert end.count("[X]") == 3
    assert end.endswith(f"Luis (X) wins!\n\n{table}\nRematch: ttt new\n")
    assert either.ok("show") == end
    assert either.ok("score") == table
    assert either.ok("undo").startswith("Took back 7, and the point.\n")
    assert "* Best: 7, for the quickest win." in either.ok("hint")
    assert either.json("move", "best")["winner"] == "X"
    assert either.ok("reset").startswith("Cleared the board and the score, which was Luis (X) 1,")


def test_the_json_document(either, game):
    either.moves("1529")
    assert either.ok("move", 3, "--json", "--as", "luis").count("\n") == 1
    expected = {
        "file": str(game),
        "players": {"X": "Luis", "O": "Oscar"},
        "you": None,
        "computer": None,
        "first": "X",
        "moves": [1, 5, 2, 9, 3],
        "board": ["X", "X", "X", None, "O", None, None, None, "O"],
        "status": "won",
        "turn": None,
        "free": [],
        "winner": "X",
        "line": [1, 2, 3],
        "score": {"X": 1, "O": 0, "draws": 0},
        "resigned": None,
        "alternate": False,
    }
    assert either.json("show") == either.json("score") == expected


def test_a_draw(ttt, game):
    assert "It is a draw." in ttt.moves(DRAW)
    shown = ttt.json("show")
    assert (shown["status"], shown["line"], shown["score"]) == ("drawn", [], ZERO | {"draws": 1})


def test_two_lines_at_once_score_one_point(ttt, game):
    assert ttt.moves("253648791").count("[X]") == 5
    assert ttt.json("new")["score"] == ZERO | {"X": 1}


@pytest.mark.parametrize(
    ("played", "command", "code", "kind", "fact"),
    [
        ("5", "move 5", 1, "cell_taken", "Free: 1, 2, 3, 4, 6, 7, 8, 9"),
        ("5", "move 1 --as Luis", 1, "not_your_turn", "ttt wait --as Luis"),
        ("5", "move best --as x", 1, "not_your_turn", "Oscar (O)"),
        (X_WINS, "move 9", 1, "match_over", "ttt new"),
        (X_WINS, "move best --as Luis", 1, "match_over", "ttt new"),
        (X_WINS, "hint", 1, "match_over", "ttt new"),
        ("", "undo", 1, "nothing_to_undo", "no move"),
        ("5", "undo --as Oscar", 1, "nothing_to_undo", "made by Luis"),
        ("5", "new", 1, "would_discard", "unfinished match"),
        ("5", "new --x Luis --o Oscar", 1, "would_discard", "separate game"),
        (X_WINS, "new --x Luis --o Ana", 1, "would_discard", "Luis (X) 1, Oscar (O) 0"),
        (DRAW, "new --computer o", 1, "would_discard", "draws 1"),
        ("5", "move 1 --as Ana", 2, "usage", "Luis (X) and Oscar (O)"),
        ("5", "undo --as Ana", 2, "usage", "not in this game"),
        ("5", "reset --as Ana", 2, "usage", "not in this game"),
        ("5", "wait --as Ana", 2, "usage", "not in this game"),
        (X_WINS, "new --as Ana", 2, "usage", "not in this game"),
        ("5", "reset --board --score", 2, "usage", "neither"),
        ("", "new --level easy", 2, "usage", "--computer"),
        ("", "new --x Ana --level easy", 2, "usage", "--computer"),
        ("", "new --first z", 2, "usage", "ttt new -h"),
        ("", "move 5 --jsno", 2, "usage", "ttt move -h"),
        ("", "new --level", 2, "usage", "ttt new -h"),
        ("", "completion", 2, "usage", "bash, zsh, fish"),
        ("", "list --game lunch", 2, "usage", "--game does not apply"),
        ("5", "new --first o --", 1, "would_discard", "ttt new --first O --force"),
        ("", "mvoe", 2, "usage", "ttt -h"),
        ("", "wait", 2, "usage", "--as"),
        ("", "wait --as x --timeout -1", 2, "usage", "0 or more"),
        ("", "wait --as x --timeout nan", 2, "usage", "0 or more"),
        ("", "play", 2, "usage", "--json"),
        ("", "completion bash", 2, "usage", "--json"),
        ("", "--game lunch list", 2, "usage", "--game"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(ttt, game, played, command, code, kind, fact):
    for cell in played:
        ttt.ok("move", cell)
    before = game.read_bytes()
    assert fact in ttt.fails(code, kind, *command.split())
    assert game.read_bytes() == before


@pytest.mark.parametrize(
    "command",
    [
        "set --x Ana",
        "move 5",
        "show",
        "score",
        "reset",
        "undo",
        "hint",
        "resign",
        "log",
        "wait --as x",
    ],
)
def test_with_no_game_nothing_is_created(ttt, home, command):
    assert suggested(ttt.fails(3, "no_game", *command.split())).startswith("ttt new --file")
    assert list(home.iterdir()) == []


@pytest.mark.parametrize(
    ("options", "x", "o", "first"),
    [
        ("", "Player 1", "Player 2", "X"),
        ("--first O", "Player 2", "Player 1", "O"),
        ("--o Oscar", "Player 1", "Oscar", "X"),
        ("--as Luis", "Player 1", "Player 2", "X"),
        ("--computer o", "Player 1", "Computer", "X"),
        ("--computer o --as Luis", "Luis", "Computer", "X"),
        ("--computer o --as x", "Player 1", "Computer", "X"),
        ("--computer o --as Luis --x Ana --o Hal", "Ana", "Hal", "X"),
        ("--computer x", "Computer", "Player 2", "X"),
    ],
)
def test_who_sits_where(ttt, options, x, o, first):
    started = ttt.json("new", *options.split())
    assert (started["players"], started["first"]) == ({"X": x, "O": o}, first)


def test_a_rematch_keeps_the_setup_and_the_score(ttt):
    ttt.ok(*NEW, "--first", "o")
    ttt.moves(X_WINS)
    rematch = ttt.json("new")
    assert (rematch["turn"], rematch["moves"], rematch["score"]) == ("O", [], ZERO | {"O": 1})
    assert ttt.json("new") == rematch
    assert ttt.json("new", "--first", "x")["turn"] == "X"


def test_the_score_follows_the_names(ttt, game):
    ttt.moves(X_WINS)
    assert ttt.json("new", "--x", "OSCAR", "--o", "luis")["score"] == ZERO | {"O": 1}
    ttt.moves("5")
    assert ttt.json(*NEW, "--force")["score"] == ZERO | {"X": 1}
    assert ttt.json("new", "--x", "Luis", "--o", "Ana", "--force")["score"] == ZERO


@pytest.mark.parametrize(
    ("played", "options", "moves", "score", "cleared"),
    [
        ("5", "", [], ZERO, "the board and the score,"),
        (O_WINS, "", [], ZERO, "the board and the score,"),
        ("5", "--board", [], ZERO | {"X": 1}, "the board."),
        (O_WINS, "--board", [], ZERO | {"X": 1, "O": 1}, "the board."),
        ("5", "--score", [5], ZERO, "the score,"),
        (O_WINS, "--score", [], ZERO, "the board and the score,"),
    ],
)
def test_reset(ttt, game, played, options, moves, score, cleared):
    ttt.moves(X_WINS)
    ttt.ok("new")
    ttt.moves(played)
    assert ttt.ok("reset", *options.split()).startswith(f"Cleared {cleared}")
    after = ttt.json("show")
    assert (after["moves"], after["score"], after["players"]["X"]) == (moves, score, "Luis")


def test_a_stranger_may_look(ttt, game):
    for command in ("show", "score", "hint"):
        assert ttt.json(command, "--as", "Ana")["you"] is None


def test_hint(ttt, game):
    ttt.moves("1")
    document = ttt.json("hint")
    assert document["best"] == [5]
    assert document["hints"] == [
        {"cell": cell, "result": "draw" if cell == 5 else "loss"} for cell in range(2, 10)
    ]
    assert "r2  4 loss | 5 draw*| 6 loss\n" in ttt.ok("hint")


def test_the_computer_answers_in_the_same_command(either):
    assert either.json("new", "--computer", "o")["computer"] == {"mark": "O", "level": "perfect"}
    assert "Player 1 (X) took 1. Computer (O) took 5. Player 1 (X) to move." in either.moves("1")
    for command in (["move", 2], ["undo"]):
        assert "moves by itself" in either.fails(1, "not_your_turn", *command, "--as", "o")
    assert "Computer (O) [perfect]" in either.ok("score")
    assert either.ok("undo", "--as", "x").startswith("Took back 1 and 5.")
    assert either.json("show")["moves"] == []


def test_the_computers_opening_stands_until_a_person_moves(ttt):
    opened = ttt.json("new", "--computer", "x", "--level", "easy")
    assert len(opened["moves"]) == 1
    for command in ["new", "new --force", "reset"] * 4:
        assert ttt.json(*command.split()) == opened
    ttt.fails(1, "nothing_to_undo", "undo")
    ttt.ok("move", "best")
    assert ttt.json("undo") == opened


@pytest.mark.parametrize("command", ["new --force", "reset", "reset --board"])
def test_the_computer_opens_each_new_board_at_its_level(ttt, command):
    ttt.ok("new", "--computer", "x", "--level", "medium")
    ttt.ok("move", "best")
    again = ttt.json(*command.split())
    assert (len(again["moves"]), again["computer"]["level"]) == (1, "medium")
    assert ttt.json("new", "--level", "easy")["computer"]["level"] == "easy"


def test_undoing_a_win_over_the_computer_takes_back_one_move(ttt, path):
    ttt.ok("new", "--computer", "o")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"moves": [1, 4, 2, 5, 3]}))
    assert ttt.json("undo")["moves"] == [1, 4, 2, 5]


def test_best_picks_among_equal_moves_at_random(ttt, game):
    openings = set()
    for _ in range(20):
        openings.update(ttt.json("move", "best")["moves"])
        ttt.ok("undo")
    assert len(openings) > 1


def test_version_and_running_as_a_module(script):
    assert script.ok("--version") == script.ok("move", "--version") == f"ttt {__version__}\n"
    assert Ttt(sys.executable, "-m", "ttt_cli").ok() == script.ok("-h")
