"""What a game and its log show of things that a player may have missed."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple, Protocol

from ttt_cli.rules.game import NO_SCORE, Entry, Game, Score

# A full log holds 7 of the longest entries, or 28 of the shortest.
FEWEST_IN_A_FULL_LOG, MOST_IN_A_FULL_LOG = 7, 28


class Snapshot(Protocol):
    """A game and its log, newest first, as they were at one look."""

    @property
    def game(self) -> Game: ...
    def log(self) -> Iterator[Entry]: ...


class Ending(NamedTuple):
    """How a match ended, when its board is gone."""

    winner_name: str | None


def last_match(now: Snapshot) -> Entry | None:
    """The newest entry, until both players have moved, and if it led to this game."""
    game = now.game
    if len(game.match.moves) >= 2 or game.over:
        return None
    entry = next(now.log(), None)
    if not entry or not entry.is_listed:
        return None
    # Release 1.0 plays on without logging anything, so the score has to agree.
    expected = [NO_SCORE] if entry.score_replaced else carried_scores(entry.game, game)
    if game.score not in expected:
        return None
    return entry


def missed_ending(earlier: Snapshot, later: Snapshot) -> Ending | None:
    """The result of a match that ended, and gave way to the next, between two looks."""
    seen, logged = earlier.game, _logged_since(earlier, later)
    if seen.over and (already_seen := next((game for game in logged if game.turns), None)):
        logged.remove(already_seen)
    for game in logged:
        if game.over:
            return Ending(game.winner and game.player(game.winner).name)
    # Release 1.0 logs nothing, so a higher score is the only sign of a match that it finished.
    # If the match that was seen is still on the board, or was abandoned, that is not the cause.
    is_undone = later.game.turns and later.game.turns == seen.turns[:-1]
    if is_undone or _continues_same_moves(seen, later.game) or any(game.turns for game in logged):
        return None
    uncorrected = logged[0] if logged else later.game
    old_scores = carried_scores(seen, uncorrected)
    if uncorrected.past_score in old_scores:
        return None
    winners = uncorrected.x.name, uncorrected.o.name, None
    counts = zip(winners, uncorrected.past_score, old_scores[0], strict=True)
    return next((Ending(winner) for winner, now, before in counts if now > before), None)


def corrected_name(who: str | None, earlier: Snapshot, later: Snapshot) -> str | None:
    """The name that `set` has given a player between two looks, in place of `who`.

    `new` can put another name in a seat too, but it starts from an empty board and no score.
    """
    seen, game = earlier.game, later.game
    if not (mark := seen.mark_of(who)) or game.mark_of(who):
        return None
    logged = _logged_since(earlier, later)
    names = []
    same_match = next((past for past in logged if past.turns), game)
    if seen.person_has_played and _continues_same_moves(seen, same_match):
        names.append(same_match.player(mark).name)
    others_matches = [past for past in logged if not past.mark_of(who)]
    others_began_at_zero = any(past.past_score == NO_SCORE for past in others_matches)
    if any(game.past_score) and not others_began_at_zero:
        names.append(game.player(mark).name)
    # After a swap of seats, one of these can be the opponent's.
    return next((name for name in names if not seen.mark_of(name)), None)


def carried_scores(earlier: Game, later: Game) -> list[Score]:
    """The earlier score in the later seats. After a change of name it could be in either."""
    if score := earlier.score_as_seated_in(later):
        return [score]
    x_wins, o_wins, draws = earlier.score
    return [(x_wins, o_wins, draws), (o_wins, x_wins, draws)]


def entries(snapshot: Snapshot) -> list[Entry]:
    """No more than a save keeps, since comparing the hundreds that an editor can add is slow."""
    return list(islice(snapshot.log(), MOST_IN_A_FULL_LOG))


def _logged_since(earlier: Snapshot, later: Snapshot) -> list[Game]:
    """Oldest first. Times are ignored: two players who each log a match can date it differently."""
    old, new = ([entry.game for entry in entries(look)] for look in (earlier, later))
    added = Counter(new) - Counter(old)
    # An old entry can be just like a new one, so no more are taken than were added.
    return list(takewhile(added.__contains__, new))[: added.total()][::-1]


def _continues_same_moves(earlier: Game, later: Game) -> bool:
    return earlier.turns == later.turns[: len(earlier.turns)]
