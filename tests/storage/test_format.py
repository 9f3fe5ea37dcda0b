"""What the game file holds, and what happens when it holds something else."""

import json
import os
import shutil
import socket
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import FORMATS, NEW, X_WINS, suggested, unix

from ttt_cli.rules import Mark, Match
from ttt_cli.rules.game import MAX_COUNT, Game, Level, Player
from ttt_cli.rules.names import parse_name
from ttt_cli.storage import codec
from ttt_cli.storage.codec import Saved
from ttt_cli.storage.errors import StorageError

GOOD = (FORMATS / "v1/playing.json").read_text(encoding="utf-8")


def decode(data):
    return codec.decode(data, 0, "")


def edited(old, new):
    assert old in GOOD
    return GOOD.replace(old, new).encode()


def with_key(text):
    return edited('"first"', f'{text}, "first"')


@pytest.mark.parametrize(
    ("name", "players", "level", "first", "moves", "score"),
    [
        ("v1/playing", ["José", "Oscar"], None, "X", [5, 1], [2, 0, 1]),
        ("v1/computer", ["Luis", "Computer"], "medium", "O", [7, 5, 9], [0, 3, 4]),
        ("v1/won", ["李雷", 'Ana "A"'], None, "O", [1, 4, 2, 5, 3], [1, 6, 0]),
        ("v1/record", ["Luis", "Oscar"], None, "O", [5], [0, 1, 1]),
        ("v1/corrected", ["Emma", "Bo"], None, "X", [5], [3, 2, 1]),
        ("v1/corrected-1.2", ["Luis", "Emma"], None, "X", [5], [3, 2, 1]),
        ("v1/cleared-computer-1.2", ["Ana", "Computer"], "easy", "X", [], [0, 0, 0]),
        ("v2/resigned", ["Luis", "Oscar"], None, "O", [5], [0, 2, 1]),
        ("v2/resigned-1.2", ["Luis", "Emma"], None, "X", [5], [4, 2, 1]),
    ],
)
def test_files_of_every_released_format_open_whole(
    ttt, path, name, players, level, first, moves, score
):
    shutil.copy(FORMATS / f"{name}.json", path)
    shown = ttt.json("show")
    assert [*shown["players"].values()] == players
    assert (shown["computer"] or {}).get("level") == level
    assert (shown["first"], shown["moves"], [*shown["score"].values()]) == (first, moves, score)
    saved = decode(path.read_bytes())
    assert decode(codec.encode(saved)) == saved


@pytest.mark.parametrize("name", ["v1/record", "v2/resigned"])
def test_released_logs_open_whole(ttt, path, name):
    shutil.copy(FORMATS / f"{name}.json", path)
    keys = "at", "status", "resigned", "score_cleared"
    assert [[entry[key] for key in keys] for entry in ttt.log()[-5:]] == [
        ["2026-12-05T13:00:00Z", "drawn", None, False],
        ["2026-12-04T12:00:00Z", "won", "X", False],
        ["2026-12-03T11:00:00Z", None, None, True],
        ["2026-12-02T10:00:00Z", "won", None, False],
        ["2026-12-01T09:00:00Z", "abandoned", None, False],
    ]
    assert ttt.json("show")["alternate"]
    assert codec.encode(decode(path.read_bytes())) == path.read_bytes()


def test_released_cleared_scores_open_whole(ttt, path):
    shutil.copy(FORMATS / "v1/corrected.json", path)
    assert "ttt set --x Emma --o Bo --score 3 2 0" in ttt.ok("log", 1)
    assert "--computer O --level easy" in ttt.ok("log", 2)


@pytest.mark.parametrize(
    ("name", "scores", "command"),
    [
        ("v1/corrected-1.2", [[1, 0, 0]] * 2, "ttt set --x Luis --o Emma --score 1 0 0"),
        ("v1/cleared-computer-1.2", [[0, 1, 0]] * 2, "ttt set --x Ana --o Computer --score 0 1 0"),
    ],
)
def test_scores_that_1_2_replaced_can_be_put_back(ttt, path, name, scores, command):
    shutil.copy(FORMATS / f"{name}.json", path)
    assert [[*entry["score"].values()] for entry in ttt.log()] == scores
    assert suggested(ttt.ok("log", 1)).startswith(command)
    assert codec.encode(decode(path.read_bytes())) == path.read_bytes()


def test_counts_stop_at_the_limit(ttt, path):
    path.write_bytes(edited('"past_wins": 2', f'"past_wins": {MAX_COUNT}'))
    ttt.ok("reset", "--board")
    ttt.moves(X_WINS)
    ttt.ok("new")
    assert ttt.json("show")["score"]["X"] == MAX_COUNT


