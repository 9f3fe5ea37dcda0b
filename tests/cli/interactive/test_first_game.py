"""How a newcomer gets into a game, on a real pseudo-terminal."""

import re
from pathlib import Path

import pytest
from pseudoterminal import Terminal
from support import NEW, ROOT, X_WINS, Ttt, suggested

EASY = "--computer", "--level", "easy"


@pytest.fixture
def default_game(ttt):
    """Luis has opened against Oscar."""
    ttt.ok(*NEW)
    return Path(ttt.json("move", 5)["file"])


def test_the_readme_from_the_top_and_then_its_first_way_to_play_the_computer(ttt):
    readme = (ROOT / "README.md").read_text()
    install, play, transcript = re.findall(r"```\w+\n(.*?)\n```", readme, re.DOTALL)[:3]
    assert readme.splitlines().index(play) == readme.count("\n", 0, readme.index("--computer")) < 22
    Ttt("sh", "-c").ok(install.split("pip install -q . && ")[1])  # CI runs the installing part.
    for day in range(2):
        with Terminal("sh", "-c", play) as player:
            if day:
                player.answer("Play again?", "y")
            assert (player.play_to_the_end(), "Error" in player.screen) == (0, False)
    assert sum(ttt.json("show", "--game", "computer-easy")["score"].values()) == 2
    command, board = transcript.removeprefix("$ ").split("\n", 1)
    assert Ttt("sh", "-c").ok(command) == board + "\n"


def test_bare_ttt_ends_in_three_ways_to_start(ttt):
    heading, computer, prompt, commands = ttt.ok().splitlines()[-4:]
    assert (heading, suggested(prompt).strip()) == ("To start:", "ttt play")
    assert "took 5" in Ttt("sh", "-c").ok(suggested(commands))
    with Terminal("sh", "-c", suggested(computer)) as player:
        assert (player.play_to_the_end(), "level easy" in player.screen) == (0, True)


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
def test_a_chosen_game_or_a_pipe_is_refused_instead(default_game, command):
    with Terminal("sh", "-c", f"GAME={default_game}; {command}") as player:
        assert player.exit_code() == 1
    assert list(default_game.parent.iterdir()) == [default_game]


@pytest.mark.parametrize(
    ("name", "level", "mark", "computer"),
    [
        ("computer", "", "x", {"mark": "O", "level": "medium"}),
        (" COMPUTER ", "Easy", "o", {"mark": "X", "level": "easy"}),
    ],
)
def test_the_computer_can_be_player_2(ttt, terminal, name, level, mark, computer):
    player = terminal()
    player.answer("player 1", "Ana")
    player.answer("player 2, or computer", name)
    player.answer("Which level", "hard")
    player.answer("answer easy, medium or perfect", level)
    player.answer("X or O?", mark)
    assert (player.play_to_the_end(), "--computer" in player.screen) == (0, False)
    shown = ttt.json("show")
    assert (shown["computer"], shown["first"]) == (computer, mark.upper())
    assert shown["players"] == {mark.upper(): "Ana", computer["mark"]: "Computer"}


@pytest.mark.parametrize("word", ["q", "QUIT"])
@pytest.mark.parametrize("answered", range(4))
def test_q_leaves_any_set_up_question(home, terminal, answered, word):
    steps = [("player 1", "Ana"), ("player 2", "computer"), ("level", ""), ("X or O?", "x")]
    player = terminal()
    for question, answer in steps[:answered]:
        player.answer(question, answer)
    player.answer(steps[answered][0], word)
    assert (player.exit_code(), list(home.iterdir())) == (0, [])
    assert "saved" not in player.screen


def test_play_again_takes_only_y_or_n(ttt, game, terminal):
    ttt.moves(X_WINS)
    player = terminal()
    player.answer("Play again?", "q")
    player.see("Please answer Y or N", "Play again?")
