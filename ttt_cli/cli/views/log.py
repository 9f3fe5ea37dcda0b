"""The log: as a list, one entry at a time, and in the lines that recall the last match."""

import time
from collections.abc import Iterator

from ttt_cli.cli.advice.suggestions import put_score_back, suggest
from ttt_cli.cli.errors import UsageError
from ttt_cli.cli.output import documents
from ttt_cli.cli.output.text import listed, paragraphs, result
from ttt_cli.cli.session import Session
from ttt_cli.cli.views.results import print_result
from ttt_cli.rules.game import Entry, Game
from ttt_cli.rules.mistakes import mistakes
from ttt_cli.rules.snapshots import last_match
from ttt_cli.storage.codec import Saved
from ttt_cli.storage.log import timestamp


def show_log(session: Session, saved: Saved, number: int | None) -> None:
    readable = list(saved.log())
    skipped = len(saved.raw_log) - len(readable)
    entries = [entry for entry in readable if entry.is_listed]
    if saved.game.over:
        entries.insert(0, Entry(saved.game, at=saved.modified_at))
    if number is not None:
        if not 1 <= number <= len(entries):
            raise UsageError(
                f"There is no entry {number}: the log has {len(entries) or 'none'}.",
                f"See the list: {suggest(session, 'log')}",
            )
        entries = [entries[number - 1]]

    def text() -> str:
        return _details(session, entries[0], saved.game) if number else _table(entries, skipped)

    def document() -> documents.Document:
        matches = [documents.entry(entry, timestamp(entry.at)) for entry in entries]
        unread = {"skipped": skipped} if skipped else {}
        return {"file": session.file.path, "matches": matches, **unread}

    print_result(session, text, document)


def recall_last_match(session: Session, saved: Saved) -> str:
    """Lines for a player who may have missed how the last match ended, or nothing."""
    if not (entry := last_match(saved)):
        return ""
    return ("Last match: " if entry.game.turns else "") + session.renderer.entry(entry, "cleared")


def point_at_mistakes(session: Session, saved: Saved) -> str:
    """A line for the players of a match that has just ended, if it had a mistake."""
    entry = last_match(saved)  # A quick rematch may have taken the board.
    ended = entry.game if entry else saved.game
    if ended.over and any(mistakes(ended.match)):
        return f"To see who made a mistake, answer N and run: {suggest(session, 'log', '1')}"
    return ""


def _table(entries: list[Entry], skipped: int) -> str:
    width = len(str(len(entries)))
    rows = [
        f"{number:<{width}}  {_time(entry)}  {_summary(entry)} {entry.game.score_in_words}"
        for number, entry in enumerate(entries, 1)
    ]
    if skipped:
        count = f"{skipped} entries" if skipped > 1 else "1 entry"
        rows.append(f"Skipped {count} that cannot be read.")
    return "\n".join(rows) or "The log is empty: no match has ended yet."


def _summary(entry: Entry) -> str:
    game = entry.game
    outcome = result(game) if game.over else "Abandoned"
    if entry.score_replaced:
        # An entry with only a score does not say whether it was cleared or corrected.
        return f"{outcome}; cleared:" if game.turns else "Replaced score:"
    return f"{game.player(game.resigner).name} resigned." if game.resigner else f"{outcome}."


def _details(session: Session, entry: Entry, now: Game) -> str:
    game = entry.game
    return paragraphs(
        f"{_time(entry)}\n{session.renderer.entry(entry, 'replaced')}",
        session.renderer.board(game.match) if game.turns else "",
        "\n".join(_turns(session, game)),
        put_score_back(session, game, now) if entry.score_replaced else "",
    )


def _turns(session: Session, game: Game) -> Iterator[str]:
    remarks: dict[int | None, str] = {
        cell: f" That turned a {before} into a {after}; {listed(best, 'or')} was best."
        for _, cell, before, after, best in mistakes(game.match)
    }
    for mark, cell in game.turns:
        yield session.renderer.turns(game, [(mark, cell)]) + remarks.get(cell, "")


def _time(entry: Entry) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(entry.at))
