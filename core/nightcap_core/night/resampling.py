"""Worlds to search in: a night in which all that one seat cannot know is drawn afresh."""

import reprlib
from collections.abc import Sequence
from numbers import Integral
from typing import Any, NoReturn

from msgspec.structs import replace

from nightcap_core.game import AnyGame
from nightcap_core.luck import Luck, seed_hash
from nightcap_core.night.decide import require_running
from nightcap_core.night.history import History
from nightcap_core.night.night import Night
from nightcap_core.night.seating import seat_at
from nightcap_core.night.state import NightState, Seat, roster_of
from nightcap_core.records.events import Opened
from nightcap_core.records.record import AnyRecord, Record
from nightcap_core.refusal import Illegal, Malformed, Untimely

MAX_SEED_BITS = 512


class World(Night, frozen=True, dict=True):
    """A night that no seed has led to. It plays on like any other, and has no log."""

    def records_after(self, seq: int) -> tuple[AnyRecord, ...]:
        """Record 1 stands for all that came before. Those after it can be read."""
        return super().records_after(seq) if seq > 0 else no_log()

    def at_step(self, step: int) -> NoReturn:
        no_log()

    def rematch(self, guest: str, **anything: Any) -> NoReturn:
        no_log()


def resampled(night: Night, seat: int, seed: int) -> Night:
    """One of the nights that `seat` could be in, each as likely as it truly is.

    The same guests and Homies hold the seats. Rivals' open answers are withdrawn, and Homies give
    new ones at the next `submit` or `advance`.
    """
    state, luck = night.state, luck_of(seed)
    require_running(state)
    if state.phase == "lobby":
        raise Untimely("not_started", "A night can be resampled once it has started.")
    seat_at(state, seat)
    table = state.game.resample(state.table, seat, luck)
    return world_of(state.game, state.options, state.host, state.seats, table, luck)


def luck_of(seed: int) -> Luck:
    """Kept apart from the seeds of real nights, so that no number brings back the real future."""
    if not isinstance(seed, Integral) or not 0 <= int(seed) < 2**MAX_SEED_BITS:
        raise Malformed(
            "bad_seed",
            f"A world's seed is a whole number from 0 to 2**{MAX_SEED_BITS} - 1, "
            f"not {reprlib.repr(seed)}.",
        )
    return Luck(f"resampled/{int(seed)}")


def world_of(
    game: AnyGame, options: Any, host: str, seats: Sequence[Seat], table: Any, luck: Luck
) -> World:
    """It is built from nothing but the arguments, so it holds no old record and no real seed."""
    digest = seed_hash(luck.seed)
    opened = Opened(game.rules, luck.seed, digest, True, options, host)
    tickets = max(seat.ticket for seat in seats) + 1
    state = NightState(
        game, opened, options, host, "playing", tuple(seats), tickets=tickets, table=table
    )
    state = replace(state, roster=roster_of(state))
    first: AnyRecord = Record(1, 0, "host", None, None, None, None, ())
    return World(digest[:32], History().extended([first], state), state)


def no_log() -> NoReturn:
    raise Illegal(
        "resampled",
        "A resampled night has no log: it cannot be written, stored, replayed or rematched.",
    )
