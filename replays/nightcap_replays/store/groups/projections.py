"""Keeping a group's projections: one night more, or all of them afresh."""

from collections import defaultdict
from typing import Any, Self, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from nightcap_replays.errors import Unavailable
from nightcap_replays.store.groups.folding import SHAPE, Career, Counted, Details, Ledger, Totals
from nightcap_replays.store.groups.tables import DERIVED, Group, Tables, marks

T = TypeVar("T")

_KEYS = {
    "group_results": "night",
    "group_evenings": "evening",
    "group_tables": "season",
    "group_records": "member",
}
_SEATLESS = "NOT EXISTS (SELECT 1 FROM group_seats AS s WHERE s.member = {}.member)"


class Garbled(Unavailable):
    pass


def decoded(body: str, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(body, type=kind)
    except msgspec.DecodeError as error:
        raise Garbled("A group's standings are damaged. Run `nightcap rebuild`.") from error


class Folded(Struct, frozen=True):
    """A whole group's projections, and the nights that they follow from.

    Thousands of nights take a second. So a change is folded ahead, while others can still write,
    and its transaction only checks that it has the same nights.
    """

    nights: list[Counted]
    rows: dict[str, dict[Any, tuple[Any, ...]]]

    @classmethod
    def of(cls, group_id: str, nights: list[Counted]) -> Self:
        ledger = Ledger()
        for night in nights:
            ledger.add(night)
        return cls(nights, _rows_of(group_id, ledger))


class Projections:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def add(self, group: Group, counted: Counted) -> None:
        """For a night that has just been counted. It reads nothing that grows with the group."""
        try:
            ledger = self._part(group, counted) if group.shape == SHAPE else None
        except Garbled:
            ledger = None  # That must not keep the night from ending.
        if ledger is None:
            self.refold(group.id)
            return
        ledger.add(counted)
        for table, rows in _rows_of(group.id, ledger).items():
            self._replace(table, group.id, list(rows), list(rows.values()))

    def _part(self, group: Group, counted: Counted) -> Ledger:
        tables, ledger, touched = self._tables, Ledger(), list(counted.members.values())
        evening, season = counted.evening, counted.season
        if body := tables.value("SELECT body FROM group_evenings WHERE evening = ?", evening):
            ledger.evenings[evening] = decoded(body, Totals)
            touched += ledger.evenings[evening].members
        query = "SELECT body FROM group_tables WHERE group_id = ? AND season = ?"
        if body := tables.value(query, group.id, season):
            ledger.seasons[season] = decoded(body, Totals)
        query = (
            f"SELECT member, body, details FROM group_records WHERE member IN ({marks(touched)})"
        )
        for member, body, details in tables.rows(query, *touched) if touched else ():
            ledger.careers[member] = decoded(body, Career)
            ledger.details[member] = decoded(details, Details)
        return ledger

    def refold(self, group_id: str, ahead: Folded | None = None) -> None:
        """While the group is held. A member whose nights are all gone goes too, name and all."""
        tables = self._tables
        for table in "group_names", "group_members":
            seatless = _SEATLESS.format(table)
            tables.run(f"DELETE FROM {table} WHERE group_id = ? AND {seatless}", group_id)
        nights = self.counted(group_id)
        folded = ahead if ahead and ahead.nights == nights else Folded.of(group_id, nights)
        for table, rows in folded.rows.items():
            query = f"SELECT {_KEYS[table]}, {table}.* FROM {table} WHERE group_id = ?"
            stored = {key: tuple(row) for key, *row in tables.rows(query, group_id)}
            wrong = [key for key, row in stored.items() if rows.get(key) != row]
            new = [row for key, row in rows.items() if stored.get(key) != row]
            self._replace(table, group_id, wrong, new)
        tables.run("UPDATE groups SET shape = ? WHERE group_id = ?", SHAPE, group_id)

    def counted(self, group_id: str) -> list[Counted]:
        """In their turns."""
        tables, found = self._tables, []
        members = defaultdict[str, dict[int, str]](dict)
        ties = "group_members JOIN group_seats USING (member) WHERE group_id = ?"
        for night, seat, member in tables.rows(f"SELECT night, seat, member FROM {ties}", group_id):
            members[night][seat] = member
        counted = "FROM group_nights JOIN nights USING (night) WHERE group_id = ? AND turn > 0"
        nights = {one.night: one for one in tables.summaries(f"SELECT summary {counted}", group_id)}
        query = f"SELECT night, evening, ended_at, season {counted} ORDER BY turn"
        for night, evening, ended_at, season in tables.rows(query, group_id):
            if night in nights:
                # Erasing a member makes a night's end a millisecond later.
                as_it_ended = replace(nights[night], updated_at=ended_at)
                found.append(Counted(as_it_ended, evening, season, members[night]))
        return found

    def _replace(self, table: str, group_id: str, old: list[Any], new: list[Any]) -> None:
        statement = f"DELETE FROM {table} WHERE {_KEYS[table]} = ? AND group_id = ?"
        self._tables.execute(statement, [(key, group_id) for key in old])
        self._tables.put(table, new)

    def mark_stale(self) -> None:
        """Within `writing`, for all groups."""
        self._tables.run("UPDATE groups SET shape = 0")

    def update(self) -> None:
        """Refolds those that are out of date. It can be cut short at any time."""
        tables = self._tables
        for (group_id,) in tables.rows("SELECT group_id FROM groups WHERE shape <> ?", SHAPE):
            ahead = Folded.of(group_id, self.counted(group_id))
            with tables.writing():
                # As `hold`, but the group may be gone by now.
                tables.run("UPDATE groups SET shape = 0 WHERE group_id = ?", group_id)
                self.refold(group_id, ahead)

    def rebuild(self) -> None:
        """From the lists of nights, so those come first."""
        with self._tables.writing(alone=True):
            self.mark_stale()
            for table in DERIVED:
                stray = "group_id NOT IN (SELECT group_id FROM groups)"
                self._tables.run(f"DELETE FROM {table} WHERE {stray}")
        self.update()


def _rows_of(group_id: str, ledger: Ledger) -> dict[str, dict[Any, tuple[Any, ...]]]:
    """By table, and then by key."""
    return {
        "group_results": {key: (key, group_id, _json(one)) for key, one in ledger.results.items()},
        "group_evenings": {
            key: (key, group_id, one.began_at, _json(one)) for key, one in ledger.evenings.items()
        },
        "group_tables": {key: (group_id, key, _json(one)) for key, one in ledger.seasons.items()},
        "group_records": {
            key: (key, group_id, _json(one), _json(ledger.details[key]))
            for key, one in ledger.careers.items()
        },
    }


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
