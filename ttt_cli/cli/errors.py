"""The one place where an error becomes a message, a remedy and an exit code."""

import json
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import click

from ttt_cli.cli import exitcodes
from ttt_cli.cli.output import streams
from ttt_cli.cli.output.quoting import printable, quote
from ttt_cli.cli.output.text import CELL_FORMS
from ttt_cli.cli.session import Session, UsageError
from ttt_cli.rules import errors as rules
from ttt_cli.storage import errors as storage
from ttt_cli.storage.lockedfile import describe

_ELSEWHERE = "choose another place with --file, --game or TTT_DIR"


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
            return Failure(exitcodes.USAGE, "usage", str(error), ())
        case rules.RulesError():
            kind, remedies = _advise_on_rules(error, session)
            code = exitcodes.USAGE if kind == "usage" else exitcodes.REFUSED
            return Failure(code, kind, str(error), tuple(remedies))
        case storage.NoGameError():
            problem = f"There is no game yet in {quote(error.path)}."
            remedy = f"Start one: {session.suggest('new')}"
            return Failure(exitcodes.NO_GAME, "no_game", problem, (remedy,))
        case storage.StorageError():
            problem = f"Cannot use {quote(error.path)}: {error}."
            advice = _advise_on_storage(error, session)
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
            forced = session.suggest("new", *_as_options(error.setup), "--force", as_player=True)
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


def _advise_on_storage(error: storage.StorageError, session: Session) -> tuple[str, ...]:
    match error:
        case storage.DeniedError():
            return _advise_on_permissions(error)
        case storage.LockedError():
            return ("Try again. If it stays locked, resume or end the process that has it open.",)
        case storage.NewerFormatError():
            return ("Upgrade ttt to go on with this game.",)
        case storage.DamagedError():
            # Emptied rather than moved, so that it keeps its links, owner and mode.
            path, copy = quote(error.path), quote(error.path + ".bad")
            restart = f"cat {path} >> {copy} && cp /dev/null {path} && {session.suggest('new')}"
            return (
                "It is untouched. If it is a game, mend it in an editor; if not, choose another "
                "file with --file or --game.",
                f"To keep a copy and start again: {restart}",
            )
        case storage.NotAGameError() | storage.NotAFileError():
            return (f"Nothing was changed. Check the path, or {_ELSEWHERE}.",)
        case storage.NoDirectoryError():
            return ("Give a full path in --file or TTT_DIR.",)
        case storage.MaybeSavedError():
            return ("The move may have been saved all the same.", _look(session))
        case storage.NotSavedError():
            return ("Nothing was saved, and the game is as it was. Mend the cause and try again.",)
        case _:
            return (f"Mend the cause and try again, or {_ELSEWHERE}.",)


def _advise_on_permissions(error: storage.DeniedError) -> tuple[str, ...]:
    path = quote(error.obstacle)
    command = f"chmod {error.chmod} {path}"
    if error.chgrp:
        command = f"chgrp {quote(error.chgrp)} {path} && {command}"
    facts = f"{path} belongs to {error.owner} and has mode {error.mode:03o}."
    if error.chmod.startswith("u"):
        return facts, f"Either {_ELSEWHERE}, or run: {command}"
    audience = "its group" if error.chmod.startswith("g") else "every user of the machine"
    return (
        facts,
        f"You can {_ELSEWHERE}, such as a directory that your group can write.",
        f"Or, if it is meant to be open to {audience}, {error.owner} can run: {command}",
    )


def _as_options(setup: Mapping[str, object]) -> Iterator[str]:
    for name, value in setup.items():
        if isinstance(value, str):
            yield from (f"--{name}", str(value))


def _look(session: Session) -> str:
    return f"See the board: {session.suggest('show')}"
