"""The rulebook, and how a round follows from it."""
