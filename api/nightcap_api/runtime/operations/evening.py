"""What goes on around the nights: a TV's room, the next game, the finale, and reactions."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from nightcap_api import messages as m
from nightcap_api.runtime import clock
from nightcap_api.runtime.access.idempotency import IdempotencyKey
from nightcap_api.runtime.live.notes import Choosing, Reacted
from nightcap_api.runtime.live.room import Change, Room
from nightcap_api.runtime.operations.queries import past_night
from nightcap_api.runtime.operations.seats import open_with_code
from nightcap_api.runtime.recaps import edition_of
from nightcap_api.runtime.services import Caller
from nightcap_core import Night, Untimely, find_game
from nightcap_core.night.decide import require_host, require_member
from nightcap_core.night.seating import seat_at
from nightcap_core.night.views import Finale
from nightcap_core.records.commands import NO_HOST, End, Rematch
from nightcap_core.refusal import Forbidden
from nightcap_replays import Conflict
from nightcap_replays.evening import standings
from nightcap_replays.store.rows import EVENING_NIGHTS, Key, Summary, last_evening


async def open_room(
    caller: Caller, body: m.OpenRoom, keys: Callable[[Night], Sequence[Key]] = lambda _: ()
) -> m.RoomOpened:
    game = find_game(body.game)

    def opened(code: str) -> Change:
        night = Night.open(game, NO_HOST, [], options=body.options, at=clock.now(), code=code)
        return Change(night, keys(night))

    night, *_ = await open_with_code(caller, opened)
    return m.RoomOpened(night.id, night.state.opened.code or "")


async def rematch(
    caller: Caller, room: Room, command: Rematch, retry: IdempotencyKey | None
) -> None:
    """A night has one rematch at most, which the store enforces. Asking again finds it."""
    services, guest = caller.services, caller.known_guest()
    rooms, game = services.rooms, find_game(command.game) if command.game is not None else None
    await rooms.catch_up(room)
    state = room.night.state
    _require_chooser(room, guest)
    follows = partial(
        Night.rematch,
        guest=guest,
        game=game,
        options=command.options,
        homies=services.homies(game) if game else None,
        host_gone=state.host in room.away,
    )

    def opened(over: Night, code: str | None) -> Change:
        night = follows(over, at=clock.now(), code=code)
        return Change(night, [retry.receipt(guest, night.id)] if retry else ())

    def left(lobby: Night, at: int) -> Change:
        if lobby.state.phase != "lobby":
            return Change(lobby)
        over = lobby.submit(guest, End(), at=at)
        return Change(over, then=opened(over, state.opened.code))

    if game is not None and state.phase == "lobby":
        await rooms.change(room, left)
        await rooms.catch_up(room)
    if room.rematch is None:
        if room.on_screen and state.table is not None:
            services.recaps.prepare(room.night.id, services.settings.recap_seconds)
        try:
            await open_with_code(caller, partial(opened, room.night), room.night)
        except Conflict:
            await rooms.catch_up(room)
            if room.rematch is None:
                raise
        await rooms.catch_up(room)
    if room.rematch is not None:
        _require_as_asked((await rooms.find(room.rematch)).night, command)


def _require_chooser(room: Room, guest: str) -> None:
    """The host picks the next game, or at a podium that the host has left, anyone with a seat."""
    state = room.night.state
    anyone = state.host in room.away and room.night.over
    (require_member if anyone else require_host)(state, guest)


async def set_choosing(caller: Caller, night: str, on: bool) -> None:
    services, room = caller.services, await caller.enter(night)
    room.require_own()
    _require_chooser(room, guest := caller.known_guest())
    if not room.night.over:
        raise Untimely("not_over", "The next game is only picked once the night is over.")
    services.rates.reactions.take(guest)
    await services.notes.send([Choosing(night, on)])


async def set_finale(caller: Caller, night: str, body: m.SetFinale) -> None:
    services, room = caller.services, await caller.enter(night)
    room.require_own()
    services.presence.look(room)
    _require_chooser(room, caller.known_guest())
    state, finale = room.night.state, None
    if state.phase == "playing":
        raise Untimely("not_over", "The evening can only end once this game has.")
    if room.rematch is not None:
        raise Untimely("other_rematch", "The evening has gone on to another game.")
    if state.opened.fork is not None:
        raise Untimely("not_played", "A what-if is no part of an evening.")
    if body.on:
        played = await services.recaps.played(night)
        services.recaps.prepare(played[-1].night)
        finale = Finale(body.slide, clock.now(), edition_of(played))
    await services.notes.send([services.notes.finales.setting(night, state.phase, finale)])


def _require_as_asked(following: Night, asked: Rematch) -> None:
    opening, chosen = following.history[0].command, following.state.game
    options = opening.options | (asked.options or {})
    if asked.game not in (None, chosen.id, chosen.rules) or options != opening.options:
        raise Untimely(
            "other_rematch", f"Another next game was chosen first: {chosen.title}. Join that one."
        )


async def evening(caller: Caller, night: str, tonight: bool) -> m.Evening:
    store = caller.services.store
    await caller.services.rooms.find(night)
    if tonight or await store.read(lambda one: one.groups.nights.group_of(night) is not None):
        nights = await so_far(caller, night, EVENING_NIGHTS)
    else:
        nights = await store.read(lambda one: one.leading_to(night, EVENING_NIGHTS))
    return m.Evening([past_night(one, caller.guest_id) for one in nights], standings(nights))


async def so_far(caller: Caller, night: str, limit: int) -> list[Summary]:
    """Its evening up to it. A night that has stood open since last week is tonight's."""
    nights = await caller.services.store.read(lambda store: store.evening(night, limit))
    if not nights or nights[-1].phase == "over":
        return nights
    tonight = last_evening([*nights[:-1], replace(nights[-1], updated_at=clock.now())])
    return nights[-len(tonight) :]


async def react(caller: Caller, night: str, body: m.React) -> m.Reaction:
    services, room = caller.services, await caller.enter(night)
    room.require_own()
    state = room.night.state
    if not state.reactions or state.keeps_out(caller.guest_id):
        raise Forbidden("no_reactions", "The host has switched reactions off.")
    if body.backs is not None:
        seat_at(state, body.backs)
    seat = min(state.seats_of(caller.guest_id), default=None)
    if seat is None:
        # Tokens are free, so spectators count by their address.
        services.rates.spectators.take(f"{caller.address} {night}")
    else:
        services.rates.reactions.take(caller.known_guest())
    services.rates.reactions_a_night.take(night)
    reaction = m.Reaction(body.reaction, body.backs, seat=seat)
    await services.notes.send([Reacted(night, reaction)])
    return reaction
