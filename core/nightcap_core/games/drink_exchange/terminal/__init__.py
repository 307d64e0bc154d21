"""The game as plain text, and typed orders."""
