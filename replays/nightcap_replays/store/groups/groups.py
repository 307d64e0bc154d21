"""A store's groups: making and finding one, its hosts and its seasons."""

import secrets
from collections.abc import Iterable
from contextlib import AbstractContextManager

from msgspec.structs import astuple, replace

from nightcap_core import Untimely
from nightcap_replays.store.groups.folding import SHAPE
from nightcap_replays.store.groups.members import Members
from nightcap_replays.store.groups.nights import Nights, taken_out_of
from nightcap_replays.store.groups.packs import Packs
from nightcap_replays.store.groups.pages import Pages
from nightcap_replays.store.groups.projections import Projections
from nightcap_replays.store.groups.tables import DECIDED, DERIVED, Group, Tables
from nightcap_replays.store.rows import Token

MAX_SEASONS = 200
MAX_LISTED = 100
_CHANGED = "code", "name", "key_hash", "hosts_only", "closed_before"


class Groups:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self.projections = Projections(tables)
        self.members = Members(tables, self.projections)
        self.nights = Nights(tables, self.members, self.projections)
        self.packs = Packs(tables)

    def reading(self, group_id: str) -> AbstractContextManager[Pages]:
        return Pages.of(self._tables, group_id)

    def make(self, group: Group, host: str, night: str) -> None:
        """Of the evening of `night`. Raises `Conflict` if its code is taken."""
        tables = self._tables
        with tables.writing(alone=True):
            tables.put("groups", [astuple(replace(group, shape=SHAPE))])
            tables.put("group_hosts", [(group.id, host)])
            tables.put("group_seasons", [(group.id, 1, _usual_name(1), group.created_at)])
            self.nights.take(group.id, night)

    def with_code(self, code: str) -> Group | None:
        return self._tables.group("code", code)

    def with_key(self, key_hash: str) -> Group | None:
        return self._tables.group("key_hash", key_hash)

    def listed(self, host: str | None = None) -> list[Group]:
        """Newest first: all, or some of those that a guest hosts."""
        if host is None:
            rows = self._tables.rows("SELECT * FROM groups ORDER BY created_at DESC, code")
        else:
            query = "SELECT groups.* FROM groups JOIN group_hosts USING (group_id) WHERE guest = ?"
            rows = self._tables.rows(f"{query} ORDER BY created_at DESC LIMIT ?", host, MAX_LISTED)
        return [Group(*row) for row in rows]

    def change(self, group_id: str, **changes: str | int) -> Group:
        with self._tables.writing():
            return self._change(group_id, **changes)

    def _change(self, group_id: str, **changes: str | int) -> Group:
        group = replace(self._tables.hold(group_id), **changes)
        columns = ", ".join(f"{name} = ?" for name in _CHANGED)
        values = [getattr(group, name) for name in _CHANGED]
        self._tables.run(f"UPDATE groups SET {columns} WHERE group_id = ?", *values, group_id)
        return group

    def delete(self, group_id: str) -> None:
        """Its nights stay, as nobody's."""
        tables = self._tables
        with tables.writing(alone=True):
            tables.hold(group_id)
            own = "SELECT night FROM group_nights WHERE group_id = ?"
            tables.run(f"DELETE FROM group_seats WHERE night IN ({own})", group_id)
            for table in (*DERIVED, *DECIDED):
                if table != "group_seats":
                    tables.run(f"DELETE FROM {table} WHERE group_id = ?", group_id)
            tables.run("DELETE FROM group_nights WHERE group_id = ?", taken_out_of(group_id))
            # So the next purge clears the files of it, even one of no nights.
            tables.run("DELETE FROM marks WHERE name = 'purged'")
            tables.put("marks", [("purged", secrets.randbits(62))])

    def has_host(self, group_id: str, guests: Iterable[str | None]) -> bool:
        """Whether any of these is one."""
        query = "SELECT 1 FROM group_hosts WHERE group_id = ? AND guest = ?"
        return any(self._tables.rows(query, group_id, guest) for guest in {*guests} if guest)

    def add_host(self, group: Group, token: Token) -> bool:
        """For a guest who has shown the key. False if that has been renewed meanwhile."""
        tables = self._tables
        # Alone, or a purge could take the token before the group holds it.
        with tables.writing(alone=True):
            if tables.hold(group.id).key_hash != group.key_hash:
                return False
            tables.run("INSERT INTO tokens VALUES (?, ?) ON CONFLICT DO NOTHING", *astuple(token))
            statement = "INSERT INTO group_hosts VALUES (?, ?) ON CONFLICT DO NOTHING"
            tables.run(statement, group.id, token.guest)
        return True

    def renew_key(
        self, group_id: str, key_hash: str, *, keep_hosts: bool, but_for: str = ""
    ) -> None:
        """Without `keep_hosts`, no guest is a host any more, `but_for` that one."""
        with self._tables.writing():
            self._change(group_id, key_hash=key_hash)
            if not keep_hosts:
                statement = "DELETE FROM group_hosts WHERE group_id = ? AND guest <> ?"
                self._tables.run(statement, group_id, but_for)

    def start_season(self, group_id: str, name: str | None, at: int) -> None:
        """A season without a game is only given the name, so asking twice starts one."""
        tables = self._tables
        with tables.writing():
            tables.hold(group_id)
            season, own = tables.season(group_id), "WHERE group_id = ? AND season = ?"
            if not tables.rows(f"SELECT 1 FROM group_nights {own} LIMIT 1", group_id, season):
                if name is not None:
                    tables.run(f"UPDATE group_seasons SET name = ? {own}", name, group_id, season)
            elif season >= MAX_SEASONS:
                raise Untimely("too_many_seasons", f"A group has {MAX_SEASONS} seasons at most.")
            else:
                row = group_id, season + 1, name or _usual_name(season + 1), at
                tables.put("group_seasons", [row])


def _usual_name(season: int) -> str:
    return f"Season {season}"
