"""Words for the platform's shells: sh, bash, zsh and fish, or else cmd and PowerShell."""

import re
import sys
from unicodedata import category

HAS_UNIX_COMMANDS = sys.platform != "win32"


def quote(word: str) -> str | None:
    """One word, or None if no quoting serves all the shells."""
    return _quote_for_unix(word) if HAS_UNIX_COMMANDS else _quote_for_windows(word)


def quote_bytes(word: bytes) -> str | None:
    """One word that cannot be printed, for bash and zsh. cmd has no way to spell one."""
    if not HAS_UNIX_COMMANDS:
        return None
    plain = set(range(ord(" "), ord("~") + 1)) - set(b"\\'")
    return "$'" + "".join(chr(byte) if byte in plain else f"\\{byte:03o}" for byte in word) + "'"


def _quote_for_unix(word: str) -> str:
    if word and all(category(char)[0] in "LMN" or char in "_-.+,/:@" for char in word):
        return word
    # Backslashes go outside the quotes too, because fish reads them inside.
    return "'" + "".join(f"'\\{char}'" if char in "\\'" else char for char in word) + "'"


def _quote_for_windows(word: str) -> str | None:
    # PowerShell splits a word that starts with a dash at a dot or a colon.
    if re.fullmatch(r"[\w.\\/:][\w.\\/:+-]*|--?[\w-]+", word):
        return word
    # Inside double quotes one shell or the other still acts on each of these.
    if not word or word.endswith("\\") or re.search('["%!$`\u201c\u201d\u201e]', word):
        return None
    return f'"{word}"'
