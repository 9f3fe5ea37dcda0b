from collections import Counter

import pytest
from support import X_WINS, every_position, match_of

from ttt_cli.rules import Hint, Mark, Match, MatchOverError, hints
from ttt_cli.rules.game import Level
from ttt_cli.rules.mistakes import mistakes
from ttt_cli.rules.solver import moves_at_level


@pytest.fixture(scope="module")
def positions():
    return every_position()


_VALUES = {}


def minimax(match):
    """For X: positive is a win, and further from zero is sooner."""
    if match.board not in _VALUES:
        if match.over:
            value = {Mark.X: 1, Mark.O: -1, None: 0}[match.winner] * (10 - len(match.moves))
        else:
            pick = max if match.turn is Mark.X else min
            value = pick(minimax(match.play(cell)) for cell in match.free)
        _VALUES[match.board] = value
    return _VALUES[match.board]


def test_perfect_play_gives_the_published_results(positions):
    def winner(match):
        if match.over:
            return match.winner
        result = next(hint.result for hint in hints(match) if hint.best)
        return {"win": match.turn, "loss": match.turn.opponent, "draw": None}[result]

    assert Counter(map(winner, positions)) == {Mark.X: 2936, Mark.O: 1474, None: 1068}


def test_every_hint_agrees_with_plain_minimax(positions):
    for match in (match for match in positions if not match.over):
        sign = 1 if match.turn is Mark.X else -1
        values = {cell: sign * minimax(match.play(cell)) for cell in match.free}
        expected = tuple(
            Hint(cell, "win" if v > 0 else "loss" if v < 0 else "draw", v == max(values.values()))
            for cell, v in values.items()
        )
        assert hints(match) == hints(Match(Mark.O, match.moves)) == expected


def test_a_finished_match_has_no_hints():
    with pytest.raises(MatchOverError):
        hints(match_of(X_WINS))


def possible_winners(level, computer, first):
    """Over every reply by the person and every choice by the computer."""

    known = {}

    def winners(match):
        if match.over:
            return {match.winner}
        if match.board not in known:
            cells = moves_at_level(match, level) if match.turn is computer else match.free
            known[match.board] = set().union(*(winners(match.play(cell)) for cell in cells))
        return known[match.board]

    return winners(Match(first))


@pytest.mark.parametrize("first", Mark)
@pytest.mark.parametrize("computer", Mark)
def test_perfect_never_loses_and_medium_can(computer, first):
    assert possible_winners(Level.PERFECT, computer, first) == {computer, None}
    assert computer.opponent in possible_winners(Level.MEDIUM, computer, first)


def test_medium_takes_a_win_or_else_blocks(positions):
    for match in (match for match in positions if not match.over):
        wins = [cell for cell in match.free if match.play(cell).winner]
        threats = {
            cell
            for elsewhere in match.free
            for cell in match.play(elsewhere).free
            if match.play(elsewhere).play(cell).winner
        }
        assert list(moves_at_level(match, Level.MEDIUM)) == (
            wins or sorted(threats) or [*match.free]
        )


def test_easy_may_play_any_free_cell():
    assert moves_at_level(match_of("1425"), Level.EASY) == (3, 6, 7, 8, 9)


def test_a_mistake_is_a_move_that_worsens_the_result(positions):
    names = {1: "win", 0: "draw", -1: "loss"}
    for match in positions[::7]:
        for cell in match.free:
            sign = 1 if match.turn is Mark.X else -1
            values = [sign * minimax(position) for position in (match, match.play(cell))]
            before, after = (names[(value > 0) - (value < 0)] for value in values)
            found = [mistake[:4] for mistake in mistakes(match.play(cell)) if mistake.cell == cell]
            assert found == [(match.turn, cell, before, after)] * (before != after)
