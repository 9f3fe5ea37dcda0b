"""Your one game against the computer: what it is called, finding it, and opening it."""
