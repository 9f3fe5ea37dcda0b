"""Waiting for a player's turn, for `wait` and for `play`."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

from ttt_cli.cli import exitcodes
from ttt_cli.cli.advice.explanations import report
from ttt_cli.cli.output import streams, text
from ttt_cli.cli.session import Session
from ttt_cli.cli.views.log import recall_last_match
from ttt_cli.cli.views.lost_moves import LostMoveWarner
from ttt_cli.cli.views.results import print_game
from ttt_cli.rules.snapshots import Ending, corrected_name, missed_ending
from ttt_cli.storage.codec import Saved
from ttt_cli.storage.errors import NoGameError

# Listing a directory costs more than reading the game.
_LOOKS_PER_SEARCH_FOR_COPIES = 10


class Outcome(NamedTuple):
    code: int
    saved: Saved | None  # None only if the time ran out with no game in the file.
    missed: Ending | None = None


def wait_and_show(session: Session, *, into_next_match: bool, timeout: float) -> int:
    file, warner = session.file, LostMoveWarner(session)
    code, saved, missed = wait_for_turn(
        session,
        file.load_if_any(timeout) if into_next_match else file.load(timeout),
        warner,
        announce=streams.notify,
        into_next_match=into_next_match,
        timeout=timeout,
    )
    if code == exitcodes.TIMED_OUT and timeout:
        streams.notify(f"Gave up after {timeout:g} s.")
    if saved:
        ending = text.missed(missed.winner_name) if missed else ""
        print_game(
            session, saved.game, lambda: text.paragraphs(ending, recall_last_match(session, saved))
        )
        warner.check_copies(saved)
    else:
        report(NoGameError(file.path), session)
    return code


def wait_for_turn(
    session: Session,
    saved: Saved | None,
    warner: LostMoveWarner,
    *,
    announce: Callable[[str], None],
    into_next_match: bool = False,
    timeout: float = math.inf,
) -> Outcome:
    """Watch the file in which `saved` was last seen. If that takes time, announce what for."""
    deadline = time.monotonic() + timeout
    looks = session.file.watch(saved, even_if_missing=into_next_match)
    last_seen, missed, count = saved, None, 0
    while True:
        if saved:
            mark = saved.game.require_player(session.who)
            if (saved.game.over or missed) and not into_next_match:
                return Outcome(exitcodes.MATCH_OVER, saved, missed)
            if saved.game.turn is mark:
                return Outcome(exitcodes.DONE, saved)
        if time.monotonic() >= deadline:
            return Outcome(exitcodes.TIMED_OUT, saved)
        if count == 0:
            announce(f"Waiting for {_awaited(saved)}. Ctrl-C leaves.")
        if count % _LOOKS_PER_SEARCH_FOR_COPIES == 0:
            warner.check_copies(saved)
        saved, count = next(looks), count + 1
        if saved and last_seen and saved != last_seen:
            warner.check_board(last_seen, saved)
            follow_rename(session, last_seen, saved)
            missed = missed_ending(last_seen, saved)
        last_seen = saved or last_seen


def follow_rename(session: Session, earlier: Saved, later: Saved) -> None:
    """Go on under the right name, if the player's has been corrected since the last look."""
    session.who = corrected_name(session.who, earlier, later) or session.who


def _awaited(saved: Saved | None) -> str:
    if saved and saved.game.turn:
        return saved.game.label(saved.game.turn)
    return "a new match"
