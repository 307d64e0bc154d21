"""Deleting nights, a few at a time, so that play goes on meanwhile."""

import secrets
import time
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress

import msgspec
from msgspec import Struct

from nightcap_replays.errors import BadLog, Damaged
from nightcap_replays.log.decoding import opening_of
from nightcap_replays.store.results import Results
from nightcap_replays.store.rows import Summary
from nightcap_replays.store.sql import PROJECTIONS

_TURN_SECONDS = 0.03
_KEYS_AT_ONCE = 500
# A turn needs about as much free disk as it deletes.
_TIGHT_BYTES = 64 * 2**20


class _Sender(Struct):
    guest: str | None = None


_SENDER = msgspec.json.Decoder(_Sender)


class Purging(Results):
    @abstractmethod
    def _deleting(self) -> AbstractContextManager[None]:
        """Within `_writing`: lets records be deleted."""

    def _blanking(self, night: str) -> Callable[[str], list[bytes]]:
        """What takes the place of `_delete_records` for a night on or beside a damaged page."""
        return self._delete_records

    def _scrub(self) -> None:
        """Removes what deleted rows have left in the database's files."""

    def finished_before(self, time: int) -> list[str]:
        found: list[str] = []
        cursor = time, ""
        while page := self.nights(before=cursor, limit=1000):
            found += [one.night for one in page if one.updated_at < time and not _runs(one)]
            cursor = page[-1].opened_at, page[-1].night
        forks = self.forks_of(found)
        return [night for night in found if not any(map(_runs, forks.get(night, ())))]

    def lobbies_before(self, time: int) -> list[str]:
        query = "SELECT summary FROM nights WHERE opened_at < ? AND summary LIKE ?"
        closed = [one for one in self._summaries(query, time, '%"unplayed":true%') if one.code]
        found = closed + [one for one in self.open_nights() if one.phase == "lobby"]
        return [one.night for one in found if one.updated_at < time]

    def forks_of(self, nights: Sequence[str]) -> dict[str, list[Summary]]:
        children = self._forks_by_parent() if nights else {}
        return {night: _descendants(night, children) for night in nights if night in children}

    def _forks_by_parent(self) -> dict[str, list[Summary]]:
        children = defaultdict[str, list[Summary]](list)
        query = "SELECT summary FROM nights WHERE summary LIKE ?"
        for summary in self._summaries(query, '%"fork":true%'):
            with suppress(BadLog, Damaged):
                first = f"SELECT {self._body} FROM records WHERE night = ? AND seq = 1"
                for (body,) in self._rows(first, summary.night):
                    if fork := opening_of(body).command.fork:
                        children[fork.parent.night].append(summary)
        return children

    def purge_unfinished(self) -> bool:
        return self._mark("purged") is not None

    def purge(self, nights: Sequence[str], *, idle_since: int | None = None) -> list[str]:
        # Forks go first, so that a purge that is cut short leaves none without its parent.
        forks = [fork.night for found in self.forks_of(nights).values() for fork in found[::-1]]
        waiting: dict[str, int | None] = dict.fromkeys(forks)
        for night in nights:
            waiting.setdefault(night, idle_since)
        queue, guests, gone = list(waiting.items())[::-1], set[str](), list[str]()
        while queue:
            free = self.free_bytes()
            alone = self.met_damage or (free is not None and free < _TIGHT_BYTES)
            gone += self._take_turn(queue, guests, 0 if alone else _TURN_SECONDS)
        if (mark := self._mark("purged")) is not None:
            self.groups.projections.update()
            self._drop_keys(guests)
            self._scrub()
            with self._writing():
                self._execute("DELETE FROM marks WHERE name = 'purged' AND value = ?", [(mark,)])
        return gone

    def _take_turn(
        self, queue: list[tuple[str, int | None]], guests: set[str], seconds: float
    ) -> list[str]:
        """Deletes nights from the end of `queue`: one, and more for so many seconds."""
        try:
            taken, gone = self._delete_some(queue, guests, seconds)
        except Damaged:
            if seconds:
                return []  # One at a time, to find the night that is at fault.
            taken, gone = self._delete_some(queue, guests, 0, blank=True)
        del queue[-taken:]
        return gone

    def _delete_some(
        self,
        queue: Sequence[tuple[str, int | None]],
        guests: set[str],
        seconds: float,
        blank: bool = False,
    ) -> tuple[int, list[str]]:
        taken, gone = 0, []
        # Read before the transaction, which could not write once it has met a damaged page.
        remove = self._blanking(queue[-1][0]) if blank else self._delete_records
        with self._turn(), self._deleting():
            until = time.monotonic() + seconds
            for night, idle_since in reversed(queue):
                taken += 1
                if idle_since is None or self._idle(night, idle_since):
                    query = "SELECT guest FROM guests_nights WHERE night = ?"
                    guests.update(guest for (guest,) in self._rows(query, night))
                    if bodies := remove(night):
                        gone.append(night)
                        guests.update(_senders(bodies))
                    self._forget(night)
                if time.monotonic() >= until:
                    break
            if gone:
                self._set_mark("purged", secrets.randbits(62))
        return taken, gone

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """A transaction, after which other writers get as long as it took."""
        with self._writing(alone=True):
            began = time.monotonic()
            yield
        time.sleep(min(time.monotonic() - began, 1))

    def _idle(self, night: str, since: int) -> bool:
        summary = self._summary(night)
        return summary is not None and summary.updated_at < since

    def _delete_records(self, night: str) -> list[bytes]:
        query = f"DELETE FROM records WHERE night = ? AND {self._unpurged} RETURNING {self._body}"
        return [body for (body,) in self._rows(query, night)]

    def _forget(self, night: str) -> None:
        """Drops a night's projections, and joins the games before and after it in its evening."""
        found = self._rows("SELECT rematch_of FROM nights WHERE night = ?", night)
        before, after = found[0][0] if found else None, self.rematch_of(night)
        for table in ("imports", "links", *PROJECTIONS):
            self._execute(f"DELETE FROM {table} WHERE night = ?", [(night,)])
        self.groups.nights.forget(night)
        if before and after:
            self._execute("UPDATE nights SET rematch_of = ? WHERE night = ?", [(before, after)])
            self._execute("DELETE FROM links WHERE night = ?", [(after,)])
            self._execute("INSERT INTO links VALUES (?, ?)", [(after, before)])
        self._announce([night, before] if before else [night])

    def _drop_keys(self, guests: set[str]) -> None:
        """Those of nights that are gone, and the tokens of `guests` who have nothing else here."""
        nightless = " AND ".join(
            f"NOT EXISTS (SELECT 1 FROM {table} AS g WHERE g.guest = tokens.guest)"
            for table in ("guests_nights", "group_hosts", "histories")
        )
        tokens = self._rows(f"SELECT hash, guest FROM tokens WHERE {nightless}") if guests else ()
        self._drop("tokens", nightless, [(key,) for key, guest in tokens if guest in guests])
        for table in "receipts", "seat_passes":
            stray = f"NOT EXISTS (SELECT 1 FROM nights WHERE nights.night = {table}.night)"
            self._drop(table, stray, self._rows(f"SELECT hash FROM {table} WHERE {stray}"))

    def _drop(self, table: str, condition: str, keys: Sequence[tuple[str]]) -> None:
        for first in range(0, len(keys), _KEYS_AT_ONCE):
            with self._turn():
                statement = f"DELETE FROM {table} WHERE hash = ? AND {condition}"
                self._execute(statement, keys[first : first + _KEYS_AT_ONCE])


def _runs(summary: Summary) -> bool:
    return summary.phase != "over" and not summary.imported


def _descendants(night: str, children: dict[str, list[Summary]]) -> list[Summary]:
    # Imported logs can claim any parent, even in a circle.
    found, parents = dict[str, Summary](), [night]
    while parents:
        new = [one for one in children.get(parents.pop(), ()) if one.night not in {night, *found}]
        found |= {one.night: one for one in new}
        parents += [one.night for one in new]
    return list(found.values())


def _senders(bodies: Sequence[bytes]) -> Iterator[str]:
    """Among them are guests who left or were removed, whom no projection lists."""
    for body in bodies:
        with suppress(msgspec.DecodeError, UnicodeError):
            if guest := _SENDER.decode(body).guest:
                yield guest
