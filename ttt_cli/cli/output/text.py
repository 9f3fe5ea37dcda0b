"""Games as text. Colour adds emphasis only: nothing depends on it."""

from collections.abc import Iterable, Sequence
from typing import Any

import click

from ttt_cli.rules import Hint, Mark, Match
from ttt_cli.rules.game import Entry, Game, Turn
from ttt_cli.rules.match import ROWS

CELL_FORMS = "Give 1 to 9, or a row and a column from 1 to 3, as in: 2 3, 2,3 or r2c3."

# Two of the terminal's own colours: legible on light and on dark, and apart for colour-blind eyes.
_COLORS = {Mark.X: "red", Mark.O: "bright_blue"}
_BEST_MEANS = {"win": "the quickest win", "draw": "a draw", "loss": "the slowest loss"}


class Renderer:
    def __init__(self, color: bool) -> None:
        self._color = color

    def position(self, game: Game, *, with_status: bool = True) -> str:
        """The board, the latest turns, and who is next or who won."""
        turns = game.turns
        computer_answered = turns and turns[-1][0] is game.computer
        latest = self.turns(game, turns[-2:] if computer_answered else turns[-1:])
        status = self.status(game) if with_status else ""
        return paragraphs(self.board(game.match), f"{latest} {status}".strip())

    def board(self, match: Match) -> str:
        return _grid(self._cells(match), width=3)

    def turns(self, game: Game, turns: Iterable[Turn]) -> str:
        return " ".join(
            f"{self.player(game, mark)} {f'took {cell}' if cell else 'resigned'}."
            for mark, cell in turns
        )

    def status(self, game: Game) -> str:
        if turn := game.turn:
            return f"{self.player(game, turn)} to move."
        if winner := game.winner:
            return f"{self.player(game, winner)} wins!"
        return "It is a draw."

    def score(self, game: Game) -> str:
        labels = self._seat(game, Mark.X), self._seat(game, Mark.O), "Draws"
        width = len(str(max(game.score)))
        rows = zip(game.score, labels, strict=True)
        return "\n".join(["Score", *(f"{count:<{width}}  {label}" for count, label in rows)])

    def hints(self, game: Game, hints: Sequence[Hint]) -> str:
        cells = {cell: f"  {text}   " for cell, text in self._cells(game.match).items()}
        for hint in hints:
            cells[hint.cell] = f" {hint.cell} {hint.result}{'*' if hint.best else ''}".ljust(8)
        best = [hint for hint in hints if hint.best]
        return paragraphs(
            f"{self.status(game)} If both sides then play perfectly:",
            _grid(cells, width=8),
            f"* Best: {listed((hint.cell for hint in best), 'or')}, "
            f"for {_BEST_MEANS[best[0].result]}.",
        )

    def entry(self, entry: Entry, fate_of_score: str) -> str:
        """A line on how a past match ended, and one on what became of the score."""
        score = f"The score was {fate_of_score}; it was" if entry.score_replaced else "Score:"
        return f"{self._outcome(entry.game)}\n{score} {entry.game.score_in_words}.".lstrip()

    def player(self, game: Game, mark: Mark) -> str:
        return f"{game.player(mark).name} ({self._mark(mark)})"

    def _outcome(self, game: Game) -> str:
        if winner := game.winner:
            how = ", who resigned" if game.resigned else f" with {listed(game.match.line, 'and')}"
            return f"{self.player(game, winner)} beat {self.player(game, winner.opponent)}{how}."
        both = f"{self.player(game, Mark.X)} and {self.player(game, Mark.O)}"
        if game.over:
            return f"{both} drew."
        return f"{both} did not finish." if game.match.moves else ""

    def _seat(self, game: Game, mark: Mark) -> str:
        level = game.player(mark).level
        return self.player(game, mark) + (f" [{level}]" if level else "")

    def _cells(self, match: Match) -> dict[int, str]:
        texts = {}
        for cell, mark in enumerate(match.board, 1):
            if not mark:
                texts[cell] = f" {self._style(str(cell), dim=True)} "
            elif cell in match.line:
                texts[cell] = self._style(f"[{mark}]", fg=_COLORS[mark], bold=True, reverse=True)
            else:
                texts[cell] = f" {self._mark(mark)} "
        return texts

    def _mark(self, mark: Mark) -> str:
        return self._style(mark.value, fg=_COLORS[mark], bold=True)

    def _style(self, text: str, **style: Any) -> str:
        return click.style(text, **style) if self._color else text


def missed(winner_name: str | None) -> str:
    result = f"{winner_name} wins!" if winner_name else "It is a draw."
    return f"The match is over. {result} A rematch has begun."


def result(game: Game) -> str:
    """Where a match stands, in the few words that a row of a table has room for."""
    if mark := game.turn:
        return f"{game.player(mark).name} to move"
    return f"{game.player(game.winner).name} won" if game.winner else "Drawn"


def undone(before: Game, after: Game) -> str:
    cells = before.match.moves[len(after.match.moves) :]
    what = listed(cells, "and") if cells else "the resignation"
    return f"Took back {what}{', and the point' if before.over else ''}."


def cleared(before: Game, *, board: bool, score: bool) -> str:
    parts = ["the board"] if board or before.over else []
    if score:
        parts.append(f"the score, which was {before.score_in_words}")
    return f"Cleared {' and '.join(parts)}."


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def listed(items: Iterable[object], conjunction: str) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def _grid(texts: dict[int, str], width: int) -> str:
    heading = "    " + " ".join(f"c{column}".center(width - 1).ljust(width) for column in (1, 2, 3))
    rule = "\n   " + "+".join(["-" * width] * 3) + "\n"
    rows = ("|".join(texts[cell] for cell in cells).rstrip() for cells in ROWS)
    return f"{heading.rstrip()}\n" + rule.join(f"r{n} {row}" for n, row in enumerate(rows, 1))
