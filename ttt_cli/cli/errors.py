"""What the command line itself refuses. The rules and storage have errors of their own."""


class UsageError(Exception):
    """The options parse but cannot be obeyed. The arguments are the lines, remedy included."""
