"""Untrusted text, made safe to print and to paste."""

import sys

from ttt_cli.rules.names import is_safe_char, is_word


def printable(text: str) -> str:
    """Spell out, byte by byte, each character that a terminal would act on."""
    return "".join(char if is_safe_char(char) else _octal(char) for char in text)


def quote(word: str) -> str:
    """Make one shell word that is both safe to print and safe to paste."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    if printable(word) != word or word.encode(encoding, "replace").decode(encoding) != word:
        plain = (
            char if " " <= char <= "~" and char not in "\\'" else _octal(char) for char in word
        )
        return f"$'{''.join(plain)}'"
    if word and all(is_word(char) or char in "+,/:@" for char in word):
        return word
    # Backslashes go outside the quotes too, because fish reads them inside.
    return "'" + "".join(f"'\\{char}'" if char in "\\'" else char for char in word) + "'"


def _octal(char: str) -> str:
    # Python holds a byte that it could not decode as one of these surrogates.
    handler = "surrogateescape" if "\udc80" <= char <= "\udcff" else "surrogatepass"
    return "".join(f"\\{byte:03o}" for byte in char.encode(errors=handler))
