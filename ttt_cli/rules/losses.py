"""What one state of a game holds that another lacks.

A match is known by its place: after the entries that two logs share, the first match of one state
can only be the first of the other, and so on. So no match answers for two.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile, zip_longest
from operator import ge
from typing import NamedTuple

from ttt_cli.rules.game import Game, Score, Turn
from ttt_cli.rules.log import Entry, carried_scores
from ttt_cli.rules.snapshots import Snapshot

# A log has at least this many entries before its oldest fall off.
FEWEST_IN_A_FULL_LOG = 7


class Loss(NamedTuple):
    """Turns of the match in `game`. If there are none, only the score shows what is lost."""

    game: Game
    turns: list[Turn]


def find_loss(copy: Snapshot, current: Snapshot) -> Loss | None:
    """What a copy holds, unless the current game or its log shows that it has that too."""
    copied, kept = _since_parting(copy, current)
    for wanted, holder in _side_by_side(copied, kept):
        # If they began at different scores, a match that no entry shows may lie between them.
        began_alike = holder and wanted.past_score in _starts(holder, kept)
        is_same = holder and began_alike and _same_seats(wanted, holder)
        if loss := _missing_turns(wanted, holder if is_same else None):
            return loss
    return _missing_points(copy.game, kept)


def find_setback(earlier: Snapshot, later: Snapshot) -> Loss | None:
    """What has left the board between two looks, other than with a finished match.

    Unlike a copy, the earlier look is most likely the game's own past. So other names and another
    score pass for a correction, and a higher score for a match that release 1.0 did not log.
    """
    seen, kept = _since_parting(earlier, later)
    for wanted, holder in _side_by_side(seen, kept):
        if holder and max(map(sum, _starts(holder, kept))) > sum(wanted.past_score):
            continue
        is_kept = holder and (holder.over or holder is later.game)
        is_swapped = holder and holder.x.name == wanted.o.name
        if loss := _missing_turns(wanted, holder if is_kept and not is_swapped else None):
            return loss
    return _missing_points(earlier.game, kept)


def _since_parting(one: Snapshot, other: Snapshot) -> tuple[list[Game], list[Game]]:
    """For each state, the entries after those that both have, oldest first, and then its game."""
    mine, theirs = one.log[::-1], other.log[::-1]
    alignments = [(mine, theirs)]
    if len(theirs) >= FEWEST_IN_A_FULL_LOG:
        alignments += [(mine[dropped:], theirs) for dropped in range(1, len(mine))]
    if len(mine) >= FEWEST_IN_A_FULL_LOG:
        alignments += [(mine, theirs[dropped:]) for dropped in range(1, len(theirs))]
    mine, theirs = max(alignments, key=lambda logs: _in_common(*logs))
    shared = _in_common(mine, theirs)
    return _games(mine[shared:], one.game), _games(theirs[shared:], other.game)


def _games(entries: Sequence[Entry], on_the_board: Game) -> list[Game]:
    return [*(entry.game for entry in entries), on_the_board]


def _side_by_side(wanted: list[Game], kept: list[Game]) -> Iterator[tuple[Game, Game | None]]:
    """Each match that a person has played in `wanted`, newest first, with its counterpart."""
    played = [game for game in wanted if game.person_has_played]
    holders = [game for game in kept if game.turns or game is kept[-1]]
    return reversed(list(zip_longest(played, holders[: len(played)])))


def _same_seats(wanted: Game, holder: Game) -> bool:
    """One name may have been mended since."""
    return holder.x.name == wanted.x.name or holder.o.name == wanted.o.name


def _starts(holder: Game, kept: list[Game]) -> list[Score]:
    """The scores at which the match may have begun."""
    before = list(takewhile(lambda game: game is not holder, kept))
    # A score that was replaced while the match was on the board is logged just before it.
    replaced = [game.score for game in takewhile(lambda game: not game.turns, reversed(before))]
    return [holder.past_score, *replaced, *map(holder.without_point, replaced)]


def _missing_turns(wanted: Game, holder: Game | None) -> Loss | None:
    turns = wanted.turns[_in_common(wanted.turns, holder.turns) if holder else 0 :]
    return Loss(wanted, turns) if turns else None


def _missing_points(wanted: Game, kept: list[Game]) -> Loss | None:
    scores = ((game.score, needed) for game in kept for needed in carried_scores(wanted, game))
    return None if any(all(map(ge, *pair)) for pair in scores) else Loss(wanted, [])


def _in_common(one: Sequence[object], other: Sequence[object]) -> int:
    """How many items both start with."""
    return max(count for count in range(len(one) + 1) if one[:count] == other[:count])
