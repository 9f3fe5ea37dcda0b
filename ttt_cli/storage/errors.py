"""Why a game could not be loaded or saved. The caller suggests the remedy."""


class NoGameError(Exception):
    """The file is missing or empty."""

    def __init__(self, path: str) -> None:
        super().__init__(path)
        self.path = path


class StorageError(Exception):
    """The system refused. The message is the cause, as a clause without the path."""

    # Whether a second look, a moment later, could find nothing wrong.
    transient = False

    def __init__(self, path: str, cause: str) -> None:
        super().__init__(cause)
        self.path = path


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


class NotSavedError(StorageError):
    """The save failed, and the file holds the old game."""


class MaybeSavedError(StorageError):
    """The save failed, and so did putting the old game back."""


class DeniedError(StorageError):
    """The permissions of `obstacle` keep this user out, until `chgrp` and `chmod` are applied."""

    def __init__(
        self, path: str, *, obstacle: str, owner: str, mode: int, chmod: str, chgrp: str | None
    ) -> None:
        super().__init__(path, "permission denied")
        self.obstacle, self.owner, self.mode = obstacle, owner, mode
        self.chmod, self.chgrp = chmod, chgrp
        # Another player's new file gets its directory's group just after it is created.
        self.transient = chgrp is not None
