"""What can be done to a game. Each action returns a Change or raises a RulesError.

`who` is the name or mark of the player acting, or None when anyone may act.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from ttt_cli.rules.errors import (
    NoComputerError,
    NothingToUndoError,
    NotYourTurnError,
    RulesError,
)
from ttt_cli.rules.game import NO_SCORE, Change, Entry, Game, Level, Player, Score
from ttt_cli.rules.match import Mark, Match
from ttt_cli.rules.names import check_pair, is_mark, parse_name
from ttt_cli.rules.solver import moves_at_level

DEFAULT_NAMES = ("Player 1", "Player 2")
COMPUTERS_NAME = "Computer"

# The source of chance: it picks one of the cells, in this game.
Choose = Callable[[Game, Sequence[int]], int]


class Setup(NamedTuple):
    """What was asked of a new match. None leaves the choice to the rules."""

    x: str | None = None
    o: str | None = None
    first: Mark | None = None
    computer: Mark | None = None
    level: Level | None = None
    alternate: bool | None = None
    force: bool = False


class WouldDiscardError(RulesError):
    """A new match would throw away an unfinished one, or another pair's score."""

    def __init__(self, message: str, setup: Setup, wanted: Game) -> None:
        super().__init__(message)
        self.setup = setup
        self.wanted = wanted


def move(game: Game, cell: int | Literal["best"], who: str | None, choose: Choose) -> Change:
    """Mark `cell`, or one of the best cells, and let the computer answer."""
    _require_own_turn(game, who)
    if cell == "best":
        cell = choose(game, moves_at_level(game.match, Level.PERFECT))
    return Change(_let_computer_move(game._replace(match=game.match.play(cell)), choose))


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


def start(game: Game | None, setup: Setup, who: str | None, choose: Choose) -> Change:
    """Start a match: a rematch, unless the setup seats someone or there is no game yet."""
    if game and setup.x is None and setup.o is None and setup.computer is None:
        game.require_player(who)
        fresh = _rematch(game, setup)
    else:
        fresh = _seat_players(setup, who)
    if setup.level and not fresh.computer:
        raise NoComputerError("A level is for the computer, and it is not playing.")
    if not game:
        return Change(_let_computer_move(fresh, choose))
    kept_score = game.score_as_seated_in(fresh)
    if not setup.force and (at_stake := _at_stake(game, kept_score)):
        raise WouldDiscardError(f"A new match would throw away {at_stake}.", setup, fresh)
    return _replace_match(game, fresh, kept_score, choose)


def reset(game: Game, who: str | None, choose: Choose, *, board: bool, score: bool) -> Change:
    """Clear the board, the score or both. A finished match goes with the score."""
    game.require_player(who)
    if board or game.over:
        return _replace_match(game, _rematch(game, Setup()), None if score else game.score, choose)
    return Change(game._replace(past_score=NO_SCORE), _entry_for_cleared_score(game))


def _replace_match(game: Game, fresh: Game, kept_score: Score | None, choose: Choose) -> Change:
    """The one place where a match leaves the board, to be counted and recorded."""
    fresh = fresh._replace(past_score=NO_SCORE if kept_score is None else kept_score)
    entry = _entry_for_cleared_score(game) if kept_score is None else None
    if game.person_has_played:
        entry = Entry(game, score_cleared=entry is not None)
    elif fresh == game.with_empty_board():
        return Change(game)  # Asking twice does not make the computer open differently.
    return Change(_let_computer_move(fresh, choose), entry)


def _entry_for_cleared_score(game: Game) -> Entry | None:
    return Entry(game.with_empty_board(), score_cleared=True) if any(game.score) else None


def _seat_players(setup: Setup, who: str | None) -> Game:
    first = setup.first or Mark.X
    names = dict(zip((first, first.opponent), DEFAULT_NAMES, strict=True))
    levels = {}
    if setup.computer:
        names[setup.computer] = COMPUTERS_NAME
        levels[setup.computer] = setup.level or Level.PERFECT
        if who and not is_mark(who):
            names[setup.computer.opponent] = who
    x, o = (
        Player(parse_name(names[mark] if given is None else given), levels.get(mark))
        for mark, given in ((Mark.X, setup.x), (Mark.O, setup.o))
    )
    check_pair(x.name, o.name)
    return Game(x, o, Match(first), alternate=bool(setup.alternate))


def _rematch(game: Game, setup: Setup) -> Game:
    x, o = (
        player._replace(level=setup.level) if player.level and setup.level else player
        for player in (game.x, game.o)
    )
    alternate = game.alternate if setup.alternate is None else setup.alternate
    first = game.match.first.opponent if alternate and game.over else game.match.first
    return Game(x, o, Match(setup.first or first), alternate=alternate)


def _at_stake(game: Game, kept_score: Score | None) -> str:
    at_stake = []
    if game.person_has_played and not game.over:
        at_stake.append(f"the unfinished match between {game.players_in_words}")
    if kept_score is None and any(game.score):
        at_stake.append(f"the score ({game.score_in_words})")
    return ", and ".join(at_stake)


def _require_own_turn(game: Game, who: str | None) -> None:
    mark, turn = game.require_person(who), game.require_turn()
    if mark and mark is not turn:
        raise NotYourTurnError(f"It is the turn of {game.label(turn)}, not {game.label(mark)}.")


def _let_computer_move(game: Game, choose: Choose) -> Game:
    if game.turn and (level := game.player(game.turn).level):
        cell = choose(game, moves_at_level(game.match, level))
        return game._replace(match=game.match.play(cell))
    return game


def _without_last_move(match: Match) -> Match:
    return Match(match.first, match.moves[:-1])
