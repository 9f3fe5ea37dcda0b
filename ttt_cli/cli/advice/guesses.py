"""What was probably meant by a command or an option that does not exist."""

from collections.abc import Collection
from contextlib import suppress

import click

from ttt_cli.cli.advice.suggestions import suggest_change
from ttt_cli.cli.exitcodes import UsageError
from ttt_cli.cli.output.quoting import ttt_command
from ttt_cli.cli.session import Session
from ttt_cli.rules import BadCellError
from ttt_cli.rules.notation import parse_move, plain_form
from ttt_cli.storage.errors import StorageError

_OTHER_NAMES = {
    "show": "board display print state status view",
    "new": "again begin create init rematch restart start",
    "move": "mark place put take",
    "log": "history matches record",
    "list": "games ls",
    "undo": "back takeback",
    "reset": "clear",
    "set": "correct edit rename",
    "resign": "concede forfeit giveup surrender",
    "--version": "version",
}
# A guess may be wrong, so for these commands it offers only their help.
_DESTROYING = "reset", "resign", "set", "undo"
_CHANGING = "move", "new", "play"


def unknown_command(session: Session, words: list[str], commands: Collection[str]) -> UsageError:
    word, *rest = words
    problem, typed = f"No such command {word!r}.", plain_form(word)
    if typed in ("delete", "remove", "rm"):
        where = 'To see each game\'s "file": ttt list --json'
        return UsageError(problem, "To be rid of a game, remove its file.", where)
    known_as = (name for name, others in _OTHER_NAMES.items() if typed in others.split())
    meant = next(known_as, None) or _meant(typed, commands)
    with suppress(BadCellError):
        parse_move(word)
        meant, rest = "move", words
    if not meant:
        return UsageError(problem, "See the commands: ttt -h")
    return UsageError(f"{problem} ttt -h lists them.", _offer(session, meant, rest))


def unknown_option(option: str, command: click.Command) -> str:
    flags = [flag for param in command.params for flag in param.opts + param.secondary_opts]
    meant = _meant(option.removeprefix("--"), [flag[2:] for flag in flags if flag.startswith("--")])
    return f"No such option {option!r}." + (f" Did you mean --{meant}?" if meant else "")


def nearest(word: str, names: Collection[str]) -> str | None:
    """Anything further off than a slip or two misleads more often than it helps."""
    from difflib import get_close_matches  # `new`, `list` and `wait` load this module too.

    return next(iter(get_close_matches(word, names, n=1, cutoff=0.75)), None)


def _offer(session: Session, command: str, rest: list[str]) -> str:
    # The options after the word are still unparsed, so with some we cannot be sure of the effect.
    is_plain = not any(word.startswith(("-h", "--force", "--file", "--game")) for word in rest)
    if command in _CHANGING and is_plain:
        with suppress(StorageError):
            meant = suggest_change(session, command, *rest, as_player="--as" in session.flags)
            return f"Did you mean: {meant}"
    if command in (*_CHANGING, *_DESTROYING) or "-h" in rest:
        return f"Did you mean {command}? See what it does: ttt {command} -h"
    typed = [item for item in session.flags.items() if item[0] in ("--file", "--game", "--as")]
    return f"Did you mean: {ttt_command(command, *typed, *rest)}"


def _meant(word: str, names: Collection[str]) -> str | None:
    """The only name that starts with the word, or else the nearest."""
    if len(word) < 3:
        return None
    if longer_names := [name for name in names if name.startswith(word)]:
        return longer_names[0] if len(longer_names) == 1 else None
    return nearest(word, names)
