"""Print a command's result, as text or as JSON. Only the one that was asked for is built."""

import json
from collections.abc import Callable

from ttt_cli.cli.output import streams
from ttt_cli.cli.output.text import paragraphs
from ttt_cli.cli.session import Session
from ttt_cli.rules.game import Game

_Text = Callable[[], str]


def _no_text() -> str:
    return ""


def print_result(session: Session, text: _Text, document: Callable[[], object]) -> None:
    streams.say(json.dumps(document()) if session.wants_json else text())


def print_game(
    session: Session, game: Game, above: _Text = _no_text, below: _Text = _no_text
) -> None:
    """In text, the game comes between any lines on what happened and on what to do."""

    def text() -> str:
        position = session.renderer.position(game)
        return paragraphs(above(), position, _ending(session, game) if game.over else "", below())

    print_result(session, text, lambda: game_document(session, game))


def game_document(session: Session, game: Game) -> dict[str, object]:
    from ttt_cli.cli.output import documents

    return documents.game(game, session.file.path, session.who)


def _ending(session: Session, game: Game) -> str:
    from ttt_cli.cli.advice.suggestions import suggest

    return paragraphs(session.renderer.score(game), f"Rematch: {suggest(session, 'new')}")
