"""Players' names: which are allowed, and when two are the same."""

import re
from collections.abc import Mapping, Sequence
from unicodedata import bidirectional, category, normalize

from ttt_cli.rules.errors import BadNameError
from ttt_cli.rules.match import Mark

# Two names of this size keep the largest game within one disk sector.
MAX_NAME_BYTES = 96

_CONTROLS_SURROGATES_AND_BREAKS = {"Cc", "Cs", "Zl", "Zp"}
_SPACES_AND_INVISIBLES = {"Zs", "Cf"}
_DIRECTION_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def parse_name(text: str) -> str:
    """Return a new player's name as it is saved, or raise BadNameError."""
    name = clean_name(text.replace("\N{BYTE ORDER MARK}", ""))
    size = _size_in_file(name)
    if size > MAX_NAME_BYTES:
        raise BadNameError(f"A name may take {MAX_NAME_BYTES} bytes, and this one takes {size}.")
    return name


def clean_name(text: str) -> str:
    """Like `parse_name`, at any length: a long name is no reason to refuse a saved game."""
    name = normalize("NFC", text.strip())
    if all(category(char) in _SPACES_AND_INVISIBLES for char in name):
        raise BadNameError("A name cannot be blank.")
    if any(category(char) == "Cs" for char in name):
        raise BadNameError(f"The name {name!r} is not valid UTF-8.")
    if not all(map(is_safe_char, name)):
        raise BadNameError(
            f"The name {name!r} holds a control, line-break or direction-override character."
        )
    return name


def shortened(name: str) -> str:
    """As much of a name as `parse_name` would allow."""
    name = name[:MAX_NAME_BYTES]
    while _size_in_file(name) > MAX_NAME_BYTES:
        name = name[:-1]
    return name


def check_pair(x_name: str, o_name: str) -> None:
    check_distinct(x_name, o_name, Mark.O)
    check_distinct(o_name, x_name, Mark.X)


def check_distinct(name: str, other_name: str | None, other_mark: Mark | None) -> None:
    """Refuse a name that could be taken to mean the other player."""
    if other_name and same_name(name, other_name):
        raise BadNameError(f"Both players would be called {name}.")
    if other_mark and same_name(name, other_mark):
        raise BadNameError(f"The name {name} is the other player's mark.")


def same_name(one: str, other: str) -> bool:
    return _folded(one) == _folded(other)


def mark_named(name: str, names_by_mark: Mapping[Mark, Sequence[str]]) -> Mark | None:
    """The one mark that goes by this name. A loose match counts only where no strict one does."""
    for fold in (_folded, loosely_folded):
        marks = [mark for mark, names in names_by_mark.items() if fold(name) in map(fold, names)]
        if len(marks) == 1:
            return marks[0]
    return None


def as_mark(who: str) -> Mark | None:
    """The mark, if `who` is one rather than a name."""
    return mark_named(who, {mark: [mark] for mark in Mark})


def is_mark(who: str) -> bool:
    return as_mark(who) is not None


def at_normal_width(text: str) -> str:
    """The text without the width that an input method gives it, or an editor's invisible marks."""
    if not text.isascii():
        visible = "".join(char for char in text if category(char) != "Cf")
        text = re.sub("[\u3000\uff00-\uffef]+", lambda run: normalize("NFKC", run[0]), visible)
    return text.strip()


def loosely_folded(text: str) -> str:
    """The same for any letter case in any language, at the price of merging a few letters."""
    text = _folded(at_normal_width(text))
    if text.isascii():
        return text
    # Turkish pairs I with a dotless i, and i with a dotted I. Greek capitals drop their accents.
    text = text.replace("\u0131", "i").replace("i\u0307", "i")
    return re.sub("(?<=[\u03b1-\u03c9])[\u0300-\u036f]+", "", text)


def is_safe_char(char: str) -> bool:
    """Whether a terminal shows the character without disturbing the text around it."""
    return (
        category(char) not in _CONTROLS_SURROGATES_AND_BREAKS
        and bidirectional(char) not in _DIRECTION_OVERRIDES
    )


def _size_in_file(name: str) -> int:
    # JSON spends a second byte on each quote and backslash.
    return len(name.encode()) + name.count('"') + name.count("\\")


def _folded(name: str) -> str:
    return normalize("NFD", normalize("NFD", name.strip()).casefold())
