"""The log's entries, to JSON and back."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime

from ttt_cli.rules.game import Entry, Game, Player
from ttt_cli.rules.match import Mark
from ttt_cli.rules.names import shortened
from ttt_cli.storage import fields, jsontext
from ttt_cli.storage.fields import Members
from ttt_cli.storage.jsontext import FormatError


def timestamp(at: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(at))


def encode(entry: Entry) -> object:
    """The entry as it would be read from a file."""
    game = entry.game
    flags = {"resigned": game.resigned, "score_cleared": entry.score_replaced}
    members: Members = {
        "at": timestamp(entry.at),
        # Only an editor can make a name so long that the entry would not fit a sector.
        **{mark: shortened(game.player(mark).name) for mark in Mark},
        "first": game.match.first,
        "moves": game.match.moves,
        "score": game.score,
        **{key: True for key, applies in flags.items() if applies},
    }
    # A replaced score keeps its set-up, so that the two can be put back together.
    if entry.score_replaced and game.alternate:
        members["alternate"] = True
    if entry.score_replaced and game.computer:
        members[f"{game.computer}_level"] = game.level
    return jsontext.parse(jsontext.one_line(members).encode())


def decode(values: Iterable[object]) -> Iterator[Entry]:
    """Decode each entry only as it is asked for, and skip those that cannot be understood."""
    for value in values:
        with suppress(FormatError):
            yield _entry(fields.members(value, "an entry", ("at", "first", "moves", "score")))


def _entry(members: Members) -> Entry:
    x, o = (_player(members, mark) for mark in Mark)
    match = fields.match(members | {"moves": _array(members["moves"])})
    resigned, alternate = fields.resigned(members, match), fields.flag(members, "alternate")
    game = Game(x, o, match, resigned=resigned, alternate=alternate)
    score_replaced = fields.flag(members, "score_cleared")
    score = _array(members["score"])
    if not isinstance(score, list) or len(score) != 3 or not (game.turns or score_replaced):
        raise FormatError("an entry needs a score, and a match or score_cleared")
    x_wins, o_wins, draws = (fields.whole(count, "score") for count in score)
    past_score = game.without_point((x_wins, o_wins, draws))
    return Entry(game._replace(past_score=past_score), score_replaced, _time(members["at"]))


def _player(members: Members, mark: Mark) -> Player:
    name = fields.name(members.get(mark, members.get(mark.lower())), "a name")
    return Player(name, fields.level(members.get(f"{mark}_level"), "a level"))


def _array(value: object) -> object:
    """At its default depth, PowerShell's ConvertTo-Json saves [1, 4] in an entry as "1 4"."""
    if isinstance(value, str) and all(map(str.isdecimal, value.split())):
        return list(map(jsontext.Number, value.split()))
    return value


def _time(value: object) -> int:
    with suppress(ValueError):
        if isinstance(value, str):
            moment = datetime.fromisoformat(value)
            return fields.unix_time(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
    raise FormatError("at must be a time")
