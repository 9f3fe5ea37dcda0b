"""What `log`, `list` and `wait` show, and the warning of lost moves."""
