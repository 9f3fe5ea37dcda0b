"""Announce the moves that no lock can keep: those that a sync tool or an editor has displaced."""

import os

from ttt_cli.cli.output.quoting import unix_commands
from ttt_cli.cli.output.text import Renderer, listed
from ttt_cli.cli.session import Session
from ttt_cli.rules.game import Game
from ttt_cli.rules.record import lacks_points, missing_turns
from ttt_cli.storage.codec import MIN_ENTRIES, Saved
from ttt_cli.storage.conflicts import copies_of
from ttt_cli.storage.errors import NoGameError, StorageError

_PLAIN = Renderer(color=False)


class Lookout:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._reported: set[str] = set()
        self._compared: dict[str, tuple[Saved, Saved | None]] = {}

    def check_copies(self, saved: Saved | None) -> None:
        """Warn, once, of each conflict copy that holds something that the game lacks."""
        for path in copies_of(self._session.file.path):
            if path in self._reported:
                continue
            try:
                copy = self._session.file_at(path).peek(patience=0.1)
            except (NoGameError, StorageError):
                continue
            if self._compared.get(path) != (copy, saved):
                self._compared[path] = copy, saved
                if lost := _what_is_lost(copy, saved):
                    self._report(path, lost, copy, saved)

    def check_board(self, earlier: Game, later: Saved) -> None:
        """Warn if moves that were on the board have left it, other than with a finished match."""
        if earlier == later.game or (earlier.over and not later.game.person_has_played):
            return
        finished = [entry.game for entry in later.record() if entry.game.over]
        # An older match from before a reset could begin alike, so only the newest counts.
        if gone := missing_turns(earlier, later.game, finished[:1] if earlier.over else []):
            self._session.warn(
                "moves_gone",
                f"The board has gone back. These moves are gone: {_PLAIN.turns(earlier, gone)}",
                moves=[cell for _, cell in gone if cell],
            )

    def _report(self, path: str, lost: str, copy: Saved, saved: Saved | None) -> None:
        self._reported.add(path)
        lines = [f"The conflict copy {path} holds what the game lacks. {lost}"]
        lines.append(f"The copy has {_state(copy.game)}.")
        if saved:
            remove = unix_commands(["rm", path]) or "delete the copy."
            lines += [f"The game has {_state(saved.game)}.", f"To keep only the game: {remove}"]
        lines.append(f"To keep only the copy: {restore_command(path, self._session.file.path)}")
        self._session.warn("conflict", *lines, file=path)


def restore_command(copy: str, path: str) -> str:
    """How to put a conflict copy in the game's place."""
    target = os.path.realpath(path)
    return unix_commands(["mv", copy, target]) or "give it the game's name, in the game's place."


def _what_is_lost(copy: Saved, saved: Saved | None) -> str:
    if not saved:
        return "The game itself is missing."
    record = list(saved.record())
    past = [entry.game for entry in record]
    # Once the game's record is full, the copy's older entries may only have fallen off it.
    since = record[-1].at if len(record) >= MIN_ENTRIES else 0
    versions = [copy.game, *(entry.game for entry in copy.record() if entry.at >= since)]
    for version in versions:
        if version.person_has_played and (turns := missing_turns(version, saved.game, past)):
            where = "" if version is copy.game else "In an earlier match, "
            return where + _PLAIN.turns(version, turns)
    return "Its score counts another match." if lacks_points(copy.game, [saved.game, *past]) else ""


def _state(game: Game) -> str:
    moves = f"{listed(game.match.moves, 'and')} taken" if game.match.moves else "an empty board"
    return f"{moves}, with the score at {game.score_in_words}"
