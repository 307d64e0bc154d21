"""Taking, leaving and passing on seats."""

import re
from collections.abc import Sequence
from itertools import count
from typing import Any

from nightcap_core.game import AnyGame
from nightcap_core.messages import Actor, Latecomer, Player
from nightcap_core.night.state import NightState, Seat
from nightcap_core.records import events as e
from nightcap_core.records.commands import Place
from nightcap_core.refusal import Illegal, Untimely
from nightcap_core.text import MAX_NAME, check_logged, look_of, quoted

_LABEL = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.:-]{0,63}")


def check_label(what: str, label: str) -> None:
    """Ids, codes and levels appear in URLs, file names and tables, so they stay plain."""
    if not _LABEL.fullmatch(label):
        raise Illegal(
            f"bad_{what}",
            f"The {what} {quoted(label)} must be 1 to 64 letters, digits and '_.:-', "
            "and begin with a letter or a digit.",
        )


def check_place(place: Place) -> None:
    check_logged("name", place.name)
    if place.face is not None:
        check_label("face", place.face)
    if place.file is not None:
        check_label("file", place.file)
    if place.guest is not None and place.homie is None:
        check_label("guest", place.guest)
    elif place.homie is not None and place.guest is None:
        check_label("level", place.homie)
    else:
        raise Illegal("bad_seat", "A seat is held by either a guest or a Homie.")


def told_apart(state: NightState, name: str) -> str:
    """`name`, with a number after it if a seat's name looks the same."""
    taken = {look_of(seat.player.name) for seat in state.seats}
    if look_of(name) not in taken:
        return name
    numbered = (f"{name[: MAX_NAME - 3]} {number}" for number in count(2))
    return next(one for one in numbered if look_of(one) not in taken)


def too_many_seats(game: AnyGame) -> str:
    return f"{game.title} has {game.max_seats} seats at most."


def seat_at(state: NightState, number: int) -> Seat:
    if not 0 <= number < len(state.seats):
        raise Illegal(
            "no_such_seat",
            f"There is no seat {number}: the table has {len(state.seats)}, counted from 0.",
        )
    return state.seats[number]


def name_at(state: NightState, number: int) -> str:
    """For a refusal: people know no seat by its number."""
    return seat_at(state, number).player.name


def guest_at(state: NightState, number: int) -> str:
    guest = seat_at(state, number).guest
    if guest is None:
        raise Illegal("not_a_guest", f"{name_at(state, number)} is a Homie, not a guest.")
    return guest


def take(state: NightState, place: Place, veiled: bool = False) -> list[Any]:
    check_place(place)
    heard: list[Any] = []
    if state.phase == "playing":
        if state.game.homies_fill_in and (seat := _homie_seat(state)) is not None:
            return [e.SeatPassed(seat, place, veiled)]
        latecomer = Latecomer(Player(place.name, place.homie))
        heard += state.game.decide(state.table, Actor("guest"), latecomer, state.luck)
    if len(state.seats) >= state.game.max_seats:
        if state.vacated:
            return [e.SeatPassed(state.vacated[0], place, veiled)]
        raise Untimely("table_full", f"The table is full: {too_many_seats(state.game)}")
    return [e.SeatTaken(place), *heard]


def holds_a_secret(state: NightState, number: int) -> bool:
    return state.phase == "playing" and state.game.open_secret(state.table, number) is not None


def veil_to_lift(state: NightState) -> int | None:
    """A veiled seat whose secret no longer counts."""
    secret = state.game.open_secret
    for number in state.roster.veiled:
        veil = state.seats[number].veil
        if veil and secret(state.table, number) != secret(veil[0], number):
            return number
    return None


def _homie_seat(state: NightState) -> int | None:
    seats = enumerate(state.seats)
    unclaimed = [number for number, seat in seats if not (seat.guest or seat.passed_on)]
    return next(iter([*unclaimed, *(() if state.game.keeps_seats else state.vacated)]), None)


def arrange(state: NightState, order: tuple[int, ...]) -> list[Any]:
    if sorted(order) != list(range(len(state.seats))):
        raise Illegal("bad_order", f"`order` must list each of the {len(state.seats)} seats once.")
    if state.phase == "playing":
        _check_swap(state, [seat for seat, old in enumerate(order) if seat != old])
    return [e.SeatsShuffled(order)]


def _check_swap(state: NightState, moved: Sequence[int]) -> None:
    """In play, a guest can move to a Homie's seat where a latecomer would be given it."""
    if state.game.keeps_seats or not state.game.homies_fill_in:
        raise Untimely("already_started", "That is only possible before the night starts.")
    if len(moved) != 2 or all(state.seats[seat].guest for seat in moved):
        raise Untimely("already_started", "During play, someone can only swap with a Homie.")
    if any(holds_a_secret(state, seat) for seat in moved):
        raise Untimely("holds_a_secret", "They can swap once this minigame is over.")


def vacate(state: NightState, number: int) -> list[Any]:
    """A guest's seat goes away in the lobby, and to a Homie in play."""
    guest_at(state, number)
    if state.phase == "lobby":
        return [e.SeatRemoved(number)]
    seat = state.seats[number]
    return [e.SeatPassed(number, Place(seat.player.name, None, state.game.autopilot, seat.face))]


def remove(state: NightState, number: int) -> list[Any]:
    guest, events = guest_at(state, number), vacate(state, number)
    if guest != state.host and state.seats_of(guest) == (number,):
        events.append(e.KeptOut(guest, state.seats[number].player.name))
    return events


def move_in(state: NightState, number: int, guest: str, veiled: bool) -> list[Any]:
    seat = seat_at(state, number)
    place = Place(seat.player.name, guest, face=seat.face)
    check_place(place)
    events: list[Any] = [e.SeatPassed(number, place, veiled)]
    if state.seats_of(state.host) == (number,) and guest != state.host:
        events.append(e.HostChanged(guest))
    return [*events, e.LetIn(guest)] if state.keeps_out(guest) else events
