"""Check and convert the JSON values that a game and an entry are made of.

`where` names the value in the error.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import TypeVar

from ttt_cli.rules.errors import RulesError
from ttt_cli.rules.game import MAX_COUNT, Level
from ttt_cli.rules.match import CELLS, Mark, Match
from ttt_cli.rules.names import clean_name
from ttt_cli.storage.jsontext import FormatError, Number, one_line

Members = dict[str, object]

_YEAR_3000 = 32_503_680_000
_Word = TypeVar("_Word", bound=StrEnum)


def members(value: object, where: str, required_keys: Iterable[str] = ()) -> Members:
    if not isinstance(value, dict):
        raise FormatError(f"{where} must be an object")
    for key in required_keys:
        if key not in value:
            raise FormatError(f'{where} lacks the key "{key}"')
    return value


def whole(value: object, where: str, allowed: range = range(MAX_COUNT + 1)) -> int:
    if isinstance(value, Number) and value.is_integer() and int(value) in allowed:
        return int(value)
    raise FormatError(f"{where} must be a whole number from {allowed[0]} to {allowed[-1]}")


def word(value: object, where: str, words: type[_Word]) -> _Word:
    for candidate in words:
        if isinstance(value, str) and value.lower() == candidate.lower():
            return candidate
    raise FormatError(f"{where} must be {' or '.join(map(one_line, words))}")


def name(value: object, where: str) -> str:
    if not isinstance(value, str):
        raise FormatError(f"{where} must be a string")
    try:
        return clean_name(value)
    except RulesError as error:
        raise broken_rule(where, error) from None


def level(value: object, where: str) -> Level | None:
    return None if value is None else word(value, where, Level)


def flag(owner: Members, key: str) -> bool:
    if not isinstance(owner.get(key), bool | None):
        raise FormatError(f"{key} must be true or false")
    return bool(owner.get(key))


def match(owner: Members) -> Match:
    first, moves = word(owner["first"], "first", Mark), owner["moves"]
    if not isinstance(moves, list):
        raise FormatError("moves must be a list of cells")
    try:
        return Match(first, [whole(cell, "each of moves", CELLS) for cell in moves])
    except RulesError as error:
        raise broken_rule("moves", error) from None


def resigned(owner: Members, played: Match) -> bool:
    if flag(owner, "resigned") and played.over:
        raise FormatError("resigned is true, but the moves have ended the match")
    return flag(owner, "resigned")


def unix_time(seconds: float) -> int:
    """A wrong clock can give a time that some platform could not print."""
    return min(max(int(seconds), 0), _YEAR_3000)


def broken_rule(where: str, error: RulesError) -> FormatError:
    return FormatError(f"{where} breaks a rule. {str(error).removesuffix('.')}")
