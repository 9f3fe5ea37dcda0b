"""What `--json` prints. Keys may be added, but never changed or removed."""

from collections.abc import Sequence

from ttt_cli.rules import Hint, Mark
from ttt_cli.rules.game import Entry, Game
from ttt_cli.rules.mistakes import mistakes

Document = dict[str, object]


def game(game: Game, path: str, who: str | None) -> Document:
    match, computer = game.match, game.computer
    return {
        "file": path,
        "players": _players(game),
        "you": game.find(who),
        "computer": computer and {"mark": computer, "level": game.player(computer).level},
        "first": match.first,
        "moves": match.moves,
        "board": match.board,
        "status": _result(game) or "playing",
        "turn": game.turn,
        "free": match.free if game.turn else (),
        "winner": game.winner,
        "line": match.line,
        "score": _score(game),
        "resigned": game.resigner,
        "alternate": game.alternate,
    }


def hints(hints: Sequence[Hint]) -> Document:
    return {
        "best": [hint.cell for hint in hints if hint.best],
        "hints": [{"cell": hint.cell, "result": hint.result} for hint in hints],
    }


def entry(entry: Entry, at: str) -> Document:
    game = entry.game
    return {
        "at": at,
        "players": _players(game),
        "first": game.match.first,
        "moves": game.match.moves,
        "status": _result(game) or ("abandoned" if game.match.moves else None),
        "winner": game.winner,
        "resigned": game.resigner,
        "score": _score(game),
        "score_cleared": entry.score_cleared,
        "mistakes": [
            {"mark": mark, "cell": cell, "from": before, "to": after, "best": best}
            for mark, cell, before, after, best in mistakes(game.match)
        ],
    }


def _players(game: Game) -> dict[Mark, str]:
    return {Mark.X: game.x.name, Mark.O: game.o.name}


def _result(game: Game) -> str | None:
    return "won" if game.winner else "drawn" if game.over else None


def _score(game: Game) -> dict[str, int]:
    return dict(zip(("X", "O", "draws"), game.score, strict=True))