RESAVED = {
    "minified": json.dumps(json.loads(GOOD), separators=(",", ":")).encode(),
    "sorted and indented": json.dumps(json.loads(GOOD), indent=40, sort_keys=True).encode(),
    "CRLF": edited("\n", "\r\n"),
    "BOM": GOOD.encode("utf-8-sig"),
    "UTF-16": GOOD.encode("utf-16"),
    "UTF-16 big-endian": GOOD.encode("utf-16-be"),
    "lower-case marks": edited('"X"', '"x"'),
    "floats": edited(": 2}", ": 2.0}").replace(b"[5, 1]", b"[5.0, 1e0]"),
    "decomposed accent": edited("é", "e\u0301"),
    "null level": edited(": 2}", ': 2, "level": null}'),
}


@pytest.mark.parametrize("data", RESAVED.values(), ids=RESAVED)
def test_a_resaved_file_plays_like_a_clean_one(ttt, path, data):
    path.write_text(GOOD, encoding="utf-8")
    expected = ttt.json("move", 9)
    path.write_bytes(data)
    ttt.ok("move", 9)
    assert ttt.json("show") == expected
    assert path.stat().st_size == max(4096, len(data))


def test_a_name_lengthened_in_an_editor_still_loads(ttt, path):
    path.write_bytes(edited("Oscar", "n" * 400))
    ttt.ok("reset")
    assert ttt.json("new")["players"]["O"] == "n" * 400


def test_unknown_keys_are_kept_as_they_are(ttt, path):
    note = f'"note": {{"n": [1e999, 0.10000000000000000001, {"9" * 5000}], "s": "é\\ud800\\n"}}'
    path.write_bytes(with_key(note))
    for command in (["move", 9], [*NEW, "--force"], ["reset"]):
        ttt.ok(*command)
        assert note in path.read_text(encoding="utf-8")


def test_a_game_that_would_outgrow_the_limit_is_not_saved(ttt, path):
    data = with_key(f'"note": [{",".join("0" * 30_000)}]')
    path.write_bytes(data)
    assert "too large" in ttt.fails(4, "storage", "move", 9)
    assert path.read_bytes() == data


@pytest.mark.parametrize("data", [b"", b"\n", b"\xef\xbb\xbf", "\r\n".encode("utf-16")])
def test_an_empty_file_is_no_game_yet(ttt, path, data):
    path.write_bytes(data)
    ttt.fails(3, "no_game", "move", 5)
    ttt.ok("new")
    assert ttt.json("move", 5)["moves"] == [5]


UNREADABLE = [
    (GOOD.encode()[:60], "line 5"),
    (bytes(512), "zero bytes"),
    (b"hello", "not JSON at line 1"),
    (edited('  "moves"', '<<<<<<< HEAD\n  "moves": [5]\n=======\n  "moves"'), "Git's conflict"),
    (GOOD.encode("latin-1"), "line 5 is not UTF-8"),
    (b'{"name": "left-pad"}', '"format"'),
    (b"[1]", '"format"'),
    (b" " * 70_000, "64 KiB"),
    (b"[" * 60_000, "too deep"),
    (with_key('"a": ' + "[" * 40 + "]" * 40), "too deep"),
    (with_key('"a": NaN'), "NaN"),
    (with_key('"moves": []'), '"moves" is repeated'),
    (edited('"version": 1', '"version": 3'), "Upgrade"),
    (with_key('"alternate": "yes"'), "alternate must be"),
    (edited("[5, 1]", '[1, 4, 2, 5, 3], "resigned": true').replace(b": 1,", b": 2,"), "resigned"),
    (edited('"version": 1', '"version": true'), "version"),
    (edited('"first": "X",', ""), '"first"'),
    (edited('"first": "X"', '"first": "Z"'), "first must be"),
    (edited('"O": {', '"x": {'), "once each"),
    (edited('{"name": "Oscar", "past_wins": 0}', "[]"), "players.O must be an object"),
    (edited(": 2}", ": -1}"), "players.X.past_wins"),
    (edited(": 2}", ": 2.5}"), "players.X.past_wins"),
    (edited(": 2}", ": 1e999}"), "players.X.past_wins"),
    (edited(": 2}", ': "2"}'), "players.X.past_wins"),
    (edited(": 2}", ': 2, "levl": "easy"}'), '"levl"'),
    (edited(": 2}", ': 2, "level": "hard"}'), "players.X.level"),
    (edited(": 2}", ': 2, "level": "easy"}'), "computer's answer"),
    (edited('"past_wins"', '"level": "easy", "past_wins"'), "only one"),
    (edited('"Oscar"', "7"), "players.O.name"),
    (edited("Oscar", ""), "players.O.name"),
    (edited("Oscar", "\\u001b[2J"), "players.O.name"),
    (edited("Oscar", "JOSÉ"), "Both players"),
    (edited("[5, 1]", '"51"'), "moves"),
    (edited("[5, 1]", "[5, 5]"), "moves"),
    (edited("[5, 1]", "[0]"), "moves"),
    (edited("[5, 1]", "[1, 4, 2, 5, 3, 6]"), "moves"),
]


