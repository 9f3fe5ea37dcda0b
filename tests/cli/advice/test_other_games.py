"""Someone who begins a game, finds none, or is not in one, is told of the games that there are."""

import errno
import os
import re
import shutil
from pathlib import Path
from unittest import mock

import pytest
from support import CHRISTMAS, NEW, stalled, unix, vanishing

from ttt_cli.storage import gamefile

EASY = "--computer --level easy"
LOOKS = ["show", "score", "log", "hint"]


def pointer(names):
    return f"To go on with another game ({names}), use --game NAME. See them all: ttt list"


def pointers(text):
    return [line for line in text.splitlines() if "ttt list" in line]


def before_the_first_question(player):
    player.expect_exact(["player 1", "which cell?"])
    return player.before


@pytest.fixture
def solo(ttt):
    return Path(ttt.json("new", *EASY.split(), "--game", "solo")["file"])


@pytest.mark.parametrize("options", ["", EASY, "--game sloo", f"{EASY} --game sloo"])
def test_a_new_game_names_the_others(solo, terminal, options):
    assert pointers(before_the_first_question(terminal(*options.split()))) == [pointer("solo")]


def test_a_separate_game_names_them_only_when_it_is_new(ttt, solo, terminal):
    os.utime(solo, (0, 0))
    ttt.ok(*NEW)
    for expected in ([pointer("default, solo")], []):
        assert pointers(before_the_first_question(terminal(*EASY.split()))) == expected


@pytest.mark.parametrize("options", ["", EASY, "--game solo", f"{EASY} --game solo"])
def test_nothing_is_said_when_a_game_resumes(ttt, solo, terminal, options):
    ttt.ok("new", *EASY.split())
    assert pointers(before_the_first_question(terminal(*options.split()))) == []


@pytest.mark.parametrize("options", ["", EASY])
def test_nothing_is_said_when_there_is_no_other_game(ttt, terminal, options):
    assert pointers(ttt.fails(3, "no_game", "score")) == []
    assert pointers(before_the_first_question(terminal(*options.split()))) == []


@pytest.mark.parametrize("options", ["", EASY])
def test_nothing_is_said_in_a_pipe(ttt, solo, options):
    assert pointers(ttt.ok("play", *options.split())) == []


@pytest.mark.parametrize("options", ["", "--game sloo", "--file elsewhere.json"])
def test_no_game_yet_names_them(ttt, solo, options):
    assert pointers(ttt.fails(3, "no_game", "score", *options.split())) == [pointer("solo")]


@pytest.mark.parametrize(
    "refused", ["play --level medium", "new --level medium", "play --computer", "new --computer"]
)
def test_a_refused_level_or_computer_names_them_first_unless_a_game_is_chosen(ttt, solo, refused):
    ttt.ok("set", "--x", "Ann", "--score", 1, 2, 3, "--game", "solo")
    ttt.ok(*NEW)
    ttt.moves("5")
    assert ttt(*refused.split()).err.splitlines()[1] == pointer("solo")
    assert pointers(ttt(*refused.split(), "--game", "default").err) == []
    assert "Ann (X)" in ttt.ok(*refused.split(), "--game", "solo")
    assert ttt.json("show", "--game", "solo")["score"] == {"X": 1, "O": 2, "draws": 3}


@pytest.mark.parametrize("refused", ["play --level medium", "play --computer", "show --game none"])
def test_with_none_to_name_an_error_has_no_empty_line(ttt, refused):
    if "none" not in refused:
        ttt.ok(*NEW)
        ttt.moves("5")
    assert all(ttt(*refused.split()).err.splitlines())


def test_of_many_games_the_last_played_are_named(ttt, solo):
    for number in range(200):
        os.utime(shutil.copy(solo, solo.with_name(f"game-{number}.json")), (number, number))
    assert pointers(ttt("score").err) == [pointer("solo, game-199, game-198, game-197, ...")]


@pytest.mark.parametrize("count", [1, 4, 5])
def test_long_names_are_given_whole_and_can_be_followed(ttt, count):
    names = [f"{number}-the-long-running-series-of-the-second-floor" for number in range(count)]
    for age, name in enumerate(names):
        os.utime(ttt.json(*NEW, "--game", name)["file"], (0, CHRISTMAS - age))
    shown = [*names[:4], "..."] if count == 5 else names
    assert pointers(ttt("score").err) == [pointer(", ".join(shown))]
    assert "Luis" in ttt.ok("score", "--game", names[0])


def test_what_is_no_game_is_not_named(ttt, solo):
    solo.with_name("empty.json").touch()
    solo.with_name("folder.json").mkdir()
    for name in (".hidden.json", "solo.conflict1.json", "solo.txt"):
        shutil.copy(solo, solo.with_name(name))
    assert pointers(ttt("score").err) == [pointer("solo")]


@unix("puts control characters in a file's name")
@pytest.mark.parametrize("name", ["my game", "-a", "a.json", "a\x1b[2J\nb", "a\u202eb"], ids=ascii)
def test_a_name_that_game_refuses_is_left_out(ttt, solo, name):
    shutil.copy(solo, solo.with_name(f"{name}.json"))
    assert ttt("score", f"--game={name}").code == 2
    assert pointers(ttt("score").err) == [pointer("solo")]
    solo.unlink()
    assert pointers(ttt("score").err) == []


def test_a_directory_that_cannot_be_read_costs_only_the_line(ttt, solo):
    with mock.patch("os.listdir", side_effect=OSError(errno.EIO, "Input/output error")):
        message = ttt.fails(3, "no_game", "score")
    assert (pointers(message), "Start one" in message) == ([], True)


def test_a_game_that_vanishes_meanwhile_hides_no_other(ttt, solo):
    with vanishing(shutil.copy(solo, solo.with_stem("doomed"))):
        assert pointers(ttt("score").err) == [pointer("solo")]


