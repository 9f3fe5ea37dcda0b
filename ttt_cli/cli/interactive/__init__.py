"""The commands that wait for a player: `play`, at its prompt, and `wait`."""
