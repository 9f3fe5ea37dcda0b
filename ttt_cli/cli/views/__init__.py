"""What the commands show: a game, the log, the list, and the warning of lost moves."""
