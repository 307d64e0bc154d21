"""Who sits in each seat of a playout, and all that follows from that before any luck."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from msgspec import Struct

from nightcap_core.game import LEARNED, AnyGame, Homie
from nightcap_core.learning.encoding import Encoding
from nightcap_core.learning.masked_policy import PolicyAnswer
from nightcap_core.learning.policy import Policy
from nightcap_core.luck import Luck
from nightcap_core.messages import Actor, Begin, Evolved, Player
from nightcap_core.night.decide import checked_options, unprompted_move
from nightcap_core.night.homies import free_name
from nightcap_core.night.night import Night
from nightcap_core.records.commands import Place, Start
from nightcap_core.script.features.observer import Reading, ReadsScripts
from nightcap_core.script.game.learned import FALLBACK, player_of
from nightcap_core.script.homies.levels import LEVELS, Level
from nightcap_core.script.run.match import Match
from nightcap_core.script.run.runner import Setting

NO_SEAT_HOST = "arena"
_BYPASSED = {
    *("setup", "prompts", "decide", "evolve", "view", "outcome", "places"),
    *("seen", "observe", "legal", "command"),
}


class Learner(Struct, frozen=True):
    """A seat whose actions come from outside. `stand_in` answers where the encoding has none."""

    encoding: Encoding[Any]
    stand_in: Homie
    name: str | None = None


class Contestant(Struct, frozen=True):
    """A Homie, policy or agent. With all that it needs, it can be sent to another machine."""

    label: str
    """As the user wrote it."""
    level: str
    """As a log names it: never a path."""
    homie: Homie
    policy: Policy | None = None

    @property
    def is_agent(self) -> bool:
        """Its answer can remember, and so has `afresh()`, which gives the one for a new night."""
        return hasattr(self.homie.answer, "afresh")


Sitter: TypeAlias = Learner | Contestant


class DealsScripts(ABC):
    """For a decider that plays scripts inside itself. Playouts then run those without it."""

    @abstractmethod
    def match_in(self, state: Any) -> tuple[Match, int] | None:
        """One that nobody has answered yet, with the `turn` of its first prompts."""

    @abstractmethod
    def latest_match(self, state: Any) -> Match | None:
        """The one that is under way, or else the last that was finished."""

    @abstractmethod
    def after_match(self, state: Any, match: Match, actor: Actor, luck: Luck) -> Any:
        """The state that the answers of that finished match would have led to, one by one.

        Of the scores of several sides, it may read only the order.
        """


class Part(Struct, frozen=True):
    """How a seat plays one script: by its reading if that has an action, or else as its level."""

    seat: int
    level: Level
    reading: Reading | None = None
    policy: PolicyAnswer | None = None
    learns: bool = False
    """It is a learner's seat. With a `policy`, that stands in for the learner."""


class Seating:
    def __init__(
        self,
        game: AnyGame,
        sitters: Sequence[Sitter],
        places: Sequence[Place],
        options: Mapping[str, Any],
    ) -> None:
        """`sitters` and `places` are by seat."""
        self.game, self.sitters, self.places, self.options = game, sitters, places, options
        self.checked_options = checked_options(game, {**options})
        self.players = tuple([Player(place.name, place.homie) for place in places])
        self.learners = {n: one for n, one in enumerate(sitters) if isinstance(one, Learner)}
        self.host_seat = next((n for n, place in enumerate(places) if place.guest), None)
        self.answers: list[Any] = [
            (one.stand_in if isinstance(one, Learner) else one.homie).answer for one in sitters
        ]
        self.has_agents = any(hasattr(answer, "afresh") for answer in self.answers)
        deals = isinstance(game, DealsScripts) and unchanged(type(game), "after_match")
        self.deals: Any = game if deals else None

    def __reduce__(self) -> tuple[Any, ...]:
        return Seating, (self.game, self.sitters, self.places, self.options)

    def begun(self, luck: Luck) -> Any:
        """The game's state once the host has started it."""
        state = self.game.setup(self.checked_options, self.players)
        return decided(self.game, state, Actor("host", players=self.players), Begin(), luck)

    def opened(self, seed: str, at: int = 0) -> Night:
        """The real night, started, in which nobody has answered yet."""
        host = next((place.guest for place in self.places if place.guest), NO_SEAT_HOST)
        night = Night.open(self.game, host, self.places, at=at, seed=seed, options=self.options)
        # Without admission, which lets no learner start a game for people among Homies.
        return night.decided(unprompted_move(night.state, host, Start(), at))

    def parts(self, state: Any, setting: Setting) -> dict[int, Part] | None:
        """None if any of the script's players needs views, as an agent does."""
        parts = {}
        for side in setting.sides:
            for seat in side:
                if (part := self._part(state, setting, seat)) is None:
                    return None
                parts[seat] = part
        return parts

    def _part(self, state: Any, setting: Setting, seat: int) -> Part | None:
        answer, learner, policy = self.answers[seat], self.learners.get(seat), None
        encoding: Any = learner and learner.encoding
        if learner is None and type(answer) is PolicyAnswer:
            policy, encoding, answer = answer, answer.encoding, answer.stand_in
        name = getattr(answer, "script_level", "")
        level = LEVELS.get(FALLBACK if name == LEARNED else name)
        if level is None:
            return None
        reading, learns = None, learner is not None
        if encoding is not None:
            if not (isinstance(encoding, ReadsScripts) and unchanged(type(encoding), "reading")):
                return None
            reading = encoding.reading(state, setting, seat)
        if name == LEARNED and (shipped := player_of(setting)):
            if reading is not None:
                return None  # A part has room for one reading.
            own: Any = shipped.encoding
            reading, policy = own.reading(state, setting, seat), shipped
        return Part(seat, level, reading, policy, learns)


def decided(game: AnyGame, state: Any, actor: Actor, command: Any, luck: Luck) -> Any:
    events = game.decide(state, actor, command, luck)
    if type(events) is Evolved:
        return events.state
    for event in events:
        state = game.evolve(state, event)
    return state


def places_of(sitters: Sequence[Sitter], as_people: Collection[int] = ()) -> list[Place]:
    """With names that differ. Those `as_people` are guests, for games that Homies are not dealt."""
    names = {
        number: one.name or f"player_{number}"
        for number, one in enumerate(sitters)
        if isinstance(one, Learner)
    }
    places = []
    for number, one in enumerate(sitters):
        if isinstance(one, Contestant):
            names[number] = free_name(one.homie, [*names.values()])
        if isinstance(one, Learner) or number in as_people:
            places.append(Place(names[number], names[number].lower()))
        else:
            places.append(Place(names[number], homie=one.level, file=one.homie.file))
    return places


@lru_cache(256)
def unchanged(subclass: Any, shortcut: str) -> bool:
    """Whether a game or encoding still has the methods that its `shortcut` was written for."""
    for kind in subclass.__mro__:
        if shortcut in vars(kind):
            return True
        if _BYPASSED & {*vars(kind)}:
            break
    return False
