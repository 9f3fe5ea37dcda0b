"""What carries through a series of matches: taking turns at opening, and the seed."""

import os

from support import DRAW, X_WINS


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
        return [tuple(entry["moves"]) for entry in ttt.log()]

    first = series("7")
    assert first == series("7") != series("any text, even é")
    assert len(set(first)) == 4
