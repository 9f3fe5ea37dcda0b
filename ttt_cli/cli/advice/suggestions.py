"""The commands that messages suggest.

People paste them unread, perhaps into a shell with no TTT_ variables. So a command destroys nothing
that its message does not name, and a remedy that changes a game names that game in an option.
"""

import os
import sys
from collections.abc import Iterator

from ttt_cli.cli.output import streams
from ttt_cli.cli.output.quoting import CommandPart, ttt_command, unix_commands
from ttt_cli.cli.output.text import listed
from ttt_cli.cli.session import Session
from ttt_cli.rules.game import Game
from ttt_cli.rules.names import same_name
from ttt_cli.rules.series import COMPUTERS_NAME, Setup
from ttt_cli.storage.locations import SUFFIX


def suggest(session: Session, *words: CommandPart, as_player: bool = False) -> str:
    """A command that only looks, or the next move or rematch that is shown beside a board.

    To keep it short, it relies on TTT_FILE and TTT_DIR if they are set.
    """
    game = []
    if choice := session.chosen_game:
        flag, _ = choice
        if flag == "--game" or "--file" in session.flags:
            game.append(choice)
    return ttt_command(*words, *game, *_as_option(session, as_player))


def suggest_change(session: Session, *words: CommandPart, as_player: bool = False) -> str:
    """A command that changes the game, and finds it from any directory and with no variables."""
    path, game = session.file.path, []
    if not session.file.named or os.environ.get("TTT_DIR"):
        game = [("--file", path)]
    elif session.chosen_game:
        game = [("--game", os.path.basename(path).removesuffix(SUFFIX))]
    return ttt_command(*words, *game, *_as_option(session, as_player))


def setup_options(setup: Setup) -> Iterator[CommandPart]:
    for name, value in setup._asdict().items():
        if isinstance(value, str):
            yield f"--{name}", str(value)
        elif value:
            yield f"--{name}"
    if setup.alternate is False:
        yield "--no-alternate"


def advise_on_staying(session: Session, game: Game) -> str:
    """A line for a person who chose the game by an option, which nothing remembers, or nothing."""
    flag = next((flag for flag in ("--file", "--game") if flag in session.flags), None)
    if not flag or game.over or not streams.is_terminal(sys.stdout):
        return ""
    as_player = "--as" in session.flags and not session.outsider(game)
    move = suggest(session, "move", "CELL", as_player=as_player)
    return f"To stay in this game, give every command {flag}, as in: {move}"


def put_score_back(session: Session, old: Game, now: Game) -> str:
    """The command that brings back an old score, after a line on what that replaces."""
    score = "--score", *map(str, old.score)
    replaced = ["score"] if any(now.score) else []
    if _same_players_and_seats(old, now) and min(now.without_point(old.score)) >= 0:
        # With the names in it, `set` refuses if the players have swapped seats by then.
        names = ("--x", now.x.name), ("--o", now.o.name)
        command = suggest_change(session, "set", *names, *score)
    else:
        replaced = ["players", "settings", "match", *replaced]
        new = suggest_change(session, "new", *setup_options(Setup.of(old)._replace(force=True)))
        # --as overrides TTT_PLAYER, who may have no seat after `new`.
        command = f"{new} && {suggest_change(session, 'set', *score, ('--as', 'x'))}"
    line = f"To put the score back: {command}"
    if not replaced:
        return line
    return f"Putting the score back replaces the present {listed(replaced, 'and')}.\n{line}"


def put_copy_in_place(copy: str, path: str) -> str:
    target = os.path.realpath(path)
    return unix_commands(["mv", copy, target]) or "give it the game's name, in the game's place."


def _as_option(session: Session, as_player: bool) -> list[CommandPart]:
    return [("--as", session.who)] if as_player and session.who else []


def _same_players_and_seats(old: Game, now: Game) -> bool:
    same_names = same_name(old.x.name, now.x.name) and same_name(old.o.name, now.o.name)
    # An entry by release 1.1 does not mark the computer, so go by its default name.
    is_unmarked = now.computer and old.player(now.computer).name == COMPUTERS_NAME
    return same_names and (old.computer is now.computer or bool(is_unmarked))
