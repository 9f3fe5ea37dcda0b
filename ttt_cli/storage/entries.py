"""The entries of the record, to JSON and back."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime

from ttt_cli.rules.game import Entry, Game, Player
from ttt_cli.rules.match import Mark
from ttt_cli.rules.names import shortened
from ttt_cli.storage import fields, jsontext
from ttt_cli.storage.fields import FieldError, Members


def timestamp(at: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(at))


def encode(entry: Entry) -> object:
    """The entry as it would be read from a file."""
    game = entry.game
    flags = {"resigned": game.resigned, "score_cleared": entry.score_cleared}
    members: Members = {
        "at": timestamp(entry.at),
        # Only an editor can make a name so long that the entry would not fit a sector.
        **{mark: shortened(game.player(mark).name) for mark in Mark},
        "first": game.match.first,
        "moves": game.match.moves,
        "score": game.score,
        **{key: True for key, applies in flags.items() if applies},
    }
    return jsontext.parse(jsontext.one_line(members).encode())


def decode(values: Iterable[object]) -> Iterator[Entry]:
    """Decode each entry only as it is asked for, and skip those that cannot be understood."""
    for value in values:
        with suppress(FieldError):
            yield _entry(fields.members(value, "an entry", ("at", "first", "moves", "score")))


def _entry(members: Members) -> Entry:
    names = (members.get(mark, members.get(mark.lower())) for mark in Mark)
    x, o = (Player(fields.name(name, "a name")) for name in names)
    match = fields.match(members)
    game = Game(x, o, match, resigned=fields.resigned(members, match))
    cleared = fields.flag(members, "score_cleared")
    score = members["score"]
    if not isinstance(score, list) or len(score) != 3 or not (game.turns or cleared):
        raise FieldError("an entry needs a score, and a match or a clearing")
    counts = (fields.whole(count, "score") for count in score)
    x_wins, o_wins, draws = (n - point for n, point in zip(counts, game.point, strict=True))
    return Entry(game._replace(past_score=(x_wins, o_wins, draws)), cleared, _time(members["at"]))


def _time(value: object) -> int:
    with suppress(ValueError):
        if isinstance(value, str):
            moment = datetime.fromisoformat(value)
            return fields.unix_time(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
    raise FieldError("at must be a time")
