"""What has happened to a game, told by comparing it with its record or with another state of it.

Release 1.0 plays on without recording anything, so the score is trusted before the record.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile
from operator import ge
from typing import NamedTuple

from ttt_cli.rules.game import NO_SCORE, Entry, Game, Turn


class History(NamedTuple):
    game: Game
    record: Sequence[Entry]


class Loss(NamedTuple):
    """Turns of the match in `game`. If there are none, only the score shows what is lost."""

    game: Game
    turns: list[Turn]


class Ending(NamedTuple):
    """How a match ended, when its board is gone."""

    winner_name: str | None


def last_match(game: Game, record: Iterable[Entry]) -> Entry | None:
    """The newest entry, while it is news: until both have moved, and if it led to this game."""
    if len(game.match.moves) >= 2 or game.over or not (entry := next(iter(record), None)):
        return None
    if entry.score_cleared or not any(entry.game.score):
        return entry if game.score == NO_SCORE else None
    return entry if game.score == entry.game.score_as_seated_in(game) else None


def missed_ending(earlier: Game, later: Game) -> Ending | None:
    """Whether a match ended and gave way to a rematch between two looks."""
    if (counted := earlier.score_as_seated_in(later)) is None:
        return None
    names = later.x.name, later.o.name, None
    for name, now, then in zip(names, later.past_score, counted, strict=True):
        if now > then:
            return Ending(name)
    return None


def find_loss(other: History, current: History, *, abandoned_is_lost: bool = False) -> Loss | None:
    """What `other` holds, since the two parted, that `current` lacks."""
    only_other = takewhile(lambda entry: entry not in current.record, other.record)
    only_current = (Counter(current.record) - Counter(other.record)).elements()
    kept = [current.game, *(entry.game for entry in only_current)]
    for wanted in (other.game, *(entry.game for entry in only_other)):
        holders = _same_matches(wanted, kept)
        if not wanted.person_has_played or (not holders and _is_counted(wanted, kept)):
            continue
        if abandoned_is_lost:
            holders = [game for game in holders if game.over or game is current.game]
        common = max((_turns_in_common(wanted.turns, game.turns) for game in holders), default=0)
        if turns := wanted.turns[common:]:
            return Loss(wanted, turns)
    return None if _has_the_points(other.game, kept) else Loss(other.game, [])


def _same_matches(wanted: Game, kept: list[Game]) -> list[Game]:
    """A match is known by its seats and by the score at its start.

    `kept` is the current game and then its entries. One name may have been mended since, and the
    score cleared, which leaves an entry with no turns or, in release 1.0, just a score of zero.
    """
    current, *past = kept
    starts = {wanted.past_score}
    if current.score == NO_SCORE or any(not g.turns and g.past_score in starts for g in past):
        starts.add(NO_SCORE)
    return [
        game
        for game in (current, *(game for game in past if game.turns))
        if game.past_score in starts
        and (game.x.name == wanted.x.name or game.o.name == wanted.o.name)
    ]


def _is_counted(wanted: Game, kept: list[Game]) -> bool:
    """Whether the series has gone on past a match that has no entry, or no longer has one."""
    return any(
        sum(game.past_score) > sum(wanted.past_score)
        and (score := wanted.score_as_seated_in(game)) is not None
        and all(map(ge, game.past_score, score))
        for game in kept
    )


def _has_the_points(wanted: Game, kept: list[Game]) -> bool:
    return any(
        all(map(ge, game.score, wanted.score_as_seated_in(game) or wanted.score)) for game in kept
    )


def _turns_in_common(one: list[Turn], other: list[Turn]) -> int:
    return max(count for count in range(len(one) + 1) if one[:count] == other[:count])
