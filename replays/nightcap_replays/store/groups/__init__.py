"""Groups: friends who come back, with their members, seasons, ratings and packs."""
