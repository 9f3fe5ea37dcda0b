"""Which game `play --computer` and `play --level` open."""

import os
from contextlib import suppress
from unicodedata import normalize

from ttt_cli.cli.output.streams import say
from ttt_cli.cli.session import Session
from ttt_cli.rules.actions import Change
from ttt_cli.rules.game import Game
from ttt_cli.rules.series import Setup, WouldDiscardError, is_yours, own_name, resume, start
from ttt_cli.storage.codec import Saved
from ttt_cli.storage.directory import last_changed_first
from ttt_cli.storage.errors import NotAGameError, StorageError
from ttt_cli.storage.locations import DEFAULT_GAME, free_game_name, game_beside, is_game_name


def open_computer_game(session: Session, setup: Setup, *, at_terminal: bool) -> tuple[Saved, bool]:
    """Return the game, and whether it was resumed."""
    # A script, or someone who has chosen a game, is never led into another.
    if session.chosen_game or not at_terminal:
        return _resume_or_start(session, setup)
    default = session.file.load_if_any()
    kept = "Your other game is kept. " if default else ""

    # 1. Your game against the computer: the default one, or a separate one.
    if name := find_your_game(session, setup):
        return _open(session, setup, name, f"{kept}Resuming the separate game")

    # 2. Else a new match in the default game. With --level alone, its computer stays seated.
    if not default:
        return _resume_or_start(session, setup)
    setup = setup._replace(computer=setup.computer or default.game.computer)
    with suppress(WouldDiscardError):
        _, saved = session.file.update(lambda game: _start_keeping_names(game, setup, session))
        return saved, False

    # 3. Or, if that would discard something, a new separate game.
    name = free_game_name(session.file.path, separate_name(session))
    return _open(session, setup, name, f"{kept}This one is separate")


def find_your_game(session: Session, setup: Setup, other_than: str = "") -> str | None:
    """Name your game: one that has what was asked, else the default, else the last changed."""
    yours, unreadable = [], []
    for name in [DEFAULT_GAME, *_separate_games(session)]:
        path = game_beside(session.file.path, name)
        try:
            saved = None if path == other_than else session.file_at(path).load_if_any()
            if saved and is_yours(game := saved.game, session.who):
                if setup.is_met_by(game) and game.mark_of(session.who) is not game.computer:
                    return name
                yours.append(name)
        except StorageError as error:
            may_be_a_game = os.path.lexists(path) and not isinstance(error, NotAGameError)
            if may_be_a_game and name.startswith(separate_name(session)):
                unreadable.append(name)  # It may be yours, and opening it will say what is wrong.
    return next(iter(yours + unreadable), None)


def separate_name(session: Session) -> str:
    who = own_name(session.who) or ""
    return normalize("NFC", f"{who.lower()}-computer") if is_game_name(who) else "computer"


def _separate_games(session: Session) -> list[str]:
    """Those called `computer` or, for Ann, `ann-computer`, alone or before a `-`."""
    prefixes = "computer-", f"{separate_name(session)}-"
    names = last_changed_first(os.path.dirname(session.file.path))
    found = [name for name in names if normalize("NFC", f"{name}-").startswith(prefixes)]
    return found or [separate_name(session)]  # A broken link, for one, is not listed.


def _open(session: Session, setup: Setup, name: str, announcement: str) -> tuple[Saved, bool]:
    if name == DEFAULT_GAME:
        return _resume_or_start(session, setup)
    session.switch_to(name)
    opened = _resume_or_start(session, setup)
    say(f"{announcement}: --game {name}")
    return opened


def _resume_or_start(session: Session, setup: Setup) -> tuple[Saved, bool]:
    def resume_or_start(game: Game | None) -> Change:
        resumed = game and resume(game, setup, session.who)
        change = resumed or start(game, setup, session.who, session.choose)
        change.game.require_person(session.who)
        return change

    before, saved = session.file.start(resume_or_start)
    return saved, before == saved.game or saved.game.in_mid_match


def _start_keeping_names(game: Game, setup: Setup, session: Session) -> Change:
    change = start(game, setup, session.who, session.choose)
    change.game.require_person(session.who)
    for name in (game.x.name, game.o.name):
        if own_name(name) and not change.game.mark_of(name):
            raise WouldDiscardError(f"A new match would unseat {name}.", game, setup, change.game)
    return change
