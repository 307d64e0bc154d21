"""Reading a group. No query here reads more for a group that has had more nights."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Self

from msgspec.structs import asdict

from nightcap_core.text import look_of
from nightcap_replays.store.groups import shown as s
from nightcap_replays.store.groups.folding import Career, Details, Result, Totals
from nightcap_replays.store.groups.members import no_member
from nightcap_replays.store.groups.projections import decoded
from nightcap_replays.store.groups.tables import Missing, Tables
from nightcap_replays.store.rows import EVENING_NIGHTS

_FOR_EVER, _LAST_TURN = 2**62, 2**31 - 1
# As a subquery, it is looked up night by night, whatever a planner thinks of the table's size.
_RESULT = "(SELECT body FROM group_results AS r WHERE r.night = listed.night)"


class Pages:
    """One group at one moment."""

    def __init__(self, tables: Tables, group_id: str) -> None:
        self._tables, self._group = tables, group_id
        query = "SELECT member, body FROM group_records WHERE group_id = ?"
        careers = {member: decoded(body, Career) for member, body in tables.rows(query, group_id)}
        query = "SELECT member, name FROM group_members WHERE group_id = ?"
        self._rated = {
            member: _rated(member, name, careers.get(member, Career()))
            for member, name in tables.rows(query, group_id)
            if name is not None
        }
        self._members = {
            key: s.Member(key, one.name, one.face, one.colour) for key, one in self._rated.items()
        }

    @classmethod
    @contextmanager
    def of(cls, tables: Tables, group_id: str) -> Iterator[Self]:
        with tables.snapshot():
            yield cls(tables, group_id)

    def members(self) -> list[s.RatedMember]:
        return sorted(self._rated.values(), key=lambda one: (-one.rating, *_by_name(one)))

    def regulars(self) -> list[s.Member]:
        """Whoever played last comes first."""
        ranked = sorted(self._rated.values(), key=lambda one: (-one.played_at, *_by_name(one)))
        return [self._members[one.id] for one in ranked]

    def seasons(self) -> tuple[s.SeasonTable, list[s.Season]]:
        """The current one, and all of them, newest first."""
        found = list(self._seasons())
        return self._table(*found[0]), [season for season, _ in found]

    def season(self, number: int) -> s.SeasonTable:
        for season, totals in self._seasons():
            if season.number == number:
                return self._table(season, totals)
        raise Missing("no_such_season", "This group has no such season.")

    def _table(self, season: s.Season, totals: Totals) -> s.SeasonTable:
        return s.SeasonTable(**asdict(season), standings=self._standings(totals))

    def _seasons(self) -> Iterator[tuple[s.Season, Totals]]:
        query = "SELECT season, body FROM group_tables WHERE group_id = ?"
        bodies, ended_at = dict(self._tables.rows(query, self._group)), None
        query = "SELECT season, name, started_at FROM group_seasons WHERE group_id = ?"
        rows = self._tables.rows(f"{query} ORDER BY season DESC", self._group)
        for number, name, started_at in rows or [(1, "", 0)]:
            totals = decoded(bodies[number], Totals) if number in bodies else Totals(started_at)
            if ended_at is None:
                # An erased member keeps a place only in what is over.
                totals.members = {k: v for k, v in totals.members.items() if k in self._members}
            champions = self._named(totals.champions())
            yield s.Season(number, name, started_at, ended_at, totals.games, champions), totals
            ended_at = started_at

    def evenings(self, limit: int, before: tuple[int, str] | None = None) -> s.GroupEvenings:
        rows = self._evenings_before(before, limit + 1)
        page = [
            s.GroupEvening(
                id=evening,
                night=games[-1].night,
                began_at=totals.began_at,
                champions=self._named(totals.champions()),
                standings=self._standings(totals),
                games=games,
            )
            for evening, totals in rows[:limit]
            # It has none for a moment while it is being purged.
            if (games := self._games(evening))
        ]
        if not rows[limit:]:
            return s.GroupEvenings(page, None)
        evening, totals = rows[limit - 1]
        return s.GroupEvenings(page, f"{totals.began_at}-{evening}")

    def champion_before(self, evening: str | None) -> s.LastChampion | None:
        """Or the latest, for an evening that has had no game yet."""
        query = "SELECT began_at, evening FROM group_evenings WHERE evening = ?"
        own = next(iter(self._tables.rows(query, evening or "")), None)
        for _, totals in self._evenings_before(own, 1):
            if champions := self._named(totals.champions()):
                points = totals.members[champions[0].id].points
                return s.LastChampion(champions, points, totals.began_at)
        return None

    def _evenings_before(
        self, before: tuple[int, str] | None, limit: int
    ) -> list[tuple[str, Totals]]:
        query = (
            "SELECT evening, body FROM group_evenings WHERE group_id = ?"
            " AND (began_at, evening) < (?, ?) ORDER BY began_at DESC, evening DESC LIMIT ?"
        )
        rows = self._tables.rows(query, self._group, *(before or (_FOR_EVER, "")), limit)
        return [(evening, decoded(body, Totals)) for evening, body in rows]

    def _games(self, evening: str) -> list[s.GroupGame]:
        query = (
            f"SELECT night, {_RESULT} FROM group_nights AS listed"
            " WHERE evening = ? AND turn > 0 ORDER BY turn DESC LIMIT ?"
        )
        games = []
        for night, body in reversed(self._tables.rows(query, evening, EVENING_NIGHTS)):
            if body:
                result = decoded(body, Result)
                winners = self._named(score.member for score in result.scores if score.won)
                games.append(
                    s.GroupGame(night, result.game, result.ended_at, result.players, winners)
                )
        return games

    def member(self, member: str, names: Iterable[str], limit: int) -> s.MemberPage:
        history = self.history(member, limit)
        body = self._tables.value("SELECT details FROM group_records WHERE member = ?", member)
        details, own = decoded(body, Details) if body else Details(), self._rated[member]
        by_game = [
            s.GameRating(game, form.rating.shown, form.rating.provisional, form.games, form.wins)
            for game, form in details.games.items()
        ]
        rivals = [
            s.HeadToHead(one.id, one.name, one.face, one.colour, *details.rivals[one.id])
            for one in self._named(details.rivals)
        ]
        return s.MemberPage(
            member=own,
            other_names=[name for name in names if name != own.name],
            by_game=sorted(by_game, key=lambda one: (-one.games, one.game)),
            rivals=sorted(rivals, key=lambda one: -(one.ahead + one.behind + one.level)),
            history=history,
        )

    def history(self, member: str, limit: int, before: int | None = None) -> s.MemberGames:
        if member not in self._members:
            raise no_member()
        query = (
            f"SELECT turn, night, {_RESULT} FROM group_seats AS listed"
            " WHERE member = ? AND turn < ? ORDER BY turn DESC LIMIT ?"
        )
        rows = self._tables.rows(query, member, min(before or _LAST_TURN, _LAST_TURN), limit + 1)
        # A merged member can have had two seats in one night.
        results = {night: decoded(body, Result) for _, night, body in rows[:limit] if body}
        games = [
            s.MemberGame(
                night=night,
                game=result.game,
                ended_at=result.ended_at,
                season=result.season,
                seat=score.seat,
                players=result.players,
                place=score.place,
                won=score.won,
                points=score.points,
                rating=score.rating,
                rating_change=score.rating_change,
            )
            for night, result in results.items()
            for score in result.scores
            if score.member == member
        ]
        return s.MemberGames(games, str(rows[limit - 1][0]) if rows[limit:] else None)

    def _named(self, members: Iterable[str]) -> list[s.Member]:
        return sorted([self._members[one] for one in members if one in self._members], key=_by_name)

    def _standings(self, totals: Totals) -> list[s.MemberStanding]:
        ranked = sorted(self._named(totals.members), key=lambda one: totals.members[one.id].rank)
        ranks = sorted(tally.rank for tally in totals.members.values())
        standings = []
        for one in ranked:
            tally = totals.members[one.id]
            figures = 1 + bisect_left(ranks, tally.rank), tally.points, tally.wins, tally.games
            standings.append(s.MemberStanding(one.id, one.name, one.face, one.colour, *figures))
        return standings


def _by_name(member: s.Member) -> tuple[str, str]:
    return look_of(member.name), member.id


def _rated(member: str, name: str, career: Career) -> s.RatedMember:
    return s.RatedMember(
        id=member,
        name=name,
        face=career.face,
        colour=career.colour,
        rating=career.form.rating.shown,
        provisional=career.form.rating.provisional,
        games=career.form.games,
        wins=career.form.wins,
        evenings=career.evenings,
        titles=career.titles,
        played_at=career.played_at,
    )
