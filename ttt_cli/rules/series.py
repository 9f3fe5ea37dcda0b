"""The actions around the matches: starting one, resetting, and correcting names or the score."""

from typing import NamedTuple

from ttt_cli.rules.actions import Change, Choose, let_computer_move
from ttt_cli.rules.errors import BadNameError, BadScoreError, NoComputerError, RulesError
from ttt_cli.rules.game import MAX_COUNT, NO_SCORE, Entry, Game, Level, Player, Score, Side
from ttt_cli.rules.match import Mark, Match
from ttt_cli.rules.names import check_pair, is_mark, parse_name, same_name

DEFAULT_NAMES = ("Player 1", "Player 2")
COMPUTERS_NAME = "Computer"


class Setup(NamedTuple):
    """What was asked of a new match. None leaves the choice to the rules."""

    x: str | None = None
    o: str | None = None
    first: Mark | None = None
    computer: Side = None
    level: Level | None = None
    alternate: bool | None = None
    force: bool = False

    @property
    def computers_seat(self) -> Mark | None:
        """Where the computer sits, unless this is a rematch."""
        return Mark.O if self.computer is True else self.computer

    def is_met_by(self, game: Game) -> bool:
        """Whether the computer already plays, on the side and at the level asked for."""
        if not game.computer:
            return False
        return self.computer in (None, True, game.computer) and self.level in (None, game.level)

    @staticmethod
    def of(game: Game) -> "Setup":
        """What would start this game afresh."""
        first = Mark.O if game.match.first is Mark.O else None
        alternate = game.alternate or None
        return Setup(game.x.name, game.o.name, first, game.computer, game.level, alternate)


class WouldDiscardError(RulesError):
    """A new match would throw away an unfinished one, or another pair's score."""

    def __init__(self, message: str, game: Game, setup: Setup, refused_game: Game) -> None:
        super().__init__(message)
        self.game = game
        self.setup = setup
        self.refused_game = refused_game


class SeatedNameError(BadNameError):
    """The name is the other player's, so giving it to this seat would give away their wins."""

    def __init__(self, message: str, game: Game) -> None:
        super().__init__(message)
        self.game = game


def start(game: Game | None, setup: Setup, who: str | None, choose: Choose) -> Change:
    """Start a match: a rematch, unless the setup seats someone or there is no game yet."""
    has_no_names = setup.x is None and setup.o is None
    if game and has_no_names and (not setup.computer or is_yours(game, who)):
        game.require_player(who)
        fresh = _rematch(game, setup)
    else:
        fresh = _seat_players(setup, who)
    if setup.level and not fresh.computer:
        raise NoComputerError("A level is for the computer, and it is not playing.")
    if not game:
        return Change(let_computer_move(fresh, choose))
    kept_score = game.score_as_seated_in(fresh)
    if not setup.force and (at_stake := _at_stake(game, kept_score)):
        raise WouldDiscardError(f"A new match would throw away {at_stake}.", game, setup, fresh)
    return _replace_match(game, fresh, kept_score, choose)


def resume(game: Game, setup: Setup, who: str | None) -> Change | None:
    """Go on with the match against the computer, unless what was asked needs a new one."""
    if not is_yours(game, who):  # For anyone else, a bare --computer is O.
        setup = setup._replace(computer=setup.computers_seat)
    elif setup.level and game.in_mid_match:
        game = game.with_level(setup.level)
    return Change(game) if setup.is_met_by(game) else None


def reset(game: Game, who: str | None, choose: Choose, *, board: bool, score: bool) -> Change:
    """Clear the board, the score or both. A finished match goes with the score."""
    game.require_player(who)
    if board or game.over:
        return _replace_match(game, _rematch(game, Setup()), None if score else game.score, choose)
    entry = _entry_for_score(game) if any(game.score) else None
    return Change(game._replace(past_score=NO_SCORE), entry)


