"""What can be asked about games and codes."""

import msgspec

from nightcap_api import messages as m
from nightcap_api.runtime import clock
from nightcap_api.runtime.access import codes
from nightcap_api.runtime.errors import NotFound
from nightcap_api.runtime.services import Caller
from nightcap_core.game import AnyGame
from nightcap_core.listing import listing_of, picture_of
from nightcap_core.night.views import why_closed
from nightcap_core.records.codec import union
from nightcap_core.registry import all_games
from nightcap_replays.store.rows import EVENING_MS, Summary


def game_info(caller: Caller, game: AnyGame) -> m.GameInfo:
    homies = caller.services.homies(game)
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
        reviews=True,
        version=game.version,
        versions=[one.version for one in all_games() if one.id == game.id],
        pitch=game.pitch,
        homies_fill_in=game.homies_fill_in,
        commands_schema=msgspec.json.schema(union(game.command_types)),
        screens=_screens_path(game),
        listing=listing_of(game),
        picture=f"/web/pictures/{game.id}" if picture_of(game) else None,
        people_only=bool(game.reference.get("people_only")),
    )


def _screens_path(game: AnyGame) -> str | None:
    """Games that share a folder share its address, so a browser loads it once in an evening."""
    if game.screens is None:
        return None
    first = next((one for one in all_games() if one.screens == game.screens), game)
    return f"/web/games/{first.rules}/index.js"


async def find_code(caller: Caller, typed: str, watching: bool) -> m.FoundNight:
    services, code = caller.services, codes.as_issued(typed)
    with services.rates.guess(caller.address, code):
        night = await services.store.read(lambda store: store.night_with_code(code))
        if night is None and watching:
            since = clock.now() - EVENING_MS
            night = await services.store.read(lambda store: store.last_with_code(code, since))
        if night is None:
            raise NotFound("no_such_code", "No open night has that code. Check the letters.")
    found = (await services.rooms.current(night)).night
    state = found.state
    # A locked door keeps strangers out altogether.
    may_watch = watching and (not state.locked or state.has_member(caller.guest_id))
    if not may_watch and (why := await services.rooms.ask(found, why_closed, state)):
        way_in = " If you have a seat there, type a pass in place of the code." * state.locked
        raise NotFound("code_closed", f"That night cannot be joined. {why}{way_in}")
    return m.FoundNight(night)


def past_night(summary: Summary, guest: str | None) -> m.PastNight:
    yours = tuple(seat for seat, holder in enumerate(summary.holders) if guest and holder == guest)
    shared = {name: getattr(summary, name, None) for name in m.PastNight.__struct_fields__}
    return msgspec.convert(shared | {"yours": yours}, m.PastNight)
