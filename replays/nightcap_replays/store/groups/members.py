"""Who is who in a group. A member is a name at its tables, on whichever device."""

from msgspec.structs import replace

from nightcap_core import Illegal, Untimely
from nightcap_core.night.night import new_id
from nightcap_core.text import look_of, quoted
from nightcap_replays.log.renaming import is_stand_in
from nightcap_replays.store.groups.folding import Counted, people_of
from nightcap_replays.store.groups.projections import Folded, Projections
from nightcap_replays.store.groups.tables import Missing, Tables
from nightcap_replays.store.rows import Summary

MAX_MEMBERS = 1000
MAX_NAMES = 50


def no_member() -> Missing:
    return Missing("no_such_member", "This group has no such member, or no longer.")


def merged(nights: list[Counted], member: str, into: str) -> list[Counted]:
    return [
        replace(one, members={n: into if who == member else who for n, who in one.members.items()})
        for one in nights
    ]


class Members:
    def __init__(self, tables: Tables, projections: Projections) -> None:
        self._tables, self._projections = tables, projections

    def name_of(self, group_id: str, member: str) -> str:
        query = "SELECT name FROM group_members WHERE member = ? AND group_id = ?"
        if (name := self._tables.value(query, member, group_id)) is None:
            raise no_member()
        return str(name)

    def names_of(self, group_id: str, member: str) -> list[str]:
        """All that count as theirs at a table."""
        query = "SELECT name FROM group_names WHERE group_id = ? AND member = ?"
        return sorted(name for (name,) in self._tables.rows(query, group_id, member))

    def seat(self, group_id: str, night: Summary) -> dict[int, str]:
        """While the group is held: by seat, the members who finished `night`, new ones too."""
        known, shown = self._known(group_id), self._shown(group_id)
        names = {seat: night.seats[seat].name for seat in people_of(night)}
        looks = {seat: look_of(name) for seat, name in names.items() if not is_stand_in(name)}
        present = {look_of(name) for name in shown.values()}
        found: dict[int, str] = {}
        # Two people at one table are two members, so a present name comes before an earlier one.
        for seat in sorted(looks, key=lambda one: looks[one] not in present):
            name, look = names[seat], looks[seat]
            spelled, member = known.get(look, (name, None))
            if member in found.values() and look in present:
                continue  # Only a program can seat two names that look the same.
            if member is None or member in found.values():
                if len(shown) >= MAX_MEMBERS:
                    continue
                member = new_id()
                self._tables.put("group_members", [(member, group_id, name)])
                self._call(group_id, member, name, instead_of=spelled)
                known[look], shown[member] = (name, member), name
                present.add(look)
            found[seat] = member
        return found

    def rename(self, group_id: str, member: str, name: str, *, keep_old_name: bool) -> None:
        """The new name may be an earlier one of another member, who then loses it."""
        tables, look = self._tables, look_of(name)
        with tables.writing():
            tables.hold(group_id)
            old = self.name_of(group_id, member)
            for other, theirs in self._shown(group_id).items():
                if other != member and look_of(theirs) == look:
                    detail = f"{quoted(theirs)} is a member already. If they are one, merge them."
                    raise Untimely("name_taken", detail)
            if not keep_old_name:
                tables.run("DELETE FROM group_names WHERE group_id = ? AND name = ?", group_id, old)
            spelled, _ = self._known(group_id).get(look, (name, None))
            self._call(group_id, member, name, instead_of=spelled)
            self._require_few_names(group_id, member)
            tables.run("UPDATE group_members SET name = ? WHERE member = ?", name, member)

    def merge(self, group_id: str, member: str, into: str, ahead: Folded | None = None) -> None:
        tables = self._tables
        if member == into:
            raise Illegal("same_member", "Choose another member to merge this one into.")
        with tables.writing():
            tables.hold(group_id)
            for one in member, into:
                self.name_of(group_id, one)
            tables.run("UPDATE group_seats SET member = ? WHERE member = ?", into, member)
            statement = "UPDATE group_names SET member = ? WHERE group_id = ? AND member = ?"
            tables.run(statement, into, group_id, member)
            self._require_few_names(group_id, into)
            self._projections.refold(group_id, ahead)

    def drop(self, group_id: str, member: str) -> None:
        """Within `writing`. They stay in the fold, nameless, so that nobody's figures change."""
        tables = self._tables
        tables.hold(group_id)
        self.name_of(group_id, member)
        tables.run("DELETE FROM group_names WHERE group_id = ? AND member = ?", group_id, member)
        tables.run("UPDATE group_members SET name = NULL WHERE member = ?", member)

    def _shown(self, group_id: str) -> dict[str, str]:
        query = "SELECT member, name FROM group_members WHERE group_id = ? AND name IS NOT NULL"
        return dict(self._tables.rows(query, group_id))

    def _known(self, group_id: str) -> dict[str, tuple[str, str]]:
        """By how it looks: each name, and its member."""
        query = (
            "SELECT n.name, member FROM group_names AS n JOIN group_members USING (member)"
            " WHERE n.group_id = ?"
        )
        rows = self._tables.rows(query, group_id)
        return {look_of(name): (name, member) for name, member in rows}

    def _call(self, group_id: str, member: str, name: str, *, instead_of: str) -> None:
        statement = "DELETE FROM group_names WHERE group_id = ? AND name IN (?, ?)"
        self._tables.run(statement, group_id, name, instead_of)
        self._tables.put("group_names", [(group_id, name, member)])

    def _require_few_names(self, group_id: str, member: str) -> None:
        if len(self.names_of(group_id, member)) > MAX_NAMES:
            raise Illegal("too_many_names", f"A member goes by {MAX_NAMES} names at most.")
