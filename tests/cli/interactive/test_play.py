"""Whole `play` sessions, with the answers piped in."""

from functools import partial
from unittest import mock

import pytest
from support import DRAW, NEW, X_WINS, Ttt, suggested, unix

pytestmark = pytest.mark.usefixtures("path")


def lines(*answers):
    return "".join(f"{answer}\n" for answer in answers)


def assert_in_order(text, *parts):
    for part in parts:
        assert part in text
        text = text.split(part, 1)[1]


def test_a_whole_session(either):
    typed = lines("Luis", "", "z", "o", 1, 1, "b2", "", *"4253", "yes", "", "y", *DRAW, "N")
    assert_in_order(
        either.ok("play", typed=typed),
        *[
            "Welcome",
            "ttt play --computer",
            "player 1",
            "player 2",
            "Luis, do you take X or O?",
            "answer X or O",
        ],
        *["Luis (O), which cell?", "Player 2 (X), which cell?", "Cell 1 is taken"],
        *["'b2' is not a cell", "No cell", "Luis (O) wins!", "Score", "Play again?"],
        *["answer Y or N", "answer Y or N", "It is a draw.", "1  Draws", "Goodbye"],
    )
    assert either.json("show")["score"] == {"X": 0, "O": 1, "draws": 1}


def test_coords_asks_for_the_row_and_then_the_column(ttt, game):
    out = ttt.ok("play", "--coords", typed=lines(4, 2, "r1", 3, "R2", "c3", 1, 1, 3, "Q"))
    assert_in_order(out, "row?", "not a row", "column?", "not a column", "is taken", "row?")
    assert out.endswith(f"To resume: ttt play --coords --file {game}\n")
    assert ttt.json("show")["moves"] == [6, 1]


def test_a_refused_name_is_asked_for_again(ttt):
    out = ttt.ok("play", typed=lines("a\x1b[2J", "o", "O", "q", "x", "Luis"))
    assert_in_order(out, "control", "player 1", "Both players", "player 2", "mark", "player 1")
    assert "\x1b" not in out
    assert ttt.json("show")["players"] == {"X": "Luis", "O": "q"}


@pytest.mark.parametrize("answered", range(9))
def test_end_of_input_anywhere_leaves_with_every_move_saved(ttt, path, answered):
    out = ttt.ok("play", "--file", path, typed=lines(*["Luis", "Oscar", "x", *X_WINS][:answered]))
    assert out.endswith(f"ttt play --file {path}\n")
    if answered < 3:
        assert not path.exists()
    else:
        assert len(ttt.json("show")["moves"]) == answered - 3


@unix("runs sh")
@pytest.mark.parametrize("redirection", ["<&-", "0>/dev/null"])
def test_a_closed_standard_input_is_the_end_of_input(game, redirection):
    assert "To resume" in Ttt("sh", "-c").ok(f"ttt play {redirection}")


