"""A group: finding it by its code, its page, and what its hosts decide about it.

The code is what its members share. It gives standings, and brings a room into the group. All else
is for its hosts: the guest who made it, and whoever has shown its recovery key since.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from nightcap_api import group_messages as g
from nightcap_api.runtime import clock
from nightcap_api.runtime.access import codes
from nightcap_api.runtime.access.guests import Guest, key_hash
from nightcap_api.runtime.errors import NotFound
from nightcap_api.runtime.operations.paging import page_before
from nightcap_api.runtime.services import Caller
from nightcap_api.settings import GROUP_PAGE
from nightcap_core import Illegal
from nightcap_core.refusal import Forbidden
from nightcap_core.text import MAX_NAME, check_typed, look_of, quoted
from nightcap_replays import BadLog, Conflict, NoSuchNight, Store, Unreadable
from nightcap_replays.store.groups import shown
from nightcap_replays.store.groups.folding import Counted
from nightcap_replays.store.groups.groups import Groups
from nightcap_replays.store.groups.pages import Pages
from nightcap_replays.store.groups.projections import Folded
from nightcap_replays.store.groups.tables import Group, no_group
from nightcap_replays.store.rows import EVENING_MS, Summary

T = TypeVar("T")

_CODE_ATTEMPTS = 5


async def ask(caller: Caller, job: Callable[[Groups], T]) -> T:
    return await caller.services.store.read(lambda store: job(store.groups))


async def read(caller: Caller, group: Group, job: Callable[[Pages], T]) -> T:
    def at_one_moment(groups: Groups) -> T:
        with groups.reading(group.id) as pages:
            return job(pages)

    return await ask(caller, at_one_moment)


async def change(caller: Caller, job: Callable[[Groups], T]) -> T:
    caller.services.rates.group_changes.take(caller.address)
    return await caller.services.store.as_writer(lambda store: job(store.groups))


async def fold_ahead(
    caller: Caller, group: Group, changed: Callable[[list[Counted]], list[Counted]]
) -> Folded:
    """The group's projections as they will be once its nights are `changed`."""
    caller.services.rates.group_changes.take(caller.address)
    nights = await ask(caller, lambda groups: groups.projections.counted(group.id))
    return await caller.services.workers.in_thread(lambda: Folded.of(group.id, changed(nights)))


async def found(caller: Caller, typed: str) -> Group:
    rates, code = caller.services.rates, codes.as_issued(typed)
    with rates.guess(caller.address, code):
        if (group := await ask(caller, lambda groups: groups.with_code(code))) is None:
            raise no_group()
    rates.uses_code(caller.address, code)
    return group


async def is_hosting(caller: Caller, group: Group) -> bool:
    return await ask(caller, lambda groups: groups.has_host(group.id, [caller.guest_id]))


async def hosted(caller: Caller, typed: str) -> Group:
    group = await found(caller, typed)
    caller.known_guest()
    if not await is_hosting(caller, group):
        detail = "Only the group's host can do that. Its recovery key makes this device one."
        raise Forbidden("not_group_host", detail)
    return group


def checked_name(name: str) -> str:
    check_typed("name", name := name.strip(), MAX_NAME)
    return name


def require_confirmed(body: g.ConfirmByName, name: str) -> None:
    if look_of(body.name) != look_of(name):
        raise Illegal("not_confirmed", f"This cannot be undone. Confirm it with {quoted(name)}.")


def tonight_began() -> int:
    return clock.now() - EVENING_MS


async def with_a_free_code(attempt: Callable[[str], Awaitable[T]]) -> T:
    for _ in range(_CODE_ATTEMPTS):
        with suppress(Conflict):
            return await attempt(codes.new_code(codes.GROUP_LETTERS))
    raise Conflict("The group could not be stored.")


