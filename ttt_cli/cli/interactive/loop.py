"""The interactive game: a loop over the actions and the file that the other commands use."""

from contextlib import suppress
from functools import partial
from typing import Literal

from ttt_cli.cli.advice.other_games import point_at_other_games
from ttt_cli.cli.advice.suggestions import suggest_change
from ttt_cli.cli.computer_game.opening import open_computer_game
from ttt_cli.cli.interactive import questions
from ttt_cli.cli.interactive.prompt import at_terminal
from ttt_cli.cli.interactive.setting_up import set_up
from ttt_cli.cli.interactive.waiting import follow_rename, wait_for_turn
from ttt_cli.cli.output import text
from ttt_cli.cli.output.streams import say
from ttt_cli.cli.session import Session
from ttt_cli.cli.views.log import point_at_mistakes, recall_last_match
from ttt_cli.cli.views.lost_moves import LostMoveWarner
from ttt_cli.cli.views.settings import describe_settings
from ttt_cli.rules import CellTakenError, Mark, actions, hints, series
from ttt_cli.rules.actions import Change
from ttt_cli.rules.errors import NothingToUndoError
from ttt_cli.rules.game import Game, Level, Side
from ttt_cli.rules.snapshots import missed_ending
from ttt_cli.storage.codec import Saved
from ttt_cli.storage.errors import StorageError
from ttt_cli.system.terminal import discard_typeahead


class InteractiveGame:
    """One run of `play`. No lock is held while a question is open, so any answer may be stale."""

    def __init__(self, session: Session, coords: bool) -> None:
        self._session = session
        self._renderer = session.renderer
        self._warner = LostMoveWarner(session)
        self._ask_cell = questions.ask_row_and_column if coords else questions.ask_cell
        self._options = ["--coords"] if coords else []
        self._last_seen: Saved | None = None
        self._has_explained_undo = False

    def run(self, computer: Side, level: Level | None) -> None:
        session = self._session
        saved, resumed = self._open_game(computer, level)
        if saved:
            saved.game.require_person(session.who)
        try:
            say("Welcome to tic-tac-toe!")
            if not resumed and at_terminal() and (others := point_at_other_games(session)):
                say(others)
            if not saved:
                self._warner.check_copies(None)
                saved = set_up(session)
            say("On your turn, type ? for help or q to leave.")
            saved = self._play_match(saved, recall=True)
            while questions.ask_to_play_again():
                watched, saved = saved, self._rematch_or_join(saved)
                saved = self._play_match(saved, recall=bool(missed_ending(watched, saved)))
        except (questions.Leave, EOFError, KeyboardInterrupt) as departure:
            unfinished_line = "" if isinstance(departure, questions.Leave) else "\n"
            say(unfinished_line + self._how_to_come_back())
        else:
            say("Thanks for playing. Goodbye!")
            if at_terminal():
                say(self._how_to_come_back())

    def _open_game(self, computer: Side, level: Level | None) -> tuple[Saved | None, bool]:
        """Return the game, unless it has yet to be set up, and whether it was resumed."""
        session = self._session
        if not computer and not level:
            saved = session.file.load_if_any()
            return saved, bool(saved)
        setup = series.Setup(computer=computer, level=level)
        before, saved = open_computer_game(session, setup, at_terminal=at_terminal())
        if at_terminal() and before and series.is_yours(before, session.who):
            _announce_new_level(before, saved.game)
        return saved, before == saved.game or saved.game.in_mid_match

    def _how_to_come_back(self) -> str:
        if self._last_seen:
            with suppress(StorageError):
                follow_rename(self._session, self._last_seen, self._session.file.peek(patience=0.5))
        purpose = "Every move is saved. To resume" if self._last_seen else "To start again"
        return f"{purpose}: {suggest_change(self._session, 'play', *self._options, as_player=True)}"

    def _rematch_or_join(self, seen: Saved) -> Saved:
        def rematch(game: Game) -> Change:
            if not game.over:
                return Change(game)
            return series.start(game, series.Setup(), self._session.who, self._session.choose)

        follow_rename(self._session, seen, self._session.file.load())
        _, saved = self._session.file.update(rematch)
        self._warner.check_board(seen, saved)
        return saved

    def _play_match(self, saved: Saved, *, recall: bool) -> Saved:
        self._last_seen = saved
        last_match = recall_last_match(self._session, saved) if recall else ""
        self._show(saved, last_match, describe_settings(self._session, saved.game, *self._options))
        while turn := saved.game.turn:
            earlier, saved = saved, self._take_turn(saved, turn)
            self._last_seen = saved
            if ending := missed_ending(earlier, saved):
                say(f"\n{text.missed(ending.winner_name)}")
                break
            self._show(saved)
        lesson = point_at_mistakes(self._session, saved)
        say(f"\n{text.paragraphs(self._renderer.score(saved.game), lesson)}\n")
        return saved

    def _show(self, saved: Saved, *headlines: str) -> None:
        # Until the match is over, the question or the wait that follows says who is to move.
        position = self._renderer.position(saved.game, with_status=saved.game.over)
        say("\n" + text.paragraphs(*headlines, position), end="\n" if saved.game.turns else "\n\n")
        self._warner.check_copies(saved)

    def _take_turn(self, saved: Saved, turn: Mark) -> Saved:
        game = saved.game
        if self._session.who and game.require_person(self._session.who) is not turn:
            announce = partial(self._announce_wait, game)
            outcome = wait_for_turn(self._session, saved, self._warner, announce=announce)
            # Whatever was typed during the wait was aimed at the board before this one.
            discard_typeahead()
            return outcome.saved or saved
        # With --as against a person, the last move is the opponent's, who alone can undo it.
        can_undo = not self._session.who or game.computer is not None
        while True:
            answer = self._ask_cell(game.label(turn), can_undo)
            if answer == "hint":
                say(f"\n{self._renderer.hints(game, hints(game.match))}\n")
                continue
            try:
                return self._act(saved, answer)
            except (CellTakenError, NothingToUndoError) as refusal:
                say(str(refusal))

    def _announce_wait(self, game: Game, line: str) -> None:
        """Keys are not read during a wait, so also say, once, how to undo from the shell."""
        say(line)
        if game.match.moves and not self._has_explained_undo:
            self._has_explained_undo = True
            undo = suggest_change(self._session, "undo", as_player=True)
            say(f"To take back your move, press Ctrl-C and run: {undo}")

    def _act(self, seen: Saved, answer: int | Literal["best", "undo", "resign"]) -> Saved:
        def act(game: Game) -> Change:
            if game != seen.game:
                return Change(game)
            if answer == "undo":
                return actions.undo(game, self._session.who)
            if answer == "resign":
                return actions.resign(game, self._session.who)
            return actions.move(game, answer, self._session.who, self._session.choose)

        before, saved = self._session.file.update(act)
        if before != seen.game:
            say(f"The game has changed meanwhile, so {answer} was not played.")
            self._warner.check_board(seen, saved)
            follow_rename(self._session, seen, saved)
        elif answer == "undo":
            say(text.undone(before, saved.game))
        return saved


def _announce_new_level(before: Game, after: Game) -> None:
    """Say whose game it is, since someone who leaves out --as can change another player's."""
    if after.computer and after.level is not before.level:
        owner = after.label(after.computer.opponent)
        say(f"This is the game of {owner}. Its level was {before.level}, and is now {after.level}.")
