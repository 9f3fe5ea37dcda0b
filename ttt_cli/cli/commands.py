"""The commands. Each one parses, applies one action and prints; its docstring is its help.

Starting up is most of a command's time, so code that only one command needs is imported by it.
"""

import click

from ttt_cli.cli.errors import UsageError
from ttt_cli.cli.options import Group, OptionalChoice, offer_completions
from ttt_cli.cli.output import streams, text
from ttt_cli.cli.session import Session
from ttt_cli.cli.views.results import game_document, print_game, print_result
from ttt_cli.rules import Mark, actions, hints
from ttt_cli.rules.game import Game, Level, Score, Side
from ttt_cli.rules.notation import parse_move
from ttt_cli.storage.codec import Saved

_MARK = click.Choice(Mark, case_sensitive=False)
_computer_option = click.option(
    "--computer",
    type=OptionalChoice(Mark, case_sensitive=False),
    is_flag=False,
    flag_value=True,
    help="The mark that the computer plays (o, unless a rematch).",
)
_level_option = click.option(
    "--level",
    type=click.Choice(Level, case_sensitive=False),
    help="How well it plays (perfect, unless a rematch).",
)


@click.group(
    cls=Group,
    examples="Play the computer:     ttt play --computer --level easy --game computer\n"
    "Two at one prompt:     ttt play --game friends\n"
    "One move per command:  ttt new --x Luis --o Oscar && ttt move 5",
    epilog="The same --game goes with score, log and the rest, and --as gives your name, so that "
    "play asks only on your turns.",
)
def ttt() -> None:
    """Tic-tac-toe for the shell, one move per command.

    The game is saved after every move. Each command has its own -h.
    """


@ttt.command(examples="ttt new --x Luis --o Oscar\nttt new\nttt new --computer --level easy")
@click.option("--x", metavar="NAME", help="Who plays X.")
@click.option("--o", metavar="NAME", help="Who plays O.")
@click.option("--first", type=_MARK, help="The mark that opens (x, unless a rematch).")
@_computer_option
@_level_option
@click.option(
    "--alternate/--no-alternate", default=None, help="Let the other mark open each rematch."
)
@click.option("--force", is_flag=True, help="Discard an unfinished match or another pair's score.")
def new(
    session: Session,
    x: str | None,
    o: str | None,
    first: Mark | None,
    computer: Side,
    level: Level | None,
    alternate: bool | None,
    force: bool,
) -> None:
    """Start a match.

    Usually it is a rematch: the players and settings stay, and an option changes only what it
    names. After a change of sides, X opens.

    It is not a rematch if you give --x or --o, or --computer in a game for two, or both --computer
    and a new name in --as. Then each option that you leave out takes its default.

    The score follows the names, into either seat. Another pair starts at zero.

    The computer answers within your own command. At easy it plays at random, at medium it takes
    and blocks immediate wins, and at perfect it never loses.
    """
    from ttt_cli.cli.advice import seating, suggestions
    from ttt_cli.cli.views.settings import describe_settings
    from ttt_cli.rules import series

    setup = series.Setup(x, o, first, computer, level, alternate, force)
    before, saved = session.file.start(
        lambda game: series.start(game, setup, session.who, session.choose)
    )
    print_game(
        session,
        saved.game,
        above=lambda: describe_settings(session, saved.game),
        below=lambda: text.paragraphs(
            seating.advise_on_seat(session, saved.game),
            seating.advise_on_computers_name(session, setup, saved.game),
            _how_to_restore_score(session, before, saved.game),
            suggestions.advise_on_staying(session, saved.game),
        ),
    )


# Unknown options pass through, so that `move -1` is told what a cell looks like.
@ttt.command(
    examples="ttt move 5\nttt move 2 3 --as Oscar\nttt move best",
    context_settings={"ignore_unknown_options": True},
)
@click.argument("cell", nargs=-1, metavar="CELL | ROW COL | best", shell_complete=offer_completions)
def move(session: Session, cell: tuple[str, ...]) -> None:
    """Mark a cell for the player to move.

    Cells are 1 to 9, row by row from the top left, or a row and then a column from 1 to 3: 2 3,
    2,3 or r2c3. The word best plays one of the best moves, picked at random.

    With --as, the move is refused unless it is your turn.
    """
    if stray := [word for word in cell if word.startswith("-") and word.strip("-0123456789.,")]:
        raise click.NoSuchOption(stray[0].partition("=")[0], ctx=click.get_current_context())
    target = parse_move(*cell)
    _, saved = session.file.update(
        lambda game: actions.move(game, target, session.who, session.choose)
    )
    print_game(session, saved.game)


