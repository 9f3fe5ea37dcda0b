"""The exit codes, which scripts rely on. Ctrl-C overrides any of them: see `interrupt.py`."""

DONE = 0
REFUSED = 1
USAGE = 2
NO_GAME = 3
STORAGE = 4
MATCH_OVER = 5
TIMED_OUT = 6
OUTPUT_LOST = 7
BUG = 70
PIPE_CLOSED = 141