def test_invalid_bytes_are_an_unreadable_answer(script, game, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8:strict")
    out = script.ok("play", typed=lines("\udcff", 5), errors="surrogateescape")
    assert_in_order(out, "not a cell", "took 5")


def test_play_and_the_other_commands_mix(ttt, game):
    ttt.ok("play", typed=lines(1, 4, "q"))
    ttt.moves("25")
    assert "Luis (X) wins!" in ttt.ok("play", typed=lines(3, "n"))
    assert_in_order(ttt.ok("play", typed=lines("y")), "wins!", "Play again?", "which cell?")


def test_against_the_computer(ttt):
    ttt.ok("new", "--computer", "o")
    out = ttt.ok("play", typed=lines(1, 2, 4, "y"))
    assert_in_order(out, "Computer (O) took 5", "Computer (O) took 3", "Computer (O) wins!")
    assert ttt.json("show")["score"]["O"] == 1


@pytest.mark.parametrize(
    ("names", "players"), [(["", ""], ["Ana", "Player 2"]), (["Luis", ""], ["Luis", "Ana"])]
)
def test_the_name_in_as_is_the_default_for_one_player(ttt, names, players):
    with mock.patch("ttt_cli.cli.interactive.loop.wait_for_turn", side_effect=EOFError):
        ttt.ok("play", "--as", "Ana", typed=lines(*names, "x"))
    assert [*ttt.json("show")["players"].values()] == players


def test_nobody_plays_in_the_computers_name(ttt):
    ttt.ok("new", "--computer", "o")
    assert ttt("play", "--as", "o")[:2] == (1, "")


def test_a_stranger_cannot_play(ttt, path):
    assert ttt("play", "--as", "Ana", typed=lines("Luis", "Oscar", "x")).code == 2
    assert not path.exists()
    ttt.ok(*NEW)
    assert ttt("play", "--as", "Ana")[:2] == (2, "")


@pytest.mark.parametrize("options", [[], ["--coords"]])
def test_the_words_at_the_prompt(ttt, game, options):
    typed = lines(
        "undo", "?", "HELP", "best", "hint", "undo", "best", "Resign", "undo", "y", "quit"
    )
    assert_in_order(
        ttt.ok("play", *options, typed=typed),
        *["no move to take back", "resign  give up", "resign  give up", "Luis (X) took", "* Best"],
        *["Took back", "Luis (X) took", "Oscar (O) resigned. Luis (X) wins!", "answer Y or N"],
        "To resume",
    )
    assert ttt.log()[0]["resigned"] == "O"


def test_a_word_also_does_for_a_column(ttt, game):
    ttt.ok("play", "--coords", typed=lines(2, 2, 1, "undo", 3, "hint", 3, 3))
    assert ttt.json("show")["moves"] == [9]


def test_undo_at_the_prompt_takes_back_only_your_own_move(ttt, game):
    ttt.moves("5")
    assert "who alone can undo" in ttt.ok("play", "--as", "Oscar", typed=lines("undo"))
    assert ttt.json("show")["moves"] == [5]


def test_one_command_plays_the_computer(ttt):
    def level_and_moves():
        shown = ttt.json("show")
        return *shown["computer"].values(), len(shown["moves"])

    out = ttt.ok("play", "--computer", "--level", "easy", typed=lines(5))
    assert_in_order(out, "Computer (O) plays at level easy.", "Player 1 (X), which cell?")
    for options in ("--computer", "--computer o --level easy", "--level easy"):
        ttt.ok("play", *options.split())
    for options in ("--computer x", "--computer x --level medium"):
        assert ttt("play", *options.split())[:2] == (1, "")
    assert level_and_moves() == ("O", "easy", 2)
    separate = suggested(ttt("play", "--computer", "x").err.splitlines()[2])
    assert separate.startswith("ttt play --computer X --level easy --file ")
    ttt.ok("undo")
    ttt.ok("play", "--computer", "x")
    assert level_and_moves() == ("X", "easy", 1)
    assert ttt.ok("new", "--computer").startswith("Computer (X) plays at level easy.\n")


@pytest.mark.parametrize(("options", "code"), [("--level easy", 2), ("--computer --as o", 1)])
def test_a_refused_computer_game_creates_nothing(ttt, path, options, code):
    assert ttt("play", *options.split())[:2] == (code, "")
    assert not path.exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_an_editors_marks_are_no_part_of_an_answer(ttt, script, encoding):
    typed = "Ána\r\n李明\r\nx\r\n0\r\n5\r\nq\x1a".encode(encoding)
    result = script("play", typed=typed, encoding=None)
    assert (result.code, result.out.count(b"not a cell")) == (0, 1)
    shown = ttt.json("show")
    assert (shown["players"], shown["moves"]) == ({"X": "Ána", "O": "李明"}, [5])


def test_full_width_answers(ttt):
    def wide(text):
        return "".join(chr(ord(char) + 0xFEE0) for char in text)

    answers = map(wide, ["Z", "X", "?", "0", "r2c2", "undo", "2,2", "resign", "y", "q"])
    out = ttt.ok("play", typed=lines("Ana", "Bo", *answers))
    assert (out.count("not a cell"), out.count("Please")) == (1, 1)
    assert ttt.log()[0]["moves"] == [5]


@pytest.mark.parametrize(("length", "code"), [(10_000, 0), (10_001, 2)])
def test_the_longest_answer(ttt, game, length, code):
    assert ttt("play", typed="5" * length + "\r\n").code == code


@unix("reads /dev/zero")
def test_an_endless_line_is_refused(script):
    with open("/dev/zero") as zeros:
        code, _, err = script("play", stdin=zeros)
    assert (code, "10,000 characters" in err) == (2, True)


def test_input_in_another_encoding_than_the_chosen_one(script, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "utf-16")
    code, _, err = script("play", typed=b"Ana\n5", encoding=None)
    assert (code, "PYTHONIOENCODING" in err.decode("utf-16")) == (2, True)


@pytest.mark.parametrize("names", [["q", "computer"], ["Computer", "quit"]])
def test_in_a_pipe_q_and_computer_are_names(ttt, names):
    assert "Please answer X or O" in ttt.ok("play", typed=lines(*names, "q", "x"))
    shown = ttt.json("show")
    assert ([*shown["players"].values()], shown["computer"]) == (names, None)


def test_whose_turn_it_is_is_said_once(ttt, game, between_looks):
    between_looks(lambda: ttt.moves("1"))
    out = ttt.ok("play", "--as", "Luis", typed=lines(5))
    assert_in_order(
        out, "(X), which cell?", "took 5.\nWaiting for Oscar", "took 1.\nLuis (X), which"
    )
    assert ("to move" in out, out.count("saved")) == (False, 1)


@pytest.mark.parametrize("command", ["new", "play"])
def test_a_new_match_against_the_perfect_computer_points_at_easy(ttt, command):
    assert_in_order(ttt.ok(command, "--computer"), "never loses", f"ttt {command} --level easy")


def test_in_a_pipe_n_only_says_goodbye(ttt, game):
    assert ttt.ok("play", typed=lines(*X_WINS, "n")).endswith("n\nThanks for playing. Goodbye!\n")


@pytest.mark.parametrize(("who", "offered_after"), [("Luis", "took 1"), ("Oscar", "took 4")])
def test_the_way_to_undo_is_said_once_at_the_first_wait_after_your_own_move(
    ttt, game, between_looks, who, offered_after
):
    mine, theirs = ("123", "45") if who == "Luis" else ("45", "123")
    between_looks(*(partial(ttt.moves, cell) for cell in theirs))
    out = ttt.ok("play", "--as", who, typed=lines(*mine))
    before, _ = out.split("To take back your move")
    assert f"{offered_after}.\nWaiting for" in before
    assert before.count("which cell?") == 1


@pytest.mark.parametrize("asking", [[], ["--coords"]])
@pytest.mark.parametrize(
    ("setup", "options", "is_offered"),
    [
        (NEW, [], True),
        (NEW, ["--as", "Luis"], False),
        (["new", "--x", "Luis", "--computer"], ["--as", "Luis"], True),
    ],
    ids=["one prompt", "live", "computer"],
)
def test_help_offers_undo_only_where_it_works(ttt, asking, setup, options, is_offered):
    ttt.ok(*setup)
    ttt.moves(["best", "best"])
    row = ["1"] if asking else []  # The column's question has the help too.
    out = ttt.ok("play", *options, *asking, typed=lines("?", *row, "?", "undo"))
    assert (out.count("  undo  "), out.count("  resign  ")) == (2 * is_offered, 2)
    assert ("Took back" in out) == is_offered
