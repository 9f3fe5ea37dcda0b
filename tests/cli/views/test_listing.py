import os
import shutil
import time
from contextlib import ExitStack

import pytest
from support import CHRISTMAS, NEW, X_WINS, Ttt, locked, unix


@pytest.fixture
def games(home, monkeypatch):
    monkeypatch.setenv("TTT_DIR", str(home / "games"))
    return home / "games"


def test_no_games(ttt, games):
    assert ttt.ok("list").endswith(f"ttt new --file {games / 'default.json'}\n")
    assert ttt.json("list") == {"games": []}
    assert not games.exists()


def test_a_game_in_ttt_file_is_pointed_at_and_not_reseated(ttt, games, game):
    assert ttt.ok("list", "--as", "Oscar").splitlines()[1:] == [
        "The game in TTT_FILE is not listed here.",
        f"To see it: ttt show --file {game}",
    ]


def test_a_game_in_ttt_file_gets_a_line_below_the_others(ttt, games, game):
    ttt.ok(*NEW, "--game", "lunch")
    _, line = ttt.ok("list").splitlines()
    assert line == f"The game in TTT_FILE is not listed here. To see it: ttt show --file {game}"
    assert (list(ttt.json("list")), len(ttt.json("list")["games"])) == (["games"], 1)


@pytest.mark.parametrize("path", ["games/lunch.json", "~/games/lunch.json", ""])
def test_a_listed_game_needs_no_line_on_ttt_file(ttt, games, monkeypatch, path):
    ttt.ok(*NEW, "--game", "lunch")
    monkeypatch.setenv("TTT_FILE", path)
    assert "TTT_FILE" not in ttt.ok("list")


@unix("makes a link")
def test_nor_does_one_that_is_listed_through_a_link(ttt, games, game):
    games.mkdir()
    (games / "lunch.json").symlink_to(game)
    assert "TTT_FILE" not in ttt.ok("list")


def test_a_bad_ttt_game_does_not_matter(ttt, games, monkeypatch):
    monkeypatch.setenv("TTT_GAME", "a/b")
    assert ttt.ok("list").startswith("No games")


def test_each_game_has_a_line_and_those_waiting_are_flagged(either, ttt, games):
    for name, cells in [("a-won", X_WINS), ("a", "5"), ("lunch", "51")]:
        ttt.ok(*NEW, "--game", name)
        ttt.moves(cells, "--game", name)
    assert either.ok("list", "--as", "oscar").replace(" (just now)", "").splitlines() == [
        "a      Luis (X) 0, Oscar (O) 0, draws 0. <- your turn",
        "a-won  Luis (X) 1, Oscar (O) 0, draws 0. Luis won.",
        "lunch  Luis (X) 0, Oscar (O) 0, draws 0. Luis to move.",
    ]
    assert "your turn" not in either.ok("list")
    entry = either.json("list")["games"][0]
    assert entry == {"name": "a", "at": entry["at"], **ttt.json("show", "--game", "a")}


def test_names_line_up_in_any_script(ttt, games):
    widths = {"abc": 3, "昼ご飯": 6, "cafe\u0301": 4, "\u1100\u1161\u11a8": 2, "น้ำ": 2}
    for name in widths:
        ttt.ok(*NEW, "--game", name)
    starts = {line[: line.index("Luis")] for line in ttt.ok("list").splitlines()}
    assert starts == {name + " " * (8 - width) for name, width in widths.items()}


def test_names_of_up_to_20_columns_line_up(ttt, games):
    for name in ("a", "b" * 20, "c" * 21):
        ttt.ok(*NEW, "--game", name)
    assert [line.index("Luis") for line in ttt.ok("list").splitlines()] == [22, 22, 23]


def test_a_bad_game_hides_no_other(ttt, games, clock):
    ttt.ok(*NEW, "--game", "good")
    for name in ("busy.json", "good (\u202e).json", ".hidden.json", "notes.txt"):
        shutil.copy(games / "good.json", games / name)
    (games / "broken.json").write_text("{")
    (games / "empty.json").touch()
    (games / "folder.json").mkdir()
    with locked(games / "busy.json"):
        entries, lines = ttt.json("list")["games"], ttt.ok("list").splitlines()
    assert [(entry["name"], entry.get("error")) for entry in entries] == [
        ("broken", "storage"),
        ("busy", "storage"),
        ("folder", "storage"),
        ("good", None),
        ("good (\u202e)", None),
    ]
    assert entries[0].keys() == {"name", "file", "error", "message"}
    assert entries[0]["message"].endswith(f"ttt new --file {games / 'broken.json'}")
    assert "locked" in lines[1]
    assert clock.now == pytest.approx(2 * 0.2, abs=0.05)
    assert [line.isprintable() for line in lines] == [True] * 5


def test_locked_games_share_one_allowance(ttt, games, clock):
    for name in "abcde":
        ttt.ok(*NEW, "--game", name)
    with ExitStack() as held, ExitStack() as brief:
        for name in "abcd":
            held.enter_context(locked(games / f"{name}.json"))
        brief.enter_context(locked(games / "e.json"))
        clock.sleep = lambda seconds, sleep=clock.sleep: (sleep(seconds), brief.close())
        entries = ttt.json("list")["games"]
    assert [entry.get("error") for entry in entries] == ["storage"] * 4 + [None]
    assert clock.now == pytest.approx(0.2, abs=0.02)


def test_it_does_not_keep_files_open(ttt, games):
    resource = pytest.importorskip("resource", reason="not on Windows: it limits open files")
    ttt.ok(*NEW)
    for number in range(99):
        shutil.copy(games / "default.json", games / f"{number}.json")
    limited = Ttt(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (8, 8)))
    assert [entry["turn"] for entry in limited.json("list")["games"]] == ["X"] * 100


def test_list_says_how_long_ago_each_game_changed(ttt, home, monkeypatch):
    monkeypatch.setenv("TTT_DIR", str(home))
    ttt.ok(*NEW)
    ages = {-99: "just now", 130: "2 min ago", 3700: "1 hour ago", 3e5: "3 days ago"}
    for seconds, words in ages.items():
        os.utime("default.json", (0, time.time() - seconds))
        assert f"({words})" in ttt.ok("list")
    os.utime("default.json", (0, CHRISTMAS))
    assert ttt.json("list")["games"][0]["at"] == "2026-12-25T07:32:12Z"
