"""What can be asked without changing anything."""

import asyncio
import re

import msgspec

from nightcap_api import messages as m
from nightcap_api.http.auth import Call
from nightcap_api.http.errors import HttpError
from nightcap_api.routes import pages
from nightcap_api.runtime import codes
from nightcap_api.runtime.services import Bar
from nightcap_api.settings import MAX_PAGE, RECORD_NIGHTS
from nightcap_core import Illegal, Malformed, Night
from nightcap_core.game import AnyGame
from nightcap_core.night.review import reviewer_of
from nightcap_core.night.seating import seat_at
from nightcap_core.night.views import why_closed
from nightcap_core.records.codec import union
from nightcap_core.refusal import Forbidden
from nightcap_core.registry import all_games, broken_plugins, newest_games
from nightcap_replays.guest_record import record_of
from nightcap_replays.store.rows import Summary

_CURSOR = re.compile(r"([0-9]{1,15})-([!-~]{1,64})")
_DEFAULT_PAGE = 20


async def health(bar: Bar) -> m.Health:
    await bar.disk.read(lambda store: store.nights(limit=1))
    tasks = len(asyncio.all_tasks())
    return m.Health("ok", len(bar.rooms), bar.rates.open_streams, len(bar.timers), tasks)


def games(bar: Bar) -> m.Games:
    games = [game_info(bar, game) for game in newest_games().values()]
    return m.Games(games, [plugin.summary for plugin in broken_plugins()])


def game_info(bar: Bar, game: AnyGame) -> m.GameInfo:
    homies = bar.homies(game)
    return m.GameInfo(
        id=game.id,
        title=game.title,
        rules=game.rules,
        min_seats=game.min_seats,
        max_seats=game.max_seats,
        options=msgspec.to_builtins(game.options_type()),
        options_schema=msgspec.json.schema(game.options_type),
        reference=dict(game.reference),
        homies=list(homies),
        characters={level: homie.character for level, homie in homies.items()},
        reviews=game.reviewer is not None,
        version=game.version,
        versions=[one.version for one in all_games() if one.id == game.id],
        pitch=game.pitch,
        homies_fill_in=game.homies_fill_in,
        commands_schema=msgspec.json.schema(union(game.command_types)),
        screens=f"/web/{pages.screens_path(game)}index.js" if game.screens else None,
    )


async def find_code(call: Call) -> m.FoundNight:
    bar, code = call.bar, codes.as_issued(call.path("code"))
    with bar.rates.guess(call.address):
        night = await bar.disk.read(lambda store: store.night_with_code(code))
        if night is None:
            raise HttpError(404, "no_such_code", "No open night has that code. Check the letters.")
        if why := why_closed((await bar.rooms.current(night)).night.state):
            raise HttpError(404, "code_closed", f"That night cannot be joined. {why}")
    return m.FoundNight(night)


async def own_nights(call: Call) -> m.Page:
    guest, before, limit = call.known_guest(), _cursor(call), call.number("limit")
    size = _DEFAULT_PAGE if limit is None else limit
    if not 1 <= size <= MAX_PAGE:
        raise Illegal("bad_limit", f"`limit` runs from 1 to {MAX_PAGE}.")
    found = await call.bar.disk.read(
        lambda store: store.nights(guest=guest, before=before, limit=size + 1)
    )
    page = [_past_night(summary, guest) for summary in found[:size]]
    return m.Page(page, f"{page[-1].opened_at}-{page[-1].night}" if found[size:] else None)


def _cursor(call: Call) -> tuple[int, str] | None:
    cursor = call.query("cursor")
    if cursor is None:
        return None
    if found := _CURSOR.fullmatch(cursor):
        return int(found[1]), found[2]
    raise Malformed("bad_query", "`cursor` must be the `next` of an earlier page.")


def _past_night(summary: Summary, guest: str) -> m.PastNight:
    return m.PastNight(
        night=summary.night,
        game=summary.game,
        phase=summary.phase,
        seq=summary.seq,
        opened_at=summary.opened_at,
        updated_at=summary.updated_at,
        seats=summary.seats,
        yours=tuple(seat for seat, holder in enumerate(summary.holders) if holder == guest),
        winners=summary.winners,
        fork=summary.fork,
    )


async def record(call: Call) -> m.GuestRecord:
    guest = call.known_guest()
    nights = await call.bar.disk.read(lambda store: store.nights(guest=guest, limit=RECORD_NIGHTS))
    return m.GuestRecord(record_of(guest, nights))


async def view(call: Call) -> bytes:
    room = await call.bar.rooms.current(call.path("night"))
    seat = call.number("seat")
    if seat is None:
        return room.view(call.guest_id)
    require_eyes(room.night, room.own(call.guest_id), seat)
    return room.encoded(room.night.seat_view(seat, not_before=room.grace))


async def log(call: Call) -> bytes:
    room = await call.bar.rooms.current(call.path("night"))
    require_over(room.night, "The log holds the seed, so it is given out")
    return await call.bar.disk.read(lambda store: store.export_log(room.night.id))


async def review(call: Call) -> bytes:
    night = (await call.bar.rooms.current(call.path("night"))).night
    return await call.bar.reviews.of(night.id, reviewer_of(night).version)


def require_over(night: Night, what: str) -> None:
    if not night.over:
        raise Forbidden("not_over", f"{what} only once the night is over.")


def require_eyes(night: Night, guest: str | None, seat: int) -> None:
    seat_at(night.state, seat)
    if not night.over and seat not in night.state.seats_of(guest):
        raise Forbidden("not_your_seat", f"Seat {seat}'s view is its own until the night is over.")
