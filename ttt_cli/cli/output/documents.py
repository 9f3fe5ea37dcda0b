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
        "players": {Mark.X: game.x.name, Mark.O: game.o.name},
        "you": game.mark_of(who),
        "computer": computer and {"mark": computer, "level": game.level},
        "first": match.first,
        "moves": match.moves,
        "board": match.board,
        "status": _status(game),
        "turn": game.turn,
        "free": match.free if game.turn else (),
        "winner": game.winner,
        "line": match.line,
        "score": dict(zip(("X", "O", "draws"), game.score, strict=True)),
        "resigned": game.resigner,
        "alternate": game.alternate,
    }


def hints(hints: Sequence[Hint]) -> Document:
    return {
        "best": [hint.cell for hint in hints if hint.best],
        "hints": [{"cell": hint.cell, "result": hint.result} for hint in hints],
    }


def entry(entry: Entry, at: str) -> Document:
    past = game(entry.game, path="", who=None)
    if not entry.game.over:
        past["status"] = "abandoned" if entry.game.turns else None
    keys_of_a_game = "players", "first", "moves", "status", "winner", "resigned", "score"
    return {
        "at": at,
        **{key: past[key] for key in keys_of_a_game},
        "score_cleared": entry.score_replaced,
        "mistakes": [
            {"mark": mark, "cell": cell, "from": before, "to": after, "best": best}
            for mark, cell, before, after, best in mistakes(entry.game.match)
        ],
    }


def _status(game: Game) -> str:
    if not game.over:
        return "playing"
    return "won" if game.winner else "drawn"
