"""One ladder for people and programs."""
