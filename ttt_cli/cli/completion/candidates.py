"""The values that TAB offers for cells, games, players, files and commands."""

import re
from unicodedata import normalize

import click

from ttt_cli.cli.output.quoting import quote
from ttt_cli.cli.session import Session
from ttt_cli.rules import Mark
from ttt_cli.rules.game import Game
from ttt_cli.storage.directory import game_names

# Tells the shell's script to complete a path by itself.
_FILES = ":files"


def offer(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    session = context.ensure_object(Session)
    words: list[str] = []
    match parameter.name:
        case "file":
            return [_FILES]
        case "game":
            words = game_names(session.games_directory)
        case "as":
            words = _players(_current_game(session))
        case "cell" if not context.params.get("cell"):
            game = _current_game(session)
            if not game.over:
                words = [*map(str, game.match.free), "best"]
        case "command" if isinstance(group := context.find_root().command, click.Group):
            words = list(group.commands)
    return [word for word in words if normalize("NFC", word).startswith(normalize("NFC", typed))]


def _current_game(session: Session) -> Game:
    return session.file.peek(patience=0).game


def _players(game: Game) -> list[str]:
    # The other player may have chosen the name. Bash inserts it unquoted and breaks words at : and
    # @, and one that starts with a dash could be an option.
    names = {mark: game.player(mark).name for mark in Mark}
    return [
        name if quote(name) == name and not re.search("[:@]|^-", name) else mark.lower()
        for mark, name in names.items()
    ]
