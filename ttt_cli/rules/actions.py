"""What can be done to a game. Each action returns the next game or raises a RulesError.

`who` is the name or mark of the player acting, or None when anyone may act.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from ttt_cli.rules.errors import (
    MatchOverError,
    NoComputerError,
    NothingToUndoError,
    NotYourTurnError,
    WouldDiscardError,
)
from ttt_cli.rules.game import Game, Level, Player
from ttt_cli.rules.match import Mark, Match
from ttt_cli.rules.names import check_pair, is_mark, parse_name
from ttt_cli.rules.solver import best_moves, moves_at_level

# The source of chance, such as `random.choice`.
Choose = Callable[[Sequence[int]], int]

DEFAULT_NAMES = ("Player 1", "Player 2")


class Setup(NamedTuple):
    """What was asked of a new match. None leaves the choice to the rules."""

    x: str | None = None
    o: str | None = None
    first: Mark | None = None
    computer: Mark | None = None
    level: Level | None = None
    force: bool = False


def start(game: Game | None, setup: Setup, who: str | None, choose: Choose) -> Game:
    """Start a match: a rematch, unless the setup seats someone or there is no game yet."""
    if game and setup.x is None and setup.o is None and setup.computer is None:
        game.require_player(who)
        fresh = _rematch(game, setup)
    else:
        fresh = _seat_players(setup, who)
    if setup.level and not fresh.computer:
        raise NoComputerError("A level is for the computer, and it is not playing.")
    if game:
        kept_wins = game.wins_by_name(fresh.x.name, fresh.o.name)
        if not setup.force:
            _refuse_to_discard(game, setup, keeps_score=kept_wins is not None)
        if kept_wins:
            fresh = fresh.with_past_score(*kept_wins, game.draws)
    return _open_match(fresh, game, choose)


def move(game: Game, cell: int | Literal["best"], who: str | None, choose: Choose) -> Game:
    """Mark `cell`, or one of the best cells, and let the computer answer."""
    mark, turn = game.require_person(who), game.match.turn
    if turn is None:
        raise MatchOverError("The match is over.")
    if mark and mark is not turn:
        raise NotYourTurnError(f"It is the turn of {game.label(turn)}, not {game.label(mark)}.")
    if cell == "best":
        cell = choose(best_moves(game.match))
    return _let_computer_move(game._replace(match=game.match.play(cell)), choose)


def undo(game: Game, who: str | None) -> Game:
    """Take back the last move that a person made, with the computer's answer to it."""
    mark = game.require_person(who)
    if not game.person_has_moved:
        raise NothingToUndoError("There is no move to take back in this match.")
    match = _without_last_move(game.match)
    if match.turn is game.computer:
        match = _without_last_move(match)
    if mark and match.turn is not mark:
        mover = game.label(mark.opponent)
        raise NothingToUndoError(f"The last move was made by {mover}, who alone can undo it.")
    return game._replace(match=match)


def reset(game: Game, who: str | None, choose: Choose, *, board: bool, score: bool) -> Game:
    """Clear the board, the score or both. A finished match goes with the score."""
    game.require_player(who)
    past = (0, 0, 0) if score else (game.wins(Mark.X), game.wins(Mark.O), game.draws)
    cleared = game.with_past_score(*past)
    if board or game.match.over:
        return _open_match(cleared.with_empty_board(), game, choose)
    return cleared


def _open_match(fresh: Game, previous: Game | None, choose: Choose) -> Game:
    """Begin on an empty board. Asking twice does not make the computer open differently."""
    if previous and not previous.person_has_moved and fresh == previous.with_empty_board():
        return previous
    return _let_computer_move(fresh, choose)


def _let_computer_move(game: Game, choose: Choose) -> Game:
    turn = game.match.turn
    if turn and (level := game.player(turn).level):
        return game._replace(match=game.match.play(choose(moves_at_level(game.match, level))))
    return game


def _without_last_move(match: Match) -> Match:
    return Match(match.first, match.moves[:-1])


def _seat_players(setup: Setup, who: str | None) -> Game:
    first = setup.first or Mark.X
    names = dict(zip((first, first.opponent), DEFAULT_NAMES, strict=True))
    levels = {}
    if setup.computer:
        names[setup.computer] = "Computer"
        levels[setup.computer] = setup.level or Level.PERFECT
        if who and not is_mark(who):
            names[setup.computer.opponent] = who
    x, o = (
        Player(parse_name(names[mark] if given is None else given), level=levels.get(mark))
        for mark, given in ((Mark.X, setup.x), (Mark.O, setup.o))
    )
    check_pair(x.name, o.name)
    return Game(x, o, 0, Match(first))


def _rematch(game: Game, setup: Setup) -> Game:
    x, o = (
        player._replace(level=setup.level) if player.level and setup.level else player
        for player in (game.x, game.o)
    )
    return game._replace(x=x, o=o, match=Match(setup.first or game.match.first))


def _refuse_to_discard(game: Game, setup: Setup, keeps_score: bool) -> None:
    at_stake = []
    if game.person_has_moved and not game.match.over:
        at_stake.append(f"the unfinished match between {game.players_in_words}")
    if not keeps_score and (game.draws or any(map(game.wins, Mark))):
        at_stake.append(f"the score ({game.score_in_words})")
    if at_stake:
        message = f"A new match would throw away {', and '.join(at_stake)}."
        raise WouldDiscardError(message, setup._asdict())
