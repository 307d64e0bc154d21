"""A night's records as a value that grows without being copied."""

from collections.abc import Sequence
from itertools import chain
from typing import Self

import msgspec
from msgspec import Struct

from nightcap_core.night.state import NightState
from nightcap_core.records.commands import SetOptions
from nightcap_core.records.record import AnyRecord

PAGE = 64


class History(Struct, frozen=True):
    """Full pages are shared with later histories. A replay starts from the state after one."""

    pages: tuple[tuple[AnyRecord, ...], ...] = ()
    marks: tuple[tuple[NightState, dict[str, int]], ...] = ()
    """After each page: the state, and `unprompted`."""
    rest: tuple[AnyRecord, ...] = ()
    unprompted: dict[str, int] = {}
    """By guest, the weight of their records that answer no prompt."""

    def __len__(self) -> int:
        return PAGE * len(self.pages) + len(self.rest)

    def __getitem__(self, index: int) -> AnyRecord:
        page, place = divmod(index % len(self), PAGE)
        return (self.pages[page] if page < len(self.pages) else self.rest)[place]

    @property
    def last(self) -> AnyRecord:
        return (self.rest or self.pages[-1])[-1]

    @property
    def room(self) -> int:
        """How many records the open page still takes."""
        return PAGE - len(self.rest)

    def after(self, seq: int) -> tuple[AnyRecord, ...]:
        page = min(seq // PAGE, len(self.pages))
        return tuple(chain(*self.pages[page:], self.rest))[seq - PAGE * page :]

    def extended(self, records: Sequence[AnyRecord], state: NightState) -> Self:
        """`records` must fit the open page, and `state` is the one after them."""
        rest, unprompted = (*self.rest, *records), self.unprompted
        for record in records:
            if record.prompt is None and (guest := record.guest) is not None:
                unprompted = unprompted | {guest: unprompted.get(guest, 0) + weight(record.command)}
        if len(rest) < PAGE:
            return type(self)(self.pages, self.marks, rest, unprompted)
        return type(self)((*self.pages, rest), (*self.marks, (state, unprompted)), (), unprompted)

    def first_pages(self, count: int) -> tuple[Self, NightState]:
        state, unprompted = self.marks[count - 1]
        return type(self)(self.pages[:count], self.marks[:count], (), unprompted), state


def weight(command: object) -> int:
    """Options can hold a whole card pack, so each kilobyte of them counts as a record."""
    return 1 + (len(msgspec.json.encode(command)) // 1024 if isinstance(command, SetOptions) else 0)
