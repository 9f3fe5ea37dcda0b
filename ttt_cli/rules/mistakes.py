"""The moves at which a match was thrown away."""

from collections.abc import Iterator
from typing import NamedTuple

from ttt_cli.rules.match import Mark, Match
from ttt_cli.rules.solver import Result, hints


class Mistake(NamedTuple):
    """A move with a worse result, for whoever made it, than the best that was open."""

    mark: Mark
    cell: int
    before: Result
    after: Result
    best: list[int]


def mistakes(match: Match) -> Iterator[Mistake]:
    """In the order played. A slower win, or a quicker loss, is not a mistake."""
    # Every opening draws, so it needs no search, which would be the longest.
    for index, cell in enumerate(match.moves[1:], 1):
        before = Match(match.first, match.moves[:index])
        choices = hints(before)
        results = {hint.cell: hint.result for hint in choices}
        best = [hint.cell for hint in choices if hint.best]
        if before.turn and results[cell] != results[best[0]]:
            yield Mistake(before.turn, cell, results[best[0]], results[cell], best)
