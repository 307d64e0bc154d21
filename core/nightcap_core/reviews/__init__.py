"""Looking back on a finished night of any game."""
