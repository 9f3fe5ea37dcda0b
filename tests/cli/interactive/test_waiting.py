import json

import pytest
from support import DRAW, NEW, O_WINS, X_WINS, locked


@pytest.mark.parametrize(
    ("played", "options", "code"),
    [
        ("5", "", 0),
        ("51", "--timeout 0", 6),
        ("51", "--timeout 0.2", 6),
        (X_WINS, "", 5),
        (X_WINS, "--next --timeout 0", 6),
    ],
)
def test_each_outcome_prints_the_board(either, game, played, options, code):
    board = either.moves(played)
    assert either("wait", "--as", "Oscar", *options.split()) == (code, board, "")


def test_it_wakes_on_the_opponents_move(ttt, game, between_looks):
    between_looks(lambda: None, lambda: ttt.ok("reset"), lambda: ttt.moves("5"))
    assert ttt.json("wait", "--as", "o")["moves"] == [5]


@pytest.mark.parametrize(
    ("cells", "rematch", "result"),
    [
        (X_WINS, "new", "Luis wins!"),
        (O_WINS, "new --first o", "Oscar wins!"),
        (DRAW, "reset --board", "It is a draw."),
        (X_WINS, "new --x Oscar --o Luis", "Luis wins!"),
    ],
)
def test_a_match_that_ends_and_restarts_between_two_looks_is_over(
    ttt, game, between_looks, cells, rematch, result
):
    between_looks(lambda: (ttt.moves(cells), ttt.ok(*rematch.split())))
    code, out, _ = ttt("wait", "--as", "Oscar", "--timeout", 5)
    assert code == 5
    assert result in out


def test_trading_seats_is_not_the_end_of_a_match(ttt, game, between_looks):
    ttt.moves(X_WINS)
    ttt.ok("new")
    between_looks(lambda: ttt.ok("new", "--x", "Oscar", "--o", "Luis"))
    assert ttt.json("wait", "--as", "Oscar")["turn"] == "X"


def test_next_waits_through_no_game_and_a_finished_match(ttt, path, between_looks):
    between_looks(
        *[lambda: None] * 100,
        path.touch,
        lambda: (ttt.ok(*NEW), ttt.moves(X_WINS)),
        lambda: ttt.ok("new"),
        lambda: ttt.moves("5"),
    )
    assert ttt.json("wait", "--as", "o", "--next")["moves"] == [5]


def test_a_time_out_before_there_is_a_game_says_so(ttt, path):
    ttt.fails(6, "no_game", "wait", "--as", "o", "--next", "--timeout", 0.1)
    assert not path.exists()


def test_brief_trouble_is_ridden_out(ttt, game, between_looks):
    content, lock = game.read_bytes(), locked(game)
    between_looks(
        game.unlink,
        lambda: game.write_text("{"),
        lambda: (game.write_bytes(content), lock.__enter__()),
        lambda: (lock.__exit__(None, None, None), ttt.moves("5")),
    )
    assert json.loads(ttt.ok("wait", "--as", "o", "--json"))["moves"] == [5]


def test_a_game_removed_during_the_wait_is_not_shown(ttt, game, between_looks):
    between_looks(game.unlink)
    ttt.fails(6, "no_game", "wait", "--as", "o", "--next", "--timeout", 9)


def test_only_looking_does_not_wait_out_a_held_lock(ttt, game, clock):
    with locked(game):
        ttt.fails(4, "storage", "wait", "--as", "o", "--timeout", 0)
    assert clock.now < 1


def test_trouble_that_lasts_five_seconds_is_an_error(ttt, game, between_looks, clock):
    between_looks(game.unlink)
    ttt.fails(3, "no_game", "wait", "--as", "o")
    assert clock.now == pytest.approx(5, abs=0.3)
    ttt.ok(*NEW)
    between_looks(lambda: game.write_text("{"))
    ttt.fails(4, "storage", "wait", "--as", "o")
