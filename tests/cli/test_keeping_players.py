"""Against the computer, an option changes only what it names."""

import json

import pytest
from support import edit

from ttt_cli.cli.session import Session

pytestmark = pytest.mark.usefixtures("path")

either_command = pytest.mark.parametrize("command", ["new", "play"])


def seats(ttt):
    """X's name and wins, then O's, then the computer's mark and level."""
    shown = ttt.json("show")
    players = ((name, shown["score"][mark]) for mark, name in shown["players"].items())
    return *players, " ".join(shown["computer"].values())


@either_command
@pytest.mark.parametrize(
    ("person", "computer"),
    [("Ann", "Computer"), ("Player 1", "Computer"), ("Ann", "Hal"), ("Ann", "Player 2")],
)
@pytest.mark.parametrize("who", [None, "name", "mark"])
def test_both_names_and_the_score_go_to_the_seats_asked_for(ttt, command, person, computer, who):
    def ask(mark, *options):
        player = {None: [], "name": ["--as", person.upper()], "mark": ["--as", mark]}[who]
        ttt.ok(command, *options, *player)
        return seats(ttt)

    ttt.ok("new", "--x", person, "--o", computer, "--computer")
    ttt.ok("set", "--score", 1, 2, 3)
    ttt.ok("resign")
    assert ask("x", "--computer", "--level", "easy") == ((person, 1), (computer, 3), "O easy")
    assert ask("o", "--computer", "x") == ((computer, 3), (person, 1), "X easy")
    assert ask("o", "--computer", "--level", "medium") == ((computer, 3), (person, 1), "X medium")
    assert ask("x", "--computer", "o") == ((person, 1), (computer, 3), "O medium")
    assert ttt.json("show")["score"]["draws"] == 3


@either_command
@pytest.mark.parametrize(
    ("setup", "options", "x", "o"),
    [
        ("--x Ann --computer", "--computer --level easy", "Ann", "Computer"),
        ("--x Ann --o Hal --computer", "--computer x", "Hal", "Ann"),
        ("--computer", "--computer x", "Computer", "Player 1"),
        ("--computer x --x Hal", "--computer", "Hal", "Player 2"),
        ("--x X --computer", "--computer --level easy", "X", "Computer"),
        # Someone else, or a game that had no computer, starts afresh.
        ("--x Ann --o Hal --computer", "--computer x --as Bo", "Computer", "Bo"),
        ("--x Ann --o Hal --computer", "--computer x --as Hal", "Computer", "Hal"),
        ("--x Ann --o Bo", "--computer", "Player 1", "Computer"),
        ("--o Ann --computer x", "--computer --as Bo", "Bo", "Computer"),
    ],
)
def test_who_is_seated_when_there_is_no_score(ttt, command, setup, options, x, o):
    ttt.ok("new", *setup.split())
    ttt.ok(command, *options.split())
    assert ttt.json("show")["players"] == {"X": x, "O": o}


@either_command
@pytest.mark.parametrize("setup", ["--x X --computer", "--x Ann --o O --computer"])
def test_nobody_changes_sides_to_be_called_by_the_other_mark(ttt, path, command, setup):
    ttt.ok("new", *setup.split())
    before = path.read_bytes()
    code, _, err = ttt(command, "--computer", "x")
    assert (code, "is the other player's mark" in err, path.read_bytes()) == (2, True, before)


@pytest.mark.parametrize(
    ("option", "players"), [("--x=Ann", ["Ann", "Computer"]), ("--o=Hal", ["Player 1", "Hal"])]
)
def test_a_name_in_an_option_seats_both_afresh(ttt, option, players):
    ttt.ok("new", "--x", "Ann", "--o", "Hal", "--computer")
    assert [*ttt.json("new", "--computer", option)["players"].values()] == players


def test_a_name_that_an_editor_made_too_long_is_kept(ttt, path):
    ttt.ok("new", "--computer")
    players = json.loads(path.read_bytes())["players"]
    edit(path, players=players | {"X": {"name": "Ann" * 40, "past_wins": 1}})
    ttt.ok("new", "--computer", "x")
    assert seats(ttt)[1] == ("Ann" * 40, 1)


@either_command
@pytest.mark.parametrize(
    ("who", "code", "reason"),
    [("Bo", 1, "throw away the score"), ("Computer", 2, "Both players would be called")],
)
def test_nobody_else_takes_her_score(ttt, path, command, who, code, reason):
    ttt.ok("new", "--x", "Ann", "--computer")
    ttt.ok("set", "--score", 1, 2, 3)
    before = path.read_bytes()
    refusal = ttt(command, "--computer", "--level", "easy", "--as", who)
    assert (refusal.code, reason in refusal.err) == (code, True)
    assert path.read_bytes() == before


