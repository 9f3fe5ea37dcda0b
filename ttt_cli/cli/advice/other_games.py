"""The line that leads someone back to a game that they already have."""

import os

from ttt_cli.cli.session import Session
from ttt_cli.storage.conflicts import original_name
from ttt_cli.storage.directory import game_names
from ttt_cli.storage.errors import StorageError
from ttt_cli.storage.locations import SUFFIX, game_path

_MOST_NAMES = 4


def point_at_other_games(session: Session) -> str:
    """One line that names them, or nothing if there are none or the directory cannot be read."""
    try:
        names = _last_changed_first(session)
    except (StorageError, OSError):
        return ""
    if not names:
        return ""
    few = ", ".join(names[:_MOST_NAMES]) + (", ..." if len(names) > _MOST_NAMES else "")
    return f"To go on with another game ({few}), use --game NAME. See them all: ttt list"


def _last_changed_first(session: Session) -> list[str]:
    changed_at = {}
    for name in game_names(session.games_directory):
        path = game_path(session.games_directory, name)
        is_another = path != session.file.path and not original_name(name + SUFFIX)
        if is_another and os.path.isfile(path) and os.path.getsize(path):
            changed_at[name] = os.path.getmtime(path)
    return sorted(changed_at, key=lambda name: -changed_at[name])
