"""The copies that sync tools make when both sides have changed a file."""

import os
import re

from ttt_cli.storage.locations import same_file_name

_IN_BRACKETS = r"(?:[^()]|\([^()]*\))*"
_MARKERS = re.compile(
    "|".join(
        [
            r"\.sync-conflict-\d{8}-\d{6}(?:-[A-Z0-9]{7})?",  # Syncthing
            rf" ?\({_IN_BRACKETS}(?i:conflict){_IN_BRACKETS}\)",  # Nextcloud, Seafile and more
            r" ?\[[^][]*(?i:conflict)[^][]*\]",
            # Dropbox in any language: words, and then a date.
            rf" \([^()]*?[^\W\d_]{_IN_BRACKETS}\d{{4}}-\d\d-\d\d{_IN_BRACKETS}\)",
            r"_conflict-\d{8}-\d{6}",  # Old releases of ownCloud
            r"\.conflict\d+(?=\.|$)",  # rclone bisync
            r"\.\.path[12](?=\.|$)",  # rclone bisync before 1.66
        ]
    )
)


def original_name(file_name: str) -> str | None:
    """The name of the file that this is a conflict copy of, if it is one."""
    original = _MARKERS.sub("", file_name)
    return None if original == file_name else original


def copies_of(path: str) -> list[str]:
    """The conflict copies beside the file that `path` leads to. A link is never a copy."""
    try:
        directory, name = os.path.split(os.path.realpath(path))
        with os.scandir(directory) as entries:
            return sorted(
                entry.path
                for entry in entries
                if _is_copy_of(entry.name, name) and entry.is_file(follow_symlinks=False)
            )
    except OSError:
        return []


def _is_copy_of(file_name: str, game: str) -> bool:
    """The game's own name may look like a copy's, so its markers are not taken off."""
    starts = (marker.start() for marker in _MARKERS.finditer(file_name))
    originals = (file_name[:start] + _MARKERS.sub("", file_name[start:]) for start in starts)
    return any(same_file_name(original, game) for original in originals)
