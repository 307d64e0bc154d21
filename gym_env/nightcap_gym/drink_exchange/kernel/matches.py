"""The arena's nights on the kernel: the same seeds and seats as on the core, and the same wins."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from nightcap_core.games.drink_exchange.rules.constants import MAX_SEATS
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_gym.drink_exchange.kernel.batch import TableBatch
from nightcap_gym.drink_exchange.kernel.layout import LEARNER
from nightcap_gym.drink_exchange.opponents import Opponent
from nightcap_replays.arena.matches import pairing


def kernel_shares(entrants: Sequence[Opponent], numbers: range, seed: str) -> NDArray[np.float64]:
    """By night and entrant, the share of the win."""
    seats, batch = len(entrants), TableBatch(len(numbers), entrants)
    seeds, seatings = zip(*(pairing(number, seats, seed) for number in numbers), strict=True)
    seated = np.full((len(numbers), MAX_SEATS), LEARNER)
    seated[:, :seats] = seatings
    batch.seat(batch.everyone, seated, seats, 0)
    batch.deal_seeds(batch.everyone, seeds)
    batch.begin(batch.everyone)
    for _ in range(V1.rounds):
        batch.play(batch.everyone)
    shares = np.empty((len(numbers), seats))
    np.put_along_axis(shares, seated[:, :seats], win_shares(batch)[:, :seats], axis=1)
    return shares


def win_shares(batch: TableBatch) -> NDArray[np.float64]:
    """By table and seat, once the nights are over."""
    seated = np.arange(MAX_SEATS) < batch.tables["seats"][:, None]
    worth = np.where(seated, batch.tables["worth"], -1)
    won = worth == worth.max(axis=1, keepdims=True)
    return np.asarray(won / won.sum(axis=1, keepdims=True))
