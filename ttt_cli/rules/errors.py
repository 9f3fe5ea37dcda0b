"""What the rules refuse. Each error states the facts; the caller suggests the remedy."""


class RulesError(Exception):
    """The base of every error that the rules raise."""


class BadCellError(RulesError):
    """The value names no cell of the board."""


class CellTakenError(RulesError):
    """The cell already holds a mark."""


class MatchOverError(RulesError):
    """The match has been won or drawn."""


class BadNameError(RulesError):
    """The text cannot be a player's name."""


class BadScoreError(RulesError):
    """The counts cannot be this game's score."""


class NotAPlayerError(RulesError):
    """The name is neither player's."""


class NoComputerError(RulesError):
    """A level was asked for in a game between two people."""


class NotYourTurnError(RulesError):
    """The other player is to move."""

    def __init__(self, message: str, last_move: int | None = None) -> None:
        super().__init__(message)
        self.last_move = last_move


class ComputersSeatError(NotYourTurnError):
    """The computer makes its own moves."""

    def __init__(self, message: str, *, in_mid_match: bool) -> None:
        super().__init__(message)
        self.in_mid_match = in_mid_match


class NothingToUndoError(RulesError):
    """There is no move that this player may take back."""
