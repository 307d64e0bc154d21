"""Opening a what-if: a night of the caller's own that goes on from a step of a finished one."""

from collections.abc import Sequence
from contextlib import suppress

import msgspec

from nightcap_api import messages as m
from nightcap_api.runtime import clock
from nightcap_api.runtime.guard.watch import Watch, blaming
from nightcap_api.runtime.live.room import Change
from nightcap_api.runtime.operations.seats import Arrival
from nightcap_api.runtime.services import Caller, Services
from nightcap_core import Night
from nightcap_core.night.faults import GameFault
from nightcap_core.night.forks import branching
from nightcap_core.night.forks.copying import hiding_moves
from nightcap_core.records.commands import ParentMove, Pause
from nightcap_core.registry import is_plugin
from nightcap_replays import BadLog, NoSuchNight, Unreadable
from nightcap_replays.log import logfile
from nightcap_replays.log.decoding import rebuilt

_RECORDS_PER_REQUEST = 20
_REQUESTS_A_SEARCH = 5
# Up to here a thread is done sooner than a process starts, and no table notices.
_MOST_RECORDS_IN_A_THREAD = 200


async def open_fork(caller: Caller, night_id: str, body: m.OpenFork, key: str | None) -> m.Seated:
    services, arrival = caller.services, Arrival(caller, key, f"{night_id}/forks", body)
    workers, guest = services.workers, arrival.guest.id

    async def write() -> Change:
        room = await services.rooms.current(night_id)
        parent, game = room.night, room.night.state.game
        branching.check(parent, body.seat, body.others, services.homies(game))
        caller.payer(night_id, guest).require_room_for_a_night()
        services.rates.requests.take(caller.address, parent.seq // _RECORDS_PER_REQUEST)
        bodies = await services.store.read(lambda store: store.all_bodies(night_id))
        job = night_id, bodies, guest, body, clock.now()
        with Watch(night_id, "a fork"), blaming(game):
            if parent.seq > _MOST_RECORDS_IN_A_THREAD or is_plugin(game):
                fork_id, copied = await workers.in_process(_branched, *job, game=game)
            else:
                fork_id, copied = await workers.in_thread(_branched, *job)
            night = await services.rooms.rebuild(fork_id, copied)
            if body.paused:
                night = await workers.decide(_paused, night)
            # No agent is waited for here. The night's timer asks it, once the night is stored.
            elif body.others not in services.settings.roster.agents:
                homies = services.homies(game)
                night = await workers.decide(lambda: night.advance(clock.now(), homies=homies))
        services.rates.nights.take(caller.address)
        change = arrival.in_seat(night, body.seat)
        await services.rooms.open(change, caller.payer(fork_id, guest))
        # Its host may have hidden something while it was being copied.
        if (now := (await services.rooms.current(night_id)).night).seq != parent.seq:
            await _hide_in(services, fork_id, hiding_moves(now))
        return change

    return await arrival.seated(write)


async def hide_in_forks(caller: Caller, parent: Night) -> None:
    """Hiding the same again leaves no record, and so finishes what was cut short."""
    services, done = caller.services, set[str]()
    services.rates.requests.take(caller.address, _REQUESTS_A_SEARCH)
    hiding = await services.workers.in_thread(hiding_moves, parent)
    # Until there is no new one: a fork may have been forked meanwhile.
    while True:
        found = await services.store.read(lambda store: store.forks_of([parent.id]))
        new = [f.night for f in found.get(parent.id, ()) if not (f.imported or f.night in done)]
        if not new:
            return
        for fork in new:
            await _hide_in(services, fork, hiding)
        done.update(new)


async def _hide_in(services: Services, fork: str, hiding: Sequence[ParentMove]) -> None:
    # A fork that cannot be loaded shows nothing.
    with suppress(BadLog, NoSuchNight, Unreadable, GameFault):
        room = await services.rooms.find(fork)
        await services.rooms.change(
            room, lambda night, at: Change(branching.hiding_too(night, hiding, at))
        )


def _branched(
    night_id: str, bodies: Sequence[bytes], guest: str, asked: m.OpenFork, at: int
) -> tuple[str, list[bytes]]:
    """It is made of the log as this guest would get it, and so holds none of the host's secrets."""
    parent, log_hash = rebuilt(night_id, bodies), logfile.log_hash(night_id, bodies)
    if logfile.keeps_secrets_from(parent, guest):
        parent = rebuilt(night_id, logfile.for_guests(bodies, parent.state.game.private_options))
    step, number = (None if one is msgspec.UNSET else one for one in (asked.step, asked.round))
    night = branching.branched(parent, log_hash, guest, asked.seat, step, number, asked.others, at)
    return night.id, [msgspec.json.encode(record) for record in night.records]


def _paused(night: Night) -> Night:
    return night.submit(night.state.host, Pause(), at=clock.now())
