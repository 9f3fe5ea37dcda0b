"""Run one command line and return its exit code."""

import os
from collections.abc import Sequence

import click

from ttt_cli.cli import exitcodes
from ttt_cli.cli.commands import ttt
from ttt_cli.cli.errors import UsageError
from ttt_cli.cli.options import MAX_INPUT
from ttt_cli.cli.output import streams
from ttt_cli.cli.session import Session

_VARIABLES = "TTT_FILE", "TTT_GAME", "TTT_DIR", "TTT_PLAYER", "TTT_SEED"


def run(arguments: Sequence[str]) -> int:
    """Stand in for Click's `main`, which exits 1, our "refused", on Ctrl-C and a closed pipe."""
    session = Session()
    streams.prepare()
    try:
        if line := os.environ.get("_TTT_COMPLETE_LINE"):
            from ttt_cli.cli.completion.protocol import complete

            if len(line) <= MAX_INPUT:
                streams.say(complete(ttt, line), end="")
            return exitcodes.DONE
        _require_short(arguments, session)
        with ttt.make_context("ttt", list(arguments) or ["--help"], obj=session) as context:
            return ttt.invoke(context) or exitcodes.DONE
    except click.exceptions.Exit as request:
        return request.exit_code
    except Exception as error:
        from ttt_cli.cli.advice.explanations import report

        return report(error, session)


def _require_short(arguments: Sequence[str], session: Session) -> None:
    """Before parsing, since errors echo their input and a very long name is slow to compare."""
    inputs = {name: os.environ.get(name, "") for name in _VARIABLES}
    inputs["An argument"] = max(arguments, key=len, default="")
    for name, text in inputs.items():
        if len(text) > MAX_INPUT:
            if "--json" in arguments:
                session.flags["--json"] = "True"
            raise UsageError(f"{name} may have {MAX_INPUT:,} characters. Shorten it.")
