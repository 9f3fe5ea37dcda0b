"""The line that leads someone back to a game that they already have."""

from ttt_cli.cli.output import messages
from ttt_cli.cli.session import Session
from ttt_cli.rules.game import Game
from ttt_cli.rules.names import loosely_folded
from ttt_cli.rules.series import own_name
from ttt_cli.storage.directory import likely_games
from ttt_cli.storage.errors import NoDirectoryError
from ttt_cli.storage.locations import game_path

_MOST_NAMES = 4


def point_at_other_games(session: Session) -> str:
    """One line that names them, or nothing if there are none or the directory cannot be read."""
    try:
        names = _other_games(session.games_directory, session.file.path)
    except NoDirectoryError:
        return ""
    if not names:
        return ""
    if player := own_name(session.who):
        names.sort(key=lambda name: _likeness(name, player), reverse=True)
    few = ", ".join(names[:_MOST_NAMES]) + (", ..." if len(names) > _MOST_NAMES else "")
    return f"To go on with another game ({few}), use --game NAME. See them all: ttt list"


def point_at_others_unless_chosen(session: Session) -> str:
    """For the default game, where the player may have left out --game."""
    return "" if session.chosen_game else point_at_other_games(session)


def warn_outsider(session: Session, game: Game) -> None:
    """Before the default game is shown to someone who is not in it. JSON has `you` for that."""
    if not session.wants_json and (others := point_at_others_unless_chosen(session)):
        line = f"{session.who!r} is not in the default game, between {game.players_in_words}."
        messages.write("warning", "outsider", [line, others], as_json=False)


def _likeness(game_name: str, player: str) -> tuple[bool, bool]:
    """A sort key. A whole word counts for more than a part, since "computer" holds "Ute"."""
    game_name, player = loosely_folded(game_name), loosely_folded(player)
    return f"-{player}-" in f"-{game_name}-", player in game_name


def _other_games(directory: str, this_game: str) -> list[str]:
    return [name for name in likely_games(directory) if game_path(directory, name) != this_game]
