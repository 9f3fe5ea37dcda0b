"""List the games directory."""

import os

from ttt_cli.storage.diagnosis import diagnose
from ttt_cli.storage.errors import NoGameError
from ttt_cli.storage.locations import SUFFIX, is_game_name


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
