"""Drink Exchange's scripted traders and kernel, as the arena needs them."""

from nightcap_gym.drink_exchange.opponents import NAMES, opponent
from nightcap_replays.legs import Leg
from nightcap_replays.matches import Shares

HOMIES = {name: opponent(name).homie for name in NAMES}


def shares(leg: Leg) -> Shares:
    # Importing Numba takes longer than a small arena does.
    from nightcap_gym.drink_exchange.matches import kernel_shares

    entrants = [opponent(one.policy or one.level) for one in leg.table]
    return kernel_shares(entrants, leg.numbers, leg.seed)
