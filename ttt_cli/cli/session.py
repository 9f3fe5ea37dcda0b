"""One run of `ttt`: the common options and variables, resolved into what a command needs."""

import os
from collections.abc import Sequence
from functools import cached_property

from ttt_cli.cli.errors import UsageError
from ttt_cli.cli.output import streams
from ttt_cli.cli.output.text import Renderer
from ttt_cli.rules.game import Game
from ttt_cli.storage import locations
from ttt_cli.storage.gamefile import GameFile

_GAME_VARIABLES = {"--file": "TTT_FILE", "--game": "TTT_GAME"}


class Session:
    def __init__(self, flags: dict[str, str] | None = None) -> None:
        # The common options given, such as {"--game": "lunch"}. Filled in as Click parses.
        self.flags = flags or {}
        self.command: str | None = None
        self._warned_of_locks = False

    @cached_property
    def who(self) -> str | None:
        """The player's name or mark. `wait` and `play` change it when the name is corrected."""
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

    @property
    def chosen_game(self) -> tuple[str, str] | None:
        """The option that chooses the game, or that a variable stands for, and its value."""
        options = [(flag, self.flags.get(flag)) for flag in _GAME_VARIABLES]
        variables = [(flag, os.environ.get(name)) for flag, name in _GAME_VARIABLES.items()]
        return next(((flag, value) for flag, value in options + variables if value), None)

    @cached_property
    def file(self) -> GameFile:
        if "--file" in self.flags and "--game" in self.flags:
            raise UsageError("--file and --game each choose a game. Give only one of them.")
        flag, value = self.chosen_game or ("--game", locations.DEFAULT_GAME)
        if flag == "--file":
            return self.file_at(locations.file_path(value))
        # A name read from a file may still have an editor's marks on it.
        name = value.strip("\N{BYTE ORDER MARK}\r")
        if not locations.is_game_name(name):
            raise UsageError(
                f"{name!r} cannot be the name in --game or TTT_GAME. Use letters, digits, '_', '-' "
                "and '.', with no '.' or '-' at the start and no '.json' at the end. "
                "For a path, use --file."
            )
        return self.file_named(name)

    def outsider(self, game: Game) -> str | None:
        """The name in --as, if it has no seat in the game."""
        return None if game.mark_of(self.who) else self.who

    def choose(self, game: Game, cells: Sequence[int]) -> int:
        """The source of chance for the rules."""
        from random import Random  # Most commands never need it.

        if seed := os.environ.get("TTT_SEED"):
            # Nothing lasts between commands, so the place in the series is what varies the pick.
            place = sum(game.past_score), game.match
            return Random(os.fsencode(f"{seed} {place}")).choice(cells)
        return Random().choice(cells)

    def switch_to(self, name: str) -> None:
        """Go on as if this game had been given in --game."""
        self.flags["--game"] = name
        del self.file

    def with_game(self, flag: str, value: str) -> "Session":
        """The same player on another game, given by --file or --game."""
        player = {"--as": self.who} if self.who else {}
        output = {"--json": "True"} if self.wants_json else {}  # Reading that game can warn.
        return Session({flag: value, **player, **output})

    def file_at(self, path: str) -> GameFile:
        return GameFile(path, self._warn_of_no_locks)

    def file_named(self, name: str) -> GameFile:
        path = locations.game_path(self.games_directory, name)
        is_private = not os.environ.get("TTT_DIR")
        return GameFile(path, self._warn_of_no_locks, named=True, private=is_private)

    def _warn_of_no_locks(self, path: str) -> None:
        from ttt_cli.cli.output import messages

        if not self._warned_of_locks:
            self._warned_of_locks = True
            advice = "Take turns with --as, and do not run two commands on the game at once."
            line = f"The filesystem of {path} has no locks. {advice}"
            messages.write("warning", "no_locks", [line], as_json=self.wants_json)
