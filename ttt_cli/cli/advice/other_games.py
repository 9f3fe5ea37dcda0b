"""The line that leads someone back to a game that they already have."""

from ttt_cli.cli.session import Session
from ttt_cli.storage.directory import last_changed_first
from ttt_cli.storage.errors import NoDirectoryError

_MOST_NAMES = 4


def point_at_other_games(session: Session) -> str:
    """One line that names them, or nothing if there are none or the directory cannot be read."""
    try:
        names = last_changed_first(session.games_directory, other_than=session.file.path)
    except NoDirectoryError:
        return ""
    if not names:
        return ""
    few = ", ".join(names[:_MOST_NAMES]) + (", ..." if len(names) > _MOST_NAMES else "")
    return f"To go on with another game ({few}), use --game NAME. See them all: ttt list"
