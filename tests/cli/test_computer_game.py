"""Which game `play --computer` opens, on a real pseudo-terminal."""

import os
import re

import pytest
from pseudoterminal import Terminal
from support import NEW, X_WINS

from ttt_cli.cli.interactive import loop
from ttt_cli.storage.gamefile import GameFile

EASY = "--computer", "--level", "easy"


@pytest.mark.parametrize("variable", ["A=b", "TTT_DIR=games"])
def test_the_computer_is_played_beside_the_default_game(
    ttt, terminal, monkeypatch, request, variable
):
    monkeypatch.setenv(*variable.split("="))
    default = request.getfixturevalue("default_game")
    before = default.read_bytes()
    for moves in (2, 4):
        player = terminal(*EASY)
        player.see("is kept", "--game computer\r\n")
        player.answer("which cell?", "best")
        player.answer("which cell?", "q")
        player.see("To resume: ttt play --", "computer")
        assert player.exit_code() == 0
        assert len(ttt.json("show", "--game", "computer")["moves"]) == moves
    assert default.read_bytes() == before


@pytest.mark.parametrize(
    "options",
    [
        "--level easy",
        "--computer x --level easy",
        "--level easy --as ANN",
        "--level easy --game default",
    ],
)
def test_in_mid_match_another_level_goes_on_in_the_same_game(ttt, terminal, options):
    other = ttt.json(*NEW, "--game", "lunch")
    ttt.ok("new", "--o", "Ann", "--computer", "x", "--alternate")
    before = ttt.json("move", "best")
    player = terminal(*options.split())
    player.see("Computer (X) plays at level easy.", "Ann (O), which cell?")
    assert "--game" not in player.screen  # Neither a separate game, nor the line on other games.
    assert ttt.json("show") == before | {"computer": {"mark": "X", "level": "easy"}}
    assert [game["name"] for game in ttt.json("list")["games"]] == ["default", "lunch"]
    assert ttt.json("show", "--game", "lunch") == other


@pytest.mark.parametrize("options", ["--computer --level medium", "--level medium"])
@pytest.mark.parametrize(("who", "name"), [([], "computer"), (["--as", "Ann"], "ann-computer")])
def test_a_separate_game_is_yours_at_any_level(
    ttt, default_game, move_and_leave, options, who, name
):
    move_and_leave("--computer", "x", "--level", "easy", *who)
    before = ttt.json("set", "--score", 1, 2, 3, "--game", name)
    screen = move_and_leave(*options.split(), *who)
    assert f"Resuming the separate game: --game {name}\r\n" in screen
    after = ttt.json("show", "--game", name)
    assert after["computer"] == {"mark": "X", "level": "medium"}
    assert (after["moves"][:3], after["players"]) == (before["moves"], before["players"])
    assert after["score"]["draws"] == 3
    assert len(ttt.json("list")["games"]) == 2


@pytest.mark.parametrize("name", ["default", "computer", "ann-computer"])
def test_the_other_side_is_refused_in_mid_match_and_given_after_it(ttt, terminal, name):
    ttt.ok("new", "--x", "Ann", *EASY, "--game", name)
    before = ttt.json("move", 5, "--game", name)
    assert terminal("--computer", "x", "--as", "Ann").exit_code() == 1
    assert ttt.json("show", "--game", name) == before
    ttt.ok("resign", "--game", name)
    terminal("--computer", "x", "--as", "Ann").see("(X) plays at level easy", "Ann (O), which")
    [game] = ttt.json("list")["games"]
    assert (game["name"], game["score"]) == (name, {"X": 1, "O": 0, "draws": 0})


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ("--computer --level easy", "computer"),
        ("--computer x", "computer"),
        ("--computer --level medium --as Ana", "ana-computer"),
        ("--computer --as A/B", "computer"),
    ],
)
def test_the_same_command_goes_back_when_the_default_game_is_no_longer_in_the_way(
    ttt, default_game, move_and_leave, options, name
):
    assert "Resuming" not in move_and_leave(*options.split())
    moves = ttt.json("show", "--game", name)["moves"]
    ttt.ok("undo")
    before = default_game.read_bytes()
    assert f"Resuming the separate game: --game {name}\r\n" in move_and_leave(*options.split())
    assert ttt.json("show", "--game", name)["moves"][:-2] == moves
    assert default_game.read_bytes() == before


