"""Where `play --computer` looks for your game, on a real pseudo-terminal."""

import os
import shutil
from pathlib import Path
from unittest import mock

import pytest
from support import NEW, stalled, unix, vanishing

from ttt_cli.cli.interactive import loop
from ttt_cli.storage.gamefile import SECOND_LOOK_SECONDS

pytestmark = unix("needs a pseudo-terminal")

EASY = "--computer", "--level", "easy"
ANNS_STEMS = ["computer", "ann-computer", "computer-ann"]
ENDINGS = ["", "-x", "-medium", "-2", "-x-easy", "-perfect-10", "-x-easy-999"]
COPIES = [
    *["-backup", "-DESKTOP-4F2K9QA", "-easy-old", "-2-copy", ".old", "s", "-X", "-easy-x"],
    *["-20261231", "-2026-12-31", "-261231", "-2026", "-12-31", "-0101", "-1", "-2-2"],
    *[".conflict1", "-2.sync-conflict-20261225-073212-ABCDEF7", "-2_conflict-20260102-101500"],
]


@pytest.fixture
def played_in(ttt, monkeypatch):
    """Make one move as at a terminal, and return the games that have a move."""

    def played_in(who):
        monkeypatch.setattr(loop, "at_terminal", lambda: True)
        ttt.ok("play", *EASY, *["--as", who] * bool(who), typed="5")
        return [game["name"] for game in ttt.json("list")["games"] if game["moves"]]

    return played_in


@pytest.mark.parametrize("stem", ANNS_STEMS)
@pytest.mark.parametrize("ending", ENDINGS + COPIES)
def test_only_the_side_the_level_and_a_counter_may_follow(ttt, played_in, stem, ending):
    ttt.ok("new", "--x", "Ann", "--computer", "--game", stem + ending)
    assert played_in("Ann") == [stem + ending if ending in ENDINGS else "default"]


@pytest.mark.parametrize(
    ("player", "name", "who", "is_found"),
    [
        ("Ann", "computer", None, True),
        ("Ann", "computer", "x", True),
        ("Ann", "computer-x-easy-2", "ANN", True),
        ("Ann", "ann-computer", "ANN", True),
        ("Ann", "ann-computer-easy", "Ann", True),
        ("Ann", "Ann-computer", "ANN", True),
        ("Ann", "computer-ann", " Ann ", True),
        ("Jean-X", "computer-jean-x-2", "Jean-X", True),
        ("R2-2", "computer-r2-2", "R2-2", True),
        ("Ann", "computer", "Bo", False),
        ("Ann", "ann-computer", None, False),
        ("Ann", "computer-ann", None, False),
        ("Ann", "bo-computer", "Ann", False),
        ("Ann", "computer-anna", "Ann", False),
        ("Ann", "backup-ann-computer", "Ann", False),
        ("Ann", "ann", "Ann", False),
        ("Ann", "solo", "Ann", False),
        ("Ann", "bots", None, False),
        ("Ann", "computers", None, False),
        ("Ann", "computer.old", None, False),
        ("Ann", "computer-easy.conflict1", None, False),
        ("Ann", "computer-2.sync-conflict-20261225-073212-ABCDEF7", None, False),
        ("A.n", "ann-computer", "A.n", False),
    ],
)
def test_whose_name_it_may_have(ttt, played_in, player, name, who, is_found):
    ttt.ok("new", "--x", player, "--computer", "--game", name)
    assert played_in(who) == [name if is_found else "default"]


@pytest.mark.parametrize("copy", ["computer-backup", "computer-LAPTOP", "computer-20261231"])
def test_a_newer_copy_is_not_played_in(ttt, default_game, move_and_leave, copy):
    move_and_leave("--computer")
    original = default_game.with_name("computer.json")
    os.utime(original, (0, 0))
    copied = Path(shutil.copy(original, original.with_stem(copy)))
    before = copied.read_bytes()
    assert "Resuming the separate game: --game computer\r\n" in move_and_leave("--computer")
    assert len(ttt.json("show", "--game", "computer")["moves"]) == 4
    assert copied.read_bytes() == before


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "spellings",
    [
        ("Wei\u00df", "WEISS"),
        ("I\u015f\u0131k", "I\u015eIK"),
        ("\u039d\u03af\u03ba\u03bf\u03c2", "\u039d\u0399\u039a\u039f\u03a3"),
        ("Ann", "\uff21\uff4e\uff4e"),
    ],
    ids=["German", "Turkish", "Greek", "full width"],
)
def test_two_spellings_of_one_player_get_one_game(ttt, default_game, played_in, spellings, order):
    first, second = spellings[::order]
    assert played_in(first) == played_in(second)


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


def test_a_damaged_separate_game_is_reported_rather_than_passed_over(ttt, terminal):
    before = ttt.json(*NEW)
    Path(before["file"]).with_name("computer-easy.json").write_text("{")
    player = terminal(*EASY)
    assert player.exit_code() == 4
    assert player.screen.endswith("&& ttt new --game computer-easy\r\n")
    assert ttt.json("show") == before


