"""Games as text. Colour adds emphasis only: nothing depends on it."""

from collections.abc import Iterable, Sequence

import click

from ttt_cli.rules import Hint, Mark, Match
from ttt_cli.rules.game import Game
from ttt_cli.rules.match import ROWS

CELL_FORMS = "Give 1 to 9, or a row and a column from 1 to 3, as in: 2 3, 2,3 or r2c3."

# A mid orange and a mid blue: legible on light and on dark, and apart for colour-blind eyes.
_COLORS = {Mark.X: 166, Mark.O: 32}
_BEST_MEANS = {"win": "the quickest win", "draw": "a draw", "loss": "the slowest loss"}


class Renderer:
    def __init__(self, color: bool, rematch_command: str) -> None:
        self._color = color
        self._rematch_command = rematch_command

    def game(self, game: Game) -> str:
        text = self.position(game)
        if game.match.over:
            text += f"\n\n{self.score(game)}\n\nRematch: {self._rematch_command}"
        return text

    def position(self, game: Game) -> str:
        """The board, the latest moves, and who is next or who won."""
        match = game.match
        board = _grid(self._cells(match), width=3)
        sentences = [
            f"{self.player(game, mark)} took {cell}."
            for cell in _latest_moves(game)
            if (mark := match.board[cell - 1])
        ]
        return f"{board}\n\n{' '.join([*sentences, self.status(game)])}"

    def status(self, game: Game) -> str:
        if turn := game.match.turn:
            return f"{self.player(game, turn)} to move."
        if winner := game.match.winner:
            return f"{self.player(game, winner)} wins!"
        return "It is a draw."

    def score(self, game: Game) -> str:
        rows = [(game.wins(mark), self._seat(game, mark)) for mark in Mark]
        rows.append((game.draws, "Draws"))
        width = max(len(str(count)) for count, _ in rows)
        return "\n".join(["Score", *(f"{count:<{width}}  {label}" for count, label in rows)])

    def hints(self, game: Game, hints: Sequence[Hint]) -> str:
        cells = {cell: f"  {text}   " for cell, text in self._cells(game.match).items()}
        for hint in hints:
            cells[hint.cell] = f" {hint.cell} {hint.result}{'*' if hint.best else ''}".ljust(8)
        best = [hint for hint in hints if hint.best]
        return (
            f"{self.status(game)} If both sides then play perfectly:\n\n"
            f"{_grid(cells, width=8)}\n\n"
            f"* Best: {_listed((hint.cell for hint in best), 'or')}, "
            f"for {_BEST_MEANS[best[0].result]}."
        )

    def summary(self, game: Game, who: str | None) -> str:
        """The game on one line."""
        x, o = (f"{self._seat(game, mark)} {game.wins(mark)}" for mark in Mark)
        is_waiting = game.match.turn and game.find(who) is game.match.turn
        flag = "  <- your turn" if is_waiting else ""
        return f"{x}, {o}, draws {game.draws}. {self.status(game)}{flag}"

    def player(self, game: Game, mark: Mark) -> str:
        return f"{game.player(mark).name} ({self._mark(mark)})"

    def _seat(self, game: Game, mark: Mark) -> str:
        level = game.player(mark).level
        return self.player(game, mark) + (f" [{level}]" if level else "")

    def _cells(self, match: Match) -> dict[int, str]:
        marks = enumerate(match.board, 1)
        texts = {cell: self._mark(mark) if mark else str(cell) for cell, mark in marks}
        line = match.line
        return {cell: f"[{text}]" if cell in line else f" {text} " for cell, text in texts.items()}

    def _mark(self, mark: Mark) -> str:
        return click.style(mark.value, fg=_COLORS[mark], bold=True) if self._color else mark.value


def missed(winner_name: str | None) -> str:
    result = f"{winner_name} wins!" if winner_name else "It is a draw."
    return f"The match is over. {result} A rematch has begun."


def undone(before: Game, after: Game) -> str:
    cells = _listed(before.match.moves[len(after.match.moves) :], "and")
    return f"Took back {cells}{', and the point' if before.match.over else ''}."


def cleared(before: Game, *, board: bool, score: bool) -> str:
    parts = ["the board"] if board or before.match.over else []
    if score:
        parts.append(f"the score, which was {before.score_in_words}")
    return f"Cleared {' and '.join(parts)}."


def _grid(texts: dict[int, str], width: int) -> str:
    heading = "    " + " ".join(f"c{column}".center(width - 1).ljust(width) for column in (1, 2, 3))
    rule = "\n   " + "+".join(["-" * width] * 3) + "\n"
    rows = ("|".join(texts[cell] for cell in cells).rstrip() for cells in ROWS)
    return f"{heading.rstrip()}\n" + rule.join(f"r{n} {row}" for n, row in enumerate(rows, 1))


def _latest_moves(game: Game) -> tuple[int, ...]:
    """The last move or, when that was the computer's answer, the last two."""
    moves = game.match.moves
    answered = moves and game.match.board[moves[-1] - 1] is game.computer
    return moves[-2:] if answered else moves[-1:]


def _listed(cells: Iterable[int], conjunction: str) -> str:
    *others, last = map(str, cells)
    return f"{', '.join(others)} {conjunction} {last}" if others else last
