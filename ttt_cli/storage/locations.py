"""Where games live. Paths are strings, since importing pathlib would slow every command."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count, takewhile
from unicodedata import category, normalize

from ttt_cli.storage.errors import NoDirectoryError, NotAFileError

DEFAULT_GAME = "default"
SUFFIX = ".json"


def is_game_name(name: str) -> bool:
    return (
        bool(name)
        and all(category(char)[0] in "LMN" or char in "_-." for char in name)
        and not name.startswith((".", "-"))
        and not name.lower().endswith(SUFFIX)
    )


def free_game_name(path: str, *words: str) -> str:
    """The first name for these words that is not taken beside `path`."""
    return next(name for name in _numbered_names(words) if not _is_taken(path, name))


def taken_game_names(path: str, *words: str) -> list[str]:
    """The names that `free_game_name` passes over."""
    return list(takewhile(lambda name: _is_taken(path, name), _numbered_names(words)))


def _numbered_names(words: Iterable[str]) -> Iterator[str]:
    """`ana-bo`, `ana-bo-2` and so on. Words that do not fit a game's name are left out."""
    stem = "-".join(filter(is_game_name, map(str.lower, words))) or "game"
    yield stem
    yield from (f"{stem}-{number}" for number in count(2))


def _is_taken(path: str, name: str) -> bool:
    return os.path.lexists(existing_spelling(game_beside(path, name)))


def user_data_directory() -> str:
    # Imported here because it is slow, and a command that is given a file never needs it.
    import platformdirs

    try:
        directory = platformdirs.user_data_dir("ttt", appauthor=False)
    except RuntimeError:
        directory = "~"
    if not os.path.isabs(directory):
        raise NoDirectoryError(directory, "the home directory is unknown")
    return directory


def absolute(path: str) -> str:
    """Expand a leading `~` and start from the root, without changing which file is meant."""
    path = os.path.expanduser(path)
    try:
        if os.pardir in path.split(os.sep):
            # After a symlink, `..` leads somewhere that the path's text does not show.
            parent, name = os.path.split(path)
            path = os.path.join(os.path.realpath(parent), name)
        return os.path.abspath(path)
    except OSError:
        raise NoDirectoryError(path, "the current directory is gone") from None


def file_path(path: str) -> str:
    if os.path.basename(path) in ("", os.curdir, os.pardir):
        raise NotAFileError(path, "it names a directory")
    return absolute(path)


def game_path(directory: str, name: str) -> str:
    return os.path.join(directory, name + SUFFIX)


def game_beside(path: str, name: str) -> str:
    return game_path(os.path.dirname(path), name)


def same_file_name(one: str, other: str) -> bool:
    """Whether two names differ at most in how their accents are encoded."""
    return normalize("NFC", one) == normalize("NFC", other)


def existing_spelling(path: str) -> str:
    """`path` or, if it is missing, a file beside it that has the same name encoded otherwise."""
    directory, wanted = os.path.split(path)
    if not wanted.isascii() and not os.path.lexists(path):
        with suppress(OSError):
            for name in os.listdir(directory):
                if name != wanted and same_file_name(name, wanted):
                    return os.path.join(directory, name)
    return path


def ancestors(path: str) -> Iterator[str]:
    """The path itself, and each directory above it."""
    yield path
    while path != (parent := os.path.dirname(path)):
        path = parent
        yield path


def nearest_existing(path: str) -> str:
    return next(filter(os.path.lexists, ancestors(path)), path)