@pytest.mark.parametrize(("data", "cause"), UNREADABLE, ids=[cause for _, cause in UNREADABLE])
def test_an_unreadable_file_is_explained_and_never_written(ttt, path, data, cause):
    path.write_bytes(data)
    for command in (["show"], ["move", 9], ["reset"], [*NEW, "--force"]):
        message = ttt.fails(4, "storage", *command)
        assert str(path) in message
        assert cause in message
    assert path.read_bytes() == data


@unix("pastes mv")
def test_the_way_out_of_a_damaged_file_keeps_a_copy_and_the_link_to_it(ttt, home, path):
    path.symlink_to("shared")
    path.write_text("{")
    subprocess.run(suggested(ttt("show").err), shell=True, check=True, capture_output=True)
    assert ttt.json("show", "--file", home / "shared")["moves"] == []
    assert path.with_suffix(".json.bad").read_text() == "{"


@unix("pastes mv")
def test_setting_a_file_aside_overwrites_nothing_and_keeps_it_private(ttt, home, path):
    for content in ("{", "[1"):
        path.write_text(content)
        path.chmod(0o600)
        subprocess.run(suggested(ttt("show").err), shell=True, check=True, capture_output=True)
    copies = {copy.read_text(): copy.stat().st_mode & 0o777 for copy in home.glob("*.bad*")}
    assert copies == {"{": 0o600, "[1": 0o600}


def test_content_that_does_not_parse_gets_a_second_look(ttt, path, clock):
    clock.sleep = lambda _: path.write_text(GOOD, encoding="utf-8")
    for command in (["show"], ["move", 9]):
        path.write_text(GOOD[:40])
        assert ttt.json(*command)["moves"][:2] == [5, 1]


@unix("makes links, FIFOs and sockets")
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (".", "a directory"),
        ("absent/", "a directory"),
        ("absent/.", "a directory"),
        ("fifo", "FIFO"),
        ("socket", "socket"),
        ("/dev/zero", "device"),
        ("dangling", "symbolic link"),
        ("dangling/game.json", "symbolic link"),
        ("loop", "symbolic link"),
        ("plain/game.json", "not a directory"),
        ("n" * 300, "too long"),
    ],
)
def test_what_is_not_a_regular_file_is_refused(ttt, home, name, cause):
    os.mkfifo("fifo")
    os.symlink("nowhere", "dangling")
    os.symlink("loop", "loop")
    (home / "plain").touch()
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind("socket")
    for command in ("show", "new"):
        assert cause in ttt.fails(4, "storage", command, "--file", name)
    assert len(os.listdir()) == 5


@st.composite
def games(draw):
    letters = st.characters(categories=["Lo", "So", "Po"])
    counts = st.integers(0, MAX_COUNT)
    x, o = (Player(parse_name(draw(st.text(letters, max_size=7)) + end)) for end in "12")
    match = Match(draw(st.sampled_from(Mark)))
    while match.free and draw(st.integers(0, 9)):
        match = match.play(draw(st.sampled_from(match.free)))
    if match.turn is not Mark.O:
        o = o._replace(level=draw(st.none() | st.sampled_from(Level)))
    resigned = not match.over and draw(st.booleans())
    return Game(x, o, match, draw(st.tuples(counts, counts, counts)), resigned, draw(st.booleans()))


json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 10) | st.floats() | st.text("XOé\n", max_size=2),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["X", "O", "name"]), inner),
    max_leaves=6,
)


def assert_loads_or_is_a_storage_error(data):
    try:
        saved = decode(data)
    except StorageError:
        return
    assert decode(codec.encode(saved)).game == saved.game


@given(games())
def test_save_then_load_is_the_identity(game):
    assert decode(codec.encode(Saved(game))) == Saved(game, 0, [], {})


@given(st.binary())
def test_arbitrary_bytes(data):
    assert_loads_or_is_a_storage_error(data)


@given(games(), st.integers(0, 250), st.integers(0, 3), st.binary(max_size=3))
def test_games_with_bytes_changed(game, start, length, replacement):
    data = codec.encode(Saved(game))
    assert_loads_or_is_a_storage_error(data[:start] + replacement + data[start + length :])


@given(st.data(), json_values)
def test_games_with_a_value_changed(data, value):
    document = json.loads(GOOD)
    part = data.draw(st.sampled_from([document, document["players"], document["players"]["X"]]))
    part[data.draw(st.sampled_from([*part, "level"]))] = value
    assert_loads_or_is_a_storage_error(json.dumps(document).encode())
