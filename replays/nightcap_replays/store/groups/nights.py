"""Which nights are a group's, and counting each as it ends."""

from collections.abc import Sequence
from contextlib import suppress

from nightcap_core import Illegal, Untimely
from nightcap_core.night.night import new_id
from nightcap_replays.errors import NoSuchNight
from nightcap_replays.store.groups.folding import Counted, counts
from nightcap_replays.store.groups.members import Members
from nightcap_replays.store.groups.projections import Folded, Projections
from nightcap_replays.store.groups.tables import Group, Missing, Tables, marks
from nightcap_replays.store.rows import EVENING_MS, EVENING_NIGHTS, Summary, Write

_RECENT, _RECENT_MS = 20, 30 * 24 * 3_600_000
_INHERIT = (
    "INSERT INTO group_nights (night, group_id, evening, opened_at)"
    " SELECT ?, group_id, evening, ? FROM group_nights JOIN groups USING (group_id)"
    " WHERE night = ? AND opened_at >= closed_before"
)


def taken_out_of(group_id: str) -> str:
    """In place of the group of a night that is nobody's now, so that erasing still finds it."""
    return f"out of {group_id}"


class Nights:
    def __init__(self, tables: Tables, members: Members, projections: Projections) -> None:
        self._tables, self._members, self._projections = tables, members, projections

    def follow(self, appends: Sequence[Write]) -> None:
        """In the transaction that stores these: a rematch stays in its group, and an end counts."""
        ended: list[tuple[str, str, Summary]] = []
        for write in appends:
            night, before = write.projection.summary, write.projection.rematch_of
            if before and not write.expected_seq:
                self._tables.run(_INHERIT, night.night, night.opened_at, before)
            if before and _may_begin_an_evening(write):
                self._part_from_last_evening(night.night)
            if counts(night):
                query = (
                    "SELECT group_id, evening FROM group_nights JOIN groups USING (group_id)"
                    " WHERE night = ? AND turn IS NULL"
                )
                ended += [(one, its, night) for one, its in self._tables.rows(query, night.night)]
        # In one order on every server, so that two cannot wait for each other.
        for group_id, evening, night in sorted(ended, key=lambda one: (one[0], one[2].updated_at)):
            # Another server may have deleted the group just now.
            with suppress(Missing):
                self._count(group_id, evening, night)

    def _part_from_last_evening(self, night: str) -> None:
        """If a long pause has come between it and the game before."""
        query = (
            "SELECT 1 FROM group_nights AS own JOIN nights USING (night)"
            " JOIN group_nights AS earlier ON earlier.night = rematch_of"
            " WHERE own.night = ? AND own.turn IS NULL AND own.evening = earlier.evening"
        )
        if self._tables.rows(query, night) and len(self._tables.evening(night, 2)) == 1:
            self._tables.run("UPDATE group_nights SET evening = ? WHERE night = ?", new_id(), night)

    def _count(self, group_id: str, evening: str, night: Summary) -> None:
        tables, group = self._tables, self._tables.hold(group_id)
        turn, season = group.turns + 1, tables.season(group_id)
        members = self._members.seat(group_id, night)
        tables.run("UPDATE groups SET turns = ? WHERE group_id = ?", turn, group_id)
        statement = "UPDATE group_nights SET ended_at = ?, season = ?, turn = ? WHERE night = ?"
        tables.run(statement, night.updated_at, season, turn, night.night)
        tables.put("group_seats", [(night.night, *tie, turn) for tie in members.items()])
        self._projections.add(group, Counted(night, evening, season, members))

    def attach(self, group_id: str, night: str) -> None:
        """Makes the evening of `night` the group's, with the games that it has had."""
        with self._tables.writing(alone=True):
            self.take(group_id, night)

    def take(self, group_id: str, night: str) -> None:
        """As `attach`, within `writing(alone=True)`."""
        tables = self._tables
        tables.hold(group_id)
        nights = tables.evening(tables.last_of_evening(night), EVENING_NIGHTS)
        if not nights:
            raise NoSuchNight("That night has been deleted.")
        if any(one.fork or one.imported for one in nights):
            raise Illegal("not_an_evening", "A what-if or an imported log cannot be a group's.")
        ids = [one.night for one in nights]
        listed = f"FROM group_nights WHERE night IN ({marks(ids)})"
        tables.run(f"DELETE {listed} AND group_id LIKE ?", *ids, taken_out_of("%"))
        query = f"SELECT night, group_id, evening {listed}"
        taken = {night: (group, evening) for night, group, evening in tables.rows(query, *ids)}
        if any(group != group_id for group, _ in taken.values()):
            raise Untimely("other_group", "This evening belongs to another group already.")
        evening = next((evening for _, evening in taken.values()), new_id())
        for one in nights:
            if one.night not in taken:
                row = one.night, group_id, evening, one.opened_at, None, None, None
                tables.put("group_nights", [row])
                if counts(one):
                    self._count(group_id, evening, one)

    def remove(self, group_id: str, evening: str, ahead: Folded | None = None) -> None:
        """Its nights stay, as nobody's."""
        tables, own = self._tables, "FROM group_nights WHERE evening = ? AND group_id = ?"
        with tables.writing(alone=True):
            tables.hold(group_id)
            if not tables.rows(f"SELECT 1 {own} LIMIT 1", evening, group_id):
                raise Missing("no_such_evening", "This group has no such evening, or no longer.")
            statement = f"DELETE FROM group_seats WHERE night IN (SELECT night {own})"
            tables.run(statement, evening, group_id)
            uncounted = "group_id = ?, ended_at = NULL, season = NULL, turn = NULL"
            statement = f"UPDATE group_nights SET {uncounted} WHERE evening = ? AND group_id = ?"
            tables.run(statement, taken_out_of(group_id), evening, group_id)
            self._projections.refold(group_id, ahead)

    def forget(self, night: str) -> None:
        """Within `writing`, for a night that is purged. `Projections.update` has to follow."""
        self.outdate(night)
        for table in "group_results", "group_seats", "group_nights":
            self._tables.run(f"DELETE FROM {table} WHERE night = ?", night)

    def outdate(self, night: str) -> None:
        """Within `writing`: if it counts in a group, that is due for `Projections.update`."""
        its = "SELECT group_id FROM group_nights WHERE night = ? AND turn > 0"
        self._tables.run(f"UPDATE groups SET shape = 0 WHERE group_id IN ({its})", night)

    def group_of(self, night: str) -> tuple[Group, str] | None:
        """Also the id of the night's evening there."""
        query = "SELECT evening, groups.* FROM group_nights JOIN groups USING (group_id)"
        rows = self._tables.rows(f"{query} WHERE night = ?", night)
        return next(((Group(*row), evening) for evening, *row in rows), None)

    def leads_to_a_group(self, night: str) -> bool:
        """Whether it is a group's, or any of the rematches that followed it is."""
        query = """
            WITH RECURSIVE chain (night) AS (
                SELECT night FROM nights WHERE night = ?
                UNION ALL
                SELECT n.night FROM chain JOIN nights AS n ON n.rematch_of = chain.night
            )
            SELECT 1 FROM chain WHERE (
                SELECT 1 FROM group_nights AS g JOIN groups USING (group_id)
                WHERE g.night = chain.night
            ) = 1 LIMIT 1
        """
        return bool(self._tables.rows(query, night))

    def all_of(self, group_id: str) -> list[str]:
        """Oldest first, also those that do not count or were taken out."""
        query = "SELECT night FROM group_nights WHERE group_id IN (?, ?) ORDER BY opened_at, night"
        return [night for (night,) in self._tables.rows(query, group_id, taken_out_of(group_id))]

    def counted_by_groups(self, played_since: int = 0) -> set[str]:
        """All the games that count in any group that has finished one since then."""
        active = "SELECT group_id FROM group_nights WHERE ended_at >= ?"
        query = f"SELECT night FROM group_nights WHERE turn > 0 AND group_id IN ({active})"
        return {night for (night,) in self._tables.rows(query, played_since)}

    def latest(self, group: Group, since: int) -> Summary | None:
        """Of the nights that were played `since` and have no rematch, the one played last."""
        recent = "SELECT night FROM group_nights WHERE group_id = ? AND opened_at >= ?"
        query = (
            f"SELECT (SELECT summary FROM nights WHERE night = g.night) AS summary"
            f" FROM ({recent} ORDER BY opened_at DESC LIMIT ?) AS g"
            " WHERE (SELECT night FROM nights WHERE rematch_of = g.night) IS NULL"
            " AND (SELECT night FROM nights WHERE night = g.night) IS NOT NULL"
        )
        opened = max(group.closed_before, since - _RECENT_MS)
        nights = self._tables.summaries(query, group.id, opened, _RECENT)
        on = [one for one in nights if one.played_at >= since and not one.unplayed]
        return max(on, key=lambda one: one.played_at, default=None)


def _may_begin_an_evening(write: Write) -> bool:
    """A night is looked at as it opens, wakes up and ends, so that a move costs no query."""
    night, last = write.projection.summary, write.follows_at
    return last is None or night.updated_at - last > EVENING_MS or night.phase == "over"
