"""Who is being erased from a group, and which of a night's names and words are theirs."""

import hashlib
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, count
from typing import TypeAlias

from msgspec import Struct

from nightcap_core.registry import all_games
from nightcap_core.text import MAX_NAME, look_of
from nightcap_replays.log.mentions import Mentions
from nightcap_replays.log.renaming import STAND_IN, Renamed, is_stand_in, renamed

_NUMBERED = re.compile(" [0-9]+$")


class Erased(Struct, frozen=True):
    """What erasing a member did, and what the host should know. It holds no name."""

    nights: int
    """How many were rewritten, what-ifs too."""
    changed: list[str] = []
    """What else held the name, and has a neutral word there now: `name`, `seasons`, `packs`."""
    still_mentioned: list[str] = []
    """The nights whose seed holds the word, or in which it scored as that word."""
    backups_left: int = 0
    """How many of the server's own backups could not be rewritten."""
    files_pending: str | None = None
    """Why copies are still in the unused space of the database's files. The server tries again."""

    def in_words(self) -> list[str]:
        parts = {"name": "the group's name", "seasons": "a season's name", "packs": "a pack"}
        notes = [
            f"It was in {parts[one]} too, which has a neutral word now." for one in self.changed
        ]
        if self.still_mentioned:
            notes.append(
                "The same word stays where a result depends on it, in a seed or a right answer. "
                f"`nightcap purge` deletes those nights: {', '.join(self.still_mentioned)}."
            )
        if self.backups_left:
            notes.append("A backup could not be rewritten. The server's log says which to delete.")
        if self.files_pending:
            notes.append(f"Old copies are still in the database's files. {self.files_pending}")
        return notes


@dataclass
class Erasure:
    """It is made from a database, and holds for that database's backups too."""

    group: str
    member: str
    number: int
    """Among the group's former members."""
    names: Collection[str]
    others: Collection[str]
    """The other members' names."""
    ties: Mapping[str, Mapping[str, tuple[int, str]]]
    """By counted night and name: the seat, and its member."""
    evenings: Mapping[str, str]
    """By night, for all of the group's."""
    rewritten: set[str] = field(default_factory=set)
    mentioned: set[str] = field(default_factory=set)
    backups_left: int = 0

    def __post_init__(self) -> None:
        self.mentions = Mentions(self.names, self.others)
        self._own, self._others = {*map(look_of, self.names)}, {*map(look_of, self.others)}
        self._homies = {n for game in all_games() for h in game.homies.values() for n in h.names}
        self._in_evening: dict[tuple[str | None, str], str] = {}
        for night, seats in self.ties.items():
            for name, (_, member) in seats.items():
                self._in_evening[self.evenings.get(night), look_of(name)] = member
        self._done: dict[bytes, tuple[dict[int, bytes], bool]] = {}

    def seats(self, night: str, names: Mapping[str, bool]) -> dict[str, str]:
        """The new name for each of a night's `names` that is theirs."""
        tied = self.ties.get(night, {})
        own = [
            name for name, by_a_guest in names.items() if self._is_theirs(night, name, by_a_guest)
        ]
        usual = STAND_IN if self.number == 1 else f"{STAND_IN} {self.number}"
        stand_ins = chain([usual], (f"{usual} ({number})" for number in count(2)))
        free = (one for one in stand_ins if one not in names)
        return dict(zip(sorted(own, key=lambda name: name not in tied), free, strict=False))

    def _is_theirs(self, night: str, name: str, by_a_guest: bool) -> bool:
        look, bare = look_of(name), _NUMBERED.sub("", name)
        if is_stand_in(name) or (not by_a_guest and bare in self._homies):
            return False
        _, member = self.ties.get(night, {}).get(name, (0, None))
        if member := member or self._in_evening.get((self.evenings.get(night), look)):
            return member == self.member
        if look in self._others:
            return False
        # Someone who joins again, beside their own empty seat, gets a number.
        stems = {look_of(one[: MAX_NAME - 3]) for one in self.names}
        return look in self._own or look_of(bare) in stems

    def without_them(
        self,
        night: str,
        bodies: Sequence[bytes],
        names: Collection[str],
        seats: Mapping[str, str],
        parent_hash: str | None,
    ) -> Renamed:
        """A backup has mostly the same logs, which are not decided again."""
        key = hashlib.sha256(b"\n".join([repr([seats, parent_hash]).encode(), *bodies])).digest()
        if key not in self._done:
            others = [name for name in names if name not in seats]
            mentions = Mentions([*self.names, *seats], [*self.others, *others])
            new = renamed(night, bodies, seats, mentions, parent_hash)
            pairs = enumerate(zip(bodies, new.bodies, strict=True))
            self._done[key] = {at: b for at, (a, b) in pairs if a != b}, new.mentioned
        changes, mentioned = self._done[key]
        return Renamed([changes.get(at, body) for at, body in enumerate(bodies)], mentioned)


Elsewhere: TypeAlias = Callable[[Erasure], None]
"""Erases them from copies of the database, while it still knows their names."""
