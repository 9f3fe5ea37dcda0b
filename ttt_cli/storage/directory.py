"""List the games directory."""

import os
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


def last_changed_first(directory: str, other_than: str = "") -> list[str]:
    """The games' names, without conflict copies. A directory that cannot be listed has none."""
    changed_at = {}
    with suppress(StorageError, OSError):
        for name in game_names(directory):
            path = game_path(directory, name)
            is_another = path != other_than and not original_name(name + SUFFIX)
            if is_another and os.path.isfile(path) and os.path.getsize(path):
                changed_at[name] = os.path.getmtime(path)
    return sorted(changed_at, key=lambda name: -changed_at[name])
