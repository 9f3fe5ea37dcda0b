"""One run of `ttt`: the common options and variables, resolved into what a command needs."""

import json
import os
from collections.abc import Sequence
from functools import cached_property

from ttt_cli.cli.output import documents, streams
from ttt_cli.cli.output.quoting import quote
from ttt_cli.cli.output.text import Renderer
from ttt_cli.rules.game import Game
from ttt_cli.storage import locations
from ttt_cli.storage.gamefile import GameFile


class UsageError(Exception):
    """The options parse but cannot be obeyed. The message includes the remedy."""


class Session:
    def __init__(self, flags: dict[str, str] | None = None) -> None:
        # The common options given, such as {"--game": "lunch"}. Filled in as Click parses.
        self.flags = flags or {}
        self._warned_of_locks = False

    @property
    def who(self) -> str | None:
        return self.flags.get("--as") or os.environ.get("TTT_PLAYER") or None

    @property
    def wants_json(self) -> bool:
        return "--json" in self.flags

    @cached_property
    def renderer(self) -> Renderer:
        return Renderer(streams.wants_color(self.flags.get("--color")), self.suggest("new"))

    @cached_property
    def games_directory(self) -> str:
        chosen = os.environ.get("TTT_DIR")
        return locations.absolute(chosen) if chosen else locations.user_data_directory()

    @cached_property
    def file(self) -> GameFile:
        path, name = self.flags.get("--file"), self.flags.get("--game")
        if path and name:
            raise UsageError("--file and --game each choose a game. Give only one of them.")
        if not path and not name:
            path, name = os.environ.get("TTT_FILE"), os.environ.get("TTT_GAME")
        if path:
            return GameFile(locations.file_path(path), self._warn_of_no_locks)
        if name and not locations.is_game_name(name):
            raise UsageError(
                f"{name!r} cannot be the name in --game or TTT_GAME. Use letters, digits, '_', '-' "
                "and '.', with no '.' or '-' at the start and no '.json' at the end. "
                "For a path, use --file."
            )
        return self.named_file(name or locations.DEFAULT_GAME)

    def named_file(self, name: str) -> GameFile:
        path = locations.game_path(self.games_directory, name)
        return GameFile(path, self._warn_of_no_locks, private=not os.environ.get("TTT_DIR"))

    @staticmethod
    def choose(cells: Sequence[int]) -> int:
        """The source of chance for the rules. Most commands never need it, nor its import."""
        import random

        return random.choice(cells)

    def suggest(self, *words: str, as_player: bool = False) -> str:
        """A command to paste, aimed at the same game and, if `as_player`, the same player."""
        for flag in ("--file", "--game", "--as") if as_player else ("--file", "--game"):
            if flag in self.flags:
                words += (flag, self.flags[flag])
        return " ".join(map(quote, ("ttt", *words)))

    def output(self, text: str, document: documents.Document) -> None:
        streams.say(json.dumps(document) if self.wants_json else text)

    def document(self, game: Game) -> documents.Document:
        return documents.game(game, self.file.path, self.who)

    def show(self, game: Game, headline: str = "") -> None:
        """Print the game, under a line that says what just happened if there is one."""
        text = self.renderer.game(game)
        self.output(f"{headline}\n\n{text}" if headline else text, self.document(game))

    def _warn_of_no_locks(self, path: str) -> None:
        if not self._warned_of_locks:
            self._warned_of_locks = True
            message = (
                f"The filesystem of {quote(path)} has no locks. "
                "Take turns with --as, and do not run two commands on the game at once."
            )
            document = {"warning": "no_locks", "message": message}
            streams.warn(json.dumps(document) if self.wants_json else f"Warning: {message}")
