"""The game file's format: a game and its log to bytes and back.

A disk writes each sector whole, but a crash can leave any mixture of old and new sectors. So the
game has the first sector to itself, and the others hold only whole entries.
"""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from json import JSONDecodeError
from typing import NamedTuple

from ttt_cli.rules.actions import Change
from ttt_cli.rules.errors import BadNameError
from ttt_cli.rules.game import MAX_COUNT, Entry, Game, Player
from ttt_cli.rules.match import Mark
from ttt_cli.rules.names import check_pair
from ttt_cli.storage import errors, fields, jsontext
from ttt_cli.storage.fields import Members
from ttt_cli.storage.jsontext import FormatError, one_line
from ttt_cli.storage.lockedfile import MAX_BYTES

# Version 2 is version 1 with a resigned match on the board, which release 1.0 would play on.
NEWEST_VERSION = 2
SECTOR_BYTES = 512
FILE_BYTES = 8 * SECTOR_BYTES

_REQUIRED_KEYS = ("format", "version", "players", "past_draws", "first", "moves")
_KEYS = (*_REQUIRED_KEYS, "resigned", "alternate")
_LOG_BYTES = FILE_BYTES - SECTOR_BYTES
_LOG_START = b'  "past_matches": [\n'
# The null lets every entry end in a comma.
_LOG_END = b"    null\n  ]\n}\n"


class Saved(NamedTuple):
    """What a game file holds. The log and unknown keys stay as the JSON that was read."""

    game: Game
    modified_at: int = 0
    raw_log: Sequence[object] = ()
    unknown_keys: Mapping[str, object] = {}

    def log(self) -> Iterator[Entry]:
        """The entries, newest first."""
        from ttt_cli.storage import log

        yield from log.decode(self.raw_log)

    def after(self, change: Change) -> "Saved":
        if not change.entry:
            return self._replace(game=change.game)
        from ttt_cli.storage import log

        # The file's time, unlike the clock's, is the same for two players who each start a rematch.
        at = self.modified_at if change.entry.game.turns else fields.unix_time(time.time())
        newest = log.encode(change.entry._replace(at=at))
        return self._replace(game=change.game, raw_log=[newest, *self.raw_log])


def encode(saved: Saved, min_size: int = 0) -> bytes:
    """Lay the file out, with as many entries as fit."""
    return _pad(_game_sector(saved) + _log_sectors(saved.raw_log), min_size)


def decode(data: bytes, modified_at: float, path: str) -> Saved:
    """Raise NoGameError for an empty file. `path` is only for the errors."""
    if len(data) > MAX_BYTES:
        raise errors.NotAGameError(
            path, f"it is over {MAX_BYTES // 1024} KiB, too large for a game"
        )
    try:
        document = _parse(data, path)
        log = None
        if isinstance(document, dict):
            # Taken out first, so that whatever the log holds, it never stops the game.
            log = document.pop("past_matches", None)
        jsontext.require_valid(document)
        if not isinstance(document, dict) or document.get("format") != "ttt":
            raise errors.NotAGameError(
                path, 'it is JSON, but without the "format": "ttt" of a game'
            )
        game = _game(document, _version(document, path))
    except FormatError as error:
        raise errors.DamagedError(path, str(error)) from None
    values = log if isinstance(log, list) else [log]
    raw_log = [value for value in values if value is not None]
    unknown_keys = {key: value for key, value in document.items() if key not in _KEYS}
    return Saved(game, fields.unix_time(modified_at), raw_log, unknown_keys)


def _game_sector(saved: Saved) -> bytes:
    game = saved.game
    x_wins, o_wins, draws = game.past_score
    x, o = _player_json(game.x, x_wins), _player_json(game.o, o_wins)
    flags = {"resigned": game.resigned, "alternate": game.alternate}
    members = {
        "format": '"ttt"',
        "version": "2" if game.resigned else "1",
        "players": f'{{\n    "X": {x},\n    "O": {o}\n  }}',
        "past_draws": str(draws),
        "first": one_line(game.match.first),
        "moves": one_line(game.match.moves),
        **{key: "true" for key, applies in flags.items() if applies},
        **{key: one_line(value) for key, value in saved.unknown_keys.items()},
    }
    lines = "".join(f"  {one_line(key)}: {text},\n" for key, text in members.items())
    return _pad_to_sector(_utf8("{\n" + lines))


