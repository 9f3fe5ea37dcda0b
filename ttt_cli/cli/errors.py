"""What the commands themselves refuse. `failures` explains the errors of every layer."""


class UsageError(Exception):
    """The options parse but cannot be obeyed. The arguments are the lines, remedy included."""
