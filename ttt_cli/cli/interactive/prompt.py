"""Put one question and read one line, from a terminal, a pipe or a file."""

import codecs
import io
import json
import os
import re
import sys
from collections.abc import Callable
from functools import cache

from ttt_cli.cli.errors import UsageError
from ttt_cli.cli.options import MAX_INPUT
from ttt_cli.cli.output.quoting import printable
from ttt_cli.cli.output.streams import is_terminal, say
from ttt_cli.system import terminal

_BYTE_ORDER_MARKS = codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE
# What editors leave in a file: a byte order mark, and DOS's end of file.
_EDITORS_MARKS = "\ufeff\x1a"


def at_terminal() -> bool:
    return is_terminal(sys.stdin) and is_terminal(sys.stdout)


def ask(question: str, *, free_text: bool = False) -> str:
    """Return the answer, trimmed, or raise EOFError.

    Only free text is worth readline. Other answers leave the terminal in its ordinary mode, where
    Ctrl-Z, signals and hang-ups need no code.
    """
    if not is_terminal(sys.stdin):
        say(question, end=" ")
        answer = _read_answer(_read_piped_line)
        say(printable(answer))  # Echo as a terminal would, so that the output reads the same.
        return answer
    if free_text and at_terminal():
        answer = _read_answer(lambda: terminal.input_with_editing(f"{question} "))
    else:
        answer = _ask_without_readline(question)
    return re.sub(r"\x1b[\[O][\d;]*[A-Z~]", "", answer)  # What keys such as the arrows send.


def _ask_without_readline(question: str) -> str:
    # Keys that come once the question is out are echoed by the terminal, so collect these first.
    ahead = terminal.read_waiting_keys()
    shown = printable(os.fsdecode(ahead.rstrip(terminal.ENTER + terminal.END_OF_INPUT)))
    say(f"{question} {shown}", end="\n" if ahead.endswith(terminal.ENTER) else "")
    return _read_answer(lambda: terminal.finish_line(ahead))


def _read_answer(read_line: Callable[[], str]) -> str:
    try:
        line = read_line()
    except OSError:  # Not open for reading, as under nohup.
        raise EOFError from None
    except ValueError:
        raise UsageError(
            f"The input is not {sys.stdin.encoding} text.",
            "Unset PYTHONIOENCODING, or set it to the input's encoding.",
        ) from None
    if len(line.rstrip("\r\n")) > MAX_INPUT:
        raise UsageError(f"An answer may have {MAX_INPUT:,} characters. Give one on each line.")
    return line.strip().strip(_EDITORS_MARKS).strip()


def _read_piped_line() -> str:
    if isinstance(sys.stdin, io.TextIOWrapper):
        _follow_byte_order_mark(sys.stdin)
    if not sys.stdin or not (line := sys.stdin.readline(MAX_INPUT + len("\r\n"))):
        raise EOFError
    return line


@cache  # Only the start of a stream has one.
def _follow_byte_order_mark(stream: io.TextIOWrapper) -> None:
    if isinstance(stream.buffer, io.BufferedReader):
        start = stream.buffer.peek()
        if start.startswith(_BYTE_ORDER_MARKS):
            stream.reconfigure(encoding=json.detect_encoding(start), errors=stream.errors)
