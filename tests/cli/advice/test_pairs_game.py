"""The separate game that a refused `new` offers is the pair's own, if they have one."""

import re
from pathlib import Path
from unittest import mock

import pytest
from support import NEW, X_WINS, locked, paste, suggested, unix

PAIR = "--x", "Ana", "--o", "Ben"
SWAPPED = "--x", "Ben", "--o", "Ana"


@pytest.fixture(params=["A=b", "TTT_GAME=lunch", "TTT_DIR=games", "TTT_FILE=shared/lunch.json"])
def in_the_way(ttt, monkeypatch, request):
    """Ana's game against the computer, which has a score."""
    monkeypatch.setenv(*request.param.split("="))
    ttt.ok("new", "--x", "Ana", "--computer")
    path = Path(ttt.json("set", "--score", 1, 2, 3)["file"])
    before = path.read_bytes()
    yield path
    assert path.read_bytes() == before


def offer(ttt, *options):
    return re.search(".*separate game: .*", ttt.fails(1, "would_discard", "new", *options))[0]


def follow(ttt, *options):
    """The name of the game that the offer leads to, and its wins by player."""
    shown = paste(ttt, offer(ttt, *options))
    wins = {name: shown["score"][mark] for mark, name in shown["players"].items()}
    return Path(shown["file"]).stem, wins


def test_day_after_day_they_keep_one_score_in_either_seat(ttt, in_the_way):
    for seats, ana, ben in [(PAIR, 0, 0), (PAIR, 1, 0), (SWAPPED, 2, 0), (PAIR, 2, 1)]:
        assert (f"{seats[1]} and {seats[3]}'s" in offer(ttt, *seats)) == bool(ana)
        assert follow(ttt, *seats) == ("ana-ben", {"Ana": ana, "Ben": ben})
        ttt.moves(X_WINS, "--file", in_the_way.with_stem("ana-ben"))


@pytest.mark.parametrize("seats", [PAIR, SWAPPED, ("--x", "ANA", "--o", "ben")], ids=" ".join)
def test_in_mid_match_the_offer_shows_it(ttt, in_the_way, seats):
    theirs = "--file", in_the_way.with_stem("ana-ben")
    ttt.ok("new", *PAIR, *theirs)
    ttt.ok("set", "--score", 4, 5, 6, *theirs)
    before = ttt.json("move", 5, *theirs)
    assert ": ttt show" in offer(ttt, *seats)
    assert paste(ttt, offer(ttt, *seats)) == before == ttt.json("show", *theirs)


@pytest.mark.parametrize(
    "occupant",
    ["--x Ana --o Bo", "--x Cy --o Di", "--x Ana --o Ben --computer", "{", "{}", "", "folder"],
)
def test_anything_else_under_their_name_is_passed_over_each_day(ttt, in_the_way, occupant):
    taken = in_the_way.with_stem("ana-ben")
    if occupant.startswith("--"):
        ttt.ok("new", *occupant.split(), "--file", taken)
    else:
        taken.mkdir() if occupant == "folder" else taken.write_text(occupant)
    for seats in (PAIR, PAIR, SWAPPED):
        assert follow(ttt, *seats)[0] == "ana-ben-2"


def test_a_game_that_stays_locked_is_passed_over_soon(ttt, default_game, clock):
    with locked(ttt.json("new", *PAIR, "--game", "ana-ben")["file"]):
        assert offer(ttt, *PAIR).endswith("--game ana-ben-2")
    assert clock.now < 1


def test_of_several_games_either_seating_leads_to_the_same_one(ttt, default_game):
    for name in ("ben-ana", "ana-ben", "ana-ben-2"):
        ttt.ok("new", *PAIR, "--game", name)
    assert [follow(ttt, *seats)[0] for seats in (PAIR, SWAPPED)] == ["ana-ben"] * 2


def test_it_is_the_same_new_and_needs_no_variable(ttt, in_the_way, monkeypatch):
    options = *PAIR, "--first", "o", "--alternate"
    first_day = offer(ttt, *options)
    theirs = paste(ttt, first_day)["file"]
    next_day = offer(ttt, *options)
    assert suggested(next_day) == suggested(first_day)
    for variable in ("TTT_GAME", "TTT_DIR", "TTT_FILE"):
        monkeypatch.delenv(variable, raising=False)
    assert paste(ttt, next_day)["file"] == theirs


@pytest.mark.parametrize(
    ("options", "level", "alternate"),
    [
        ("--as Ana", "easy", True),
        ("--x Ana --computer", "easy", True),
        ("--level medium", "medium", True),
        ("--no-alternate", "easy", False),
    ],
)
def test_their_game_keeps_the_settings_that_were_not_typed(ttt, options, level, alternate):
    theirs = "--computer", "x", "--level", "easy", "--alternate", "--game", "ana-computer"
    ttt.ok("new", "--o", "Ana", *theirs)  # The computer's opening is no match to lose.
    ttt.ok("new", "--x", "Ana", "--computer")
    ttt.moves("5")
    shown = paste(ttt, offer(ttt, *options.split()))
    assert Path(shown["file"]).stem == "ana-computer"
    assert (shown["computer"], shown["alternate"]) == ({"mark": "O", "level": level}, alternate)


def test_a_game_that_goes_as_it_is_read_is_passed_over(ttt, default_game):
    ttt.ok("new", *PAIR, "--game", "ana-ben")
    with mock.patch("os.path.samefile", side_effect=FileNotFoundError):
        assert offer(ttt, *PAIR).endswith("--game ana-ben-2")


@pytest.mark.parametrize("name", ["ana-ben", pytest.param("link", marks=unix("makes a link"))])
def test_it_is_never_the_game_in_the_way(ttt, name):
    ttt.ok("new", *PAIR, "--game", "ana-ben")
    path = Path(ttt.json("move", 5, "--game", "ana-ben")["file"])
    if name == "link":
        path.with_stem(name).symlink_to(path)
    for _ in range(2):
        assert follow(ttt, "--game", name)[0] == "ana-ben-2"


def test_names_that_fit_no_file_tell_their_games_apart_by_the_players(ttt, default_game):
    def offered(x):
        name = offer(ttt, "--x", x, "--o", "Jo Bo").split()[-1]
        ttt.ok("new", "--x", x, "--o", "Jo Bo", "--game", name)
        return name

    assert list(map(offered, ["Mary Ann", "Di Bo"] * 2)) == ["game", "game-2"] * 2


def test_a_player_and_the_computer_are_a_pair_too(ttt, default_game):
    ttt.ok("new", "--x", "Ana", "--computer", "--game", "ana-computer")
    ttt.ok("set", "--score", 1, 2, 3, "--game", "ana-computer")
    wins = {"Ana": 1, "Computer": 2}
    assert follow(ttt, "--o", "Ana", "--computer", "x") == ("ana-computer", wins)
    assert follow(ttt, "--x", "Ana", "--o", "Computer")[0] == "ana-computer-2"


def test_someone_who_restarts_their_own_match_hears_of_no_other_game(ttt, default_game):
    ttt.ok("new", *PAIR, "--game", "ana-ben")
    message = ttt.fails(1, "would_discard", *NEW)
    assert ("ana-ben" in message, "ttt list" in message) == (False, False)
