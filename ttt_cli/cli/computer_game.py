"""Which game `play --computer` opens."""

import os

from ttt_cli.cli.output.streams import say
from ttt_cli.cli.session import Session
from ttt_cli.rules import Mark
from ttt_cli.rules.actions import Change
from ttt_cli.rules.game import Game
from ttt_cli.rules.series import Setup, WouldDiscardError, own_name, start
from ttt_cli.storage.codec import Saved
from ttt_cli.storage.errors import StorageError
from ttt_cli.storage.locations import game_beside, game_names_from


def open_computer_game(session: Session, setup: Setup, *, at_terminal: bool) -> Saved:
    # A script, or someone who has chosen a game, is never led into another.
    if session.chosen_game or not at_terminal:
        return _resume_or_start(session, setup)

    # First the default game, if it already has this computer.
    default = session.file.load_if_any()
    if default and _has_computer(default.game, setup):
        return _resume_or_start(session, setup)

    # Then the separate game for these options, if it exists and has this computer.
    kept = "Your other game is kept. " if default else ""
    for seat in _possible_seats(setup, default):
        seated = setup._replace(computer=seat)
        if _can_resume_separate_game(session, seated):
            return _open_separate_game(session, seated, f"{kept}Resuming the separate game")

    # Else a new match in the default game or, where that would discard something, beside it.
    try:
        return _resume_or_start(session, setup)
    except WouldDiscardError as error:
        seated = setup._replace(computer=error.refused_game.computer)
    return _open_separate_game(session, seated, f"{kept}This one is separate")


def separate_game_name(session: Session, setup: Setup) -> str:
    """The same options lead to the same name every day. Saved games rely on it not changing."""
    seat = "x" if setup.computer is Mark.X else None
    names = game_names_from(own_name(session.who), "computer", seat, setup.level)
    current = session.file.path
    return next(name for name in names if game_beside(current, name) != current)


def _has_computer(game: Game, setup: Setup) -> bool:
    if not (seat := game.computer):
        return False
    return setup.computer in (None, seat) and setup.level in (None, game.player(seat).level)


def _possible_seats(setup: Setup, default: Saved | None) -> list[Mark]:
    """--level alone fits either seat, so try first the one that the default game would give it."""
    if setup.computer:
        return [setup.computer]
    if default and default.game.computer is Mark.X:
        return [Mark.X, Mark.O]
    return [Mark.O, Mark.X]


def _can_resume_separate_game(session: Session, setup: Setup) -> bool:
    file = session.file_named(separate_game_name(session, setup))
    try:
        saved = file.load_if_any()
    except StorageError:
        # It may be the one, and opening it will say what is wrong.
        return os.path.lexists(file.path)
    if not saved or not _has_computer(saved.game, setup):
        return False
    # A name with a space is left out of the game's, so this could be someone else's game.
    return not session.who or saved.game.mark_of(session.who) is not None


def _open_separate_game(session: Session, setup: Setup, announcement: str) -> Saved:
    name = separate_game_name(session, setup)
    session.switch_to(name)
    saved = _resume_or_start(session, setup)
    say(f"{announcement}: --game {name}")
    return saved


def _resume_or_start(session: Session, setup: Setup) -> Saved:
    def resume_or_start(game: Game | None) -> Change:
        if game and _has_computer(game, setup):
            return Change(game)
        change = start(game, setup, session.who, session.choose)
        change.game.require_person(session.who)
        return change

    _, saved = session.file.start(resume_or_start)
    return saved
