"""What a game adds so that its finished nights can be reviewed and studied."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from msgspec import Struct
from numpy.typing import NDArray

from nightcap_core.learning.encoding import Encoding
from nightcap_core.luck import Luck
from nightcap_core.messages import Player

State = TypeVar("State")
Row: TypeAlias = dict[str, str | int | float | None]


class Step(Struct, Generic[State], frozen=True):
    """The game's state after a record, and who held the seats then."""

    table: State
    players: tuple[Player, ...]


class Findings(NamedTuple):
    rounds: Sequence[Any]
    totals: Sequence[Any]
    turning_point: Any


class Reviewer(ABC, Generic[State]):
    """`steps` run from the start of play to its end."""

    round_type: type[Struct]
    total_type: type[Struct]
    turning_point_type: type[Struct]
    tally_names: tuple[str, ...] = ()
    """The figures that a guest's record adds up over their nights."""

    @property
    @abstractmethod
    def version(self) -> int:
        """Below 2**31. A stored review of another version is worked out again."""

    @abstractmethod
    def scores(self, state: State) -> tuple[tuple[int, ...], ...]:
        """Each seat's, after each finished round."""

    @abstractmethod
    def tallies(self, state: State) -> tuple[dict[str, float], ...]:
        """By seat and name. It must be cheap: every night that ends stores it."""

    @abstractmethod
    def findings(self, steps: Sequence[Step[State]], luck: Luck) -> Findings: ...

    @abstractmethod
    def lines(self, findings: Findings, names: Sequence[str], seat: int | None) -> list[list[str]]:
        """As sections of plain text, each with a heading. `seat` gets a section of its own."""

    @abstractmethod
    def rows(self, steps: Sequence[Step[State]]) -> Iterator[Row]:
        """One for each round and seat, beginning with those two."""

    @abstractmethod
    def encoding(self, **variant: Any) -> Encoding[Any]:
        """For `samples`, also where no learner can play the game."""

    @abstractmethod
    def samples(self, steps: Sequence[Step[State]], encoding: Any) -> dict[str, NDArray[Any]]:
        """What each seat saw and did, in the order of `rows`."""
