"""The interactive game: a loop over the actions and the file that the other commands use."""

from ttt_cli.cli import exitcodes
from ttt_cli.cli.interactive import questions
from ttt_cli.cli.output import text
from ttt_cli.cli.output.streams import discard_typeahead, say
from ttt_cli.cli.session import Session
from ttt_cli.cli.waiting import wait_for_turn
from ttt_cli.rules import CellTakenError, Mark, actions
from ttt_cli.rules.actions import Setup, start
from ttt_cli.rules.endings import missed_ending
from ttt_cli.rules.game import Game


class InteractiveGame:
    """One run of `play`. No lock is held while a question is open, so any answer may be stale."""

    def __init__(self, session: Session, coords: bool) -> None:
        self._session = session
        self._file = session.file
        self._who = session.who
        self._choose = session.choose
        self._ask_cell = questions.ask_row_and_column if coords else questions.ask_cell
        self._resume = session.suggest("play", *(["--coords"] if coords else []), as_player=True)

    def run(self) -> int:
        game = self._file.load_if_any()
        if game:
            game.require_person(self._who)
        try:
            say("Welcome to tic-tac-toe! Every move is saved; to leave, type q as your move.")
            self._play_match(game or self._set_up())
            while questions.ask_to_play_again():
                self._play_match(self._file.update(self._rematch_or_join)[1])
        except (questions.Leave, EOFError, KeyboardInterrupt) as departure:
            unfinished_line = "" if isinstance(departure, questions.Leave) else "\n"
            say(f"{unfinished_line}Every move is saved. To resume: {self._resume}")
            if isinstance(departure, KeyboardInterrupt):
                return exitcodes.INTERRUPTED
        else:
            say("Thanks for playing. Goodbye!")
        return exitcodes.DONE

    def _set_up(self) -> Game:
        setup = questions.ask_setup(self._who)
        fresh = start(None, setup, self._who, self._choose)

        def start_or_join(begun: Game | None) -> Game:
            game = begun or fresh
            game.require_person(self._who)
            return game

        game = self._file.start(start_or_join)
        if game is not fresh:
            say("A match was begun meanwhile, so you are joining it.")
        return game

    def _rematch_or_join(self, game: Game) -> Game:
        return start(game, Setup(), self._who, self._choose) if game.match.over else game

    def _play_match(self, game: Game) -> None:
        say(f"\n{self._session.renderer.position(game)}")
        while turn := game.match.turn:
            earlier, game = game, self._take_turn(game, turn)
            if ending := missed_ending(earlier, game):
                say(f"\n{text.missed(ending.winner_name)}")
                break
            say(f"\n{self._session.renderer.position(game)}")
        say(f"\n{self._session.renderer.score(game)}\n")

    def _take_turn(self, game: Game, turn: Mark) -> Game:
        if self._who and game.require_person(self._who) is not turn:
            outcome = wait_for_turn(self._file, game, self._who, announce=say)
            # Whatever was typed during the wait was aimed at the board before this one.
            discard_typeahead()
            return outcome.game or game
        while True:
            try:
                return self._move(game, self._ask_cell(self._session.renderer.player(game, turn)))
            except CellTakenError as error:
                say(str(error))

    def _move(self, seen: Game, cell: int) -> Game:
        before, after = self._file.update(
            lambda game: actions.move(game, cell, self._who, self._choose) if game == seen else game
        )
        if before != seen:
            say(f"The game has changed meanwhile, so {cell} was not played.")
        return after
