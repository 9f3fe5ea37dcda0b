"""The separate game that is offered after a refused match: one that exists, or else a new one."""

import os
from contextlib import suppress

from ttt_cli.cli.advice.seating import playable_setup, unnamed_seat
from ttt_cli.cli.advice.suggestions import setup_options, suggest, suggest_change
from ttt_cli.cli.computer_game.names import separate_name
from ttt_cli.cli.computer_game.search import find_your_game
from ttt_cli.cli.session import Session
from ttt_cli.rules import Mark
from ttt_cli.rules.game import Game, Level
from ttt_cli.rules.series import Setup, WouldDiscardError, own_name
from ttt_cli.storage.errors import StorageError
from ttt_cli.storage.locations import free_game_name, game_beside, taken_game_names

_PLAY_ONE = "To keep it, and play a separate game"


def offer_separate_game(session: Session, error: WouldDiscardError) -> str:
    if command := _your_computer_game(session, error.setup):
        return f"{_PLAY_ONE}: {command}"
    if session.command == "play":
        return f"{_PLAY_ONE}: {_new_computer_game(session, error)}"
    return _offer_to_pair(session, error)


def wanted_game(session: Session, error: WouldDiscardError) -> Game:
    """The refused game, with the player in --as in a seat that has no name, if they need one."""
    game, who = error.refused_game, own_name(session.who)
    if who and not game.mark_of(who) and (seat := unnamed_seat(game)):
        player = game.player(seat)._replace(name=who)
        return game._replace(x=player) if seat is Mark.X else game._replace(o=player)
    return game


def has_same_players(game: Game, wanted: Game) -> bool:
    has_same_names = game.score_as_seated_in(wanted) is not None
    return has_same_names and bool(game.computer) == bool(wanted.computer)


def _your_computer_game(session: Session, setup: Setup) -> str:
    """The command to play the computer there, or nothing if you asked for or have no such game."""
    if not setup.computer or setup.x or setup.o:
        return ""
    with suppress(StorageError):
        if name := find_your_game(session, setup, other_than=session.file.path):
            beside = _beside(session, name)
            game = beside.file.load().game
            if game.in_mid_match and game.computer is not setup.computer:
                setup = setup._replace(computer=True)  # The other side would be refused there too.
            options = setup_options(Setup(computer=setup.computer, level=setup.level))
            return suggest_change(beside, "play", *options, as_player=bool(own_name(session.who)))
    return ""


def _new_computer_game(session: Session, error: WouldDiscardError) -> str:
    setup, level = playable_setup(session, error), error.refused_game.level
    if level is not Level.PERFECT:  # A new game is at perfect without being told.
        setup = setup._replace(level=level)
    beside = _beside(session, free_game_name(session.file.path, separate_name(session.who)))
    return suggest_change(beside, "play", *setup_options(setup), as_player=True)


def _offer_to_pair(session: Session, error: WouldDiscardError) -> str:
    """Their own game if they have one, so that they keep one score."""
    wanted = wanted_game(session, error)
    x, o = wanted.x.name, wanted.o.name
    if not (found := _find_pairs_game(session, wanted)):
        beside = _beside(session, free_game_name(session.file.path, x, o))
        return f"{_PLAY_ONE}: {suggest_change(beside, 'new', *setup_options(Setup.of(wanted)))}"
    beside, theirs = found
    place = f"{x} and {o}'s separate game"
    if theirs.in_mid_match:  # `new` would be refused there too.
        return f"To keep it, and see the match in {place}: {suggest(beside, 'show')}"
    return f"To keep it, and play in {place}: {_next_match(beside, theirs, wanted, error.setup)}"


def _next_match(session: Session, theirs: Game, wanted: Game, typed: Setup) -> str:
    """A rematch, which keeps who opens, unless it would be refused or seat them wrongly."""
    same_seats = theirs.mark_of(wanted.x.name) is Mark.X and theirs.computer is wanted.computer
    if same_seats and not session.outsider(theirs):
        settings = Setup(first=typed.first, level=typed.level, alternate=typed.alternate)
        return suggest_change(session, "new", *setup_options(settings), as_player=True)
    # With names, `new` resets what it is not given, so spell out the settings that they have there.
    alternate = theirs.alternate if typed.alternate is None else typed.alternate
    setup = Setup.of(wanted)._replace(
        level=typed.level or theirs.level, alternate=alternate or None
    )
    return suggest_change(session, "new", *setup_options(setup))


def _find_pairs_game(session: Session, wanted: Game) -> tuple[Session, Game] | None:
    """A game that cannot be read soon is passed over, and so is the one that is in the way."""
    path, x, o = session.file.path, wanted.x.name, wanted.o.name
    # Sorted, so that either seating leads to the same game.
    for name in sorted({*taken_game_names(path, x, o), *taken_game_names(path, o, x)}):
        beside = _beside(session, name)
        with suppress(StorageError, OSError):
            game = beside.file.load(timeout=0).game
            if has_same_players(game, wanted) and not os.path.samefile(beside.file.path, path):
                return beside, game
    return None


def _beside(session: Session, name: str) -> Session:
    if session.file.named:
        return session.with_game("--game", name)
    return session.with_game("--file", game_beside(session.file.path, name))
