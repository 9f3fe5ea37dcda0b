"""Find out what is in the way of a game file, and where its path really leads."""

import errno
import os

from ttt_cli.storage.errors import DeniedError, NoGameError, NotAFileError, StorageError
from ttt_cli.storage.locations import ancestors, nearest_existing
from ttt_cli.storage.lockedfile import describe, require_regular_file
from ttt_cli.system import permissions


def diagnose(error: OSError, path: str, *, listing: bool = False) -> StorageError:
    """Explain a failure to use the game file at `path`, or to list the directory there."""
    nearest = nearest_existing(path)
    if error.errno == errno.ENOTDIR or (nearest != path and os.path.isfile(nearest)):
        return NotAFileError(nearest, "it is not a directory")
    if error.errno == errno.ENOENT:
        if os.path.islink(nearest) and not os.path.exists(nearest):
            return NotAFileError(nearest, "it is a symbolic link to something that does not exist")
        return NoGameError(path)
    try:
        if not listing and os.path.exists(path):
            require_regular_file(path, os.stat(path))
        if error.errno == errno.EACCES:
            return _denial(path, listing)
    except NotAFileError as not_a_file:
        return not_a_file
    except OSError:
        pass  # The first failure is the one to report.
    return StorageError(path, describe(error))


def foreign_link(path: str) -> str | None:
    """A link on the way to the file that another user could have pointed anywhere."""
    seen, pending = set(), [path]
    try:
        while pending:
            for name in filter(os.path.islink, ancestors(pending.pop())):
                directory = os.path.realpath(os.path.dirname(name))
                link = os.path.join(directory, os.path.basename(name))
                if permissions.others_could_create(link):
                    return link
                if link not in seen:
                    seen.add(link)
                    pending.append(os.path.join(directory, os.readlink(link)))
    except OSError:  # Someone is changing it as we look.
        return path
    return None


def _denial(path: str, listing: bool) -> DeniedError:
    target = os.path.realpath(path)
    # Nothing inside a directory that cannot be entered is visible, so the search ends there.
    place = nearest_existing(target)
    if place == target:
        needed = "rx" if listing else "rw"
    else:
        needed = "rwx" if os.access(place, os.X_OK) else "x"
    obstacle = permissions.find_obstacle(place, needed)
    # Another process may have just created this directory or empty file, and be about to set its
    # mode and group.
    transient = os.path.isdir(place) or not os.path.getsize(place) or os.access(place, os.W_OK)
    return DeniedError(path, obstacle, transient=transient)
