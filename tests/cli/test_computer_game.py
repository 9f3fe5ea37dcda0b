"""Which game `play --computer` opens, on a real pseudo-terminal."""

from pathlib import Path

import pytest
from pseudoterminal import Terminal
from support import NEW, suggested

EASY = "--computer", "--level", "easy"


@pytest.fixture
def default_game(ttt):
    """Luis has opened against Oscar."""
    ttt.ok(*NEW)
    return Path(ttt.json("move", 5)["file"])


@pytest.fixture
def move_and_leave(terminal):
    """Make one move at the prompt, and return all that was shown."""

    def move_and_leave(*options):
        player = terminal(*options)
        player.answer("which cell?", "best")
        player.answer("which cell?", "q")
        assert player.exit_code() == 0
        return player.screen

    return move_and_leave


@pytest.mark.parametrize("variable", ["A=b", "TTT_DIR=games"])
def test_the_computer_is_played_beside_the_default_game(
    ttt, terminal, monkeypatch, request, variable
):
    monkeypatch.setenv(*variable.split("="))
    default = request.getfixturevalue("default_game")
    before = default.read_bytes()
    for moves in (2, 4):
        player = terminal(*EASY)
        player.see("is kept", "--game computer-easy\r\n")
        player.answer("which cell?", "best")
        player.answer("which cell?", "q")
        player.see("To resume: ttt play --", "computer-easy")
        assert player.exit_code() == 0
        assert len(ttt.json("show", "--game", "computer-easy")["moves"]) == moves
    assert default.read_bytes() == before


def test_another_level_is_played_beside_an_unfinished_match(ttt, terminal):
    ttt.ok("new", "--computer", "x")
    before = ttt.json("move", "best")
    terminal("--level", "easy").see("--game computer-x-easy", "(X) plays at level easy", "cell?")
    assert ttt.json("show") == before


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ("--computer --level easy", "computer-easy"),
        ("--computer x", "computer-x"),
        ("--computer --level medium --as Ana", "ana-computer-medium"),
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


def test_of_two_games_at_that_level_the_default_games_seat_decides(ttt, move_and_leave):
    ttt.ok("new", *EASY, "--game", "computer-easy")
    ttt.ok("new", "--computer", "x", "--level", "easy", "--game", "computer-x-easy")
    ttt.ok("new", "--computer", "x")
    assert "--game computer-x-easy" in move_and_leave("--level", "easy")


def test_a_default_game_with_that_computer_comes_first(ttt, move_and_leave):
    separate = ttt.json("new", *EASY, "--game", "computer-easy")
    ttt.ok("new", *EASY)
    assert "--game" not in move_and_leave(*EASY)
    assert len(ttt.json("show")["moves"]) == 2
    assert ttt.json("show", "--game", "computer-easy") == separate


@pytest.mark.parametrize(
    ("its_setup", "options"),
    [
        ("--x Ana --o Bo", []),
        ("--computer --level medium", []),
        ("--computer x --level easy", []),
        ("--computer --level easy", ["--as", "Ana María"]),
    ],
    ids=["people", "another level", "another seat", "another player"],
)
def test_a_game_that_only_has_the_name_is_left_alone(ttt, move_and_leave, its_setup, options):
    namesake = ttt.json("new", *its_setup.split(), "--game", "computer-easy")
    assert "--game" not in move_and_leave(*EASY, *options)
    assert ttt.json("show")["computer"] == {"mark": "O", "level": "easy"}
    assert ttt.json("show", "--game", "computer-easy") == namesake


def test_a_damaged_separate_game_is_reported_rather_than_passed_over(ttt, terminal):
    before = ttt.json(*NEW)
    Path(before["file"]).with_name("computer-easy.json").write_text("{")
    player = terminal(*EASY)
    assert player.exit_code() == 4
    assert player.screen.endswith("&& ttt new --game computer-easy\r\n")
    assert ttt.json("show") == before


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


def test_the_separate_game_is_never_the_one_in_the_way(ttt):
    ttt.ok(*NEW, "--game", "computer")
    ttt.moves("5", "--game", "computer")
    offer = suggested(ttt("play", "--computer", "--game", "computer").err.splitlines()[1])
    assert offer == "ttt play --computer O --game computer-2"
