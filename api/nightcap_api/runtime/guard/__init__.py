"""Keeping a game's bugs to its own tables."""
