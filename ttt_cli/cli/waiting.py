"""Waiting for a player's turn, for `wait` and for `play`."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

from ttt_cli.cli import exitcodes
from ttt_cli.cli.errors import report
from ttt_cli.cli.output import streams, text
from ttt_cli.cli.session import Session
from ttt_cli.rules.endings import Ending, missed_ending
from ttt_cli.rules.game import Game
from ttt_cli.storage.errors import NoGameError
from ttt_cli.storage.gamefile import GameFile


class Outcome(NamedTuple):
    code: int
    game: Game | None  # None only if the time ran out with no game in the file.
    missed: Ending | None = None


def wait_and_show(session: Session, who: str, *, into_next_match: bool, timeout: float) -> int:
    file = session.file
    code, game, missed = wait_for_turn(
        file,
        file.load_if_any(timeout) if into_next_match else file.load(timeout),
        who,
        announce=streams.notify,
        into_next_match=into_next_match,
        timeout=timeout,
    )
    if code == exitcodes.TIMED_OUT and timeout:
        streams.notify(f"Gave up after {timeout:g} s.")
    if game:
        session.show(game, text.missed(missed.winner_name) if missed else "")
    else:
        report(NoGameError(file.path), session)
    return code


def wait_for_turn(
    file: GameFile,
    game: Game | None,
    who: str,
    *,
    announce: Callable[[str], None],
    into_next_match: bool = False,
    timeout: float = math.inf,
) -> Outcome:
    """Watch the file in which `game` was last seen. If that takes time, announce what for."""
    deadline = time.monotonic() + timeout
    looks = file.watch(game, even_if_missing=into_next_match)
    missed, announced = None, False
    while True:
        if game:
            mark = game.require_player(who)
            if (game.match.over or missed) and not into_next_match:
                return Outcome(exitcodes.MATCH_OVER, game, missed)
            if game.match.turn is mark:
                return Outcome(exitcodes.DONE, game)
        if time.monotonic() >= deadline:
            return Outcome(exitcodes.TIMED_OUT, game)
        if not announced:
            awaited = game.label(game.match.turn) if game and game.match.turn else "a new match"
            announce(f"Waiting for {awaited}. Ctrl-C leaves.")
            announced = True
        earlier, game = game, next(looks)
        missed = missed_ending(earlier, game) if earlier and game else None
