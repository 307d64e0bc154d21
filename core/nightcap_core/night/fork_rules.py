"""What deciding does otherwise in a fork."""

import hashlib
from collections.abc import Sequence
from functools import cache
from types import GenericAlias
from typing import Any

import msgspec

from nightcap_core.game import AnyGame
from nightcap_core.messages import Actor, Latecomer, Player
from nightcap_core.night import seating
from nightcap_core.night.state import NightState
from nightcap_core.records import commands as c
from nightcap_core.records import events as e
from nightcap_core.records.codec import codec_of, union
from nightcap_core.records.record import Move
from nightcap_core.refusal import Illegal
from nightcap_core.words import without_words


def check_opening(game: AnyGame, opening: c.Open, fork: c.Fork) -> None:
    parent, seats = fork.parent, len(opening.places)
    seating.check_label("night", parent.night)
    for level in filter(None, [*parent.homies, *[player.homie for player in fork.players]]):
        seating.check_label("level", level)
    # Latecomers can have made the parent's table larger than it began.
    in_the_end = len(parent.homies)
    by_round = parent.step is None
    if not (
        game.why_no_forks is None
        and opening.seed_chosen
        and 0 <= parent.seat < in_the_end
        and (1 <= parent.round <= len(parent.scores) if by_round else parent.round >= 0)
        and (in_the_end == seats if by_round else in_the_end >= seats == len(fork.players))
        and all(place.homie == parent.others for place in opening.places)
        and all(len(by_seat) == in_the_end for by_seat in parent.scores)
        and len(parent.places) in (0, in_the_end)
        and all(0 <= seat < in_the_end for seat in parent.winners)
    ):
        raise Illegal("bad_fork", "What this fork says of its parent does not fit its own table.")
    for answer in fork.script.values():
        if not isinstance(codec_of(game).command(answer), game.command_types):
            raise Illegal("bad_fork", "A fork's script holds nothing but answers to prompts.")


def repeats(state: NightState, move: Move) -> bool:
    """Whether the move is one of the parent's, given again."""
    return state.precedent is not None and move.guest in c.REPEATERS


def players(state: NightState, move: Move) -> tuple[Player, ...]:
    """A game for people drops a Homie's answers, but not those of whoever took its seat here."""
    seats, seat = state.players, move.seat or 0
    if state.game.people_only and move.by == "guest":
        return (*seats[:seat], Player(seats[seat].name, None), *seats[seat + 1 :])
    return seats


def bookkeeping(state: NightState, move: Move) -> list[Any]:
    command, fork, precedent = move.command, state.opened.fork, state.precedent
    if fork is None or precedent is None or move != Move(move.at, "autopilot", None, command):
        raise Illegal("bad_fork", "Only the server gives that command, and only in a fork.")
    match command:
        case c.ForkMoves(moves):
            return [e.ForkMovesNoted(moves)]
        case c.ForkCue(move=at) if precedent.cued < at < len(precedent.moves.listed):
            return [e.ForkCued(at)]
        case c.ForkSeat(seat, place) if precedent.players and 0 <= seat <= len(state.seats):
            return _seated(state, seat, place, fork.parent.others)
    raise Illegal("bad_fork", "That command does not fit this fork.")


def _seated(state: NightState, seat: int, place: c.Place, level: str) -> list[Any]:
    stand_in = c.Place(place.name, homie=level, face=place.face, colour=place.colour)
    seating.check_place(stand_in)
    seating.check_label("level", place.homie or level)
    stands_for = e.ForkSeated(seat, place)
    if seat < len(state.seats):
        return [stands_for]
    if state.phase != "playing" or seat >= state.game.max_seats:
        raise Illegal("bad_fork", "This fork has no room for that seat.")
    latecomer = Latecomer(stands_for.player)
    heard = state.game.decide(state.table, Actor("guest"), latecomer, state.luck)
    return [e.SeatTaken(stand_in), stands_for, *heard]


def reworded(state: NightState, key: str | None, events: Sequence[Any]) -> Sequence[Any]:
    """Questions are words, and the parent may have had others than this night would draw."""
    known = state.precedent.moves.words if state.precedent else None
    if not known or (found := known.get(words_key(state, key, events))) is None:
        return events
    try:
        logged: Sequence[Any] = msgspec.convert(found, _events_of(state.game))
    except msgspec.ValidationError:
        return events
    return logged if without_words(logged) == without_words(events) else events


def words_key(state: NightState, key: str | None, events: Sequence[Any]) -> str:
    told = msgspec.json.encode([state.questions.get(key or ""), without_words(events)])
    return hashlib.blake2b(told, digest_size=8).hexdigest()


@cache
def _events_of(game: AnyGame) -> Any:
    return GenericAlias(list, (union(game.event_types),))
