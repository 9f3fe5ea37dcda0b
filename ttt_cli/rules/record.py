"""What has happened to a game, told from its record or from two versions of it.

Release 1.0 plays on without recording anything, so the score is trusted before the record.
"""

from collections.abc import Iterable, Sequence
from operator import ge
from typing import NamedTuple

from ttt_cli.rules.game import NO_SCORE, Entry, Game, Turn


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


def missing_turns(version: Game, game: Game, past: Sequence[Game]) -> list[Turn]:
    """The turns of `version`'s match that are neither in `game` nor in its `past` matches."""
    played = [game, *(other for other in past if other.turns)]
    # The score at its start tells which match of the series a match is.
    same_match = [other for other in played if other.past_score == version.past_score]
    if not same_match:
        if any(_comes_after(other, version) for other in (game, *past)):
            return []
        if game.score == NO_SCORE:  # It may have been cleared in the middle of the match.
            same_match = [game]
    turns = version.turns
    kept = max((_turns_in_common(turns, other.turns) for other in same_match), default=0)
    return turns[kept:]


def lacks_points(version: Game, known: Sequence[Game]) -> bool:
    """Whether `version` counts a match that no known state of the game does."""
    return any(version.score) and not any(
        all(map(ge, other.score, version.score_as_seated_in(other) or version.score))
        for other in known
    )


def _comes_after(game: Game, version: Game) -> bool:
    counted = version.score_as_seated_in(game)
    is_further_on = sum(game.past_score) > sum(version.past_score)
    return is_further_on and counted is not None and all(map(ge, game.past_score, counted))


def _turns_in_common(one: list[Turn], other: list[Turn]) -> int:
    return max(count for count in range(len(one) + 1) if one[:count] == other[:count])