def settings(ttt):
    shown = ttt.json("show")
    return *shown["computer"].values(), shown["first"], shown["alternate"]


@either_command
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--computer", ("X", "easy", "O", True)),
        ("--computer x", ("X", "easy", "O", True)),
        ("--computer --level medium", ("X", "medium", "O", True)),
        ("--computer o", ("O", "easy", "X", True)),
        # Someone else's name leaves the set-up to the options alone.
        ("--computer --as Bo", ("O", "perfect", "X", False)),
    ],
)
def test_the_settings_that_are_not_named_stay(ttt, command, options, expected):
    ttt.ok("new", "--o", "Ann", "--computer", "x", "--level", "easy", "--first", "o", "--alternate")
    ttt.ok(command, *options.split())
    assert settings(ttt) == expected


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--computer", ("O", "easy", "O", True)),
        ("--computer o", ("O", "easy", "O", True)),
        ("--computer x", ("X", "easy", "X", True)),
        ("--computer x --first o", ("X", "easy", "O", True)),
        ("--computer --x Ann", ("O", "perfect", "X", False)),
        # The changelog's step for a script that relies on the defaults.
        ("--computer o --level perfect --first x --no-alternate", ("O", "perfect", "X", False)),
    ],
)
def test_after_a_finished_match_the_opener_alternates_unless_the_sides_change(
    ttt, options, expected
):
    ttt.ok("new", "--x", "Ann", "--computer", "--level", "easy", "--alternate")
    ttt.ok("resign")
    ttt.ok("new", *options.split())
    assert settings(ttt) == expected


@pytest.mark.parametrize("value", ["", "true", "True", "1"])
def test_no_value_stands_for_a_bare_computer(ttt, value):
    assert "not one of 'x', 'o'" in ttt.fails(2, "usage", "new", f"--computer={value}")


@pytest.mark.parametrize("options", ["--computer --level easy", "--level easy"])
def test_in_mid_match_new_is_refused_and_force_discards_only_the_match(ttt, options):
    ttt.ok("new", "--x", "Ann", "--o", "Hal", "--computer")
    ttt.ok("set", "--score", 1, 2, 3)
    ttt.moves("5")
    problem, *_, remedy = ttt.fails(1, "would_discard", "new", *options.split()).splitlines()
    assert problem.endswith("away the unfinished match between Ann (X) and Hal (O).")
    assert "--force" in remedy
    assert ttt.json("new", *options.split(), "--force")["moves"] == []
    assert seats(ttt) == (("Ann", 1), ("Hal", 2), "O easy")


@pytest.mark.parametrize("options", ["", "--computer", "--as Ann", "--computer o --as x"])
def test_in_mid_match_play_changes_only_the_level(ttt, options):
    ttt.ok("new", "--x", "Ann", "--o", "Hal", "--computer", "--first", "o", "--alternate")
    ttt.ok("set", "--score", 1, 2, 3)
    before, log = ttt.json("move", "best"), ttt.log()
    assert "Hal (O) plays at level easy." in ttt.ok("play", "--level", "easy", *options.split())
    assert ttt.json("show") == before | {"computer": {"mark": "O", "level": "easy"}}
    assert ttt.log() == log


@pytest.mark.parametrize(
    ("was", "level", "answer"), [("perfect", "easy", 9), ("easy", "perfect", 3)]
)
def test_the_computers_next_move_is_at_the_new_level(ttt, path, monkeypatch, was, level, answer):
    monkeypatch.setattr(Session, "choose", lambda session, game, cells: max(cells))
    ttt.ok("new", "--computer", "--level", was)
    edit(path, moves=[1, 5])
    ttt.ok("play", "--level", level, typed="2")
    assert ttt.json("show")["moves"] == [1, 5, 2, answer]


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ("--computer x", 1),
        ("--as Bo", 2),
        ("--computer --as Bo", 1),
        ("--as o", 1),
        ("--computer --as Computer", 2),
    ],
)
def test_in_mid_match_another_seat_or_player_changes_nothing(ttt, path, options, code):
    ttt.ok("new", "--x", "Ann", "--computer")
    ttt.moves("5")
    before = path.read_bytes()
    assert ttt("play", "--level", "easy", *options.split())[:2] == (code, "")
    assert path.read_bytes() == before


def test_after_a_finished_match_another_level_leads_straight_to_the_next(ttt):
    ttt.ok("new", "--x", "Ann", "--computer")
    ttt.ok("resign")
    out = ttt.ok("play", "--level", "easy")
    assert ("Ann (X), which cell?" in out, "Play again?" in out) == (True, False)
    assert seats(ttt) == (("Ann", 0), ("Computer", 1), "O easy")
