"""Over random visits, nobody gets a second game or loses a setting that they did not name."""

from pathlib import Path
from random import Random

import pytest
from support import NEW

from ttt_cli.cli.interactive import loop

# None gives no --as, and a name with a space cannot be part of a game's name.
VISITORS = [[None], ["Ann"], ["Ann", "Bo"], ["Ann", "Mary Ann"], ["Jo Bo", "Mary Ann"]]
DEFAULT_GAMES = [[], [["new"]], [NEW], [NEW, ["move", 5]]]
ANSWERS = ["", "best", "best\nbest", "resign", "resign\ny", "best\nundo", "best\n" * 5]
VISITS = 25


def own_game(ttt, who):
    games = [game for game in ttt.json("list")["games"] if game["computer"]]
    games = [game for game in games if not who or who in game["players"].values()]
    assert len(games) <= 1
    return games[0] if games else None


def wins(game):
    by_name = {name: game["score"][mark] for mark, name in game["players"].items()}
    return by_name | {"draws": game["score"]["draws"]}


def check_kept(before, after, side, level):
    was = before["computer"]
    assert after["computer"] == {"mark": side or was["mark"], "level": level or was["level"]}
    assert (after["file"], after["alternate"]) == (before["file"], before["alternate"])
    assert wins(after) == wins(before)
    if after["computer"]["mark"] != was["mark"]:
        assert after["first"] == "X"
    elif before["turn"] or not before["alternate"]:
        assert after["first"] == before["first"]


def visit(ttt, random, who):
    side = random.choice([None, None, "X", "O"])
    level = random.choice([None, "easy", "medium", "perfect"])
    before = own_game(ttt, who)
    options = ["--as", who] * bool(who) + ["--level", level] * bool(level)
    if side or not level or not before or random.random() < 0.5:
        options += ["--computer", side] if side else ["--computer"]

    code = ttt("play", *options).code
    after = own_game(ttt, who)
    if not before:
        assert (code, after["computer"]) == (0, {"mark": side or "O", "level": level or "perfect"})
        return after
    computer_opened = before["first"] == before["computer"]["mark"]
    in_mid_match = before["turn"] and len(before["moves"]) > computer_opened
    if in_mid_match and side not in (None, before["computer"]["mark"]):
        assert (code, after) == (1, before)
        return after
    assert code == 0
    check_kept(before, after, side, level)
    assert not in_mid_match or after["moves"] == before["moves"]
    return after


@pytest.mark.parametrize("seed", range(40))
def test_each_visitor_keeps_one_game_and_its_settings(ttt, monkeypatch, seed):
    monkeypatch.setattr(loop, "at_terminal", lambda: True)
    monkeypatch.setenv("TTT_SEED", str(seed))
    monkeypatch.setenv("TTT_DIR", "games")
    random, visitors = Random(seed), VISITORS[seed % len(VISITORS)]
    for command in DEFAULT_GAMES[seed % len(DEFAULT_GAMES)]:
        ttt.ok(*command)

    for _ in range(VISITS):
        who = random.choice(visitors)
        others = {other: own_game(ttt, other) for other in visitors if other != who}
        game = "--file", visit(ttt, random, who)["file"]
        assert {other: own_game(ttt, other) for other in others} == others
        if random.random() < 0.2:
            ttt("new", "--first", "o", random.choice(["--alternate", "--no-alternate"]), *game)
        ttt.ok("play", *game, typed=random.choice(ANSWERS))
        if random.random() < 0.05 and "Luis" in ttt("score").out:
            Path("games/default.json").unlink()
