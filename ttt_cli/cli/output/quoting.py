"""Untrusted text, made safe to print and to paste."""

import os
import sys
from unicodedata import category, east_asian_width

from ttt_cli.rules.names import is_safe_char
from ttt_cli.system import shell

# A word of a command, or an option together with its value.
CommandPart = str | tuple[str, str]


def printable(text: str) -> str:
    """Spell out, byte by byte, each character that a terminal would act on."""
    if text.isprintable():
        return text
    return "".join(char if is_safe_char(char) else _octal(char) for char in text)


def width(text: str) -> int:
    """How many columns a terminal gives the text."""
    shown = text.encode(_encoding(), "replace").decode(_encoding())
    return len(shown) if shown.isascii() else sum(map(_char_width, shown))


def quote(word: str) -> str | None:
    """Make one shell word that is safe to print and to paste, if the platform's shells allow."""
    return shell.quote(word) if _prints_as_itself(word) else shell.quote_bytes(_bytes(word))


def ttt_command(*words: CommandPart) -> str:
    """A command to paste or, if one of its values cannot be quoted, a description of it."""
    quoted = list(map(_quote_part, words))
    command = " ".join(["ttt", *filter(None, quoted)])
    left_out = [word for word, text in zip(words, quoted, strict=True) if not text]
    if not left_out:
        return command
    options = " and ".join(word[0] for word in left_out if isinstance(word, tuple))
    return f"use {command}, adding {options or 'the rest'} with the quoting that your shell needs"


def unix_commands(*commands: list[str]) -> str | None:
    """Commands such as `mv` and `rm`, as a line to paste. None where the shell lacks them."""
    if not shell.HAS_UNIX_COMMANDS:
        return None
    return " && ".join(" ".join(filter(None, map(quote, words))) for words in commands)


def _quote_part(word: CommandPart) -> str | None:
    if isinstance(word, str):
        return quote(word)
    flag, value = word
    # After a space, a name such as --force would be taken for an option.
    separator = "=" if value.startswith("-") else " "
    return (quoted := quote(value)) and flag + separator + quoted


def _prints_as_itself(word: str) -> bool:
    """Whether the word, copied from the screen, would name the same file."""
    if printable(word) != word:
        return False
    return word.isascii() or word.encode(_encoding(), "replace") == _bytes(word)


def _encoding() -> str:
    return getattr(sys.stdout, "encoding", None) or "utf-8"


def _char_width(char: str) -> int:
    is_hangul_tail = "\u1160" <= char <= "\u11ff"  # It joins the letter before it in one block.
    if is_hangul_tail or (category(char) in ("Mn", "Me", "Cf") and char != "\N{SOFT HYPHEN}"):
        return 0
    return 2 if east_asian_width(char) in ("W", "F") else 1


def _octal(char: str) -> str:
    return "".join(f"\\{byte:03o}" for byte in _bytes(char))


def _bytes(text: str) -> bytes:
    """What the system would make of the text, in whichever encoding the locale has."""
    try:
        return os.fsencode(text)
    except UnicodeEncodeError:
        return text.encode(errors="surrogatepass")