@pytest.mark.parametrize(("seat", "name"), [("o", "computer-easy"), ("x", "computer-x-easy")])
def test_a_level_alone_finds_its_game_in_either_seat_with_no_default_game(
    ttt, move_and_leave, seat, name
):
    ttt.ok("new", "--computer", seat, "--level", "easy", "--game", name)
    screen = move_and_leave("--level", "easy")
    assert (f"--game {name}\r\n" in screen, "kept" in screen) == (True, False)
    assert ttt("show").code == 3


@pytest.mark.parametrize(
    ("options", "without", "name"),
    [
        ("--computer", "", "default"),
        ("--level easy", "", "default"),
        ("--level medium", "", "computer-x"),
        ("--computer o --level medium", "", "computer-2"),
        ("--level perfect", "", "default"),
        ("--level perfect", "default", "computer-x"),
        ("--computer o", "default", "computer-easy"),
    ],
)
def test_of_several_what_was_asked_decides_then_the_default_then_the_last_changed(
    ttt, move_and_leave, options, without, name
):
    oldest_first = {
        "default": "o --level easy",
        "computer-2": "o --level medium",
        "computer-easy": "o --level easy",
        "computer-x": "x --level medium",
    }
    oldest_first.pop(without, None)
    for time, (its_name, setup) in enumerate(oldest_first.items()):
        path = ttt.json("new", "--computer", *setup.split(), "--game", its_name)["file"]
        os.utime(path, (time, time))
    move_and_leave(*options.split())
    assert [game["name"] for game in ttt.json("list")["games"] if game["moves"][1:]] == [name]


@pytest.mark.parametrize("options", [EASY, EASY[1:]], ids=" ".join)
def test_someone_elses_default_game_with_that_computer_is_passed_over(ttt, move_and_leave, options):
    move_and_leave(*EASY)
    theirs = ttt.json("show")
    for announcement, moves in [("This one is separate", 2), ("Resuming the separate game", 4)]:
        screen = move_and_leave(*options, "--as", "Ann")
        assert f"{announcement}: --game ann-computer\r\n" in screen
        assert len(ttt.json("show", "--game", "ann-computer")["moves"]) == moves
    assert ttt.json("show") == theirs


@pytest.mark.parametrize(
    ("its_setup", "options", "is_taken"),
    [
        ("--x Ann --o Bo", "--computer", False),
        ("--x Ann --o Bo", "--computer --as Ann", False),
        ("--x Ann", "--computer", False),
        ("--x Ann --computer", "--computer --as Bo", False),
        ("--x Ann --computer", "--level easy --as Bo", False),
        ("--o Hal --computer", "--computer --as Bo", False),
        ("", "--computer", True),
        ("--o Ann", "--computer --as ANN", True),
        ("--computer", "--computer --as Ann", True),
        ("--computer x", "--level easy --as Ann", True),
        ("--x Ann --computer", "--level easy", True),
        ("--x Ann --o Hal --computer", "--computer --level easy", True),
        ("--x Ann --computer", "--computer x --as Ann", True),
    ],
)
def test_the_default_game_is_taken_only_if_no_name_is_lost(
    ttt, move_and_leave, its_setup, options, is_taken
):
    before = ttt.json("new", *its_setup.split())
    screen = move_and_leave(*options.split())
    assert ("separate" not in screen, ttt.json("show") != before) == (is_taken, is_taken)


def test_other_commands_need_the_game_that_play_printed(ttt, default_game, move_and_leave):
    game = re.search("separate: (.*)", move_and_leave(*EASY))[1].split()
    assert ttt.json("undo")["players"]["X"] == "Luis"
    assert len(ttt.json("show", *game)["moves"]) == 2
    assert ttt.json("undo", *game)["moves"] == []


def test_an_unnamed_players_score_is_not_taken(ttt, move_and_leave):
    ttt.ok("new")
    ttt.moves(X_WINS)
    before = ttt.json("show")
    assert "separate" in move_and_leave(*EASY, "--as", "Ann")
    assert ttt.json("show") == before


