"""The values that TAB offers for cells, games, players and files."""

from click import Context, Parameter

from ttt_cli.cli.output.quoting import quote
from ttt_cli.cli.session import Session
from ttt_cli.rules import Mark
from ttt_cli.rules.game import Game
from ttt_cli.storage.locations import game_names, is_game_name

# Tells the shell's script to complete a path by itself.
FILES = ":files"


def cells(context: Context, parameter: Parameter, typed: str) -> list[str]:
    if context.params.get("words"):
        return []
    game = _current_game(context)
    return _starting_with(typed, [] if game.over else [*map(str, game.match.free), "best"])


def games(context: Context, parameter: Parameter, typed: str) -> list[str]:
    names = game_names(context.ensure_object(Session).games_directory)
    return _starting_with(typed, [name for name in names if is_game_name(name)])


def players(context: Context, parameter: Parameter, typed: str) -> list[str]:
    game = _current_game(context)
    names = {mark: game.player(mark).name for mark in Mark}
    # Bash inserts a completion unquoted, and the other player may have chosen the name.
    words = [name if quote(name) == name else mark.lower() for mark, name in names.items()]
    return _starting_with(typed, words)


def files(context: Context, parameter: Parameter, typed: str) -> list[str]:
    return [FILES]


def _current_game(context: Context) -> Game:
    return context.ensure_object(Session).file.peek(patience=0).game


def _starting_with(typed: str, words: list[str]) -> list[str]:
    return [word for word in words if word.startswith(typed)]
