import json

import pytest
from support import ZERO


def test_resigning(either, game):
    either.moves("5")
    assert "Oscar (O) resigned. Luis (X) wins!" in either.ok("resign", "--as", "Oscar")
    expected = {"status": "won", "winner": "X", "line": [], "resigned": "O", "turn": None}
    shown = either.json("show")
    assert shown == shown | expected | {"free": [], "score": ZERO | {"X": 1}}
    assert json.loads(game.read_bytes())["version"] == 2
    either.ok("new")
    assert json.loads(game.read_bytes())["version"] == 1
    assert either.log()[0]["resigned"] == "O"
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
    assert [(entry["status"], entry["resigned"]) for entry in ttt.log()] == [("won", "X")]
