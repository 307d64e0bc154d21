"""What every store does, whichever database is under it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from threading import Event
from typing import Self

import msgspec

from nightcap_core import Night
from nightcap_core.records.record import AnyRecord
from nightcap_core.text import quoted
from nightcap_replays.errors import Conflict, NoSuchNight
from nightcap_replays.ladder.results import Result
from nightcap_replays.log import logfile
from nightcap_replays.log.decoding import decode_records, rebuilt
from nightcap_replays.log.erasure import Elsewhere, Erased
from nightcap_replays.log.verifying import verified
from nightcap_replays.store.groups.groups import Groups
from nightcap_replays.store.rows import (
    Copied,
    Key,
    Projection,
    Receipt,
    SeatPass,
    Summary,
    Write,
    last_evening,
)

_NIGHTS_KEPT = 256


class Store(ABC):
    """An append-only home for nights. Use one from one thread at a time."""

    shared = False
    """Whether several servers can use it at once."""
    met_damage = False
    """Whether a query has come upon a damaged page, or something else has written to the file."""

    def __init__(self) -> None:
        self._appended: dict[str, tuple[Night, bytes]] = {}
        """The nights that were last appended to, each with the JSON of its last record."""

    def append(self, night: str, expected_seq: int, records: Sequence[AnyRecord]) -> None:
        """Adds all of `records` after record `expected_seq`, or raises `Conflict` and adds none."""
        known, last = self._appended.pop(night, (None, b""))
        stored: list[bytes] = []
        if not (known and self.bodies(night, known.seq - 1) == [last]):
            known, stored = None, self.bodies(night)
        if (seq := known.seq if known else len(stored)) != expected_seq:
            raise Conflict(f"Night {night} has {seq} records, not {expected_seq}.")
        if records:
            bodies = [msgspec.json.encode(record) for record in records]
            after = rebuilt(night, stored + bodies, known)
            self.write(Write(expected_seq, bodies, Projection.of(after)))
            self._appended[night] = after, bodies[-1]
            if len(self._appended) > _NIGHTS_KEPT:
                del self._appended[next(iter(self._appended))]

    def read(self, night: str) -> Night:
        return rebuilt(night, self.all_bodies(night))

    def verify(self, night: str) -> Night:
        """Like `read`, but raises `BadLog` unless the night follows from its seed."""
        return verified(night, self.all_bodies(night))

    def export_log(self, night: str) -> bytes:
        bodies = self.all_bodies(night)
        decode_records(bodies)
        return logfile.dump(night, bodies)

    def import_log(self, log: logfile.Log) -> bool:
        """Stores a log as a read-only night. False if this very log is stored already."""
        night = log.night
        try:
            self.write(Write(0, log.bodies, Projection.of(night, imported=True)))
        except Conflict:
            if self.read(night.id).records != night.records:
                raise Conflict(f"A different log of night {night.id} is stored already.") from None
            return False
        return True

    def write(self, write: Write) -> None:
        (conflict,) = self.commit([write])
        if conflict is not None:
            raise conflict

    def all_bodies(self, night: str) -> list[bytes]:
        bodies = self.bodies(night)
        if not bodies:
            raise NoSuchNight(f"There is no night {quoted(night)}.")
        return bodies

    def changes(self, stop: Event) -> Iterator[str | None]:
        """The nights that any server writes, until `stop`. `None` means that any may have been."""
        return iter(())

    def tell(self, notes: Sequence[str]) -> None:  # noqa: B027
        """For a `shared` store: has every server's `changes` yield these. Nothing is stored."""

    def changed_elsewhere(self) -> bool:
        """For a store that is not `shared`: whether another program wrote since the last call."""
        return False

    def look(self) -> None:  # noqa: B027
        """Raises `Unavailable` for what is plain to see without asking the database."""

    def free_bytes(self) -> int | None:
        """How much more its disk can take, if that is known."""
        return None

    def keep_reserve(self) -> None:  # noqa: B027
        """Sets room aside on a disk that is filling up, since a purge needs some."""

    def rescue(self, backups: Path | None = None) -> None:  # noqa: B027
        """If its files are gone: saves what only this connection can still read, and logs where.

        Raises `Unavailable` for as long as the store should stay open.
        """

    def interrupt(self) -> None:  # noqa: B027
        """From another thread: makes a call that hangs raise `Unavailable`."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    @abstractmethod
    def groups(self) -> Groups: ...

    @abstractmethod
    def commit(self, writes: Sequence[Write | Key]) -> Sequence[Exception | None]:
        """Puts the writes on disk, as a rule with one sync. Each stands or falls alone."""

    @abstractmethod
    def check(self, *, trial: bool = False) -> None:
        """Raises `Unavailable` unless it would take a write. A `trial` makes one, to be sure."""

    @abstractmethod
    def used_bytes(self) -> int: ...

    @abstractmethod
    def purge(self, nights: Sequence[str], *, idle_since: int | None = None) -> list[str]:
        """Deletes whole nights and their forks, and lists them: the one way a record can go.

        With `idle_since`, a night that has a record from that time or later stays.
        """

    @abstractmethod
    def purge_unfinished(self) -> bool:
        """Whether a purge was cut short. Any later one finishes it, even of no nights."""

    @abstractmethod
    def erase_member(self, group: str, member: str, elsewhere: Elsewhere | None = None) -> Erased:
        """Takes a member's names out of the group, its nights and the database's files."""

    @abstractmethod
    def erasures_begun(self) -> list[tuple[str, str]]:
        """The group and the member of each that was cut short."""

    @abstractmethod
    def finish_erasing(self, elsewhere: Elsewhere | None = None) -> list[Erased]: ...

    @abstractmethod
    def files_unwiped(self) -> bool:
        """Whether the unused space of its files may still hold an erased name."""

    @abstractmethod
    def wipe_files(self, *, now: bool = False) -> str | None:
        """Clears that space, or says why it cannot yet. With `now`, play may have to wait."""

    @abstractmethod
    def names_in_group(self, group: str) -> list[tuple[str, str]]:
        """Each with its member."""

    @abstractmethod
    def forks_of(self, nights: Sequence[str]) -> dict[str, list[Summary]]:
        """By night, for those that have any: its forks, their forks, and so on."""

    @abstractmethod
    def finished_before(self, time: int) -> list[str]:
        """The nights that were last played before `time`, unless they or their forks still run."""

    @abstractmethod
    def lobbies_before(self, time: int) -> list[str]:
        """The nights that a server opened and nobody started, last changed before `time`."""

    @abstractmethod
    def prune(self, now: int) -> None:
        """Deletes passes and idempotency keys that nobody can need any more."""

    @abstractmethod
    def reproject(self, night: str) -> None:
        """Rebuilds a night's projections from its records, and forgets its review."""

    @abstractmethod
    def update_projections(self) -> None:
        """Rebuilds those that another version of Nightcap made."""

    @abstractmethod
    def drop_stray_projections(self) -> None: ...

    @abstractmethod
    def copy_into(self, target: "Store", *, set_aside: str | None = None) -> Copied:
        """Fills an empty store with all that this one held at one moment, and that is sound.

        With `set_aside`, what a PostgreSQL target holds moves to a schema of that name.
        """

    @abstractmethod
    def open_nights(self) -> list[Summary]:
        """Those that a server opened, and that are not over."""

    @abstractmethod
    def bodies(self, night: str, after: int = 0) -> list[bytes]:
        """The JSON of the records that follow record `after`, exactly as it was written."""

    @abstractmethod
    def nights(
        self, *, guest: str | None = None, before: tuple[int, str] | None = None, limit: int = 50
    ) -> list[Summary]:
        """Newest first. `before` is the `opened_at` and the id of the last night already seen."""

    @abstractmethod
    def history(
        self, guest: str, others: Sequence[str], before: tuple[int, str] | None, limit: int
    ) -> list[Summary]:
        """As `nights` of the guest, together with those of `others` that are over."""

    @abstractmethod
    def history_links(self, guest_or_hash: str) -> set[tuple[str, str]]:
        """The hash and the guest of each link in the history that has this guest or code."""

    @abstractmethod
    def leave_history(self, guest: str) -> None: ...

    @abstractmethod
    def renew_history(self, guest: str, code_hash: str) -> bool:
        """Ends all its codes for that one, which goes to `guest` and those who have a night in it.

        Says whether there are such others.
        """

    @abstractmethod
    def results(self) -> Iterator[Result]:
        """Of the nights that count for ratings, oldest first, with groups' members as such."""

    @abstractmethod
    def night_ids(self, prefix: str = "") -> Iterator[str]:
        """Every night that has records, whatever the projections say."""

    @abstractmethod
    def is_imported(self, night: str) -> bool: ...

    @abstractmethod
    def night_with_code(self, code: str) -> str | None: ...

    @abstractmethod
    def last_with_code(self, code: str, since: int) -> str | None:
        """The newest finished night that had this code, among those that ended `since`."""

    @abstractmethod
    def leading_to(self, night: str, limit: int) -> list[Summary]:
        """This night, and those that it is a rematch of, oldest first."""

    @abstractmethod
    def last_of_evening(self, night: str) -> str:
        """The newest of the rematches that followed it without a long pause, or else itself."""

    def evening(self, night: str, limit: int) -> list[Summary]:
        """As `leading_to`, since the last long pause."""
        return last_evening(self.leading_to(night, limit))

    @abstractmethod
    def rematch_of(self, night: str) -> str | None: ...

    @abstractmethod
    def due_times(self, before: int = ...) -> dict[str, int]:
        """By night, when its next deadline falls."""

    @abstractmethod
    def guest_with_token(self, token_hash: str) -> str | None: ...

    @abstractmethod
    def receipt(self, key_hash: str) -> Receipt | None: ...

    @abstractmethod
    def seat_pass(self, pass_hash: str) -> SeatPass | None: ...

    @abstractmethod
    def kept_review(self, night: str, version: int) -> str | None: ...

    @abstractmethod
    def close(self) -> None: ...
