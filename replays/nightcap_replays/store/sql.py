"""The queries that SQLite and PostgreSQL share. Parameters are written as `?`."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any

import msgspec
from msgspec.structs import astuple

from nightcap_replays.errors import Conflict, Unavailable
from nightcap_replays.log.decoding import rebuilt
from nightcap_replays.store.base import Store
from nightcap_replays.store.rows import (
    KeptReview,
    Key,
    Projection,
    Receipt,
    SeatPass,
    Summary,
    Token,
    Write,
)

Row = Sequence[Any]

# With their widths, in an order in which they can be filled.
TABLES = {
    "records": 3,
    "imports": 1,
    "nights": 6,
    "guests_nights": 3,
    "tokens": 2,
    "receipts": 5,
    "seat_passes": 4,
    "reviews": 3,
}
_INSERT = {name: f"INSERT INTO {name} VALUES ({', '.join('?' * n)})" for name, n in TABLES.items()}
_INSERT_KEY = {
    Token: f"{_INSERT['tokens']} ON CONFLICT DO NOTHING",
    Receipt: _INSERT["receipts"],
    SeatPass: _INSERT["seat_passes"],
    # Not if its night was purged while it was being worked out.
    KeptReview: "INSERT INTO reviews SELECT night, version, body FROM nights"
    " JOIN (SELECT ? AS night, ? AS version, ? AS body) AS kept USING (night)",
}
_PROJECTIONS = ("nights", "guests_nights", "reviews")
_UPSERT_NIGHT = (
    f"{_INSERT['nights']} ON CONFLICT (night) DO UPDATE"
    " SET code = excluded.code, due = excluded.due, summary = excluded.summary"
)
_SUMMARY = msgspec.json.Decoder(Summary)
_FOR_EVER = 2**62
_HOUR = 3_600_000
_PURGED_AT_ONCE = 100


class SqlStore(Store):
    _body: str
    """The expression for a record's JSON as bytes."""

    @abstractmethod
    def _rows(self, query: str, *parameters: object) -> list[Any]: ...

    @abstractmethod
    def _execute(self, statement: str, rows: Iterable[Row]) -> None:
        """Runs `statement` once for each row, within `_writing`."""

    @abstractmethod
    def _writing(self, *, alone: bool = False) -> AbstractContextManager[None]:
        """A transaction. Raises `Conflict` if the schema refuses it, or else `Unavailable`.

        With `alone`, no record is appended meanwhile.
        """

    @abstractmethod
    def _deleting(self) -> AbstractContextManager[None]:
        """Within `_writing`: lets records be deleted."""

    @abstractmethod
    def _snapshot(self) -> AbstractContextManager[None]: ...

    @abstractmethod
    def _stream(self, query: str) -> Iterator[Row]:
        """Within `_snapshot`: any number of rows, a few at a time."""

    def commit(self, writes: Sequence[Write | Key]) -> Sequence[Exception | None]:
        try:
            with self._writing():
                self._put(writes)
        except Conflict as conflict:
            if len(writes) == 1:
                return [conflict]
            # Conflicts are rare, so halving costs less than a savepoint for every write would.
            half = len(writes) // 2
            return [*self._commit_part(writes[:half]), *self._commit_part(writes[half:])]
        return [None] * len(writes)

    def _commit_part(self, writes: Sequence[Write | Key]) -> Sequence[Exception | None]:
        """The other half may be on disk already, so a failure must stay this half's own."""
        try:
            return self.commit(writes)
        except Unavailable as error:
            return [error] * len(writes)

    def _put(self, writes: Sequence[Write | Key]) -> None:
        # Without a record to check its `seq`, a write's projection could be a stale one.
        # In one order on every server, so that two batches cannot wait for each other.
        appends = sorted(
            (write for write in writes if isinstance(write, Write) and write.bodies),
            key=lambda write: write.projection.summary.night,
        )
        self._execute(
            _INSERT["records"],
            [
                (write.projection.summary.night, seq, body.decode())
                for write in appends
                for seq, body in enumerate(write.bodies, write.expected_seq + 1)
            ],
        )
        summaries = [write.projection.summary for write in appends]
        self._execute(_INSERT["imports"], [(one.night,) for one in summaries if one.imported])
        self._execute(_UPSERT_NIGHT, [_night_row(write.projection) for write in appends])
        for write in appends:
            if write.guests_changed:
                self._put_guests(write.projection)
        for one in writes:
            for key in one.keys if isinstance(one, Write) else [one]:
                self._execute(_INSERT_KEY[type(key)], [astuple(key)])
        parents = [write.projection.rematch_of for write in appends if not write.expected_seq]
        self._announce([*(one.night for one in summaries), *filter(None, parents)])
        if following := [one.then for one in writes if isinstance(one, Write) and one.then]:
            self._put(following)

    def _announce(self, nights: Sequence[str]) -> None:
        """Tells other servers, once the transaction commits."""

    def _put_guests(self, projection: Projection) -> None:
        night, opened_at = projection.summary.night, projection.summary.opened_at
        self._execute("DELETE FROM guests_nights WHERE night = ?", [(night,)])
        self._execute(
            _INSERT["guests_nights"], [(night, guest, opened_at) for guest in projection.guests]
        )

    def purge(self, nights: Sequence[str]) -> None:
        for first in range(0, len(nights), _PURGED_AT_ONCE):
            some = nights[first : first + _PURGED_AT_ONCE]
            marks = ", ".join("?" * len(some))
            with self._writing(alone=True), self._deleting():
                for table in ("records", "imports", "receipts", "seat_passes", *_PROJECTIONS):
                    self._execute(f"DELETE FROM {table} WHERE night IN ({marks})", [some])
                self._announce(some)

    def prune(self, now: int) -> None:
        old = "nights.night = receipts.night AND code IS NULL AND opened_at < ?"
        with self._writing():
            self._execute("DELETE FROM seat_passes WHERE expires_at < ?", [(now - _HOUR,)])
            self._execute(
                f"DELETE FROM receipts WHERE EXISTS (SELECT 1 FROM nights WHERE {old})",
                [(now - 30 * 24 * _HOUR,)],
            )

    def reproject(self, night: str) -> None:
        with self._writing(alone=True):
            bodies = self.all_bodies(night)
            projection = Projection.of(rebuilt(night, bodies), imported=self.is_imported(night))
            for table in _PROJECTIONS:
                self._execute(f"DELETE FROM {table} WHERE night = ?", [(night,)])
            self._execute(_INSERT["nights"], [_night_row(projection)])
            self._put_guests(projection)

    def drop_stray_projections(self) -> None:
        with self._writing(alone=True):
            for table in _PROJECTIONS:
                logged = f"SELECT 1 FROM records WHERE records.night = {table}.night"
                self._execute(f"DELETE FROM {table} WHERE NOT EXISTS ({logged})", [()])

    def copy_into(self, target: Store) -> int:
        if not isinstance(target, SqlStore):
            raise TypeError("Only an SQL store can take a copy of one.")
        with self._snapshot(), target._writing(alone=True):
            if any(target._rows(f"SELECT 1 FROM {table} LIMIT 1") for table in TABLES):
                raise Conflict("The target database is not empty, so nothing was copied.")
            for table in TABLES:
                order = " ORDER BY night, seq" if table == "records" else ""
                target._execute(_INSERT[table], self._stream(f"SELECT * FROM {table}{order}"))
            return int(target._rows("SELECT count(*) FROM nights")[0][0])

    def _text(self, query: str, *key: object) -> str | None:
        return next((str(text) for (text,) in self._rows(query, *key)), None)

    def _summaries(self, query: str, *parameters: object) -> list[Summary]:
        try:
            return [_SUMMARY.decode(summary) for (summary,) in self._rows(query, *parameters)]
        except msgspec.DecodeError as error:
            raise Unavailable("The list of nights is damaged. Run `nightcap rebuild`.") from error

    def bodies(self, night: str, after: int = 0) -> list[bytes]:
        query = f"SELECT {self._body} FROM records WHERE night = ? AND seq > ? ORDER BY seq"
        return [body for (body,) in self._rows(query, night, after)]

    def nights(
        self, *, guest: str | None = None, before: tuple[int, str] | None = None, limit: int = 50
    ) -> list[Summary]:
        page = "(n.opened_at, n.night) < (?, ?) ORDER BY n.opened_at DESC, n.night DESC LIMIT ?"
        bounds = (*(before or (_FOR_EVER, "")), limit)
        if guest is None:
            return self._summaries(f"SELECT summary FROM nights AS n WHERE {page}", *bounds)
        joined = "guests_nights AS n JOIN nights USING (night)"
        return self._summaries(
            f"SELECT summary FROM {joined} WHERE guest = ? AND {page}", guest, *bounds
        )

    def open_nights(self) -> list[Summary]:
        return self._summaries("SELECT summary FROM nights WHERE code IS NOT NULL")

    def night_ids(self, prefix: str = "") -> Iterator[str]:
        query = "SELECT night FROM records WHERE night {} ? ORDER BY night LIMIT 1"
        night = self._text(query.format(">="), prefix)
        while night is not None and night.startswith(prefix):
            yield night
            night = self._text(query.format(">"), night)

    def is_imported(self, night: str) -> bool:
        return bool(self._rows("SELECT 1 FROM imports WHERE night = ?", night))

    def night_with_code(self, code: str) -> str | None:
        return self._text("SELECT night FROM nights WHERE code = ?", code)

    def last_with_code(self, code: str, since: int) -> str | None:
        query = (
            "SELECT summary FROM nights WHERE opened_at >= ? AND summary LIKE ?"
            " ORDER BY opened_at DESC LIMIT 1"
        )
        found = self._summaries(query, since, f'%"code":"{code}"%')
        return next((summary.night for summary in found if summary.code == code), None)

    def evening(self, night: str, limit: int) -> list[Summary]:
        query = """
            WITH RECURSIVE chain (summary, rematch_of, age) AS (
                SELECT summary, rematch_of, 1 FROM nights WHERE night = ?
                UNION ALL
                SELECT n.summary, n.rematch_of, age + 1 FROM chain
                    JOIN nights AS n ON n.night = chain.rematch_of WHERE age < ?
            )
            SELECT summary FROM chain ORDER BY age DESC
        """
        return self._summaries(query, night, limit)

    def rematch_of(self, night: str) -> str | None:
        return self._text("SELECT night FROM nights WHERE rematch_of = ?", night)

    def due_times(self, before: int = _FOR_EVER) -> dict[str, int]:
        return dict(
            self._rows("SELECT night, due FROM nights WHERE due IS NOT NULL AND due < ?", before)
        )

    def guest_with_token(self, token_hash: str) -> str | None:
        return self._text("SELECT guest FROM tokens WHERE hash = ?", token_hash)

    def receipt(self, key_hash: str) -> Receipt | None:
        rows = self._rows("SELECT * FROM receipts WHERE hash = ?", key_hash)
        return Receipt(*rows[0]) if rows else None

    def seat_pass(self, pass_hash: str) -> SeatPass | None:
        rows = self._rows("SELECT * FROM seat_passes WHERE hash = ?", pass_hash)
        return SeatPass(*rows[0]) if rows else None

    def kept_review(self, night: str, version: int) -> str | None:
        return self._text(
            "SELECT body FROM reviews WHERE night = ? AND version = ?", night, version
        )


def _night_row(projection: Projection) -> Row:
    summary = projection.summary
    encoded = msgspec.json.encode(summary).decode()
    return (
        summary.night,
        summary.opened_at,
        projection.code,
        projection.due,
        projection.rematch_of,
        encoded,
    )