@ttt.command(examples="ttt show\nttt show --game lunch --json")
def show(session: Session) -> None:
    """Print the board.

    Until both have moved, it also says how the last match ended.
    """
    from ttt_cli.cli.advice.suggestions import advise_on_staying

    saved = _load_to_look(session)
    _show(session, saved, tip=advise_on_staying(session, saved.game))


@ttt.command(examples="ttt score")
def score(session: Session) -> None:
    """Print X's wins, O's wins and the draws."""
    game = _load_to_look(session).game
    print_result(
        session, lambda: session.renderer.score(game), lambda: game_document(session, game)
    )


@ttt.command(examples="ttt reset\nttt reset --board")
@click.option("--board", is_flag=True, help="Only the board. A finished match keeps its point.")
@click.option("--score", is_flag=True, help="Only the score. A finished match is cleared with it.")
def reset(session: Session, board: bool, score: bool) -> None:
    """Clear the board and the score.

    It keeps the players and the log. It never asks, but prints the command that puts the score
    back. To be rid of a game, remove its file.
    """
    from ttt_cli.rules import series

    if board and score:
        raise UsageError("--board and --score each keep the other. To clear both, give neither.")
    parts = {"board": not score, "score": not board}
    before, saved = session.file.update(
        lambda game: series.reset(game, session.who, session.choose, **parts)
    )
    print_game(
        session,
        saved.game,
        above=lambda: text.cleared(before, **parts),
        below=lambda: _how_to_restore_score(session, before, saved.game),
    )


@ttt.command("set", examples="ttt set --o Emma\nttt set --score 3 2 0")
@click.option("--x", metavar="NAME", help="The right name for X.")
@click.option("--o", metavar="NAME", help="The right name for O.")
@click.option("--score", type=int, nargs=3, metavar="X_WINS O_WINS DRAWS", help="The right score.")
def set_(session: Session, x: str | None, o: str | None, score: Score | None) -> None:
    """Correct a name or the score.

    The match goes on, and a seat keeps its wins and its level. To swap seats, use new.

    The score counts a finished match that is still on the board. The score that it replaces goes
    into the log, so that it can be put back.
    """
    from ttt_cli.rules import series

    if x is None and o is None and score is None:
        raise UsageError("There is nothing to correct. Give --x, --o or --score.")
    _, saved = session.file.update(lambda game: series.correct(game, x, o, score, session.who))
    _show(session, saved, headline=f"Now: {saved.game.score_in_words}.")


@ttt.command(examples="ttt undo\nttt undo --as Luis")
def undo(session: Session) -> None:
    """Take back the last move.

    The computer's answer is taken back with it, and so is the point if the match had ended. With
    --as, only your own move is taken back.
    """
    before, saved = session.file.update(lambda game: actions.undo(game, session.who))
    print_game(session, saved.game, lambda: text.undone(before, saved.game))


@ttt.command(examples="ttt resign --as Oscar")
def resign(session: Session) -> None:
    """Give up the match, in place of a move.

    The opponent wins and scores, even before the first move. Undo takes it back.
    """
    _, saved = session.file.update(lambda game: actions.resign(game, session.who))
    print_game(session, saved.game)


@ttt.command(examples="ttt log\nttt log 1")
@click.argument("number", type=int, required=False, metavar="[N]")
def log(session: Session, number: int | None) -> None:
    """List the recent matches, or show one.

    The newest is number 1. Each line says when it last changed, in your local time, who won, and
    the score after it. With N, it prints that entry's board and moves, and points out each mistake.
    """
    from ttt_cli.cli.views.log import show_log

    show_log(session, _load_to_look(session), number)


