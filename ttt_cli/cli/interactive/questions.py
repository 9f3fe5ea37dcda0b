"""The questions that `play` asks, each repeated until its answer will do."""

from collections.abc import Callable
from typing import Literal, TypeVar

from ttt_cli.cli.advice.seating import own_name
from ttt_cli.cli.interactive.prompt import ask
from ttt_cli.cli.output.quoting import printable
from ttt_cli.cli.output.streams import say
from ttt_cli.cli.output.text import CELL_FORMS
from ttt_cli.rules import BadCellError, Mark
from ttt_cli.rules.actions import DEFAULT_NAMES, Setup
from ttt_cli.rules.errors import BadNameError
from ttt_cli.rules.names import check_distinct, parse_name, same_name
from ttt_cli.rules.notation import cell_at, parse_cell, parse_coordinate, plain_form

# What may be typed in place of a cell, apart from asking for help and leaving.
Word = Literal["hint", "best", "undo", "resign"]

_WORDS: dict[Word, str] = {
    "hint": "see what each free cell leads to",
    "best": "let ttt pick one of the best cells for you",
    "undo": "take back the last move",
    "resign": "give up this match",
}
_Answer = TypeVar("_Answer")


class Leave(Exception):  # noqa: N818 - leaving is not an error
    """The player typed q."""


def ask_setup(who: str | None) -> Setup:
    """Someone who has given their name in --as is offered it until a player has it."""
    offered = own_name(who)
    one = _ask_name(1, default=offered)
    two = _ask_name(2, one, default=None if same_name(one, offered or "") else offered)
    mark = Mark(_ask_letter(f"{one}, do you take X or O?", "X", "O"))
    # Only now can a name turn out to be the other player's mark.
    one = _confirm_name(1, one, two, mark.opponent)
    two = _confirm_name(2, two, one, mark)
    x, o = (one, two) if mark is Mark.X else (two, one)
    return Setup(x, o, first=mark)


def ask_cell(player: str) -> int | Word:
    return _ask_move(f"{player}, which cell?", parse_cell, CELL_FORMS)


def ask_row_and_column(player: str) -> int | Word:
    if isinstance(row := _ask_coordinate(player, "row"), str):
        return row
    column = _ask_coordinate(player, "column")
    return column if isinstance(column, str) else cell_at(row, column)


def ask_to_play_again() -> bool:
    return _ask_letter("Play again? (Y/N)", "Y", "N") == "Y"


def _ask_name(
    number: int,
    other_name: str | None = None,
    other_mark: Mark | None = None,
    default: str | None = None,
) -> str:
    default = default or DEFAULT_NAMES[number - 1]

    def parse(answer: str) -> str:
        name = parse_name(answer or default)
        check_distinct(name, other_name, other_mark)
        return name

    return _ask_until_valid(
        f"Name of player {number} [{printable(default)}]:", parse, "Give another name."
    )


def _confirm_name(number: int, name: str, other_name: str, other_mark: Mark) -> str:
    try:
        check_distinct(name, other_name, other_mark)
    except BadNameError as error:
        say(f"{error} Give another name.")
        return _ask_name(number, other_name, other_mark)
    return name


def _ask_coordinate(player: str, axis: Literal["row", "column"]) -> int | Word:
    question = f"{player}, which {axis}?"
    return _ask_move(question, lambda answer: parse_coordinate(answer, axis), "Give 1, 2 or 3.")


def _ask_move(question: str, parse: Callable[[str], int], advice: str) -> int | Word:
    def parse_or_obey(answer: str) -> int | Word | None:
        typed = plain_form(answer)
        if typed in ("q", "quit"):
            raise Leave
        if typed in ("?", "help"):
            return None
        return next((word for word in _WORDS if word == typed), None) or parse(answer)

    reminder = f"{advice}\nType ? for help, or q to leave."
    while not (answer := _ask_until_valid(question, parse_or_obey, reminder)):
        say(f"Three in a line wins.\n{advice}\nOr type:")
        for word, meaning in (*_WORDS.items(), ("q", "leave; the game is saved")):
            say(f"  {word:<6}  {meaning}")
    return answer


def _ask_letter(question: str, one: str, other: str) -> str:
    while (answer := plain_form(ask(question)).upper()) not in (one, other):
        say(f"Please answer {one} or {other}. Ctrl-C leaves.")
    return answer


def _ask_until_valid(question: str, parse: Callable[[str], _Answer], advice: str) -> _Answer:
    while True:
        try:
            return parse(ask(question))
        except (BadCellError, BadNameError) as error:
            say(f"{error}\n{advice}")
