"""Why a game could not be loaded or saved. The caller suggests the remedy."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ttt_cli.system.permissions import Obstacle


class StorageError(Exception):
    """The file cannot be used. The message is the cause, as a clause without the path."""

    # Whether a second look, a moment later, could find nothing wrong.
    transient = False

    def __init__(self, path: str, cause: str = "") -> None:
        super().__init__(cause)
        self.path = path


class NoGameError(StorageError):
    """The file is missing or empty."""


class NoDirectoryError(StorageError):
    """The path rests on a home or current directory that cannot be found."""


class NotAFileError(StorageError):
    """Something other than a regular file is at the path, or in the way of it."""


class LockedError(StorageError):
    """Another process kept the lock for too long."""


class NotAGameError(StorageError):
    """The file belongs to some other program."""


class NewerFormatError(StorageError):
    """A later release saved the file."""


class DamagedError(StorageError):
    """The content breaks the format or the rules."""


class UnparsableError(DamagedError):
    """The content is not JSON, which is also how a stale cached size makes a good file look."""

    transient = True


class MergeConflictError(DamagedError):
    """Git has left both sides of a merge in the file."""


class NotSavedError(StorageError):
    """The save failed, and the file holds the old game."""


class MaybeSavedError(StorageError):
    """The old game could not be put back after a failed save, or the file was replaced."""


class DeniedError(StorageError):
    """Permissions keep this user out. The obstacle is None if it could not be found."""

    def __init__(self, path: str, obstacle: "Obstacle | None", *, transient: bool) -> None:
        super().__init__(path, "permission denied")
        self.obstacle = obstacle
        self.transient = transient
