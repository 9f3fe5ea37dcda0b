"""Warn of moves that a sync tool or an editor has displaced, which no lock can prevent."""

from ttt_cli.cli.advice.suggestions import put_copy_in_place
from ttt_cli.cli.output import messages
from ttt_cli.cli.output.quoting import unix_commands
from ttt_cli.cli.output.text import Renderer, listed
from ttt_cli.cli.session import Session
from ttt_cli.rules.game import Game
from ttt_cli.rules.lost_moves import lost_between_looks, lost_from_copy
from ttt_cli.storage.codec import Saved
from ttt_cli.storage.conflicts import copies_of
from ttt_cli.storage.errors import StorageError

_PLAIN = Renderer(color=False)


class LostMoveWarner:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._reported: set[str] = set()

    def check_copies(self, saved: Saved | None) -> None:
        """Warn, once, of each conflict copy that may hold something that the game lacks."""
        for path in copies_of(self._session.file.path):
            if path in self._reported:
                continue
            try:
                copy = self._session.file_at(path).peek(patience=0.1)
            except StorageError:
                continue
            if lost := _what_is_lost(copy, saved):
                self._report(path, lost, copy, saved)

    def check_board(self, earlier: Saved, later: Saved) -> None:
        """Warn if moves have left the board, other than with a finished match."""
        if lost := lost_between_looks(earlier, later):
            turns = _PLAIN.turns(lost.game, lost.turns)
            gone = f"These moves are gone: {turns}" if turns else "The score has lost points."
            cells = [cell for _, cell in lost.turns if cell]
            self._warn("moves_gone", [f"The board has gone back. {gone}"], moves=cells)

    def _report(self, path: str, lost: str, copy: Saved, saved: Saved | None) -> None:
        self._reported.add(path)
        lines = [f"A move may be lost. A sync tool has left the conflict copy {path}.", lost]
        lines.append(f"The copy has {_state(copy.game)}.")
        if saved:
            remove = unix_commands(["rm", path]) or "delete the copy."
            lines += [f"The game has {_state(saved.game)}.", f"To keep only the game: {remove}"]
        move = put_copy_in_place(path, self._session.file.path)
        lines.append(f"To keep only the copy, with its own log: {move}")
        self._warn("conflict", lines, file=path)

    def _warn(self, kind: str, lines: list[str], **details: object) -> None:
        messages.write("warning", kind, lines, as_json=self._session.wants_json, **details)


def _what_is_lost(copy: Saved, saved: Saved | None) -> str:
    if not saved:
        return "The game itself is missing."
    if not (lost := lost_from_copy(copy, saved)):
        return ""
    if not lost.turns:
        agree_now = copy.game.score_as_seated_in(saved.game) == saved.game.score
        return "The scores differed in an earlier match." if agree_now else "The scores differ."
    where = "the copy's match" if lost.game is copy.game else "an earlier match"
    return f"The game may lack this part of {where}: {_PLAIN.turns(lost.game, lost.turns)}"


def _state(game: Game) -> str:
    moves = f"{listed(game.match.moves, 'and')} taken" if game.match.moves else "an empty board"
    return f"{moves}, with the score at {game.score_in_words}"
