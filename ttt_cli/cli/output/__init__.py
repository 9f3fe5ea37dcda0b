"""What ttt prints: text, JSON, and the streams that they go to."""
