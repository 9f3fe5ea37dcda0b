"""The screen keeps a pair in the game that they chose, and leads them back if they leave it."""

import re
import shlex

import pytest
from support import NEW, SCRIPT, X_WINS, paste, suggested

PAIR = "--x", "Ana", "--o", "Ben"
THEIRS = "--game", "ana-ben"


@pytest.fixture
def last_line():
    """Run `ttt` on a pseudo-terminal, and return the line that its screen ends with."""
    from pseudoterminal import Terminal

    def last_line(*arguments):
        with Terminal(SCRIPT, "--color=never", *arguments) as screen:
            assert screen.exit_code() == 0
            return screen.screen.splitlines()[-1]

    return last_line


@pytest.fixture
def finished(ttt):
    """The default game, in which Luis has resigned to Oscar."""
    ttt.ok(*NEW)
    before = ttt.json("resign")
    yield
    assert ttt.json("show") == before


def words(line):
    return shlex.split(suggested(line))[1:]


@pytest.mark.parametrize("variable", ["A=b", "TTT_DIR=my games", "TTT_FILE=shared/lunch.json"])
def test_a_second_pair_who_follow_the_screen_keep_their_own_score(
    ttt, last_line, monkeypatch, variable
):
    monkeypatch.setenv(*variable.split("="))
    ttt.ok(*NEW)
    others = ttt.json("resign")
    start = words(ttt("new", *PAIR).err.splitlines()[1])
    for wins in (1, 2):
        move = words(last_line(*start))
        for cell in X_WINS:
            out = ttt.ok(*(word.replace("CELL", cell) for word in move))
        assert f"{wins}  Ana (X)" in out
        start = words(out)
    assert ttt.json("show") == others


@pytest.mark.parametrize("command", ["new", "show"])
@pytest.mark.parametrize("choice", ["--game ana-ben", "--file 'our game.json'"])
def test_the_line_shows_the_option_as_it_was_given(ttt, last_line, monkeypatch, command, choice):
    monkeypatch.setenv("TTT_FILE", "another.json")
    option, value = shlex.split(choice)
    ttt.ok("new", *PAIR, option, value)
    ttt.ok("set", "--score", 1, 2, 3, option, value)
    advice = f"To stay in this game, give every command {option}, as in: ttt move CELL {choice}"
    assert last_line(command, option, value) == last_line(option, value, command) == advice


def test_the_line_keeps_a_player_from_moving_for_the_other(ttt, last_line):
    move = words(last_line("new", *PAIR, *THEIRS, "--as", "Ana").replace("CELL", "best"))
    ttt.ok(*move)
    ttt.fails(1, "not_your_turn", *move)


def test_the_line_comes_after_other_advice_and_leaves_out_an_outsider(last_line):
    line = last_line("new", *PAIR, *THEIRS, "--as", "Cy")
    assert suggested(line) == "ttt move CELL --game ana-ben"


@pytest.mark.parametrize(
    "command", ["move 5", "set --o Bo", "reset", "wait --as Ana", "new --json", "show --json"]
)
def test_other_commands_and_json_have_no_line(ttt, last_line, command):
    ttt.ok("new", *PAIR, *THEIRS)
    assert "CELL" not in last_line(*command.split(), *THEIRS)


@pytest.mark.parametrize("variable", ["A=b", "TTT_GAME=lunch", "TTT_FILE=lunch.json"])
def test_a_game_that_no_option_chose_has_no_line(last_line, monkeypatch, variable):
    monkeypatch.setenv(*variable.split("="))
    assert last_line("new", *PAIR) == last_line("show") == "Ana (X) to move."


def test_a_finished_match_ends_with_the_rematch(ttt, last_line):
    ttt.ok("new", *PAIR, *THEIRS)
    ttt.ok("resign", *THEIRS)
    assert last_line("show", *THEIRS) == "Rematch: ttt new --game ana-ben"


def test_a_pipe_has_no_line(script):
    for command in (("new", *PAIR), ("show",)):
        assert script.ok(*command, *THEIRS).endswith("\n\nAna (X) to move.\n")


@pytest.mark.parametrize("command", ["move 5", "resign", "hint"])
def test_someone_elses_finished_match_names_them_and_leads_back(ttt, finished, command):
    ttt.ok("new", *PAIR, *THEIRS)
    ttt.ok("set", "--score", 1, 2, 3, *THEIRS)
    problem, others, rematch = ttt.fails(1, "match_over", *command.split()).splitlines()
    assert problem == "The match is over. It was between Luis (X) and Oscar (O)."
    assert rematch == "Start the next one: ttt new"
    name, option = re.search(r"\((.*)\), use (\S+) NAME", others).groups()
    shown = ttt.json(*command.split(), option, name)
    assert (shown["players"]["X"], shown["score"]["draws"]) == ("Ana", 3)


@pytest.mark.parametrize("is_variable", [False, True])
def test_a_chosen_game_that_is_over_names_no_other(ttt, finished, monkeypatch, is_variable):
    ttt.ok("new", *PAIR, *THEIRS)
    ttt.ok("resign", *THEIRS)
    with monkeypatch.context() as shell:
        if is_variable:
            shell.setenv("TTT_GAME", "ana-ben")
        problem, rematch = ttt("move", 5, *([] if is_variable else THEIRS)).err.splitlines()
    assert "Ana (X) and Ben (O)" in problem
    assert paste(ttt, rematch)["score"]["O"] == 1
