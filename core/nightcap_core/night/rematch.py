"""Who and what goes on from a finished night to the next."""

from contextlib import suppress
from typing import Any

import msgspec

from nightcap_core.game import AnyGame, Homies
from nightcap_core.night.decide import checked_options
from nightcap_core.night.seating import too_many_seats
from nightcap_core.night.state import NightState, Seat
from nightcap_core.records.commands import AS_PLAYED, Carried, Open, Place
from nightcap_core.refusal import Illegal, Refusal


def seats_for(state: NightState, game: AnyGame, *, same_table: bool) -> list[Seat]:
    """As a rule, every seat moves up by one.

    For the evening's next game, the Homies of guests who left go, and then any without room.
    """
    seats = [one for n, one in enumerate(state.seats) if same_table or n not in state.vacated]
    people = sum(1 for seat in seats if seat.guest)
    if people > game.max_seats:
        raise Illegal("too_many_seats", f"{too_many_seats(game)} You are {people} people.")
    spare = [seat for seat in seats if not seat.guest][game.max_seats - people :]
    seats = [seat for seat in seats if seat not in spare]
    return seats[1:] + seats[:1] if game.rotates(len(seats)) else seats


def place_of(seat: Seat, game: AnyGame, homies: Homies | None) -> Place:
    """A Homie of a level that `homies` lacks becomes the game's usual one."""
    level = seat.player.homie
    lacking = level == AS_PLAYED or (level and homies is not None and level not in homies)
    return Place(seat.player.name, seat.guest, game.autopilot if lacking else level, seat.face)


def remembered(state: NightState, opening: Open) -> dict[str, Any]:
    before = (opening.carried and opening.carried.remembered) or {}
    return {**before, **(state.game.remembered(state.table) if state.table is not None else {})}


def carried(state: NightState, host: str, remembered: dict[str, Any]) -> Carried | None:
    kept_out = tuple([Place(one.name, one.guest) for one in state.kept_out])
    absent = state.absent_host if host == state.host else state.absent_after(host)
    kept = Carried(absent, kept_out, state.locked, state.reactions, remembered or None)
    return None if kept == Carried() else kept


def fitting_options(state: NightState, game: AnyGame, remembered: dict[str, Any]) -> dict[str, Any]:
    """Those of a night's options, and of the evening's, that this version of a game takes."""
    own = msgspec.to_builtins(state.options) if game.id == state.game.id else {}
    kept: dict[str, Any] = {}
    for name, value in (own | remembered).items():
        with suppress(Refusal):
            checked_options(game, kept | {name: value})
            kept[name] = value
    return kept
