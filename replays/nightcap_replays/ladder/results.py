"""Which nights count for a rating, and who played them."""

from typing import Literal

from msgspec import Struct

from nightcap_core.night.state import NightState, Seat
from nightcap_core.playouts import PlaysCards
from nightcap_core.playouts.seating import NO_SEAT_HOST


class Who(Struct, frozen=True, array_like=True, gc=False):
    """Two of one `kind` and `key` are the same player, whatever their names."""

    kind: Literal["homie", "policy", "agent", "bot", "member", "guest"]
    key: str
    name: str


class Result(Struct, frozen=True, omit_defaults=True, gc=False):
    game: str
    """Or the card, if the arena played one alone."""
    players: tuple[Who | None, ...]
    """By seat. A seat that its guest left is nobody's."""
    places: tuple[int, ...]
    sides: tuple[tuple[int, ...], ...] = ()
    """Unless every seat played for itself."""
    arena: bool = False


def result_of(state: NightState) -> Result | None:
    """Whoever chose the seed could know the luck, so such a night counts only in the arena."""
    opened, game, seats = state.opened, state.game, state.seats
    if not (state.ended and state.ended.winners) or opened.fork:
        return None
    arena = opened.host == NO_SEAT_HOST and not any(seat.guest for seat in seats)
    if opened.seed_chosen and not arena:
        return None
    card = game.card_alone(state.table) if arena and isinstance(game, PlaysCards) else None
    name, sides, places = card or (game.id, game.sides(state.table), game.places(state.table))
    places = places or [1 + (seat not in state.ended.winners) for seat in range(len(seats))]
    alone = len(sides) == len(seats)
    players = tuple([_who(seat, seat.guest in state.bot_guests) for seat in seats])
    return Result(name, players, tuple(places), () if alone else tuple(map(tuple, sides)), arena)


def _who(seat: Seat, is_bot: bool) -> Who | None:
    name, level = seat.player.name, seat.player.homie or ""
    if is_bot:
        # A program gets a new token whenever it is started.
        return Who("bot", name, name)
    if seat.guest:
        return Who("guest", f"{seat.first_guest} {name}", name)
    if seat.passed_on:
        return None
    if seat.file is None:
        return Who("homie", level, level)
    kind, _, digest = seat.file.partition(":")
    return Who("policy" if kind == "policy" else "agent", digest, level)
