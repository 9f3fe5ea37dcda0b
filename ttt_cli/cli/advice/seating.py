"""Who sits where, and how well the computer plays."""

from contextlib import suppress

from ttt_cli.cli.advice.suggestions import setup_options, suggest_change
from ttt_cli.cli.computer_game.search import find_your_game
from ttt_cli.cli.output.quoting import printable
from ttt_cli.cli.session import Session
from ttt_cli.rules import Mark
from ttt_cli.rules.errors import BadNameError, ComputersSeatError
from ttt_cli.rules.game import Game, Level
from ttt_cli.rules.names import as_mark, parse_name
from ttt_cli.rules.series import COMPUTERS_NAME, DEFAULT_NAMES, Setup, WouldDiscardError, own_name
from ttt_cli.storage.errors import StorageError
from ttt_cli.storage.locations import DEFAULT_GAME


def first_game(session: Session) -> str:
    return suggest_change(session, "new", *setup_options(Setup(x=own_name(session.who))))


def advise_on_seat(session: Session, game: Game) -> str:
    """A line for someone who has just started a game that they are not in, or nothing."""
    if not (who := session.outsider(game)):
        return ""
    line = f"{printable(who)} is not in this game."
    if any(game.score):  # Taking a seat would take its wins too.
        return line
    mark = unnamed_seat(game) or (Mark.O if game.computer is Mark.X else Mark.X)
    return f"{line} To replace {game.label(mark)}: {suggest_rename(session, mark, who)}"


def advise_on_name(session: Session) -> str:
    """Offer an outsider only the unnamed seat opposite the computer: --as may be a typo."""
    # Go by the file: `play` can refuse a game that it has not saved, where `set` would fail.
    with suppress(StorageError, BadNameError):
        game, name = session.file.peek(patience=0).game, parse_name(session.who or "")
        if game.computer and game.player(seat := game.computer.opponent).name in DEFAULT_NAMES:
            rename = suggest_rename(session, seat, name)
            return f"If you are {game.label(seat)}, name yourself: {rename}"
    return "To correct a mistyped name, see: ttt set -h"


def advise_on_level(session: Session, game: Game, *options: str) -> str:
    """A line for a player who is about to face the perfect computer, or nothing."""
    if game.level is not Level.PERFECT or game.person_has_played or session.outsider(game):
        return ""
    if session.command == "play":
        steps, easy = "leave with q and run", suggest_playing_on(session, Level.EASY, *options)
    else:
        steps, easy = "run", suggest_change(session, "new", ("--level", Level.EASY), as_player=True)
    return f"It never loses. For a chance to win, {steps}: {easy}"


def advise_on_computers_name(session: Session, setup: Setup, game: Game) -> str:
    """A line for someone who has just given another person the computer's name, or nothing."""
    seat = game.mark_of(COMPUTERS_NAME)
    if not seat or game.computer or not (setup.x or setup.o) or seat is game.mark_of(session.who):
        return ""
    x, o = (None, setup.o) if seat is Mark.X else (setup.x, None)
    real = setup._replace(x=x, o=o, computer=seat, force=False)
    command = suggest_change(session, "new", *setup_options(real), as_player=True)
    return f"{game.label(seat)} will not move by itself. To play the computer: {command}"


def advise_on_side(session: Session, error: ComputersSeatError) -> str:
    """A line for someone who has asked `play` for the computer's mark, or nothing."""
    mark = as_mark(session.who or "")
    if not mark or session.command != "play":
        return ""
    when = " after this match" if error.in_mid_match else ""
    return f"To play {mark} yourself{when}, use --computer {mark.opponent.lower()}."


def advise_on_swapping(session: Session, game: Game) -> str:
    computer = game.computer and game.computer.opponent
    swapped = Setup.of(game)._replace(x=game.o.name, o=game.x.name, computer=computer)
    when = " after this match" if game.in_mid_match else ""
    return f"To swap seats{when}: {suggest_change(session, 'new', *setup_options(swapped))}"


def playable_setup(session: Session, error: WouldDiscardError) -> Setup:
    """What was asked. If `play` gave the computer the mark in --as, it gets the other one."""
    seat = error.refused_game.computer
    if session.command == "play" and seat and error.refused_game.mark_of(session.who) is seat:
        return error.setup._replace(computer=seat.opponent)
    return error.setup


def suggest_playing_on(session: Session, level: Level | None, *options: str) -> str:
    setup = Setup(level=level)
    # With no game chosen, --level prefers a separate game that has that level already.
    if level and not session.chosen_game and find_your_game(session, setup) != DEFAULT_GAME:
        session = session.with_game("--game", DEFAULT_GAME)
    return suggest_change(session, "play", *setup_options(setup), *options, as_player=True)


def suggest_rename(session: Session, mark: Mark, name: str) -> str:
    return suggest_change(session, "set", (f"--{mark.lower()}", name))


def unnamed_seat(game: Game) -> Mark | None:
    return next((mark for mark in Mark if game.player(mark).name in DEFAULT_NAMES), None)
