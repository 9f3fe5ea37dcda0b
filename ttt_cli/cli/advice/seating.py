"""How to take a seat, and how to keep or drop the game that is in the way of a new one."""

import itertools
import os
from collections.abc import Iterator

from ttt_cli.cli.advice.guesses import nearest
from ttt_cli.cli.advice.suggestions import setup_options, suggest_change
from ttt_cli.cli.exitcodes import UsageError
from ttt_cli.cli.output.quoting import printable
from ttt_cli.cli.session import Session
from ttt_cli.rules import Mark
from ttt_cli.rules.game import Game
from ttt_cli.rules.names import is_mark, loosely_folded, same_name
from ttt_cli.rules.series import DEFAULT_NAMES, Setup, WouldDiscardError
from ttt_cli.storage.locations import game_path, is_game_name


def own_name(who: str | None) -> str | None:
    """The name in --as, unless it is a mark or a default name."""
    if who and not is_mark(who) and not any(same_name(who, name) for name in DEFAULT_NAMES):
        return who
    return None


def first_game(session: Session) -> str:
    return suggest_change(session, "new", *setup_options(Setup(x=own_name(session.who))))


def advise_on_seat(session: Session, game: Game) -> str:
    """A line for someone who has just started a game that they are not in, or nothing."""
    if not (who := session.who) or game.find(who):
        return ""
    line = f"{printable(who)} is not in this game."
    if any(game.score):  # Taking a seat would take its wins too.
        return line
    mark = _unnamed_seat(game) or (Mark.O if game.computer is Mark.X else Mark.X)
    return f"{line} To replace {game.label(mark)}: {_rename(session, mark, who)}"


def advise_on_discarding(session: Session, error: WouldDiscardError) -> Iterator[str]:
    game, who = error.game, session.who
    outsider = None if game.find(who) else who
    if renamed := _one_new_name(error):
        mark, name = renamed
        # An outsider whose name is close to a seat's is probably that player, mistyped.
        seated = loosely_folded(game.player(mark).name)
        if not outsider or nearest(loosely_folded(outsider), [seated]):
            yield f"To keep it, and only rename {game.label(mark)}: {_rename(session, mark, name)}"
    yield f"To keep it, and play a separate game: {_separate_game_command(session, error)}"
    if not outsider:
        forced = setup_options(error.setup._replace(force=True))
        yield f"To throw it away: {suggest_change(session, 'new', *forced, as_player=True)}"


def separate_game(session: Session, error: WouldDiscardError) -> tuple[str, Setup]:
    """A name and a set-up for the refused match, beside the game that was in its way."""
    refused, who, current = error.refused_game, own_name(session.who), session.file.path
    resumes = session.command == "play"
    if resumes:
        # The same options lead to the same game every day.
        setup = Setup(computer=refused.computer, level=error.setup.level)
        parts = [who, "computer", "x" if refused.computer is Mark.X else None, setup.level]
    else:
        setup = Setup.of(refused)
        if who and not refused.find(who) and (seat := _unnamed_seat(refused)):
            setup = setup._replace(x=who) if seat is Mark.X else setup._replace(o=who)
        parts = [setup.x, setup.o]
    stem = "-".join(filter(is_game_name, (part.lower() for part in parts if part))) or "game"
    for name in itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2))):
        path = game_path(os.path.dirname(current), name)
        if path != current and (resumes or not os.path.lexists(path)):
            break
    return name, setup


def names_without_flags(session: Session, setup: Setup, words: list[str]) -> UsageError:
    problem = "Each name needs its flag, --x or --o."
    given = {Mark.X: setup.x, Mark.O: setup.o}
    free = [mark for mark in Mark if given[mark] is None and mark is not setup.computer]
    if len(words) == 3 and words[1].lower() in ("and", "v", "vs", "vs."):
        words = words[::2]
    if len(words) > len(free):
        return UsageError(problem, "Put a name with a space in quotes. See the help: ttt new -h")
    given |= zip(free, words, strict=False)
    # Without --force, so that `new` gets to say what is at stake.
    meant = setup_options(setup._replace(x=given[Mark.X], o=given[Mark.O], force=False))
    command = suggest_change(session, "new", *meant, as_player=True)
    return UsageError(problem, f"Did you mean: {command}")


def _rename(session: Session, mark: Mark, name: str) -> str:
    return suggest_change(session, "set", (f"--{mark.lower()}", name))


def _unnamed_seat(game: Game) -> Mark | None:
    return next((mark for mark in Mark if game.player(mark).name in DEFAULT_NAMES), None)


def _one_new_name(error: WouldDiscardError) -> tuple[Mark, str] | None:
    """If the refused `new` would have changed just one name: that seat, and the new name."""
    game, refused, typed = error.game, error.refused_game, (error.setup.x, error.setup.o)
    names = {
        mark: refused.player(mark).name for mark, text in zip(Mark, typed, strict=True) if text
    }
    new = [mark for mark, name in names.items() if name not in (game.x.name, game.o.name)]
    if len(new) != 1 or refused.computer is not game.computer:
        return None
    is_swap = game.player(new[0]).name in names.values()
    return new[0].opponent if is_swap else new[0], names[new[0]]


def _separate_game_command(session: Session, error: WouldDiscardError) -> str:
    name, setup = separate_game(session, error)
    path = game_path(os.path.dirname(session.file.path), name)
    beside = session.with_game(*(("--game", name) if session.file.named else ("--file", path)))
    if session.command == "play":
        return suggest_change(beside, "play", *setup_options(setup), as_player=True)
    return suggest_change(beside, "new", *setup_options(setup))
