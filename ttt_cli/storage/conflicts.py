"""The copies that sync tools make when both sides have changed a file."""

import os
import re

from ttt_cli.storage.locations import same_file_name

_IN_BRACKETS = r"(?:[^()]|\([^()]*\))*"
_MARKERS = re.compile(
    "|".join(
        [
            r"\.sync-conflict-\d{8}-\d{6}(?:-[A-Z0-9]{7})?",  # Syncthing
            rf" \({_IN_BRACKETS}conflicted copy{_IN_BRACKETS}\)",  # Dropbox and Nextcloud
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
                if (original := original_name(entry.name))
                and same_file_name(original, name)
                and entry.is_file(follow_symlinks=False)
            )
    except OSError:
        return []
