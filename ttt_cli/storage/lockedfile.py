"""Lock a file itself, read it, and overwrite it in place.

Renaming a temporary file over it would fail in a sticky directory and would replace a symlink.
"""

import errno
import os
import stat
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress

from ttt_cli.storage.errors import LockedError, MaybeSavedError, NotAFileError, NotSavedError
from ttt_cli.storage.locations import nearest_existing
from ttt_cli.system import native

MAX_BYTES = 64 * 1024

_RETRY_SECONDS = 0.01
# How a filesystem says that it lacks a feature.
_UNSUPPORTED = {errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP, errno.ENOTSUP}
# How SMB says that another program has the file open, and NFS that another has replaced it.
_TRY_AGAIN = {errno.EBUSY, errno.ESTALE}


class LockedFile:
    """All I/O goes through the descriptor that holds the lock, as SMB's mandatory locks demand."""

    def __init__(self, path: str, *, writing: bool) -> None:
        self._path = path
        self._writing = writing
        try:
            self._descriptor = native.open_file(path, writing=writing)
        except FileNotFoundError:
            _forget_missing_name(path)
            self._descriptor = native.open_file(path, writing=writing)

    def lock(self, on_no_locks: Callable[[str], None]) -> None:
        """Raise BlockingIOError if the lock is held. Where there are no locks, warn and go on."""
        require_regular_file(self._path, os.fstat(self._descriptor))
        try:
            native.lock(self._descriptor, exclusive=self._writing)
        except OSError as error:
            if error.errno not in _UNSUPPORTED:
                raise
            on_no_locks(self._path)
        if self._was_replaced():
            raise BlockingIOError

    def read(self) -> bytes:
        """The content, or one byte more than MAX_BYTES of it."""
        os.lseek(self._descriptor, 0, os.SEEK_SET)
        data = b""
        while chunk := os.read(self._descriptor, MAX_BYTES + 1 - len(data)):
            data += chunk
        return data

    def modified_at(self) -> float:
        return os.fstat(self._descriptor).st_mtime

    def forget_cached_size(self) -> None:
        """Make a network filesystem ask its server again, by touching the file."""
        try:
            os.utime(self._descriptor if os.utime in os.supports_fd else self._path)
        except OSError as error:
            if error.errno not in _UNSUPPORTED:
                raise

    def overwrite(self, old: bytes, new: bytes) -> None:
        """Replace `old` with `new`, which is no shorter. If the system fails, put `old` back."""
        try:
            self._write(new)
            os.fsync(self._descriptor)
        except OSError as error:
            failure = NotSavedError if self._restore(old) else MaybeSavedError
            raise failure(self._path, describe(error)) from error
        if self._was_replaced():
            raise MaybeSavedError(self._path, "another program replaced it during the save")

    def close(self) -> None:
        # What fsync has confirmed is saved, whatever these say.
        with suppress(OSError):
            native.unlock(self._descriptor)
        with suppress(OSError):
            os.close(self._descriptor)

    def _was_replaced(self) -> bool:
        """Editors and sync tools take no lock, and put a new file in the old one's place."""
        try:
            if os.path.samestat(os.fstat(self._descriptor), os.stat(self._path)):
                return False
        except OSError as error:
            return error.errno != errno.EIO  # A failing disk says nothing of the name.
        # Some filesystems make up inode numbers as they go, so the content decides.
        with suppress(OSError), closing(LockedFile(self._path, writing=False)) as at_path:
            try:
                return at_path.read() != self.read()
            except PermissionError:  # On SMB, our own lock bars reading it by another descriptor.
                return False
        return True

    def _write(self, data: bytes) -> None:
        os.lseek(self._descriptor, 0, os.SEEK_SET)
        if os.write(self._descriptor, data) < len(data):
            raise OSError("only a part could be written")

    def _restore(self, old: bytes) -> bool:
        # These may fail as the save did and still undo all that it changed: the read decides.
        with suppress(OSError):
            self._write(old)
        with suppress(OSError):
            os.ftruncate(self._descriptor, len(old))
        try:
            os.fsync(self._descriptor)
            return self.read() == old
        except OSError:
            return False


def open_locked(
    path: str, writing: bool, patience: float, on_no_locks: Callable[[str], None]
) -> LockedFile:
    """Take the file's lock, exclusive if `writing`, having waited `patience` seconds at most."""
    deadline = time.monotonic() + patience
    while True:
        try:
            with ExitStack() as on_failure:
                file = on_failure.enter_context(closing(LockedFile(path, writing=writing)))
                file.lock(on_no_locks)
                on_failure.pop_all()
            return file
        except OSError as error:
            if not isinstance(error, BlockingIOError) and error.errno not in _TRY_AGAIN:
                raise
            if time.monotonic() >= deadline:
                if error.errno == errno.ESTALE:
                    raise
                raise LockedError(path, "another process is keeping it locked") from error
        time.sleep(_RETRY_SECONDS)


def require_regular_file(path: str, status: os.stat_result) -> None:
    if stat.S_ISDIR(status.st_mode):
        raise NotAFileError(path, "it is a directory")
    if not stat.S_ISREG(status.st_mode):
        raise NotAFileError(path, "it is a device, FIFO or socket, not a regular file")


def describe(error: OSError) -> str:
    """The system's reason as a clause: `no space left on device`."""
    reason = error.strerror or str(error)
    return reason[:1].lower() + reason[1:].rstrip(".")


def _forget_missing_name(path: str) -> None:
    """NFS remembers for up to a minute that a name was missing, unless its directory is opened."""
    with suppress(OSError):
        os.scandir(nearest_existing(os.path.realpath(path))).close()
