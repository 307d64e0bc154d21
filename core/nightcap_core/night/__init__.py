"""The life cycle around every game: the lobby, the seats, the host and the clock."""
