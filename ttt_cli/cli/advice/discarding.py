"""How to keep or drop the game that is in the way of a new match."""

from collections.abc import Iterator

from ttt_cli.cli.advice.guesses import nearest
from ttt_cli.cli.advice.other_games import point_at_others_unless_chosen
from ttt_cli.cli.advice.seating import playable_setup, suggest_playing_on, suggest_rename
from ttt_cli.cli.advice.separate_game import offer_separate_game
from ttt_cli.cli.advice.suggestions import setup_options, suggest_change
from ttt_cli.cli.session import Session
from ttt_cli.rules import Mark
from ttt_cli.rules.names import loosely_folded
from ttt_cli.rules.series import WouldDiscardError


def advise_on_discarding(session: Session, error: WouldDiscardError) -> Iterator[str]:
    game, setup = error.game, error.setup
    if _can_play_on(session, error):
        yield f"To keep it, and play on: {suggest_playing_on(session, setup.level)}"
    if setup.computer:
        yield point_at_others_unless_chosen(session)
    yield _advise_on_renaming(session, error)
    yield offer_separate_game(session, error)
    if not session.outsider(game):
        forced = setup_options(playable_setup(session, error)._replace(force=True))
        yield f"To throw it away: {suggest_change(session, 'new', *forced, as_player=True)}"


def _can_play_on(session: Session, error: WouldDiscardError) -> bool:
    """Whether you play the computer in this game, as you would have in the refused one."""
    game, refused = error.game, error.refused_game
    if not game.computer or not refused.computer:
        return False
    is_same_pair = game.score_as_seated_in(refused) is not None
    is_the_person = not session.who or game.mark_of(session.who) is game.computer.opponent
    return is_same_pair and is_the_person


def _advise_on_renaming(session: Session, error: WouldDiscardError) -> str:
    """A line for a player who may have meant only to correct a name, or nothing."""
    if not (renamed := _one_new_name(error)):
        return ""
    game, (mark, name) = error.game, renamed
    # An outsider whose name is close to a seat's is probably that player, mistyped.
    who, seated = session.outsider(game), game.player(mark).name
    if who and not nearest(loosely_folded(who), [loosely_folded(seated)]):
        return ""
    return f"To keep it, and only rename {game.label(mark)}: {suggest_rename(session, mark, name)}"


def _one_new_name(error: WouldDiscardError) -> tuple[Mark, str] | None:
    """If the refused `new` would have changed just one name: that seat, and the new name."""
    game, refused = error.game, error.refused_game
    typed = {Mark.X: error.setup.x, Mark.O: error.setup.o}
    names = {mark: refused.player(mark).name for mark in Mark if typed[mark]}
    new = [mark for mark, name in names.items() if name not in (game.x.name, game.o.name)]
    if len(new) != 1 or refused.computer is not game.computer:
        return None
    mark = new[0]
    is_swap = game.player(mark).name in names.values()
    seat = mark.opponent if is_swap else mark
    return seat, names[mark]
