"""The part of a store that groups work with, and a group's own row."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from nightcap_core import Refusal
from nightcap_replays.store.rows import Summary

DECIDED = (
    "groups",
    "group_hosts",
    "group_seasons",
    "group_members",
    "group_names",
    "group_nights",
    "group_seats",
    "group_packs",
)
"""What people chose, which nothing could rebuild."""
DERIVED = ("group_results", "group_evenings", "group_tables", "group_records")


class Missing(Refusal):
    """There is no such group, or no such part of one."""


def no_group() -> Missing:
    return Missing("no_such_group", "No group has that code. Check the letters.")


class Group(Struct, frozen=True):
    id: str
    code: str
    name: str
    key_hash: str
    created_at: int
    hosts_only: int = 0
    closed_before: int = 0
    """A night that was opened earlier gives nobody the code, and its rematch is not the group's."""
    turns: int = 0
    """How many nights have been counted. Ratings take them in that order."""
    shape: int = 0
    """The version of its projections, or 0 while they are out of date."""


@dataclass(frozen=True)
class Tables:
    """These are `SqlStore`'s methods of the same names."""

    rows: Callable[..., list[Any]]
    execute: Callable[[str, Iterable[Sequence[Any]]], None]
    writing: Callable[..., AbstractContextManager[None]]
    snapshot: Callable[[], AbstractContextManager[None]]
    summaries: Callable[..., list[Summary]]
    evening: Callable[[str, int], list[Summary]]
    last_of_evening: Callable[[str], str]

    def run(self, statement: str, *parameters: object) -> None:
        self.execute(statement, [parameters])

    def put(self, table: str, rows: Sequence[Sequence[Any]]) -> None:
        if rows:
            self.execute(f"INSERT INTO {table} VALUES ({marks(rows[0])})", rows)

    def value(self, query: str, *parameters: object) -> Any:
        return next((row[0] for row in self.rows(query, *parameters)), None)

    def group(self, column: str, value: str) -> Group | None:
        rows = self.rows(f"SELECT * FROM groups WHERE {column} = ?", value)
        return Group(*rows[0]) if rows else None

    def hold(self, group_id: str) -> Group:
        """Within `writing`: no other server changes this group until the transaction ends."""
        self.run("UPDATE groups SET turns = turns WHERE group_id = ?", group_id)
        if (group := self.group("group_id", group_id)) is None:
            raise no_group()
        return group

    def season(self, group_id: str) -> int:
        query = "SELECT max(season) FROM group_seasons WHERE group_id = ?"
        return int(self.value(query, group_id) or 1)


def marks(values: Sequence[object]) -> str:
    return ", ".join("?" * len(values))