@unix("makes a link")
@pytest.mark.parametrize(
    ("who", "names"), [("Bo", "lunch, solo, d, c, ..."), ("Ann", "ann, lunch, solo, d, ...")]
)
def test_a_link_is_not_followed_and_comes_before_all_but_your_name(ttt, solo, who, names):
    for time, name in enumerate(["ann", "b", "c", "d"], 1):
        os.utime(shutil.copy(solo, solo.with_stem(name)), (time, time))
    for name in ("lunch.conflict1", "lunch"):
        (link := solo.with_stem(name)).symlink_to("away/game.json")
        os.utime(link, (0, 0), follow_symlinks=False)
    with stalled(link):
        assert pointers(ttt("score", "--as", who).err) == [pointer(names)]


def test_a_move_does_not_read_the_directory(ttt, solo):
    with mock.patch("os.listdir") as listdir, mock.patch("os.scandir") as scandir:
        ttt.ok("move", 5, "--game", "solo")
    assert listdir.mock_calls == scandir.mock_calls == []


@pytest.mark.parametrize("refused", ["play", "move 1", "new", "resign", "wait"])
def test_someone_who_is_not_in_the_default_game_is_first_led_to_the_others(ttt, refused):
    ttt.ok("new", "--x", "Ben", "--computer", "--game", "ben-computer")
    ttt.ok("set", "--score", 1, 2, 3, "--game", "ben-computer")
    default = ttt.json(*NEW)
    typed = *refused.split(), "--as", "Ben"
    problem, advice, *_ = ttt(*typed).err.splitlines()
    assert ("is not in this game" in problem, advice) == (True, pointer("ben-computer"))
    name, option = re.search(r"\((.*)\), use (\S+) NAME", advice).groups()
    assert "Ben (X)" in ttt.ok(*typed, option, name)
    assert (ttt.json("show", option, name)["score"]["draws"], ttt.json("show")) == (3, default)
    assert pointers(ttt(*typed, "--game", "default").err) == []


@pytest.fixture
def family(ttt):
    """Ana plays the computer in the default game, and Ben in `ben-computer`."""
    for who, game, score in [("Ana", "default", "456"), ("Ben", "ben-computer", "123")]:
        ttt.ok("new", *EASY.split(), "--as", who, "--game", game)
        path = ttt.json("set", "--score", *score, "--game", game)["file"]
    return Path(path)


@pytest.mark.parametrize("is_over", [False, True])
@pytest.mark.parametrize("look", [*LOOKS, "log 1"])
def test_a_look_at_the_default_game_first_says_that_you_are_not_in_it(ttt, family, look, is_over):
    if is_over:
        ttt.ok("resign")
    warning = "Warning: 'Ben' is not in the default game, between Ana (X) and Computer (O)."
    code, out, err = ttt(*look.split(), "--as", "Ana")
    expected = code, out, f"{warning}\n{pointer('ben-computer')}\n{err}"
    assert ttt(*look.split(), "--as", "Ben") == expected


@pytest.mark.parametrize("look", LOOKS)
def test_that_warning_leads_to_your_own_game(ttt, family, monkeypatch, look):
    monkeypatch.setenv("TTT_PLAYER", "Ben")
    ttt.ok("resign", "--game", "ben-computer")
    ttt.ok("new", "--game", "ben-computer")
    name, option = re.search(r"\((.*)\), use (\S+) NAME", ttt(look).err).groups()
    assert "Ben (X)" in ttt.ok(look, option, name)


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize(
    "options", ["", "--as ANA", "--as o", "--as Ben --json", "--as Ben --game default"]
)
def test_no_warning_for_a_player_a_program_or_a_chosen_game(ttt, family, look, options):
    assert ttt(look, *options.split()).err == ""


@pytest.mark.parametrize("look", LOOKS)
def test_no_warning_if_a_variable_chooses_the_game_or_there_is_no_other(
    ttt, family, monkeypatch, look
):
    for variable, value in [("TTT_GAME", "default"), ("TTT_FILE", family.with_stem("default"))]:
        monkeypatch.setenv(variable, str(value))
        assert ttt(look, "--as", "Ben").err == ""
        monkeypatch.delenv(variable)
    family.unlink()
    assert ttt(look, "--as", "Ben").err == ""


@pytest.mark.parametrize("command", ["score", "move 5"])
@pytest.mark.parametrize(
    ("who", "oldest", "first"),
    [
        ("Ben", "ben-computer", True),
        ("BEN", "ana-Ben-2", True),
        ("Ben", "bens_game", True),
        ("Jos\u00e9", "jose\u0301-computer", True),
        ("Ute", "ute-computer", True),  # Every other name holds "ute" too.
        ("Ben", "bo-computer", False),
    ],
    ids=ascii,
)
def test_games_that_hold_your_name_come_first(ttt, default_game, command, who, oldest, first):
    for time, name in enumerate([oldest, *(f"{letter}-computer" for letter in "cdefg")]):
        os.utime(shutil.copy(default_game, default_game.with_stem(name)), (time, time))
    names = [oldest] * first + [f"{letter}-computer" for letter in "gfed"]
    with mock.patch.object(gamefile, "open_locked", wraps=gamefile.open_locked) as opened:
        [line] = pointers(ttt(*command.split(), "--as", who).err)
    assert line == pointer(", ".join([*names[:4], "..."]))
    assert {call.args[0] for call in opened.mock_calls} == {str(default_game)}


def test_a_mark_in_as_puts_no_game_first(ttt, solo):
    os.utime(shutil.copy(solo, solo.with_stem("computer-x")), (0, 0))
    assert pointers(ttt("score", "--as", "x").err) == [pointer("solo, computer-x")]
