"""Two players, their score and the current match, now or as the log recorded them."""

from enum import StrEnum
from operator import add, sub
from typing import Literal, NamedTuple

from ttt_cli.rules.errors import ComputersSeatError, MatchOverError, NotAPlayerError
from ttt_cli.rules.match import Mark, Match
from ttt_cli.rules.names import mark_named

# X's wins, O's wins and the draws.
Score = tuple[int, int, int]
NO_SCORE = (0, 0, 0)
MAX_COUNT = 999_999_999

# Who acted, and the cell that they took, or None if they resigned.
Turn = tuple[Mark, int | None]
# The mark that is asked for the computer. True asks for the computer, and names no mark.
Side = Mark | Literal[True] | None


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    PERFECT = "perfect"


class Player(NamedTuple):
    name: str
    level: Level | None = None  # Only the computer has one.


class Game(NamedTuple):
    """The past score leaves out the current match, so its point cannot be counted twice."""

    x: Player
    o: Player
    match: Match
    past_score: Score = NO_SCORE
    resigned: bool = False  # By the player whose move it was.
    alternate: bool = False

    @property
    def over(self) -> bool:
        return self.resigned or self.match.over

    @property
    def turn(self) -> Mark | None:
        return None if self.resigned else self.match.turn

    @property
    def resigner(self) -> Mark | None:
        return self.match.turn if self.resigned else None

    @property
    def winner(self) -> Mark | None:
        return self.resigner.opponent if self.resigner else self.match.winner

    @property
    def turns(self) -> list[Turn]:
        marks = self.match.first, self.match.first.opponent
        cells = [*self.match.moves, None] if self.resigned else self.match.moves
        return [(marks[index % 2], cell) for index, cell in enumerate(cells)]

    @property
    def computer(self) -> Mark | None:
        if self.x.level:
            return Mark.X
        if self.o.level:
            return Mark.O
        return None

    @property
    def level(self) -> Level | None:
        """The computer's, if it is playing."""
        return self.x.level or self.o.level

    @property
    def person_has_played(self) -> bool:
        return any(mark is not self.computer for mark, _ in self.turns)

    @property
    def in_mid_match(self) -> bool:
        return self.person_has_played and not self.over

    @property
    def point(self) -> Score:
        """What the current match adds to the score."""
        winner = self.winner
        return int(winner is Mark.X), int(winner is Mark.O), int(self.over and not winner)

    @property
    def score(self) -> Score:
        x, o, draws = (min(count, MAX_COUNT) for count in map(add, self.past_score, self.point))
        return x, o, draws

    def without_point(self, score: Score) -> Score:
        """The past score that would make this game's score `score`."""
        x, o, draws = map(sub, score, self.point)
        return x, o, draws

    def score_as_seated_in(self, other: "Game") -> Score | None:
        """The score follows the names, into either seat. It is None for another pair."""
        x_wins, o_wins, draws = self.score
        names = {mark: [self.player(mark).name] for mark in Mark}
        seats = mark_named(other.x.name, names), mark_named(other.o.name, names)
        if seats == (Mark.X, Mark.O):
            return x_wins, o_wins, draws
        if seats == (Mark.O, Mark.X):
            return o_wins, x_wins, draws
        return None

    def player(self, mark: Mark) -> Player:
        return self.x if mark is Mark.X else self.o

    def mark_of(self, who: str | None) -> Mark | None:
        """The mark of the player that `who` means, by name or by mark."""
        if not who:
            return None
        return mark_named(who, {mark: [mark, self.player(mark).name] for mark in Mark})

    def require_player(self, who: str | None) -> Mark | None:
        """Like `mark_of`, but someone who says who they are has to be a player."""
        mark = self.mark_of(who)
        if who and not mark:
            raise NotAPlayerError(f"{who!r} is not in this game, between {self.players_in_words}.")
        return mark

    def require_person(self, who: str | None) -> Mark | None:
        """Like `require_player`, for what nobody may do in the computer's name."""
        mark = self.require_player(who)
        if mark and mark is self.computer:
            problem = f"{self.label(mark)} moves by itself, against {self.label(mark.opponent)}."
            raise ComputersSeatError(problem, in_mid_match=self.in_mid_match)
        return mark

    def require_turn(self) -> Mark:
        if not (turn := self.turn):
            raise MatchOverError(f"The match is over. It was between {self.players_in_words}.")
        return turn

    def label(self, mark: Mark) -> str:
        return f"{self.player(mark).name} ({mark})"

    @property
    def players_in_words(self) -> str:
        return f"{self.label(Mark.X)} and {self.label(Mark.O)}"

    @property
    def score_in_words(self) -> str:
        # Straight after a right-to-left name, a number would be drawn on its other side.
        x_wins, o_wins, draws = self.score
        return f"{self.label(Mark.X)} {x_wins}, {self.label(Mark.O)} {o_wins}, draws {draws}"

    def with_empty_board(self) -> "Game":
        return self._replace(match=Match(self.match.first), resigned=False)

    def with_level(self, level: Level) -> "Game":
        x, o = (Player(name, level if old_level else None) for name, old_level in (self.x, self.o))
        return self._replace(x=x, o=o)


class Entry(NamedTuple):
    """In the log: the game as a match left its board, or as its score was cleared or replaced."""

    game: Game
    score_replaced: bool = False
    at: int = 0  # When it last changed, or was cleared, in Unix time. Storage fills it in.

    @property
    def is_listed(self) -> bool:
        """`log` hides a replaced 0-0-0, which is saved so the new score is not taken for a win."""
        return bool(self.game.turns) or any(self.game.score)
