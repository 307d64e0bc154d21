"""Playing a night's moves again under other code, for as long as they fit."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from nightcap_api.dev.plan import NAMES, Plan
from nightcap_core import Night, Place, Refusal
from nightcap_core.game import AnyGame
from nightcap_core.luck import new_seed
from nightcap_core.night.decide import unprompted_move
from nightcap_core.night.homies import with_homies
from nightcap_core.records.codec import codec_of
from nightcap_core.records.commands import Start
from nightcap_core.records.record import Move
from nightcap_replays.checking.blame import explained


class Replay(NamedTuple):
    night: Night
    misfit: str = ""
    """Where the moves stop fitting, and why."""
    problem: str = ""
    """What the game has raised."""


def first_records(game: AnyGame, plan: Plan, at: int) -> list[dict[str, Any]]:
    """Of a new night: its opening, and the host's start."""
    people = [Place(NAMES[n], plan.guest(n).id) for n in range(plan.players or 1)]
    places = with_homies(people, [game.autopilot] * plan.homies, game.homies)
    host = plan.guest(0).id
    night = Night.open(game, host, places, seed=plan.seed or new_seed(), options=plan.options)
    start = msgspec.to_builtins(unprompted_move(night.state, host, Start(), at))
    return [msgspec.to_builtins(night.records[0]), {**start, "seq": 2}]


def replayed(game: AnyGame, records: list[dict[str, Any]], at: int) -> Replay:
    """Raises a `Refusal` if not even the opening fits."""
    opening = _move(game, records[0]).command
    host, places = records[0]["guest"], opening.places
    night = Night.open(game, host, places, at=at, seed=opening.seed, options=opening.options)
    for record in records[1:]:
        try:
            night = _moved(night, replace(_move(game, record), at=at))
        except (Refusal, msgspec.ValidationError) as why:
            return Replay(night, f"{_step(night, record, len(records))} does not fit: {why}")
        except Exception as error:
            return Replay(night, f"{_step(night, record, len(records))} fails.", explained(error))
    return Replay(night)


def overdue(night: Night, keys: Iterable[str], at: int) -> Night:
    """The time for those prompts is up, whether or not a timer runs."""
    deadlines = night.state.deadlines | dict.fromkeys(keys, at)
    return replace(night, state=replace(night.state, deadlines=deadlines))


def _move(game: AnyGame, record: dict[str, Any]) -> Move:
    return codec_of(game).records.decode(msgspec.json.encode(record | {"events": []})).move


def _moved(night: Night, move: Move) -> Night:
    """An edit can rename prompts, so an answer goes to whatever its seat is asked now."""
    if move.prompt is not None and not night.over:
        asked = [one.key for one in night.state.prompts if move.seat in one.seats]
        if not asked:
            raise Refusal("not_asked", "That seat is not asked anything there.")
        key = move.prompt if move.prompt in asked else asked[0]
        move = replace(move, prompt=key)
        if move.by == "autopilot" and move.guest is None:
            night = overdue(night, [key], move.at)
    return night.decided(move)


def _step(night: Night, record: dict[str, Any], steps: int) -> str:
    seats, command = night.state.players, dict(record["command"])
    what = " ".join([command.pop("type"), *[f"{one!r:.130}" for one in command.values()]])
    who = f"{seats[record['seat']].name}'s" if record["seat"] in range(len(seats)) else "the"
    return f"Step {night.seq + 1} of {steps}, {who} “{what}”,"
