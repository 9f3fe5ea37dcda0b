"""Which game `play --computer` and `play --level` open."""

import os
from collections.abc import Iterator
from unicodedata import normalize

from ttt_cli.cli.output.streams import say
from ttt_cli.cli.session import Session
from ttt_cli.rules.actions import Change
from ttt_cli.rules.game import Game
from ttt_cli.rules.series import Setup, WouldDiscardError, is_yours, own_name, resume, start
from ttt_cli.storage.codec import Saved
from ttt_cli.storage.directory import last_changed_first
from ttt_cli.storage.errors import NotAGameError, StorageError
from ttt_cli.storage.locations import DEFAULT_GAME, free_game_name, game_beside


def open_computer_game(session: Session, setup: Setup, *, at_terminal: bool) -> tuple[Saved, bool]:
    """Return the game, and whether it was resumed."""
    # A script, or someone who has chosen a game, is never led into another.
    if session.chosen_game or not at_terminal:
        return _resume_or_start(session, setup)
    default = session.file.load_if_any()
    kept = "Your other game is kept. " if default else ""

    # 1. Your game against the computer: the default one, or a separate one.
    name, announcement = find_your_game(session, setup), "Resuming the separate game"
    if name == DEFAULT_GAME:
        return _resume_or_start(session, setup)
    if not name:
        # 2. Else a new match in the default game. With --level alone, its computer stays seated.
        if default and not setup.computer:
            setup = setup._replace(computer=default.game.computer)
        try:
            _, saved = session.file.start(lambda game: _start_keeping_names(game, setup, session))
            return saved, False
        except WouldDiscardError:
            # 3. Or, if that would discard something, a new separate game.
            name, announcement = new_separate_name(session), "This one is separate"

    session.switch_to(name)
    opened = _resume_or_start(session, setup)
    say(f"{kept}{announcement}: --game {name}")
    return opened


def find_your_game(session: Session, setup: Setup, other_than: str = "") -> str | None:
    """Its name. Of several, the first that already has what was asked, or else the first."""
    yours, unreadable = [], []
    for name in _default_and_separate_names(session):
        path = game_beside(session.file.path, name)
        try:
            saved = None if path == other_than else session.file_at(path).load_if_any()
            if saved and is_yours(saved.game, session.who):
                if setup.is_met_by(saved.game):
                    return name
                yours.append(name)
        except StorageError as error:
            if name != DEFAULT_GAME and not isinstance(error, NotAGameError):
                unreadable.append(name)  # It may be yours, and opening it will say what is wrong.
    return next(iter(yours + unreadable), None)


def new_separate_name(session: Session) -> str:
    return free_game_name(session.file.path, own_name(session.who), "computer")


def _default_and_separate_names(session: Session) -> Iterator[str]:
    """Separate games are `computer` and, for Ann, `ann-computer`, alone or before a `-`."""
    yield DEFAULT_GAME
    prefixes = "computer-", normalize("NFC", f"{own_name(session.who) or ''}-computer-".lower())
    for name in last_changed_first(os.path.dirname(session.file.path)):
        if normalize("NFC", f"{name}-").startswith(prefixes):
            yield name


def _resume_or_start(session: Session, setup: Setup) -> tuple[Saved, bool]:
    def resume_or_start(game: Game | None) -> Change:
        resumed = game and resume(game, setup, session.who)
        change = resumed or start(game, setup, session.who, session.choose)
        change.game.require_person(session.who)
        return change

    before, saved = session.file.start(resume_or_start)
    return saved, before == saved.game or saved.game.in_mid_match


def _start_keeping_names(game: Game | None, setup: Setup, session: Session) -> Change:
    change = start(game, setup, session.who, session.choose)
    change.game.require_person(session.who)
    names = (game.x.name, game.o.name) if game else ()
    if game and any(own_name(name) and not change.game.mark_of(name) for name in names):
        raise WouldDiscardError("A new match would unseat someone.", game, setup, change.game)
    return change
