"""A seat's view, in the shape of the run that it was made from. None of it is wording."""

from collections.abc import Collection, Mapping
from typing import Any, Self

from msgspec import Struct

from ..kit.script import Ask, Sides
from ..kit.things import Among, Kept, Thing
from ..run.views import SceneView
from ..sentences import SeatNumber

_UNKNOWN = Among(())


class Player(Struct, gc=False):
    """A view has only each side's score, which goes to the side's first player."""

    points: float
    out_at: int | None


class Position(Struct, gc=False):
    sides: Sides
    seat: int
    crowd: bool
    players: list[Player]
    round: tuple[int, int] | None
    race: bool
    asked: Collection[int]
    answers: Mapping[int, Any]
    known: Mapping[str, Any]
    """As the view holds them."""
    ask: Ask | None

    @classmethod
    def of(cls, scene: SceneView, sides: Sides, seat: int, *, crowd: bool, scored: bool) -> Self:
        own = next((part for part in scene.yours if part.seat == seat), None)
        scores = dict(scene.tally if scored else ())
        players = [
            Player(float(scores.get(one, 0)) * (one == side[0]), 0 if one in scene.out else None)
            for side in sides
            for one in side
        ]
        answers = {one: _restored(answer) for one, answer in scene.answers}
        known = scene.known | own.known if own else scene.known
        ask = own.ask if own else None
        return cls(
            sides, seat, crowd, players, scene.round, scene.race, scene.asked, answers, known, ask
        )

    def things(self, of_each: Collection[str]) -> dict[str, Thing]:
        return {
            name: Thing(name, _UNKNOWN, {one: _restored(part) for one, part in value}, each=True)
            if name in of_each
            else Thing(name, _UNKNOWN, Kept(_restored(value)))
            for name, value in self.known.items()
        }


def _restored(value: Any) -> Any:
    kind = type(value)
    if kind is list or kind is tuple:
        return tuple([part if type(part) is int else _restored(part) for part in value])
    if kind is dict:
        return SeatNumber(value["seat"]) if type(value.get("seat")) is int else ""
    return value
