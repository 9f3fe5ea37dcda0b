"""What to do next: the remedies in errors and warnings. A plain move loads none of it."""
