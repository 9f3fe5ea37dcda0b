"""What has happened to a game between two looks at it.

Release 1.0 plays on without logging anything, so where the log is silent the score has to tell.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from ttt_cli.rules.game import Game
from ttt_cli.rules.log import Entry, carried_scores


class Snapshot(NamedTuple):
    """A game and its log, newest first, as they were at one look."""

    game: Game
    log: Sequence[Entry]


class Ending(NamedTuple):
    """How a match ended, when its board is gone."""

    winner_name: str | None


def missed_ending(earlier: Snapshot, later: Snapshot) -> Ending | None:
    """Whether a match ended and gave way to the next between two looks."""
    seen, logged = earlier.game, _logged_since(earlier, later)
    if seen.over and (seen_entry := next((game for game in logged if game.turns), None)):
        logged.remove(seen_entry)
    for game in logged:
        if game.over:
            return Ending(game.winner and game.player(game.winner).name)
    is_undone = later.game.turns and later.game.turns == seen.turns[:-1]
    if is_undone or _goes_on(seen, later.game) or any(game.turns for game in logged):
        return None  # A higher score can only be a correction.
    after, *_ = *logged, later.game  # A correction has logged the score that it replaced.
    names, before = (after.x.name, after.o.name, None), carried_scores(seen, after)[0]
    for name, now, then in zip(names, after.past_score, before, strict=True):
        if now > then:
            return Ending(name)
    return None


def mended_name(who: str | None, earlier: Snapshot, later: Snapshot) -> str | None:
    """The name that `set` has given a player between two looks, in place of `who`."""
    seen, game = earlier.game, later.game
    if not (mark := seen.find(who)) or game.find(who):
        return None
    # A `new` for another pair would have logged the match, and started from nothing.
    has_left_board = any(logged.turns for logged in _logged_since(earlier, later))
    kept_something = seen.person_has_played or any(game.past_score)
    is_same_match = _goes_on(seen, game) and not has_left_board
    return game.player(mark).name if is_same_match and kept_something else None


def _logged_since(earlier: Snapshot, later: Snapshot) -> list[Game]:
    """Oldest first. Times are left out: two players who each log a match can date it apart."""
    old, new = ([entry.game for entry in look.log] for look in (earlier, later))
    added = Counter(new) - Counter(old)
    return list(takewhile(added.__contains__, new))[: added.total()][::-1]


def _goes_on(earlier: Game, later: Game) -> bool:
    return earlier.turns == later.turns[: len(earlier.turns)]
