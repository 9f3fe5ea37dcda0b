"""How `play` gets into a game, when it does not simply resume one."""

from ttt_cli.cli.advice.seating import separate_game
from ttt_cli.cli.advice.suggestions import suggest_change
from ttt_cli.cli.interactive.prompt import at_terminal
from ttt_cli.cli.interactive.questions import ask_setup
from ttt_cli.cli.output.streams import say
from ttt_cli.cli.session import Session
from ttt_cli.rules.actions import Change
from ttt_cli.rules.game import Game
from ttt_cli.rules.series import Setup, WouldDiscardError, start
from ttt_cli.storage.codec import Saved


def open_computer_game(session: Session, setup: Setup) -> Saved:
    def resume_or_start(game: Game | None) -> Change:
        if game and (seat := game.computer):
            level = game.player(seat).level
            if setup.computer in (None, seat) and setup.level in (None, level):
                return Change(game)
        change = start(game, setup, session.who, session.choose)
        change.game.require_person(session.who)
        return change

    try:
        return session.file.start(resume_or_start)[1]
    except WouldDiscardError as error:
        if session.chosen_game or not at_terminal():
            raise
        name, setup = separate_game(session, error)
    session.switch_to(name)
    _, saved = session.file.start(resume_or_start)
    say(f"Your other game is kept. This one is separate: --game {name}")
    return saved


def set_up(session: Session) -> Saved:
    if at_terminal():
        say("Type q to leave, or press Enter for an answer in [brackets].")
    else:
        solo = suggest_change(session, "play", "--computer", as_player=True)
        say(f"This sets up a game for two. With no second player, run: {solo}")
    fresh = start(None, ask_setup(session.who), session.who, session.choose).game

    def start_or_join(begun: Game | None) -> Change:
        game = begun or fresh
        game.require_person(session.who)
        return Change(game)

    _, saved = session.file.start(start_or_join)
    if saved.game is not fresh:
        say("A match was begun meanwhile, so you are joining it.")
    return saved
