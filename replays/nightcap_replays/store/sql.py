"""The queries that SQLite and PostgreSQL share. Parameters are written as `?`."""

import secrets
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any

import msgspec
from msgspec.structs import astuple

from nightcap_replays.errors import BadLog, Conflict, Damaged, Unavailable
from nightcap_replays.store.base import Store
from nightcap_replays.store.groups.groups import Groups
from nightcap_replays.store.groups.tables import Tables
from nightcap_replays.store.rows import (
    GroupNight,
    HistoryLink,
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
    "endings": 3,
    "links": 2,
    "stale": 1,
    "marks": 2,
    "histories": 2,
    "groups": 9,
    "group_hosts": 2,
    "group_seasons": 4,
    "group_members": 3,
    "group_names": 3,
    "group_nights": 7,
    "group_seats": 4,
    "group_packs": 9,
    "group_results": 3,
    "group_evenings": 4,
    "group_tables": 3,
    "group_records": 4,
}
INSERT = {name: f"INSERT INTO {name} VALUES ({', '.join('?' * n)})" for name, n in TABLES.items()}
# After any other record, the body is null, which the table refuses.
_INSERT_AFTER = (
    "INSERT INTO records VALUES"
    " (?, ?, (SELECT ? FROM records WHERE night = ? AND seq = ? AND substr(body, 1, ?) = ?))"
)
_INSERT_KEY = {
    Token: f"{INSERT['tokens']} ON CONFLICT DO NOTHING",
    HistoryLink: f"{INSERT['histories']} ON CONFLICT DO NOTHING",
    Receipt: INSERT["receipts"],
    SeatPass: INSERT["seat_passes"],
    # Not if its group was deleted meanwhile.
    GroupNight: "INSERT INTO group_nights (night, evening, opened_at, group_id)"
    " SELECT ?, ?, ?, group_id FROM groups WHERE group_id = ?",
    # Not if its night was purged while it was being worked out.
    KeptReview: "INSERT INTO reviews SELECT night, version, body FROM nights"
    " JOIN (SELECT ? AS night, ? AS version, ? AS body) AS kept USING (night)",
}
PROJECTIONS = ("nights", "guests_nights", "endings", "reviews", "stale")
_UPSERT_NIGHT = (
    f"{INSERT['nights']} ON CONFLICT (night) DO UPDATE"
    " SET code = excluded.code, due = excluded.due, summary = excluded.summary"
)
_SUMMARY = msgspec.json.Decoder(Summary)
FOR_EVER = 2**62
_HOUR = 3_600_000
_TRIAL_BYTES = 64 * 1024


