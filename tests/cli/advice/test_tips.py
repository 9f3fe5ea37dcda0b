"""Advice in words, followed by a named player who has a score in a named game.

Most whole commands are pasted in test_suggestions.py, and the tip on the level in test_levels.py.
"""

import re
from pathlib import Path

import pytest
from support import X_WINS, Ttt, need, paste, suggested


@pytest.fixture(autouse=True)
def games(ttt):
    """Ann plays Bo in `lunch`, and the computer in `solo`."""
    for name, opponent in [("lunch", "--o=Bo"), ("solo", "--computer")]:
        ttt.ok("new", "--x", "Ann", opponent, "--game", name)
        path = ttt.json("set", "--score", 1, 2, 3, "--game", name)["file"]
    return Path(path).parent


def wins(ttt, game):
    shown = ttt.json("show", "--game", game)
    return {name: shown["score"][mark] for mark, name in shown["players"].items()}


@pytest.mark.parametrize(
    ("game", "typed", "advice", "followed"),
    [
        ("solo", "new easy", "level, use --level easy.", "new --level easy"),
        ("solo", "play --computer medium", "level, use --level medium.", "play --level medium"),
        ("solo", "move 5 --as Computer", "other player's name in --as", "move 5 --as Ann"),
        ("solo", "play computer", "--computer?", "play --computer"),
        ("solo", "play --computer x --as Computer", "in --as", "play --computer x --as Ann"),
        ("solo", "new --computer --as Computer", "--x or --o", "new --computer --x Ann"),
        ("solo", "new --x Ann --level easy", "--computer", "new --x Ann --level easy --computer"),
        ("lunch", "new --level easy", "Leave out --level", "new"),
        ("lunch", "new --level easy", "another with --game", "new --computer --game third"),
        ("lunch", "play --level easy", "another with --game", "play --computer --game third"),
        ("lunch", "move 5 --as Anne", "one of those names", "move 5 --as Ann"),
        ("lunch", "move 5 --as Anne", "x or o", "move 5 --as x"),
        ("lunch", "move 0", "2,3", "move 2,3"),
        ("lunch", "wait", "in --as", "wait --as Ann"),
        ("lunch", "score Ann", "use --as", "score --as Ann"),
        ("default", "score lunch", "use --game", "score --game lunch"),
        ("default", "score", "), use --game NAME", "score --game solo"),
        ("third", "show --as Ann", "adding --o", "new --x Ann --o Cy"),
    ],
)
def test_following_it_succeeds_and_keeps_her_name_and_score(ttt, game, typed, advice, followed):
    assert advice in ttt("--game", game, *typed.split()).err
    ttt.ok("--game", game, *followed.split())
    assert wins(ttt, "lunch") == {"Ann": 1, "Bo": 2}
    assert wins(ttt, "solo") == {"Ann": 1, "Computer": 2}
    assert ttt.json("show", "--game", "solo")["computer"]


@pytest.mark.parametrize("played", [False, True], ids=["between matches", "mid-match"])
@pytest.mark.parametrize(
    ("game", "settings", "other", "computer"),
    [
        ("lunch", [], "Bo", None),
        ("solo", ["--level", "easy"], "Computer", {"mark": "X", "level": "easy"}),
    ],
)
def test_swapping_seats(ttt, played, game, settings, other, computer):
    ttt.ok("new", "--alternate", "--first", "o", *settings, "--game", game)
    if played:
        ttt.ok("move", "best", "--game", game)
    message = ttt.fails(2, "usage", "set", "--o", "Ann", "--game", game)
    assert ("after this match" in message) == played
    assert f"--x {other} --o Ann" in suggested(message)
    if played:
        ttt.ok("resign", "--game", game)
    before = wins(ttt, game)
    paste(ttt, message)
    shown = ttt.json("show", "--game", game)
    assert (shown["players"], wins(ttt, game)) == ({"X": other, "O": "Ann"}, before)
    assert (shown["computer"], shown["first"], shown["alternate"]) == (computer, "O", True)


