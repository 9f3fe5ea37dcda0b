"""Which game `play --computer` and `play --level` open."""

from contextlib import suppress

from ttt_cli.cli.computer_game.names import separate_name
from ttt_cli.cli.computer_game.search import find_your_game
from ttt_cli.cli.output.streams import say
from ttt_cli.cli.session import Session
from ttt_cli.rules.actions import Change
from ttt_cli.rules.game import Game
from ttt_cli.rules.series import Setup, WouldDiscardError, is_yours, own_name, resume, start
from ttt_cli.storage.codec import Saved
from ttt_cli.storage.locations import DEFAULT_GAME, free_game_name

_KEPT = "Your other game is kept. "


def open_computer_game(
    session: Session, setup: Setup, *, at_terminal: bool
) -> tuple[Game | None, Saved]:
    """Return the game as it was, if there was one, and what is saved now."""
    # A script, or someone who has chosen a game, is never led into another.
    if session.chosen_game or not at_terminal:
        return session.file.start(lambda game: _resume_or_start(game, setup, session))

    # If the default game cannot be read, this raises for exit 4. It may be yours, and the search
    # would pass over it.
    default_game = session.file.load_if_any()

    # 1. Your game against the computer: the default one, or a separate one.
    name = find_your_game(session, setup)
    if name == DEFAULT_GAME:
        return _open(session, setup)
    if name:
        kept = _KEPT if default_game else ""
        return _open_separate(session, setup, name, f"{kept}Resuming the separate game")

    # 2. Else a new match in the default game.
    try:
        return _open(session, setup)
    except WouldDiscardError as refusal:
        setup = refusal.setup  # It has a side for the computer, even after --level alone.

    # 3. Or, if that would discard something, a new separate game.
    while True:
        name = free_game_name(session.file.path, separate_name(session.who))
        with suppress(WouldDiscardError):  # Someone else has just taken that name.
            return _open_separate(session, setup, name, f"{_KEPT}This one is separate")


def _open(session: Session, setup: Setup) -> tuple[Game | None, Saved]:
    return session.file.start(lambda game: _start_keeping_names(game, setup, session))


def _open_separate(
    session: Session, setup: Setup, name: str, announcement: str
) -> tuple[Game | None, Saved]:
    session.switch_to(name)
    opened = _open(session, setup)
    say(f"{announcement}: --game {name}")
    return opened


def _resume_or_start(game: Game | None, setup: Setup, session: Session) -> Change:
    resumed = game and resume(game, setup, session.who)
    change = resumed or start(game, setup, session.who, session.choose)
    change.game.require_person(session.who)
    return change


def _start_keeping_names(game: Game | None, setup: Setup, session: Session) -> Change:
    """Resume your game or start a match, but refuse to unseat anyone who has a name.

    It runs under the lock, so it also sees a game that someone has begun since the search.
    """
    if not game or is_yours(game, session.who):
        return _resume_or_start(game, setup, session)
    # With --level alone, its computer stays seated.
    setup = setup._replace(computer=setup.computer or game.computer)
    change = start(game, setup, session.who, session.choose)
    change.game.require_person(session.who)
    for name in (game.x.name, game.o.name):
        if own_name(name) and not change.game.mark_of(name):
            raise WouldDiscardError(f"A new match would unseat {name}.", game, setup, change.game)
    return change
