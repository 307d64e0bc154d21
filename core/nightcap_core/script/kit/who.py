"""A player, as a script meets them."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any, Literal, NoReturn, TypeVar, overload

from msgspec.structs import replace

from nightcap_core.exhibits import Feat

from ..drawings import Drawing
from ..sentences import SeatNumber, Sentence, Typed, frozen_values
from .asking import UNSET, Asking, Label
from .credits import Credit
from .hidden import Pile, Secret

T = TypeVar("T")

_EVERY = [range(count) for count in range(64)]
"""By the number of options. To look a range up is much quicker than to make it."""


class Who(SeatNumber):
    """It is the seat's number too, so it can be a key and be sorted."""

    table: Any
    side: list["Who"]
    """The player and any partners."""
    points = 0
    out_at: int | None = None
    """The step at which the player was knocked out."""
    told: tuple[Sentence, ...] = ()
    """What the player alone was told last."""
    told_at = -1
    hands: tuple[Pile[Any], ...] = ()

    @property
    def seat(self) -> int:
        return int(self)

    @property
    def name(self) -> NoReturn:
        raise TypeError('A script knows no names. Write say("{winner} wins.", winner=player).')

    @property
    def out(self) -> bool:
        return self.out_at is not None

    @property
    def partners(self) -> list["Who"]:
        return [one for one in self.side if one != self and one.out_at is None]

    @property
    def rivals(self) -> list["Who"]:
        """Those of other sides who are still in, in the order of play from this player on."""
        ring, side = self.table.ring, self.side
        at = ring.index(self)
        return [one for one in ring[at:] + ring[:at] if one.out_at is None and one.side is not side]

    @property
    def next(self) -> "Who":
        """The next player who is still in."""
        ring: list[Who] = self.table.ring
        at = ring.index(self)
        for one in ring[at + 1 :] + ring[:at]:
            if one.out_at is None:
                return one
        return self

    def score(self, points: int) -> None:
        self.points += points

    def knock_out(self) -> None:
        """The player has no more turns, and is placed behind all who last longer."""
        if self.out_at is None:
            self.out_at = self.table.step

    def tell(self, template: str | None, /, **values: Any) -> None:
        """Tells this player alone. It stays on their screen until they are told more, or None."""
        table = self.table
        if template is None:
            self.told = ()
        elif table.heard:
            before = self.told if self.told_at == table.step else ()
            self.told = (*before, Sentence(template, frozen_values(values)))
            self.told_at = table.step

    def credit(
        self,
        answer: Typed | Drawing,
        feat: Feat,
        fans: Iterable["Who"],
        *,
        of: Iterable["Who"],
        about: object = None,
    ) -> None:
        """Notes for the evening's finale that a revealed answer won over `fans`, `of` so many."""
        if self.table.watched:
            won, asked = tuple(map(int, fans)), tuple(map(int, of))
            question = None if about is None else Sentence("{it}", frozen_values({"it": about}))
            self.table.credits.append(Credit((int(self),), answer, feat, won, asked, question))

    @overload
    def pick(
        self, question: str, options: Iterable[T], /, *, secret: Literal[True], **more: Any
    ) -> Asking[Secret[T]]: ...
    @overload
    def pick(self, question: str, options: Iterable[T], /, **more: Any) -> Asking[T]: ...
    def pick(
        self,
        question: str,
        options: Iterable[T],
        /,
        *,
        label: Label = None,
        only: Container[T] | None = None,
        secret: bool = False,
        default: Any = UNSET,
        seconds: int | None = None,
        facts: dict[str, Any] | None = None,
        columns: int = 0,
        open: bool = False,
        **values: Any,
    ) -> Asking[Any]:
        """One of `options`. Everyone learns the answer when the step is over, unless `secret`."""
        if label is None and type(options) is dict:
            label = options
        listed = tuple(options)
        if only is not None:
            legal: Sequence[int] = _allowed(listed, only)
        else:
            count = len(listed)
            legal = _EVERY[count] if count < 64 else range(count)
        return Asking(
            self, question, values, listed, legal, label, facts, secret, default, seconds, columns,
            open,
        )  # fmt: skip

    def agrees(self, question: str, /, **more: Any) -> Asking[bool]:
        """Yes or no."""
        return self.pick(question, (True, False), **more)

    @overload
    def write(
        self, question: str, /, *, secret: Literal[True], **more: Any
    ) -> Asking[Secret[Typed]]: ...
    @overload
    def write(self, question: str, /, **more: Any) -> Asking[Typed]: ...
    def write(
        self,
        question: str,
        /,
        *,
        secret: bool = False,
        seconds: int | None = None,
        facts: Mapping[str, Any] | None = None,
        **values: Any,
    ) -> Asking[Any]:
        """A line of text, which is empty if the player gives none."""
        known = None if facts is None else dict(facts)
        return Asking(
            self, question, values, (), (), None, known, secret, UNSET, seconds, kind="say"
        )

    @overload
    def sketch(
        self, question: str, /, *, secret: Literal[True], **more: Any
    ) -> Asking[Secret[Drawing]]: ...
    @overload
    def sketch(self, question: str, /, **more: Any) -> Asking[Drawing]: ...
    def sketch(self, question: str, /, **more: Any) -> Asking[Any]:
        """A drawing, which is empty if the player gives none."""
        return replace(self.write(question, **more), kind="sketch")


def _allowed(options: Sequence[T], only: Container[T]) -> list[int]:
    return [at for at, option in enumerate(options) if option in only]
