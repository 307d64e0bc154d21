"""A guest's own nights and record, and the code that carries them to another device.

A code never makes its user the guest who made it. It only adds that guest's finished nights to
their list, and anyone with a finished night's link may see all of it anyway.
"""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from nightcap_api import messages as m
from nightcap_api.runtime.access import codes
from nightcap_api.runtime.access.guests import Guest, hashed
from nightcap_api.runtime.errors import NotFound
from nightcap_api.runtime.operations.paging import page_before
from nightcap_api.runtime.operations.queries import past_night
from nightcap_api.runtime.services import Caller
from nightcap_api.settings import HISTORY_LINKS, RECORD_NIGHTS
from nightcap_core import Illegal, Message
from nightcap_replays import Store
from nightcap_replays.guest_record import record_of
from nightcap_replays.store.rows import HistoryLink, Summary


class AskForHistoryCode(Message, frozen=True):
    """A `code` that still leads to the caller's history is given back, in place of a new one.

    With `renew`, all earlier codes end, and whoever has no night in the history is shut out.
    """

    code: m.Label | None = None
    renew: bool = False


class UseHistoryCode(Message, frozen=True):
    code: m.Label


class HistoryCode(Struct, frozen=True):
    """`shared` says whether another device has this history too."""

    code: str
    shared: bool


class Carried(Struct, frozen=True):
    """`token` is the caller's own, or a new guest's if they sent none."""

    token: str


class LeftHistory(Struct, frozen=True):
    shared: bool = False


async def own_nights(caller: Caller, limit: int, cursor: str | None) -> m.Page:
    found = await _nights(caller, page_before(limit, cursor), limit + 1)
    page = [past_night(summary, caller.guest_id) for summary in found[:limit]]
    return m.Page(page, f"{page[-1].opened_at}-{page[-1].night}" if found[limit:] else None)


async def record(caller: Caller) -> m.GuestRecord:
    nights = await _nights(caller, None, RECORD_NIGHTS)
    return m.GuestRecord(record_of(caller.known_guest(), nights))


async def _nights(caller: Caller, before: tuple[int, str] | None, limit: int) -> list[Summary]:
    """In those that are over, the seats of the caller's other devices count as the caller's."""
    guest = caller.known_guest()

    def read(store: Store) -> list[Summary]:
        others = {holder for _, holder in store.history_links(guest)} - {guest}
        found = store.history(guest, sorted(others), before, limit)
        return [_as_one(night, guest, others) for night in found]

    return await caller.services.store.read(read)


def _as_one(night: Summary, guest: str, others: Collection[str]) -> Summary:
    # Where this device had a seat itself, another's was that of whoever had borrowed it.
    if night.phase != "over" or guest in night.holders:
        return night
    return replace(night, holders=tuple(guest if one in others else one for one in night.holders))


async def give_code(caller: Caller, body: AskForHistoryCode) -> HistoryCode:
    services, guest = caller.services, caller.known_guest()
    if body.renew:
        services.rates.passes.take(caller.address)
        new = codes.new_code(codes.HISTORY_LETTERS)
        shared = await services.store.as_writer(lambda one: one.renew_history(guest, _hash(new)))
        return HistoryCode(new, shared)
    links = await services.store.read(lambda store: store.history_links(guest))
    code = codes.as_issued(body.code or "")
    if _hash(code) not in {known for known, _ in links}:
        code = codes.new_code(codes.HISTORY_LETTERS)
        await _link(caller, HistoryLink(_hash(code), guest), links)
    return HistoryCode(code, any(holder != guest for _, holder in links))


async def carry(caller: Caller, body: UseHistoryCode) -> Carried:
    services, code = caller.services, codes.as_issued(body.code)
    with services.rates.guess(caller.address, code):
        links = await services.store.read(lambda store: store.history_links(_hash(code)))
        if not links:
            raise NotFound("no_such_history", "No history has that code. Check the letters.")
    guest = caller.guest or Guest.new()
    if (_hash(code), guest.id) not in links:
        links |= await services.store.read(lambda store: store.history_links(guest.id))
        await _link(caller, HistoryLink(_hash(code), guest.id), links)
    if caller.guest is None:
        await services.store.write(guest.key)
    return Carried(guest.token)


async def leave(caller: Caller) -> LeftHistory:
    guest = caller.known_guest()
    await caller.services.store.as_writer(lambda store: store.leave_history(guest))
    return LeftHistory()


async def _link(caller: Caller, link: HistoryLink, links: Collection[object]) -> None:
    if len(links) >= HISTORY_LINKS:
        detail = f"A history's codes can be made and used {HISTORY_LINKS} times in all."
        raise Illegal("history_full", detail)
    caller.services.rates.passes.take(caller.address)
    await caller.services.store.write(link)


def _hash(code: str) -> str:
    return hashed("history", code)