class SqlStore(Store):
    _body: str
    """The expression for a record's JSON as bytes."""
    _unpurged = "true"
    """The condition that a record belongs to a night that is still there."""

    @property
    def groups(self) -> Groups:
        access = self._rows, self._execute, self._writing, self._snapshot
        return Groups(Tables(*access, self._summaries, self.evening, self.last_of_evening))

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
    def _snapshot(self) -> AbstractContextManager[None]:
        """All that is read meanwhile is of one moment."""

    def commit(self, writes: Sequence[Write | Key]) -> Sequence[Exception | None]:
        try:
            with self._writing():
                self._put(writes)
        except (Conflict, Damaged) as error:
            if len(writes) == 1:
                appends = isinstance(writes[0], Write) and writes[0].expected_seq
                return [_damaged_night() if appends and isinstance(error, Damaged) else error]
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
        self._put_records(appends)
        summaries = [write.projection.summary for write in appends]
        self._execute(INSERT["imports"], [(one.night,) for one in summaries if one.imported])
        self._put_nights([write.projection for write in appends])
        for write in appends:
            if write.guests_changed:
                self._put_guests(write.projection)
        for one in writes:
            for key in one.keys if isinstance(one, Write) else [one]:
                self._execute(_INSERT_KEY[type(key)], [astuple(key)])
        self.groups.nights.follow(appends)
        parents = [write.projection.rematch_of for write in appends if not write.expected_seq]
        self._announce([*(one.night for one in summaries), *filter(None, parents)])
        if following := [one.then for one in writes if isinstance(one, Write) and one.then]:
            self._put(following)

    def _announce(self, nights: Sequence[str]) -> None:
        """Tells other servers, once the transaction commits."""

    def _put_records(self, appends: Sequence[Write]) -> None:
        checked, others = list[Row](), list[Row]()
        for write in appends:
            night, last = write.projection.summary.night, write.expected_seq
            rows = [(night, seq, body.decode()) for seq, body in enumerate(write.bodies, last + 1)]
            if write.follows_at is not None:
                start = f'{{"seq":{last},"at":{write.follows_at},'
                checked.append((*rows.pop(0), night, last, len(start), start))
            others += rows
        self._execute(_INSERT_AFTER, checked)
        self._execute(INSERT["records"], others)

    def _put_nights(self, projections: Sequence[Projection]) -> None:
        self._execute(_UPSERT_NIGHT, [_night_row(one) for one in projections])
        ended = [one.summary for one in projections if one.summary.code]
        self._execute(
            f"{INSERT['endings']} ON CONFLICT DO NOTHING",
            [(one.night, one.code, one.updated_at) for one in ended],
        )

    def _put_guests(self, projection: Projection) -> None:
        night, opened_at = projection.summary.night, projection.summary.opened_at
        self._execute("DELETE FROM guests_nights WHERE night = ?", [(night,)])
        self._execute(
            INSERT["guests_nights"], [(night, guest, opened_at) for guest in projection.guests]
        )

    def prune(self, now: int) -> None:
        old = "nights.night = receipts.night AND code IS NULL AND opened_at < ?"
        with self._writing():
            self._execute("DELETE FROM seat_passes WHERE expires_at < ?", [(now - _HOUR,)])
            self._execute(
                f"DELETE FROM receipts WHERE EXISTS (SELECT 1 FROM nights WHERE {old})",
                [(now - 30 * 24 * _HOUR,)],
            )

    def check(self, *, trial: bool = False) -> None:
        with self._writing():
            self._execute("DELETE FROM seat_passes WHERE false", [()])
            if trial:
                # Random, or it would be compressed to less than a move.
                self._execute(INSERT["reviews"], [("", 0, secrets.token_hex(_TRIAL_BYTES // 2))])
                self._execute("DELETE FROM reviews WHERE night = ''", [()])

    def _mark(self, name: str) -> int | None:
        rows = self._rows("SELECT value FROM marks WHERE name = ?", name)
        return int(rows[0][0]) if rows else None

    def _set_mark(self, name: str, value: int | None) -> None:
        self._execute("DELETE FROM marks WHERE name = ?", [(name,)])
        self._execute(INSERT["marks"], [] if value is None else [(name, value)])

    def _summary(self, night: str) -> Summary | None:
        found = self._summaries("SELECT summary FROM nights WHERE night = ?", night)
        return found[0] if found else None

    def _text(self, query: str, *key: object) -> str | None:
        return next((str(text) for (text,) in self._rows(query, *key)), None)

    def _summaries(self, query: str, *parameters: object) -> list[Summary]:
        try:
            return [_SUMMARY.decode(summary) for (summary,) in self._rows(query, *parameters)]
        except msgspec.DecodeError as error:
            raise Unavailable("The list of nights is damaged. Run `nightcap rebuild`.") from error

    def bodies(self, night: str, after: int = 0) -> list[bytes]:
        query = f"SELECT {self._body} FROM records WHERE night = ? AND seq > ? AND {self._unpurged}"
        try:
            return [body for (body,) in self._rows(f"{query} ORDER BY seq", night, after)]
        except Damaged as error:
            raise _damaged_night() from error

    def nights(
        self, *, guest: str | None = None, before: tuple[int, str] | None = None, limit: int = 50
    ) -> list[Summary]:
        page = "(n.opened_at, n.night) < (?, ?) ORDER BY n.opened_at DESC, n.night DESC LIMIT ?"
        bounds = (*(before or (FOR_EVER, "")), limit)
        if guest is None:
            return self._summaries(f"SELECT summary FROM nights AS n WHERE {page}", *bounds)
        joined = "guests_nights AS n JOIN nights USING (night)"
        return self._summaries(
            f"SELECT summary FROM {joined} WHERE guest = ? AND {page}", guest, *bounds
        )

    def open_nights(self) -> list[Summary]:
        return self._summaries("SELECT summary FROM nights WHERE code IS NOT NULL")

    def night_ids(self, prefix: str = "") -> Iterator[str]:
        query = f"SELECT night FROM records WHERE night {{}} ? AND {self._unpurged}"
        comparison, night = ">=", prefix
        while True:
            try:
                found = self._text(f"{query.format(comparison)} ORDER BY night LIMIT 1", night)
            except Damaged:
                listed = f"SELECT night FROM nights WHERE night {comparison} ? ORDER BY night"
                found = self._text(f"{listed} LIMIT 1", night)
            if found is None or not found.startswith(prefix):
                return
            yield found
            comparison, night = ">", found

    def is_imported(self, night: str) -> bool:
        return bool(self._rows("SELECT 1 FROM imports WHERE night = ?", night))

    def night_with_code(self, code: str) -> str | None:
        return self._text("SELECT night FROM nights WHERE code = ?", code)

    def last_with_code(self, code: str, since: int) -> str | None:
        query = (
            "SELECT night FROM endings JOIN nights USING (night) WHERE endings.code = ?"
            " AND ended_at >= ? ORDER BY ended_at DESC, opened_at DESC LIMIT 1"
        )
        return self._text(query, code, since)

    def leading_to(self, night: str, limit: int) -> list[Summary]:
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

    def last_of_evening(self, night: str) -> str:
        query = "SELECT summary FROM nights WHERE rematch_of = ?"
        last = self._summary(night)
        while (
            last and (found := self._summaries(query, last.night)) and found[0].goes_on_from(last)
        ):
            last = found[0]
        return last.night if last else night

    def rematch_of(self, night: str) -> str | None:
        return self._text("SELECT night FROM nights WHERE rematch_of = ?", night)

    def due_times(self, before: int = FOR_EVER) -> dict[str, int]:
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


def _damaged_night() -> BadLog:
    return BadLog("Some of its records are on a damaged page of the database.")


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
