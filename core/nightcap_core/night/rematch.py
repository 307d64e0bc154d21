"""Who and what goes on from a finished night to the next."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from nightcap_core.game import LEARNED, AnyGame, Homies, yardstick
from nightcap_core.night.decide import checked_options
from nightcap_core.night.faults import GameFault
from nightcap_core.night.homies import free_name
from nightcap_core.night.opening import taught_after
from nightcap_core.night.seating import too_many_seats
from nightcap_core.night.state import NightState, Seat
from nightcap_core.records.commands import Carried, Open, Place
from nightcap_core.refusal import Illegal, Refusal, Untimely

BY_GAME = "by game"
"""Among what an evening remembers, each game's `own_lasting_options`."""
_LEVELS = "levels lacking"
# With two packs more, the opening still fits a log's line.
_MOST_BY_GAME = 200_000


def require_one_can_follow(state: NightState) -> None:
    if state.opened.fork is not None:
        why = "A what-if is no part of an evening, so it has no next game. Go back to its night."
        raise Illegal("no_rematch", why)
    if state.phase != "over":
        raise Untimely("not_over", "A rematch is only possible once the night is over.")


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


def levels(state: NightState, opening: Open) -> dict[int, str]:
    """By each Homie's colour, its level, or the one that it had before a game that lacks that."""
    kept = ((opening.carried and opening.carried.remembered) or {}).get(_LEVELS)
    before = kept if isinstance(kept, dict) else {}
    came = {(place.name, place.homie, place.colour) for place in opening.places}
    wanted = {}
    for seat in state.seats:
        if level := seat.player.homie:
            stayed = (seat.player.name, level, seat.colour) in came
            wanted[seat.colour] = str(before.get(str(seat.colour), level)) if stayed else level
    return wanted


def places(
    seats: Sequence[Seat], game: AnyGame, homies: Homies | None, wanted: Mapping[int, str]
) -> tuple[list[Place], dict[str, Any]]:
    """A Homie who played on for a guest gives their name and face back.

    With them comes what the evening must remember, to give Homies their levels back later.
    """
    found = [_place_of(seat, game, homies, wanted.get(seat.colour)) for seat in seats]
    for number, seat in enumerate(seats):
        if seat.passed_on and not seat.guest:
            name = free_name(game.homies[game.autopilot], [one.name for one in found])
            found[number] = replace(found[number], name=name, face=None)
    given = {one.colour: one.homie for one in found if one.homie}
    lacking = {str(colour): one for colour, one in wanted.items() if given.get(colour, one) != one}
    return found, {_LEVELS: lacking} if lacking else {}


def _place_of(seat: Seat, game: AnyGame, homies: Homies | None, wanted: str | None) -> Place:
    """If `homies` lacks its level, `learned` becomes `hard`, and any other the game's usual one."""
    level, file = seat.player.homie, seat.file
    if level and homies is not None:
        best_first = [wanted or level, *[yardstick(game)] * (wanted == LEARNED)]
        level = next((one for one in best_first if one in homies), game.autopilot)
        file = homies[level].file
    return Place(seat.player.name, seat.guest, level, seat.face, seat.colour, file)


def remembered(state: NightState, opening: Open) -> dict[str, Any]:
    game, kept = state.game, dict((opening.carried and opening.carried.remembered) or {})
    chosen, usual = msgspec.json.decode(msgspec.json.encode([state.options, game.options_type()]))
    kept.pop(_LEVELS, None)
    for name in game.lasting_options:
        kept.pop(name, None)
        if chosen.get(name) != usual.get(name):
            kept[name] = chosen.get(name)
    by_game = {one: own for one, own in kept.pop(BY_GAME, {}).items() if one != game.id}
    changed = [name for name in game.own_lasting_options if chosen[name] != usual[name]]
    if changed:
        by_game[game.id] = {name: chosen[name] for name in changed}
    while len(msgspec.json.encode(by_game).decode()) > _MOST_BY_GAME:
        del by_game[next(iter(by_game))]
    if by_game:
        kept[BY_GAME] = by_game
    # A game with a bug must not keep its table from going on to another.
    with suppress(GameFault):
        kept.update(game.remembered(state.table) if state.table is not None else {})
    return kept


def carried(state: NightState, host: str, remembered: dict[str, Any]) -> Carried | None:
    # Their names stay in the night that they were removed from, and so are purged with it.
    kept_out = tuple([Place("", one.guest) for one in state.kept_out])
    absent = state.absent_host if host == state.host else state.absent_after(host)
    kept = Carried(absent, kept_out, state.locked, state.reactions, remembered or None, state.speed)
    kept = replace(kept, taught=taught_after(state))
    return None if kept == Carried() else kept


def fitting_options(state: NightState, game: AnyGame, remembered: dict[str, Any]) -> dict[str, Any]:
    """Those of a night's options, and of the evening's, that this version of a game takes."""
    own = msgspec.to_builtins(state.options) if game.id == state.game.id else {}
    remembered = dict(remembered)
    own |= remembered.pop(BY_GAME, {}).get(game.id, {})
    kept: dict[str, Any] = {}
    for name, value in (*own.items(), *remembered.items()):
        with suppress(Refusal):
            checked_options(game, kept | {name: value})
            kept[name] = value
    return kept
