"""The log's entries, and what the newest tells of how the last match ended."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ttt_cli.rules.game import NO_SCORE, Game, Score


class Entry(NamedTuple):
    """The game as a match left its board, or as its score was cleared."""

    game: Game
    score_cleared: bool = False
    at: int = 0  # When it was last played, or else cleared, in Unix time. Storage fills it in.

    @property
    def is_listed(self) -> bool:
        """A replaced score of all zeros is recorded only so that it is not taken for a result."""
        return bool(self.game.turns) or any(self.game.score)


class Snapshot(NamedTuple):
    """A game and its log, newest first, as they were at one look."""

    game: Game
    log: Sequence[Entry]


def last_match(game: Game, log: Iterable[Entry]) -> Entry | None:
    """The newest entry, until both players have moved, and if it led to this game."""
    entry = next(iter(log), None)
    if len(game.match.moves) >= 2 or game.over or not entry or not entry.is_listed:
        return None
    # Release 1.0 plays on without logging anything, so the score has to agree.
    led_to = [NO_SCORE] if entry.score_cleared else carried_scores(entry.game, game)
    return entry if game.score in led_to else None


def carried_scores(earlier: Game, later: Game) -> list[Score]:
    """The earlier score in the later seats. After a change of name it could be in either."""
    if score := earlier.score_as_seated_in(later):
        return [score]
    x_wins, o_wins, draws = earlier.score
    return [(x_wins, o_wins, draws), (o_wins, x_wins, draws)]
