"""The copies that sync tools make when both sides have changed a file."""

import os
import re

from ttt_cli.storage.locations import same_file_name

_IN_BRACKETS = r"(?:[^()]|\([^()]*\))*"
_MARKER = "|".join(
    [
        r"\.sync-conflict-\d{8}-\d{6}(?:-[A-Z0-9]{7}|-)?",  # Syncthing
        rf" ?\({_IN_BRACKETS}(?i:conflict){_IN_BRACKETS}\)",  # Nextcloud, Seafile and more
        r" ?\[[^][]*(?i:conflict)[^][]*\]",
        # Dropbox in any language: words, and then a date.
        rf" \([^()]*?[^\W\d_]{_IN_BRACKETS}\d{{4}}-\d\d-\d\d{_IN_BRACKETS}\)",
        r"_conflict-\d{8}-\d{6}",  # Old releases of ownCloud
        r"\.(?:conflict|\.?path)\d+(?=\.|$)",  # rclone bisync
    ]
)
# Where the suffix stands on both sides of a marker, the first one goes with the marker.
_MARKERS = re.compile(rf"(?P<suffix>\.\w+)?(?:{_MARKER})(?(suffix)(?=(?P=suffix)))")


def original_name(file_name: str) -> str | None:
    """The name of the file that this is a conflict copy of, if it is one."""
    original = _MARKERS.sub("", file_name)
    if original == file_name:
        return None
    return original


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
    """The game's own name may look marked, so try removing the markers from each one onward."""
    markers = _MARKERS.finditer(file_name)
    starts = (at for marker in markers for at in (marker.start(), marker.end("suffix")) if at >= 0)
    originals = (file_name[:start] + _MARKERS.sub("", file_name[start:]) for start in starts)
    return any(same_file_name(original, game) for original in originals)
