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
    worth = batch.tables["worth"][:, :seats]
    won = worth == worth.max(axis=1, keepdims=True)
    shares = np.empty(won.shape)
    np.put_along_axis(shares, seated[:, :seats], won / won.sum(axis=1, keepdims=True), axis=1)
    return shares
