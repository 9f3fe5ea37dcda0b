"""Correcting a name or the score, and putting a cleared score back."""

import json

import pytest
from support import DRAW, NEW, O_WINS, X_WINS, Ttt, edit, suggested, unix

from ttt_cli.cli.interactive import questions


@pytest.fixture
def series(ttt, game):
    """Luis leads Oscar by two wins to one, and has opened the next match."""
    for cells in (X_WINS, O_WINS, X_WINS):
        ttt.moves(cells)
        ttt.ok("new")
    ttt.moves("5")
    return game


def counts(game):
    return [*game["score"].values()]


def test_a_name_is_all_that_changes(either, series):
    before, log = either.json("show"), either.log()
    printed = either.ok("set", "--o", " Emma ")
    assert printed == "Now: Luis (X) 2, Emma (O) 1, draws 0.\n\n" + either.ok("show")
    assert "Last match: Luis (X) beat Oscar (O)" in printed
    assert either.json("show") == before | {"players": {"X": "Luis", "O": "Emma"}}
    assert either.log() == log


def test_the_last_match_is_recalled_after_a_swap_and_two_new_names(ttt, game):
    ttt.moves(X_WINS)
    ttt.ok("new", "--x", "Oscar", "--o", "Luis")
    assert "Last match: Luis (X) beat" in ttt.ok("set", "--x", "Ana", "--o", "Bo")


def test_the_computer_keeps_its_level(ttt, path):
    ttt.ok("new", "--computer", "--level", "easy")
    assert ttt.json("set", "--o", "Hal")["computer"] == {"mark": "O", "level": "easy"}


def test_a_replaced_score_is_logged_once(ttt, series):
    for _ in range(2):
        mended = ttt.json("set", "--score", 3, 2, 1)
        assert (counts(mended), mended["moves"]) == ([3, 2, 1], [5])
    entry, *older = ttt.log()
    assert (counts(entry), entry["score_cleared"], entry["status"]) == ([2, 1, 0], True, None)
    assert (len(older), json.loads(series.read_bytes())["version"]) == (3, 1)


def test_the_log_does_not_call_a_corrected_score_cleared(ttt, series):
    assert "Luis (X) 3, Oscar (O) 2, draws 0" in ttt.ok("set", "--score", 3, 2, 0)
    for text in (ttt.ok("log"), ttt.ok("log", 1)):
        assert ("replaced" in text.lower(), "cleared" in text) == (True, False)


def test_a_score_of_zeros_is_not_logged(ttt, game):
    ttt.ok("set", "--score", 1, 0, 0)
    assert ttt.log() == []


def test_the_score_counts_the_finished_match_on_the_board(ttt, game):
    ttt.moves(X_WINS)
    assert counts(ttt.json("set", "--score", 3, 2, 0)) == [3, 2, 0]
    assert [counts(entry) for entry in ttt.log()] == [[3, 2, 0], [1, 0, 0]]
    assert counts(ttt.json("undo")) == [2, 2, 0]


@pytest.mark.parametrize("who", ["Emma", "Oscar", "Luis", "o"])
def test_a_name_from_before_or_after_may_correct(ttt, game, who):
    assert ttt.json("set", "--o", "Emma", "--as", who)["players"]["O"] == "Emma"


@pytest.mark.parametrize(
    ("played", "options", "fact"),
    [
        ("", "", "--score"),
        ("", "--o Emma --as Ana", "not in this game"),
        ("", "--x oscar", "ttt new"),
        ("", "--x Oscar --o Luis", "ttt new"),
        ("", "--x Oscar --o Bo", "ttt new"),
        ("", "--x Bo --o bo", "Both players"),
        ("", "--x o", "mark"),
        ("", "--x=", "blank"),
        ("", f"--x {'a' * 97}", "96 bytes"),
        ("", "--x Ana --score -1 0 0", "from 0 to"),
        ("", "--score 0 1000000000 0", "from 0 to"),
        ("", "--score 1.5 0 0", "ttt set -h"),
        ("", "--score 1 0", "ttt set -h"),
        (X_WINS, "--score 0 5 5", "the win of Luis (X)"),
        (DRAW, "--score 5 5 0", "the draw"),
    ],
)
def test_a_bad_correction_leaves_the_file_untouched(ttt, game, played, options, fact):
    ttt.moves(played)
    before = game.read_bytes()
    code, out, err = ttt("set", *options.split())
    assert (code, out, fact in err, game.read_bytes()) == (2, "", True, before)


