"""Who sits where, and how to keep or drop the game that is in the way of a new one."""

from collections.abc import Iterator
from contextlib import suppress

from ttt_cli.cli.advice.guesses import nearest
from ttt_cli.cli.advice.other_games import point_at_other_games
from ttt_cli.cli.advice.suggestions import setup_options, suggest_change
from ttt_cli.cli.computer_game import find_your_game, separate_name
from ttt_cli.cli.output.quoting import printable
from ttt_cli.cli.session import Session
from ttt_cli.rules import Mark
from ttt_cli.rules.errors import BadNameError
from ttt_cli.rules.game import Game, Level
from ttt_cli.rules.names import loosely_folded, parse_name
from ttt_cli.rules.series import COMPUTERS_NAME, DEFAULT_NAMES, Setup, WouldDiscardError, own_name
from ttt_cli.storage.errors import StorageError
from ttt_cli.storage.locations import DEFAULT_GAME, free_game_name, game_beside


def first_game(session: Session) -> str:
    return suggest_change(session, "new", *setup_options(Setup(x=own_name(session.who))))


def advise_on_seat(session: Session, game: Game) -> str:
    """A line for someone who has just started a game that they are not in, or nothing."""
    if not (who := _outsider(session, game)):
        return ""
    line = f"{printable(who)} is not in this game."
    if any(game.score):  # Taking a seat would take its wins too.
        return line
    mark = _unnamed_seat(game) or (Mark.O if game.computer is Mark.X else Mark.X)
    return f"{line} To replace {game.label(mark)}: {_rename(session, mark, who)}"


def advise_on_name(session: Session) -> str:
    """Offer an outsider only the unnamed seat opposite the computer: --as may be a typo."""
    # Go by the file: `play` can refuse a game that it has not saved, where `set` would fail.
    with suppress(StorageError, BadNameError):
        game, name = session.file.peek(patience=0).game, parse_name(session.who or "")
        if game.computer and game.player(seat := game.computer.opponent).name in DEFAULT_NAMES:
            return f"If you are {game.label(seat)}, name yourself: {_rename(session, seat, name)}"
    return "To correct a mistyped name, see: ttt set -h"


def advise_on_level(session: Session, game: Game, *options: str) -> str:
    """A line for a player who is about to face the perfect computer, or nothing."""
    if game.level is not Level.PERFECT or game.person_has_played or _outsider(session, game):
        return ""
    if session.command == "play":
        steps, easy = "leave with q and run", _play_on(session, Level.EASY, *options)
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


def advise_on_swapping(session: Session, game: Game) -> str:
    computer = game.computer and game.computer.opponent
    swapped = Setup.of(game)._replace(x=game.o.name, o=game.x.name, computer=computer)
    when = " after this match" if game.in_mid_match else ""
    return f"To swap seats{when}: {suggest_change(session, 'new', *setup_options(swapped))}"


def advise_on_discarding(session: Session, error: WouldDiscardError) -> Iterator[str]:
    game, refused, setup = error.game, error.refused_game, error.setup
    outsider = _outsider(session, game)
    same_pair = game.computer and refused.computer and game.score_as_seated_in(refused) is not None
    if same_pair and not outsider and game.mark_of(session.who) is not game.computer:
        yield f"To keep it, and play on: {_play_on(session, setup.level)}"
    if setup.computer and not session.chosen_game:
        yield point_at_other_games(session)
    if renamed := _one_new_name(error):
        mark, name = renamed
        # An outsider whose name is close to a seat's is probably that player, mistyped.
        seated = loosely_folded(game.player(mark).name)
        if not outsider or nearest(loosely_folded(outsider), [seated]):
            yield f"To keep it, and only rename {game.label(mark)}: {_rename(session, mark, name)}"
    yours = setup.computer and not (setup.x or setup.o) and _your_other_game(session, setup)
    yield f"To keep it, and play a separate game: {yours or _new_separate_game(session, error)}"
    if not outsider:
        forced = setup_options(setup._replace(force=True))
        yield f"To throw it away: {suggest_change(session, 'new', *forced, as_player=True)}"


def _outsider(session: Session, game: Game) -> str | None:
    """The name in --as, if it has no seat in the game."""
    return None if game.mark_of(session.who) else session.who


def _play_on(session: Session, level: Level | None, *options: str) -> str:
    setup = Setup(level=level)
    # With no game chosen, --level prefers a separate game that has that level already.
    if level and not session.chosen_game and find_your_game(session, setup) != DEFAULT_GAME:
        session = session.with_game("--game", DEFAULT_GAME)
    return suggest_change(session, "play", *setup_options(setup), *options, as_player=True)


def _rename(session: Session, mark: Mark, name: str) -> str:
    return suggest_change(session, "set", (f"--{mark.lower()}", name))


def _unnamed_seat(game: Game) -> Mark | None:
    return next((mark for mark in Mark if game.player(mark).name in DEFAULT_NAMES), None)


def _one_new_name(error: WouldDiscardError) -> tuple[Mark, str] | None:
    """If the refused `new` would have changed just one name: that seat, and the new name."""
    game, refused = error.game, error.refused_game
    typed = {Mark.X: error.setup.x, Mark.O: error.setup.o}
    names = {mark: refused.player(mark).name for mark in Mark if typed[mark]}
    new = [mark for mark, name in names.items() if name not in (game.x.name, game.o.name)]
    if len(new) != 1 or refused.computer is not game.computer:
        return None
    mark = new[0]
    is_swap = game.player(mark).name in names.values()
    seat = mark.opponent if is_swap else mark
    return seat, names[mark]


def _your_other_game(session: Session, setup: Setup) -> str:
    """The command to play the computer there, or nothing if you have no such game."""
    with suppress(StorageError):
        if name := find_your_game(session, setup, other_than=session.file.path):
            beside = _beside(session, name)
            game = beside.file.load().game
            if game.in_mid_match and game.computer is not setup.computer:
                setup = setup._replace(computer=True)  # The other side would be refused there too.
            options = setup_options(Setup(computer=setup.computer, level=setup.level))
            return suggest_change(beside, "play", *options, as_player=bool(own_name(session.who)))
    return ""


def _new_separate_game(session: Session, error: WouldDiscardError) -> str:
    if session.command == "play":
        beside = _beside(session, free_game_name(session.file.path, separate_name(session)))
        return suggest_change(beside, "play", *setup_options(error.setup), as_player=True)
    setup = _with_seat_for(own_name(session.who), error.refused_game)
    beside = _beside(session, free_game_name(session.file.path, setup.x, setup.o))
    return suggest_change(beside, "new", *setup_options(setup))


def _with_seat_for(who: str | None, game: Game) -> Setup:
    """What would start this game, with `who` in a seat that has no name if they need one."""
    setup = Setup.of(game)
    if who and not game.mark_of(who) and (seat := _unnamed_seat(game)):
        return setup._replace(x=who) if seat is Mark.X else setup._replace(o=who)
    return setup


def _beside(session: Session, name: str) -> Session:
    if session.file.named:
        return session.with_game("--game", name)
    return session.with_game("--file", game_beside(session.file.path, name))
