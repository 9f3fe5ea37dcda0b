"""What was probably meant by an unknown command or option, or by a word too many."""

from collections.abc import Collection, Iterator
from contextlib import suppress

import click

from ttt_cli.cli.advice.suggestions import setup_options, suggest_change
from ttt_cli.cli.errors import UsageError
from ttt_cli.cli.output.quoting import ttt_command
from ttt_cli.cli.session import Session
from ttt_cli.rules import BadCellError, Mark
from ttt_cli.rules.game import Level
from ttt_cli.rules.notation import parse_move, plain_form
from ttt_cli.rules.series import Setup
from ttt_cli.storage.errors import StorageError

HOW_TO_CHOOSE_GAME = "To choose a game, use --game."

_OTHER_NAMES = {
    "show": "board display print state status view",
    "new": "again begin create init rematch restart start",
    "move": "mark place put take",
    "play": "continue resume",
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
    meant = next(known_as, None) or _complete_or_correct(typed, commands)
    with suppress(BadCellError):
        parse_move(word)
        meant, rest = "move", words
    if not meant:
        return UsageError(problem, "See the commands: ttt -h")
    return UsageError(f"{problem} ttt -h lists them.", _advise_on_command(session, meant, rest))


def unknown_option(option: str, command: click.Command) -> str:
    meant = _complete_or_correct(plain_form(option).lstrip("-"), _option_names(command))
    return f"No such option {option!r}." + (f" Did you mean --{meant}?" if meant else "")


def option_in_place_of_value(option: click.Option, found: str) -> str:
    flag = option.opts[0]
    needed = "three numbers" if flag == "--score" else "a value"
    problem = f"{flag} needs {needed}, and {found} is an option."
    if flag in ("--x", "--o", "--as", "--file"):  # Only their values can look like an option.
        return f"{problem} To mean it as the value, join them with =."
    return problem


def stray_words(session: Session, context: click.Context) -> UsageError:
    command, words = context.command, context.args
    non_names = [word for word in words if not (command.name == "new" and _reads_as_name(word))]
    guess = _advise_on_missing_dashes(non_names, command)
    if command.name == "new" and not guess:
        return _names_without_flags(session, Setup(**context.params), words)
    problem = f"Unexpected {' '.join(words)!r}."
    advice = [guess] if guess else _advise_on_missing_flag(words[0], command)
    return UsageError(problem, *advice, f"See the help: {context.command_path} -h")


def how_to_choose_level(level: str) -> str:
    change = f"To change the computer's level, use --level {level}."
    return f"{change} If it is not playing yet, use --computer --level {level}."


def nearest(word: str, names: Collection[str]) -> str | None:
    """Anything further off than a slip or two misleads more often than it helps."""
    from difflib import get_close_matches  # `list`, `wait` and `play` load this module too.

    return next(iter(get_close_matches(word, names, n=1, cutoff=0.75)), None)


def _reads_as_name(word: str) -> bool:
    """Go by the capital letter, but never guess --force: it would discard a match."""
    if plain_form(word) in ("computer", *Level):
        return False
    return word[:1].isupper() or plain_form(word) == "force"


def _advise_on_missing_dashes(words: list[str], command: click.Command) -> str | None:
    """Advice for a word that is a level, or an option without its dashes."""
    # An editor can turn two dashes into one long one.
    typed = [plain_form(word).lstrip("\N{EN DASH}\N{EM DASH}") for word in words]
    options = _option_names(command)
    for level in Level:
        if level in typed and "level" in options:
            return how_to_choose_level(level)
    return next((f"Did you mean --{word}?" for word in typed if word in options), None)


def _advise_on_missing_flag(word: str, command: click.Command) -> Iterator[str]:
    if command.name == "set":
        yield "Each correction needs its flag, --x, --o or --score."
    if command.name not in ("list", "completion", "help") and not word.isdecimal():
        yield f"{HOW_TO_CHOOSE_GAME} To say who you are, use --as."


def _names_without_flags(session: Session, setup: Setup, words: list[str]) -> UsageError:
    advice = ["Each name needs its flag, --x or --o."]
    if len(words) == 1:
        advice.append(HOW_TO_CHOOSE_GAME)
    given = {Mark.X: setup.x, Mark.O: setup.o}
    free = [mark for mark in Mark if given[mark] is None and mark is not setup.computers_seat]
    if len(words) == 3 and words[1].lower() in ("and", "v", "vs", "vs."):
        words = words[::2]
    if len(words) > len(free):
        return UsageError(*advice, "Put a name with a space in quotes. See the help: ttt new -h")
    given |= zip(free, words, strict=False)
    # Without --force, so that `new` gets to say what is at stake.
    meant = setup_options(setup._replace(x=given[Mark.X], o=given[Mark.O], force=False))
    command = suggest_change(session, "new", *meant, as_player=True)
    return UsageError(*advice, f"Did you mean: {command}")


def _option_names(command: click.Command) -> list[str]:
    flags = [flag for param in command.params for flag in param.opts + param.secondary_opts]
    return [flag.removeprefix("--") for flag in flags if flag.startswith("--")]


def _advise_on_command(session: Session, command: str, rest: list[str]) -> str:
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


def _complete_or_correct(word: str, names: Collection[str]) -> str | None:
    """The word itself, or the only name that starts with it, or else the nearest."""
    if word in names:
        return word
    if len(word) < 3:
        return None
    longer_names = [name for name in names if name.startswith(word)]
    if len(longer_names) > 1:
        return None
    return longer_names[0] if longer_names else nearest(word, names)
