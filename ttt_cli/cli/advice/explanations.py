"""Turn an error into a message, a remedy and an exit code."""

from collections.abc import Iterator
from typing import NamedTuple

import click

from ttt_cli.cli import exitcodes
from ttt_cli.cli.advice import guesses, repairs, seating
from ttt_cli.cli.advice.discarding import advise_on_discarding
from ttt_cli.cli.advice.other_games import point_at_other_games, point_at_others_unless_chosen
from ttt_cli.cli.advice.suggestions import suggest, suggest_change
from ttt_cli.cli.errors import UsageError
from ttt_cli.cli.output import messages
from ttt_cli.cli.output.text import CELL_FORMS
from ttt_cli.cli.session import Session
from ttt_cli.rules import errors as rules
from ttt_cli.rules import series
from ttt_cli.rules.game import Level
from ttt_cli.storage import errors as storage
from ttt_cli.storage.lockedfile import describe
from ttt_cli.system import terminal


class Failure(NamedTuple):
    code: int
    kind: str
    lines: list[str]  # The problem and then the remedy.


def report(error: Exception, session: Session) -> int:
    """Explain the error on standard error, and return the exit code that goes with it."""
    if isinstance(error, OSError) and terminal.is_closed_pipe(error):
        return exitcodes.PIPE_CLOSED
    try:
        failure = explain(error, session)
    except Exception as fault:  # Python's own exit code would claim a refusal.
        failure = explain(RuntimeError(fault), session)
    messages.write("error", failure.kind, failure.lines, as_json=session.wants_json)
    return failure.code


def explain(error: Exception, session: Session) -> Failure:
    def usage(*remedy: str) -> Failure:
        return Failure(exitcodes.USAGE, "usage", [str(error), *remedy])

    def refused(kind: str, *remedy: str) -> Failure:
        return Failure(exitcodes.REFUSED, kind, [str(error), *remedy])

    look = f"See the board: {suggest(session, 'show')}"
    match error:
        case click.UsageError():
            return Failure(exitcodes.USAGE, "usage", list(_explain_bad_options(error)))
        case UsageError():
            return Failure(exitcodes.USAGE, "usage", list(error.args))
        case rules.BadCellError():
            return usage(CELL_FORMS)
        case series.SeatedNameError():
            return usage(seating.advise_on_swapping(session, error.game))
        case rules.BadScoreError():
            return usage("Give X's wins, O's wins and the draws, counting a finished match.")
        case rules.BadNameError() if session.command == "play":
            return usage("Give another name in --as or TTT_PLAYER.")
        case rules.BadNameError():
            return usage("Give another name with --x or --o.")
        case rules.NotAPlayerError():
            return usage(
                point_at_others_unless_chosen(session),
                "Give one of those names, or x or o, in --as or TTT_PLAYER.",
                seating.advise_on_name(session),
            )
        case rules.NoComputerError():
            return usage(
                point_at_others_unless_chosen(session),
                "Leave out --level, or seat the computer with --computer.",
                "To keep a game between two people, also choose another with --game or --file.",
            )
        case rules.CellTakenError():
            return refused("cell_taken", f"Pick a free cell. {look}")
        case rules.ComputersSeatError():
            return refused(
                "not_your_turn",
                "Give the other player's name in --as or TTT_PLAYER.",
                seating.advise_on_side(session, error),
            )
        case rules.NotYourTurnError():
            return refused("not_your_turn", _advise_on_turn(error, session))
        case rules.MatchOverError():
            return refused(
                "match_over",
                point_at_others_unless_chosen(session),
                f"Start the next one: {suggest_change(session, 'new')}",
            )
        case rules.NothingToUndoError():
            return refused("nothing_to_undo", look)
        case series.WouldDiscardError():
            return refused("would_discard", *advise_on_discarding(session, error))
        case storage.NoGameError():
            return Failure(exitcodes.NO_GAME, "no_game", list(_explain_no_game(error, session)))
        case storage.StorageError():
            lines = [f"Cannot use {error.path}: {error}.", *repairs.advise(error, session)]
            return Failure(exitcodes.STORAGE, "storage", lines)
        case OSError():  # Storage wraps its own, so this one came from printing.
            problem = f"The output could not be written: {describe(error)}."
            remedy = f"Any change to the game was saved. {look}"
            return Failure(exitcodes.OUTPUT_LOST, "output", [problem, remedy])
        case _:
            problem = f"This is a bug in ttt; please report it: {error!r}"
            return Failure(exitcodes.BUG, "bug", [problem, look])


def _advise_on_turn(error: rules.NotYourTurnError, session: Session) -> str:
    if session.command != "resign":
        return f"Wait for yours: {suggest(session, 'wait', as_player=True)}"
    first, purpose = "wait", "To resign when your turn comes"
    if error.last_move:
        first, purpose = "undo", f"To take back your move, {error.last_move}, and resign"
    commands = (suggest_change(session, word, as_player=True) for word in (first, "resign"))
    return f"{purpose}: {' && '.join(commands)}"


def _explain_bad_options(error: click.UsageError) -> Iterator[str]:
    if isinstance(error, click.NoSuchOption) and error.ctx:
        yield guesses.unknown_option(error.option_name, error.ctx.command)
    else:
        yield " ".join(error.format_message().split())
    if isinstance(error, click.BadParameter) and error.param and error.ctx:
        if error.param.name == "computer":
            level = next((level for level in Level if level in error.message.lower()), Level.EASY)
            yield guesses.how_to_choose_level(level)
        elif isinstance(error.param, click.Argument) and error.ctx.command.name == "log":
            yield guesses.HOW_TO_CHOOSE_GAME
    yield f"See the help: {error.ctx.command_path if error.ctx else 'ttt'} -h"


def _explain_no_game(error: storage.NoGameError, session: Session) -> Iterator[str]:
    yield f"There is no game yet in {error.path}."
    yield from repairs.advise_on_copies(error.path, session)
    yield point_at_other_games(session)
    opponent = ", adding --o and your opponent's name" if series.own_name(session.who) else ""
    yield f"Start one{opponent}: {seating.first_game(session)}"
