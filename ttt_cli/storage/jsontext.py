"""Strict JSON that writes back the values it read, to the last digit."""

import json
from functools import cache

MAX_DEPTH = 32

_plain_json = json.JSONEncoder(ensure_ascii=False).encode


class FormatError(Exception):
    """The text parses, but a value is missing, wrong or ambiguous, or cannot be written back."""


class Number(float):
    """A number that remembers its spelling: `1e999` and long decimals do not survive a float."""

    def __init__(self, spelling: str) -> None:
        self.spelling = spelling


_number = cache(Number)


def parse(data: bytes) -> object:
    """Read UTF-8, -16 or -32. Raises JSONDecodeError, UnicodeDecodeError or FormatError.

    An invalid part is left in place as its error, for `require_valid` to raise if it matters.
    """
    try:
        return json.loads(
            data,
            object_pairs_hook=_without_repeats,
            parse_int=_number,
            parse_float=_number,
            parse_constant=lambda word: FormatError(f"{word} is not a JSON value"),
        )
    except RecursionError:
        raise FormatError("it is nested too deep") from None


def require_valid(value: object, depth: int = 0) -> None:
    if isinstance(value, FormatError):
        raise value
    if isinstance(value, (dict, list)):
        if depth == MAX_DEPTH:
            raise FormatError("it is nested too deep")
        items = value.values() if isinstance(value, dict) else value
        for item in items:
            require_valid(item, depth + 1)


def one_line(value: object) -> str:
    if isinstance(value, Number):
        return value.spelling
    if isinstance(value, dict):
        members = [f"{_plain_json(key)}: {one_line(item)}" for key, item in value.items()]
        return "{" + ", ".join(members) + "}"
    if isinstance(value, (list, tuple)):
        return "[" + ", ".join(map(one_line, value)) + "]"
    return _plain_json(value)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object] | FormatError:
    members = dict(pairs)
    if len(members) == len(pairs):
        return members
    keys = [key for key, _ in pairs]
    repeated = next(key for key in members if keys.count(key) > 1)
    return FormatError(f"the key {one_line(repeated)} is repeated")
