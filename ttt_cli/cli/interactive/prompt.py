"""Put one question and read one line, from a terminal, a pipe or a file."""

import codecs
import io
import json
import sys
from functools import cache

from ttt_cli.cli.errors import UsageError
from ttt_cli.cli.output.quoting import printable
from ttt_cli.cli.output.streams import is_terminal, say
from ttt_cli.system.lineediting import edit_line

MAX_LINE = 10_000

_BYTE_ORDER_MARKS = codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE
# What editors leave in a file: a byte order mark, and DOS's end of file.
_EDITORS_MARKS = "\ufeff\x1a"


def at_terminal() -> bool:
    return is_terminal(sys.stdin) and is_terminal(sys.stdout)


def ask(question: str) -> str:
    """Return the answer, trimmed, or raise EOFError."""
    can_edit = at_terminal()
    if not can_edit:
        say(question, end=" ")
    try:
        line = edit_line(f"{question} ") if can_edit else _read_line()
    except OSError:  # Not open for reading, as under nohup.
        raise EOFError from None
    except ValueError:
        raise UsageError(
            f"The input is not {sys.stdin.encoding} text.",
            "Unset PYTHONIOENCODING, or set it to the input's encoding.",
        ) from None
    if len(line.rstrip("\r\n")) > MAX_LINE:
        raise UsageError(f"An answer may have {MAX_LINE:,} characters. Give one on each line.")
    answer = line.strip().strip(_EDITORS_MARKS).strip()
    if not is_terminal(sys.stdin):
        say(printable(answer))  # Echo as a terminal would, so that the output reads the same.
    return answer


def _read_line() -> str:
    if isinstance(sys.stdin, io.TextIOWrapper):
        _follow_byte_order_mark(sys.stdin)
    if not sys.stdin or not (line := sys.stdin.readline(MAX_LINE + len("\r\n"))):
        raise EOFError
    return line


@cache  # Only the start of a stream has one.
def _follow_byte_order_mark(stream: io.TextIOWrapper) -> None:
    if isinstance(stream.buffer, io.BufferedReader) and not stream.isatty():
        start = stream.buffer.peek()
        if start.startswith(_BYTE_ORDER_MARKS):
            stream.reconfigure(encoding=json.detect_encoding(start), errors=stream.errors)
