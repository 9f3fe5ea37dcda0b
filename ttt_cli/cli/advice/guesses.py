"""What was probably meant by a command or an option that does not exist."""

from collections.abc import Iterable

import click

from ttt_cli.cli.session import Session, UsageError
from ttt_cli.rules import BadCellError
from ttt_cli.rules.notation import parse_move, plain_form

_OTHER_NAMES = {
    "show": "board display print state status view",
    "new": "again begin create init rematch restart start",
    "move": "mark place put take",
    "log": "history matches record",
    "list": "games ls",
    "undo": "back takeback",
    "reset": "clear",
    "resign": "concede forfeit giveup surrender",
    "--version": "version",
}


def unknown_command(session: Session, words: list[str], commands: Iterable[str]) -> UsageError:
    word, *rest = words
    problem, typed = f"No such command {word!r}.", plain_form(word)
    if typed in ("delete", "remove", "rm"):
        where = 'To see each game\'s "file": ttt list --json'
        return UsageError(problem, "To be rid of a game, remove its file.", where)
    meant = [name for name, others in _OTHER_NAMES.items() if typed in others.split()]
    if _is_move(word):
        meant, rest = ["move"], words
    if len(meant := meant or _near(typed, commands)) == 1:
        command = session.suggest(*meant, *rest, as_player=True)
        return UsageError(f"{problem} ttt -h lists them.", f"Did you mean: {command}")
    return UsageError(problem, "See the commands: ttt -h")


def unknown_option(option: str, command: click.Command) -> str:
    flags = [flag for param in command.params for flag in param.opts + param.secondary_opts]
    meant = _near(option.removeprefix("--"), (flag[2:] for flag in flags if flag.startswith("--")))
    guess = f" Did you mean --{meant[0]}?" if len(meant) == 1 else ""
    return f"No such option {option!r}.{guess}"


def _is_move(word: str) -> bool:
    try:
        return bool(parse_move(word))
    except BadCellError:
        return False


def _near(word: str, names: Iterable[str]) -> list[str]:
    """Anything further off than one slip misleads more often than it helps."""
    if len(word) < 3:
        return []
    return [name for name in names if name.startswith(word) or _is_one_slip(word, name)]


def _is_one_slip(one: str, other: str) -> bool:
    """Whether one letter is added, dropped or changed, or two neighbours are swapped."""
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    while one and other and one[-1] == other[-1]:
        one, other = one[:-1], other[:-1]
    return max(len(one), len(other)) <= 1 or (len(one) == 2 and one == other[::-1])