def _player_json(player: Player, past_wins: int) -> str:
    level = {"level": player.level} if player.level else {}
    return one_line({"name": player.name, "past_wins": past_wins, **level})


def _log_sectors(raw_log: Iterable[object]) -> bytes:
    data, room = _LOG_START, _LOG_BYTES - len(_LOG_END)
    for line in _entry_lines(raw_log):
        would_cross = len(data) % SECTOR_BYTES + len(line) > SECTOR_BYTES
        longer = (_pad_to_sector(data) if would_cross else data) + line
        if len(longer) > room:
            break
        data = longer
    return _pad(data, room) + _LOG_END


def _entry_lines(raw_log: Iterable[object]) -> Iterator[bytes]:
    """An entry that this release does not understand is kept too, if it can be written back."""
    for value in raw_log:
        with suppress(FormatError):
            jsontext.require_valid(value, depth=2)
            line = _utf8(f"    {one_line(value)},\n")
            if len(line) <= SECTOR_BYTES - len(_LOG_START):
                yield line


def _pad_to_sector(lines: bytes) -> bytes:
    return _pad(lines, len(lines) + -len(lines) % SECTOR_BYTES)


def _pad(lines: bytes, size: int) -> bytes:
    return lines[:-1].ljust(size - 1) + b"\n"


def _utf8(text: str) -> bytes:
    # A lone surrogate goes back as the JSON escape that it came from.
    return text.encode(errors="backslashreplace")


def _parse(data: bytes, path: str) -> object:
    if data and not data.strip(b"\0"):
        raise errors.UnparsableError(path, "it holds only zero bytes")
    try:
        return jsontext.parse(data)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise errors.UnparsableError(path, f"line {line} is not UTF-8 text") from None
    except JSONDecodeError as error:
        if not error.doc.strip(" \t\r\n"):  # As `touch`, `echo` or an editor leaves a file.
            raise errors.NoGameError(path) from None
        if "\n<<<<<<< " in f"\n{error.doc}":
            raise errors.MergeConflictError(path, "it holds Git's conflict markers") from None
        place = f"line {error.lineno}, column {error.colno}"
        raise errors.UnparsableError(path, f"it is cut short or not JSON at {place}") from None


def _version(document: Members, path: str) -> int:
    version = fields.whole(document.get("version"), "version", range(1, MAX_COUNT + 1))
    if version > NEWEST_VERSION:
        cause = f'its "version" is {version}; this ttt reads up to {NEWEST_VERSION}'
        raise errors.NewerFormatError(path, cause)
    return version


def _game(document: Members, version: int) -> Game:
    fields.members(document, "the game", _REQUIRED_KEYS)
    seats = fields.members(document["players"], "players")
    by_mark = {fields.word(key, "a key of players", Mark): seat for key, seat in seats.items()}
    if len(seats) != 2 or len(by_mark) != 2:
        raise FormatError('players must have the keys "X" and "O", once each')
    (x, x_wins), (o, o_wins) = (_seat(by_mark[mark], f"players.{mark}") for mark in Mark)
    try:
        check_pair(x.name, o.name)
    except BadNameError as error:
        raise fields.broken_rule("players", error) from None
    if x.level and o.level:
        raise FormatError('both players have a "level", and only one can be the computer')
    past_score = x_wins, o_wins, fields.whole(document["past_draws"], "past_draws")
    match = fields.match(document)
    resigned = version >= 2 and fields.resigned(document, match)
    game = Game(x, o, match, past_score, resigned, fields.flag(document, "alternate"))
    if game.computer and game.computer is match.turn:
        raise FormatError("moves lacks the computer's answer")
    return game


def _seat(value: object, where: str) -> tuple[Player, int]:
    seat = fields.members(value, where, ("name", "past_wins"))
    # Saving would drop such a key, so it is refused instead.
    if unknown := seat.keys() - {"name", "past_wins", "level"}:
        raise FormatError(f"{where} has the unknown key {one_line(min(unknown))}")
    name = fields.name(seat["name"], f"{where}.name")
    player = Player(name, fields.level(seat.get("level"), f"{where}.level"))
    return player, fields.whole(seat["past_wins"], f"{where}.past_wins")
