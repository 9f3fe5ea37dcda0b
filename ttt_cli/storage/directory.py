"""List the games directory.

Following a link to a share that is away blocks, so only links with a wanted name are followed.
"""

import os
import stat
from collections.abc import Callable
from contextlib import suppress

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


def last_changed_first(directory: str, is_wanted: Callable[[str], bool]) -> list[str]:
    """The wanted names, even a broken link's. A directory that cannot be listed has none."""
    names = filter(is_wanted, _game_names_if_any(directory))
    return sorted(names, key=lambda name: -_changed_at(game_path(directory, name)))


def likely_games(directory: str) -> list[str]:
    """The names that look like games, without opening a file or following a link.

    The last changed come first. Links come before them all, since their games' times are unknown.
    """
    links, changed_at = [], {}
    for name in _game_names_if_any(directory):
        if original_name(name + SUFFIX):  # A conflict copy.
            continue
        with suppress(OSError):  # It has just been removed.
            status = os.lstat(game_path(directory, name))
            if stat.S_ISLNK(status.st_mode):
                links.append(name)
            elif stat.S_ISREG(status.st_mode) and status.st_size:
                changed_at[name] = status.st_mtime
    return links + sorted(changed_at, key=lambda name: -changed_at[name])


def _game_names_if_any(directory: str) -> list[str]:
    try:
        return game_names(directory)
    except StorageError:
        return []


def _changed_at(path: str) -> float:
    try:
        return os.path.getmtime(path)
    except OSError:  # A broken link, or a file that has just been removed.
        return 0
