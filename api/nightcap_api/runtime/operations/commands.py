"""A guest's command to a night, whichever way it came."""

from nightcap_api.messages import SendCommand
from nightcap_api.runtime.access.idempotency import IdempotencyKey, once
from nightcap_api.runtime.live.room import Change, Room
from nightcap_api.runtime.operations.evening import rematch
from nightcap_api.runtime.operations.forks import hide_in_forks
from nightcap_api.runtime.services import Caller
from nightcap_core import Night, Untimely
from nightcap_core.night.decide import require_member, require_running
from nightcap_core.records.commands import Rematch, SetOptions, TakeOver
from nightcap_core.registry import is_plugin
from nightcap_replays.store.rows import Receipt


async def send(caller: Caller, night_id: str, body: SendCommand, key: str | None) -> Room:
    """Returns once the command is on disk."""
    services, guest = caller.services, caller.known_guest()
    room = await services.rooms.find(night_id)
    room.require_own()
    if room.night.over and not room.night.state.has_member(guest):
        # It may have become a group's, which tells them less.
        await services.rooms.catch_up(room)
    services.notes.hear(room, guest)
    # A prompt's key already makes its answer safe to repeat.
    key = key if body.prompt is None else None
    retry = IdempotencyKey.of(key, caller.guest, f"{night_id}/commands", body)
    if is_plugin(room.night.state.game):
        with services.rooms.watch(room, "a command"):
            command = await services.workers.decide(room.night.checked, body.command)
    else:
        command = room.night.checked(body.command)
    state = room.night.state
    doing = f"the command `{command.__struct_config__.tag}`"
    homies = services.homies(state.game, night_id)
    if isinstance(command, TakeOver | Rematch):
        services.presence.look(room)
    on_screen = not state.game.instant_homies and room.on_screen

    def at_its_pace(night: Night) -> Night:
        if on_screen:
            return services.rooms.paced(night)
        # A program finds the Homies' answers in its response. A bot leaves the pace to the people.
        return night if guest in state.bot_guests else night.paced(0)

    def submitted(before: Night, at: int) -> Change:
        has_right = guest in (before.state.host, before.state.absent_host)
        if isinstance(command, TakeOver) and body.prompt is None and not has_right:
            night = _taken_over(before, guest, at, room.away)
        else:
            paced = at_its_pace(before)
            night = paced.submit(guest, command, prompt=body.prompt, at=at, homies=homies)
            night = before if night is paced else night
        return Change(night, [retry.receipt(guest, night.id)] if retry else ())

    async def first() -> None:
        if state.has_member(guest):
            payer = caller.payer(room.evening)
            # Only these are large, or can be repeated without end.
            if isinstance(command, Rematch | SetOptions):
                payer.require_room_to_go_on()
            room.payer = payer
        if isinstance(command, Rematch) and body.prompt is None:
            with services.rooms.watch(room, doing):
                await rematch(caller, room, command, retry)
        else:
            people_only = all(seat.guest and not seat.on_autopilot for seat in state.seats)
            await services.rooms.change(
                room, submitted, quick=people_only and bool(body.prompt), doing=doing
            )

    async def again(_: Receipt) -> None:
        await services.rooms.catch_up(room)

    await once(services.store, retry, first, again)
    if room.night.over and isinstance(command, state.game.hiding_commands):
        await services.editions.revise()
        await hide_in_forks(caller, room.night)
    return room


def _taken_over(night: Night, guest: str, at: int, away: frozenset[str]) -> Night:
    require_member(night.state, guest)
    require_running(night.state)
    if night.state.host not in away:
        raise Untimely(
            "host_present",
            "The host is here, and can hand over. You can take over once they have been gone for "
            "a minute.",
        )
    return night.replace_host(guest, at=at)
