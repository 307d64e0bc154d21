"""A member's own page, and what a group's host can do about its members."""

import re

from msgspec.structs import asdict

from nightcap_api import group_messages as g
from nightcap_api.runtime.operations import groups
from nightcap_api.runtime.operations.paging import checked_page
from nightcap_api.runtime.services import Caller
from nightcap_api.settings import GROUP_PAGE
from nightcap_replays.store.groups import shown
from nightcap_replays.store.groups.groups import Groups
from nightcap_replays.store.groups.members import merged

_CURSOR = re.compile(r"[1-9][0-9]{0,14}")


async def page(caller: Caller, code: str, member: str) -> shown.MemberPage:
    group = await groups.found(caller, code)

    def own(stored: Groups) -> shown.MemberPage:
        with stored.reading(group.id) as pages:
            return pages.member(member, stored.members.names_of(group.id, member), 2 * GROUP_PAGE)

    return await groups.ask(caller, own)


async def games(
    caller: Caller, code: str, member: str, limit: int, cursor: str | None
) -> shown.MemberGames:
    checked_page(limit, cursor, _CURSOR)
    group, before = await groups.found(caller, code), int(cursor) if cursor else None
    return await groups.read(caller, group, lambda pages: pages.history(member, limit, before))


async def rename(caller: Caller, code: str, member: str, body: g.RenameMember) -> g.Done:
    group, name = await groups.hosted(caller, code), groups.checked_name(body.name)
    keep = body.keep_old_name
    await groups.change(
        caller, lambda one: one.members.rename(group.id, member, name, keep_old_name=keep)
    )
    return g.Done()


async def merge(caller: Caller, code: str, member: str, body: g.MergeMember) -> g.Done:
    group = await groups.hosted(caller, code)
    ahead = await groups.fold_ahead(caller, group, lambda nights: merged(nights, member, body.into))
    await groups.change(caller, lambda one: one.members.merge(group.id, member, body.into, ahead))
    return g.Done()


async def erase(caller: Caller, code: str, member: str, body: g.ConfirmByName) -> g.MemberErased:
    group, upkeep = await groups.hosted(caller, code), caller.services.upkeep
    if (erasure := upkeep.erasure(group.id, member)) is None:
        name = await groups.ask(caller, lambda one: one.members.name_of(group.id, member))
        groups.require_confirmed(body, name)
        caller.services.rates.group_changes.take(caller.address)
        erasure = upkeep.erasure(group.id, member) or upkeep.erase(group.id, member)
    erased = await erasure
    return g.MemberErased(**asdict(erased), notes=erased.in_words())
