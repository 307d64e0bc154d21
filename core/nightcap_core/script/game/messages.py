"""The commands, events and table of every script's game."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct

from nightcap_core.messages import Message
from nightcap_core.words import Words

from ..drawings import GRID, MAX_POINTS, Strokes
from ..kit.script import Sides
from ..run.runner import Token
from ..run.views import SceneView
from ..sentences import MAX_TEXT

MAX_OPTIONS = 1000


class Pick(Message, frozen=True, tag="pick"):
    """An option, by its index."""

    option: Annotated[int, Meta(ge=0, le=MAX_OPTIONS - 1)]


class Say(Message, frozen=True, tag="say"):
    """A typed answer."""

    text: Annotated[str, Meta(max_length=MAX_TEXT)]


Stroke = Annotated[
    tuple[Annotated[int, Meta(ge=0, le=GRID - 1)], ...],
    Meta(min_length=3, max_length=1 + 2 * MAX_POINTS),
]


class Sketch(Message, frozen=True, tag="sketch"):
    """A drawing. Each stroke is a colour, and then the x and y of each point. No strokes pass."""

    strokes: Annotated[tuple[Stroke, ...], Meta(max_length=MAX_POINTS)]


class HideDrawing(Message, frozen=True, tag="hide_drawing"):
    """Host: show the drawing with this id no longer. It scores as before."""

    drawing: Annotated[str, Meta(max_length=16)]


class Hide(Message, frozen=True, tag="hide"):
    """Host: show a typed answer no longer. It scores as before."""

    # In capitals, one letter can become three.
    text: Annotated[str, Meta(max_length=3 * MAX_TEXT)]


class NoAnswer(Message, frozen=True, tag="no_answer"):
    """The server gives this when the time runs out on a question that needs no answer."""


class Began(Message, frozen=True, tag="began"):
    """All luck follows from `secret`. Verifying takes the `questions` from the log."""

    secret: str
    sides: Sides
    questions: Words[tuple[Any, ...]] = ()
    round: Words[int | None] = None
    asked: Words[int] = 0


class Answered(Message, frozen=True, tag="answered", omit_defaults=True):
    """Where they change with it: the `round`, and how many questions have been `asked`."""

    seat: int
    answer: int | str | Strokes | None
    round: Words[int | None] = None
    asked: Words[int] = 0


class Scored(Message, frozen=True, tag="scored"):
    """Each seat's points, whenever any have changed."""

    points: tuple[int | float, ...]


class Finished(Message, frozen=True, tag="finished"):
    places: tuple[int, ...]


class AnswerHidden(Message, frozen=True, tag="answer_hidden"):
    text: str


class DrawingHidden(Message, frozen=True, tag="drawing_hidden"):
    drawing: str


Command = Pick | Say | Sketch | Hide | HideDrawing | NoAnswer
Event = Began | Answered | Scored | Finished | AnswerHidden | DrawingHidden


def command_for(answer: int | str | Strokes) -> Pick | Say | Sketch:
    if isinstance(answer, tuple):
        return Sketch(answer)
    return Say(answer) if isinstance(answer, str) else Pick(int(answer))


def drop_unasked(events: Sequence[dict[str, Any]]) -> None:
    """From a night's events as JSON. A question that never came up may be asked another time."""
    for began in [one for one in events if one["type"] == "began" and "asked" in one]:
        del began["questions"][max(one.get("asked", 0) for one in events) :]


class ScriptTable(Struct, frozen=True):
    """`step` goes up whenever something new is asked. `places` are by seat, once it is over.

    The last `grace` seconds before the deadline are for texts and drawings on their way.
    """

    sides: Sides
    crowd: bool
    step: int
    scene: SceneView
    places: tuple[int, ...] = ()
    grace: int = 0
    numbers: dict[str, Any] = {}
    """The house rules that differ from the script's own."""
    memory: tuple[tuple[Token, ...], ...] | None = None
    """All that the viewer's one seat has seen, from which a Homie makes worlds to search in."""
    seconds: int | None = None
    """The time to answer, without `lead_in` and `grace`."""
    lead_in: int = 0
    """The seconds before that time begins, in which screens tell the last step."""
    typed: bool = False
    """Whether there are typed answers, which the host can hide."""
    sketching: bool = False
    """Whether someone is asked for a drawing."""
    sitting_out: tuple[int, ...] = ()
    """The Homies' seats in a game for people. They are in no side, and are placed last."""
