import pickle
from collections import Counter

import pytest
from support import DRAW, O_WINS, X_WINS, every_position, match_of

from ttt_cli.rules import BadCellError, CellTakenError, Mark, Match, MatchOverError, RulesError

X, O = Mark.X, Mark.O


def test_the_tree_has_the_published_number_of_positions():
    positions = every_position()
    assert len(positions) == 5478
    assert Counter(match.winner for match in positions if match.over) == {X: 626, O: 316, None: 16}


def test_the_tree_has_the_published_number_of_games():
    known = {}

    def endings(match):
        if match.board not in known:
            below = (endings(match.play(cell)) for cell in match.free)
            known[match.board] = Counter([match.winner]) if match.over else sum(below, Counter())
        return known[match.board]

    assert endings(Match()) == {X: 131_184, O: 77_904, None: 46_080}
    assert endings(Match()).total() == 255_168


def test_a_match_derives_its_state_from_its_moves():
    match = Match("O", [5, 1])
    assert (match.first, match.moves, match.turn) == (O, (5, 1), O)
    assert match.board == (X, None, None, None, O, None, None, None, None)
    assert match.free == (2, 3, 4, 6, 7, 8, 9)
    assert (match.over, match.winner, match.line) == (False, None, ())


def test_each_mark_knows_its_opponent():
    assert (X.opponent, O.opponent) == (O, X)


def test_a_match_is_an_immutable_value():
    before = Match()
    after = before.play(5)
    assert before.moves == ()
    assert after == Match(X, [5]) == eval(repr(after)) == pickle.loads(pickle.dumps(after))
    assert len({after, Match(X, [5]), Match(O, [5])}) == 2
    assert after != (X, (5,))
    with pytest.raises(AttributeError):
        after.moves = ()


def test_a_win_on_the_ninth_move_is_a_win():
    match = match_of("123456879")
    assert (match.winner, match.line) == (X, (1, 5, 9))


def test_two_lines_at_once_are_both_reported():
    assert match_of("253648791").line == (1, 2, 3, 4, 7)


@pytest.mark.parametrize(("cells", "winner"), [(X_WINS, X), (O_WINS, O), (DRAW, None)])
def test_no_move_follows_the_end(cells, winner):
    match = match_of(cells)
    assert (match.over, match.winner, match.turn, match.free) == (True, winner, None, ())
    with pytest.raises(MatchOverError):
        match.play(8)


@pytest.mark.parametrize("cell", [0, 10, -1, True, 5.0, "5", None])
def test_only_one_to_nine_are_cells(cell):
    with pytest.raises(BadCellError):
        Match().play(cell)


def test_an_impossible_position_cannot_be_built():
    with pytest.raises(CellTakenError) as caught:
        Match(X, [5, 5])
    assert isinstance(caught.value, RulesError)
