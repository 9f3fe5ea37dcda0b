"""The questions that `play` asks, each repeated until its answer will do."""

from collections.abc import Callable
from typing import Literal, TypeVar

from ttt_cli.cli.output.quoting import printable
from ttt_cli.cli.output.streams import ask, say
from ttt_cli.cli.output.text import CELL_FORMS
from ttt_cli.rules import BadCellError, Mark
from ttt_cli.rules.actions import DEFAULT_NAMES, Setup
from ttt_cli.rules.errors import BadNameError
from ttt_cli.rules.names import check_distinct, is_mark, parse_name, same_name
from ttt_cli.rules.notation import cell_at, parse_cell, parse_coordinate

_Answer = TypeVar("_Answer")


class Leave(Exception):  # noqa: N818 - leaving is not an error
    """The player typed q."""


def ask_setup(who: str | None) -> Setup:
    """Someone who has given their name in --as is offered it until a player has it."""
    own_name = who if who and not is_mark(who) and who not in DEFAULT_NAMES else None
    one = _ask_name(1, default=own_name)
    two = _ask_name(2, one, default=None if same_name(one, own_name or "") else own_name)
    mark = Mark(_ask_letter(f"{one}, do you take X or O?", "X", "O"))
    # Only now can a name turn out to be the other player's mark.
    one = _confirm_name(1, one, two, mark.opponent)
    two = _confirm_name(2, two, one, mark)
    x, o = (one, two) if mark is Mark.X else (two, one)
    return Setup(x, o, first=mark)


def ask_cell(player: str) -> int:
    return _ask_move(f"{player}, which cell?", parse_cell, CELL_FORMS)


def ask_row_and_column(player: str) -> int:
    return cell_at(_ask_coordinate(player, "row"), _ask_coordinate(player, "column"))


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


def _ask_coordinate(player: str, axis: Literal["row", "column"]) -> int:
    question = f"{player}, which {axis}?"
    return _ask_move(question, lambda answer: parse_coordinate(answer, axis), "Give 1, 2 or 3.")


def _ask_move(question: str, parse: Callable[[str], int], advice: str) -> int:
    def parse_or_leave(answer: str) -> int:
        if answer.lower() == "q":
            raise Leave
        return parse(answer)

    return _ask_until_valid(question, parse_or_leave, f"{advice}\nTo leave, type q.")


def _ask_letter(question: str, one: str, other: str) -> str:
    while (answer := ask(question).upper()) not in (one, other):
        say(f"Please answer {one} or {other}.")
    return answer


def _ask_until_valid(question: str, parse: Callable[[str], _Answer], advice: str) -> _Answer:
    while True:
        try:
            return parse(ask(question))
        except (BadCellError, BadNameError) as error:
            say(f"{error}\n{advice}")
