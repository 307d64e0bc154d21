"""Looking back on a night: luck and trading, win chances, a coach, and the night as data."""
