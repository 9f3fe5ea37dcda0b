"""The interactive game: a loop over the actions and the file that the other commands use."""

from typing import Literal

from ttt_cli.cli import exitcodes
from ttt_cli.cli.advice.losses import LossWarner
from ttt_cli.cli.history import last_match_line
from ttt_cli.cli.interactive import questions
from ttt_cli.cli.interactive.prompt import discard_typeahead
from ttt_cli.cli.output import text
from ttt_cli.cli.output.streams import say
from ttt_cli.cli.session import Session
from ttt_cli.cli.waiting import wait_for_turn
from ttt_cli.rules import CellTakenError, Mark, actions, hints
from ttt_cli.rules.actions import Setup
from ttt_cli.rules.comparison import missed_ending
from ttt_cli.rules.errors import NothingToUndoError
from ttt_cli.rules.game import Change, Game
from ttt_cli.storage.codec import Saved


class InteractiveGame:
    """One run of `play`. No lock is held while a question is open, so any answer may be stale."""

    def __init__(self, session: Session, coords: bool) -> None:
        self._session = session
        self._file = session.file
        self._who = session.who
        self._choose = session.choose
        self._renderer = session.renderer
        self._warner = LossWarner(session)
        self._ask_cell = questions.ask_row_and_column if coords else questions.ask_cell
        self._resume = session.suggest("play", *(["--coords"] if coords else []), as_player=True)

    def run(self, setup: Setup) -> int:
        wants_computer = setup.computer or setup.level
        saved = self._face_computer(setup) if wants_computer else self._file.load_if_any()
        if saved:
            saved.game.require_person(self._who)
        try:
            say("Welcome to tic-tac-toe! Every move is saved. As your move, ? helps and q leaves.")
            saved = self._play_match(saved or self._set_up())
            while questions.ask_to_play_again():
                saved = self._play_match(self._rematch_or_join(saved))
        except (questions.Leave, EOFError, KeyboardInterrupt) as departure:
            unfinished_line = "" if isinstance(departure, questions.Leave) else "\n"
            say(f"{unfinished_line}Every move is saved. To resume: {self._resume}")
            if isinstance(departure, KeyboardInterrupt):
                return exitcodes.INTERRUPTED
        else:
            say("Thanks for playing. Goodbye!")
        return exitcodes.DONE

    def _face_computer(self, setup: Setup) -> Saved:
        def resume_or_start(game: Game | None) -> Change:
            if game and (seat := game.computer):
                level = game.player(seat).level
                if setup.computer in (None, seat) and setup.level in (None, level):
                    return Change(game)
            change = actions.start(game, setup, self._who, self._choose)
            change.game.require_person(self._who)
            return change

        return self._file.start(resume_or_start)

    def _set_up(self) -> Saved:
        self._warner.check_copies(None)
        setup = questions.ask_setup(self._who)
        fresh = actions.start(None, setup, self._who, self._choose).game

        def start_or_join(begun: Game | None) -> Change:
            game = begun or fresh
            game.require_person(self._who)
            return Change(game)

        saved = self._file.start(start_or_join)
        if saved.game is not fresh:
            say("A match was begun meanwhile, so you are joining it.")
        return saved

    def _rematch_or_join(self, seen: Saved) -> Saved:
        def rematch(game: Game) -> Change:
            if not game.over:
                return Change(game)
            return actions.start(game, Setup(), self._who, self._choose)

        _, saved = self._file.update(rematch)
        self._warner.check_board(seen, saved)
        return saved

    def _play_match(self, saved: Saved) -> Saved:
        self._show(
            saved, last_match_line(self._session, saved), self._renderer.settings(saved.game)
        )
        while turn := saved.game.turn:
            earlier, saved = saved.game, self._take_turn(saved, turn)
            if ending := missed_ending(earlier, saved.game):
                say(f"\n{text.missed(ending.winner_name)}")
                break
            self._show(saved)
        say(f"\n{self._renderer.score(saved.game)}\n")
        return saved

    def _show(self, saved: Saved, *headlines: str) -> None:
        say("\n" + text.paragraphs(*headlines, self._renderer.position(saved.game)))
        self._warner.check_copies(saved)

    def _take_turn(self, saved: Saved, turn: Mark) -> Saved:
        game = saved.game
        if self._who and game.require_person(self._who) is not turn:
            outcome = wait_for_turn(self._session, saved, self._warner, announce=say)
            # Whatever was typed during the wait was aimed at the board before this one.
            discard_typeahead()
            return outcome.saved or saved
        while True:
            # In plain text, since line editing would count colour's escapes as columns.
            answer = self._ask_cell(game.label(turn))
            if answer == "hint":
                say(f"\n{self._renderer.hints(game, hints(game.match))}\n")
                continue
            try:
                return self._act(saved, answer)
            except (CellTakenError, NothingToUndoError) as refusal:
                say(str(refusal))

    def _act(self, seen: Saved, answer: int | Literal["best", "undo", "resign"]) -> Saved:
        def act(game: Game) -> Change:
            if game != seen.game:
                return Change(game)
            if answer == "undo":
                return actions.undo(game, self._who)
            if answer == "resign":
                return actions.resign(game, self._who)
            return actions.move(game, answer, self._who, self._choose)

        before, saved = self._file.update(act)
        if before != seen.game:
            say(f"The game has changed meanwhile, so {answer} was not played.")
            self._warner.check_board(seen, saved)
        elif answer == "undo":
            say(text.undone(before, saved.game))
        return saved
