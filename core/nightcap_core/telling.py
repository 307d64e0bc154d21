"""What a game is given to caption a step of a replay with, and what it gives back."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from msgspec import Struct

from nightcap_core.messages import Viewer

Table = TypeVar("Table")

_MOST_NAMES = 4

Weight: TypeAlias = Literal[0, 1, 2, 3]
"""0 is routine, which a playing replay passes over. 1 is worth reading, 2 changes a score, and 3
can decide a game."""


class News(Struct, frozen=True):
    """A whole sentence that everyone may read, and that makes sense to a stranger."""

    text: str
    weight: Weight = 1
    seats: tuple[int, ...] = ()
    """Whose fortune it is. A review words a seat's moment with its weightiest news."""


class Caption(Struct, frozen=True):
    """`did` follows the mover's name, as in `bids 3`, and everyone may read it."""

    did: str = ""
    secret: str = ""
    """Takes the place of `did` for whoever looks through the mover's seat."""
    news: Sequence[News] = ()
    """What came of it."""
    weight: Weight = 1
    """Of the move itself."""


class Happening(Struct, Generic[Table], frozen=True):
    """One record that changed the table. Views are made when they are asked for, and then kept.

    They lack what the host has hidden since. `command` and `events` do not, and hold secrets.
    """

    seat: int | None
    command: Any
    """None if it is not the game's own, such as the start or a latecomer."""
    events: Sequence[Any]
    names: Sequence[str]
    state: Any
    """The game's own after it, which knows what is hidden."""
    seen_before: Callable[[Viewer], Table]
    """At the start, that is the table after it."""
    seen_after: Callable[[Viewer], Table]

    @property
    def before(self) -> Table:
        """As a spectator saw it."""
        return self.seen_before(())

    @property
    def after(self) -> Table:
        return self.seen_after(())


def listed(words: Sequence[str], most: int = _MOST_NAMES) -> str:
    """As in `Ada, Bo and Cy`, or `Ada, Bo, Cy and 9 others`."""
    *first, last = (
        [*words[: most - 1], f"{len(words) - most + 1} others"] if words[most:] else words
    )
    return f"{', '.join(first)} and {last}" if first else last
