"""The source of chance for the rules."""

import os
from collections.abc import Sequence

from ttt_cli.rules.game import Game


def choose(game: Game, cells: Sequence[int]) -> int:
    from random import Random  # Most commands never need it.

    if seed := os.environ.get("TTT_SEED"):
        # No state lasts between commands, so the place in the series has to stand for it.
        place = sum(game.past_score), game.match
        return Random(os.fsencode(f"{seed} {place}")).choice(cells)
    return Random().choice(cells)
