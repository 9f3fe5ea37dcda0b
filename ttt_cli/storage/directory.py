"""List the games directory."""

import os

from ttt_cli.storage.conflicts import original_name
from ttt_cli.storage.diagnosis import diagnose
from ttt_cli.storage.errors import NoGameError, StorageError
from ttt_cli.storage.locations import SUFFIX, game_path, is_game_name


def file_names(directory: str) -> list[str]:
    """What the directory holds, hidden files apart. One that is not there yet holds nothing."""
    try:
        return [name for name in os.listdir(directory) if not name.startswith(".")]
    except OSError as error:
        problem = diagnose(error, directory, listing=True)
        if isinstance(problem, NoGameError):
            return []
        raise problem from error


def game_names(directory: str) -> list[str]:
    """Each JSON file's name without its suffix, if that can be a game's name."""
    names = (name.removesuffix(SUFFIX) for name in file_names(directory) if name.endswith(SUFFIX))
    return sorted(filter(is_game_name, names))


def last_changed_first(directory: str) -> list[str]:
    """The games' names, even a broken link's. A directory that cannot be listed has none."""
    try:
        names = game_names(directory)
    except StorageError:
        return []
    return sorted(names, key=lambda name: -_changed_at(game_path(directory, name)))


def looks_like_a_game(path: str) -> bool:
    """Without opening it: whether it is a file that is neither empty nor a conflict copy."""
    if original_name(os.path.basename(path)):
        return False
    try:
        return os.path.isfile(path) and os.path.getsize(path) > 0
    except OSError:  # It has just been removed.
        return False


def _changed_at(path: str) -> float:
    try:
        return os.path.getmtime(path)
    except OSError:  # A broken link, or a file that has just been removed.
        return 0