@unix("runs sh")
@pytest.mark.parametrize(
    "commands",
    [
        "reset",
        "reset --score",
        "new --x Ana --o Bo --force",
        "new --x Ana --o Luis --force",
        "new --computer --as Luis --force",
        "new --computer --force, move 5, log 1",
        "reset, log 1",
        "set --score 9 9 9, log 1",
        "reset, new --x Oscar --o Luis, log 1",
        "new --x Ana --o Bo --force, move 5, resign, log 2",
        f"reset, move {', move '.join(DRAW)}, log 2",
    ],
)
def test_the_command_that_is_printed_puts_the_score_back(ttt, series, commands):
    *_, printed = (ttt.ok(*command.split()) for command in commands.split(", "))
    as_the_present_x = Ttt("env", f"TTT_PLAYER={ttt.json('show')['players']['X']}", "sh", "-c")
    as_the_present_x.ok(suggested(printed))
    shown = ttt.json("show")
    wins = {name: shown["score"][mark] for mark, name in shown["players"].items()}
    assert (wins, shown["score"]["draws"], shown["computer"]) == ({"Luis": 2, "Oscar": 1}, 0, None)


@unix("runs sh")
@pytest.mark.parametrize("from_log", [False, True])
def test_the_computer_comes_back_with_its_score(ttt, path, from_log):
    ttt.ok("new", "--computer", "--level", "easy")
    ttt.ok("resign")
    before = ttt.json("new")
    printed = ttt.ok(*NEW, "--force")
    Ttt("sh", "-c").ok(suggested(ttt.ok("log", 1) if from_log else printed))
    assert ttt.json("show") == before


def test_where_no_score_is_cleared_none_is_offered_back(ttt, series):
    commands = "reset --board", "new --force", "log 1", "reset", "reset"
    offers = ["ttt set" in ttt.ok(*command.split()) for command in commands]
    assert offers == [False, False, False, True, False]


CORRECTIONS = [
    "--score 5 5 5",
    "--score 1 0 0",
    "--score 0 0 0",
    "--x Ana",
    "--x Ana --o Bo --score 0 1 0",
]


@pytest.mark.parametrize("options", CORRECTIONS)
@pytest.mark.parametrize("start", ["series", "game"])
def test_a_correction_is_nothing_to_a_waiter(ttt, request, between_looks, start, options):
    request.getfixturevalue(start)
    ttt.moves("5" if start == "game" else "")
    between_looks(lambda: ttt.ok("set", *options.split()), lambda: ttt.moves("1"))
    shown = ttt.json("wait", "--as", "Luis")
    assert (shown["moves"], shown["you"]) == ([5, 1], "X")


@pytest.mark.parametrize("options", CORRECTIONS)
def test_a_correction_is_nothing_to_someone_in_play(ttt, series, between_looks, options):
    between_looks(lambda: ttt.ok("set", *options.split()), lambda: ttt.moves("1"))
    out = ttt.ok("play", "--as", "Luis")
    assert out.split("Waiting")[1].count("(X), which cell?") == 1


def test_a_score_raised_in_an_editor_is_no_ending(ttt, series, between_looks):
    between_looks(lambda: edit(series, past_draws=1), lambda: ttt.moves("1"))
    assert ttt.json("wait", "--as", "Luis")["moves"] == [5, 1]


@pytest.mark.parametrize(
    "commands",
    ["resign, new, set --score 0 0 0", "set --score 0 0 9, resign, new", "resign, reset"],
)
def test_a_real_ending_is_seen_beside_a_correction(ttt, series, between_looks, commands):
    between_looks(lambda: [ttt.ok(*command.split()) for command in commands.split(", ")])
    code, out, err = ttt("wait", "--as", "Luis")
    assert (code, "The match is over. Luis wins!" in out, err) == (5, True, "")


@pytest.mark.parametrize("then", [[], ["resign", "new"]])
def test_a_waiter_whose_seat_goes_to_someone_else_loses_it(ttt, series, between_looks, then):
    commands = "new --x Ana --o Oscar --force", *then
    between_looks(lambda: [ttt.ok(*command.split()) for command in commands])
    assert ttt("wait", "--as", "Luis").code == 2


@pytest.mark.parametrize(
    ("meanwhile", "code"),
    [("set --x Ana", 0), ("new --x Ana --o Oscar --force, move 5, resign, new", 2)],
)
def test_after_play_again_only_a_mended_name_keeps_its_seat(
    ttt, game, monkeypatch, meanwhile, code
):
    def agree_slowly():
        return all(ttt.ok(*command.split()) for command in meanwhile.split(", "))

    ttt.moves(X_WINS)
    monkeypatch.setattr(questions, "ask_to_play_again", agree_slowly)
    assert ttt("play", "--as", "Luis", typed="9\nq\n" * (code != 0)).code == code
    assert ttt.json("show")["moves"] == []


def test_an_undo_beside_a_first_score_is_no_ending(ttt, game, between_looks):
    ttt.moves("519")
    between_looks(lambda: (ttt.ok("undo"), ttt.ok("set", "--score", 1, 0, 0)))
    assert ttt("wait", "--as", "Luis").code == 0
