"""Erasing a group's member: a night at a time, so that play goes on, and it can be cut short."""

import secrets
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count

import msgspec

from nightcap_core import Untimely
from nightcap_core.text import look_of, printable
from nightcap_replays.errors import BadLog, Unavailable, Unreadable
from nightcap_replays.log.decoding import rebuilt
from nightcap_replays.log.erasure import Elsewhere, Erased, Erasure
from nightcap_replays.log.logfile import log_hash
from nightcap_replays.log.mentions import with_texts
from nightcap_replays.log.renaming import STAND_IN, is_stand_in, seat_names
from nightcap_replays.store.forgetting.purging import Purging
from nightcap_replays.store.groups.tables import Missing
from nightcap_replays.store.rows import Projection
from nightcap_replays.store.sql import PROJECTIONS

_ATTEMPTS = 20
_BEGUN, _UNWIPED = "erasing", "erased"


class _PlayedOn(Exception):
    pass


class Erasing(Purging):
    @abstractmethod
    def _wipe(self, *, now: bool) -> None:
        """Leaves no replaced text in the database's files, or raises `Unavailable`."""

    def erase_member(self, group: str, member: str, elsewhere: Elsewhere | None = None) -> Erased:
        erasure = self._begun(group, member)
        self._rewrite_nights(erasure)
        done = len(erasure.rewritten), sorted(erasure.mentioned)
        if elsewhere is not None:
            elsewhere(erasure)
        # Last, since the names are needed until then.
        changed = self._forget_member(erasure)
        return Erased(done[0], changed, done[1], erasure.backups_left, self.wipe_files())

    def erase_in_backup(self, erasure: Erasure) -> None:
        """The caller writes the file afresh."""
        self._rewrite_nights(erasure)
        self._forget_member(erasure)
        with self._writing():
            self._set_mark(_UNWIPED, None)

    def erasures_begun(self) -> list[tuple[str, str]]:
        marks = self._rows("SELECT name FROM marks WHERE name LIKE ?", f"{_BEGUN} %")
        return [name.removeprefix(f"{_BEGUN} ").rpartition(" ")[::2] for (name,) in marks]

    def finish_erasing(self, elsewhere: Elsewhere | None = None) -> list[Erased]:
        done, refusals = list[Erased](), list[Untimely]()
        for group, member in self.erasures_begun():
            try:
                done.append(self.erase_member(group, member, elsewhere))
            except Missing:
                continue
            except Untimely as refusal:
                refusals.append(refusal)
        if refusals:
            raise refusals[0]
        return done

    def names_in_group(self, group: str) -> list[tuple[str, str]]:
        return self._rows("SELECT name, member FROM group_names WHERE group_id = ?", group)

    def files_unwiped(self) -> bool:
        return self._mark(_UNWIPED) is not None

    def wipe_files(self, *, now: bool = False) -> str | None:
        if (mark := self._mark(_UNWIPED)) is None:
            return None
        try:
            self._wipe(now=now)
            with self._writing():
                self._execute("DELETE FROM marks WHERE name = ? AND value = ?", [(_UNWIPED, mark)])
        except Unavailable as error:
            return str(error)
        return None

    def _begun(self, group: str, member: str) -> Erasure:
        mark = f"{_BEGUN} {group} {member}"
        try:
            names = {self.groups.members.name_of(group, member)}
        except Missing:
            with self._writing():
                self._set_mark(mark, None)
            raise
        names.update(self.groups.members.names_of(group, member))
        others = [name for name, whose in self.names_in_group(group) if whose != member]
        ties, seen = self._ties(group)
        # A name that a member has given up is only in the nights, which are about to lose it.
        taken = {look_of(name) for name in (*names, *others)}
        sat_as = {name for seats in ties.values() for name in seats if seats[name][1] == member}
        given_up = {n for n in sat_as if look_of(n) not in taken and not is_stand_in(n)}
        free = (n for n in count(1) if (f"{STAND_IN} {n}" if n > 1 else STAND_IN) not in seen)
        number = self._mark(mark) or next(free)
        with self._writing():
            self._set_mark(mark, number)
            statement = "INSERT INTO group_names VALUES (?, ?, ?)"
            self._execute(statement, [(group, name, member) for name in given_up])
        query = "SELECT night, evening FROM group_nights WHERE group_id = ? ORDER BY opened_at"
        evenings = dict(self._rows(query, group))
        return Erasure(group, member, number, names | given_up, others, ties, evenings)

    def _ties(self, group: str) -> tuple[dict[str, dict[str, tuple[int, str]]], set[str]]:
        """Also all the names with which the group's nights ended."""
        own = "JOIN group_nights USING (night) WHERE group_id = ?"
        found = self._summaries(f"SELECT summary FROM nights {own}", group)
        names = {night.night: [player.name for player in night.seats] for night in found}
        ties = defaultdict[str, dict[str, tuple[int, str]]](dict)
        for night, seat, member in self._rows(
            f"SELECT night, seat, member FROM group_seats {own}", group
        ):
            with suppress(LookupError):
                ties[night][names[night][seat]] = seat, member
        return ties, {name for seats in names.values() for name in seats}

    def _rewrite_nights(self, erasure: Erasure) -> None:
        seen, failed = dict[str, dict[str, str]](), dict[str, str]()
        # Until there is no new one: a table may have gone on to its next game meanwhile.
        while True:
            nights = self._nights_of(erasure)
            forks = {k: [f.night for f in found] for k, found in self._forks_by_parent().items()}
            waiting = [one for one in nights if not seen.keys() >= {*_with_forks(one, forks)}]
            if not waiting:
                break
            for night in waiting:
                try:
                    self._rewrite_with_forks(erasure, night, forks, seen)
                except (BadLog, Unreadable) as error:
                    failed[night] = str(error)
                    seen |= {one: {} for one in _with_forks(night, forks)}
        for night, why in failed.items():
            raise Untimely(
                "night_unreadable",
                f"The name cannot be taken out of night {printable(night)}, or a what-if of it. "
                f"{why} Whoever runs the server can mend or purge that night, and erasing then "
                "goes on.",
            )

    def _nights_of(self, erasure: Erasure) -> list[str]:
        """With the games that followed them, even if the group did not count those."""
        nights = dict.fromkeys([*erasure.evenings, *self.groups.nights.all_of(erasure.group)])
        group_of = self.groups.nights.group_of
        for night in list(nights):
            following = self.rematch_of(night)
            # The table may have gone on to another evening, and made that another group's.
            while following and following not in nights and not group_of(following):
                nights[following], following = None, self.rematch_of(following)
        return list(nights)

    def _rewrite_with_forks(
        self,
        erasure: Erasure,
        night: str,
        forks: Mapping[str, Sequence[str]],
        seen: dict[str, dict[str, str]],
        parent: tuple[Mapping[str, str], Collection[str], str | None] | None = None,
    ) -> None:
        """`parent` has a fork's parent's new seat names, all its names, and its hash if it changes.

        Forks go first, since only their parent tells whose their seats were.
        """
        for _ in range(_ATTEMPTS):
            bodies = self.bodies(night)
            names = seat_names(bodies)
            if parent is None:
                seats, parent_hash = erasure.seats(night, names), None
            else:
                seats = {old: new for old, new in parent[0].items() if old in names}
                seats = (
                    erasure.seats(night, {n: names[n] for n in names.keys() - parent[1]}) | seats
                )
                parent_hash = parent[2] if bodies and _hash_in(bodies[0]) != parent[2] else None
            new, mentioned = erasure.without_them(night, bodies, names, seats, parent_hash)
            changes = list(new) != bodies
            seen[night] = seen.get(night, {}) | seats
            for fork in forks.get(night, ()):
                own_hash = log_hash(night, new) if changes or night in erasure.rewritten else None
                self._rewrite_with_forks(erasure, fork, forks, seen, (seen[night], names, own_hash))
            with suppress(_PlayedOn):
                if changes:
                    self._put_rewritten(night, bodies, new)
                    erasure.rewritten.add(night)
                erasure.mentioned.update([night] * mentioned)
                return
        raise Untimely(
            "night_busy", "A game with them in it keeps moving. Pause it, and try again."
        )

    def _put_rewritten(self, night: str, old: Sequence[bytes], new: Sequence[bytes]) -> None:
        projection = Projection.of(rebuilt(night, new), imported=self.is_imported(night))
        pairs = enumerate(zip(old, new, strict=True), 1)
        rows = [(body.decode(), night, seq) for seq, (before, body) in pairs if body != before]
        with self._turn(), self._deleting():
            if self.bodies(night, len(old) - 1) != [old[-1]]:
                raise _PlayedOn
            self._execute("UPDATE records SET body = ? WHERE night = ? AND seq = ?", rows)
            self._replace(projection, PROJECTIONS)
            self._announce([night])

    def _forget_member(self, erasure: Erasure) -> list[str]:
        """Lists what else of the group held the name."""
        group, own = erasure.group, {erasure.member}
        seats = {
            (night, seat)
            for night, tied in erasure.ties.items()
            for seat, member in tied.values()
            if member == erasure.member
        }
        nights = self._nights_of(erasure)
        nights += [fork.night for forks in self.forks_of(nights).values() for fork in forks]
        with self._turn():
            # A review can hold names, and may have been on its way while its night was rewritten.
            self._execute("DELETE FROM reviews WHERE night = ?", [(night,) for night in nights])
            query = "SELECT night, seat, member FROM group_seats JOIN group_nights USING (night)"
            # In a backup, they may still be several members who were merged since.
            rows = self._rows(f"{query} WHERE group_id = ?", group)
            own.update(member for night, seat, member in rows if (night, seat) in seats)
            for member in own:
                with suppress(Missing):
                    self.groups.members.drop(group, member)
            changed = list(dict.fromkeys(self._mask_the_group(erasure)))
            self._set_mark(f"{_BEGUN} {group} {erasure.member}", None)
            self._set_mark(_UNWIPED, secrets.randbits(62))
        return changed

    def _mask_the_group(self, erasure: Erasure) -> Iterator[str]:
        masked = erasure.mentions.masked

        def in_json(body: str) -> str:
            old = msgspec.json.decode(body)
            return (
                body
                if (new := with_texts(old, masked)) == old
                else msgspec.json.encode(new).decode()
            )

        for what, table, key, column, change in (
            ("name", "groups", "group_id", "name", masked),
            ("seasons", "group_seasons", "season", "name", masked),
            ("packs", "group_packs", "pack", "name", masked),
            ("packs", "group_packs", "pack", "source", masked),
            ("packs", "group_packs", "pack", "body", in_json),
        ):
            query = f"SELECT {key}, {column} FROM {table} WHERE group_id = ?"
            for row, text in self._rows(query, erasure.group):
                if (new := change(text)) != text:
                    statement = f"UPDATE {table} SET {column} = ? WHERE group_id = ? AND {key} = ?"
                    self._execute(statement, [(new, erasure.group, row)])
                    yield what


def _with_forks(night: str, forks: Mapping[str, Sequence[str]]) -> list[str]:
    return [night, *[one for fork in forks.get(night, ()) for one in _with_forks(fork, forks)]]


def _hash_in(opening: bytes) -> str:
    return str(msgspec.json.decode(opening)["command"]["fork"]["parent"]["log_hash"])
