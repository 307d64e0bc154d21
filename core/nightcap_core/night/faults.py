"""A bug in a game's own code, as a server tells of it."""

from msgspec import Struct


class Fault(Struct, frozen=True):
    """What a table is told. `detail` names the game, and holds nothing of its state."""

    detail: str
    method: str
    blank: bool = False
    """The game could not show the night: `table` is null, and `options` are the defaults."""


class GameFault(Exception):
    """A game's code failed, or passed its time limit. Only a server raises this."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.detail)
        self.fault = fault
