"""What the board does not show of a match: who opens the next, and how well the computer plays."""

from ttt_cli.cli.advice.seating import advise_on_level
from ttt_cli.cli.session import Session
from ttt_cli.rules.game import Game


def describe_settings(session: Session, game: Game, *play_options: str) -> str:
    lines = []
    if game.alternate:
        lines.append("Each rematch changes who opens.")
    if mark := game.computer:
        lines.append(f"{session.renderer.player(game, mark)} plays at level {game.level}.")
    if tip := advise_on_level(session, game, *play_options):
        lines.append(tip)
    return "\n".join(lines)
