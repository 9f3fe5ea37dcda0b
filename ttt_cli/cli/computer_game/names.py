"""The names in which a separate game is looked for. Each is one that some release gives.

Any other name may be a copy's, as `computer-backup` is, and moves saved there would go astray.
"""

import re
from unicodedata import normalize

from ttt_cli.rules.names import loosely_folded
from ttt_cli.rules.series import own_name
from ttt_cli.storage.locations import is_game_name

# The side, the level and a counter. The counter runs from 2 to 999, so a date is not one.
_ENDING = re.compile("(-x)?(-easy|-medium|-perfect)?(-[2-9]|-[1-9][0-9]{1,2})?")


def separate_name(who: str | None) -> str:
    """`ann-computer` for Ann, and `computer` for someone with no name that fits a file."""
    player = own_name(who)
    if player and is_game_name(player):
        return normalize("NFC", f"{player.lower()}-computer")
    return "computer"


def is_searched(name: str, who: str | None) -> bool:
    """Anyone's game is looked for in `computer`, but only Ann's in `ann-computer`."""
    stems = _stems(name)
    return "computer" in stems or _has_player(stems, who)


def is_named_for(name: str, who: str | None) -> bool:
    """`ann-computer` is for Ann, and `computer` for someone with no name that fits a file."""
    stems = _stems(name)
    if "computer" in stems:
        return separate_name(who) == "computer"
    return _has_player(stems, who)


def _has_player(stems: list[str], who: str | None) -> bool:
    """Whether one is `ann-computer` or `computer-ann`, in any spelling that --as takes for Ann."""
    if not (player := own_name(who)):
        return False
    players = [stem.removesuffix("-computer") for stem in stems if stem.endswith("-computer")]
    players += [stem.removeprefix("computer-") for stem in stems if stem.startswith("computer-")]
    return loosely_folded(player) in map(loosely_folded, players)


def _stems(name: str) -> list[str]:
    """`computer-jean-x` gives `computer-jean` and itself: the x is a side, or part of Jean-X."""
    return [name[:cut] for cut in range(len(name) + 1) if _ENDING.fullmatch(name[cut:])]
