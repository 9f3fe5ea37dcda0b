"""The file's sectors, and the entries in them."""

import itertools
import json

import pytest
from support import DRAW, NEW, O_WINS, X_WINS, edit, match_of

from ttt_cli.rules.actions import Change
from ttt_cli.rules.game import MAX_COUNT, Entry, Game, Level, Player
from ttt_cli.rules.snapshots import FEWEST_IN_A_FULL_LOG
from ttt_cli.storage import codec
from ttt_cli.storage.codec import Saved

ENTRY = (
    '{"at": "2026-12-25T07:32:12Z", "X": "Luis", "O": "Oscar", "first": "X", '
    '"moves": [1, 4, 2, 5, 3], "score": [1, 0, 0]}'
)


def sectors(data):
    assert len(data) == 4096
    return [data[start : start + 512] for start in range(0, 4096, 512)]


def logged(data):
    return list(codec.decode(data, 0, "").log())


def largest(cells, resigned):
    x, o = Player("a" * 96, Level.PERFECT), Player('"' * 48)
    return Game(x, o, match_of(cells, "O"), (MAX_COUNT,) * 3, resigned, alternate=True)


@pytest.mark.parametrize("game", [largest(DRAW, False), largest(DRAW[:-1], True)])
def test_the_largest_game_fits_one_sector_and_seven_of_its_entries_fit_the_rest(game):
    saved = Saved(game)
    for _ in range(9):
        saved = saved.after(Change(game, Entry(game, score_replaced=True)))
    data = codec.encode(saved)
    assert sectors(data)[1].startswith(b'  "past_matches": [\n')
    assert len(logged(data)) == FEWEST_IN_A_FULL_LOG == 7


def test_a_full_log_lists_three_entries_at_the_least(ttt, path):
    ttt.ok("new", "--x", "a" * 96, "--o", "b" * 96)
    listed = []
    # An unlisted entry leaves a score, so a listed one must come before the next.
    for command in ["set --score 1 0 0", "reset"] * 8:
        ttt.ok(*command.split())
        listed.append(len(ttt.log()))
    assert min(listed[FEWEST_IN_A_FULL_LOG:]) == 3


def test_about_twenty_entries_fit_and_the_oldest_fall_off(ttt, game):
    for _ in range(30):
        ttt.ok("resign")
        ttt.ok("new")
    points = [entry["score"]["O"] for entry in ttt.log()]
    assert points == list(range(30, 9, -1))
    before = sectors(game.read_bytes())
    ttt.moves("5")
    assert sectors(game.read_bytes())[1:] == before[1:]


@pytest.mark.parametrize("names", [("Luis", "Oscar"), ("李" * 20, "é" * 48)])
def test_every_mixture_of_a_rematchs_sectors_loads(ttt, path, names):
    ttt.ok("new", "--x", names[0], "--o", names[1])
    for number, cells in zip(range(22), itertools.cycle([X_WINS, DRAW, "", O_WINS])):
        ttt.moves(cells) if cells else ttt.ok("resign")
        old = path.read_bytes()
        ttt.ok("new")
        new = path.read_bytes()
        if number not in (0, 3, 21):
            continue
        games = [codec.decode(data, 0, "").game for data in (old, new)]
        entries = [entry for data in (old, new) for entry in json.loads(data)["past_matches"]]
        for mixture in set(itertools.product(*zip(sectors(old), sectors(new), strict=True))):
            saved = codec.decode(b"".join(mixture), 0, "")
            assert saved.game in games
            assert all(entry in entries for entry in saved.raw_log)


@pytest.mark.parametrize("key", ['"resigned": false', '"note": [\n    null\n  ]'])
def test_a_key_added_after_the_log_is_not_saved_twice(ttt, game, key):
    ttt.ok("resign")
    ttt.ok("new")
    game.write_bytes(game.read_bytes().replace(b"]\n}", f"],\n  {key}\n}}".encode()))
    ttt.ok("resign")
    assert ttt.json("show")["resigned"] == "X"


def test_a_name_lengthened_in_an_editor_is_shortened_only_in_the_log(ttt, game):
    game.write_bytes(game.read_bytes().replace(b"Oscar", "é".encode() * 400))
    ttt.ok("resign")
    assert ttt.json("new")["players"]["O"] == "é" * 400
    assert ttt.log()[0]["players"]["O"] == "é" * 48


def with_entries(game, *entries):
    lines = "".join(f"{entry},\n" for entry in entries)
    game.write_bytes(game.read_bytes().replace(b"    null", f"{lines}null".encode()))


NOT_ENTRIES = [
    "7", '"text"', "[]", "{}", "NaN", "[" * 40 + "]" * 40, '{"later": "kind"}',
    *(
        ENTRY.replace(old, new)
        for old, new in [
            ("2026-12-25T07:32:12Z", "soon"), ('"2026-12-25T07:32:12Z"', "1"), ('"Luis"', "null"),
            ("Luis", "\\u001b[2J"), ("Luis", "\\ud800"), ("[1, 4", "[4, 4"), ("[1, 0, 0]", "[1]"),
            ("[1, 0, 0]", "[1, 0, -1]"), ("[1, 4, 2, 5, 3]", "[]"),
            ("[1, 4, 2, 5, 3]", '"14253"'), ("[1, 0, 0]", '"1 0 -1"'), ('"O"', '"X": "A", "O"'),
            ('"first"', '"resigned": true, "first"'), ('"first"', '"score_cleared": 1, "first"'),
        ]
    ),
]  # fmt: skip


@pytest.mark.parametrize("entry", NOT_ENTRIES, ids=range(len(NOT_ENTRIES)))
def test_an_entry_that_cannot_be_understood_is_skipped(ttt, game, entry):
    with_entries(game, entry, ENTRY)
    for command in (["show"], ["move", 5], ["log"]):
        assert ttt.ok(*command).replace("\n", "").isprintable()
        assert [entry["winner"] for entry in ttt.log()] == ["X"]


def test_an_entry_of_a_later_release_is_kept(ttt, game):
    entries = ['{"later": 1e999}', ENTRY.replace('"first"', '"note": "x", "first"')]
    with_entries(game, *entries)
    ttt.moves(X_WINS)
    ttt.ok("new")
    assert all(entry in game.read_text() for entry in entries)


@pytest.mark.parametrize("at", ["0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59Z"])
def test_any_time_can_be_printed(ttt, game, at):
    with_entries(game, ENTRY.replace("2026-12-25T07:32:12Z", at))
    assert "Luis won" in ttt.ok("log")


@pytest.mark.parametrize(("log", "count"), [(None, 0), ("x", 0), (json.loads(ENTRY), 1)])
def test_a_log_that_is_no_list_does_not_stop_the_game(ttt, game, log, count):
    edit(game, past_matches=log)
    ttt.ok(*NEW)
    ttt.moves("5")
    assert len(ttt.log()) == count
