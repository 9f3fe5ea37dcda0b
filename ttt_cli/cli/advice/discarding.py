"""How to keep or drop the game that is in the way of a new match."""

from collections.abc import Iterator

from ttt_cli.cli.advice.guesses import nearest
from ttt_cli.cli.advice.other_games import point_at_others_unless_chosen
from ttt_cli.cli.advice.seating import playable_setup, suggest_playing_on, suggest_rename
from ttt_cli.cli.advice.separate_game import has_same_players, offer_separate_game, wanted_game
from ttt_cli.cli.advice.suggestions import setup_options, suggest, suggest_change
from ttt_cli.cli.session import Session
from ttt_cli.rules import Mark
from ttt_cli.rules.game import Game
from ttt_cli.rules.names import loosely_folded, same_name
from ttt_cli.rules.series import DEFAULT_NAMES, WouldDiscardError


def advise_on_discarding(session: Session, error: WouldDiscardError) -> Iterator[str]:
    game, setup = error.game, error.setup
    if _can_play_on(session, error):
        yield f"To keep it, and play on: {suggest_playing_on(session, setup.level)}"
    if _is_their_own_match(session, error):
        yield f"To keep it, and go back to it: {suggest(session, 'show')}"
    if setup.computer:
        yield point_at_others_unless_chosen(session)
    yield from _offer_separate_game_or_rename(session, error)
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


def _is_their_own_match(session: Session, error: WouldDiscardError) -> bool:
    """Whether the match in the way is unfinished, and between the two people who asked."""
    game, wanted = error.game, wanted_game(session, error)
    return game.in_mid_match and not game.computer and has_same_players(game, wanted)


def _offer_separate_game_or_rename(session: Session, error: WouldDiscardError) -> list[str]:
    """People paste the first offer, so a rename is first only if it looks like a correction."""
    separate = offer_separate_game(session, error)
    if not (renamed := _one_new_name(error)):
        return [separate]
    game, (mark, name) = error.game, renamed
    # An outsider whose name is close to a seat's is probably that player, mistyped.
    who, seated = session.outsider(game), game.player(mark).name
    if who and not _is_near(who, seated):
        return [separate]
    rename = _offer_rename(session, game, mark, name)
    is_correction = seated in DEFAULT_NAMES or _is_near(name, seated)
    return [rename, separate] if is_correction else [separate, rename]


def _offer_rename(session: Session, game: Game, mark: Mark, name: str) -> str:
    x_wins, o_wins, _ = game.score
    wins = x_wins if mark is Mark.X else o_wins
    seat = game.label(mark)
    if wins and not same_name(name, game.player(mark).name):
        seat += f", whose wins go to {name}"
    return f"To keep it, and only rename {seat}: {suggest_rename(session, mark, name)}"


def _is_near(name: str, other: str) -> bool:
    return bool(nearest(loosely_folded(name), [loosely_folded(other)]))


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
