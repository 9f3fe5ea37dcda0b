"""The games in the games directory, for `list`."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ttt_cli.cli.advice.explanations import explain
from ttt_cli.cli.advice.seating import first_game
from ttt_cli.cli.advice.suggestions import suggest
from ttt_cli.cli.errors import UsageError
from ttt_cli.cli.output import documents, messages
from ttt_cli.cli.output.quoting import printable, width
from ttt_cli.cli.output.text import result
from ttt_cli.cli.session import Session
from ttt_cli.cli.views.results import print_result
from ttt_cli.rules.game import Game
from ttt_cli.storage.conflicts import original_name
from ttt_cli.storage.directory import file_names
from ttt_cli.storage.errors import LockedError, NoDirectoryError, NoGameError, StorageError
from ttt_cli.storage.locations import SUFFIX, absolute, is_game_name
from ttt_cli.storage.log import timestamp

# For all the locked games together.
_PATIENCE_SECONDS = 0.2
# One long name should not push every other line across the screen.
_MAX_NAME_COLUMN = 20
_UNITS = {"day": 86_400, "hour": 3_600, "min": 60}


class _Row(NamedTuple):
    name: str
    path: str
    conflict_of: str | None
    found: Game | StorageError | None = None  # None for an empty file.
    modified_at: int = 0


def list_games(session: Session) -> None:
    """A game that cannot be read hides no other."""
    rows = [_read(session, row, patience=0) for row in _rows(session.games_directory)]
    deadline = time.monotonic() + _PATIENCE_SECONDS
    for index, row in enumerate(rows):
        if isinstance(row.found, LockedError):
            rows[index] = _read(session, row, patience=deadline - time.monotonic())
    rows = [row for row in rows if row.found]
    print_result(
        session,
        lambda: _table(session, rows),
        lambda: {"games": [_document(session, row) for row in rows]},
    )


def _rows(directory: str) -> list[_Row]:
    rows = []
    for file_name in file_names(directory):
        original = original_name(file_name)
        if (original or file_name).endswith(SUFFIX):
            conflict_of = original and original.removesuffix(SUFFIX)
            path = os.path.join(directory, file_name)
            rows.append(_Row(file_name.removesuffix(SUFFIX), path, conflict_of))
    return sorted(rows)


def _read(session: Session, row: _Row, patience: float) -> _Row:
    try:
        saved = session.file_at(row.path).peek(patience)
    except NoGameError:
        return row._replace(found=None)
    except StorageError as error:
        return row._replace(found=error)
    return row._replace(found=saved.game, modified_at=saved.modified_at)


def _document(session: Session, row: _Row) -> documents.Document:
    document: documents.Document = {"name": row.name, "file": row.path}
    if isinstance(row.found, Game):
        document |= documents.game(row.found, row.path, session.who)
        document["at"] = timestamp(row.modified_at)
    elif row.found:
        failure = explain(row.found, session.with_game("--file", row.path))
        document |= messages.document("error", failure.kind, failure.lines)
    if row.conflict_of:
        document["conflict_of"] = row.conflict_of
    return document


def _table(session: Session, rows: list[_Row]) -> str:
    if not rows:
        return "\n".join(map(printable, _no_games(session)))
    names = [printable(row.name) for row in rows]
    widths = list(map(width, names))
    column = max((used for used in widths if used <= _MAX_NAME_COLUMN), default=0)
    lines = [
        f"{name}{' ' * (column - used)}  {_summary(session, row)}"
        for name, used, row in zip(names, widths, rows, strict=True)
    ]
    if pointer := _point_at_unlisted_game(session, rows):
        lines.append(" ".join(pointer))
    return "\n".join(lines)


def _no_games(session: Session) -> Iterator[str]:
    yield f"No games in {session.games_directory}."
    if pointer := _point_at_unlisted_game(session, rows=[]):
        yield from pointer
    else:
        with suppress(UsageError):  # A bad TTT_GAME is nothing to `list`.
            yield f"Start one: {first_game(session)}"


def _point_at_unlisted_game(session: Session, rows: list[_Row]) -> list[str]:
    """Sentences on the game that the other commands use, if TTT_FILE puts it elsewhere."""
    path = os.environ.get("TTT_FILE")
    if not path or _is_listed(path, rows):
        return []
    show = suggest(session.with_game("--file", path), "show")
    return ["The game in TTT_FILE is not listed here.", f"To see it: {show}"]


def _is_listed(path: str, rows: list[_Row]) -> bool:
    try:
        target = os.path.realpath(absolute(path))
    except NoDirectoryError:
        return False
    return any(os.path.realpath(row.path) == target for row in rows)


def _summary(session: Session, row: _Row) -> str:
    game = row.found
    if row.conflict_of:
        unreadable = "" if isinstance(game, Game) else ", unreadable"
        return f"Conflict copy of {printable(row.conflict_of)}{unreadable}."
    if not isinstance(game, Game):
        choice = ("--game", row.name) if is_game_name(row.name) else ("--file", row.path)
        show = suggest(session.with_game(*choice), "show")
        trouble = "locked" if isinstance(game, LockedError) else "unreadable"
        return f"It is {trouble}. What to do: {show}"
    is_waiting = game.turn and game.mark_of(session.who) is game.turn
    status = "<- your turn" if is_waiting else f"{result(game)}."
    return f"{game.score_in_words} ({_age(row.modified_at)}). {status}"


def _age(moment: int) -> str:
    for unit, seconds in _UNITS.items():
        if (count := int(time.time() - moment) // seconds) > 0:
            return f"{count} {unit}{'s' if count > 1 and unit != 'min' else ''} ago"
    return "just now"
