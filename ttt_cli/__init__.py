"""Tic-tac-toe for the shell. Only the names that `ttt_cli.rules` exports are public."""

__version__ = "1.6.4"
