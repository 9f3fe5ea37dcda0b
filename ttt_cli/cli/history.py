"""The record of past matches, for `log` and for the line that recalls the last one."""

import time

from ttt_cli.cli.output import documents
from ttt_cli.cli.output.text import paragraphs
from ttt_cli.cli.session import Session, UsageError
from ttt_cli.rules.comparison import last_match
from ttt_cli.rules.game import Entry
from ttt_cli.storage.codec import Saved
from ttt_cli.storage.entries import timestamp


def show_log(session: Session, number: int | None) -> None:
    saved = session.file.load()
    on_the_board = [Entry(saved.game, at=saved.modified_at)] if saved.game.over else []
    entries = [*on_the_board, *saved.record()]
    if number is not None:
        if not 1 <= number <= len(entries):
            raise UsageError(
                f"There is no match {number}: the log has {len(entries) or 'none'}.",
                f"See the list: {session.suggest('log')}",
            )
        entries = [entries[number - 1]]
    session.output(
        lambda: _one_match(session, entries[0]) if number else _all_matches(session, entries),
        lambda: {
            "file": session.file.path,
            "matches": [documents.entry(entry, timestamp(entry.at)) for entry in entries],
        },
    )


def last_match_line(session: Session, saved: Saved) -> str:
    """A line for a player who may have missed how the last match ended, or nothing."""
    if not (entry := last_match(saved.game, saved.record())):
        return ""
    return ("Last match: " if entry.game.turns else "") + session.renderer.entry(entry)


def _all_matches(session: Session, entries: list[Entry]) -> str:
    width = len(str(len(entries)))
    lines = (f"{n:<{width}}  {_line(session, entry)}" for n, entry in enumerate(entries, 1))
    return "\n".join(lines) or "The log is empty: no match has been recorded yet."


def _one_match(session: Session, entry: Entry) -> str:
    game, renderer = entry.game, session.renderer
    board = renderer.board(game.match) if game.turns else ""
    return paragraphs(_line(session, entry), board, renderer.turns(game, game.turns, "\n"))


def _line(session: Session, entry: Entry) -> str:
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(entry.at))
    return f"{when}  {session.renderer.entry(entry)}"