@pytest.mark.parametrize("options", [[], ["--as", "Ann"]])
@pytest.mark.parametrize("who", ["Ann", "Bo", "Computer", "o"])
def test_swapping_seats_keeps_the_names_whoever_pastes_it(ttt, monkeypatch, who, options):
    ttt.ok("reset", "--game", "solo")  # With a score, a wrong command would just be refused.
    monkeypatch.setenv("TTT_PLAYER", who)
    paste(ttt, ttt.fails(2, "usage", "set", "--o", "Ann", "--game", "solo", *options))
    assert ttt.json("show", "--game", "solo")["players"] == {"X": "Computer", "O": "Ann"}


@pytest.mark.parametrize(
    ("options", "mark"),
    [
        ("--x Ann --o computer", "O"),
        ("--x COMPUTER --o Ann --force", "X"),
        ("--x Ann --o Computer --first o --alternate", "O"),
    ],
)
def test_playing_the_real_computer_in_place_of_a_person_of_that_name(ttt, options, mark):
    out = ttt.ok("new", *options.split(), "--game", "solo")
    before = ttt.json("show", "--game", "solo")
    assert (before["computer"], "--force" in out) == (None, False)
    paste(ttt, out)
    shown = ttt.json("show", "--game", "solo")
    assert (shown["computer"]["mark"], wins(ttt, "solo")) == (mark, {"Ann": 1, "Computer": 2})
    assert (shown["first"], shown["alternate"]) == (before["first"], before["alternate"])


def test_the_real_computer_is_offered_to_the_player_in_as(ttt):
    out = ttt.ok("new", "--o", "computer", "--game", "third", "--as", "Ann")
    paste(ttt, re.search("To play the computer: .*", out)[0])
    assert wins(ttt, "third") == {"Ann": 0, "Computer": 0}


def test_the_real_computer_is_offered_only_when_a_person_is_given_its_name(ttt):
    commands = "--o Computer --computer", "--x Computer --o Hal --computer", "--o Computers"
    assert not any("play the computer" in ttt.ok("new", *words.split()) for words in commands)
    assert "play the computer" in ttt.ok("new", "--o", "computer")
    assert "play the computer" not in ttt.ok("new")


def test_the_real_computer_is_not_offered_to_the_person_of_that_name(ttt):
    assert "play the computer" not in ttt.ok("new", "--o", "computer", "--as", "computer")


@pytest.mark.parametrize("played", [False, True], ids=["between matches", "mid-match"])
@pytest.mark.parametrize("options", ["", "--computer", "--level easy"])
@pytest.mark.parametrize("mark", ["O", "X"])
def test_taking_the_computers_mark(ttt, mark, options, played):
    ttt.ok("new", "--computer", mark, "--game", "solo")
    if played:
        ttt.ok("move", "best", "--game", "solo")
    typed = "play", *options.split(), "--as", mark.lower(), "--game", "solo"
    advice = re.search(f"To play {mark} yourself(.*), use (.*)[.]", ttt(*typed).err)
    assert advice[1] == " after this match" * played
    if played:
        ttt.ok("resign", "--game", "solo")
    before = wins(ttt, "solo")
    assert f"Ann ({mark}), which cell?" in ttt.ok(*typed, *advice[2].split())
    assert wins(ttt, "solo") == before


def test_taking_the_computers_mark_waits_for_no_match_that_is_over(ttt):
    ttt.ok("move", "best", "--game", "solo")
    ttt.ok("resign", "--game", "solo")
    typed = "play", "--as", "o", "--game", "solo"
    options = re.search("To play O yourself, use (.*)[.]", ttt(*typed).err)[1]
    assert "Ann (O), which cell?" in ttt.ok(*typed, *options.split())


@pytest.mark.parametrize("refused", ["play --as Computer", "move 5 --as o"])
def test_the_other_side_is_not_offered_where_it_would_be_refused(ttt, refused):
    code, _, err = ttt(*refused.split(), "--game", "solo")
    assert (code, "--computer" in err) == (1, False)


def test_a_level_for_a_computer_that_is_not_playing_yet(ttt):
    options = re.search("yet, use (.*)[.]", ttt("play", "easy", "--game", "third").err)[1]
    assert "plays at level easy" in ttt.ok("play", *options.split(), "--game", "third")


def test_a_score_that_leaves_out_the_match_on_the_board(ttt):
    ttt.moves(X_WINS, "--game", "lunch")
    assert "counting a finished match" in ttt("set", "--score", 0, 0, 0, "--game", "lunch").err
    ttt.ok("set", "--score", 1, 0, 0, "--game", "lunch")