@ttt.command(examples="ttt wait --as Oscar && ttt move 1\nttt wait --as Oscar --next --timeout 60")
@click.option("--next", is_flag=True, help="Wait on through a finished match or a missing game.")
@click.option("--timeout", default=float("inf"), metavar="SECONDS", help="Give up; 0 only looks.")
def wait(session: Session, next: bool, timeout: float) -> int:
    """Wait until it is your turn.

    It needs --as or TTT_PLAYER. It prints the board, and exits 0 on your turn, 5 when the match is
    over and 6 at the time-out.
    """
    from ttt_cli.cli.interactive.waiting import wait_and_show

    if not session.who:
        raise UsageError("Whose turn? Give your name or mark in --as, or set TTT_PLAYER.")
    if not timeout >= 0:
        raise UsageError(f"--timeout cannot be {timeout:g}. Give a number of seconds, 0 or more.")
    return wait_and_show(session, into_next_match=next, timeout=timeout)


@ttt.command(
    "list",
    examples="ttt list\nttt list --as Luis",
    without=("--file", "--game"),
    instead="To list another directory, set TTT_DIR.",
)
def list_(session: Session) -> None:
    """List the games and whose turn it is.

    It looks in the games directory, which TTT_DIR chooses. With --as, it flags the games that are
    waiting for you.
    """
    from ttt_cli.cli.views.listing import list_games

    list_games(session)


@ttt.command(examples="ttt hint")
def hint(session: Session) -> None:
    """Show what each free cell leads to.

    The results assume perfect play by both sides. The best moves are the quickest wins, else the
    draws, else the slowest losses.
    """
    from ttt_cli.cli.output import documents

    game = _load_to_look(session).game
    game.require_turn()
    found = hints(game.match)
    print_result(
        session,
        lambda: session.renderer.hints(game, found),
        lambda: game_document(session, game) | documents.hints(found),
    )


@ttt.command(
    examples="ttt play\nttt play --computer --level easy\nttt play --game lunch --as Oscar",
    without=("--json",),
)
@_computer_option
@_level_option
@click.option("--coords", is_flag=True, help="Ask for the row and then the column.")
def play(session: Session, computer: Side, level: Level | None, coords: bool) -> None:
    """Play at a prompt.

    It resumes the saved game or sets one up, and saves every move. With --as it asks only on your
    turns, so two terminals make a live game.

    With --computer or --level it plays the computer. In a game where you already do, only what you
    name changes. At a terminal, with no game chosen, it opens the default game or a separate one,
    such as ana-computer for --as Ana, and discards no move or score. Nothing remembers a separate
    game: give its --game to the other commands, and to a plain play.

    In place of a cell, type hint, best, undo, resign, help or ?, or q or quit to leave. To undo
    in a live game, press Ctrl-C while you wait, and run ttt undo with your --as.
    """
    from ttt_cli.cli.interactive.loop import InteractiveGame

    InteractiveGame(session, coords).run(computer, level)


@ttt.command(
    examples='eval "$(ttt completion bash)"\nttt completion fish | source',
    without=("--file", "--game", "--as", "--json", "--color"),
)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(session: Session, shell: str) -> None:
    """Print the TAB completion script for a shell."""
    from ttt_cli.cli.completion.protocol import script

    streams.say(script(shell), end="")


@ttt.command("help", examples="ttt help\nttt help move")
@click.argument("command", required=False, shell_complete=offer_completions)
def help_(session: Session, command: str | None) -> None:
    """Print what -h prints, for ttt or for a command."""
    context = click.get_current_context().find_root()
    if command:
        name, found, _ = ttt.resolve_command(context, [command, "-h"])
        assert found  # An unknown command has raised.
        context = click.Context(found, context, name)
    streams.say(context.get_help())


def _load_to_look(session: Session) -> Saved:
    """Anyone may look, so someone who is not in the game is warned rather than refused."""
    saved = session.file.load()
    if session.outsider(saved.game):
        from ttt_cli.cli.advice.other_games import warn_outsider

        warn_outsider(session, saved.game)
    return saved


def _show(session: Session, saved: Saved, *, headline: str = "", tip: str = "") -> None:
    from ttt_cli.cli.views.log import recall_last_match
    from ttt_cli.cli.views.lost_moves import LostMoveWarner

    print_game(
        session,
        saved.game,
        above=lambda: text.paragraphs(headline, recall_last_match(session, saved)),
        below=lambda: tip,
    )
    LostMoveWarner(session).check_copies(saved)


def _how_to_restore_score(session: Session, before: Game | None, after: Game) -> str:
    """How to put back the score, if the command has cleared one."""
    from ttt_cli.cli.advice.suggestions import put_score_back

    if before and any(before.score) and not any(after.score):
        return put_score_back(session, before, after)
    return ""
