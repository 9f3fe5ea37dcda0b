"""Two players, their score and the current match."""

from enum import StrEnum
from typing import NamedTuple

from ttt_cli.rules.errors import ComputersSeatError, NotAPlayerError
from ttt_cli.rules.match import Mark, Match
from ttt_cli.rules.names import same_name

MAX_COUNT = 999_999_999


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    PERFECT = "perfect"


class Player(NamedTuple):
    name: str
    past_wins: int = 0
    level: Level | None = None  # Only the computer has one.


class Game(NamedTuple):
    """The past counts leave out the current match, so its point cannot be counted twice."""

    x: Player
    o: Player
    past_draws: int
    match: Match

    def player(self, mark: Mark) -> Player:
        return self.x if mark is Mark.X else self.o

    def label(self, mark: Mark) -> str:
        return f"{self.player(mark).name} ({mark})"

    def find(self, who: str | None) -> Mark | None:
        """The mark of the player that `who` means, by name or by mark."""
        for mark in Mark:
            if who and (same_name(who, mark) or same_name(who, self.player(mark).name)):
                return mark
        return None

    def require_player(self, who: str | None) -> Mark | None:
        """Like `find`, but someone who says who they are has to be a player."""
        mark = self.find(who)
        if who and not mark:
            raise NotAPlayerError(f"{who!r} is not in this game, between {self.players_in_words}.")
        return mark

    def require_person(self, who: str | None) -> Mark | None:
        """Like `require_player`, for what nobody may do in the computer's name."""
        mark = self.require_player(who)
        if mark and mark is self.computer:
            person = self.label(mark.opponent)
            raise ComputersSeatError(f"{self.label(mark)} moves by itself, against {person}.")
        return mark

    @property
    def computer(self) -> Mark | None:
        return next((mark for mark in Mark if self.player(mark).level), None)

    @property
    def person_has_moved(self) -> bool:
        return len(self.match.moves) > (1 if self.computer is self.match.first else 0)

    def wins(self, mark: Mark) -> int:
        return min(self.player(mark).past_wins + (self.match.winner is mark), MAX_COUNT)

    @property
    def draws(self) -> int:
        return min(self.past_draws + (self.match.over and not self.match.winner), MAX_COUNT)

    @property
    def players_in_words(self) -> str:
        return f"{self.label(Mark.X)} and {self.label(Mark.O)}"

    @property
    def score_in_words(self) -> str:
        wins = (f"{self.player(mark).name} {self.wins(mark)}" for mark in Mark)
        return f"{', '.join(wins)}, draws {self.draws}"

    def wins_by_name(self, x_name: str, o_name: str) -> tuple[int, int] | None:
        """The wins of these two in whichever seats they have, or None for another pair."""
        for mark in Mark:
            one, other = self.player(mark), self.player(mark.opponent)
            if same_name(one.name, x_name) and same_name(other.name, o_name):
                return self.wins(mark), self.wins(mark.opponent)
        return None

    def with_past_score(self, x_wins: int, o_wins: int, draws: int) -> "Game":
        x, o = self.x._replace(past_wins=x_wins), self.o._replace(past_wins=o_wins)
        return Game(x, o, draws, self.match)

    def with_empty_board(self) -> "Game":
        return self._replace(match=Match(self.match.first))
