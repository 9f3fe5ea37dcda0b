"""What each move leads to under perfect play, and which moves the computer chooses among."""

from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

from ttt_cli.rules.errors import MatchOverError
from ttt_cli.rules.game import Level
from ttt_cli.rules.match import CELLS, LINES, Match

Cells = frozenset[int]
Result = Literal["win", "draw", "loss"]

_BOARD = frozenset(CELLS)


class Hint(NamedTuple):
    """A free cell, its result for the player to move, and whether no move is better."""

    cell: int
    result: Result
    best: bool


def hints(match: Match) -> tuple[Hint, ...]:
    """Return a hint for each free cell, ascending, or raise MatchOverError.

    The best moves are the quickest wins, else the draws, else the slowest losses.
    """
    if match.over:
        raise MatchOverError("The match is over.")
    mine, theirs = _sides(match.moves)
    values = {cell: _value_of_move(cell, mine, theirs) for cell in match.free}
    best = max(values.values())
    return tuple(Hint(cell, _result(value), value == best) for cell, value in values.items())


def moves_at_level(match: Match, level: Level) -> Sequence[int]:
    """The moves that a computer of this level chooses among."""
    if level is Level.PERFECT:
        return [hint.cell for hint in hints(match) if hint.best]
    if level is Level.MEDIUM:
        return _urgent_moves(match) or match.free
    return match.free


def _urgent_moves(match: Match) -> list[int]:
    """The cells that win at once, else those that stop the opponent from doing so."""
    mine, theirs = _sides(match.moves)
    return sorted(_completing(mine) - theirs or _completing(theirs) - mine)


def _sides(moves: Sequence[int]) -> tuple[Cells, Cells]:
    """The cells of the player to move, and the opponent's."""
    # Every other move, counting back from the last but one and from the last.
    return frozenset(moves[-2::-2]), frozenset(moves[::-2])


def _result(value: int) -> Result:
    if value == 0:
        return "draw"
    return "win" if value > 0 else "loss"


@cache
def _completing(held: Cells) -> Cells:
    """The cells, free or not, that would give `held` a line."""
    return frozenset(cell for line in LINES if len(line & held) == 2 for cell in line - held)


def _value_of_move(cell: int, mine: Cells, theirs: Cells) -> int:
    """Negamax: positive for a win, negative for a loss, further from zero if it is sooner."""
    if cell in _completing(mine):
        return len(_BOARD - mine - theirs)
    return -_value_of_position(theirs, mine | {cell})


@cache
def _value_of_position(mine: Cells, theirs: Cells) -> int:
    free = _BOARD - mine - theirs
    # No move beats a win at once or, failing that, a block, so the rest need no search.
    candidates = _completing(mine) & free or _completing(theirs) & free or free
    return max((_value_of_move(cell, mine, theirs) for cell in candidates), default=0)