def test_a_level_alone_needs_a_game_against_the_computer(ttt, terminal):
    assert terminal("--level", "easy").exit_code() == 2
    ttt.ok(*NEW)
    assert terminal("--level", "easy").exit_code() == 2


@pytest.mark.parametrize("ending", ["--game default", "< /dev/null"])
def test_a_chosen_game_or_a_pipe_stays_in_its_game_whoever_is_in_it(ttt, ending):
    ttt.ok("new", "--x", "Ann", "--o", "Bo")
    with Terminal("sh", "-c", f"ttt play --computer {ending}") as player:
        player.see("Player 1 (X), which cell?")
    with Terminal("sh", "-c", f"ttt play --computer --as Ann {ending}") as player:
        assert player.exit_code() == 2
    assert [game["name"] for game in ttt.json("list")["games"]] == ["default"]


def test_a_mark_in_as_prefers_a_game_in_which_it_plays_the_computer(ttt, move_and_leave):
    ttt.ok("new", "--computer", "--game", "computer")
    ttt.ok("new", "--computer", "x")
    assert "--game computer\r\n" in move_and_leave("--computer", "--as", "x")


@pytest.mark.parametrize(
    "command",
    [
        "ttt play --computer --game default",
        "ttt play --computer --file $GAME",
        "TTT_GAME=default ttt play --computer",
        "TTT_FILE=$GAME ttt play --computer",
        "ttt play --computer < /dev/null",
        "ttt play --computer > /dev/null",
    ],
)
def test_a_chosen_game_or_a_pipe_is_refused_instead(ttt, default_game, command):
    def exit_code():
        with Terminal("sh", "-c", f"GAME={default_game}; {command}") as player:
            return player.exit_code()

    assert (exit_code(), list(default_game.parent.iterdir())) == (1, [default_game])
    ttt.ok("new", "--computer", "--game", "computer")
    assert exit_code() == 1


@pytest.fixture
def overtaken(ttt, monkeypatch, terminal, move_and_leave):
    """Start the computer as `who`. Before each try at a game, the next rival starts one too."""

    def overtaken(who, *rivals, with_a_move):
        waiting, start = list(rivals), GameFile.start

        def start_after_a_rival(file, action):
            if waiting and with_a_move:
                move_and_leave(*EASY, "--as", waiting.pop(0))
            elif waiting:
                terminal(*EASY, "--as", waiting.pop(0)).see("which cell?")
            return start(file, action)

        monkeypatch.setattr(GameFile, "start", start_after_a_rival)
        monkeypatch.setattr(loop, "at_terminal", lambda: True)
        assert f"{who} (X), which cell?" in ttt.ok("play", *EASY, "--as", who)
        return {game["name"]: game["players"]["X"] for game in ttt.json("list")["games"]}

    return overtaken


@pytest.mark.parametrize("with_a_move", [False, True])
@pytest.mark.parametrize(
    ("who", "rivals", "games"),
    [
        ("Ann", ["Bo"], {"default": "Bo", "ann-computer": "Ann"}),
        ("Ann", ["Ann"], {"default": "Ann"}),
        ("Jo Bo", ["Cy", "Di Bo"], {"default": "Cy", "computer": "Di Bo", "computer-2": "Jo Bo"}),
    ],
)
def test_people_who_start_at_once_get_a_game_each(overtaken, who, rivals, games, with_a_move):
    assert overtaken(who, *rivals, with_a_move=with_a_move) == games


@pytest.mark.parametrize("before", ["", "new", "new --x Luis --o Oscar", "new --computer"])
def test_asking_for_the_computers_mark_changes_no_file_and_names_the_other_side(
    ttt, home, terminal, move_and_leave, before
):
    def files():
        return {path: path.read_bytes() for path in home.rglob("*.json")}

    ttt.ok(*before.split())
    untouched = files()
    player = terminal("--computer", "--as", "o")
    assert (player.exit_code(), files()) == (1, untouched)
    options = re.search("To play O yourself, use (.*)[.]", player.screen)[1].split()
    assert "(O), which cell?" in move_and_leave(*options, "--as", "o")
