"""The questions that `play` asks, each repeated until its answer will do."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from ttt_cli.cli.interactive.prompt import ask, at_terminal
from ttt_cli.cli.output.quoting import printable
from ttt_cli.cli.output.streams import say
from ttt_cli.cli.output.text import CELL_FORMS, listed
from ttt_cli.rules import BadCellError, Mark
from ttt_cli.rules.errors import BadNameError
from ttt_cli.rules.game import Level, Player
from ttt_cli.rules.names import check_distinct, parse_name, same_name
from ttt_cli.rules.notation import parse_coordinate, parse_move, plain_form
from ttt_cli.rules.series import COMPUTERS_NAME, DEFAULT_NAMES, Setup, own_name

# What may be typed in place of a cell, apart from asking for help and leaving.
Keyword = Literal["hint", "best", "undo", "resign"]

_KEYWORDS: dict[Keyword, str] = {
    "hint": "see what each free cell leads to",
    "best": "let ttt pick one of the best cells for you",
    "undo": "take back the last move",
    "resign": "give up this match",
}


class Leave(Exception):  # noqa: N818 - leaving is not an error
    """The player typed q."""


def ask_setup(who: str | None) -> Setup:
    """Someone who has given their name in --as is offered it until a player has it."""
    offered = own_name(who)
    one = _ask_player(1, default=offered)
    if offered and same_name(one.name, offered):
        offered = None
    two = _ask_player(2, one.name, default=offered)
    mark = Mark(_ask_word(f"{one.name}, do you take X or O?", ["X", "O"]))
    # Only now can a name turn out to be the other player's mark.
    one = _confirm_player(1, one, two.name, mark.opponent)
    two = _confirm_player(2, two, one.name, mark)
    x, o = (one, two) if mark is Mark.X else (two, one)
    return Setup(x.name, o.name, mark, mark.opponent if two.level else None, two.level)


def ask_cell(player: str, can_undo: bool) -> int | Keyword:
    return _ask_move(f"{player}, which cell?", parse_move, CELL_FORMS, can_undo)


def ask_row_and_column(player: str, can_undo: bool) -> int | Keyword:
    if isinstance(row := _ask_coordinate(player, "row", can_undo), str):
        return row
    if isinstance(column := _ask_coordinate(player, "column", can_undo), str):
        return column
    return parse_move(f"{row} {column}")


def ask_to_play_again() -> bool:
    return _ask_word("Play again? (Y/N)", ["Y", "N"], can_leave=False) == "Y"


def _ask_player(
    number: int,
    other_name: str | None = None,
    other_mark: Mark | None = None,
    default: str | None = None,
) -> Player:
    default = default or DEFAULT_NAMES[number - 1]
    # From a pipe, q and computer are names like any other: scripts rely on that.
    offers_computer = number == 2 and at_terminal()
    question = f"Name of player {number}{', or computer' if offers_computer else ''}"
    while True:
        answer = ask(f"{question} [{printable(default)}]:", free_text=True)
        if at_terminal():
            _leave_if_asked(answer)
        is_computer = offers_computer and plain_form(answer) == "computer"
        try:
            name = COMPUTERS_NAME if is_computer else parse_name(answer or default)
            check_distinct(name, other_name, other_mark)
            return Player(name, _ask_level() if is_computer else None)
        except BadNameError as error:
            say(f"{error} Give another name.")


def _confirm_player(number: int, player: Player, other_name: str, other_mark: Mark) -> Player:
    try:
        check_distinct(player.name, other_name, other_mark)
    except BadNameError as error:
        say(f"{error} Give another name.")
        return _ask_player(number, other_name, other_mark)
    return player


def _ask_level() -> Level:
    question = f"Which level: {listed(Level, 'or')}? [{Level.MEDIUM}]"
    return Level(_ask_word(question, list(Level), default=Level.MEDIUM))


def _ask_coordinate(player: str, axis: Literal["row", "column"], can_undo: bool) -> int | Keyword:
    parse = partial(parse_coordinate, axis=axis)
    return _ask_move(f"{player}, which {axis}?", parse, "Give 1, 2 or 3.", can_undo)


def _ask_move(
    question: str, parse: Callable[[str], int | Keyword], advice: str, can_undo: bool
) -> int | Keyword:
    while True:
        answer = ask(question)
        _leave_if_asked(answer)
        if (typed := plain_form(answer)) in ("?", "help"):
            say(f"Three in a line wins.\n{advice}\nOr type:")
            for word, meaning in (*_KEYWORDS.items(), ("q", "leave; the game is saved")):
                if word != "undo" or can_undo:
                    say(f"  {word:<6}  {meaning}")
            continue
        try:
            return next((word for word in _KEYWORDS if word == typed), None) or parse(answer)
        except BadCellError as error:
            say(f"{error}\n{advice}\nType ? for help, or q to leave.")


def _ask_word(question: str, words: list[str], default: str = "", can_leave: bool = True) -> str:
    by_plain_form = {plain_form(word): word for word in words}
    while (answer := plain_form(ask(question) or default)) not in by_plain_form:
        if can_leave and at_terminal():
            _leave_if_asked(answer)
        say(f"Please answer {listed(words, 'or')}. Ctrl-C leaves.")
    return by_plain_form[answer]


def _leave_if_asked(answer: str) -> None:
    if plain_form(answer) in ("q", "quit"):
        raise Leave