def correct(
    game: Game, x: str | None, o: str | None, score: Score | None, who: str | None
) -> Change:
    """Correct the names or the score, and let the match go on. A replaced score is logged."""
    corrected = game._replace(x=_renamed(game, Mark.X, x), o=_renamed(game, Mark.O, o))
    check_pair(corrected.x.name, corrected.o.name)
    if not corrected.mark_of(who):
        game.require_player(who)
    if score is None or score == game.score:
        return Change(corrected)
    if not all(0 <= count <= MAX_COUNT for count in score):
        raise BadScoreError(f"Each count must be from 0 to {MAX_COUNT:,}.")
    if min(past_score := game.without_point(score)) < 0:
        point = f"the win of {game.label(game.winner)}" if game.winner else "the draw"
        raise BadScoreError(f"That score leaves out {point}, which is still on the board.")
    return Change(corrected._replace(past_score=past_score), _entry_for_score(game))


def own_name(who: str | None) -> str | None:
    """The name in --as, unless it is a mark or a default name."""
    if who and not is_mark(who) and not any(same_name(who, name) for name in DEFAULT_NAMES):
        return who
    return None


def is_yours(game: Game, who: str | None) -> bool:
    """Whether the computer plays the person named in --as. With no name given, anyone counts."""
    if not game.computer:
        return False
    return not who or is_mark(who) or game.mark_of(who) is game.computer.opponent


def _renamed(game: Game, mark: Mark, given: str | None) -> Player:
    if given is None or given == game.player(mark).name:
        return game.player(mark)
    if same_name(name := parse_name(given), game.player(mark.opponent).name):
        raise SeatedNameError(f"{name} already plays {mark.opponent}.", game)
    return game.player(mark)._replace(name=name)


def _replace_match(game: Game, fresh: Game, kept_score: Score | None, choose: Choose) -> Change:
    """The one place where a match leaves the board, to be counted and logged."""
    fresh = fresh._replace(past_score=NO_SCORE if kept_score is None else kept_score)
    score_replaced = kept_score is None and any(game.score)
    entry = None
    if game.person_has_played:
        entry = Entry(game, score_replaced)
    elif fresh == game.with_empty_board():
        return Change(game)  # Asking twice does not make the computer open differently.
    elif score_replaced:
        entry = _entry_for_score(game)
    return Change(let_computer_move(fresh, choose), entry)


def _entry_for_score(game: Game) -> Entry:
    return Entry(game.with_empty_board()._replace(past_score=game.score), score_replaced=True)


def _seat_players(setup: Setup, who: str | None) -> Game:
    first = setup.first or Mark.X
    names = dict(zip((first, first.opponent), DEFAULT_NAMES, strict=True))
    levels = {}
    if seat := setup.computers_seat:
        names[seat] = COMPUTERS_NAME
        levels[seat] = setup.level or Level.PERFECT
        if who and not is_mark(who):
            names[seat.opponent] = who
    for mark, given in ((Mark.X, setup.x), (Mark.O, setup.o)):
        names[mark] = parse_name(names[mark] if given is None else given)
    x, o = (Player(names[mark], levels.get(mark)) for mark in Mark)
    check_pair(x.name, o.name)
    return Game(x, o, Match(first), alternate=bool(setup.alternate))


def _rematch(game: Game, setup: Setup) -> Game:
    if setup.level:
        game = game.with_level(setup.level)
    alternate = game.alternate if setup.alternate is None else setup.alternate
    first = game.match.first.opponent if alternate and game.over else game.match.first
    x, o = game.x, game.o
    if isinstance(setup.computer, Mark) and setup.computer is not game.computer:
        x, o, first = o, x, Mark.X
        check_pair(x.name, o.name)
    return Game(x, o, Match(setup.first or first), alternate=alternate)


def _at_stake(game: Game, kept_score: Score | None) -> str:
    at_stake = []
    if game.in_mid_match:
        at_stake.append(f"the unfinished match between {game.players_in_words}")
    if kept_score is None and any(game.score):
        at_stake.append(f"the score ({game.score_in_words})")
    return ", and ".join(at_stake)
