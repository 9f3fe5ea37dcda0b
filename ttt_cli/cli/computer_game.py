"""Which game `play --computer` opens."""

import os
from typing import NamedTuple

from ttt_cli.cli.output.streams import say
from ttt_cli.cli.session import Session
from ttt_cli.rules import Mark
from ttt_cli.rules.actions import Change
from ttt_cli.rules.game import Game
from ttt_cli.rules.series import Setup, WouldDiscardError, own_name, start
from ttt_cli.storage.codec import Saved
from ttt_cli.storage.errors import StorageError
from ttt_cli.storage.locations import existing_spelling, game_beside, game_names_from


class SeparateGame(NamedTuple):
    name: str
    exists: bool
    names_passed_over: int


def open_computer_game(session: Session, setup: Setup, *, at_terminal: bool) -> tuple[Saved, bool]:
    """Return the game, and whether it was resumed."""
    # A script, or someone who has chosen a game, is never led into another.
    if session.chosen_game or not at_terminal:
        return _resume_or_start(session, setup, only_this_game=True)

    # First the default game, if it is yours.
    default = session.file.load_if_any()
    if default and _is_yours(default.game, setup, session.who):
        return _resume_or_start(session, setup)

    # Then the separate game, if it exists.
    kept = "Your other game is kept. " if default else ""
    seats = _possible_seats(setup, default)
    found = [find_separate_game(session, setup._replace(computer=seat)) for seat in seats]
    if existing := [game for game in found if game.exists]:
        # computer-x-easy comes before computer-easy-2. People find their saved games by this order.
        name = min(existing, key=lambda game: game.names_passed_over).name
        return _open_separate_game(session, setup, name, f"{kept}Resuming the separate game")

    # Else the default game, changed to fit. Where that would discard something, one beside it.
    if default and session.who and not default.game.mark_of(session.who):
        # An outsider cannot start the rematch that --level alone means, so seat both afresh.
        setup = setup._replace(computer=setup.computer or default.game.computer)
    try:
        return _resume_or_start(session, setup)
    except WouldDiscardError:
        setup = setup._replace(computer=seats[0])
    return _open_separate_game(session, setup, found[0].name, f"{kept}This one is separate")


def find_separate_game(session: Session, setup: Setup) -> SeparateGame:
    """The first of `computer-easy`, `computer-easy-2` and so on that is yours or does not exist.

    It lies beside the session's game, even one in --file. The same options lead to the same names
    every day. Saved games rely on them not changing.
    """
    seat = "x" if setup.computer is Mark.X else None
    names = enumerate(game_names_from(own_name(session.who), "computer", seat, setup.level))
    while True:
        passed_over, name = next(names)
        path = existing_spelling(game_beside(session.file.path, name))
        try:
            saved = session.file_at(path).load_if_any()
        except StorageError:
            # It may be yours, and opening it will say what is wrong.
            return SeparateGame(name, os.path.lexists(path), passed_over)
        if not saved or _is_yours(saved.game, setup, session.who):
            return SeparateGame(name, bool(saved), passed_over)


def _is_yours(game: Game, setup: Setup, who: str | None) -> bool:
    """Whether the game has that computer, and whoever is in --as."""
    if not (seat := game.computer) or (who and not game.mark_of(who)):
        return False
    return setup.computer in (None, seat) and setup.level in (None, game.player(seat).level)


def _is_your_unfinished_match(game: Game, setup: Setup, who: str | None) -> bool:
    """At any level. It is not yours if --as names the computer's seat."""
    is_yours = _is_yours(game, setup._replace(level=None), who)
    return game.in_mid_match and is_yours and game.mark_of(who) is not game.computer


def _possible_seats(setup: Setup, default: Saved | None) -> list[Mark]:
    """--level alone fits either seat, so try first the one that the default game would give it."""
    if setup.computer:
        return [setup.computer]
    if default and default.game.computer is Mark.X:
        return [Mark.X, Mark.O]
    return [Mark.O, Mark.X]


def _open_separate_game(
    session: Session, setup: Setup, name: str, announcement: str
) -> tuple[Saved, bool]:
    session.switch_to(name)
    opened = _resume_or_start(session, setup)
    say(f"{announcement}: --game {name}")
    return opened


def _resume_or_start(
    session: Session, setup: Setup, *, only_this_game: bool = False
) -> tuple[Saved, bool]:
    """With `only_this_game`, it resumes whoever is seated, and replaces names as `new` does."""

    def resume_or_start(game: Game | None) -> Change:
        if game and _is_yours(game, setup, None if only_this_game else session.who):
            return Change(game)
        if game and setup.level and _is_your_unfinished_match(game, setup, session.who):
            return Change(game.with_level(setup.level))
        change = start(game, setup, session.who, session.choose)
        change.game.require_person(session.who)
        if game and not only_this_game:
            _require_names_kept(game, setup, change.game)
        return change

    before, saved = session.file.start(resume_or_start)
    resumed = before == saved.game or saved.game.in_mid_match
    return saved, resumed


def _require_names_kept(game: Game, setup: Setup, fresh: Game) -> None:
    for name in (game.x.name, game.o.name):
        if own_name(name) and not fresh.mark_of(name):
            raise WouldDiscardError(f"A new match would unseat {name}.", game, setup, fresh)
