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


@pytest.mark.parametrize("seats", [PAIR, SWAPPED], ids=" ".join)
def test_it_needs_no_variable(ttt, in_the_way, monkeypatch, seats):
    theirs = paste(ttt, offer(ttt, *PAIR))["file"]
    next_day = offer(ttt, *seats)
    for variable in ("TTT_GAME", "TTT_DIR", "TTT_FILE"):
        monkeypatch.delenv(variable, raising=False)
    assert paste(ttt, next_day)["file"] == theirs


def test_a_pair_who_always_paste_it_take_turns_at_opening(ttt, in_the_way):
    for opener in "XOXO":
        started = paste(ttt, offer(ttt, *PAIR, "--alternate"))
        assert started["turn"] == opener
        ended = ttt.json("resign", "--file", started["file"])
    assert ended["score"] == {"X": 2, "O": 2, "draws": 0}


@pytest.mark.parametrize(
    ("saved", "typed", "opener", "alternate"),
    [
        ("--alternate", "", "O", True),
        ("--alternate", "--first x", "X", True),
        ("--alternate", "--no-alternate", "X", False),
        ("--first o", "", "O", False),
        ("--first o", "--alternate", "X", True),
        ("", "--first o", "O", False),
    ],
)
def test_in_the_same_seats_it_is_a_rematch_with_what_was_typed(
    ttt, default_game, saved, typed, opener, alternate
):
    ttt.ok("new", *PAIR, *saved.split(), "--game", "ana-ben")
    before = ttt.json("resign", "--game", "ana-ben")
    shown = paste(ttt, offer(ttt, "--x", "ana", "--o", "ben", *typed.split()))
    assert (shown["turn"], shown["alternate"]) == (opener, alternate)
    assert (shown["players"], shown["score"]) == (before["players"], before["score"])


@pytest.mark.parametrize(
    ("variable", "options", "opener"),
    [
        ("Ben", PAIR, "O"),
        ("o", PAIR, "O"),
        ("Cy", (*PAIR, "--as", "Ana"), "O"),
        ("Cy", PAIR, "X"),
        ("Ben", SWAPPED, "X"),
    ],
)
def test_only_an_outsider_or_swapped_seats_start_it_by_name(
    ttt, default_game, monkeypatch, variable, options, opener
):
    ttt.ok("new", *PAIR, "--alternate", "--game", "ana-ben")
    ttt.ok("resign", "--game", "ana-ben")
    monkeypatch.setenv("TTT_PLAYER", variable)
    line = offer(ttt, *options)
    assert ("--x" in suggested(line)) == (opener == "X")
    shown = paste(ttt, line)
    assert (shown["turn"], shown["players"]["X"], shown["alternate"]) == (opener, options[1], True)


@pytest.mark.parametrize(
    ("typed", "computer"),
    [("o", "O easy"), ("o --level medium", "O medium"), ("x", "X easy")],
)
def test_the_computer_gets_the_seat_and_any_level_that_was_typed(
    ttt, default_game, typed, computer
):
    ttt.ok("new", *PAIR, "--computer", "--level", "easy", "--game", "ana-ben")
    shown = paste(ttt, offer(ttt, *PAIR, "--computer", *typed.split()))
    assert list(shown["computer"].values()) == computer.split()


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


def test_a_name_that_fits_no_file_is_left_out(ttt, default_game):
    assert offer(ttt, "--x", "Mary Ann", "--o", "Ben").endswith(" --game ben")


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
