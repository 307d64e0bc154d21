"""A group's rooms: making a group of one, opening the next, and what a room shows of its group."""

from nightcap_api import group_messages as g
from nightcap_api import messages as m
from nightcap_api.runtime import clock
from nightcap_api.runtime.access import codes
from nightcap_api.runtime.access.guests import hashed, key_hash
from nightcap_api.runtime.access.idempotency import IdempotencyKey
from nightcap_api.runtime.operations import evening, group_packs, groups
from nightcap_api.runtime.services import Caller
from nightcap_core import Night
from nightcap_core.night.decide import require_host
from nightcap_core.night.night import new_id
from nightcap_core.refusal import Forbidden
from nightcap_replays.store.groups.tables import Group
from nightcap_replays.store.rows import GroupNight


async def make(caller: Caller, body: g.MakeGroup, retry: str | None) -> g.GroupKey:
    name, guest = groups.checked_name(body.name), caller.known_guest()
    night = await _hosted_evening(caller, body.night)
    # Nothing that is stored leads to this seed, and a retry gets the key that it missed.
    again = caller.guest and IdempotencyKey.of(retry, caller.guest, "groups", body)
    seed = hashed(caller.guest.token, *again) if caller.guest and again else None
    key = codes.new_code(codes.KEY_LETTERS, seed)

    async def made(code: str) -> Group:
        if group := await groups.ask(caller, lambda one: one.with_key(key_hash(key))):
            return group
        caller.services.store.require_room("group")
        new = Group(new_id(), code, name, key_hash(key), clock.now())
        await groups.change(caller, lambda one: one.make(new, guest, night))
        return new

    group = await groups.with_a_free_code(made)
    return g.GroupKey(group.code, group.name, key)


async def _hosted_evening(caller: Caller, night: str) -> str:
    """Its newest night, since the host of an earlier one may have handed over."""
    newest = await caller.services.store.read(lambda store: store.last_of_evening(night))
    room = await caller.services.rooms.current(newest)
    room.require_own()
    require_host(room.night.state, caller.known_guest())
    return newest


async def _require_say(caller: Caller, group: Group) -> None:
    if group.hosts_only and not await groups.is_hosting(caller, group):
        raise Forbidden("not_group_host", "In this group, only its host can start an evening.")


async def attach(caller: Caller, code: str, body: g.AttachEvening) -> g.GroupCode:
    group = await groups.found(caller, code)
    await _require_say(caller, group)
    night = await _hosted_evening(caller, body.night)
    await groups.change(caller, lambda one: one.nights.attach(group.id, night))
    return g.GroupCode(group.code, group.name)


async def open_room(caller: Caller, code: str, body: g.OpenGroupRoom) -> m.RoomOpened:
    group, since = await groups.found(caller, code), groups.tonight_began()
    latest = (
        None if body.new else await groups.ask(caller, lambda one: one.nights.latest(group, since))
    )
    if (on := await groups.tonight(caller, latest)) and on.phase != "over":
        if on.night is None:
            detail = "The group has a room tonight, and its door is locked. Ask its host."
            raise Forbidden("door_locked", detail)
        return m.RoomOpened(on.night, on.code or "")
    await _require_say(caller, group)

    def in_group(night: Night) -> list[GroupNight]:
        return [GroupNight(night.id, new_id(), night.history[0].at, group.id)]

    return await evening.open_room(caller, m.OpenRoom(body.game, body.options), in_group)


async def remove_evening(caller: Caller, code: str, evening_id: str) -> g.Done:
    group = await groups.hosted(caller, code)
    ahead = await groups.fold_ahead(
        caller, group, lambda nights: [one for one in nights if one.evening != evening_id]
    )
    await groups.change(caller, lambda one: one.nights.remove(group.id, evening_id, ahead))
    return g.Done()


async def of_night(caller: Caller, night_id: str) -> g.GroupOfNight:
    night = (await caller.services.rooms.current(night_id)).night
    if (found := await groups.ask(caller, lambda one: one.nights.group_of(night_id))) is None:
        return g.GroupOfNight(None)
    (group, evening_id), state, guest = found, night.state, caller.guest_id
    hosting = await groups.is_hosting(caller, group)
    # A replay's link goes far, so a night that is over tells only its own players.
    door_open = not (night.over or state.locked or state.keeps_out(guest))
    inside = (door_open or state.has_member(guest)) and night.history[0].at >= group.closed_before
    begins_one = not night.over and len(await evening.so_far(caller, night_id, 2)) == 1
    own = None if begins_one else evening_id
    members, champion = await groups.read(
        caller, group, lambda pages: (pages.regulars(), pages.champion_before(own))
    )
    known = hosting or inside
    return g.GroupOfNight(
        g.RoomGroup(
            name=group.name,
            code=group.code if known else None,
            evening=evening_id,
            hosting=hosting,
            members=members if known else [],
            # A TV behind a locked door shows it too.
            last_champion=champion if known or not night.over else None,
            packs=await group_packs.offered(caller, group, state),
        )
    )
