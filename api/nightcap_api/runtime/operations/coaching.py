"""Looking back on single choices: the coach's advice, and what a Homie was weighing."""

import time

from nightcap_api.runtime.guard.watch import Watch, blaming
from nightcap_api.runtime.services import Caller
from nightcap_core import Night, Weighing, coach, weighing
from nightcap_core.game import Homies
from nightcap_core.night.review import require_over
from nightcap_core.night.seating import seat_at

WEIGHING_SECONDS = 0.25
"""After so long, a slow Homie is asked no further for its odds."""
REQUESTS_A_WEIGHING = 5


async def coached(caller: Caller, night: str, seat: int) -> bytes:
    state = (played := (await caller.services.rooms.current(night)).night).state
    # Before it takes a place in the worker's queue.
    require_over(played)
    seat_at(state, seat)
    return await caller.services.replays.study(night, coach, seat)


async def weighed(caller: Caller, night: str, step: int) -> Weighing:
    """It costs about what the move did, so it is not stored, and does not queue behind reviews."""
    services = caller.services
    services.rates.requests.take(caller.address, REQUESTS_A_WEIGHING - 1)
    played = (await services.rooms.current(night)).night
    game = played.state.game
    with Watch(night, "a weighing"), blaming(game):
        return await services.workers.in_thread(_weighed, played, step, services.homies(game))


def _weighed(night: Night, step: int, homies: Homies) -> Weighing:
    end = time.monotonic() + WEIGHING_SECONDS
    return weighing(night, step, homies, lambda: time.monotonic() > end)
