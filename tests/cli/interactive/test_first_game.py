"""How a newcomer gets into a game, on a real pseudo-terminal."""

import re
from itertools import permutations

import pytest
from pseudoterminal import Terminal
from support import ROOT, X_WINS, Ttt, suggested


def set_up_for_two(player):
    for question, answer in [("player 1", "Ana"), ("player 2", "Bo"), ("X or O?", "x")]:
        player.answer(question, answer)


def test_the_readme_from_the_top(ttt):
    readme = (ROOT / "README.md").read_text()
    install, solo, friends, transcript = re.findall(r"```\w+\n(.*?)\n```", readme, re.DOTALL)[:4]
    assert readme.splitlines().index(solo) == readme.count("\n", 0, readme.index("--computer")) < 22
    commands = install.split("pip install -q . && ")[1]  # CI runs the installing part.
    assert [solo, friends, commands] == ways_to_start(ttt)
    Ttt("sh", "-c").ok(commands)
    for day in range(2):
        with Terminal("sh", "-c", solo) as player:
            if day:
                player.answer("Play again?", "y")
            assert (player.play_to_the_end(), "Error" in player.screen) == (0, False)
    assert sum(ttt.json("show", "--game", "computer")["score"].values()) == 2
    command, board = transcript.removeprefix("$ ").split("\n", 1)
    assert Ttt("sh", "-c").ok(command) == board + "\n"


def test_the_readmes_game_is_found_the_next_day_by_its_rows(ttt, move_and_leave):
    def options_in(row):
        return re.search(f"{row}.*?`ttt play (.*?)`", readme)[1].split()

    def games():
        return {
            game["name"]: (game["players"]["X"], game["computer"]["level"], len(game["moves"]))
            for game in ttt.json("list")["games"]
            if game["computer"]
        }

    readme = (ROOT / "README.md").read_text()
    solo, _, commands = ways_to_start(ttt)
    Ttt("sh", "-c").ok(commands)
    default = ttt.json("show")
    move_and_leave(*solo.split()[2:])
    ttt.ok("undo", "--game", "computer")  # A third move could end the match.
    move_and_leave("--computer")
    assert games() == {"computer": ("Player 1", "easy", 2)}
    move_and_leave(*options_in("the computer's level"))
    for name in ("Ana", "Ben", "Ana"):
        move_and_leave(*(word.replace("Ana", name) for word in options_in("one account")))
    assert games() == {
        "computer": ("Player 1", "medium", 4),
        "ana-computer": ("Ana", "perfect", 4),
        "ben-computer": ("Ben", "perfect", 2),
    }
    assert ttt.json("show") == default


def ways_to_start(ttt):
    return re.findall(r": +(ttt .*)", ttt.ok().split("To start:")[1])


@pytest.mark.parametrize("order", list(permutations(range(3))), ids=str)
def test_each_way_to_start_has_its_own_game_in_any_order(ttt, order):
    ways = ways_to_start(ttt)
    for line in (ways[index] for index in order):
        with Terminal("sh", "-c", line) as player:
            if line.startswith("ttt play"):
                if "--computer" not in line:
                    set_up_for_two(player)
                player.answer("which cell?", "1")
                player.answer("which cell?", "q")
            assert player.exit_code() == 0
    games = {game["name"]: game for game in ttt.json("list")["games"]}
    assert {name: (game["players"]["O"], game["moves"][0]) for name, game in games.items()} == {
        "computer": ("Computer", 1),
        "friends": ("Bo", 1),
        "default": ("Oscar", 5),
    }


def test_bare_ttt_says_how_to_name_the_game_and_yourself_elsewhere(ttt):
    last_paragraph = ttt.ok().split("\n\n")[-1]
    assert all(word in last_paragraph for word in ("score", "log", "--game", "--as"))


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


def test_n_says_the_way_back(ttt, terminal):
    player = terminal("--computer", "--game", "solo", "--as", "Ana")
    assert player.play_to_the_end() == 0
    assert suggested(player.screen) == "ttt play --game solo --as Ana"
