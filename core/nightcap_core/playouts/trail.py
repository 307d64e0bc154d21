"""A playout's answers, and the real night that they make."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeAlias

from nightcap_core.night.night import Night
from nightcap_core.playouts.script_loop import Steps
from nightcap_core.records.record import Move
from nightcap_core.script.game.messages import command_for

Given: TypeAlias = tuple[int, str | None, Any, bool]
"""The seat, its prompt's key if it has several, the command, and whether the autopilot gave it."""
Trail: TypeAlias = list[Given | Steps]


def caught_up(night: Night, trail: Trail, done: int) -> tuple[Night, int]:
    """`night` has the first `done` answers already. Also gives how many there are."""
    for given in islice(_answers(trail), done, None):
        night, done = answered(night, *given), done + 1
    return night, done


def answered(night: Night, seat: int, key: str | None, command: Any, stood_in: bool) -> Night:
    key = key or next(prompt.key for prompt in night.state.prompts if seat in prompt.seats)
    guest = night.state.seats[seat].guest
    by: Any = "autopilot" if stood_in else "guest" if guest else "homie"
    return night.moved(Move(night.history.last.at, by, guest, command, seat, key))


def _answers(trail: Trail) -> Iterator[Given]:
    for entry in trail:
        if not isinstance(entry, Steps):
            yield entry
            continue
        for number, step in enumerate(entry):
            for seat, answer in step.items():
                command = command_for(0 if answer is None else answer)
                yield seat, None, command, (number, seat) in entry.stood_in
