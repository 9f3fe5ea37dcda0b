"""The game file's format: a game to bytes and back."""

from collections.abc import Iterable
from enum import StrEnum
from json import JSONDecodeError
from typing import TypeVar

from ttt_cli.rules.errors import BadNameError, RulesError
from ttt_cli.rules.game import MAX_COUNT, Game, Level, Player
from ttt_cli.rules.match import CELLS, Mark, Match
from ttt_cli.rules.names import check_pair, clean_name
from ttt_cli.storage import jsontext
from ttt_cli.storage.errors import (
    DamagedError,
    MergeConflictError,
    NewerFormatError,
    NotAGameError,
    UnparsableError,
)
from ttt_cli.storage.jsontext import Number, UnsoundJsonError, one_line
from ttt_cli.storage.lockedfile import MAX_BYTES

VERSION = 1
SECTOR_BYTES = 512

_KEYS = ("format", "version", "players", "past_draws", "first", "moves")
_Word = TypeVar("_Word", bound=StrEnum)

# Top-level keys that another release may have added. They are written back as they were read.
UnknownKeys = dict[str, object]


class _FieldError(Exception):
    """A key is missing or holds the wrong thing."""


def encode(game: Game, unknown_keys: UnknownKeys, at_least: int = 0) -> bytes:
    """Lay the game out, padded to whole sectors and to `at_least` bytes."""
    seats = ",\n".join(f'    "{mark}": {_player_json(game.player(mark))}' for mark in Mark)
    members = {
        "format": '"ttt"',
        "version": str(VERSION),
        "players": f"{{\n{seats}\n  }}",
        "past_draws": str(game.past_draws),
        "first": one_line(game.match.first),
        "moves": one_line(game.match.moves),
        **{key: one_line(value) for key, value in unknown_keys.items()},
    }
    lines = ",\n".join(f"  {one_line(key)}: {text}" for key, text in members.items())
    # A lone surrogate in an unknown key's text goes back as the JSON escape it came from.
    data = f"{{\n{lines}\n}}".encode(errors="backslashreplace")
    sectors = len(data) // SECTOR_BYTES + 1
    return data.ljust(max(sectors * SECTOR_BYTES, at_least) - 1) + b"\n"


def decode(data: bytes, path: str) -> tuple[Game | None, UnknownKeys]:
    """Return the saved game, or None for an empty file. `path` is only for the errors."""
    if len(data) > MAX_BYTES:
        raise NotAGameError(path, f"it is over {MAX_BYTES // 1024} KiB, too large for a game")
    if jsontext.is_blank(data):
        return None, {}
    document = _parse(data, path)
    if not isinstance(document, dict) or document.get("format") != "ttt":
        raise NotAGameError(path, 'it is JSON, but without the "format": "ttt" of a game')
    try:
        version = _whole(document.get("version"), "version", range(1, MAX_COUNT + 1))
        if version > VERSION:
            raise NewerFormatError(path, f'its "version" is {version}; this ttt reads {VERSION}')
        game = _game(document)
    except _FieldError as error:
        raise DamagedError(path, str(error)) from None
    return game, {key: value for key, value in document.items() if key not in _KEYS}


def _player_json(player: Player) -> str:
    level = {"level": player.level} if player.level else {}
    return one_line({"name": player.name, "past_wins": player.past_wins, **level})


def _parse(data: bytes, path: str) -> object:
    if not data.strip(b"\0"):
        raise UnparsableError(path, "it holds only zero bytes")
    try:
        return jsontext.parse(data)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UnparsableError(path, f"line {line} is not UTF-8 text") from None
    except JSONDecodeError as error:
        if "\n<<<<<<< " in f"\n{error.doc}":
            raise MergeConflictError(path, "it holds Git's conflict markers") from None
        place = f"line {error.lineno}, column {error.colno}"
        raise UnparsableError(path, f"it is cut short or not JSON at {place}") from None
    except UnsoundJsonError as error:
        raise DamagedError(path, str(error)) from None


def _game(document: dict[str, object]) -> Game:
    _require_keys(document, "the game", _KEYS)
    seats = _object(document["players"], "players")
    by_mark = {_word(key, "a key of players", Mark): seat for key, seat in seats.items()}
    if len(seats) != 2 or len(by_mark) != 2:
        raise _FieldError('players must have the keys "X" and "O", once each')
    x, o = (_player(by_mark[mark], f"players.{mark}") for mark in Mark)
    try:
        check_pair(x.name, o.name)
    except BadNameError as error:
        raise _broken_rule("players", error) from None
    if x.level and o.level:
        raise _FieldError('both players have a "level", and only one can be the computer')
    game = Game(x, o, _count(document["past_draws"], "past_draws"), _match(document))
    if game.computer and game.computer is game.match.turn:
        raise _FieldError("moves lacks the computer's answer")
    return game


def _player(value: object, where: str) -> Player:
    seat = _object(value, where)
    _require_keys(seat, where, ("name", "past_wins"))
    # Saving would drop such a key, so it is refused instead.
    if unknown := seat.keys() - {"name", "past_wins", "level"}:
        raise _FieldError(f"{where} has the unknown key {one_line(min(unknown))}")
    if not isinstance(seat["name"], str):
        raise _FieldError(f"{where}.name must be a string")
    try:
        name = clean_name(seat["name"])
    except BadNameError as error:
        raise _broken_rule(f"{where}.name", error) from None
    level = None if seat.get("level") is None else _word(seat["level"], f"{where}.level", Level)
    return Player(name, _count(seat["past_wins"], f"{where}.past_wins"), level)


def _match(document: dict[str, object]) -> Match:
    first, moves = _word(document["first"], "first", Mark), document["moves"]
    if not isinstance(moves, list):
        raise _FieldError("moves must be a list of cells")
    try:
        return Match(first, [_whole(cell, "each of moves", CELLS) for cell in moves])
    except RulesError as error:
        raise _broken_rule("moves", error) from None


def _broken_rule(where: str, error: RulesError) -> _FieldError:
    return _FieldError(f"{where} breaks a rule. {str(error).removesuffix('.')}")


def _require_keys(members: dict[str, object], where: str, keys: Iterable[str]) -> None:
    for key in keys:
        if key not in members:
            raise _FieldError(f'{where} lacks the key "{key}"')


def _object(value: object, where: str) -> dict[str, object]:
    if not isinstance(value, dict):
        raise _FieldError(f"{where} must be an object")
    return value


def _count(value: object, where: str) -> int:
    return _whole(value, where, range(MAX_COUNT + 1))


def _whole(value: object, where: str, allowed: range) -> int:
    if isinstance(value, Number) and value.is_integer() and int(value) in allowed:
        return int(value)
    raise _FieldError(f"{where} must be a whole number from {allowed[0]} to {allowed[-1]}")


def _word(value: object, where: str, words: type[_Word]) -> _Word:
    for word in words:
        if isinstance(value, str) and value.lower() == word.lower():
            return word
    raise _FieldError(f"{where} must be {' or '.join(map(one_line, words))}")