def test_a_damaged_default_game_is_reported_though_you_have_a_separate_one(ttt, terminal):
    separate = ttt.json("new", *EASY, "--game", "computer")
    Path(separate["file"]).with_stem("default").write_text("{")
    player = terminal(*EASY)
    player.expect_exact(["default.json", "which cell?"])
    player.sendeof()
    assert (player.exit_code(), ttt.json("show", "--game", "computer")) == (4, separate)


def test_a_damaged_game_does_not_keep_you_from_your_own(ttt, default_game, move_and_leave):
    default_game.with_name("computer.json").write_text("{")
    assert "--game ann-computer\r\n" in move_and_leave(*EASY, "--as", "Ann")
    default_game.with_name("computer.json").rename(default_game.with_name("ann-computer-2.json"))
    assert "--game ann-computer\r\n" in move_and_leave("--level", "medium", "--as", "Ann")


def test_a_name_too_long_for_a_file_is_refused_as_a_name(default_game, terminal):
    assert terminal("--computer", "--as", "Ann" * 100).exit_code() == 2


def test_another_programs_file_is_passed_over(default_game, move_and_leave):
    default_game.with_name("computer-2.json").write_text('{"disks": 2}')
    assert "--game computer\r\n" in move_and_leave(*EASY)


@pytest.mark.parametrize("bystander", [None, "computer", "computer-2"])
@pytest.mark.parametrize("name", ["ann-computer", "computer-ann", "ann-computer-x-2"])
def test_your_link_to_a_share_that_is_away_is_reported(
    ttt, default_game, terminal, name, bystander
):
    if bystander:
        ttt.ok("new", "--x", "Bo", "--computer", "--game", bystander)
    default_game.with_stem(name).symlink_to("away/game.json")
    before = set(default_game.parent.iterdir())
    player = terminal(*EASY, "--as", "Ann")
    player.expect_exact(["symbolic link to something that does not exist", "which cell?"])
    player.sendeof()
    assert (player.exit_code(), set(default_game.parent.iterdir())) == (4, before)


@pytest.mark.parametrize("who", [[], ["--as", "x"], ["--as", "Mary Ann"]])
def test_with_no_name_for_a_file_computer_is_your_own(default_game, terminal, who):
    default_game.with_stem("computer").symlink_to("away/game.json")
    assert terminal(*EASY, *who).exit_code() == 4


@pytest.mark.parametrize("name", ["computer", "bo-computer", "ann-computer-backup"])
def test_any_other_broken_link_is_passed_over(default_game, move_and_leave, name):
    default_game.with_stem(name).symlink_to("away/game.json")
    assert "--game ann-computer\r\n" in move_and_leave(*EASY, "--as", "Ann")


def test_your_broken_link_does_not_keep_you_from_a_readable_game(ttt, default_game, move_and_leave):
    ttt.ok("new", "--x", "Ann", "--computer", "--game", "computer")
    default_game.with_stem("ann-computer").symlink_to("away/game.json")
    assert "--game computer\r\n" in move_and_leave(*EASY, "--as", "Ann")


def test_a_file_that_vanishes_during_the_listing_hides_no_other(ttt, played_in):
    ttt.ok("new", "--computer", "--game", "computer-easy")
    with vanishing(ttt.json("new", "--game", "computer-2")["file"]):
        assert played_in(None) == ["computer-easy"]


@pytest.mark.parametrize("name", ["lunch", "bo-computer", "ann-computer-backup"])
def test_a_link_under_another_name_is_not_followed(ttt, default_game, name):
    (link := default_game.with_stem(name)).symlink_to("away/game.json")
    with stalled(link), mock.patch.object(loop, "at_terminal", return_value=True):
        for _ in range(2):
            assert ": --game ann-computer\n" in ttt.ok("play", "--computer", "--as", "Ann")


@pytest.mark.parametrize(("changed_at", "name"), [(1, "computer"), (3, "computer-2")])
def test_a_linked_game_is_as_old_as_its_file(ttt, home, played_in, changed_at, name):
    local = Path(ttt.json("new", *EASY, "--game", "computer")["file"])
    os.utime(local, (2, 2))
    os.utime(shutil.copy(local, home / "shared.json"), (changed_at, changed_at))
    (link := local.with_stem("computer-2")).symlink_to(home / "shared.json")
    os.utime(link, (4 - changed_at, 4 - changed_at), follow_symlinks=False)
    assert played_in(None) == [name]


def test_once_it_is_found_no_damaged_game_is_waited_for(ttt, clock):
    default = Path(ttt.json("new", *EASY)["file"])
    default.with_stem("computer").write_text("{")
    with mock.patch.object(loop, "at_terminal", return_value=True):
        ttt.ok("play", *EASY)
    assert clock.now == 0


def test_a_damaged_game_is_waited_for_only_once(ttt, default_game, clock):
    default_game.with_stem("computer").write_text("{")
    with mock.patch.object(loop, "at_terminal", return_value=True):
        ttt.ok("play", *EASY, "--as", "Ann")
    assert clock.now == SECOND_LOOK_SECONDS
