"""How to keep or drop the game that is in the way of a new match."""

from collections.abc import Iterator
from contextlib import suppress

from ttt_cli.cli.advice.guesses import nearest
from ttt_cli.cli.advice.other_games import point_at_others_unless_chosen
from ttt_cli.cli.advice.seating import suggest_playing_on, suggest_rename, unnamed_seat
from ttt_cli.cli.advice.suggestions import setup_options, suggest_change
from ttt_cli.cli.computer_game.names import separate_name
from ttt_cli.cli.computer_game.search import find_your_game
from ttt_cli.cli.session import Session
from ttt_cli.rules import Mark
from ttt_cli.rules.game import Game, Level
from ttt_cli.rules.names import loosely_folded
from ttt_cli.rules.series import Setup, WouldDiscardError, own_name
from ttt_cli.storage.errors import StorageError
from ttt_cli.storage.locations import free_game_name, game_beside


def advise_on_discarding(session: Session, error: WouldDiscardError) -> Iterator[str]:
    game, setup = error.game, error.setup
    if _can_play_on(session, error):
        yield f"To keep it, and play on: {suggest_playing_on(session, setup.level)}"
    if setup.computer:
        yield point_at_others_unless_chosen(session)
    yield _advise_on_renaming(session, error)
    separate = _your_other_game(session, setup) or _new_separate_game(session, error)
    yield f"To keep it, and play a separate game: {separate}"
    if not session.outsider(game):
        forced = setup_options(setup._replace(force=True))
        yield f"To throw it away: {suggest_change(session, 'new', *forced, as_player=True)}"


def _can_play_on(session: Session, error: WouldDiscardError) -> bool:
    """Whether you play the computer in this game, as you would have in the refused one."""
    game, refused = error.game, error.refused_game
    if not game.computer or not refused.computer:
        return False
    is_same_pair = game.score_as_seated_in(refused) is not None
    is_the_person = not session.who or game.mark_of(session.who) is game.computer.opponent
    return is_same_pair and is_the_person


def _advise_on_renaming(session: Session, error: WouldDiscardError) -> str:
    """A line for a player who may have meant only to correct a name, or nothing."""
    if not (renamed := _one_new_name(error)):
        return ""
    game, (mark, name) = error.game, renamed
    # An outsider whose name is close to a seat's is probably that player, mistyped.
    who, seated = session.outsider(game), game.player(mark).name
    if who and not nearest(loosely_folded(who), [loosely_folded(seated)]):
        return ""
    return f"To keep it, and only rename {game.label(mark)}: {suggest_rename(session, mark, name)}"


def _one_new_name(error: WouldDiscardError) -> tuple[Mark, str] | None:
    """If the refused `new` would have changed just one name: that seat, and the new name."""
    game, refused = error.game, error.refused_game
    typed = {Mark.X: error.setup.x, Mark.O: error.setup.o}
    names = {mark: refused.player(mark).name for mark in Mark if typed[mark]}
    new = [mark for mark, name in names.items() if name not in (game.x.name, game.o.name)]
    if len(new) != 1 or refused.computer is not game.computer:
        return None
    mark = new[0]
    is_swap = game.player(mark).name in names.values()
    seat = mark.opponent if is_swap else mark
    return seat, names[mark]


def _your_other_game(session: Session, setup: Setup) -> str:
    """The command to play the computer there, or nothing if you asked for or have no such game."""
    if not setup.computer or setup.x or setup.o:
        return ""
    with suppress(StorageError):
        if name := find_your_game(session, setup, other_than=session.file.path):
            beside = _beside(session, name)
            game = beside.file.load().game
            if game.in_mid_match and game.computer is not setup.computer:
                setup = setup._replace(computer=True)  # The other side would be refused there too.
            options = setup_options(Setup(computer=setup.computer, level=setup.level))
            return suggest_change(beside, "play", *options, as_player=bool(own_name(session.who)))
    return ""


def _new_separate_game(session: Session, error: WouldDiscardError) -> str:
    if session.command == "play":
        setup = _setup_for_play(session.who, error)
        beside = _beside(session, free_game_name(session.file.path, separate_name(session.who)))
        return suggest_change(beside, "play", *setup_options(setup), as_player=True)
    setup = _with_seat_for(own_name(session.who), error.refused_game)
    beside = _beside(session, free_game_name(session.file.path, setup.x, setup.o))
    return suggest_change(beside, "new", *setup_options(setup))


def _setup_for_play(who: str | None, error: WouldDiscardError) -> Setup:
    """What was asked of `play`, made to work in a game that has no settings yet."""
    setup, refused = error.setup, error.refused_game
    if refused.level is not Level.PERFECT:  # A new game is at perfect without being told.
        setup = setup._replace(level=refused.level)
    if refused.computer and refused.mark_of(who) is refused.computer:  # As in --computer --as o.
        setup = setup._replace(computer=refused.computer.opponent)
    return setup


def _with_seat_for(who: str | None, game: Game) -> Setup:
    """What would start this game, with `who` in a seat that has no name if they need one."""
    setup = Setup.of(game)
    if who and not game.mark_of(who) and (seat := unnamed_seat(game)):
        return setup._replace(x=who) if seat is Mark.X else setup._replace(o=who)
    return setup


def _beside(session: Session, name: str) -> Session:
    if session.file.named:
        return session.with_game("--game", name)
    return session.with_game("--file", game_beside(session.file.path, name))
