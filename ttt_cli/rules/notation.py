"""Cells as people type them."""

from typing import Literal

from ttt_cli.rules.errors import BadCellError
from ttt_cli.rules.match import ROWS
from ttt_cli.rules.names import loosely_folded

_FORMS = ("{cell}", "{r} {c}", "{r},{c}", "{r}, {c}", "r{r}c{c}", "r{r} c{c}")
_SPELLINGS = {
    form.format(cell=cell, r=row, c=column): cell
    for row, cells in enumerate(ROWS, 1)
    for column, cell in enumerate(cells, 1)
    for form in _FORMS
}


def parse_move(*words: str) -> int | Literal["best"]:
    """Read `best`, a cell's number, or its row and column, from one word or two."""
    text = " ".join(words)
    if plain_form(text) == "best":
        return "best"
    cell = _SPELLINGS.get(plain_form(text))
    # In `move "$row" "$column"` an empty row must not turn the column into a cell's number.
    if cell is None or not all(map(plain_form, words)):
        raise BadCellError(f"{text!r} is not a cell." if text.strip() else "No cell was given.")
    return cell


def parse_coordinate(text: str, axis: Literal["row", "column"]) -> int:
    """Read a row or a column on its own: `2`, or its label on the board, `r2` or `c2`."""
    number = plain_form(text).removeprefix(axis[0])
    if number not in ("1", "2", "3"):
        raise BadCellError(
            f"{text!r} is not a {axis}." if text.strip() else f"No {axis} was given."
        )
    return int(number)


def plain_form(text: str) -> str:
    """A typed word or cell in its plainest form."""
    return " ".join(loosely_folded(text).replace("\u3001", ",").split())
