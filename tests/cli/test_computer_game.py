"""Which game `play --computer` opens, on a real pseudo-terminal."""

import os
import shutil
from pathlib import Path

import pytest
from pseudoterminal import Terminal
from support import NEW, X_WINS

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


@pytest.mark.parametrize(
    ("name", "who", "is_found"),
    [
        ("computer", "Ann", True),
        ("computer-x-easy-2", "ANN", True),
        ("ann-computer", "ANN", True),
        ("ann-computer-easy", "Ann", True),
        ("computer", None, True),
        ("computer", "x", True),
        ("computer", "Bo", False),
        ("ann-computer", None, False),
        ("bo-computer", "Ann", False),
        ("solo", "Ann", False),
        ("bots", None, False),
        ("computers", None, False),
        ("computer.old", None, False),
        ("computer-easy.conflict1", None, False),
        ("computer-2.sync-conflict-20261225-073212-ABCDEF7", None, False),
        ("ann-computer-2_conflict-20260102-101500", "Ann", False),
    ],
)
def test_which_names_are_separate_games(ttt, move_and_leave, name, who, is_found):
    ttt.ok("new", "--x", "Ann", "--computer", "--game", name)
    move_and_leave(*EASY, *["--as", who] * bool(who))
    played = [game["name"] for game in ttt.json("list")["games"] if game["moves"]]
    assert played == [name if is_found else "default"]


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
    "its_setup",
    ["--computer --level easy", "--computer --x Bo", "--x Ana --o Bo", "--x Mary --o Ann"],
)
def test_a_name_that_is_taken_gets_a_number(ttt, default_game, move_and_leave, its_setup):
    namesake = ttt.json("new", *its_setup.split(), "--game", "computer")
    players = {"Mary Ann": "computer-2", "Jo Bo": "computer-3"}
    for moves in (2, 4):
        for who, name in players.items():
            assert f": --game {name}\r\n" in move_and_leave(*EASY, "--as", who)
            shown = ttt.json("show", "--game", name)
            assert (shown["players"]["X"], len(shown["moves"])) == (who, moves)
        default_game.unlink(missing_ok=True)
    assert ttt.json("show", "--game", "computer") == namesake


def test_a_separate_game_is_found_though_its_accent_is_decomposed(ttt, move_and_leave):
    ttt.ok("new", "--computer", "--as", "Jos\u00e9", "--game", "jose\u0301-computer")
    assert "Resuming the separate game" in move_and_leave("--computer", "--as", "Jos\u00e9")
    assert [len(game["moves"]) for game in ttt.json("list")["games"]] == [2]


def test_a_name_is_taken_though_its_accent_is_decomposed(ttt, default_game, move_and_leave):
    shutil.copy(default_game, default_game.with_name("jose\u0301-computer.json"))
    assert "--game jos\u00e9-computer-2" in move_and_leave("--computer", "--as", "Jos\u00e9")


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


def test_a_link_to_a_share_that_is_away_is_reported_too(default_game, terminal):
    default_game.with_name("computer.json").symlink_to("away/computer.json")
    assert terminal(*EASY).exit_code() == 4


def test_a_damaged_game_does_not_keep_you_from_your_own(ttt, default_game, move_and_leave):
    default_game.with_name("computer.json").write_text("{")
    assert "--game ann-computer\r\n" in move_and_leave(*EASY, "--as", "Ann")
    default_game.with_name("computer.json").rename(default_game.with_name("ann-computer-2.json"))
    assert "--game ann-computer\r\n" in move_and_leave("--level", "medium", "--as", "Ann")


def test_a_mark_in_as_prefers_a_game_in_which_it_plays_the_computer(ttt, move_and_leave):
    ttt.ok("new", "--computer", "--game", "computer")
    ttt.ok("new", "--computer", "x")
    assert "--game computer\r\n" in move_and_leave("--computer", "--as", "x")


def test_a_name_too_long_for_a_file_is_refused_as_a_name(default_game, terminal):
    assert terminal("--computer", "--as", "Ann" * 100).exit_code() == 2


def test_another_programs_file_is_passed_over(default_game, move_and_leave):
    default_game.with_name("computer-parts.json").write_text('{"disks": 2}')
    assert "--game computer\r\n" in move_and_leave(*EASY)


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
