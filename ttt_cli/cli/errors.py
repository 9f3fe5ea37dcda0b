"""The one place where an error becomes a message, a remedy and an exit code."""

import json
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import click

from ttt_cli.cli import exitcodes
from ttt_cli.cli.output import streams
from ttt_cli.cli.output.quoting import printable
from ttt_cli.cli.output.text import CELL_FORMS
from ttt_cli.cli.repairs import advise_on_copies, advise_on_storage
from ttt_cli.cli.session import Session, UsageError
from ttt_cli.rules import errors as rules
from ttt_cli.storage import errors as storage
from ttt_cli.storage.lockedfile import describe


class Failure(NamedTuple):
    code: int
    kind: str
    problem: str
    # A suggested command ends its line, so that it is easy to copy.
    remedy: tuple[str, ...]

    @property
    def message(self) -> str:
        return "\n".join(map(printable, (self.problem, *self.remedy)))

    @property
    def document(self) -> dict[str, object]:
        return {"error": self.kind, "message": self.message}


def report(error: Exception, session: Session) -> int:
    """Explain the error on standard error, and return the exit code that goes with it."""
    if isinstance(error, BrokenPipeError):
        return exitcodes.PIPE_CLOSED
    failure = explain(error, session)
    text = json.dumps(failure.document) if session.wants_json else f"Error: {failure.message}"
    streams.warn(text)
    return failure.code


def explain(error: Exception, session: Session) -> Failure:
    match error:
        case click.UsageError():
            command = error.ctx.command_path if error.ctx else "ttt"
            remedy = f"See the help: {command} -h"
            problem = " ".join(error.format_message().split())
            return Failure(exitcodes.USAGE, "usage", problem, (remedy,))
        case UsageError():
            return Failure(exitcodes.USAGE, "usage", error.args[0], error.args[1:])
        case rules.RulesError():
            kind, remedies = _advise_on_rules(error, session)
            code = exitcodes.USAGE if kind == "usage" else exitcodes.REFUSED
            return Failure(code, kind, str(error), tuple(remedies))
        case storage.NoGameError():
            problem = f"There is no game yet in {error.path}."
            remedy = f"Start one: {session.suggest('new')}"
            return Failure(
                exitcodes.NO_GAME, "no_game", problem, (*advise_on_copies(error.path), remedy)
            )
        case storage.StorageError():
            problem = f"Cannot use {error.path}: {error}."
            advice = tuple(advise_on_storage(error, session))
            return Failure(exitcodes.STORAGE, "storage", problem, advice)
        case OSError():  # Storage wraps its own, so this one came from printing.
            problem = f"The output could not be written: {describe(error)}."
            remedy = f"Any change to the game was saved. {_look(session)}"
            return Failure(exitcodes.OUTPUT_LOST, "output", problem, (remedy,))
        case _:
            problem = f"This is a bug in ttt; please report it: {error!r}"
            return Failure(exitcodes.BUG, "bug", problem, (_look(session),))


def _advise_on_rules(error: rules.RulesError, session: Session) -> tuple[str, list[str]]:
    match error:
        case rules.CellTakenError():
            return "cell_taken", [f"Pick a free cell. {_look(session)}"]
        case rules.ComputersSeatError():
            return "not_your_turn", ["Give the other player's name in --as or TTT_PLAYER."]
        case rules.NotYourTurnError():
            return "not_your_turn", [f"Wait for yours: {session.suggest('wait', as_player=True)}"]
        case rules.MatchOverError():
            return "match_over", [f"Start the next one: {session.suggest('new')}"]
        case rules.NothingToUndoError():
            return "nothing_to_undo", [_look(session)]
        case rules.WouldDiscardError():
            forced = session.suggest(
                "new", *_as_options(error.setup._asdict()), "--force", as_player=True
            )
            keep = "To keep it, start a separate game under another --game name or --file."
            return "would_discard", [keep, f"To throw it away: {forced}"]
        case rules.BadCellError():
            return "usage", [CELL_FORMS]
        case rules.NotAPlayerError():
            return "usage", ["Give one of those names, or x or o, in --as or TTT_PLAYER."]
        case rules.NoComputerError():
            return "usage", ["Leave out --level, or seat the computer with --computer x or o."]
        case rules.BadNameError():
            return "usage", ["Give another name with --x or --o."]
        case _:
            return "usage", ["See the help: ttt -h"]


def _as_options(setup: Mapping[str, object]) -> Iterator[str]:
    for name, value in setup.items():
        if isinstance(value, str):
            yield from (f"--{name}", str(value))


def _look(session: Session) -> str:
    return f"See the board: {session.suggest('show')}"
