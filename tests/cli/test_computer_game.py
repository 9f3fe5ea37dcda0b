"""Which game `play --computer` opens, on a real pseudo-terminal."""

from pathlib import Path

import pytest
from pseudoterminal import Terminal
from support import NEW, X_WINS, suggested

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


@pytest.mark.parametrize(
    ("options", "announcement"),
    [
        ("--computer x --level easy", "This one is separate: --game computer-x-easy"),
        ("--level easy --as Bo", "This one is separate: --game bo-computer-easy"),
        ("--level medium", "Resuming the separate game: --game computer-medium"),
    ],
    ids=["another seat", "an outsider", "it exists"],
)
def test_in_mid_match_these_are_played_in_a_separate_game(
    ttt, move_and_leave, options, announcement
):
    ttt.ok("new", "--computer", "--level", "medium", "--game", "computer-medium")
    ttt.ok("new", "--x", "Ann", "--computer")
    before = ttt.json("move", 5)
    assert announcement in move_and_leave(*options.split())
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
    screen = move_and_leave(*EASY, *options)
    assert "--game" not in screen.replace("--game NAME", "")  # The line on other games has that.
    assert ttt.json("show")["computer"] == {"mark": "O", "level": "easy"}
    assert ttt.json("show", "--game", "computer-easy") == namesake


@pytest.mark.parametrize("options", [EASY, EASY[1:]], ids=" ".join)
def test_someone_elses_default_game_with_that_computer_is_passed_over(ttt, move_and_leave, options):
    move_and_leave(*EASY)
    theirs = ttt.json("show")
    for announcement, moves in [("This one is separate", 2), ("Resuming the separate game", 4)]:
        screen = move_and_leave(*options, "--as", "Ann")
        assert f"{announcement}: --game ann-computer-easy\r\n" in screen
        assert len(ttt.json("show", "--game", "ann-computer-easy")["moves"]) == moves
    assert ttt.json("show") == theirs


@pytest.mark.parametrize(
    "its_setup",
    ["--computer --level easy", "--computer --x Bo", "--x Ana --o Bo", "--x Mary --o Ann"],
)
def test_the_separate_game_is_the_first_that_is_yours_or_free(
    ttt, default_game, move_and_leave, its_setup
):
    namesake = ttt.json("new", *its_setup.split(), "--game", "computer-easy")
    players = {"Mary Ann": "computer-easy-2", "Jo Bo": "computer-easy-3"}
    for moves in (2, 4):
        for who, name in players.items():
            assert f": --game {name}\r\n" in move_and_leave(*EASY, "--as", who)
            shown = ttt.json("show", "--game", name)
            assert (shown["players"]["X"], len(shown["moves"])) == (who, moves)
        default_game.unlink(missing_ok=True)
    assert ttt.json("show", "--game", "computer-easy") == namesake


def test_a_separate_game_is_found_though_its_accent_is_decomposed(ttt, move_and_leave):
    ttt.ok("new", "--computer", "--as", "Jos\u00e9", "--game", "jose\u0301-computer")
    assert "Resuming the separate game" in move_and_leave("--computer", "--as", "Jos\u00e9")
    assert [len(game["moves"]) for game in ttt.json("list")["games"]] == [2]


def test_a_level_alone_resumes_a_game_with_no_number_before_one_with(ttt, move_and_leave):
    ttt.ok(*NEW, "--game", "computer-easy")
    ttt.ok("new", *EASY, "--game", "computer-easy-2")
    assert "game: --game computer-easy-2" in move_and_leave("--level", "easy")
    ttt.ok("new", "--computer", "x", "--level", "easy", "--game", "computer-x-easy")
    assert "game: --game computer-x-easy" in move_and_leave("--level", "easy")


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


def test_the_separate_game_that_is_offered_is_nobody_elses(ttt, game):
    ttt.moves("5")
    ttt.ok("new", "--x", "Ann", "--o", "Bo", "--file", "computer.json")
    assert ttt("play", "--computer").err.splitlines()[1].endswith("computer-2.json")
