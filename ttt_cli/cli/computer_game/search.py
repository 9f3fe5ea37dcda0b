"""Find your game against the computer: the default one, or a separate one."""

import os
from functools import cached_property
from itertools import chain

from ttt_cli.cli.computer_game.names import is_named_for, is_searched, separate_name
from ttt_cli.cli.session import Session
from ttt_cli.rules.game import Game
from ttt_cli.rules.series import Setup, is_yours
from ttt_cli.storage.directory import last_changed_first
from ttt_cli.storage.errors import NotAGameError, StorageError
from ttt_cli.storage.locations import DEFAULT_GAME, game_beside


def find_your_game(session: Session, setup: Setup, other_than: str = "") -> str | None:
    """Name your game. Of several, one that has what you ask comes first.

    If none can be read, name one that may be yours: opening it will say what is wrong.
    """
    candidates = [_Candidate(session, name) for name in _names_in_order(session)]
    candidates = [candidate for candidate in candidates if candidate.path != other_than]
    best_first = chain(
        (candidate for candidate in candidates if candidate.is_yours_as_asked(setup)),
        (candidate for candidate in candidates if candidate.is_yours()),
        (candidate for candidate in candidates if candidate.is_unreadable_under_your_name()),
    )
    return next((candidate.name for candidate in best_first), None)


def _names_in_order(session: Session) -> list[str]:
    """The default game, and then the separate ones, the last changed first."""
    directory = os.path.dirname(session.file.path)
    separate = last_changed_first(directory, lambda name: is_searched(name, session.who))
    # A directory that cannot be listed may still hold the usual name.
    return [DEFAULT_GAME, *(separate or [separate_name(session.who)])]


class _Candidate:
    """A file that may hold your game."""

    def __init__(self, session: Session, name: str) -> None:
        self.name = name
        self.path = game_beside(session.file.path, name)
        self._file = session.file_at(self.path)
        self._who = session.who

    def is_yours(self) -> bool:
        return isinstance(self._found, Game) and is_yours(self._found, self._who)

    def is_yours_as_asked(self, setup: Setup) -> bool:
        """At that level and on that side, which a mark in --as asks for too."""
        game = self._found
        if not isinstance(game, Game) or not self.is_yours():
            return False
        return setup.is_met_by(game) and game.mark_of(self._who) is not game.computer

    def is_unreadable_under_your_name(self) -> bool:
        """Under another name it may be someone else's, and must not lock you out."""
        if not isinstance(self._found, StorageError) or isinstance(self._found, NotAGameError):
            return False
        return is_named_for(self.name, self._who) and os.path.lexists(self.path)

    @cached_property
    def _found(self) -> Game | StorageError | None:
        """Read only if it matters, since a locked or damaged file takes seconds."""
        try:
            saved = self._file.load_if_any()
        except StorageError as error:
            return error
        return saved.game if saved else None
