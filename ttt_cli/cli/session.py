"""One run of `ttt`: the common options and variables, resolved into what a command needs."""

import json
import os
from collections.abc import Callable, Sequence
from functools import cached_property

from ttt_cli.cli.output import streams
from ttt_cli.cli.output.text import Renderer, paragraphs
from ttt_cli.rules.game import Game
from ttt_cli.storage import locations
from ttt_cli.storage.gamefile import GameFile

_LazyText = Callable[[], str] | None


class UsageError(Exception):
    """The options parse but cannot be obeyed. The arguments are the lines, remedy included."""


class Session:
    def __init__(self, flags: dict[str, str] | None = None) -> None:
        # The common options given, such as {"--game": "lunch"}. Filled in as Click parses.
        self.flags = flags or {}
        self.command: str | None = None
        self._warned_of_locks = False

    @property
    def who(self) -> str | None:
        return self.flags.get("--as") or os.environ.get("TTT_PLAYER") or None

    @property
    def wants_json(self) -> bool:
        return "--json" in self.flags

    @cached_property
    def renderer(self) -> Renderer:
        return Renderer(streams.wants_color(self.flags.get("--color")))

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
            return self.file_at(locations.file_path(path))
        # A name read from a file may still have an editor's marks on it.
        name = (name or locations.DEFAULT_GAME).strip("\N{BYTE ORDER MARK}\r")
        if not locations.is_game_name(name):
            raise UsageError(
                f"{name!r} cannot be the name in --game or TTT_GAME. Use letters, digits, '_', '-' "
                "and '.', with no '.' or '-' at the start and no '.json' at the end. "
                "For a path, use --file."
            )
        path = locations.game_path(self.games_directory, name)
        return GameFile(
            path, self._warn_of_no_locks, named=True, private=not os.environ.get("TTT_DIR")
        )

    def with_game(self, flag: str, value: str) -> "Session":
        """The same player on another game, given by --file or --game."""
        player = {"--as": self.flags["--as"]} if "--as" in self.flags else {}
        return Session({flag: value, **player})

    def file_at(self, path: str) -> GameFile:
        return GameFile(path, self._warn_of_no_locks)

    @staticmethod
    def choose(game: Game, cells: Sequence[int]) -> int:
        """The source of chance for the rules. Most commands never need it, nor its import."""
        from random import Random

        if seed := os.environ.get("TTT_SEED"):
            # No state lasts between commands, so the place in the series has to stand for it.
            place = sum(game.past_score), game.match
            return Random(os.fsencode(f"{seed} {place}")).choice(cells)
        return Random().choice(cells)

    def suggest(self, *words: str, as_player: bool = False) -> str:
        """A command to paste, aimed at the same game and, if `as_player`, the same player."""
        from ttt_cli.cli.output.quoting import ttt_command

        for flag in ("--file", "--game", "--as") if as_player else ("--file", "--game"):
            if flag in self.flags:
                words += (flag, self.flags[flag])
        return ttt_command(*words)

    def output(self, text: Callable[[], str], document: Callable[[], object]) -> None:
        """Build and print whichever of the two was asked for."""
        streams.say(json.dumps(document()) if self.wants_json else text())

    def document(self, game: Game) -> dict[str, object]:
        from ttt_cli.cli.output import documents

        return documents.game(game, self.file.path, self.who)

    def show(self, game: Game, above: _LazyText = None, below: _LazyText = None) -> None:
        """Print the game. In text, that is between any lines on what happened and what to do."""

        def as_text() -> str:
            parts = [above() if above else "", self.renderer.position(game)]
            if game.over:
                parts += [self.renderer.score(game), f"Rematch: {self.suggest('new')}"]
            return paragraphs(*parts, below() if below else "")

        self.output(as_text, lambda: self.document(game))

    def warn(self, kind: str, *lines: str, **details: object) -> None:
        from ttt_cli.cli.output.quoting import printable

        message = "\n".join(map(printable, lines))
        document = {"warning": kind, "message": message, **details}
        streams.warn(json.dumps(document) if self.wants_json else f"Warning: {message}")

    def _warn_of_no_locks(self, path: str) -> None:
        if not self._warned_of_locks:
            self._warned_of_locks = True
            self.warn(
                "no_locks",
                f"The filesystem of {path} has no locks. "
                "Take turns with --as, and do not run two commands on the game at once.",
            )
