"""What can go wrong with logs and stores. Every message is fit to show to a person."""


class Unreadable(Exception):
    """The input is no Nightcap log or database that this version can open."""


class MissingGame(Unreadable):
    """A night's game, or its version, is not installed. The message holds no path or secret."""


class RulesChanged(MissingGame):
    """A night's game is installed, but its rulebook is not the one that was played with."""


class BadLog(Exception):
    """A log is damaged, or does not follow from its seed. `seq` is the first record at fault."""

    def __init__(self, detail: str, seq: int | None = None) -> None:
        super().__init__(detail)
        self.seq = seq


class NoSuchNight(Exception):
    pass


class Conflict(Exception):
    """Another write came first. Nothing was written."""


class Unavailable(Exception):
    """The store is locked, full or out of reach. Nothing was written."""


class Damaged(Unavailable):
    """A part of the database's file cannot be read."""


class Displaced(Unavailable):
    """The database's file is no longer the one that was opened."""
