"""TAB completion.

A shell's script puts the command line, up to the cursor, in _TTT_COMPLETE_LINE and runs `ttt`,
which answers with a line for each candidate: its value, a tab and its description. Click's own
scripts would mishandle `--game=NAME` in bash and descriptions with a comma in fish.
"""

import os
from contextlib import redirect_stderr

import click
from click.shell_completion import ShellComplete, split_arg_string

from ttt_cli.cli.errors import UsageError
from ttt_cli.cli.session import Session
from ttt_cli.storage.errors import StorageError

_CURSOR = "\0"


def script(shell: str) -> str:
    path = os.path.join(os.path.dirname(__file__), f"ttt.{shell}")
    with open(path, encoding="utf-8") as file:
        return file.read()


def complete(command: click.Command, line: str) -> str:
    """Trouble of any kind means no candidates: a message would land in the middle of the line."""
    *words, typed = split_arg_string(line + _CURSOR)
    words = [os.path.expandvars(word) for word in words]
    while words and "=" in words[0]:  # As in `TTT_GAME=lunch ttt move`.
        name, _, value = words.pop(0).partition("=")
        if name.isidentifier():
            os.environ[name] = os.path.expanduser(value)
    resolver = ShellComplete(command, {"obj": Session()}, "ttt", "")
    try:
        with redirect_stderr(None):
            found = resolver.get_completions(words[1:], typed.removesuffix(_CURSOR))
    except (click.ClickException, UsageError, StorageError):
        return ""
    return "".join(f"{item.value}\t{item.help or ''}\n" for item in found)
