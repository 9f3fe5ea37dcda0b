"""How `play` sets up a game, when there is none to resume."""

from ttt_cli.cli.advice.suggestions import suggest_change
from ttt_cli.cli.interactive.prompt import at_terminal
from ttt_cli.cli.interactive.questions import ask_setup
from ttt_cli.cli.output.streams import say
from ttt_cli.cli.session import Session
from ttt_cli.rules import Mark
from ttt_cli.rules.actions import Change
from ttt_cli.rules.game import Game
from ttt_cli.rules.names import as_mark
from ttt_cli.rules.series import start
from ttt_cli.storage.codec import Saved


def set_up(session: Session) -> Saved:
    if at_terminal():
        say("Type q to leave, or press Enter for an answer in [brackets].")
    else:
        computer = ("--computer", "x") if as_mark(session.who or "") is Mark.O else "--computer"
        solo = suggest_change(session, "play", computer, as_player=True)
        say(f"This sets up a game for two. With no second player, press Ctrl-C and run: {solo}")
    fresh = start(None, ask_setup(session.who), session.who, session.choose).game

    def start_or_join(begun: Game | None) -> Change:
        game = begun or fresh
        game.require_person(session.who)
        return Change(game)

    _, saved = session.file.start(start_or_join)
    if saved.game is not fresh:
        say("A match was begun meanwhile, so you are joining it.")
    return saved
