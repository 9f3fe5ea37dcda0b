"""Run one command line and return its exit code."""

import os
from collections.abc import Sequence

import click

from ttt_cli.cli import exitcodes
from ttt_cli.cli.commands import ttt
from ttt_cli.cli.output import streams
from ttt_cli.cli.session import Session


def run(arguments: Sequence[str]) -> int:
    """Stand in for Click's `main`, which exits 1, our "refused", on Ctrl-C and a closed pipe."""
    session = Session()
    streams.prepare()
    try:
        if line := os.environ.get("_TTT_COMPLETE_LINE"):
            from ttt_cli.cli.completion.protocol import complete

            streams.say(complete(ttt, line), end="")
            return exitcodes.DONE
        with ttt.make_context("ttt", list(arguments) or ["--help"], obj=session) as context:
            return ttt.invoke(context) or exitcodes.DONE
    except click.exceptions.Exit as request:
        return request.exit_code
    except Exception as error:
        from ttt_cli.cli.failures import report

        return report(error, session)
