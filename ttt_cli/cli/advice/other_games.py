"""The line that leads someone back to a game that they already have."""

import os

from ttt_cli.cli.output.quoting import printable
from ttt_cli.cli.session import Session
from ttt_cli.storage.conflicts import original_name
from ttt_cli.storage.directory import game_names
from ttt_cli.storage.errors import StorageError
from ttt_cli.storage.locations import SUFFIX, game_path

_ROOM_FOR_NAMES = 40


def point_at_other_games(session: Session) -> str:
    """One line that names them, or nothing if there are none or the directory cannot be read."""
    from textwrap import shorten  # `list`, `wait` and every error load this module too.

    try:
        names = printable(", ".join(_last_played_first(session)))
    except (StorageError, OSError):
        return ""
    if not names:
        return ""
    few = shorten(names, _ROOM_FOR_NAMES, placeholder=" ...", break_on_hyphens=False)
    return f"To go on with another game ({few}), use --game NAME. See them all: ttt list"


def _last_played_first(session: Session) -> list[str]:
    played_at = {}
    for name in game_names(session.games_directory):
        path = game_path(session.games_directory, name)
        is_another = path != session.file.path and not original_name(name + SUFFIX)
        if is_another and os.path.isfile(path) and os.path.getsize(path):
            played_at[name] = os.path.getmtime(path)
    return sorted(played_at, key=lambda name: -played_at[name])
