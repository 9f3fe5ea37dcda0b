"""The games in the games directory, for `list`."""

from ttt_cli.cli.errors import explain
from ttt_cli.cli.output import documents
from ttt_cli.cli.output.quoting import printable, quote
from ttt_cli.cli.session import Session
from ttt_cli.storage.errors import NoGameError, StorageError
from ttt_cli.storage.locations import game_names

_PATIENCE_SECONDS = 0.2
# One long name should not push every other line across the screen.
_MAX_NAME_COLUMN = 20


def list_games(session: Session) -> tuple[str, documents.Document]:
    """Return the text and the JSON. A game that cannot be read hides no other."""
    summaries, entries = [], []
    for name in game_names(session.games_directory):
        file = session.named_file(name)
        try:
            game = file.peek(_PATIENCE_SECONDS)
        except NoGameError:
            continue
        except StorageError as error:
            on_this_file = Session({"--file": file.path})
            details = on_this_file.suggest("show")
            summary = printable(f"Unreadable: {error}. What to do: {details}")
            entry = {"file": file.path, **explain(error, on_this_file).document}
        else:
            summary = session.renderer.summary(game, session.who)
            entry = documents.game(game, file.path, session.who)
        summaries.append((printable(name), summary))
        entries.append({"name": name, **entry})
    empty = f"No games in {quote(session.games_directory)}. Start one: ttt new"
    return _table(summaries) or empty, {"games": entries}


def _table(rows: list[tuple[str, str]]) -> str:
    width = max((len(name) for name, _ in rows if len(name) <= _MAX_NAME_COLUMN), default=0)
    return "\n".join(f"{name:<{width}}  {summary}" for name, summary in rows)
