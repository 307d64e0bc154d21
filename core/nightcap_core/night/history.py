"""A night's records as a value that grows without being copied."""

from collections.abc import Sequence
from itertools import chain
from typing import Self

from msgspec import Struct

from nightcap_core.records.record import AnyRecord

_PAGE = 256


class History(Struct, frozen=True):
    """Every page but the last is full, and is shared with the histories that follow."""

    pages: tuple[tuple[AnyRecord, ...], ...] = ((),)

    def __len__(self) -> int:
        return _PAGE * (len(self.pages) - 1) + len(self.pages[-1])

    def __getitem__(self, index: int) -> AnyRecord:
        page, place = divmod(index % len(self), _PAGE)
        return self.pages[page][place]

    def after(self, seq: int) -> tuple[AnyRecord, ...]:
        return tuple(chain(*self.pages[seq // _PAGE :]))[seq % _PAGE :]

    def extended(self, records: Sequence[AnyRecord]) -> Self:
        rest = (*self.pages[-1], *records)
        pages = [rest[first : first + _PAGE] for first in range(0, len(rest), _PAGE)]
        return type(self)((*self.pages[:-1], *pages))
