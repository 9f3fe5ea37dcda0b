"""Find the moves that one version of a game has and another lacks.

The log entries that both versions share are skipped. The matches after them are paired by
position, each once. Here the second pair differs, so the copy's move 9 is lost:

    copy:  shared entries,  1 4 2 5 3,  5 9
    game:  shared entries,  1 4 2 5 3,  5 1 7
"""

from collections.abc import Sequence
from itertools import takewhile, zip_longest
from operator import eq, ge
from typing import NamedTuple

from ttt_cli.rules.game import Game, Score, Turn
from ttt_cli.rules.snapshots import FEWEST_IN_A_FULL_LOG, Snapshot, carried_scores, entries


class LostMoves(NamedTuple):
    """Turns of the match in `game`. If there are none, it is the score that differs."""

    game: Game
    turns: list[Turn]


def lost_from_copy(copy: Snapshot, current: Snapshot) -> LostMoves | None:
    """What a conflict copy has, unless the current game or its log has that too."""
    copied, games = _after_common_log(copy, current)
    pairs = _paired(copied, games)
    for old_match, counterpart in pairs:
        if not counterpart or not _same_seats(old_match, counterpart):
            return LostMoves(old_match, old_match.turns)
        if lost := _missing_turns(old_match, counterpart):
            return lost
    # The same moves from another score may belong to another match: release 1.0 logs none.
    for old_match, counterpart in pairs:
        assert counterpart  # Or the first loop would have returned.
        if old_match.past_score not in _possible_starting_scores(counterpart, games):
            return LostMoves(old_match, [])
    return _missing_points(copy.game, games)


def lost_between_looks(earlier: Snapshot, later: Snapshot) -> LostMoves | None:
    """What has left the board between two looks, other than with a finished match.

    The later look most likely grew out of the earlier one. So other names are taken for a
    correction, and a higher score for a match that release 1.0 finished without logging it.
    """
    seen, games = _after_common_log(earlier, later)
    for old_match, counterpart in _paired(seen, games):
        if not counterpart:
            return LostMoves(old_match, old_match.turns)
        scores = _replaced_scores(counterpart, games) or [counterpart.past_score]
        if sum(scores[0]) > sum(old_match.past_score):
            continue
        is_abandoned = not counterpart.over and counterpart is not later.game
        is_swapped = counterpart.x.name == old_match.o.name
        if is_abandoned or is_swapped:
            return LostMoves(old_match, old_match.turns)
        if lost := _missing_turns(old_match, counterpart):
            return lost
    return _missing_points(earlier.game, games)


def _after_common_log(old: Snapshot, new: Snapshot) -> tuple[list[Game], list[Game]]:
    """For each version, the entries after those that both have, oldest first, and then its game."""
    old_log, new_log = entries(old)[::-1], entries(new)[::-1]
    # A full log may have dropped entries that the other still starts with, so try each offset.
    alignments = [(old_log, new_log)]
    if len(new_log) >= FEWEST_IN_A_FULL_LOG:
        alignments += [(old_log[dropped:], new_log) for dropped in range(1, len(old_log))]
    if len(old_log) >= FEWEST_IN_A_FULL_LOG:
        alignments += [(old_log, new_log[dropped:]) for dropped in range(1, len(new_log))]
    old_log, new_log = max(alignments, key=lambda logs: _common_length(*logs))
    common = _common_length(old_log, new_log)
    old_games, new_games = ([entry.game for entry in log[common:]] for log in (old_log, new_log))
    return [*old_games, old.game], [*new_games, new.game]


def _paired(old: list[Game], new: list[Game]) -> list[tuple[Game, Game | None]]:
    """Each old match that a person has played in, newest first, with its counterpart."""
    old_matches = [game for game in old if game.person_has_played]
    counterparts = [game for game in new if game.turns or game is new[-1]]
    return list(zip_longest(old_matches, counterparts[: len(old_matches)]))[::-1]


def _same_seats(one: Game, other: Game) -> bool:
    """One name in common is enough, since the other may have been corrected."""
    return one.x.name == other.x.name or one.o.name == other.o.name


def _replaced_scores(match: Game, games: list[Game]) -> list[Score]:
    """The scores replaced during a match, oldest first. They are logged just before it."""
    before = list(takewhile(lambda game: game is not match, games))
    return [game.score for game in takewhile(lambda game: not game.turns, before[::-1])][::-1]


def _possible_starting_scores(match: Game, games: list[Game]) -> list[Score]:
    """A replaced score counts the match's own point, if the match had ended by then."""
    replaced = _replaced_scores(match, games)
    return [match.past_score, *replaced, *map(match.without_point, replaced)]


def _missing_turns(old_match: Game, counterpart: Game) -> LostMoves | None:
    common = _common_length(old_match.turns, counterpart.turns)
    if turns := old_match.turns[common:]:
        return LostMoves(old_match, turns)
    return None


def _missing_points(old: Game, games: list[Game]) -> LostMoves | None:
    """Points are lost unless one of the games has all three counts at least as high."""
    for game in games:
        for needed in carried_scores(old, game):
            if all(map(ge, game.score, needed)):
                return None
    return LostMoves(old, [])


def _common_length(one: Sequence[object], other: Sequence[object]) -> int:
    """How many items both start with."""
    return sum(takewhile(bool, map(eq, one, other)))
