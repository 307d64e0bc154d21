"""Drink Exchange's scripted traders and kernel, as the arena needs them."""

from nightcap_gym.drink_exchange.opponents import NAMES, opponent
from nightcap_replays.arena.batches import Batch
from nightcap_replays.arena.matches import Shares

HOMIES = {name: opponent(name).homie for name in NAMES}


def shares(batch: Batch) -> Shares:
    # Importing Numba takes longer than a small arena does.
    from nightcap_gym.drink_exchange.kernel.matches import kernel_shares

    entrants = [opponent(one.policy or one.level) for one in batch.table]
    return kernel_shares(entrants, batch.numbers, batch.seed)
