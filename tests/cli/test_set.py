"""Correcting a name or the score, and putting a cleared score back."""

import json
import re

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


def test_a_replaced_score_of_zeros_is_recorded_but_not_listed(ttt, game):
    ttt.moves("5")
    ttt.ok("reset")
    listed = ttt.json("log")
    ttt.ok("set", "--score", 1, 0, 0)
    document = json.loads(game.read_bytes())
    assert (document["version"], document["past_matches"][0]["score_cleared"]) == (1, True)
    assert (ttt.json("log"), ttt.log(1)) == (listed, listed["matches"])
    edit(
        game, players={mark: seat | {"past_wins": 0} for mark, seat in document["players"].items()}
    )
    assert "cleared" not in ttt.ok("show")


def test_the_score_counts_the_finished_match_on_the_board(ttt, game):
    ttt.moves(X_WINS)
    assert counts(ttt.json("set", "--score", 3, 2, 0)) == [3, 2, 0]
    assert [counts(entry) for entry in ttt.log()] == [[3, 2, 0], [1, 0, 0]]
    assert counts(ttt.json("undo")) == [2, 2, 0]


@pytest.mark.parametrize("who", ["Emma", "Oscar", "Luis", "o"])
def test_a_name_from_before_or_after_may_correct(ttt, game, who):
    assert ttt.json("set", "--o", "Emma", "--as", who)["players"]["O"] == "Emma"


def test_an_outsider_who_takes_a_seat_may_also_set_the_rest(ttt, game):
    rest = "--o", "Emma", "--score", 1, 2, 3, "--as", "Dana"
    ttt.fails(2, "usage", "set", *rest)
    shown = ttt.json("set", "--x", "Dana", *rest)
    assert (shown["players"], counts(shown)) == ({"X": "Dana", "O": "Emma"}, [1, 2, 3])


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
        "new --computer o --o Oscar --force",
        "reset, new --x Luis --o Oscar --computer, log 1",
        "reset, new --x LUIS --o oscar, log 1",
        f"reset, move {', move '.join(DRAW)}, log 2",
    ],
)
def test_the_command_that_is_printed_puts_the_score_back(ttt, series, commands):
    *_, printed = (ttt.ok(*command.split()) for command in commands.split(", "))
    Ttt("env", "TTT_PLAYER=Luis", "sh", "-c").ok(suggested(printed))
    shown = ttt.json("show")
    names = [name.title() for name in shown["players"].values()]
    assert (names, counts(shown), shown["computer"]) == (["Luis", "Oscar"], [2, 1, 0], None)


@unix("runs sh")
@pytest.mark.parametrize("who", ["Luis", "Ana", "Emma", "o"])
@pytest.mark.parametrize("score", [[3, 0, 0], [3, 2, 0]])
def test_the_other_pairs_match_is_logged_under_their_names(ttt, game, who, score):
    ttt.ok("set", "--score", *score)
    ttt.ok("new", "--x", "Ana", "--o", "Bo", "--force")
    ttt.ok("resign")
    printed = ttt.ok("log", 2)
    assert "replaces the present players, settings, match and score" in printed
    Ttt("env", f"TTT_PLAYER={who}", "sh", "-c").ok(suggested(printed))
    assert (counts(ttt.json("show")), ttt.json("show")["players"]["X"]) == (score, "Luis")
    assert (ttt.log()[0]["players"], ttt.log()[0]["resigned"]) == ({"X": "Ana", "O": "Bo"}, "X")


@unix("runs sh")
def test_after_a_swap_of_seats_the_line_from_reset_gives_nobody_the_others_wins(ttt, series):
    command = suggested(ttt.ok("reset"))
    assert command.startswith("ttt set --x Luis --o Oscar --score 2 1 0")
    ttt.ok("new", "--x", "Oscar", "--o", "Luis")
    assert (Ttt("sh", "-c")(command).code, counts(ttt.json("show"))) == (2, [0, 0, 0])


@unix("runs sh")
def test_the_score_comes_back_to_a_name_that_an_editor_made_long(ttt, series):
    series.write_text(series.read_text().replace("Luis", "L" * 200, 1))
    Ttt("sh", "-c").ok(suggested(ttt.ok("reset")))
    assert counts(ttt.json("show")) == [2, 1, 0]


def test_an_entry_without_the_computers_level_leaves_it_seated(ttt, path):
    """Release 1.1 wrote none."""
    for command in ("new --computer", "resign", "reset"):
        ttt.ok(*command.split())
    path.write_text(path.read_text().replace(', "O_level": "perfect"', ""))
    assert suggested(ttt.ok("log", 1)).startswith("ttt set")


