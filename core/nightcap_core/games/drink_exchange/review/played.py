"""A night's steps, gathered into its finished rounds."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from nightcap_core import Player
from nightcap_core.reviewer import Step

from ..rules.state import Exchange, Round
from ..rules.view import view
from ..traders.position import Position, position


class Played(NamedTuple):
    before: Exchange
    after: Exchange
    players: tuple[Player, ...]
    """Who held the seats when the round closed."""
    traders: tuple[Player, ...]
    """Who held each seat when it ordered."""

    @property
    def number(self) -> int:
        return len(self.after.history)

    @property
    def past(self) -> Round:
        return self.after.history[-1]

    def position(self, seat: int) -> Position:
        """What the seat knew when it ordered."""
        return position(view(self.before, (seat,)), seat)


def rounds_of(steps: Sequence[Step[Exchange]]) -> list[Played]:
    rounds: list[Played] = []
    traders = list(steps[0].players)
    for before, after in pairwise(steps):
        # At a real table, rounds can be taken back.
        del rounds[len(after.table.history) :]
        for seat, order in enumerate(before.table.orders):
            traders[seat] = traders[seat] if order else after.players[seat]
        if len(after.table.history) > len(before.table.history):
            rounds.append(Played(before.table, after.table, after.players, tuple(traders)))
    return rounds
