"""A game as one function."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from importlib.resources.abc import Traversable
from itertools import accumulate, pairwise
from typing import Any, ClassVar, Literal, TypeAlias

from msgspec import Meta, Struct

from ..drawings import Strokes
from ..sentences import Line
from .play import Play
from .things import Among

Teams: TypeAlias = Literal[
    "alone", "pairs", "two-teams", "three-teams", "four-teams", "one-against-all"
]
Sides: TypeAlias = tuple[tuple[int, ...], ...]
Scores: TypeAlias = Sequence[float]
"""By side; higher is better."""

_TEAM_COUNTS = {"two-teams": 2, "three-teams": 3, "four-teams": 4}


class Ask(Struct, frozen=True, gc=False):
    """A question as its player sees it. Without `options`, it takes typed text or a `sketch`."""

    question: Line
    options: tuple[Line, ...] = ()
    facts: dict[str, Any] = {}
    """What a strategy decides from."""
    columns: int = 0
    """If the options are a grid, its width."""
    open: bool = False
    """Neither it nor its answer is a secret, so a shared device needs no cover screen."""
    about: dict[str, Any] = {}
    """The named values of the question."""
    values: tuple[Any, ...] = ()
    """What each option stands for."""
    barred: tuple[int, ...] = ()
    """The options that cannot be chosen now."""
    sketch: bool = False
    drawings: tuple[str | None, ...] = ()
    """If any option is a drawing, each one's id."""


class Script(Struct, frozen=True):
    """Its fields are its numbers. `play` is run again from the top whenever that is needed."""

    id: ClassVar[str]
    title: ClassVar[str]
    seats: ClassVar[Sequence[int]]
    version: ClassVar[int] = 1
    order: ClassVar[int] = 100
    opening: ClassVar[str] = ""
    """How to win, in one sentence of at most 20 words. Without it, the pitch is used."""
    crowd_opening: ClassVar[str] = ""
    sample_questions: ClassVar[Sequence[Any]] = ()
    """What its example asks, in place of the `content`."""
    sample_answers: ClassVar[Sequence[str]] = ()
    """What the players of its example type, one after another."""
    sample_drawings: ClassVar[Sequence[Strokes]] = ()
    """What they draw."""
    example_says: ClassVar[Sequence[str]] = ()
    """Bits of questions, answers and sentences. Its example has them, if a rehearsal gets there."""
    rules: ClassVar[Sequence[str]] = ()
    """How to play, a sentence or two each. The docstring is the pitch."""
    teams: ClassVar[Sequence[Teams] | Mapping[Teams, Sequence[int]]] = ("alone",)
    """The line-ups that a host can choose, each with its table sizes if those are fewer."""
    crowd_from: ClassVar[int | None] = None
    """From so many players on, whoever lets the time run out has answered None."""
    crowd_rules: ClassVar[Sequence[str]] = ()
    people_only: ClassVar[bool] = False
    """Homies sit out, so `seats` counts people, and a player's seat can be any at the table."""
    open_hands: ClassVar[bool] = False
    """What is dealt to each player lies face up. Otherwise `nightcap check` calls that a leak."""
    timer: ClassVar[int] = 30
    scored_in: ClassVar[str | None] = "points"
    """What a player's score is called, or None if the script keeps none."""
    content: ClassVar[Sequence[Any]] = ()
    frame: ClassVar[str] = ""
    """The sentence whose `{}` its own questions fill. It must then read each with `unmarked`."""
    own_scene: ClassVar[bool] = False
    """It makes its own pictures, and gets none by default."""
    screens: ClassVar[Traversable | None] = None
    learned: ClassVar[Traversable | None] = None
    """A policy file. Once it is there, the game has a `learned` Homie. No subclass inherits it."""
    foresight: ClassVar[int] = 8
    """How many changes of the scores a Homie looks ahead."""
    most_options: ClassVar[int] = 10
    most_turns: ClassVar[int] = 100
    """No player is asked more often."""
    facts: ClassVar[Mapping[str, Among]] = {}
    """The bounds of its questions' facts, which makes them features."""

    async def play(self, table: Play) -> Scores | None:
        """Without scores of its own, sides rank by who lasted longest, and then by points."""
        raise NotImplementedError(f"{type(self).__name__} needs `async def play(self, table)`.")

    def strategy(self, asked: Ask, whims: bytes) -> int | str | None:
        """A good option's index, or a text, from the ask and eight random bytes. None: any."""
        return None

    def decoys(self, asked: Ask) -> Sequence[str]:
        """What a Homie may type. With none, it sits out."""
        return ()

    def for_example(self) -> "Script":
        """The script as its example plays it, if that needs other numbers."""
        return self

    def content_for(self, crowd: bool) -> Sequence[Any]:
        return self.content

    def questions_needed(self, players: int, crowd: bool) -> int:
        return 30


def house_rule(label: str, least: int | None = None, most: int | None = None) -> Meta:
    """Lets the host set a field, as in `laps: Annotated[int, house_rule("Laps", 1, 9)] = 2`."""
    return Meta(description=label, ge=least, le=most, extra={"house_rule": True})


def sides_of(teams: Teams, players: int) -> Sides:
    """Neighbours play together. Where the sides cannot be equal, the later ones are larger."""
    if teams == "one-against-all":
        return (0,), tuple(range(1, players))
    count = players if teams == "alone" else _TEAM_COUNTS.get(teams) or players // 2
    edges = [players * side // count for side in range(count + 1)] if count else []
    return tuple([tuple(range(low, high)) for low, high in pairwise(edges) if low < high])


def ranks(records: Sequence[Any]) -> list[int]:
    """For each, how many of the others are lower."""
    return list(map(sorted(records).index, records))


def weighted(weights: Sequence[int], whims: bytes) -> int:
    """An index, as likely as its weight: for a strategy that a rival must not be able to read."""
    if fixed := getattr(whims, "weighted", None):  # The whims of odds.py, which tries each index.
        return int(fixed(weights))
    spot = int.from_bytes(whims[:4], "little") % sum(weights)
    return bisect_right(list(accumulate(weights)), spot)
