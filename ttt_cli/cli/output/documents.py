"""What `--json` prints. Keys may be added, but never changed or removed."""

from collections.abc import Sequence

from ttt_cli.rules import Hint, Mark
from ttt_cli.rules.game import Game

Document = dict[str, object]


def game(game: Game, path: str, who: str | None) -> Document:
    match, computer = game.match, game.computer
    return {
        "file": path,
        "players": {mark: game.player(mark).name for mark in Mark},
        "you": game.find(who),
        "computer": computer and {"mark": computer, "level": game.player(computer).level},
        "first": match.first,
        "moves": match.moves,
        "board": match.board,
        "status": "playing" if match.turn else "won" if match.winner else "drawn",
        "turn": match.turn,
        "free": match.free,
        "winner": match.winner,
        "line": match.line,
        "score": {"X": game.wins(Mark.X), "O": game.wins(Mark.O), "draws": game.draws},
    }


def hints(hints: Sequence[Hint]) -> Document:
    return {
        "best": [hint.cell for hint in hints if hint.best],
        "hints": [{"cell": hint.cell, "result": hint.result} for hint in hints],
    }