def resign_and_paste_the_rematch(ttt):
    finished = ttt.ok("resign", "--game", "lunch")
    return paste(ttt, re.search("Rematch: .*", finished)[0])


def test_taking_turns_at_opening(ttt):
    out = ttt.ok("new", "--x", "Ann", "--o", "Bo", "--alternate", "--game", "lunch")
    assert "Each rematch changes who opens." in out.splitlines()
    assert [resign_and_paste_the_rematch(ttt)["turn"] for _ in range(2)] == ["O", "X"]
    assert wins(ttt, "lunch") == {"Ann": 2, "Bo": 3}
    assert "who opens" not in ttt.ok("new", "--game", "solo")


def test_taking_turns_at_opening_at_the_prompt(ttt):
    ttt.ok("new", "--alternate", "--game", "lunch")
    first, rematch = ttt.ok("play", "--game", "lunch", typed="resign\nY\n").split("Play again?")
    assert "Each rematch changes who opens." in first.splitlines()
    assert ("Ann (X), which cell?" in first, "Bo (O), which cell?" in rematch) == (True, True)
    shown = resign_and_paste_the_rematch(ttt)
    assert (shown["players"], shown["turn"]) == ({"X": "Ann", "O": "Bo"}, "X")


def test_waiting_for_your_turn(ttt, between_looks):
    wait = suggested(ttt("move", 5, "--game", "lunch", "--as", "Bo").err)
    between_looks(lambda: ttt.moves("5", "--game", "lunch"))
    assert "Bo (O) to move" in ttt.ok(*wait.split()[1:])


def test_seeing_the_mistake(ttt):
    out = ttt.ok("play", "--game", "lunch", typed="\n".join([*X_WINS, "N"]))
    look = re.search("made a mistake, answer N and run: ttt (.*)", out)[1]
    assert "Goodbye" in out
    assert "Bo (O) took 4. That turned a draw into a loss" in ttt.ok(*look.split())


def test_listing_a_shared_directory(ttt, games, home, monkeypatch):
    games.rename(home / "shared")
    variable = re.search(r"directory, set (\w+)", ttt("list", "--file", "shared").err)[1]
    monkeypatch.setenv(variable, "shared")
    assert "lunch  Ann (X) 1, Bo (O) 2" in ttt.ok("list")


def test_each_other_place_gets_round_a_games_directory_that_is_unusable(
    ttt, games, home, monkeypatch
):
    games.rename(home / "aside")
    games.touch()
    message = ttt.fails(4, "storage", "new", "--game", "lunch")
    assert message.endswith("choose another place with --file or TTT_DIR.")
    ttt.fails(4, "storage", "new", "--game", "third")
    ttt.ok("new", "--file", "lunch.json")
    monkeypatch.setenv("TTT_DIR", "aside")
    assert wins(ttt, "lunch") == {"Ann": 1, "Bo": 2}


@pytest.mark.parametrize(("side", "moves"), [("--ours", [1]), ("--theirs", [5])])
def test_keeping_one_side_of_a_merge(ttt, games, side, moves):
    need("git")
    git = Ttt("git", "-c", "user.name=Ann", "-c", "user.email=ann@example.com", cwd=games)
    for step in ["init -b main", "add .", "commit -m start", "branch other"]:
        git.ok(*step.split())
    for branch, cell in [("other", "5"), ("main", "1")]:
        git.ok("checkout", "-q", branch)
        ttt.moves(cell, "--game", "lunch")
        git.ok("commit", "-am", "move")
    git("merge", "other")
    message = ttt.fails(4, "storage", "show", "--game", "lunch")
    assert "git checkout --ours or --theirs on it" in message
    git.ok("checkout", "-q", side, "lunch.json")
    assert ttt.json("show", "--game", "lunch")["moves"] == moves


@pytest.mark.parametrize("who", ["Ann", "x", "O", "\N{FULLWIDTH LATIN SMALL LETTER O}"], ids=ascii)
def test_playing_the_computer_for_want_of_a_second_player(ttt, who):
    out = ttt.ok("play", "--game", "third", "--as", who)
    solo = re.search("no second player, press Ctrl-C and run: ttt (.*)", out)[1]
    assert "which cell?" in ttt.ok(*solo.split())
