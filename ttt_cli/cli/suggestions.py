"""The commands that messages suggest.

People paste them unread, perhaps into a shell without our variables. So a command loses nothing
that its message does not name, and one that changes a game says which.
"""

import os
from collections.abc import Iterable, Iterator

from ttt_cli.cli.output.quoting import Word, ttt_command, unix_commands
from ttt_cli.cli.output.text import listed
from ttt_cli.cli.session import Session
from ttt_cli.rules.actions import Setup
from ttt_cli.rules.game import Game
from ttt_cli.rules.names import same_name
from ttt_cli.storage.locations import SUFFIX


def suggest(session: Session, *words: Word, as_player: bool = False) -> str:
    """A command that can lose nothing. To keep it short, a path from a variable is left out."""
    if (choice := session.chosen_game) and (choice[0] == "--game" or "--file" in session.flags):
        words += (choice,)
    return ttt_command(*words, *_player(session, as_player))


def suggest_change(session: Session, *words: Word, as_player: bool = False) -> str:
    """A command that names its game, even if a variable or the current directory chose it."""
    path = session.file.path
    if not session.file.named or os.environ.get("TTT_DIR"):
        words += (("--file", path),)
    elif session.chosen_game:
        words += (("--game", os.path.basename(path).removesuffix(SUFFIX)),)
    return ttt_command(*words, *_player(session, as_player))


def setup_options(setup: Setup) -> Iterator[Word]:
    for name, value in setup._asdict().items():
        if isinstance(value, str):
            yield f"--{name}", str(value)
    if setup.alternate is not None:
        yield "--alternate" if setup.alternate else "--no-alternate"
    if setup.force:
        yield "--force"


def put_score_back(session: Session, cleared: Game, now: Game) -> str:
    """The lines that tell how to bring back a cleared score, with its players if they are gone."""
    score = cleared.score_as_seated_in(now)
    replaced = ["players"] * (not score) + ["score"] * any(now.score)
    new: Setup | None = None
    options: Iterable[Word] = ()
    if not score and not _has_the_same_computer(cleared, now):
        # Only `new` moves the computer, and whoever pastes this may have no seat after it.
        score, new, options = cleared.score, Setup.of(cleared)._replace(force=True), [("--as", "x")]
        replaced.append("match")
    elif not score:
        # `set` gives no seat the other's name, so a player who has changed seats stays there.
        crossed = same_name(cleared.x.name, now.o.name) or same_name(cleared.o.name, now.x.name)
        seated = cleared._replace(x=cleared.o, o=cleared.x) if crossed else cleared
        score = cleared.score_as_seated_in(seated) or cleared.score
        options = ("--x", seated.x.name), ("--o", seated.o.name)
    if not new and min(now.without_point(score)) < 0:
        new = Setup()  # The finished match has to leave the board.
    command = suggest_change(session, "set", *options, "--score", *map(str, score))
    if new:
        command = f"{suggest_change(session, 'new', *setup_options(new))} && {command}"
    line = f"To put the score back: {command}"
    if not replaced:
        return line
    return f"Putting it back replaces the present {listed(replaced, 'and')}.\n{line}"


def put_copy_in_place(copy: str, path: str) -> str:
    target = os.path.realpath(path)
    return unix_commands(["mv", copy, target]) or "give it the game's name, in the game's place."


def _player(session: Session, as_player: bool) -> list[Word]:
    return [("--as", session.who)] if as_player and session.who else []


def _has_the_same_computer(cleared: Game, now: Game) -> bool:
    """An entry by release 1.1 does not say who was the computer, so the name has to."""
    mark = cleared.computer or now.computer
    return not mark or (mark is now.computer and cleared.player(mark).name == now.player(mark).name)
