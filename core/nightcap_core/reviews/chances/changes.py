"""A night as the changes of its game's state, and each of them again with other luck."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nightcap_core.game import AnyGame
from nightcap_core.luck import Luck
from nightcap_core.messages import Actor, Begin, Player
from nightcap_core.night.night import Night
from nightcap_core.night.review import players_behind
from nightcap_core.playouts.seating import decided
from nightcap_core.refusal import Refusal

Floats: TypeAlias = NDArray[np.float64]


class Change(NamedTuple):
    """`command` is None where luck has no say, as when someone joins."""

    step: int
    before: Any
    after: Any
    actor: Actor
    command: Any
    players: tuple[Player, ...]


class Estimate(NamedTuple):
    """By seat: the chances after a change, how much luck moved them, and that figure's variance."""

    change: Change
    chances: Floats
    luck: Floats
    variance: Floats

    @classmethod
    def without_luck(cls, change: Change, chances: Floats) -> "Estimate":
        return cls(change, chances, np.zeros_like(chances), np.zeros_like(chances))


def shares_of_work(
    spreads: Floats, costs: Sequence[int], budget: float, least: int, most: int
) -> list[int]:
    """Samples for each, so that the sum of their means has the least error for that budget."""
    roots, spreads = np.sqrt(costs), spreads + 1e-9
    shares = budget * spreads / roots / (spreads * roots).sum()
    return [int(one) for one in np.clip(shares, least, most)]


def changes_of(night: Night) -> Iterator[Change]:
    """The first is the start, which changes a state that holds no luck yet."""
    game = night.state.game
    for before, after in pairwise(night.steps()):
        old, new, record = before.state, after.state, after.history.last
        if new.table is old.table:
            continue
        table, command = old.table, record.command
        if table is None:
            table, command = game.setup(new.options, new.players), Begin()
        elif not isinstance(command, game.command_types):
            command = None
        actor = Actor(record.by, record.seat, record.prompt, old.players)
        yield Change(record.seq, table, new.table, actor, command, players_behind(new))


class WatchedLuck(Luck, frozen=True, eq=False, dict=True):
    """It notes that it was read. No two are equal, so no cache can hide that."""

    __eq__, __hash__ = object.__eq__, object.__hash__

    def block(self, purpose: str, size: int) -> bytes:
        self.__dict__["read"] = True
        return Luck.block(self, purpose, size)

    @property
    def was_read(self) -> bool:
        return "read" in self.__dict__


def otherwise(game: AnyGame, change: Change, seed: str) -> tuple[Any, bool]:
    """The state after the same command with fresh luck, and whether the command drew any."""
    if change.command is None:
        return change.after, False
    luck = WatchedLuck(seed)
    state = game.fresh_luck(change.before, Luck(f"{seed}/held"))
    try:
        after = decided(game, state, change.actor, game.rerolled(change.command, luck), luck)
    except Refusal:
        return change.after, False
    return after, luck.was_read
