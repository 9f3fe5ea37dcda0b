"""What a player can do in a match. Each action returns a Change or raises a RulesError.

`who` is the name or mark of the player acting, or None when anyone may act.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from ttt_cli.rules.errors import NothingToUndoError, NotYourTurnError
from ttt_cli.rules.game import Entry, Game, Level
from ttt_cli.rules.match import Match
from ttt_cli.rules.solver import moves_at_level

# The source of chance: it picks one of the cells, in this game.
Choose = Callable[[Game, Sequence[int]], int]


class Change(NamedTuple):
    """What an action leads to: the next game, and perhaps an entry for the log."""

    game: Game
    entry: Entry | None = None


def move(game: Game, cell: int | Literal["best"], who: str | None, choose: Choose) -> Change:
    """Mark `cell`, or one of the best cells, and let the computer answer."""
    _require_own_turn(game, who)
    if cell == "best":
        cell = choose(game, moves_at_level(game.match, Level.PERFECT))
    return Change(let_computer_move(game._replace(match=game.match.play(cell)), choose))


def resign(game: Game, who: str | None) -> Change:
    _require_own_turn(game, who)
    return Change(game._replace(resigned=True))


def undo(game: Game, who: str | None) -> Change:
    """Take back the last turn that a person took, with the computer's answer to it."""
    mark = game.require_person(who)
    if not game.person_has_played:
        raise NothingToUndoError("There is no move to take back in this match.")
    match = game.match if game.resigned else _without_last_move(game.match)
    if match.turn is game.computer:
        match = _without_last_move(match)
    if mark and match.turn is not mark:
        mover = game.label(mark.opponent)
        raise NothingToUndoError(f"The last move was made by {mover}, who alone can undo it.")
    return Change(game._replace(match=match, resigned=False))


def _require_own_turn(game: Game, who: str | None) -> None:
    mark, turn = game.require_person(who), game.require_turn()
    if mark and mark is not turn:
        problem = f"It is the turn of {game.label(turn)}, not {game.label(mark)}."
        raise NotYourTurnError(problem, *game.match.moves[-1:])


def let_computer_move(game: Game, choose: Choose) -> Game:
    if game.turn and (level := game.player(game.turn).level):
        cell = choose(game, moves_at_level(game.match, level))
        return game._replace(match=game.match.play(cell))
    return game


def _without_last_move(match: Match) -> Match:
    return Match(match.first, match.moves[:-1])
