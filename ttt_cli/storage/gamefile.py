"""Load, change and watch the game in one file."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TypeVar

from ttt_cli.rules.actions import Change
from ttt_cli.rules.game import Game
from ttt_cli.storage import codec
from ttt_cli.storage.codec import Saved
from ttt_cli.storage.errors import NoGameError, NotSavedError, StorageError
from ttt_cli.storage.locations import existing_spelling
from ttt_cli.storage.lockedfile import MAX_BYTES, LockedFile, describe, open_locked

PATIENCE_SECONDS = 5.0
WATCH_INTERVAL_SECONDS = 0.1
# Just over the second for which the kernel trusts a network file's size.
SECOND_LOOK_SECONDS = 1.2

# Long enough for another command to finish an ordinary save.
_SAVE_SECONDS = 0.5
_Result = TypeVar("_Result")


class GameFile:
    """Every method raises NoGameError or a StorageError, and holds no lock once it returns."""

    def __init__(
        self,
        path: str,
        on_no_locks: Callable[[str], None],
        *,
        named: bool = False,
        private: bool = False,
    ) -> None:
        self.path = path
        # A game chosen by name may be in a file that encodes its accents otherwise. `path` follows.
        self.named = named
        self._on_no_locks = on_no_locks
        self._private = private
        self._last_read: tuple[tuple[bytes, float], Saved | None] | None = None

    def load(self, timeout: float = PATIENCE_SECONDS) -> Saved:
        """Wait for the lock as long as usual, or for about `timeout` seconds if that is less."""
        patience = min(PATIENCE_SECONDS, timeout + _SAVE_SECONDS)
        return _retry_if_transient(lambda: self.peek(patience))

    def load_if_any(self, timeout: float = PATIENCE_SECONDS) -> Saved | None:
        try:
            return self.load(timeout)
        except NoGameError:
            return None

    def peek(self, patience: float) -> Saved:
        """Look once, waiting `patience` seconds at most for the lock."""
        with self._locked(writing=False, patience=patience) as file:
            _, saved = self._read(file)
        if not saved:
            raise NoGameError(self.path)
        return saved

    def update(self, action: Callable[[Game], Change]) -> tuple[Game, Saved]:
        """Apply an action under the lock. Return the game before it, and what is saved now."""

        def on_existing_game(game: Game | None) -> Change:
            if not game:
                raise NoGameError(self.path)
            return action(game)

        before, after = _retry_if_transient(lambda: self._change(on_existing_game))
        assert before
        return before, after

    def start(self, action: Callable[[Game | None], Change]) -> tuple[Game | None, Saved]:
        """Like `update`, but the action gets None if there is no game, and the file is created."""

        def attempt() -> tuple[Game | None, Saved]:
            try:
                return self._change(action)
            except NoGameError:
                action(None)  # A refusal has to come before anything is created.
            self._create()
            return self._change(action)

        return _retry_if_transient(attempt)

    def watch(self, saved: Saved | None, *, even_if_missing: bool) -> Iterator[Saved | None]:
        """Yield the game ten times a second, repeating the last one to ride out a spell of trouble.

        Each look reopens the file: on network mounts `stat` lags and inotify sees nothing.
        """
        trouble_began = None
        while True:
            time.sleep(WATCH_INTERVAL_SECONDS)
            try:
                saved, trouble_began = self.peek(WATCH_INTERVAL_SECONDS), None
            except StorageError as error:
                if even_if_missing and isinstance(error, NoGameError):
                    saved, trouble_began = None, None
                elif trouble_began is None:
                    trouble_began = time.monotonic()
                elif time.monotonic() - trouble_began >= PATIENCE_SECONDS:
                    raise
            yield saved

    def _change(self, action: Callable[[Game | None], Change]) -> tuple[Game | None, Saved]:
        with self._locked(writing=True, patience=PATIENCE_SECONDS) as file:
            old, before = self._read(file)
            if not before:
                # sshfs goes on showing a file as empty after another host has filled it.
                file.forget_cached_size()
                old, before = self._read(file)
            if before:
                game, after = before.game, before.after(action(before.game))
            else:
                game, after = None, Saved(action(None).game)
            if after != before:
                new = codec.encode(after, min_size=len(old))
                if len(new) > MAX_BYTES:
                    raise NotSavedError(self.path, "its added keys would make it too large to load")
                file.overwrite(old, new)
            return game, after

    def _read(self, file: LockedFile) -> tuple[bytes, Saved | None]:
        found = data, modified_at = file.read(), file.modified_at()
        # Nearly every look of a `wait` finds what the last one did.
        if not self._last_read or self._last_read[0] != found:
            try:
                self._last_read = found, codec.decode(data, modified_at, self.path)
            except NoGameError:
                self._last_read = found, None
        return data, self._last_read[1]

    def _create(self) -> None:
        from ttt_cli.storage.creation import create

        try:
            create(self.path, private=self._private)
        except FileNotFoundError as error:
            raise StorageError(self.path, describe(error)) from error
        except OSError as error:
            raise self._diagnose(error) from error

    @contextmanager
    def _locked(self, *, writing: bool, patience: float) -> Iterator[LockedFile]:
        try:
            if self.named:
                self.path = existing_spelling(self.path)
            with closing(open_locked(self.path, writing, patience, self._on_no_locks)) as file:
                yield file
        except OSError as error:
            raise self._diagnose(error) from error

    def _diagnose(self, error: OSError) -> StorageError:
        from ttt_cli.storage.diagnosis import diagnose

        return diagnose(error, self.path)


def _retry_if_transient(attempt: Callable[[], _Result]) -> _Result:
    try:
        return attempt()
    except StorageError as error:
        if not error.transient:
            raise
    time.sleep(SECOND_LOOK_SECONDS)
    return attempt()