@unix("runs sh")
@pytest.mark.parametrize("from_log", [False, True])
@pytest.mark.parametrize("others", [NEW, ["new", "--computer", "--x", "Player 1"]])
def test_the_whole_set_up_comes_back_with_its_score(ttt, path, from_log, others):
    ttt.ok("new", "--x", "Ana", "--computer", "--level", "easy", "--alternate")
    before = ttt.json("set", "--score", 0, 1, 0)
    printed = ttt.ok(*others, "--force")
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
    ("played", "commands", "code"),
    [
        ("", "new --x Luis --o Emma", 2),
        ("51", "undo, undo, new --x Luis --o Emma", 2),
        ("51", "new --x Luis --o Emma --force, resign, new", 2),
        ("", "new --x Luis --o Emma, set --score 1 1 1, move 5", 2),
        ("", "set --o Emma --score 1 1 1, move 5", 0),
    ],
)
def test_without_a_move_or_a_score_in_common_a_new_name_is_another_player(
    ttt, game, between_looks, played, commands, code
):
    ttt.moves(played)
    between_looks(lambda: [ttt.ok(*command.split()) for command in commands.split(", ")])
    assert ttt("wait", "--as", "Oscar").code == code


def test_a_swap_and_a_new_name_are_no_win(ttt, series, between_looks):
    commands = "undo", "new --x Oscar --o Luis --first o", "set --x Emma"
    between_looks(lambda: [ttt.ok(*command.split()) for command in commands])
    ttt.ok("set", "--score", 2, 3, 0)
    assert ttt("wait", "--as", "Luis").code == 0


@pytest.fixture
def meanwhile(ttt, monkeypatch):
    """Run commands while `play` is at the first question that has these words."""

    def meanwhile(words, commands):
        def ask(question, ask=questions.ask, **options):
            while words in question and pending:
                ttt.ok(*pending.pop(0).split())
            return ask(question, **options)

        pending = commands.split(", ")
        monkeypatch.setattr(questions, "ask", ask)

    return meanwhile


@pytest.mark.parametrize(
    "commands",
    [
        "set --o Emma",
        "set --o Emma, new",
        "new, set --o Emma",
        "set --o Emma, reset",
        "set --o Emma --score 4 4 4, new",
        "set --o Emma, new --x Emma --o Luis",
    ],
)
def test_after_play_again_a_corrected_name_keeps_its_seat(ttt, game, meanwhile, commands):
    ttt.ok("new", "--first", "o" if "Luis" not in commands else "x")
    ttt.moves(X_WINS)
    meanwhile("Play again?", commands)
    out = ttt.ok("play", "--as", "Oscar", typed="y\n")
    assert re.search(r"Emma \(.\), which cell", out)
    assert out.endswith("--as Emma\n")


@pytest.mark.parametrize(
    "commands",
    [
        "new --x Luis --o Emma --force",
        "new --x Luis --o Emma --force, move 5, resign, new",
        "new --x Oscar --o Luis, set --x Emma",
    ],
)
def test_after_play_again_nobody_takes_anothers_seat(ttt, game, meanwhile, commands):
    ttt.moves(X_WINS)
    meanwhile("Play again?", commands)
    assert ttt("play", "--as", "Oscar", typed="y\n9\nq\n").code == 2
    assert ttt.json("show")["moves"] == []


@pytest.mark.parametrize(("played", "question"), [("5", "which cell?"), (X_WINS, "Play again?")])
def test_the_command_to_resume_has_the_corrected_name(ttt, game, meanwhile, played, question):
    ttt.moves(played)
    meanwhile(question, "set --o Emma")
    assert ttt.ok("play", "--as", "Oscar").endswith("--as Emma\n")


def test_leaving_needs_no_game_file(ttt, game, monkeypatch):
    monkeypatch.setattr(questions, "ask", lambda _: game.unlink() or "q")
    assert ttt.ok("play", "--as", "Luis").endswith("--as Luis\n")


def test_an_undo_and_a_first_score_are_no_ending_in_play(ttt, game, meanwhile):
    ttt.moves("5")
    meanwhile("which cell?", "undo, set --score 3 2 0")
    code, out, err = ttt("play", typed="1\n")
    assert (code, "is over" in out, "gone: Luis (X) took 5." in err) == (0, False, True)


@pytest.mark.parametrize("played", ["5", "519"])
def test_an_undo_and_a_first_score_are_no_ending_to_a_waiter(ttt, game, between_looks, played):
    ttt.moves(played)
    between_looks(lambda: (ttt.ok("undo"), ttt.ok("set", "--score", 3, 2, 0)))
    assert ttt("wait", "--as", "Luis").code == 0
