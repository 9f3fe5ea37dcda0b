"""The `ttt new` commands that are suggested: to seat someone, and to keep or drop a game."""

import itertools
import os
from collections.abc import Iterator

from ttt_cli.cli.output.quoting import printable
from ttt_cli.cli.session import Session, UsageError
from ttt_cli.rules import Mark
from ttt_cli.rules.actions import COMPUTERS_NAME, DEFAULT_NAMES, Setup, WouldDiscardError
from ttt_cli.rules.game import Game
from ttt_cli.rules.names import is_mark, same_name
from ttt_cli.storage.locations import game_path, is_game_name


def own_name(who: str | None) -> str | None:
    """The name in --as, if it is one that a seat would not have anyway."""
    if who and not is_mark(who) and not any(same_name(who, name) for name in DEFAULT_NAMES):
        return who
    return None


def first_game(session: Session) -> str:
    return session.suggest("new", *_options(Setup(x=own_name(session.who))))


def advise_on_seat(session: Session, game: Game) -> str:
    """A line for someone who has just started a game that they are not in, or nothing."""
    if not session.who or game.find(session.who):
        return ""
    command = session.suggest("new", *_options(_seated(game, session.who)))
    return f"{printable(session.who)} is not in this game. To take a seat: {command}"


def advise_on_discarding(session: Session, error: WouldDiscardError) -> Iterator[str]:
    wanted, who = error.wanted, session.who
    takes_seat = who and not wanted.find(who) and _unnamed_seats(wanted)
    setup = _seated(wanted, who) if who and takes_seat else _setup_of(wanted)
    elsewhere = session.with_game(*_unused_place(session, setup))
    if session.command == "play":
        computer = Setup(computer=setup.computer, level=setup.level)
        separate = elsewhere.suggest("play", *_options(computer), as_player=True)
    else:
        separate = elsewhere.suggest("new", *_options(setup))
    yield f"To keep it, start a separate game, under its own --game or --file: {separate}"
    forced = session.suggest("new", *_options(error.setup._replace(force=True)), as_player=True)
    yield f"To throw it away: {forced}"


def names_without_flags(session: Session, setup: Setup, words: list[str]) -> UsageError:
    given = {Mark.X: setup.x, Mark.O: setup.o}
    free = [mark for mark in Mark if given[mark] is None and mark is not setup.computer]
    if len(words) == 3 and words[1].lower() in ("and", "v", "vs", "vs."):
        words = words[::2]
    if len(words) > len(free):
        return UsageError("Each name needs its flag, as in: ttt new --x Luis --o 'Ana María'")
    given |= zip(free, words, strict=False)
    options = _options(setup._replace(x=given[Mark.X], o=given[Mark.O]))
    command = session.suggest("new", *options, as_player=True)
    return UsageError("Each name needs its flag, --x or --o.", f"Did you mean: {command}")


def _setup_of(game: Game) -> Setup:
    """The options that would start this game, less those that say what is usual."""
    x, o = (
        None
        if player.name in ((COMPUTERS_NAME,) if player.level else DEFAULT_NAMES)
        else player.name
        for player in (game.x, game.o)
    )
    first = Mark.O if game.match.first is Mark.O else None
    return Setup(x, o, first, game.computer, game.x.level or game.o.level, game.alternate or None)


def _seated(game: Game, who: str) -> Setup:
    mark, *_ = _unnamed_seats(game) or [mark for mark in Mark if mark is not game.computer]
    return _setup_of(game)._replace(x=who) if mark is Mark.X else _setup_of(game)._replace(o=who)


def _unnamed_seats(game: Game) -> list[Mark]:
    return [mark for mark in Mark if game.player(mark).name in DEFAULT_NAMES]


def _unused_place(session: Session, setup: Setup) -> tuple[str, str]:
    """The option for a game beside the current one."""
    name = "-".join(filter(None, [setup.x, setup.o]))
    stem = name.lower() if is_game_name(name) else "game"
    for name in itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2))):
        path = game_path(os.path.dirname(session.file.path), name)
        if not os.path.lexists(path):
            break
    return ("--game", name) if session.file.named else ("--file", path)


def _options(setup: Setup) -> Iterator[str]:
    for name, value in setup._asdict().items():
        if isinstance(value, str):
            yield from (f"--{name}", str(value))
    if setup.alternate is not None:
        yield "--alternate" if setup.alternate else "--no-alternate"
    if setup.force:
        yield "--force"
