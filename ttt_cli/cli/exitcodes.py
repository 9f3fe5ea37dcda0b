"""The exit codes, which scripts rely on, and the error that a command raises to get USAGE."""

DONE = 0
REFUSED = 1
USAGE = 2
NO_GAME = 3
STORAGE = 4
MATCH_OVER = 5
TIMED_OUT = 6
OUTPUT_LOST = 7
BUG = 70
INTERRUPTED = 130
PIPE_CLOSED = 141


class UsageError(Exception):
    """The options parse but cannot be obeyed. The arguments are the lines, remedy included."""