async def page(caller: Caller, code: str) -> g.GroupPage:
    group = await found(caller, code)

    def whole(store: Store) -> tuple[g.GroupPage, Summary | None]:
        groups = store.groups
        with groups.reading(group.id) as pages:
            season, seasons = pages.seasons()
            page = g.GroupPage(
                code=group.code,
                name=group.name,
                created_at=group.created_at,
                hosting=groups.has_host(group.id, [caller.guest_id]),
                hosts_only=bool(group.hosts_only),
                tonight=None,
                members=pages.members(),
                season=season,
                seasons=seasons,
                evenings=pages.evenings(GROUP_PAGE),
                packs=groups.packs.listed(group.id),
            )
            return page, groups.nights.latest(group, tonight_began())

    page, latest = await caller.services.store.read(whole)
    return replace(page, tonight=await tonight(caller, latest))


async def tonight(caller: Caller, latest: Summary | None) -> g.Tonight | None:
    if latest is None:
        return None
    try:
        state = (await caller.services.rooms.current(latest.night)).night.state
    except (BadLog, NoSuchNight, Unreadable):
        return None
    locked = state.locked or state.keeps_out(caller.guest_id)
    shut_out = locked and not state.has_member(caller.guest_id)
    night, code = (None, None) if shut_out else (latest.night, state.opened.code)
    return g.Tonight(night, code, state.game.id, state.phase, len(state.roster.people), locked)


async def evenings(
    caller: Caller, code: str, limit: int, cursor: str | None
) -> shown.GroupEvenings:
    before = page_before(limit, cursor)
    return await read(caller, await found(caller, code), lambda one: one.evenings(limit, before))


async def season(caller: Caller, code: str, number: int) -> shown.SeasonTable:
    return await read(caller, await found(caller, code), lambda pages: pages.season(number))


async def start_season(caller: Caller, code: str, body: g.StartSeason) -> shown.SeasonTable:
    group = await hosted(caller, code)
    name = None if body.name is None else checked_name(body.name)
    await change(caller, lambda groups: groups.start_season(group.id, name, clock.now()))
    return await read(caller, group, lambda pages: pages.seasons()[0])


async def own_groups(caller: Caller) -> g.HostedGroups:
    guest = caller.known_guest()
    listed = await ask(caller, lambda groups: groups.listed(guest))
    return g.HostedGroups([g.GroupCode(one.code, one.name) for one in listed])


async def amend(caller: Caller, code: str, body: g.ChangeGroup) -> g.GroupCode:
    group, changes = await hosted(caller, code), dict[str, str | int]()
    if body.name is not None:
        changes["name"] = checked_name(body.name)
    if body.hosts_only is not None:
        changes["hosts_only"] = int(body.hosts_only)
    if body.hosts_only and not group.hosts_only:
        changes["closed_before"] = tonight_began()
    changed = await change(caller, lambda groups: groups.change(group.id, **changes))
    return g.GroupCode(changed.code, changed.name)


async def renew_code(caller: Caller, code: str) -> g.GroupCode:
    group, began = await hosted(caller, code), tonight_began()
    changed = await with_a_free_code(
        lambda new: change(caller, lambda one: one.change(group.id, code=new, closed_before=began))
    )
    return g.GroupCode(changed.code, changed.name)


async def renew_key(caller: Caller, code: str, body: g.RenewKey) -> g.GroupKey:
    group, guest = await hosted(caller, code), caller.known_guest()
    key = codes.new_code(codes.KEY_LETTERS)
    renew = partial(Groups.renew_key, keep_hosts=body.keep_hosts, but_for=guest)
    await change(caller, lambda groups: renew(groups, group.id, key_hash(key)))
    return g.GroupKey(group.code, group.name, key)


async def use_key(caller: Caller, body: g.UseKey) -> g.GroupHosted:
    key, guest = codes.as_issued(body.key), caller.guest or Guest.new()
    wrong = NotFound("no_such_key", "No group has that recovery key. It may have been renewed.")
    with caller.services.rates.guess(caller.address, key):
        if (group := await ask(caller, lambda groups: groups.with_key(key_hash(key)))) is None:
            raise wrong
    if not await change(caller, lambda groups: groups.add_host(group, guest.key)):
        raise wrong
    return g.GroupHosted(group.code, group.name, guest.token)


async def delete(caller: Caller, code: str, body: g.ConfirmByName) -> g.Done:
    group = await hosted(caller, code)
    require_confirmed(body, group.name)
    await change(caller, lambda groups: groups.delete(group.id))
    return g.Done()
